//! The user's own sets: folders in the data folder, whose cards join the pool. No fault of a set is ever fatal.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cards::{self, ParsedCards};
use super::{Found, Library};
use crate::card::load::{self, Guests};
use crate::card::{DefId, Home, Name, SetName};
use crate::files::{self, FileError};

/// The card file in a set's folder.
pub const SET_CARDS: &str = "cards.ron";
/// Of a set's name, as many letters as its folder's name takes.
const STEM_LETTERS: usize = 18;

#[derive(Debug, Clone)]
pub struct SetInfo {
    pub folder: PathBuf,
    pub name: String,
    pub home: Home,
    /// Those that are in the pool.
    pub cards: Vec<Name>,
    /// Why the file, or some of its cards, are left out.
    pub faults: Vec<FileError>,
}

impl SetInfo {
    /// One message for all of its faults.
    pub fn warning(&self) -> Option<String> {
        let (first, others) = self.faults.split_first()?;
        let more = match others.len() {
            0 => String::new(),
            count => format!("\n({count} more: `spellspeed cards check` lists them)"),
        };
        Some(format!("cards of the set \"{}\" are left out: {first}{more}", self.name))
    }
}

impl Library {
    /// Reads the user's sets afresh. Their cards replace no other, and may have the names and passcodes of others.
    pub fn with_sets(self) -> Self {
        let sets = self.set_files().into_iter().map(|(folder, file)| (folder, cards::parse(&file))).collect();
        self.with_parsed_sets(sets)
    }

    /// Each set's folder, with its card file.
    pub fn set_files(&self) -> Vec<(PathBuf, Found)> {
        let entries = fs::read_dir(self.sets_folder()).into_iter().flatten().flatten();
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut folders: Vec<_> = shown.map(|entry| entry.path()).filter(|it| it.join(SET_CARDS).exists()).collect();
        folders.sort();
        folders.into_iter().map(|it| (it.clone(), Found::on_disk(&it.join(SET_CARDS), files::TEXT_LIMIT))).collect()
    }

    /// As `with_sets`, from what the `set_files` hold.
    pub(crate) fn with_parsed_sets(self, sets: Vec<(PathBuf, ParsedCards)>) -> Self {
        let (folders, files): (Vec<_>, Vec<_>) = sets.into_iter().unzip();
        let (mut names, mut guests) = (Vec::new(), Vec::new());
        for (folder, parsed) in folders.iter().zip(files) {
            let (name, cards, faults) = match parsed {
                Ok((name, cards)) => (name, cards, Vec::new()),
                Err(fault) => (None, Vec::new(), vec![fault]),
            };
            let folder = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            names.push((folder.clone(), name.unwrap_or(folder)));
            guests.push(Guests { home: Home::default(), cards, faults });
        }
        guests.iter_mut().zip(SetName::of_all(&names)).for_each(|(set, name)| set.home = Home::Set(Arc::new(name)));
        let pool = match guests.iter().all(|set| set.cards.is_empty()) {
            true => Arc::clone(&self.base),
            false => Arc::new(load::admit(&self.base, &mut guests)),
        };
        let info = |((folder, (_, name)), Guests { home, cards, mut faults })| {
            load::cut_short(&mut faults);
            SetInfo { folder, name, home, cards: cards.into_iter().map(|it| it.card.name).collect(), faults }
        };
        // Decks are read against a pool.
        let preloaded = if Arc::ptr_eq(&pool, &self.pool) { self.preloaded } else { Arc::default() };
        Self { pool, preloaded, sets: folders.into_iter().zip(names).zip(guests).map(info).collect(), ..self }
    }

    pub fn set_in(&self, folder: &Path) -> Option<&SetInfo> {
        self.sets.iter().find(|set| set.folder == folder)
    }

    /// The card of this name of the set in a folder, if it is loaded.
    pub fn card_of_set(&self, folder: &Path, name: &Name) -> Option<DefId> {
        self.pool.in_home(&self.set_in(folder)?.home, name)
    }

    /// As `with_sets` last found them.
    pub fn sets(&self) -> &[SetInfo] {
        &self.sets
    }

    pub fn sets_folder(&self) -> PathBuf {
        self.data_dir.join("sets")
    }

    /// A folder for a new set of this name, where nothing is yet.
    pub fn fresh_set_folder(&self, name: &str) -> PathBuf {
        let stem = files::file_stem_for(&name.chars().take(STEM_LETTERS).collect::<String>());
        files::unused(&self.sets_folder(), if stem.is_empty() { "set" } else { &stem }, "")
    }
}
