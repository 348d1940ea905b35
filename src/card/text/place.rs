//! Where cards are, and whose the place is: "in your hand", "from both Graveyards", "on the field".

use super::english::numbered;
use super::grammar::Joint::{And, Either, Or};
use super::grammar::{Case, Joint, Player, Role, Text, list, say};
use super::terms;
use super::writer::Writer;
use crate::card::{Area, Who};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Owner {
    Player(Player),
    /// "the hand".
    Anyone,
    /// "either hand". Of the areas listed, only that player's count.
    Either(Player, Vec<Area>),
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Place {
    pub areas: Vec<Area>,
    pub owner: Owner,
    /// Cards are taken "from" it.
    pub is_source: bool,
    /// All of the areas are meant, and not any one.
    pub every: bool,
}

impl Place {
    /// "your hand or Deck".
    pub fn name(&self) -> Text {
        self.name_of(&self.areas)
    }

    /// "on the field or in the Graveyard".
    pub fn text(&self) -> Text {
        if self.is_source {
            return Role::Place.of(say!["from", self.name()]);
        }
        let (field, others): (Vec<Area>, Vec<Area>) = self.areas.iter().partition(|&&area| area == Area::Field);
        let part = |preposition, areas: &[Area]| (!areas.is_empty()).then(|| say![preposition, self.name_of(areas)]);
        Role::Place.of(list([part("on", &field), part("in", &others)], self.conjunction()))
    }

    fn conjunction(&self) -> Joint {
        if self.every && matches!(self.owner, Owner::Player(_)) { And } else { Or }
    }

    fn name_of(&self, areas: &[Area]) -> Text {
        let names = |many: &dyn Fn(Area) -> bool, conjunction| {
            list(areas.iter().map(|&area| numbered(terms::area(area), many(area))), conjunction)
        };
        match &self.owner {
            Owner::Player(player) => {
                let is_personal = matches!(areas.first(), Some(Area::Hand | Area::Deck | Area::Graveyard));
                let whose = player.as_case(if is_personal { Case::Personal } else { Case::Possessive });
                say![whose, names(&|area| self.every && area == Area::MonsterZone, self.conjunction())]
            }
            Owner::Anyone => terms::the(areas),
            Owner::Either(..) if areas == [Area::Field] => terms::the(areas),
            Owner::Either(player, own) if !own.is_empty() => {
                let whose = |area| if own.contains(area) { player.as_case(Case::Possessive) } else { say![Either] };
                list(areas.iter().map(|area| say![whose(area), terms::area(*area)]), Or)
            }
            Owner::Either(..) if self.every && areas == self.areas && !areas.contains(&Area::Banished) => {
                say!["both", names(&|_| true, And)]
            }
            Owner::Either(..) => say![Either, names(&|_| false, Or)],
        }
    }
}

/// What a noun phrase says of where its cards are.
#[derive(Debug, Clone, Default)]
pub(super) enum Location {
    #[default]
    Unsaid,
    At(Place),
    /// In some other way: "you control", "anywhere".
    Said(Text),
}

impl Location {
    pub fn text(&self) -> Text {
        match self {
            Self::Unsaid => Text::default(),
            Self::At(place) => place.text(),
            Self::Said(text) => text.clone(),
        }
    }

    /// With "the" for "either".
    pub fn anyones(self) -> Self {
        match self {
            Self::At(place @ Place { owner: Owner::Either(..), .. }) => {
                Self::At(Place { owner: Owner::Anyone, ..place })
            }
            other => other,
        }
    }
}

impl Writer {
    /// A player's areas, or with no side anyone's.
    pub fn place(&self, side: Option<Who>, areas: &[Area], is_source: bool) -> Place {
        let owner = side.map_or(Owner::Anyone, |who| Owner::Player(self.person(who)));
        Place { areas: areas.to_vec(), owner, is_source, every: false }
    }

    /// "your hand or Deck".
    pub fn areas_of(&self, who: Who, areas: &[Area]) -> Text {
        self.place_of(Some(who), areas)
    }

    /// "your Graveyard", or "the Graveyard" if it is anyone's.
    pub fn place_of(&self, side: Option<Who>, areas: &[Area]) -> Text {
        self.place(side, areas, false).name()
    }

    /// "in your Graveyard", "on the field".
    pub fn located(&self, side: Option<Who>, areas: &[Area]) -> Text {
        self.place(side, areas, false).text()
    }
}
