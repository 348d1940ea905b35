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

use crate::card::Pool;
use crate::client::app::{CurrentLibrary, Open, Screen, ScriptPlayed};
pub use state::Editor;

pub fn plugin(app: &mut App) {
    app.add_message::<ScriptPlayed>()
        .init_resource::<Editor>()
        .init_resource::<panels::Tools>()
        .add_systems(OnEnter(Screen::Editor), (restore, panels::prepare))
        .add_systems(Update, (follow_the_cards.run_if(resource_changed::<CurrentLibrary>), open, take_script).chain())
        .add_systems(EguiPrimaryContextPass, panels::show.run_if(in_state(Screen::Editor)));
}

fn open(
    mut requests: MessageReader<Open>,
    mut editor: ResMut<Editor>,
    library: Res<CurrentLibrary>,
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
) {
    let Some(Open::Board(scenario)) = requests.read().filter(|it| matches!(it, Open::Board(_))).last() else { return };
    editor.restore(&library);
    editor.open(scenario, &library);
    if *screen.get() != Screen::Editor {
        next.set(Screen::Editor);
    }
}

fn take_script(mut scripts: MessageReader<ScriptPlayed>, mut editor: ResMut<Editor>, library: Res<CurrentLibrary>) {
    scripts.read().for_each(|ScriptPlayed(played)| editor.take_script(played, &library));
}

fn follow_the_cards(
    library: Res<CurrentLibrary>,
    (mut editor, mut tools): (ResMut<Editor>, ResMut<panels::Tools>),
    mut pool: Local<Option<Arc<Pool>>>,
) {
    if let Some(old) = pool.replace(Arc::clone(library.pool())).filter(|old| !Arc::ptr_eq(old, library.pool())) {
        editor.renumber(&old, &library);
        *tools = default();
    }
}

fn restore(mut editor: ResMut<Editor>, library: Res<CurrentLibrary>) {
    editor.restore(&library);
}
