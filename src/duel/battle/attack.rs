//! The Battle Step: who may attack whom, declarations and replays.

use enumset::enum_set;

use crate::card::{Act, Cause, Deed, DefId, Duration, Modifier, ModifierKind, Move, Phase, Place, Position, Record};
use crate::duel::board::{Ref, Slot, Why};
use crate::duel::chain::What;
use crate::duel::continuous::{require, unless};
use crate::duel::select::Scope;
use crate::duel::timing::{Task, Window};
use crate::duel::{Aftermath, Answer, Duel, Event, ObjectId, PlayerId, Priority, Refusal, Stage};

#[derive(Debug, Clone, Copy)]
pub struct Attack {
    pub attacker: Ref,
    pub target: Option<Ref>,
    /// The defending monsters have changed since the target was picked.
    pub disturbed: bool,
    pub flipped_the_target: bool,
    pub calculated: bool,
}

impl Duel {
    pub(in crate::duel) fn foe_of(&self, card: Ref) -> Option<Ref> {
        let attack = self.battle.attack?;
        if attack.attacker == card { attack.target } else { (attack.target == Some(card)).then_some(attack.attacker) }
    }

    pub(in crate::duel) fn note_monsters_changed(&mut self, side: PlayerId) {
        if let Some(attack) = self.battle.attack.as_mut().filter(|_| side != self.turn.player()) {
            attack.disturbed = true;
        }
    }

    /// Whether a monster is fit to carry on an attack.
    pub(in crate::duel) fn may_go_on_attacking(&self, slot: Slot) -> Result<(), Refusal> {
        let spot = self.zones.body(slot).spot;
        require(spot.place == Place::MonsterZone && spot.side == self.turn.player(), Refusal::WrongPlace)?;
        require(spot.position == Position::Attack, Refusal::NotInAttackPosition)?;
        unless(self.barred_from(slot, Deed::Attack))
    }

    fn may_declare(&self, slot: Slot) -> Result<(), Refusal> {
        self.may_go_on_attacking(slot)?;
        unless(self.barred_from(slot, Deed::DeclareAttack))?;
        unless(self.bar_on(self.turn.player(), Act::Attack, slot))?;
        let toll = self.toll(self.turn.player(), Move::Attack, slot);
        require(self.may_pay_lp(self.turn.player(), toll), Refusal::NotEnoughLp)
    }

    pub(in crate::duel) fn may_aim_at(&self, slot: Slot, target: Option<Slot>) -> Result<(), Refusal> {
        let defender = self.turn.player().opponent();
        let Some(target) = target else {
            unless(self.barred_from(slot, Deed::AttackDirectly))?;
            let clear = self.zones.monsters(defender).next().is_none();
            return require(
                clear || self.zones.body(slot).stats.has(ModifierKind::AttacksDirectly),
                Refusal::OpponentHasMonsters,
            );
        };
        let spot = self.zones.body(target).spot;
        require(spot.place == Place::MonsterZone && spot.side == defender, Refusal::NotOnOffer)?;
        unless(self.barred_from(target, Deed::BeAttacked))
    }

    fn has_an_attack_left(&self, slot: Slot, target: Option<Slot>) -> bool {
        let body = self.zones.body(slot);
        let has_attacked = |target: Option<Slot>| {
            self.battle.attack_log.contains(&(body.id, target.map(|target| self.zones.body(target).id)))
        };
        let only_on_monsters = || target.is_some() && !has_attacked(None);
        let card = self.zones.to_ref(slot);
        let allows_more = |modifier: &Modifier, scope: &Scope| match modifier {
            Modifier::ExtraAttacks(extra) => i32::from(body.attacks) <= self.value(extra, &scope.about(card)),
            Modifier::MonsterAttacks(all) => {
                i32::from(body.attacks) < self.value(all, &scope.about(card)) && only_on_monsters()
            }
            _ => false,
        };
        body.attacks == 0
            || self.battle.attacks_in_a_row == Some(card)
            || self
                .flagged(slot, enum_set!(ModifierKind::ExtraAttacks | ModifierKind::MonsterAttacks), allows_more)
                .is_some()
            || body.stats.has(ModifierKind::AttacksAll) && only_on_monsters() && !has_attacked(target)
    }

    fn could_attack(&self, slot: Slot, target: Option<Slot>) -> Result<(), Refusal> {
        self.may_declare(slot)?;
        require(self.has_an_attack_left(slot, target), Refusal::NoAttacksLeft)?;
        self.may_aim_at(slot, target)
    }

    pub(in crate::duel) fn may_attack(&self, slot: Slot, target: Option<Slot>) -> Result<(), Refusal> {
        self.could_attack(slot, target)?;
        let first = self
            .ready_attacker(ModifierKind::AttacksFirst)
            .filter(|_| !self.zones.body(slot).stats.has(ModifierKind::AttacksFirst));
        first.map_or(Ok(()), |first| Err(Refusal::MustAttack(first)))
    }

    /// Every monster on the defending side, and then `None` for a direct attack.
    fn attack_targets(&self) -> impl Iterator<Item = Option<Slot>> {
        self.zones.monsters(self.turn.player().opponent()).map(Some).chain([None])
    }

    /// One of the turn player's monsters with that flag that could attack now.
    pub(in crate::duel) fn ready_attacker(&self, flag: ModifierKind) -> Option<DefId> {
        let ready = |&slot: &Slot| {
            self.zones.body(slot).stats.has(flag)
                && self.attack_targets().any(|target| self.could_attack(slot, target).is_ok())
        };
        self.zones.monsters(self.turn.player()).find(ready).map(|slot| self.zones.physical(slot).def)
    }

