//! Saving so that a full disk, a kill or a second copy of the program loses nothing that was saved before.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::FileError;
use super::disk::require_ordinary;

/// Writes a temporary file beside `path` and renames it, so that a failure leaves the old file whole. Makes the
/// folder if need be, writes through a link, and keeps an existing file's permissions.
pub fn save(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    let path = path.as_ref();
    require_writable(path)?;
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let saved = written_beside(&target, contents.as_ref()).and_then(|temporary| Ok(temporary.persist(&target)?));
    saved.map(drop).map_err(|error| unsaved(path, &error))
}

/// Saves under the first name that `unused` would give and that no other copy of the program takes meanwhile.
pub fn save_new(folder: &Path, stem: &str, ending: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf, FileError> {
    let mut path = unused(folder, stem, ending);
    let mut temporary = written_beside(&path, contents.as_ref()).map_err(|error| unsaved(&path, &error))?;
    loop {
        match temporary.persist_noclobber(&path) {
            Ok(_) => return Ok(path),
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => {
                (temporary, path) = (taken.file, unused(folder, stem, ending));
            }
            Err(failed) => return Err(unsaved(&path, &failed.error)),
        }
    }
}

/// Nothing is there, or else an ordinary file that is not read-only.
pub(super) fn require_writable(path: &Path) -> Result<(), FileError> {
    let Ok(metadata) = fs::metadata(path) else { return Ok(()) };
    require_ordinary(path, &metadata)?;
    if metadata.permissions().readonly() {
        return Err(FileError::new(path, "it cannot be saved: it is read-only"));
    }
    Ok(())
}

fn written_beside(target: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let folder = folder_of(target);
    make_folder(folder)?;
    // A kill leaves this file behind, so its name is hidden and says whose it is. `make_in` gives it the usual
    // permissions, where a temporary file would be private.
    let temporary = tempfile::Builder::new().prefix(".spellspeed-").make_in(folder, |name| File::create_new(name))?;
    let mut file = temporary.as_file();
    if let Ok(metadata) = fs::metadata(target) {
        // Memory sticks and network drives may have no permissions to set.
        let _ = file.set_permissions(metadata.permissions());
    }
    file.write_all(contents)?;
    file.sync_all()?;
    Ok(temporary)
}

fn unsaved(path: &Path, error: &io::Error) -> FileError {
    FileError::new(path, format!("it cannot be saved: {}", FileError::io(path, error).cause))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn make_folder(folder: &Path) -> io::Result<()> {
    let in_the_way = |error: &io::Error| error.kind() == io::ErrorKind::AlreadyExists;
    fs::create_dir_all(folder).map_err(|it| if in_the_way(&it) { io::ErrorKind::NotADirectory.into() } else { it })
}

/// Renames a file that cannot be read, so that saving in its place loses nothing. Gives its new path.
pub fn set_aside(path: &Path) -> Result<PathBuf, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let place = unused(folder_of(path), &name, ".damaged");
    fs::rename(path, &place).map_err(|error| FileError::io(path, &error))?;
    Ok(place)
}

/// Does `update`, which reads a file of `folder` and saves it changed, while no other copy of the program does so.
/// Where there can be no lock it goes ahead, and the save itself says what is wrong.
pub fn in_turn<T>(folder: &Path, update: impl FnOnce() -> T) -> T {
    let lock = make_folder(folder).and_then(|()| File::create(folder.join(".lock")));
    let _held = lock.and_then(|file| file.lock().map(|()| file));
    update()
}

/// A path in `folder` at which nothing is yet: `stem` and `ending`, with a number between them if need be.
pub fn unused(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let (mut path, mut number) = (folder.join(format!("{stem}{ending}")), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem} {number}{ending}"));
    }
    path
}
