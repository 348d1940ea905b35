//! DuelingBook's XML: `<deck name>` holds `<main>`, `<side>` and `<extra>`, with one `<card passcode>` a copy.

use std::error::Error;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::{passcode, unfenced};
use crate::deck::{Deck, NameIndex, Section};
use crate::files::{FileError, excerpt};

pub(super) fn is_xml(text: &str) -> bool {
    let text = unfenced(text).trim_start();
    ["<?xml", "<deck>", "<deck "].iter().any(|start| text.starts_with(start))
}

pub(super) fn parse(file: &str, text: &str, names: &NameIndex) -> Result<Deck, FileError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    let line = |reader: &Reader<_>| {
        text.bytes().take(reader.buffer_position() as usize).filter(|&byte| byte == b'\n').count() + 1
    };
    let read = read(&mut reader, line, names);
    read.map_err(|cause| FileError::new(file, excerpt(&cause.to_string())).on_line(line(&reader)))
}

fn read<'a>(
    reader: &mut Reader<&'a [u8]>,
    line: impl Fn(&Reader<&'a [u8]>) -> usize,
    names: &NameIndex,
) -> Result<Deck, Box<dyn Error>> {
    let damaged = |error: quick_xml::Error| format!("its XML is damaged or cut short: {error}");
    let (mut deck, mut section) = (None, None);
    loop {
        match (reader.read_event().map_err(damaged)?, &mut deck) {
            (Event::Start(tag), None) if tag.name().as_ref() == b"deck" => {
                deck = Some(Deck { name: excerpt(&attribute(&tag, "name")?), ..Deck::default() });
            }
            (Event::Start(_) | Event::Eof, None) => return Err("its XML holds no <deck>".into()),
            (Event::Start(tag), Some(deck)) => match tag.name().as_ref() {
                b"main" => section = Some(Section::Main),
                b"extra" => section = Some(Section::Extra),
                b"side" => section = Some(Section::Side),
                b"card" => {
                    let section = section.ok_or("this card is not in <main>, <extra> or <side>")?;
                    let passcode = passcode(&attribute(&tag, "passcode")?)?;
                    let written = reader.read_text(tag.name()).map_err(damaged)?.decode()?;
                    let bare = written.trim().trim_start_matches("<![CDATA[").trim_end_matches("]]>");
                    // A bare `&` in a name is no reason to refuse the deck.
                    let name = unescape(bare).unwrap_or(bare.into());
                    let name = Some(name.trim()).filter(|name| !name.is_empty());
                    deck.add_written(section, (name, passcode), 1, line(reader), names)?;
                }
                _ => {}
            },
            (Event::End(tag), Some(deck)) => match tag.name().as_ref() {
                b"deck" => return Ok(std::mem::take(deck)),
                b"main" | b"extra" | b"side" => section = None,
                _ => {}
            },
            (Event::Eof, Some(_)) => return Err("its XML is cut short: it has no </deck>".into()),
            _ => {}
        }
    }
}

/// Blank if the tag lacks it.
fn attribute(tag: &BytesStart, name: &str) -> Result<String, Box<dyn Error>> {
    let Some(attribute) = tag.try_get_attribute(name)? else { return Ok(String::new()) };
    let written = String::from_utf8_lossy(&attribute.value);
    Ok(unescape(&written).map_or_else(|_| written.to_string(), Into::into))
}
