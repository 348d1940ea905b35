//! Finds the abilities that no scenario needs, by taking each away in turn.

use std::sync::Arc;

use rayon::prelude::*;

use super::ScenarioFile;
use crate::card::{Ability, Action, Card, DefId, Pool};
use crate::duel::Ruleset;

/// An ability, or one option of it, without which every scenario still passes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    pub card: DefId,
    /// Into `Card::abilities`.
    pub ability: usize,
    pub option: Option<usize>,
    /// Whether any scenario names the card at all.
    pub named: bool,
}

impl Gap {
    /// The card, the ability's number from 1, and its text.
    pub fn describe(&self, pool: &Pool) -> String {
        let (card, number) = (pool.card(self.card), self.ability + 1);
        match self.option {
            Some(option) => {
                format!(
                    "{}, ability {number}, option {}: {}",
                    card.name,
                    option + 1,
                    card.option_text(self.ability, option)
                )
            }
            None => format!("{}, ability {number}: {}", card.name, card.ability_text(self.ability)),
        }
    }
}

/// `passing` are scenarios with the rulesets under which they pass.
pub fn gaps(pool: &Arc<Pool>, passing: &[(ScenarioFile, Vec<Arc<Ruleset>>)]) -> Vec<Gap> {
    let casts: Vec<Vec<DefId>> = passing.iter().map(|(file, _)| file.scenario.cast(pool)).collect();
    let cards: Vec<_> = pool.iter().collect();
    // Each thread edits a pool of its own, and puts each card back.
    let gaps_of = |edited: &mut Arc<Pool>, &(id, card): &(DefId, &Card)| {
        let parts = parts(card);
        // A token is in play wherever the card that makes it is.
        let brings =
            |&other: &DefId| other == id || card.is_token() && pool.made_by(pool.card(other)).any(|made| made == id);
        let scenarios = passing.iter().zip(&casts).filter(|(_, cast)| !parts.is_empty() && cast.iter().any(brings));
        let mut scenarios: Vec<_> = scenarios.map(|(scenario, _)| scenario).collect();
        // A card's own scenarios are the likeliest to need it.
        let first_word = card.name.as_str().split([' ', ',']).next().unwrap_or_default().to_lowercase();
        scenarios.sort_by_key(|(file, _)| !file.file.to_lowercase().contains(&first_word));
        let mut is_needed = |&(ability, option): &(usize, Option<usize>)| {
            blank(Arc::make_mut(edited).card_mut(id), ability, option);
            let fails = |file: &ScenarioFile, rules| file.run(edited, rules).is_ok_and(|run| run.failure.is_some());
            let is_needed = scenarios.iter().any(|(file, rulesets)| rulesets.iter().any(|rules| fails(file, rules)));
            Arc::make_mut(edited).card_mut(id).clone_from(card);
            is_needed
        };
        let named = !scenarios.is_empty();
        let unneeded = parts.iter().filter(|part| !named || !is_needed(part));
        unneeded.map(|&(ability, option)| Gap { card: id, ability, option, named }).collect::<Vec<_>>()
    };
    cards.par_iter().map_init(|| Arc::clone(pool), gaps_of).flatten_iter().collect()
}

/// Each ability, or each of its options. An activation that only puts its card face-up has nothing to show.
fn parts(card: &Card) -> Vec<(usize, Option<usize>)> {
    let each = |(index, ability): (usize, &Ability)| match (ability, ability.action()) {
        (Ability::Activate(action), _) if **action == Action::default() => Vec::new(),
        (_, Some(action)) if !action.options.is_empty() => {
            (0..action.options.len()).map(|at| (index, Some(at))).collect()
        }
        _ => vec![(index, None)],
    };
    card.abilities.iter().enumerate().flat_map(each).collect()
}

/// Blanks an ability, or has an option do nothing. Every index stays as it was.
fn blank(card: &mut Card, ability: usize, option: Option<usize>) {
    match (&mut card.abilities[ability], option) {
        (
            Ability::Activate(action)
            | Ability::Ignition(action)
            | Ability::Quick(action)
            | Ability::Trigger(action)
            | Ability::Automatic(action),
            Some(option),
        ) => Arc::make_mut(&mut Arc::make_mut(action).options[option]).effect = Arc::default(),
        (ability, _) => *ability = Ability::Rule(Vec::new()),
    }
}
