//! Writes a draft after each edit, on a thread of its own so that a busy disk never holds up the mouse.

use std::fmt::Display;
use std::path::Path;
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{self, JoinHandle};

use crate::files::{self, FileError};

/// Moves a draft that cannot be taken up out of the next one's way, and says so. `what` begins the sentence.
pub fn set_aside(what: &str, path: &Path, cause: impl Display) -> String {
    match files::set_aside(path) {
        Ok(place) => format!(
            "{what} cannot be read, and is kept as {}. {cause}",
            place.file_name().unwrap_or_default().display()
        ),
        Err(_) => format!("{what} cannot be read. {cause}"),
    }
}

/// Dropping it waits for the last draft to be written.
pub struct Keeper<T> {
    worker: Option<(mpsc::Sender<T>, JoinHandle<()>)>,
    error: Arc<Mutex<Option<FileError>>>,
}

impl<T: Send + 'static> Keeper<T> {
    pub fn new(write: impl Fn(T) -> Result<(), FileError> + Send + 'static) -> Self {
        let ((sender, drafts), error) = (mpsc::channel(), Arc::new(Mutex::new(None)));
        let latest_error = Arc::clone(&error);
        let thread = thread::spawn(move || {
            while let Ok(draft) = drafts.recv() {
                let written = write(drafts.try_iter().last().unwrap_or(draft));
                if let Ok(mut error) = latest_error.lock() {
                    *error = written.err();
                }
            }
        });
        Self { worker: Some((sender, thread)), error }
    }

    pub fn keep(&self, draft: T) {
        if let Some((sender, _)) = &self.worker {
            // The thread listens for as long as there is a sender.
            let _ = sender.send(draft);
        }
    }

    pub fn take_error(&self) -> Option<FileError> {
        self.error.lock().ok()?.take()
    }
}

impl<T> Drop for Keeper<T> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}
