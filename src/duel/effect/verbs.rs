//! What each verb does.

use super::can_resolve::side_for;
use super::destruction::Destruction;
use crate::card::{Cause, Causes, Effect, Manner, ModifierKind, Name, Place, Position, RuleKind, SummonKind, Trait};
use crate::duel::board::{Refs, Slot, TrapMonster, Why};
use crate::duel::chain::What;
use crate::duel::select::Role;
use crate::duel::summon::{Arrival, Terms};
use crate::duel::timing::Task;
use crate::duel::{Coin, Duel, Event, PlayerId, Spot};

impl Duel {
    /// The running effect, as the reason for a move.
    pub(in crate::duel) fn why(&self) -> Why {
        let context = self.context();
        let cause = if context.role == Role::Effect { Cause::Effect } else { Cause::Cost };
        Why { player: context.player, card: Some(context.this), causes: Causes::of(&[cause]) }
    }

    /// Carries out a verb on the cards that were found for it.
    pub(super) fn act(&mut self, verb: &Effect, cards: &[Slot]) {
        let (why, you) = (self.why(), self.context().you);
        let done: Refs = match verb {
            Effect::Destroy(_) | Effect::DestroyAndBanish(_) => {
                let to = if matches!(verb, Effect::Destroy(_)) { Place::Graveyard } else { Place::Banished };
                return self.destroy(Destruction::by_effect(self.refs(cards), why, to));
            }
            Effect::SpecialSummon(_, manner) => {
                let kind = if manner.contains(&Manner::AsFusion) { SummonKind::Fusion } else { SummonKind::Special };
                return self.summon_by_effect(Arrival::new(self.refs(cards), you, kind, manner));
            }
            Effect::NormalSummon(_, manner) => {
                self.tasks.extend(cards.first().map(|&card| Task::SummonOrSet(card, Terms::of_effect(manner))));
                self.refs(cards)
            }
            Effect::Banish(_) => self.deliver(cards, Place::Banished, why),
            Effect::Send(_) => self.deliver(cards, Place::Graveyard, why),
            Effect::Discard(_) | Effect::DiscardToGraveyard(_) => {
                self.send_all(cards, Place::Graveyard, why.and(Cause::Discarded))
            }
            Effect::Tribute(_) => self.send_all(cards, Place::Graveyard, why.and(Cause::Tributed)),
            Effect::ToHand(_) => self.deliver(cards, Place::Hand, why),
            Effect::ToDeck(_) | Effect::ToDeckTop(_) | Effect::ToDeckBottom(_) => self.return_to_deck(verb, cards, why),
            Effect::ReturnToField(_) => self.each(cards, |duel, slot| duel.return_to_field(slot, why)),
            Effect::SetOnField(_) => self.each(cards, |duel, slot| duel.set_spell(you, slot, why)),
            Effect::PlaceOnField(_) => self.each(cards, |duel, slot| {
                let spot = duel.clear_spot_for_spell(you, slot, Position::Attack);
                spot.map(|spot| duel.relocate(slot, spot, why)).is_some()
            }),
            Effect::Choose(_) | Effect::Reveal(_) => {
                for &slot in cards.iter().filter(|_| matches!(verb, Effect::Reveal(_))) {
                    self.events.push(Event::Revealed(self.zones.look(slot).shown()));
                }
                let (cards, context) = (self.refs(cards), self.context_mut());
                context.memory.paid.extend(cards.iter().copied().filter(|_| context.role != Role::Effect));
                (context.memory.revealed, context.memory.chosen) = (matches!(verb, Effect::Reveal(_)), cards);
                return self.report(!self.context().memory.chosen.is_empty());
            }
            Effect::Turn(_, position) => self.each(cards, |duel, slot| duel.turn_monster(slot, *position, why.card)),
            Effect::TurnWithoutFlipEffects(_, position) => self.each(cards, |duel, slot| {
                if !duel.zones.body(slot).stats.has_trait(Trait::Flip) {
                    return duel.turn_monster(slot, *position, why.card);
                }
                let from = duel.turn_quietly(slot, *position, why.card);
                duel.happen(What::PositionChanged(from), duel.zones.to_ref(slot), why.card);
                true
            }),
            Effect::SwitchPosition(_) => self.each(cards, |duel, slot| {
                let attacking = duel.zones.body(slot).spot.position == Position::Attack;
                duel.turn_monster(slot, if attacking { Position::Defense } else { Position::Attack }, why.card)
            }),
            Effect::TakeControl(meant, until) => self.take_control(cards, meant, *until),
            Effect::Equip(_, holder) => {
                let holders = self.named_cards(holder, &self.context().scope());
                let holder = holders
                    .into_iter()
                    .find(|&card| self.zones.current(card).is_some_and(|body| body.is_face_up_monster()));
                self.each(cards, |duel, slot| duel.equip(slot, holder, you, why))
            }
            Effect::Bind(_) => {
                let (holder, cards) = (self.context().this, self.refs(cards));
                cards.iter().for_each(|&card| self.bind(holder, card));
                self.disturb();
                cards
            }
            Effect::Apply(grant) => {
                self.apply(grant, cards);
                self.refs(cards)
            }
            Effect::AddCounters(kind, count, _) | Effect::RemoveCounters(kind, count, _) => {
                let count = self.count(count, &self.context().scope()) as u8;
                self.each(cards, |duel, slot| {
                    let held = duel.counters_on(duel.zones.body(slot).id, kind);
                    let more = held.saturating_add(count).min(duel.counter_room(slot, kind).unwrap_or(u8::MAX));
                    let adds = matches!(verb, Effect::AddCounters(..));
                    duel.set_counters(slot, kind, if adds { more } else { held.saturating_sub(count) });
                    true
                })
            }
            Effect::ClearCounters(kind, _) => {
                let held = cards.iter().map(|&slot| i32::from(self.counters_on(self.zones.body(slot).id, kind)));
                self.context_mut().memory.result = held.sum();
                cards.iter().for_each(|&slot| self.set_counters(slot, kind, 0));
                self.refs(cards)
            }
            Effect::RedirectAttack(_) => {
                cards.first().into_iter().for_each(|&target| self.aim_again(Some(target)));
                self.refs(cards)
            }
            Effect::AttackAgain(_) => {
                self.line_up_an_attack(self.context().this, cards.first().copied());
                self.refs(cards)
            }
            _ => Refs::new(),
        };
        self.report_cards(done);
    }

