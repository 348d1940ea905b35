//! How a verb ends: the effect learns whether it succeeded, and triggers learn that it was done.

use crate::card::Verb;
use crate::duel::board::{Ref, Refs};
use crate::duel::chain::What;
use crate::duel::select::Role;
use crate::duel::{Duel, PlayerId};

impl Duel {
    pub(in crate::duel) fn report(&mut self, succeeded: bool) {
        let context = self.context_mut();
        context.succeeded = succeeded;
        context.successes += u16::from(succeeded);
        if let Some(verb) = context.verb.take().filter(|_| succeeded) {
            self.raise_verb(verb, self.context().you, None, 0);
        }
    }

    /// Reports on a verb that acted on these cards, which become `It`.
    pub(in crate::duel) fn report_cards(&mut self, cards: Refs) {
        self.report_on(&cards);
        self.context_mut().memory.it = cards;
    }

    /// As `report_cards`, leaving `It` as it is.
    pub(super) fn report_on(&mut self, cards: &[Ref]) {
        let context = self.context_mut();
        if context.role != Role::Effect {
            context.memory.paid.extend_from_slice(cards);
        }
        if let Some(verb) = context.verb.take() {
            for &card in cards {
                // A card is drawn by whoever gets it.
                let player = if verb == Verb::Draw { self.zones.body(card.slot).spot.side } else { self.context().you };
                self.raise_verb(verb, player, Some(card), 0);
            }
        }
        self.report(!cards.is_empty());
    }

    /// Reports on a verb that befell these players, each by so many Life Points.
    pub(super) fn report_players(&mut self, befallen: &[(PlayerId, i32)]) {
        if let Some(verb) = self.context_mut().verb.take() {
            befallen.iter().for_each(|&(player, amount)| self.raise_verb(verb, player, None, amount));
        }
        self.report(!befallen.is_empty());
    }

    fn raise_verb(&mut self, verb: Verb, player: PlayerId, card: Option<Ref>, amount: i32) {
        let (causes, this) = (self.why().causes, self.context().this);
        self.happen(What::Did { verb, player, amount, causes }, card.unwrap_or(this), Some(this));
    }
}
