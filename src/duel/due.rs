//! Items that are due in the Standby Phase, at the end of the Battle Phase, and in the End Phase.

use super::activation::Activation;
use super::delayed::Delayed;
use super::frame::Frame;
use super::index::Duty;
use super::influence::{require, unless};
use super::piece::{Look, Ref};
use super::scope::{Context, Memory, Role, Scope};
use super::{Aftermath, Duel, EffectId, Event, Offer, Origin, PlayerId, Refusal, Stage};
use crate::card::{Ability, Action, Area, DuePhase, Duration, When};

#[derive(Debug, Clone, Copy)]
pub(super) struct Item {
    pub player: PlayerId,
    pub offer: Offer,
    pub card: Ref,
    pub mandatory: bool,
    pub starts_a_chain: bool,
}

/// An optional End Phase item is gone once its player has passed this often.
const OFFERS: u8 = 2;

fn is_due_any_time(delayed: &Delayed) -> bool {
    delayed.ability.action().is_some_and(|action| matches!(action.when, Some(When::Due(_, DuePhase::AnyTime))))
}

impl Duel {
    fn due_phase(&self) -> Option<DuePhase> {
        match self.stage {
            Stage::Standby => Some(DuePhase::Standby),
            Stage::BattleEnd => Some(DuePhase::EndOfBattle),
            Stage::End => Some(DuePhase::End),
            _ => None,
        }
    }

    fn is_its_phase(&self, action: &Action, scope: &Scope) -> bool {
        let Some(When::Due(whose, phase)) = action.when else { return false };
        (Some(phase) == self.due_phase() || phase == DuePhase::AnyTime) && scope.means(whose, self.turn_player)
    }

    fn is_still_offered(&self, player: PlayerId, action: &Action) -> bool {
        action.optional.is_none() || self.stage != Stage::End || self.passes[player.index()] < OFFERS
    }

    /// Whether an ability of a card is due now.
    pub(super) fn is_due(&self, card: Look, effect: EffectId, ability: &Ability) -> Result<(), Refusal> {
        let action = ability.action().ok_or(Refusal::NotOnOffer)?;
        let player = card.body.spot.side;
        let scope = self.scope_for(player, card.slot);
        require(self.is_its_phase(action, &scope), Refusal::NotDue)?;
        self.works_here(card, action)?;
        if matches!(ability, Ability::Trigger(_)) {
            self.is_permitted(player, card, false)?;
        } else if !action.maintenance {
            unless(self.negation_of(card.slot))?;
        }
        self.may_use(effect, action, &scope, action.optional.is_none())?;
        require(self.is_still_offered(player, action), Refusal::PassedUp)
    }

