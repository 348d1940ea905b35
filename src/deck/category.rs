//! What a card does, read from its abilities, for a player who is looking for such a card.

use crate::card::{
    Ability, Action, Area, Card, Cards, Cause, Effect, Filter, Grant, Modifier, Optional, Pile, PlayerRule, SpellSpeed,
    When, Who,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EffectCategory {
    /// By an effect, and not only itself.
    Destroys,
    /// An activation, an effect, a Summon or an attack.
    Negates,
    /// By an effect, or by its own procedure from anywhere but the Extra Deck.
    SpecialSummons,
    /// It activates, applies or Summons itself there, or goes off on arriving.
    WorksFromGraveyard,
    /// It has an optional "when" trigger on an event.
    CanMissTiming,
    Banishes,
    Draws,
    /// It adds a card from the Deck to the hand.
    Searches,
    InflictsDamage,
    TakesControl,
}

impl EffectCategory {
    pub const ALL: [Self; 10] = [
        Self::Destroys,
        Self::Negates,
        Self::SpecialSummons,
        Self::WorksFromGraveyard,
        Self::CanMissTiming,
        Self::Banishes,
        Self::Draws,
        Self::Searches,
        Self::InflictsDamage,
        Self::TakesControl,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Destroys => "Destroys",
            Self::Negates => "Negates",
            Self::SpecialSummons => "Special Summons",
            Self::WorksFromGraveyard => "Works from the Graveyard",
            Self::CanMissTiming => "Can miss the timing",
            Self::Banishes => "Banishes",
            Self::Draws => "Draws",
            Self::Searches => "Searches the Deck",
            Self::InflictsDamage => "Inflicts damage",
            Self::TakesControl => "Takes control",
        }
    }

    pub fn of(card: &Card) -> Vec<Self> {
        let has = |category: &Self| card.abilities.iter().any(|ability| category.is_in(ability, card));
        Self::ALL.into_iter().filter(has).collect()
    }

    fn is_in(self, ability: &Ability, card: &Card) -> bool {
        match (self, ability) {
            (Self::WorksFromGraveyard, Ability::Continuous(grant)) => grant.from.contains(&Area::Graveyard),
            (Self::WorksFromGraveyard, Ability::Procedure(procedure)) => procedure.from.contains(&Area::Graveyard),
            (Self::WorksFromGraveyard, _) => ability.action().is_some_and(|action| is_in_graveyard(action)),
            (Self::CanMissTiming, Ability::Trigger(action)) => {
                action.optional == Some(Optional::When) && !action.is_due_in_a_phase()
            }
            (Self::SpecialSummons, Ability::Procedure(_)) => !card.lives_in_extra_deck(),
            (_, Ability::Continuous(grant)) => self.is_granted(grant),
            _ => ability.action().is_some_and(|action| self.is_done(action, card)),
        }
    }

    /// A cost is not what a card does.
    fn is_done(self, action: &Action, card: &Card) -> bool {
        self.is_within(&action.effect, card, Who::You) || action.options.iter().any(|option| self.is_done(option, card))
    }

    /// `doer` is whom the effect means by `You`.
    fn is_within(self, effect: &Effect, card: &Card, doer: Who) -> bool {
        let doer = match effect {
            Effect::OpponentDoes(_) => Who::Opponent,
            Effect::EachPlayer(_) => Who::Both,
            _ => doer,
        };
        self.is_verb(effect, card, doer) || effect.parts().any(|part| self.is_within(part, card, doer))
    }

    fn is_verb(self, verb: &Effect, card: &Card, doer: Who) -> bool {
        let meant = |who: Who| match (doer, who) {
            (Who::Opponent, Who::Opponent) => Who::You,
            (Who::You, _) | (_, Who::Both) => who,
            _ => doer,
        };
        match (self, verb) {
            (_, Effect::Later(later, _)) => self.is_in(later, card),
            (_, Effect::Apply(grant)) => self.is_granted(grant),
            (Self::Destroys, Effect::Destroy(cards) | Effect::DestroyAndBanish(cards))
            | (Self::Banishes, Effect::Banish(cards) | Effect::DestroyAndBanish(cards)) => *cards != Cards::This,
            (Self::Negates, Effect::NegateActivation | Effect::NegateEffect)
            | (Self::Negates, Effect::NegateSummon | Effect::NegateAttack)
            | (Self::TakesControl, Effect::TakeControl(..) | Effect::SwapControl(_)) => true,
            (Self::SpecialSummons, _) => verb.is_special_summon(),
            (Self::Draws, Effect::Draw(who, _)) => meant(*who) != Who::Opponent,
            (Self::InflictsDamage, Effect::Damage(who, _)) => meant(*who) != Who::You,
            (Self::Searches, Effect::ToHand(cards)) => cards.as_pick().is_some_and(|(among, _)| names_the_deck(among)),
            _ => false,
        }
    }

    fn is_granted(self, grant: &Grant) -> bool {
        let gives = |test: fn(&Modifier) -> bool| grant.to != Cards::This && grant.gives.iter().any(test);
        let rules = |test: fn(&PlayerRule) -> bool| grant.rules.iter().any(test);
        match self {
            // A monster that is Summoned with its effects negated is a drawback, not an answer.
            Self::Negates => {
                (grant.to != Cards::It && gives(|it| matches!(it, Modifier::Negated)))
                    || rules(|it| matches!(it, PlayerRule::EffectsNegated(..)))
            }
            Self::Destroys => gives(|it| matches!(it, Modifier::SelfDestructs)),
            Self::TakesControl => gives(|it| matches!(it, Modifier::ControlledBy(Who::You))),
            Self::Banishes => rules(|it| matches!(it, PlayerRule::Redirect(it) if it.instead == Pile::Banished)),
            _ => false,
        }
    }
}

fn names_the_deck(filter: &Filter) -> bool {
    filter.tests().iter().any(|test| test.area() == Some(Area::Deck))
}

/// A trigger on the card's own move works wherever the card lands.
fn is_in_graveyard(action: &Action) -> bool {
    let lands_there = |when: &When| match when {
        When::Moved { card, to, cause, .. } if card.is_about_this() && action.from.is_empty() => {
            let leads_there = |cause: &Cause| matches!(cause, Cause::Destroyed | Cause::Discarded | Cause::Tributed);
            to.contains(&Area::Graveyard) || (to.is_empty() && cause.iter().any(leads_there))
        }
        _ => false,
    };
    action.from.contains(&Area::Graveyard)
        || action.when.as_ref().is_some_and(|when| when.includes(&lands_there))
        || action.options.iter().any(|option| is_in_graveyard(option))
}

/// The Spell Speeds at which the card can start or join a chain, lowest first.
pub fn spell_speeds(card: &Card) -> Vec<SpellSpeed> {
    let chains = |ability: &&Ability| {
        matches!(ability, Ability::Activate(_) | Ability::Ignition(_) | Ability::Quick(_) | Ability::Trigger(_))
    };
    let mut speeds: Vec<_> = card.abilities.iter().filter(chains).map(|ability| card.speed_of(ability)).collect();
    speeds.sort_unstable();
    speeds.dedup();
    speeds
}
