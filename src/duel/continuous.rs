//! Working out what continuous and lasting effects make of every card. It runs only when something has changed.

use std::sync::Arc;

use super::applied::{Applied, Source};
use super::filters::is_asleep;
use super::flags::Flag;
use super::index::Duty;
use super::layers::Layer;
use super::piece::{Look, Mark, Ref, Slot, Slots};
use super::profile::{Profile, places_of};
use super::scope::Scope;
use super::stats::Stats;
use super::{DamageTiming, Duel, PlayerId, Stage};
use crate::card::{Ability, DefId, Frame, Modifier, Place, Record, SpellKind};

/// Gates that have not settled after so many rounds are left as they are.
const GATE_ROUNDS: usize = 8;

impl Duel {
    /// Notes that something has changed which a continuous effect might read.
    pub(super) fn disturb(&mut self) {
        self.stale = true;
        self.unsettled = true;
    }

    #[inline]
    pub(super) fn refresh(&mut self) {
        if self.stale {
            self.stale = false;
            self.recompute();
        }
    }

    /// A late gate is first left shut. It is then given the cards that it would reach, until those stay the same.
    #[inline(never)]
    fn recompute(&mut self) {
        if !self.in_duel.wavers {
            return self.work_out(&[]);
        }
        let mut reached = Vec::new();
        self.wavering = None;
        for _ in 0..GATE_ROUNDS {
            self.work_out(&reached);
            let late = self.applied.iter().filter(|applied| applied.late);
            let now: Vec<_> = late.map(|applied| (applied.source.this, self.reach(applied).1)).collect();
            if now == reached {
                return;
            }
            reached = now;
        }
        self.wavering = reached.iter().find(|(_, cards)| !cards.is_empty()).map(|(gate, _)| *gate);
    }

    fn work_out(&mut self, late_gates: &[(Ref, Slots)]) {
        let mut applied = std::mem::take(&mut self.applied);
        for old in applied.drain(..) {
            let held = old.lasting.and_then(|lasting| lasting.card).map(|card| card.slot);
            for slot in old.cards.iter().copied().chain(held) {
                self.table.body_mut(slot).stats = self.base_stats(slot);
            }
        }
        self.applied = applied;
        (self.rule_kinds, self.blocked_zones) = ([0; 2], [0; 2]);
        self.gather_lasting();
        self.gather_continuous();
        if self.applied.is_empty() {
            return;
        }
        self.applied.sort_by_key(|applied| applied.source.stamp);
        self.apply_layers(late_gates);
        self.blocked_zones = PlayerId::BOTH.map(|player| self.count_blocked_zones(player));
    }

    /// What a card is where it lies, before any effect.
    pub(super) fn base_stats(&self, slot: Slot) -> Stats {
        let piece = self.table.piece(slot);
        let mut stats = piece.printed;
        match piece.now.spot.place {
            Place::SpellZone if stats.is_monster() => (stats.frame, stats.spell) = (None, Some(SpellKind::Equip)),
            Place::MonsterZone if !stats.is_monster() => {
                if let Some(guise) = self.guises.iter().find(|guise| guise.card.slot == slot) {
                    stats.frame = Some(Frame::Normal);
                    stats.attributes = 1 << guise.attribute as u8;
                    (stats.monster_type, stats.level) = (guise.monster_type, guise.level);
                    stats.set_original(guise.atk, guise.def);
                }
            }
            _ => {}
        }
        stats
    }

    fn gather_lasting(&mut self) {
        let table = &self.table;
        self.lasting.retain(|lasting| lasting.card.is_none_or(|card| table.is_current(card)));
        for index in 0..self.lasting.len() {
            let lasting = Arc::clone(&self.lasting[index]);
            // Gained abilities have to be known before the continuous ones are gathered.
            for (modifier, &value) in lasting.source.grant.gives.iter().zip(&lasting.values) {
                if let (Modifier::EffectsOf(_), Some(card), Ok(def)) = (modifier, lasting.card, u16::try_from(value)) {
                    let gained = Profile::of(self.pool.card(DefId(def)));
                    let piece = self.table.piece_mut(card.slot);
                    (piece.now.stats.copied, piece.profile) = (Some(DefId(def)), piece.profile.union(gained));
                    self.table.reindex(card.slot);
                    self.in_duel = self.in_duel.union(gained);
                }
            }
            self.applied.push(Applied::new(lasting.source.clone(), Some(lasting), false));
        }
    }

