//! `Such`, whose condition becomes part of a noun phrase: `"Moth" equipped with a "Cocoon"`.

use super::english::{Phrase, Verb, a};
use super::noun::{Reach, without};
use super::piece::Piece;
use super::value::formula;
use super::writer::Writer;
use crate::card::{Bound, Cards, Condition, Formula, Test, Value};

impl Writer {
    pub fn such(&mut self, condition: &Condition) -> Piece {
        let worn = Test::EquippedTo(Box::new(Cards::Itself));
        match condition {
            Condition::Exists(filter) if filter.tests().contains(&worn) => {
                let equip = self.noun(&without(filter, |test| *test == worn), Reach::Field);
                Piece::Clause(Verb::Be.with(format!("equipped with {}", a(&equip.singular()))))
            }
            Condition::Compare(value, bound)
                if let Some(Formula::TurnsHere(who, Cards::Itself)) = formula(value)
                    && let Some(stay) = self.has_stayed(*who, bound) =>
            {
                Piece::Clause(stay)
            }
            Condition::Is(cards, filter)
                if let [Test::Level(bound)] = filter.tests()
                    && formula(bound.limit()) == Some(&Formula::Level(Cards::Itself)) =>
            {
                self.piece(&Test::Level(mirrored(bound, Value::Formula(Box::new(Formula::Level(cards.clone()))))))
            }
            _ => {
                // It is about the card if the card's name changes its words.
                let naming = |name| Self { itself: Some(Phrase::one(name)), ..self.clone() }.condition(condition);
                let text = naming("that card");
                Piece::Proviso(if text == naming("it") { format!("(if {text})") } else { format!("for which {text}") })
            }
        }
    }
}

/// The comparison seen from its other side, which is `other`.
fn mirrored(bound: &Bound, other: Value) -> Bound {
    match bound {
        Bound::Exactly(_) => Bound::Exactly(other),
        Bound::AtLeast(_) => Bound::AtMost(other),
        Bound::AtMost(_) => Bound::AtLeast(other),
        Bound::Above(_) => Bound::Below(other),
        Bound::Below(_) => Bound::Above(other),
    }
}
