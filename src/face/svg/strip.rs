//! Takes out of an SVG what does not draw it: comments, metadata, the drawing program's own notes, and the metadata of
//! the pictures that it embeds.

use std::io::Write;
use std::ops::Range;

use base64::prelude::{BASE64_STANDARD, BASE64_STANDARD_NO_PAD, Engine};
use resvg::usvg::roxmltree::{NS_XML_URI, Node};

use super::{damaged, document, source};

const DRAWN: [&str; 3] = ["http://www.w3.org/2000/svg", "http://www.w3.org/1999/xlink", NS_XML_URI];
const BASE64: &str = ";base64,";

/// What takes the metadata out of an embedded picture.
type Inner<'a> = &'a dyn Fn(&[u8]) -> Result<Vec<u8>, String>;

/// `None` if it is no SVG.
pub fn without_metadata(bytes: &[u8], inner: Inner) -> Option<Result<Vec<u8>, String>> {
    let text = source(bytes)?.and_then(|text| without_notes(text.trim_start()));
    let text = text.and_then(|text| with_bare_pictures(&text, inner));
    Some(text.and_then(|text| if bytes.starts_with(&[0x1F, 0x8B]) { packed(&text) } else { Ok(text.into_bytes()) }))
}

fn packed(text: &str) -> Result<Vec<u8>, String> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(text.as_bytes()).and_then(|()| encoder.finish()).map_err(damaged)
}

/// It also writes each `data:` address in base64, for `with_bare_pictures` to find.
fn without_notes(text: &str) -> Result<String, String> {
    let is_foreign = |namespace: Option<&str>| namespace.is_some_and(|namespace| !DRAWN.contains(&namespace));
    let is_note = |node: Node| {
        node.is_comment() || node.is_pi() || node.has_tag_name("metadata") || is_foreign(node.tag_name().namespace())
    };
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    // The declaration may name an encoding that the text no longer has.
    edits.extend(text.find("?>").filter(|_| text.starts_with("<?xml ")).map(|end| (0..end + 2, String::new())));
    for node in document(text)?.descendants() {
        edits.extend(is_note(node).then(|| (node.range(), String::new())));
        for attribute in node.attributes() {
            let address = attribute.value().trim().strip_prefix("data:").and_then(|address| address.split_once(','));
            if is_foreign(attribute.namespace()) {
                edits.push((attribute.range(), String::new()));
            } else if let Some((kind, data)) = address.filter(|_| attribute.name() == "href") {
                let data = match kind.trim_end().to_lowercase().ends_with("base64") {
                    true => {
                        data.replace(|letter: char| !letter.is_ascii_alphanumeric() && !"+/=%".contains(letter), "")
                    }
                    false => BASE64_STANDARD.encode(unescaped(data)),
                };
                let kind = kind.split(|letter: char| !letter.is_ascii_alphanumeric() && !"/+".contains(letter)).next();
                edits.push((attribute.range_value(), format!("data:{}{BASE64}{data}", kind.unwrap_or_default())));
            }
        }
    }
    let (mut bare, mut done) = (String::new(), 0);
    // An edit inside what has been taken out is passed over.
    for (range, new) in edits {
        if let Some(between) = text.get(done..range.start) {
            bare.extend([between, &new]);
            done = range.end;
        }
    }
    Ok(bare + text.get(done..).unwrap_or_default())
}

/// A picture may be anywhere in the text: in an address, a style sheet or an entity.
fn with_bare_pictures(text: &str, inner: Inner) -> Result<String, String> {
    let mut pieces = text.split(BASE64);
    let mut bare = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (data, rest) = piece.split_at(piece.find(['"', '\'', ')', '<']).unwrap_or(piece.len()));
        let is_font =
            bare.rsplit("data:").next().is_some_and(|kind| ["font", "woff"].iter().any(|it| kind.contains(it)));
        let data = if is_font {
            data.to_owned()
        } else {
            let mut digits = unescaped(data);
            digits.retain(|digit| !digit.is_ascii_whitespace() && *digit != b'=');
            let picture = BASE64_STANDARD_NO_PAD.decode(digits).map_err(damaged).and_then(|picture| inner(&picture));
            BASE64_STANDARD.encode(picture.map_err(|cause| format!("a picture inside it cannot be read: {cause}"))?)
        };
        bare.extend([BASE64, &data, rest]);
    }
    Ok(bare)
}

/// With a byte for each `%xx`.
fn unescaped(address: &str) -> Vec<u8> {
    let mut pieces = address.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        let escape = piece.split_at_checked(2).and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'%', piece));
        bytes.push(byte);
        bytes.extend(rest.as_bytes());
    }
    bytes
}
