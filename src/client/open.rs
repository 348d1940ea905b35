//! Opens a lesson, a replay or any file in the screen that suits it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::{FileDragAndDrop, RequestRedraw};

use super::builder::Build;
use super::notices::Notices;
use super::studio::{Request, takes_dropped};
use super::{Overlay, Screen, Shelf};
use crate::deck::Deck;
use crate::document::Document;
use crate::duel::Ruleset;
use crate::files::FileError;
use crate::library::{Library, Listed};
use crate::scenario::ScenarioFile;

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
    File(PathBuf),
    /// One of the user's sets, by its folder.
    Set(PathBuf),
}

/// Shows the duel set-up, with this deck in the first seat.
#[derive(Message, Debug, Clone)]
pub struct ChooseDeck(pub Listed<Deck>);

/// The ruleset that `--rules` names.
#[derive(Resource, Debug, Clone)]
pub struct GivenRules(pub Listed<Arc<Ruleset>>);

pub fn plugin(app: &mut App) {
    let is_ready = |screen: Res<State<Screen>>| !matches!(screen.get(), Screen::Loading | Screen::Failure);
    app.init_resource::<Overlay>()
        .add_message::<Open>()
        .add_message::<Build>()
        .add_message::<Request>()
        .add_message::<FileDragAndDrop>()
        .add_systems(Update, (take_drops.run_if(is_ready), open_files).chain());
}

fn take_drops(mut drops: MessageReader<FileDragAndDrop>, screen: Res<State<Screen>>, mut open: MessageWriter<Open>) {
    let dropped = drops.read().filter_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let dropped = dropped.filter(|path| *screen.get() != Screen::Studio || !takes_dropped(path));
    open.write_batch(dropped.last().map(Open::File));
}

fn open_files(
    mut commands: Commands,
    mut requests: MessageReader<Open>,
    (shelf, given): (Res<Shelf>, Option<Res<GivenRules>>),
    mut notices: ResMut<Notices>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for request in requests.read() {
        if let Open::Set(folder) = request {
            commands.write_message(Request::OpenSet(folder.clone()));
            redraw.write(RequestRedraw);
        }
        let Open::File(path) = request else { continue };
        let rules = given.as_ref().and_then(|given| given.0.content.clone().ok());
        notices.dismiss();
        open_file(&mut commands, path, &shelf, rules)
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
            commands.write_message(Build::Deck(Listed { key, built_in: false, content: Ok(deck) }.into()));
        }
        Document::BanLists => _ = commands.write_message(Build::BanLists(path.to_owned())),
        Document::Set => _ = commands.write_message(Request::Unpack(path.to_owned())),
        Document::Cards => _ = commands.write_message(Request::OpenFile(path.to_owned())),
    }
    commands.insert_resource(Overlay::None);
    Ok(())
}
