//! Turns a display list into pixels.

use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LineJoin, LinearGradient, Mask, Paint, Pattern, Pixmap,
    RadialGradient, Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::colour::Colour;
use super::drawing::{Drawing, Ink, Mark};
use super::image::Image;
use super::shape::Area;

/// A picture in sRGB, row by row from the top, four bytes a pixel, with alpha that is not premultiplied.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// A card at 2400 dpi is 5,575 pixels wide.
    pub const WIDEST: u32 = 6000;
}

/// Draws the part of `drawing` between the origin and `size`, `width` pixels wide (at most `Pixels::WIDEST`).
pub fn rasterise(drawing: &Drawing, size: (f32, f32), width: u32) -> Pixels {
    let width = width.clamp(1, Pixels::WIDEST);
    let height = ((width as f32 * size.1 / size.0).round() as u32).max(1);
    rasterise_area(drawing, Area { x: 0.0, y: 0.0, width: size.0, height: size.1 }, (width, height))
}

pub fn rasterise_area(drawing: &Drawing, area: Area, (width, height): (u32, u32)) -> Pixels {
    let [width, height] = [width, height].map(|side| side.clamp(1, 2 * Pixels::WIDEST));
    let mut pixmap = Pixmap::new(width, height).expect("both sides are positive and bounded");
    let to_pixels = Transform::from_scale(width as f32 / area.width, height as f32 / area.height);
    paint(&mut pixmap, drawing, to_pixels.pre_translate(-area.x, -area.y), None);
    Pixels { width, height, rgba: pixmap.take_demultiplied() }
}

fn paint(pixmap: &mut Pixmap, drawing: &Drawing, to_pixels: Transform, mask: Option<&Mask>) {
    for mark in &drawing.marks {
        match mark {
            Mark::Fill { path, ink, rule } => pixmap.fill_path(path, &paint_of(ink), *rule, to_pixels, mask),
            Mark::Stroke { path, ink, width } => {
                let stroke = Stroke { width: *width, line_join: LineJoin::Round, ..Stroke::default() };
                pixmap.stroke_path(path, &paint_of(ink), &stroke, to_pixels, mask);
            }
            Mark::Inset { clip, transform, drawing } => {
                let Some(mut inner) = Mask::new(pixmap.width(), pixmap.height()) else { continue };
                match mask {
                    Some(outer) => {
                        inner.clone_from(outer);
                        inner.intersect_path(clip, FillRule::Winding, true, to_pixels);
                    }
                    None => inner.fill_path(clip, FillRule::Winding, true, to_pixels),
                }
                paint(pixmap, drawing, to_pixels.pre_concat(*transform), Some(&inner));
            }
            Mark::Image { image, transform } => paint_image(pixmap, image, to_pixels.pre_concat(*transform), mask),
        }
    }
}

fn paint_image(pixmap: &mut Pixmap, image: &Image, to_pixels: Transform, mask: Option<&Mask>) {
    let image = image.at_least(to_pixels.sx.abs(), to_pixels.sy.abs());
    let (width, height) = image.size();
    let from_source = to_pixels.pre_scale(1.0 / width, 1.0 / height);
    let shader = Pattern::new(image.pixmap.as_ref(), SpreadMode::Pad, FilterQuality::Bicubic, 1.0, from_source);
    // Whole pixels are covered, since the window's own edge is the one that is smoothed.
    let place = Rect::from_xywh(0.0, 0.0, 1.0, 1.0).and_then(|unit| unit.transform(to_pixels)?.round_out());
    if let Some(place) = place {
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        pixmap.fill_rect(place.to_rect(), &paint, Transform::identity(), mask);
    }
}

fn paint_of(ink: &Ink) -> Paint<'static> {
    let stops_of = |stops: &[(f32, Colour)]| stops.iter().map(|&(at, c)| GradientStop::new(at, color_of(c))).collect();
    let (pad, identity) = (SpreadMode::Pad, Transform::identity());
    let shader = match ink {
        Ink::Solid(colour) => Some(Shader::SolidColor(color_of(*colour))),
        Ink::Linear { from, to, stops } => {
            LinearGradient::new((*from).into(), (*to).into(), stops_of(stops), pad, identity)
        }
        Ink::Radial { centre, radius, stops } => {
            RadialGradient::new((*centre).into(), 0.0, (*centre).into(), *radius, stops_of(stops), pad, identity)
        }
    };
    Paint { shader: shader.unwrap_or(Shader::SolidColor(Color::TRANSPARENT)), ..Paint::default() }
}

fn color_of(Colour { rgb: [red, green, blue], opacity }: Colour) -> Color {
    Color::from_rgba8(red, green, blue, (opacity * 255.0).round() as u8)
}
