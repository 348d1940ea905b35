//! A spreadsheet saved as text: its separator and its header are found, and its rows keep their line numbers.

use csv_core::{ReadFieldResult, ReaderBuilder};
use unicode_normalization::UnicodeNormalization;

use crate::files::FileError;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows may stand above the header.
const HEADER_WITHIN: usize = 50;
const MOST_ROWS: usize = 5000;
/// Spreadsheets may pad a row with thousands of blank cells, so only filled ones past this are a fault.
const MOST_COLUMNS: usize = 500;
/// In characters. No spreadsheet program's cell holds more.
const LONGEST_CELL: usize = 50_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    Passcode,
    /// Any column of words such as "Spell", "Quick-Play", "DARK" or "Dragon / Tuner". Sheets divide them many ways.
    Class,
    Level,
    Atk,
    Def,
    Materials,
    Abilities,
    Text,
    Flavour,
}

impl Column {
    fn headed(heading: &str) -> Option<Self> {
        let letters: String = heading.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
        Some(match letters.strip_prefix("card").unwrap_or(&letters) {
            "name" | "title" => Self::Name,
            "passcode" | "password" => Self::Passcode,
            "kind" | "type" | "types" | "typeline" | "category" | "monstertype" | "race" | "frame" | "subtype"
            | "property" | "traits" | "attribute" | "attr" => Self::Class,
            "level" | "rank" | "levelrank" | "lv" | "lvl" | "stars" => Self::Level,
            "atk" | "attack" => Self::Atk,
            "def" | "defense" | "defence" => Self::Def,
            "materials" => Self::Materials,
            "abilities" => Self::Abilities,
            "text" | "effect" | "effecttext" | "description" | "desc" => Self::Text,
            "flavor" | "flavour" | "flavortext" | "flavourtext" => Self::Flavour,
            _ => return None,
        })
    }
}

struct Record {
    line: usize,
    cells: Vec<String>,
    /// A quote opens in it and takes in the rest of the file.
    runs_on: bool,
}

pub struct Row {
    pub line: usize,
    cells: Vec<(Column, String)>,
}

impl Row {
    /// Those that are not blank.
    pub fn cells(&self, column: Column) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(move |(its, text)| *its == column && !text.is_empty()).map(|(_, text)| text.as_str())
    }

    pub fn cell(&self, column: Column) -> Option<&str> {
        self.cells(column).next()
    }
}

pub struct Table {
    pub rows: Vec<Result<Row, FileError>>,
    /// The headings that mean nothing here.
    pub ignored: Vec<String>,
}

pub fn read(file: &str, text: &str) -> Result<Table, FileError> {
    let header = |separator: u8| {
        records(text, separator).take(HEADER_WITHIN).enumerate().find_map(|(index, record)| {
            let known: Vec<_> = record.cells.iter().filter_map(|cell| Column::headed(cell)).collect();
            (known.len() > 1 && known.contains(&Column::Name)).then_some((known.len(), separator, index, record))
        })
    };
    let no_header = || FileError::new(file, "it has no header row, such as: Name, Type, Attribute, Level, ATK, DEF");
    let best = SEPARATORS.into_iter().filter_map(header).max_by_key(|(known, ..)| *known);
    let (_, separator, index, header) = best.ok_or_else(no_header)?;
    if header.cells.len() > MOST_COLUMNS {
        let cause = format!("it has more columns than the limit of {MOST_COLUMNS}");
        return Err(FileError::new(file, cause).on_line(header.line));
    }
    let columns: Vec<_> = header.cells.iter().map(|cell| Column::headed(cell)).collect();

    let row = |Record { line, cells, runs_on }| {
        let fault = |cause: &str| Err(FileError::new(file, cause).on_line(line));
        if runs_on {
            fault("a quote opens in this row and never closes, so the rows after it cannot be read")
        } else if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            fault("it has more cells than the header; put quotes around a cell that holds the separator")
        } else if cells.iter().any(|cell| cell.chars().nth(LONGEST_CELL).is_some()) {
            fault(&format!("it has a cell longer than the limit of {LONGEST_CELL} characters"))
        } else {
            let cells = columns.iter().zip(cells).filter_map(|(column, cell)| Some(((*column)?, cell)));
            Ok(Row { line, cells: cells.collect() })
        }
    };
    let body = records(text, separator).skip(index + 1).filter(|record| record.cells != header.cells);
    let rows: Vec<_> = body.take(MOST_ROWS + 1).map(row).collect();
    if rows.len() > MOST_ROWS {
        return Err(FileError::new(file, format!("it has more rows than the limit of {MOST_ROWS}")));
    }
    let ignored = header.cells.into_iter().filter(|cell| !cell.is_empty() && Column::headed(cell).is_none());
    Ok(Table { rows, ignored: ignored.collect() })
}

/// Pasted text brings no-break spaces, and accents apart from their letters. Either would make a name another one.
fn cleaned(cell: &str) -> String {
    let cell = cell.trim();
    if cell.is_ascii() { cell.to_owned() } else { cell.replace('\u{a0}', " ").nfc().collect() }
}

/// Those with something in them.
fn records(text: &str, separator: u8) -> impl Iterator<Item = Record> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rest, mut line, mut buffer) = (text.as_bytes(), 1, vec![0; text.len() + 1]);
    let breaks = |bytes: &[u8]| bytes.iter().filter(|byte| **byte == b'\n').count();
    let next = move || {
        let first_line = line + rest.iter().take_while(|byte| **byte == b'\n').count();
        let (mut cells, mut filled, mut field) = (Vec::new(), 0, rest);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut buffer[filled..]);
            (line, filled, rest) = (line + breaks(&rest[..read]), filled + written, &rest[read..]);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                ReadFieldResult::Field { record_end } => {
                    let cell = String::from_utf8_lossy(&buffer[..filled]);
                    // One filled cell past the limit is kept, to show that there are too many.
                    if cells.len() < MOST_COLUMNS || cells.len() == MOST_COLUMNS && !cell.trim().is_empty() {
                        cells.push(cleaned(&cell));
                    }
                    if record_end {
                        let raw = field[..field.len() - rest.len()].trim_ascii_start();
                        let odd_quotes = raw.iter().filter(|byte| **byte == b'"').count() % 2 == 1;
                        return Some(Record { line: first_line, cells, runs_on: raw.starts_with(b"\"") && odd_quotes });
                    }
                    (filled, field) = (0, rest);
                }
            }
        }
    };
    std::iter::from_fn(next).filter(|record| record.cells.iter().any(|cell| !cell.is_empty()))
}
