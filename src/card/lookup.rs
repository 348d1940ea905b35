//! Which card a file means by a name or a passcode, and how a file writes a card so that no other is taken for it.
//!
//! A set's card is written with its set, as `Fire Knight [Mine]`. Files of the first release, and those that people
//! type, name no set: their `Company` helps to tell.

use super::{BUILT_IN, DefId, Home, Name, Pool};
use crate::files;

/// Why no one card is meant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Doubt {
    Missing,
    /// Each of these would do.
    Between(Vec<DefId>),
}

/// What the rest of a file says about its cards that name no set.
#[derive(Debug, Clone, Default)]
pub(crate) struct Company {
    /// They are this set's, or else built in.
    from: Option<String>,
    /// Those of the file's cards that are in no doubt.
    homes: Vec<Home>,
}

impl Company {
    pub fn from_set(set: Option<&str>) -> Self {
        Self { from: set.map(str::to_owned), homes: Vec::new() }
    }

    pub fn with(mut self, cards: impl IntoIterator<Item = DefId>, pool: &Pool) -> Self {
        for home in cards.into_iter().map(|id| &pool.card(id).home) {
            if !self.homes.contains(home) {
                self.homes.push(home.clone());
            }
        }
        self
    }

    /// What a file with these cards has to say of those that name no set, lest a set's card be taken for one of them.
    pub fn needed_for(cards: impl IntoIterator<Item = DefId>, pool: &Pool) -> Option<String> {
        cards.into_iter().any(|id| pool.card(id).home == Home::Added).then(|| BUILT_IN.to_owned())
    }
}

impl Pool {
    /// The card that `Name` or `Name [Set]` means, if it is in no doubt.
    pub fn named(&self, reference: &str) -> Option<DefId> {
        self.lookup(reference, &Company::default()).ok()
    }

    /// The card that a passcode, printed or not, means, if it is in no doubt.
    pub fn with_passcode(&self, passcode: u32) -> Option<DefId> {
        self.choose(self.numbered(passcode), None, &Company::default()).ok()
    }

    pub(crate) fn lookup(&self, reference: &str, company: &Company) -> Result<DefId, Doubt> {
        let (name, set) = self.split(reference);
        self.choose(self.called(&name), set, company)
    }

