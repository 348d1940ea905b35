//! Which cards could matter where they now lie, kept up as they move so that no search has to read the others.

use super::ability_index::AbilityIndex;
use super::card::Slot;
use crate::card::Place;
use crate::duel::PlayerId;

/// What a card can do from its place.
#[derive(Debug, Clone, Copy)]
pub enum Duty {
    Activates,
    ActivatesFast,
    SummonsItself,
    Continuous,
    Due,
    Watches,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct SlotSet([u64; 4]);

impl SlotSet {
    fn set(&mut self, slot: Slot, on: bool) {
        let (word, bit) = (&mut self.0[usize::from(slot.0 / 64)], slot.0 % 64);
        *word = *word & !(1 << bit) | u64::from(on) << bit;
    }

    pub fn union(self, other: Self) -> Self {
        Self([0, 1, 2, 3].map(|word| self.0[word] | other.0[word]))
    }
}

impl Iterator for SlotSet {
    type Item = Slot;

    #[inline]
    fn next(&mut self) -> Option<Slot> {
        let word = self.0.iter().position(|&word| word != 0)?;
        let bit = self.0[word].trailing_zeros();
        self.0[word] &= self.0[word] - 1;
        Some(Slot(word as u8 * 64 + bit as u8))
    }
}

#[derive(Debug, Clone, Default)]
pub struct Index([[SlotSet; 6]; 2]);

impl Index {
    /// Enters a card as being in a place, or with `Place::Nowhere` strikes it out.
    pub fn enter(&mut self, slot: Slot, ability_index: &AbilityIndex, side: PlayerId, place: Place) {
        let duties = [
            ability_index.activates_from,
            ability_index.fast_from,
            ability_index.summons_itself_from,
            ability_index.continuous_from,
            ability_index.due_from,
            ability_index.watches_from,
        ];
        for (set, places) in self.0[side.index()].iter_mut().zip(duties) {
            set.set(slot, places.contains(place));
        }
    }

    pub fn of(&self, side: PlayerId, duty: Duty) -> SlotSet {
        self.0[side.index()][duty as usize]
    }

    pub fn of_both(&self, duty: Duty) -> SlotSet {
        self.of(PlayerId::A, duty).union(self.of(PlayerId::B, duty))
    }
}
