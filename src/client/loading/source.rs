//! The library's files as a Bevy asset source, and a loader that hands their bytes to a parser.

use std::any::type_name;
use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};
use std::time::Duration;

use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader, ReaderNotSeekableError,
    SeekableReader, VecReader,
};
use bevy::asset::{AssetLoader, AssetMetaCheck, LoadContext};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::tasks::futures_lite::AsyncRead;
use bevy::tasks::{IoTaskPool, TaskPoolBuilder, available_parallelism};
use bevy_asset_loader::dynamic_asset::{DynamicAsset, DynamicAssetType, DynamicAssets};
use bevy_asset_loader::prelude::*;

use crate::files::{self, FileError};
use crate::library::{Found, Preloaded};

/// What a file holds. A damaged one is an asset too, so that it can be listed with its error.
#[derive(Asset)]
pub struct Parsed<T: Send + Sync + 'static> {
    file: String,
    /// `None` if it could not be read at all.
    fingerprint: Option<u64>,
    content: Result<T, FileError>,
}

impl<T: Send + Sync + 'static> TypePath for Parsed<T> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<Self>()
    }
}

#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Stage {
    #[default]
    Loading,
    Loaded,
    Failed,
}

/// By asset path: a collection's key and a number. A file's own name may hold a `#`, which means more to Bevy.
type Files = Arc<HashMap<PathBuf, Found>>;

/// An app with no window, which loads one collection.
pub struct Loading {
    app: App,
    files: Files,
    /// The asset paths of each key.
    paths: HashMap<&'static str, Vec<PathBuf>>,
}

impl Loading {
    /// Each list of files has the key of a collection's field.
    pub fn of<const N: usize>(lists: [(&'static str, Vec<Found>); N]) -> Self {
        let (mut files, mut paths) = (HashMap::new(), HashMap::new());
        for (key, list) in lists {
            let numbered: Vec<PathBuf> = (0..list.len()).map(|index| format!("{key}/{index}").into()).collect();
            files.extend(numbered.iter().cloned().zip(list));
            paths.insert(key, numbered);
        }
        // The parsers run on this pool, to which Bevy would give a quarter of the cores.
        IoTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(available_parallelism()).build());
        let (mut app, files) = (App::new(), Arc::new(files));
        let source = Source(Arc::clone(&files));
        app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(move || Box::new(source.clone())));
        let assets = AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() };
        app.add_plugins((TaskPoolPlugin::default(), assets, StatesPlugin)).init_state::<Stage>();
        app.init_resource::<DynamicAssets>();
        Self { app, files, paths }
    }

    /// The files of these keys are parsed by `parse`, which takes a file's name and its text.
    pub fn parser<T: Send + Sync + 'static>(
        mut self,
        keys: &[&'static str],
        parse: impl Fn(&str, &str) -> Result<T, FileError> + Send + Sync + 'static,
    ) -> Self {
        let parser = Parser { files: Arc::clone(&self.files), parse: Box::new(parse) };
        self.app.init_asset::<Parsed<T>>().register_asset_loader(parser);
        for key in keys {
            let paths = self.paths.remove(key).unwrap_or_default();
            let list = List { paths, load: |server, path| server.load::<Parsed<T>>(path).untyped() };
            self.app.world_mut().resource_mut::<DynamicAssets>().register_asset(*key, Box::new(list));
        }
        self
    }

    /// Runs the app until the collection is whole.
    pub fn collect<C: AssetCollection>(&mut self) -> Result<C, FileError> {
        let state = LoadingState::new(Stage::Loading).continue_to_state(Stage::Loaded);
        self.app.add_loading_state(state.on_failure_continue_to_state(Stage::Failed).load_collection::<C>());
        crate::client::run_on_one_thread(&mut self.app);
        while *self.app.world().resource::<State<Stage>>() == Stage::Loading {
            self.app.update();
            std::thread::sleep(Duration::from_millis(1));
        }
        // Only a parser's panic fails an asset.
        self.app.world_mut().remove_resource().ok_or_else(|| FileError::new("Loading", "it stopped unexpectedly"))
    }

    pub fn take<T: Send + Sync>(&mut self, handles: &[Handle<Parsed<T>>]) -> Vec<Result<T, FileError>> {
        self.assets(handles).map(|asset| asset.content).collect()
    }

    pub fn take_into<T: Send + Sync>(&mut self, handles: &[Handle<Parsed<T>>], preloaded: &mut Preloaded) {
        for Parsed { file, fingerprint, content } in self.assets(handles) {
            if let Some(fingerprint) = fingerprint {
                preloaded.insert(file, fingerprint, content);
            }
        }
    }

    fn assets<T: Send + Sync>(&mut self, handles: &[Handle<Parsed<T>>]) -> impl Iterator<Item = Parsed<T>> {
        let mut assets = self.app.world_mut().resource_mut::<Assets<Parsed<T>>>();
        handles.iter().filter_map(move |handle| assets.remove(handle))
    }
}

