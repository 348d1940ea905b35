//! The changes that a player makes to a deck: adding, moving, sorting and putting a problem right.

use super::{CARD_LIMIT, Deck, Entry, Fix, Limit, Order, Section};
use crate::card::{DefId, Pool};
use crate::dice::Dice;

/// Where one copy lies.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub section: Section,
    pub index: usize,
}

impl Slot {
    pub fn end_of(section: Section) -> Self {
        Self { section, index: usize::MAX }
    }
}

impl Entry {
    /// The section that takes it when it is put in `wanted`: its frame chooses between the Main and Extra Deck.
    pub fn section_for(&self, wanted: Section, pool: &Pool) -> Section {
        match self.card(pool).filter(|_| wanted != Section::Side) {
            Some(card) if pool.card(card).lives_in_extra_deck() => Section::Extra,
            Some(_) => Section::Main,
            None => wanted,
        }
    }
}

impl Deck {
    pub fn at(&self, slot: Slot) -> Option<&Entry> {
        self.section(slot.section).get(slot.index)
    }

    /// In all three sections.
    pub fn copies_of(&self, card: DefId, pool: &Pool) -> usize {
        self.entries().filter(|(_, entry)| entry.card(pool) == Some(card)).count()
    }

    /// Adds a copy, unless `limit` allows no more. A section may grow too large, so that cards can be swapped.
    pub fn add_card(&mut self, card: DefId, to: Slot, limit: Limit, pool: &Pool) -> Result<Section, String> {
        let name = pool.name(card);
        match limit {
            _ if self.entries().count() >= CARD_LIMIT => Err(format!("A deck cannot list over {CARD_LIMIT} cards.")),
            _ if self.copies_of(card, pool) < limit.copies() => Ok(self.insert(Entry::of(card, pool), to, pool)),
            Limit::Outside => Err(format!("{name} is not in this format.")),
            Limit::Forbidden => Err(format!("{name} is Forbidden.")),
            Limit::Limited => Err(format!("{name} is Limited to 1 copy.")),
            Limit::SemiLimited => Err(format!("{name} is Semi-Limited to 2 copies.")),
            Limit::Unlimited => Err(format!("A deck may hold 3 copies of {name}, Side Deck included.")),
        }
    }

    /// With no place of its own in the section, a copy joins the others.
    fn insert(&mut self, entry: Entry, to: Slot, pool: &Pool) -> Section {
        let section = entry.section_for(to.section, pool);
        let entries = self.section_mut(section);
        let last_copy = entries.iter().rposition(|other| other.identity(pool) == entry.identity(pool));
        let has_a_place = section == to.section && to.index <= entries.len();
        let index = if has_a_place { to.index } else { last_copy.map_or(entries.len(), |last| last + 1) };
        entries.insert(index, entry);
        section
    }

    pub fn remove(&mut self, slot: Slot) -> Option<Entry> {
        self.at(slot)?;
        Some(self.section_mut(slot.section).remove(slot.index))
    }

    /// `to` is counted before the card is lifted. Gives the section where it lands.
    pub fn shift(&mut self, from: Slot, mut to: Slot, pool: &Pool) -> Option<Section> {
        let entry = self.remove(from)?;
        to.index -= usize::from(from.section == to.section && from.index < to.index);
        Some(self.insert(entry, to, pool))
    }

    /// Moves a copy into the Side Deck, or out of it.
    pub fn swap_side(&mut self, from: Slot, pool: &Pool) -> Option<Section> {
        self.shift(from, Slot::end_of(if from.section == Section::Side { Section::Main } else { Section::Side }), pool)
    }

    /// Cards that the pool lacks go last.
    pub fn sort(&mut self, order: Order, pool: &Pool) {
        for section in Section::ALL {
            self.section_mut(section).sort_by_cached_key(|entry| {
                entry.card(pool).map(|card| order.key(card, pool)).ok_or_else(|| entry.identity(pool))
            });
        }
    }

    /// Copies in the Side Deck are the first to be cut.
    pub fn fix(&mut self, card: &Entry, fix: &Fix, pool: &Pool) {
        let (faulty, mut seen) = (card.identity(pool), 0);
        for section in Section::ALL {
            self.section_mut(section).retain_mut(|entry| match fix {
                _ if entry.identity(pool) != faulty => true,
                Fix::CutTo(copies) => {
                    seen += 1;
                    seen <= *copies
                }
                Fix::Use(meant) => {
                    entry.clone_from(meant);
                    true
                }
            });
        }
        self.settle(pool);
    }

    /// The Main Deck in a random order, for a test hand.
    pub fn shuffled(&self, seed: u64) -> Vec<Entry> {
        let (mut dice, mut left) = (Dice::new(seed, 0), self.main.clone());
        (0..left.len()).map(|_| left.swap_remove(dice.below(left.len()))).collect()
    }

    /// Whether both have the same name, and the same cards in the same order.
    pub fn is_same_list(&self, other: &Self, pool: &Pool) -> bool {
        let list = |deck: &Self| deck.entries().map(|(section, it)| (section, it.identity(pool))).collect::<Vec<_>>();
        self.name == other.name && list(self) == list(other)
    }
}
