//! Reads an SVG picture by drawing it once, large. It gets no file, address or font from outside itself.

mod bill;
mod limits;
mod omissions;
mod strip;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder, ImageResult};
use resvg::usvg::{self, FontData, FontFamily, FontKey, FontStyle, ImageHrefResolver, ImageKind, Tree, roxmltree};
use tiny_skia::{Pixmap, Transform};

pub use strip::without_metadata;

use super::decode::{UNKNOWN, damaged, decode_bitmap};
use super::fonts;
use super::image::Image;
use crate::files::{self, TEXT_LIMIT};

/// Pixels along the longer side: a whole card at 600 dpi.
const SIDE: f32 = 2048.0;
/// Pictures are judged by `limits` and `bill`, alike on every machine. This only ends the wait for work that those limits do
/// not foresee, and is long enough that a slow or busy machine still draws what they allow.
const PATIENCE: Duration = Duration::from_secs(30);
/// The parser and the renderer both recurse.
const STACK_BYTES: usize = 64 << 20;
const MOST_INNER_PIXELS: u64 = 128_000_000;
pub const TOO_NESTED: &str = "it is nested too deeply";

/// The text of an SVG or a compressed SVG, or `None` if the bytes are neither.
pub fn source(bytes: &[u8]) -> Option<Result<String, String>> {
    let mut unpacked = Vec::new();
    let bytes = match bytes {
        [0x1F, 0x8B, ..] => match flate2::read::GzDecoder::new(bytes).take(TEXT_LIMIT + 1).read_to_end(&mut unpacked) {
            Ok(_) => &unpacked,
            Err(error) => return Some(Err(damaged(error))),
        },
        _ => bytes,
    };
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 16)]).replace('\0', "");
    if !start.contains("<svg") && !start.contains(":svg") || start.contains("<html") {
        return None;
    }
    if bytes.len() as u64 > TEXT_LIMIT {
        return Some(Err(format!("it is larger than the limit of {} MB for an SVG", TEXT_LIMIT >> 20)));
    }
    Some(files::decode("", bytes).map_err(|error| damaged(error.cause)))
}

pub fn draw(text: String, most_pixels: u64) -> Result<Image, String> {
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new()
        .stack_size(STACK_BYTES)
        .spawn(move || sender.send(drawn(&text, most_pixels)).is_ok());
    thread.map_err(|error| format!("it cannot be drawn ({error})"))?;
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|error| {
        Err(match error {
            mpsc::RecvTimeoutError::Timeout => format!("it takes over {} seconds to draw", PATIENCE.as_secs()),
            mpsc::RecvTimeoutError::Disconnected => "it cannot be drawn".to_owned(),
        })
    })
}

fn drawn(text: &str, most_pixels: u64) -> Result<Image, String> {
    let reader = Reader::default();
    let tree = reader.tree(text, true)?;
    if let Some(cause) = reader.fault.get() {
        return Err(format!("a picture inside it cannot be read: {cause}"));
    }
    let size = tree.size();
    let at_scale = |scale: f32| {
        let [width, height] = [size.width(), size.height()].map(|side| (side * scale).round().clamp(1.0, SIDE));
        (width, height, Transform::from_scale(width / size.width(), height / size.height()))
    };
    // It is judged at its full size, so that it is allowed or refused alike wherever it is used.
    let full = SIDE / size.width().max(size.height());
    let (width, height, to_pixels) = at_scale(full);
    bill::check(&tree, to_pixels, width * height)?;
    let (width, height, to_pixels) = at_scale(full * (most_pixels as f32 / (width * height)).sqrt().min(1.0));
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(|| damaged("it has no size"))?;
    resvg::render(&tree, to_pixels, &mut pixmap.as_mut());
    reader.note(omissions::letters(&tree));
    let mut image = Image::new(pixmap);
    image.flaws.extend(reader.flaws.into_inner().unwrap_or_default());
    Ok(image)
}

