//! An index of one card's abilities by the place and the event that they need, so that most cards are never read.

use super::applied::is_late;
use super::happening::Topics;
use super::table::FIELD;
use crate::card::{Ability, Action, Area, Card, Filter, Frame, Kind, Modifier, Place, SpellSpeed, Trait};

/// Each `u16` is a set of `Place::bit`s.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Profile {
    /// Where it has something to activate.
    pub activates_from: u16,
    /// Where it has a fast effect.
    pub fast_from: u16,
    pub summons_itself_from: u16,
    pub continuous_from: u16,
    pub due_from: u16,
    /// Where it waits for other cards' events.
    pub watches_from: u16,
    pub watches: Topics,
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
pub(super) fn places_of(from: &[Area], is_monster_card: bool) -> u16 {
    match from {
        [] if is_monster_card => Place::MonsterZone.bit(),
        [] => FIELD,
        _ => from.iter().fold(0, |places, area| places | area.places()),
    }
}

pub(super) fn places_of_action(action: &Action, is_monster_card: bool) -> u16 {
    let own = places_of(&action.from, is_monster_card);
    let of_options = action.options.iter().filter(|option| !option.from.is_empty());
    of_options.fold(own, |places, option| places | places_of(&option.from, is_monster_card))
}

pub(super) fn places_of_procedure(from: &[Area], card: &Card) -> u16 {
    match from {
        [] if card.lives_in_extra_deck() => Place::Extra.bit(),
        [] => Place::Hand.bit(),
        _ => places_of(from, true),
    }
}

impl Profile {
    pub fn of(card: &Card) -> Self {
        let is_monster = card.monster().is_some();
        let mut profile = Self { gemini: card.has_trait(Trait::Gemini), ..Self::default() };
        if matches!(card.frame(), Some(Frame::Synchro | Frame::Xyz)) {
            profile.summons_itself_from = Place::Extra.bit();
        }
        for ability in &card.abilities {
            let places = ability.action().map_or(0, |action| places_of_action(action, is_monster));
            match ability {
                Ability::Quick(action) if action.mandatory => profile.watch(action, places),
                Ability::Activate(action) | Ability::Ignition(action) | Ability::Quick(action) => {
                    let from_hand = matches!((ability, &card.kind), (Ability::Activate(_), Kind::Spell(_)));
                    let places = if from_hand { places | Place::Hand.bit() } else { places };
                    profile.activates_from |= places;
                    profile.shared |= action.either_player;
                    if card.speed_of(ability) > SpellSpeed::One {
                        profile.fast_from |= places;
                    }
                }
                Ability::Trigger(action) | Ability::Automatic(action) if action.is_due_in_a_phase() => {
                    profile.due_from |= places;
                }
                Ability::Trigger(action) | Ability::Automatic(action) => profile.watch(action, places),
                Ability::Continuous(grant) => {
                    profile.continuous_from |= places_of(&grant.from, is_monster);
                    profile.wavers |= is_late(grant);
                    for modifier in &grant.gives {
                        profile.steers |= matches!(modifier, Modifier::ControlledBy(_));
                        profile.blocks |= matches!(modifier, Modifier::Negated | Modifier::Unaffected(_));
                    }
                }
                Ability::Procedure(procedure) => {
                    profile.has_procedure = true;
                    profile.summons_itself_from |= places_of_procedure(&procedure.from, card);
                }
                Ability::Rule(_) | Ability::SummonWith { .. } | Ability::AttackCost(_) => {}
            }
        }
        profile
    }

    fn watch(&mut self, action: &Action, places: u16) {
        if let Some(when) = &action.when {
            // A card is always shown its own events, wherever it is.
            if when.includes(&|when| !when.subject().is_some_and(Filter::is_about_this)) {
                self.watches_from |= places;
            }
            self.watches = self.watches.union(Topics::of(when));
        }
    }

    /// The profile of a card with the abilities of both.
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
