//! The one error for anything wrong with a file.

use std::path::Path;
use std::{fmt, io};

/// Shown as `file:line:column: cause`, which editors and terminals can follow.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FileError {
    pub file: String,
    /// From 1.
    pub line: Option<usize>,
    /// From 1, in characters.
    pub column: Option<usize>,
    pub cause: String,
}

impl FileError {
    pub fn new(file: impl AsRef<Path>, cause: impl Into<String>) -> Self {
        Self { file: file.as_ref().display().to_string(), line: None, column: None, cause: cause.into() }
    }

    /// `limit` is in bytes.
    pub fn too_large(file: impl AsRef<Path>, limit: u64) -> Self {
        Self::new(file, format!("it is larger than the limit of {} MB", limit.div_ceil(1 << 20)))
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub fn at(self, line: usize, column: usize) -> Self {
        Self { line: Some(line), column: Some(column), ..self }
    }

    /// Points at a byte offset in the file's text.
    pub(super) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, last_line.chars().count() + 1)
    }

    pub fn io(file: impl AsRef<Path>, error: &io::Error) -> Self {
        let cause = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file or folder",
            io::ErrorKind::PermissionDenied => "permission is denied",
            io::ErrorKind::StorageFull => "the disk is full",
            io::ErrorKind::QuotaExceeded => "your share of the disk is full",
            io::ErrorKind::FileTooLarge => "the system allows no file so large",
            io::ErrorKind::ReadOnlyFilesystem => "the disk is read-only",
            io::ErrorKind::NotADirectory => "a part of its path is a file, not a folder",
            _ => return Self::new(file, error.to_string()),
        };
        Self::new(file, cause)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_printable(f, &self.file)?;
        for number in [self.line, self.column].into_iter().flatten() {
            write!(f, ":{number}")?;
        }
        f.write_str(": ")?;
        write_printable(f, &self.cause)
    }
}

impl std::error::Error for FileError {}

/// Text from a file, cut to a length that a message can quote.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(120) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A cause may quote the file, whose control characters must not reach a terminal.
fn write_printable(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    text.chars().try_for_each(|c| {
        if c.is_control() && c != '\n' { write!(f, "{}", c.escape_debug()) } else { write!(f, "{c}") }
    })
}
