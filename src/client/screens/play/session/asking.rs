//! Decides which prompts a person sees, and answers the others for them.

use super::course::move_towards;
use super::secrecy::Seating;
use super::{Preferences, Session, Viewpoint};
use crate::card::{Ability, Cause, Phase, Place, Position};
use crate::client::app::Asking;
use crate::client::screens::play::prompts::{
    can_attack, is_own_move, is_response, offered, optional_triggers, skips_main_phase,
};
use crate::duel::{Answer, DamageTiming, Fate, Offer, Priority, Prompt, Purpose, Question, Stage, Topic, View};

impl Session {
    /// `None` if the person has to be asked.
    pub(super) fn answer_for_person(&self, prompt: &Prompt, preferences: Preferences) -> Option<Answer> {
        let only = prompt.answers.first().copied().filter(|_| prompt.answers.len() == 1);
        match prompt.question {
            Question::Priority(Priority::MustResolve | Priority::Replay) => only,
            Question::Priority(priority) => self.pass_for_person(prompt, priority, preferences),
            Question::Triggers { .. } => only
                .or_else(|| self.course.next_trigger(prompt))
                .or_else(|| self.settled(prompt, &optional_triggers(prompt, &self.duel.view(Some(prompt.player))))),
            // Every candidate is needed, and their order means nothing.
            Question::Cards { purpose, ref chosen, min, .. }
                if chosen.len() + prompt.answers.len() == usize::from(min) && self.is_unordered(purpose) =>
            {
                prompt.answers.first().copied()
            }
            // A choice that the rules have narrowed to one is shown, so that the player can see why.
            _ => only.filter(|_| !self.is_barred_by_a_loop()),
        }
    }

    fn is_unordered(&self, purpose: Purpose) -> bool {
        match purpose {
            Purpose::Tribute => true,
            // An exercise has the learner make each pick.
            _ if self.is_scripted() || self.is_barred_by_a_loop() => false,
            Purpose::Material => true,
            Purpose::Target(fate) | Purpose::Cost(fate) => !matches!(fate, Fate::ToDeck | Fate::Other),
            _ => false,
        }
    }

    fn pass_for_person(&self, prompt: &Prompt, priority: Priority, preferences: Preferences) -> Option<Answer> {
        let view = self.duel.view(Some(prompt.player));
        let triggers = optional_triggers(prompt, &view);
        let planned = self.course.attack.filter(|attack| prompt.answers.contains(attack));
        if let Some(answer) = planned.or(self.settled(prompt, &triggers).filter(|answer| *answer != Answer::Pass)) {
            return Some(answer);
        }
        let is_wanted =
            |offer: &Offer| !triggers.contains(offer) || self.standing_answer(prompt.player, *offer) != Some(false);
        let offers: Vec<_> = offered(prompt).filter(is_wanted).collect();
        let heading = self.course.heading.filter(|_| prompt.player == view.turn_player);
        if skips_main_phase(prompt, &view) && heading.is_none_or(|phase| phase == Phase::Main1) {
            return None;
        }
        let onward = move_towards(prompt, heading.unwrap_or(Phase::Draw))?;
        if self.course.passing == Some(prompt.player) {
            return Some(onward);
        }
        let moment = PriorityHeld { session: self, prompt, priority, view: &view, offers: &offers, preferences };
        let asked = if heading.is_some() || (self.course.resting[prompt.player.index()] && is_response(prompt, &view)) {
            moment.has_a_choice_due(&offers)
        } else if self.is_watched(prompt.player) {
            moment.asks_in_public()
        } else {
            moment.asks_in_private()
        };
        (!asked).then_some(onward)
    }
}

/// A player holding priority.
struct PriorityHeld<'a> {
    session: &'a Session,
    prompt: &'a Prompt,
    priority: Priority,
    view: &'a View,
    /// Without the triggers that the player always declines.
    offers: &'a [Offer],
    preferences: Preferences,
}

