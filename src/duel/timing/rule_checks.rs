//! What the rules do by themselves between links and after every action, until nothing more changes.

use std::sync::Arc;

use super::task::Task;
use crate::card::{Ability, Cause, Deed, Means, Modifier, ModifierKind, Place, Position, Record, SpellKind, Who};
use crate::duel::board::{Look, Mark, Ref, Slot, Why};
use crate::duel::chain::Waiting;
use crate::duel::continuous::Applied;
use crate::duel::effect::Destruction;
use crate::duel::select::{Context, Scope, is_asleep};
use crate::duel::{DamageTiming, Duel, PlayerId, Refusal, Stage};

impl Duel {
    pub(super) fn check_the_rules(&mut self) {
        if let Some(waiting) = self.chain.take_an_automatic() {
            self.tasks.push(Task::RuleChecks);
            return self.start_automatic(waiting);
        }
        if !self.continuous.take_unsettled() {
            return self.turn.loops.settled();
        }
        let dormant = |card: Look| {
            let marks = card.body.marks;
            !card.body.is_set()
                && ![Mark::Awake, Mark::Unresolved, Mark::BeingSummoned].into_iter().any(|mark| marks.has(mark))
        };
        // Without continuous effects, only counters, equips and borrowed or unique monsters need attention.
        let mut quiet = self.board.counters().is_empty();
        let woken = self.zones.on_field(|card| {
            let body = card.body;
            quiet &= !body.stats.has(ModifierKind::Unique)
                && body.attached.is_none()
                && body.home == body.spot.side
                && body.stats.spell != Some(SpellKind::Equip);
            dormant(card)
        });
        woken.into_iter().for_each(|slot| self.wake(slot));
        self.refresh();
        self.judge_card_wins();
        self.end_a_hopeless_attack();
        self.forget_settled_kinds();
        self.forget_uses_of_sleepers();
        if quiet && !self.continuous.unsettled() && !self.continuous.applied().iter().any(Applied::may_need_rule_checks)
        {
            return self.turn.loops.settled();
        }
        self.tasks.push(Task::RuleChecks);
        if let Some(card) = self.continuous.take_wavering() {
            return self.remove_culprit(Some(card));
        }
        let _changed = self.strip_the_negated()
            || self.remove_strays()
            || self.self_destruct()
            || self.steer()
            || self.thin_the_field();
    }

    /// Starts a card's continuous effects, which are then the newest.
    pub(in crate::duel) fn wake(&mut self, slot: Slot) {
        let stamp = self.next_serial();
        let physical = self.zones.physical_mut(slot);
        if !physical.now.marks.has(Mark::Awake) {
            physical.now.marks.set(Mark::Awake, true);
            physical.now.stamp = stamp;
            if !physical.ability_index.continuous_from.is_empty() {
                self.continuous.mark_stale();
            }
        }
    }

    fn start_automatic(&mut self, waiting: Waiting) {
        let (action, scope) = (Arc::clone(waiting.action()), waiting.scope());
        let present = waiting.delayed || waiting.about_itself || self.zones.is_current(waiting.card);
        let terms = if waiting.delayed {
            self.meets_its_conditions(&action, &scope)
        } else {
            self.meets_its_terms(waiting.effect, &action, &scope)
        };
        if present && terms.is_ok() && self.can_do(&action.effect, &scope) && self.turn.loops.allows_another_automatic()
        {
            self.run_automatic(Context::new(waiting.player, waiting.card, waiting.effect, waiting.memory), &action);
        }
    }

    fn end_a_hopeless_attack(&mut self) {
        // A monster that is merely forbidden to attack is still the attacker until the chain is over.
        let ends_it = |why| self.chain.links().is_empty() || !matches!(why, Refusal::Forbidden { .. });
        let hopeless = |card| !self.zones.is_current(card) || self.may_go_on_attacking(card.slot).is_err_and(ends_it);
        if self.battle.attack().is_some_and(|attack| hopeless(attack.attacker)) {
            self.stop_attack(None);
        }
    }

    /// A negated card, or a sleeping Gemini monster, loses what only its own effects kept up.
    fn strip_the_negated(&mut self) -> bool {
        for slot in self.zones.on_field(|card| card.body.stats.has(ModifierKind::Negated) || is_asleep(card)) {
            let card = self.zones.look(slot);
            let held = self.abilities(card).flat_map(|(_, ability)| match ability {
                Ability::Continuous(grant) => &grant.gives[..],
                _ => &[],
            });
            let kinds = held.filter_map(|modifier| match modifier {
                Modifier::HoldsCounters(kind, _) if self.counters_on(card.body.id, kind) > 0 => Some(kind.clone()),
                _ => None,
            });
            let (kinds, card) = (kinds.collect::<Vec<_>>(), card.to_ref());
            kinds.iter().for_each(|kind| self.set_counters(slot, kind, 0));
            if self.zones.body(slot).stats.has(ModifierKind::Negated) {
                self.drop_own_changes(card);
            }
            if self.keeps_a_spell_zone(slot) && self.is_negated_as_a_trap(slot) {
                self.revert_trap_monster(slot, Position::Attack);
            }
        }
        self.continuous.unsettled()
    }

