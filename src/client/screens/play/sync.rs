//! Sync: the one system that writes the components, from the view alone. Events only tell it which card moved where, so
//! that the same entity travels.

use std::collections::HashMap;

use bevy::prelude::*;

use super::Pace;
use super::components::*;
use super::cues::Playback;
use super::drive::Happened;
use super::focus::{Focus, Subject};
use super::motion::{Journey, Pose};
use super::session::{Session, Viewpoint, is_own_move};
use crate::card::{Phase, Place};
use crate::duel::{Answer, CardView, Event, ObjectId, PlayerId, Priority, Prompt, Question, Seen, View};

pub const PHASES: [Phase; 6] = [Phase::Draw, Phase::Standby, Phase::Main1, Phase::Battle, Phase::Main2, Phase::End];

/// What the screen knows beside the components.
#[derive(Resource)]
pub struct Shown {
    pub revision: u64,
    pub view: View,
    pub viewpoint: Viewpoint,
    /// Whose side is at the bottom.
    pub near: PlayerId,
    /// The prompt that a person has to answer.
    pub prompt: Option<Prompt>,
    /// Answers that would fit the question, each with why it is refused.
    pub barred: Vec<(Answer, String)>,
    /// The later phases that the turn player may head for, `Draw` being the next turn's, or why not.
    pub onward: Vec<(Phase, Result<(), String>)>,
    /// Monster Zones, by side and number.
    pub unusable_zones: Vec<(PlayerId, u8)>,
}

impl Shown {
    fn of(session: &Session) -> Self {
        let (view, prompt, narrator) = (session.view(), session.prompt(), session.narrator());
        let asked = prompt.is_some() && session.viewpoint() != Viewpoint::Public;
        let barred = if asked { session.barred() } else { Vec::new() };
        let own_move = prompt.as_ref().is_some_and(|prompt| is_own_move(prompt, &view));
        let later =
            PHASES.into_iter().filter(|&phase| own_move && (phase > view.stage.phase() || phase == Phase::Draw));
        Self {
            revision: session.revision(),
            viewpoint: session.viewpoint(),
            near: session.near(),
            barred: barred.into_iter().map(|(answer, why)| (answer, narrator.why_not(answer, why, &view))).collect(),
            onward: later
                .map(|phase| (phase, session.check_travel(phase).map_err(|why| narrator.refusal(why))))
                .collect(),
            unusable_zones: session.unusable_zones(),
            view,
            prompt,
        }
    }

    pub fn why_barred(&self, answer: Answer) -> Option<&str> {
        self.barred.iter().find(|(barred, _)| *barred == answer).map(|(_, why)| why.as_str())
    }

