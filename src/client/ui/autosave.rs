//! Drafts: unsaved work, written after each edit on a thread of its own so that a busy disk never holds up the mouse.
//!
//! A draft is `STEM.ron` or `STEM 2.ron` and so on, in the data folder. A window holds a lock for the one that it is
//! writing. Any other waits, until a window takes it up.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};

use crate::files::{self, FileError};
use crate::library::Library;

/// The drafts of one screen, by their stem.
#[derive(Clone, Copy)]
pub struct Drafts(pub &'static str);

impl Drafts {
    /// Those that no window is writing, the latest first.
    pub fn waiting(self, library: &Library) -> Vec<PathBuf> {
        let numbered = |path: PathBuf| {
            let rest = path.file_name()?.to_str()?.strip_prefix(self.0)?.strip_suffix(".ron")?;
            let number: u32 = if rest.is_empty() { 1 } else { rest.strip_prefix(' ')?.parse().ok()? };
            Some((path.metadata().ok()?.modified().ok(), number, path))
        };
        let entries = fs::read_dir(library.data_dir()).into_iter().flatten().flatten();
        let mut found: Vec<_> = entries.filter_map(|entry| numbered(entry.path())).collect();
        found.sort();
        found.into_iter().rev().map(|(.., path)| path).filter(|path| Claim::on(path).is_some()).collect()
    }

    /// The draft that was left last, or else a `fresh` one.
    pub fn latest(self, library: &Library) -> Claim {
        self.waiting(library).iter().find_map(|path| Claim::on(path)).unwrap_or_else(|| self.fresh(library))
    }

    /// One that has no file yet.
    pub fn fresh(self, library: &Library) -> Claim {
        let (mut name, mut number) = (format!("{}.ron", self.0), 1);
        loop {
            match Claim::on(&library.data_dir().join(name)) {
                Some(claim) if claim.path.symlink_metadata().is_err() => return claim,
                _ => number += 1,
            }
            name = format!("{} {number}.ron", self.0);
        }
    }
}

/// The sole right to write a draft's file.
pub struct Claim {
    pub path: PathBuf,
    _lock: files::Lock,
}

impl Claim {
    /// `None` while another has it. Where there can be no lock it goes ahead, and the save itself says what is wrong.
    pub fn on(path: &Path) -> Option<Self> {
        let (folder, name) = (path.with_file_name(".locks"), path.file_name()?);
        _ = fs::create_dir_all(&folder);
        Some(Self { path: path.to_owned(), _lock: files::Lock::take(&folder.join(name).with_extension(""))? })
    }

    /// Moves a draft that cannot be taken up out of the next one's way, and says so. `what` begins the sentence.
    pub fn set_aside(&self, what: &str, cause: impl Display) -> String {
        match files::set_aside(&self.path) {
            Ok(place) => format!(
                "{what} cannot be read, and is kept as {}. {cause}",
                place.file_name().unwrap_or_default().display()
            ),
            Err(_) => format!("{what} cannot be read. {cause}"),
        }
    }

    pub fn remove(&self) -> Result<(), FileError> {
        match fs::remove_file(&self.path) {
            Err(error) if self.path.exists() => Err(FileError::io(&self.path, &error)),
            _ => Ok(()),
        }
    }
}

/// Dropping it waits for the last draft to be written, and gives up the claim.
pub struct Autosave<T> {
    worker: Option<(mpsc::Sender<Option<T>>, JoinHandle<()>)>,
    error: Arc<Mutex<Option<FileError>>>,
}

impl<T: Send + 'static> Autosave<T> {
    /// `text` gives a draft as the contents of the file at a path.
    pub fn new(claim: Claim, text: fn(&T, &Path) -> Result<String, FileError>) -> Self {
        let ((sender, drafts), error) = (mpsc::channel::<Option<T>>(), Arc::new(Mutex::new(None)));
        let latest_error = Arc::clone(&error);
        let thread = thread::spawn(move || {
            while let Ok(draft) = drafts.recv() {
                let written = match drafts.try_iter().last().unwrap_or(draft) {
                    Some(draft) => text(&draft, &claim.path).and_then(|text| files::save(&claim.path, text)),
                    None => claim.remove(),
                };
                if let Ok(mut error) = latest_error.lock() {
                    *error = written.err();
                }
            }
        });
        Self { worker: Some((sender, thread)), error }
    }

    /// With nothing to keep, it removes the file.
    pub fn keep(&self, draft: Option<T>) {
        if let Some((sender, _)) = &self.worker {
            // The thread listens for as long as there is a sender.
            let _ = sender.send(draft);
        }
    }

    pub fn take_error(&self) -> Option<FileError> {
        self.error.lock().ok()?.take()
    }
}

impl<T> Drop for Autosave<T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
