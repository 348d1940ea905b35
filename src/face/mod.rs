//! Card faces. A layout and a card are composed into a display list, which is then drawn at any size.

mod appearance;
mod art;
mod colour;
mod compose;
mod decode;
mod drawing;
mod find;
pub mod fonts;
mod framing;
mod icon;
mod image;
pub mod layout;
mod paint;
mod parts;
mod picture_list;
mod pictures;
mod raster;
mod recent;
mod shape;
mod shaping;
mod showing;
mod svg;
#[cfg(test)]
mod tests;
mod typeset;
mod when;
mod window;
mod write;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::image::Image;
pub use crate::library::{Appearance, PictureUse};
pub use appearance::Remembered;
pub use colour::Colour;
pub use compose::{Face, Problem};
pub use decode::{FILE_LIMIT, without_metadata};
pub(crate) use drawing::{Drawing, Ink, Laid, Mark};
pub use find::{LayoutFile, SET_LAYOUT, check_layout, layout_names, set_layout_name};
#[cfg(feature = "client")]
pub use find::{layout_files, parse_layout};
#[cfg(feature = "client")]
pub use framing::ArtWindow;
pub use framing::Framing;
#[cfg(feature = "client")]
pub use icon::Icon;
pub use picture_list::{PictureEntry, PictureList};
pub use pictures::{EXTENSIONS, inside, pictures_by_passcode};
pub use raster::Pixels;
pub use shape::{Area, Outline};
pub(crate) use typeset::word_outline;

use crate::card::{Card, Home, Identity, Name};
use crate::files::{self, FileError};
use crate::library::Library;
use art::Emblems;
use compose::{Front, compose};
use layout::Layout;
use pictures::Pictures;
use raster::rasterise;
use window::Art;

/// A card's width and height in millimetres.
pub const CARD_SIZE: (f32, f32) = (59.0, 86.0);
pub const DEFAULT_LAYOUT: &str = "classic";
/// Of the layout, emblem, picture list and appearance formats.
const VERSION: u32 = 1;
/// In the user's data folder, and in a set's.
pub const PICTURES: &str = "pictures";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Look {
    /// The whole card, with its rules.
    Full,
    /// For a card 60 to 130 pixels wide.
    Mat,
}

/// The layouts, the emblem table and the user's pictures, ready to draw any card from any thread. Cheap to clone.
#[derive(Debug, Clone)]
pub struct Faces {
    /// For cards whose set has no layout.
    usual: Arc<Layout>,
    compact: Arc<Layout>,
    back: Arc<Layout>,
    emblems: Arc<Emblems>,
    pictures: Arc<Pictures>,
    sets: HashMap<Identity, Arc<SetLook>>,
    /// Faults in sets and in remembered choices, each of which was passed over.
    pub warnings: Vec<FileError>,
}

#[derive(Debug)]
struct SetLook {
    layout: Option<Arc<Layout>>,
    pictures: Arc<Pictures>,
}

impl Faces {
    /// Follows the library's `Appearance`.
    pub fn open(library: &Library) -> Result<Self, FileError> {
        let (given, mut warnings) = (library.appearance(), Vec::new());
        let named = |name: &str| LayoutFile::named(library, name)?.load(library);
        let remembered = kept(given.in_window.then(|| Remembered::read(library)), &mut warnings).unwrap_or_default();
        let usual = match &given.layout {
            Some(wanted) => LayoutFile::chosen(library, wanted)?.load(library)?,
            None => kept(remembered.layout.as_deref().map(named), &mut warnings)
                .map_or_else(|| standard(library, DEFAULT_LAYOUT, &mut warnings), Ok)?,
        };

        let usage = if given.pictures_as == PictureUse::Auto { remembered.pictures_as } else { given.pictures_as };
        let open = |folder: &Path| Pictures::open(folder, usage, library.pool());
        let own = library.data_dir().join(PICTURES);
        let pictures = match &given.pictures {
            Some(folder) => Some(open(folder)),
            None => kept(remembered.pictures.as_deref().map(open), &mut warnings)
                .map(Ok)
                .or_else(|| own.is_dir().then(|| open(&own))),
        };

        let mut sets = HashMap::new();
        for set in library.sets() {
            let (layout, pictures) = (set.folder.join(SET_LAYOUT), set.folder.join(PICTURES));
            let layout =
                (given.layout.is_none() && layout.exists()).then(|| LayoutFile::at(&layout)?.load_lazily(library));
            let pictures = pictures.is_dir().then(|| Pictures::open(&pictures, PictureUse::Auto, library.pool()));
            let pictures = Arc::new(kept(pictures, &mut warnings).unwrap_or_default());
            let look = Arc::new(SetLook { layout: kept(layout, &mut warnings), pictures });
            sets.extend(set.cards.iter().map(|name| ((set.home.clone(), name.clone()), Arc::clone(&look))));
        }
        let emblems = library.asset("art/emblems.ron")?;
        Ok(Self {
            usual,
            compact: standard(library, "mat", &mut warnings)?,
            back: standard(library, "back", &mut warnings)?,
            emblems: Arc::new(files::parse_versioned(&emblems.file, &emblems.text()?, VERSION)?),
            pictures: Arc::new(pictures.transpose()?.unwrap_or_default()),
            sets,
            warnings,
        })
    }

