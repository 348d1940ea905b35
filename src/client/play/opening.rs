//! Puts a session on the screen: a new duel, a board, a lesson, a replay or a resumed duel.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::closing::bug;
use super::session::Session;
use super::watch::Lines;
use super::{Pace, clear_table, components, cues, focus};
use crate::client::notices::Notices;
use crate::client::pictures::Pictures;
use crate::client::settings::Preferences;
use crate::client::{DuelSetup, Open, Screen, Shelf, StartDuel};
use crate::duel::{Ruleset, SetupError};
use crate::files::FileError;
use crate::library::Library;
use crate::replay::{Recorder, Replay, Timeline};
use crate::scenario::{Scenario, ScenarioFile};
use crate::simulate::panics;

/// A session, with what its viewer should be told.
type Opened = Result<(Session, Vec<String>), FileError>;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_message::<Open>()
        .add_systems(Update, (begin, open).chain().before(Pace::Input))
        .add_systems(OnExit(Screen::Duel), |mut pictures: ResMut<Pictures>| pictures.draw_from(None));
}

fn begin(
    mut commands: Commands,
    mut requests: MessageReader<StartDuel>,
    shelf: Res<Shelf>,
    mut notices: ResMut<Notices>,
) {
    let Some(StartDuel(setup)) = requests.read().last() else { return };
    match panics::catch(|| Session::new(shelf.pool(), setup.clone())) {
        Ok(Ok(session)) => commands.run_system_cached_with(seat, (session, None)),
        Ok(Err(error)) => notices.fail("The duel cannot start", error),
        Err(fault) => notices.fail("The duel cannot start", bug(&fault)),
    }
}

fn open(
    mut commands: Commands,
    mut requests: MessageReader<Open>,
    (shelf, preferences): (Res<Shelf>, Res<Preferences>),
    mut notices: ResMut<Notices>,
) {
    let is_mine = |request: &&Open| !matches!(request, Open::Compare { .. } | Open::File(_) | Open::Set(_));
    let Some(request) = requests.read().filter(is_mine).last() else { return };
    let opened = match panics::catch(|| session_for(request, &shelf, preferences.full_log)) {
        Ok(Some(opened)) => opened,
        Ok(None) => return,
        Err(fault) => return notices.fail("It cannot be opened", bug(&fault)),
    };
    match opened {
        Ok((session, notes)) => {
            notices.warn("Before you watch", notes);
            let lesson = if let Open::Lesson { file, .. } = request { Some(file.clone()) } else { None };
            commands.run_system_cached_with(seat, (session, lesson));
        }
        Err(error) => notices.fail("It cannot be opened", error),
    }
}

fn session_for(request: &Open, library: &Library, every_pass: bool) -> Option<Opened> {
    Some(match request {
        Open::Lesson { file, rules } if file.scenario.script.is_empty() => board(file, rules, library),
        Open::Lesson { file, rules } => lesson(file, rules, library, every_pass),
        Open::Replay(path) => Replay::read(path).and_then(|replay| replay.watch(library)).and_then(|watch| {
            let notes = watch.notices();
            Ok((Session::watching(watch.timeline, library, every_pass).map_err(in_file(path))?, notes))
        }),
        Open::Resume(path) => Recorder::resume(library, path)
            .and_then(|resumed| Ok((Session::resuming(library, resumed).map_err(in_file(path))?, Vec::new()))),
        _ => return None,
    })
}

fn in_file(file: impl AsRef<std::path::Path>) -> impl FnOnce(SetupError) -> FileError {
    move |error| FileError::new(file, error.to_string())
}

fn board(file: &ScenarioFile, rules: &Arc<Ruleset>, library: &Library) -> Opened {
    // This names the line of a card that cannot be laid out.
    file.start(library.pool(), rules)?;
    let board = file.scenario.board(library.pool(), Scenario::filler(library)?);
    let board = board.map_err(|flaw| FileError::new(&file.file, flaw.cause))?;
    let setup = DuelSetup::from_board(file.scenario.title.clone(), board, Arc::clone(rules));
    Ok((Session::new(library.pool(), setup).map_err(in_file(&file.file))?, Vec::new()))
}

fn lesson(file: &ScenarioFile, rules: &Arc<Ruleset>, library: &Library, every_pass: bool) -> Opened {
    let (line, run) = Timeline::of_scenario(file, library, rules)?;
    let failed = run.failure.map(|failure| {
        let report = file.report(&failure);
        let gist: Vec<_> = report.lines().take(3).map(str::trim).collect();
        format!("Under {} rules the script fails, and the line stops there.\n{}", rules.name, gist.join("\n"))
    });
    Ok((Session::watching(line, library, every_pass).map_err(in_file(&file.file))?, Vec::from_iter(failed)))
}

fn seat(
    In((session, lesson)): In<(Session, Option<ScenarioFile>)>,
    mut commands: Commands,
    (screen, mut next_screen): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    (shelf, mut pictures): (Res<Shelf>, ResMut<Pictures>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    pictures.draw_from(Some(session.pool()).filter(|pool| !Arc::ptr_eq(pool, shelf.pool())));
    commands.run_system_cached(clear_table);
    commands.run_system_cached(components::spawn_zones);
    commands.insert_resource(focus::Focus::default());
    commands.insert_resource(cues::Playback::default());
    commands.insert_resource(Lines::new(lesson));
    commands.insert_resource(session);
    if *screen.get() != Screen::Duel {
        next_screen.set(Screen::Duel);
    }
    redraw.write(RequestRedraw);
}
