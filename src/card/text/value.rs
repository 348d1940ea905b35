//! Numbers in words: "500 ATK for each card in your hand", "less ATK than this card".

use super::english::{list, numbered};
use super::noun::Reach;
use super::terms;
use super::writer::Writer;
use crate::card::{Bound, Cards, Formula, Name, Stat, Value, When, Who};

/// "Spell Counter", whether the file says "Spell" or "Spell Counter".
pub(super) fn counter(name: &Name) -> String {
    let stem = name.as_str().trim_end_matches(" Counter");
    format!("{stem}{}Counter", if stem.len() == 1 { '-' } else { ' ' })
}

pub(super) fn formula(value: &Value) -> Option<&Formula> {
    match value {
        Value::Number(_) => None,
        Value::Formula(formula) => Some(formula),
    }
}

/// A product as its plain factor and the other one.
pub(super) fn scaled(value: &Value) -> Option<(i32, &Value)> {
    match formula(value)? {
        Formula::Times(Value::Number(factor), other) | Formula::Times(other, Value::Number(factor)) => {
            Some((*factor, other))
        }
        _ => None,
    }
}

/// The size of a value that is plainly negative.
pub(super) fn loss(value: &Value) -> Option<Value> {
    match (value, formula(value), scaled(value)) {
        (Value::Number(number), ..) if *number < 0 => Some(Value::Number(number.saturating_neg())),
        (_, Some(Formula::Minus(Value::Number(0), size)), _) | (.., Some((-1, size))) => Some(size.clone()),
        (.., Some((factor, other))) if factor < 0 => {
            Some(Value::Formula(Box::new(Formula::Times(Value::Number(factor.saturating_neg()), other.clone()))))
        }
        _ => None,
    }
}

/// A bound on a plain number, to stand before a noun: "4 or more". `fewer` is "fewer" or "less".
pub(super) fn quantity(bound: &Bound, fewer: &str) -> Option<String> {
    let Value::Number(number) = bound.limit() else { return None };
    Some(match bound {
        Bound::Exactly(_) => format!("exactly {number}"),
        Bound::AtLeast(_) => format!("{number} or more"),
        Bound::AtMost(_) => format!("{number} or {fewer}"),
        Bound::Above(_) => format!("more than {number}"),
        Bound::Below(_) => format!("{fewer} than {number}"),
    })
}

impl Writer {
    pub fn value(&mut self, value: &Value) -> String {
        let formula = match value {
            Value::Number(number) => return number.to_string(),
            Value::Formula(formula) => &**formula,
        };
        match formula {
            Formula::Count(cards) => format!("the number of {}", self.counted_cards(cards)),
            Formula::Names(cards) => format!("the number of different names among {}", self.group(cards)),
            Formula::Atk(cards) => self.stat_of(cards, "ATK"),
            Formula::Def(cards) => self.stat_of(cards, "DEF"),
            Formula::Level(cards) => self.stat_of(cards, "Level"),
            Formula::OriginalAtk(cards) => self.stat_of(cards, "original ATK"),
            Formula::OriginalDef(cards) => self.stat_of(cards, "original DEF"),
            Formula::OwnAtk(cards) => self.stat_of(cards, "own original ATK"),
            Formula::PrintedAtk(cards) => self.stat_of(cards, "printed ATK"),
            Formula::OriginalTypes(cards) => format!("the number of original Types among {}", self.group(cards)),
            Formula::TurnsHere(who, cards) => {
                let turns = if *who == Who::Both { "turns".to_owned() } else { format!("{} turns", self.whose(*who)) };
                format!("the number of {turns} since {} arrived", self.cards(cards).subject())
            }
            Formula::TimesThisTurn(when) => format!("the number of times {}", self.past(when)),
            Formula::FormerAtk(cards) => format!("the ATK {} last had", self.cards(cards).subject()),
            Formula::Counters(name, cards) => {
                format!("the number of {} on {}", numbered(&counter(name), true), self.group(cards))
            }
            Formula::Lp(Who::Both) => "both players' total LP".to_owned(),
            Formula::Lp(who) => format!("{} LP", self.whose(*who)),
            Formula::FreeMonsterZones(who) => format!("the number of {} free Monster Zones", self.whose(*who)),
            Formula::EventAmount => self.event_amount.unwrap_or("that damage").to_owned(),
            Formula::Result => self.result.unwrap_or("the number chosen for this card").to_owned(),
            Formula::Sum(terms) => terms.iter().map(|term| self.operand(term)).collect::<Vec<_>>().join(" plus "),
            Formula::Minus(first, second) => format!("{} minus {}", self.value(first), self.later_operand(second)),
            Formula::Times(first, second) => match scaled(value) {
                Some((2, other)) => format!("twice {}", self.operand(other)),
                Some((factor, other)) => format!("{factor} times {}", self.operand(other)),
                None => format!("{} times {}", self.operand(first), self.operand(second)),
            },
            Formula::Half(whole) => format!("half {}", self.operand(whole)),
            Formula::Least(Value::Number(most), other) => format!("{most} (or {}, if lower)", self.value(other)),
            Formula::Least(first, second) => {
                format!("the lesser of {}", list([self.operand(first), self.operand(second)], "and"))
            }
        }
    }

