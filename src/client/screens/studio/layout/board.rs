//! The face on which layers are selected, dragged and resized.

use bevy_egui::egui::{
    self, Color32, CursorIcon, Key, Modifiers, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, pos2, vec2,
};

use super::{Tools, layers};
use crate::card::Card;
use crate::client::ui::{theme, widgets};
use crate::face::layout::Layout;
use crate::face::{Area, Problem};
use crate::studio::arrange::{BLEED, Grip, Hold, Magnets, SAFE_MARGIN, dragged};

/// The millimetres that the board needs around the card, for its bleed and the line of help.
const SURROUND: f32 = 10.0;
/// How near, in points, the pointer must be to an edge, and an edge to a line.
const REACH: f32 = 4.0;
const CUT: Color32 = Color32::from_rgb(255, 96, 200);
const SAFE: Color32 = Color32::from_rgb(80, 220, 255);

pub struct Drag {
    grip: Grip,
    from: Pos2,
    start: Area,
}

/// The card's top left corner, and the points to a millimetre.
#[derive(Clone, Copy)]
struct Origin(Pos2, f32);

impl Origin {
    fn rect(self, Area { x, y, width, height }: Area) -> Rect {
        Rect::from_min_size(self.0 + vec2(x, y) * self.1, vec2(width, height) * self.1)
    }
}

