//! Traps that have become monsters.

use super::card::{Ref, Slot};
use super::movement::Why;
use crate::card::{Attribute, Cause, MonsterType, Place, Position};
use crate::duel::{Duel, Spot};

/// The monster that a Trap has become.
#[derive(Debug, Clone, Copy)]
pub struct TrapMonster {
    pub card: Ref,
    pub attribute: Attribute,
    pub monster_type: MonsterType,
    pub level: u8,
    pub atk: i32,
    pub def: i32,
    /// The Spell and Trap Zone that it still holds.
    pub kept_zone: Option<u8>,
}

impl Duel {
    pub(in crate::duel) fn trap_monster(&self, slot: Slot) -> Option<&TrapMonster> {
        self.board.trap_monsters.iter().find(|monster| monster.card.slot == slot)
    }

    pub(in crate::duel) fn become_monster(&mut self, monster: TrapMonster) {
        self.board.trap_monsters.push(monster);
    }

    pub(in crate::duel) fn keeps_a_spell_zone(&self, slot: Slot) -> bool {
        self.trap_monster(slot).is_some_and(|monster| monster.kept_zone.is_some())
    }

    /// A trap monster that changes sides takes a Spell and Trap Zone there, if it had one here.
    pub(in crate::duel) fn move_kept_zone(&mut self, slot: Slot, zone: Option<u8>) {
        for monster in &mut self.board.trap_monsters {
            if monster.card.slot == slot && monster.kept_zone.is_some() {
                monster.kept_zone = zone;
            }
        }
    }

    /// A trap monster goes back to a Spell and Trap Zone, or with none to the Graveyard.
    pub(in crate::duel) fn revert_trap_monster(&mut self, slot: Slot, position: Position) {
        let Some(index) = self.board.trap_monsters.iter().position(|trap_monster| trap_monster.card.slot == slot)
        else {
            return;
        };
        let (trap_monster, side) = (self.board.trap_monsters.remove(index), self.zones.body(slot).spot.side);
        let kept = trap_monster.kept_zone.map(|zone| Spot { side, place: Place::SpellZone, zone, position });
        let why = Why::plain(side, Cause::Rule);
        match kept.or_else(|| self.free_spot(side, Place::SpellZone, position)) {
            Some(spot) => self.relocate(slot, spot, why),
            None => self.send(slot, Place::Graveyard, why),
        };
    }
}
