//! Reads a picture, upright and in sRGB. A file's first bytes say what kind it is, whatever its name.

mod container;
mod jpeg;
mod profile;
mod strip;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use tiny_skia::{ColorU8, IntSize, Pixmap};

pub use strip::without_metadata;

use super::image::Image;
use super::svg;
use container::Bare;
use profile::Profile;

/// The largest picture or font that is read, in bytes.
pub const FILE_LIMIT: u64 = 64 << 20;
pub const MOST_PIXELS: u64 = 64_000_000;
/// A larger picture is reduced once it is read. This side is over 1,700 dpi on a card.
const LONGEST_KEPT: u32 = 6000;
pub const UNKNOWN: &str = "it is not a PNG, JPEG, WebP, GIF, BMP or SVG picture";

/// It is reduced until it has no more than `most_pixels`.
pub fn decode(bytes: &[u8], most_pixels: u64) -> Result<Image, String> {
    match Bare::of(bytes) {
        Some(file) => read(&file, Some(most_pixels)),
        None if bytes.is_empty() => Err("it is empty".to_owned()),
        None => svg::draw(svg::source(bytes).ok_or(UNKNOWN)??, most_pixels),
    }
}

/// At its full size, if `afford` allows its number of pixels. `None` if it is no bitmap.
pub fn decode_bitmap(bytes: &[u8], afford: impl FnOnce(u64) -> Result<(), String>) -> Option<Result<Image, String>> {
    let file = Bare::of(bytes)?;
    let size = open(&file).map(|decoder| decoder.dimensions());
    Some(size.and_then(|(width, height)| afford(u64::from(width) * u64::from(height))).and_then(|()| read(&file, None)))
}

pub fn damaged(cause: impl Display) -> String {
    format!("it is damaged or cut short ({})", cause.to_string().trim())
}

/// The size is judged from the header, before any memory is taken.
fn open(file: &Bare) -> Result<impl ImageDecoder, String> {
    let reader = ImageReader::with_format(Cursor::new(&file.bytes), file.format);
    let decoder = reader.into_decoder().map_err(damaged)?;
    match decoder.dimensions() {
        (0, _) | (_, 0) => Err(damaged("it has no pixels")),
        (width, height) if u64::from(width) * u64::from(height) > MOST_PIXELS => {
            Err(format!("it is {width} x {height} pixels, and the limit is {} million", MOST_PIXELS / 1_000_000))
        }
        _ => Ok(decoder),
    }
}

fn read(file: &Bare, most_pixels: Option<u64>) -> Result<Image, String> {
    let (mut decoder, mut flaws) = (open(file)?, Vec::new());
    let is_jpeg = file.format == ImageFormat::Jpeg;
    if is_jpeg {
        flaws.extend(jpeg::damage(file)?);
    }
    let profile = decoder.icc_profile().map_err(damaged)?.map(|icc| Profile::parse(&icc));
    if matches!(profile, Some(None)) {
        flaws.push("its colour profile cannot be used, so its colours may be off".to_owned());
    }
    let profile = profile.flatten();
    // `image` would turn the inks into light without the profile.
    let inked = profile.as_ref().filter(|_| is_jpeg).and_then(|it| it.of_inks(|| jpeg::inks(&file.bytes)));
    let mut picture = inked.map_or_else(|| DynamicImage::from_decoder(decoder).map_err(damaged), Ok)?;

    // Reducing comes first, which saves memory, unless clear pixels would lend their colour to their neighbours.
    let (has_alpha, is_grey) = (picture.color().has_alpha(), !picture.color().has_color());
    if !has_alpha {
        picture = reduced(picture, most_pixels);
    }
    let mut pixels = picture.into_rgba8();
    profile.iter().for_each(|profile| profile.to_srgb(&mut pixels, is_grey));
    if has_alpha {
        for pixel in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
            let colour = ColorU8::from_rgba(pixel[0], pixel[1], pixel[2], pixel[3]).premultiply();
            *pixel = [colour.red(), colour.green(), colour.blue(), colour.alpha()];
        }
    }
    let mut picture = reduced(pixels.into(), most_pixels);
    picture.apply_orientation(file.orientation);
    let mut image = Image::new(pixmap(picture).ok_or_else(|| damaged("it has no pixels"))?);
    (image.is_photograph, image.flaws) = (is_jpeg, flaws);
    Ok(image)
}

/// By a whole factor, so that each pixel is the mean of a square of them.
fn reduced(picture: DynamicImage, most_pixels: Option<u64>) -> DynamicImage {
    let Some(most_pixels) = most_pixels else { return picture };
    let (width, height) = (picture.width(), picture.height());
    let by_area = ((u64::from(width) * u64::from(height)) as f64 / most_pixels as f64).sqrt().ceil() as u32;
    match by_area.max(width.max(height).div_ceil(LONGEST_KEPT)) {
        0 | 1 => picture,
        factor => picture.thumbnail_exact((width / factor).max(1), (height / factor).max(1)),
    }
}

/// Its colours must be premultiplied already.
fn pixmap(picture: DynamicImage) -> Option<Pixmap> {
    let size = IntSize::from_wh(picture.width(), picture.height())?;
    Pixmap::from_vec(picture.into_rgba8().into_raw(), size)
}
