//! Noun phrases and the players, with the number and case that decide their words.

use super::{Joint, Part, Predicate, Say, Statement, Text};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Player {
    You,
    /// Whoever was last named.
    They,
    YourOpponent,
    TheirOpponent,
    Each,
    Either,
    Neither,
    Owner,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Case {
    Subject,
    Object,
    /// "your".
    Possessive,
    /// The same, of what is plainly a player's, so that "their" will do for one who has been named.
    Personal,
    /// "yours".
    Independent,
}

impl Player {
    pub fn as_case(self, case: Case) -> Text {
        say![Part::Player(self, case)]
    }

    pub fn phrase(self) -> Phrase {
        Phrase::with(Determiner::Player(self), "", matches!(self, Self::You | Self::They))
    }
}

/// What a phrase opens with. A pronoun or a player is all of it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Determiner {
    #[default]
    None,
    The,
    This,
    That,
    All,
    Pronoun,
    Player(Player),
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Phrase {
    pub determiner: Determiner,
    /// The noun with its adjectives.
    pub noun: Text,
    /// What follows the noun: "you control".
    pub after: Text,
    /// What waits for the end of the clause: "(if it is face-up)", "until a Spell appears".
    pub proviso: Text,
    pub many: bool,
}

impl Phrase {
    pub fn with(determiner: Determiner, noun: impl Say, many: bool) -> Self {
        Self { determiner, noun: say![noun], many, ..Self::default() }
    }

    pub fn new(noun: impl Say, many: bool) -> Self {
        Self::with(Determiner::None, noun, many)
    }

    pub fn one(noun: impl Say) -> Self {
        Self::new(noun, false)
    }

    pub fn the(noun: impl Say, many: bool) -> Self {
        Self::with(Determiner::The, noun, many)
    }

    pub fn pronoun(many: bool) -> Self {
        Self::with(Determiner::Pronoun, "", many)
    }

    pub fn this_card() -> Self {
        Self::with(Determiner::This, "card", false)
    }

    pub fn followed_by(self, more: impl Say) -> Self {
        Self { after: self.after.then(&more), ..self }
    }

    pub fn provided(self, proviso: Text) -> Self {
        Self { proviso: self.proviso.then(&proviso), ..self }
    }

    /// With no "the" or "all".
    pub fn bare(self) -> Self {
        let drops = matches!(self.determiner, Determiner::The | Determiner::All);
        Self { determiner: if drops { Determiner::None } else { self.determiner }, ..self }
    }

    pub fn text(&self) -> Text {
        say![self]
    }

    pub fn as_case(&self, case: Case) -> Text {
        let determiner = match (self.determiner, self.many) {
            (Determiner::Player(player), _) => return player.as_case(case),
            (Determiner::Pronoun, true) => return Player::They.as_case(case),
            (Determiner::Pronoun, false) if matches!(case, Case::Subject | Case::Object) => "it",
            (Determiner::Pronoun, false) => "its",
            (Determiner::None, _) => "",
            (Determiner::The, _) => "the",
            (Determiner::All, _) => "all",
            (Determiner::This, false) => "this",
            (Determiner::This, true) => "these",
            (Determiner::That, false) => "that",
            (Determiner::That, true) => "those",
        };
        say![determiner, self.noun, self.after, self.proviso]
    }

    /// A clause with this as its subject.
    pub fn does(&self, predicate: &Predicate) -> Text {
        say![Statement { subject: self.clone(), is_implied: false, predicate: predicate.clone() }]
    }

    /// "its ATK", "this card's ATK" or "the ATK of all monsters on the field".
    pub fn owning(&self, thing: impl Say) -> Text {
        let owner = Self { proviso: Text::default(), ..self.clone() };
        let owned = match self.determiner {
            Determiner::Pronoun | Determiner::Player(_) => say![owner.as_case(Case::Possessive), thing],
            Determiner::The | Determiner::This | Determiner::That if !self.many && self.after.is_empty() => {
                say![owner, Joint::Genitive, thing]
            }
            Determiner::The | Determiner::This | Determiner::That | Determiner::All | Determiner::None => {
                say!["the", thing, "of", owner]
            }
        };
        owned.then(&self.proviso)
    }
}
