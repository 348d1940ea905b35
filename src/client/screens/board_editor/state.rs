//! The draft, its history, and what is known about it. It outlasts the screen, so that a duel can be left for it.

use std::path::Path;

use bevy::prelude::*;

use super::draft::Draft;
use super::format::{Problem, UNTITLED};
use super::storage;
use crate::card::Pool;
use crate::client::app::DuelSetup;
use crate::client::ui::autosave::{Autosave, Claim};
use crate::duel::Duel;
use crate::history::{Gesture, History};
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
    /// The draft as it was last kept on disk. `None` until that file has been read.
    kept: Option<(Draft, Autosave<Scenario>)>,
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
        self.history.record(before, field.map(Gesture::of));
        true
    }

    pub(super) fn stop_typing(&mut self) {
        self.history.end_gesture();
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub(super) fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(super) fn undo(&mut self) {
        self.history.undo(&mut self.draft);
        self.note = None;
    }

    pub(super) fn redo(&mut self) {
        self.history.redo(&mut self.draft);
        self.note = None;
    }

    pub(super) fn open(&mut self, scenario: &Scenario, library: &Library) {
        match draft_of(scenario, library) {
            Ok(draft) => self.replace(draft, None, "Opened.", library),
            Err(cause) => self.note = Some(Note::Refused(format!("It cannot be opened: {cause}."))),
        }
    }

    pub(super) fn clear(&mut self, library: &Library) {
        self.replace(self.draft.emptied(), None, "An empty board.", library);
    }

    /// Goes on with a board that `storage::unsaved` lists.
    pub(super) fn open_unsaved(&mut self, path: &Path, library: &Library) {
        let claim = Claim::on(path).ok_or_else(|| "another window has taken it up".to_owned());
        match claim.and_then(|claim| Ok((read_draft(path, library)?, claim))) {
            Ok((draft, claim)) => self.replace(draft, Some(claim), "Opened.", library),
            Err(cause) => self.note = Some(Note::Refused(format!("It cannot be opened: {cause}."))),
        }
    }

    /// Puts a whole other board in this one's place. If this one is not saved, its file is left to wait.
    fn replace(&mut self, draft: Draft, claim: Option<Claim>, done: &str, library: &Library) {
        let old = self.scenario(library);
        let is_unsaved = old != draft.scenario(library.pool()) && old.cards().next().is_some() && {
            let stored = [storage::saved(library), storage::lessons(library), storage::unsaved(library, [].iter())];
            storage::is_unsaved(&old, stored.iter().flatten())
        };
        self.commit(draft, None);
        if let Some(claim) = claim.or_else(|| is_unsaved.then(|| storage::DRAFTS.fresh(library))) {
            if let Some((_, autosave)) = self.kept.take() {
                autosave.keep(is_unsaved.then_some(old));
            }
            let board = self.scenario(library);
            self.keep_in(claim).keep(Some(board));
        }
        let rest = match is_unsaved {
            true => "The last board waits under Open, among the unsaved ones.",
            false => "Undo brings back the last board.",
        };
        self.note = Some(Note::Done(format!("{done} {rest}")));
    }

    /// Takes the script of a line that was played on this board.
    pub(super) fn take_script(&mut self, played: &Scenario, library: &Library) {
        if self.commit(self.draft.with_script(played.script.clone(), library.pool()), None) {
            let note = "The line and its captions are now this board's script. Play brings back every line.";
            self.note = Some(Note::Done(note.to_owned()));
        }
    }

    /// Goes on with a board that was this editor's own, in another run or among other cards.
    fn take_up(&mut self, draft: Draft) {
        (self.draft, self.history) = (draft, History::default());
    }

    /// The cards were those of `old`, and have new numbers. If one has gone, `restore` will say so.
    pub(super) fn renumber(&mut self, old: &Pool, library: &Library) {
        match self.kept.as_ref().and_then(|_| own_draft(&self.draft.scenario(old), library).ok()) {
            Some(draft) => self.take_up(draft),
            None => *self = Self::default(),
        }
    }

    /// Takes up the board of the last run, the first time that it is called.
    pub(super) fn restore(&mut self, library: &Library) {
        if self.kept.is_some() {
            return;
        }
        let claim = storage::DRAFTS.latest(library);
        if claim.path.exists() {
            self.note = match read_draft(&claim.path, library).map(|draft| self.take_up(draft)) {
                Ok(()) if self.draft.pieces.is_empty() => None,
                Ok(()) => Some(Note::Done("This is the board from last time.".to_owned())),
                Err(cause) => Some(Note::Refused(claim.set_aside("The last board", cause))),
            };
        }
        self.keep_in(claim);
    }

    fn keep_in(&mut self, claim: Claim) -> &Autosave<Scenario> {
        &self.kept.insert((self.draft.clone(), Autosave::new(claim, |board, path| board.to_ron(path)))).1
    }

    /// Writes the draft for `restore`, if it has changed.
    pub(super) fn keep(&mut self, library: &Library) {
        let Some((kept, autosave)) = &mut self.kept else { return };
        if *kept != self.draft {
            kept.clone_from(&self.draft);
            autosave.keep(Some(kept.scenario(library.pool())));
        }
        if let Some(error) = autosave.take_error() {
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

/// A board that the editor wrote, which gave it a title if it had none.
fn own_draft(scenario: &Scenario, library: &Library) -> Result<Draft, String> {
    let mut draft = draft_of(scenario, library)?;
    if draft.title == UNTITLED {
        draft.title.clear();
    }
    Ok(draft)
}

fn read_draft(path: &Path, library: &Library) -> Result<Draft, String> {
    own_draft(&ScenarioFile::read(path, library).map_err(|error| error.to_string())?.scenario, library)
}
