//! A picture file that is fit to give to others: it looks the same, and says nothing of who made it, when or where.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::container::Bare;
use super::{UNKNOWN, read, svg};

const JPEG_QUALITY: u8 = 95;

/// Its pixels stay as they are stored, unless it needs its Exif to stand upright or is a GIF or BMP.
pub fn without_metadata(bytes: &[u8]) -> Result<Vec<u8>, String> {
    stripped(bytes, 0)
}

/// `depth` counts the SVGs that it lies in.
fn stripped(bytes: &[u8], depth: usize) -> Result<Vec<u8>, String> {
    match Bare::of(bytes) {
        Some(file) if matches!(file.format, ImageFormat::Gif | ImageFormat::Bmp) => encoded_afresh(&file),
        Some(file) if file.orientation != Orientation::NoTransforms => encoded_afresh(&file),
        // The end marker that it was given would hide that it is cut short.
        Some(file) if file.ends_early => Ok(file.bytes[..file.bytes.len() - 2].to_vec()),
        Some(file) => Ok(file.bytes.into_owned()),
        None if depth > 1 => Err(svg::TOO_NESTED.to_owned()),
        None => svg::without_metadata(bytes, &|inner| stripped(inner, depth + 1)).ok_or(UNKNOWN)?,
    }
}

fn encoded_afresh(file: &Bare) -> Result<Vec<u8>, String> {
    let pixmap = read(file, None)?.pixmap;
    let pixels = RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take_demultiplied());
    let (picture, mut bytes) = (DynamicImage::from(pixels.unwrap_or_default()), Vec::new());
    let written = match file.format {
        ImageFormat::Jpeg => picture.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)),
        format => picture.write_to(Cursor::new(&mut bytes), format),
    };
    written.map(|()| bytes).map_err(|error| format!("it cannot be saved without its metadata ({error})"))
}
