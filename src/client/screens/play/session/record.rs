//! Keeps a session's replay file and its captions in step with its line.

use std::path::{Path, PathBuf};

use super::Session;
use crate::files::{self, FileError};
use crate::library::Library;
use crate::replay::{self, Recorder};

#[derive(Debug)]
pub(super) enum Recording {
    /// A board, a lesson or a new line leaves no file until somebody plays on it or writes a caption.
    Unplayed,
    Due,
    Kept {
        recorder: Box<Recorder>,
        written: usize,
        /// How many of the inputs written still stand.
        standing: usize,
    },
    /// A replay that is only watched.
    Filed(PathBuf),
    Off,
}

impl Recording {
    pub(super) fn resumed(recorder: Recorder, written: usize) -> Self {
        Self::Kept { recorder: Box::new(recorder), written, standing: written }
    }

    pub(super) fn note_work(&mut self) {
        if matches!(self, Self::Unplayed) {
            *self = Self::Due;
        }
    }

    pub(super) fn cut(&mut self, length: usize) {
        if let Self::Kept { standing, .. } = self {
            *standing = length.min(*standing);
        }
    }
}

impl Session {
    /// Writes whatever has been decided since the last call. After an error the duel goes on unrecorded.
    pub fn keep_record(&mut self, library: &Library) -> Result<(), FileError> {
        self.write_record(library).inspect_err(|_| self.record = Recording::Off)
    }

    pub fn replay_path(&self) -> Option<&Path> {
        match &self.record {
            Recording::Kept { recorder, .. } => Some(recorder.path()),
            Recording::Filed(path) => Some(path),
            Recording::Unplayed | Recording::Due | Recording::Off => None,
        }
    }

    /// Saves the captions if they have changed. Nothing is written beside a replay from outside the data folder: its
    /// copy gets them.
    pub fn keep_captions(&mut self, library: &Library) -> Result<(), FileError> {
        if self.replay_path().is_none() || !std::mem::take(&mut self.has_new_captions) {
            return Ok(());
        }
        let folder = replay::folder(library);
        if let Recording::Filed(path) = &mut self.record
            && (path.parent() != Some(&folder) || !path.exists())
        {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let copy = files::unused(&folder, &stem, &format!(".{}", replay::EXTENSION));
            files::save(&copy, files::read_bytes(&*path, replay::SIZE_LIMIT)?)?;
            *path = copy;
        }
        self.replay_path().map_or(Ok(()), |path| self.line.save_captions(path))
    }

    fn write_record(&mut self, library: &Library) -> Result<(), FileError> {
        if matches!(self.record, Recording::Due) && !self.is_scripted() {
            let mut recorder = Recorder::create(library, &self.setup.start())?;
            self.record = if self.is_live {
                Recording::resumed(recorder, 0)
            } else {
                self.line.inputs(usize::MAX).into_iter().try_for_each(|input| recorder.give(input))?;
                Recording::Filed(recorder.close()?)
            };
            self.has_new_captions = true;
        }
        let Recording::Kept { recorder, written, standing } = &mut self.record else { return Ok(()) };
        if standing < written {
            recorder.rewind(*standing)?;
        }
        let given = self.history.len() + usize::from(self.surrendered);
        if *standing < given {
            self.line.inputs(usize::MAX).into_iter().skip(*standing).try_for_each(|input| recorder.give(input))?;
        }
        (*written, *standing) = (given, given);
        Ok(())
    }

    /// The players leave: the replay stays, and the main menu does not offer it. Any more play gets a new one.
    pub fn close_record(&mut self) -> Result<(), FileError> {
        match std::mem::replace(&mut self.record, Recording::Unplayed) {
            Recording::Kept { recorder, .. } => recorder.close().map(drop),
            _ => Ok(()),
        }
    }
}
