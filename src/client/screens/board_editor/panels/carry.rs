//! The card on the pointer: where it may go, why it may not, and putting it down.

use bevy_egui::egui::{self, Color32, Painter, Pos2, Rect, vec2};

use super::{Desk, Selection, catalogue, mat, parts};
use crate::card::Place;
use crate::client::screens::board_editor::draft::{Draft, PieceId};
use crate::client::screens::board_editor::placing::{Load, Target};
use crate::client::screens::board_editor::state::Note;
use crate::client::ui::pictures::Picture;
use crate::client::ui::theme;

/// How far outside a zone a card still lands in it.
const REACH: f32 = 16.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Carry {
    /// Until the button is let go.
    Dragged(Load),
    /// Until the next click.
    Held(Load),
    /// A card that waits for a click on its monster.
    Attaching(PieceId),
}

impl Carry {
    pub fn load(self) -> Option<Load> {
        match self {
            Self::Dragged(load) | Self::Held(load) => Some(load),
            Self::Attaching(_) => None,
        }
    }

    pub fn lifts(self, id: PieceId) -> bool {
        self.load() == Some(Load::Moved(id))
    }
}

/// `before` is what was carried when the frame began: the click that picks a card up does not put it down.
pub fn show(desk: &mut Desk, before: Option<Carry>) {
    let ctx = &desk.canvas.ctx;
    if desk.tools.dialog.is_some() || ctx.input(|input| input.pointer.secondary_clicked()) {
        desk.tools.carry = None;
    }
    let Some(carry) = desk.tools.carry else { return };
    let (pointer, released, keep) =
        ctx.input(|input| (input.pointer.latest_pos(), input.pointer.primary_released(), input.modifiers.shift));
    let released = match carry {
        Carry::Dragged(_) => !ctx.input(|input| input.pointer.primary_down()),
        _ => released && before == Some(carry),
    };
    if released {
        desk.tools.carry = None;
    }
    let Some(pointer) = pointer else { return };
    let painter = ctx.layer_painter(egui::LayerId::new(egui::Order::Tooltip, "carried card".into()));
    match carry {
        Carry::Attaching(id) => attach(desk, &painter, id, pointer, released),
        Carry::Dragged(load) | Carry::Held(load) if released => {
            put_down(desk, load, pointer);
            if keep && matches!(load, Load::New(_)) && desk.tools.carry.is_none() {
                desk.tools.carry = Some(Carry::Held(load));
            }
        }
        Carry::Dragged(load) | Carry::Held(load) => hover(desk, &painter, load, pointer),
    }
}

