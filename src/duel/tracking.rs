//! What is noted about single cards: counters, ties to other cards, trap monsters, and uses of abilities.

use super::flags::Flag;
use super::piece::{Ref, Slot};
use super::{Duel, EffectId, Event, ObjectId, PlayerId};
use crate::card::{Attribute, Limit, Modifier, MonsterType, Name};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Tie {
    pub holder: Ref,
    pub card: Ref,
    /// The card was used to Summon the holder, and is not bound to it.
    pub as_material: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Counters {
    pub card: Ref,
    pub kind: Name,
    pub count: u8,
}

/// The monster that a Trap has become.
#[derive(Debug, Clone, Copy)]
pub(super) struct Guise {
    pub card: Ref,
    pub attribute: Attribute,
    pub monster_type: MonsterType,
    pub level: u8,
    pub atk: i32,
    pub def: i32,
    /// The Spell and Trap Zone that it still holds.
    pub kept_zone: Option<u8>,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Use {
    pub card: ObjectId,
    pub player: PlayerId,
    pub effect: EffectId,
    pub limit: Option<Limit>,
    /// Having used it changes what the card may still do.
    pub is_limited: bool,
    pub was_negated: bool,
    pub turn: u16,
    pub chain: u32,
    /// How many attacks the turn had seen.
    pub battle: u16,
    pub serial: u32,
}

impl Duel {
    pub(super) fn bound_to(&self, holder: ObjectId) -> impl Iterator<Item = Ref> {
        self.ties.iter().filter(move |tie| tie.holder.id == holder && !tie.as_material).map(|tie| tie.card)
    }

    pub(super) fn materials_of(&self, holder: ObjectId) -> impl Iterator<Item = Ref> {
        self.ties.iter().filter(move |tie| tie.holder.id == holder && tie.as_material).map(|tie| tie.card)
    }

    pub(super) fn counters_on(&self, card: ObjectId, kind: &Name) -> u8 {
        let found = self.counters.iter().find(|counters| counters.card.id == card && counters.kind == *kind);
        found.map_or(0, |counters| counters.count)
    }

    pub(super) fn set_counters(&mut self, slot: Slot, kind: &Name, count: u8) {
        let card = self.table.to_ref(slot);
        let change = i32::from(count) - i32::from(self.counters_on(card.id, kind));
        self.counters.retain(|counters| counters.card != card || counters.kind != *kind);
        if count > 0 {
            self.counters.push(Counters { card, kind: kind.clone(), count });
        }
        self.events.push(Event::CountersChanged { card: self.table.look(slot).seen(), kind: kind.clone(), change });
        self.disturb();
    }

    /// The most such counters that a card says it can hold.
    pub(super) fn counter_room(&self, slot: Slot, kind: &Name) -> Option<u8> {
        let holds = |modifier: &Modifier| match modifier {
            Modifier::HoldsCounters(held, most) if held == kind => Some(*most),
            _ => None,
        };
        let mut limit = None;
        self.flagged(slot, Flag::HoldsCounters, |modifier, _| {
            limit = holds(modifier);
            limit.is_some()
        });
        limit
    }
}
