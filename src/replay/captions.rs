//! A replay's captions. They have a file of their own beside it, since a replay is only ever added to at its end.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Timeline;
use crate::files::{self, FileError};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CaptionFile {
    version: u32,
    /// By the number of the step.
    captions: BTreeMap<usize, Vec<String>>,
}

/// Where the captions of this replay are, if it has any.
pub(super) fn path_for(replay: &Path) -> PathBuf {
    replay.with_added_extension("captions")
}

fn read(path: &Path) -> Result<CaptionFile, FileError> {
    files::parse_versioned(path, &files::read_text(path)?, VERSION)
}

/// Deletes a replay with its captions.
pub fn delete(replay: &Path) -> Result<(), FileError> {
    files::remove(replay).and_then(|()| files::remove(&path_for(replay)))
}

impl Timeline {
    pub fn count_captions(&self) -> usize {
        self.moments.iter().map(|moment| moment.captions.len()).sum()
    }

    /// Takes in the captions of the replay that it was made from. Those of steps that the replay has lost go to its end.
    pub fn read_captions(&mut self, replay: &Path) -> Result<(), FileError> {
        let path = path_for(replay);
        if path.exists() {
            read(&path)?.captions.into_iter().for_each(|(at, captions)| self.captions_mut(at).extend(captions));
        }
        Ok(())
    }

    pub fn save_captions(&self, replay: &Path) -> Result<(), FileError> {
        let path = path_for(replay);
        if path.exists() && read(&path).is_err() {
            files::set_aside(&path)?;
        }
        let captions = self.moments.iter().map(|moment| moment.captions.clone()).enumerate();
        let captions: BTreeMap<_, _> = captions.filter(|(_, captions)| !captions.is_empty()).collect();
        if captions.is_empty() {
            return files::remove(&path);
        }
        files::save(&path, files::to_ron(&path, &CaptionFile { version: VERSION, captions })?)
    }
}
