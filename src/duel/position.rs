//! Turning a monster, and what turning face-down takes from it.

use std::sync::Arc;

use super::happening::What;
use super::movement::Why;
use super::piece::{Mark, Ref, Slot};
use super::{Duel, Event, Spot};
use crate::card::{Cause, Limit, Modifier, Place, Position, Record};

impl Duel {
    /// Turns a monster, and tells of it. `by` is the card whose effect does it.
    pub(super) fn turn_monster(&mut self, slot: Slot, position: Position, by: Option<Ref>) -> bool {
        let card = self.table.to_ref(slot);
        let from = self.turn_quietly(slot, position, by);
        if from == Position::FaceDown {
            self.happen(What::Flipped, card, by);
        }
        if position == Position::FaceDown {
            self.revert_trap_monster(slot, Position::FaceDown);
        }
        self.happen(What::PositionChanged(from), card, by);
        true
    }

    /// Turns a monster without raising any trigger, and gives its old position.
    pub(super) fn turn_quietly(&mut self, slot: Slot, position: Position, by: Option<Ref>) -> Position {
        let (card, before) = (self.table.to_ref(slot), self.table.look(slot).seen());
        let body = self.table.body_mut(slot);
        let from = std::mem::replace(&mut body.spot.position, position);
        if from == Position::FaceDown {
            body.marks.record(Record::Flipped);
            body.marks.set(Mark::WasFlipped, true);
        } else if position == Position::FaceDown {
            for mark in [Mark::Awake, Mark::SummonedAgain, Mark::WasFlipped, Mark::SummonedItsOwnWay] {
                body.marks.set(mark, false);
            }
            body.summoned_with = None;
            body.marks.forget(Record::Battled);
            body.marks.forget(Record::DestroyedAMonsterByBattle);
            self.wipe(card, by == Some(card) && self.rules.self_flip_remembers_use);
        }
        let mut seen = self.table.look(slot).seen();
        seen.known = [0, 1].map(|player| before.known[player] || seen.known[player]);
        self.events.push(Event::PositionChanged { card: seen, from, by: self.def_of(by) });
        self.disturb();
        from
    }

    /// A trap monster goes back to a Spell and Trap Zone, or with none to the Graveyard.
    pub(super) fn revert_trap_monster(&mut self, slot: Slot, position: Position) {
        let Some(index) = self.guises.iter().position(|guise| guise.card.slot == slot) else { return };
        let (guise, side) = (self.guises.remove(index), self.table.body(slot).spot.side);
        let kept = guise.kept_zone.map(|zone| Spot { side, place: Place::SpellZone, zone, position });
        let why = Why::plain(side, Cause::Rule);
        match kept.or_else(|| self.free_spot(side, Place::SpellZone, position)) {
            Some(spot) => self.relocate(slot, spot, why),
            None => self.send(slot, Place::Graveyard, why),
        };
    }

    /// What turning face-down wipes. Temporary control and the turn's history stay.
    pub(super) fn wipe(&mut self, card: Ref, keeps_uses: bool) {
        let controls = |modifier: &Modifier| matches!(modifier, Modifier::ControlledBy(_) | Modifier::YoursToTribute);
        self.end_lasting(|lasting| lasting.card == Some(card) && !lasting.source.grant.gives.iter().any(controls));
        self.end_lasting(|lasting| {
            lasting.card.is_none() && lasting.source.this == card && lasting.source.grant.while_.is_some()
        });
        self.ties.retain(|tie| tie.holder != card && (tie.as_material || tie.card != card));
        self.notes.retain(|(other, _)| *other != card.id);
        self.counters.retain(|counters| counters.card != card);
        if !keeps_uses {
            self.uses.retain(|used| used.card != card.id || used.limit == Some(Limit::OncePerTurnByName));
        }
        for lasting in &mut self.lasting {
            if lasting.memory.targets.iter().any(|(other, _)| *other == card) {
                Arc::make_mut(lasting).memory.targets.retain(|(other, _)| *other != card);
            }
        }
        for delayed in &mut self.delayed {
            delayed.memory.it.retain(|other| *other != card);
            delayed.memory.event_cards.retain(|other| *other != card);
            delayed.memory.event_other.take_if(|other| *other == card);
            delayed.memory.targets.retain(|(other, _)| *other != card);
        }
    }
}
