//! A folder of the user's pictures, named by passcode or listed in its `pictures.ron`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::CARD_SIZE;
use super::decode::MOST_PIXELS;
use super::framing::Framing;
use super::image::Image;
use super::picture_list::{PictureEntry, PictureList};
use super::recent;
use crate::card::{Card, Pool};
use crate::files::{self, FileError};
use crate::library::PictureUse;

/// Of two pictures of one card, the one that comes first here is used.
pub const EXTENSIONS: [&str; 9] = ["png", "jpg", "jpeg", "webp", "svg", "svgz", "jfif", "gif", "bmp"];
const LIST: &str = "pictures.ron";

#[derive(Debug, Default)]
pub struct Pictures {
    folder: Option<PathBuf>,
    by_passcode: HashMap<u32, PathBuf>,
    /// By the card's name, which a token has too.
    listed: HashMap<String, Entry>,
    usage: PictureUse,
}

#[derive(Debug, Clone)]
struct Entry {
    file: Option<PathBuf>,
    framing: Framing,
}

#[derive(Debug)]
pub struct Picture {
    pub file: PathBuf,
    pub image: Arc<Image>,
    pub framing: Framing,
    pub whole_face: bool,
}

impl Pictures {
    pub fn open(folder: &Path, usage: PictureUse, pool: &Pool) -> Result<Self, FileError> {
        let unlisted = Self::unlisted(folder, usage)?;
        let listed = if folder.join(LIST).exists() { read_list(folder, pool)? } else { HashMap::new() };
        Ok(Self { listed, ..unlisted })
    }

    /// With these cards' files in place of the folder's list.
    pub fn placed<'a>(folder: &Path, cards: impl Iterator<Item = (&'a str, (&'a str, Framing))>) -> Self {
        let entry =
            |file: &str, framing| Some(Entry { file: Some(folder.join(inside(Path::new(file)).ok()?)), framing });
        let listed = cards.filter_map(|(name, (file, framing))| Some((name.to_owned(), entry(file, framing)?)));
        Self { listed: listed.collect(), ..Self::unlisted(folder, PictureUse::Auto).unwrap_or_default() }
    }

    fn unlisted(folder: &Path, usage: PictureUse) -> Result<Self, FileError> {
        let by_passcode = pictures_by_passcode(folder)?;
        Ok(Self { folder: folder.canonicalize().ok(), by_passcode, listed: HashMap::new(), usage })
    }

    pub fn are_in(&self, folder: &Path) -> bool {
        self.folder.is_some() && self.folder == folder.canonicalize().ok()
    }

    /// Reads the card's picture, if it has one.
    pub fn of(&self, card: &Card) -> Option<Result<Picture, FileError>> {
        let entry = self.listed.get(card.name.as_str());
        let mut passcodes = [&card.passcode].into_iter().chain(&card.other_passcodes).filter(|_| !card.is_token());
        let named = passcodes.find_map(|passcode| self.by_passcode.get(passcode));
        let path = entry.and_then(|entry| entry.file.as_ref()).or(named)?;
        let framing = entry.map(|entry| entry.framing);
        Some(recent::ART.read(path, MOST_PIXELS).map(|image| {
            let (width, height) = image.size();
            let card_shaped = (width / height - CARD_SIZE.0 / CARD_SIZE.1).abs() < 0.02;
            let whole_face = match self.usage {
                PictureUse::Auto => card_shaped && entry.is_none(),
                usage => usage == PictureUse::Faces,
            };
            Picture { file: path.clone(), image, framing: framing.unwrap_or_default(), whole_face }
        }))
    }
}

/// A file with an unknown extension comes last: it is read by its content, or else reported. Folders inside are left
/// alone: other simulators keep thumbnails and field art there under the same names.
pub fn pictures_by_passcode(folder: &Path) -> Result<HashMap<u32, PathBuf>, FileError> {
    let number = |stem: Option<&OsStr>| stem?.to_str()?.trim().parse::<u32>().ok();
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| FileError::io(folder, &error))? {
        let path = entry.map_err(|error| FileError::io(folder, &error))?.path();
        let rank = EXTENSIONS.iter().position(|extension| files::has_extension(&path, extension));
        let exact = number(path.file_stem()).filter(|_| rank.is_some() || !path.is_dir());
        // `123.jpg.png` is what a system that hides extensions makes of a renamed picture.
        let passcode = exact.or(rank.and(number(path.file_prefix())));
        found.extend(passcode.map(|passcode| ((rank.is_none(), exact.is_none(), rank), passcode, path)));
    }
    found.sort();
    Ok(found.into_iter().rev().map(|(_, passcode, path)| (passcode, path)).collect())
}

fn read_list(folder: &Path, pool: &Pool) -> Result<HashMap<String, Entry>, FileError> {
    let path = folder.join(LIST);
    let list = PictureList::parse(&path, &files::read_text(&path)?)?;
    let settle = |key: &str, entry: PictureEntry| {
        let file = entry.file.as_ref().map(|file| inside(Path::new(file))).transpose()?;
        let entry = Entry { file: file.map(|file| folder.join(file)), framing: entry.framing() };
        // A card that is not loaded just now, such as one of another set, is no fault.
        let numbered = key.parse().into_iter().flat_map(|passcode| pool.numbered(passcode));
        let names = numbered.map(|card| pool.name(card)).chain([key]);
        Ok::<Vec<_>, String>(names.map(|name| (name.to_owned(), entry.clone())).collect())
    };
    let entries = list.cards.into_iter();
    let entries = entries
        .map(|(key, entry)| settle(&key, entry).map_err(|cause| FileError::new(&path, format!("\"{key}\": {cause}"))));
    Ok(entries.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

/// A layout or a list may come from someone else, so it can name only files in or under its own folder.
pub fn inside(file: &Path) -> Result<PathBuf, String> {
    let parts = file.components().filter(|part| *part != Component::CurDir);
    match parts.clone().all(|part| matches!(part, Component::Normal(_))) {
        true => Ok(parts.collect()),
        false => Err(format!("\"{}\" must be a path inside this file's folder", file.display())),
    }
}
