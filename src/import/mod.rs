//! Turns a spreadsheet of cards, saved as CSV, into a card file.

pub(crate) mod records;
mod row;
mod table;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use crate::card::load::{self, Written};
use crate::card::{Home, Pool, passcode};
use crate::files::{self, FileError};
use table::{Column, Row};

#[derive(Debug)]
pub struct Import {
    /// The card file, with every good row.
    pub source: String,
    pub cards: usize,
    /// The rows that are left out, in order.
    pub faults: Vec<FileError>,
    pub warnings: Vec<FileError>,
}

struct Made {
    written: Written,
    entry: row::Entry,
}

/// What the sheet's rows have used so far.
struct Taken {
    passcodes: HashSet<u32>,
    /// By the name in lower case: as it was written, and on which line.
    names: HashMap<String, (String, usize)>,
}

/// Imports a CSV file, with a warning if its encoding had to be guessed.
pub fn import_file(path: &Path, pool: &Pool) -> Result<Import, FileError> {
    let bytes = files::read_bytes(path, files::TEXT_LIMIT)?;
    if matches!(bytes[..], [b'P', b'K', 3, 4, ..] | [0xD0, 0xCF, 0x11, 0xE0, ..]) {
        return Err(FileError::new(path, "it is a spreadsheet program's own file; save it as CSV"));
    }
    let text = files::decode(path, &bytes)?;
    let guessed = files::code_page(&bytes).zip(text.lines().zip(1..).find(|(line, _)| !line.is_ascii()));
    let warning = guessed.map(|(encoding, (_, number))| {
        let (encoding, words) = (encoding.name(), telling_words(&text));
        let cause = format!("it is not UTF-8, and was read as {encoding}; if {words} is wrong, save it as UTF-8");
        FileError::new(path, cause).on_line(number)
    });
    let mut found = import(&path.display().to_string(), &text, pool)?;
    found.warnings.splice(0..0, warning);
    Ok(found)
}

/// The first few words that each show a new letter beyond ASCII. One is not enough, since code pages share some letters.
fn telling_words(text: &str) -> String {
    let mut seen = HashSet::new();
    let words = text.split(|c: char| c.is_ascii_whitespace() || ",;|\"".contains(c));
    let telling = words.filter(|word| word.chars().filter(|&c| !c.is_ascii() && seen.insert(c)).count() > 0);
    telling.take(6).map(|word| format!("\"{}\"", files::excerpt(word))).collect::<Vec<_>>().join(" or ")
}

