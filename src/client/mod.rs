//! The window. Each screen is a plugin; this module starts them.

mod autosave;
mod builder;
mod canvas;
mod coach;
mod compare;
mod editor;
mod file_picker;
#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod harness;
mod headless;
mod history;
mod keyboard;
mod loading;
mod menu;
#[cfg(test)]
mod monkey;
mod notices;
mod ongoing_match;
mod open;
mod overlay;
mod pictures;
mod play;
mod series;
mod settings;
mod setup;
mod studio;
mod surfaces;
mod theme;
mod widgets;
mod window;

use std::path::PathBuf;
use std::sync::Arc;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

pub use headless::Headless;
pub use setup::{DuelSetup, Hands, Opening, Seat};
pub use window::ClientError;

use crate::duel::Ruleset;
use crate::face::Appearance;
use crate::library::{Library, Listed};
use open::Open;
use overlay::Overlay;

/// What the window shows first.
#[derive(Debug, Clone)]
pub enum Start {
    Menu,
    Duel(Box<DuelSetup>),
    /// A scenario, a replay, a deck or a card file.
    File(PathBuf),
}

#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Screen {
    #[default]
    Loading,
    /// Shows the `loading::Failure`.
    Failure,
    Menu,
    Builder,
    Duel,
    /// Between the duels of a match.
    Siding,
    Editor,
    Studio,
}

/// The cards, decks, rulesets and assets. The studio replaces it when a set has changed, which renumbers the cards.
#[derive(Resource, Clone, Deref)]
struct Shelf(Arc<Library>);

/// Opens the duel screen, from any other.
#[derive(Message, Clone)]
struct StartDuel(DuelSetup);

/// Opens the window, and returns when it is closed. `rules` is chosen in the menu, and scenario files are run under it.
pub fn run(library: Library, rules: Option<Listed<Arc<Ruleset>>>, start: Start) -> Result<(), ClientError> {
    let appearance = Appearance { in_window: true, ..library.appearance().clone() };
    let shelf = Shelf(Arc::new(library.with_appearance(appearance)));
    let mut app = App::new();
    loading::register_source(&mut app, &shelf);
    app.insert_resource(shelf).add_plugins(settings::keep);
    let size = app.world().resource::<settings::Preferences>().window;
    window::open(&mut app, size)?;
    if let Some(rules) = rules {
        app.insert_resource(open::GivenRules(rules));
    }
    app.init_state::<Screen>().add_plugins((canvas::plugin, loading::plugin(start), pictures::plugin, screens));
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(ClientError::Stopped),
    }
}

/// Every screen. None of them needs a window.
fn screens(app: &mut App) {
    app.add_message::<StartDuel>().add_plugins((
        (builder::plugin, series::plugin),
        (studio::plugin, compare::plugin, notices::plugin),
        (editor::plugin, coach::plugin, menu::plugin, open::plugin),
        (play::plugin, play::keep_records, settings::plugin),
    ));
    // The systems are so short that handing them to other threads costs more than it saves.
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
