//! The answer steps other than `Choose`.

use super::Step;
use super::run::Runner;
use super::table::{Halt, Table};
use crate::card::Position;
use crate::duel::{Answer, PlayerId, Priority, Question};

impl Runner<'_> {
    /// Gives an answer step at the present prompt, which is its player's, if it applies there.
    pub fn answer(&mut self, step: &Step) -> Result<bool, Halt> {
        match *step {
            Step::Choose(_, ref cards) if cards.is_empty() => self.decline(),
            Step::Choose(player, ref cards) => self.choose(player, cards),
            Step::No(_) => self.decline(),
            Step::Yes(player) => self.accept(player),
            Step::Effect(player, number) => self.effect(player, number),
            Step::Declare(_, ref text) => self.offer(self.table.declared(text)),
            _ => self.offer(self.table.on_offer(step)),
        }
    }

    /// Gives an answer, if there is one and it is legal and meant for this question.
    pub fn offer(&mut self, answer: Option<Answer>) -> Result<bool, Halt> {
        match answer.filter(|answer| self.table.answers().contains(answer)) {
            Some(answer) if self.is_meant() => self.table.give(answer).map(|()| true),
            _ => Ok(false),
        }
    }

    /// `Yes` and `No` answer "move on?" only straight after the passes that raise it. Otherwise any such step that is
    /// left over would find a question there.
    pub fn answer_at_phase_end(&mut self, step: &Step, began_at: Option<Priority>) -> Result<bool, Halt> {
        let is_asked = self.table.priority() == Some(Priority::ActOrMoveOn)
            && step.player().is_some_and(|player| self.table.asks(player))
            && matches!(began_at, Some(Priority::LastCall | Priority::ActOrMoveOn));
        match step {
            Step::No(_) => Ok(is_asked),
            Step::Yes(_) if is_asked => {
                self.offer(self.table.answers().iter().copied().find(|answer| matches!(answer, Answer::MoveOn(_))))
            }
            _ => Ok(false),
        }
    }

    /// A duel does not ask for a position that an effect fixes, but a script may spell it out.
    pub fn names_a_fixed_position(&mut self, step: &Step) -> bool {
        let Step::Position(player, wanted) = *step else { return false };
        let fits = |(by, position)| {
            by == player && (position == wanted || (wanted, position) == (Position::Defense, Position::FaceDown))
        };
        let Some(at) = self.table.summons.iter().copied().skip(self.mark.summons).position(fits) else { return false };
        self.mark.summons += at + 1;
        self.fork()
    }

    fn decline(&mut self) -> Result<bool, Halt> {
        let answer = match self.table.prompt()?.question.clone() {
            Question::YesNo(_) => Answer::No,
            Question::Cards { .. } => Answer::Done,
            Question::Priority(Priority::Replay) => Answer::Pass,
            // An optional trigger is declined without a step too, so the step may be for a later question.
            Question::Triggers { mandatory: false } if !self.fork() => Answer::Pass,
            Question::Priority(_) if self.table.due(false).next().is_some() && self.fork() => Answer::Pass,
            _ => return Ok(false),
        };
        self.offer(Some(answer))
    }

    fn accept(&mut self, player: PlayerId) -> Result<bool, Halt> {
        let next = self.ahead().next().filter(|next| next.player() == Some(player));
        let cards_follow = matches!(next, Some(Step::Choose(_, cards)) if !cards.is_empty());
        let answers = self.table.answers();
        let yeses =
            self.table.distinct(answers.iter().copied().filter(|it| !matches!(it, Answer::Pass | Answer::Done)));
        let only = yeses.first().copied().filter(|_| yeses.len() == 1);
        let may_pick_none = answers.contains(&Answer::Done);
        let answer = match self.table.prompt()?.question.clone() {
            Question::YesNo(_) => Some(Answer::Yes),
            Question::Triggers { mandatory: false } if only.is_none() => {
                return Err(Halt::Found("several optional triggers are on offer; `Activate` says which".to_owned()));
            }
            Question::Triggers { .. } => only,
            // The yes is part of the pick or the attack that follows.
            Question::Cards { .. } if may_pick_none && (only.is_none() || cards_follow && !self.fork()) => {
                return Ok(cards_follow);
            }
            Question::Cards { .. } if may_pick_none => only,
            Question::Priority(Priority::Replay) => {
                let target_follows = cards_follow || next.is_some_and(Step::is_attack);
                if target_follows && (only.is_none() || self.fork()) {
                    return Ok(true);
                }
                only
            }
            Question::Priority(_) => {
                self.table.sole(self.table.due(false)).filter(|_| self.fork()).map(Answer::Activate)
            }
            _ => None,
        };
        self.offer(answer)
    }

    fn effect(&mut self, player: PlayerId, number: u8) -> Result<bool, Halt> {
        let nth = self.table.answers().get(usize::from(number).saturating_sub(1)).copied();
        match self.table.prompt()?.question.clone() {
            Question::Option => self.offer(nth),
            Question::Number(_) => {
                let named = Answer::Number(number.into());
                self.offer(if self.table.answers().contains(&named) { Some(named) } else { nth })
            }
            // Naming one of the effects of the only card that triggers activates it.
            Question::Triggers { .. } => {
                let offers = self.table.distinct_offers(self.table.offers().collect());
                let of_one_card = offers.iter().all(|offer| offer.def == offers[0].def);
                let has_options = offers.iter().any(|&offer| !self.table.options_of(offer).is_empty());
                let is_a_choice = self.table.only_answer().is_none() && (offers.len() > 1 || has_options);
                let applies = of_one_card
                    && usize::from(number) <= self.table.effects_among(&offers).len()
                    && (is_a_choice || !has_options && self.fork());
                if applies {
                    self.activate_effect(player, &offers, number)?;
                }
                Ok(applies)
            }
            _ => Ok(false),
        }
    }
}

impl Table {
    /// The number, the card name, or the one option that a text stands for.
    pub fn declared(&self, text: &str) -> Option<Answer> {
        let (prompt, text) = (self.duel.prompt()?, text.trim().to_lowercase());
        let fits = |answer: &Answer| match *answer {
            Answer::Number(number) => text.parse() == Ok(number),
            Answer::Declare(what) => what.to_string().to_lowercase().replace('-', " ") == text.replace('-', " "),
            Answer::Name(def) => self.pool().name(def).to_lowercase() == text,
            Answer::Option(option) => prompt.effect.is_some_and(|effect| {
                let card = self.pool().card(effect.def);
                card.option_text(effect.index.into(), option.into()).to_lowercase().contains(&text)
            }),
            _ => false,
        };
        let mut fitting = prompt.answers.iter().copied().filter(fits);
        fitting.next().filter(|_| fitting.next().is_none())
    }
}