    fn role(&self, id: Option<ObjectId>) -> Role {
        let (Some(prompt), Some(id)) = (&self.prompt, id) else { return Role::Idle };
        let answers: Vec<_> = prompt.answers.iter().filter(|answer| answer.card() == Some(id)).collect();
        match (&prompt.question, &answers[..]) {
            (Question::Cards { chosen, .. }, _) if chosen.contains(&id) => Role::Picked,
            (_, [Answer::Pick(_)]) => Role::Pickable,
            (_, [Answer::ChangePosition(_)]) => Role::Turnable,
            (_, [_, ..]) => Role::Usable,
            _ if self.why_barred(Answer::Pick(id)).is_some() => Role::Barred,
            _ => Role::Idle,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write_components.in_set(Pace::Sync));
}

/// An entity, with the card that it last stood for.
type Placed = (Entity, Seen);

pub fn write_components(
    mut commands: Commands,
    (session, happened, before): (Res<Session>, Res<Happened>, Option<Res<Shown>>),
    (mut focus, mut playback): (ResMut<Focus>, ResMut<Playback>),
    cards: Query<(Entity, &Card, &InZone)>,
    mut zones: Query<(Entity, &Zone, &mut Count)>,
    links: Query<(Entity, &ChainLink, &Source)>,
    mut duelists: Query<&mut Duelist>,
) {
    if before.as_ref().is_some_and(|shown| shown.revision == session.revision()) {
        return;
    }
    let Some(shown) = session.guard(|| Shown::of(&session)) else { return };
    if before.is_some_and(|before| before.viewpoint != shown.viewpoint) {
        // Cards that the new viewer may not see go at once, and are not turned over before their eyes.
        cards.iter().for_each(|(card, ..)| _ = commands.entity(card).remove::<(Pose, Journey)>());
        let (dialog, form) = (focus.dialog.filter(|_| session.review().is_some()), std::mem::take(&mut focus.form));
        *focus = Focus::default();
        (focus.dialog, focus.form) = (dialog, form);
        playback.caption.clear();
        if happened.0.is_empty() {
            playback.clear();
        }
    }
    if focus.follow(shown.prompt.as_ref())
        && let Some(prompt) = &shown.prompt
    {
        if let Some(link) = shown.view.chain.last().filter(|_| prompt.question == Question::Priority(Priority::Chain)) {
            focus.inspected = Some(Subject::Printed(link.card.def.unwrap_or(link.effect.def)));
        }
        for (offer, used) in &mut focus.order {
            *used = session.standing_answer(prompt.player, *offer) != Some(false)
                || !prompt.answers.contains(&Answer::Pass);
        }
    }

    let by_rank = cards.iter().sort_by_key::<&InZone, _>(|in_zone| in_zone.rank);
    let mut placed: Vec<Placed> = by_rank.map(|(entity, card, _)| (entity, card.0)).collect();
    let old_ids: HashMap<ObjectId, Entity> =
        placed.iter().filter_map(|(entity, seen)| Some((seen.id?, *entity))).collect();
    follow_moves(&mut placed, &happened.0);
    let present: Vec<&CardView> =
        shown.view.cards.iter().filter(|card| card.seen.spot.place != Place::Nowhere).collect();
    let entities: Vec<Entity> = assign(&mut placed, &present)
        .into_iter()
        .map(|entity| entity.unwrap_or_else(|| commands.spawn_empty().id()))
        .collect();
    placed.iter().for_each(|&(gone, _)| commands.entity(gone).despawn());
    let entity_of =
        |id: Option<ObjectId>| Some(entities[present.iter().position(|card| id.is_some() && card.seen.id == id)?]);

    zones.iter_mut().for_each(|(_, _, mut count)| count.0 = 0);
    for (card, &entity) in present.iter().zip(&entities) {
        let home = Zone::of(card.seen.spot);
        let Some((zone, _, mut count)) = zones.iter_mut().find(|(_, zone, _)| **zone == home) else { continue };
        let marks = Marks {
            negated: card.negated,
            counters: card.counters.clone(),
            influences: card.influences.clone(),
            attached_to: entity_of(card.attached_to),
        };
        let mut entity = commands.entity(entity);
        let in_zone = InZone { zone, rank: count.0 };
        entity.insert((Card(card.seen), in_zone, Position(card.seen.spot.position), marks, shown.role(card.seen.id)));
        match &card.stats {
            Some(stats) => entity.insert(Stats(stats.clone())),
            None => entity.remove::<Stats>(),
        };
        count.0 += 1;
    }

    for (entity, ..) in links.iter().filter(|(_, link, _)| shown.view.chain.iter().all(|now| now.number != link.number))
    {
        commands.entity(entity).despawn();
    }
    for link in &shown.view.chain {
        let old = links.iter().find(|(_, old, _)| old.number == link.number);
        let remembered = old.filter(|(_, old, _)| old.card.id == link.card.id).and_then(|(_, _, source)| source.0);
        let source = entity_of(link.card.id).or(remembered).or_else(|| old_ids.get(&link.card.id?).copied());
        let targets = Targets(link.targets.iter().filter_map(|target| entity_of(target.id)).collect());
        let entity = old.map_or_else(|| commands.spawn_empty().id(), |(entity, ..)| entity);
        commands.entity(entity).insert((ChainLink(link.clone()), Source(source), targets));
    }

    for mut duelist in &mut duelists {
        duelist.life_points = shown.view.lp[duelist.player.index()];
    }
    commands.insert_resource(shown);
}

fn same_pile(a: &Seen, b: &Seen) -> bool {
    Zone::of(a.spot) == Zone::of(b.spot)
}

fn follow_moves(placed: &mut Vec<Placed>, events: &[Event]) {
    for event in events {
        let Event::Moved { from, to, .. } = event else { continue };
        let by_id = placed.iter().position(|(_, seen)| seen.id.is_some() && seen.id == from.id);
        if let Some(index) =
            by_id.or_else(|| placed.iter().rposition(|(_, seen)| seen.id.is_none() && same_pile(seen, from)))
        {
            let (entity, _) = placed.remove(index);
            placed.push((entity, *to));
        }
    }
}

/// Finds each card its entity, and leaves in `placed` the entities that stand for nothing any more.
fn assign(placed: &mut Vec<Placed>, cards: &[&CardView]) -> Vec<Option<Entity>> {
    // The last two tests let a card travel back when a move is undone.
    let tests: [fn(&Seen, &Seen) -> bool; 5] = [
        |old, new| old.id.is_some() && old.id == new.id && old.owner == new.owner && old.def == new.def,
        |old, new| same_pile(old, new) && old.def == new.def,
        |old, new| same_pile(old, new) && (old.def.is_none() || new.def.is_none()),
        |old, new| old.owner == new.owner && old.def == new.def,
        |old, new| {
            old.owner == new.owner && old.spot.place != Place::Nowhere && (old.def.is_none() || new.def.is_none())
        },
    ];
    let mut entities = vec![None; cards.len()];
    for fits in tests {
        for (card, entity) in cards.iter().zip(&mut entities).filter(|(_, entity)| entity.is_none()) {
            *entity = placed.iter().position(|(_, old)| fits(old, &card.seen)).map(|index| placed.remove(index).0);
        }
    }
    entities
}
