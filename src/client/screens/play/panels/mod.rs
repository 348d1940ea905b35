//! The egui half of the duel screen. Panels read the components and the prompt, and only send `Request`s.

mod advice;
mod answers;
mod arrows;
mod asides;
mod chain;
mod chart;
mod chips;
mod controls;
mod dialogs;
mod effects;
mod forms;
mod gallery;
mod inspector;
mod keys;
mod log;
mod marks;
mod menu;
mod names;
mod order;
mod pending;
mod plates;
mod pointer;
mod prompt;
mod sheet;
mod timeline;
mod tools;
mod track;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, Ui};

use super::ChartBox;
use super::components::{Card, ChainLink, Count, Duelist, InZone, Marks, Role, Source, Stats, Targets, Zone};
use super::cues::Playback;
use super::drive::{Reply, Request};
use super::focus::{Focus, Subject};
use super::geometry::Geometry;
use super::motion::{Counter, Pose};
use super::moves::Moves;
use super::session::Session;
use super::sync::Shown;
use super::watch::{Control, Lines};
use crate::card::{DefId, Pool};
use crate::client::app::ongoing_match::OngoingMatch;
use crate::client::app::{CurrentLibrary, Preferences, ReturnTo};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::pictures::Pictures;
use crate::client::ui::theme;
use crate::deck::Match;
use crate::duel::{Answer, ObjectId, PlayerId, Prompt};
use crate::narrate::Narrator;

#[derive(QueryData)]
pub struct CardData {
    entity: Entity,
    seen: &'static Card,
    in_zone: &'static InZone,
    pose: &'static Pose,
    role: &'static Role,
    marks: &'static Marks,
    stats: Option<&'static Stats>,
    moves: Option<&'static Moves>,
}

type CardItem<'a> = CardDataItem<'a, 'a>;

/// What the panels work with.
struct Desk<'a> {
    canvas: &'a Canvas,
    geometry: Geometry,
    library: &'a CurrentLibrary,
    session: &'a Session,
    lines: &'a Lines,
    /// The button that leaves, if that leads back to the editor or the studio.
    way_back: Option<&'static str>,
    /// The match that this duel is a part of, as it stood before the duel.
    score: Option<&'a Match>,
    narrator: &'a Narrator,
    pool: &'a Pool,
    shown: &'a Shown,
    /// The prompt, once the animations before it are over.
    prompt: Option<&'a Prompt>,
    playback: &'a Playback,
    preferences: Preferences,
    cards: &'a [CardItem<'a>],
    zones: &'a [(&'a Zone, &'a Count)],
    /// Newest first.
    links: &'a [(&'a ChainLink, &'a Source, &'a Targets)],
    focus: &'a mut Focus,
    pictures: &'a mut Pictures,
    requests: Vec<Request>,
}

impl<'a> Desk<'a> {
    fn card(&self, entity: Entity) -> Option<&'a CardItem<'a>> {
        self.cards.iter().find(|card| card.entity == entity)
    }

    fn card_with_id(&self, id: ObjectId) -> Option<&'a CardItem<'a>> {
        self.cards.iter().find(|card| card.seen.id == Some(id))
    }

    fn name(&self, player: PlayerId) -> &'a str {
        self.narrator.player_name(player)
    }

    fn reply(&mut self, reply: Reply) {
        self.requests.extend(self.prompt.map(|prompt| Request::Reply { prompt: prompt.id, reply }));
    }

    fn watch(&mut self, control: Control) {
        self.requests.push(Request::Watch(control));
    }

    /// Who is being asked, now or at the moment that is being watched.
    fn asked(&self) -> Option<PlayerId> {
        self.prompt
            .map(|prompt| prompt.player)
            .or(self.session.thinker())
            .or(self.session.review().and(self.shown.view.asked))
    }

    fn answer(&mut self, answer: Answer) {
        self.reply(Reply::Answer(answer));
    }

    fn is_legal(&self, answer: Answer) -> bool {
        self.prompt.is_some_and(|prompt| prompt.answers.contains(&answer))
    }

    /// Shows a card in the left panel while the pointer is on `response`: the copy in the duel if it is still there.
    fn inspect_on_hover(&mut self, response: &egui::Response, id: Option<ObjectId>, def: Option<DefId>) {
        if response.contains_pointer() {
            let copy = id.and_then(|id| self.card_with_id(id)).filter(|card| card.seen.def == def);
            self.focus.inspected =
                copy.map(|card| Subject::Card(card.entity)).or(def.map(Subject::Printed)).or(self.focus.inspected);
        }
    }

    /// Paints a panel's background, and returns a `Ui` for its inside.
    fn panel(&self, name: &'static str, rect: Rect) -> Ui {
        let mut ui = self.canvas.ui(name, rect.shrink(10.0));
        ui.painter().rect(rect, 10, theme::PANEL, egui::Stroke::new(1.0, theme::LINE), egui::StrokeKind::Inside);
        ui.set_clip_rect(rect.shrink(1.0));
        ui
    }
}

