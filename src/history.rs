//! Undo and redo, by whole copies of what is edited.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

/// How many steps can be undone.
const LENGTH: usize = 500;

/// Something that goes on over several edits, such as a drag or typing in one field. They are undone together.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Gesture(u64);

impl Gesture {
    pub fn of(what: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        what.hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Default)]
pub struct History<T> {
    past: Vec<T>,
    undone: Vec<T>,
    /// What made the latest step, while it may go on.
    gesture: Option<Gesture>,
}

impl<T> History<T> {
    /// Notes an edit, by what there was `before` it.
    pub fn record(&mut self, before: T, gesture: Option<Gesture>) {
        if gesture.is_none() || gesture != self.gesture {
            self.past.push(before);
            self.shorten_to(LENGTH);
        }
        self.gesture = gesture;
        self.undone.clear();
    }

    /// Forgets all but so many steps.
    pub fn shorten_to(&mut self, steps: usize) {
        self.past.drain(..self.past.len().saturating_sub(steps));
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self, now: &mut T) {
        self.undone.extend(self.past.pop().map(|old| mem::replace(now, old)));
        self.end_gesture();
    }

    pub fn redo(&mut self, now: &mut T) {
        self.past.extend(self.undone.pop().map(|new| mem::replace(now, new)));
        self.end_gesture();
    }

    #[cfg(feature = "client")]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.past.iter_mut().chain(&mut self.undone)
    }
}