    /// "a Dragon was discarded this turn".
    pub fn past(&self, when: &When) -> String {
        let event = Self { topic: None, ..self.clone() }.event(when).after("");
        format!("{} this turn", event.trim_start().replace(" is ", " was "))
    }

    /// A value inside another, in brackets if it is itself a sum.
    fn operand(&mut self, value: &Value) -> String {
        let text = self.value(value);
        if matches!(formula(value), Some(Formula::Sum(_) | Formula::Minus(..))) { format!("({text})") } else { text }
    }

    /// A value after another, where a pronoun would be taken for the first one's cards.
    fn later_operand(&self, value: &Value) -> String {
        Self { topic: None, ..self.clone() }.operand(value)
    }

    fn counted_cards(&mut self, cards: &Cards) -> String {
        if let Cards::All(filter) = cards {
            return self.noun(filter, Reach::Search).plural();
        }
        let phrase = self.named(cards).text;
        phrase.strip_prefix("the ").unwrap_or(&phrase).to_owned()
    }

    fn stat_of(&mut self, cards: &Cards, stat: &str) -> String {
        let stat = &if matches!(cards, Cards::Formerly(_)) { format!("{stat} on the field") } else { stat.to_owned() };
        let phrase = self.cards(cards);
        // A modifier is worked out for each of its cards alone.
        if phrase.many && *cards != Cards::Itself {
            phrase.owning(&format!("total {stat}"))
        } else {
            phrase.owning(stat)
        }
    }

    /// So much of a unit: "500 ATK", "300 ATK for each Spell Counter on it", "damage equal to its ATK".
    pub fn amount(&mut self, value: &Value, unit: &str) -> String {
        if let Value::Number(number) = value {
            return format!("{number} {unit}");
        }
        match scaled(value).and_then(|(factor, other)| Some((factor, formula(other)?))) {
            Some((factor, Formula::Count(cards))) => format!("{factor} {unit} for each {}", self.each(cards)),
            Some((factor, Formula::Counters(name, cards))) => {
                format!("{factor} {unit} for each {} on {}", counter(name), self.group(cards))
            }
            Some((factor, Formula::Names(cards))) => {
                format!("{factor} {unit} for each different name among {}", self.group(cards))
            }
            _ if formula(value) == Some(&Formula::EventAmount) && unit == "damage" && self.event_amount.is_none() => {
                "that much damage".to_owned()
            }
            _ => format!("{unit} equal to {}", self.value(value)),
        }
    }

    /// "1500 or less ATK", "less ATK than that monster", "DEF below this card's ATK".
    pub fn bounded(&mut self, stat: Stat, bound: &Bound) -> String {
        let name = terms::stat(stat);
        if let Some(quantity) = quantity(bound, "less") {
            return format!("{quantity} {name}");
        }
        match (stat, formula(bound.limit()), bound) {
            (Stat::Atk, Some(Formula::Atk(cards)), Bound::Below(_) | Bound::Above(_))
            | (Stat::Def, Some(Formula::Def(cards)), Bound::Below(_) | Bound::Above(_)) => {
                let more = if matches!(bound, Bound::Above(_)) { "more" } else { "less" };
                format!("{more} {name} than {}", self.named(cards))
            }
            _ => format!("{name} {}", self.comparison(bound)),
        }
    }

    /// "equal to …", "below …". A pronoun here would be taken for the card being described, so there is none.
    pub fn comparison(&mut self, bound: &Bound) -> String {
        let relation = match bound {
            Bound::Exactly(_) => "equal to",
            Bound::AtLeast(_) => "no lower than",
            Bound::AtMost(_) => "no higher than",
            Bound::Above(_) => "above",
            Bound::Below(_) => "below",
        };
        let topic = self.topic.take();
        let text = format!("{relation} {}", self.value(bound.limit()));
        self.topic = topic;
        text
    }
}
