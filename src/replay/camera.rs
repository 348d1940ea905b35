//! Writes down a duel's position as a replay keeps it. `restore` goes the other way.

use std::collections::HashMap;

use super::position::{Chart, Clock, Link, Outcome, Piece, Position, Stats, Waiting, Way};
use crate::card::Place;
use crate::duel::{CardView, Duel, Ending, ObjectId, PlayerId, Seen, View};

/// Takes the positions of one duel, and remembers the labels that it has given.
#[derive(Debug, Clone, Default)]
pub(super) struct Camera(HashMap<ObjectId, u32>);

impl Camera {
    /// `view` is the duel's view of everything.
    pub fn take(&mut self, duel: &Duel, view: &View) -> Position {
        let name = |def| duel.pool().card(def).name.clone();
        let in_deck = |card: &&CardView| card.seen.spot.place == Place::Deck;
        let on_show = |card: &&CardView| !matches!(card.seen.spot.place, Place::Deck | Place::Nowhere);
        let mut cards: Vec<_> = view.cards.iter().filter(on_show).filter_map(|card| self.card(card, duel)).collect();
        cards.sort_by_key(|card| card.label);
        let chain = view.chain.iter().filter_map(|link| {
            Some(Link {
                player: link.player,
                card: self.piece(link.card, duel)?,
                effect: (name(link.effect.def), link.effect.index),
                option: link.option,
                speed: link.speed as u8,
                paid: link.paid_cards.iter().filter_map(|&card| self.piece(card, duel)).collect(),
                paid_lp: link.paid_lp,
                targets: link.targets.iter().filter_map(|&card| self.piece(card, duel)).collect(),
                negated: link.negated,
                resolving: link.resolving,
            })
        });
        let chain = chain.collect();
        let told = (!view.waiting.is_empty()).then(|| PlayerId::BOTH.map(|player| duel.view(Some(player)).waiting));
        let waiting = view.waiting.iter().map(|it| Waiting {
            player: it.player,
            label: self.label(it.offer.card),
            name: name(it.offer.def),
            owner: it.offer.owner,
            effect: (name(it.offer.effect.def), it.offer.effect.index),
            mandatory: it.mandatory,
            known: [0, 1].map(|player| told.as_ref().is_some_and(|told| told[player].contains(it))),
        });
        let waiting = waiting.collect();
        let fighters = view.attack.iter().flat_map(|attack| std::iter::once(attack.attacker).chain(attack.target));
        let deck = |side| view.cards.iter().filter(in_deck).filter(|card| card.seen.spot.side == side).count();
        Position {
            clock: Clock { turn: view.turn, player: view.turn_player, stage: view.stage },
            chart: Chart { timing: view.timing, asked: view.asked },
            lp: view.lp,
            decks: PlayerId::BOTH.map(|side| u8::try_from(deck(side)).unwrap_or(u8::MAX)),
            cards,
            chain,
            waiting,
            attack: fighters.filter_map(|card| self.piece(card, duel)).collect(),
            outcome: view.outcome.map(|outcome| Outcome {
                winner: outcome.winner,
                by: match outcome.ending {
                    Ending::LifePoints => Way::LifePoints,
                    Ending::DeckOut => Way::DeckOut,
                    Ending::Card(def) => Way::Card(name(def)),
                    Ending::Surrender => Way::Surrender,
                },
            }),
        }
    }

    fn label(&mut self, id: ObjectId) -> u32 {
        let next = u32::try_from(self.0.len()).unwrap_or(u32::MAX);
        *self.0.entry(id).or_insert(next)
    }

    fn piece(&mut self, seen: Seen, duel: &Duel) -> Option<Piece> {
        Some(Piece {
            label: self.label(seen.id?),
            name: duel.pool().card(seen.def?).name.clone(),
            owner: seen.owner,
            at: (seen.spot.side, seen.spot.place, seen.spot.zone, seen.spot.position),
            known: seen.known,
            stats: None,
            negated: false,
            counters: Vec::new(),
            attached_to: None,
        })
    }

    fn card(&mut self, card: &CardView, duel: &Duel) -> Option<Piece> {
        let piece = self.piece(card.seen, duel)?;
        let stats = card.stats.as_ref().filter(|_| card.seen.spot.place == Place::MonsterZone);
        Some(Piece {
            stats: stats.map(|it| Stats(it.attributes.clone(), it.monster_type, it.level, it.atk, it.def)),
            negated: card.negated,
            counters: card.counters.clone(),
            attached_to: card.attached_to.map(|id| self.label(id)),
            ..piece
        })
    }
}
