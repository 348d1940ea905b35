//! Each screen is a plugin. It imports `app` and `ui`, and asks for another screen only by a message or a state.

pub mod board_editor;
mod compare;
mod deck_builder;
pub mod menu;
pub mod play;
pub mod settings;
mod siding;
mod studio;

use bevy::prelude::*;

/// None of them needs a window.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        (deck_builder::plugin, siding::plugin, studio::plugin, compare::plugin),
        (board_editor::plugin, play::coach::plugin, menu::plugin),
        (play::plugin, play::keep_records, settings::plugin),
    ));
}
