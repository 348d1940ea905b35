//! Sentences as data. Rules text is put together from these parts, and `print` turns them into letters once, at the
//! end. Plain words and names are opaque: only the other parts can be asked about.

pub(super) use lists::{joined, list, list_sharing, list_sharing_start, words};
pub(super) use phrase::{Case, Determiner, Phrase, Player};
pub(super) use predicate::{Predicate, Statement, Tense, Verb};

use crate::card::{Attribute, Frame, MonsterType};

/// Strings parts together: `say!["draw", count, ForEach, cards]`. Spaces are left to the printer.
macro_rules! say {
    ($($part:expr),+ $(,)?) => {
        $crate::card::text::grammar::Text::default()$(.then(&$part))+
    };
}
pub(super) use say;

mod lists;
mod phrase;
mod predicate;
mod print;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Text(Vec<Part>);

#[derive(Debug, Clone, PartialEq)]
pub enum Part {
    Words(String),
    Joint(Joint),
    Player(Player, Case),
    Verb(predicate::Conjugated),
    Phrase(Phrase),
    Statement(Box<Statement>),
    Group(Role, Text),
}

/// The small words and marks that give a sentence its shape.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Joint {
    And,
    Or,
    Either,
    If,
    While,
    By,
    No,
    /// Opens a relative clause.
    That,
    ForEach,
    ForWhich,
    EqualTo,
    EqualInNumberTo,
    UpTo,
    /// "A" or "an".
    Article,
    Other,
    Genitive,
    Capital,
    Comma,
    Colon,
    Semicolon,
    Stop,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// "in your hand", "you control".
    Place,
    /// "to the Graveyard".
    Goal,
    /// "this turn".
    Time,
    /// In brackets.
    Remark,
    /// In brackets, which it shares with a remark just before it.
    Afterthought,
    /// A stretch in which the opponent, once named, becomes "they".
    Passage,
}

impl Role {
    pub fn of(self, text: impl Say) -> Text {
        let text = say![text];
        if text.is_empty() { text } else { Text(vec![Part::Group(self, text)]) }
    }
}

/// Anything that can be part of a text.
pub trait Say {
    fn parts(&self) -> Vec<Part>;
}

macro_rules! sayable {
    ($($($kind:ty),+ => |$it:ident| $parts:expr;)+) => {
        $($(impl Say for $kind {
            fn parts(&self) -> Vec<Part> {
                let $it = self;
                $parts
            }
        })+)+
    };
}

sayable! {
    str, String => |words| if words.is_empty() { Vec::new() } else { vec![Part::Words(words.to_owned())] };
    u8, i32, usize, Attribute, Frame, MonsterType => |word| vec![Part::Words(word.to_string())];
    Text => |text| text.0.clone();
    Part => |part| vec![part.clone()];
    Joint => |joint| vec![Part::Joint(*joint)];
    Phrase => |phrase| vec![Part::Phrase(phrase.clone())];
    Statement => |statement| vec![Part::Statement(Box::new(statement.clone()))];
}

impl<T: Say + ?Sized> Say for &T {
    fn parts(&self) -> Vec<Part> {
        (**self).parts()
    }
}

impl<T: Say> Say for Option<T> {
    fn parts(&self) -> Vec<Part> {
        self.as_ref().map(T::parts).unwrap_or_default()
    }
}

