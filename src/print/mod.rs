//! Faces as files: PNG, SVG, and sheets in PDF. All three are written from the display list that the duel draws.

mod cutout;
mod page;
mod pdf;
mod png;
mod run;
mod sheet;
mod svg;

use std::fmt;

pub use self::png::png;
pub use page::Paper;
pub use run::{Format, Printing, Rendering, Report};
pub use sheet::Sheets;
pub use svg::svg;

use crate::face::CARD_SIZE;

pub const DPI: std::ops::RangeInclusive<u32> = 10..=2400;
/// In millimetres.
pub const MOST_BLEED: f32 = 10.0;

const MM_PER_INCH: f64 = 25.4;

fn size_with(bleed: f32) -> (f32, f32) {
    (CARD_SIZE.0 + 2.0 * bleed, CARD_SIZE.1 + 2.0 * bleed)
}

/// Each side is rounded by itself, as printers' templates have it.
pub fn pixel_size(bleed: f32, dpi: u32) -> (u32, u32) {
    let pixels = |mm: f32| (f64::from(mm) / MM_PER_INCH * f64::from(dpi)).round() as u32;
    let (width, height) = size_with(bleed);
    (pixels(width), pixels(height))
}

/// A number as SVG and PDF both read it: finite, to four places, and with no exponent.
struct Number(f32);

impl Number {
    fn to_four_places(&self) -> f64 {
        (f64::from(self.0) * 1e4).round() as i64 as f64 / 1e4
    }

    fn rounded(self) -> f32 {
        self.to_four_places() as f32
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_four_places())
    }
}

/// Numbers with spaces between them.
struct Numbers<const N: usize>([f32; N]);

impl<const N: usize> Numbers<N> {
    fn rounded(self) -> [f32; N] {
        self.0.map(|value| Number(value).rounded())
    }
}

impl<const N: usize> fmt::Display for Numbers<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, value) in self.0.into_iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { " " }, Number(value))?;
        }
        Ok(())
    }
}

fn matrix(transform: tiny_skia::Transform) -> Numbers<6> {
    Numbers([transform.sx, transform.ky, transform.kx, transform.sy, transform.tx, transform.ty])
}

/// `write!` to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        let _ = std::fmt::Write::write_fmt(&mut $text, format_args!($($format)*));
    }};
}
use put;
