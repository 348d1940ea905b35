//! Input and Step: carries out the panels' requests, and advances the duel.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::Pos2;

use super::cues::{self, Playback};
use super::focus::Focus;
use super::products::Product;
use super::session::{Session, Standing};
use super::watch::{Control, Lines};
use super::{ChartBox, Pace, matches};
use crate::card::Phase;
use crate::client::app::{Overlay, Preferences, Screen, StartDuel};
use crate::client::ui::notices::Notices;
use crate::duel::{self, Answer, ObjectId, Offer, PlayerId, Refusal};

/// How long the picture may stand still while the duel runs through priorities that show nothing.
const LONGEST_UNDRAWN: Duration = Duration::from_millis(250);

/// All that a panel can do to the duel.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum Request {
    /// It is dropped unless that prompt is still open, so sending one twice does no harm.
    Reply {
        prompt: u32,
        reply: Reply,
    },
    /// It is dropped if the duel has changed since that revision.
    Undo {
        revision: u64,
    },
    Prefer(Preferences),
    Pause(bool),
    /// While paused, go on to the next thing that happens.
    Nudge,
    /// Cut the present animation short.
    Skip,
    /// A click on a card before the question that it is meant for.
    ClickAhead(ObjectId, Pos2),
    StopLooking,
    /// Be asked about this trigger again.
    Withdraw(Standing),
    /// Be asked for responses again in this turn.
    StopPassing,
    /// Show the settings or the keys.
    Cover(Overlay),
    Surrender(PlayerId),
    Rematch,
    /// Go on with the match.
    NextDuel,
    Leave,
    /// Leave for the editor, with the board that the duel began from.
    Edit,
    Watch(Control),
    Make(Product),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Reply {
    Answer(Answer),
    /// The triggers to activate, lowest link first.
    Order(Vec<Offer>),
    /// Move the turn on to this phase.
    Travel(Phase),
    /// Go to the Battle Step, and make this attack.
    Charge(Answer),
    /// Say yes or no to this optional trigger, now and from now on.
    Always(Offer, bool),
    PassThisTurn,
    /// Ask for a hint, or put it away.
    Hint,
    BackOut,
    /// See my hidden cards.
    Look,
}

/// The events of this frame's step, as the screen may know them.
#[derive(Resource, Default)]
pub struct Happened(pub Vec<duel::Event>);

pub fn plugin(app: &mut App) {
    app.add_message::<Request>()
        .init_resource::<Happened>()
        .add_systems(Update, (carry_out.in_set(Pace::Input), (step, skip_drawing).chain().in_set(Pace::Step)))
        .add_systems(OnExit(Screen::Duel), |mut cameras: Query<&mut Camera>| {
            cameras.iter_mut().for_each(|mut camera| camera.is_active = true);
        });
}

fn carry_out(
    mut requests: MessageReader<Request>,
    (mut session, mut lines, mut notices): (ResMut<Session>, ResMut<Lines>, ResMut<Notices>),
    (mut preferences, mut playback, mut focus): (ResMut<Preferences>, ResMut<Playback>, ResMut<Focus>),
    (mut commands, mut duels): (Commands, MessageWriter<StartDuel>),
    mut screen: ResMut<NextState<Screen>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for request in requests.read() {
        redraw.write(RequestRedraw);
        let mut take_back = |session: &mut Session, how: fn(&mut Session)| {
            let parting = format!("Turn {}: moves that were taken back, with their captions", session.view().turn);
            if let Some(kept) = session.guard_mut(|it| it.keeping_captions(preferences.full_log, how)).flatten() {
                let name = Lines::name(lines.park(parting, kept));
                notices.warn("Captions kept", vec![format!("The moves that had them are now {name}, under Lines.")]);
            }
        };
        match request {
            Request::Reply { prompt, reply: Reply::BackOut } if session.asking() == Some(*prompt) => {
                take_back(&mut session, Session::back_out);
                playback.nudged = true;
            }
            Request::Reply { prompt, reply } if session.asking() == Some(*prompt) => {
                match session.guard_mut(|session| give(session, reply)) {
                    Some(Err(refusal)) => playback.notify(session.narrator().refusal(refusal)),
                    _ => playback.nudged = true,
                }
            }
            Request::Undo { revision } if *revision == session.revision() || !session.is_at_rest() => {
                take_back(&mut session, Session::undo);
                playback.clear();
                *focus = Focus::default();
            }
            Request::Reply { .. } | Request::Undo { .. } | Request::Edit | Request::Watch(_) | Request::Make(_) => {}
            Request::ClickAhead(..) => {}
            Request::Prefer(new) => *preferences = *new,
            Request::Pause(paused) => (playback.paused, playback.nudged) = (*paused, false),
            Request::Nudge => playback.nudged = true,
            Request::Skip => playback.skip(),
            Request::StopLooking => session.stop_looking(),
            Request::Withdraw(standing) => session.withdraw(*standing),
            Request::StopPassing => session.stop_passing(),
            Request::Cover(overlay) => commands.insert_resource(*overlay),
            Request::Surrender(player) => {
                session.guard_mut(|session| session.surrender(*player));
                playback.paused = false;
            }
            Request::Rematch => _ = duels.write(StartDuel(session.rematch())),
            Request::NextDuel => commands.run_system_cached(matches::go_on),
            Request::Leave => screen.set(Screen::Menu),
        }
    }
}

fn give(session: &mut Session, reply: &Reply) -> Result<(), Refusal> {
    match *reply {
        Reply::Answer(answer) => session.answer(answer)?,
        Reply::Order(ref offers) => session.order(offers)?,
        Reply::Travel(phase) => session.travel(phase)?,
        Reply::Charge(attack) => session.charge(attack)?,
        Reply::Always(offer, is_yes) => session.always(offer, is_yes)?,
        Reply::PassThisTurn => session.pass_this_turn()?,
        Reply::Hint => session.toggle_advice(),
        Reply::BackOut => session.back_out(),
        Reply::Look => session.look(),
    }
    Ok(())
}

pub fn step(
    mut session: ResMut<Session>,
    preferences: Res<Preferences>,
    (mut playback, mut happened): (ResMut<Playback>, ResMut<Happened>),
    (chart_box, mut next_box): (Res<State<ChartBox>>, ResMut<NextState<ChartBox>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    happened.0.clear();
    if playback.lets_the_duel_go_on() && !session.is_at_rest() {
        happened.0 = session.guard_mut(|session| session.advance(*preferences, cues::is_showy)).unwrap_or_default();
        playback.queue(&happened.0, session.narrator());
        redraw.write(RequestRedraw);
    }
    if session.collect_advice() {
        redraw.write(RequestRedraw);
    }
    if chart_box.0 != session.timing() {
        next_box.set(ChartBox(session.timing()));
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
