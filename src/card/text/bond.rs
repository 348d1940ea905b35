//! What the cards that a card holds by `Bind` are called, which depends on what binds them.

use super::head::Common;
use crate::card::{Ability, Action, Card, Cards, Condition, Effect, Test, When};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Bond {
    /// They are Spells or Traps.
    pub spells: bool,
    /// The card may hold several at once.
    pub many: bool,
}

impl Bond {
    pub fn of(card: &Card) -> Self {
        let mut bond = Self::default();
        for ability in &card.abilities {
            let binds = |action: &&std::sync::Arc<Action>| action.does(&|part| matches!(part, Effect::Bind(_)));
            let Some(action) = ability.action().filter(binds) else { continue };
            let mut tests = action.target.iter().filter_map(Cards::as_pick).flat_map(|(filter, _)| filter.tests());
            bond.spells |= tests.any(|test| matches!(test, Test::Spell | Test::Trap | Test::SpellOrTrap))
                || action.does(&|part| matches!(part, Effect::PlaceOnField(_) | Effect::SetOnField(_)));
            bond.many |= action.target.iter().any(|pick| pick.is_pick() && !matches!(pick, Cards::One(..)))
                || !(matches!(ability, Ability::Activate(_)) || binds_once(action));
        }
        bond
    }

    pub fn noun(self) -> Common {
        if self.spells { Common::Card } else { Common::Monster }
    }
}

/// Whether it happens only as the card arrives, or only while nothing is bound.
fn binds_once(action: &Action) -> bool {
    let is_about_bound = |condition: &Condition| match condition {
        Condition::Is(cards, _) => *cards == Cards::Bound,
        Condition::Exists(filter) => filter.tests().contains(&Test::Is(Box::new(Cards::Bound))),
        _ => false,
    };
    matches!(&action.when, Some(When::Summoned(filter, _)) if filter.is_about_this())
        || matches!(&action.only_if, Some(Condition::Not(condition)) if is_about_bound(condition))
}
