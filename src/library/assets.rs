//! The embedded `assets/` folder, with the user's folder laid over it file by file.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, DirEntry, File, include_dir};

use super::{Found, Library};
use crate::card::BUILT_IN_ASSETS;
use crate::files::{self, FileError};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The largest asset that is read, in bytes.
const ASSET_LIMIT: u64 = 64 << 20;

#[derive(Debug, Clone)]
pub struct Asset {
    /// What to call it in an error: its path on disk, or `built-in assets/…`.
    pub file: String,
    pub bytes: Cow<'static, [u8]>,
}

impl Asset {
    pub fn text(&self) -> Result<String, FileError> {
        files::decode(&self.file, &self.bytes)
    }
}

impl Library {
    /// Reads an asset by a path such as `rulesets/edison.ron`.
    pub fn asset(&self, path: &str) -> Result<Asset, FileError> {
        let found = self.find_asset(path);
        Ok(Asset { bytes: found.bytes()?, file: found.name })
    }

    pub fn find_asset(&self, path: &str) -> Found {
        match (self.laid_over(path), ASSETS.get_file(path)) {
            (Some(file), _) => Found::on_disk(&file, ASSET_LIMIT),
            (None, Some(file)) => Found::embedded(format!("{BUILT_IN_ASSETS}{path}"), file.contents()),
            (None, None) => Found::missing(FileError::new(path, "there is no such asset")),
        }
    }

    pub fn has_asset(&self, path: &str) -> bool {
        ASSETS.get_file(path).is_some() || self.laid_over(path).is_some()
    }

    /// The sorted paths, as `asset` takes them, of everything in and under a folder such as `rulesets`.
    pub fn assets_in(&self, folder: &str) -> Result<Vec<String>, FileError> {
        let built_in = embedded_files(&ASSETS).into_iter().map(File::path).filter(|path| path.starts_with(folder));
        let mut paths: BTreeSet<String> = built_in.map(with_slashes).collect();
        if let (Some(root), Some(folder)) = (&self.sources.assets, self.laid_over(folder)) {
            paths.extend(files::walk(folder)?.iter().filter_map(|file| file.strip_prefix(root).ok()).map(with_slashes));
        }
        Ok(paths.into_iter().collect())
    }

    /// Asset paths may come from files, so one that leads out of the folder finds nothing.
    fn laid_over(&self, path: &str) -> Option<PathBuf> {
        let inside = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
        Some(self.sources.assets.as_ref()?.join(path)).filter(|file| inside && file.exists())
    }
}

/// Every file in and under an embedded folder, hidden ones aside.
pub(super) fn embedded_files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    let hidden =
        |entry: &DirEntry| entry.path().file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    let within = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => embedded_files(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().filter(|entry| !hidden(entry)).flat_map(within).collect()
}

pub(super) fn with_slashes(path: &Path) -> String {
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
