//! The mat, the hands and the cards on them, laid out as in a duel.

use bevy_egui::egui::{
    Align2, Color32, Painter, Pos2, Rect, Sense, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::carry::Carry;
use super::parts::{self, card_size};
use super::{Desk, Selection};
use crate::card::{Place, Position};
use crate::client::screens::board_editor::draft::{Piece, Pile};
use crate::client::screens::board_editor::placing::{Load, Target};
use crate::client::ui::pictures::Picture;
use crate::client::ui::surfaces::{MAT_SIZE, zone_offset};
use crate::client::ui::{theme, widgets};
use crate::duel::PlayerId;

pub const MAT: [f32; 4] = [264.0, 96.0, 992.0, 524.0];
/// By `PlayerId::index`.
const HANDS: [[f32; 4]; 2] = [[420.0, 528.0, 840.0, 614.0], [420.0, 6.0, 840.0, 92.0]];

pub fn show(desk: &mut Desk) {
    let ui = desk.canvas.ui("mat", desk.rect(MAT));

    desk.pictures.paint(ui.painter(), Picture::mat(PlayerId::A, desk.rect(MAT).size()), desk.rect(MAT), Color32::WHITE);

    ui.painter().rect_stroke(desk.rect(MAT), 13, (2.5, theme::LINE), StrokeKind::Middle);
    if ui.interact(desk.rect(MAT), ui.id().with("cloth"), Sense::CLICK).clicked() && desk.tools.carry.is_none() {
        desk.tools.selection = None;
    }
    for side in PlayerId::BOTH {
        for (place, zones) in [(Place::MonsterZone, 5), (Place::SpellZone, 5), (Place::FieldZone, 1)] {
            (0..zones).for_each(|index| zone(desk, &ui, Pile::new(side, place), index));
        }
        for place in [Place::Deck, Place::Extra, Place::Graveyard, Place::Banished] {
            stack(desk, &ui, Pile::new(side, place));
        }
        hand(desk, &ui, side);
    }
    let on_field: Vec<_> = desk.draft.pieces.iter().filter(|piece| piece.place.is_on_field()).cloned().collect();
    on_field.iter().for_each(|piece| card(desk, &ui, piece));
    for piece in &on_field {
        if let Some(host) = piece.host.and_then(|id| desk.draft.piece(id)) {
            tie(ui.painter(), card_rect(desk, piece), card_rect(desk, host).center());
        }
    }
}

/// How much wider and taller the mat is than on the stage.
fn stretch(desk: &Desk) -> Vec2 {
    desk.rect(MAT).size() / Vec2::from(MAT_SIZE)
}

fn zone_rect(desk: &Desk, pile: Pile, index: usize) -> Rect {
    let offset = (zone_offset(pile.place, index as f32) * stretch(desk)).round();
    let center = desk.rect(MAT).center() + if pile.side == PlayerId::A { offset } else { -offset };
    let width = if pile.place == Place::Banished { 48.0 } else { 62.0 };
    Rect::from_center_size(center, card_size((width * stretch(desk).min_elem()).round()))
}

pub fn card_rect(desk: &Desk, piece: &Piece) -> Rect {
    let rect = zone_rect(desk, piece.pile(), piece.zone);
    let lies = piece.place == Place::MonsterZone && piece.position != Position::Attack;
    if lies { Rect::from_center_size(rect.center(), rect.size().yx()) } else { rect }
}

/// A line from an attached card to its monster.
pub fn tie(painter: &Painter, card: Rect, to: Pos2) {
    painter.line_segment([card.center(), to], (4.5, theme::BACKDROP.gamma_multiply(0.7)));
    painter.line_segment([card.center(), to], (2.0, theme::GOLD));
    painter.circle(to, 4.5, theme::GOLD, (1.5, theme::BACKDROP));
    painter.circle(card.center(), 10.0, theme::GOLD, (1.5, theme::BACKDROP));
    widgets::paint_icon(painter, "mdi:link-variant", card.center(), 13.0, theme::BACKDROP);
}

fn empty(ui: &Ui, pile: Pile, rect: Rect) {
    let (icon, label) = match pile.place {
        Place::MonsterZone => ("mdi:sword-cross", "Monster"),
        Place::SpellZone => ("mdi:star-four-points-outline", "Spell/Trap"),
        Place::FieldZone => ("mdi:compass-rose", "Field"),
        Place::Graveyard => ("mdi:grave-stone", "Graveyard"),
        Place::Banished => ("mdi:circle-off-outline", "Banished"),
        Place::Extra => ("mdi:cards-outline", "Extra Deck"),
        _ => ("mdi:cards-outline", "Deck"),
    };
    let accent = theme::accent(pile.side);
    ui.painter().rect(rect, 6, Color32::from_black_alpha(70), (1.0, accent.gamma_multiply(0.38)), StrokeKind::Inside);
    let font = theme::sans(if pile.place == Place::Banished { 9.0 } else { 10.0 });
    widgets::paint_icon(ui.painter(), icon, rect.center() - vec2(0.0, 4.0), 22.0, accent.gamma_multiply(0.4));
    ui.painter().text(rect.center() + vec2(0.0, 19.0), Align2::CENTER_CENTER, label, font, theme::FAINT);
}

fn zone(desk: &mut Desk, ui: &Ui, row: Pile, index: usize) {
    let rect = zone_rect(desk, row, index);
    empty(ui, row, rect);
    let label = || WidgetInfo::labeled(WidgetType::Other, true, format!("{} {}", row.name(), index + 1));
    ui.interact(rect, ui.id().with((row, index)), Sense::hover()).widget_info(label);
    desk.targets.push((rect, Target { pile: row, index: Some(index) }));
}

fn stack(desk: &mut Desk, ui: &Ui, pile: Pile) {
    let (rect, is_deck) = (zone_rect(desk, pile, 0), pile.place == Place::Deck);
    let listed = desk.draft.pile(pile).count();
    let count = listed + if is_deck { desk.draft.filler[pile.side.index()].into() } else { 0 };
    let top = desk.draft.pile(pile).nth(if is_deck { 0 } else { listed.saturating_sub(1) }).cloned();
    desk.targets.push((rect, Target { pile, index: None }));
    if count == 0 {
        empty(ui, pile, rect);
    } else {
        desk.pictures.paint(ui.painter(), Picture::of(top.as_ref().map(|top| top.def)), rect, Color32::WHITE);
        let name = match pile.place {
            Place::Deck => "Deck",
            Place::Extra => "Extra",
            Place::Graveyard => "GY",
            _ => "Ban.",
        };
        plate(ui.painter(), rect.center_bottom() - vec2(0.0, 6.0), &format!("{name} {count}"), theme::TEXT);
    }
    if desk.tools.selection == Some(Selection::Pile(pile)) {
        parts::outline(ui.painter(), rect, theme::GOLD);
    }
    let response = ui.interact(rect, ui.id().with(pile), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, pile.name()));
    if desk.tools.carry.is_some() {
        return;
    }
    if response.clicked() {
        desk.tools.selection = Some(Selection::Pile(pile));
    }
    if let Some(top) = top.filter(|_| response.hovered() || response.drag_started()) {
        desk.tools.inspected = Some(top.def);
        if response.drag_started() {
            desk.tools.carry = Some(Carry::Dragged(Load::Moved(top.id)));
        }
    }
}

