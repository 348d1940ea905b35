//! `preferences.ron` in the data folder. Only what was changed is written over it, so that two running copies keep each
//! other's changes, and a file that cannot be read is set aside before it is replaced.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::client::app::Preferences;
use crate::files::{self, FileError};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    version: u32,
    preferences: Preferences,
}

#[derive(Resource)]
pub struct Store {
    path: PathBuf,
    /// The file, as it was last read or written.
    on_disk: Preferences,
    /// This copy's preferences when they were last saved.
    saved: Preferences,
    pub wanted: Preferences,
}

fn read(path: &Path) -> Result<Preferences, FileError> {
    if !path.exists() {
        return Ok(Preferences::default());
    }
    files::parse_versioned(path, &files::read_text(path)?, VERSION).map(|saved: Saved| saved.preferences)
}

impl Store {
    /// With an error, it holds the defaults.
    pub fn open(data_dir: &Path) -> (Self, Option<FileError>) {
        let path = data_dir.join("preferences.ron");
        let read = read(&path);
        let found = read.as_ref().copied().unwrap_or_default();
        (Self { path, on_disk: found, saved: found, wanted: found }, read.err())
    }

    pub fn is_saved(&self) -> bool {
        self.saved.with_changes(self.saved, self.wanted) == self.saved
    }

    /// Gives what the user should be told.
    pub fn save(&mut self) -> Result<Option<String>, FileError> {
        let folder = self.path.with_file_name("");
        files::in_turn(&folder, || self.merge())
    }

    fn merge(&mut self) -> Result<Option<String>, FileError> {
        let (found, note) = match read(&self.path) {
            Ok(found) => {
                // Each window has a size of its own, which is no news.
                let is_news = found.differ_beyond_the_window(self.on_disk);
                let note = "Another copy of Spellspeed, or an editor, has changed them too. Both sets of changes are \
                            kept, and the other's apply here from the next start.";
                (found, is_news.then(|| note.to_owned()))
            }
            Err(_) => {
                let place = files::set_aside(&self.path)?;
                (self.on_disk, Some(format!("The file that could not be read is kept as {}", place.display())))
            }
        };
        let preferences = found.with_changes(self.saved, self.wanted);
        files::save(&self.path, files::to_ron(&self.path, &Saved { version: VERSION, preferences })?)?;
        (self.on_disk, self.saved) = (preferences, self.wanted);
        Ok(note)
    }
}

/// Closing the window loses no change.
impl Drop for Store {
    fn drop(&mut self) {
        if !self.is_saved()
            && let Err(error) = self.save()
        {
            eprintln!("warning: {error}");
        }
    }
}
