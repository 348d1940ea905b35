//! Reads an SVG picture by drawing it once, large. It gets no file, address or font from outside itself.

use std::io::Read;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use resvg::usvg::{self, FontData, FontFamily, FontKey, FontStyle, ImageHrefResolver, ImageKind, Tree, roxmltree};
use tiny_skia::{Pixmap, Transform};

use super::decode::{damaged, decode_pixels};
use super::image::Image;
use super::{fonts, svg_limits};
use crate::files::{self, TEXT_LIMIT};

/// Pixels along the longer side: a whole card at 600 dpi.
const SIDE: f32 = 2048.0;
/// Pictures are judged by `svg_limits`, alike on every machine. This only ends the wait for work that those limits do
/// not foresee, and is long enough that a slow or busy machine still draws what they allow.
const PATIENCE: Duration = Duration::from_secs(180);
/// The parser and the renderer both recurse.
const STACK_BYTES: usize = 64 << 20;
const MOST_INNER_PIXELS: u64 = 128_000_000;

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

pub fn draw(text: String) -> Result<Image, String> {
    let (sender, receiver) = mpsc::channel();
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(drawn(&text)).is_ok());
    thread.map_err(|error| format!("it cannot be drawn ({error})"))?;
    receiver.recv_timeout(PATIENCE).unwrap_or_else(|error| {
        Err(match error {
            mpsc::RecvTimeoutError::Timeout => format!("it takes over {} minutes to draw", PATIENCE.as_secs() / 60),
            mpsc::RecvTimeoutError::Disconnected => "it cannot be drawn".to_owned(),
        })
    })
}

fn drawn(text: &str) -> Result<Image, String> {
    let reader = Reader::default();
    let tree = reader.tree(text, true)?;
    if let Some(cause) = reader.fault.lock().ok().and_then(|mut fault| fault.take()) {
        return Err(format!("a picture inside it cannot be read: {cause}"));
    }
    let size = tree.size();
    let scale = SIDE / size.width().max(size.height());
    let [width, height] = [size.width(), size.height()].map(|side| (side * scale).round().clamp(1.0, SIDE));
    let to_pixels = Transform::from_scale(width / size.width(), height / size.height());
    svg_limits::check_drawing(&tree, to_pixels, width * height)?;
    let mut pixmap = Pixmap::new(width as u32, height as u32).ok_or_else(|| damaged("it has no size"))?;
    resvg::render(&tree, to_pixels, &mut pixmap.as_mut());
    let mut image = Image::new(pixmap, None);
    image.links_outside = reader.links_outside.into_inner();
    Ok(image)
}

#[derive(Default)]
struct Reader {
    links_outside: AtomicBool,
    inner_pixels: Mutex<u64>,
    fault: Mutex<Option<String>>,
}

impl Reader {
    fn tree(&self, text: &str, outermost: bool) -> Result<Tree, String> {
        svg_limits::check_text(text)?;
        let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(text.trim_start(), options).map_err(damaged)?;
        svg_limits::check_elements(&document)?;
        let image_href = ImageHrefResolver {
            resolve_data: Box::new(|_, data, _, _| {
                self.embedded(data, outermost).map_err(|cause| self.fault.lock().map(|mut it| *it = Some(cause))).ok()
            }),
            resolve_string: Box::new(|_, _, _| {
                self.links_outside.store(true, Ordering::Relaxed);
                None
            }),
        };
        let resolvers = usvg::Resolvers { image_href, font: &BuiltInFonts };
        Tree::from_xmltree(&document, &usvg::Options::default(), &resolvers).map_err(damaged)
    }

    /// A picture in a `data:` address is held to the same limits as a file.
    fn embedded(&self, data: Arc<Vec<u8>>, outermost: bool) -> Result<ImageKind, String> {
        let mut pixels = *self.inner_pixels.lock().map_err(damaged)?;
        if pixels > MOST_INNER_PIXELS {
            return Err(format!("together they have over {} million pixels", MOST_INNER_PIXELS / 1_000_000));
        }
        let kind = match decode_pixels(&data) {
            Some(image) => {
                let (width, height) = image?.size();
                pixels += (width * height) as u64;
                match data.first() {
                    Some(0x89) => ImageKind::PNG(data),
                    Some(0xFF) => ImageKind::JPEG(data),
                    _ => ImageKind::WEBP(data),
                }
            }
            None if outermost => {
                pixels += (SIDE * SIDE) as u64;
                ImageKind::SVG(self.tree(&source(&data).ok_or("it is not a PNG, JPEG, WebP or SVG")??, false)?)
            }
            None => return Err("it is nested too deeply".to_owned()),
        };
        *self.inner_pixels.lock().map_err(damaged)? = pixels;
        Ok(kind)
    }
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
        let all = [fonts::SERIF, fonts::SERIF_BOLD, fonts::SERIF_ITALIC, fonts::SANS];
        Some(FontData::new(*all.get(index as usize)?, 0))
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use base64::prelude::{BASE64_STANDARD, Engine};

    use super::super::decode::decode;
    use super::*;

    fn svg(body: &str) -> String {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 80 10'>{body}</svg>")
    }

