//! The way into the library for other programs.

use std::sync::Arc;

use crate::card::DefId;
use crate::duel::{Answer, Duel, Event, PlayerId, View};
use crate::library::{Library, Sources};
use crate::narrate::Narrator;

/// The cards, decks and rulesets from which duels are started.
///
/// It also puts those duels into words, with the players called A and B. Do not give it the cards or events of
/// another catalog's duel, which it may misname or panic on.
pub struct Catalog(Library);

/// Why something could not be loaded or started, in words for a person.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl ToString) -> Error {
    Error(cause.to_string())
}

impl Catalog {
    /// The built-in cards, with the built-in and saved decks and rulesets.
    pub fn built_in() -> Result<Self, Error> {
        Library::open(&Sources::default()).map(Self).map_err(error)
    }

    /// Starts a duel between A's deck and B's. A deck and the ruleset are given as on the command line: by name, by
    /// path, or for a deck as a `ydke://` link. Deck sizes and ban lists are not checked.
    pub fn start(&self, decks: [&str; 2], rules: &str, first: PlayerId, seed: u64) -> Result<Duel, Error> {
        let pool = self.0.pool();
        let [a, b] = decks.map(|deck| self.0.deck(deck).and_then(|deck| deck.cards(pool)).map_err(error));
        let rules = self.0.ruleset(rules).map_err(error)?;
        Duel::new(Arc::clone(pool), rules, [&a?, &b?], first, seed).map_err(error)
    }

    /// A card's name.
    pub fn name(&self, card: DefId) -> &str {
        self.0.pool().name(card)
    }

    /// An event as a sentence. It hides nothing: see [`Event::for_viewer`].
    pub fn tell(&self, event: &Event) -> String {
        self.narrator().event(event).text
    }

    /// A label for an answer to the duel's open prompt: "Normal Summon Sangan".
    pub fn label(&self, duel: &Duel, answer: Answer) -> String {
        self.narrator().answer(answer, duel.prompt(), &view_of_the_asked(duel))
    }

    /// Why the duel would refuse an answer now, as a sentence, or `None` if it would take it.
    pub fn why_not(&self, duel: &Duel, answer: Answer) -> Option<String> {
        let refusal = duel.check(answer).err()?;
        Some(self.narrator().why_not(answer, refusal, &view_of_the_asked(duel)))
    }

    fn narrator(&self) -> Narrator {
        Narrator::new(Arc::clone(self.0.pool()), ["A", "B"])
    }
}

fn view_of_the_asked(duel: &Duel) -> View {
    duel.view(Some(duel.prompt().map_or(duel.turn_player(), |prompt| prompt.player)))
}
