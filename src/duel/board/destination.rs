//! Where a card really goes when it is sent to a pile.

use super::card::{Look, Slot};
use super::movement::Why;
use crate::card::{Cause, Deed, Modifier, ModifierKind, Pile, Place, PlayerRule, Redirect, RuleKind};
use crate::duel::continuous::Blame;
use crate::duel::select::Scope;
use crate::duel::{Duel, PlayerId};

#[derive(Debug, Clone, Copy)]
pub struct Destination {
    pub place: Place,
    /// A `Redirect` has had its way, even if the card ends where it was sent.
    pub is_redirected: bool,
}

impl Duel {
    pub(in crate::duel) fn destination(&self, slot: Slot, wanted: Place) -> Place {
        self.destination_among(slot, wanted, &[slot]).place
    }

    /// `together` are the cards that leave at the same time, this one included.
    pub(in crate::duel) fn destination_among(&self, slot: Slot, wanted: Place, together: &[Slot]) -> Destination {
        let card = self.zones.look(slot);
        if card.physical.printed.is_token() {
            return Destination { place: Place::Nowhere, is_redirected: false };
        }
        let redirected = self.redirection(card, wanted, together);
        let place = redirected.map_or(wanted, Pile::place);
        let goes_home = matches!(place, Place::Hand | Place::Deck) && self.card(slot).lives_in_extra_deck();
        Destination { place: if goes_home { Place::Extra } else { place }, is_redirected: redirected.is_some() }
    }

    /// What is said of the card itself comes before what is said of its owner's cards.
    fn redirection(&self, card: Look, wanted: Place, together: &[Slot]) -> Option<Pile> {
        let from = card.body.spot.place;
        // A banished card is returned to the Graveyard, and not sent there.
        if (from, wanted) == (Place::Banished, Place::Graveyard) {
            return None;
        }
        let consider = |best: &mut Option<Pile>, redirect: &Redirect, giver: &Scope| {
            let is_barred = redirect.instead == Pile::DeckTop && card.body.stats.cannot(Deed::ReturnToDeck);
            if redirect.covers(from, wanted) && !is_barred && self.describes(&redirect.cards, card, giver) {
                *best = Some(best.map_or(redirect.instead, |best| best.min(redirect.instead)));
            }
        };
        let mut best = None;
        self.each_modifier(card.slot, ModifierKind::Redirect, |modifier, giver| {
            if let Modifier::Redirect(redirect) = modifier {
                consider(&mut best, redirect, giver);
            }
        });
        if best.is_none() {
            self.each_rule(card.physical.owner, RuleKind::Redirect, |rule, giver| {
                // A continuous effect does not redirect the cards that leave with its own.
                let is_leaving = giver.memory.serial == 0 && together.contains(&giver.this.slot);
                if let PlayerRule::Redirect(redirect) = rule
                    && !is_leaving
                {
                    consider(&mut best, redirect, giver);
                }
            });
        }
        best
    }

    /// Whether the card has a redirect to banishment, which takes the credit for banishing it from anywhere.
    pub(in crate::duel) fn banishes_itself(&self, slot: Slot) -> bool {
        let banishes = |modifier: &Modifier, _: &Scope| matches!(modifier, Modifier::Redirect(it) if it.instead == Pile::Banished && it.to.is_empty());
        self.flagged(slot, ModifierKind::Redirect, banishes).is_some()
    }

    /// A rule that may redirect a player's cards on this way, whichever cards they turn out to be.
    pub(in crate::duel) fn redirect_of_any_card(&self, owner: PlayerId, from: Place, to: Place) -> Option<Blame> {
        self.rule(owner, RuleKind::Redirect, |rule, _| matches!(rule, PlayerRule::Redirect(it) if it.covers(from, to)))
    }

    /// Adds to `why` that the opponent's card has banished what was bound for the Graveyard, if it has.
    pub(in crate::duel) fn with_diversion(&self, slot: Slot, wanted: Place, reached: Place, why: Why) -> Why {
        let owner = self.zones.physical(slot).owner;
        let diverts = |rule: &PlayerRule, giver: &Scope| {
            giver.you != owner && matches!(rule, PlayerRule::Redirect(it) if it.instead == Pile::Banished)
        };
        let is_diverted = (wanted, reached) == (Place::Graveyard, Place::Banished)
            && self.rule(owner, RuleKind::Redirect, diverts).is_some();
        if is_diverted { why.and(Cause::Diverted) } else { why }
    }
}
