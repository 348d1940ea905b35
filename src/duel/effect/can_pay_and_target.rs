//! Whether an ability's cost could be paid and still leave it targets and something to do.

use super::can_resolve::Outlook;
use crate::card::{Action, Cards, Effect, PickRule};
use crate::duel::board::{Look, Slot, Slots};
use crate::duel::continuous::require;
use crate::duel::select::{Foresight, Memory, Recipe, Role, Scope};
use crate::duel::{Duel, Refusal};

impl Duel {
    /// Checks an ability's cost, targets and effect. A mandatory one needs only its cost.
    pub(in crate::duel) fn is_workable(&self, action: &Action, scope: &Scope, mandatory: bool) -> Result<(), Refusal> {
        let Some(cost) = &action.cost else {
            return if mandatory { Ok(()) } else { self.is_worthwhile(action, scope) };
        };
        if let Some(numbers) = self.numbers_in(cost, scope).filter(|_| !mandatory && !scope.memory.result_is_fixed) {
            let mut verdicts = numbers.map(|number| self.is_workable_with(number, action, scope));
            let first = verdicts.next().unwrap_or(Err(Refusal::CannotPayCost));
            return if first.is_ok() || verdicts.any(|verdict| verdict.is_ok()) { Ok(()) } else { first };
        }
        if !self.can_pay(cost, &scope.in_role(Role::Cost)) {
            let lacks_lp = matches!(**cost, Effect::PayLp(_));
            return Err(if lacks_lp { Refusal::NotEnoughLp } else { Refusal::CannotPayCost });
        }
        if mandatory {
            return Ok(());
        }
        let Some(verb) = picking_verb(cost) else {
            return self.is_worthwhile_after(action, None, scope);
        };
        let paying = scope.in_role(Role::Cost);
        let mut verdict = Err(Refusal::CannotPayCost);
        for card in verb.subject().map(|cards| self.named_cards(cards, &paying)).unwrap_or_default() {
            if self.accepts(verb, self.zones.look(card.slot), &paying) {
                verdict = self.is_worthwhile_after(action, Some((verb, card.slot)), scope);
                if verdict.is_ok() {
                    break;
                }
            }
        }
        verdict
    }

    /// As `is_worthwhile`, once the cost has taken its fixed cards and that picked one.
    pub(super) fn is_worthwhile_after(
        &self,
        action: &Action,
        picked: Option<(&Effect, Slot)>,
        scope: &Scope,
    ) -> Result<(), Refusal> {
        let mut memory: Memory = scope.memory.clone();
        let mut gone = Slots::new();
        if let Some(cost) = &action.cost {
            // Nobody knows what lies on top of a Deck, so it is taken to be nothing that matters.
            cost.find(&mut |verb| {
                if let Some(cards) = verb.subject().filter(|cards| !cards.is_pick() && !matches!(cards, Cards::Top(..)))
                {
                    let cards = self.named_cards(cards, scope);
                    gone.extend(cards.iter().filter(|_| verb.removes_its_subject()).map(|card| card.slot));
                    memory.paid.extend(cards);
                }
                false
            });
        }
        if let Some((verb, slot)) = picked {
            memory.paid.push(self.zones.to_ref(slot));
            gone.extend(verb.removes_its_subject().then_some(slot));
        }
        self.is_worthwhile(action, &gone.into_iter().fold(scope.remembering(&memory), Scope::without))
    }

    fn is_worthwhile(&self, action: &Action, scope: &Scope) -> Result<(), Refusal> {
        for entry in 0..action.target.len() {
            let may_go_without =
                [PickRule::Optional, PickRule::IfPossible].into_iter().any(|rule| action.target[entry].has_rule(rule));
            require(may_go_without || self.has_targets(action, entry, scope), Refusal::NoLegalTarget)?;
        }
        let fewest = action.target.iter().map(|cards| self.pick_range(cards, scope).0).reduce(|a, b| a + b);
        let foresight = Foresight { targets: fewest, ..Foresight::default() };
        self.could(&action.effect, &scope.foreseeing(&foresight), &mut Outlook::default())
    }

    fn has_targets(&self, action: &Action, entry: usize, scope: &Scope) -> bool {
        match &action.target[entry] {
            Cards::One(filter, rules) if rules.is_empty() => {
                self.search(filter, scope, |card| self.is_a_fit_target(action, entry, card, scope))
            }
            _ => self.target_recipe(action, entry, scope).is_possible(),
        }
    }

    fn is_a_fit_target(&self, action: &Action, entry: usize, card: Look, scope: &Scope) -> bool {
        let picker = scope.as_player(scope.picker_of(&action.target[entry]));
        self.may_target(card, scope)
            && !scope.memory.targets.iter().any(|(taken, _)| *taken == card.to_ref())
            && verb_on_target(action, entry).is_none_or(|verb| self.accepts(verb, card, &picker))
    }

    /// The cards that one entry of `target` may take.
    pub(in crate::duel) fn target_recipe(&self, action: &Action, entry: usize, scope: &Scope) -> Recipe {
        let cards = &action.target[entry];
        let mut recipe = self.recipe(cards, scope, &mut |card| self.is_a_fit_target(action, entry, card, scope));
        if !cards.is_pick() {
            recipe.parts[0] = (recipe.candidates.len().max(1) as u8, 255);
        }
        recipe
    }
}

/// The first verb of a cost that has the player pick cards.
pub fn picking_verb(cost: &Effect) -> Option<&Effect> {
    cost.find(&mut |verb| verb.subject().is_some_and(|cards| cards.as_pick().is_some() || *cards == Cards::XyzMaterial))
}

/// The first verb that acts on one entry of `target`.
pub fn verb_on_target(action: &Action, entry: usize) -> Option<&Effect> {
    fn names(cards: &Cards, entry: usize) -> bool {
        match cards {
            Cards::Target(number) => usize::from(*number) == entry + 1,
            Cards::Those(cards, _) => names(cards, entry),
            _ => *cards == Cards::Targets,
        }
    }
    action.effect.find(&mut |verb| verb.subject().is_some_and(|cards| names(cards, entry)))
}
