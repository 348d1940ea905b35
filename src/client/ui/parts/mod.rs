//! What the screens outside a duel share. The controls are here; the page, dialogs and cards have a file each.

mod cards;
mod dialogs;
mod page;

use bevy_egui::egui::{
    self, Align2, Color32, CursorIcon, Pos2, Response, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use super::{theme, widgets};
pub use cards::{card_size, fan, mark_set, preview};
pub use dialogs::{ask, modal};
pub use page::{NIGHT, centred, column, cover, glow, page, panel, panel_in, pin, place, row_within, title_bar, within};

fn text_field_id() -> egui::Id {
    "a page's one text field".into()
}

pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> Response {
    let field = egui::TextEdit::singleline(text).id(text_field_id()).hint_text(hint).font(theme::sans(14.0));
    ui.add(field.char_limit(200).desired_width(width).margin(vec2(10.0, 8.0)))
}

/// A blank plate that can be chosen. The caller paints on it; `label` is its name to a screen reader.
pub fn tile(ui: &mut Ui, label: &str, size: Vec2, chosen: bool, accent: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, chosen, label));
    let (fill, edge) = match (chosen, response.hovered()) {
        (true, _) => (theme::mix(theme::RAISED, accent, 0.16), Stroke::new(2.0, accent)),
        (_, true) => (theme::HOVERED, Stroke::new(1.0, theme::FAINT)),
        _ => (theme::RAISED, Stroke::new(1.0, theme::LINE)),
    };
    ui.painter().rect(rect, 8, fill, edge, StrokeKind::Inside);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// One of several options, lit if it is `chosen`.
pub fn chip(ui: &mut Ui, label: &str, size: Vec2, chosen: bool, accent: Color32) -> Response {
    let ink = if chosen { theme::TEXT } else { theme::MUTED };
    let galley = ui.painter().layout_no_wrap(label.to_owned(), theme::bold(12.0), ink);
    let response = tile(ui, label, size.max(galley.size() + vec2(12.0, 0.0)), chosen, accent);
    ui.painter().galley(response.rect.center() - galley.size() / 2.0, galley, ink);
    response
}

/// A tile with an icon, a title and a line about it.
pub fn option(ui: &mut Ui, icon: &'static str, [title, about]: [&str; 2], size: Vec2, chosen: bool) -> Response {
    let response = tile(ui, title, size, chosen, theme::GOLD);
    let (left, unit) = (response.rect.left_center(), size.y / 52.0);
    let lit = if chosen || response.hovered() { theme::GOLD } else { theme::MUTED };
    widgets::paint_icon(ui.painter(), icon, left + vec2(26.0, 0.0) * unit, 24.0 * unit, lit);
    let room = size.x - 58.0 * unit;
    line(ui, left + vec2(50.0, -9.0) * unit, title, theme::bold(14.0 * unit), theme::TEXT, room);
    line(ui, left + vec2(50.0, 10.0) * unit, about, theme::sans(11.5 * unit.sqrt()), theme::MUTED, room);
    response
}

/// One line that starts at `left`, is centred on its height, and ends in an ellipsis if it is wider than `room`.
pub fn line(ui: &Ui, left: Pos2, text: &str, font: egui::FontId, color: Color32, room: f32) {
    let galley = widgets::fitted(ui, text, font, color, room, 1);
    ui.painter().galley(Align2::LEFT_CENTER.anchor_size(left, galley.size()).min, galley, color);
}

/// Fills a panel that has nothing to show yet.
pub fn vacancy(ui: &mut Ui, icon: &'static str, words: &str) {
    let middle = ui.max_rect().center();
    widgets::paint_icon(ui.painter(), icon, middle - vec2(0.0, 40.0), 110.0, theme::HOVERED);
    let place = egui::Rect::from_center_size(middle + vec2(0.0, 40.0), vec2(ui.max_rect().width(), 30.0));
    ui.put(place, egui::Label::new(widgets::text(words, theme::sans(15.0), theme::MUTED)));
}

/// A message in its place, on a tinted plate.
pub fn notice(ui: &mut Ui, message: &str, color: Color32) {
    let frame = egui::Frame::new().fill(theme::mix(theme::PANEL, color, 0.13)).corner_radius(6);
    frame.inner_margin(vec2(10.0, 6.0)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(egui::Label::new(widgets::text(message, theme::sans(12.5), color)).wrap());
    });
}