type Surroundings<'w> = (
    Res<'w, Preferences>,
    Res<'w, State<ChartBox>>,
    Res<'w, CurrentLibrary>,
    Res<'w, Lines>,
    Option<Res<'w, ReturnTo>>,
);

pub fn show(
    (canvas, session, shown, playback): (Res<Canvas>, Res<Session>, Res<Shown>, Res<Playback>),
    (preferences, chart_box, library, lines, way_back): Surroundings,
    (mut focus, mut pictures): (ResMut<Focus>, ResMut<Pictures>),
    (cards, zones): (Query<CardData>, Query<(&Zone, &Count)>),
    links: Query<(&ChainLink, &Source, &Targets)>,
    (duelists, series): (Query<(&Duelist, &Counter)>, Option<Res<OngoingMatch>>),
    mut requests: MessageWriter<Request>,
) {
    let mut links: Vec<_> = links.iter().collect();
    links.sort_by_key(|(link, ..)| std::cmp::Reverse(link.number));
    let (cards, zones): (Vec<_>, Vec<_>) = (cards.iter().collect(), zones.iter().collect());
    let before = (focus.inspected, focus.hovered, focus.menu, focus.dialog);
    let desk = &mut Desk {
        canvas: &canvas,
        geometry: Geometry::new(&canvas, shown.near).below_coach(focus.coach_height),
        library: &library,
        session: &session,
        lines: &lines,
        way_back: way_back.map(|way| way.label()),
        score: series.as_ref().and_then(|series| series.score_in(session.setup())),
        narrator: session.narrator(),
        pool: session.pool(),
        shown: &shown,
        prompt: shown.prompt.as_ref().filter(|_| playback.scene().is_none()),
        playback: &playback,
        preferences: *preferences,
        cards: &cards,
        zones: &zones,
        links: &links,
        focus: &mut focus,
        pictures: &mut pictures,
        requests: Vec::new(),
    };

    if session.is_handing_over() {
        dialogs::hand_over(desk);
    } else {
        pointer::show(desk);
        track::show(desk);
        marks::show(desk);
        arrows::show(desk);
        for (duelist, counter) in &duelists {
            plates::show(desk, duelist.player, counter.shown);
        }
        match session.review() {
            Some(review) => timeline::show(desk, review),
            None => prompt::show(desk),
        }
        let advice_height = advice::show(desk);
        desk.geometry = desk.geometry.below_coach(desk.focus.coach_height + advice_height);
        let log_top = chain::show(desk);
        if !canvas.enlarged {
            controls::show(desk);
            log::show(desk, log_top);
        }
        chart::show(desk, chart_box.0, log_top);
        gallery::browse(desk);
        if !canvas.enlarged {
            inspector::show(desk);
        }
        if !canvas.enlarged && !session.is_scripted() {
            tools::show(desk);
        }
        effects::show(desk);
        menu::show(desk);
        dialogs::show(desk);
        keys::follow(desk);
    }

    if !desk.requests.is_empty()
        || before != (desk.focus.inspected, desk.focus.hovered, desk.focus.menu, desk.focus.dialog)
    {
        canvas.ctx.request_repaint();
    }
    requests.write_batch(desk.requests.drain(..));
}
