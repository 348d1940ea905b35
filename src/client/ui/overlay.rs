//! A page that covers the screen that is up, and gives it back as it was.

use bevy_egui::egui::{self, Rect, Sense, Ui, vec2};

use super::canvas::Canvas;
use super::{theme, widgets};
use crate::client::app::Overlay;

/// `contents` gets the room below the title.
pub fn show(overlay: &mut Overlay, canvas: &Canvas, title: &str, note: &str, contents: impl FnOnce(&mut Ui, Rect)) {
    let area = egui::Area::new("overlay".into()).order(egui::Order::Foreground).fade_in(false).constrain(false);
    area.fixed_pos(canvas.window().min).default_size(canvas.size).show(&canvas.ctx, |ui| {
        ui.allocate_rect(canvas.window(), Sense::CLICK);
        ui.painter().rect_filled(canvas.window(), 0, theme::BACKDROP);
        let page = canvas.window().shrink2(vec2(24.0, 14.0));
        let mut bar = widgets::within(ui, page.with_max_y(page.top() + 36.0));
        if widgets::button(&mut bar, "Close", vec2(84.0, 36.0)).clicked()
            || ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            *overlay = Overlay::None;
            canvas.ctx.request_repaint();
        }
        for (text, font, color, y) in
            [(title, theme::serif(23.0), theme::TEXT, -4.0), (note, theme::sans(12.5), theme::MUTED, 24.0)]
        {
            let galley = widgets::fitted(ui, text, font, color, page.width() - 332.0, 1);
            ui.painter().galley(page.min + vec2(100.0, y), galley, color);
        }
        contents(ui, page.with_min_y(page.top() + 54.0));
    });
}
