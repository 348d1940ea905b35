//! The small parts that every screen is built from.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    self, Align2, Color32, FontId, Pos2, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme;

/// The texture coordinates of a whole picture.
pub const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub fn text(text: impl Into<String>, font: FontId, color: Color32) -> RichText {
    RichText::new(text).font(font).color(color)
}

/// The small capitals above a part of a panel.
pub fn caption(ui: &mut Ui, title: &str) -> Response {
    ui.label(text(title.to_uppercase(), theme::bold(10.5), theme::MUTED).extra_letter_spacing(1.0))
}

/// A `Ui` that fills `rect`, in the layer of `ui`.
pub fn within(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(egui::UiBuilder::new().id_salt((rect.left() as i32, rect.top() as i32)).max_rect(rect))
}

/// Paints a panel, and gives the `Ui` inside it.
pub fn panel(ui: &mut Ui, rect: Rect) -> Ui {
    ui.painter().add(theme::panel().inner_margin(0).paint(rect));
    within(ui, rect.shrink(12.0))
}

/// The button that a screen leads to, filled with `color`.
pub fn primary(ui: &mut Ui, label: &str, color: Color32, size: Vec2) -> Response {
    filled(ui, label, size, [color, theme::mix(color, Color32::WHITE, 0.25), color, theme::BACKDROP])
}

pub fn button(ui: &mut Ui, label: &str, size: Vec2) -> Response {
    filled(ui, label, size, [theme::RAISED, theme::HOVERED, theme::mix(theme::LINE, theme::TEXT, 0.1), theme::TEXT])
}

/// A button that cannot be used, and tells why when it is pointed at.
pub fn refused(ui: &mut Ui, label: &str, size: Vec2, why: &str) -> Response {
    filled(ui, label, size, [theme::PANEL, theme::PANEL, theme::LINE, theme::FAINT]).on_hover_text(why)
}

/// `size` is the least that it takes.
fn filled(ui: &mut Ui, label: &str, size: Vec2, [fill, hovered, edge, ink]: [Color32; 4]) -> Response {
    let font = theme::bold(if size.y >= 40.0 { 15.0 } else { 13.0 });
    let galley = ui.painter().layout_no_wrap(label.to_owned(), font, ink);
    let (rect, response) = ui.allocate_exact_size(size.max(galley.size() + vec2(22.0, 10.0)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    let fill = if response.hovered() { hovered } else { fill };
    ui.painter().rect(rect, 7, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A square button whose `label` is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: &'static str, label: &str, enabled: bool) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(Vec2::splat(30.0), if enabled { Sense::CLICK } else { Sense::hover() });
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, enabled, label));
    let fill = if enabled && response.hovered() { theme::HOVERED } else { theme::RAISED };
    ui.painter().rect(rect, 7, fill, Stroke::new(1.0, theme::LINE), StrokeKind::Inside);
    paint_icon(ui.painter(), icon, rect.center(), 18.0, if enabled { theme::TEXT } else { theme::FAINT });
    response.on_hover_text(label)
}

/// `name` is a Material Design icon's, as `face::icon_pixels` takes it.
pub fn paint_icon(painter: &egui::Painter, name: &'static str, center: Pos2, side: f32, color: Color32) {
    let ctx = painter.ctx();
    let pixels = (side * ctx.pixels_per_point()).round().max(1.0) as u32;
    // One texture for each use of an icon, drawn again when the window's scale changes.
    let id = egui::Id::new((name, side.to_bits()));
    let cached = ctx.data(|data| data.get_temp::<(u32, TextureHandle)>(id)).filter(|(size, _)| *size == pixels);
    let texture = cached.map(|(_, texture)| texture).or_else(|| {
        let icon = crate::face::icon_pixels(name, pixels)?;
        let image = egui::ColorImage::from_rgba_unmultiplied([icon.width as usize, icon.height as usize], &icon.rgba);
        let texture = ctx.load_texture(name, image, egui::TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, (pixels, texture.clone())));
        Some(texture)
    });
    if let Some(texture) = texture {
        let size = Vec2::splat(pixels as f32 / ctx.pixels_per_point());
        let corner = (center - size / 2.0).round_to_pixels(ctx.pixels_per_point());
        painter.image(texture.id(), Rect::from_min_size(corner, size), WHOLE, color);
    }
}

/// A word on a tinted pill.
pub fn tag(ui: &mut Ui, label: &str, color: Color32) -> Response {
    let galley = ui.painter().layout_no_wrap(label.to_owned(), theme::bold(10.0), color);
    let (rect, response) = ui.allocate_exact_size(galley.size() + vec2(10.0, 3.0), Sense::hover());
    ui.painter().rect_filled(rect, 4, theme::mix(theme::PANEL, color, 0.2));
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, color);
    response
}

/// A number or a letter on a disc.
pub fn paint_badge(painter: &egui::Painter, center: Pos2, radius: f32, label: &str, color: Color32) {
    painter.circle(center, radius, color, Stroke::new(1.5, theme::BACKDROP));
    painter.text(center, Align2::CENTER_CENTER, label, theme::bold(radius * 1.25), theme::BACKDROP);
}

/// Text of at most `rows` lines, which ends in an ellipsis if it does not fit.
pub fn fitted(
    ui: &Ui,
    text: &str,
    font: FontId,
    color: Color32,
    width: f32,
    rows: usize,
) -> std::sync::Arc<egui::Galley> {
    let mut job = egui::text::LayoutJob::simple(text.to_owned(), font, color, width);
    job.wrap.max_rows = rows;
    job.wrap.break_anywhere = rows == 1;
    ui.painter().layout_job(job)
}
