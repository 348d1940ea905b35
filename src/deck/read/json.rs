//! Decks as JSON: the arrays `main`, `extra` and `side`. DuelingBook's hold an object a copy, and Omega's a passcode.

use serde_json::Value;

use super::{passcode, unfenced};
use crate::deck::{Deck, NameIndex, Section};
use crate::files::{FileError, excerpt};

/// An `id` is never read: it is the site's own number for the card.
const PASSCODE_KEYS: [&str; 3] = ["serial_number", "passcode", "password"];
const COUNT_KEYS: [&str; 4] = ["count", "quantity", "qty", "amount"];

pub(super) fn is_json(text: &str) -> bool {
    text.contains("\"main\":")
        || unfenced(text).trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
}

pub(super) fn parse(file: &str, text: &str, names: &NameIndex) -> Result<Deck, FileError> {
    let root: serde_json::Map<String, Value> = serde_json::from_str(text).map_err(|error| {
        FileError::new(file, format!("its JSON is damaged or cut short: {}", excerpt(&error.to_string())))
            .on_line(error.line().max(1))
    })?;
    let name = root.get("name").and_then(Value::as_str).unwrap_or_default();
    let mut deck = Deck { name: excerpt(name), ..Deck::default() };
    let mut parts = root.iter().filter_map(|(key, cards)| Some((key, section(key)?, cards))).peekable();
    if parts.peek().is_none() {
        return Err(FileError::new(file, "its JSON has no \"main\" array of cards").on_line(1));
    }
    for (key, section, cards) in parts {
        // The parser keeps no places, so each card's is found by what it says.
        let mut at = text.find(&format!("\"{key}\"")).unwrap_or(0);
        let line_at = |at: usize| text[..at].matches('\n').count() + 1;
        let cards = match cards {
            Value::Array(cards) => cards.as_slice(),
            Value::Null => &[],
            _ => return Err(FileError::new(file, format!("\"{key}\" is not an array of cards")).on_line(line_at(at))),
        };
        for card in cards {
            let (name, passcode, copies) = read(card).map_err(|it| FileError::new(file, it).on_line(line_at(at)))?;
            let mark = passcode.map_or_else(|| name.unwrap_or_default().to_owned(), |passcode| passcode.to_string());
            at += text[at..].find(&mark).map_or(0, |found| found + mark.len());
            let added = deck.add_written(section, (name, passcode), copies, line_at(at), names);
            added.map_err(|cause| FileError::new(file, cause).on_line(line_at(at)))?;
        }
    }
    Ok(deck)
}

/// `side`, `Side`, `sideDeck`, `side_deck` or `sideboard`.
fn section(key: &str) -> Option<Section> {
    let key = key.to_lowercase();
    match key.trim_end_matches("deck").trim_end_matches("board").trim_end_matches(['_', '-', ' ']) {
        "main" => Some(Section::Main),
        "extra" => Some(Section::Extra),
        "side" => Some(Section::Side),
        _ => None,
    }
}

/// A card's name, its passcode and how many copies there are.
fn read(card: &Value) -> Result<(Option<&str>, Option<u32>, usize), String> {
    let written = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let field = |keys: &[&str]| keys.iter().filter_map(|key| card.get(key)).find(|it| !it.is_null()).map(written);
    let (name, code) = match card {
        Value::Object(_) => (card["name"].as_str(), field(&PASSCODE_KEYS).unwrap_or_default()),
        Value::String(name) if passcode(name).is_err() => (Some(name.as_str()), String::new()),
        code => return Ok((None, passcode(&written(code))?.or(Some(0)), 1)),
    };
    let (name, passcode) = (name.map(str::trim).filter(|name| !name.is_empty()), passcode(&code)?);
    let count = field(&COUNT_KEYS).unwrap_or_else(|| "1".to_owned());
    let copies = count.parse().ok().filter(|&copies| copies > 0);
    Ok((name, passcode, copies.ok_or_else(|| format!("\"{}\" is not a number of copies", excerpt(&count)))?))
}