    /// The name and the set in `Name [Set]`. Either may have brackets of its own, so the name is one that a card has.
    pub(crate) fn split<'a>(&self, reference: &'a str) -> (Name, Option<&'a str>) {
        let whole = Name::new(reference);
        let Some(open) = reference.strip_suffix(']').filter(|_| self.find(&whole).is_none()) else {
            return (whole, None);
        };
        let cuts: Vec<_> = open.match_indices(" [").take(50).map(|(at, _)| at).collect();
        let mut readings = cuts.iter().rev().map(|&at| (Name::new(&open[..at]), Some(&open[at + 2..])));
        let last = readings.clone().next();
        readings.find(|(name, _)| self.find(name).is_some()).or(last).unwrap_or((whole, None))
    }

    /// The one that is meant among the cards that fit a file's name or passcode. `set` is what the file gives for it.
    pub(crate) fn choose(
        &self,
        fitting: impl Iterator<Item = DefId> + Clone,
        set: Option<&str>,
        company: &Company,
    ) -> Result<DefId, Doubt> {
        let home = |id: DefId| &self.card(id).home;
        let first_of = |homes: &[Home]| homes.iter().find_map(|it| fitting.clone().find(|&id| home(id) == it));
        let of_set = |set: &str| {
            let fit = |id| home(id).set().map_or(0, |own| own.fit(set));
            let best = fitting.clone().map(fit).max().filter(|&best| best > 0);
            only(fitting.clone().filter(|&id| Some(fit(id)) == best).collect())
        };
        match (set, company.from.as_deref()) {
            (Some(set), _) if is_built_in(set) => {
                first_of(&[Home::FirstRelease, Home::Added, Home::LaidOver]).ok_or(Doubt::Missing)
            }
            (Some(set), _) => of_set(set),
            (None, Some(set)) => match if is_built_in(set) { Err(Doubt::Missing) } else { of_set(set) } {
                Err(Doubt::Missing) => {
                    first_of(&[Home::LaidOver, Home::FirstRelease, Home::Added]).ok_or(Doubt::Missing)
                }
                found => found,
            },
            // The first release loaded no set's card that clashed with one of its own, and knew of no added card.
            (None, None) => first_of(&[Home::LaidOver, Home::FirstRelease]).map(Ok).unwrap_or_else(|| {
                let in_sets: Vec<_> = fitting.clone().filter(|&id| home(id).set().is_some()).collect();
                let near: Vec<_> = in_sets.iter().copied().filter(|&id| company.homes.contains(home(id))).collect();
                match (in_sets.is_empty(), near.is_empty()) {
                    (true, _) => first_of(&[Home::Added]).ok_or(Doubt::Missing),
                    (false, true) => only(in_sets),
                    (false, false) => only(near),
                }
            }),
        }
    }

    /// Whether a set that a file names has any card here.
    pub(crate) fn has_set(&self, set: &str) -> bool {
        is_built_in(set) || self.iter().filter_map(|(_, card)| card.home.set()).any(|own| own.fit(set) > 0)
    }

    /// The set that a file writes with a card: a set's own, or `built-in` for a card that has a namesake.
    pub(crate) fn set_of(&self, id: DefId) -> Option<&str> {
        let card = self.card(id);
        card.home.set().map(|set| set.written()).or_else(|| {
            let is_meant = || self.choose(self.called(&card.name), Some(BUILT_IN), &Company::default()) == Ok(id);
            (self.has_a_namesake(id) && is_meant()).then_some(BUILT_IN)
        })
    }

    pub(crate) fn has_a_namesake(&self, id: DefId) -> bool {
        self.called(&self.card(id).name).any(|other| other != id)
    }

    /// How a file writes a card, for `lookup` to find again.
    pub(crate) fn reference(&self, id: DefId) -> Name {
        let name = &self.card(id).name;
        self.set_of(id).map_or_else(|| name.clone(), |set| Name::new(&format!("{name} [{set}]")))
    }

    /// What tells a card from its namesakes, if it has any, for a person to read.
    pub(crate) fn distinction(&self, id: DefId) -> Option<&str> {
        let short = self.card(id).home.set().map(|set| set.short());
        self.has_a_namesake(id).then(|| short.or_else(|| self.set_of(id))).flatten()
    }

    /// Its name, with its `distinction`.
    pub(crate) fn label(&self, id: DefId) -> String {
        let name = self.name(id);
        self.distinction(id).map_or_else(|| name.to_owned(), |set| format!("{name} [{set}]"))
    }

    /// `"Imp [Mine]" or "Imp [Yours]"`.
    pub(crate) fn either(&self, cards: impl IntoIterator<Item = DefId>) -> String {
        let quoted: Vec<_> = cards.into_iter().take(6).map(|id| format!("\"{}\"", self.reference(id))).collect();
        quoted.join(" or ")
    }

    /// Why `lookup` found no card, and what to write. `None` if no card has that name at all.
    pub(crate) fn explain(&self, reference: &str, doubt: &Doubt) -> Option<String> {
        let (name, set) = self.split(reference);
        let missing = format!("the card \"{}\" is missing", files::excerpt(reference));
        match doubt {
            Doubt::Between(cards) => {
                let either = self.either(cards.iter().copied());
                Some(format!("several sets have a card named \"{name}\"; write {either} to say which"))
            }
            Doubt::Missing if self.find(&name).is_some() => {
                Some(format!("{missing}; {} is another card of that name", self.either(self.called(&name))))
            }
            Doubt::Missing => set.map(|_| missing),
        }
    }
}

fn is_built_in(set: &str) -> bool {
    set.trim().eq_ignore_ascii_case(BUILT_IN)
}

fn only(cards: Vec<DefId>) -> Result<DefId, Doubt> {
    match cards[..] {
        [] => Err(Doubt::Missing),
        [card] => Ok(card),
        _ => Err(Doubt::Between(cards)),
    }
}
