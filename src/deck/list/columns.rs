//! Tables. A header row says which cells to read, and sections that stand side by side are put one after another.

use super::words::{self, Heading};
use super::{Item, Row, line};
use crate::deck::names::letters;
use crate::deck::{NameIndex, Section};
use crate::import::records::records;

const SEPARATORS: [u8; 4] = *b"\t|;,";
/// In bytes. A longer line is not a table's row.
const LONGEST_ROW: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Name,
    Count,
    Passcode,
    Section,
    /// How many copies a section has.
    CountIn(Section),
    Other,
}

struct Header {
    separator: u8,
    columns: Vec<Column>,
}

pub(super) fn unfold(rows: &[Row], names: &NameIndex) -> Vec<Row> {
    let (mut unfolded, mut header, mut at) = (Vec::new(), None, 0);
    while let Some(row) = rows.get(at) {
        if let Some(found) = Header::of(&row.text) {
            header = Some(found);
        } else if let Some((separator, starts)) = side_by_side(&rows[at..], names) {
            let is_next = |&at: &usize| side_by_side(&rows[at..], names).is_some();
            let end = (at + 1..rows.len()).find(is_next).unwrap_or(rows.len());
            unfolded.extend(one_after_another(&rows[at..end], separator, &starts));
            (header, at) = (None, end - 1);
        } else {
            let read = header.as_ref().and_then(|header| header.read(row));
            unfolded.extend(read.unwrap_or_else(|| vec![Row { text: row.text.clone(), ..*row }]));
        }
        at += 1;
    }
    unfolded
}

fn cells(text: &str, separator: u8) -> Vec<String> {
    if text.len() > LONGEST_ROW || !text.contains(char::from(separator)) {
        return vec![text.to_owned()];
    }
    let text = if separator == b'|' { text.trim().trim_start_matches('|') } else { text };
    records(text, separator).next().map(|record| record.cells).unwrap_or_default()
}

impl Column {
    fn headed(cell: &str) -> Self {
        let letters = letters(cell);
        match letters.strip_prefix("card").filter(|rest| rest.len() > 1).unwrap_or(&letters) {
            "card" | "cards" | "name" | "title" | "karte" | "kartenname" | "carta" | "carte" | "nombre" | "nome"
            | "nom" => Self::Name,
            "qty" | "quantity" | "count" | "copies" | "amount" | "amt" | "anzahl" | "menge" | "cantidad"
            | "quantité" | "quantità" | "quantidade" => Self::Count,
            "passcode" | "password" | "id" | "code" | "serial" | "serialnumber" => Self::Passcode,
            "section" | "board" | "location" | "zone" | "pile" | "part" => Self::Section,
            _ => match words::heading(cell) {
                Some(Heading::Begins(section)) => Self::CountIn(section),
                _ => Self::Other,
            },
        }
    }
}

