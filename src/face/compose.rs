//! Applies a layout to a card, giving a display list and whatever went wrong.

use std::path::Path;
use std::sync::Arc;

use tiny_skia::Transform;

use super::drawing::{Drawing, Ink, Mark};
use super::fonts::Font;
use super::framing::ArtWindow;
use super::image::Image;
use super::layout::{Content, Field, Layer, Layout, Paint, Text, Tint};
use super::parts::Images;
use super::raster::{Pixels, rasterise_area};
use super::shape::Area;
use super::typeset::{Run, Shaped};
use super::window::{Art, fitted, placeholder};
use crate::card::{Ability, Card, Kind};
use crate::files::FileError;

/// In the outlines of one face, which is some 50,000 letters.
const MOST_POINTS: usize = 2_000_000;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("the text of layer \"{layer}\" does not fit at its smallest size")]
    Overflow { layer: String },
    #[error("the font of layer \"{layer}\" has no glyph for {letter:?}")]
    MissingGlyph { layer: String, letter: char },
    #[error("{0}; a placeholder is drawn")]
    Picture(FileError),
    #[error("{0}")]
    Other(FileError),
}

impl Problem {
    pub(super) fn of_image(file: &Path, read: Result<&Arc<Image>, &FileError>) -> Vec<Self> {
        match read {
            Ok(image) => image.flaws.iter().map(|flaw| Self::Other(FileError::new(file, flaw))).collect(),
            Err(fault) => vec![Self::Picture(fault.clone())],
        }
    }

    pub fn layer(&self) -> Option<&str> {
        if let Self::Overflow { layer } | Self::MissingGlyph { layer, .. } = self { Some(layer) } else { None }
    }
}

/// A card's front or back, ready to be drawn at any size or written to a file.
#[derive(Debug, Default)]
pub struct Face {
    pub(crate) drawing: Drawing,
    /// For each mark, whether it is text or a sign, which differ from card to card.
    pub(super) lettering: Vec<bool>,
    /// How far the drawing runs past each edge of the card, in millimetres.
    pub(crate) bleed: f32,
    pub problems: Vec<Problem>,
    /// Where the user's picture shows, if the card has one.
    pub window: Option<ArtWindow>,
}

impl Face {
    /// The card and its bleed, in exactly this many pixels.
    pub fn pixels(&self, size: (u32, u32)) -> Pixels {
        rasterise_area(&self.drawing, Area::CARD.bled(self.bleed), size)
    }
}

/// A card, and what fills its art window.
#[derive(Clone, Copy)]
pub struct Front<'a> {
    pub card: &'a Card,
    pub art: &'a Art<'a>,
}

/// Without a card this makes a back: layers that need one draw nothing. `bleed` is for a face that will be cut out.
pub fn compose(layout: &Layout, front: Option<Front>, bleed: Option<f32>) -> Face {
    let (card, art) = front.map(|front| (front.card, front.art)).unzip();
    let mut face = Face { bleed: bleed.unwrap_or(0.0), ..Face::default() };
    if let Some(drawing) = art.and_then(|art| art.whole_face(bleed)) {
        return Face { drawing, problems: art.map(Art::problems).unwrap_or_default(), ..face };
    }
    let composer = Composer { layout, card, art, bleed, images: layout.images(card), draws: true };
    let mut points = 0;
    for layer in composer.layers() {
        let below = face.drawing.marks.len();
        composer.layer(layer, &mut face);
        points += face.drawing.marks[below..].iter().map(Mark::points).sum::<usize>();
        if points > MOST_POINTS {
            face.drawing.marks.truncate(below);
            let cause =
                format!("it and those above it are left out, past the limit of {MOST_POINTS} points of outline");
            face.problems.push(Problem::Other(FileError::new(format!("layer \"{}\"", layer.name), cause)));
            break;
        }
        let is_lettering = matches!(layer.draw, Content::Text(_) | Content::Badge { .. } | Content::Levels { .. });
        face.lettering.resize(face.drawing.marks.len(), is_lettering);
    }
    face
}

