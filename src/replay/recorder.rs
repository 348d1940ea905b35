//! Keeps a replay file up to date as its duel is played.
//!
//! Each decision goes to the system in one write, so a kill loses none. The file is locked for as long as its recorder
//! lives, which is how another copy of the program tells a duel in progress from one that was interrupted.

use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use super::watch::Rerun;
use super::{EXTENSION, Input, Replay, SIZE_LIMIT, Start, Writer, captions, folder};
use crate::files::FileError;
use crate::library::Library;

/// Dropping it leaves the duel to be resumed, unless that is over or `close` was called.
#[derive(Debug)]
pub struct Recorder {
    writer: Writer,
    path: PathBuf,
    file: File,
    /// How much of the writer's text is in the file.
    written: usize,
}

/// An interrupted duel. Giving `inputs` to the duel of `start` reaches its last decision.
#[derive(Debug)]
#[non_exhaustive]
pub struct Resumed {
    pub start: Start,
    pub inputs: Vec<Input>,
    /// It already holds `inputs`.
    pub recorder: Recorder,
}

impl Recorder {
    /// Begins a new file in the library's folder of replays.
    pub fn create(library: &Library, start: &Start) -> Result<Self, FileError> {
        let began = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_secs());
        Self::begin(library, start, began, &[])
    }

    /// Takes up a duel that was interrupted or left. It moves to a new file, which is whole before the old one is removed.
    pub fn resume(library: &Library, path: impl AsRef<Path>) -> Result<Resumed, FileError> {
        let path = path.as_ref();
        let refuse = |cause: &str| FileError::new(path, format!("it cannot be resumed: {cause}"));
        let replay = Replay::read(path)?;
        let old = File::open(path).map_err(|error| FileError::io(path, &error))?;
        if matches!(old.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
            return Err(refuse("it is being played in another window"));
        }
        match &replay.damage {
            Some(damage) if !replay.is_cut => return Err(damage.clone()),
            None if replay.is_over() => return Err(refuse("it is finished")),
            _ => {}
        }
        let Rerun { start: Some(start), inputs, difference: None } = replay.rerun(library, library.pool())? else {
            return Err(refuse("cards or rules have changed since it was played"));
        };
        let recorder = Self::begin(library, &start, replay.header.began, &inputs)?;
        let captions = captions::path_for(path);
        if captions.exists() {
            fs::copy(&captions, captions::path_for(&recorder.path))
                .map_err(|error| FileError::io(&captions, &error))?;
        }
        // A file from anywhere else is the user's own.
        if path.parent() == recorder.path.parent() {
            captions::delete(path)?;
        }
        Ok(Resumed { start, inputs, recorder })
    }

    fn begin(library: &Library, start: &Start, began: u64, inputs: &[Input]) -> Result<Self, FileError> {
        let folder = folder(library);
        let refused = |cause: String| FileError::new(&folder, format!("the duel cannot be recorded: {cause}"));
        let mut writer = Writer::new(library.pool(), start, began).map_err(|error| refused(error.to_string()))?;
        inputs.iter().try_for_each(|&input| writer.give(input)).map_err(|why| refused(format!("{why:?}")))?;
        let (path, file) = new_file(&folder, began).map_err(|error| refused(FileError::io(&folder, &error).cause))?;
        // A file system without locks still records.
        let _ = file.lock();
        let mut recorder = Self { writer, path, file, written: 0 };
        // A resumed duel must be on the disk before its old file goes.
        let sync = |it: &Self| if inputs.is_empty() { Ok(()) } else { it.file.sync_all().map_err(|e| it.failed(&e)) };
        if let Err(error) = recorder.flush().and_then(|()| sync(&recorder)) {
            // As the newest file, this part of a duel would be offered for resuming in place of the whole.
            let _ = fs::remove_file(&recorder.path);
            return Err(error);
        }
        Ok(recorder)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Records an input that the duel has taken, and the end marker when that ends the duel. What a failed write leaves
    /// out, the next one puts in.
    pub fn give(&mut self, input: impl Into<Input>) -> Result<(), FileError> {
        let cause = match self.writer.is_ended() {
            true => format!("the recording has ended; it stops at a duel's end or at {} MB", SIZE_LIMIT >> 20),
            false => "the answer does not follow from those recorded".to_owned(),
        };
        self.writer.give(input).map_err(|_| FileError::new(&self.path, cause))?;
        self.flush()
    }

    /// For an undo: keeps only the first `count` inputs.
    pub fn rewind(&mut self, count: usize) -> Result<(), FileError> {
        self.writer.rewind(count);
        self.written = self.written.min(self.writer.text().len());
        self.file.set_len(self.written as u64).map_err(|error| self.failed(&error))?;
        self.flush()
    }

    /// Marks a duel that the players have left. It can be resumed, but `unfinished` does not offer it.
    pub fn close(mut self) -> Result<PathBuf, FileError> {
        self.writer.end();
        self.flush().map(|()| self.path)
    }

    fn flush(&mut self) -> Result<(), FileError> {
        let (text, mut file) = (self.writer.text().as_bytes(), &self.file);
        file.seek(SeekFrom::Start(self.written as u64))
            .and_then(|_| file.write_all(&text[self.written..]))
            .and_then(|()| if self.writer.is_ended() { file.sync_all() } else { Ok(()) })
            .map_err(|error| self.failed(&error))?;
        self.written = text.len();
        Ok(())
    }

    fn failed(&self, error: &io::Error) -> FileError {
        FileError::new(&self.path, format!("the duel cannot be recorded: {}", FileError::io(&self.path, error).cause))
    }
}

/// A file that no other recorder has, named after the time.
fn new_file(folder: &Path, began: u64) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let mut number = 1_u64;
    loop {
        let path = folder.join(format!("duel-{began}-{number}.{EXTENSION}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            result => return result.map(|file| (path, file)),
        }
    }
}