    pub(in crate::duel) fn declare_attack(&mut self, slot: Slot, target: Option<Slot>) {
        let (player, attacker) = (self.turn.player(), self.zones.to_ref(slot));
        self.change_lp(
            player,
            -self.toll(player, Move::Attack, slot),
            Why { card: Some(attacker), ..Why::plain(player, Cause::Cost) },
        );
        self.judge();
        // What was meant for an attack that had already stopped does not carry over.
        self.expire(Duration::EndOfDamageStep);
        let is_a_bonus = self.battle.attacks_in_a_row.take() == Some(attacker);
        let body = self.zones.body_mut(slot);
        body.attacks = body.attacks.saturating_add(u8::from(!is_a_bonus));
        body.marks.record(Record::DeclaredAttack);
        self.turn.done_mut(player).attacked = true;
        self.aim(attacker, target, false);
    }

    fn redirect_attack(&mut self, target: Option<ObjectId>) {
        self.then_triggers();
        self.aim_again(target.and_then(|id| self.zones.slot_of(id)));
    }

    /// Gives the attack under way another target.
    pub(in crate::duel) fn aim_again(&mut self, target: Option<Slot>) {
        if let Some(attack) = self.battle.attack {
            self.battle.attack_log.pop();
            self.aim(attack.attacker, target, true);
        }
    }

    fn aim(&mut self, attacker: Ref, target: Option<Slot>, replay: bool) {
        let seen = |slot| self.zones.look(slot).seen();
        self.events.push(Event::AttackDeclared { attacker: seen(attacker.slot), target: target.map(seen), replay });
        let target = target.map(|slot| self.zones.to_ref(slot));
        self.battle.attack =
            Some(Attack { attacker, target, disturbed: false, flipped_the_target: false, calculated: false });
        self.battle.attack_log.push((attacker.id, target.map(|target| target.id)));
        self.begin_moment(Aftermath::Other);
        if !replay {
            self.happen(What::Attacks, attacker, target);
        }
        if let Some(target) = target {
            self.happen(What::Attacked, target, Some(attacker));
        }
        self.disturb();
    }

    /// Ends the attack before its Damage Step. It stays spent.
    pub(in crate::duel) fn stop_attack(&mut self, negated_by: Option<DefId>) -> bool {
        let Some(attack) = self.battle.attack.take_if(|_| !self.turn.stage().is_damage_step()) else { return false };
        self.expire(Duration::EndOfDamageStep);
        if negated_by.is_none() {
            self.record_attack(attack.attacker);
        }
        self.events.push(Event::AttackStopped { attacker: self.zones.recall(attack.attacker).seen(), negated_by });
        self.disturb();
        true
    }

    pub(super) fn record_attack(&mut self, attacker: Ref) {
        if self.zones.is_current(attacker) {
            self.zones.body_mut(attacker.slot).marks.record(Record::Attacked);
        }
    }

    pub(in crate::duel) fn end_battle_phase(&mut self) -> bool {
        self.battle.is_over = self.turn.stage().phase() == Phase::Battle && self.turn.stage() != Stage::BattleEnd;
        self.battle.is_over
    }

    /// Deals with whatever comes before an open game state in the Battle Phase, and says whether there was any.
    pub(in crate::duel) fn review_battle(&mut self) -> bool {
        let skips = self.turn.take_skip_to_the_end();
        if std::mem::take(&mut self.battle.is_over) || skips {
            self.stop_attack(None);
            self.battle.next_attack = None;
            self.tasks.push(Task::Begin(if skips { Stage::End } else { Stage::BattleEnd }));
            return true;
        }
        if let Some((attacker, target)) = self.battle.next_attack.take()
            && self.turn.stage() == Stage::BattleStep
            && self.zones.is_current(attacker)
            && self.zones.is_current(target)
            && self.may_declare(attacker.slot).and(self.may_aim_at(attacker.slot, Some(target.slot))).is_ok()
        {
            self.then_triggers();
            self.declare_attack(attacker.slot, Some(target.slot));
            return true;
        }
        let Some(attack) = self.battle.attack else { return false };
        if !attack.disturbed && self.may_aim_at(attack.attacker.slot, attack.target.map(|target| target.slot)).is_ok() {
            return false;
        }
        self.events.push(Event::Replay { attacker: self.zones.look(attack.attacker.slot).seen() });
        if !self.rules.replay_is_new_declaration {
            self.tasks.push(Task::Replay);
            return true;
        }
        let attacks = &mut self.zones.body_mut(attack.attacker.slot).attacks;
        *attacks = attacks.saturating_sub(1);
        self.battle.attack_log.pop();
        self.battle.attack = None;
        self.disturb();
        true
    }

    /// A player stops the attack that is being replayed, or picks its new target.
    pub(in crate::duel) fn replay(&mut self) {
        match self.priority(Task::Replay, Window { player: self.turn.player(), priority: Priority::Replay }) {
            None => {}
            Some(Answer::Attack { target, .. }) => self.redirect_attack(target),
            Some(_) => drop(self.stop_attack(None)),
        }
    }

    /// Says whether the monster is still there to make it.
    pub(in crate::duel) fn allow_an_attack_in_a_row(&mut self, card: Ref) -> bool {
        self.battle.attacks_in_a_row = Some(card).filter(|&card| self.zones.is_current(card));
        self.battle.attacks_in_a_row.is_some()
    }

    /// The attack that is declared as soon as the present one is over.
    pub(in crate::duel) fn line_up_an_attack(&mut self, attacker: Ref, target: Option<Slot>) {
        self.battle.next_attack = target.map(|target| (attacker, self.zones.to_ref(target)));
    }
}
