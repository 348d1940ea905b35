//! The pictures and fonts that a layout brings. None is read until a card that needs it is drawn.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::decode::FILE_LIMIT;
use super::fonts::{self, Typeface};
use super::layout::{Content, Layout};
use super::recent::{self, Read};
use super::shape::Area;
use crate::card::Card;
use crate::files::{self, FileError};

/// Of all the layout's pictures on one face. One frame may have 1,700 dpi, and eight over one another 600.
const MOST_PIXELS: f32 = 24e6;
/// However small its box, since it may be cut from a much larger picture.
const FEWEST_PIXELS: u64 = 100_000;
const MOST_FONT_BYTES: u64 = 128 << 20;

/// By the names that the layout gives them.
pub type Images<'a> = BTreeMap<&'a PathBuf, Read>;

/// By the names that the layout gives them.
#[derive(Debug, Clone, Default)]
pub struct Parts {
    pictures: HashMap<PathBuf, PathBuf>,
    fonts: HashMap<PathBuf, FontFile>,
}

#[derive(Debug, Clone)]
struct FontFile {
    path: PathBuf,
    bytes: u64,
    read: OnceLock<Result<Typeface, FileError>>,
}

impl Parts {
    pub fn add_picture(&mut self, name: &Path, path: PathBuf) {
        self.pictures.insert(name.to_owned(), path);
    }

    pub fn add_font(&mut self, name: &Path, path: PathBuf) -> Result<(), FileError> {
        let bytes = fs::metadata(&path).map_err(|error| FileError::io(&path, &error))?.len();
        self.fonts.insert(name.to_owned(), FontFile { path, bytes, read: OnceLock::new() });
        if self.fonts.values().map(|font| font.bytes).sum::<u64>() > MOST_FONT_BYTES {
            return Err(FileError::new(
                name,
                format!("the limit is {} MB of fonts in one layout", MOST_FONT_BYTES >> 20),
            ));
        }
        Ok(())
    }

    pub fn font(&self, name: &Path) -> Option<Result<&Typeface, FileError>> {
        let FontFile { path, read, .. } = self.fonts.get(name)?;
        let parse = || fonts::parse(files::read_bytes(path, FILE_LIMIT)?).map_err(|cause| FileError::new(path, cause));
        Some(read.get_or_init(parse).as_ref().map_err(Clone::clone))
    }
}

impl Layout {
    /// The pictures that this card's face shows. They share the budget by the size of their boxes.
    pub(super) fn images(&self, card: Option<&Card>) -> Images<'_> {
        let mut boxes = BTreeMap::<&PathBuf, f32>::new();
        for layer in &self.layers {
            if let Content::Image { file, .. } = &layer.draw
                && layer.when.holds(card)
            {
                let area = layer.at.width.min(Area::CARD.width) * layer.at.height.min(Area::CARD.height);
                boxes.entry(file).and_modify(|largest| *largest = largest.max(area)).or_insert(area);
            }
        }
        let total: f32 = boxes.values().sum();
        let read = |(name, area): (_, f32)| {
            // Rounded, so that cards whose layers differ a little share one reading.
            let share = 2_f32.powf(((area / total).log2() * 2.0).floor() / 2.0);
            let most_pixels = ((MOST_PIXELS * share) as u64).max(FEWEST_PIXELS);
            Some((name, recent::PARTS.read(self.parts.pictures.get(name)?, most_pixels)))
        };
        boxes.into_iter().filter_map(read).collect()
    }
}
