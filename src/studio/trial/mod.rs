//! A board on which to try a card. `props` guesses what its ability needs, several ways of laying that out are made,
//! and `rehearsal` plays each until one leads to the ability.

mod props;
mod rehearsal;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use serde::Deserialize;

use super::builder::Subject;
use crate::card::{Ability, Area, Card, Cause, DefId, Frame, Place, Position, When};
use crate::duel::{Board, Duel, PlayerId, Ruleset};
use crate::files::{self, FileError};
use crate::library::Library;
use crate::scenario::Scenario;
use rehearsal::Goal;
use stage::{Furniture, Stage};

#[derive(Debug)]
pub struct Trial {
    pub board: Board,
    /// Who has the card. It is A's turn, so B has a card that answers the opponent's moves.
    pub holder: PlayerId,
    /// The moves that lead to the ability. `None` if none were found.
    pub steps: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Kit {
    #[serde(rename = "version")]
    _version: u32,
    hand: Vec<String>,
    fusion_spell: String,
    monster: String,
    rival_hand: Vec<String>,
    rival_monsters: Vec<String>,
    rival_set: Vec<String>,
    rare_events: Vec<String>,
}

impl Trial {
    /// For one of the card's abilities if a player uses that kind, and otherwise for the first that a player uses.
    pub fn new(library: &Library, rules: &Arc<Ruleset>, def: DefId, ability: usize) -> Result<Self, FileError> {
        let asset = library.asset("studio.ron")?;
        let kit: Kit = files::parse_versioned(&asset.file, &asset.text()?, 1)?;
        let (pool, filler) = (library.pool(), Scenario::filler(library)?);
        let card = pool.card(def);
        let is_used = |index: &usize| match card.abilities.get(*index) {
            Some(Ability::Automatic(_)) | None => false,
            Some(ability) => ability.action().is_some() || matches!(ability, Ability::Procedure(_)),
        };
        let index = [ability].into_iter().chain(0..card.abilities.len()).find(is_used);
        let goal = match index.map(|index| (index, &card.abilities[index])) {
            Some((_, Ability::Procedure(_))) => Some(Goal::Summon),
            Some((index, _)) => Some(Goal::Ability(index)),
            None => None,
        };
        let term = Subject::Ability(index.unwrap_or(ability)).term(card);
        let mut wants = term.as_ref().map(props::wants).unwrap_or_default();
        // A crowd must not take the zone of a card that is wanted singly.
        wants.sort_by_key(|want| want.count);

        let mut first = None;
        for furniture in [Furniture::All, Furniture::Rivals, Furniture::Least, Furniture::Most] {
            for spot in spots(card, index.and_then(|index| card.abilities.get(index))) {
                for holder in PlayerId::BOTH {
                    let stage = Stage { pool, kit: &kit, def, holder, cards: Vec::new() };
                    let board = stage.set(spot, &wants, term.as_ref(), furniture, filler, rules);
                    let Ok(duel) = Duel::from_board(Arc::clone(pool), Arc::clone(rules), &board) else { continue };
                    let steps = goal.map_or(Some(Vec::new()), |goal| rehearsal::steps(&duel, def, holder, goal));
                    let trial = Self { board, holder, steps };
                    if trial.steps.is_some() {
                        return Ok(trial);
                    }
                    first.get_or_insert(trial);
                }
            }
        }
        first.ok_or_else(|| FileError::new(&asset.file, format!("no board can be laid out for {}", card.name)))
    }
}

/// Where the card might start, the most natural first. `Hand` stands for the Extra Deck too.
fn spots(card: &Card, ability: Option<&Ability>) -> Vec<(Place, Position)> {
    let [hand, graveyard, banished, deck] =
        [Place::Hand, Place::Graveyard, Place::Banished, Place::Deck].map(|pile| (pile, Position::FaceDown));
    let zone = if card.monster().is_some() { Place::MonsterZone } else { Place::SpellZone };
    let (face_up, set) = ((zone, Position::Attack), (zone, Position::FaceDown));
    let action = ability.and_then(Ability::action);
    let when = action.and_then(|action| action.when.as_ref());
    let is_about_this = |wanted: fn(&When) -> bool| {
        when.is_some_and(|when| when.includes(&|it| wanted(it) && it.subject().is_some_and(|it| it.is_about_this())))
    };
    let works_from = match (ability, when) {
        (_, Some(When::Moved { card, from, cause, .. })) if card.is_about_this() => from
            .first()
            .or(cause.contains(&Cause::Discarded).then_some(&Area::Hand))
            .or(cause.contains(&Cause::Drawn).then_some(&Area::Deck)),
        (Some(Ability::Procedure(procedure)), _) => procedure.from.first().or(Some(&Area::Hand)),
        _ => action.and_then(|action| action.from.first()),
    };
    let mut spots = match works_from {
        Some(Area::Hand | Area::Extra) => vec![hand],
        Some(Area::Graveyard) => vec![graveyard],
        Some(Area::Banished) => vec![banished],
        Some(Area::Deck) => vec![deck],
        _ if card.is_token() => vec![face_up],
        _ if matches!(ability, Some(Ability::Activate(_))) => vec![hand, set],
        _ if card.monster().is_none() => vec![face_up, set],
        _ if is_about_this(|when| matches!(when, When::Summoned(..))) => vec![hand, graveyard, set, deck],
        _ if is_about_this(|when| matches!(when, When::Flipped(_))) || action.is_some_and(|it| it.face_down) => {
            vec![set]
        }
        _ if card.abilities.is_empty() && card.frame() != Some(Frame::Ritual) => vec![hand],
        _ => vec![face_up],
    };
    if matches!(card.kind, crate::card::Kind::Trap(_)) && spots == [hand, set] {
        spots.remove(0);
    }
    let defends = [(zone, Position::Defense), set].into_iter().filter(|_| card.monster().is_some() && !card.is_token());
    spots.extend([face_up, hand].into_iter().chain(defends).filter(|spot| !spots.contains(spot)).collect::<Vec<_>>());
    spots
}
