//! Notices that files have changed, by looking at their sizes and dates several times a second. Unlike the system's
//! notifications, that also works on shared drives, and for a folder that does not exist yet.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::disk::stamp;

const PERIOD: Duration = Duration::from_millis(250);

/// Its thread ends when it is dropped.
pub struct Watcher {
    pub path: PathBuf,
    alarms: mpsc::Sender<()>,
    rang: Arc<AtomicBool>,
}

impl Watcher {
    /// `wake` is called on another thread, whenever `has_rung` becomes true.
    pub fn new(path: PathBuf, wake: impl Fn() + Send + 'static) -> Self {
        let ((alarms, asked), rang) = (mpsc::channel(), Arc::new(AtomicBool::new(false)));
        let (watched, bell) = (path.clone(), Arc::clone(&rang));
        std::thread::spawn(move || {
            let (mut seen, mut alarm) = (None, false);
            loop {
                match asked.recv_timeout(PERIOD) {
                    Ok(()) => alarm = true,
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        let now = Some(stamp(&watched, &[]));
                        if std::mem::take(&mut alarm) | (std::mem::replace(&mut seen, now) != now) {
                            bell.store(true, Ordering::Relaxed);
                            wake();
                        }
                    }
                }
            }
        });
        Self { path, alarms, rang }
    }

    /// Rings once calls to this have paused, whether or not a file has changed.
    pub fn ring_soon(&self) {
        // The thread listens for as long as there is a sender.
        _ = self.alarms.send(());
    }

    /// Whether it has rung since this was last asked.
    pub fn has_rung(&self) -> bool {
        self.rang.swap(false, Ordering::Relaxed)
    }
}
