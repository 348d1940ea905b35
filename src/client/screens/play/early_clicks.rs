//! A click on a card during an animation counts for the question that follows.

use std::collections::VecDeque;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::Pos2;

use super::Pace;
use super::components::{Card, Role};
use super::cues::Playback;
use super::drive::{Happened, Reply, Request};
use super::focus::{Focus, Menu, Subject};
use super::session::Session;
use super::sync::{self, Shown};
use crate::duel::{Answer, Event, ObjectId};

#[derive(Resource, Default)]
pub struct EarlyClicks {
    /// Oldest first: each card, and where the pointer was.
    cards: VecDeque<(ObjectId, Pos2)>,
    /// How many answers had been given before the last of them.
    answers: usize,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<EarlyClicks>()
        .add_systems(Update, (note.in_set(Pace::Input), apply.in_set(Pace::Sync).after(sync::write_components)));
}

fn note(mut requests: MessageReader<Request>, session: Res<Session>, mut clicks: ResMut<EarlyClicks>) {
    for request in requests.read() {
        match *request {
            Request::ClickAhead(card, at) if clicks.cards.iter().all(|(known, _)| *known != card) => {
                clicks.cards.push_back((card, at));
                clicks.answers = session.answers_given();
            }
            Request::Undo { .. } | Request::Watch(_) | Request::Pause(_) => clicks.cards.clear(),
            _ => {}
        }
    }
}

fn apply(
    (session, shown, happened, playback): (Res<Session>, Option<Res<Shown>>, Res<Happened>, Res<Playback>),
    (mut clicks, mut focus): (ResMut<EarlyClicks>, ResMut<Focus>),
    cards: Query<(Entity, &Card, &Role)>,
    (mut requests, mut redraw): (MessageWriter<Request>, MessageWriter<RequestRedraw>),
) {
    // Nobody clicks for a question that comes of a later effect or phase.
    let is_news = |event: &Event| matches!(event, Event::Activated { .. } | Event::StageBegan(_));
    if session.answers_given() != clicks.answers && happened.0.iter().any(is_news) {
        clicks.cards.clear();
    }
    let Some(prompt) = shown.as_ref().and_then(|it| it.prompt.as_ref()).filter(|_| playback.scene().is_none()) else {
        return;
    };
    while let Some((id, at)) = clicks.cards.pop_front() {
        redraw.write(RequestRedraw);
        match cards.iter().find(|(_, card, _)| card.id == Some(id)) {
            Some((.., Role::Pickable)) => {
                requests.write(Request::Reply { prompt: prompt.id, reply: Reply::Answer(Answer::Pick(id)) });
                return;
            }
            Some((card, _, Role::Usable | Role::Turnable)) => {
                (focus.menu, focus.inspected) = (Some(Menu { card, at }), Some(Subject::Card(card)));
            }
            _ => {}
        }
    }
}
