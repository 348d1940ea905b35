//! The cards of a pool by the letters of their names, older names included.

use std::collections::{BTreeMap, HashMap};
use std::ops::Bound;

use serde::Deserialize;
use unicode_normalization::UnicodeNormalization;

use super::{DefId, Home, Pool};
use crate::files;

const OLDER_NAMES: &str = include_str!("../../assets/older-names.ron");

#[derive(Deserialize)]
struct OlderNames {
    /// A passcode, the card's name, and its other names.
    cards: Vec<(u32, String, Vec<String>)>,
}

#[derive(Clone)]
pub(crate) struct Spellings {
    cards: BTreeMap<String, Vec<DefId>>,
    /// The passcode and name of each card that has several names and that the pool lacks.
    lacking: HashMap<String, (u32, String)>,
}

impl Spellings {
    pub(super) fn new(pool: &Pool) -> Self {
        let (mut cards, mut lacking) = (BTreeMap::<_, Vec<_>>::new(), HashMap::new());
        for (id, card) in pool.iter().filter(|(_, card)| !card.is_token() && card.home != Home::Gone) {
            let mut keys: Vec<_> =
                [&card.name].into_iter().chain(&card.replaces).map(|it| letters(it.as_str())).collect();
            keys.dedup();
            keys.into_iter().for_each(|key| cards.entry(key).or_default().push(id));
        }
        let older: OlderNames = files::parse_ron("older-names.ron", OLDER_NAMES).expect("a built-in file is sound");
        for (passcode, name, others) in older.cards {
            // A card that has the name today keeps it.
            let free: Vec<_> = others.iter().chain([&name]).map(|it| letters(it)).collect();
            let free: Vec<_> = free.into_iter().filter(|key| !cards.contains_key(key)).collect();
            match pool.with_passcode(passcode) {
                Some(card) => cards.extend(free.into_iter().map(|key| (key, vec![card]))),
                None => lacking.extend(free.into_iter().map(|key| (key, (passcode, name.clone())))),
            }
        }
        Self { cards, lacking }
    }

    pub fn cards(&self, letters: &str) -> &[DefId] {
        self.cards.get(letters).map_or(&[], Vec::as_slice)
    }

    pub fn lacking(&self, letters: &str) -> Option<(u32, &str)> {
        self.lacking.get(letters).map(|(passcode, name)| (*passcode, name.as_str()))
    }

    /// Whether some card's name begins with these letters.
    pub fn any_begins(&self, letters: &str) -> bool {
        let mut from_here = self.cards.range::<str, _>((Bound::Included(letters), Bound::Unbounded));
        from_here.next().is_some_and(|(name, _)| name.starts_with(letters))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &[DefId])> {
        self.cards.iter().map(|(name, cards)| (name.as_str(), cards.as_slice()))
    }
}

/// An accent that is typed apart from its letter is first joined to it, and wide letters become plain ones.
pub(crate) fn letters(name: &str) -> String {
    name.nfkc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
