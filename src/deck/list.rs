//! Decks written one card to a line: `.ydk` files and typed lists. One reader takes both, since people mix them.

use super::names::{NameIndex, letters};
use super::{CARD_LIMIT, Deck, Section};
use crate::files::{FileError, excerpt};

/// Words that head a part of a typed list.
const MAIN_HEADINGS: [&str; 7] = ["monster", "spell", "magic", "trap", "spellstrap", "spelltrap", "spellsandtrap"];
const EXTRA_HEADINGS: [&str; 3] = ["fusion", "synchro", "xyz"];

enum Line<'a> {
    Nothing,
    Begins(Section),
    /// "Monsters", which may also head a part of the Side Deck.
    Subheading(Section),
    Passcode {
        copies: usize,
        passcode: u32,
        note: Option<&'a str>,
    },
    Counted(usize, &'a str),
    /// A name with no count, or any other text.
    Bare(&'a str),
}

pub(super) fn parse(file: &str, text: &str, names: &NameIndex) -> Result<Deck, FileError> {
    let mut lines = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        match classify(line.trim(), names).map_err(|cause| FileError::new(file, cause).on_line(number))? {
            Line::Nothing => {}
            _ if lines.len() > 2 * CARD_LIMIT => {
                let cause = format!("the deck lists more than the limit of {CARD_LIMIT} cards");
                return Err(FileError::new(file, cause).on_line(number));
            }
            line => lines.push((line, number)),
        }
    }
    // Where cards go without counts, an unknown line is an unknown card; elsewhere it is a title or a remark.
    let bare_cards = lines.iter().any(|(line, _)| matches!(line, Line::Bare(name) if names.find(name).is_some()));

    let mut deck = Deck { source: comment(text, "#source "), ..Deck::default() };
    let mut section = Section::Main;
    for (index, (line, number)) in lines.into_iter().enumerate() {
        let named = |name: &str| names.entry(Some(name), None, Some(number));
        let added = match line {
            Line::Subheading(_) if section == Section::Side => Ok(()),
            Line::Begins(next) | Line::Subheading(next) => {
                section = next;
                Ok(())
            }
            Line::Passcode { copies, passcode, note } => {
                deck.add_written(section, (note, Some(passcode)), copies, number, names)
            }
            Line::Counted(copies, name) => deck.add(section, named(name), copies),
            Line::Bare(name) if (bare_cards && index > 0) || is_nearly_a_name(name, names) => {
                deck.add(section, named(name), 1)
            }
            Line::Bare(text) => {
                deck.skipped.push((number, excerpt(text)));
                Ok(())
            }
            Line::Nothing => Ok(()),
        };
        added.map_err(|cause| FileError::new(file, cause).on_line(number))?;
    }
    if deck.entries().next().is_none() && !(deck.skipped.is_empty() && text.lines().any(is_ydk_heading)) {
        let cause = "it lists no cards; a deck is a .ydk file, a ydke:// link, or lines of a count and a card's name";
        return Err(FileError::new(file, cause).on_line(deck.skipped.first().map_or(1, |(line, _)| *line)));
    }
    Ok(deck)
}

/// A title such as "Dragons" is a part of many names, so only a slip in spelling counts here.
fn is_nearly_a_name(text: &str, names: &NameIndex) -> bool {
    let typed = letters(text);
    let slips = |card| strsim::osa_distance(&typed, &letters(names.pool.name(card)));
    names.find(text).or_else(|| names.nearest(text)).is_some_and(|card| slips(card) <= 2)
}

fn comment(text: &str, prefix: &str) -> Option<String> {
    text.lines().find_map(|line| line.strip_prefix(prefix)).map(|rest| excerpt(rest.trim()))
}

pub(super) fn is_ydk_heading(line: &str) -> bool {
    ["#main", "#extra", "!side"].iter().any(|heading| line.trim().eq_ignore_ascii_case(heading))
}

fn classify<'a>(line: &'a str, names: &NameIndex) -> Result<Line<'a>, String> {
    if line.starts_with('!') {
        return Ok(Line::Begins(Section::Side));
    }
    if line.starts_with(['#', '$']) || line.starts_with("//") || !line.contains(char::is_alphanumeric) {
        return Ok(heading(line).unwrap_or(Line::Nothing));
    }
    let (digits, rest) = split_number(line);
    if rest == "#" {
        // Another program's trailer: the passcode of a sleeve or a mat.
        return Ok(Line::Nothing);
    }
    if rest.is_empty() || (digits.len() > 3 && !is_a_name(line, names)) {
        return passcode_line(digits, rest);
    }
    let line = without_remark(line.trim_start_matches(['-', '*', '•', '·']).trim_start());
    // "7 Colored Fish" is one card, and not seven. But "Name (2)" is two, even if there is a "Name #2".
    let is_bracketed = |text: &str| text.ends_with([')', ']']);
    let has_count = || is_bracketed(line) && count_last(line, names).is_some_and(|(_, name)| is_a_name(name, names));
    if names.find(line).is_some_and(|card| is_bracketed(names.pool.name(card)) || !has_count()) {
        return Ok(Line::Bare(line));
    }
    if let Some(heading) = heading(line) {
        return Ok(heading);
    }
    let readings: Vec<_> = [count_first(line), count_last(line, names)].into_iter().flatten().collect();
    Ok(match readings.iter().find(|(_, name)| is_a_name(name, names)).or(readings.first()) {
        Some(&(copies, name)) => match name.parse() {
            Ok(passcode) if !is_a_name(name, names) => Line::Passcode { copies, passcode, note: None },
            _ => Line::Counted(copies, name),
        },
        None => Line::Bare(line),
    })
}

