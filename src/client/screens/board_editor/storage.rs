//! Lists the scenarios that can be opened, and saves to the data folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::client::ui::autosave::Drafts;
use crate::duel::Ruleset;
use crate::files::{self, FileError};
use crate::library::Library;
use crate::scenario::{Scenario, ScenarioFile, scenario_paths};

/// The longest file name that is made from a title, in bytes.
const STEM_LIMIT: usize = 100;
/// Where the board is kept from one run to the next, saved or not.
pub const DRAFTS: Drafts = Drafts("editor");

pub fn folder(library: &Library) -> PathBuf {
    library.data_dir().join("scenarios")
}

/// A ruleset as a saved scenario names it.
pub fn ruleset(library: &Library, name: &str) -> Result<Arc<Ruleset>, FileError> {
    library.ruleset(beside(&folder(library), name).as_deref().unwrap_or(name))
}

fn beside(folder: &Path, name: &str) -> Option<String> {
    let path = folder.join(name);
    (files::has_extension(name, "ron") && path.is_file()).then(|| path.display().to_string())
}

/// A scenario that can be opened, or a damaged file with its error.
pub struct Entry {
    /// The file's name without its folder.
    pub name: String,
    pub content: Result<Scenario, FileError>,
    /// Its file, if it is a board that was never saved.
    pub draft: Option<PathBuf>,
    /// All that a search looks through, in lower case.
    words: String,
}

impl Entry {
    fn new(path: &Path, file: Result<ScenarioFile, FileError>, library: &Library) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let content = file.map(|ScenarioFile { file, mut scenario, .. }| {
            // A ruleset that lies beside the file has to be found from the folder that the editor saves in.
            if let Some(home) = Path::new(&file).parent().filter(|home| *home != folder(library)) {
                for rules in &mut scenario.rules {
                    *rules = beside(home, rules).unwrap_or_else(|| rules.clone());
                }
            }
            scenario
        });
        let mut words = vec![name.as_str()];
        if let Ok(scenario) = &content {
            words.extend(scenario.cards().map(|card| card.name.as_str()).chain([scenario.title.as_str()]));
        }
        Self { words: words.join("\n").to_lowercase(), name, content, draft: None }
    }

    pub fn matches(&self, search: &str) -> bool {
        search.to_lowercase().split_whitespace().all(|word| self.words.contains(word))
    }
}

pub fn saved(library: &Library) -> Vec<Entry> {
    let folder = folder(library);
    match if folder.exists() { scenario_paths(&folder) } else { Ok(Vec::new()) } {
        Ok(paths) => paths.iter().map(|path| Entry::new(path, ScenarioFile::read(path, library), library)).collect(),
        Err(error) => vec![Entry::new(&folder, Err(error), library)],
    }
}

pub fn lessons(library: &Library) -> Vec<Entry> {
    let read = |path: &String| {
        let file = library.asset(path).and_then(|asset| ScenarioFile::parse(&asset.file, asset.text()?, library));
        Entry::new(Path::new(path), file, library)
    };
    let mut entries = match library.assets_in("lessons") {
        Ok(paths) => paths.iter().filter(|path| files::has_extension(path, "ron")).map(read).collect(),
        Err(error) => vec![Entry::new(Path::new("lessons"), Err(error), library)],
    };
    entries.sort_by_cached_key(|entry| {
        let digits: String = entry.name.chars().skip(1).take_while(char::is_ascii_digit).collect();
        (entry.name.chars().next(), digits.parse::<u32>().ok(), entry.name.clone())
    });
    entries
}

/// Whether a board holds work that none of `stored` does.
pub fn is_unsaved<'a>(board: &Scenario, mut stored: impl Iterator<Item = &'a Entry>) -> bool {
    board.cards().next().is_some() && !stored.any(|entry| entry.content.as_ref() == Ok(board))
}

/// The boards that were replaced, or left by another window, and are not among `stored`.
pub fn unsaved<'a>(library: &Library, stored: impl Iterator<Item = &'a Entry> + Clone) -> Vec<Entry> {
    let read = |path: PathBuf| Entry {
        draft: Some(path.clone()),
        ..Entry::new(&path, ScenarioFile::read(&path, library), library)
    };
    let is_wanted = |entry: &Entry| entry.content.as_ref().map_or(true, |board| is_unsaved(board, stored.clone()));
    DRAFTS.waiting(library).into_iter().map(read).filter(is_wanted).collect()
}

/// What the editor wrote last.
#[derive(Debug, Clone)]
pub struct Saved {
    pub path: PathBuf,
    pub scenario: Scenario,
    text: String,
}

/// Where a scenario goes, and whether that would cost a file that the person has to be asked about.
#[derive(Debug, Clone, PartialEq)]
pub enum Destination {
    Free(PathBuf),
    Taken(PathBuf),
}

/// Only the editor's own last save is replaced unasked, and only if nobody changed it and no script goes with it.
pub fn destination(library: &Library, scenario: &Scenario, last: Option<&Saved>) -> Destination {
    let last = last.filter(|last| last.scenario.title == scenario.title);
    let path = last.map_or_else(|| folder(library).join(stem(&scenario.title) + ".ron"), |last| last.path.clone());
    let is_ours = last.is_some_and(|last| {
        (last.scenario.script.is_empty() || last.scenario.script == scenario.script)
            && files::read_text(&path).is_ok_and(|text| text == last.text)
    });
    if is_ours || is_free(&path) { Destination::Free(path) } else { Destination::Taken(path) }
}

/// The first of "title (2).ron", "title (3).ron" and so on that is free.
pub fn spare_path(library: &Library, title: &str) -> PathBuf {
    let numbered = |number: u32| folder(library).join(format!("{} ({number}).ron", stem(title)));
    (2..u32::MAX).map(numbered).find(|path| is_free(path)).unwrap_or_else(|| numbered(u32::MAX))
}

fn is_free(path: &Path) -> bool {
    path.symlink_metadata().is_err()
}

fn stem(title: &str) -> String {
    let mut title: String = title.chars().take(STEM_LIMIT).collect();
    while files::file_stem_for(&title).len() > STEM_LIMIT {
        title.pop();
    }
    files::file_stem_for(&title)
}

pub fn save(scenario: Scenario, path: PathBuf) -> Result<Saved, FileError> {
    let text = scenario.to_ron(&path)?;
    files::save(&path, &text)?;
    Ok(Saved { path, scenario, text })
}
