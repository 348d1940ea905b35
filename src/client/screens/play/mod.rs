//! The duel screen. A frame runs Input, Step, Sync and Animate; the panels then read the result and send `Request`s.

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
mod products;
mod session;
mod sprites;
mod sync;
#[cfg(test)]
mod tests;
mod watch;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::client::app::{Overlay, Preferences, Screen};
use crate::duel::Timing;
pub use closing::keep_records;
use session::Session;

/// What the coach and the headless window see and use of this screen.
pub(in crate::client) mod for_coach {
    pub use super::components::Card;
    pub use super::cues::Playback;
    pub use super::drive::{Reply, Request};
    pub use super::focus::Focus;
    pub use super::geometry::Geometry;
    pub use super::motion::Pose;
    pub use super::session::Session;
    pub use super::sync::Shown;
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pace {
    /// Carries out what the panels asked for.
    Input,
    /// Advances the duel by at most one priority step.
    Step,
    /// Writes the components from the view.
    Sync,
    Animate,
}

/// The box of the timing chart that the duel is in.
#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct ChartBox(Timing);

/// Marks every entity that goes when the duel does.
#[derive(Component, Default)]
struct OnTable;

pub fn plugin(app: &mut App) {
    let paces = (Pace::Input, Pace::Step, Pace::Sync, Pace::Animate).chain();
    app.init_state::<ChartBox>()
        .init_resource::<Preferences>()
        .init_resource::<Overlay>()
        .configure_sets(Update, paces.run_if(resource_exists::<Session>))
        .configure_sets(Update, Pace::Animate.run_if(resource_exists::<sync::Shown>))
        .add_systems(OnExit(Screen::Duel), clear_table)
        .add_systems(
            EguiPrimaryContextPass,
            panels::show.run_if(resource_exists::<sync::Shown>).run_if(resource_equals(Overlay::None)),
        )
        .add_plugins((opening::plugin, watch::plugin, products::plugin, closing::plugin))
        .add_plugins((early_clicks::plugin, editors_lines::plugin, matches::plugin))
        .add_plugins((drive::plugin, sync::plugin, moves::plugin, cues::plugin, motion::plugin, sprites::plugin));
}

fn clear_table(mut commands: Commands, entities: Query<Entity, With<OnTable>>) {
    entities.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.remove_resource::<Session>();
    commands.remove_resource::<sync::Shown>();
}