    /// A delayed ability that says where its card must be belongs to whoever holds the card there.
    fn delayed_scope<'a>(&self, delayed: &'a Delayed) -> Scope<'a> {
        let names_a_place = delayed.ability.action().is_some_and(|action| !action.from.is_empty());
        let holder = self.table.current(delayed.this).filter(|_| names_a_place).map(|body| body.spot.side);
        Scope::new(holder.unwrap_or(delayed.player), delayed.this, &delayed.memory)
    }

    fn has_come(&self, delayed: &Delayed) -> bool {
        let scope = self.delayed_scope(delayed);
        delayed.end.from <= self.turn
            && delayed.ability.action().is_some_and(|action| self.is_its_phase(action, &scope))
    }

    /// What was left for later is dropped without a word if there is nothing left for it to do.
    fn is_delayed_due(&self, delayed: &Delayed) -> bool {
        let scope = self.delayed_scope(delayed);
        let place = self.table.current(delayed.this).map(|body| body.spot.place);
        delayed.wait == 0
            && delayed.used_on_turn != self.turn
            && self.has_come(delayed)
            && delayed.ability.action().is_some_and(|action| {
                (action.from.is_empty() || place.is_some_and(|place| Area::any_holds(&action.from, place)))
                    && self.meets_its_conditions(action, &scope).is_ok()
                    && self.is_workable(action, &scope, false).is_ok()
                    && self.is_still_offered(scope.you, action)
            })
    }

    /// Everything that is due, for both players.
    pub(super) fn due_items(&self) -> Vec<Item> {
        let mut items = Vec::new();
        if self.due_phase().is_none() && !self.delayed.iter().any(is_due_any_time) {
            return items;
        }
        let item = |player, card: Ref, effect, origin, ability: Option<&Ability>| {
            let piece = self.table.piece(card.slot);
            Item {
                player,
                offer: Offer { card: card.id, def: piece.def, owner: piece.owner, effect, origin },
                card,
                mandatory: ability.and_then(Ability::action).is_none_or(|action| action.optional.is_none()),
                starts_a_chain: matches!(ability, Some(Ability::Trigger(_))),
            }
        };
        for card in self.table.all_on_duty(Duty::Due) {
            for (effect, ability) in
                self.abilities(card).filter(|(effect, ability)| self.is_due(card, *effect, ability).is_ok())
            {
                items.push(item(card.body.spot.side, card.to_ref(), effect, Origin::Card, Some(ability)));
            }
        }
        for delayed in self.delayed.iter().filter(|delayed| self.is_delayed_due(delayed)) {
            let origin = Origin::Delayed(delayed.serial);
            items.push(item(
                self.delayed_scope(delayed).you,
                delayed.this,
                delayed.effect,
                origin,
                Some(&delayed.ability),
            ));
        }
        for lasting in self.lasting.iter().filter(|_| self.stage == Stage::End) {
            let (source, origin) = (&lasting.source, Origin::Expiry(lasting.memory.serial));
            if lasting.end.duration == Some(Duration::EndPhase) && items.iter().all(|item| item.offer.origin != origin)
            {
                items.push(item(source.player, source.this, source.effect, origin, None));
            }
        }
        items
    }

    pub(super) fn take_item(&mut self, Item { player, offer, card, .. }: Item) {
        self.passes = [0; 2];
        let (ability, memory) = match offer.origin {
            Origin::Expiry(serial) => {
                self.begin_moment(Aftermath::Other);
                self.events.push(Event::Expired { effect: offer.effect });
                self.end_lasting(|lasting| {
                    lasting.memory.serial == serial && lasting.end.duration == Some(Duration::EndPhase)
                });
                return self.then([Frame::Upkeep, Frame::TriggersIfAny]);
            }
            Origin::Delayed(serial) => {
                let Some(index) = self.delayed.iter().position(|delayed| delayed.serial == serial) else { return };
                self.delayed[index].used_on_turn = self.turn;
                let once = !self.delayed[index].repeats;
                let delayed = if once { self.delayed.remove(index) } else { self.delayed[index].clone() };
                (delayed.ability, delayed.memory)
            }
            _ => {
                (self.pool.card(offer.effect.def).abilities[usize::from(offer.effect.index)].clone(), Memory::default())
            }
        };
        if let Ability::Automatic(action) = &ability {
            self.begin_moment(Aftermath::Other);
            self.then([Frame::Upkeep, Frame::WatchForLoop, Frame::TriggersIfAny]);
            let role = if action.maintenance { Role::Cost } else { Role::Effect };
            return self.run_automatic(Context { role, ..Context::new(player, card, offer.effect, memory) }, action);
        }
        self.then_triggers();
        self.stack.push(Frame::BuildChain { player: player.opponent(), passed: false });
        let delayed = offer.origin != Origin::Card;
        self.activate(Activation { player, card, effect: offer.effect, ability, memory, triggered: true, delayed });
    }

    /// After an item that made no chain, priority goes straight back to the turn player unless it set something off.
    pub(super) fn triggers_if_any(&mut self) {
        self.stack.extend((!self.recent.is_empty()).then_some(Frame::Triggers));
    }

    pub(super) fn count_down_delayed(&mut self) {
        for index in 0..self.delayed.len() {
            if self.has_come(&self.delayed[index]) {
                self.delayed[index].wait = self.delayed[index].wait.saturating_sub(1);
            }
        }
    }

    /// What was left for this phase and not taken is gone when it ends.
    pub(super) fn leave_due_items(&mut self) {
        for index in (0..self.delayed.len()).rev() {
            let delayed = &self.delayed[index];
            if !delayed.repeats && !is_due_any_time(delayed) && delayed.wait == 0 && self.has_come(delayed) {
                self.delayed.remove(index);
            }
        }
    }
}
