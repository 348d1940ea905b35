//! A sheet that rises over the mat from the prompt bar, for choices that need room.

use bevy_egui::egui::{self, Align2, Ui, vec2};

use super::params::{CardChooser, Surface};
use super::prompt::BUTTON;
use crate::client::ui::{theme, widgets};
use crate::duel::Prompt;

/// As wide as the prompt bar.
pub const FULL_WIDTH: f32 = 702.0;

/// `id` tells sheets apart, so that each is measured afresh.
pub fn show(surface: &Surface, id: egui::Id, width: f32, contents: impl FnOnce(&mut Ui)) {
    let foot = surface.geometry().prompt().center_top() - vec2(0.0, 2.0);
    let area =
        egui::Area::new(id).pivot(Align2::CENTER_BOTTOM).fixed_pos(foot).default_size([width, 560.0]).fade_in(false);
    area.show(surface.ctx(), |ui| {
        theme::floating().inner_margin(12).show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    });
}

/// A sheet for the open prompt, with a button in the bar that folds it away to show the mat.
pub fn for_prompt(
    surface: &Surface,
    chooser: &mut CardChooser,
    row: &mut Ui,
    prompt: &Prompt,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut CardChooser, &mut Ui),
) {
    let hidden = chooser.focus.folded || chooser.focus.browsing.is_some();
    if widgets::button(row, if hidden { "Show choices" } else { "See the mat" }, vec2(124.0, BUTTON.y)).clicked() {
        (chooser.focus.folded, chooser.focus.browsing) = (!hidden, None);
    }
    if !hidden {
        show(surface, egui::Id::new(("sheet", prompt.id)), width, |ui| {
            widgets::caption(ui, title);
            contents(chooser, ui);
        });
    }
}
