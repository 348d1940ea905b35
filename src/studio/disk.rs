//! A set's folder: what its three files held when they were last good, and reading and writing each.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};

use super::pictures::{self, List};
use super::{Design, Document};
use crate::card::{load, write};
use crate::face::{SET_LAYOUT, check_layout};
use crate::files::{self, FileError};
use crate::library::{Library, SET_CARDS};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Part {
    Cards,
    Pictures,
    Layout,
}

const PARTS: [Part; 3] = [Part::Cards, Part::Pictures, Part::Layout];

#[derive(Default)]
pub struct Disk {
    pub folder: PathBuf,
    /// A card file from elsewhere, read in place of the folder's until that is first written.
    pub source: Option<PathBuf>,
    /// What the files held when they could last be read.
    pub saved: Document,
    /// The card file has been broken ever since the set was opened.
    pub unread: bool,
    /// Where files were copied to before they were rewritten.
    pub backups: Vec<PathBuf>,
    list: List,
    /// By `Part`, as each was last read or written.
    stamps: [Option<u64>; 3],
    faults: [Option<FileError>; 3],
    /// Of the pictures, fonts and whatever else the folder holds.
    other_files: u64,
}

impl Disk {
    pub fn at(folder: PathBuf, source: Option<PathBuf>, name: &str) -> Self {
        Self { folder, source, saved: Document { name: name.to_owned(), ..Document::default() }, ..Self::default() }
    }

    pub fn faults(&self) -> impl Iterator<Item = &FileError> {
        self.faults.iter().flatten()
    }

    fn own_path(&self, part: Part) -> PathBuf {
        self.folder.join([SET_CARDS, pictures::LIST, SET_LAYOUT][part as usize])
    }

    fn path(&self, part: Part) -> PathBuf {
        self.source.clone().filter(|_| part == Part::Cards).unwrap_or_else(|| self.own_path(part))
    }

    /// Reads what has changed. Gives `saved` as it was if that may have changed, and whether any other file has.
    pub fn read(&mut self, library: &Library) -> (Option<Document>, bool) {
        let now = stamp(&self.folder, &PARTS.map(|part| self.path(part)));
        let others_changed = std::mem::replace(&mut self.other_files, now) != now;
        let mut before = None;
        for part in PARTS {
            let now = Some(stamp(&self.path(part), &[]));
            let then = std::mem::replace(&mut self.stamps[part as usize], now);
            // A layout's fault may lie in a font that it names.
            if then != now || others_changed && part == Part::Layout {
                before.get_or_insert_with(|| self.saved.clone());
                self.faults[part as usize] = self.read_part(part, library).err();
                if part == Part::Cards {
                    self.unread = self.faults[0].is_some() && (self.unread || then.is_none());
                }
            }
        }
        for design in self.saved.cards.iter_mut().filter(|_| before.is_some()) {
            design.picture = self.list.picture_of(&design.card, &self.folder);
        }
        (before, others_changed)
    }

    fn read_part(&mut self, part: Part, library: &Library) -> Result<(), FileError> {
        let path = self.path(part);
        let is_needed = part == Part::Cards && (self.source.is_some() || !self.saved.cards.is_empty());
        let text = (is_needed || path.exists()).then(|| files::read_text(&path)).transpose()?;
        match (part, text) {
            (Part::Cards, None) => {}
            (Part::Cards, Some(text)) => {
                let (name, cards) = load::parse_named(&path.display().to_string(), &text)?;
                self.saved.cards = cards.into_iter().map(|it| Design { card: it.card, picture: None }).collect();
                self.saved.name = name.unwrap_or_else(|| self.saved.name.clone());
            }
            (Part::Pictures, text) => self.list = text.map_or(Ok(List::default()), |text| List::parse(&path, &text))?,
            (Part::Layout, text) => {
                text.iter().try_for_each(|text| check_layout(library, &self.folder, text))?;
                self.saved.layout = text;
            }
        }
        Ok(())
    }

    /// Writes only the files whose part of the document has changed.
    pub fn write(&mut self, doc: &Document) -> Result<(), FileError> {
        let path = self.own_path(Part::Cards);
        if doc.plain_cards().ne(self.saved.plain_cards()) || doc.name != self.saved.name || !path.exists() {
            let text = write::file(&doc.name, doc.plain_cards())
                .map_err(|error| FileError::new(&path, format!("it cannot be saved: {error}")))?;
            self.write_part(Part::Cards, Some(&text))?;
        }
        let list = List::of(&doc.cards);
        if list.text()? != List::of(&self.saved.cards).text()? {
            self.write_part(Part::Pictures, list.text()?.as_deref())?;
            self.list = list;
        }
        if doc.layout != self.saved.layout {
            self.write_part(Part::Layout, doc.layout.as_deref())?;
        }
        self.saved.clone_from(doc);
        Ok(())
    }

    /// With no text, removes the file. One that is broken, or has comments that would be lost, is copied first.
    fn write_part(&mut self, part: Part, text: Option<&str>) -> Result<(), FileError> {
        let path = self.own_path(part);
        if path.is_file() && (self.faults[part as usize].is_some() || files::loses_comments(&path, text.unwrap_or("")))
        {
            self.backups.push(files::back_up(&path)?);
        }
        match text {
            Some(text) => files::save(&path, text)?,
            None if path.exists() => files::remove(&path)?,
            None => {}
        }
        self.source.take_if(|_| part == Part::Cards);
        (self.stamps[part as usize], self.faults[part as usize]) = (Some(stamp(&path, &[])), None);
        Ok(())
    }
}

/// Differs once a file at or under `path` has been changed, added or removed, `except` some.
pub fn stamp(path: &Path, except: &[PathBuf]) -> u64 {
    let found = if path.is_dir() { files::walk(path).unwrap_or_default() } else { vec![path.to_owned()] };
    let mut hasher = DefaultHasher::new();
    for file in found.iter().filter(|file| !except.contains(file)) {
        if let Ok(metadata) = file.metadata() {
            (file, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
        }
    }
    hasher.finish()
}
