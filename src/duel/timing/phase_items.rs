//! Items that are due in the Standby Phase, at the end of the Battle Phase, and in the End Phase.

use super::task::Task;
use crate::card::{Ability, Action, DuePhase, Duration, EventKind, When};
use crate::duel::board::{Duty, Look, Ref};
use crate::duel::chain::{Activation, GameEvent};
use crate::duel::continuous::{require, unless};
use crate::duel::lingering::Delayed;
use crate::duel::select::{Context, Memory, Role, Scope};
use crate::duel::{Aftermath, Duel, EffectId, Event, Offer, Origin, PlayerId, Refusal, Stage};

#[derive(Debug, Clone, Copy)]
pub struct PhaseItem {
    pub player: PlayerId,
    pub offer: Offer,
    pub card: Ref,
    pub mandatory: bool,
    pub starts_a_chain: bool,
}

/// An optional End Phase item is gone once its player has passed this often.
const OFFERS: u8 = 2;

impl Duel {
    fn due_phase(&self) -> Option<DuePhase> {
        match self.turn.stage {
            Stage::Standby => Some(DuePhase::Standby),
            Stage::BattleEnd => Some(DuePhase::EndOfBattle),
            Stage::End => Some(DuePhase::End),
            _ => None,
        }
    }

    pub(in crate::duel) fn is_its_phase(&self, action: &Action, scope: &Scope) -> bool {
        let Some(When::Due(whose, phase)) = action.when else { return false };
        (Some(phase) == self.due_phase() || phase == DuePhase::AnyTime) && scope.means(whose, self.turn.player)
    }

    pub(in crate::duel) fn is_still_offered(&self, player: PlayerId, action: &Action) -> bool {
        action.optional.is_none() || self.turn.stage != Stage::End || self.turn.passes[player.index()] < OFFERS
    }

    /// Whether an ability of a card is due now.
    pub(in crate::duel) fn is_due(&self, card: Look, effect: EffectId, ability: &Ability) -> Result<(), Refusal> {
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

    /// Everything that is due, for both players.
    pub(in crate::duel) fn due_items(&self) -> Vec<PhaseItem> {
        let mut items = Vec::new();
        if self.due_phase().is_none() && !self.lingering.delayed().iter().any(Delayed::is_due_any_time) {
            return items;
        }
        let item = |player, card: Ref, effect, origin, ability: Option<&Ability>| {
            let physical = self.zones.physical(card.slot);
            PhaseItem {
                player,
                offer: Offer { card: card.id, def: physical.def, owner: physical.owner, effect, origin },
                card,
                mandatory: ability.and_then(Ability::action).is_none_or(|action| action.optional.is_none()),
                starts_a_chain: matches!(ability, Some(Ability::Trigger(_))),
            }
        };
        for card in self.zones.all_on_duty(Duty::Due) {
            for (effect, ability) in
                self.abilities(card).filter(|(effect, ability)| self.is_due(card, *effect, ability).is_ok())
            {
                items.push(item(card.body.spot.side, card.to_ref(), effect, Origin::Card, Some(ability)));
            }
        }
        for delayed in self.lingering.delayed().iter().filter(|delayed| self.is_delayed_due(delayed)) {
            let origin = Origin::Delayed(delayed.serial);
            items.push(item(
                self.delayed_scope(delayed).you,
                delayed.this,
                delayed.effect,
                origin,
                Some(&delayed.ability),
            ));
        }
        for lasting in self.lingering.lasting().iter().filter(|_| self.turn.stage == Stage::End) {
            let (source, origin) = (&lasting.source, Origin::Expiry(lasting.memory.serial));
            if lasting.end.duration == Some(Duration::EndPhase) && items.iter().all(|item| item.offer.origin != origin)
            {
                items.push(item(source.player, source.this, source.effect, origin, None));
            }
        }
        items
    }

    pub(in crate::duel) fn take_item(&mut self, PhaseItem { player, offer, card, .. }: PhaseItem) {
        self.turn.passes = [0; 2];
        let (ability, memory) = match offer.origin {
            Origin::Expiry(serial) => {
                self.begin_moment(Aftermath::Other);
                self.events.push(Event::Expired { effect: offer.effect });
                self.end_lasting(|lasting| {
                    lasting.memory.serial == serial && lasting.end.duration == Some(Duration::EndPhase)
                });
                return self.then([Task::RuleChecks, Task::TriggersIfAny]);
            }
            Origin::Delayed(serial) => {
                let Some(delayed) = self.take_delayed(serial) else { return };
                (delayed.ability, delayed.memory)
            }
            _ => {
                (self.pool.card(offer.effect.def).abilities[usize::from(offer.effect.index)].clone(), Memory::default())
            }
        };
        if let Ability::Automatic(action) = &ability {
            self.begin_moment(Aftermath::Other);
            self.then([Task::RuleChecks, Task::WatchForLoop, Task::TriggersIfAny]);
            let role = if action.maintenance { Role::Cost } else { Role::Effect };
            return self.run_automatic(Context { role, ..Context::new(player, card, offer.effect, memory) }, action);
        }
        self.then_triggers();
        self.tasks.push(Task::BuildChain { player: player.opponent(), passed: false });
        let delayed = offer.origin != Origin::Card;
        self.activate(Activation { player, card, effect: offer.effect, ability, memory, triggered: true, delayed });
    }

    /// After an item that made no chain, priority goes straight back to the turn player unless it set something off.
    /// That a verb was done is nothing to answer, unless a trigger was waiting for it.
    pub(super) fn triggers_if_any(&mut self) {
        let counts = |event: &GameEvent| event.what.kind() != EventKind::Did || !self.chain.waiting().is_empty();
        self.tasks.extend(self.chain.recent().iter().any(counts).then_some(Task::Triggers));
    }
}
