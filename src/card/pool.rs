//! Every card that is loaded, each with a small id.

use std::collections::HashMap;
use std::fmt;

use super::{Card, Name};

/// Which card something is. It holds only among the cards that were loaded with it, so store a name instead.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefId(pub(crate) u16);

#[derive(Clone, Default)]
pub struct Pool {
    cards: Vec<Card>,
    by_name: HashMap<Name, DefId>,
    by_passcode: HashMap<u32, DefId>,
}

/// Leaves the cards out, so that a duel's `Debug` shows the duel.
impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pool({} cards)", self.cards.len())
    }
}

impl Pool {
    /// The most cards that a pool holds.
    pub const LIMIT: usize = 60_000;

    /// Takes cards whose names and passcodes are known to be distinct, and no more than `LIMIT`.
    pub(crate) fn new(mut cards: Vec<Card>) -> Self {
        cards.sort_by(|a, b| a.name.as_str().cmp(b.name.as_str()));
        let mut pool = Self { cards, ..Self::default() };
        for (card, id) in pool.cards.iter().zip((0..=u16::MAX).map(DefId)) {
            pool.by_name.insert(card.name.clone(), id);
            pool.by_passcode.extend(card.passcodes().map(|passcode| (passcode, id)));
        }
        let tokens: Vec<_> = pool.cards.iter().map(|card| pool.tokens_of(card)).collect();
        pool.cards.iter_mut().zip(tokens).for_each(|(card, tokens)| card.tokens = tokens);
        pool
    }

    /// The tokens here that a card makes.
    pub(crate) fn tokens_of(&self, card: &Card) -> Vec<Card> {
        let found = card.token_names().into_iter().filter_map(|name| self.find(name));
        found.map(|id| Card { tokens: Vec::new(), ..self.card(id).clone() }).collect()
    }

    pub fn card(&self, id: DefId) -> &Card {
        &self.cards[usize::from(id.0)]
    }

    /// For changing abilities. The name and passcodes must stay as they are.
    pub(crate) fn card_mut(&mut self, id: DefId) -> &mut Card {
        &mut self.cards[usize::from(id.0)]
    }

    pub fn name(&self, id: DefId) -> &str {
        self.card(id).name.as_str()
    }

    /// Every card, tokens included, in order of name.
    pub fn iter(&self) -> impl Iterator<Item = (DefId, &Card)> {
        (0..=u16::MAX).map(DefId).zip(&self.cards)
    }

    pub fn named(&self, name: &str) -> Option<DefId> {
        self.find(&Name::new(name))
    }

    pub(crate) fn find(&self, name: &Name) -> Option<DefId> {
        self.by_name.get(name).copied()
    }

    /// The token of this name that a card makes.
    pub(crate) fn token(&self, _maker: DefId, name: &Name) -> Option<DefId> {
        self.find(name)
    }

    /// One id for all the cards that have this one's name, since the game's rules go by name.
    pub(crate) fn namesake(&self, id: DefId) -> DefId {
        id
    }

    /// Finds a card by its printed passcode or any other.
    pub fn with_passcode(&self, passcode: u32) -> Option<DefId> {
        self.by_passcode.get(&passcode).copied()
    }
}
