//! The built-in fonts: Libertinus Serif and Inter, both under the SIL Open Font License.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use skrifa::font::glyph::outline::{DrawOptions, PathSink};
use skrifa::{DrawMemory, GlyphId};

pub static SERIF: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular.otf"));
pub static SERIF_BOLD: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Bold.otf"));
pub static SERIF_ITALIC: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Italic.otf"));
/// A variable font with a `wght` axis.
pub static SANS: &[u8] = damascene_fonts_inter::INTER_VARIABLE;
pub static SANS_ITALIC: &[u8] = damascene_fonts_inter::INTER_VARIABLE_ITALIC;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Font {
    #[default]
    Serif,
    SerifBold,
    SerifItalic,
    Sans,
    SansBold,
}

impl Font {
    pub(super) fn face(self) -> &'static Typeface {
        static FACES: LazyLock<[Typeface; 5]> = LazyLock::new(|| {
            let parse = |bytes| skrifa::Font::new(bytes, 0).expect("the built-in fonts are valid");
            let sans_bold = parse(SANS).instance_builder().variations([("wght", 680.0)]).build();
            [parse(SERIF), parse(SERIF_BOLD), parse(SERIF_ITALIC), parse(SANS), sans_bold].map(Typeface)
        });
        &FACES[self as usize]
    }
}

/// A built-in font, or one that a layout brings.
#[derive(Clone)]
pub(super) struct Typeface(pub skrifa::Font);

impl Typeface {
    /// In the font's units.
    pub fn em(&self) -> f32 {
        self.0.units_per_em().max(1).into()
    }

    /// In ems.
    pub fn cap_height(&self) -> f32 {
        self.0.metrics().cap_height.map_or(0.7, |height| height.to_f32() / self.em())
    }

    pub fn has(&self, letter: char) -> bool {
        self.0.charmap().map_unicode(letter).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    /// In the font's units. A glyph that is damaged draws nothing more.
    pub fn draw(&self, glyph: GlyphId, pen: &mut impl PathSink) {
        if let Some(outline) = self.0.outline_glyphs().get(glyph) {
            let _ = outline.draw(&DrawOptions::default(), DrawMemory::Scratch, pen);
        }
    }
}

impl fmt::Debug for Typeface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Typeface({} glyphs)", self.0.num_glyphs())
    }
}

pub(super) fn parse(bytes: Vec<u8>) -> Result<Typeface, &'static str> {
    let font = skrifa::Font::new(bytes, 0).ok_or("it is not a TrueType or OpenType font")?;
    if font.outline_glyphs().is_empty() { Err("it has no outlines, or is cut short") } else { Ok(Typeface(font)) }
}

pub fn check(bytes: &[u8]) -> Result<(), &'static str> {
    parse(bytes.to_vec()).map(drop)
}
