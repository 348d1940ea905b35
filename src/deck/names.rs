//! Finds cards by their names as people type them, and tells whether a name goes with a passcode.

use super::Entry;
use crate::card::spellings::Spellings;
pub(super) use crate::card::spellings::letters;
use crate::card::{DefId, Pool};
use crate::files::excerpt;

/// Words that a card's name may have in lower case.
const MINOR_WORDS: [&str; 16] =
    ["a", "an", "and", "as", "at", "by", "for", "from", "in", "into", "of", "on", "or", "the", "to", "with"];

/// Letter case, spaces and punctuation do not count, unless they are all that tells two cards apart.
pub(crate) struct NameIndex<'a> {
    pub pool: &'a Pool,
    pub(super) spellings: &'a Spellings,
}

impl<'a> NameIndex<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        Self { pool, spellings: pool.spellings() }
    }

    /// Every card that has these letters for its name, or once had.
    pub fn all(&self, typed: &str) -> &[DefId] {
        self.spellings.cards(&letters(typed))
    }

    /// Of several cards of that name, the first: see `Pool::namesake`.
    pub fn find(&self, typed: &str) -> Option<DefId> {
        let (all, name) = (self.all(typed), |card: &DefId| self.pool.name(*card));
        let is_one_name = typed.contains(char::is_alphanumeric) && all.iter().all(|card| name(card) == name(&all[0]));
        let exact = all.iter().find(|card| name(card) == typed);
        exact
            .or_else(|| all.iter().find(|card| is_one_name || name(card).to_lowercase() == typed.to_lowercase()))
            .copied()
    }

    /// The name of the card that has both this passcode and these letters for its name.
    pub(super) fn agreeing(&self, typed: &str, passcode: u32) -> Option<&'a str> {
        let both = self.pool.numbered(passcode).filter(|card| self.all(typed).contains(card));
        both.map(|card| self.pool.name(card)).min_by_key(|name| *name != typed)
    }

    /// A card as a file gives it. The passcode decides, where there is one. `Deck::settle` tells namesakes apart.
    pub(super) fn entry(&self, name: Option<&str>, passcode: Option<u32>, line: Option<usize>) -> Entry {
        let lacking = name.and_then(|name| self.spellings.lacking(&letters(name)));
        let lacking = lacking.filter(|(code, _)| passcode.is_none_or(|written| written == *code));
        let (name, passcode) = match (passcode, name.and_then(|name| self.find(name))) {
            (Some(code), _) if self.pool.numbered(code).next().is_some() => {
                (name.and_then(|name| self.agreeing(name, code)), passcode)
            }
            (None, Some(card)) => {
                let is_alone = !self.pool.has_a_namesake(card);
                (Some(self.pool.name(card)), is_alone.then(|| self.pool.card(card).passcode))
            }
            _ => lacking.map_or((name, passcode), |(code, name)| (Some(name), Some(code))),
        };
        Entry { passcode, name: name.map(excerpt), set: None, line }
    }

    /// Up to the first bracket, unless a card's name has that.
    pub(super) fn without_remark<'w>(&self, words: &'w str) -> &'w str {
        let unbracketed = words.split(['(', '[']).next().filter(|name| name.contains(char::is_alphanumeric));
        unbracketed.filter(|_| self.all(words).is_empty()).unwrap_or(words).trim()
    }

    /// A sentence on why a passcode and the words beside it cannot be one card. They may be a remark and no name, or a
    /// name with a remark in brackets.
    pub fn disagreement(&self, words: &str, passcode: u32) -> Option<String> {
        let name = self.without_remark(words);
        let named = if name.is_empty() { &[] } else { self.all(name) };
        if named.iter().any(|&card| self.pool.card(card).passcodes().any(|code| code == passcode)) {
            return None;
        }
        let quoted = excerpt(name);
        match (named.first(), self.pool.numbered(passcode).next().map(|card| self.pool.name(card))) {
            (None, Some(holder)) if !is_title(name) || is_short_for(name, holder) => None,
            (_, Some(holder)) => Some(format!("{passcode} is the passcode of {holder}, not of \"{quoted}\".")),
            (Some(&card), None) => {
                Some(format!("The passcode of \"{quoted}\" is {}, not {passcode}.", self.pool.card(card).passcode))
            }
            (None, None) => None,
        }
    }

    /// The card that was probably meant, if any is close: by a slip in spelling, or else by a part of its name.
    pub fn nearest(&self, typed: &str) -> Option<DefId> {
        let typed = letters(typed);
        let length = typed.chars().count();
        let allowed = length.div_ceil(3);
        let closeness = |name: &str| {
            let slips = (name.chars().count().abs_diff(length) <= allowed).then(|| strsim::osa_distance(&typed, name));
            let slips = slips.filter(|&slips| slips <= allowed);
            let part = (length >= 4 && name.contains(&typed)).then_some((3, name.len()));
            slips.map(|slips| (slips, 0)).into_iter().chain(part).min()
        };
        self.spellings.iter().filter_map(|(name, ids)| Some((closeness(name)?, *ids.first()?))).min().map(|(_, id)| id)
    }
}

/// Whether it has capitals where a card's name has them.
pub(super) fn is_title(text: &str) -> bool {
    let mut words = text.split_whitespace().filter(|word| word.starts_with(char::is_alphabetic));
    words.next().is_some_and(|first| first.starts_with(char::is_uppercase))
        && words.all(|word| word.starts_with(char::is_uppercase) || MINOR_WORDS.contains(&word))
}

/// Whether it is a part of the name, its initials, or the name with a slip or two.
fn is_short_for(typed: &str, name: &str) -> bool {
    let initials: String = name.split([' ', '-']).filter_map(|word| word.chars().next()).collect();
    let (typed, name) = (letters(typed), letters(name));
    let is_a_slip = || typed.len().abs_diff(name.len()) <= 2 && strsim::osa_distance(&typed, &name) <= 2;
    name.contains(&typed) || typed == letters(&initials) || is_a_slip()
}
