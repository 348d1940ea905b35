//! The ban list that the deck is checked against, and what the check found.

use std::sync::Arc;

use crate::card::Pool;
use crate::deck::{BanList, Deck, Entry, Problem};
use crate::duel::Ruleset;
use crate::library::Library;

#[derive(Default)]
pub struct Format {
    /// Every list of every file that can be read.
    pub lists: Vec<Arc<BanList>>,
    /// Why a file cannot be read, or the ruleset's own list cannot be found.
    pub troubles: Vec<String>,
    pub problems: Vec<Problem>,
    ban_list: Option<Arc<BanList>>,
    /// The rules that `ban_list` was taken from or chosen under.
    rules: Option<Arc<Ruleset>>,
    /// The list is one that the player chose.
    is_chosen: bool,
    /// What `problems` are about.
    judged: Option<(Deck, Arc<Pool>)>,
}

impl Format {
    pub fn ban_list(&self) -> Option<Arc<BanList>> {
        self.ban_list.clone()
    }

    /// It holds until the ruleset changes.
    pub fn choose(&mut self, ban_list: Option<Arc<BanList>>) {
        (self.ban_list, self.is_chosen, self.judged) = (ban_list, true, None);
    }

    pub fn reread(&mut self, library: &Library) {
        (self.lists, self.troubles) = (Vec::new(), Vec::new());
        for file in library.ban_list_files() {
            match file.content {
                Ok(lists) => self.lists.extend(lists.into_iter().map(Arc::new)),
                Err(error) => self.troubles.push(error.to_string()),
            }
        }
        self.rules.take_if(|_| !self.is_chosen);
    }

    /// Checks the deck, if it or anything that it is checked against has changed.
    pub fn judge(&mut self, deck: &Deck, library: &Library, rules: &Arc<Ruleset>) {
        if self.rules.as_ref() != Some(rules) {
            self.reread(library);
            let own = library.ban_list_for(rules).map_err(|error| self.troubles.push(error.to_string()));
            self.troubles.dedup();
            self.choose(own.ok().flatten().map(Arc::new));
            (self.rules, self.is_chosen) = (Some(Arc::clone(rules)), false);
        }
        let pool = library.pool();
        if self.judged.as_ref().is_none_or(|(judged, cards)| judged != deck || !Arc::ptr_eq(cards, pool)) {
            self.problems = deck.problems(pool, rules, self.ban_list.as_deref());
            self.judged = Some((deck.clone(), Arc::clone(pool)));
        }
    }

    pub fn is_at_fault(&self, entry: &Entry, pool: &Pool) -> bool {
        let mut faulty = self.problems.iter().filter_map(|problem| problem.fix.as_ref()?.0.card(pool));
        entry.card(pool).is_none_or(|card| faulty.any(|other| other == card))
    }
}
