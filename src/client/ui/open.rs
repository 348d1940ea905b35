//! Finds out what a file is that was dropped or named, and asks for the screen that suits it.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, RequestRedraw};

use super::notices::Notices;
use crate::client::app::{CurrentLibrary, GivenRules, Open, Overlay, Screen};
use crate::document::Document;
use crate::duel::Ruleset;
use crate::files::FileError;
use crate::library::{Library, Listed};

pub fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>().add_systems(Update, (take_drops, open_files).chain());
}

/// The studio has uses of its own for some files, and passes on the rest.
fn take_drops(mut drops: MessageReader<FileDragAndDrop>, screen: Res<State<Screen>>, mut open: MessageWriter<Open>) {
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let is_wanted = !matches!(screen.get(), Screen::Loading | Screen::Failure | Screen::Studio);
    open.write_batch(dropped.last().filter(|_| is_wanted).map(Open::File));
}

fn open_files(
    mut commands: Commands,
    mut requests: MessageReader<Open>,
    (library, given): (Res<CurrentLibrary>, Option<Res<GivenRules>>),
    mut notices: ResMut<Notices>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for request in requests.read() {
        let Open::File(path) = request else { continue };
        let rules = given.as_ref().and_then(|given| given.0.content.clone().ok());
        notices.dismiss();
        open_file(&mut commands, path, &library, rules)
            .unwrap_or_else(|error| notices.fail("It cannot be opened", error));
        redraw.write(RequestRedraw);
    }
}

fn open_file(
    commands: &mut Commands,
    path: &Path,
    library: &Library,
    rules: Option<Arc<Ruleset>>,
) -> Result<(), FileError> {
    match Document::read(path, library)? {
        Document::Scenario(file) => {
            let rules = rules.map_or_else(|| file.first_ruleset(library), Ok)?;
            commands.write_message(Open::Lesson { file: *file, rules });
        }
        Document::Replay => _ = commands.write_message(Open::Replay(path.to_owned())),
        Document::Deck(deck) => {
            let key = path.display().to_string();
            commands.write_message(Open::Deck(Listed { key, built_in: false, content: Ok(deck) }.into()));
        }
        Document::BanLists => _ = commands.write_message(Open::BanLists(path.to_owned())),
        Document::Set => _ = commands.write_message(Open::SetFile(path.to_owned())),
        Document::Cards => _ = commands.write_message(Open::Cards(path.to_owned())),
    }
    commands.insert_resource(Overlay::None);
    Ok(())
}
