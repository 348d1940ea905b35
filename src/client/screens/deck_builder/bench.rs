//! The deck being built, its history, and the file that it belongs to.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::card::Pool;
use crate::client::ui::autosave::{Autosave, Claim, Drafts};
use crate::deck::Deck;
use crate::files::{self, FileError};
use crate::history::{Gesture, History};
use crate::library::{Library, Listed};

/// In the data folder, for as long as there are unsaved changes.
const DRAFTS: Drafts = Drafts("unsaved-deck");

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Origin {
    /// New, pasted, or from a file that is not among the user's decks.
    #[default]
    Elsewhere,
    /// With its `Listed::key`.
    Starter(String),
    Saved(PathBuf),
}

pub enum Saving {
    Done,
    /// Why it would replace a file that has to be asked about.
    Taken(String),
}

#[derive(Default)]
pub struct Bench {
    deck: Deck,
    /// What would be left if the changes were discarded.
    stored: Deck,
    origin: Origin,
    history: History<Deck>,
    revision: u64,
    pool: Arc<Pool>,
    /// The revision that it was last given. `None` until the draft of the last run has been looked for.
    autosave: Option<(u64, Autosave<Deck>)>,
}

impl Bench {
    pub fn deck(&self) -> &Deck {
        &self.deck
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_changes(&self) -> bool {
        !self.deck.is_same_list(&self.stored, &self.pool)
    }

    /// The deck as the duel set-up takes it. Unchanged, it has the key that it has in the library.
    pub fn listed(&self) -> Listed<Deck> {
        let key = match &self.origin {
            Origin::Starter(key) if !self.has_changes() => key.clone(),
            Origin::Saved(path) if !self.has_changes() => path.display().to_string(),
            _ => String::new(),
        };
        Listed { key, built_in: false, content: Ok(self.deck.clone()) }
    }

    /// Custom cards may have come, gone or changed since the last call.
    pub fn follow(&mut self, library: &Library) {
        if !Arc::ptr_eq(&self.pool, library.pool()) {
            self.pool = Arc::clone(library.pool());
            let decks = [&mut self.deck, &mut self.stored].into_iter().chain(self.history.iter_mut());
            decks.for_each(|deck| deck.settle(library.pool()));
        }
    }

    /// One step of the history, if it changes anything.
    pub fn edit<T>(&mut self, change: impl FnOnce(&mut Deck) -> T) -> T {
        let before = self.deck.clone();
        let result = change(&mut self.deck);
        if self.deck != before {
            self.history.record(before, None);
            self.changed();
        }
        result
    }

    /// A run of letters is undone as one.
    pub fn rename(&mut self, name: String) {
        self.history.record(self.deck.clone(), Some(Gesture::of("name")));
        self.deck.name = name;
        self.changed();
    }

    fn changed(&mut self) {
        self.revision += 1;
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.deck);
        self.changed();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.deck);
        self.changed();
    }

    /// A deck that exists somewhere, and so has no changes to lose.
    pub fn open(&mut self, deck: Deck, origin: Origin) {
        (self.stored, self.deck, self.origin) = (deck.clone(), deck, origin);
        self.history = History::default();
        self.changed();
    }

    /// A deck that exists nowhere else.
    pub fn adopt(&mut self, deck: Deck) {
        self.open(Deck { name: deck.name.clone(), ..Deck::default() }, Origin::Elsewhere);
        self.deck = deck;
    }

    pub fn discard_changes(&mut self) {
        self.open(self.stored.clone(), self.origin.clone());
    }

    /// Saves it among the user's decks, under a name of its own if it has a starter's. A new name moves the file.
    pub fn save(&mut self, library: &Library, replace: bool) -> Result<Saving, FileError> {
        let mut deck = Deck {
            name: self.deck.name.trim().to_owned(),
            skipped: Vec::new(),
            doubts: Vec::new(),
            ..self.deck.clone()
        };
        let old = if let Origin::Saved(path) = &self.origin { Some(path.as_path()) } else { None };
        let is_renamed = deck.name != self.stored.name;
        let is_outdated = old.is_some_and(|old| old.exists() && !self.is_stored_in(old, library));
        if is_outdated && !is_renamed && !replace {
            return Ok(Saving::Taken(format!(
                "Another window or program has changed “{}” since you opened it.",
                deck.name
            )));
        }
        // What was saved there meanwhile is not this deck's to move.
        let old = old.filter(|_| !(is_outdated && is_renamed));
        let own_file = old.filter(|old| !is_renamed && files::has_extension(old, "ron"));
        if own_file.is_none() && library.decks().iter().any(|it| it.built_in && is_named(it, &deck.name)) {
            deck.name = free_name(library, &format!("My {}", deck.name));
        }
        let path = own_file.map_or_else(|| library.deck_path(&deck.name), |path| Ok(path.to_owned()))?;
        let stays = old.is_some_and(|old| is_same_file(old, &path));
        if path.exists() && !stays && !replace {
            return Ok(Saving::Taken(format!("You already have a deck named “{}”.", deck.name)));
        }
        if matches!(self.origin, Origin::Starter(_)) {
            deck.source = deck.source.map(|source| format!("Based on {}: {source}", self.stored.name));
        }
        let text = deck.to_ron()?;
        let moved = old.filter(|old| !stays && files::has_extension(old, "ron"));
        for lost in moved.into_iter().chain([&*path]).filter(|file| files::loses_comments(file, &text)) {
            files::back_up(lost)?;
        }
        files::save(&path, text)?;
        let retired = old.filter(|old| !stays && old.exists()).map_or(Ok(()), retire);
        (self.stored, self.deck, self.origin) = (deck.clone(), deck, Origin::Saved(path));
        self.history.end_gesture();
        self.changed();
        retired.map(|()| Saving::Done)
    }

    fn is_stored_in(&self, path: &Path, library: &Library) -> bool {
        Deck::read(path, library.pool()).is_ok_and(|deck| deck.is_same_list(&self.stored, library.pool()))
    }

    pub fn delete(&mut self, library: &Library) -> Result<(), FileError> {
        if let Origin::Saved(path) = &self.origin
            && path.exists()
        {
            fs::remove_file(path).map_err(|error| FileError::io(path, &error))?;
        }
        self.open(blank(library), Origin::Elsewhere);
        Ok(())
    }

    /// The first time that it is called, takes up the unsaved deck of the last run, if there is one.
    pub fn restore(&mut self, library: &Library) -> Option<Result<(), String>> {
        if self.autosave.is_some() {
            return None;
        }
        self.follow(library);
        self.take_up(DRAFTS.latest(library), library)
    }

    /// Goes on with a draft, in place of a deck that has no changes. `None` if there is no such file.
    pub fn take_up(&mut self, claim: Claim, library: &Library) -> Option<Result<(), String>> {
        self.open(blank(library), Origin::Elsewhere);
        self.keep();
        let restored = claim.path.exists().then(|| {
            let read = Deck::read(&claim.path, library.pool()).map(|deck| self.adopt(deck));
            read.map_err(|error| claim.set_aside("The unsaved deck from last time", error))
        });
        self.autosave = Some((self.revision, Autosave::new(claim, |deck, _| deck.to_ron())));
        restored
    }

    /// Writes the unsaved changes for `restore`, and gives the error of an earlier write.
    pub fn keep(&mut self) -> Option<FileError> {
        let kept = std::mem::replace(&mut self.autosave.as_mut()?.0, self.revision);
        let (_, autosave) = self.autosave.as_ref()?;
        if kept != self.revision {
            autosave.keep(self.has_changes().then(|| self.deck.clone()));
        }
        autosave.take_error()
    }
}

