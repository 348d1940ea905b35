//! The sole right to something, among all the copies of the program that are running.

use std::fs::{File, TryLockError};
use std::path::Path;

pub struct Lock(Option<File>);

impl Lock {
    /// `None` while another has it. Where there can be no lock file it goes ahead without one.
    pub fn take(path: &Path) -> Option<Self> {
        let file = File::create(path).ok();
        let is_taken = matches!(file.as_ref().map(File::try_lock), Some(Err(TryLockError::WouldBlock)));
        (!is_taken).then(|| Self(file))
    }
}

impl Drop for Lock {
    /// Closing the file would not do while a child process has it open too.
    fn drop(&mut self) {
        _ = self.0.as_ref().map(File::unlock);
    }
}
