//! Verbs that have a player name something: a number, a card, a Type, or the side of a coin.

use std::ops::RangeInclusive;

use crate::card::{Action, Effect, MonsterType};
use crate::duel::select::{Memory, Role, Scope};
use crate::duel::timing::Task;
use crate::duel::{Answer, Coin, Declaration, Duel, Event, Fate, Question, Refusal};

/// The most numbers that a player is offered at once.
const NUMBERS: i32 = 100;

impl Duel {
    /// The numbers from which a cost has the player choose, if it does.
    pub(super) fn numbers_in(&self, cost: &Effect, scope: &Scope) -> Option<RangeInclusive<i32>> {
        let Effect::ChooseNumber(least, most) = cost.find(&mut |verb| matches!(verb, Effect::ChooseNumber(..)))? else {
            return None;
        };
        let least = self.value(least, scope);
        Some(least..=self.value(most, scope).min(least + NUMBERS))
    }

    pub(super) fn is_workable_with(&self, number: i32, action: &Action, scope: &Scope) -> Result<(), Refusal> {
        let memory = Memory { result: number, result_is_fixed: true, ..scope.memory.clone() };
        self.is_workable(action, &scope.remembering(&memory), false)
    }

    pub(in crate::duel) fn choose_number(&mut self, least: i32, most: i32) {
        if let Some(Answer::Number(number)) = self.reply.take() {
            self.context_mut().memory.result = number;
            self.take_note();
            return self.report(true);
        }
        if least > most {
            return self.report(false);
        }
        let (context, numbers) = (self.context(), least..=most.min(least + NUMBERS));
        let paying_for = self.chain.links().last().filter(|_| context.role == Role::Cost && context.link.is_some());
        let scope = context.scope().in_role(Role::Effect);
        let works =
            |&number: &i32| paying_for.is_none_or(|link| self.is_workable_with(number, &link.action, &scope).is_ok());
        let mut answers: Vec<_> = numbers.filter(works).map(Answer::Number).collect();
        if answers.is_empty() {
            answers.push(Answer::Number(least));
        }
        let question = Question::Number(self.purpose_of(Fate::Other));
        self.ask(Task::ChooseNumber { least, most }, self.context().you, question, answers);
    }

    pub(in crate::duel) fn declare_name(&mut self) {
        let player = self.context().you;
        if let Some(Answer::Name(name)) = self.reply.take() {
            self.events.push(Event::NameDeclared { player, name });
            let newest = self.zones.newest_id();
            let memory = &mut self.context_mut().memory;
            (memory.declared, memory.newest) = (Some(name), Some(newest));
            self.take_note();
            return self.report(true);
        }
        let names = self.pool.iter().filter(|&(def, card)| !card.is_token() && self.pool.namesake(def) == def);
        let names = names.map(|(def, _)| Answer::Name(def));
        self.ask(Task::DeclareName, player, Question::Name, names.collect());
    }

    /// Asks for a declaration, or gives the answer if it has come.
    fn declaration(&mut self, task: Task, choices: impl IntoIterator<Item = Declaration>) -> Option<Declaration> {
        let player = self.context().you;
        let Some(Answer::Declare(what)) = self.reply.take() else {
            self.ask(task, player, Question::Declaration, choices.into_iter().map(Answer::Declare).collect());
            return None;
        };
        self.events.push(Event::Declared { player, what });
        Some(what)
    }

    pub(in crate::duel) fn declare_type(&mut self) {
        if let Some(Declaration::Type(declared)) =
            self.declaration(Task::DeclareType, MonsterType::ALL.map(Declaration::Type))
        {
            self.context_mut().memory.declared_type = Some(declared);
            self.report(true);
        }
    }

    pub(in crate::duel) fn call_coin(&mut self) {
        if let Some(call) = self.declaration(Task::CallCoin, [Coin::Heads, Coin::Tails].map(Declaration::Coin)) {
            let right = call == Declaration::Coin(self.toss_coin());
            self.context_mut().memory.result = i32::from(right);
            self.report(true);
        }
    }

    pub(super) fn toss_coin(&mut self) -> Coin {
        let result = self.random.coin();
        self.events.push(Event::CoinTossed { player: self.context().you, result });
        result
    }
}