    /// For a set as it stands in the studio, saved or not. Each card may have a file of the set's `pictures` folder.
    pub fn with_draft<'a>(
        &self,
        folder: &Path,
        layout: Option<Arc<Layout>>,
        cards: impl Iterator<Item = (&'a Name, Option<(&'a str, Framing)>)> + Clone,
    ) -> Self {
        let placed = cards.clone().filter_map(|(name, placed)| Some((name.as_str(), placed?)));
        let look = Arc::new(SetLook { layout, pictures: Arc::new(Pictures::placed(&folder.join(PICTURES), placed)) });
        let mut faces = self.clone();
        faces.sets.extend(cards.map(|(name, _)| ((Home::default(), name.clone()), Arc::clone(&look))));
        faces
    }

    /// Draws every card in one layout, whatever its set.
    pub fn in_layout(&self, usual: Arc<Layout>) -> Self {
        let plain = |look: &SetLook| Arc::new(SetLook { layout: None, pictures: Arc::clone(&look.pictures) });
        let sets = self.sets.iter().map(|(name, look)| (name.clone(), plain(look))).collect();
        Self { usual, sets, ..self.clone() }
    }

    pub fn render(&self, card: &Card, look: Look, width: u32) -> Pixels {
        rasterise(&self.front(card, look, None).drawing, CARD_SIZE, width)
    }

    pub fn render_back(&self, width: u32) -> Pixels {
        rasterise(&self.face(None, None).drawing, CARD_SIZE, width)
    }

    /// The card's picture alone, as a square.
    pub fn render_art(&self, card: &Card, side: u32) -> Pixels {
        let window = Area { x: 0.0, y: 0.0, width: 50.0, height: 50.0 };
        let mut drawing = Drawing::default();
        self.art(card).draw(&mut drawing, Outline::Rectangle.path(window), window, window);
        rasterise(&drawing, (window.width, window.height), side)
    }

    /// A whole card, or with `None` the back. With a bleed, even of 0, it is to be cut out and has square corners.
    pub fn face(&self, card: Option<&Card>, bleed: Option<f32>) -> Face {
        card.map_or_else(|| compose(&self.back, None, bleed), |card| self.front(card, Look::Full, bleed))
    }

    pub fn front(&self, card: &Card, look: Look, bleed: Option<f32>) -> Face {
        compose(self.layout(card, look), Some(Front { card, art: &self.art(card) }), bleed)
    }

    /// Text that does not fit, letters that the fonts lack, and pictures that cannot be read. Nothing is drawn.
    pub fn problems(&self, card: &Card, look: Look) -> Vec<Problem> {
        compose::problems(self.layout(card, look), Front { card, art: &self.art(card) })
    }

    pub fn reads_pictures_in(&self, folder: &Path) -> bool {
        self.pictures.are_in(folder) || self.sets.values().any(|look| look.pictures.are_in(folder))
    }

    fn layout(&self, card: &Card, look: Look) -> &Layout {
        let layout = self.sets.get(&card.identity()).and_then(|set| set.layout.as_ref()).unwrap_or(&self.usual);
        if look == Look::Mat && layout.compact_on_mat { &self.compact } else { layout }
    }

    fn art<'a>(&'a self, card: &'a Card) -> Art<'a> {
        match self.sets.get(&card.identity()).and_then(|set| set.pictures.of(card)).or_else(|| self.pictures.of(card)) {
            None => Art::Generated(&self.emblems, card),
            Some(Ok(picture)) => Art::Picture(picture),
            Some(Err(fault)) => Art::Unreadable(fault),
        }
    }
}

/// A saved layout stands in for the built-in one of its name, unless it is faulty.
fn standard(library: &Library, name: &str, warnings: &mut Vec<FileError>) -> Result<Arc<Layout>, FileError> {
    let saved = LayoutFile::saved(library, name).map(|saved| saved?.load(library));
    kept(saved, warnings).map_or_else(|| LayoutFile::built_in(library, name)?.load(library), Ok)
}

/// A fault in what the user did not ask for just now must not keep the cards from being drawn.
fn kept<T>(read: Option<Result<T, FileError>>, warnings: &mut Vec<FileError>) -> Option<T> {
    read?.map_err(|fault| warnings.push(fault)).ok()
}

/// Whether a file is a picture that can be drawn.
pub fn check_picture(path: &Path) -> Result<(), FileError> {
    recent::ART.read(path, decode::MOST_PIXELS).map(drop)
}

/// An icon in white on nothing, from its `mdi:` name or its SVG path data.
#[cfg(feature = "client")]
pub fn icon_pixels(icon: &str, side: u32) -> Option<Pixels> {
    let mut drawing = Drawing::default();
    drawing.fill_with_holes(Icon::parse(icon).ok()?.at((0.5, 0.5), 1.0), Colour::WHITE);
    Some(rasterise(&drawing, (1.0, 1.0), side))
}
