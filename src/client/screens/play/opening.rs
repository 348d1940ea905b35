//! Puts a session on the screen: a new duel, a board, a lesson, a replay or a resumed duel.

use std::path::Path;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::closing::bug;
use super::early_clicks::EarlyClicks;
use super::editors_lines::{EditorsLines, script_line};
use super::matches::{self, ResumedMatch};
use super::session::Session;
use super::watch::Lines;
use super::{DuelSystems, clear_table, components, cues, focus};
use crate::client::app::ongoing_match::{self, MatchFile, MatchStage};
use crate::client::app::{CurrentLibrary, DuelSetup, EditorsScenario, Open, Preferences, Screen, StartDuel};
use crate::client::ui::notices::Notices;
use crate::client::ui::pictures::Pictures;
use crate::duel::{Ruleset, SetupError};
use crate::files::FileError;
use crate::library::Library;
use crate::replay::{Recorder, Replay, Timeline};
use crate::scenario::{Scenario, ScenarioFile};
use crate::simulate::panics;

/// What a file holds.
#[derive(Default)]
struct Opened {
    /// `None` for a match that is between duels.
    session: Option<Session>,
    ongoing: Option<ResumedMatch>,
    /// What its viewer should be told.
    notes: Vec<String>,
}

impl Opened {
    fn new(session: Session, notes: impl IntoIterator<Item = String>) -> Self {
        Self { session: Some(session), ongoing: None, notes: notes.into_iter().collect() }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .add_message::<Open>()
        .add_systems(PreUpdate, (begin, open).chain().in_set(DuelSystems::Begin))
        .add_systems(OnExit(Screen::Duel), |mut pictures: ResMut<Pictures>| pictures.draw_from(None));
}

fn begin(
    mut commands: Commands,
    mut requests: MessageReader<StartDuel>,
    (library, preferences, editors): (Res<CurrentLibrary>, Res<Preferences>, Option<Res<EditorsScenario>>),
    (mut kept, mut notices): (ResMut<EditorsLines>, ResMut<Notices>),
) {
    let Some(StartDuel(setup)) = requests.read().last() else { return };
    if let Some(as_they_were) = editors.as_ref().and_then(|_| kept.take(setup, &library)) {
        return commands.run_system_cached_with(seat, as_they_were);
    }
    let started = panics::catch(|| {
        let mut lines = Lines::new(None);
        if let Some(line) = editors.as_ref().and_then(|it| script_line(&it.0, setup, &library, preferences.full_log)) {
            lines.park("The board's script".to_owned(), line);
        }
        Session::new(library.pool(), setup.clone()).map(|session| (session, lines))
    });
    match started {
        Ok(Ok(started)) => commands.run_system_cached_with(seat, started),
        Ok(Err(error)) => notices.fail("The duel cannot start", error),
        Err(fault) => notices.fail("The duel cannot start", bug(&fault)),
    }
}

fn open(
    mut commands: Commands,
    mut requests: MessageReader<Open>,
    (library, preferences): (Res<CurrentLibrary>, Res<Preferences>),
    mut notices: ResMut<Notices>,
) {
    let is_mine =
        |request: &&Open| matches!(request, Open::Lesson { .. } | Open::Replay(_) | Open::Resume(_) | Open::Match(_));
    let Some(request) = requests.read().filter(is_mine).last() else { return };
    let Opened { session, ongoing, notes } = match panics::catch(|| read(request, &library, preferences.full_log)) {
        Ok(Some(Ok(opened))) => opened,
        Ok(Some(Err(error))) => return notices.fail("It cannot be opened", error),
        Ok(None) => return,
        Err(fault) => return notices.fail("It cannot be opened", bug(&fault)),
    };
    let is_watched = session.as_ref().is_some_and(|session| !session.is_live());
    notices.warn(if is_watched { "Before you watch" } else { "Before you play" }, notes);
    commands.remove_resource::<EditorsScenario>();
    commands.run_system_cached(ongoing_match::put_away);
    if let Some((file, ongoing)) = ongoing {
        commands.insert_resource(file);
        commands.insert_resource(ongoing);
    }
    let lesson = if let Open::Lesson { file, .. } = request { Some(file.clone()) } else { None };
    match session {
        Some(session) => commands.run_system_cached_with(seat, (session, Lines::new(lesson))),
        None => commands.run_system_cached(matches::go_on),
    }
}

fn read(request: &Open, library: &Library, every_pass: bool) -> Option<Result<Opened, FileError>> {
    Some(match request {
        Open::Lesson { file, rules } if file.scenario.script.is_empty() => board(file, rules, library),
        Open::Lesson { file, rules } => lesson(file, rules, library, every_pass),
        Open::Replay(path) => replay(path, library, every_pass),
        Open::Resume(path) => resume(path, library).map(|opened| with_its_match(opened, library)),
        Open::Match(path) => resume_match(path, library),
        _ => return None,
    })
}

fn replay(path: &Path, library: &Library, every_pass: bool) -> Result<Opened, FileError> {
    let replay = Replay::read(path)?;
    let watch = replay.watch(library)?;
    let (notes, mut line) = (watch.notices(), watch.timeline);
    let unread = line.read_captions(path).err().map(captions_unread);
    let session = Session::watching(line, Some((path, replay.secrecy())), library, every_pass);
    Ok(Opened::new(session.map_err(in_file(path))?, notes.into_iter().chain(unread)))
}

fn resume(path: &Path, library: &Library) -> Result<Opened, FileError> {
    let (session, unread) = Session::resuming(library, Recorder::resume(library, path)?).map_err(in_file(path))?;
    Ok(Opened::new(session, unread.map(captions_unread)))
}

fn captions_unread(error: FileError) -> String {
    format!("Its captions cannot be read. {error}")
}

fn with_its_match(mut opened: Opened, library: &Library) -> Opened {
    match opened.session.as_ref().map(|session| matches::around(session.setup(), library)) {
        Some(Ok(ongoing)) => opened.ongoing = ongoing,
        Some(Err(error)) => opened.notes.push(format!("It goes on as a single duel, without its match. {error}")),
        None => {}
    }
    opened
}

fn resume_match(path: &Path, library: &Library) -> Result<Opened, FileError> {
    let (file, ongoing) = MatchFile::resume(path, library.pool())?;
    let again = |cause: String| {
        let note = format!("The score is kept, but duel {} starts again. {cause}", ongoing.score.duel_number());
        Opened { notes: vec![note], ..default() }
    };
    let opened = match matches::unfinished_duel(&ongoing, library) {
        Some(replay) => resume(&replay, library).unwrap_or_else(|error| again(error.to_string())),
        None if matches!(ongoing.stage, MatchStage::Duel { result: None, .. }) => again("It was not recorded.".into()),
        None => Opened::default(),
    };
    Ok(Opened { ongoing: Some((file, ongoing)), ..opened })
}

fn in_file(file: impl AsRef<Path>) -> impl FnOnce(SetupError) -> FileError {
    move |error| FileError::new(file, error.to_string())
}

fn board(file: &ScenarioFile, rules: &Arc<Ruleset>, library: &Library) -> Result<Opened, FileError> {
    // This names the line of a card that cannot be laid out.
    file.start(library.pool(), rules)?;
    let board = file.scenario.board(library.pool(), Scenario::filler(library)?);
    let board = board.map_err(|flaw| FileError::new(&file.file, flaw.cause))?;
    let setup = DuelSetup::from_board(file.scenario.title.clone(), board, Arc::clone(rules));
    Ok(Opened::new(Session::new(library.pool(), setup).map_err(in_file(&file.file))?, None))
}

fn lesson(file: &ScenarioFile, rules: &Arc<Ruleset>, library: &Library, every_pass: bool) -> Result<Opened, FileError> {
    let (line, run) = Timeline::of_scenario(file, library, rules)?;
    let failed = run.failure.map(|failure| {
        let report = file.report(&failure);
        let gist: Vec<_> = report.lines().take(3).map(str::trim).collect();
        format!("Under {} rules the script fails, and the line stops there.\n{}", rules.name, gist.join("\n"))
    });
    Ok(Opened::new(Session::watching(line, None, library, every_pass).map_err(in_file(&file.file))?, failed))
}

fn seat(
    In((session, lines)): In<(Session, Lines)>,
    mut commands: Commands,
    (screen, mut next_screen): (Res<State<Screen>>, ResMut<NextState<Screen>>),
    (library, mut pictures): (Res<CurrentLibrary>, ResMut<Pictures>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    pictures.draw_from(Some(session.pool()).filter(|pool| !Arc::ptr_eq(pool, library.pool())));
    commands.run_system_cached(clear_table);
    commands.run_system_cached(components::spawn_zones);
    commands.insert_resource(focus::Focus::default());
    commands.insert_resource(cues::Playback::default());
    commands.insert_resource(EarlyClicks::default());
    commands.insert_resource(lines);
    commands.insert_resource(session);
    if *screen.get() != Screen::Duel {
        next_screen.set(Screen::Duel);
    }
    redraw.write(RequestRedraw);
}
