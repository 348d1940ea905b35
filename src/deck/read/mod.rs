//! Tells a deck's format by its text, and hands it to that format's reader.

mod json;
mod omega;
mod xml;

use std::path::Path;

use super::{BanList, Deck, NameIndex, Section, link, list, own};
use crate::card::Pool;
use crate::files::{self, FileError, excerpt};

/// The longest text that is read as a deck, in bytes.
const SIZE_LIMIT: usize = 1 << 20;

impl Deck {
    /// How the names of deck files end.
    pub const EXTENSIONS: [&str; 7] = ["ron", "ydk", "txt", "csv", "tsv", "xml", "json"];

    /// Reads our own format, a `.ydk`, a `ydke://` link, a typed list, or what DuelingBook and Omega export.
    pub fn parse(file: &str, text: &str, pool: &Pool) -> Result<Self, FileError> {
        if text.len() > SIZE_LIMIT {
            return Err(FileError::new(file, "it is larger than the limit of 1 MB for a deck"));
        }
        // Its entries would pass for passcodes with counts.
        if files::has_extension(Path::new(file), "conf") {
            BanList::parse(file, text)?;
            return Err(FileError::new(file, "it is a ban list, not a deck"));
        }
        let names = NameIndex::new(pool);
        let mut deck = if own::is_own(file, text) {
            own::parse(file, text, &names)?
        } else if xml::is_xml(text) {
            xml::parse(file, unfenced(text), &names)?
        } else if json::is_json(text) {
            json::parse(file, unfenced(text), &names)?
        } else if text.lines().any(list::is_ydk_heading) {
            list::parse(file, text, &names)?
        } else if let Some((line, link)) = link::find(text) {
            link::parse(link).map_err(|cause| FileError::new(file, cause).on_line(line))?
        } else if let Some(deck) = omega::parse(file, text) {
            deck?
        } else {
            list::parse(file, text, &names)?
        };
        if deck.name.trim().is_empty() {
            deck.name = Path::new(file).file_stem().map_or(file.into(), |stem| stem.to_string_lossy()).into_owned();
        }
        deck.file = file.to_owned();
        deck.settle(pool);
        Ok(deck)
    }

    /// Reads a deck file in any of the formats of `parse`.
    pub fn read(path: impl AsRef<Path>, pool: &Pool) -> Result<Self, FileError> {
        Self::parse(&path.as_ref().display().to_string(), &files::read_text(&path)?, pool)
    }

    /// What to call the text if it is a whole deck, as against a deck's name or words to search for.
    pub fn kind_of(text: &str) -> Option<&'static str> {
        match () {
            () if link::find(text).is_some() => Some("ydke link"),
            () if xml::is_xml(text) || json::is_json(text) => Some("exported deck"),
            () if omega::parse("", text).is_some_and(|deck| deck.is_ok()) => Some("Omega code"),
            () => text.contains(['\n', '\r']).then_some("typed list"),
        }
    }

    /// Adds copies of a card that a file gives by name, by passcode or by both.
    pub(super) fn add_written(
        &mut self,
        section: Section,
        (name, passcode): (Option<&str>, Option<u32>),
        copies: usize,
        line: usize,
        names: &NameIndex,
    ) -> Result<(), String> {
        if name.is_none() && passcode.is_none() {
            return Err("a card has neither a name nor a passcode".to_owned());
        }
        self.add(section, names.entry(name, passcode, Some(line)), copies)?;
        if let Some(sentence) = name.zip(passcode).and_then(|(name, passcode)| names.disagreement(name, passcode)) {
            self.doubt(line, sentence);
        }
        Ok(())
    }

    pub fn doubts_as_faults(&self) -> impl Iterator<Item = FileError> {
        self.doubts.iter().map(|(line, sentence)| FileError { line: *line, ..FileError::new(&self.file, sentence) })
    }

    pub(super) fn doubt(&mut self, line: usize, sentence: String) {
        if !self.doubts.iter().any(|(_, said)| *said == sentence) {
            self.doubts.push((Some(line), sentence));
        }
    }
}

/// A passcode as an export writes it. A card that has none, such as a custom one, has a blank or 0.
fn passcode(written: &str) -> Result<Option<u32>, String> {
    match written.trim() {
        "" => Ok(None),
        digits => match digits.parse() {
            Ok(passcode) => Ok(Some(passcode).filter(|&passcode| passcode != 0)),
            Err(_) => Err(format!("\"{}\" is not a passcode", excerpt(digits))),
        },
    }
}

/// Without the backticks that chat puts around code. Lines keep their numbers.
fn unfenced(text: &str) -> &str {
    let Some(fenced) = text.trim_start().strip_prefix('`') else { return text };
    fenced.trim_start_matches('`').trim_start_matches(char::is_alphabetic).trim_end().trim_end_matches('`')
}
