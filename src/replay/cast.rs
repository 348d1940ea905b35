//! Which of today's cards each name in a replay means.
//!
//! A replay writes a set's card with its set. One of the first release does not, but has the passcode and the stats of
//! each card that it shows.

use std::collections::HashMap;
use std::sync::Arc;

use super::Replay;
use super::format::Facts;
use crate::card::{Company, DefId, Doubt, Home, Name, Pool};
use crate::files::excerpt;

#[derive(Debug, Clone, Default)]
pub(super) struct Cast {
    cards: HashMap<Name, DefId>,
    /// Why each of the other names means no card.
    lacking: HashMap<Name, String>,
    /// What the replay calls each card.
    pub names: HashMap<DefId, Name>,
}

/// A name in a replay, with all that the replay says of it.
struct Role<'a> {
    written: &'a Name,
    name: Name,
    set: Option<&'a str>,
    facts: Option<&'a Facts>,
}

impl Cast {
    pub fn of(replay: &Replay, pool: &Pool) -> Self {
        let mut all: HashMap<_, _> = replay.header.opening.names().into_iter().map(|name| (name, None)).collect();
        all.extend(replay.facts().rev().map(|facts| (&facts.0, Some(facts))));
        let mut roles: Vec<_> = all.into_iter().map(|(written, facts)| Role::new(written, facts, pool)).collect();
        roles.sort_by_key(|role| role.written.as_str());

        let from = replay.header.cards_from.as_deref();
        let choose = |role: &Role, company: &Company| pool.choose(role.fitting(pool, from), role.set, company);
        let alone = Company::from_set(from);
        let company = alone.clone().with(roles.iter().filter_map(|role| choose(role, &alone).ok()), pool);
        let mut cast = Self::default();
        for role in &roles {
            // The first release had one token of a name, whichever set's card made it.
            let is_any_token = from.is_none() && role.set.is_none() && role.facts.is_some_and(Facts::is_token);
            let tokens: Vec<_> = role.fitting(pool, from).filter(|_| is_any_token).collect();
            match choose(role, &company).or_else(|doubt| tokens.first().copied().ok_or(doubt)) {
                Ok(card) => {
                    cast.cards.insert(role.written.clone(), card);
                    for card in tokens.into_iter().chain([card]) {
                        cast.names.entry(card).or_insert_with(|| role.written.clone());
                    }
                    cast.names.insert(card, role.written.clone());
                }
                Err(doubt) => _ = cast.lacking.insert(role.written.clone(), role.explain(&doubt, pool)),
            }
        }
        cast
    }

    pub fn card(&self, name: &Name) -> Option<DefId> {
        self.cards.get(name).copied()
    }

    /// The card, or why there is none.
    pub fn require(&self, name: &Name) -> Result<DefId, String> {
        self.card(name).ok_or_else(|| self.lacking.get(name).cloned().unwrap_or_default())
    }

    /// Gives each missing card that the replay shows a stand-in, in the pool that is returned.
    pub fn fill(&mut self, replay: &Replay, pool: &Arc<Pool>) -> Arc<Pool> {
        let mut pool = Arc::clone(pool);
        for facts in replay.facts().filter(|facts| self.lacking.remove(&facts.0).is_some()) {
            self.cards.extend(Arc::make_mut(&mut pool).add_stand_in(facts.stand_in()).map(|id| (facts.0.clone(), id)));
        }
        pool
    }
}

impl<'a> Role<'a> {
    fn new(written: &'a Name, facts: Option<&'a Facts>, pool: &Pool) -> Self {
        let (name, set) = match facts {
            Some(facts) => (facts.name().clone(), facts.set()),
            None => pool.split(written.as_str()),
        };
        Self { written, name, set, facts }
    }

    /// Where no set is named, other stats may mean another person's card, so only a card that the first release had in
    /// its place may have changed them.
    fn fitting(&self, pool: &'a Pool, from: Option<&str>) -> impl Iterator<Item = DefId> + Clone + use<'a> {
        let (facts, is_placed) = (self.facts, self.set.is_some() || from.is_some());
        pool.called(&self.name).filter(move |&id| {
            let card = pool.card(id);
            let may_differ = is_placed || matches!(card.home, Home::LaidOver | Home::FirstRelease);
            facts.is_none_or(|facts| facts.has_passcode_of(card) && (may_differ || facts.has_stats_of(card)))
        })
    }

    fn explain(&self, doubt: &Doubt, pool: &Pool) -> String {
        let written = excerpt(self.written.as_str());
        if let Doubt::Between(cards) = doubt {
            let either = pool.either(cards.iter().copied());
            return format!("\"{written}\" may be {either}; to say which, move the other set out of the data folder");
        }
        let passcode = self.facts.map(|facts| facts.1).filter(|&passcode| passcode != 0);
        let missing = format!("there is no card named \"{written}\"");
        let same_name = pool.called(&self.name).map(|id| (id, pool.card(id))).next();
        match (same_name, passcode) {
            (Some((id, card)), Some(passcode)) if card.passcodes().all(|other| other != passcode) => {
                let (other, code) = (pool.reference(id), card.passcode);
                format!("{missing} with the passcode {passcode}; \"{other}\" has {code}")
            }
            (Some((id, _)), _) if self.set.is_none() => {
                format!("{missing} with the recorded stats; \"{}\" has others", pool.reference(id))
            }
            (None, Some(passcode)) if pool.numbered(passcode).next().is_some() => {
                format!("{missing}; its passcode {passcode} is that of {}", pool.either(pool.numbered(passcode)))
            }
            _ => missing,
        }
    }
}
