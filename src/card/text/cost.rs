//! What comes before an ability's semicolon: its cost and its targets.

use super::clause::Clause;
use super::effect::participle;
use super::english::{numbered, ordinal};
use super::grammar::Joint::{And, Comma, If};
use super::grammar::{Phrase, Role, Text, list_sharing, remark, say};
use super::noun::{Reach, without};
use super::writer::{Mention, Writer};
use crate::card::{Action, Cards, Effect, Test};

impl Writer {
    pub fn cost(&mut self, cost: &Effect) -> Clause {
        let outer = std::mem::replace(&mut self.is_cost, true);
        let clause = self.effect(cost);
        self.is_cost = outer;
        let is_this = self.it.as_ref().is_some_and(|paid| paid.key == Cards::This);
        self.spent = cost.find(&mut |part| part.removes_its_subject()).and_then(participle).filter(|_| !is_this);
        self.paid = self.it.clone().map(|paid| match (self.spent, paid.phrase.many) {
            (Some(spent), many) => Mention { phrase: Phrase::the(say![spent, paid.noun.text(many)], many), ..paid },
            (None, _) => paid,
        });
        // What was paid is seldom what the effect goes on to speak of.
        self.topic = self.topic.take().filter(|topic| *topic == Cards::This);
        clause
    }

    /// A cost may do nothing but note which cards are in some state, so that a target among them has to stay in it.
    /// A player pays nothing, so it is said as a remark on the target.
    pub fn target_that_must_stay(&mut self, action: &Action) -> Option<Clause> {
        let Effect::Try(cost) = &**action.cost.as_ref()? else { return None };
        let (Effect::Choose(Cards::All(noted)), [Cards::One(filter, rules)]) = (&**cost, &action.target[..]) else {
            return None;
        };
        let not_noted = Test::Not(Box::new(Test::Is(Box::new(Cards::Chosen))));
        let stays = |state: &Test| Test::Any(vec![state.clone(), not_noted.clone()]);
        let state = noted.tests().iter().find(|state| filter.tests().contains(&stays(state)))?;
        let target = self.targeting(&[Cards::One(without(filter, |test| *test == stays(state)), rules.clone())]);
        let noted = self.noun(noted, Reach::Field).indefinite();
        let state = self.as_one_predicate(&vec![state.clone()].into()).rest;
        Some(Clause {
            text: say![target.text, remark(say![If, "it is", noted, Comma, "it must stay", state])],
            ..target
        })
    }

    pub fn targeting(&mut self, targets: &[Cards]) -> Clause {
        let names: Vec<_> = targets.iter().map(|cards| self.target(cards)).collect();
        self.targets = (1..=u8::MAX)
            .zip(targets)
            .map(|(number, cards)| {
                let mention = self.mention(cards);
                let target = numbered("target", mention.phrase.many);
                let place = (targets.len() > 1).then(|| ordinal(number));
                Mention { phrase: Phrase::the(say![place, target], mention.phrase.many), ..mention }
            })
            .collect();
        self.topic = Some(if let [only] = self.targets.as_slice() { only.key.clone() } else { Cards::Targets });
        self.order("target", list_sharing(&[Role::Place], &names, And))
    }

    fn target(&mut self, cards: &Cards) -> Text {
        match cards {
            Cards::Those(event, filter) if **event == Cards::EventCard => {
                // An attacker is face-up and in Attack Position.
                let attacks = filter.tests().contains(&Test::Attacking);
                let filter = without(filter, |test| attacks && matches!(test, Test::InAttack | Test::FaceUp));
                let tests = [filter.tests(), &[Test::Is(event.clone())]].concat();
                self.some(&tests.into(), Reach::Field).text()
            }
            _ => self.cards_in(cards, Reach::Search).text(),
        }
    }
}
