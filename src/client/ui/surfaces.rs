//! Draws the pictures that are not cards: the mat, a zone's outline and the glow around a card.

use bevy_egui::egui;
use serde::Deserialize;
use tiny_skia::{
    Color, FillRule, GradientStop, LinearGradient, Paint, Path, PathBuilder, Pixmap, Point, RadialGradient,
};
use tiny_skia::{SpreadMode, Stroke, Transform};

use super::theme;
use crate::card::Place;
use crate::duel::PlayerId;
use crate::face::Pixels;
use crate::files::{self, FileError};

/// The mat at its least, in points.
pub const MAT_SIZE: [f32; 2] = [728.0, 428.0];

/// Where one of the near player's zones or piles lies, from the middle of the mat. `column` runs from 0 to 4.
pub fn zone_offset(place: Place, column: f32) -> egui::Vec2 {
    let (front, back, across) = (66.0, 162.0, (column - 2.0) * 92.0);
    match place {
        Place::SpellZone => egui::vec2(across, back),
        Place::FieldZone => egui::vec2(-268.0, front),
        Place::Graveyard => egui::vec2(268.0, front),
        Place::Banished => egui::vec2(331.0, front),
        Place::Extra => egui::vec2(-268.0, back),
        Place::Deck => egui::vec2(268.0, back),
        _ => egui::vec2(across, front),
    }
}

/// The size of a glow, as a multiple of its card's width and height.
pub const GLOW_SCALE: [f32; 2] = [1.5, 1.0 + 0.5 / CARD_ASPECT];
/// A card's height over its width.
pub const CARD_ASPECT: f32 = 86.0 / 59.0;

type Rgb = (u8, u8, u8);

/// The contents of `client/table.mat.ron`.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatStyle {
    #[serde(rename = "version")]
    _version: u32,
    middle: Rgb,
    edge: Rgb,
    ornament: Rgb,
}

impl MatStyle {
    pub const ASSET: &str = "client/table.mat.ron";
    const VERSION: u32 = 1;

    pub fn parse(file: &str, text: &str) -> Result<Self, FileError> {
        files::parse_versioned(file, text, Self::VERSION)
    }
}

fn color((red, green, blue): Rgb, alpha: u8) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn solid(color: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(color);
    paint
}

fn rounded(left: f32, top: f32, right: f32, bottom: f32, radius: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.line_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.close();
    path.finish()
}

fn into_pixels(pixmap: Pixmap) -> Pixels {
    Pixels { width: pixmap.width(), height: pixmap.height(), rgba: pixmap.take_demultiplied() }
}

/// A mat of `size` points as `near` sees it, each half washed with its player's colour.
pub fn mat(style: MatStyle, near: PlayerId, size: [u16; 2], pixels: u32) -> Option<Pixels> {
    let [width, height] = size.map(f32::from);
    let grown = (width / MAT_SIZE[0]).min(height / MAT_SIZE[1]);
    let scale = pixels as f32 / width;
    let mut pixmap = Pixmap::new(pixels, (height * scale).round() as u32)?;
    let to_pixels = Transform::from_scale(scale, scale);
    let outline = rounded(0.5, 0.5, width - 0.5, height - 0.5, 16.0)?;
    let center = Point::from_xy(width / 2.0, height / 2.0);

    let stops = vec![GradientStop::new(0.0, color(style.middle, 255)), GradientStop::new(1.0, color(style.edge, 255))];
    let cloth = RadialGradient::new(
        center,
        0.0,
        center,
        width.max(height) * 0.6,
        stops,
        SpreadMode::Pad,
        Transform::identity(),
    )?;
    let wash = |at: f32, player: PlayerId, alpha: u8| {
        let accent = theme::accent(player);
        GradientStop::new(at, Color::from_rgba8(accent.r(), accent.g(), accent.b(), alpha))
    };
    let stops =
        vec![wash(0.0, near.opponent(), 30), wash(0.45, near.opponent(), 0), wash(0.55, near, 0), wash(1.0, near, 30)];
    let sides =
        LinearGradient::new(Point::zero(), Point::from_xy(0.0, height), stops, SpreadMode::Pad, Transform::identity())?;
    for shader in [cloth, sides] {
        pixmap.fill_path(&outline, &Paint { shader, ..Paint::default() }, FillRule::Winding, to_pixels, None);
    }

    let mut seal = PathBuilder::new();
    for radius in [92.0, 100.0, 186.0, 200.0] {
        seal.push_circle(center.x, center.y, radius * grown);
    }
    let around = |turns: f32, radius: f32| {
        let (sin, cos) = (turns * std::f32::consts::TAU).sin_cos();
        (center.x + radius * grown * cos, center.y + radius * grown * sin)
    };
    let star = (0..12u8).map(|point| [point, point + 4].map(|point| around(f32::from(point) / 12.0, 186.0)));
    let ticks = (0..72u8).map(|tick| [186.0, 200.0].map(|radius| around(f32::from(tick) / 72.0, radius)));
    for [from, to] in star.chain(ticks) {
        seal.move_to(from.0, from.1);
        seal.line_to(to.0, to.1);
    }
    pixmap.stroke_path(&seal.finish()?, &solid(color(style.ornament, 20)), &Stroke::default(), to_pixels, None);
    pixmap.stroke_path(&outline, &solid(color(style.ornament, 60)), &Stroke::default(), to_pixels, None);
    Some(into_pixels(pixmap))
}

