//! A folder of the user's pictures, named by passcode or listed in its `pictures.ron`.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::framing::Framing;
use super::image::Image;
use super::layout::within;
use super::recent::read_image;
use super::{CARD_SIZE, VERSION};
use crate::card::{Card, Pool};
use crate::files::{self, FileError};

/// Of two pictures of one card, the one that comes first here is used.
pub const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "webp", "svg"];
const LIST: &str = "pictures.ron";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum PictureUse {
    /// A picture shaped like a card is a whole face, and any other is art
    #[default]
    Auto,
    /// Each picture is a whole face
    Faces,
    /// Each picture goes in the layout's art window
    Art,
}

#[derive(Debug, Default)]
pub struct Pictures {
    folder: Option<PathBuf>,
    by_passcode: HashMap<u32, PathBuf>,
    /// By the card's name, which a token has too.
    listed: HashMap<String, Entry>,
    usage: PictureUse,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct List {
    #[serde(rename = "version")]
    _version: u32,
    cards: BTreeMap<String, Entry>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    file: Option<PathBuf>,
    zoom: Option<f32>,
    pan: (f32, f32),
}

#[derive(Debug)]
pub struct Picture {
    pub file: PathBuf,
    pub image: Arc<Image>,
    pub framing: Framing,
    pub whole_face: bool,
}

impl Pictures {
    /// Folders inside it are left alone: other simulators keep thumbnails and field art there under the same names.
    pub fn open(folder: &Path, usage: PictureUse, pool: &Pool) -> Result<Self, FileError> {
        let unlisted = Self::unlisted(folder, usage)?;
        let listed = if folder.join(LIST).exists() { read_list(folder, pool)? } else { HashMap::new() };
        Ok(Self { listed, ..unlisted })
    }

    /// With these cards' files in place of the folder's list.
    pub fn placed<'a>(folder: &Path, cards: impl Iterator<Item = (&'a str, (&'a str, Framing))>) -> Self {
        let entry = |file: &str, Framing { zoom, pan }| {
            Some(Entry { file: Some(folder.join(inside(Path::new(file)).ok()?)), zoom: Some(zoom), pan })
        };
        let listed = cards.filter_map(|(name, (file, framing))| Some((name.to_owned(), entry(file, framing)?)));
        Self { listed: listed.collect(), ..Self::unlisted(folder, PictureUse::Auto).unwrap_or_default() }
    }

    fn unlisted(folder: &Path, usage: PictureUse) -> Result<Self, FileError> {
        let mut found = Vec::new();
        for entry in fs::read_dir(folder).map_err(|error| FileError::io(folder, &error))? {
            let path = entry.map_err(|error| FileError::io(folder, &error))?.path();
            let rank = EXTENSIONS.iter().position(|extension| files::has_extension(&path, extension));
            let passcode = path.file_stem().and_then(|stem| stem.to_str()?.trim().parse::<u32>().ok());
            found.extend(rank.zip(passcode).map(|(rank, passcode)| (rank, passcode, path)));
        }
        found.sort();
        let by_passcode = found.into_iter().rev().map(|(_, passcode, path)| (passcode, path)).collect();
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
        let framing = entry.map(|entry| Framing { zoom: entry.zoom.unwrap_or(1.0), pan: entry.pan });
        Some(read_image(path).map(|image| {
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

fn read_list(folder: &Path, pool: &Pool) -> Result<HashMap<String, Entry>, FileError> {
    let path = folder.join(LIST);
    let list: List = files::parse_versioned(&path, &files::read_text(&path)?, VERSION)?;
    let settle = |key: &str, mut entry: Entry| {
        within("zoom", entry.zoom.unwrap_or(1.0), 1.0, Framing::MOST_ZOOM)?;
        within("pan", entry.pan.0, -1.0, 1.0).and(within("pan", entry.pan.1, -1.0, 1.0))?;
        entry.file = entry.file.map(|file| inside(&file).map(|file| folder.join(file))).transpose()?;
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
