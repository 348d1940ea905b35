//! Applying modifiers to cards, one layer at a time.

use std::sync::Arc;

use enumset::{EnumSet, EnumSetType};
use smallvec::SmallVec;

use super::applied::{Applied, value_in};
use crate::card::{Modifier, Name, Pool, RuleKind};
use crate::duel::Duel;
use crate::duel::board::{NameId, Ref, Slot, Slots};
use crate::duel::lingering::VOID;
use crate::duel::select::{LARGEST, Scope};

/// The order in which modifiers are applied. Each layer may read what the ones before it made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumSetType)]
#[enumset(no_ops, no_super_impls)]
pub enum Layer {
    /// Whether other effects apply at all.
    Gate,
    Identity,
    OriginalStats,
    Stats,
    Conduct,
}

impl Layer {
    pub fn of(modifier: &Modifier) -> Self {
        match modifier {
            Modifier::Negated | Modifier::Unaffected(_) | Modifier::Awakened => Self::Gate,
            Modifier::Name(_)
            | Modifier::NameOf(_)
            | Modifier::EffectsOf(_)
            | Modifier::FactsOf(_)
            | Modifier::AlsoAttribute(_)
            | Modifier::SetAttribute(_)
            | Modifier::SetType(_)
            | Modifier::Level(_)
            | Modifier::SetLevel(_) => Self::Identity,
            Modifier::OriginalAtk(_) | Modifier::OriginalDef(_) => Self::OriginalStats,
            Modifier::Atk(_) | Modifier::Def(_) | Modifier::SetAtk(_) | Modifier::SetDef(_) => Self::Stats,
            _ => Self::Conduct,
        }
    }

    pub fn changes_atk_or_def(self) -> bool {
        matches!(self, Self::OriginalStats | Self::Stats)
    }
}

/// How one monster's ATK or DEF is made up.
#[derive(Clone, Copy, Default)]
struct Tally {
    fixed: Option<i32>,
    lingering: i64,
    continuous: i64,
}

impl Tally {
    fn gain(&mut self, amount: i32, lingers: bool) {
        *(if lingers { &mut self.lingering } else { &mut self.continuous }) += i64::from(amount);
    }

    /// An activated "becomes" covers everything before it; a continuous one lets continuous gains through.
    fn fix(&mut self, amount: i32, lingers: bool) {
        *self = Self { fixed: Some(amount), lingering: 0, continuous: if lingers { 0 } else { self.continuous } };
    }

    fn total(self, original: i32) -> i32 {
        let total = i64::from(self.fixed.unwrap_or(original)) + self.lingering + self.continuous;
        total.clamp(0, i64::from(LARGEST)) as i32
    }
}

impl Duel {
    /// Takes the gathered effects through each layer that any of them touches, oldest effect first.
    pub(super) fn apply_layers(&mut self, late_gates: &[(Ref, Slots)]) {
        let touched = self.continuous.applied.iter().fold(EnumSet::new(), |layers, applied| layers | applied.layers);
        if touched.contains(Layer::Gate) {
            self.settle_gates(late_gates);
        }
        let mut tallies = SmallVec::<[(Slot, [Tally; 2]); 8]>::new();
        for layer in touched - Layer::Gate {
            for index in 0..self.continuous.applied.len() {
                if !self.continuous.applied[index].layers.contains(layer) {
                    continue;
                }
                if self.continuous.applied[index].layer == layer {
                    (self.continuous.applied[index].active, self.continuous.applied[index].cards) =
                        self.reach(&self.continuous.applied[index]);
                }
                if self.continuous.applied[index].active {
                    self.apply_layer(index, layer, &mut tallies);
                }
            }
            for (slot, [atk, def]) in tallies.drain(..) {
                let stats = &mut self.zones.body_mut(slot).stats;
                (stats.atk, stats.def) = (atk.total(stats.original_atk), def.total(stats.original_def));
            }
        }
    }

    fn apply_layer(&mut self, index: usize, layer: Layer, tallies: &mut SmallVec<[(Slot, [Tally; 2]); 8]>) {
        let applied = &self.continuous.applied[index];
        if applied.early && !layer.changes_atk_or_def() {
            return;
        }
        if layer == Layer::Conduct && applied.binds_players() {
            let kinds: EnumSet<_> = applied.source.grant.rules.iter().map(RuleKind::from).collect();
            for player in self.players(applied.source.grant.player, &self.scope_of(applied)) {
                self.continuous.rule_kinds[player.index()] |= kinds;
            }
        }
        let lingers = applied.lasting.is_some();
        for which in 0..applied.source.grant.gives.len() {
            if Layer::of(&self.continuous.applied[index].source.grant.gives[which]) != layer {
                continue;
            }
            let grant = Arc::clone(&self.continuous.applied[index].source.grant);
            for position in 0..self.continuous.applied[index].cards.len() {
                let slot = self.continuous.applied[index].cards[position];
                let amount = self.amount(&self.continuous.applied[index], which, slot);
                if layer != Layer::Stats {
                    self.modify(slot, &grant.gives[which], amount);
                    if matches!(grant.gives[which], Modifier::OriginalAtk(_))
                        && self.continuous.applied[index].source.this.slot == slot
                    {
                        self.zones.body_mut(slot).stats.own_atk = amount.max(0);
                    }
                    continue;
                }
                if lingers
                    && matches!(grant.gives[which], Modifier::SetAtk(_))
                    && (amount == VOID || self.has_a_newer_original(index, slot))
                {
                    continue;
                }
                let entry = tallies.iter().position(|(other, _)| *other == slot).unwrap_or_else(|| {
                    tallies.push((slot, Default::default()));
                    tallies.len() - 1
                });
                let [atk, def] = &mut tallies[entry].1;
                match grant.gives[which] {
                    Modifier::Atk(_) => atk.gain(amount, lingers),
                    Modifier::Def(_) => def.gain(amount, lingers),
                    Modifier::SetAtk(_) => atk.fix(amount, lingers),
                    _ => def.fix(amount, lingers),
                }
            }
        }
    }

