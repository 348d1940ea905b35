//! Copies of a file that is about to be rewritten without something that a person put in it.

use std::fs;
use std::path::{Path, PathBuf};

use super::{FileError, comments, read_text, unused};

/// Whether the RON file at `path` has a comment that `new` lacks.
pub fn loses_comments(path: &Path, new: &str) -> bool {
    read_text(path).is_ok_and(|old| comments(&old).any(|comment| !new.contains(comment)))
}

/// Copies a RON file to a free name beside it that ends in `.ron.bak`, and gives that.
pub fn back_up(path: &Path) -> Result<PathBuf, FileError> {
    let backup = unused(&path.with_file_name(""), &path.file_stem().unwrap_or_default().to_string_lossy(), ".ron.bak");
    fs::copy(path, &backup).map_err(|error| FileError::io(&backup, &error))?;
    Ok(backup)
}