/// What `compose` would report, at a small part of its cost.
pub fn problems(layout: &Layout, Front { card, art }: Front) -> Vec<Problem> {
    if art.is_whole_face() {
        return art.problems();
    }
    let images = layout.images(Some(card));
    let composer = Composer { layout, card: Some(card), art: Some(art), bleed: None, images, draws: false };
    let mut face = Face::default();
    composer.layers().for_each(|layer| composer.layer(layer, &mut face));
    face.problems
}

struct Composer<'a> {
    layout: &'a Layout,
    card: Option<&'a Card>,
    art: Option<&'a Art<'a>>,
    bleed: Option<f32>,
    images: Images<'a>,
    /// Otherwise it only looks for problems.
    draws: bool,
}

impl Composer<'_> {
    fn layers(&self) -> impl Iterator<Item = &Layer> {
        self.layout.layers.iter().filter(|layer| layer.when.holds(self.card))
    }

    fn layer(&self, layer: &Layer, face: &mut Face) {
        let image = match &layer.draw {
            Content::Image { file, .. } => self.images.get(file),
            _ => None,
        };
        face.problems.extend(match (&layer.draw, image) {
            (Content::Art { .. }, _) => self.art.map(Art::problems).unwrap_or_default(),
            (Content::Image { file, .. }, Some(read)) => Problem::of_image(file, read.as_ref()),
            _ => Vec::new(),
        });
        let (area, drawing) = (layer.at, &mut face.drawing);
        match &layer.draw {
            Content::Text(text) => self.text(layer, text, face),
            _ if !self.draws => {}
            Content::Shape { outline, fill, stroke } => {
                if let Some(fill) = fill {
                    drawing.fill(outline.for_cutting(area, self.bleed).0, self.ink(fill, area));
                }
                if let Some((width, paint)) = stroke {
                    drawing.stroke(outline.path(area), self.ink(paint, area), *width);
                }
            }
            Content::Art { outline } => {
                let Some(art) = self.art else { return };
                let (clip, reach) = outline.for_cutting(area, self.bleed);
                art.draw(drawing, clip, area, reach);
                face.window = art.in_window(area);
            }
            Content::Image { outline, fit, .. } => {
                let (clip, reach) = outline.for_cutting(area, self.bleed);
                match image {
                    Some(Ok(image)) => drawing.marks.extend(fitted(image, *fit, clip, area, reach)),
                    Some(Err(fault)) => drawing.inset(clip, Transform::identity(), placeholder(fault, area, reach)),
                    None => {}
                }
            }
            Content::Icon { icon, fill } => {
                drawing.fill_with_holes(icon.at(area.centre(), area.shorter_side()), self.ink(fill, area));
            }
            Content::Badge { fill } => {
                let Some(icon) = self.layout.palettes_of(self.card).find_map(|it| it.badge.as_ref()) else { return };
                drawing.fill_with_holes(icon.at(area.centre(), area.shorter_side()), self.ink(fill, area));
            }
            Content::Levels { icon, fill, edge, align } => {
                let count = self.card.and_then(Card::monster).map_or(0, |facts| facts.level);
                let side = area.height.min(area.width / f32::from(count.max(1)));
                let left = area.x + (area.width - side * f32::from(count)) * align.share();
                for index in 0..count {
                    let path = icon.at((left + side * (f32::from(index) + 0.5), area.centre().1), side);
                    if let Some((width, paint)) = edge {
                        drawing.stroke(path.clone(), self.ink(paint, area), width * 2.0);
                    }
                    drawing.fill_with_holes(path, self.ink(fill, area));
                }
            }
        }
    }

    fn text(&self, layer: &Layer, style: &Text, face: &mut Face) {
        let Some(words) = words_of(&style.show, self.card) else { return };
        let own = style.font_file.as_ref().and_then(|file| self.layout.parts.font(file));
        let own = own.and_then(|read| read.map_err(|fault| face.problems.push(Problem::Other(fault))).ok());
        let upright = Run::upright(&words, own.unwrap_or(style.font.face()));
        let italic = |text| match style.font {
            Font::Serif | Font::SerifItalic if own.is_none() => Run::upright(text, Font::SerifItalic.face()),
            _ => Run { text, slanted: true, ..upright },
        };
        let shows_flavour = |layer: &Layer| matches!(layer.draw, Content::Text(Text { show: Field::Flavour, .. }));
        let runs = match (&style.show, self.card.and_then(|card| card.flavour.as_deref())) {
            (Field::Flavour, _) => vec![italic(&words)],
            (Field::Rules, Some(flavour)) if !self.layers().any(shows_flavour) => vec![upright, italic(flavour)],
            _ => vec![upright],
        };
        let shaped = Shaped::new(&runs, style);
        if self.draws {
            for line in shaped.outlines(layer.at) {
                face.drawing.fill(Some(line), self.ink(&style.fill, layer.at));
            }
        }
        let overflow = shaped.overflows(layer.at).then(|| Problem::Overflow { layer: layer.name.clone() });
        let missing = shaped.missing.iter().map(|&letter| Problem::MissingGlyph { layer: layer.name.clone(), letter });
        face.problems.extend(missing.chain(overflow));
    }

    fn ink(&self, paint: &Paint, area: Area) -> Ink {
        let colour = |tint: &Tint| self.layout.colour(tint, self.card);
        let stops = |tints: &[Tint]| {
            let last = (tints.len().max(2) - 1) as f32;
            tints.iter().enumerate().map(|(index, tint)| (index as f32 / last, colour(tint))).collect()
        };
        let (x, y) = area.centre();
        match paint {
            Paint::Solid(tint) => Ink::Solid(colour(tint)),
            Paint::Linear(degrees, tints) => {
                let (sin, cos) = degrees.to_radians().sin_cos();
                let reach = (area.width * cos.abs() + area.height * sin.abs()) / 2.0;
                let (dx, dy) = (cos * reach, sin * reach);
                Ink::Linear { from: (x - dx, y - dy), to: (x + dx, y + dy), stops: stops(tints) }
            }
            Paint::Radial(tints) => {
                Ink::Radial { centre: (x, y), radius: area.width.max(area.height) / 2.0, stops: stops(tints) }
            }
        }
    }
}

