//! A spreadsheet saved as text: its separator and its header are found, and its rows keep their line numbers.

use std::cell::Cell;

use super::records::{MOST_COLUMNS, RawRow, records};
use crate::files::{FileError, excerpt};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many rows may stand above the header.
const HEADER_WITHIN: usize = 50;
const MOST_ROWS: usize = 5000;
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

pub struct Row {
    pub line: usize,
    /// Those that are not blank.
    cells: Vec<Filled>,
}

struct Filled {
    index: usize,
    column: Option<Column>,
    text: String,
    is_used: Cell<bool>,
}

impl Row {
    pub fn cells(&self, column: Column) -> impl Iterator<Item = &str> {
        let own = self.cells.iter().filter(move |cell| cell.column == Some(column));
        own.inspect(|cell| cell.is_used.set(true)).map(|cell| cell.text.as_str())
    }

    /// The first, of a column that holds one value.
    pub fn cell(&self, column: Column) -> Option<&str> {
        let first = self.cells(column).next()?;
        self.cells
            .iter()
            .filter(|it| it.column == Some(column) && it.text == first)
            .for_each(|it| it.is_used.set(true));
        Some(first)
    }

    /// The place and text of each cell that nothing has asked for. A dash or a zero only says that it has no value.
    pub fn unused(&self) -> impl Iterator<Item = (usize, &str)> {
        let says_nothing = |cell: &Filled| {
            cell.column.is_some() && ["-", "–", "—", "0", "n/a", "none"].contains(&cell.text.to_lowercase().as_str())
        };
        let unused = self.cells.iter().filter(move |cell| !cell.is_used.get() && !says_nothing(cell));
        unused.map(|cell| (cell.index, cell.text.as_str()))
    }
}

pub struct Spreadsheet {
    pub rows: Vec<Result<Row, FileError>>,
    pub headings: Vec<String>,
    /// The places of the headings that mean nothing here.
    pub ignored: Vec<usize>,
}

pub fn read(file: &str, text: &str) -> Result<Spreadsheet, FileError> {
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
    // Beside a name, a title is something else, such as an epithet.
    let is_title = |cell: &str| cell.to_lowercase().contains("title");
    let has_a_name = header.cells.iter().any(|cell| Column::headed(cell) == Some(Column::Name) && !is_title(cell));
    let column = |cell: &String| Column::headed(cell).filter(|_| !(has_a_name && is_title(cell)));
    let columns: Vec<_> = header.cells.iter().map(column).collect();

    let row = |RawRow { line, cells, runs_on }| {
        let fault = |cause: &str| Err(FileError::new(file, cause).on_line(line));
        if runs_on {
            fault("a quote opens in this row and never closes, so the rows after it cannot be read")
        } else if cells.iter().skip(columns.len()).any(|cell| !cell.is_empty()) {
            fault("it has more cells than the header; put quotes around a cell that holds the separator")
        } else if cells.iter().any(|cell| cell.chars().nth(LONGEST_CELL).is_some()) {
            fault(&format!("it has a cell longer than the limit of {LONGEST_CELL} characters"))
        } else {
            let filled = columns.iter().zip(cells).enumerate().filter(|(_, (_, text))| !text.is_empty());
            let cells = filled.map(|(index, (&column, text))| Filled { index, column, text, is_used: false.into() });
            Ok(Row { line, cells: cells.collect() })
        }
    };
    let body = records(text, separator).skip(index + 1).filter(|record| record.cells != header.cells);
    let rows: Vec<_> = body.take(MOST_ROWS + 1).map(row).collect();
    if rows.len() > MOST_ROWS {
        return Err(FileError::new(file, format!("it has more rows than the limit of {MOST_ROWS}")));
    }
    let ignored = (0..columns.len()).filter(|&at| columns[at].is_none() && !header.cells[at].is_empty()).collect();
    Ok(Spreadsheet { rows, ignored, headings: header.cells.iter().map(|cell| excerpt(cell)).collect() })
}