    fn is_negated_as_a_trap(&self, slot: Slot) -> bool {
        self.continuous.applied().iter().any(|applied| {
            let grant = &applied.source.grant;
            applied.cards.contains(&slot) && grant.gives.contains(&Modifier::Negated) && grant.is_aimed_at_traps()
        })
    }

    /// Destroys equips whose monster has left, turned face-down or stopped qualifying.
    fn remove_strays(&mut self) -> bool {
        let strays = self.zones.on_field(|card| {
            let body = card.body;
            let is_equip = body.attached.is_some() || body.stats.spell == Some(SpellKind::Equip) && !body.is_set();
            if !is_equip || body.marks.has(Mark::Unresolved) || body.marks.has(Mark::Spent) {
                return false;
            }
            let holder = body
                .attached
                .filter(|&holder| self.zones.current(holder).is_some_and(|body| body.is_face_up_monster()));
            holder.is_none_or(|holder| {
                let misfit = |modifier: &Modifier, scope: &Scope| {
                    matches!(modifier, Modifier::EquipsOnly(filter)
                        if !self.passes(filter, self.zones.look(holder.slot), scope))
                };
                self.has_lost_its_hold(card, self.zones.look(holder.slot))
                    || !card.is_absorbed() && self.flagged(card.slot, ModifierKind::EquipsOnly, misfit).is_some()
            })
        });
        self.send_all(&strays, Place::Graveyard, Why::plain(self.turn.player, Cause::Rule).and(Cause::Destroyed));
        !strays.is_empty()
    }

    /// Whether the effect that made a monster card an equip is gone. One that was only copied ends with the turn.
    fn has_lost_its_hold(&self, equip: Look, holder: Look) -> bool {
        let marks = equip.body.marks;
        marks.has(Mark::TakenByItsHolder) && (holder.body.stats.has(ModifierKind::Negated) || !self.can_absorb(holder))
            || marks.has(Mark::EquippedItself) && self.turn.stage >= Stage::End && !self.can_equip_itself(equip)
    }

    /// A monster flipped by an attack holds out until damage has been calculated.
    pub(in crate::duel) fn holds_out(&self, card: Look) -> bool {
        card.body.marks.records(Record::FlippedByAttack) && self.turn.stage <= Stage::Damage(DamageTiming::Calculation)
    }

    fn self_destruct(&mut self) -> bool {
        let awaits_calculation =
            self.turn.stage.is_damage_step() && self.turn.stage <= Stage::Damage(DamageTiming::Calculation);
        let doomed = self.zones.on_field(|card| {
            card.body.stats.has(ModifierKind::SelfDestructs)
                && self.proof_against(card.slot, Means::Effect, Some(card.to_ref())).is_none()
                && !(awaits_calculation && self.battlers().any(|battler| battler == card.to_ref()))
        });
        let Some(&slot) = doomed.first().filter(|_| self.turn.loops.allows_another_automatic()) else { return false };
        let (card, player) = (self.zones.to_ref(slot), self.zones.body(slot).spot.side);
        self.destroy(Destruction::by_itself(card, Why { card: Some(card), ..Why::plain(player, Cause::Effect) }));
        true
    }

    /// Gives one monster to whoever should control it, or turns it to the position that it is held in.
    fn steer(&mut self) -> bool {
        let monsters = self.zones.on_field(|card| card.body.spot.place == Place::MonsterZone);
        for slot in monsters {
            let spot = self.zones.body(slot).spot;
            let (controller, held) = (self.rightful_controller(slot), self.held_position(slot));
            if controller == spot.side && held.is_none() {
                continue;
            }
            if self.break_a_steering_loop() {
                return true;
            }
            if let Some((position, by)) = held.filter(|_| controller == spot.side) {
                self.turn_monster(slot, position, Some(by));
            } else if self.hand_over(slot, controller) && self.is_owed_to_its_owner(slot) {
                self.restore_to_owner(slot);
            }
            return true;
        }
        false
    }

    fn is_owed_to_its_owner(&self, slot: Slot) -> bool {
        self.flagged(slot, ModifierKind::ControlledBy, |modifier, _| *modifier == Modifier::ControlledBy(Who::Owner))
            .is_some()
    }

    /// An effect that gives a monster to its owner outranks all others. Among those, the newest wins.
    fn rightful_controller(&self, slot: Slot) -> PlayerId {
        let physical = self.zones.physical(slot);
        if physical.now.stats.cannot(Deed::ChangeControl) {
            return physical.now.spot.side;
        }
        if self.is_owed_to_its_owner(slot) {
            return physical.owner;
        }
        let mut controller = physical.now.home;
        self.flagged(slot, ModifierKind::ControlledBy, |modifier, scope| {
            let Modifier::ControlledBy(who) = modifier else { return false };
            controller = if *who == Who::Opponent { scope.you.opponent() } else { scope.you };
            true
        });
        controller
    }

    /// The position that a monster is held in, if it is in another, and the card that holds it.
    fn held_position(&self, slot: Slot) -> Option<(Position, Ref)> {
        let body = self.zones.body(slot);
        let mut position = body.spot.position;
        let blame = self.flagged(slot, ModifierKind::HeldIn, |modifier, _| {
            let Modifier::HeldIn(held) = modifier else { return false };
            position = *held;
            true
        })?;
        let turns = position != body.spot.position && !body.is_set() && !body.marks.has(Mark::BeingSummoned);
        turns.then_some((position, blame.source))
    }
}
