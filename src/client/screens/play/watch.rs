//! Works the timeline: seeking, playing, taking over and changing lines.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::DuelSystems;
use super::cues::Playback;
use super::drive::{self, Happened};
use super::focus::Focus;
use super::requests::DuelRequest;
use super::session::{Session, Viewpoint};
use crate::client::app::{Preferences, Screen, Speed};
use crate::client::ui::canvas::Canvas;
use crate::replay::Stride;
use crate::scenario::ScenarioFile;

#[derive(Debug, Clone, PartialEq)]
pub enum Control {
    /// Open the timeline of the duel being played.
    LookBack,
    /// To this stop of the review.
    Seek(usize),
    Back(Stride),
    Forward(Stride),
    Play(bool),
    View(Viewpoint),
    /// See the hidden cards of an unfinished duel.
    Reveal,
    Present(bool),
    /// Play on from the moment on the screen, on a new line.
    TakeOver,
    /// Play the board from its start, on a new line.
    StartAgain,
    ReturnToPresent,
    /// To the line with this number.
    Switch(usize),
    Caption(Vec<String>),
}

/// The lines that are not on the screen.
#[derive(Resource)]
pub struct Lines {
    /// The scenario that the original line is the script of.
    pub lesson: Option<ScenarioFile>,
    /// The number of the line on the screen: an index into `partings`.
    pub present: usize,
    /// Where each line but the original, which is number 0, parted from another.
    pub partings: Vec<String>,
    /// A person has written a caption, or made a second line.
    pub is_worked_on: bool,
    parked: Vec<(usize, Session)>,
}

impl Lines {
    pub fn new(lesson: Option<ScenarioFile>) -> Self {
        Self { lesson, present: 0, partings: Vec::new(), is_worked_on: false, parked: Vec::new() }
    }

    pub fn parked(&self) -> impl Iterator<Item = &Session> {
        self.parked.iter().map(|(_, session)| session)
    }

    pub fn parked_mut(&mut self) -> impl Iterator<Item = &mut Session> {
        self.parked.iter_mut().map(|(_, session)| session)
    }

    /// Adds a line without showing it, and gives its number.
    pub fn park(&mut self, parting: String, session: Session) -> usize {
        self.partings.push(parting);
        self.parked.push((self.partings.len(), session));
        self.partings.len()
    }

    fn branch(&mut self, parting: String, next: Session, session: &mut Session) {
        let number = self.park(parting, next);
        self.is_worked_on = true;
        self.switch(number, session);
    }

    fn switch(&mut self, number: usize, session: &mut Session) {
        let Some(index) = self.parked.iter().position(|(parked, _)| *parked == number) else { return };
        let (_, mut next) = self.parked.remove(index);
        next.succeed(session);
        self.parked.push((std::mem::replace(&mut self.present, number), std::mem::replace(session, next)));
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, (control, play_on).chain().in_set(DuelSystems::Step).after(drive::run_on))
        .add_systems(OnExit(Screen::Duel), |mut canvas: ResMut<Canvas>| canvas.enlarged = false);
}

fn control(
    mut requests: MessageReader<DuelRequest>,
    (mut session, mut lines): (ResMut<Session>, ResMut<Lines>),
    (mut playback, mut happened, mut focus): (ResMut<Playback>, MessageWriter<Happened>, ResMut<Focus>),
    preferences: Res<Preferences>,
    mut canvas: ResMut<Canvas>,
) {
    session.stop_at_every_pass(preferences.full_log);
    let mut passed = Vec::new();
    for request in requests.read() {
        let DuelRequest::Watch(control) = request else { continue };
        if matches!(control, Control::LookBack | Control::Back(_) | Control::Present(true)) {
            session.guard_mut(|session| session.look_back(preferences.full_log));
        }
        let (revision, review) = (session.revision(), session.review());
        let goal = match *control {
            Control::Seek(at) => Some(at),
            Control::Back(stride) => review.map(|review| review.previous(stride)),
            Control::Forward(stride) => review.map(|review| review.next(stride)),
            _ => None,
        };
        match control {
            Control::Seek(_) | Control::Back(_) | Control::Forward(_) => session.play(false),
            Control::LookBack => {}
            Control::Play(playing) => session.play(*playing),
            Control::View(viewpoint) => session.view_from(*viewpoint),
            Control::Reveal => session.reveal(),
            Control::Present(enlarged) => canvas.enlarged = *enlarged,
            Control::ReturnToPresent => session.return_to_present(),
            Control::Caption(captions) => {
                session.caption(captions.clone());
                lines.is_worked_on |= !captions.is_empty();
            }
            Control::TakeOver => {
                if let Some((review, next)) = review.zip(session.guard(|| session.take_over()).flatten()) {
                    let turn = session.view().turn;
                    let parting =
                        if review.at == 0 { "From the start" } else { &format!("Turn {turn}: {}", review.told) };
                    lines.branch(parting.to_owned(), next, &mut session);
                    *focus = Focus::default();
                }
            }
            Control::Switch(number) => {
                lines.switch(*number, &mut session);
                *focus = Focus::default();
            }
            Control::StartAgain => {
                if let Some(Ok(next)) = session.guard(|| Session::new(session.pool(), session.rematch())) {
                    lines.branch("From the start".to_owned(), next, &mut session);
                    *focus = Focus::default();
                }
            }
        }
        let events = goal.and_then(|at| session.guard_mut(|session| session.seek(at))).unwrap_or_default();
        if session.revision() != revision || *control == Control::LookBack {
            playback.clear();
            playback.paused = false;
            passed = events;
        }
    }
    happened.write_batch((!passed.is_empty()).then_some(Happened(passed)));
    if canvas.enlarged && session.review().is_none() {
        canvas.enlarged = false;
    }
}

/// Goes on to the next stop when the animations are over and the words have had time to be read.
pub fn play_on(
    mut session: ResMut<Session>,
    (playback, mut happened): (Res<Playback>, MessageWriter<Happened>),
    (preferences, time): (Res<Preferences>, Res<Time<Real>>),
    mut redraw: MessageWriter<RequestRedraw>,
    mut shown_for: Local<Option<f32>>,
) {
    let Some(review) = session.review().filter(|review| review.playing) else {
        *shown_for = None;
        return;
    };
    redraw.write(RequestRedraw);
    let speed = if preferences.speed == Speed::Instant { Speed::Fast } else { preferences.speed };
    let per_letter = if review.stop().caption.is_some() { 0.06 } else { 0.025 };
    // What is on the screen when Play is pressed has been read.
    let seconds = shown_for.map_or(f32::MAX, |seconds| seconds + speed.scale(time.delta_secs()));
    *shown_for = Some(seconds);
    if playback.scene().is_none() && seconds >= 0.4 + per_letter * review.told.chars().count() as f32 {
        let next = review.at + 1;
        happened.write_batch(session.guard_mut(|session| session.seek(next)).map(Happened));
        *shown_for = Some(0.0);
    }
}