fn is_a_name(text: &str, names: &NameIndex) -> bool {
    names.find(text).is_some()
}

fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

fn without_remark(line: &str) -> &str {
    [" //", " # ", " -- "].iter().filter_map(|mark| line.find(mark)).min().map_or(line, |end| line[..end].trim_end())
}

/// `26202165`, with perhaps `-- Name` or `x3` after it.
fn passcode_line<'a>(digits: &str, rest: &'a str) -> Result<Line<'a>, String> {
    let is_note = rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || "-#/".contains(c));
    let passcode = digits.parse().ok().filter(|_| is_note);
    let passcode = passcode.ok_or_else(|| format!("\"{}\" is not a passcode", excerpt(&format!("{digits}{rest}"))))?;
    if let Some(copies) = rest.trim_start().strip_prefix(is_times).and_then(|count| count.trim().parse().ok()) {
        return Ok(Line::Passcode { copies, passcode, note: None });
    }
    let note = rest.trim_start_matches(|c: char| c.is_whitespace() || "-#/".contains(c));
    Ok(Line::Passcode { copies: 1, passcode, note: Some(note).filter(|note| !note.is_empty()) })
}

fn is_times(c: char) -> bool {
    matches!(c, 'x' | 'X' | '×')
}

/// `3 Name`, `3x Name`, `3 x Name`, `x3 Name`, or a spreadsheet's `3,Name`.
fn count_first(line: &str) -> Option<(usize, &str)> {
    let is_gap = |c: char| c.is_whitespace() || ",;".contains(c);
    let (digits, rest) = split_number(line.strip_prefix(is_times).unwrap_or(line));
    let after_times = rest.trim_start().strip_prefix(is_times).filter(|name| name.starts_with(is_gap));
    let name = after_times.or_else(|| rest.strip_prefix('×')).or_else(|| rest.strip_prefix(is_gap))?;
    Some((digits.parse().ok()?, name.trim_matches(is_gap)))
}

/// `Name x3`, `Name 3x` or `Name (3)`; after a known name, a plain `3` too.
fn count_last<'a>(line: &'a str, names: &NameIndex) -> Option<(usize, &'a str)> {
    let body = line.trim_end_matches([')', ']']);
    let body = body.strip_suffix(is_times).unwrap_or(body);
    let before = body.trim_end_matches(|c: char| c.is_ascii_digit());
    let copies = body[before.len()..].parse().ok()?;
    let after_name = before.trim_end().strip_suffix(is_times).filter(|name| name.ends_with([' ', '\t', '(', '[']));
    let name = after_name.unwrap_or(before).trim_end_matches(|c: char| c.is_whitespace() || "([,;:-×".contains(c));
    let marked = after_name.is_some() || body.len() < line.len() || before.ends_with('×');
    (marked || is_a_name(name, names)).then_some((copies, name))
}

/// `#extra`, `Side Deck:`, `Monsters (18)`, `15 Spell Cards`, `== Traps ==`.
fn heading(line: &str) -> Option<Line<'static>> {
    let words: String = line.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect();
    let mut word = words.as_str();
    for suffix in ["total", "s", "card", "list", "deck", "board"] {
        word = word.strip_suffix(suffix).unwrap_or(word);
    }
    let kind = word.strip_suffix("monster").filter(|kind| !kind.is_empty());
    match word {
        "main" => Some(Line::Begins(Section::Main)),
        "extra" => Some(Line::Begins(Section::Extra)),
        "side" => Some(Line::Begins(Section::Side)),
        // Any other comment is only a comment.
        _ if line.starts_with(['#', '$', '/']) => None,
        "" if !words.is_empty() => Some(Line::Nothing),
        _ if EXTRA_HEADINGS.contains(&kind.unwrap_or(word)) => Some(Line::Subheading(Section::Extra)),
        _ if MAIN_HEADINGS.contains(&word) || matches!(kind, Some("normal" | "effect" | "ritual" | "tuner")) => {
            Some(Line::Subheading(Section::Main))
        }
        _ => None,
    }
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
