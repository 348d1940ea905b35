//! The boxes that cover a page.

use bevy_egui::egui::{self, Color32, Ui, vec2};

use crate::client::ui::{theme, widgets};

/// A titled box over the page. Gives what `contents` does, and whether Escape or a click beside it asks to close it.
pub fn modal<T>(ctx: &egui::Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    let modal = egui::Modal::new(egui::Id::new(title)).frame(theme::floating().inner_margin(20));
    let shown = modal.backdrop_color(Color32::from_black_alpha(170)).show(ctx, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.heading(title);
        contents(ui)
    });
    let is_dismissed = shown.should_close();
    (shown.inner, is_dismissed)
}

/// Gives the index of the answer, once there is one. The first is the suggested one, and the last backs out.
pub fn ask(ctx: &egui::Context, title: &str, text: &str, answers: &[&str]) -> Option<usize> {
    let (answer, is_dismissed) = modal(ctx, title, 430.0, |ui| {
        ui.label(widgets::fitted(ui, text, theme::sans(14.0), theme::MUTED, 430.0, 14));
        ui.add_space(6.0);
        let size = vec2(120.0, 36.0);
        let buttons = ui.horizontal(|ui| {
            answers.iter().enumerate().fold(None, |answer, (index, label)| {
                let button = if index == 0 {
                    widgets::primary(ui, label, theme::GOLD, size)
                } else {
                    widgets::button(ui, label, size)
                };
                button.clicked().then_some(index).or(answer)
            })
        });
        buttons.inner
    });
    answer.or(answers.len().checked_sub(1).filter(|_| is_dismissed))
}
