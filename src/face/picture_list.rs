//! The `pictures.ron` of a folder of pictures, which says which card shows what.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::VERSION;
use super::framing::Framing;
use super::layout::within;
use crate::files::{self, FileError};

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PictureList {
    version: u32,
    /// By name or passcode.
    pub cards: BTreeMap<String, PictureEntry>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PictureEntry {
    /// In or under the folder. Without it, the entry frames the picture that is named by the card's passcode.
    pub file: Option<String>,
    pub zoom: Option<f32>,
    pub pan: (f32, f32),
}

impl PictureList {
    pub fn new(cards: BTreeMap<String, PictureEntry>) -> Self {
        Self { version: VERSION, cards }
    }

    pub fn parse(path: &Path, text: &str) -> Result<Self, FileError> {
        let list: Self = files::parse_versioned(path, text, VERSION)?;
        for (key, entry) in &list.cards {
            entry.check().map_err(|cause| FileError::new(path, format!("\"{key}\": {cause}")))?;
        }
        Ok(list)
    }
}

impl PictureEntry {
    pub fn framing(&self) -> Framing {
        Framing { zoom: self.zoom.unwrap_or(1.0), pan: self.pan }
    }

    fn check(&self) -> Result<(), String> {
        let Framing { zoom, pan } = self.framing();
        within("zoom", zoom, 1.0, Framing::MOST_ZOOM)?;
        within("pan", pan.0, -1.0, 1.0).and(within("pan", pan.1, -1.0, 1.0))
    }
}
