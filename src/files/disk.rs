//! Reading, listing and naming files, without hanging on a pipe or looping on a link.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{FileError, decode};

/// The largest text file that is read, in bytes.
pub const TEXT_LIMIT: u64 = 16 << 20;

/// The most files and folders that one walk looks at.
const WALK_LIMIT: usize = 200_000;

/// Reads a text file of at most `TEXT_LIMIT` bytes, as `decode` does.
pub fn read_text(path: impl AsRef<Path>) -> Result<String, FileError> {
    decode(&path, &read_bytes(&path, TEXT_LIMIT)?)
}

/// Reads an ordinary file of at most `limit` bytes.
pub fn read_bytes(path: impl AsRef<Path>, limit: u64) -> Result<Vec<u8>, FileError> {
    let path = path.as_ref();
    let failed = |error: io::Error| FileError::io(path, &error);
    let too_large = || FileError::too_large(path, limit);
    // Opening a pipe blocks, so its kind is checked first.
    let metadata = fs::metadata(path).map_err(failed)?;
    require_ordinary(path, &metadata)?;
    if metadata.len() > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::new();
    fs::File::open(path).map_err(failed)?.take(limit + 1).read_to_end(&mut bytes).map_err(failed)?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

pub(super) fn require_ordinary(path: &Path, metadata: &fs::Metadata) -> Result<(), FileError> {
    if metadata.is_file() {
        Ok(())
    } else if metadata.is_dir() {
        Err(FileError::new(path, "it is a folder, not a file"))
    } else {
        Err(FileError::new(path, "it is a pipe, socket or device, not a file"))
    }
}

/// Every file under a folder, in order of path. Hidden entries, such as editors' lock files, are skipped, and a
/// folder that links lead to more than once is entered once.
pub fn walk(folder: impl AsRef<Path>) -> Result<Vec<PathBuf>, FileError> {
    let root = folder.as_ref();
    if !fs::metadata(root).map_err(|error| FileError::io(root, &error))?.is_dir() {
        return Err(FileError::new(root, "it is not a folder"));
    }
    let (mut files, mut entered, mut seen) = (Vec::new(), HashSet::new(), 0);
    let mut waiting = vec![root.to_owned()];
    while let Some(folder) = waiting.pop() {
        let failed = |error: io::Error| FileError::io(&folder, &error);
        if !entered.insert(fs::canonicalize(&folder).map_err(failed)?) {
            continue;
        }
        let mut folders = Vec::new();
        for entry in fs::read_dir(&folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            seen += 1;
            if seen > WALK_LIMIT {
                return Err(FileError::new(root, format!("it holds more than the limit of {WALK_LIMIT} files")));
            }
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                let path = entry.path();
                if path.is_dir() { folders.push(path) } else { files.push(path) }
            }
        }
        folders.sort();
        waiting.extend(folders.into_iter().rev());
    }
    files.sort();
    Ok(files)
}

/// The file itself, or every file with this extension in and under a folder.
pub fn gather(path: &Path, extension: &str) -> Result<Vec<PathBuf>, FileError> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    Ok(walk(path)?.into_iter().filter(|file| has_extension(file, extension)).collect())
}

pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// A file name for something that a person named, safe on every system. Names that differ by more than letter case
/// get different stems.
pub fn file_stem_for(name: &str) -> String {
    let name = name.trim().to_lowercase();
    let is_device = matches!(name.as_str(), "con" | "prn" | "aux" | "nul")
        || matches!(name.as_bytes(), [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']);
    let mut stem = String::new();
    for c in name.chars() {
        if !is_device && (c.is_alphanumeric() || " -_()'&+,!".contains(c)) {
            stem.push(c);
        } else {
            stem.extend(c.encode_utf8(&mut [0; 4]).bytes().map(|byte| format!("%{byte:02x}")));
        }
    }
    stem
}

/// Deletes a file, unless it has gone already.
pub fn remove(path: &Path) -> Result<(), FileError> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(FileError::io(path, &error)),
        _ => Ok(()),
    }
}
