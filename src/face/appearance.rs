//! What the user has chosen in the window for the cards' faces.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::{PictureUse, VERSION};
use crate::files::{self, FileError};
use crate::library::Library;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Remembered {
    version: u32,
    /// For cards whose set has no layout of its own.
    pub layout: Option<String>,
    pub pictures: Option<PathBuf>,
    pub pictures_as: PictureUse,
}

impl Default for Remembered {
    fn default() -> Self {
        Self { version: VERSION, layout: None, pictures: None, pictures_as: PictureUse::Auto }
    }
}

impl Remembered {
    fn path(library: &Library) -> PathBuf {
        library.data_dir().join("appearance.ron")
    }

    pub fn read(library: &Library) -> Result<Self, FileError> {
        let path = Self::path(library);
        if path.exists() {
            files::parse_versioned(&path, &files::read_text(&path)?, VERSION)
        } else {
            Ok(Self::default())
        }
    }

    /// A file that cannot be read is first set aside.
    pub fn save(&self, library: &Library) -> Result<(), FileError> {
        if Self::read(library).is_err() {
            files::set_aside(&Self::path(library))?;
        }
        files::save(Self::path(library), files::to_ron(Self::path(library), self)?)
    }
}