    fn inked(image: &Image) -> bool {
        image.pixmap.data().iter().any(|byte| *byte > 0)
    }

    fn embedding(bytes: &[u8]) -> String {
        svg(&format!("<image width='80' height='10' href='data:image/png;base64,{}'/>", BASE64_STANDARD.encode(bytes)))
    }

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    }

    #[test]
    fn it_is_drawn_however_it_was_saved() {
        let plain = svg("<rect width='40' height='10' fill='red'/>");
        let image = decode(plain.as_bytes()).unwrap();
        assert_eq!(image.size(), (2048.0, 256.0));
        assert_eq!([10, 2000].map(|x| image.pixmap.pixel(x, 10).unwrap().red()), [255, 0]);
        let entity = format!("<!DOCTYPE svg [<!ENTITY ink \"red\">]>{}", plain.replace("red", "&ink;"));
        let wide: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let declared = format!("\u{feff}\n<?xml version='1.0'?>\r\n{plain}");
        for bytes in [gzip(plain.as_bytes()), entity.into_bytes(), wide, declared.into_bytes()] {
            assert!(decode(&bytes).unwrap().pixmap == image.pixmap);
        }
        assert!(inked(&decode(svg("<text y='8' font-family='Unheard Of'>Hé</text>").as_bytes()).unwrap()));
    }

    #[test]
    fn it_loads_nothing_from_outside_itself() {
        let folder = tempfile::tempdir().unwrap();
        let mut red = Pixmap::new(8, 1).unwrap();
        red.fill(tiny_skia::Color::from_rgba8(255, 0, 0, 255));
        let (png, other) = (folder.path().join("red.png"), folder.path().join("red.svg"));
        red.save_png(&png).unwrap();
        files::save(&other, svg("<rect id='r' width='80' height='10'/>")).unwrap();
        assert!(inked(&decode(embedding(&red.encode_png().unwrap()).as_bytes()).unwrap()));

        for href in [png.display().to_string(), format!("file://{}", png.display()), other.display().to_string()] {
            let linking = svg(&format!("<image width='80' height='10' href='{href}'/>"));
            let filter = format!("<filter id='f'><feImage href='{href}'/></filter>");
            let filtered = svg(&format!("{filter}<rect width='8' height='1' filter='url(#f)'/>"));
            for text in [embedding(linking.as_bytes()), linking, filtered] {
                let image = decode(text.as_bytes()).unwrap();
                assert!(!inked(&image) && image.links_outside, "{text}");
            }
        }
        assert!(!inked(&decode(svg(&format!("<use href='{}#r'/>", other.display())).as_bytes()).unwrap()));
        let entity = format!("<!DOCTYPE svg [<!ENTITY x SYSTEM '{}'>]>{}", other.display(), svg("&x;"));
        assert!(decode(entity.as_bytes()).is_err());
    }

    #[test]
    fn a_bomb_is_refused_before_it_is_drawn() {
        let doubling = |step: &dyn Fn(usize) -> String| (1..40).map(step).collect::<String>();
        let uses = doubling(&|n| format!("<g id='a{n}'><use href='#a{0}'/><use href='#a{0}'/></g>", n - 1));
        let laughs = doubling(&|n| format!("<!ENTITY a{n} '&a{0};&a{0};'>", n - 1));
        let markers = doubling(&|n| {
            format!("<marker id='a{n}'><path d='M0 0 1 1 2 0 3 1' marker-mid='url(#a{})'/></marker>", n - 1)
        });
        let mut huge = Vec::new();
        let header = png::Encoder::new(&mut huge, 60_000, 60_000).write_header();
        header.unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
        let tile =
            "<pattern id='p' patternUnits='userSpaceOnUse' width='9000' height='9000'><rect width='1' height='1'/>";
        let blur = "<filter id='f' x='-9' y='-9' width='20' height='20'><feGaussianBlur stdDeviation='9'/></filter>";
        for (text, words) in [
            (svg(&format!("<rect id='a0' width='1' height='1'/>{uses}")), "elements"),
            (svg(&markers), "elements"),
            (format!("<!DOCTYPE svg [<!ENTITY a0 'ha'>{laughs}]>{}", svg("<text>&a39;</text>")), "entities"),
            (svg(&"<g>".repeat(100_000)), "nested"),
            (svg(&format!("{tile}</pattern><rect width='80' height='10' fill='url(#p)'/>")), "too much"),
            (svg(&format!("{blur}{}", "<rect width='80' height='10' filter='url(#f)'/>".repeat(500))), "too much"),
            (svg(&"<rect width='80' height='80'/>".repeat(4000)).replace("80 10", "80 80"), "too much"),
            (embedding(&huge), "60000 x 60000"),
            (svg("<rect")[..70].to_owned(), "damaged"),
        ] {
            let cause = decode(text.as_bytes()).unwrap_err();
            assert!(cause.contains(words), "{words}: {cause}");
        }
        assert!(decode(&gzip(svg(&" ".repeat(17 << 20)).as_bytes())).unwrap_err().contains("16 MB"));
    }
}
