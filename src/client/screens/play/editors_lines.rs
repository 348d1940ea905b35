//! The lines and captions that are made on the editor's board go back to the editor, and return with its next Play.

use std::sync::Arc;

use bevy::prelude::*;

use super::DuelSystems;
use super::closing::bug;
use super::requests::DuelRequest;
use super::session::Session;
use super::watch::Lines;
use crate::client::app::{DuelSetup, EditorsScenario, Screen, ScriptPlayed};
use crate::client::ui::notices::Notices;
use crate::library::Library;
use crate::replay::{Timeline, script};
use crate::scenario::{Scenario, ScenarioFile};
use crate::simulate::panics;

/// For each board that was worked on in this run, its lines and the one that was on the screen.
#[derive(Resource, Default)]
pub struct EditorsLines(Vec<(Session, Lines)>);

impl EditorsLines {
    /// Those of this board, among these cards and under these rules.
    pub fn take(&mut self, setup: &DuelSetup, library: &Library) -> Option<(Session, Lines)> {
        self.0.retain(|(session, _)| Arc::ptr_eq(session.pool(), library.pool()));
        let board = |setup: &DuelSetup| (setup.start().opening, Arc::clone(&setup.rules));
        let index = self.0.iter().position(|(session, _)| board(session.setup()) == board(setup))?;
        Some(self.0.swap_remove(index))
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<ScriptPlayed>()
        .init_resource::<EditorsLines>()
        .add_systems(Update, hand_back.in_set(DuelSystems::Keep).run_if(resource_exists::<EditorsScenario>))
        .add_systems(OnExit(Screen::Duel), put_by.before(super::clear_table));
}

/// The board's script, as a line to watch.
pub fn script_line(scenario: &Scenario, setup: &DuelSetup, library: &Library, every_pass: bool) -> Option<Session> {
    let text = scenario.to_ron("the editor").ok().filter(|_| !scenario.script.is_empty())?;
    let file = ScenarioFile::parse("the editor", text, library).ok()?;
    let (line, _) = Timeline::of_scenario(&file, library, &setup.rules).ok()?;
    Session::watching(line, None, library, every_pass).ok()
}

/// The script is the line on the screen, unless only another has captions, or moves.
fn hand_back(
    mut requests: MessageReader<DuelRequest>,
    (session, lines, board): (Res<Session>, Res<Lines>, Res<EditorsScenario>),
    (mut scripts, mut notices): (MessageWriter<ScriptPlayed>, ResMut<Notices>),
) {
    if requests.read().filter(|request| **request == DuelRequest::Leave).count() == 0 || !lines.is_worked_on {
        return;
    }
    let candidates = || [&*session].into_iter().chain(lines.parked().filter(|line| line.is_live()));
    let captioned = candidates().find(|it| it.line().count_captions() > 0);
    let Some(chosen) = captioned.or_else(|| candidates().find(|it| it.has_moves())) else { return };
    let failed = "The line cannot be the board's script, but is among the replays";
    match panics::catch(|| script(&board.0, chosen.line())) {
        Ok(Ok(scenario)) => _ = scripts.write(ScriptPlayed(scenario)),
        Ok(Err(error)) => notices.fail(failed, error),
        Err(fault) => notices.fail(failed, bug(&fault)),
    }
}

fn put_by(world: &mut World) {
    if world.remove_resource::<EditorsScenario>().is_some()
        && world.get_resource::<Lines>().is_some_and(|lines| lines.is_worked_on)
        && let Some(both) = world.remove_resource::<Session>().zip(world.remove_resource::<Lines>())
    {
        world.resource_mut::<EditorsLines>().0.push(both);
    }
}
