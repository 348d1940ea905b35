//! Conditions as clauses that can follow "if" or "while".

use super::english::{Phrase, Predicate, Verb, a, list, numbered, ordinal, words};
use super::noun::{Noun, Reach};
use super::terms;
use super::value::{counter, formula, quantity};
use super::writer::Writer;
use crate::card::{Bound, Cards, Condition, Filter, Formula, Test, Value, Who};

impl Writer {
    pub fn condition(&mut self, condition: &Condition) -> String {
        self.claim(condition, false)
    }

    /// "during your Main Phase", if the condition is only about the time.
    pub fn time(&self, condition: &Condition) -> Option<String> {
        let turn = |condition: &Condition| match condition {
            Condition::YourTurn => Some(self.whose(Who::You)),
            Condition::OpponentsTurn => Some(self.whose(Who::Opponent)),
            _ => None,
        };
        let time = match condition {
            Condition::During(periods) => terms::periods(periods, None),
            Condition::All(both) => match both.as_slice() {
                [Condition::During(periods), other] | [other, Condition::During(periods)] => {
                    terms::periods(periods, Some(&turn(other)?))
                }
                _ => return None,
            },
            Condition::Any(times) => {
                let times = times.iter().map(|time| Some(self.time(time)?.replacen("during ", "", 1)));
                list(times.collect::<Option<Vec<_>>>()?, "or")
            }
            other => format!("{} turn", turn(other)?),
        };
        Some(format!("during {time}"))
    }

    fn claim(&mut self, condition: &Condition, negated: bool) -> String {
        let it_is = |time: String| Phrase::pronoun(false).does(&Verb::Be.with(time).negated_if(negated));
        match condition {
            Condition::Exists(filter) => self.exists(filter, negated),
            Condition::Is(cards, filter) => self.is(cards, filter, negated),
            Condition::Compare(value, bound) if negated => self.compare_not(value, bound),
            Condition::Compare(value, bound) => self.compare(value, bound),
            Condition::YourTurn => it_is(format!("{} turn", self.whose(Who::You))),
            Condition::OpponentsTurn => it_is(format!("{} turn", self.whose(Who::Opponent))),
            Condition::During(periods) => it_is(terms::periods(periods, None)),
            Condition::FirstTurn => it_is("the first turn".to_owned()),
            Condition::StartOfPhase => {
                format!("{} has been made in this phase", if negated { "a move" } else { "no move" })
            }
            Condition::YouNormalSummoned => {
                let not = if negated { "not" } else { "" };
                words([self.player(Who::You).subject(), "have", not, "Normal Summoned or Set this turn"])
            }
            Condition::Used(number) => {
                let number = self.effect_numbers.get(usize::from(*number).wrapping_sub(1)).unwrap_or(number);
                Phrase::one(format!("this card's {} effect", ordinal(*number)))
                    .does(&Verb::Was.with("used this turn").negated_if(negated))
            }
            Condition::All(parts) | Condition::Any(parts) if let Some(bounds) = bounds_on_result(parts) => {
                let bounds = list(bounds, if matches!(condition, Condition::Any(_)) { "or" } else { "and" });
                Phrase::one(self.result.unwrap_or("the result")).does(&Verb::Be.with(bounds).negated_if(negated))
            }
            Condition::All(parts) | Condition::Any(parts) => {
                let every = matches!(condition, Condition::All(_)) != negated;
                let parts = parts.iter().map(|part| {
                    let text = self.claim(part, negated);
                    let nested = matches!(part, Condition::All(_) | Condition::Any(_));
                    if nested { format!("({text})") } else { text }
                });
                let parts: Vec<_> = parts.collect();
                if !every && parts.iter().any(|part| part.contains(" and ")) {
                    format!("either {}", parts.join(", or "))
                } else {
                    list(parts, if every { "and" } else { "or" })
                }
            }
            Condition::Not(inner) => self.claim(inner, !negated),
        }
    }

    fn exists(&mut self, filter: &Filter, negated: bool) -> String {
        if let [Test::Any(tests)] = filter.tests()
            && tests.iter().all(|test| matches!(test, Test::This | Test::Is(_)))
        {
            let cards = tests.iter().map(|test| self.some(&vec![test.clone()].into(), Reach::Field).text);
            let (either, or) = if negated { ("neither", "nor") } else { ("either", "or") };
            return format!("{either} {} is on the field", list(cards, or));
        }
        let noun = self.noun(filter, Reach::Search);
        if let Some(cards) = &noun.among {
            let mut rest = super::noun::without_identity(filter).tests().to_vec();
            if noun.areas.is_empty() {
                rest.push(Test::Field);
            }
            return self.is(cards, &rest.into(), negated);
        }
        if negated {
            let many = !noun.head.ends_with('"');
            self.there_are(noun, many, |noun| format!("no {}", noun.text(many)))
        } else {
            self.there_are(noun, false, Noun::indefinite)
        }
    }

