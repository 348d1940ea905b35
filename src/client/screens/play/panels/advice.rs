//! The hint, at the top of the right column, and the sign that a search is under way.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Color32, Painter, Pos2, Stroke, StrokeKind, Ui, vec2};

use super::params::{FreeRoom, Requests, ShownDuel, Surface};
use crate::client::app::Preferences;
use crate::client::screens::play::requests::Reply;
use crate::client::screens::play::session::Expected;
use crate::client::screens::play::shown::{Assists, ShownHint};
use crate::client::ui::{theme, widgets};

const INK: Color32 = theme::GOOD;

pub fn show(
    surface: Surface,
    duel: ShownDuel,
    assists: Res<Assists>,
    preferences: Res<Preferences>,
    mut room: ResMut<FreeRoom>,
    mut requests: Requests,
) {
    let Some(advice) = &assists.hint else { return };
    let mut ui = surface.ui("advice", room.column);
    let panel = theme::panel().stroke(Stroke::new(1.5, INK)).inner_margin(9).show(&mut ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        let caption = widgets::caption(ui, "Hint");
        match advice {
            ShownHint::Sought => {
                paint_thinking(&preferences, ui.painter(), caption.rect.right_center() + vec2(22.0, 0.0), INK);
                ui.weak("Looking for the best move.");
            }
            ShownHint::Failed => _ = ui.weak("No hint could be found."),
            ShownHint::Given(suggestion) => {
                ui.label(widgets::text(&suggestion.label, theme::bold(14.0), INK));
                line(ui, &suggestion.line);
                ui.add_space(3.0);
                ui.horizontal(|ui| {
                    if widgets::primary(ui, "Play it", INK, vec2(150.0, 28.0)).clicked() {
                        requests.reply(suggestion.reply.clone());
                    }
                    if widgets::button(ui, "Hide", vec2(92.0, 28.0)).clicked() {
                        requests.reply(Reply::Hint);
                    }
                });
                if let Some(card) = suggestion.card.and_then(|id| duel.card_with_id(id)) {
                    ui.painter().rect_stroke(
                        card.pose.rect().expand(2.0),
                        6,
                        Stroke::new(3.0, INK),
                        StrokeKind::Outside,
                    );
                }
            }
        }
    });
    room.take(panel.response.rect);
}

fn line(ui: &mut Ui, line: &[Expected]) {
    if line.is_empty() {
        return;
    }
    ui.label(widgets::text("The line, if no hidden card stops it:", theme::sans(11.0), theme::MUTED));
    egui::ScrollArea::vertical().max_height(190.0).auto_shrink([false, true]).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let mut number = 0;
        for step in line {
            ui.label(match step {
                Expected::Move(text) => {
                    number += 1;
                    widgets::text(format!("{number}. {text}"), theme::sans(12.0), theme::TEXT)
                }
                Expected::Result(text) => widgets::text(format!("→ {text}"), theme::sans(11.0), theme::GOLD),
            });
        }
    });
}

/// Three dots that light up in turn.
pub fn paint_thinking(preferences: &Preferences, painter: &Painter, center: Pos2, color: Color32) {
    let beat = (painter.ctx().input(|input| input.time) * 5.0) as i64 % 3 - 1;
    for dot in -1..=1 {
        let strength = if dot == beat || preferences.reduced_motion { 1.0 } else { 0.35 };
        painter.circle_filled(center + vec2(9.0 * dot as f32, 0.0), 3.0, color.gamma_multiply(strength));
    }
}
