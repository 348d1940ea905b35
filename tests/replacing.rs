//! The one rule by which every command that writes decides whether it may replace a file.

use std::fs;
use std::process::Command;

use spellspeed::internal::library::{Library, Sources};
use tempfile::TempDir;

const SCENARIO: &str = "(title: \"Nothing happens\")";
/// A command, and the file that it writes.
const WRITERS: [(&str, &str); 8] = [
    ("deck export blackwing -o out.ydk", "out.ydk"),
    ("deck export blackwing -o out.ron", "out.ron"),
    ("cards render Sangan --dpi 20 -o .", "26202165.png"),
    ("cards render Sangan --format svg -o .", "26202165.svg"),
    ("cards print Sangan -o out.PDF", "out.PDF"),
    ("scenario export board.ron -o out.md", "out.md"),
    ("scenario export board.ron -o out.png", "out.png"),
    ("scenario export board.ron -o out.gif", "out.gif"),
];

/// Checks the exit status, and gives the standard error.
#[track_caller]
fn run(folder: &TempDir, args: &str, status: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spellspeed"));
    let output = command.current_dir(folder).args(args.split(' ')).args(["--data-dir", "data"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{args}: {errors}");
    errors
}

#[test]
fn a_command_replaces_its_own_export_until_someone_changes_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("board.ron"), SCENARIO).unwrap();
    for (args, name) in WRITERS {
        let file = folder.path().join(name);
        fs::write(&file, "").unwrap();
        run(&folder, args, 0);
        run(&folder, args, 0);
        let export = fs::read(&file).unwrap();
        let mut touched = export.clone();
        touched[export.len() / 2] ^= 1;
        for work in [b"my own work".to_vec(), touched, [&export, &b"\nmy note\n"[..]].concat()] {
            fs::write(&file, &work).unwrap();
            let errors = run(&folder, args, 2);
            assert!(errors.contains(name) && errors.contains("--force"), "{errors}");
            assert!(fs::read(&file).unwrap() == work, "{args}");
        }
        run(&folder, &format!("{args} --force"), 0);
        assert!(fs::read(&file).unwrap() == export, "{args}");
    }
    for picture in ["26202165.png", "out.png", "out.gif"] {
        image::open(folder.path().join(picture)).unwrap();
    }
    for deck in ["out.ydk", "out.ron"] {
        assert_eq!(run(&folder, &format!("deck check {deck}"), 0), "");
    }
}

#[test]
fn a_saved_deck_is_a_persons_work() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&Sources { data_dir: Some(folder.path().join("data")), ..Sources::default() }).unwrap();
    fs::write(folder.path().join("mine.ron"), library.deck("blackwing").unwrap().to_ron().unwrap()).unwrap();
    run(&folder, "deck export hero-frog -o mine.ron", 2);
}

#[test]
fn nothing_of_a_batch_is_written_if_any_file_is_in_the_way() {
    let folder = tempfile::tempdir().unwrap();
    ["back.png", "26202165.png"].iter().for_each(|name| fs::write(folder.path().join(name), "my drawing").unwrap());
    assert!(run(&folder, "cards render Sangan --deck blackwing --back --dpi 20 -o .", 2).contains("1 more"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn saved_replays_take_free_names_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let first = || fs::read(folder.path().join("duels/seed-0-duel-0001.replay")).unwrap();
    let count = || fs::read_dir(folder.path().join("duels")).unwrap().count();
    run(&folder, "simulate blackwing --duels 2 --save duels", 0);
    let earlier = first();
    run(&folder, "simulate hero-frog --duels 2 --save duels", 0);
    assert!(first() == earlier && count() == 4);
    run(&folder, "simulate hero-frog --duels 2 --save duels --force", 0);
    assert!(first() != earlier && count() == 4);
}
