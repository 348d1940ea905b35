//! Undo and redo, by whole copies of what is edited.

use std::mem;

/// How many edits can be undone.
const LENGTH: usize = 500;

#[derive(Default)]
pub struct History<T> {
    past: Vec<T>,
    undone: Vec<T>,
}

impl<T> History<T> {
    /// Notes an edit, by what there was `before` it.
    pub fn record(&mut self, before: T) {
        self.past.push(before);
        self.past.drain(..self.past.len().saturating_sub(LENGTH));
        self.undone.clear();
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, now: &mut T) {
        self.undone.extend(self.past.pop().map(|old| mem::replace(now, old)));
    }

    pub fn redo(&mut self, now: &mut T) {
        self.past.extend(self.undone.pop().map(|new| mem::replace(now, new)));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.past.iter_mut().chain(&mut self.undone)
    }
}