impl PriorityHeld<'_> {
    fn asks_in_private(&self) -> bool {
        self.asks_regardless() || can_attack(self.prompt) || self.asks_for(self.offers)
    }

    /// With the opponent watching, whether a player is asked depends on nothing that is hidden.
    fn asks_in_public(&self) -> bool {
        let public = Viewpoint::Public.view(&self.session.duel);
        let in_sight = |offer: &Offer| public.card(offer.card).is_some_and(|card| card.seen.def.is_some());
        let is_due = |offer: &Offer| public.due.iter().any(|item| item.offer == *offer);
        let offers: Vec<_> = self.offers.iter().copied().filter(|offer| in_sight(offer) || is_due(offer)).collect();
        let has_secrets = public.cards.iter().map(|card| card.seen.spot).any(|spot| {
            spot.side == self.prompt.player
                && (spot.place == Place::Hand || (spot.place.is_on_field() && spot.position == Position::FaceDown))
        });
        let might_act = match self.preferences.asking {
            Asking::Always | Asking::WhenAble => true,
            Asking::ToAnswer => {
                self.is_invited()
                    || self.opponent_acted()
                    || self.has_just_chained()
                    || self.is_before_damage()
                    || self.answers_opponents_event()
            }
        };
        self.asks_regardless() || can_attack(self.prompt) || self.asks_for(&offers) || (has_secrets && might_act)
    }

    /// The stops that do not depend on what the player could do.
    fn asks_regardless(&self) -> bool {
        let stage = self.view.stage;
        let main_phase = is_own_move(self.prompt, self.view) && stage.is_main_phase();
        let marked = self.preferences.stops_in(stage.phase())
            && matches!(self.priority, Priority::Open | Priority::LastCall)
            && self.view.attack.is_none();
        // The turn player who passed has agreed to move on, unless there is more than one way to.
        let agreed = self.priority == Priority::ActOrMoveOn && !main_phase;
        // Against a bot, nobody needs to be shown a Main Phase 2 in which there is nothing to do.
        let is_spent = stage == Stage::Main2
            && matches!(self.session.seating, Seating::Alone(_))
            && self.prompt.answers.iter().all(|answer| answer.card().is_none());
        (main_phase && !is_spent) || marked || (self.preferences.asking == Asking::Always && !agreed)
    }

    fn asks_for(&self, offers: &[Offer]) -> bool {
        if offers.is_empty() {
            return false;
        }
        if self.priority == Priority::ActOrMoveOn {
            return offers.iter().any(|offer| self.view.due.iter().any(|item| item.offer == *offer));
        }
        if self.preferences.asking != Asking::ToAnswer || self.is_invited() {
            return true;
        }
        let pool = self.session.pool();
        let mut abilities = offers
            .iter()
            .filter_map(|offer| pool.card(offer.effect.def).abilities.get(usize::from(offer.effect.index)));
        // Ignition priority and an effect made for this very event are chances that do not come again.
        let fits_the_moment = self.priority == Priority::Respond
            && abilities.any(|ability| match ability {
                Ability::Ignition(_) => true,
                _ => {
                    ability.action().is_some_and(|action| action.when.is_some())
                        && (self.view.stage.is_damage_step()
                            || self.session.journal.last_actor != Some(self.prompt.player))
                }
            });
        self.opponent_acted()
            || self.has_just_chained()
            || self.is_before_damage()
            || fits_the_moment
            || self.has_a_choice_due(offers)
    }

    /// The turn player clicked Pass, which is a way to say "do you want to do anything?".
    fn is_invited(&self) -> bool {
        let session = self.session;
        self.priority == Priority::LastCall
            && session.course.heading.is_none()
            && session.history.last().is_some_and(|entry| entry.by_hand)
    }

    /// A lone mandatory item happens whatever the player does, so it is no choice.
    fn has_a_choice_due(&self, offers: &[Offer]) -> bool {
        let due = &self.view.due;
        due.iter().any(|item| offers.contains(&item.offer) && (!item.mandatory || due.len() > 1))
    }

    /// The opponent has added a link, Summoned or attacked.
    fn opponent_acted(&self) -> bool {
        let opponent = self.prompt.player.opponent();
        match self.priority {
            Priority::Chain => self.view.chain.last().is_some_and(|link| link.player == opponent),
            Priority::Respond | Priority::SummonNegation => self.view.answering.iter().any(|topic| match topic {
                Topic::SummonAttempt(card, _) | Topic::Summon(card, _) | Topic::Attack(card) => {
                    card.spot.side == opponent
                }
                _ => false,
            }),
            _ => false,
        }
    }

    /// The player has added a link to a chain, and may want to add another.
    fn has_just_chained(&self) -> bool {
        let last = self.view.chain.last().filter(|_| self.priority == Priority::Chain);
        last.is_some_and(|link| link.number > 1 && link.player == self.prompt.player)
    }

    /// The last timings in which a card can change a battle.
    fn is_before_damage(&self) -> bool {
        matches!(self.view.stage, Stage::Damage(DamageTiming::BeforeCalculation | DamageTiming::Calculation))
            && self.priority != Priority::Chain
    }

    /// Something that the opponent did, other than a routine draw or Set, can be answered.
    fn answers_opponents_event(&self) -> bool {
        let routine = |topic: &Topic| match topic {
            Topic::Move(_, cause) => cause.has(Cause::NormalDraw) || cause.has(Cause::Set),
            _ => false,
        };
        let opponent = self.prompt.player.opponent();
        self.priority == Priority::Respond
            && self.session.journal.last_actor == Some(opponent)
            && !self.view.answering.iter().all(routine)
    }
}
