//! A write that fails, a kill in mid-save and two copies at once lose nothing that was saved.

use std::{fs, thread};

use spellspeed::internal::exercise::Progress;
use spellspeed::internal::files;

use crate::Folder;

#[cfg(unix)]
mod with_no_room {
    use std::process::{Command, Output};

    use super::*;
    use crate::{BINARY, complaints, sample};

    /// Each command that writes, and the file that it replaces.
    const WRITERS: [(&str, &str); 6] = [
        ("deck export blackwing -o old.ydk --force", "old.ydk"),
        ("cards import sheet.csv --force -o old.ron", "old.ron"),
        ("cards render Sangan --dpi 10 -o . --force", "26202165.png"),
        ("cards print Sangan -o old.pdf --force", "old.pdf"),
        ("scenario export scenario.ron -o old.md --force", "old.md"),
        ("simulate blackwing --duels 3 --threads 1 --players easy,easy --save . --force", "seed-0-duel-0001.replay"),
    ];

    /// The first byte written to a file kills the program, or fails if `prelude` has it ignore that signal.
    fn run(folder: &Folder, prelude: &str, args: &str) -> Output {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{prelude} ulimit -c 0; ulimit -f 0; exec \"$0\" \"$@\""), BINARY]);
        folder.run_with(shell, args)
    }

    #[test]
    fn each_command_says_so_and_leaves_the_old_file() {
        for (args, name) in WRITERS {
            let folder = Folder::new();
            let old = folder.write(name, "old");
            for input in ["sheet.csv", "scenario.ron"] {
                folder.write(input, sample(input));
            }
            let output = run(&folder, "trap '' XFSZ;", args);
            assert!(
                complaints(&output).contains(&format!("{name}: it cannot be saved: the system allows")),
                "{output:?}"
            );
            assert_eq!((output.status.code(), complaints(&output).lines().count()), (Some(2), 1), "{output:?}");
            assert_eq!(fs::read_to_string(old).unwrap(), "old", "{args}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "{args}");
        }
    }

    #[test]
    fn a_kill_leaves_the_old_file_and_nothing_that_is_read_later() {
        let folder = Folder::new();
        let old = folder.write("decks/old.ydk", "old");
        let args = "deck export blackwing -o decks/old.ydk --force";
        assert_eq!(run(&folder, "", args).status.code(), None);
        assert_eq!(fs::read_to_string(&old).unwrap(), "old");
        assert_eq!(files::walk(folder.path()).unwrap(), [old]);
        assert!(folder.run(args).status.success());
    }
}

#[test]
fn a_file_in_place_of_a_folder_is_named_as_such() {
    let folder = Folder::new();
    let file = folder.write("decks", "x");
    assert!(files::save(file.join("mine.ron"), "y").unwrap_err().cause.ends_with("is a file, not a folder"));
}

#[test]
fn two_that_save_at_once_leave_one_whole_file() {
    let (folder, texts) = (Folder::new(), ["a".repeat(100_000), "b".repeat(50_000)]);
    let path = folder.write("file", &texts[0]);
    thread::scope(|scope| {
        for text in &texts {
            scope.spawn(|| {
                for _ in 0..10 {
                    files::save(&path, text.as_str()).unwrap();
                    assert!(texts.contains(&files::read_text(&path).unwrap()));
                }
            });
        }
    });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn marks_made_at_once_are_all_kept() {
    let (folder, ids) = (Folder::new(), (0..12).map(|number| number.to_string()).collect::<Vec<_>>());
    thread::scope(|scope| {
        for id in &ids {
            scope.spawn(|| Progress::open(folder.path()).mark(id));
        }
    });
    let progress = Progress::open(folder.path());
    assert!(ids.iter().all(|id| progress.is_solved(id)));
}
