//! Draws the scene that is playing: banners, cards held up, dice, coins, blows and changes of Life Points.

use std::f32::consts::{PI, TAU};

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::emath::{Rot2, easing};
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::params::Surface;
use crate::client::app::Preferences;
use crate::client::screens::play::components::MatZone;
use crate::client::screens::play::cues::{Cue, LANDING, Playback};
use crate::client::screens::play::geometry::card_size;
use crate::client::screens::play::motion::attack_aim;
use crate::client::screens::play::shown::Shown;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{theme, widgets};
use crate::duel::Coin;

const SPREAD_WIDTH: f32 = 110.0;

pub fn show(
    surface: Surface,
    shown: Res<Shown>,
    playback: Res<Playback>,
    preferences: Res<Preferences>,
    mut pictures: ResMut<Pictures>,
) {
    let Some(scene) = playback.scene() else { return };
    // Above the sheets, and below the dialogs.
    let mut painter = surface.ctx().layer_painter(egui::LayerId::new(egui::Order::Middle, "effects".into()));
    let (mat, t) = (surface.geometry().mat(), scene.progress);
    // With reduced motion each thing stands where it would come to rest, and what is only motion is left out.
    let is_still = preferences.reduced_motion;
    let presence = if is_still { 1.0 } else { (t / 0.12).min((1.0 - t) / 0.12).clamp(0.0, 1.0) };
    let t = if is_still { 1.0 } else { t };
    match scene.cue {
        Cue::Move => {}
        Cue::Ripple(_) | Cue::Attack | Cue::Clash { .. } if is_still => {}
        Cue::Turn(player) => {
            painter.set_opacity(presence);
            banner(&painter, mat, &scene.caption, theme::serif(32.0), theme::accent(player), 30.0 * (1.0 - presence));
        }
        Cue::Notice => {
            painter.set_opacity(presence);
            banner(&painter, mat, &scene.caption, theme::bold(15.0), theme::BAD, 0.0);
        }
        Cue::Spotlight { def, player, link } => {
            let width = surface.geometry().large_card_width();
            let grown = easing::back_out((t / 0.25).min(1.0));
            let rect = Rect::from_center_size(mat.center(), card_size(width) * (0.6 + 0.4 * grown));
            painter.set_opacity(presence);
            painter.add(egui::Shadow { offset: [0, 0], blur: 40, spread: 6, color: Color32::BLACK }.as_shape(rect, 12));
            painter.rect_stroke(rect, 10, Stroke::new(3.0, theme::accent(player)), StrokeKind::Outside);
            pictures.paint_scaled(&painter, Picture::Face(def), width, rect, Color32::WHITE);
            if let Some(link) = link {
                widgets::paint_badge(&painter, rect.left_top(), 22.0, &link.to_string(), theme::GOLD);
            }
        }
        Cue::Spread => {
            painter.set_opacity(presence);
            let band = Rect::from_center_size(mat.center(), vec2(mat.width(), card_size(SPREAD_WIDTH).y + 28.0));
            painter.rect(band, 10, theme::BACKDROP, Stroke::new(2.0, theme::GOLD), StrokeKind::Inside);
            let last = scene.cards.len().saturating_sub(1) as f32;
            let pitch = (SPREAD_WIDTH + 6.0).min((mat.width() - SPREAD_WIDTH - 24.0) / last)
                * easing::cubic_out((t / 0.15).min(1.0));
            for (index, &def) in scene.cards.iter().enumerate() {
                let center = mat.center() + vec2((index as f32 - last / 2.0) * pitch, 0.0);
                let rect = Rect::from_center_size(center, card_size(SPREAD_WIDTH));
                pictures.paint(&painter, Picture::Small(def), rect, Color32::WHITE);
            }
        }
        Cue::Resolve { def, link } => {
            painter.set_opacity(presence);
            let text = painter.layout_no_wrap(shown.pool.name(def).to_owned(), theme::serif(20.0), theme::TEXT);
            let rect = Rect::from_center_size(mat.center(), vec2(text.size().x + 110.0, 50.0));
            painter.rect(rect, 25, theme::BACKDROP, Stroke::new(2.0, theme::GOLD), StrokeKind::Inside);
            widgets::paint_badge(&painter, rect.left_center() + vec2(25.0, 0.0), 16.0, &link.to_string(), theme::GOLD);
            let art = Rect::from_center_size(rect.left_center() + vec2(66.0, 0.0), Vec2::splat(38.0));
            pictures.paint(&painter, Picture::Art(def), art, Color32::WHITE);
            painter.galley(art.right_center() + vec2(8.0, -text.size().y / 2.0), text, theme::TEXT);
        }
        Cue::Ripple(card) => {
            ring(&painter, surface.geometry().zone_center(MatZone::of(card.spot)), t, theme::accent(card.spot.side))
        }
        Cue::Attack => {
            if let Some(attack) = shown.view.attack {
                ring(&painter, attack_aim(surface.geometry(), attack.attacker, attack.target), t, theme::BAD);
            }
        }
        Cue::Clash { attacker, target } if t > 0.5 => {
            sparks(&painter, attack_aim(surface.geometry(), attacker, target), 2.0 * t - 1.0)
        }
        Cue::Clash { .. } => {}
        Cue::Life { player, change } => {
            let inward = -surface.geometry().facing(player);
            let at =
                surface.geometry().plate(player).center() + vec2(0.0, inward * (50.0 + 30.0 * easing::cubic_out(t)));
            let color = if change < 0 { theme::BAD } else { theme::GOOD };
            let text = painter.layout_no_wrap(format!("{change:+}").replace('-', "−"), theme::bold(30.0), color);
            painter.set_opacity(presence);
            painter.rect_filled(Rect::from_center_size(at, text.size() + vec2(20.0, 4.0)), 10, theme::BACKDROP);
            painter.galley(at - text.size() / 2.0, text, color);
        }
        Cue::Die(result) => die(&painter, mat.center(), result, (t / LANDING).min(1.0)),
        Cue::Coin(result) => coin(&painter, mat.center(), result, (t / LANDING).min(1.0)),
    }
}

