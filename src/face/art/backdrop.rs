//! What lies behind the emblem: a lit sky, a pattern in it, a landscape and drifting motes.

use std::f32::consts::TAU;

use tiny_skia::{Path, PathBuilder, Rect};

use super::dice::Dice;
use super::palette::Palette;
use crate::face::drawing::{Drawing, Ink, Point, add_polygon, circle, polygon};

/// Patterns and landscapes reach this far to each side, which covers a window up to twice as long as it is wide.
const FAR: f32 = 2.0;

pub fn draw(drawing: &mut Drawing, palette: &Palette, (across, down): Point, dice: &mut Dice) {
    let window = Rect::from_ltrb(-across, -down, across, down).map(PathBuilder::from_rect);
    let sun = (dice.between(-0.6, 0.6), dice.between(-0.7, 0.35));
    let stops = [(0.0, 0.86), (0.25, 0.62), (0.6, 0.36), (1.0, 0.1)].map(|(at, tone)| (at, palette.sky(tone)));
    drawing.fill(window, Ink::Radial { centre: sun, radius: dice.between(1.7, 2.3), stops: stops.to_vec() });

    let patterns = [rays, ripples, vortex, honeycomb, streaks, orbs, shards];
    let pattern = patterns[dice.below(patterns.len())](sun, dice);
    drawing.fill_with_holes(pattern, Ink::glow(sun, 2.2, palette.sky(0.95).faded(0.42)));

    let skylines = [Some(peaks as Skyline), Some(swell), Some(towers), Some(spikes), Some(clouds), None, None];
    if let Some(skyline) = skylines[dice.below(skylines.len())] {
        for (level, tone) in [(0.42, 0.4), (0.64, 0.24), (0.86, 0.09)] {
            let ridge = skyline(dice).into_iter().map(|(x, height)| (x, level - height));
            let ink = Ink::downwards((level - 0.3, palette.sky(tone + 0.04)), (level + 0.4, palette.sky(tone * 0.5)));
            drawing.fill(polygon(ridge.chain([(FAR, FAR), (-FAR, FAR)])), ink);
        }
    }
    drawing.fill(motes(dice), palette.sky(1.0).faded(0.75));
}

fn polar((x, y): Point, radius: f32, angle: f32) -> Point {
    (x + radius * angle.cos(), y + radius * angle.sin())
}

fn rays(sun: Point, dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let count = 9 + dice.below(12);
    let step = TAU / count as f32;
    for ray in 0..count {
        let angle = ray as f32 * step;
        add_polygon(
            &mut builder,
            [sun, polar(sun, 4.0, angle), polar(sun, 4.0, angle + step * dice.between(0.2, 0.6))],
        );
    }
    builder.finish()
}

fn ripples(sun: Point, dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let step = dice.between(0.16, 0.26);
    for ring in 1..=13 {
        builder.push_circle(sun.0, sun.1, step * (ring as f32).powf(1.1));
    }
    builder.finish()
}

fn vortex(_: Point, dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let (arms, twist) = (4 + dice.below(5), dice.between(1.0, 1.8) * dice.sign());
    let step = TAU / arms as f32;
    for arm in 0..arms {
        let edge = |shift: f32| {
            (0..=32).map(move |point| {
                let radius = point as f32 * 0.075;
                polar((0.0, 0.0), radius, (arm as f32 + shift) * step + radius * twist)
            })
        };
        add_polygon(&mut builder, edge(0.0).chain(edge(0.45).rev()));
    }
    builder.finish()
}

fn honeycomb(_: Point, dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let size = dice.between(0.22, 0.32);
    for row in -4..=4 {
        for column in -4..=4 {
            let centre = ((column as f32 + 0.5 * (row & 1) as f32) * size * 1.732, row as f32 * size * 1.5);
            let radius = size * dice.between(0.55, 0.95);
            add_polygon(&mut builder, (0..6).map(|corner| polar(centre, radius, (corner as f32 + 0.5) * TAU / 6.0)));
        }
    }
    builder.finish()
}

fn streaks(_: Point, dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    let lean = dice.between(0.7, 1.8) * dice.sign();
    let mut x = -FAR - 0.5;
    while x < FAR + 0.5 {
        let width = dice.between(0.04, 0.34);
        add_polygon(&mut builder, [(x + lean, -FAR), (x + lean + width, -FAR), (x - lean, FAR)]);
        x += width + dice.between(0.02, 0.14);
    }
    builder.finish()
}

fn orbs(sun: Point, dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    builder.push_circle(sun.0, sun.1, dice.between(0.55, 0.8));
    for _ in 0..14 {
        builder.push_circle(dice.between(-1.5, 1.5), dice.between(-1.1, 0.9), dice.between(0.06, 0.3));
    }
    builder.finish()
}

fn shards(_: Point, dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for shard in 0..22 {
        let angle = (shard as f32 + dice.between(-0.3, 0.3)) * TAU / 22.0;
        let (near, length, spread) = (dice.between(0.4, 0.9), dice.between(0.5, 1.1), dice.between(0.05, 0.12));
        let corners =
            [(near, 0.0), (near + length * 0.6, spread), (near + length, 0.0), (near + length * 0.6, -spread)];
        add_polygon(&mut builder, corners.map(|(radius, turn)| polar((0.0, 0.0), radius, angle + turn)));
    }
    builder.finish()
}

/// Heights above a level, from left to right.
type Skyline = fn(&mut Dice) -> Vec<Point>;

fn across(steps: u8) -> impl Iterator<Item = f32> {
    (0..=steps).map(move |step| FAR * (2.0 * f32::from(step) / f32::from(steps) - 1.0))
}

fn peaks(dice: &mut Dice) -> Vec<Point> {
    across(18).map(|x| (x, dice.between(-0.1, 0.16 + 0.3 * x.abs()))).collect()
}

fn swell(dice: &mut Dice) -> Vec<Point> {
    let (pitch, phase, height) = (dice.between(2.0, 5.0), dice.between(0.0, TAU), dice.between(0.06, 0.12));
    across(64).map(|x| (x, height * (x * pitch + phase).sin())).collect()
}

fn clouds(dice: &mut Dice) -> Vec<Point> {
    let (pitch, phase) = (dice.between(5.0, 8.0), dice.between(0.0, TAU));
    across(120).map(|x| (x, 0.14 * (x * pitch + phase).sin().abs().sqrt() + 0.16 * x * x - 0.15)).collect()
}

fn towers(dice: &mut Dice) -> Vec<Point> {
    let tower = |x: f32| {
        let height = dice.between(-0.1, 0.1 + 0.5 * x.abs());
        let roof = if dice.below(3) == 0 { 0.16 } else { 0.0 };
        [(x - 0.08, height), (x, height + roof), (x + 0.08, height)]
    };
    across(25).flat_map(tower).collect()
}

fn spikes(dice: &mut Dice) -> Vec<Point> {
    let spike = |x: f32| [(x - 0.09, -0.08), (x * 1.1, dice.between(0.0, 0.15 + 0.6 * x.abs()))];
    across(22).flat_map(spike).collect()
}

fn motes(dice: &mut Dice) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for mote in 0..26 {
        let centre = (dice.between(-1.5, 1.5), dice.between(-1.1, 1.0));
        let size = dice.between(0.005, 0.016);
        if mote % 5 == 0 {
            let point = |n: u8| polar(centre, size * if n % 2 == 1 { 1.1 } else { 6.0 }, f32::from(n) * TAU / 8.0);
            add_polygon(&mut builder, (0..8).map(point));
        } else if let Some(dot) = circle(centre, size) {
            builder.push_path(&dot);
        }
    }
    builder.finish()
}
