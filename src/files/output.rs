//! The one rule for every command that writes: it replaces a picture, PDF or export that Spellspeed wrote and nobody
//! has changed since. Anything else is someone's work, and is replaced only with their leave.

use std::fs;
use std::path::{Path, PathBuf};

use super::saving::require_writable;
use super::{FileError, read_bytes, save, seal};

/// A larger file is not read to see whether it is an export.
const LARGEST_EXPORT: u64 = 1 << 30;

/// A file or folder to write to, and whether someone's work there may be replaced.
#[derive(Debug, Clone)]
pub struct Output {
    path: PathBuf,
    force: bool,
    /// What to do about a refusal.
    advice: &'static str,
}

impl<P: AsRef<Path>> From<P> for Output {
    fn from(path: P) -> Self {
        Self { path: path.as_ref().to_owned(), force: false, advice: "choose another place" }
    }
}

impl Output {
    /// The person has said that whatever is there may be replaced.
    pub fn confirmed(path: impl AsRef<Path>) -> Self {
        Self { force: true, ..Self::from(path) }
    }

    pub fn of_command(path: impl AsRef<Path>, force: bool) -> Self {
        let advice = "choose another place, or give --force";
        if force { Self::confirmed(path) } else { Self { advice, ..Self::from(path) } }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_forced(&self) -> bool {
        self.force
    }

    /// A file in this folder.
    pub fn join(&self, name: impl AsRef<Path>) -> Self {
        Self { path: self.path.join(name), ..*self }
    }

    /// Whether someone's work is there. An empty file, such as a script's temporary one, is nobody's.
    pub fn is_in_the_way(&self) -> bool {
        let is_export = || read_bytes(&self.path, LARGEST_EXPORT).is_ok_and(|old| seal::is_sealed(&self.path, &old));
        !self.force && fs::metadata(&self.path).is_ok_and(|old| old.is_file() && old.len() > 0) && !is_export()
    }

    /// For before the work is done.
    pub fn check(&self) -> Result<(), FileError> {
        Self::check_all(std::slice::from_ref(self))
    }

    /// For before any of a batch is written.
    pub fn check_all(outputs: &[Self]) -> Result<(), FileError> {
        outputs.iter().try_for_each(|output| require_writable(&output.path))?;
        let mut in_the_way = outputs.iter().filter(|output| output.is_in_the_way());
        let Some(Self { path, advice, .. }) = in_the_way.next() else { return Ok(()) };
        let others = match in_the_way.count() {
            0 => String::new(),
            count => format!(" (and so with {count} more)"),
        };
        let cause = "it exists already, and is not an export as Spellspeed wrote it";
        Err(FileError::new(path, format!("{cause}{others}; nothing is replaced: {advice}")))
    }

    /// Writes an export, which a later one may replace.
    pub fn write(&self, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.save(seal::sealed(&self.path, contents.as_ref()))
    }

    /// Writes what is the person's work from then on, such as a card file.
    pub fn save(&self, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.check()?;
        save(&self.path, contents)
    }
}
