//! The user's own sets: folders in the data folder, whose cards join the pool. No fault of a set is ever fatal.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::Library;
use crate::card::{Name, load};
use crate::files::{self, FileError};

/// The card file in a set's folder.
pub const SET_CARDS: &str = "cards.ron";
/// Of a set's name, as many letters as its folder's name takes.
const STEM_LETTERS: usize = 18;

#[derive(Debug, Clone)]
pub struct SetInfo {
    pub folder: PathBuf,
    pub name: String,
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
            count => format!("\n({count} more: `spellspeed cards check` lists them all)"),
        };
        Some(format!("cards of the set \"{}\" are left out: {first}{more}", self.name))
    }
}

impl Library {
    /// Reads the user's sets afresh. Their cards replace no other: of two that clash, the set's is left out.
    pub fn with_sets(self) -> Self {
        let entries = fs::read_dir(self.sets_folder()).into_iter().flatten().flatten();
        let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let mut folders: Vec<_> = shown.map(|entry| entry.path()).filter(|it| it.join(SET_CARDS).exists()).collect();
        folders.sort();

        let (mut sets, mut guests) = (Vec::new(), Vec::new());
        for folder in folders {
            let file = folder.join(SET_CARDS).display().to_string();
            let name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let mut set = SetInfo { folder, name, cards: Vec::new(), faults: Vec::new() };
            match files::read_text(&file).and_then(|text| load::parse_named(&file, &text)) {
                Ok((name, cards)) => {
                    set.name = name.unwrap_or(set.name);
                    guests.extend(cards);
                }
                Err(fault) => set.faults.push(fault),
            }
            sets.push((file, set));
        }
        let mut pool = Arc::clone(&self.base);
        if !guests.is_empty() {
            let (joined, admitted, faults) = load::admit(&self.base, guests);
            pool = Arc::new(joined);
            for (file, set) in &mut sets {
                set.cards.extend(admitted.iter().filter(|it| it.file == *file).map(|it| it.card.name.clone()));
                set.faults.extend(faults.iter().filter(|fault| fault.file == *file).cloned());
            }
        }
        Self { pool, sets: sets.into_iter().map(|(_, set)| set).collect(), ..self }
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
