//! The coach: runs an exercise on the duel screen. It plays the scripted seats, and shows the task and the verdict.

mod bar;
mod panel;
mod pointing;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;

use super::DuelSystems;
use super::cues::Playback;
use super::geometry::Geometry;
use super::panels::FreeRoom;
use super::panels::Panels;
use super::requests::DuelRequest;
use super::session::Session;
use super::shown::Shown;
use crate::client::app::{DuelSetup, Screen, Seat, StartDuel, StartExercise, Syllabus};
use crate::client::ui::canvas::Canvas;
use crate::exercise::{Direction, Exercise, Tour, Verdict};
use crate::scenario::Sight;

/// The exercise on the screen.
#[derive(Resource)]
struct ExerciseAttempt {
    exercise: Arc<Exercise>,
    demonstration: bool,
    stage: AttemptStage,
    /// The learner's prediction.
    chosen: Option<usize>,
    tour: Tour,
    shows_hint: bool,
    /// The session's revision when it was last directed.
    directed: Option<u64>,
}

#[derive(Debug, Clone, PartialEq)]
enum AttemptStage {
    Playing,
    /// The duel waits for a prediction.
    Asking,
    Judged(Verdict),
    Demonstrated,
}

impl ExerciseAttempt {
    fn new(exercise: Arc<Exercise>, demonstration: bool) -> Self {
        let (chosen, tour, shows_hint, directed) = Default::default();
        Self { exercise, demonstration, stage: AttemptStage::Playing, chosen, tour, shows_hint, directed }
    }

    /// Gives the duel what it needs at its present prompt, if that is not the learner's to answer.
    fn direct(&mut self, session: &mut Session) -> AttemptStage {
        let (exercise, given) = (&*self.exercise, session.answers_given());
        let direction = if self.demonstration || self.chosen.is_some() {
            exercise.line.get(given).filter(|_| session.duel().outcome().is_none()).copied().map(Direction::Give)
        } else {
            exercise.direct(session.duel(), &session.journal().events, given)
        };
        let stage = match (direction, self.chosen) {
            (Some(Direction::Give(answer)), _) => match session.answer_by_script(answer) {
                Ok(()) => AttemptStage::Playing,
                Err(why) => AttemptStage::Judged(Verdict::Failed(session.narrator().refusal(why))),
            },
            (Some(Direction::Learner { insist }), _) => {
                if insist {
                    session.insist();
                }
                AttemptStage::Playing
            }
            (Some(Direction::Verdict(verdict)), _) => AttemptStage::Judged(verdict),
            (None, _) if self.demonstration => AttemptStage::Demonstrated,
            (None, None) => AttemptStage::Asking,
            (None, chosen) if chosen == exercise.right_choice => AttemptStage::Judged(Verdict::Solved),
            (None, Some(chosen)) => AttemptStage::Judged(Verdict::Failed(exercise.choices()[chosen].why.clone())),
        };
        session.hold(stage != AttemptStage::Playing && session.duel().outcome().is_none());
        stage
    }
}

pub fn plugin(app: &mut App) {
    let is_directing = |attempt: Option<Res<ExerciseAttempt>>, session: Option<Res<Session>>| {
        attempt.is_some() && session.is_some_and(|session| session.is_scripted())
    };
    let is_coaching = |attempt: Option<Res<ExerciseAttempt>>, shown: Option<Res<Shown>>| {
        attempt.is_some() && shown.is_some_and(|shown| shown.setup.is_scripted())
    };
    app.add_message::<StartExercise>()
        .init_resource::<Syllabus>()
        .add_systems(PreUpdate, begin.before(DuelSystems::Begin))
        .add_systems(PreUpdate, direct.after(DuelSystems::Input).before(DuelSystems::Step).run_if(is_directing))
        .add_systems(OnExit(Screen::Duel), |mut commands: Commands| commands.remove_resource::<ExerciseAttempt>())
        .add_systems(EguiPrimaryContextPass, (pointing::show, show).chain().run_if(is_coaching).in_set(Panels::Coach));
}

fn begin(mut commands: Commands, mut requests: MessageReader<StartExercise>, mut duels: MessageWriter<StartDuel>) {
    let Some(StartExercise { exercise, demonstration }) = requests.read().last() else { return };
    let mut setup = DuelSetup::from_board(exercise.title.clone(), exercise.board.clone(), exercise.rules.clone());
    setup.seats = [Seat::Script; 2];
    if let Some(goal) = exercise.goal() {
        setup.seats[goal.learner.index()] = Seat::Human;
    }
    duels.write(StartDuel(setup));
    commands.insert_resource(ExerciseAttempt::new(exercise.clone(), *demonstration));
}

/// Runs just before each step of the duel, so that it sees every prompt first.
fn direct(
    (mut attempt, mut syllabus): (ResMut<ExerciseAttempt>, ResMut<Syllabus>),
    (mut session, playback): (ResMut<Session>, Res<Playback>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if session.is_added() {
        *attempt = ExerciseAttempt::new(attempt.exercise.clone(), attempt.demonstration);
    }
    let is_under_way = session.duel().prompt().is_none() && session.duel().outcome().is_none();
    if is_under_way || !playback.lets_the_duel_go_on() || attempt.directed == Some(session.revision()) {
        return;
    }
    let attempt = &mut *attempt;
    if !attempt.exercise.stops().is_empty() {
        attempt.tour.follow(attempt.exercise.stops(), &Sight::new(session.duel(), &session.journal().events));
    }
    let Some(stage) = session.guard_mut(|session| attempt.direct(session)) else { return };
    if stage == AttemptStage::Judged(Verdict::Solved) && stage != attempt.stage {
        syllabus.progress.mark(&attempt.exercise.id);
    }
    (attempt.stage, attempt.directed) = (stage, Some(session.revision()));
    redraw.write(RequestRedraw);
}

/// What the learner can ask of the coach.
enum CoachRequest {
    Choose(usize),
    Start(StartExercise),
    Leave,
}

fn show(
    (canvas, shown, syllabus): (Res<Canvas>, Res<Shown>, Res<Syllabus>),
    (mut attempt, mut room): (ResMut<ExerciseAttempt>, ResMut<FreeRoom>),
    mut starts: MessageWriter<StartExercise>,
    mut requests: MessageWriter<DuelRequest>,
) {
    let geometry = Geometry::new(&canvas, shown.near);
    let in_panel = panel::show(&canvas, &mut room, &mut attempt, &syllabus);
    let Some(wish) = bar::show(&canvas, geometry.prompt(), &attempt, &syllabus).or(in_panel) else { return };
    match wish {
        CoachRequest::Choose(choice) => (attempt.chosen, attempt.directed) = (Some(choice), None),
        CoachRequest::Start(start) => _ = starts.write(start),
        CoachRequest::Leave => _ = requests.write(DuelRequest::Leave),
    }
    canvas.ctx.request_repaint();
}