    /// "you control …", "your opponent has … in their hand" or "there are … on the field".
    fn there_are(&mut self, mut noun: Noun, many: bool, count: impl Fn(&Noun) -> String) -> String {
        // A pronoun cannot reach back past other cards.
        self.topic = None;
        match noun.side {
            Some(who) if noun.is_on_field() => {
                self.player(who).does(&Verb::Does("control").with(count(&noun.nowhere())))
            }
            Some(who) => {
                if who == Who::Opponent && self.voice.is_reader() {
                    noun.location = noun.location.replace("your opponent's", "their");
                }
                self.player(who).does(&Verb::Does("have").with(count(&noun)))
            }
            None if count(&noun) == noun.singular() && noun.singular() == words([&noun.head, &noun.location]) => {
                Phrase::one(&noun.head).does(&Verb::Be.with(&noun.location))
            }
            None => Phrase::new("there", many).does(&Verb::Be.with(count(&noun))),
        }
    }

    fn is(&mut self, cards: &Cards, filter: &Filter, negated: bool) -> String {
        if *cards == Cards::Materials {
            let used = if self.this_lives_in_extra_deck { "used as material" } else { "Tributed" };
            let material = self.noun(filter, Reach::Anywhere).of_monsters();
            let material = if negated { format!("no {}", material.singular()) } else { material.indefinite() };
            self.topic = Some(Cards::This);
            return format!("{material} was {used} for this card");
        }
        let subject = self.cards(cards);
        self.topic = Some(self.mention(cards).key);
        let been_on_the_field = Test::Any(vec![Test::Field, Test::Was(vec![Test::Field].into())]);
        let predicate = match filter.tests() {
            [] => Verb::Be.with("there"),
            [only] if *only == been_on_the_field && *cards == Cards::This && !self.this_is_monster => {
                Verb::Was.with("played on the field")
            }
            _ => self.as_one_predicate(filter),
        };
        if *cards == Cards::Bound {
            // There may be none at all.
            Phrase::one(words([if negated { "no" } else { "a" }, "bound", self.bond.noun()])).does(&predicate)
        } else if subject.many {
            Phrase::one(format!("{} of {subject}", if negated { "none" } else { "any" })).does(&predicate)
        } else {
            subject.does(&predicate.negated_if(negated))
        }
    }

    /// "has been in place for 3 or more of your turns", for a bound on `TurnsHere`.
    pub fn has_stayed(&self, who: Who, bound: &Bound) -> Option<Predicate> {
        let whose = if who == Who::Both { String::new() } else { format!("of {}", self.whose(who)) };
        Some(Verb::Does("have").with(words(["been in place for", &quantity(bound, "fewer")?, &whose, "turns"])))
    }

    fn compare_not(&mut self, value: &Value, bound: &Bound) -> String {
        if let Some(right) = self.call(value, bound) {
            return called(!right);
        }
        let limit = bound.limit().clone();
        let opposite = match bound {
            Bound::Exactly(_) => return format!("{} is not {}", self.value(value), self.value(&limit)),
            Bound::AtLeast(_) => Bound::Below(limit),
            Bound::AtMost(_) => Bound::Above(limit),
            Bound::Above(_) => Bound::AtMost(limit),
            Bound::Below(_) => Bound::AtLeast(limit),
        };
        self.compare(value, &opposite)
    }

    /// Whether the comparison says that a coin was called right, or wrong.
    fn call(&self, value: &Value, bound: &Bound) -> Option<bool> {
        let is_call = self.result == Some(super::effect::CALL) && formula(value) == Some(&Formula::Result);
        is_call.then_some(matches!(bound, Bound::Exactly(Value::Number(1)) | Bound::AtLeast(Value::Number(1))))
    }

