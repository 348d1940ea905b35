//! The orders in which a deck, or the cards that a search finds, can be sorted.

use std::cmp::Reverse;

use crate::card::{DefId, Kind, Pool};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    Name,
    /// Monsters, Spells, Traps, then the Extra Deck, as a deck list has them.
    Kind,
    Level,
    Atk,
    Def,
}

impl Order {
    pub const ALL: [Self; 5] = [Self::Name, Self::Kind, Self::Level, Self::Atk, Self::Def];

    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::Kind => "Kind",
            Self::Level => "Level",
            Self::Atk => "ATK",
            Self::Def => "DEF",
        }
    }

    /// Ids are in order of name, which settles ties.
    pub(super) fn key(self, def: DefId, pool: &Pool) -> impl Ord + use<> {
        let card = pool.card(def);
        let (level, atk, stat) = card.monster().map_or((None, None, None), |it| (Some(it.level), it.atk, it.def));
        let level = level.map(i32::from);
        let kind = match card.kind {
            Kind::Monster(_) if card.lives_in_extra_deck() => (3, card.frame().map_or(0, |frame| frame as u8)),
            Kind::Monster(_) => (0, 0),
            Kind::Spell(kind) => (1, kind as u8),
            Kind::Trap(kind) => (2, kind as u8),
        };
        match self {
            Self::Name => (Reverse(None), (0, 0), Reverse(None), def),
            Self::Kind => (Reverse(None), kind, Reverse(level), def),
            Self::Level => (Reverse(level), kind, Reverse(atk), def),
            Self::Atk => (Reverse(atk), kind, Reverse(stat), def),
            Self::Def => (Reverse(stat), kind, Reverse(atk), def),
        }
    }
}
