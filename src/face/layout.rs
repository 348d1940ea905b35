//! A layout file: named colours and layers, in millimetres on a 59 by 86 card.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::colour::Colour;
use super::fonts::Font;
use super::icon::Icon;
pub use super::paint::{Hex, Paint, Tint};
use super::parts::Parts;
use super::pictures::inside;
use super::shape::{Area, Outline};
#[cfg(feature = "client")]
pub use super::when::Test;
pub use super::when::When;
use crate::card::Card;

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layout {
    #[serde(rename = "version")]
    _version: u32,
    /// The comment at the top of its file.
    #[serde(skip)]
    pub heading: String,
    /// On the mat its cards are drawn in the `mat` layout.
    #[serde(default)]
    pub compact_on_mat: bool,
    /// A layout whose own palettes come before this one's.
    #[serde(default)]
    pub palettes_from: Option<String>,
    /// A later palette that applies overrides an earlier one.
    #[serde(default)]
    pub palettes: Vec<Palette>,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// The files that its layers name, once it is loaded.
    #[serde(skip)]
    pub(super) parts: Parts,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Palette {
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: When,
    #[serde(default, skip_serializing_if = "is_default")]
    pub colours: BTreeMap<String, Hex>,
    /// What `Badge` layers show.
    #[serde(default, skip_serializing_if = "is_default")]
    pub badge: Option<Icon>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub when: When,
    pub at: Area,
    pub draw: Content,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Content {
    Shape {
        #[serde(default, skip_serializing_if = "is_default")]
        outline: Outline,
        #[serde(default, skip_serializing_if = "is_default")]
        fill: Option<Paint>,
        #[serde(default, skip_serializing_if = "is_default")]
        stroke: Option<(f32, Paint)>,
    },
    Art {
        #[serde(default, skip_serializing_if = "is_default")]
        outline: Outline,
    },
    /// A picture that comes with the layout, such as a frame.
    Image {
        file: PathBuf,
        #[serde(default, skip_serializing_if = "is_default")]
        outline: Outline,
        #[serde(default, skip_serializing_if = "is_default")]
        fit: Fit,
    },
    Icon {
        icon: Icon,
        fill: Paint,
    },
    /// The icon that the palettes give this card.
    Badge {
        fill: Paint,
    },
    /// One icon for each Level or Rank, in a row.
    Levels {
        icon: Icon,
        fill: Paint,
        #[serde(default, skip_serializing_if = "is_default")]
        edge: Option<(f32, Paint)>,
        #[serde(default, skip_serializing_if = "is_default")]
        align: Align,
    },
    Text(Text),
}

impl Content {
    pub fn file(&self) -> Option<&PathBuf> {
        match self {
            Self::Image { file, .. } | Self::Text(Text { font_file: Some(file), .. }) => Some(file),
            _ => None,
        }
    }

    /// Gives a picture another file, or a text a font of its own.
    pub fn set_file(&mut self, name: PathBuf) {
        match self {
            Self::Image { file, .. } => *file = name,
            Self::Text(text) => text.font_file = Some(name),
            _ => {}
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Fit {
    #[default]
    Stretch,
    /// Keeps its shape and fills the box.
    Cover,
    /// Keeps its shape and shows whole.
    Contain,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Text {
    pub show: Field,
    pub fill: Paint,
    #[serde(default, skip_serializing_if = "is_default")]
    pub font: Font,
    /// A font that comes with the layout, in place of `font`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub font_file: Option<PathBuf>,
    /// The size of an em.
    pub size: f32,
    /// How far it may shrink. Without this it keeps its size.
    #[serde(default, skip_serializing_if = "is_default")]
    pub min_size: Option<f32>,
    /// The share of their width to which letters may be squeezed before the text shrinks.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub condense: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wrap: bool,
    /// From one baseline to the next, in ems.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub leading: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub small_caps: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub align: Align,
    /// Starts at the top of its box, and not in the middle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub top: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_one(value: &f32) -> bool {
    *value == 1.0
}

fn one() -> f32 {
    1.0
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Name,
    TypeLine,
    /// "Spell", "Trap", or a monster's Attribute.
    Class,
    /// "Quick-Play", "Counter", or a monster's frame.
    Subtype,
    /// With the flavour text under them, unless another layer shows that.
    Rules,
    Flavour,
    Level,
    Atk,
    Def,
    /// Of a Spell's or Trap's activation.
    SpellSpeed,
    Passcode,
    Words(String),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

impl Align {
    /// The share of the spare room that goes on the left.
    pub fn share(self) -> f32 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Layout {
    pub const MOST_LAYERS: usize = 500;
    /// Pictures and fonts.
    const MOST_FILES: usize = 40;
    const MOST_PALETTES: usize = 200;
    const MOST_GRADIENT_COLOURS: usize = 32;
    const MOST_CORNERS: usize = 500;
    /// Of a layer's own `Words`.
    const MOST_LETTERS: usize = 2000;

    /// The pictures and fonts that it names.
    pub fn files(&self) -> BTreeSet<&PathBuf> {
        self.layers.iter().filter_map(|layer| layer.draw.file()).collect()
    }

    /// The colour that a tint is on this card.
    pub fn colour(&self, tint: &Tint, card: Option<&Card>) -> Colour {
        match tint {
            Tint::Fixed(colour) => *colour,
            Tint::Named(name, opacity) => {
                let named = self.palettes_of(card).find_map(|palette| palette.colours.get(name));
                named.map_or(Colour::WHITE, |hex| hex.0).faded(*opacity)
            }
        }
    }

    /// Those that apply, the one that overrides the others first.
    pub fn palettes_of(&self, card: Option<&Card>) -> impl Iterator<Item = &Palette> {
        self.palettes.iter().rev().filter(move |palette| palette.when.holds(card))
    }

    /// Finds what the file's syntax cannot rule out.
    pub fn check(&self) -> Result<(), String> {
        if self.layers.len() > Self::MOST_LAYERS {
            return Err(format!("it has {} layers, and the limit is {}", self.layers.len(), Self::MOST_LAYERS));
        }
        if self.files().len() > Self::MOST_FILES {
            return Err(format!("the limit is {} pictures and fonts in one layout", Self::MOST_FILES));
        }
        at_most("palettes", self.palettes.len(), Self::MOST_PALETTES)?;
        self.layers.iter().try_for_each(|layer| {
            self.check_layer(&layer.draw).map_err(|cause| format!("layer \"{}\": {cause}", layer.name))
        })
    }

    fn check_layer(&self, content: &Content) -> Result<(), String> {
        content.file().map(|file| inside(file)).transpose()?;
        if let Content::Shape { outline, .. } | Content::Art { outline } | Content::Image { outline, .. } = content
            && let Outline::Polygon(corners) = outline
        {
            at_most("corners", corners.len(), Self::MOST_CORNERS)?;
            let mut shares = corners.iter().flat_map(|&(x, y)| [x, y]);
            shares.try_for_each(|share| within("a corner's share of the box", share, -100.0, 100.0))?;
        }
        let (fill, line) = match content {
            Content::Shape { fill, stroke, .. } => (fill.as_ref(), stroke.as_ref()),
            Content::Art { .. } | Content::Image { .. } => (None, None),
            Content::Icon { fill, .. } | Content::Badge { fill } => (Some(fill), None),
            Content::Levels { fill, edge, .. } => (Some(fill), edge.as_ref()),
            Content::Text(text) => {
                if let Field::Words(words) = &text.show {
                    at_most("letters", words.chars().count(), Self::MOST_LETTERS)?;
                }
                within("size", text.size, 0.5, 100.0)?;
                within("min_size", text.min_size.unwrap_or(text.size), 0.5, text.size)?;
                within("condense", text.condense, 0.2, 1.0)?;
                within("leading", text.leading, 0.5, 5.0)?;
                (Some(&text.fill), None)
            }
        };
        if let Some((width, _)) = line {
            within("a line's width", *width, 0.01, 100.0)?;
        }
        fill.into_iter().chain(line.map(|(_, paint)| paint)).try_for_each(|paint| self.check_paint(paint))
    }

    fn check_paint(&self, paint: &Paint) -> Result<(), String> {
        if paint.tints().is_empty() {
            return Err("a gradient needs colours".to_owned());
        }
        at_most("colours in a gradient", paint.tints().len(), Self::MOST_GRADIENT_COLOURS)?;
        // Only a palette without a condition guarantees that every card has the colour.
        let defined = |name| self.palettes.iter().any(|p| p.when.holds(None) && p.colours.contains_key(name));
        paint.tints().iter().try_for_each(|tint| match tint {
            Tint::Named(name, _) if !defined(name) => Err(format!("no palette without `when` has a colour \"{name}\"")),
            _ => Ok(()),
        })
    }
}

fn at_most(what: &str, count: usize, limit: usize) -> Result<(), String> {
    (count <= limit).then_some(()).ok_or_else(|| format!("it has {count} {what}, and the limit is {limit}"))
}

pub fn within(what: &str, value: f32, least: f32, most: f32) -> Result<(), String> {
    (least..=most).contains(&value).then_some(()).ok_or_else(|| format!("{what} is {value}, not {least} to {most}"))
}
