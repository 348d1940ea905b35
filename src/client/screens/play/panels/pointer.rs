//! The mouse on the mat: hovering, clicking and dragging cards.

use bevy_egui::egui::{self, PointerButton, Pos2, Sense, vec2};

use super::{CardItem, Desk};
use crate::card::{Phase, Place, Position};
use crate::client::screens::play::components::{Role, Zone};
use crate::client::screens::play::drive::{Reply, Request};
use crate::client::screens::play::focus::{Menu, Subject};
use crate::duel::{Answer, Stage};

fn card_at<'a>(desk: &Desk<'a>, point: Pos2) -> Option<&'a CardItem<'a>> {
    // A lifted card keeps the strip that it left, so that the pointer does not flicker on its edge.
    let holds = |card: &&CardItem| {
        let lifted = desk.focus.hovered == Some(card.entity) && card.seen.spot.place == Place::Hand;
        let rect = card.pose.rect();
        !card.pose.buried && if lifted { rect.expand2(vec2(0.0, 8.0)) } else { rect }.contains(point)
    };
    // In a hand the card to the right lies on top, even of a lifted one.
    let height = |card: &&CardItem| {
        if card.seen.spot.place == Place::Hand { 200.0 + card.in_zone.rank as f32 } else { card.pose.depth }
    };
    let dragged = desk.focus.drag.map(|(entity, _)| entity);
    desk.cards
        .iter()
        .filter(holds)
        .filter(|card| Some(card.entity) != dragged)
        .max_by(|a, b| height(a).total_cmp(&height(b)))
}

pub fn show(desk: &mut Desk) {
    let ui = desk.canvas.ui("table", desk.geometry.table());
    let response = ui.interact(ui.max_rect(), ui.id().with("cards"), Sense::CLICK | Sense::DRAG);
    let pointer = ui.ctx().pointer_latest_pos();
    let under = pointer.filter(|_| response.hovered() || response.dragged()).and_then(|point| card_at(desk, point));
    desk.focus.hovered = under.map(|card| card.entity);
    if let Some(card) = under.filter(|_| desk.focus.menu.is_none()) {
        let zone = Zone::of(card.seen.spot);
        if !matches!(zone.place, Place::Deck | Place::Extra) && (card.seen.def.is_some() || zone.place.is_on_field()) {
            desk.focus.inspected = Some(Subject::Card(card.entity));
        }
        if zone.is_pile() || *card.role != Role::Idle {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
    }

    desk.focus.drags_early &= response.dragged();
    if response.drag_started_by(PointerButton::Primary) || (desk.focus.drags_early && desk.prompt.is_some()) {
        desk.focus.drags_early = desk.prompt.is_none();
        let held = ui.input(|input| input.pointer.press_origin()).and_then(|point| card_at(desk, point));
        let movable = |card: &&CardItem| {
            matches!(card.seen.spot.place, Place::Hand | Place::MonsterZone)
                && desk.prompt.is_some_and(|prompt| prompt.player == card.seen.spot.side)
                && card.seen.def.is_some()
        };
        desk.focus.drag = held.filter(movable).map(|card| card.entity).zip(pointer);
        desk.focus.menu = None;
    }
    if let (Some((entity, _)), Some(point)) = (desk.focus.drag, pointer) {
        desk.focus.drag = Some((entity, point));
        ui.ctx().request_repaint();
        if !response.dragged() {
            if let Some(card) = desk.card(entity).filter(|_| response.drag_stopped()) {
                drop_card(desk, card, point);
            }
            desk.focus.drag = None;
        }
    } else if let Some(point) = pointer.filter(|_| response.clicked()) {
        click(desk, under, point);
    }
}

fn click(desk: &mut Desk, card: Option<&CardItem>, point: Pos2) {
    let was_open = desk.focus.menu.take().map(|menu| menu.card);
    desk.focus.browsing = None;
    let pile = desk
        .zones
        .iter()
        .find(|(zone, _)| zone.is_pile() && desk.geometry.zone_rect(**zone).expand(3.0).contains(point));
    match (pile, card) {
        (Some((pile, _)), _) => desk.focus.browsing = Some(**pile),
        _ if desk.playback.scene().is_some() => {
            desk.requests.push(Request::Skip);
            card.into_iter().for_each(|card| use_card(desk, card, point));
        }
        (_, Some(card)) if card.seen.spot.place == Place::Material => {
            desk.focus.browsing = Some(Zone::of(card.seen.spot))
        }
        (_, Some(card)) if was_open != Some(card.entity) => use_card(desk, card, point),
        _ => {}
    }
}

/// A click on a card picks it, or else lists its moves. Before the question has come, it waits for it.
pub fn use_card(desk: &mut Desk, card: &CardItem, at: Pos2) {
    match card.seen.id.map(Answer::Pick).filter(|&pick| desk.is_legal(pick)) {
        Some(pick) => desk.answer(pick),
        None if desk.prompt.is_some() => {
            desk.focus.menu = Some(Menu { card: card.entity, at });
            desk.focus.inspected = Some(Subject::Card(card.entity));
        }
        None if desk.asked().is_some() || desk.session.review().is_some() => {}
        None if desk.playback.paused && desk.playback.scene().is_none() => {}
        None => desk.requests.extend(card.seen.id.map(|id| Request::ClickAhead(id, at))),
    }
}

/// A card from the hand is played, and a monster attacks. If that is not exactly one move, the card's list opens.
fn drop_card(desk: &mut Desk, card: &CardItem, point: Pos2) {
    let (Some(prompt), Some(id)) = (desk.prompt, card.seen.id) else { return };
    let mat = desk.geometry.mat();
    let moves: Vec<Answer> = if card.seen.spot.place == Place::Hand {
        if !mat.contains(point) {
            return;
        }
        prompt.answers.iter().copied().filter(|answer| answer.card() == Some(id)).collect()
    } else {
        if (point.y - mat.center().y) * desk.geometry.facing(card.seen.spot.side) > 0.0 {
            return;
        }
        let target = card_at(desk, point).filter(|target| target.seen.spot.place == Place::MonsterZone);
        let attack = Answer::Attack { attacker: id, target: target.and_then(|target| target.seen.id) };
        if can_charge(desk, card, target) {
            return desk.reply(Reply::Charge(attack));
        }
        Some(attack).filter(|&attack| desk.is_legal(attack)).into_iter().collect()
    };
    match moves[..] {
        [only] => desk.answer(only),
        _ => desk.focus.menu = Some(Menu { card: card.entity, at: point }),
    }
}

/// Whether a drop in Main Phase 1 asks for the Battle Phase and an attack at once.
fn can_charge(desk: &Desk, card: &CardItem, target: Option<&CardItem>) -> bool {
    let is_foe =
        |other: &CardItem| other.seen.spot.place == Place::MonsterZone && other.seen.spot.side != card.seen.spot.side;
    desk.shown.view.stage == Stage::Main1
        && card.seen.spot.position == Position::Attack
        && desk.shown.onward.contains(&(Phase::Battle, Ok(())))
        && (target.is_some() || !desk.cards.iter().any(is_foe))
}
