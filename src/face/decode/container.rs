//! Parts a JPEG, PNG or WebP into what draws the picture, which is kept unchanged, and all else, which is dropped.
//! What is kept is listed by name, so no kind of metadata gets through for being unknown.

use std::borrow::Cow;

use image::ImageFormat;
use image::metadata::Orientation;

const EXIF: &[u8] = b"Exif\0\0";

/// A picture file without its metadata. A GIF or BMP is left whole.
pub struct Bare<'a> {
    pub format: ImageFormat,
    pub bytes: Cow<'a, [u8]>,
    /// How its Exif said to turn it.
    pub orientation: Orientation,
    /// It is a JPEG that had no end marker.
    pub ends_early: bool,
}

/// What a file is parted into.
#[derive(Default)]
struct Parts<'a> {
    kept: Vec<u8>,
    exif: Option<&'a [u8]>,
    ends_early: bool,
}

impl<'a> Bare<'a> {
    /// `None` if it is no bitmap that can be read. Damage is left for the decoder to find.
    pub fn of(file: &'a [u8]) -> Option<Self> {
        let format = image::guess_format(file).ok()?;
        let Parts { kept, exif, ends_early } = match format {
            ImageFormat::Jpeg => jpeg(file),
            ImageFormat::Png => png(file),
            ImageFormat::WebP => webp(file),
            ImageFormat::Gif | ImageFormat::Bmp => {
                return Some(Self {
                    format,
                    bytes: file.into(),
                    orientation: Orientation::NoTransforms,
                    ends_early: false,
                });
            }
            _ => return None,
        };
        let turn = exif.and_then(|exif| Orientation::from_exif_chunk(exif.strip_prefix(EXIF).unwrap_or(exif)));
        Some(Self { format, bytes: kept.into(), orientation: turn.unwrap_or(Orientation::NoTransforms), ends_early })
    }
}

/// Takes so many bytes off the front, or all that there are.
fn take<'a>(rest: &mut &'a [u8], length: usize) -> &'a [u8] {
    let taken;
    (taken, *rest) = rest.split_at(length.min(rest.len()));
    taken
}

fn jpeg(mut rest: &[u8]) -> Parts<'_> {
    const END: u8 = 0xD9;
    const SCAN: u8 = 0xDA;
    let mut parts = Parts { kept: take(&mut rest, 2).to_vec(), ..Parts::default() };
    // Within a scan, 0xFF is followed by a zero or by the number of a restart.
    let is_marker = |pair: &[u8]| pair[0] == 0xFF && !matches!(pair[1], 0 | 1 | 0xD0..=0xD8 | 0xFF);
    let next_marker = |rest: &[u8]| rest.windows(2).position(is_marker).unwrap_or(rest.len());
    loop {
        let stray = next_marker(rest);
        take(&mut rest, stray);
        let &[_, marker, high, low, ..] = rest else { break };
        if marker == END {
            break;
        }
        let segment = take(&mut rest, 2 + usize::from(u16::from_be_bytes([high, low])).max(2));
        let body = &segment[4..];
        match marker {
            // JFIF, without its thumbnail.
            0xE0 if body.starts_with(b"JFIF\0") && body.len() >= 12 => {
                parts.kept.extend([&[0xFF, marker, 0, 16], &body[..12], &[0, 0]].concat());
            }
            // It says that a video's frame uses the standard tables.
            0xE0 if body.starts_with(b"AVI1") => parts.kept.extend(b"\xFF\xE0\0\x07AVI1\0"),
            0xE1 if body.starts_with(EXIF) => parts.exif = parts.exif.or(Some(body)),
            0xE2 if body.starts_with(b"ICC_PROFILE\0") => parts.kept.extend(segment),
            // It says how the colours are stored.
            0xEE if body.starts_with(b"Adobe") && body.len() >= 12 => {
                parts.kept.extend([&[0xFF, marker, 0, 14], &body[..12]].concat());
            }
            0xE0.. => {}
            SCAN => {
                let length = next_marker(rest);
                parts.kept.extend(segment);
                parts.kept.extend(take(&mut rest, length));
            }
            _ => parts.kept.extend(segment),
        }
    }
    parts.ends_early = !rest.starts_with(&[0xFF, END]);
    parts.kept.extend([0xFF, END]);
    parts
}

fn png(mut rest: &[u8]) -> Parts<'_> {
    let mut parts = Parts { kept: take(&mut rest, 8).to_vec(), ..Parts::default() };
    while let &[a, b, c, d, _, _, _, _, ..] = rest {
        let chunk = take(&mut rest, (u32::from_be_bytes([a, b, c, d]) as usize).saturating_add(12));
        match &chunk[4..8] {
            b"IHDR" | b"PLTE" | b"tRNS" | b"IDAT" | b"gAMA" | b"cHRM" | b"sRGB" | b"iCCP" | b"cICP" | b"pHYs" => {
                parts.kept.extend(chunk);
            }
            b"eXIf" => parts.exif = parts.exif.or(Some(&chunk[8..])),
            b"IEND" => break,
            _ => {}
        }
    }
    parts.kept.extend(b"\0\0\0\0IEND\xAE\x42\x60\x82");
    parts
}

fn webp(file: &[u8]) -> Parts<'_> {
    /// In the header's flags: the file has Exif and XMP.
    const HAS_METADATA: u8 = 0b1100;
    let length_of = |chunk: &[u8]| {
        let length = chunk.get(4..).and_then(<[u8]>::first_chunk).map_or(0, |bytes| u32::from_le_bytes(*bytes));
        (length as usize).saturating_add(8 + length as usize % 2)
    };
    let mut rest = &file[..length_of(file).max(12).min(file.len())];
    let mut parts = Parts { kept: take(&mut rest, 12).to_vec(), ..Parts::default() };
    while rest.len() >= 8 {
        let length = length_of(rest);
        let chunk = take(&mut rest, length);
        match &chunk[..4] {
            b"VP8X" if chunk.len() > 8 => {
                parts.kept.extend([&chunk[..8], &[chunk[8] & !HAS_METADATA], &chunk[9..]].concat())
            }
            b"VP8 " | b"VP8L" | b"ALPH" | b"ICCP" | b"ANIM" | b"ANMF" => parts.kept.extend(chunk),
            b"EXIF" => parts.exif = parts.exif.or(Some(&chunk[8..])),
            _ => {}
        }
    }
    let length = (parts.kept.len().saturating_sub(8) as u32).to_le_bytes();
    parts.kept.iter_mut().skip(4).zip(length).for_each(|(byte, value)| *byte = value);
    parts
}
