//! Our own deck file: RON, with a name, a source, and each card's count, name, passcode and set.

use serde::{Deserialize, Serialize};

use super::names::NameIndex;
use super::{Deck, Entry, Section};
use crate::files::{self, FileError, excerpt};

const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct DeckFile {
    version: u32,
    name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
    main: Vec<Copies>,
    extra: Vec<Copies>,
    side: Vec<Copies>,
}

/// A count, a name, a passcode and a set. The card is the one that fits all that is given.
#[derive(Serialize, Deserialize)]
struct Copies(
    usize,
    String,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")] Option<String>,
);

/// Marks that make another name of a name, as in "Imp+". Punctuation does not.
const SIGNS: [char; 9] = ['+', '*', '#', '@', '~', '^', '%', '$', '='];

pub(super) fn is_own(file: &str, text: &str) -> bool {
    let has_our_field = || files::top_level_fields(text).any(|(field, _)| matches!(field, "version" | "main"));
    files::has_extension(file, "ron") || (files::first_word(text) == Some("(") && has_our_field())
}

pub(super) fn parse(file: &str, text: &str, names: &NameIndex) -> Result<Deck, FileError> {
    let DeckFile { name, source, main, extra, side, .. } = files::parse_versioned(file, text, VERSION)?;
    let mut deck = Deck { name: excerpt(&name), source, ..Deck::default() };
    for (section, (field, list)) in Section::ALL.into_iter().zip([("main", main), ("extra", extra), ("side", side)]) {
        let lines = files::item_lines(text, Some(field)).into_iter().chain(std::iter::repeat(1));
        for (Copies(copies, name, passcode, set), line) in list.into_iter().zip(lines) {
            let has_its_signs = |known: &&str| name.matches(SIGNS).all(|sign| known.contains(sign));
            let known = match passcode {
                Some(passcode) => names.agreeing(&name, passcode),
                None => names.find(&name).map(|card| names.pool.name(card)).filter(has_its_signs),
            };
            let name = (passcode.is_none() || !name.is_empty()).then(|| excerpt(known.unwrap_or(&name)));
            let entry =
                Entry { passcode, name, set: set.map(|set| set.replace(char::is_control, " ")), line: Some(line) };
            deck.add(section, entry, copies).map_err(|cause| FileError::new(file, cause).on_line(line))?;
        }
    }
    Ok(deck)
}

impl Deck {
    /// The deck in our own format, which loses nothing.
    pub fn to_ron(&self) -> Result<String, FileError> {
        let [main, extra, side] = Section::ALL.map(|section| {
            let runs =
                self.section(section).chunk_by(|a, b| (a.passcode, &a.name, &a.set) == (b.passcode, &b.name, &b.set));
            runs.map(|run| (run.len(), run[0].clone()))
                .map(|(copies, it)| Copies(copies, it.name.unwrap_or_default(), it.passcode, it.set))
                .collect()
        });
        let (name, source) = (self.name.clone(), self.source.clone());
        files::to_ron(&self.file, &DeckFile { version: VERSION, name, source, main, extra, side })
    }
}