/// `pool` holds the cards that the new ones will join.
pub fn import(file: &str, text: &str, pool: &Pool) -> Result<Import, FileError> {
    let table = table::read(file, text)?;
    let given = table.rows.iter().flatten().filter_map(|row| row::passcode(row.cell(Column::Passcode)?).ok());
    let mut taken = Taken { passcodes: given.collect(), names: HashMap::new() };
    let (mut made, mut faults) = (Vec::new(), Vec::new());
    // By the column's place: the first line and text that was not used, and how many were not.
    let mut unused = BTreeMap::new();
    for row in &table.rows {
        match row.as_ref().map_err(Clone::clone).and_then(|row| Ok((row, card(file, row, pool, &mut taken)?))) {
            Ok((row, card)) => {
                made.push(card);
                row.unused().for_each(|(column, text)| unused.entry(column).or_insert((row.line, text, 0)).2 += 1);
            }
            Err(fault) => faults.push(fault),
        }
    }
    let mut leave_out = |made: &mut Vec<Made>, found: Vec<FileError>| {
        let lines: HashSet<_> = found.iter().filter(|fault| fault.file == file).map(|fault| fault.line).collect();
        made.retain(|card| !lines.contains(&Some(card.written.line)));
        faults.extend(found);
    };
    let found = judge(&made, pool);
    leave_out(&mut made, found);
    let stranded = load::stranded(&made.iter().map(|card| &card.written).collect::<Vec<_>>(), pool);
    leave_out(&mut made, stranded.into_iter().flatten().collect());
    faults.sort_by_key(|fault| fault.line);

    let ignored = table.ignored.iter().map(|&at| format!("the column \"{}\" is ignored", table.headings[at]));
    let unused = unused.into_iter().filter(|(at, _)| !table.ignored.contains(at)).map(|(at, (line, text, cells))| {
        let heading = Some(&table.headings[at]).filter(|heading| !heading.is_empty());
        let heading = heading.map_or("no heading".to_owned(), |heading| format!("\"{heading}\""));
        let others = if cells > 1 { format!(", like {} more in that column", cells - 1) } else { String::new() };
        let cause = format!("\"{}\" in column {} ({heading}) is ignored{others}", files::excerpt(text), at + 1);
        FileError::new(file, cause).on_line(line)
    });
    let ignored = ignored.map(|cause| FileError::new(file, cause)).chain(unused);
    let idle = made.iter().filter(|card| card.entry.lacks_abilities).map(|Made { written, .. }| {
        let outcome = match written.card.is_playable() {
            true => "it does nothing and prints no text",
            false => "it prints its text but is not playable",
        };
        let cause = format!("{}: it has no abilities, so {outcome}", written.card.name);
        FileError::new(file, cause).on_line(written.line)
    });
    let cards: String = made.iter().map(|card| format!("{},\n", card.entry.source)).collect();
    let source = format!("(\n    version: {},\n    cards: [\n{cards}    ],\n)\n", load::VERSION);
    if source.len() as u64 > files::TEXT_LIMIT {
        let cause = format!("its card file would be larger than the limit of {} MB", files::TEXT_LIMIT >> 20);
        return Err(FileError::new(file, cause));
    }
    Ok(Import { source, cards: made.len(), faults, warnings: ignored.chain(idle).collect() })
}

fn card(file: &str, row: &Row, pool: &Pool, taken: &mut Taken) -> Result<Made, FileError> {
    let name = row.cell(Column::Name).ok_or_else(|| FileError::new(file, "it has no name").on_line(row.line))?;
    let fault = |cause: String| FileError::new(file, format!("{}: {cause}", files::excerpt(name))).on_line(row.line);
    if let Some((other, line)) = taken.names.get(&name.to_lowercase()) {
        return Err(fault(format!("its name is already taken by {other} at {file}:{line}")));
    }
    // A set's card, and one that was built in later, can live beside a namesake.
    let is_rival = |id| matches!(pool.card(id).home, Home::LaidOver | Home::FirstRelease);
    // A card of this name and passcode is an earlier import of the same row, or is being replaced on purpose.
    let holder = |passcode| {
        pool.with_passcode(passcode).filter(|&id| is_rival(id)).map(|id| pool.name(id)).filter(|holder| *holder != name)
    };
    let passcode = match row.cell(Column::Passcode) {
        Some(cell) => row::passcode(cell).map_err(fault)?,
        None => passcode::for_name(name)
            .find(|&code| holder(code).is_none() && !taken.passcodes.contains(&code))
            .unwrap_or_default(),
    };
    if let Some(holder) = holder(passcode) {
        return Err(fault(format!("the passcode {passcode} is already taken by {holder}")));
    }
    if pool
        .named(name)
        .filter(|&id| is_rival(id))
        .map(|id| pool.card(id))
        .is_some_and(|other| !other.is_token() && other.passcode != passcode)
    {
        return Err(fault("another card already has this name".to_owned()));
    }
    let entry = row::entry(row, name, passcode).map_err(fault)?;
    let parsed = load::parse(file, &entry.source).map_err(|error| fault(error.cause))?.pop();
    let written = parsed.ok_or_else(|| fault("it makes no card".to_owned()))?;
    taken.passcodes.insert(passcode);
    taken.names.insert(name.to_lowercase(), (name.to_owned(), row.line));
    Ok(Made { written: Written { line: row.line, ..written }, entry })
}

/// What loading the cards over the pool would find.
fn judge(made: &[Made], pool: &Pool) -> Vec<FileError> {
    load::gather(vec![Written::from_pool(pool), made.iter().map(|card| card.written.clone()).collect()]).1
}
