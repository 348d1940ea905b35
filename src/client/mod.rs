//! The window, in three layers: `app`, `ui` and `screens`. The modules beside them put the layers together.

mod app;
#[cfg(test)]
mod fuzz;
#[cfg(test)]
mod harness;
mod headless;
mod keyboard;
mod loading;
#[cfg(test)]
mod monkey;
mod screens;
mod start;
mod ui;
mod window;

use std::sync::Arc;

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

pub use app::{DuelOpening, DuelSetup, Hands, Seat};
pub use headless::Headless;
pub use loading::load;
pub use start::Start;
pub use window::ClientError;

use crate::duel::Ruleset;
use crate::face::Appearance;
use crate::library::{Library, Listed};
use app::{CurrentLibrary, GivenRules, Preferences, Screen};
use screens::settings;
use ui::{canvas, notices, open, pictures};

/// Opens the window, and returns when it is closed. `rules` is chosen in the menu, and scenario files are run under it.
pub fn run(library: Library, rules: Option<Listed<Arc<Ruleset>>>, start: Start) -> Result<(), ClientError> {
    let appearance = Appearance { in_window: true, ..library.appearance().clone() };
    let library = CurrentLibrary(Arc::new(library.with_appearance(appearance)));
    let mut app = App::new();
    app.insert_resource(library).add_plugins(settings::keep);
    let size = app.world().resource::<Preferences>().window;
    window::open(&mut app, size)?;
    if let Some(rules) = rules {
        app.insert_resource(GivenRules(rules));
    }
    app.init_state::<Screen>().add_plugins((canvas::plugin, start::plugin(start), pictures::plugin, layers));
    let exit = app.run();
    ui::job::finish_writing();
    match exit {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(ClientError::Stopped),
    }
}

/// All that needs no window.
fn layers(app: &mut App) {
    app.add_plugins((app::plugin, notices::plugin, open::plugin, screens::plugin));
    run_on_one_thread(app);
}

/// The systems are so short that handing them to other threads costs more than it saves.
fn run_on_one_thread(app: &mut App) {
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
}
