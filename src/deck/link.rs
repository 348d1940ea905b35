//! `ydke://main!extra!side!` links, in which each part is base64 of little-endian passcodes.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::{Deck, Entry, Section};
use crate::files::{FileError, excerpt};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// The number of the first line that holds a link, and the text from the link onwards.
pub(super) fn find(text: &str) -> Option<(usize, &str)> {
    let lower = text.to_ascii_lowercase();
    let start = ["ydke://", "ydke%3a"].into_iter().filter_map(|scheme| lower.find(scheme)).min()?;
    Some((text[..start].matches('\n').count() + 1, &text[start..]))
}

pub(super) fn parse(link: &str) -> Result<Deck, String> {
    if find(&link[1..]).is_some() {
        return Err("there is more than one ydke:// link; keep one".to_owned());
    }
    let link = percent_decode(link);
    let body = link.get("ydke://".len()..).unwrap_or_default();
    let [main, extra, rest] = body.splitn(3, '!').collect::<Vec<_>>()[..] else {
        return Err("the link is cut short: it should read ydke://main!extra!side!".to_owned());
    };
    // Without the last `!` the Side Deck ends at a space, or at the quote or bracket around the link.
    let end = rest.find('!').or_else(|| rest.find(|c: char| c.is_whitespace() || "\"'`>)]".contains(c)));
    let (side, name) = rest.split_at(end.unwrap_or(rest.len()));
    let name =
        name.lines().next().unwrap_or_default().trim_matches(|c: char| c.is_whitespace() || "!\"'`>".contains(c));
    let has_name = name.contains(char::is_alphanumeric);

    let mut deck = Deck { name: if has_name { excerpt(name) } else { String::new() }, ..Deck::default() };
    for (section, part) in Section::ALL.into_iter().zip([main, extra, side]) {
        for passcode in passcodes(part).ok_or_else(|| format!("the link's {section} is damaged or cut short"))? {
            deck.add(section, Entry { passcode: Some(passcode), ..Entry::default() }, 1)?;
        }
    }
    Ok(deck)
}

/// Mail wraps long lines, and web forms turn `+` into a space.
pub(super) fn bytes(base64: &str) -> Option<Vec<u8>> {
    let joined = base64.lines().map(str::trim_end).collect::<String>();
    BASE64.decode(joined.replace([' ', '-'], "+").replace('_', "/")).ok()
}

fn passcodes(part: &str) -> Option<Vec<u32>> {
    let bytes = bytes(part)?;
    let (whole, rest) = bytes.as_chunks();
    rest.is_empty().then(|| whole.iter().copied().map(u32::from_le_bytes).collect())
}

fn percent_decode(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest))) {
            Some((byte, rest)) => bytes.extend(std::iter::once(byte).chain(rest.bytes())),
            None => bytes.extend(std::iter::once(b'%').chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

impl Deck {
    /// Fails, rather than lose it, on a card that is known only by name.
    pub fn to_link(&self) -> Result<String, FileError> {
        let encode = |part: Vec<u32>| BASE64.encode(part.into_iter().flat_map(u32::to_le_bytes).collect::<Vec<_>>());
        let [main, extra, side] = self.passcodes()?.map(encode);
        Ok(format!("ydke://{main}!{extra}!{side}!"))
    }
}
