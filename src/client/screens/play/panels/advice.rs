//! The hint, at the top of the right column, and the sign that a search is under way.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Stroke, StrokeKind, Ui, vec2};

use super::Desk;
use crate::client::screens::play::drive::Reply;
use crate::client::screens::play::session::{Advice, Expected};
use crate::client::ui::{theme, widgets};

const INK: Color32 = theme::GOOD;

/// Returns how much of the column it takes.
pub fn show(desk: &mut Desk) -> f32 {
    let Some(advice) = desk.session.advice().filter(|_| desk.prompt.is_some()) else { return 0.0 };
    let mut ui = desk.canvas.ui("advice", desk.geometry.sidebar());
    let panel = theme::panel().stroke(Stroke::new(1.5, INK)).inner_margin(9).show(&mut ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 4.0;
        let caption = widgets::caption(ui, "Hint");
        match advice {
            Advice::Sought(_) => {
                paint_thinking(desk, ui.painter(), caption.rect.right_center() + vec2(22.0, 0.0), INK);
                ui.weak("Looking for the best move.");
            }
            Advice::Failed => _ = ui.weak("No hint could be found."),
            Advice::Given(suggestion) => {
                ui.label(widgets::text(&suggestion.label, theme::bold(14.0), INK));
                line(ui, &suggestion.line);
                ui.add_space(3.0);
                ui.horizontal(|ui| {
                    if widgets::primary(ui, "Play it", INK, vec2(150.0, 28.0)).clicked() {
                        desk.reply(suggestion.reply.clone());
                    }
                    if widgets::button(ui, "Hide", vec2(92.0, 28.0)).clicked() {
                        desk.reply(Reply::Hint);
                    }
                });
                if let Some(card) = suggestion.card.and_then(|id| desk.card_with_id(id)) {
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
    panel.response.rect.height() + 6.0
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
pub fn paint_thinking(desk: &Desk, painter: &Painter, center: Pos2, color: Color32) {
    let beat = (painter.ctx().input(|input| input.time) * 5.0) as i64 % 3 - 1;
    for dot in -1..=1 {
        let strength = if dot == beat || desk.preferences.reduced_motion { 1.0 } else { 0.35 };
        painter.circle_filled(center + vec2(9.0 * dot as f32, 0.0), 3.0, color.gamma_multiply(strength));
    }
}
