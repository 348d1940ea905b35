//! The replays in the data folder, listed from each file's first and last lines alone.

use std::fs::{self, File, TryLockError};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::EXTENSION;
use super::format::{End, Entry, Header, split};
use super::reader::{HEADER_LIMIT, as_utf8, check_first_line, lines};
use crate::files;
use crate::library::Library;

/// Enough for most headers.
const HEAD: u64 = 32 << 10;
/// Far more than an end marker takes.
const TAIL: u64 = 4096;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    pub path: PathBuf,
    /// The file's name, if it cannot be read.
    pub title: String,
    pub players: [String; 2],
    /// When it was last written.
    pub modified: SystemTime,
    pub progress: Progress,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Progress {
    /// `result` is a sentence, or `None` if the players left before the end.
    Ended {
        turns: u16,
        result: Option<String>,
    },
    /// Its recorder is at work, in this program or another.
    Recording,
    Unfinished,
    Unreadable,
}

pub fn folder(library: &Library) -> PathBuf {
    library.data_dir().join("replays")
}

/// Newest first.
pub fn list(library: &Library) -> Vec<Listing> {
    newest_first(library).map(|(modified, path)| listing(path, modified)).collect()
}

/// The duel to offer to resume: the newest that was interrupted, unless one has ended since.
pub fn unfinished(library: &Library) -> Option<Listing> {
    let mut listings = newest_first(library).map(|(modified, path)| listing(path, modified));
    let latest = listings.find(|it| matches!(it.progress, Progress::Unfinished | Progress::Ended { .. }));
    latest.filter(|it| it.progress == Progress::Unfinished)
}

fn newest_first(library: &Library) -> impl Iterator<Item = (SystemTime, PathBuf)> {
    let paths = fs::read_dir(folder(library)).into_iter().flatten().flatten().map(|entry| entry.path());
    let dated = |path: PathBuf| Some((fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?, path));
    let mut replays: Vec<_> = paths.filter(|path| files::has_extension(path, EXTENSION)).filter_map(dated).collect();
    replays.sort();
    replays.into_iter().rev()
}

fn listing(path: PathBuf, modified: SystemTime) -> Listing {
    let file = File::open(&path).ok();
    let header = file.as_ref().and_then(|file| header(&path, file));
    let is_locked = |file: &File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    let progress = match file.as_ref().and_then(end) {
        Some(End { turns, result }) if header.is_some() => Progress::Ended { turns, result },
        _ if file.as_ref().is_some_and(is_locked) => Progress::Recording,
        _ if header.is_some() => Progress::Unfinished,
        _ => Progress::Unreadable,
    };
    let unnamed = || (path.file_name().unwrap_or_default().display().to_string(), Default::default());
    let (title, players) = header.map_or_else(unnamed, |header| (header.title, header.players));
    Listing { path, title, players, modified, progress }
}

fn entry(line: &[u8]) -> Option<Entry> {
    serde_json::from_slice(split(line)?.1).ok()
}

fn read(mut file: &File, from: u64, most: u64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(from)).and_then(|_| file.take(most).read_to_end(&mut bytes)).ok()?;
    Some(bytes)
}

fn header(path: &Path, file: &File) -> Option<Header> {
    [HEAD, HEAD + 2 * HEADER_LIMIT as u64].into_iter().find_map(|most| {
        let head = read(file, 0, most)?;
        let text = as_utf8(&head);
        let mut lines = lines(&text);
        check_first_line(path.to_str().unwrap_or_default(), lines.next()?).ok()?;
        if let Entry::Header(header) = entry(lines.next()?)? { Some(*header) } else { None }
    })
}

fn end(file: &File) -> Option<End> {
    // The first two bytes say whether it is UTF-16, whose letters start at even places.
    let from = file.metadata().ok()?.len().saturating_sub(TAIL).max(2) & !1;
    let tail = [read(file, 0, 2)?, read(file, from, TAIL + 2)?].concat();
    let text = as_utf8(&tail);
    let last = lines(&text).next_back()?;
    if let Entry::End(end) = entry(last)? { Some(end) } else { None }
}
