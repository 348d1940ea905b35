//! The window's library against the commands'.

use std::fmt::Debug;

use tempfile::TempDir;

use super::*;
use crate::files;
use crate::library::Listed;

const OX: &str =
    r#"Monster(name: "Plain Ox", passcode: 999000001, attribute: Earth, type: Beast, level: 4, atk: 0, def: 0)"#;

fn sources_with(files: &[(&str, &[u8])]) -> (Sources, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| files::save(folder.path().join(name), bytes).unwrap());
    let cards = Some(folder.path().join("cards")).filter(|cards| cards.exists());
    (Sources { cards, assets: None, data_dir: Some(folder.path().into()) }, folder)
}

fn told<T: Debug>(listed: Vec<Listed<T>>) -> Vec<String> {
    listed.iter().map(|entry| format!("{entry:?}")).collect()
}

#[test]
fn the_window_gets_what_the_commands_do_damaged_files_and_all() {
    let elk = OX.replace("Ox", "Elk").replace("001", "002");
    let (sources, folder) = sources_with(&[
        ("cards/#1.ron", OX.as_bytes()),
        ("sets/herd/cards.ron", elk.as_bytes()),
        ("sets/broken/cards.ron", b"[Monster("),
        ("decks/#1 herd.txt", b"20 Plain Ox\n20 Plain Elk"),
        ("decks/binary.ron", b"\0\xff\0\0"),
        ("rulesets/torn.ron", b"(version: 1,"),
        ("layouts/torn.ron", b"(version: 1,"),
    ]);
    std::fs::File::create(folder.path().join("decks/huge.ydk")).unwrap().set_len(files::TEXT_LIMIT + 1).unwrap();
    let (window, commands) = (load(&sources).unwrap(), Library::open(&sources).unwrap().with_sets());
    assert!(window.pool().iter().eq(commands.pool().iter()));
    assert_eq!(format!("{:?}", window.sets()), format!("{:?}", commands.sets()));
    assert_eq!(told(window.decks()), told(commands.decks()));
    assert_eq!(told(window.rulesets()), told(commands.rulesets()));
    assert_eq!(window.decks().iter().filter(|deck| deck.content.is_err()).count(), 2);
    assert_eq!(window.deck("#1 herd").unwrap().main.len(), 40);
    assert!(window.sets()[0].warning().unwrap().contains("cards.ron:1"));
    assert!(face::LayoutFile::named(&window, "torn").unwrap().parse(&window).is_err());
}

#[test]
fn a_file_is_parsed_again_only_once_it_has_changed() {
    fn is_loaded<T: Clone + 'static>(library: &Library, file: &library::Found) -> bool {
        library.parsed::<T>(&file.name, &file.text().unwrap(), |file, _| Err(FileError::new(file, "again"))).is_ok()
    }
    let (sources, folder) = sources_with(&[("decks/mine.txt", b"1 Sangan")]);
    let library = load(&sources).unwrap();
    assert!(library.deck_files().iter().all(|file| is_loaded::<Deck>(&library, file)));
    assert!(library.ruleset_files().iter().all(|file| is_loaded::<Arc<Ruleset>>(&library, file)));
    assert!(face::layout_files(&library).iter().all(|file| is_loaded::<Layout>(&library, file)));
    assert!(is_loaded::<MatStyle>(&library, &library.find_asset(MatStyle::ASSET)));

    files::save(folder.path().join("decks/mine.txt"), "2 Jinzo").unwrap();
    assert_eq!(library.deck("mine").unwrap().main.len(), 2);
}

#[test]
fn a_bad_card_file_is_refused_in_the_commands_words() {
    let (sources, _folder) = sources_with(&[("cards/torn.ron", b"[Monster(")]);
    assert_eq!(load(&sources).unwrap_err(), Library::open(&sources).unwrap_err());
}
