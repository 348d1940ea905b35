//! Lists the moves of the card that the player is looking at, with the reason for each that is refused.

use bevy::prelude::*;

use super::components::ShownCard;
use super::focus::{Focus, Inspected};
use super::session::{Session, Viewpoint};
use super::shown::Shown;
use super::{DuelSystems, sync};
use crate::card::Pool;
use crate::duel::{Answer, Offer, Origin, Question, Refusal, Seen};

#[derive(Component, Debug)]
pub struct Moves {
    revision: u64,
    /// The legal ones first.
    pub list: Vec<ListedMove>,
}

#[derive(Debug, PartialEq)]
pub struct ListedMove {
    pub answer: Answer,
    pub label: String,
    /// The text of the ability, if it activates one.
    pub effect: Option<String>,
    pub why_not: Option<String>,
}

pub fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        list_moves.in_set(DuelSystems::Sync).after(sync::write_components).run_if(resource_exists::<Shown>),
    );
}

/// What taking up an offer does, in the card's words.
pub fn offer_text(pool: &Pool, offer: Offer) -> String {
    let text = pool.card(offer.effect.def).ability_text(usize::from(offer.effect.index));
    match offer.origin {
        Origin::Expiry(_) => format!("This effect ends: {text}"),
        Origin::Delayed(_) => format!("What is left of this effect: {text}"),
        Origin::Card | Origin::Trigger(_) => text,
    }
}

fn list_moves(
    mut commands: Commands,
    (session, shown, focus): (Res<Session>, Res<Shown>, Res<Focus>),
    cards: Query<&ShownCard>,
    listed: Query<(Entity, &Moves)>,
) {
    let is_fresh = |moves: &Moves| moves.revision == shown.revision;
    for (entity, _) in listed.iter().filter(|(_, moves)| !is_fresh(moves)) {
        commands.entity(entity).remove::<Moves>();
    }
    if shown.prompt.is_none() {
        return;
    }
    let inspected =
        focus.inspected.and_then(|subject| if let Inspected::Card(card) = subject { Some(card) } else { None });
    for entity in [inspected, focus.menu.map(|menu| menu.card), focus.drag.map(|(card, _)| card)].into_iter().flatten()
    {
        if let Ok(card) = cards.get(entity)
            && !listed.get(entity).is_ok_and(|(_, moves)| is_fresh(moves))
            && let Some(list) = session.guard(|| moves_of(card.0, &session, &shown))
        {
            commands.entity(entity).insert(Moves { revision: shown.revision, list });
        }
    }
}

fn moves_of(card: Seen, session: &Session, shown: &Shown) -> Vec<ListedMove> {
    let (narrator, view) = (session.narrator(), &shown.view);
    let describe = |answer: Answer, why_not: Option<String>| ListedMove {
        answer,
        label: match (answer, &why_not) {
            (Answer::Pick(_), _) => "Choose".to_owned(),
            (Answer::Attack { .. }, Some(_)) => "Attack".to_owned(),
            _ => narrator.action(answer, shown.prompt.as_ref(), view),
        },
        effect: if let Answer::Activate(offer) = answer { Some(offer_text(session.pool(), offer)) } else { None },
        why_not,
    };
    let is_its = |answer: &Answer| card.id.is_some() && answer.card() == card.id;
    let legal = shown.prompt.iter().flat_map(|prompt| &prompt.answers).copied().filter(is_its);
    let mut list: Vec<ListedMove> = legal.map(|answer| describe(answer, None)).collect();
    list.extend(
        shown
            .barred
            .iter()
            .filter(|(answer, _)| is_its(answer))
            .map(|(answer, why)| describe(*answer, Some(why.clone()))),
    );

    let is_picking = shown.prompt.as_ref().is_some_and(|prompt| matches!(prompt.question, Question::Cards { .. }));
    if let Some(id) = card.id.filter(|_| is_picking && list.is_empty() && shown.viewpoint != Viewpoint::Public) {
        let is_chosen = match shown.prompt.as_ref().map(|prompt| &prompt.question) {
            Some(Question::Cards { chosen, .. }) => chosen.contains(&id),
            _ => false,
        };
        let why =
            if is_chosen { "It is chosen already." } else { "It is not among the cards that this choice allows." };
        return vec![describe(Answer::Pick(id), Some(why.to_owned()))];
    }

    let has_a_move = !list.is_empty();
    let can_attack = list.iter().any(|known| matches!(known.answer, Answer::Attack { .. }));
    for (answer, verdict) in session.moves_of(card) {
        let Err(refusal) = verdict else { continue };
        let is_noise = match refusal {
            Refusal::QuestionPending => true,
            Refusal::WrongPlace => has_a_move,
            Refusal::OpponentHasMonsters => can_attack,
            _ => false,
        };
        let mut refused = describe(answer, Some(narrator.why_not(answer, refusal, view)));
        if can_attack && matches!(answer, Answer::Attack { .. }) {
            refused.label = narrator.action(answer, shown.prompt.as_ref(), view);
        }
        let is_listed = |known: &ListedMove| {
            known.label == refused.label && (known.why_not.is_none() || known.why_not == refused.why_not)
        };
        if !is_noise && !list.iter().any(is_listed) {
            list.push(refused);
        }
    }
    list
}
