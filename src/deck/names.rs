//! Finds cards by their names as people type them.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::card::{DefId, Pool};

/// Letter case, spaces and punctuation do not count, unless they are all that tells two cards apart.
pub(crate) struct NameIndex<'a> {
    pub pool: &'a Pool,
    by_letters: HashMap<String, Vec<DefId>>,
}

impl<'a> NameIndex<'a> {
    pub fn new(pool: &'a Pool) -> Self {
        let mut by_letters = HashMap::<_, Vec<_>>::new();
        for (id, card) in pool.iter().filter(|(_, card)| !card.is_token()) {
            by_letters.entry(letters(card.name.as_str())).or_default().push(id);
        }
        Self { pool, by_letters }
    }

    pub fn find(&self, typed: &str) -> Option<DefId> {
        let key = letters(typed);
        match self.by_letters.get(&key)?.as_slice() {
            [only] if !key.is_empty() => Some(*only),
            several => several.iter().copied().find(|&id| self.pool.name(id).to_lowercase() == typed.to_lowercase()),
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
        self.by_letters.iter().filter_map(|(name, ids)| Some((closeness(name)?, *ids.first()?))).min().map(|(_, id)| id)
    }
}

/// An accent that is typed apart from its letter is first joined to it.
pub(super) fn letters(name: &str) -> String {
    name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
