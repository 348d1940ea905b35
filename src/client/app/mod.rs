//! What every screen knows: which screen is up, the library, the player's choices, and how to ask for another screen.
//! Nothing here draws, and it imports no other part of the client.

mod looks;
mod messages;
pub mod ongoing_match;
mod preferences;
pub mod rulebook;
mod setup;
mod syllabus;

use std::sync::Arc;

use bevy::prelude::*;

pub use looks::InDuels;
pub use messages::{Open, ReturnTo, StartDuel, StartExercise};
pub use preferences::{Asking, Preferences, Scale, Speed, WindowSize};
pub use rulebook::{GivenRules, Rulebook};
pub use setup::{DuelOpening, DuelSetup, EditorsScenario, Hands, ScriptPlayed, Seat};
pub use syllabus::Syllabus;

use crate::library::Library;

#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    /// Shows the file that keeps the window from starting.
    Failure,
    Menu,
    Builder,
    Duel,
    /// Between the duels of a match.
    Siding,
    Editor,
    Studio,
}

/// A page that covers the screen that is up, and gives it back as it was.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Comparison,
    Settings,
    Keys,
}

impl Overlay {
    /// Whether it is a page that is drawn in place of the screen.
    pub fn is_a_page(self) -> bool {
        matches!(self, Self::Settings | Self::Keys)
    }
}

/// The cards, decks, rulesets and assets. The studio replaces it when a set has changed, which renumbers the cards.
#[derive(Resource, Clone, Deref)]
pub struct CurrentLibrary(pub Arc<Library>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlay>().add_plugins(messages::plugin);
}
