//! The noun at the head of a phrase for cards: "monster", "Quick-Play Spell", or a name.

use super::english::numbered;
use super::grammar::Joint::Or;
use super::grammar::{Part, Say, Text, list, say};
use crate::card::{Frame, SpellKind, TrapKind};

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) enum Head {
    #[default]
    Card,
    Monster,
    SpellOrTrap,
    Spell(Option<SpellKind>),
    Trap(Option<TrapKind>),
    MonsterCard,
    Tuner,
    Frame(Frame),
    /// With its quotation marks.
    Name(String),
    OneOf(Vec<Head>),
    /// The card itself, as against an effect of it: "Trap Card".
    CardOf(Box<Head>),
}

impl Head {
    pub fn text(&self, many: bool) -> Text {
        let noun = |noun| numbered(noun, many);
        match self {
            Self::Card => say![noun("card")],
            Self::Monster => say![noun("monster")],
            Self::SpellOrTrap => say![if many { "Spells/Traps" } else { "Spell/Trap" }],
            Self::Spell(kind) => say![kind.map(|kind| kind.to_string()), noun("Spell")],
            Self::Trap(kind) => say![kind.map(|kind| kind.to_string()), noun("Trap")],
            Self::MonsterCard => say![noun("Monster Card")],
            Self::Tuner => say![noun("Tuner")],
            Self::Frame(Frame::Token) => say![noun("Token")],
            Self::Frame(frame) => say![frame, noun("Monster")],
            Self::Name(name) => say![name],
            Self::OneOf(heads) => list(heads.iter().map(|head| head.text(many)), Or),
            Self::CardOf(head) => say![head.text(false), noun("Card")],
        }
    }

    /// Of several heads for one card, the most exact is used.
    pub fn exactness(&self) -> u8 {
        match self {
            Self::Card | Self::Monster | Self::SpellOrTrap => 0,
            Self::Spell(None) | Self::Trap(None) | Self::MonsterCard | Self::Tuner => 1,
            Self::Spell(Some(_)) | Self::Trap(Some(_)) | Self::Frame(_) | Self::OneOf(_) | Self::CardOf(_) => 2,
            Self::Name(_) => 3,
        }
    }

    /// What it adds to an exacter head: nothing if it is vague, but a Synchro Monster need not be a Tuner.
    pub fn as_adjective(&self) -> Option<Text> {
        match self {
            Self::Frame(frame) => Some(say![frame]),
            _ => (self.exactness() > 1 || *self == Self::Tuner).then(|| self.text(false)),
        }
    }

    fn is(&self, test: fn(&Self) -> bool) -> bool {
        if let Self::OneOf(heads) = self { heads.iter().all(|head| head.is(test)) } else { test(self) }
    }

    pub fn is_name(&self) -> bool {
        self.is(|head| matches!(head, Self::Name(_)))
    }

    pub fn is_monster(&self) -> bool {
        self.is(|head| matches!(head, Self::Monster | Self::Tuner | Self::Frame(_)))
    }

    pub fn is_spell_or_trap(&self) -> bool {
        self.is(|head| matches!(head, Self::SpellOrTrap | Self::Spell(_) | Self::Trap(_)))
    }

    /// As the source of an effect, a Monster Card is a monster.
    pub fn acting(self) -> Self {
        match self {
            Self::MonsterCard => Self::Monster,
            Self::OneOf(heads) => Self::OneOf(heads.into_iter().map(Self::acting).collect()),
            other => other,
        }
    }
}

/// The word by which later text refers back to cards: "that monster".
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Common {
    Card,
    Monster,
    Token,
}

impl Common {
    pub fn text(self, many: bool) -> Text {
        match self {
            Self::Card => Head::Card,
            Self::Monster => Head::Monster,
            Self::Token => Head::Frame(Frame::Token),
        }
        .text(many)
    }
}

impl Say for Common {
    fn parts(&self) -> Vec<Part> {
        self.text(false).parts()
    }
}