fn banner(painter: &Painter, mat: Rect, text: &str, font: egui::FontId, color: Color32, slide: f32) {
    let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, theme::TEXT, mat.width() - 80.0);
    job.halign = egui::Align::Center;
    let galley = painter.layout_job(job);
    let band = Rect::from_center_size(mat.center(), vec2(mat.width(), galley.size().y + 26.0));
    painter.rect_filled(band, 0, theme::mix(theme::BACKDROP, color, 0.12));
    for y in [band.top(), band.bottom()] {
        painter.hline(band.x_range(), y, Stroke::new(2.0, color));
    }
    painter.galley(band.center() - vec2(slide, galley.size().y / 2.0), galley, theme::TEXT);
}

fn ring(painter: &Painter, center: Pos2, t: f32, color: Color32) {
    painter.circle_stroke(center, 30.0 + 42.0 * easing::cubic_out(t), Stroke::new(6.0 * (1.0 - t), color));
}

fn sparks(painter: &Painter, center: Pos2, t: f32) {
    for ray in 0..12u8 {
        let along = Vec2::angled(f32::from(ray) * TAU / 12.0) * if ray % 2 == 0 { 1.0 } else { 0.7 };
        painter.line_segment(
            [center + along * (14.0 + 50.0 * t), center + along * (40.0 + 36.0 * t)],
            Stroke::new(4.0 * (1.0 - t), theme::GOLD),
        );
    }
}

/// `t` reaches 1 as it comes to rest.
fn die(painter: &Painter, center: Pos2, result: u8, t: f32) {
    let left = 1.0 - easing::cubic_out(t);
    let face = (result % 6 + 5 + (left * 11.0) as u8 * 5) % 6 + 1;
    let (turn, center) =
        (Rot2::from_angle(left * 2.0 * TAU), center - vec2(220.0 * left, 70.0 * left * (t * 3.0 * PI).sin().abs()));
    let outline = (0..24u8).map(|point| {
        let corner = Vec2::angled((f32::from(point / 6) + 0.5) * PI / 2.0) * 28.0 * 2f32.sqrt();
        center + turn * (corner + 12.0 * Vec2::angled((f32::from(point / 6) + f32::from(point % 6) / 5.0) * PI / 2.0))
    });
    painter.add(Shape::convex_polygon(outline.collect(), theme::TEXT, Stroke::new(3.0, theme::BACKDROP)));
    let pairs = [(2, vec2(1.0, 1.0)), (4, vec2(1.0, -1.0)), (6, vec2(1.0, 0.0))];
    let pips = pairs.into_iter().filter(|(least, _)| face >= *least).flat_map(|(_, pip)| [pip, -pip]);
    for pip in pips.chain((face % 2 == 1).then_some(Vec2::ZERO)) {
        painter.circle_filled(center + turn * (pip * 20.0), 7.0, theme::BACKDROP);
    }
}

fn coin(painter: &Painter, center: Pos2, result: Coin, t: f32) {
    let spin = ((1.0 - t) * 3.0 * TAU).cos();
    let center = center - vec2(0.0, 110.0 * (t * PI).sin());
    let heads = (result == Coin::Heads) == (spin >= 0.0);
    let metal = if heads { theme::GOLD } else { theme::TEXT };
    let radius = vec2(46.0, 46.0 * spin.abs().max(0.06));
    painter.add(Shape::ellipse_filled(center, radius + Vec2::splat(3.0), theme::BACKDROP));
    painter.add(Shape::ellipse_filled(center, radius, metal));
    painter.add(Shape::ellipse_stroke(
        center,
        radius * 0.84,
        Stroke::new(2.0, theme::mix(metal, theme::BACKDROP, 0.4)),
    ));
    if spin.abs() > 0.6 {
        painter.text(
            center,
            Align2::CENTER_CENTER,
            if heads { "Heads" } else { "Tails" },
            theme::serif(22.0),
            theme::BACKDROP,
        );
    }
}
