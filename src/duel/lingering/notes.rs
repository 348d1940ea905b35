//! What was chosen or declared for a card, which its continuous effects go on reading.

use std::sync::Arc;

use crate::duel::select::Memory;
use crate::duel::{Duel, ObjectId};

impl Duel {
    pub(in crate::duel) fn take_note(&mut self) {
        let context = self.context();
        if !self.zones.physical(context.this.slot).ability_index.continuous_from.is_empty() {
            self.lingering.notes.push((context.this.id, Arc::new(context.memory.clone())));
            self.disturb();
        }
    }

    pub(in crate::duel) fn latest_note(&self, card: ObjectId) -> &Memory {
        self.lingering.notes.iter().rfind(|(other, _)| *other == card).map_or(&self.no_memory, |note| &note.1)
    }

    pub(in crate::duel) fn forget_notes_of(&mut self, card: ObjectId) {
        self.lingering.notes.retain(|(other, _)| *other != card);
    }
}