impl Header {
    fn of(text: &str) -> Option<Self> {
        if text.contains(|c: char| c.is_ascii_digit()) {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let columns: Vec<_> = cells(text, separator).iter().map(|cell| Column::headed(cell)).collect();
            let count = |wanted| columns.iter().filter(|&&column| column == wanted).count();
            let has_a_card = count(Column::Name) == 1 || count(Column::Passcode) == 1 && count(Column::Count) == 1;
            (has_a_card && columns.len() > 1).then_some(Self { separator, columns })
        })
    }

    /// Only the cells that matter, one row for each section. `None` if the row does not fit the header.
    fn read(&self, row: &Row) -> Option<Vec<Row>> {
        let mut cells = cells(&row.text, self.separator);
        // A typed table does not quote a name that has a comma.
        let surplus = cells.len().saturating_sub(self.columns.len());
        if let Some(at) = self.columns.iter().position(|&column| column == Column::Name)
            && self.separator == b','
            && row.text.matches(", ").count() == surplus
            && surplus > 0
        {
            cells[at] = cells[at..=at + surplus].join(", ");
            cells.drain(at + 1..=at + surplus);
        }
        if cells.len() < 2 || cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty()) {
            return None;
        }
        let filled = || self.columns.iter().copied().zip(&cells).filter(|(_, cell)| !cell.is_empty());
        let cell = |wanted| filled().find(|(column, _)| *column == wanted).map(|(_, cell)| cell.as_str());
        let is_passcode = |cell: &&str| cell.len() > 4 && cell.parse::<u32>().is_ok();
        let card: Vec<_> = cell(Column::Name).into_iter().chain(cell(Column::Passcode).filter(is_passcode)).collect();
        let card = Some(card.join("\t"))
            .filter(|card| card.contains(char::is_alphanumeric) && words::heading_line(card).is_none())?;
        let counted = |count: &str, section: Option<Section>, is_unclear: bool| {
            // A spreadsheet may write `3.0`.
            let number = count.trim_matches(['x', 'X', '×', ' ']).parse::<f64>().ok();
            let number = number.filter(|number| number.fract() == 0.0 && *number >= 0.0).map(|number| number as usize);
            let number = number.or_else(|| words::number(count));
            let (count, is_unclear) = (number.unwrap_or(1), is_unclear || number.is_none());
            let section = section.map(|section| section.to_string()).unwrap_or_default();
            Row { number: row.number, text: format!("{count}x\t{card}\t{section}"), is_unclear }
        };
        let says_no = |cell: &str| ["", "0", "no", "n", "false"].contains(&letters(cell).as_str()) && cell.is_ascii();
        let mut by_section = filled().filter(|(_, cell)| !says_no(cell)).filter_map(|(column, cell)| match column {
            Column::CountIn(section) => Some(counted(cell, Some(section), false)),
            _ => None,
        });
        if !self.columns.contains(&Column::Count) {
            return Some(by_section.collect()).filter(|rows: &Vec<_>| !rows.is_empty());
        }
        let section = filled().find_map(|(column, cell)| match (column, words::heading(cell), cell.as_str()) {
            (Column::Section | Column::Other, Some(Heading::Begins(section)), _) => Some(section),
            (Column::Section, _, "M") => Some(Section::Main),
            (Column::Section, _, "E") => Some(Section::Extra),
            (Column::Section, _, "S") => Some(Section::Side),
            _ => None,
        });
        let is_unknown = |(column, cell): (_, &String)| match column {
            Column::Section => words::heading(cell).is_none(),
            _ => column == Column::Other && cell.len() < 30 && words::mentions_side(cell),
        };
        let is_unclear = by_section.next().is_some() || section.is_none() && filled().any(is_unknown);
        Some(vec![counted(cell(Column::Count).unwrap_or_default(), section, is_unclear)])
    }
}

/// If the first row has several headings, with cards side by side under them: its separator, and where each column starts.
fn side_by_side(rows: &[Row], names: &NameIndex) -> Option<(u8, Vec<usize>)> {
    let (header, body) = rows.split_first()?;
    SEPARATORS.into_iter().find_map(|separator| {
        let headings = Some(cells(&header.text, separator)).filter(|cells| cells.len() > 1)?;
        let is_heading = |cell: &str| words::heading(cell).is_some_and(|heading| heading != Heading::Total);
        let starts: Vec<_> = (0..headings.len()).filter(|&at| is_heading(&headings[at])).collect();
        let has_a_card = |cell: &&String| line::read(cell, names).iter().any(|item| matches!(item, Item::Card(_)));
        let cards = |text: &str| cells(text, separator).iter().filter(has_a_card).count();
        if starts.len() < 2 || cards(&header.text) > 0 || !body.iter().take(3).any(|row| cards(&row.text) > 1) {
            return None;
        }
        // A heading may stand over the names, with the counts to its left.
        Some((separator, starts.iter().map(|at| at - starts[0]).collect()))
    })
}

fn one_after_another(rows: &[Row], separator: u8, starts: &[usize]) -> Vec<Row> {
    let rows: Vec<_> = rows.iter().map(|row| (row, cells(&row.text, separator))).collect();
    let mut unfolded = Vec::new();
    for (index, &start) in starts.iter().enumerate() {
        let width = starts.get(index + 1).map_or(usize::MAX, |next| next - start);
        for (row, cells) in &rows {
            let own = cells.iter().skip(start).take(width).map(String::as_str);
            let own: Vec<_> =
                own.filter(|cell| matches!(Column::headed(cell), Column::Other | Column::CountIn(_))).collect();
            unfolded
                .extend(Some(own.join("\t")).filter(|text| !text.trim().is_empty()).map(|text| Row { text, ..**row }));
        }
    }
    unfolded
}
