//! The lines that are particular to a `.ydk` file, and writing one.

use super::words::{self, Heading};
use super::{Item, Listed};
use crate::deck::{Deck, Section};
use crate::files::{FileError, excerpt};

/// How much of a `.ydk` a text is.
pub(super) struct Dialect {
    pub has_headings: bool,
    has_passcodes: bool,
    has_side: bool,
}

pub(in crate::deck) fn is_ydk_heading(line: &str) -> bool {
    ["#main", "#extra", "!side"].iter().any(|heading| line.trim().eq_ignore_ascii_case(heading))
}

pub(super) fn source(text: &str) -> Option<String> {
    text.lines().find_map(|line| line.strip_prefix("#source ")).map(|rest| excerpt(rest.trim()))
}

/// The digits that start a line, and the note after them, if there is nothing else.
fn noted(line: &str) -> Option<(&str, &str)> {
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let is_note = rest.is_empty() || ["--", "#", "//"].iter().any(|mark| rest.trim_start().starts_with(mark));
    (!digits.is_empty() && is_note).then(|| (digits, rest.trim_start_matches([' ', '\t', '-', '#', '/'])))
}

/// Not a picture in Markdown.
fn begins_side(line: &str) -> bool {
    line.starts_with('!') && !line.starts_with("![")
}

impl Dialect {
    pub fn of(text: &str) -> Self {
        let lines = || text.lines().map(str::trim);
        Self {
            has_headings: lines().any(is_ydk_heading),
            has_passcodes: lines().filter_map(noted).any(|(digits, _)| digits.len() > 3),
            has_side: lines().any(begins_side),
        }
    }

    /// `None` leaves the line to be read as a typed one.
    pub fn read(&self, line: &str) -> Result<Option<Vec<Item>>, String> {
        let line = line.trim();
        let is_ydk = self.has_headings && self.has_passcodes;
        let no_passcode = |word: &str| format!("\"{}\" is not a passcode", excerpt(word));
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        let after = &line[digits..];
        let items = match noted(line) {
            // Other programs' trailers: the passcode of a sleeve or a mat.
            _ if after == "#" || line.starts_with('$') && (is_ydk || !line.contains(' ')) => vec![],
            Some((passcode, note)) if digits > 3 || note.is_empty() && (self.has_headings || digits == 3) => {
                let passcode = Some(passcode.parse().map_err(|_| no_passcode(passcode))?);
                let name = Some(note.to_owned()).filter(|note| !note.is_empty());
                vec![Item::Card(Listed { name, passcode, ..Listed::default() })]
            }
            _ if begins_side(line) && (self.has_headings || self.has_passcodes) => {
                vec![Item::Heading(Heading::Begins(Section::Side))]
            }
            // A comment may say anything.
            _ if is_ydk && line.starts_with('#') => match words::heading_line(line) {
                Some(Heading::Begins(Section::Side)) if self.has_side && line.split_whitespace().count() > 2 => vec![],
                Some(Heading::Begins(Section::Main)) if line.split_whitespace().count() > 2 => vec![],
                Some(heading @ Heading::Begins(_)) => vec![Item::Heading(heading)],
                _ if !self.has_side && words::mentions_side(line) => return Ok(None),
                _ => vec![],
            },
            _ if digits > 3 && self.has_passcodes && is_a_slip(after) => return Err(no_passcode(line)),
            _ => return Ok(None),
        };
        Ok(Some(items))
    }
}

/// Whether what follows some digits is a letter among them, and no count.
fn is_a_slip(after: &str) -> bool {
    after.starts_with(|c: char| c.is_alphabetic() && !"xX".contains(c))
}

impl Deck {
    /// Fails, rather than lose it, on a card that is known only by name.
    pub fn to_ydk(&self) -> Result<String, FileError> {
        let [main, extra, side] =
            self.passcodes()?.map(|part| part.iter().map(|code| format!("{code}\n")).collect::<String>());
        let source = self.source.as_ref().map(|source| format!("#source {}\n", source.replace(char::is_control, " ")));
        Ok(format!("#created by Spellspeed\n{}#main\n{main}#extra\n{extra}!side\n{side}", source.unwrap_or_default()))
    }
}
