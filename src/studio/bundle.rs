//! A set as one file: a zip of its folder, which may come from a stranger.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{BufReader, Cursor, Read, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Design, Document, layouts, pictures};
use crate::card::load;
use crate::face::layout::Content;
use crate::face::{self, FILE_LIMIT, LayoutFile, PICTURES, SET_LAYOUT};
use crate::files::{self, FileError};
use crate::library::{Library, SET_CARDS};

pub const EXTENSION: &str = "spellset";
const VERSION: u32 = 1;
/// It holds the version.
const LABEL: &str = "spellset.ron";
const MOST_FILES: usize = 5000;
const MOST_BYTES: u64 = 512 << 20;
const DEEPEST: usize = 8;

/// Writes the saved set in `folder` with the files that it uses, and no others, and with no metadata in its pictures.
/// A set without a layout of its own takes the user's usual one along, unless that is the default.
pub fn save(library: &Library, folder: &Path, doc: &Document, file: &Path) -> Result<(), FileError> {
    let mut parts = BTreeMap::from([(LABEL.to_owned(), format!("(version: {VERSION})\n").into_bytes())]);
    let source = match &doc.layout {
        Some(text) => Some(LayoutFile::of_set(folder, text)),
        None => Some(layouts::usual(library)?)
            .filter(|(name, file)| name != face::DEFAULT_LAYOUT || !file.is_built_in())
            .map(|(_, file)| file),
    };
    if let Some(source) = source {
        let layout = source.parse(library)?;
        for name in layout.files() {
            let is_picture =
                layout.layers.iter().any(|it| matches!(&it.draw, Content::Image { file, .. } if file == name));
            let bytes = source.part(library, name)?;
            parts.insert(entry_name(file, name)?, if is_picture { bare(name, &bytes)? } else { bytes });
        }
        parts.insert(SET_LAYOUT.to_owned(), layout.to_ron().into_bytes());
    }
    let numbered = face::pictures_by_passcode(&folder.join(PICTURES)).unwrap_or_default();
    let picture = |Design { card, picture }: &Design| match picture {
        Some(placed) => Some(Path::new(PICTURES).join(&placed.file)),
        None => {
            let path = [&card.passcode].into_iter().chain(&card.other_passcodes).find_map(|it| numbered.get(it))?;
            Some(Path::new(PICTURES).join(path.file_name()?))
        }
    };
    let used: BTreeSet<_> = doc.cards.iter().filter_map(picture).collect();
    let list = Some(pictures::LIST.into()).filter(|list: &PathBuf| folder.join(list).exists());
    for name in used.iter().chain(&list).chain([&SET_CARDS.into()]) {
        let (entry, path) = (entry_name(file, name)?, folder.join(name));
        let bytes = files::read_bytes(&path, FILE_LIMIT)?;
        parts.insert(entry, if used.contains(name) { bare(&path, &bytes)? } else { bytes });
        within_limits(file, parts.len(), parts.values().map(|bytes| bytes.len() as u64).sum())?;
    }

    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &parts {
            zip.start_file(name, SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        zip.finish()
    };
    files::save(
        file,
        write().map_err(|error| FileError::new(file, format!("it cannot be saved: {error}")))?.into_inner(),
    )
}

/// A picture whose metadata cannot be taken out is not passed on.
fn bare(path: &Path, picture: &[u8]) -> Result<Vec<u8>, FileError> {
    let bare = face::without_metadata(picture).map_err(|cause| FileError::new(path, cause))?;
    if bare.len() as u64 > FILE_LIMIT { Err(FileError::too_large(path, FILE_LIMIT)) } else { Ok(bare) }
}

fn entry_name(file: &Path, path: &Path) -> Result<String, FileError> {
    let path = face::inside(path).map_err(|cause| FileError::new(file, cause))?;
    let name = path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
    is_portable(&name).then_some(name).ok_or_else(|| {
        FileError::new(file, format!("\"{}\" is not a name that every system allows; rename it", path.display()))
    })
}

/// It leads to an ordinary file under the set's folder on every system.
fn is_portable(name: &str) -> bool {
    let is_plain = |part: &str| {
        let stem = part.split('.').next().unwrap_or_default();
        // `file_stem_for` escapes the names of Windows devices.
        let is_device = stem.chars().all(char::is_alphanumeric) && files::file_stem_for(stem).starts_with('%');
        let has_odd_letter = part.contains(|letter: char| letter.is_control() || "\\:*?\"<>|".contains(letter));
        (1..=255).contains(&part.len()) && !part.ends_with(['.', ' ']) && !is_device && !has_odd_letter
    };
    name.split('/').count() <= DEEPEST && name.split('/').all(is_plain)
}

fn within_limits(file: &Path, files: usize, bytes: u64) -> Result<(), FileError> {
    let cause = || format!("a set file holds at most {MOST_FILES} files and {} MB", MOST_BYTES >> 20);
    (files <= MOST_FILES && bytes <= MOST_BYTES).then_some(()).ok_or_else(|| FileError::new(file, cause()))
}

/// A set file whose table of contents has been checked.
pub struct Bundle {
    file: PathBuf,
    archive: ZipArchive<BufReader<File>>,
    /// Each file's place in the archive, and its size.
    entries: BTreeMap<String, (usize, u64)>,
    name: String,
}

impl Bundle {
    pub fn open(file: &Path) -> Result<Self, FileError> {
        let fault = |cause: String| FileError::new(file, cause);
        let damaged = |error: zip::result::ZipError| fault(format!("it is not a set file, or is damaged ({error})"));
        let metadata = fs::metadata(file).map_err(|error| FileError::io(file, &error))?;
        if !metadata.is_file() {
            return Err(fault("it is not a file".to_owned()));
        }
        within_limits(file, 0, metadata.len())?;
        let reader = BufReader::new(File::open(file).map_err(|error| FileError::io(file, &error))?);
        let mut archive = ZipArchive::new(reader).map_err(damaged)?;
        within_limits(file, archive.len(), 0)?;
        let (mut entries, mut seen, mut total) = (BTreeMap::new(), HashSet::new(), 0_u64);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index).map_err(damaged)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if entry.is_symlink() || !is_portable(name.trim_end_matches('/')) || !seen.insert(name.to_lowercase()) {
                return Err(fault(format!("\"{name}\" in it is not a plain file of the set's own")));
            }
            let limit = match name.as_str() {
                SET_CARDS => files::TEXT_LIMIT,
                LABEL | SET_LAYOUT | pictures::LIST => files::SIZE_LIMIT as u64,
                _ => FILE_LIMIT,
            };
            if entry.size() > limit {
                return Err(fault(format!("\"{name}\" in it is larger than the limit of {} MB", limit >> 20)));
            }
            total += entry.size();
            if !entry.is_dir() {
                entries.insert(name, (index, entry.size()));
            }
        }
        within_limits(file, 0, total)?;
        let mut bundle = Self { file: file.to_owned(), archive, entries, name: String::new() };
        let within = |name: &str| file.join(name).display().to_string();
        files::check_version(within(LABEL), &files::decode(within(LABEL), &bundle.read(LABEL)?)?, VERSION)?;
        let cards = files::decode(within(SET_CARDS), &bundle.read(SET_CARDS)?)?;
        let (name, _) = load::parse_named(&within(SET_CARDS), &cards)?;
        bundle.name = name.unwrap_or_else(|| file.file_stem().unwrap_or_default().to_string_lossy().into_owned());
        bundle.entries.remove(LABEL);
        Ok(bundle)
    }

    fn read(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        let missing = || FileError::new(&self.file, format!("it is not a set file: it has no {name}"));
        let damaged = |cause: String| FileError::new(&self.file, format!("\"{name}\" in it is damaged ({cause})"));
        let (index, size) = *self.entries.get(name).ok_or_else(missing)?;
        let mut bytes = Vec::new();
        // The size that the limits were judged by may be a lie.
        let mut entry = self.archive.by_index(index).map_err(|error| damaged(error.to_string()))?.take(size + 1);
        entry.read_to_end(&mut bytes).map_err(|error| damaged(error.to_string()))?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err(damaged("it is not of its stated size".to_owned())) }
    }

    /// Makes it a new set, whole or not at all, and gives its folder. If it is there already, unchanged, that is used.
    pub fn unpack(mut self, library: &Library) -> Result<PathBuf, FileError> {
        let (sets, names) = (library.sets_folder(), self.entries.keys().cloned().collect::<Vec<_>>());
        let failed = |error: std::io::Error| FileError::io(&sets, &error);
        fs::create_dir_all(&sets).map_err(failed)?;
        for folder in fs::read_dir(&sets).map_err(failed)?.flatten().map(|entry| entry.path()) {
            let held = |name: &String| files::read_bytes(folder.join(name), FILE_LIMIT).ok();
            let is_hidden = folder.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            // The person who made the file has its pictures with their metadata.
            let is_same = |held: Vec<u8>, own: Vec<u8>| held == own || face::without_metadata(&held) == Ok(own);
            let mut is_held = |name| held(name).is_some_and(|held| self.read(name).is_ok_and(|own| is_same(held, own)));
            if !is_hidden && names.iter().all(&mut is_held) {
                return Ok(folder);
            }
        }
        // Its name is hidden, so no set is loaded from it meanwhile.
        let staging = tempfile::tempdir_in(&sets).map_err(failed)?;
        for name in &names {
            files::save(staging.path().join("set").join(name), self.read(name)?)?;
        }
        let folder = library.fresh_set_folder(&self.name);
        fs::rename(staging.path().join("set"), &folder).map_err(failed)?;
        Ok(folder)
    }
}

#[cfg(test)]
mod tests;
