//! Making the move that a player with priority has chosen.

use super::activation::Activation;
use super::frame::Frame;
use super::movement::Why;
use super::priority::Window;
use super::summon::Terms;
use super::{Aftermath, Answer, Duel, Offer};
use crate::card::{Cause, Position, Record, SummonKind};

impl Duel {
    /// Makes a move from outside a chain.
    pub(super) fn make_move(&mut self, window: Window, answer: Answer) {
        if let Answer::Activate(offer) = answer
            && let Some(item) = self.due_items().into_iter().find(|item| item.offer == offer)
        {
            return self.take_item(item);
        }
        self.stage_is_under_way = true;
        self.then_triggers();
        let Some(slot) = answer.card().and_then(|id| self.table.slot_of(id)) else { return };
        let (player, body) = (window.player, self.table.body(slot));
        let (is_monster, attacking) = (body.stats.is_monster(), body.spot.position == Position::Attack);
        self.begin_moment(Aftermath::Other);
        match answer {
            Answer::Set(_) if !is_monster => drop(self.set_spell(player, slot, Why::plain(player, Cause::Set))),
            Answer::Summon(_) | Answer::Set(_) => {
                self.begin_normal_summon(player, slot, matches!(answer, Answer::Set(_)), Terms::OWN_MOVE)
            }
            Answer::SpecialSummon(_) => self.begin_special_summon(player, slot),
            Answer::FlipSummon(_) => self.summon_in_place(player, slot, SummonKind::Flip, false),
            Answer::ChangePosition(_) => {
                self.table.body_mut(slot).marks.record(Record::ChangedPositionManually);
                self.turn_monster(slot, if attacking { Position::Defense } else { Position::Attack }, None);
            }
            Answer::Attack { target, .. } => self.declare_attack(slot, target.and_then(|id| self.table.slot_of(id))),
            _ => self.add_link(window, answer),
        }
    }

    /// Activates a card or effect, after which the other player may chain.
    pub(super) fn add_link(&mut self, window: Window, answer: Answer) {
        let Answer::Activate(Offer { card, effect, .. }) = answer else { return };
        let Some(card) = self.table.slot_of(card).map(|slot| self.table.look(slot)) else { return };
        let ability = self.pool.card(effect.def).abilities[usize::from(effect.index)].clone();
        let memory = ability.action().and_then(|action| self.event_for(window, card, action).ok()).unwrap_or_default();
        let (player, card) = (window.player, card.to_ref());
        self.stack.push(Frame::BuildChain { player: player.opponent(), passed: false });
        self.activate(Activation { player, card, effect, ability, memory, triggered: false, delayed: false });
    }
}
