//! Decks written as lines of text: `.ydk` files, and lists as people type and paste them. One reader takes both, since
//! people mix them.
//!
//! No site's layout is known here. A line is searched for a card's name or passcode and for a count, and the rest is
//! decoration unless it could be part of a longer name. What could change the deck and cannot be settled becomes a doubt.
//!
//! The text passes through `markup` and `columns`, each line through `tokens`, `fragments` and `line`, and then the whole
//! list through `counts`, `strays`, `sections` and `doubts`.

mod columns;
mod counts;
mod doubts;
mod fragments;
mod line;
mod markup;
mod sections;
mod strays;
mod tokens;
mod words;
mod ydk;

pub(super) use ydk::is_ydk_heading;

use super::{CARD_LIMIT, Deck, NameIndex, Section};
use crate::files::{FileError, excerpt};
use words::Heading;

/// Of lines, and of the cards, headings and remarks in them. Blank lines and comments are free.
const ITEM_LIMIT: usize = 5 * CARD_LIMIT;
/// In bytes, once its markup is gone. A whole deck on one line takes a tenth of this.
const LINE_LIMIT: usize = 20_000;
/// The most copies of a card that a list is likely to mean.
const PLAYSET: usize = 3;

/// A line, or a part of one, without its markup.
struct Row {
    number: usize,
    text: String,
    /// Something that was taken from it may have said where its card belongs.
    is_unclear: bool,
}

/// One thing that a line says.
struct Line {
    number: usize,
    /// For quoting.
    text: String,
    item: Item,
}

enum Item {
    /// A blank line or a rule.
    Break,
    Heading(Heading),
    /// A heading with cards after it on its line, which may be all that it heads.
    Prefix(Section),
    Card(Listed),
    /// A count on a line of its own.
    Count(usize),
    /// Words that name no known card, and the card that they would be.
    Stray(Look, Listed),
}

#[derive(Default, Clone)]
struct Listed {
    name: Option<String>,
    passcode: Option<u32>,
    /// As in `Name [Set]`.
    set: Option<String>,
    /// Those that may be its count, of which `counts` leaves one at most.
    numbers: Vec<Number>,
    /// Where its own line puts it.
    section: Option<Section>,
    has_remark: bool,
    /// As in `-1 Name`, which is a change to the deck unless the list has dashes for bullets.
    has_a_minus: bool,
    is_unclear: bool,
}

#[derive(Clone, Copy)]
struct Number {
    value: usize,
    form: Form,
    is_before_the_card: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// `3x`, `x3` or `3 copies`.
    Marked,
    /// `3.`, `3)` or `#3`, as a list's items are numbered.
    Ordinal,
    /// With only a space between it and the name, of which it could be a part.
    Spaced,
    /// In brackets, or in a cell of its own.
    Apart,
}

/// What stray words look like.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Comment,
    /// A sentence, or words that end in a colon.
    Remark,
    /// A title, a heading or a card.
    Name,
    /// A name with a count, or with a known name in it.
    Card,
}

impl Line {
    fn card(&self) -> Option<&Listed> {
        if let Item::Card(card) = &self.item { Some(card) } else { None }
    }
}

impl Listed {
    fn copies(&self) -> usize {
        self.numbers.first().map_or(1, |number| number.value)
    }
}

pub(super) fn parse(file: &str, text: &str, names: &NameIndex) -> Result<Deck, FileError> {
    let fault = |(line, cause): (usize, String)| FileError::new(file, cause).on_line(line);
    let dialect = ydk::Dialect::of(text);
    let mut lines = lines(text, &dialect, names).map_err(fault)?;
    let mut deck = Deck { source: ydk::source(text), ..Deck::default() };
    counts::close_up(&mut lines);
    counts::join_lone(&mut lines, &mut deck);
    strays::sort_out(&mut lines, &mut deck, names);
    counts::choose(&mut lines, &mut deck);
    sections::place(&lines, dialect.has_headings, &mut deck, names).map_err(fault)?;
    deck.doubts.sort_by_key(|(line, _)| *line);
    if deck.entries().next().is_none() && !(deck.skipped.is_empty() && dialect.has_headings) {
        let cause = "it lists no cards; a deck is a .ydk file, a ydke:// link, or lines of a count and a card's name";
        return Err(FileError::new(file, cause).on_line(deck.skipped.first().map_or(1, |(line, _)| *line)));
    }
    Ok(deck)
}

/// Fails with a line and a cause.
fn lines(text: &str, dialect: &ydk::Dialect, names: &NameIndex) -> Result<Vec<Line>, (usize, String)> {
    let too_long = |line| (line, format!("it has more lines than the limit of {ITEM_LIMIT}"));
    let rows: Vec<_> = markup::rows(text).collect();
    if let Some(row) = rows.iter().filter(|row| !row.text.is_empty() && !row.text.starts_with('#')).nth(ITEM_LIMIT) {
        return Err(too_long(row.number));
    }
    let (mut lines, mut items) = (Vec::<Line>::new(), 0);
    for Row { number, text, is_unclear } in columns::unfold(&rows, names) {
        if text.len() > LINE_LIMIT && !text.starts_with('#') {
            return Err((number, format!("this line is longer than the limit of {LINE_LIMIT} bytes")));
        }
        let said = dialect.read(&text).map_err(|cause| (number, cause))?.unwrap_or_else(|| line::read(&text, names));
        for mut item in said {
            // A run of comments says no more than its first, nor one of blank lines than its first few.
            let mut latest = lines.iter().rev().map(|line| &line.item);
            match &mut item {
                Item::Break if latest.clone().take(4).all(|it| matches!(it, Item::Break)) => continue,
                Item::Stray(Look::Comment, _)
                    if matches!(latest.next(), Some(Item::Stray(Look::Comment, _))) && !words::mentions_side(&text) =>
                {
                    continue;
                }
                Item::Break => {}
                Item::Card(card) => (card.is_unclear, items) = (card.is_unclear || is_unclear, items + 1),
                _ => items += 1,
            }
            if items > ITEM_LIMIT {
                return Err(too_long(number));
            }
            lines.push(Line { number, text: excerpt(text.trim()).replace('\t', " "), item });
        }
    }
    Ok(lines)
}