fn target_at(desk: &Desk, pointer: Pos2) -> Option<(Rect, Target)> {
    let distance = |(rect, _): &(Rect, Target)| rect.distance_to_pos(pointer);
    desk.targets.iter().copied().filter(|it| distance(it) <= REACH).min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// The draft as it would be.
fn attempt(desk: &Desk, load: Load, target: Target) -> Result<(Draft, PieceId), String> {
    let mut draft = desk.draft.clone();
    draft.put(load, target, desk.pool).map(|id| (draft, id))
}

fn hover(desk: &mut Desk, painter: &Painter, load: Load, pointer: Pos2) {
    let Some(def) = desk.draft.def_of(load) else { return };
    desk.tools.inspected = desk.tools.inspected.filter(|_| is_over_catalogue(desk, pointer)).or(Some(def));
    let is_monster = desk.pool.card(def).monster().is_some();
    // A monster may go in a Spell & Trap Zone, but so seldom that lighting them would mislead.
    let usual = desk.targets.iter().filter(|(_, target)| !(is_monster && target.pile.place == Place::SpellZone));
    for &(rect, _) in usual.filter(|&&(_, target)| attempt(desk, load, target).is_ok()) {
        let (wash, edge) = (theme::GOLD.gamma_multiply(0.1), theme::GOLD.gamma_multiply(0.8));
        painter.rect(rect, 6, wash, (1.5, edge), egui::StrokeKind::Inside);
    }
    let verdict = match (target_at(desk, pointer), load) {
        (Some((rect, target)), _) => {
            let verdict = attempt(desk, load, target).map(|(draft, id)| outcome(desk, &draft, id));
            parts::outline(painter, rect, if verdict.is_ok() { theme::GOOD } else { theme::BAD });
            Some(verdict)
        }
        (None, Load::Moved(_)) if is_over_catalogue(desk, pointer) => Some(Ok("Remove from the board".to_owned())),
        _ => None,
    };
    let size = parts::card_size(56.0);
    let fits_below = pointer.y + size.y + 8.0 < desk.canvas.window().bottom();
    let card = Rect::from_min_size(pointer + vec2(10.0, if fits_below { 8.0 } else { -size.y - 30.0 }), size);
    painter.add(theme::floating().shadow.as_shape(card, 4));
    desk.pictures.paint(painter, Picture::Small(def), card, Color32::WHITE);
    if let Some(verdict) = verdict {
        label(desk, painter, card.right_top() + vec2(6.0, 0.0), verdict);
    }
}

fn is_over_catalogue(desk: &Desk, pointer: Pos2) -> bool {
    desk.rect(catalogue::PANEL).contains(pointer)
}

/// Where a card ends up, in words.
fn outcome(desk: &Desk, draft: &Draft, id: PieceId) -> String {
    let Some(piece) = draft.piece(id) else { return String::new() };
    match (piece.place, piece.host.and_then(|host| draft.piece(host))) {
        (Place::Material, Some(host)) => format!("Material of {}", desk.pool.name(host.def)),
        (_, Some(host)) => format!("Attached to {}", desk.pool.name(host.def)),
        (Place::SpellZone, None) if piece.lacks_a_host(desk.pool) => "As an Equip Card".to_owned(),
        (Place::SpellZone, None) => {
            format!("{} in {}", if piece.is_face_up() { "Face-up" } else { "Set" }, piece.pile().name())
        }
        _ => piece.pile().name(),
    }
}

fn label(desk: &Desk, painter: &Painter, at: Pos2, verdict: Result<String, String>) {
    let (words, ink) = verdict.map_or_else(|why| (why, theme::BAD), |words| (words, theme::TEXT));
    let galley = painter.layout(words, theme::sans(12.5), ink, 220.0);
    let size = galley.size() + vec2(16.0, 10.0);
    let rect = Rect::from_min_size(at.min(desk.canvas.window().max - size), size);
    painter.rect(rect, 6, theme::PANEL, (1.0, theme::mix(theme::LINE, ink, 0.3)), egui::StrokeKind::Inside);
    painter.galley(rect.min + vec2(8.0, 5.0), galley, ink);
}

fn put_down(desk: &mut Desk, load: Load, pointer: Pos2) {
    let Some((_, target)) = target_at(desk, pointer) else {
        if let Load::Moved(id) = load
            && is_over_catalogue(desk, pointer)
        {
            desk.draft.remove(id);
        }
        return;
    };
    match desk.draft.put(load, target, desk.pool) {
        Ok(id) => {
            let Some(piece) = desk.draft.piece(id) else { return };
            let shows_alone = piece.place.is_on_field() || piece.place == Place::Hand;
            desk.tools.selection = Some(if shows_alone { Selection::Piece(id) } else { Selection::Pile(piece.pile()) });
            if piece.lacks_a_host(desk.pool) && desk.draft.pieces.iter().any(|piece| piece.can_host()) {
                desk.tools.carry = Some(Carry::Attaching(id));
            }
        }
        Err(why) => desk.note = Some(Note::Refused(why)),
    }
}

fn attach(desk: &mut Desk, painter: &Painter, id: PieceId, pointer: Pos2, clicked: bool) {
    let Some(piece) = desk.draft.piece(id) else { return };
    mat::tie(painter, mat::card_rect(desk, piece), pointer);
    let mut pointed = None;
    for other in desk.draft.pieces.iter().filter(|other| other.place.is_on_field() && other.id != id) {
        let rect = mat::card_rect(desk, other);
        pointed = rect.contains(pointer).then_some(other.id).or(pointed);
        if other.can_host() {
            parts::outline(painter, rect, if rect.contains(pointer) { theme::GOOD } else { theme::GOLD });
        }
    }
    label(desk, painter, pointer + vec2(14.0, 14.0), Ok("Click the monster to attach it to".to_owned()));
    if let Some(host) = pointed.filter(|_| clicked) {
        let attached = desk.draft.attach(id, host, desk.pool);
        desk.report(attached);
    }
}
