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

use super::Pace;
use super::for_coach::{Focus, Geometry, Playback, Request, Session, Shown};
use crate::client::app::{DuelSetup, Overlay, Screen, Seat, StartDuel, StartExercise, Syllabus};
use crate::client::ui::canvas::Canvas;
use crate::exercise::{Direction, Exercise, Tour, Verdict};
use crate::scenario::Sight;

/// The exercise on the screen.
#[derive(Resource)]
struct Attempt {
    exercise: Arc<Exercise>,
    demonstration: bool,
    stage: Stage,
    /// The learner's prediction.
    chosen: Option<usize>,
    tour: Tour,
    shows_hint: bool,
    /// The session's revision when it was last directed.
    directed: Option<u64>,
    panel_height: f32,
}

#[derive(Debug, Clone, PartialEq)]
enum Stage {
    Playing,
    /// The duel waits for a prediction.
    Asking,
    Judged(Verdict),
    Demonstrated,
}

impl Attempt {
    fn new(exercise: Arc<Exercise>, demonstration: bool) -> Self {
        let (chosen, tour, shows_hint, directed, panel_height) = Default::default();
        Self { exercise, demonstration, stage: Stage::Playing, chosen, tour, shows_hint, directed, panel_height }
    }

    /// Gives the duel what it needs at its present prompt, if that is not the learner's to answer.
    fn direct(&mut self, session: &mut Session) -> Stage {
        let (exercise, given) = (&*self.exercise, session.answers_given());
        let direction = if self.demonstration || self.chosen.is_some() {
            exercise.line.get(given).filter(|_| session.duel().outcome().is_none()).copied().map(Direction::Give)
        } else {
            exercise.direct(session.duel(), &session.journal().events, given)
        };
        let stage = match (direction, self.chosen) {
            (Some(Direction::Give(answer)), _) => match session.answer_by_script(answer) {
                Ok(()) => Stage::Playing,
                Err(why) => Stage::Judged(Verdict::Failed(session.narrator().refusal(why))),
            },
            (Some(Direction::Learner { insist }), _) => {
                if insist {
                    session.insist();
                }
                Stage::Playing
            }
            (Some(Direction::Verdict(verdict)), _) => Stage::Judged(verdict),
            (None, _) if self.demonstration => Stage::Demonstrated,
            (None, None) => Stage::Asking,
            (None, chosen) if chosen == exercise.right_choice => Stage::Judged(Verdict::Solved),
            (None, Some(chosen)) => Stage::Judged(Verdict::Failed(exercise.choices()[chosen].why.clone())),
        };
        session.hold(stage != Stage::Playing && session.duel().outcome().is_none());
        stage
    }
}

pub fn plugin(app: &mut App) {
    let coaching = |attempt: Option<Res<Attempt>>, session: Option<Res<Session>>| {
        attempt.is_some() && session.is_some_and(|session| session.is_scripted())
    };
    app.add_message::<StartExercise>()
        .init_resource::<Syllabus>()
        .add_systems(PreUpdate, begin)
        .add_systems(Update, direct.after(Pace::Input).before(Pace::Step).run_if(coaching))
        .add_systems(OnExit(Screen::Duel), |mut commands: Commands| commands.remove_resource::<Attempt>())
        .add_systems(
            EguiPrimaryContextPass,
            (pointing::show, show)
                .chain()
                .run_if(coaching)
                .run_if(resource_exists::<Shown>)
                .run_if(resource_equals(Overlay::None)),
        );
}

fn begin(mut commands: Commands, mut requests: MessageReader<StartExercise>, mut duels: MessageWriter<StartDuel>) {
    let Some(StartExercise { exercise, demonstration }) = requests.read().last() else { return };
    let mut setup = DuelSetup::from_board(exercise.title.clone(), exercise.board.clone(), exercise.rules.clone());
    setup.seats = [Seat::Script; 2];
    if let Some(goal) = exercise.goal() {
        setup.seats[goal.learner.index()] = Seat::Human;
    }
    duels.write(StartDuel(setup));
    commands.insert_resource(Attempt::new(exercise.clone(), *demonstration));
}

/// Runs just before each step of the duel, so that it sees every prompt first.
fn direct(
    (mut attempt, mut syllabus): (ResMut<Attempt>, ResMut<Syllabus>),
    (mut session, mut focus, playback): (ResMut<Session>, ResMut<Focus>, Res<Playback>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if session.is_added() {
        *attempt = Attempt::new(attempt.exercise.clone(), attempt.demonstration);
    }
    focus.coach_height = attempt.panel_height;
    let is_under_way = session.duel().prompt().is_none() && session.duel().outcome().is_none();
    if is_under_way || !playback.lets_the_duel_go_on() || attempt.directed == Some(session.revision()) {
        return;
    }
    let attempt = &mut *attempt;
    if !attempt.exercise.stops().is_empty() {
        attempt.tour.follow(attempt.exercise.stops(), &Sight::new(session.duel(), &session.journal().events));
    }
    let Some(stage) = session.guard_mut(|session| attempt.direct(session)) else { return };
    if stage == Stage::Judged(Verdict::Solved) && stage != attempt.stage {
        syllabus.progress.mark(&attempt.exercise.id);
    }
    (attempt.stage, attempt.directed) = (stage, Some(session.revision()));
    redraw.write(RequestRedraw);
}

/// What the learner can ask of the coach.
enum Wish {
    Choose(usize),
    Start(StartExercise),
    Leave,
}

fn show(
    (canvas, shown, syllabus): (Res<Canvas>, Res<Shown>, Res<Syllabus>),
    mut attempt: ResMut<Attempt>,
    mut starts: MessageWriter<StartExercise>,
    mut requests: MessageWriter<Request>,
) {
    let geometry = Geometry::new(&canvas, shown.near);
    let in_panel = panel::show(&canvas, geometry.sidebar(), &mut attempt, &syllabus);
    let Some(wish) = bar::show(&canvas, geometry.prompt(), &attempt, &syllabus).or(in_panel) else { return };
    match wish {
        Wish::Choose(choice) => (attempt.chosen, attempt.directed) = (Some(choice), None),
        Wish::Start(start) => _ = starts.write(start),
        Wish::Leave => _ = requests.write(Request::Leave),
    }
    canvas.ctx.request_repaint();
}