    /// Carries out a verb that names no cards.
    pub(super) fn act_alone(&mut self, verb: &Effect) {
        let (why, scope) = (self.why(), self.context().scope());
        let player = scope.you;
        let succeeded = match verb {
            Effect::Later(ability, schedule) => {
                self.delay(&self.context().clone(), ability, *schedule);
                true
            }
            Effect::Apply(grant) => {
                self.apply(grant, &[]);
                true
            }
            Effect::Tokens(name, count, manner) => {
                let count = self.count(count, &scope);
                let tokens = self.make_tokens(name, count, manner);
                return self.summon_by_effect(Arrival::new(tokens, player, SummonKind::Special, manner));
            }
            Effect::BecomeMonster { attribute, monster_type, level, atk, def, manner } => {
                let card = scope.this;
                let Some(body) = self.zones.current(card).filter(|body| body.spot.place == Place::SpellZone) else {
                    return self.report(false);
                };
                let kept_zone = self.rules.trap_monster_keeps_zone.then_some(body.spot.zone);
                let allowed = self.may_summon_at_all(SummonKind::Special, None, &scope).is_ok();
                let (attribute, monster_type, level, atk, def) = (*attribute, *monster_type, *level, *atk, *def);
                let mut arrival =
                    Arrival::new(allowed.then_some(card).into_iter().collect(), player, SummonKind::Special, manner);
                arrival.trap_monster = Some(TrapMonster { card, attribute, monster_type, level, atk, def, kept_zone });
                return self.summon_by_effect(arrival);
            }
            Effect::Draw(who, count) => {
                let (players, count) = (self.players(*who, &scope), self.count(count, &scope));
                let drawn = players.flat_map(|player| self.draw(player, count, why)).collect();
                return self.report_cards(drawn);
            }
            Effect::Damage(who, amount) | Effect::GainLp(who, amount) => {
                let (players, amount) = (self.players(*who, &scope), self.value(amount, &scope).max(0));
                let mut done = false;
                for player in players {
                    let under = |kind| self.any_rule(player, kind).is_some();
                    let gains = matches!(verb, Effect::GainLp(..));
                    let change = if gains || under(RuleKind::EffectDamageHeals) {
                        amount
                    } else if under(RuleKind::NoEffectDamage) {
                        0
                    } else {
                        -amount
                    };
                    self.change_lp(player, change, why);
                    done |= if gains { change > 0 } else { change < 0 };
                }
                done
            }
            Effect::SetLp(who, amount) => {
                let (players, amount) = (self.players(*who, &scope), self.value(amount, &scope).max(0));
                let why = Why { causes: Causes::default(), ..why };
                players.for_each(|player| self.change_lp(player, amount - self.board.lp()[player.index()], why));
                true
            }
            Effect::Shuffle(who) => {
                self.players(*who, &scope).for_each(|player| self.shuffle_deck(player));
                true
            }
            Effect::PayLp(amount) => {
                let amount = self.price(amount, &scope);
                let affordable = self.may_pay_lp(player, amount);
                if affordable {
                    self.change_lp(player, -amount, Why { causes: Causes::of(&[Cause::Cost]), ..why });
                    self.context_mut().paid_lp += amount;
                }
                affordable
            }
            Effect::NegateActivation => self.negate_link_below(true),
            Effect::NegateEffect => self.negate_link_below(false),
            Effect::NegateSummon => self.negate_summon(),
            Effect::NegateAttack => {
                let affected =
                    self.battle.attack().is_some_and(|attack| !self.is_immune(attack.attacker.slot, scope.this));
                affected && self.stop_attack(Some(self.context().effect.def))
            }
            Effect::EndBattlePhase => self.end_battle_phase(),
            Effect::SkipToEndPhase => self.turn.skip_to_the_end(),
            Effect::AttackInARow => self.allow_an_attack_in_a_row(scope.this),
            Effect::RollDie => {
                let result = self.random.die();
                self.events.push(Event::DieRolled { player, result });
                self.context_mut().memory.result = i32::from(result);
                true
            }
            Effect::TossCoins(count) => {
                let heads = (0..*count).filter(|_| self.toss_coin() == Coin::Heads).count();
                self.context_mut().memory.result = heads as i32;
                true
            }
            Effect::ChooseNumber(least, most) => {
                return self.choose_number(self.value(least, &scope), self.value(most, &scope));
            }
            Effect::DeclareName => return self.declare_name(),
            Effect::DeclareType => return self.declare_type(),
            Effect::CallCoin => return self.call_coin(),
            _ => true,
        };
        self.report(succeeded);
    }

