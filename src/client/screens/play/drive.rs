//! Step: while something is asked one answer is given, and the duel then runs on to its next question or animation.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::DuelSystems;
use super::cues::{self, Playback};
use super::session::Session;
use super::states::Asked;
use crate::client::app::{Preferences, Screen};
use crate::duel;

/// How long the picture may stand still while the duel runs through priorities that show nothing.
const LONGEST_UNDRAWN: Duration = Duration::from_millis(250);

/// The events of a step, as the screen may know them.
#[derive(Message)]
pub struct Happened(pub Vec<duel::Event>);

pub fn plugin(app: &mut App) {
    let may_go_on = |session: Option<Res<Session>>, playback: Res<Playback>| {
        playback.lets_the_duel_go_on() && session.is_some_and(|session| !session.is_at_rest())
    };
    let step = (answer.run_if(not(in_state(Asked::Nothing))), run_on).chain().run_if(may_go_on);
    app.add_message::<Happened>()
        .add_systems(PreUpdate, (step, collect_hint).chain().in_set(DuelSystems::Step))
        .add_systems(PreUpdate, skip_drawing.in_set(DuelSystems::Step).after(cues::start_scenes))
        .add_systems(OnExit(Screen::Duel), |mut cameras: Query<&mut Camera>| {
            cameras.iter_mut().for_each(|mut camera| camera.is_active = true);
        });
}

fn answer(mut session: ResMut<Session>, preferences: Res<Preferences>) {
    session.guard_mut(|session| session.answer_or_ask(*preferences));
}

pub fn run_on(
    mut session: ResMut<Session>,
    preferences: Res<Preferences>,
    (mut happened, mut redraw): (MessageWriter<Happened>, MessageWriter<RequestRedraw>),
) {
    let events = session.guard_mut(|session| session.run_on(*preferences, cues::is_showy));
    happened.write_batch(events.filter(|events| !events.is_empty()).map(Happened));
    redraw.write(RequestRedraw);
}

fn collect_hint(mut session: ResMut<Session>, mut redraw: MessageWriter<RequestRedraw>) {
    if session.collect_advice() {
        redraw.write(RequestRedraw);
    }
}

/// A turn has dozens of priorities that nobody uses. Their frames are not drawn, so that they take next to no time even
/// where drawing is slow.
fn skip_drawing(
    session: Res<Session>,
    playback: Res<Playback>,
    time: Res<Time<Real>>,
    mut cameras: Query<&mut Camera>,
    mut undrawn: Local<Duration>,
) {
    let quiet = playback.lets_the_duel_go_on() && !session.is_at_rest() && session.thinker().is_none();
    for mut camera in &mut cameras {
        *undrawn = if camera.is_active { Duration::ZERO } else { *undrawn + time.delta() };
        camera.is_active = !quiet || *undrawn > LONGEST_UNDRAWN;
    }
}
