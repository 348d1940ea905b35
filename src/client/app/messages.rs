//! How one screen asks for another. The screen that is asked for reads the message, and puts itself up.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;

use super::{DuelSetup, Screen};
use crate::deck::Deck;
use crate::duel::Ruleset;
use crate::exercise::Exercise;
use crate::library::Listed;
use crate::scenario::{Scenario, ScenarioFile};

/// It switches the screen, or else says what is wrong.
#[derive(Message, Debug, Clone)]
pub enum Open {
    /// A scenario to watch, or with no script to play.
    Lesson {
        file: ScenarioFile,
        rules: Arc<Ruleset>,
    },
    Compare {
        file: ScenarioFile,
        rules: [Arc<Ruleset>; 2],
    },
    Replay(PathBuf),
    /// An unfinished replay, to play on from its last decision.
    Resume(PathBuf),
    /// An unfinished match, to go on with from where it stopped.
    Match(PathBuf),
    /// Of any kind. It is read, and asked for again as what it is.
    File(PathBuf),
    /// One of the user's sets, by its folder.
    Set(PathBuf),
    /// A set as one file, which becomes a set of the user's.
    SetFile(PathBuf),
    /// Any card file, in the studio.
    Cards(PathBuf),
    /// In the deck builder: a deck of the library's, or one that was read from a file elsewhere.
    Deck(Box<Listed<Deck>>),
    /// A file of ban lists, for the deck builder to check decks against.
    BanLists(PathBuf),
    /// The duel set-up, with this deck in the first seat.
    DuelWith(Box<Listed<Deck>>),
    /// In the board editor.
    Board(Box<Scenario>),
}

/// Opens the duel screen, from any other.
#[derive(Message, Clone)]
pub struct StartDuel(pub DuelSetup);

/// Opens an exercise on the duel screen.
#[derive(Message, Clone)]
pub struct StartExercise {
    pub exercise: Arc<Exercise>,
    /// The solution plays by itself.
    pub demonstration: bool,
}

/// Inserted with a `StartDuel`: where leaving that duel leads, in place of the menu.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReturnTo {
    Editor,
    Studio,
}

impl ReturnTo {
    /// For the button that leaves the duel.
    pub fn label(self) -> &'static str {
        match self {
            Self::Editor => "Back to the editor",
            Self::Studio => "Back to the studio",
        }
    }
}

pub fn plugin(app: &mut App) {
    let forget = |mut commands: Commands| commands.remove_resource::<ReturnTo>();
    app.add_message::<Open>()
        .add_message::<StartDuel>()
        .add_message::<StartExercise>()
        .add_systems(OnExit(Screen::Duel), forget)
        // The duel may have failed to start.
        .add_systems(OnEnter(Screen::Menu), forget)
        .add_systems(Last, go_back.run_if(resource_exists::<ReturnTo>.and_then(in_state(Screen::Duel))));
}

fn go_back(way: Res<ReturnTo>, mut next: ResMut<NextState<Screen>>) {
    if matches!(*next, NextState::Pending(Screen::Menu)) {
        next.set(match *way {
            ReturnTo::Editor => Screen::Editor,
            ReturnTo::Studio => Screen::Studio,
        });
    }
}
