//! The exercises that the menu lists and the coach runs.

use std::sync::Arc;

use bevy::prelude::*;

use super::CurrentLibrary;
use crate::exercise::{self, Entry, Exercise, Progress};
use crate::library::Library;

/// The exercises, and which are solved.
#[derive(Resource)]
pub struct Syllabus {
    /// Empty until `reread`.
    pub entries: Vec<Entry>,
    pub progress: Progress,
}

impl FromWorld for Syllabus {
    fn from_world(world: &mut World) -> Self {
        Self { entries: Vec::new(), progress: Progress::open(world.resource::<CurrentLibrary>().data_dir()) }
    }
}

impl Syllabus {
    pub fn reread(&mut self, library: &Library) {
        self.entries = exercise::read_all(library);
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Arc<Exercise>> + Clone {
        self.entries.iter().flatten()
    }

    /// The first unsolved one after this, going round to the start.
    pub fn after(&self, id: &str) -> Option<&Arc<Exercise>> {
        let mut others = self.exercises().skip_while(|it| it.id != id).chain(self.exercises());
        others.find(|it| it.id != id && !self.progress.is_solved(&it.id))
    }
}
