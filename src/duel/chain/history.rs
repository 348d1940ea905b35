//! What has happened to cards this turn, with each card as it then was.

use super::game_event::{GameEvent, What};
use crate::card::When;
use crate::duel::Duel;
use crate::duel::board::{Look, PhysicalCard};
use crate::duel::select::Scope;

#[derive(Debug, Clone, Copy)]
pub struct Past {
    event: GameEvent,
    physical: PhysicalCard,
}

impl Duel {
    pub(super) fn remember(&mut self, event: GameEvent) {
        if matches!(event.what, What::Moved { .. } | What::Summoned(_)) {
            self.chain.history.push(Past { event, physical: *self.zones.physical(event.card.slot) });
        }
    }

    pub(in crate::duel) fn times_this_turn(&self, when: &When, scope: &Scope) -> usize {
        let fits = |Past { event, physical }: &&Past| {
            self.fits_as(when, event, Look { slot: event.card.slot, physical, body: &physical.now }, scope)
        };
        self.chain.history.iter().filter(fits).count()
    }
}