    fn compare(&mut self, value: &Value, bound: &Bound) -> String {
        if let Some(right) = self.call(value, bound) {
            return called(right);
        }
        let none = matches!(
            bound,
            Bound::Exactly(Value::Number(0)) | Bound::AtMost(Value::Number(0)) | Bound::Below(Value::Number(1))
        );
        let single = matches!(bound, Bound::Exactly(Value::Number(1)) | Bound::Above(Value::Number(1)));
        let count = if none { Some("no".to_owned()) } else { quantity(bound, "fewer") };
        match (formula(value), count) {
            (Some(Formula::Count(Cards::All(filter))), Some(count)) => {
                let noun = self.noun(filter, Reach::Search);
                self.there_are(noun, !single, |noun| words([&count, &noun.text(!single)]))
            }
            (Some(Formula::Count(Cards::All(filter))), None)
                if let Bound::AtLeast(least) = bound
                    && let Some(Formula::Count(others @ Cards::All(_))) = formula(least) =>
            {
                let (noun, others) = (self.noun(filter, Reach::Search), self.group(others));
                self.there_are(noun, true, |noun| format!("at least as many {} as there are {others}", noun.plural()))
            }
            (Some(Formula::Count(Cards::Equipped)), _) if *bound == Bound::AtLeast(Value::Number(1)) => {
                let verb = if self.this_has_moved { Verb::Was } else { Verb::Be };
                self.cards(&Cards::This).does(&verb.with("equipped to a monster"))
            }
            (Some(Formula::Count(Cards::Chained)), Some(count)) => {
                format!("the chain has {count} {}", numbered("link", !single))
            }
            (Some(Formula::Count(Cards::EventCard)), Some(count)) => {
                format!("that happens to {count} {}", numbered(self.mention(&Cards::EventCard).noun, !single))
            }
            (Some(Formula::Names(cards)), None)
                if matches!(bound, Bound::Exactly(all)
                if formula(all) == Some(&Formula::Count(cards.clone()))) =>
            {
                format!("no two {} share a name", self.group(cards).trim_start_matches("the "))
            }
            (Some(Formula::Names(cards)), Some(count)) if !single => match cards {
                Cards::EventCard => format!("that happens at once to cards with {count} different names"),
                _ => format!("there are {count} different names among {}", self.group(cards)),
            },
            (Some(Formula::TurnsHere(who, cards)), _) if let Some(stay) = self.has_stayed(*who, bound) => {
                self.cards(cards).does(&stay)
            }
            (Some(Formula::Counters(name, cards @ Cards::All(_))), Some(count)) => {
                let counters = words([&count, &numbered(&counter(name), !single), "on", &self.group(cards)]);
                Phrase::new("there", !single).does(&Verb::Be.with(counters))
            }
            (Some(Formula::Counters(name, cards)), Some(count)) => {
                let counters = words([count, numbered(&counter(name), !single)]);
                self.cards(cards).does(&Verb::Does("have").with(counters))
            }
            (Some(Formula::TimesThisTurn(when)), _) if *bound == Bound::AtLeast(Value::Number(1)) => self.past(when),
            (Some(Formula::OriginalTypes(cards)), Some(count)) => {
                let types = words([count, numbered("original Type", !single)]);
                format!("there {} {types} among {}", if single { "is" } else { "are" }, self.group(cards))
            }
            (Some(Formula::FreeMonsterZones(who)), Some(count)) => {
                let zones = if *bound == Bound::AtLeast(Value::Number(1)) {
                    a("free Monster Zone")
                } else {
                    words([count, numbered("free Monster Zone", !single)])
                };
                self.player(*who).does(&Verb::Does("have").with(zones))
            }
            (formula, _) => {
                let subject = Phrase::new(self.value(value), matches!(formula, Some(Formula::Lp(_))));
                subject.does(&Verb::Be.with(plain_bound(bound).unwrap_or_else(|| self.comparison(bound))))
            }
        }
    }
}

fn called(right: bool) -> String {
    format!("the call is {}", if right { "right" } else { "wrong" })
}

/// "1", "more than 4": the bounds, if each condition compares the `Result` with a number.
fn bounds_on_result(parts: &[Condition]) -> Option<Vec<String>> {
    let bound = |part: &Condition| match part {
        Condition::Compare(value, bound) if formula(value) == Some(&Formula::Result) => plain_bound(bound),
        _ => None,
    };
    parts.iter().map(bound).collect()
}

fn plain_bound(bound: &Bound) -> Option<String> {
    match bound {
        Bound::Exactly(Value::Number(number)) => Some(number.to_string()),
        other => quantity(other, "less"),
    }
}
