//! The picture files that were read last, so that redrawing a face does not decode its picture again.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::SystemTime;

use super::decode::{FILE_LIMIT, decode};
use super::image::Image;
use crate::files::{self, FileError};

const BUDGET_BYTES: usize = 128 << 20;
const MOST_FILES: usize = 256;

/// The cards' own pictures.
pub static ART: Recent = Recent(Mutex::new(Vec::new()));
/// The pictures of all layouts. They are apart, so that a run of photographs does not push out the frame around them.
pub static PARTS: Recent = Recent(Mutex::new(Vec::new()));

pub type Read = Result<Arc<Image>, FileError>;

/// The newest is last.
pub struct Recent(Mutex<Vec<Entry>>);

struct Entry {
    /// The file, and the most pixels that were asked for.
    key: (PathBuf, u64),
    /// A file that has changed is a different file.
    state: (Option<SystemTime>, u64),
    /// Two threads that want one file share one reading of it.
    read: Arc<OnceLock<Read>>,
}

impl Entry {
    fn bytes(&self) -> usize {
        if let Some(Ok(image)) = self.read.get() { image.pixmap.data().len() } else { 0 }
    }
}

impl Recent {
    pub fn read(&self, path: &Path, most_pixels: u64) -> Read {
        let metadata = std::fs::metadata(path).map_err(|error| FileError::io(path, &error))?;
        let (key, state) = ((path.to_owned(), most_pixels), (metadata.modified().ok(), metadata.len()));
        self.slot(Entry { key, state, read: Arc::default() })
            .get_or_init(|| {
                let image = decode(&files::read_bytes(path, FILE_LIMIT)?, most_pixels);
                image.map(Arc::new).map_err(|cause| FileError::new(path, cause))
            })
            .clone()
    }

    fn slot(&self, wanted: Entry) -> Arc<OnceLock<Read>> {
        let mut recent = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = recent.iter().position(|entry| entry.key == wanted.key).map(|index| recent.remove(index));
        let entry = known.filter(|known| known.state == wanted.state).unwrap_or(wanted);
        while recent.len() >= MOST_FILES || recent.iter().map(Entry::bytes).sum::<usize>() > BUDGET_BYTES {
            recent.remove(0);
        }
        let slot = Arc::clone(&entry.read);
        recent.push(entry);
        slot
    }
}
