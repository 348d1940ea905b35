//! The files that a command's `PATH…` stands for.

use std::path::PathBuf;

use crate::files::{self, FileError};

/// Each file that is given, and those with the extension in and under each folder. A folder must hold some.
pub(super) fn expand(given: &[PathBuf], kind: &str, extension: &str) -> Result<Vec<PathBuf>, FileError> {
    let mut paths = Vec::new();
    for path in given {
        let found = files::gather(path, extension)?;
        if found.is_empty() {
            return Err(FileError::new(path, format!("it holds no {kind}, whose names end in .{extension}")));
        }
        paths.extend(found);
    }
    Ok(paths)
}