/// An empty zone, in white to be tinted.
pub fn zone(pixels: u32) -> Option<Pixels> {
    let (width, height) = (pixels as f32, (pixels as f32 * CARD_ASPECT).round());
    let mut pixmap = Pixmap::new(pixels, height as u32)?;
    let line = (width / 64.0).max(1.0);
    let outline = rounded(line, line, width - line, height - line, width * 0.1)?;
    pixmap.fill_path(&outline, &solid(color((10, 12, 20), 150)), FillRule::Winding, Transform::identity(), None);
    let stroke = Stroke { width: line, ..Stroke::default() };
    pixmap.stroke_path(&outline, &solid(color((255, 255, 255), 70)), &stroke, Transform::identity(), None);
    Some(into_pixels(pixmap))
}

/// A bright rim and a soft halo, in white to be tinted.
pub fn glow(width: u32) -> Pixels {
    let card = width as f32 / GLOW_SCALE[0];
    let height = (card * CARD_ASPECT * GLOW_SCALE[1]).round() as u32;
    let (reach, radius) = ((width as f32 - card) / 2.0, card * 0.05);
    let alpha = |x: u32, y: u32| {
        let across = ((x as f32 + 0.5 - width as f32 / 2.0).abs() - card / 2.0 + radius).max(0.0);
        let down = ((y as f32 + 0.5 - height as f32 / 2.0).abs() - card * CARD_ASPECT / 2.0 + radius).max(0.0);
        let away = ((across.hypot(down) - radius) / reach).clamp(0.0, 1.0);
        let rim = ((0.17 - away) / 0.06).clamp(0.0, 1.0);
        (rim.max(0.5 * (1.0 - away).powi(4)) * 255.0) as u8
    };
    let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| [255, 255, 255, alpha(x, y)])).collect();
    Pixels { width, height, rgba }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::fuzz;

    #[test]
    fn any_mat_is_drawn_or_refused_by_name() {
        const SAMPLE: &str = include_str!("../../../tests/samples/table.mat.ron");
        let read = |text: &str| MatStyle::parse("table.mat.ron", text);
        assert!(format!("{:?}", read(SAMPLE).unwrap()).contains("middle: (20, 70, 40)"));
        fuzz::mutants_of("table.mat.ron", SAMPLE, 100, |bytes| {
            let style = files::decode("table.mat.ron", bytes).and_then(|text| read(&text));
            match &style {
                Ok(style) => assert!(mat(*style, PlayerId::A, [728, 428], 32).is_some()),
                Err(error) => assert_eq!(error.file, "table.mat.ron"),
            }
            style.is_ok()
        });
    }
}
