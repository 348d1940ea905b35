//! Where a card comes from. With its name, this is its identity: two sets may have the same names and passcodes.

use std::sync::Arc;

use super::Name;
use crate::files;

/// What a file writes, in place of a set, for the cards that are in none.
pub const BUILT_IN: &str = "built-in";
/// Starts what an embedded asset is called.
pub const BUILT_IN_ASSETS: &str = "built-in assets/";

/// The set of the cards in a file that names none. Those of an embedded asset are built in, whatever the user's sets have.
pub fn implied_set(file: &str) -> Option<&'static str> {
    file.starts_with(BUILT_IN_ASSETS).then_some(BUILT_IN)
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub enum Home {
    /// A card file that is laid over the built-in cards, or none yet.
    #[default]
    LaidOver,
    /// Built in since the first release.
    FirstRelease,
    /// Built in later, so that people may have written it themselves by then. It gives way to their cards.
    Added,
    Set(Arc<SetName>),
    /// It stands in for a card that a replay shows and that is missing.
    Gone,
}

impl Home {
    pub fn set(&self) -> Option<&SetName> {
        if let Self::Set(set) = self { Some(set) } else { None }
    }

    /// The order of the cards of one name.
    pub(super) fn rank(&self) -> u8 {
        match self {
            Self::LaidOver => 0,
            Self::FirstRelease => 1,
            Self::Added => 2,
            Self::Set(_) => 3,
            Self::Gone => 4,
        }
    }
}

/// How files name a set. It is known by its name and by its folder's, so either of them may change.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct SetName {
    folder: String,
    name: String,
    written: String,
}

impl SetName {
    /// Takes each set's folder name and own name. A file writes `Name` where the two are alike and `folder/Name` where
    /// they are not, but `folder/` where the name does not tell the set from another.
    pub fn of_all(sets: &[(String, String)]) -> Vec<Self> {
        let one_line = |name: &str| files::excerpt(name.replace(char::is_control, " ").trim());
        let names: Vec<_> = sets.iter().map(|(_, name)| fold(&one_line(name))).collect();
        let set_name = |((folder, own), name): (&(String, String), &String)| {
            let written = match one_line(own) {
                _ if name == BUILT_IN || names.iter().filter(|other| *other == name).count() > 1 => {
                    format!("{folder}/")
                }
                own if *name == fold(folder) => own,
                own => format!("{folder}/{own}"),
            };
            Self { folder: fold(folder), name: name.clone(), written }
        };
        sets.iter().zip(&names).map(set_name).collect()
    }

    /// In lower case.
    pub fn folder(&self) -> &str {
        &self.folder
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    /// The least that tells a person which set it is.
    pub fn short(&self) -> &str {
        match self.written.split_once('/') {
            Some((folder, "")) => folder,
            Some((_, name)) => name,
            None => &self.written,
        }
    }

    /// How well it fits what a file wrote: 0 for not at all. Its name counts for more than its folder's.
    pub(super) fn fit(&self, written: &str) -> u8 {
        let written = fold(written);
        let fit = |folder: &str, name: &str| {
            2 * u8::from(!name.is_empty() && name == self.name) + u8::from(folder == self.folder)
        };
        fit(&written, &written).max(written.split_once('/').map_or(0, |(folder, name)| fit(folder.trim(), name)))
    }
}

fn fold(text: &str) -> String {
    text.trim().to_lowercase()
}

/// What no two cards of a pool share.
pub type Identity = (Home, Name);