/// The files of one key.
#[derive(Debug)]
struct List {
    paths: Vec<PathBuf>,
    load: fn(&AssetServer, PathBuf) -> UntypedHandle,
}

impl DynamicAsset for List {
    fn load(&self, server: &AssetServer) -> Vec<UntypedHandle> {
        self.paths.iter().map(|path| (self.load)(server, path.clone())).collect()
    }

    fn build(&self, world: &mut World) -> Result<DynamicAssetType, anyhow::Error> {
        Ok(DynamicAssetType::Collection(DynamicAsset::load(self, world.resource())))
    }
}

type Parse<T> = Box<dyn Fn(&str, &str) -> Result<T, FileError> + Send + Sync>;

struct Parser<T> {
    files: Files,
    parse: Parse<T>,
}

impl<T: 'static> TypePath for Parser<T> {
    fn type_path() -> &'static str {
        type_name::<Self>()
    }

    fn short_type_path() -> &'static str {
        type_name::<Self>()
    }
}

impl<T: Send + Sync + 'static> AssetLoader for Parser<T> {
    type Asset = Parsed<T>;
    type Settings = ();
    type Error = io::Error;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> io::Result<Parsed<T>> {
        let file = self.files.get(context.path().path()).ok_or(io::ErrorKind::NotFound)?.name.clone();
        let mut bytes = Vec::new();
        let text = match reader.read_to_end(&mut bytes).await {
            Ok(_) => files::decode(&file, &bytes),
            Err(error) => Err(error.downcast()?),
        };
        drop(bytes);
        let fingerprint = text.as_deref().ok().map(Preloaded::fingerprint);
        Ok(Parsed { content: text.and_then(|text| (self.parse)(&file, &text)), fingerprint, file })
    }
}

#[derive(Clone)]
struct Source(Files);

impl AssetReader for Source {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<Box<dyn Reader>, AssetReaderError> {
        let found = self.0.get(path).ok_or_else(|| AssetReaderError::NotFound(path.to_owned()))?;
        Ok(match found.bytes() {
            Ok(bytes) => Box::new(VecReader::new(bytes.into_owned())) as Box<dyn Reader>,
            Err(error) => Box::new(Unreadable(error)),
        })
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<VecReader, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Result<Box<PathStream>, AssetReaderError> {
        Err(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn is_directory<'a>(&'a self, _: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(false)
    }
}

/// It fails as it is read, and not as it is opened, so that the loader gets the error and the collection goes on.
struct Unreadable(FileError);

impl AsyncRead for Unreadable {
    fn poll_read(self: Pin<&mut Self>, _: &mut Context<'_>, _: &mut [u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(Err(io::Error::other(self.0.clone())))
    }
}

impl Reader for Unreadable {
    fn seekable(&mut self) -> Result<&mut dyn SeekableReader, ReaderNotSeekableError> {
        Err(ReaderNotSeekableError)
    }
}
