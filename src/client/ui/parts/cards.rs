//! Cards on a page: a fan of them, and a large one beside the pointer.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{self, Color32, Mesh, Painter, Pos2, Rect, Response, Shape, StrokeKind, Vec2, pos2, vec2};

use crate::card::{DefId, Pool};
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::surfaces::CARD_ASPECT;
use crate::client::ui::{theme, widgets};

pub fn card_size(width: f32) -> Vec2 {
    vec2(width, (width * CARD_ASPECT).round())
}

/// Writes its set across the small face in `rect`, if another card has its name.
pub fn mark_set(painter: &Painter, pool: &Pool, card: DefId, rect: Rect) {
    let Some(set) = pool.distinction(card) else { return };
    let font = theme::bold((rect.width() / 6.5).floor().clamp(7.0, 12.0));
    let mut job = egui::text::LayoutJob::simple_singleline(set.to_owned(), font, theme::TEXT);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 6.0);
    let text = painter.layout_job(job);
    let band = Rect::from_center_size(rect.center() + vec2(0.0, rect.height() * 0.05), text.size() + vec2(6.0, 2.0));
    painter.rect(band, 3, theme::BACKDROP, (1.0, theme::LINE), StrokeKind::Inside);
    painter.galley(band.center() - text.size() / 2.0, text, theme::TEXT);
}

/// Cards spread like a hand about `center`, `step` radians apart, with the first of them in the middle and on top.
pub fn fan(painter: &Painter, pictures: &mut Pictures, cards: &[Picture], center: Pos2, width: f32, step: f32) {
    let arm = vec2(0.0, width * 2.6);
    for (index, &picture) in cards.iter().enumerate().rev() {
        let out = index.div_ceil(2) as f32;
        let turn = Rot2::from_angle(out * step * if index % 2 == 0 { 1.0 } else { -1.0 });
        let middle = center + arm - turn * arm;
        let rect = Rect::from_center_size(middle, vec2(width, width * CARD_ASPECT));
        let Some(texture) = pictures.get(picture, width) else { continue };
        let mut mesh = Mesh::with_texture(texture.id);
        mesh.add_rect_with_uv(rect, widgets::WHOLE, theme::mix(Color32::WHITE, Color32::BLACK, 0.2 * out));
        mesh.rotate(turn, middle);
        let shadow = egui::epaint::RectShape::filled(rect, width * 0.05, Color32::from_black_alpha(150));
        painter.add(shadow.with_blur_width(width * 0.14).with_angle(turn.angle()));
        painter.add(mesh);
        // A turned texture has stepped edges, which a smooth line hides.
        let edge = egui::epaint::RectShape::stroke(rect, width * 0.05, (1.5, theme::BACKDROP), StrokeKind::Middle);
        painter.add(Shape::Rect(edge.with_angle(turn.angle())));
    }
}

/// Shows the whole card beside whatever the pointer is on.
pub fn preview(response: &Response, pictures: &mut Pictures, card: DefId) {
    if !response.hovered() {
        return;
    }
    let (size, window) = (card_size(300.0), response.ctx.content_rect());
    let beside = response.rect;
    let fits_right = beside.right() + size.x + 20.0 < window.right();
    let x = if fits_right { beside.right() + 10.0 } else { beside.left() - size.x - 10.0 };
    let y = (beside.center().y - size.y / 2.0).min(window.bottom() - size.y - 10.0).max(10.0);
    let rect = Rect::from_min_size(pos2(x, y).round(), size);
    let painter = response.ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "card preview".into()));
    painter.add(theme::floating().shadow.as_shape(rect, 14));
    pictures.paint(&painter, Picture::Face(card), rect, Color32::WHITE);
}