/// Each stage is judged before it is carried out.
fn document(text: &str) -> Result<roxmltree::Document<'_>, String> {
    limits::check_text(text)?;
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    roxmltree::Document::parse_with_options(text.trim_start(), options).map_err(damaged)
}

#[derive(Default)]
struct Reader {
    flaws: Mutex<BTreeSet<String>>,
    inner_pixels: AtomicU64,
    fault: OnceLock<String>,
}

impl Reader {
    fn note(&self, flaws: impl IntoIterator<Item = String>) {
        self.flaws.lock().unwrap_or_else(PoisonError::into_inner).extend(flaws);
    }

    fn tree(&self, text: &str, outermost: bool) -> Result<Tree, String> {
        let document = document(text)?;
        limits::check_elements(&document)?;
        self.note(omissions::elements(&document));
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| {
                let read = self.fault.get().is_none().then(|| self.embedded(&data, outermost))?;
                read.map_err(|cause| self.fault.set(cause)).ok()
            }),
            resolve_string: Box::new(|_, _, _| {
                self.note([omissions::LINKS.to_owned()]);
                None
            }),
        };
        let resolvers = usvg::Resolvers { image_href, font: &BuiltInFonts };
        Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers).map_err(damaged)
    }

    /// A picture in a `data:` address is read as a file is: within the same limits, upright and in sRGB.
    fn embedded(&self, data: &[u8], outermost: bool) -> Result<ImageKind, String> {
        let afford = |pixels: u64| match self.inner_pixels.fetch_add(pixels, Ordering::Relaxed) + pixels {
            ..=MOST_INNER_PIXELS => Ok(()),
            _ => Err(format!("together they have over {} million pixels", MOST_INNER_PIXELS / 1_000_000)),
        };
        match decode_bitmap(data, afford).transpose()? {
            Some(image) => {
                self.note(image.flaws.iter().map(|flaw| format!("of a picture inside it: {flaw}")));
                let (width, height) = (image.pixmap.width(), image.pixmap.height());
                let png = plain_png(&image.pixmap.take_demultiplied(), (width, height));
                Ok(ImageKind::PNG(Arc::new(png.map_err(damaged)?)))
            }
            None if outermost => {
                afford((SIDE * SIDE) as u64)?;
                Ok(ImageKind::SVG(self.tree(&source(data).ok_or(UNKNOWN)??, false)?))
            }
            None => Err(TOO_NESTED.to_owned()),
        }
    }
}

/// The renderer takes only files, so speed counts here and not size.
fn plain_png(rgba: &[u8], (width, height): (u32, u32)) -> ImageResult<Vec<u8>> {
    let mut file = Vec::new();
    PngEncoder::new(&mut file).write_image(rgba, width, height, ExtendedColorType::Rgba8)?;
    Ok(file)
}

/// So that a picture looks the same on every machine.
struct BuiltInFonts;

impl BuiltInFonts {
    const SERIF: FontKey = FontKey(0);
    const SANS: FontKey = FontKey(3);
}

impl usvg::FontResolver for BuiltInFonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let is_serif = |family: &FontFamily| match family {
            FontFamily::Named(name) => {
                let name = name.to_lowercase();
                !name.contains("sans") && ["serif", "times", "georgia"].iter().any(|word| name.contains(word))
            }
            other => *other == FontFamily::Serif,
        };
        Some(match font.families().iter().any(is_serif) {
            false if font.style() != FontStyle::Normal => FontKey(4),
            false => Self::SANS,
            true if font.style() != FontStyle::Normal => FontKey(2),
            true if font.weight() >= 600 => FontKey(1),
            true => Self::SERIF,
        })
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        [Self::SANS, Self::SERIF].into_iter().find(|key| !used.contains(key))
    }

    fn load(&self, FontKey(index): FontKey) -> Option<FontData> {
        let all = [fonts::SERIF, fonts::SERIF_BOLD, fonts::SERIF_ITALIC, fonts::SANS, fonts::SANS_ITALIC];
        Some(FontData::new(*all.get(index as usize)?, 0))
    }
}
