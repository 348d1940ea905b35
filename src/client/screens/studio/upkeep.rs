//! What the studio does besides drawing: opening sets, saving, reloading, and giving the window the changed cards.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::{Desk, Request, Tab};
use crate::client::app::{CurrentLibrary, Open, Screen};
use crate::client::ui::job;
use crate::client::ui::notices::{Done, Notices};
use crate::client::ui::pictures::{Artwork, Pictures};
use crate::face::Faces;
use crate::studio::bundle::Bundle;
use crate::studio::{Studio, Watcher};

#[derive(Resource, Default)]
pub(super) struct Upkeep {
    has_opened_a_set: bool,
    /// A duel keeps the `CurrentLibrary` that it began with, so the changes wait for the menu.
    left_for_a_duel: bool,
    watcher: Option<Watcher>,
    /// The revision for which a save was last asked.
    noted: u64,
    /// The revision that could not be saved, of which the user has been told.
    refused: Option<u64>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Upkeep>()
        .init_resource::<Notices>()
        .add_message::<RequestRedraw>()
        .add_systems(OnEnter(Screen::Studio), enter)
        .add_systems(OnExit(Screen::Studio), (save, rest).chain())
        .add_systems(OnExit(Screen::Studio), publish.after(rest).run_if(not(in_state(Screen::Duel))))
        .add_systems(OnEnter(Screen::Menu), publish.run_if(|upkeep: Res<Upkeep>| upkeep.left_for_a_duel))
        .add_systems(Update, obey)
        .add_systems(PostUpdate, keep_up.run_if(in_state(Screen::Studio)));
}

/// Closing the window loses no edit.
impl Drop for Desk {
    fn drop(&mut self) {
        if !std::thread::panicking()
            && !self.studio.is_saved()
            && let Err(error) = self.studio.save()
        {
            error!("{error}");
        }
    }
}

fn enter(mut desk: ResMut<Desk>, mut upkeep: ResMut<Upkeep>) {
    if !std::mem::replace(&mut upkeep.has_opened_a_set, true) {
        desk.studio = Studio::open_latest(desk.studio.library());
    }
}

fn rest(mut upkeep: ResMut<Upkeep>, screen: Res<State<Screen>>) {
    (upkeep.watcher, upkeep.left_for_a_duel) = (None, *screen.get() == Screen::Duel);
}

fn save(mut desk: ResMut<Desk>, mut notices: ResMut<Notices>, mut upkeep: ResMut<Upkeep>) {
    if let Err(error) = desk.studio.save()
        && upkeep.refused.replace(desk.studio.revision()) != upkeep.refused
    {
        notices.fail("The set is not saved", error);
    }
    let backups: Vec<_> = desk.studio.take_backups().iter().map(|path| path.display().to_string()).collect();
    if !backups.is_empty() {
        notices.warn("A file with comments or a fault was rewritten. Its copy is", backups);
    }
}

/// Replaces the `CurrentLibrary`, and the faces drawn from it.
pub(super) fn publish(
    (mut desk, mut upkeep): (ResMut<Desk>, ResMut<Upkeep>),
    mut library: ResMut<CurrentLibrary>,
    mut commands: Commands,
) {
    upkeep.left_for_a_duel = false;
    *library = CurrentLibrary(Arc::new(desk.studio.publish().clone()));
    commands.run_system_cached(redraw_faces);
}

pub(super) fn redraw_faces(
    library: Res<CurrentLibrary>,
    artwork: Option<ResMut<Artwork>>,
    (mut pictures, mut notices): (ResMut<Pictures>, ResMut<Notices>),
) {
    pictures.forget();
    let Some(mut artwork) = artwork else { return };
    match Faces::open(&library) {
        Ok(faces) => artwork.faces = Arc::new(faces),
        Err(error) => notices.fail("The cards keep their old faces", error),
    }
}

fn keep_up(
    mut commands: Commands,
    (desk, mut upkeep): (Res<Desk>, ResMut<Upkeep>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (watched, revision) = (desk.studio.watched(), desk.studio.revision());
    let is_edited = std::mem::replace(&mut upkeep.noted, revision) != revision;
    upkeep.watcher.take_if(|watcher| watcher.path != watched);
    let watcher = upkeep.watcher.get_or_insert_with(|| Watcher::new(watched.to_owned(), job::wake_the_window));
    if is_edited {
        watcher.ring_soon();
    }
    let has_rung = watcher.has_rung();
    if has_rung {
        commands.run_system_cached(save);
    }
    if has_rung || is_edited || desk.request.is_some() {
        redraw.write(RequestRedraw);
    }
}

fn obey(
    mut commands: Commands,
    mut messages: MessageReader<Open>,
    (mut desk, mut upkeep, mut notices): (ResMut<Desk>, ResMut<Upkeep>, ResMut<Notices>),
    (screen, mut next): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let asked = messages.read().filter_map(|message| match message {
        Open::Set(folder) => Some(Request::OpenSet(folder.clone())),
        Open::Cards(path) => Some(Request::OpenFile(path.clone())),
        Open::SetFile(path) => Some(Request::Unpack(path.clone())),
        _ => None,
    });
    let Some(request) = asked.last().or_else(|| desk.request.take()) else { return };
    redraw.write(RequestRedraw);
    if matches!(request, Request::Leave) {
        return next.set(Screen::Menu);
    }
    if let Err(error) = desk.studio.save() {
        return notices.fail("The open set is not saved, so it stays open", error);
    }
    let library = desk.studio.library().clone().with_sets();
    match request {
        Request::OpenSet(folder) => desk.studio = Studio::open(&library, &folder),
        Request::OpenFile(path) => desk.studio = Studio::open_file(&library, &path),
        // The save above matters here too: a new set has no folder until then, and a namesake would take its place.
        Request::Unpack(path) => {
            return notices.run("Unpacking the set", "It cannot be opened", move || {
                Bundle::open(&path)?.unpack(&library).map(|folder| Done::Open(Box::new(Open::Set(folder))))
            });
        }
        Request::NewSet(name) => {
            desk.studio = Studio::new(&library, &name);
            desk.studio.establish().unwrap_or_else(|error| notices.fail("The set is not saved", error));
        }
        Request::RemoveSet => match desk.studio.remove_set() {
            Ok(place) => notices.warn("The set's folder has been moved to", vec![place.display().to_string()]),
            Err(error) => notices.fail("The set cannot be removed", error),
        },
        Request::Leave => {}
    }
    (desk.tab, desk.dialog, upkeep.has_opened_a_set) = (Tab::Card, None, true);
    // A duel on the screen is still drawn from the old library. Leaving the studio brings that up to date.
    if *screen.get() == Screen::Studio {
        commands.run_system_cached(publish);
    } else {
        next.set(Screen::Studio);
    }
}
