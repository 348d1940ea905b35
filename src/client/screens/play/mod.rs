//! The duel screen. Each frame runs the `DuelSystems` in order, with Bevy's state transitions before `Animate`. The
//! panels then read the result and send `DuelRequest`s for the next frame.

mod closing;
pub mod coach;
mod components;
mod cues;
mod drive;
mod early_clicks;
mod editors_lines;
mod focus;
mod geometry;
mod matches;
mod motion;
mod moves;
mod opening;
mod panels;
mod prompts;
mod requests;
mod saving;
mod session;
mod shown;
mod sprites;
mod states;
mod sync;
#[cfg(test)]
mod tests;
mod watch;

use bevy::prelude::*;

use crate::client::app::{Overlay, Preferences, Screen};
pub use closing::keep_records;
use cues::Playback;
use focus::Focus;
use session::Session;
use shown::Shown;

/// What a client with no window uses to play a duel.
pub(in crate::client) mod headless {
    #[cfg(test)]
    pub use super::motion::Pose;
    pub use super::requests::{DuelRequest, Reply};
    pub use super::session::Session;
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum DuelSystems {
    /// Puts a new session on the screen.
    Begin,
    /// Carries out what the panels asked for.
    Input,
    /// Advances the duel by at most one priority step.
    Step,
    /// Writes the components and the resources of `shown`.
    Sync,
    /// Plays the scenes on, and chooses the next states.
    Transition,
    /// Moves and lights the cards.
    Animate,
    /// Writes files, and leaves the screen.
    Keep,
}

/// Marks every entity that goes when the duel does.
#[derive(Component, Default)]
struct OnTable;

pub fn plugin(app: &mut App) {
    use DuelSystems::{Animate, Begin, Input, Keep, Step, Sync, Transition};
    let in_a_duel = (Input, Step, Sync, Transition).chain().run_if(resource_exists::<Session>);
    app.init_resource::<Preferences>()
        .init_resource::<Overlay>()
        .init_resource::<Focus>()
        .init_resource::<Playback>()
        .configure_sets(PreUpdate, (Begin, in_a_duel).chain())
        .configure_sets(PreUpdate, Transition.run_if(resource_exists::<Shown>))
        .configure_sets(Update, (Animate.run_if(resource_exists::<Shown>), Keep.run_if(resource_exists::<Session>)))
        .add_systems(OnExit(Screen::Duel), clear_table)
        .add_plugins((opening::plugin, requests::plugin, drive::plugin, watch::plugin, early_clicks::plugin))
        .add_plugins((shown::plugin, sync::plugin, moves::plugin, states::plugin))
        .add_plugins((cues::plugin, motion::plugin, sprites::plugin, panels::plugin))
        .add_plugins((saving::plugin, editors_lines::plugin, matches::plugin, closing::plugin));
}

fn clear_table(mut commands: Commands, entities: Query<Entity, With<OnTable>>) {
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.remove_resource::<Session>();
    commands.remove_resource::<Shown>();
}
