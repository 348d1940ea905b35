//! Omega's deck codes: base64 of raw DEFLATE. One byte counts the Main and Extra Deck and one the Side Deck, and
//! little-endian passcodes follow in that order.

use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::deck::{Deck, Entry, Section, link};
use crate::files::FileError;

/// In characters: a code of one card, and more than any code.
const LENGTHS: std::ops::RangeInclusive<usize> = 10..=4000;
/// A word of base64 as long as this is no card's name.
const PLAINLY_A_CODE: usize = 60;

/// `None` if the text holds no code.
pub(super) fn parse(file: &str, text: &str) -> Option<Result<Deck, FileError>> {
    let is_base64 = |c: char| c.is_ascii_alphanumeric() || "+/=-_".contains(c);
    let words =
        text.lines().zip(1..).flat_map(|(line, number)| line.split(move |c| !is_base64(c)).map(move |it| (it, number)));
    let mut found = words.filter_map(|(word, number)| Some((decode(word)?, number)));
    let fault = |cause: &str, line| Some(Err(FileError::new(file, cause).on_line(line)));
    match (found.next(), found.next()) {
        (Some(_), Some((_, line))) => fault("there is more than one Omega code; keep one", line),
        (Some((deck, _)), None) => Some(Ok(deck)),
        (None, _) => {
            let whole = text.trim_matches(|c| !is_base64(c));
            let is_one_word = whole.len() >= PLAINLY_A_CODE && whole.chars().all(is_base64);
            let damaged = || fault("it looks like an Omega code that is damaged or cut short", 1);
            // Mail wraps long lines.
            decode(whole).map(Ok).or_else(|| is_one_word.then(damaged)?)
        }
    }
}

fn decode(code: &str) -> Option<Deck> {
    let packed = LENGTHS.contains(&code.len()).then(|| link::bytes(code))??;
    let bytes = decompress_to_vec_with_limit(&packed, *LENGTHS.end()).ok()?;
    let (&[main, side], rest) = bytes.split_first_chunk()?;
    let (main, side) = (usize::from(main), usize::from(side));
    let (passcodes, odd) = rest.as_chunks();
    // One more passcode may follow: the card on the deck's box.
    if !odd.is_empty() || main + side == 0 || !(main + side..=main + side + 1).contains(&passcodes.len()) {
        return None;
    }
    let mut deck = Deck::default();
    for (index, &passcode) in passcodes.iter().take(main + side).enumerate() {
        let entry = Entry { passcode: Some(u32::from_le_bytes(passcode)), ..Entry::default() };
        deck.add(if index < main { Section::Main } else { Section::Side }, entry, 1).ok()?;
    }
    Some(deck)
}
