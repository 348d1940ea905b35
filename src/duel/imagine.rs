//! Copies of a duel in which everything that one player cannot know is made up, for a bot to search.

use super::piece::{Look, Ref, Slot, Slots};
use super::random::Random;
use super::triggers::Waiting;
use super::{Duel, PlayerId};
use crate::card::{DefId, Place};

/// Where a card lies that has to be guessed. The guess must be a card that can lie there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Unseen {
    Hand,
    Deck,
    Extra,
    SetMonster,
    /// Not a Field Spell.
    SetSpellOrTrap,
    SetFieldSpell,
}

impl Duel {
    /// A copy that depends only on what `viewer` knows. Their own Deck is dealt afresh, luck follows `seed`, and each
    /// other card that they cannot see is what `guess` says.
    pub(crate) fn imagine(&self, viewer: PlayerId, seed: u64, guess: &mut dyn FnMut(Unseen) -> DefId) -> Self {
        let mut copy = self.clone();
        let hidden: Slots = self.table.slots().filter(|&slot| self.is_hidden(viewer, self.table.look(slot))).collect();
        let in_own_deck = |slot: &Slot| {
            let spot = self.table.body(*slot).spot;
            spot.place == Place::Deck && spot.side == viewer
        };
        let mut own: Vec<DefId> =
            hidden.iter().copied().filter(in_own_deck).map(|slot| self.table.piece(slot).def).collect();
        own.sort_unstable();
        for &slot in &hidden {
            let def = if in_own_deck(&slot) { own.pop() } else { None };
            let def = def.unwrap_or_else(|| guess(unseen(self.table.look(slot))));
            copy.table.recast(slot, def, &self.pool);
            copy.in_duel = copy.in_duel.union(copy.table.piece(slot).profile);
        }
        copy.random = Random::new(seed, &[], &[]);
        for player in PlayerId::BOTH {
            copy.table.deck_mut(player).sort_unstable_by_key(|slot| slot.0);
            copy.random.shuffle(copy.table.deck_mut(player));
        }

        let is_secret = |card: Ref| hidden.contains(&card.slot) && self.table.is_current(card);
        copy.waiting.retain(|waiting| waiting.player == viewer || waiting.delayed || !is_secret(waiting.card));
        copy.ready.retain(|waiting| waiting.player == viewer || waiting.delayed || !is_secret(waiting.card));
        copy.lasting.retain(|lasting| !is_secret(lasting.source.this) || lasting.card != Some(lasting.source.this));
        copy.events.clear();
        copy.prompt.take_if(|prompt| prompt.player != viewer);
        (copy.stale, copy.is_hurried) = (true, false);
        copy.refresh();
        if self.turn_player != viewer {
            copy.relist_passed_up();
        }
        copy
    }

    fn is_hidden(&self, viewer: PlayerId, card: Look) -> bool {
        let own_trigger = |waiting: &Waiting| waiting.player == viewer && waiting.card.slot == card.slot;
        // A monster that was Summoned face-up has been seen, even if it is face-down now.
        let was_seen = card.body.summon.is_some() && card.piece.was.spot.place != Place::Deck
            || card.body.spot.place == Place::Banished
            || self.chain.iter().any(|link| link.source == card.to_ref())
            || self
                .contexts
                .iter()
                .any(|context| context.you == viewer && context.memory.chosen.contains(&card.to_ref()))
            || self.ready.iter().any(own_trigger);
        !card.seen().known[viewer.index()] && !was_seen && !self.is_shown_to(viewer, card)
    }
}

fn unseen(card: Look) -> Unseen {
    match card.body.spot.place {
        Place::Hand => Unseen::Hand,
        Place::Extra => Unseen::Extra,
        Place::MonsterZone => Unseen::SetMonster,
        Place::SpellZone if card.body.attached.is_some() => Unseen::SetMonster,
        Place::SpellZone => Unseen::SetSpellOrTrap,
        Place::FieldZone => Unseen::SetFieldSpell,
        _ => Unseen::Deck,
    }
}
