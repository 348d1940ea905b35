//! Cuts separated text into rows of cells, each with its line.

use csv_core::{ReadFieldResult, ReaderBuilder};
use unicode_normalization::UnicodeNormalization;

/// Spreadsheets may pad a row with thousands of blank cells, so only filled ones past this are a fault.
pub const MOST_COLUMNS: usize = 500;

pub struct RawRow {
    pub line: usize,
    pub cells: Vec<String>,
    /// A quote opens in it and takes in the rows after it.
    pub runs_on: bool,
}

/// Whether a cell that starts with a quote is wrapped in quotes, as a spreadsheet writes one. If not, as in
/// `"Moth" monsters`, its quotes are its own.
fn is_wrapped(raw: &str) -> bool {
    let inner = raw.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.is_some_and(|inner| !inner.replace("\"\"", "").contains('"'))
}

/// Pasted text brings no-break spaces, and accents apart from their letters. Either would make a name another one.
fn cleaned(cell: &str) -> String {
    let cell = cell.trim();
    if cell.is_ascii() { cell.to_owned() } else { cell.replace('\u{a0}', " ").nfc().collect() }
}

/// Those with something in them.
pub fn records(text: &str, separator: u8) -> impl Iterator<Item = RawRow> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();
    let (mut rest, mut line, mut buffer) = (text.as_bytes(), 1, vec![0; text.len() + 1]);
    let breaks = |bytes: &[u8]| bytes.iter().filter(|byte| **byte == b'\n').count();
    let next = move || {
        let first_line = line + rest.iter().take_while(|byte| **byte == b'\n').count();
        let (mut cells, mut filled, mut field, mut runs_on) = (Vec::new(), 0, rest, false);
        loop {
            let (result, read, written) = reader.read_field(rest, &mut buffer[filled..]);
            (line, filled, rest) = (line + breaks(&rest[..read]), filled + written, &rest[read..]);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                ReadFieldResult::Field { record_end } => {
                    let raw = String::from_utf8_lossy(&field[..field.len() - rest.len() - usize::from(!record_end)]);
                    let raw = raw.trim_start_matches('\n').trim_end();
                    let is_own = raw.starts_with('"') && !is_wrapped(raw);
                    runs_on |= is_own && (raw.contains('\n') || raw.matches('"').count() == 1);
                    let cell = if is_own { raw.into() } else { String::from_utf8_lossy(&buffer[..filled]) };
                    // One filled cell past the limit is kept, to show that there are too many.
                    if cells.len() < MOST_COLUMNS || cells.len() == MOST_COLUMNS && !cell.trim().is_empty() {
                        cells.push(cleaned(&cell));
                    }
                    if record_end {
                        return Some(RawRow { line: first_line, cells, runs_on });
                    }
                    (filled, field) = (0, rest);
                }
            }
        }
    };
    std::iter::from_fn(next).filter(|record| record.cells.iter().any(|cell| !cell.is_empty()))
}