    pub(super) fn refs(&self, cards: &[Slot]) -> Refs {
        cards.iter().map(|&slot| self.zones.to_ref(slot)).collect()
    }

    /// Does something to each card, and gives those for which it worked, as they then are.
    pub(in crate::duel) fn each(&mut self, cards: &[Slot], mut deed: impl FnMut(&mut Self, Slot) -> bool) -> Refs {
        let mut done = Refs::new();
        for &slot in cards {
            if deed(self, slot) {
                done.push(self.zones.to_ref(slot));
            }
        }
        done
    }

    /// Sends cards, and gives those that the verb itself brought there: another effect may have had its way instead.
    fn deliver(&mut self, cards: &[Slot], to: Place, why: Why) -> Refs {
        // A Set monster that is only away for a while stays a secret.
        let comes_back = |verb: &Effect| {
            matches!(verb, Effect::Later(ability, _)
                if ability.action().is_some_and(|later| later.does(&|verb| matches!(verb, Effect::ReturnToField(_)))))
        };
        let for_a_while =
            to == Place::Banished && self.chain.links().last().is_some_and(|link| link.action.does(&comes_back));
        self.each(cards, |duel, slot| {
            let (physical, place) = (duel.zones.physical(slot), duel.destination_among(slot, to, cards));
            let overruled = match place {
                Place::Banished => to != place || physical.now.stats.has(ModifierKind::BanishedOnLeaving),
                _ => to == Place::Graveyard && matches!(place, Place::Deck | Place::Extra),
            };
            let secret = for_a_while && !overruled && physical.now.is_set();
            let position = if secret { Position::FaceDown } else { Position::Attack };
            duel.relocate(
                slot,
                Spot { position, ..Spot::pile(physical.owner, place) },
                duel.with_diversion(slot, to, place, why),
            );
            !overruled || duel.context().role != Role::Effect
        })
    }

    fn return_to_deck(&mut self, verb: &Effect, cards: &[Slot], why: Why) -> Refs {
        let mut shuffles = [false; 2];
        let returned = self.each(cards, |duel, slot| {
            duel.send(slot, Place::Deck, why);
            let Spot { side, place, .. } = duel.zones.body(slot).spot;
            if place == Place::Deck && matches!(verb, Effect::ToDeckBottom(_)) {
                duel.zones.deck_mut(side).rotate_right(1);
            }
            shuffles[side.index()] |= place == Place::Deck && matches!(verb, Effect::ToDeck(_));
            true
        });
        for player in PlayerId::BOTH.into_iter().filter(|player| shuffles[player.index()]) {
            self.shuffle_deck(player);
        }
        returned
    }

    /// Makes tokens that are nowhere yet, as many as may be Summoned.
    fn make_tokens(&mut self, name: &Name, count: usize, manner: &[Manner]) -> Refs {
        let you = self.context().you;
        let side = side_for(manner, you);
        let Some(def) = self.pool.token(self.context().effect.def, name) else { return Refs::new() };
        let mut tokens = Refs::new();
        for _ in 0..count.min(self.free_zones(side, Place::MonsterZone).count()) {
            // A token that left this turn may still be remembered, so its slot is taken only as a last resort.
            let crowded = self.zones.slots().count() > usize::from(u8::MAX);
            let reuse = self.zones.slots().find(|&slot| {
                let body = self.zones.body(slot);
                body.spot.place == Place::Nowhere
                    && (crowded || body.arrival_turn < self.turn.number())
                    && tokens.iter().all(|token| token.slot != slot)
            });
            if crowded && reuse.is_none() {
                break;
            }
            let owner = if manner.contains(&Manner::OwnedByOpponent) { you.opponent() } else { you };
            let slot = self.zones.create(def, &self.pool, owner, Spot::pile(owner, Place::Nowhere), reuse);

            let permitted = self.may_summon_at_all(SummonKind::Special, Some(slot), &self.context().scope());
            if permitted.and(self.may_stand(side, self.zones.look(slot), 0)).is_ok() {
                tokens.push(self.zones.to_ref(slot));
            }
        }
        tokens
    }
}
