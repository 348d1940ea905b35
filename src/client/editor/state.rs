//! The draft, its history, and what is known about it. It outlasts the screen, so that a duel can be left for it.

use bevy::prelude::*;

use super::draft::Draft;
use super::format::{Problem, UNTITLED};
use super::storage;
use crate::card::Pool;
use crate::client::DuelSetup;
use crate::client::history::History;
use crate::client::keeper::{self, Keeper};
use crate::duel::Duel;
use crate::library::Library;
use crate::scenario::{Scenario, ScenarioFile};

/// What the status line says about the last thing done.
#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    Done(String),
    Refused(String),
}

#[derive(Resource, Default)]
pub struct Editor {
    draft: Draft,
    history: History<Draft>,
    /// The field in which the last edit was typed.
    typing: Option<bevy_egui::egui::Id>,
    /// The draft as it was last kept on disk. `None` until that file has been read.
    kept: Option<(Draft, Keeper<Scenario>)>,
    pub(super) note: Option<Note>,
    pub(super) saved: Option<storage::Saved>,
}

impl Editor {
    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    /// What saving would write.
    pub fn scenario(&self, library: &Library) -> Scenario {
        self.draft.scenario(library.pool())
    }

    /// Edits that follow one another in the same `field` are undone together. Says whether anything changed.
    pub(super) fn commit(&mut self, draft: Draft, field: Option<bevy_egui::egui::Id>) -> bool {
        if draft == self.draft {
            return false;
        }
        let before = std::mem::replace(&mut self.draft, draft);
        if field.is_none() || field != self.typing {
            self.history.record(before);
        }
        self.typing = field;

        true
    }

    pub(super) fn stop_typing(&mut self) {
        self.typing = None;
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(super) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(super) fn undo(&mut self) {
        self.history.undo(&mut self.draft);
        (self.typing, self.note) = (None, None);
    }

    pub(super) fn redo(&mut self) {
        self.history.redo(&mut self.draft);
        (self.typing, self.note) = (None, None);
    }

    pub(super) fn open(&mut self, scenario: &Scenario, library: &Library) {
        self.note = Some(match draft_of(scenario, library) {
            Ok(draft) => {
                self.commit(draft, None);
                Note::Done("Opened. Undo brings back the board that was here.".to_owned())
            }
            Err(cause) => Note::Refused(format!("It cannot be opened: {cause}.")),
        });
    }

    /// Goes on with a board that was this editor's own, in another run or among other cards.
    fn take_up(&mut self, scenario: &Scenario, library: &Library) -> Result<(), String> {
        (self.draft, self.history, self.typing) = (draft_of(scenario, library)?, History::default(), None);
        if self.draft.title == UNTITLED {
            self.draft.title.clear();
        }
        Ok(())
    }

    /// The cards were those of `old`, and have new numbers. If one has gone, `restore` will say so.
    pub(super) fn renumber(&mut self, old: &Pool, library: &Library) {
        if self.kept.is_none() || self.take_up(&self.draft.scenario(old), library).is_err() {
            *self = Self::default();
        }
    }

    /// Takes up the board of the last run, the first time that it is called.
    pub(super) fn restore(&mut self, library: &Library) {
        let path = storage::draft_path(library);
        if self.kept.is_none() && path.exists() {
            let read = ScenarioFile::read(&path, library).map_err(|error| error.to_string());
            self.note = match read.and_then(|file| self.take_up(&file.scenario, library)) {
                Ok(()) if self.draft.pieces.is_empty() => None,
                Ok(()) => Some(Note::Done("This is the board from last time.".to_owned())),
                Err(cause) => Some(Note::Refused(keeper::set_aside("The last board", &path, cause))),
            };
        }
        let write = move |board| storage::save(board, path.clone()).map(drop);
        self.kept.get_or_insert_with(|| (self.draft.clone(), Keeper::new(write)));
    }

    /// Writes the draft for `restore`, if it has changed.
    pub(super) fn keep(&mut self, library: &Library) {
        let Some((kept, keeper)) = &mut self.kept else { return };
        if *kept != self.draft {
            kept.clone_from(&self.draft);
            keeper.keep(kept.scenario(library.pool()));
        }
        if let Some(error) = keeper.take_error() {
            self.note = Some(Note::Refused(format!("The board will not outlast the window: {error}")));
        }
    }

    /// The duel that the draft starts, once the rules have accepted its board.
    pub(super) fn setup(&self, library: &Library) -> Result<DuelSetup, Problem> {
        let pool = library.pool();
        let board = self.draft.board(pool, Scenario::filler(library).map_err(Problem::new)?)?;
        let rules = storage::ruleset(library, &self.draft.ruleset).map_err(Problem::new)?;
        Duel::from_board(pool.clone(), rules.clone(), &board)
            .map_err(|error| Problem::new(format!("This board cannot be played: {error}.")))?;
        Ok(DuelSetup::from_board(self.scenario(library).title, board, rules))
    }
}

fn draft_of(scenario: &Scenario, library: &Library) -> Result<Draft, String> {
    Draft::from_scenario(scenario, library.pool(), Scenario::filler(library).map_err(|error| error.to_string())?)
}
