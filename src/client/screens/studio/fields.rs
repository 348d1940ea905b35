//! The controls that the studio's forms share.

use bevy_egui::egui::{self, Popup, Response, TextEdit, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use crate::client::ui::{parts, theme, widgets};

/// One of several options, lit if it is `chosen`. `size` is the least that it takes.
pub fn chip(ui: &mut Ui, label: &str, size: Vec2, chosen: bool) -> Response {
    let ink = if chosen { theme::TEXT } else { theme::MUTED };
    let galley = ui.painter().layout_no_wrap(label.to_owned(), theme::bold(size.y.clamp(24.0, 28.0) / 2.0 - 0.5), ink);
    let response = parts::tile(ui, label, size.max(galley.size() + vec2(18.0, 0.0)), chosen, theme::GOLD);
    ui.painter().galley(response.rect.center() - galley.size() / 2.0, galley, ink);
    response
}

/// A button that shows what is chosen, and is named `what` to a screen reader.
pub fn dropdown(ui: &mut Ui, what: &str, chosen: &str, width: f32) -> Response {
    let response = parts::tile(ui, what, vec2(width, 30.0), false, theme::GOLD);
    let rect = response.rect;
    parts::line(ui, rect.left_center() + vec2(10.0, 0.0), chosen, theme::bold(13.0), theme::TEXT, width - 36.0);
    widgets::paint_icon(ui.painter(), "mdi:chevron-down", rect.right_center() - vec2(15.0, 0.0), 16.0, theme::MUTED);
    response
}

/// A short menu under a button. It closes when an entry is clicked.
pub fn menu(button: &Response, width: f32, entries: impl FnOnce(&mut Ui)) {
    Popup::menu(button).gap(4.0).frame(theme::floating().inner_margin(6)).show(|ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().min_scrolled_height(440.0).max_height(440.0).show(ui, entries);
    });
}

/// A line of a menu.
pub fn entry(ui: &mut Ui, label: &str, chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), egui::Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, chosen, label));
    if response.hovered() {
        ui.painter().rect_filled(rect, 5, theme::HOVERED);
    }
    let ink = if chosen { theme::GOLD } else { theme::TEXT };
    parts::line(ui, rect.left_center() + vec2(8.0, 0.0), label, theme::sans(13.0), ink, rect.width() - 12.0);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A field for `value`, which gives the new value without spaces at its ends. The spaces stay in sight meanwhile, or
/// nobody could type two words.
pub fn text(
    ui: &mut Ui,
    what: &str,
    value: &str,
    field: impl for<'a> FnOnce(&'a mut String) -> TextEdit<'a>,
) -> Option<String> {
    let id = ui.id().with(what);
    let typed = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = typed.filter(|typed| typed.trim() == value).unwrap_or_else(|| value.to_owned());
    let response = ui.add(field(&mut text).id(id));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, what));
    let changed = response.changed().then(|| text.trim().to_owned());
    ui.data_mut(|data| data.insert_temp(id, text));
    changed
}

/// A number to drag or type. It is not clamped until it is edited.
pub fn number(ui: &mut Ui, what: &str, value: i64, range: std::ops::RangeInclusive<i64>, size: Vec2) -> Option<i64> {
    let (mut new, step) = (value, if value.abs() >= 100 && value % 50 == 0 { 50 } else { 1 });
    let field = egui::DragValue::new(&mut new).range(range).clamp_existing_to_range(false);
    let response = ui.add_sized(size, field.speed(step as f64 / 10.0).update_while_editing(true));
    response.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, what));
    (new != value).then_some(if response.dragged() { new / step * step } else { new })
}

/// A line of a form: its caption, then its controls.
pub fn row<R>(ui: &mut Ui, caption: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(78.0, 30.0), egui::Sense::hover());
        parts::line(ui, rect.left_center(), caption, theme::bold(12.0), theme::MUTED, rect.width());
        controls(ui)
    });
    row.inner
}