    fn gather_continuous(&mut self) {
        let mut applied = std::mem::take(&mut self.applied);
        for card in self.table.all_on_duty(Duty::Continuous) {
            let (body, place) = (card.body, card.body.spot.place);
            if body.is_set() || body.marks.has(Mark::Unresolved) || body.marks.has(Mark::Spent) {
                continue;
            }
            let early = place.is_on_field() && !body.marks.has(Mark::Awake);
            for (effect, ability) in self.abilities(card) {
                if let Ability::Continuous(grant) = ability
                    && places_of(&grant.from, card.piece.printed.is_monster()) & place.bit() != 0
                {
                    let stamp = if early { u32::MAX } else { body.stamp };
                    let (grant, this, player) = (Arc::clone(grant), card.to_ref(), body.spot.side);
                    applied.push(Applied::new(Source { grant, this, player, effect, stamp }, None, early));
                }
            }
        }
        self.applied = applied;
    }

    /// Negation and immunity decide each other. Going round oldest first lets the older of two rivals win, and going
    /// round again lifts what an effect did once a newer one has negated it.
    pub(super) fn settle_gates(&mut self, late_gates: &[(Ref, Slots)]) {
        for _ in 0..GATE_ROUNDS {
            let mut changed = false;
            for index in 0..self.applied.len() {
                if self.applied[index].layer != Layer::Gate {
                    continue;
                }
                let (active, mut cards) = self.reach(&self.applied[index]);
                if active && self.applied[index].late {
                    let given = late_gates.iter().find(|(gate, _)| *gate == self.applied[index].source.this);
                    cards = given.map(|(_, cards)| cards.clone()).unwrap_or_default();
                }
                self.applied[index].active = active;
                if cards != self.applied[index].cards {
                    changed = true;
                    let before = std::mem::replace(&mut self.applied[index].cards, cards.clone());
                    before.into_iter().chain(cards).for_each(|slot| self.reset_gates(slot));
                }
            }
            if !changed {
                return;
            }
        }
    }

    fn reset_gates(&mut self, slot: Slot) {
        let mut flags = self.table.piece(slot).printed.flags;
        for applied in self.applied.iter().filter(|applied| !applied.early && applied.cards.contains(&slot)) {
            let gates = applied.source.grant.gives.iter().filter(|modifier| Layer::of(modifier) == Layer::Gate);
            gates.for_each(|modifier| flags.add(modifier));
        }
        self.table.body_mut(slot).stats.flags = flags;
    }

    pub(super) fn scope_of<'a>(&'a self, applied: &'a Applied) -> Scope<'a> {
        let memory = match &applied.lasting {
            Some(lasting) => &lasting.memory,
            None => self
                .notes
                .iter()
                .rfind(|(card, _)| *card == applied.source.this.id)
                .map_or(&self.no_memory, |note| &note.1),
        };
        Scope::new(applied.source.player, applied.source.this, memory)
    }

    /// Whether a grant applies, and to which cards.
    pub(super) fn reach(&self, applied: &Applied) -> (bool, Slots) {
        let (source, scope) = (&applied.source, self.scope_of(applied));
        let giver = self.table.recall(source.this);
        let silenced = applied.lasting.is_none() && (giver.body.stats.has(Flag::Negated) || is_asleep(giver));
        let fixed_card = applied.lasting.as_ref().and_then(|lasting| lasting.card);
        let scope = fixed_card.map_or(scope, |card| scope.about(card));
        let mut cards = Slots::new();
        let too_soon = applied.lasting.as_ref().is_some_and(|lasting| lasting.end.from > self.turn);
        if silenced || too_soon || !self.allows(source.grant.while_.as_ref(), &scope) {
            return (false, cards);
        }
        let beaten = applied.lasting.is_none() && self.has_lost_its_battle(giver);
        if let Some(card) = fixed_card {
            cards.push(card.slot);
        } else if !source.grant.gives.is_empty() && (applied.lasting.is_none() || source.grant.ongoing) {
            for card in self.named_cards(&source.grant.to, &scope) {
                let reached = self.table.current(card).is_some_and(|body| {
                    (!body.is_set() || applied.layer == Layer::Conduct) && (!beaten || card == source.this)
                });
                if reached && !self.is_immune(card.slot, source.this) {
                    cards.push(card.slot);
                }
            }
        }
        (!beaten || !cards.is_empty(), cards)
    }

    /// A monster destroyed by battle stops affecting other cards before it leaves the field.
    fn has_lost_its_battle(&self, card: Look) -> bool {
        let from =
            if self.rules.separate_flip_timing { DamageTiming::ResolveEffects } else { DamageTiming::AfterCalculation };
        card.body.marks.records(Record::DestroyedByBattle) && self.stage >= Stage::Damage(from)
    }
}
