//! Keeps the record of a duel, and closes it when the players leave or the rules panic.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::requests::DuelRequest;
use super::session::Session;
use super::watch::Lines;
use super::{DuelSystems, matches};
use crate::client::app::ongoing_match::{self, OngoingMatch};
use crate::client::app::{CurrentLibrary, Open, Screen, StartDuel};
use crate::client::ui::notices::Notices;

pub fn plugin(app: &mut App) {
    app.add_message::<Open>()
        .add_systems(Update, leave.in_set(DuelSystems::Keep))
        .add_systems(Last, abandon.run_if(resource_exists::<Session>));
}

/// Writes every duel and match to the data folder as it goes.
pub fn keep_records(app: &mut App) {
    let keep_match = || matches::keep_file.run_if(resource_exists::<OngoingMatch>);
    app.add_systems(Update, record.in_set(DuelSystems::Keep).before(leave))
        .add_systems(Last, keep_match())
        .add_systems(OnExit(Screen::Siding), keep_match().before(ongoing_match::put_away));
}

pub fn record(
    (mut session, mut lines): (ResMut<Session>, ResMut<Lines>),
    library: Res<CurrentLibrary>,
    mut notices: ResMut<Notices>,
) {
    for session in lines.parked_mut().chain([&mut *session]) {
        if let Some(Err(error)) = session.guard_mut(|session| session.keep_record(&library)) {
            notices.fail("This duel is no longer recorded", error);
        }
        session.keep_captions(&library).unwrap_or_else(|error| notices.fail("The captions could not be saved", error));
    }
}

pub fn leave(
    mut commands: Commands,
    mut requests: MessageReader<DuelRequest>,
    (mut session, mut lines): (ResMut<Session>, ResMut<Lines>),
    library: Res<CurrentLibrary>,
    mut notices: ResMut<Notices>,
    mut screen: ResMut<NextState<Screen>>,
) {
    for request in requests.read().filter(|request| {
        matches!(request, DuelRequest::Leave | DuelRequest::Rematch | DuelRequest::NextDuel | DuelRequest::Edit)
    }) {
        notices.dismiss();
        for session in lines.parked_mut().chain([&mut *session]) {
            session.close_record().unwrap_or_else(|error| notices.fail("The replay could not be finished", error));
        }
        match request {
            DuelRequest::Rematch => _ = commands.write_message(StartDuel(session.rematch())),
            DuelRequest::NextDuel => commands.run_system_cached(matches::go_on),
            DuelRequest::Edit => {
                let lesson = lines.lesson.as_ref().map(|file| file.scenario.clone());
                if let Some(board) = lesson.or_else(|| session.board(&library)) {
                    commands.write_message(Open::Board(board.into()));
                }
            }
            _ => screen.set(Screen::Menu),
        }
    }
}

/// What a player is told of a panic.
pub fn bug(fault: &str) -> String {
    format!("This is a bug in Spellspeed: {fault}")
}

/// Leaves a duel in which the rules have panicked, and tells where its replay is.
fn abandon(
    mut commands: Commands,
    (mut session, library): (ResMut<Session>, Res<CurrentLibrary>),
    (mut notices, mut screen): (ResMut<Notices>, ResMut<NextState<Screen>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(fault) = session.fault().map(bug) else { return };
    let heading = "The duel cannot go on";
    match session.rescue(&library) {
        Ok(path) => {
            let text =
                format!("Its replay is saved as {}\nPlease send that file with a report.\n{fault}", path.display());
            notices.fail(heading, text);
            notices.shown.iter_mut().for_each(|notice| notice.saved = Some(path.clone()));
        }
        Err(error) => notices.fail(heading, format!("Its replay could not be saved: {error}\n{fault}")),
    }
    notices.shown.iter().for_each(|notice| error!("{heading}. {}", notice.text));
    commands.run_system_cached(super::clear_table);
    screen.set(Screen::Menu);
    redraw.write(RequestRedraw);
}
