//! Turns bytes into text, whichever editor saved them.

use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use super::FileError;

/// How many bytes the guess is made from, past the ASCII that starts a file. It is slow on a whole large one.
const SAMPLE: usize = 1 << 16;
/// The guess takes a country's domain as its hint. A Western one keeps a lone `ï` or `£` in Windows-1252.
const WESTERN: &[u8] = b"fr";

/// Decodes UTF-8, UTF-16 with a byte order mark, or the code page that the text looks like. Every line ends in `\n`.
pub fn decode(file: impl AsRef<Path>, bytes: &[u8]) -> Result<String, FileError> {
    let (text, encoding, damaged) = code_page(bytes).unwrap_or(UTF_8).decode(bytes);
    // Joining files leaves byte order marks inside, and DOS editors end a file with Ctrl-Z.
    let mut text = text.trim_end_matches('\u{1a}').replace('\u{feff}', "");
    if text.contains('\r') {
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    }
    if text.contains('\0') {
        let cause = "it is not a text file, or else is UTF-32 or UTF-16 without a byte order mark; save text as UTF-8";
        return Err(FileError::new(file, cause));
    }
    if damaged {
        let offset = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let cause = format!("it reads as {} but is damaged or cut short here", encoding.name());
        return Err(FileError::new(file, cause).at_offset(&text, offset));
    }
    Ok(text)
}

/// The guess, for bytes that are not Unicode.
pub fn code_page(bytes: &[u8]) -> Option<&'static Encoding> {
    if Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok() {
        return None;
    }
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    Some(detector.guess(Some(WESTERN), Utf8Detection::Deny))
}
