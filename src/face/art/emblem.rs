//! The subject of a picture: an icon cast in metal, with its family's sign behind it.

use tiny_skia::Transform;

use super::dice::Dice;
use super::palette::Palette;
use super::table::{Arrangement, Subject};
use crate::face::drawing::{Drawing, Ink, circle};
use crate::face::icon::Icon;

/// A little above the middle, where a picture looks centred.
const CENTRE: (f32, f32) = (0.0, -0.03);

pub fn draw(drawing: &mut Drawing, subject: &Subject, palette: &Palette, dice: &mut Dice) {
    let (tilt, facing) = (dice.between(-7.0, 7.0), dice.sign());
    if let Some((arrangement, icon)) = subject.behind {
        behind(drawing, arrangement, icon, palette, dice);
    }
    // A pool of shade keeps the bright metal clear of a bright sky.
    drawing.fill(circle(CENTRE, 1.1), Ink::glow(CENTRE, 1.1, palette.sky(0.36).faded(0.7)));

    let Some(icon) = subject.emblem else { return };
    let side = if subject.behind.is_some() { 1.26 } else { 1.42 } / icon.extent();
    let placed = |depth: f32| {
        let turned = Transform::from_scale(side, side).post_rotate(tilt);
        icon.placed(turned.post_translate(CENTRE.0 + depth * 0.5 * facing, CENTRE.1 + depth))
    };
    drawing.stroke(placed(0.03), palette.sky(0.95).faded(0.2), 0.2);
    drawing.stroke(placed(0.03), palette.sky(0.0), 0.11);
    drawing.fill_with_holes(placed(0.05), palette.metal(0.0));
    drawing.fill_with_holes(placed(0.025), palette.metal(0.12));
    let sheen = [(0.0, 1.0), (0.46, 0.84), (0.5, 0.7), (1.0, 0.52)].map(|(at, tone)| (at, palette.metal(tone)));
    let face = Ink::Linear { from: (-0.25 * facing, -0.7), to: (0.25 * facing, 0.7), stops: sheen.to_vec() };
    drawing.fill_with_holes(placed(0.0), face);
    drawing.stroke(placed(0.0), Ink::downwards((-0.7, palette.metal(1.0)), (0.7, palette.metal(0.8))), 0.014);
}

fn behind(drawing: &mut Drawing, arrangement: Arrangement, icon: &Icon, palette: &Palette, dice: &mut Dice) {
    let scaled = |side: f32| Transform::from_scale(side, side);
    let mirrored = |right: Transform| vec![right, right.post_scale(-1.0, 1.0)];
    let places = match arrangement {
        Arrangement::Wings => mirrored(scaled(1.2).post_rotate(dice.between(-12.0, 14.0)).post_translate(0.7, -0.24)),
        Arrangement::Crossed => mirrored(scaled(2.3)),
        Arrangement::Halo => vec![scaled(2.3).post_rotate(dice.between(0.0, 90.0))],
        Arrangement::Ring => {
            let count = 7 + dice.below(4);
            let place = |n| scaled(0.42).post_translate(0.0, -0.9).post_rotate(n as f32 * 360.0 / count as f32);
            (0..count).map(place).collect()
        }
    };
    let ink = Ink::downwards((-0.9, palette.sky(0.3).faded(0.9)), (0.8, palette.sky(0.06).faded(0.9)));
    for place in places {
        let path = icon.placed(place.post_translate(CENTRE.0, CENTRE.1));
        drawing.fill_with_holes(path.clone(), ink.clone());
        drawing.stroke(path, palette.sky(0.85).faded(0.7), 0.016);
    }
}
