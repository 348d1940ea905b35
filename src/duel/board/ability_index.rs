//! An index of one card's abilities by the place and the event that they need, so that most cards are never read.

use super::zones::FIELD;
use crate::card::{Ability, Action, Area, Card, Filter, Frame, Kind, Modifier, Place, SpellSpeed, Trait};
use crate::duel::chain::EventKinds;
use crate::duel::continuous::is_late;

/// Each `u16` is a set of `Place::bit`s.
#[derive(Debug, Clone, Copy, Default)]
pub struct AbilityIndex {
    /// Where it has something to activate.
    pub activates_from: u16,
    /// Where it has a fast effect.
    pub fast_from: u16,
    pub summons_itself_from: u16,
    pub continuous_from: u16,
    pub due_from: u16,
    /// Where it waits for other cards' events.
    pub watches_from: u16,
    pub watches: EventKinds,
    /// The opponent may use one of its effects.
    pub shared: bool,
    pub gemini: bool,
    pub has_procedure: bool,
    /// It has a continuous effect that changes control, which is what an endless loop turns on.
    pub steers: bool,
    /// It has a continuous effect that stops others from applying.
    pub blocks: bool,
    /// Whom it blocks depends on their ATK, which the block itself may change.
    pub wavers: bool,
    /// Its abilities are left out, because the player who is trying out a move cannot see them.
    pub blank: bool,
}

/// The places that `from` names, or else where this card's abilities work by default.
pub fn places_of(from: &[Area], is_monster_card: bool) -> u16 {
    match from {
        [] if is_monster_card => Place::MonsterZone.bit(),
        [] => FIELD,
        _ => from.iter().fold(0, |places, area| places | area.places()),
    }
}

pub fn places_of_action(action: &Action, is_monster_card: bool) -> u16 {
    let own = places_of(&action.from, is_monster_card);
    let of_options = action.options.iter().filter(|option| !option.from.is_empty());
    of_options.fold(own, |places, option| places | places_of(&option.from, is_monster_card))
}

pub fn places_of_procedure(from: &[Area], card: &Card) -> u16 {
    match from {
        [] if card.lives_in_extra_deck() => Place::Extra.bit(),
        [] => Place::Hand.bit(),
        _ => places_of(from, true),
    }
}

impl AbilityIndex {
    pub fn of(card: &Card) -> Self {
        let is_monster = card.monster().is_some();
        let mut ability_index = Self { gemini: card.has_trait(Trait::Gemini), ..Self::default() };
        if matches!(card.frame(), Some(Frame::Synchro | Frame::Xyz)) {
            ability_index.summons_itself_from = Place::Extra.bit();
        }
        for ability in &card.abilities {
            let places = ability.action().map_or(0, |action| places_of_action(action, is_monster));
            match ability {
                Ability::Quick(action) if action.mandatory => ability_index.watch(action, places),
                Ability::Activate(action) | Ability::Ignition(action) | Ability::Quick(action) => {
                    let from_hand = matches!((ability, &card.kind), (Ability::Activate(_), Kind::Spell(_)));
                    let places = if from_hand { places | Place::Hand.bit() } else { places };
                    ability_index.activates_from |= places;
                    ability_index.shared |= action.either_player;
                    if card.speed_of(ability) > SpellSpeed::One {
                        ability_index.fast_from |= places;
                    }
                }
                Ability::Trigger(action) | Ability::Automatic(action) if action.is_due_in_a_phase() => {
                    ability_index.due_from |= places;
                }
                Ability::Trigger(action) | Ability::Automatic(action) => ability_index.watch(action, places),
                Ability::Continuous(grant) => {
                    ability_index.continuous_from |= places_of(&grant.from, is_monster);
                    ability_index.wavers |= is_late(grant);
                    for modifier in &grant.gives {
                        ability_index.steers |= matches!(modifier, Modifier::ControlledBy(_));
                        ability_index.blocks |= matches!(modifier, Modifier::Negated | Modifier::Unaffected(_));
                    }
                }
                Ability::Procedure(procedure) => {
                    ability_index.has_procedure = true;
                    ability_index.summons_itself_from |= places_of_procedure(&procedure.from, card);
                }
                Ability::Rule(_) | Ability::SummonWith { .. } | Ability::AttackCost(_) => {}
            }
        }
        ability_index
    }

    fn watch(&mut self, action: &Action, places: u16) {
        if let Some(when) = &action.when {
            // A card is always shown its own events, wherever it is.
            if when.includes(&|when| !when.subject().is_some_and(Filter::is_about_this)) {
                self.watches_from |= places;
            }
            self.watches = self.watches.union(EventKinds::of(when));
        }
    }

    /// The ability_index of a card with the abilities of both.
    pub fn union(self, other: Self) -> Self {
        Self {
            activates_from: self.activates_from | other.activates_from,
            fast_from: self.fast_from | other.fast_from,
            summons_itself_from: self.summons_itself_from | other.summons_itself_from,
            continuous_from: self.continuous_from | other.continuous_from,
            due_from: self.due_from | other.due_from,
            watches_from: self.watches_from | other.watches_from,
            watches: self.watches.union(other.watches),
            shared: self.shared || other.shared,
            steers: self.steers || other.steers,
            blocks: self.blocks || other.blocks,
            wavers: self.wavers || other.wavers,
            ..self
        }
    }
}
