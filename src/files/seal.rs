//! The note by which an export is known again. It holds a checksum of the rest, so any later change breaks it.

use std::path::Path;

use super::has_extension;

const WORDS: &str = "Spellspeed export ";

#[derive(Clone, Copy)]
enum Kind {
    Png,
    Gif,
    Pdf,
    Markup,
    Ydk,
    Ron,
}

const KINDS: [(&str, Kind); 7] = [
    ("png", Kind::Png),
    ("gif", Kind::Gif),
    ("pdf", Kind::Pdf),
    ("svg", Kind::Markup),
    ("md", Kind::Markup),
    ("ydk", Kind::Ydk),
    ("ron", Kind::Ron),
];

impl Kind {
    fn of(path: &Path) -> Option<Self> {
        KINDS.into_iter().find(|(extension, _)| has_extension(path, extension)).map(|(_, kind)| kind)
    }

    /// The format's own kind of comment. Its length does not depend on the checksum.
    fn note(self, checksum: u32) -> Vec<u8> {
        // In letters, since a deck reader may take eight digits for a passcode.
        let letters: String = (0..8).map(|digit| char::from(b'a' + (checksum >> (4 * digit) & 15) as u8)).collect();
        let text = format!("{WORDS}{letters}");
        match self {
            Self::Png => {
                let chunk = format!("tEXtSoftware\0{text}").into_bytes();
                [&(chunk.len() as u32 - 4).to_be_bytes()[..], &chunk, &crc32fast::hash(&chunk).to_be_bytes()].concat()
            }
            Self::Gif => [&[0x21, 0xFE, text.len() as u8], text.as_bytes(), &[0]].concat(),
            Self::Pdf => format!("% {text}\n").into_bytes(),
            Self::Markup => format!("\n<!-- {text} -->\n").into_bytes(),
            Self::Ydk => format!("#{text}\n").into_bytes(),
            Self::Ron => format!("// {text}\n").into_bytes(),
        }
    }

    /// Where the note goes, so that no reader of the format minds it.
    fn place(self, plain: &[u8]) -> usize {
        match self {
            // Before the closing chunk or byte.
            Self::Png => plain.len().saturating_sub(12),
            Self::Gif => plain.len().saturating_sub(1),
            // After the table of offsets, which it would otherwise put out.
            Self::Pdf => last(plain, b"startxref").unwrap_or(plain.len()),
            // Simulators expect only passcodes after `#main`.
            Self::Ydk => last(plain, b"#main\n").unwrap_or(0),
            Self::Markup | Self::Ron => plain.len(),
        }
    }

    fn sealed(self, plain: &[u8]) -> Vec<u8> {
        let (before, after) = plain.split_at(self.place(plain));
        [before, &self.note(crc32fast::hash(plain)), after].concat()
    }
}

fn last(bytes: &[u8], words: &[u8]) -> Option<usize> {
    bytes.windows(words.len()).rposition(|window| window == words)
}

/// A kind of file that is no export stays as it is.
pub(super) fn sealed(path: &Path, plain: &[u8]) -> Vec<u8> {
    Kind::of(path).map_or_else(|| plain.to_vec(), |kind| kind.sealed(plain))
}

/// Whether these bytes are just as `sealed` gave them.
pub(super) fn is_sealed(path: &Path, bytes: &[u8]) -> bool {
    let opened = |kind: Kind| {
        let note = kind.note(0);
        let start = last(bytes, WORDS.as_bytes())?.checked_sub(last(&note, WORDS.as_bytes())?)?;
        Some([&bytes[..start], bytes.get(start + note.len()..)?].concat())
    };
    Kind::of(path).is_some_and(|kind| opened(kind).is_some_and(|plain| kind.sealed(&plain) == bytes))
}