fn hand(desk: &mut Desk, ui: &Ui, side: PlayerId) {
    let (pile, area, accent) = (Pile::new(side, Place::Hand), desk.rect(HANDS[side.index()]), theme::accent(side));
    let (fill, edge) = (theme::mix(theme::BACKDROP, accent, 0.05), theme::mix(theme::BACKDROP, accent, 0.25));
    ui.painter().rect(area, 10, fill, (1.0, edge), StrokeKind::Inside);
    let response = ui.interact(area, ui.id().with(pile), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, pile.name()));
    if desk.draft.pile(pile).next().is_none() {
        let icon = area.center() - vec2(0.0, 9.0);
        widgets::paint_icon(ui.painter(), "mdi:hand-back-right-outline", icon, 22.0, accent.gamma_multiply(0.4));
        ui.painter().text(icon + vec2(0.0, 24.0), Align2::CENTER_CENTER, pile.name(), theme::sans(11.0), theme::FAINT);
    }
    parts::spread(desk, ui, pile, area, 56.0);
}

fn card(desk: &mut Desk, ui: &Ui, piece: &Piece) {
    let (rect, painter) = (card_rect(desk, piece), ui.painter());
    let lifted = desk.tools.carry.is_some_and(|carry| carry.lifts(piece.id));
    let tint = if lifted { Color32::from_gray(70) } else { Color32::WHITE };
    let materials: Vec<_> = desk.draft.pile(Pile::under(piece)).map(|material| material.def).collect();
    for (depth, &def) in materials.iter().take(3).enumerate().rev() {
        let under = rect.translate(vec2(-4.0 * (depth + 1) as f32, 0.0));
        parts::paint_card(painter, desk.pictures, Picture::Small(def), under, Color32::from_gray(150));
    }
    if piece.is_face_up() {
        parts::paint_card(painter, desk.pictures, Picture::Small(piece.def), rect, tint);
    } else {
        parts::paint_card(painter, desk.pictures, Picture::Back, rect, tint);
        let peek = Rect::from_center_size(rect.center(), vec2(44.0, 44.0));
        desk.pictures.paint(painter, Picture::Art(piece.def), peek, tint * Color32::from_gray(175));
    }
    parts::mark_set(painter, desk.pool, piece.def, rect);
    if desk.problem.as_ref().is_some_and(|problem| problem.piece == Some(piece.id)) {
        parts::outline(painter, rect, theme::BAD);
        widgets::paint_badge(painter, rect.center(), 11.0, "!", theme::BAD);
    } else if desk.tools.selection == Some(Selection::Piece(piece.id)) {
        parts::outline(painter, rect, theme::GOLD);
    }
    let counters: u32 = piece.counters.iter().map(|&(_, count)| u32::from(count)).sum();
    if counters > 0 {
        widgets::paint_badge(painter, rect.left_center() + vec2(4.0, 0.0), 10.0, &counters.to_string(), theme::GOOD);
    }
    let mut below = rect.center_bottom() - vec2(0.0, 22.0);
    if !materials.is_empty() {
        plate(painter, below, &format!("Xyz ×{}", materials.len()), theme::TEXT);
        below.y -= 16.0;
    }
    if piece.owner != piece.side {
        plate(painter, below, &format!("{:?} owns", piece.owner), theme::accent(piece.owner));
    }

    let response = parts::handle(desk, ui, piece, rect);
    if desk.tools.carry.is_some() {
        return;
    }
    if response.clicked() || response.secondary_clicked() {
        desk.tools.selection = Some(Selection::Piece(piece.id));
    }
    if response.secondary_clicked() {
        let next = match (piece.place, piece.position) {
            (Place::MonsterZone, Position::Attack) => Position::Defense,
            (_, Position::FaceDown) => Position::Attack,
            (Place::MonsterZone, _) if desk.pool.card(piece.def).is_token() => Position::Attack,
            _ => Position::FaceDown,
        };
        let turned = desk.draft.turn_to(piece.id, next, desk.pool);
        desk.report(turned);
    }
    if response.contains_pointer() {
        parts::remover(desk, ui, piece, rect);
    }
}

fn plate(painter: &Painter, center: Pos2, label: &str, ink: Color32) {
    let galley = painter.layout_no_wrap(label.to_owned(), theme::bold(10.5), ink);
    let rect = Rect::from_center_size(center, galley.size() + vec2(12.0, 3.0));
    painter.rect(rect, 4, theme::BACKDROP, (1.0, theme::LINE), StrokeKind::Inside);
    painter.galley(center - galley.size() / 2.0, galley, ink);
}
