//! Tells what kind of file somebody has asked to open.

use std::path::Path;

use crate::deck::{BanList, Deck};
use crate::files::{self, FileError};
use crate::library::Library;
use crate::replay::{Replay, is_replay};
use crate::scenario::ScenarioFile;
use crate::studio::bundle::{self, Bundle};

const KINDS: &str = "Spellspeed opens scenarios and card files (.ron), sets (.spellset), replays (.replay) \
                     and decks (.ydk, .ron or a list)";

#[derive(Debug)]
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub enum Document {
    Scenario(Box<ScenarioFile>),
    Replay,
    Deck(Deck),
    BanLists,
    /// It may have faults, which are for its screen to list.
    Cards,
    /// A set with its pictures and layout, as one file.
    Set,
}

impl Document {
    pub fn read(path: &Path, library: &Library) -> Result<Self, FileError> {
        let unknown = |what: &str| FileError::new(path, format!("{what}. {KINDS}"));
        if path.is_dir() {
            return Err(unknown("it is a folder"));
        }
        if is_replay(path) {
            return Replay::read(path).map(|_| Self::Replay);
        }
        if files::has_extension(path, bundle::EXTENSION) || files::has_extension(path, "zip") {
            return Bundle::open(path).map(|_| Self::Set);
        }
        if files::has_extension(path, "ydk") {
            return Deck::read(path, library.pool()).map(Self::Deck);
        }
        if files::has_extension(path, "conf") {
            return BanList::parse(&path.display().to_string(), &files::read_text(path)?).map(|_| Self::BanLists);
        }
        let bytes = files::read_bytes(path, files::TEXT_LIMIT)?;
        let is_ron = files::has_extension(path, "ron");
        let text =
            files::decode(path, &bytes).map_err(|error| if is_ron { error } else { unknown("it is not text") })?;
        let has = |fields: &[&str]| files::top_level_fields(&text).any(|(name, _)| fields.contains(&name));
        let scenario = || ScenarioFile::read(path, library).map(|file| Self::Scenario(Box::new(file)));
        if has(&["title", "script", "a", "b"]) {
            scenario()
        } else if has(&["cards", "passcode"]) {
            Ok(Self::Cards)
        } else if has(&["main"]) {
            Deck::read(path, library.pool()).map(Self::Deck)
        } else if has(&["starting_lp", "ignition_priority"]) {
            Err(unknown("it is a ruleset, which `--rules` takes"))
        } else {
            let names_a_card = |deck: &Deck| deck.main.iter().any(|entry| entry.card(library.pool()).is_some());
            let deck = Deck::read(path, library.pool()).ok().filter(|deck| !is_ron && names_a_card(deck));
            deck.map(Self::Deck).ok_or_else(|| unknown("it is of no kind that can be opened"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::Sources;

    #[test]
    fn a_file_is_known_by_what_it_holds() {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open(&Sources { data_dir: Some(folder.path().into()), ..Sources::default() }).unwrap();
        let read = |name: &str, bytes: &[u8]| {
            std::fs::write(folder.path().join(name), bytes).unwrap();
            Document::read(&folder.path().join(name), &library).map_err(|error| error.to_string())
        };
        let card = library.pool().iter().find(|(_, card)| card.monster().is_none()).unwrap().1;

        assert!(matches!(read("board.txt", b"(title: \"A board\")"), Ok(Document::Scenario(_))));
        assert!(matches!(read("cards.ron", b"(version: 1, cards: [Oops"), Ok(Document::Cards)));
        assert!(matches!(read("list.txt", format!("3 {}\n", card.name).as_bytes()), Ok(Document::Deck(_))));
        let saved = library.asset("decks/blackwing.ron").unwrap().bytes;
        assert!(matches!(read("saved.ron", &saved), Ok(Document::Deck(_))));
        assert!(read("cut.ron", b"(title: \"A board\",\n a: (").unwrap_err().contains("cut.ron:2"));
        assert!(read("rules.ron", b"(starting_lp: 1)").unwrap_err().contains("--rules"));
        for (name, bytes) in [("notes.txt", &b"Buy sleeves"[..]), ("empty.ron", b""), ("art.png", b"\x89PNG\0\0\0\xff")]
        {
            assert!(read(name, bytes).unwrap_err().contains(KINDS), "{name}");
        }
    }
}
