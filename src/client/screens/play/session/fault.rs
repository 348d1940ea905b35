//! Contains a panic of the rules: the session stops, and its replay is saved.

use std::path::PathBuf;

use super::Session;
use super::record::Recording;
use crate::files::FileError;
use crate::library::Library;
use crate::replay::Recorder;
use crate::simulate::panics;

impl Session {
    /// Runs `work`, unless it or earlier work panics. That becomes the session's `fault`.
    pub fn guard<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        self.fault().is_none().then(|| panics::catch(work))?.map_err(|fault| self.fault.set(fault)).ok()
    }

    /// As `guard`, for work that changes the session.
    pub fn guard_mut<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let result = self.fault().is_none().then(|| panics::catch(|| work(self)))?;
        result.map_err(|fault| self.fault.set(fault)).ok()
    }

    pub fn fault(&self) -> Option<&str> {
        self.fault.get().map(String::as_str)
    }

    /// After a fault, leaves a replay of every decision that can be recorded. It is left unfinished, to be resumed.
    pub fn rescue(&mut self, library: &Library) -> Result<PathBuf, FileError> {
        // A recorder plays the duel too, and may meet the same panic. Its file is whole after each decision.
        if let Recording::Kept { recorder, .. } = &self.record {
            let path = recorder.path().to_owned();
            _ = panics::catch(|| self.keep_record(library));
            return Ok(path);
        }
        let begun = panics::catch(|| Recorder::create(library, &self.setup.start()));
        let mut recorder = begun.map_err(|fault| FileError::new(crate::replay::folder(library), fault))??;
        let inputs = self.line.inputs(usize::MAX);
        _ = panics::catch(|| inputs.into_iter().try_for_each(|input| recorder.give(input)));
        Ok(recorder.path().to_owned())
    }
}
