//! Work that runs on a thread of its own while the window goes on, or sleeps. Bevy's task pool would not do: on two
//! cores it has one thread, which draws the cards.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::JoinHandle;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use bevy_egui::egui;

use crate::files::FileError;

/// A process has one event loop at most.
static WINDOW: OnceLock<EventLoopProxy<WinitUserEvent>> = OnceLock::new();

/// The threads of the jobs that the program waits for before it ends.
static WRITING: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// Returns when every job that writes a file is done.
pub fn finish_writing() {
    if let Ok(mut threads) = WRITING.lock() {
        threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

/// Lets jobs wake the window.
pub fn plugin(app: &mut App) {
    WINDOW.get_or_init(|| (**app.world().resource::<EventLoopProxyWrapper>()).clone());
}

/// Asks for a frame, from any thread.
pub fn wake_the_window() {
    // It may have closed.
    _ = WINDOW.get().map(|window| window.send_event(WinitUserEvent::WakeUp));
}

/// The work panicked.
#[derive(Debug, PartialEq)]
pub struct Stopped;

impl Stopped {
    pub fn into_error(self, doing: &str) -> FileError {
        FileError::new(doing, "it stopped unexpectedly")
    }
}

type Slot<T> = Arc<Mutex<Option<Result<T, Stopped>>>>;

/// It wakes the window when it is done. Dropping it leaves the thread to finish unheard.
pub struct Job<T>(Option<Slot<T>>);

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::spawn(work).0
    }

    /// For work that ends in a file, which closing the window must not cut short.
    pub fn write(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (job, thread) = Self::spawn(work);
        if let Ok(mut threads) = WRITING.lock() {
            threads.retain(|thread| !thread.is_finished());
            threads.push(thread);
        }
        job
    }

    fn spawn(work: impl FnOnce() -> T + Send + 'static) -> (Self, JoinHandle<()>) {
        let slot = Slot::default();
        let job = Self(Some(Arc::clone(&slot)));
        let thread = std::thread::spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(work)).map_err(|_| Stopped);
            if let Ok(mut slot) = slot.lock() {
                *slot = Some(result);
            }
            wake_the_window();
        });
        (job, thread)
    }

    /// From its start until its result is taken.
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Gives the result once.
    pub fn take(&mut self) -> Option<Result<T, Stopped>> {
        let result = self.0.as_ref()?.lock().ok()?.take()?;
        self.0 = None;
        Some(result)
    }

    /// As `take`, for a panel that has nothing to say of a panic. It asks for one more frame to show the result in.
    pub fn finished(&mut self, ctx: &egui::Context) -> Option<T> {
        self.take().inspect(|_| ctx.request_repaint())?.ok()
    }
}