impl Text {
    pub fn then(mut self, more: &(impl Say + ?Sized)) -> Self {
        self.0.extend(more.parts());
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether `test` accepts a part, however deep it lies.
    pub fn any(&self, test: &impl Fn(&Part) -> bool) -> bool {
        self.0.iter().any(|part| {
            test(part)
                || match part {
                    Part::Phrase(phrase) => phrase.as_case(Case::Object).any(test),
                    Part::Statement(statement) => statement.in_order().any(test),

                    Part::Group(_, text) => text.any(test),
                    Part::Words(_) | Part::Joint(_) | Part::Player(..) | Part::Verb(_) => false,
                }
        })
    }

    pub fn has(&self, joints: &[Joint]) -> bool {
        self.any(&|part| matches!(part, Part::Joint(joint) if joints.contains(joint)))
    }

    /// Whether it has a clause or a count, which would swallow any words put after it.
    pub fn is_heavy(&self) -> bool {
        self.has(&[Joint::ForEach, Joint::ForWhich, Joint::EqualInNumberTo, Joint::UpTo, Joint::That])
    }

    /// What the joint governs, if the text opens with it.
    pub fn under(&self, joint: Joint) -> Option<Self> {
        let (first, rest) = self.0.split_first()?;
        (*first == Part::Joint(joint)).then(|| Self(rest.to_vec()))
    }

    /// Whether the joint opens one of its own clauses, as against one inside another.
    pub fn is_under(&self, joint: Joint) -> bool {
        self.0.contains(&Part::Joint(joint))
    }

    pub fn opens_with(&self, role: Role) -> bool {
        matches!(self.0.first(), Some(Part::Group(first, _)) if *first == role)
    }

    pub fn begins_as(&self, other: &Self) -> bool {
        self.0.starts_with(&other.0)
    }

    /// What follows the noun phrase that it opens with.
    pub fn after_its_phrase(&self) -> Option<Self> {
        if let [Part::Phrase(_), rest @ ..] = &self.0[..] { Some(Self(rest.to_vec())) } else { None }
    }

    /// The statement that it opens with.
    pub fn lead(&self) -> Option<&Statement> {
        if let Part::Statement(statement) = self.0.first()? { Some(statement) } else { None }
    }

    /// The statement that is all of it.
    pub fn statement(&self) -> Option<&Statement> {
        self.lead().filter(|_| self.0.len() == 1)
    }

    pub fn is_about(&self, subject: &Phrase) -> bool {
        self.lead().is_some_and(|lead| lead.subject == *subject)
    }

    /// If it opens with a statement about `subject`, that has `other` for its subject, or goes without.
    pub fn renaming(mut self, subject: &Phrase, other: Option<Phrase>) -> Self {
        if let Some(Part::Statement(lead)) = self.0.first_mut()
            && lead.subject == *subject
        {
            lead.is_implied = other.is_none();
            lead.subject = other.unwrap_or_else(|| subject.clone());
        }
        self
    }

    /// With every verb in the past tense, but those that only say where a card is: "you control".
    pub fn in_the_past(mut self) -> Self {
        let shift = |text: &mut Self| *text = std::mem::take(text).in_the_past();
        for part in &mut self.0 {
            match part {
                Part::Verb(verb) => verb.tense = Tense::Past,
                Part::Phrase(phrase) => [&mut phrase.noun, &mut phrase.after].into_iter().for_each(shift),
                Part::Statement(statement) => {
                    let Statement { subject, predicate, .. } = &mut **statement;
                    *predicate = predicate.clone().in_tense(Tense::Past);
                    [&mut subject.noun, &mut subject.after, &mut predicate.rest].into_iter().for_each(shift);
                }
                Part::Words(_) | Part::Joint(_) | Part::Player(..) | Part::Group(..) => {}
            }
        }
        self
    }

    /// Its parts, with those of its noun phrases in their places.
    fn opened(&self) -> Vec<Part> {
        let open = |part: &Part| match part {
            Part::Phrase(phrase) => phrase.as_case(Case::Object).opened(),
            other => vec![other.clone()],
        };
        self.0.iter().flat_map(open).collect()
    }
}

pub(super) fn a(noun: impl Say) -> Text {
    say![Joint::Article, noun]
}

pub(super) fn remark(text: impl Say) -> Text {
    Role::Remark.of(text)
}

pub(super) fn this_turn() -> Text {
    Role::Time.of("this turn")
}

/// The preposition with its object, or nothing if there is none.
pub(super) fn introduced(preposition: impl Say, object: impl Say) -> Text {
    let object = say![object];
    if object.is_empty() { object } else { say![preposition, object] }
}

pub(super) fn sentence(text: impl Say) -> Text {
    let text = say![text];
    if text.is_empty() { text } else { say![Joint::Capital, text, Joint::Stop] }
}
