//! Turns a display list into pixels.

use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LineJoin, LinearGradient, Mask, Paint, Path, Pattern, Pixmap,
    RadialGradient, Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::colour::Colour;
use super::drawing::{Drawing, Ink, Laid, Mark};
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
    paint(&mut pixmap, drawing, to_pixels.pre_translate(-area.x, -area.y));
    Pixels { width, height, rgba: pixmap.take_demultiplied() }
}

fn paint(pixmap: &mut Pixmap, drawing: &Drawing, to_pixels: Transform) {
    drawing.marks.iter().for_each(|mark| paint_mark(pixmap, mark, to_pixels));
}

pub(super) fn paint_mark(pixmap: &mut Pixmap, mark: &Mark, to_pixels: Transform) {
    match mark {
        Mark::Fill { path, ink, rule } => pixmap.fill_path(path, &paint_of(ink), *rule, to_pixels, None),
        Mark::Stroke { path, ink, width } => {
            let stroke = Stroke { width: *width, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(path, &paint_of(ink), &stroke, to_pixels, None);
        }
        Mark::Inset { clip, transform, drawing } => {
            clipped(pixmap, clip, to_pixels, |layer, to_layer| paint(layer, drawing, to_layer.pre_concat(*transform)));
        }
        Mark::Picture(Laid { clip, image, places }) => {
            clipped(pixmap, clip, to_pixels, |layer, to_layer| {
                places.iter().for_each(|place| paint_image(layer, image, to_layer.pre_concat(*place)));
            });
        }
    }
}

/// It is painted on a layer the size of its clip, which is then masked once. Masking each mark instead
/// takes far more instructions when the art fills the card.
fn clipped(
    pixmap: &mut Pixmap,
    clip: &Path,
    to_pixels: Transform,
    paint: impl FnOnce(&mut Pixmap, Transform),
) -> Option<()> {
    let whole = Rect::from_xywh(0.0, 0.0, pixmap.width() as f32, pixmap.height() as f32)?;
    let place = clip.bounds().transform(to_pixels)?.intersect(&whole)?.round_out()?;
    let to_layer = to_pixels.post_translate(-place.x() as f32, -place.y() as f32);
    let mut layer = Pixmap::new(place.width(), place.height())?;
    paint(&mut layer, to_layer);
    let mut mask = Mask::new(place.width(), place.height())?;
    mask.fill_path(clip, FillRule::Winding, true, to_layer);

    let share = |value: u8, part: u8| ((u16::from(value) * u16::from(part) + 127) / 255) as u8;
    let (stride, width) = (pixmap.width() as usize, place.width() as usize);
    let rows = pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(stride).skip(place.y() as usize);
    for ((row, over), covers) in rows.zip(layer.data().as_chunks::<4>().0.chunks(width)).zip(mask.data().chunks(width))
    {
        for ((pixel, over), &cover) in row.iter_mut().skip(place.x() as usize).zip(over).zip(covers) {
            if cover == 255 && over[3] == 255 {
                *pixel = *over;
            } else {
                let over = over.map(|value| share(value, cover));
                *pixel = std::array::from_fn(|at| over[at].saturating_add(share(pixel[at], 255 - over[3])));
            }
        }
    }
    Some(())
}

fn paint_image(pixmap: &mut Pixmap, image: &Image, to_pixels: Transform) {
    let image = image.at_least(to_pixels.sx.abs(), to_pixels.sy.abs());
    let (width, height) = image.size();
    let from_source = to_pixels.pre_scale(1.0 / width, 1.0 / height);
    let shader = Pattern::new(image.pixmap.as_ref(), SpreadMode::Pad, FilterQuality::Bicubic, 1.0, from_source);
    // Whole pixels are covered, since the window's own edge is the one that is smoothed.
    let place = Rect::from_xywh(0.0, 0.0, 1.0, 1.0).and_then(|unit| unit.transform(to_pixels)?.round_out());
    if let Some(place) = place {
        let paint = Paint { shader, anti_alias: false, ..Paint::default() };
        pixmap.fill_rect(place.to_rect(), &paint, Transform::identity(), None);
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
