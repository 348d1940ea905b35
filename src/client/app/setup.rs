//! What a duel in the window starts from.

use std::sync::Arc;

use bevy::prelude::{Message, Resource};
use clap::ValueEnum;

use crate::bot::Level;
use crate::duel::{Board, DeckCards, PlayerId, Ruleset};
use crate::replay;
use crate::scenario::Scenario;

#[derive(Debug, Clone)]
pub struct DuelSetup {
    pub opening: DuelOpening,
    pub rules: Arc<Ruleset>,
    /// By `PlayerId::index`.
    pub seats: [Seat; 2],
    /// Against a bot its hand is always hidden.
    pub hands: Hands,
}

#[derive(Debug, Clone)]
pub enum DuelOpening {
    Decks {
        decks: [DeckCards; 2],
        /// The decks' names.
        names: [String; 2],
        first: PlayerId,
        seed: u64,
    },
    /// A scenario's board.
    Board { title: String, board: Board },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seat {
    Human,
    Bot(Level),
    /// Played by the coach, with every card in sight.
    Script,
}

impl Seat {
    /// The seat that a file gives to the bot of this name, or to none.
    pub fn of(bot: Option<&str>) -> Self {
        bot.map_or(Self::Human, |level| Self::Bot(Level::from_str(level, true).unwrap_or(Level::Easy)))
    }

    pub fn bot_name(self) -> Option<String> {
        self.level().map(|level| level.to_string())
    }

    pub fn level(self) -> Option<Level> {
        if let Self::Bot(level) = self { Some(level) } else { None }
    }

    /// What the players of a duel between decks are called on the screen.
    pub fn names(seats: [Self; 2]) -> [&'static str; 2] {
        match seats {
            [Self::Human, Self::Bot(_)] => ["You", "Bot"],
            [Self::Bot(_), Self::Human] => ["Bot", "You"],
            [Self::Bot(_), Self::Bot(_)] => ["Bot 1", "Bot 2"],
            [Self::Human, Self::Script] => ["You", "Opponent"],
            [Self::Script, Self::Human] => ["Opponent", "You"],
            _ => ["Player 1", "Player 2"],
        }
    }
}

/// How two people share the screen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hands {
    Open,
    Hidden,
}

/// The editor's board and script, while the duel on the screen is played from them.
#[derive(Resource)]
pub struct EditorsScenario(pub Scenario);

/// That board, with the line and captions that were made on it as its script.
#[derive(Message)]
pub struct ScriptPlayed(pub Scenario);

impl DuelSetup {
    /// A board for both seats to play with open hands.
    pub fn from_board(title: String, board: Board, rules: Arc<Ruleset>) -> Self {
        Self { opening: DuelOpening::Board { title, board }, rules, seats: [Seat::Human; 2], hands: Hands::Open }
    }

    /// The duel that a replay holds.
    pub fn of(start: &replay::Start) -> Self {
        let opening = match start.opening.clone() {
            replay::Opening::Decks { decks, names, first, seed } => DuelOpening::Decks { decks, names, first, seed },
            replay::Opening::Board(board) => DuelOpening::Board { title: start.title.clone(), board },
        };
        let seats = start.bots.each_ref().map(|bot| Seat::of(bot.as_deref()));
        let hands = if start.hidden_hands { Hands::Hidden } else { Hands::Open };
        Self { opening, rules: Arc::clone(&start.rules), seats, hands }
    }

    /// What its timeline and its replay start from.
    pub fn start(&self) -> replay::Start {
        let rules = Arc::clone(&self.rules);
        let start = match self.opening.clone() {
            DuelOpening::Decks { decks, names, first, seed } => {
                replay::Start::new(replay::Opening::Decks { decks, names, first, seed }, rules)
            }
            DuelOpening::Board { title, board } => {
                replay::Start { title, ..replay::Start::new(replay::Opening::Board(board), rules) }
            }
        };
        replay::Start {
            players: self.player_names().map(str::to_owned),
            bots: self.seats.map(Seat::bot_name),
            hidden_hands: self.hands == Hands::Hidden,
            ..start
        }
    }

    /// What the players are called on the screen.
    pub fn player_names(&self) -> [&'static str; 2] {
        match (self.seats, &self.opening) {
            ([Seat::Human, Seat::Human] | [Seat::Script, Seat::Script], DuelOpening::Board { .. }) => {
                ["Player A", "Player B"]
            }
            (seats, _) => Seat::names(seats),
        }
    }

    pub fn seed(&self) -> u64 {
        match &self.opening {
            DuelOpening::Decks { seed, .. } => *seed,
            DuelOpening::Board { board, .. } => board.seed,
        }
    }

    /// Whether it is an exercise.
    pub fn is_scripted(&self) -> bool {
        self.seats.contains(&Seat::Script)
    }

    pub fn is_between_bots(&self) -> bool {
        self.seats.iter().all(|seat| seat.level().is_some())
    }
}
