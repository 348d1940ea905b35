//! A sheet that rises over the mat from the prompt bar, for choices that need room.

use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::Desk;
use super::prompt::BUTTON;
use crate::client::ui::{theme, widgets};

/// As wide as the prompt bar.
pub const FULL_WIDTH: f32 = 702.0;

/// `id` tells sheets apart, so that each is measured afresh.
pub fn show(desk: &mut Desk, id: egui::Id, width: f32, contents: impl FnOnce(&mut Desk, &mut Ui)) {
    let foot = desk.geometry.prompt().center_top() - vec2(0.0, 2.0);
    let area =
        egui::Area::new(id).pivot(Align2::CENTER_BOTTOM).fixed_pos(foot).default_size([width, 560.0]).fade_in(false);
    area.show(&desk.canvas.ctx, |ui| {
        theme::floating().inner_margin(12).show(ui, |ui| {
            ui.set_width(width);
            contents(desk, ui);
        });
    });
}

/// A sheet for the open prompt, with a button in the bar that folds it away to show the mat.
pub fn for_prompt(desk: &mut Desk, row: &mut Ui, title: &str, width: f32, contents: impl FnOnce(&mut Desk, &mut Ui)) {
    let hidden = desk.focus.folded || desk.focus.browsing.is_some();
    if widgets::button(row, if hidden { "Show choices" } else { "See the mat" }, vec2(124.0, BUTTON.y)).clicked() {
        (desk.focus.folded, desk.focus.browsing) = (!hidden, None);
    }
    if !hidden {
        show(desk, egui::Id::new(("sheet", desk.prompt.map(|prompt| prompt.id))), width, |desk, ui| {
            widgets::caption(ui, title);
            contents(desk, ui);
        });
    }
}
