//! A face as an SVG at true size. Letters are outlines and pictures are embedded, so it needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::{FillRule, Path, PathSegment, Rect};

use super::cutout::{Cutout, Encoded, Likeness};
use super::{Number, Numbers, matrix, put, size_with};
use crate::face::{Colour, Drawing, Face, Ink, Laid, Mark};

pub fn svg(face: &Face, title: &str) -> String {
    let mut writer = Writer { showing: face.showing().into_iter(), ..Writer::default() };
    writer.drawing(&face.drawing);
    let (width, height) = size_with(face.bleed);
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
         <svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{}mm\" height=\"{}mm\" viewBox=\"{}\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n<defs>\n{}</defs>\n{}</svg>\n",
        Number(width),
        Number(height),
        Numbers([-face.bleed, -face.bleed, width, height]),
        escaped(title),
        writer.definitions,
        writer.body,
    )
}

fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;");
    // XML has no way to write these.
    text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

#[derive(Default)]
struct Writer {
    definitions: String,
    body: String,
    ids: usize,
    images: Vec<(Likeness, String)>,
    /// Of the pictures that are still to come.
    showing: std::vec::IntoIter<Vec<Rect>>,
}

impl Writer {
    fn drawing(&mut self, drawing: &Drawing) {
        for mark in &drawing.marks {
            match mark {
                Mark::Fill { path, ink, rule } => {
                    let fill = self.paint("fill", ink);
                    let rule = if *rule == FillRule::EvenOdd { " fill-rule=\"evenodd\"" } else { "" };
                    put!(self.body, "<path {fill}{rule} d=\"{}\"/>\n", data(path));
                }
                Mark::Stroke { path, ink, width } => {
                    let (stroke, width) = (self.paint("stroke", ink), Number(*width));
                    put!(self.body, "<path fill=\"none\" {stroke} stroke-width=\"{width}\" d=\"{}\"/>\n", data(path));
                }
                Mark::Inset { clip, transform, drawing } => {
                    let id = self.clip(clip);
                    put!(self.body, "<g clip-path=\"url(#{id})\"><g transform=\"matrix({})\">\n", matrix(*transform));
                    self.drawing(drawing);
                    self.body += "</g></g>\n";
                }
                Mark::Picture(laid) => _ = self.picture(laid),
            }
        }
    }

    fn next_id(&mut self) -> String {
        self.ids += 1;
        format!("d{}", self.ids)
    }

    fn clip(&mut self, clip: &Path) -> String {
        let id = self.next_id();
        put!(self.definitions, "<clipPath id=\"{id}\"><path d=\"{}\"/></clipPath>\n", data(clip));
        id
    }

    fn picture(&mut self, laid: &Laid) -> Option<()> {
        let cutout = Cutout::new(laid, self.showing.next()?)?;
        let ((width, height), id, clip) = (cutout.size(), self.image(&cutout)?, self.clip(&laid.clip));
        put!(self.body, "<g clip-path=\"url(#{clip})\">\n");
        let to_unit = format!("scale({} {})", 1.0 / width as f32, 1.0 / height as f32);
        for place in cutout.places() {
            put!(self.body, "<use xlink:href=\"#{id}\" transform=\"matrix({}) {to_unit}\"/>\n", matrix(place));
        }
        self.body += "</g>\n";
        Some(())
    }

    fn image(&mut self, cutout: &Cutout) -> Option<String> {
        if let Some((_, id)) = self.images.iter().find(|(known, _)| cutout.is_like(known)) {
            return Some(id.clone());
        }
        let encoded = cutout.encoded(|pixmap| {
            let png = pixmap.encode_png().unwrap_or_default();
            let length = png.len();
            (png, length)
        });
        let (kind, file) = match encoded? {
            Encoded::Jpeg(file) => ("jpeg", file),
            Encoded::Lossless(file) => ("png", file),
        };
        let ((width, height), id) = (cutout.size(), self.next_id());
        put!(self.definitions, "<image id=\"{id}\" width=\"{width}\" height=\"{height}\" ");
        put!(self.definitions, "xlink:href=\"data:image/{kind};base64,{}\"/>\n", BASE64_STANDARD.encode(file));
        self.images.push((cutout.likeness(), id.clone()));
        Some(id)
    }

    fn paint(&mut self, attribute: &str, ink: &Ink) -> String {
        let (element, place, stops) = match ink {
            Ink::Solid(colour) => return coloured(attribute, attribute, *colour),
            Ink::Linear { from, to, stops } => {
                let [x1, y1, x2, y2] = [from.0, from.1, to.0, to.1].map(Number);
                ("linearGradient", format!("x1=\"{x1}\" y1=\"{y1}\" x2=\"{x2}\" y2=\"{y2}\""), stops)
            }
            Ink::Radial { centre, radius, stops } => {
                let [x, y, radius] = [centre.0, centre.1, *radius].map(Number);
                ("radialGradient", format!("cx=\"{x}\" cy=\"{y}\" r=\"{radius}\""), stops)
            }
        };
        let id = self.next_id();
        put!(self.definitions, "<{element} id=\"{id}\" gradientUnits=\"userSpaceOnUse\" {place}>");
        for (at, colour) in stops {
            put!(self.definitions, "<stop offset=\"{}\" {}/>", Number(*at), coloured("stop-color", "stop", *colour));
        }
        put!(self.definitions, "</{element}>\n");
        format!("{attribute}=\"url(#{id})\"")
    }
}

fn coloured(attribute: &str, family: &str, Colour { rgb: [red, green, blue], opacity }: Colour) -> String {
    let opacity = if opacity < 1.0 { format!(" {family}-opacity=\"{}\"", Number(opacity)) } else { String::new() };
    format!("{attribute}=\"#{red:02x}{green:02x}{blue:02x}\"{opacity}")
}

fn data(path: &Path) -> String {
    let mut data = String::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(p) => put!(data, "M{}", Numbers([p.x, p.y])),
            PathSegment::LineTo(p) => put!(data, "L{}", Numbers([p.x, p.y])),
            PathSegment::QuadTo(a, p) => put!(data, "Q{}", Numbers([a.x, a.y, p.x, p.y])),
            PathSegment::CubicTo(a, b, p) => put!(data, "C{}", Numbers([a.x, a.y, b.x, b.y, p.x, p.y])),
            PathSegment::Close => data.push('Z'),
        }
    }
    data
}
