//! The board editor. `draft` is the board and `placing` its edits, `format` turns it into a scenario and back, `state`
//! keeps its history, `storage` its files, and `panels` draws it. `docs/editor.md` is the manual.

mod draft;
mod format;
mod panels;
mod placing;
mod state;
mod storage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::setup::ScriptPlayed;
use super::{Screen, Shelf};
use crate::card::Pool;
use crate::scenario::Scenario;
pub use panels::search;
pub use state::Editor;

/// Opens the editor on a scenario, from any screen. Undo brings back the board that was there.
#[derive(Message, Clone)]
pub struct EditScenario(pub Scenario);

/// Exists while the duel on the screen is one that the editor started.
#[derive(Resource)]
pub struct FromEditor;

pub fn plugin(app: &mut App) {
    app.add_message::<EditScenario>()
        .add_message::<ScriptPlayed>()
        .init_resource::<Editor>()
        .init_resource::<panels::Tools>()
        .add_systems(OnEnter(Screen::Editor), (restore, panels::prepare, forget_the_duel))
        .add_systems(OnEnter(Screen::Failure), forget_the_duel)
        .add_systems(Update, (follow_the_cards.run_if(resource_changed::<Shelf>), open, take_script).chain())
        .add_systems(Last, come_back.run_if(resource_exists::<FromEditor>))
        .add_systems(EguiPrimaryContextPass, panels::show.run_if(in_state(Screen::Editor)));
}

fn open(
    mut requests: MessageReader<EditScenario>,
    mut editor: ResMut<Editor>,
    shelf: Res<Shelf>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    let Some(EditScenario(scenario)) = requests.read().last() else { return };
    editor.restore(&shelf);
    editor.open(scenario, &shelf);
    if *screen.get() != Screen::Editor {
        next.set(Screen::Editor);
    }
}

fn take_script(mut scripts: MessageReader<ScriptPlayed>, mut editor: ResMut<Editor>, shelf: Res<Shelf>) {
    scripts.read().for_each(|ScriptPlayed(played)| editor.take_script(played, &shelf));
}

fn follow_the_cards(
    shelf: Res<Shelf>,
    (mut editor, mut tools): (ResMut<Editor>, ResMut<panels::Tools>),
    mut pool: Local<Option<Arc<Pool>>>,
) {
    if let Some(old) = pool.replace(Arc::clone(shelf.pool())).filter(|old| !Arc::ptr_eq(old, shelf.pool())) {
        editor.renumber(&old, &shelf);
        *tools = default();
    }
}

fn restore(mut editor: ResMut<Editor>, shelf: Res<Shelf>) {
    editor.restore(&shelf);
}

/// Leaving a duel that the editor started leads back to its board.
fn come_back(mut next: ResMut<NextState<Screen>>) {
    if matches!(*next, NextState::Pending(Screen::Menu)) {
        next.set(Screen::Editor);
    }
}

fn forget_the_duel(mut commands: Commands) {
    commands.remove_resource::<FromEditor>();
}