    /// Whether an effect newer than this one has given the card another original ATK.
    fn has_a_newer_original(&self, index: usize, slot: Slot) -> bool {
        let sets_it = |newer: &Applied| {
            newer.source.grant.gives.iter().any(|modifier| matches!(modifier, Modifier::OriginalAtk(_)))
        };
        self.continuous.applied[index + 1..]
            .iter()
            .any(|newer| newer.active && newer.cards.contains(&slot) && sets_it(newer))
    }

    /// The number in one of a grant's modifiers, for one card.
    pub(in crate::duel) fn amount(&self, applied: &Applied, which: usize, slot: Slot) -> i32 {
        match applied.lasting.as_ref().and_then(|lasting| lasting.values.get(which)) {
            Some(&fixed) => fixed,
            None => {
                let scope = self.scope_of(applied).about(self.zones.to_ref(slot));
                self.read_modifier(&applied.source.grant.gives[which], &scope)
            }
        }
    }

    /// The number that a modifier holds: an amount, or the id of a name, card or slot, with -1 for none.
    pub(in crate::duel) fn read_modifier(&self, modifier: &Modifier, scope: &Scope) -> i32 {
        let first = |cards| self.named_cards(cards, scope).first().map(|&card| self.zones.recall(card));
        match modifier {
            Modifier::NameOf(cards) => first(cards).map_or(-1, |card| i32::from(card.body.stats.name.0)),
            Modifier::EffectsOf(cards) => first(cards).map_or(-1, |card| i32::from(card.physical.def.0)),
            Modifier::StatsOf(cards) | Modifier::FactsOf(cards) => first(cards)
                .filter(|card| self.zones.body(card.slot).is_face_up_monster())
                .map_or(-1, |card| i32::from(card.slot.0)),
            _ => value_in(modifier).map_or(0, |value| self.value(value, scope)),
        }
    }

    fn modify(&mut self, slot: Slot, modifier: &Modifier, amount: i32) {
        let given = if let Modifier::Name(name) = modifier { Some(self.intern(name)) } else { None };
        let model = match (modifier, u8::try_from(amount)) {
            (Modifier::StatsOf(_) | Modifier::FactsOf(_), Ok(model)) => Some(self.zones.body(Slot(model)).stats),
            _ => None,
        };
        let stats = &mut self.zones.body_mut(slot).stats;
        match modifier {
            Modifier::StatsOf(_) if let Some(model) = model => (stats.atk, stats.def) = (model.atk, model.def),
            Modifier::FactsOf(_) if let Some(model) = model => {
                (stats.monster_type, stats.attributes, stats.level) =
                    (model.monster_type, model.attributes, model.level);
            }
            Modifier::Name(_) => stats.name = given.unwrap_or(stats.name),
            Modifier::NameOf(_) => stats.name = u16::try_from(amount).map_or(stats.name, NameId),
            Modifier::AlsoAttribute(attribute) => stats.attributes |= *attribute,
            Modifier::SetAttribute(attribute) => stats.attributes = (*attribute).into(),
            Modifier::SetType(monster_type) => stats.monster_type = *monster_type,
            Modifier::Level(_) | Modifier::SetLevel(_) if stats.level == 0 => {}
            Modifier::Level(_) => stats.level = (i32::from(stats.level) + amount).clamp(1, 99) as u8,
            Modifier::SetLevel(_) => stats.level = amount.clamp(1, 99) as u8,
            Modifier::OriginalAtk(_) => (stats.atk, stats.original_atk) = (amount.max(0), amount.max(0)),
            Modifier::OriginalDef(_) => (stats.def, stats.original_def) = (amount.max(0), amount.max(0)),
            _ => stats.note(modifier),
        }
    }

    fn intern(&mut self, name: &Name) -> NameId {
        let index = self.continuous.given_names.iter().position(|given| given == name).unwrap_or_else(|| {
            self.continuous.given_names.push(name.clone());
            self.continuous.given_names.len() - 1
        });
        NameId((Pool::LIMIT + index) as u16)
    }
}
