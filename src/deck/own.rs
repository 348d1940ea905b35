//! Our own deck file: RON, with a name, a source, and each card's count, name and passcode.

use serde::{Deserialize, Serialize};

use super::names::NameIndex;
use super::{Deck, Entry, Section};
use crate::card::Pool;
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

/// A count, a name and a passcode. The name decides; the passcode finds a card that was renamed, and lets one that the
/// pool lacks be exported.
#[derive(Serialize, Deserialize)]
struct Copies(usize, String, #[serde(default, skip_serializing_if = "Option::is_none")] Option<u32>);

pub(super) fn is_own(file: &str, text: &str) -> bool {
    let has_our_field = || files::top_level_fields(text).any(|(field, _)| matches!(field, "version" | "main"));
    files::has_extension(file, "ron") || (files::first_word(text) == Some("(") && has_our_field())
}

pub(super) fn parse(file: &str, text: &str, pool: &Pool) -> Result<Deck, FileError> {
    let DeckFile { name, source, main, extra, side, .. } = files::parse_versioned(file, text, VERSION)?;
    let names = NameIndex::new(pool);
    let mut deck = Deck { name: excerpt(&name), source, ..Deck::default() };
    for (section, (field, list)) in Section::ALL.into_iter().zip([("main", main), ("extra", extra), ("side", side)]) {
        let lines = files::item_lines(text, Some(field)).into_iter().chain(std::iter::repeat(1));
        for (Copies(copies, name, written), line) in list.into_iter().zip(lines) {
            let passcode = match names.find(&name) {
                Some(card) if written.and_then(|code| pool.with_passcode(code)) != Some(card) => {
                    Some(pool.card(card).passcode)
                }
                _ => written,
            };
            let name = (passcode.is_none() || !name.is_empty()).then(|| excerpt(&name));
            let entry = Entry { passcode, name, line: Some(line) };
            deck.add(section, entry, copies).map_err(|cause| FileError::new(file, cause).on_line(line))?;
        }
    }
    Ok(deck)
}

impl Deck {
    /// The deck in our own format, which loses nothing.
    pub fn to_ron(&self) -> Result<String, FileError> {
        let [main, extra, side] = Section::ALL.map(|section| {
            let runs = self.section(section).chunk_by(|a, b| (a.passcode, &a.name) == (b.passcode, &b.name));
            runs.map(|run| Copies(run.len(), run[0].name.clone().unwrap_or_default(), run[0].passcode)).collect()
        });
        let (name, source) = (self.name.clone(), self.source.clone());
        files::to_ron(&self.file, &DeckFile { version: VERSION, name, source, main, extra, side })
    }
}
