//! The loading state, the assets that it waits for, and the screen that names a file which cannot be used.

use std::path::Path;
use std::sync::Arc;

use bevy::asset::io::{
    AssetReader, AssetReaderError, AssetSourceBuilder, AssetSourceId, PathStream, Reader, VecReader,
};
use bevy::asset::{AssetLoadError, AssetLoader, AssetMetaCheck, LoadContext, UntypedAssetLoadFailedEvent};
use bevy::prelude::*;
use bevy_asset_loader::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::Start;
use super::app::{CurrentLibrary, Open, Screen, StartDuel};
use super::ui::canvas::Canvas;
use super::ui::pictures::{Artwork, FaceKit, Mat};
use super::ui::surfaces::MatStyle;
use super::ui::{theme, widgets};
use crate::face::Faces;
use crate::files::{self, FileError};

/// What `Screen::Failure` says.
#[derive(Resource, Default)]
pub struct Failure(pub Vec<String>);

/// The library's assets have no meta files, and Bevy does not watch them.
pub fn asset_plugin() -> AssetPlugin {
    AssetPlugin { meta_check: AssetMetaCheck::Never, watch_for_changes_override: Some(false), ..default() }
}

/// Makes Bevy read the library's assets: the embedded ones, with a folder laid over them.
pub fn register_source(app: &mut App, library: &CurrentLibrary) {
    let library = library.clone();
    let source = AssetSourceBuilder::new(move || Box::new(LibraryReader(library.clone())));
    app.register_asset_source(AssetSourceId::Default, source);
}

pub fn plugin(start: Start) -> impl Fn(&mut App) {
    move |app| {
        let library = app.world().resource::<CurrentLibrary>().clone();
        let start = start.clone();
        let next = if matches!(start, Start::Duel(_)) { Screen::Duel } else { Screen::Menu };
        app.init_resource::<Failure>()
            .init_asset::<Mat>()
            .init_asset::<FaceKit>()
            .register_asset_loader(MatLoader(library.clone()))
            .register_asset_loader(FaceLoader(library))
            .add_loading_state(
                LoadingState::new(Screen::Loading)
                    .continue_to_state(next)
                    .on_failure_continue_to_state(Screen::Failure)
                    .load_collection::<Artwork>(),
            )
            .add_systems(Update, note_failures)
            .add_systems(EguiPrimaryContextPass, show_failure.run_if(in_state(Screen::Failure)))
            .add_systems(
                OnTransition { exited: Screen::Loading, entered: next },
                move |mut duels: MessageWriter<StartDuel>, mut files: MessageWriter<Open>| match &start {
                    Start::Menu => {}
                    Start::Duel(setup) => _ = duels.write(StartDuel((**setup).clone())),
                    Start::File(path) => _ = files.write(Open::File(path.clone())),
                },
            );
    }
}

fn note_failures(mut failed: MessageReader<UntypedAssetLoadFailedEvent>, mut failure: ResMut<Failure>) {
    failure.0.extend(failed.read().map(|failed| match &failed.error {
        // Our loaders' errors name the file and the line themselves.
        AssetLoadError::AssetLoaderError(error) => match error.error().downcast_ref::<FileError>() {
            Some(error) => error.to_string(),
            None => format!("{}: {}", failed.path, error.error()),
        },
        error => format!("{}: {error}", failed.path),
    }));
    failure.0.dedup();
}

fn show_failure(canvas: Res<Canvas>, failure: Res<Failure>, mut exit: MessageWriter<AppExit>) {
    egui::Area::new("failure".into()).anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).show(&canvas.ctx, |ui| {
        theme::floating().inner_margin(28).show(ui, |ui| {
            ui.set_width(620.0);
            ui.spacing_mut().item_spacing.y = 14.0;
            ui.heading("A file cannot be used");
            for message in &failure.0 {
                ui.label(widgets::text(message, theme::sans(15.0), theme::BAD));
            }
            ui.weak("Correct the file, or remove it to use the built-in one, and start Spellspeed again.");
            if widgets::button(ui, "Quit", egui::vec2(120.0, 36.0)).clicked() {
                exit.write(AppExit::Success);
            }
        });
    });
}

/// A Bevy asset path, as the library spells it.
fn asset_name(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

struct LibraryReader(CurrentLibrary);

impl AssetReader for LibraryReader {
    async fn read<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        let asset = self.0.asset(&asset_name(path)).map_err(|error| std::io::Error::other(error.to_string()))?;
        Ok(VecReader::new(asset.bytes.into_owned()))
    }

    async fn read_meta<'a>(&'a self, path: &'a Path) -> Result<impl Reader + 'a, AssetReaderError> {
        Err::<VecReader, _>(AssetReaderError::NotFound(path.to_owned()))
    }

    async fn read_directory<'a>(&'a self, path: &'a Path) -> Result<Box<PathStream>, AssetReaderError> {
        let files = self.0.assets_in(&asset_name(path)).map_err(|error| std::io::Error::other(error.to_string()))?;
        Ok(Box::new(bevy::tasks::futures_lite::stream::iter(files.into_iter().map(Into::into))))
    }

    async fn is_directory<'a>(&'a self, path: &'a Path) -> Result<bool, AssetReaderError> {
        Ok(self.0.assets_in(&asset_name(path)).is_ok_and(|files| !files.is_empty()))
    }
}

#[derive(TypePath)]
struct MatLoader(CurrentLibrary);

impl AssetLoader for MatLoader {
    type Asset = Mat;
    type Settings = ();
    type Error = FileError;

    fn extensions(&self) -> &[&str] {
        &["mat.ron"]
    }

    async fn load(&self, _: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<Mat, FileError> {
        // The library knows which file on disk, if any, the bytes are from, and an error has to name it.
        let asset = self.0.asset(&asset_name(context.path().path()))?;
        files::parse_versioned(&asset.file, &asset.text()?, MatStyle::VERSION).map(Mat)
    }
}

#[derive(TypePath)]
struct FaceLoader(CurrentLibrary);

impl AssetLoader for FaceLoader {
    type Asset = FaceKit;
    type Settings = ();
    type Error = FileError;

    fn extensions(&self) -> &[&str] {
        &["ron"]
    }

    async fn load(&self, _: &mut dyn Reader, (): &(), _: &mut LoadContext<'_>) -> Result<FaceKit, FileError> {
        Faces::open(&self.0).map(|faces| FaceKit(Arc::new(faces)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::fuzz;
    use crate::client::ui::surfaces;
    use crate::duel::PlayerId;

    #[test]
    fn any_mat_is_drawn_or_refused_by_name() {
        const SAMPLE: &str = include_str!("../../tests/samples/table.mat.ron");
        let read = |text: &str| files::parse_versioned::<MatStyle>("table.mat.ron", text, MatStyle::VERSION);
        assert!(format!("{:?}", read(SAMPLE).unwrap()).contains("middle: (20, 70, 40)"));
        fuzz::mutants_of(SAMPLE, 100, |bytes| {
            let style = files::decode("table.mat.ron", bytes).and_then(|text| read(&text));
            match &style {
                Ok(style) => assert!(surfaces::mat(*style, PlayerId::A, [728, 428], 32).is_some()),
                Err(error) => assert_eq!(error.file, "table.mat.ron"),
            }
            style.is_ok()
        });
    }
}