/// The unsaved decks that other windows have left, each with what to call it.
pub fn waiting_drafts(library: &Library) -> Vec<(PathBuf, String)> {
    let label = |path: &Path| match Deck::read(path, library.pool()) {
        Ok(deck) => format!("{} ({})", deck.name, deck.entries().count()),
        Err(_) => path.file_name().unwrap_or_default().display().to_string(),
    };
    DRAFTS.waiting(library).into_iter().map(|path| (path.clone(), label(&path))).collect()
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Takes a deck's former file off the list. One in another program's format may hold more than its cards, so it is kept.
fn retire(path: &Path) -> Result<(), FileError> {
    let mut backups = (1..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let done = match backups.find(|backup| !backup.exists()) {
        Some(backup) if !files::has_extension(path, "ron") => fs::rename(path, backup),
        _ => fs::remove_file(path),
    };
    done.map_err(|error| FileError::io(path, &error))
}

fn is_named(listed: &Listed<Deck>, name: &str) -> bool {
    let is_it = |other: &str| other.to_lowercase() == name.to_lowercase();
    is_it(listed.stem()) || listed.content.as_ref().is_ok_and(|deck| is_it(&deck.name))
}

/// `wanted`, with a number after it if a deck has that name.
pub fn free_name(library: &Library, wanted: &str) -> String {
    let (decks, wanted) = (library.decks(), wanted.trim().chars().take(56).collect::<String>());
    let is_free = |name: &String| {
        !decks.iter().any(|deck| is_named(deck, name)) && !library.deck_path(name).is_ok_and(|path| path.exists())
    };
    let numbered = (2..).map(|number| format!("{wanted} {number}"));
    std::iter::once(wanted.clone()).chain(numbered).find(is_free).unwrap_or_default()
}

pub fn blank(library: &Library) -> Deck {
    Deck { name: free_name(library, "New deck"), ..Deck::default() }
}
