//! What the editor's panels share: a choice, a stepper, and a card that can be picked up.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{
    self, Color32, CursorIcon, Mesh, Painter, Rect, Response, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::carry::Carry;
use super::{Desk, Selection};
use crate::client::screens::board_editor::draft::{Piece, Pile};
use crate::client::screens::board_editor::placing::{Load, Target};
pub use crate::client::ui::parts::{card_size, chip, mark_set};
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{theme, widgets};

/// A number between a minus and a plus, in a row.
pub fn stepper(ui: &mut Ui, what: &str, count: u16, most: u16) -> u16 {
    let fewer = widgets::icon_button(ui, "mdi:minus", &format!("Fewer {what}"), count > 0).clicked();
    ui.add_sized([26.0, 30.0], egui::Label::new(widgets::text(count.to_string(), theme::bold(14.0), theme::TEXT)));
    let more = widgets::icon_button(ui, "mdi:plus", &format!("More {what}"), count < most).clicked();
    count + u16::from(more) - u16::from(fewer)
}

pub fn outline(painter: &Painter, rect: Rect, color: Color32) {
    painter.rect_stroke(rect.expand(1.0), 5, (2.0, color), StrokeKind::Outside);
}

/// Paints a picture into `rect`, turned on its side if that is wider than it is tall.
pub fn paint_card(painter: &Painter, pictures: &mut Pictures, picture: Picture, rect: Rect, tint: Color32) {
    if rect.height() >= rect.width() {
        return pictures.paint(painter, picture, rect, tint);
    }
    let Some(texture) = pictures.get(picture, rect.height()) else { return };
    let mut mesh = Mesh::with_texture(texture.id);
    mesh.add_rect_with_uv(Rect::from_center_size(rect.center(), rect.size().yx()), widgets::WHOLE, tint);
    mesh.rotate(Rot2::from_angle(-std::f32::consts::FRAC_PI_2), rect.center());
    painter.add(mesh);
}

/// Makes `rect` a card of the board: pointing shows it, dragging lifts it, and its cross removes it.
pub fn handle(desk: &mut Desk, ui: &Ui, piece: &Piece, rect: Rect) -> Response {
    let name = desk.pool.label(piece.def);
    let response = ui.interact(rect, ui.id().with(piece.id), Sense::CLICK | Sense::DRAG);
    response
        .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, format!("{name} in {}", piece.pile().name())));
    if desk.tools.carry.is_some() {
        return response;
    }
    if response.drag_started_by(egui::PointerButton::Primary) {
        desk.tools.carry = Some(Carry::Dragged(Load::Moved(piece.id)));
    }
    if response.contains_pointer() {
        desk.tools.inspected = Some(piece.def);
    }
    response.on_hover_cursor(CursorIcon::Grab)
}

/// The cross on the corner of a card that is pointed at.
pub fn remover(desk: &mut Desk, ui: &Ui, piece: &Piece, rect: Rect) {
    let corner = Rect::from_min_size(rect.right_top() - vec2(18.0, 0.0), Vec2::splat(18.0));
    let cross = ui.interact(corner, ui.id().with((piece.id, "remove")), Sense::CLICK);
    cross.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, "Remove this card"));
    ui.painter().circle_filled(corner.center(), 9.0, if cross.hovered() { theme::BAD } else { theme::BACKDROP });
    let ink = if cross.hovered() { theme::BACKDROP } else { theme::TEXT };
    widgets::paint_icon(ui.painter(), "mdi:close", corner.center(), 13.0, ink);
    if cross.clicked() {
        desk.draft.remove(piece.id);
    }
}

/// A pile's cards side by side in `area`, overlapping if they must. A card dropped among them takes that rank.
pub fn spread(desk: &mut Desk, ui: &Ui, pile: Pile, area: Rect, width: f32) {
    let cards: Vec<_> = desk.draft.pile(pile).cloned().collect();
    let (size, gaps) = (card_size(width), cards.len().saturating_sub(1) as f32);
    let pitch = (width + 4.0).min((area.width() - width - 8.0) / gaps.max(1.0));
    let first = area.center() - vec2(pitch * gaps / 2.0, 0.0);
    let rect_of = |rank: usize| Rect::from_center_size((first + vec2(pitch * rank as f32, 0.0)).round(), size);

    let pointer = ui.ctx().pointer_latest_pos().filter(|at| area.contains(*at));
    let rank = pointer.map(|at| (0..cards.len()).filter(|&rank| rect_of(rank).center().x < at.x).count());
    desk.targets.push((area, Target { pile, index: rank }));

    let mut pointed = None;
    for (rank, piece) in cards.iter().enumerate() {
        let (rect, lifted) = (rect_of(rank), desk.tools.carry.is_some_and(|carry| carry.lifts(piece.id)));
        let tint = if lifted { Color32::from_gray(70) } else { Color32::WHITE };
        desk.pictures.paint(ui.painter(), Picture::Small(piece.def), rect, tint);
        mark_set(ui.painter(), desk.pool, piece.def, rect);
        if desk.tools.selection == Some(Selection::Piece(piece.id)) {
            outline(ui.painter(), rect, theme::GOLD);
        }
        let response = handle(desk, ui, piece, rect);
        if desk.tools.carry.is_none() && response.clicked() {
            desk.tools.selection = Some(Selection::Piece(piece.id));
        }
        pointed = response.contains_pointer().then_some((piece, rect)).or(pointed);
    }
    match (desk.tools.carry, pointed, rank) {
        (None, Some((piece, rect)), _) => remover(desk, ui, piece, rect),
        (Some(carry), _, Some(rank)) if carry.load().is_some() && !cards.is_empty() => {
            let x = (rect_of(rank).left() - 2.0).min(area.right());
            ui.painter().vline(x, rect_of(0).y_range(), (3.0, theme::GOLD));
        }
        _ => {}
    }
}
