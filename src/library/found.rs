//! Files that have been found and not yet read. The commands read them at once; the window has Bevy load them.

use std::any::Any;
use std::borrow::Cow;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::Library;
use crate::files::{self, FileError};

#[derive(Debug, Clone)]
pub struct Found {
    /// What to call it in an error.
    pub name: String,
    place: Place,
}

#[derive(Debug, Clone)]
enum Place {
    Embedded(&'static [u8]),
    /// With the most bytes that it may have.
    Disk(PathBuf, u64),
    /// It does not exist, or stands for a folder that cannot be listed.
    Nowhere(FileError),
}

impl Found {
    pub(super) fn embedded(name: String, bytes: &'static [u8]) -> Self {
        Self { name, place: Place::Embedded(bytes) }
    }

    pub(super) fn on_disk(path: &Path, limit: u64) -> Self {
        Self { name: path.display().to_string(), place: Place::Disk(path.to_owned(), limit) }
    }

    pub(super) fn missing(error: FileError) -> Self {
        Self { name: error.file.clone(), place: Place::Nowhere(error) }
    }

    pub fn bytes(&self) -> Result<Cow<'static, [u8]>, FileError> {
        match &self.place {
            Place::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
            Place::Disk(path, limit) => files::read_bytes(path, *limit).map(Cow::Owned),
            Place::Nowhere(error) => Err(error.clone()),
        }
    }

    pub fn text(&self) -> Result<String, FileError> {
        files::decode(&self.name, &self.bytes()?)
    }
}

/// What files have been parsed to, by their names, each with the fingerprint of its text.
#[derive(Debug, Default)]
pub struct Preloaded(HashMap<String, (u64, Box<dyn Any + Send + Sync>)>);

impl Preloaded {
    pub fn fingerprint(text: &str) -> u64 {
        let mut hasher = DefaultHasher::new();
        text.hash(&mut hasher);
        hasher.finish()
    }

    #[cfg(feature = "client")]
    pub fn insert<T: Send + Sync + 'static>(&mut self, file: String, fingerprint: u64, parsed: Result<T, FileError>) {
        self.0.insert(file, (fingerprint, Box::new(parsed)));
    }
}

impl Library {
    #[cfg(feature = "client")]
    pub fn with_preloaded(self, preloaded: Preloaded) -> Self {
        Self { preloaded: preloaded.into(), ..self }
    }

    /// What `parse` gives for a file. It is not called if the file was preloaded and has not changed since.
    pub fn parsed<T: Clone + 'static>(
        &self,
        file: &str,
        text: &str,
        parse: impl FnOnce(&str, &str) -> Result<T, FileError>,
    ) -> Result<T, FileError> {
        let unchanged = self.preloaded.0.get(file).filter(|(then, _)| *then == Preloaded::fingerprint(text));
        unchanged.and_then(|(_, parsed)| parsed.downcast_ref().cloned()).unwrap_or_else(|| parse(file, text))
    }
}