/// `paint` draws the face, with its bleed unless the guides are off, and gives its problems.
pub fn show(
    ui: &mut Ui,
    layout: &mut Layout,
    card: &Card,
    tools: &mut Tools,
    paint: impl FnOnce(&Ui, Rect) -> Vec<Problem>,
) -> Vec<Problem> {
    let has_guides = !tools.no_guides;
    ui.horizontal(|ui| switches(ui, tools));
    let room = ui.available_rect_before_wrap();
    let size = vec2(Area::CARD.width, Area::CARD.height);
    let scale = (room.size() / (size + Vec2::splat(SURROUND))).min_elem().floor();
    let origin = Origin((room.center() - size * scale / 2.0).round(), scale);
    let cut = origin.rect(Area::CARD);
    let problems = paint(ui, if has_guides { cut.expand(BLEED * scale) } else { cut });
    if has_guides {
        guides(ui, cut, scale);
    }
    let help = "Arrow keys nudge  ·  Alt drags without snapping  ·  Click again for the layer beneath";
    ui.painter().text(
        room.center_bottom() + vec2(0.0, 4.0),
        egui::Align2::CENTER_BOTTOM,
        help,
        theme::sans(11.0),
        theme::FAINT,
    );
    ui.interact(cut, ui.id().with("cut"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The card's layers"));

    let response = ui.interact(room, ui.id().with("board"), Sense::click_and_drag());
    let under = |layout: &Layout, point: Pos2| {
        let is_hit = |index: &usize| {
            let layer = &layout.layers[*index];
            layer.when.holds(Some(card)) && origin.rect(layer.at).expand(1.5).contains(point)
        };
        // The smallest comes first, since a large layer can be taken anywhere else.
        let mut hits: Vec<_> = (0..layout.layers.len()).rev().filter(is_hit).collect();
        let size = |index: &usize| origin.rect(layout.layers[*index].at).area();
        hits.sort_by(|a, b| size(a).total_cmp(&size(b)));
        hits
    };
    let target = |layout: &Layout, tools: &Tools, point: Pos2| {
        let held =
            tools.selected.and_then(|index| Some((index, grip_at(origin.rect(layout.layers[index].at), point)?)));
        let held = held.filter(|(_, grip)| tools.pinned || *grip != [Hold::Whole; 2]);
        held.or_else(|| Some((*under(layout, point).first()?, [Hold::Whole; 2])))
    };

    let pressed = ui.input(|input| input.pointer.press_origin());
    if let Some(from) = pressed.filter(|_| response.drag_started_by(egui::PointerButton::Primary))
        && let Some((index, grip)) = target(layout, tools, from)
    {
        tools.pinned &= tools.selected == Some(index);
        (tools.selected, tools.drag) = (Some(index), Some(Drag { grip, from, start: layout.layers[index].at }));
    }
    tools.drag.take_if(|_| !response.dragged());
    if let (Some(drag), Some(index), Some(to)) = (&tools.drag, tools.selected, response.interact_pointer_pos()) {
        let others =
            layout.layers.iter().enumerate().filter(|(at, layer)| *at != index && layer.when.holds(Some(card)));
        let magnets = match tools.no_snapping || ui.input(|input| input.modifiers.alt) {
            true => Magnets::default(),
            false => Magnets::new(others.map(|(_, layer)| layer.at), REACH / scale),
        };
        let (area, [across, down]) = dragged(drag.start, drag.grip, ((to - drag.from) / scale).into(), &magnets);
        layout.layers[index].at = area;
        across.map(|x| ui.painter().vline(cut.left() + x * scale, cut.y_range().expand(22.0), (1.0, theme::GOOD)));
        down.map(|y| ui.painter().hline(cut.x_range().expand(22.0), cut.top() + y * scale, (1.0, theme::GOOD)));
        ui.ctx().set_cursor_icon(cursor(drag.grip));
    } else if let Some(point) = response.interact_pointer_pos().filter(|_| response.clicked()) {
        let hits = under(layout, point);
        let next = hits.iter().position(|hit| Some(*hit) == tools.selected);
        let next = next.filter(|at| *at == 0 || tools.pinned).map_or(0, |at| (at + 1) % hits.len());
        (tools.selected, tools.pinned) = (hits.get(next).copied(), next > 0);
    } else if let Some((index, grip)) = response.hover_pos().and_then(|point| target(layout, tools, point)) {
        let rect = origin.rect(layout.layers[index].at);
        ui.painter().rect_stroke(rect, 0, (1.0, Color32::from_white_alpha(150)), StrokeKind::Outside);
        ui.ctx().set_cursor_icon(cursor(grip));
    }

    for layer in layout.layers.iter().filter(|layer| problems.iter().any(|it| it.layer() == Some(&layer.name))) {
        ui.painter().rect_stroke(origin.rect(layer.at), 0, (2.0, theme::BAD), StrokeKind::Outside);
    }
    if let Some(layer) = tools.layer(layout) {
        handles(ui, origin.rect(layer.at));
    }
    problems
}

fn switches(ui: &mut Ui, tools: &mut Tools) {
    for (label, is_off) in [("Snap", &mut tools.no_snapping), ("Guides", &mut tools.no_guides)] {
        *is_off ^= ui.checkbox(&mut !*is_off, label).clicked();
    }
    if !tools.no_guides {
        ui.add_space(10.0);
        widgets::tag(ui, "CUT, WITH 3 MM OF BLEED", CUT);
        widgets::tag(ui, "SAFE AREA", SAFE);
    }
}

fn guides(ui: &Ui, cut: Rect, scale: f32) {
    let bleed = Stroke::new(BLEED * scale, theme::PANEL.gamma_multiply(0.45));
    ui.painter().rect_stroke(cut, 0, bleed, StrokeKind::Outside);
    ui.painter().rect_stroke(cut, 0, (1.0, CUT), StrokeKind::Outside);
    ui.painter().rect_stroke(cut.expand(BLEED * scale), 0, (1.0, theme::FAINT), StrokeKind::Outside);
    let safe = cut.shrink(SAFE_MARGIN * scale);
    let corners = [safe.left_top(), safe.right_top(), safe.right_bottom(), safe.left_bottom(), safe.left_top()];
    ui.painter().extend(Shape::dashed_line(&corners, (1.0, SAFE), 4.0, 4.0));
}

fn handles(ui: &Ui, rect: Rect) {
    ui.painter().rect_stroke(rect, 0, (3.0, Color32::from_black_alpha(160)), StrokeKind::Middle);
    ui.painter().rect_stroke(rect, 0, (1.5, theme::GOLD), StrokeKind::Middle);
    for (column, x) in [rect.left(), rect.center().x, rect.right()].into_iter().enumerate() {
        for (row, y) in [rect.top(), rect.center().y, rect.bottom()].into_iter().enumerate() {
            if (column, row) != (1, 1) {
                let handle = Rect::from_center_size(pos2(x, y), Vec2::splat(7.0));
                ui.painter().rect(handle, 1, theme::GOLD, (1.0, theme::BACKDROP), StrokeKind::Outside);
            }
        }
    }
}

/// A thin box keeps its middle for moving, and is resized from just outside.
fn grip_at(rect: Rect, point: Pos2) -> Option<Grip> {
    let hold = |at: f32, start: f32, end: f32| {
        let inner = REACH.min((end - start) / 2.0 - REACH / 2.0);
        match at {
            _ if at < start + inner => Hold::Start,
            _ if at > end - inner => Hold::End,
            _ => Hold::Nothing,
        }
    };
    let grip = [hold(point.x, rect.left(), rect.right()), hold(point.y, rect.top(), rect.bottom())];
    rect.expand(REACH + 1.0).contains(point).then_some(if grip == [Hold::Nothing; 2] { [Hold::Whole; 2] } else { grip })
}

fn cursor(grip: Grip) -> CursorIcon {
    match grip {
        [Hold::Whole, _] => CursorIcon::Move,
        [_, Hold::Nothing] => CursorIcon::ResizeHorizontal,
        [Hold::Nothing, _] => CursorIcon::ResizeVertical,
        [across, down] if across == down => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}

pub fn keys(ui: &Ui, layout: &mut Layout, tools: &mut Tools) {
    if ui.ctx().egui_wants_keyboard_input() {
        return;
    }
    let Some(layer) = tools.layer(layout) else { return };
    let step = if ui.input(|input| input.modifiers.shift) { 1.0 } else { 0.1 };
    let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as f32 * step;
    let by = [presses(Key::ArrowRight) - presses(Key::ArrowLeft), presses(Key::ArrowDown) - presses(Key::ArrowUp)];
    if by != [0.0; 2] {
        layer.at = dragged(layer.at, [Hold::Whole; 2], by, &Magnets::default()).0;
    }
    if presses(Key::Delete) > 0.0 {
        layers::delete(layout, tools);
    }
}
