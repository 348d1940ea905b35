//! How many copies of each card a deck may hold, and our own file for saying so.

use std::collections::HashMap;

use serde::Deserialize;

use super::lflist;
use crate::card::{Card, Frame};
use crate::duel::Ruleset;
use crate::files::{self, FileError};

const VERSION: u32 = 1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Limit {
    /// Not in the format's card pool.
    Outside,
    Forbidden,
    Limited,
    SemiLimited,
    Unlimited,
}

impl Limit {
    /// What a deck may hold of a card under these rules and this list.
    pub fn of(card: &Card, rules: &Ruleset, ban_list: Option<&BanList>) -> Self {
        if !rules.xyz_in_decks && card.frame() == Some(Frame::Xyz) {
            return Self::Outside;
        }
        ban_list.map_or(Self::Unlimited, |list| list.limit(card))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Outside => "Not in the format",
            Self::Forbidden => "Forbidden",
            Self::Limited => "Limited",
            Self::SemiLimited => "Semi-Limited",
            Self::Unlimited => "Unlimited",
        }
    }

    pub fn copies(self) -> usize {
        match self {
            Self::Outside | Self::Forbidden => 0,
            Self::Limited => 1,
            Self::SemiLimited => 2,
            Self::Unlimited => 3,
        }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct BanList {
    pub name: String,
    /// By passcode, with the card's name where the file gives it.
    pub(super) entries: HashMap<u32, (Limit, String)>,
    pub(super) unlisted: Limit,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct BanListFile {
    /// Judged by `files::check_version`.
    #[serde(rename = "version")]
    _version: u32,
    name: String,
    forbidden: Vec<(String, u32)>,
    limited: Vec<(String, u32)>,
    semi_limited: Vec<(String, u32)>,
    outside: Vec<(String, u32)>,
}

impl BanList {
    /// Reads our own format, or an `lflist.conf`, which may hold several lists. There is at least one.
    pub fn parse(file: &str, text: &str) -> Result<Vec<Self>, FileError> {
        if !files::has_extension(file, "ron") && files::first_word(text) != Some("(") {
            return lflist::parse(file, text);
        }
        let written: BanListFile = files::parse_versioned(file, text, VERSION)?;
        let mut list = Self::named(if written.name.is_empty() { file } else { &written.name });
        for (limit, cards) in [
            (Limit::SemiLimited, written.semi_limited),
            (Limit::Limited, written.limited),
            (Limit::Forbidden, written.forbidden),
            (Limit::Outside, written.outside),
        ] {
            list.entries.extend(cards.into_iter().map(|(name, passcode)| (passcode, (limit, name))));
        }
        Ok(vec![list])
    }

    pub(super) fn named(name: &str) -> Self {
        Self { name: files::excerpt(name), entries: HashMap::new(), unlisted: Limit::Unlimited }
    }

    /// Lists for retro formats forbid a card's printed passcode and allow its pre-errata one, and our cards are the
    /// pre-errata ones. So of several entries for one card, the most generous counts.
    pub fn limit(&self, card: &Card) -> Limit {
        let passcodes = std::iter::once(&card.passcode).chain(&card.other_passcodes);
        passcodes.filter_map(|code| self.entries.get(code)).map(|(limit, _)| *limit).max().unwrap_or(self.unlisted)
    }

    /// What the list calls a passcode.
    pub fn name_of(&self, passcode: u32) -> Option<&str> {
        self.entry(passcode).map(|(_, name)| name).filter(|name| !name.is_empty())
    }

    /// The limit and name that the list gives a passcode, for a card that the pool lacks.
    pub(super) fn entry(&self, passcode: u32) -> Option<(Limit, &str)> {
        self.entries.get(&passcode).map(|(limit, name)| (*limit, name.as_str()))
    }
}
