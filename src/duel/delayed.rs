//! Abilities that an effect leaves behind for later.

use super::lasting::End;
use super::piece::Ref;
use super::scope::{Context, Memory};
use super::{Duel, EffectId, PlayerId};
use crate::card::{Ability, Schedule};

#[derive(Debug, Clone)]
pub(super) struct Delayed {
    pub serial: u32,
    pub this: Ref,
    pub player: PlayerId,
    pub effect: EffectId,
    pub ability: Ability,
    pub memory: Memory,
    /// How many more times its phase must begin.
    pub wait: u8,
    /// It goes off every time, and not once.
    pub repeats: bool,
    pub end: End,
    /// It is over when the cards that it remembers as `It` are gone.
    pub follows_it: bool,
    pub used_on_turn: u16,
}

impl Duel {
    pub(super) fn delay(&mut self, context: &Context, ability: &Ability, schedule: Schedule) {
        // A copied ability is gone with the copy, once its card has left the field.
        let this = self.table.look(context.this.slot);
        if context.effect.def != this.piece.def && !this.body.spot.place.is_on_field() {
            return;
        }
        let (wait, repeats, until) = match schedule {
            Schedule::Next => (0, false, None),
            Schedule::Nth(times) => (times, false, None),
            Schedule::Until(duration) => (0, true, Some(duration)),
            Schedule::Once(duration) => (0, false, Some(duration)),
            Schedule::WhileItStays => (0, true, None),
        };
        let delayed = Delayed {
            serial: self.next_serial(),
            this: context.this,
            player: context.you,
            effect: context.effect,
            ability: ability.clone(),
            memory: context.memory.clone(),
            wait,
            repeats,
            end: self.end_of(until, context.you),
            follows_it: schedule == Schedule::WhileItStays,
            used_on_turn: 0,
        };
        if ability.action().is_some_and(|action| action.when.is_none()) {
            // What follows from a card's Summoning itself is set off by that Summon.
            let body = self.table.body(delayed.this.slot);
            let event_summon = body.summon.filter(|_| context.memory.it.contains(&delayed.this));
            self.raise_delayed(&delayed, Memory { event_summon, ..delayed.memory.clone() });
        } else {
            self.delayed.push(delayed);
        }
    }
}