/// `None` if the card has no such field.
fn words_of(field: &Field, card: Option<&Card>) -> Option<String> {
    let stat = |stat: Option<i32>| stat.map_or_else(|| "?".to_owned(), |value| value.to_string());
    Some(match field {
        Field::Words(words) => words.clone(),
        Field::Name => card?.name.to_string(),
        Field::TypeLine => card?.type_line(),
        Field::Rules => card?.printed_text(),
        Field::Flavour => card?.flavour.clone()?,
        Field::Class => match &card?.kind {
            Kind::Monster(facts) => facts.attribute.to_string(),
            Kind::Spell(_) => "Spell".to_owned(),
            Kind::Trap(_) => "Trap".to_owned(),
        },
        Field::Subtype => match &card?.kind {
            Kind::Monster(facts) => facts.frame.to_string(),
            Kind::Spell(kind) => kind.to_string(),
            Kind::Trap(kind) => kind.to_string(),
        },
        Field::Level => card?.monster()?.level.to_string(),
        Field::Atk => stat(card?.monster()?.atk),
        Field::Def => stat(card?.monster()?.def),
        Field::SpellSpeed => {
            let activation = card?.abilities.iter().find(|ability| matches!(ability, Ability::Activate(_)))?;
            format!("Spell Speed {}", card?.speed_of(activation) as u8)
        }
        Field::Passcode => format!("{:08}", card.filter(|card| !card.is_token())?.passcode),
    })
}
