//! File names, and what saving may replace.

use crate::client::fuzz;
use crate::client::screens::board_editor::Editor;
use crate::client::screens::board_editor::state::Note;
use crate::client::screens::board_editor::storage::{self, Destination};
use crate::files;
use crate::library::{Library, Sources};
use crate::scenario::{Scenario, Step};

#[test]
fn any_title_is_saved_inside_the_folder_and_listed() {
    let (library, _folder) = super::library();
    let titles = ["../../up", ".hidden", "CON", "a/b\\c: d?", &"é?".repeat(100)];
    for title in titles {
        let Destination::Free(path) = storage::destination(&library, &Scenario::new(title), None) else { panic!() };
        assert_eq!(path.parent(), Some(&*storage::folder(&library)));
        storage::save(Scenario::new(title), path).unwrap();
    }
    files::save(storage::folder(&library).join("torn.ron"), "(title: ").unwrap();
    let listed = storage::saved(&library);
    for title in titles {
        assert!(listed.iter().any(|entry| entry.content.as_ref().is_ok_and(|it| it.title == title)), "{title}");
    }
    assert!(listed.iter().any(|entry| entry.name == "torn.ron" && entry.content.is_err()));
}

#[test]
fn only_the_editors_own_untouched_save_is_replaced_unasked() {
    let (library, _folder) = super::library();
    let (board, path) = (Scenario::new("Mine"), storage::folder(&library).join("mine.ron"));
    let (free, taken) = (Destination::Free(path.clone()), Destination::Taken(path.clone()));
    let saved = storage::save(board.clone(), path.clone()).unwrap();
    assert_eq!(storage::destination(&library, &board, Some(&saved)), free);
    assert_eq!(storage::destination(&library, &board, None), taken);

    files::save(&path, "// edited by hand\n(title: \"Mine\")").unwrap();
    assert_eq!(storage::destination(&library, &board, Some(&saved)), taken);

    let scripted = storage::save(Scenario { script: vec![Step::Settle], ..board.clone() }, path).unwrap();
    assert_eq!(storage::destination(&library, &board, Some(&scripted)), taken);
}

#[test]
fn an_unsaved_board_is_there_in_the_next_run() {
    let (library, _folder) = super::library();
    let next_run = || {
        let mut editor = Editor::default();
        editor.restore(&library);
        editor
    };
    let (mut editor, mut board) = (next_run(), Scenario::new("Half done"));
    board.a.face_up.push("Plain Yoke".into());
    editor.open(&board, &library);
    editor.keep(&library);
    drop(editor);
    assert_eq!(next_run().scenario(&library), board);
}

fn board_of(title: &str) -> Scenario {
    let mut board = Scenario::new(title);
    board.a.hand.push("Plain Ox".into());
    board
}

fn unsaved_titles(library: &Library) -> Vec<String> {
    let stored = storage::saved(library);
    storage::unsaved(library, stored.iter()).into_iter().map(|entry| entry.content.unwrap().title).collect()
}

#[test]
fn two_windows_each_keep_their_board() {
    let (library, _folder) = super::library();
    let window_with = |title| {
        let mut editor = Editor::default();
        editor.restore(&library);
        assert!(editor.draft().pieces.is_empty(), "another window's board is its own");
        editor.open(&board_of(title), &library);
        editor.keep(&library);
        editor
    };
    drop([window_with("First"), window_with("Second")]);
    let mut editor = Editor::default();
    editor.restore(&library);
    let mut titles = [vec![editor.draft().title.clone()], unsaved_titles(&library)].concat();
    titles.sort();
    assert_eq!(titles, ["First", "Second"]);
}

#[test]
fn a_board_that_is_replaced_waits_unless_it_is_saved() {
    let (library, _folder) = super::library();
    storage::save(board_of("Saved"), storage::folder(&library).join("saved.ron")).unwrap();
    let mut editor = Editor::default();
    editor.restore(&library);
    for title in ["Opened over", "Saved", "Cleared"] {
        editor.open(&board_of(title), &library);
    }
    editor.clear(&library);
    editor.undo();
    editor.clear(&library);
    editor.keep(&library);
    drop(editor);

    let mut editor = Editor::default();
    editor.restore(&library);
    assert!(editor.draft().pieces.is_empty());
    assert_eq!(unsaved_titles(&library), ["Cleared", "Opened over"]);
    editor.open_unsaved(&library.data_dir().join("editor.ron"), &library);
    assert_eq!(editor.scenario(&library), board_of("Opened over"));
    assert_eq!(unsaved_titles(&library), ["Cleared"]);
}

const SAMPLE: &str = include_str!("../../../../../tests/samples/editor.ron");

fn restored_from(library: &Library, bytes: impl AsRef<[u8]>) -> Editor {
    files::save(library.data_dir().join("editor.ron"), bytes).unwrap();
    let mut editor = Editor::default();
    editor.restore(library);
    editor
}

#[test]
fn the_sample_board_is_taken_up() {
    let (library, _folder) = super::library();
    let editor = restored_from(&library, SAMPLE);
    let draft = editor.draft();
    assert_eq!((draft.title.as_str(), draft.turn, draft.lp, draft.pieces.len()), ("Half done", 5, [8000, 2500], 10));
    assert_eq!(editor.setup(&library).unwrap().rules.name, "Modern");
}

#[test]
fn any_last_board_is_taken_up_for_good_or_kept_aside() {
    let (library, _folder) = super::library();
    fuzz::mutants_of("editor.ron", SAMPLE, 150, |bytes| {
        let editor = restored_from(&library, bytes);
        if let Some(Note::Refused(why)) = &editor.note {
            assert!(why.contains("editor.ron.damaged"), "{why}");
            fuzz::expect_set_aside(library.data_dir(), "editor.ron", bytes);
            return false;
        }
        assert!(editor.setup(&library).err().is_none_or(|problem| !problem.cause.is_empty()));
        let board = editor.scenario(&library);
        drop(editor);
        assert_eq!(restored_from(&library, board.to_ron("editor.ron").unwrap()).scenario(&library), board);
        true
    });
}

#[test]
fn the_board_outlasts_a_change_of_cards_without_its_file() {
    let (library, folder) = super::library();
    let mut editor = restored_from(&library, SAMPLE);
    let board = editor.scenario(&library);
    std::fs::remove_file(library.data_dir().join("editor.ron")).unwrap();
    let cards = folder.path().join("cards");
    files::save(
        cards.join("a.ron"),
        r#"Trap(name: "A Gate", passcode: 999000009, abilities: [Activate()], kind: Continuous)"#,
    )
    .unwrap();
    let larger =
        Library::open(&Sources { cards: Some(cards), assets: None, data_dir: Some(library.data_dir().into()) })
            .unwrap();
    editor.renumber(library.pool(), &larger);
    editor.restore(&larger);
    assert_eq!(editor.scenario(&larger), board);
}
