//! Keeps the open set and its folder in step: edits are written there, and other programs' changes are taken in.

use std::fs;
use std::path::{Path, PathBuf};

use super::disk::Disk;
use super::{Studio, next_revision};
use crate::files::{self, FileError};
use crate::library::{Library, SET_CARDS};

const FIRST_SET: &str = "My Set";
/// In the folder of sets. It is hidden, so its sets are not loaded.
const REMOVED: &str = ".removed";

impl Studio {
    /// The set in a folder. If its card file is broken, `file_faults` says so.
    pub fn open(library: &Library, folder: &Path) -> Self {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        Self::read(library, Disk::at(folder.to_owned(), None, &name))
    }

    /// The set whose cards were changed last, or else a new one.
    pub fn open_latest(library: &Library) -> Self {
        let changed = |folder: &&PathBuf| folder.join(SET_CARDS).metadata().and_then(|it| it.modified()).ok();
        match library.sets().iter().map(|set| &set.folder).max_by_key(changed) {
            Some(folder) => Self::open(library, folder),
            None => Self::new(library, FIRST_SET),
        }
    }

    /// A set's card file opens that set. Any other is only ever read: see `source`.
    pub fn open_file(library: &Library, path: &Path) -> Self {
        let is_it =
            |file: PathBuf| file.canonicalize().is_ok_and(|file| path.canonicalize().is_ok_and(|it| it == file));
        if let Some(set) = library.sets().iter().find(|set| is_it(set.folder.join(SET_CARDS))) {
            return Self::open(library, &set.folder);
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::read(library, Disk::at(library.fresh_set_folder(&name), Some(path.to_owned()), &name))
    }

    fn read(library: &Library, mut disk: Disk) -> Self {
        disk.read(library);
        Self::on(library, disk)
    }

    /// The file or folder in which a change calls for `reload`.
    pub fn watched(&self) -> &Path {
        self.source().unwrap_or(&self.disk.folder)
    }

    /// Takes in other programs' changes, as one step of undo. Of a broken file the last good version stays.
    pub fn reload(&mut self) {
        let (base, others_changed) = self.disk.read(&self.library);
        if others_changed {
            self.files_revision = next_revision();
        }
        if let Some(base) = base {
            let theirs = self.disk.saved.clone();
            self.edit(|doc| doc.merge(&base, &theirs));
        }
    }

    /// The files that cannot be read as they now are.
    pub fn file_faults(&self) -> impl Iterator<Item = &FileError> {
        self.disk.faults()
    }

    /// There is no good version of the card file to show, so nothing can be edited until it is corrected.
    pub fn is_unread(&self) -> bool {
        self.disk.unread
    }

    pub fn is_saved(&self) -> bool {
        self.doc == self.disk.saved
    }

    /// Writes what has changed, after taking in what others have.
    pub fn save(&mut self) -> Result<(), FileError> {
        self.reload();
        if self.is_saved() { Ok(()) } else { self.write() }
    }

    fn write(&mut self) -> Result<(), FileError> {
        self.write_earlier_cards()?;
        self.disk.write(&self.doc)
    }

    /// As `save`, but makes the set's folder even if nothing has been changed.
    pub fn establish(&mut self) -> Result<(), FileError> {
        self.reload();
        let fault = self.file_faults().next().filter(|_| self.is_unread()).cloned();
        fault.map_or_else(|| self.write(), Err)
    }

    /// Where files with comments or a fault were copied before they were rewritten, since this was last asked.
    pub fn take_backups(&mut self) -> Vec<PathBuf> {
        std::mem::take(&mut self.disk.backups)
    }

    /// Reads the user's sets again, so that `library` has this one as it was last written.
    pub fn publish(&mut self) -> &Library {
        self.library = self.library.clone().with_sets();
        self.changed();
        &self.library
    }

    /// Moves the set's folder to where sets are not loaded from, and says where that is.
    pub fn remove_set(&mut self) -> Result<PathBuf, FileError> {
        self.establish()?;
        let (bin, folder) = (self.library.sets_folder().join(REMOVED), &self.disk.folder);
        let place = files::unused(&bin, &folder.file_name().unwrap_or_default().to_string_lossy(), "");
        let moved = fs::create_dir_all(&bin).and_then(|()| fs::rename(folder, &place));
        moved.map_err(|error| FileError::io(folder, &error))?;
        *self = Self::open_latest(&self.library.clone().with_sets());
        Ok(place)
    }
}
