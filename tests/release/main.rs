//! What version 0.1.0 stored and offered must go on working. The samples, and every result expected of them, were made
//! with that version.

mod api;
mod cards;
mod duels;
mod layouts;
mod replays;
mod switches;

use std::path::{Path, PathBuf};
use std::process::Command;

use spellspeed::internal::library::{Library, Sources};
use tempfile::TempDir;

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/version-1").join(name)
}

/// A user with the sample cards and an empty data folder.
struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    fn library(&self) -> Library {
        let (cards, data_dir) = (Some(sample("cards")), Some(self.0.path().into()));
        Library::open(&Sources { cards, data_dir, ..Sources::default() }).unwrap()
    }

    /// Runs a command among the samples. It must succeed, and its output is returned.
    #[track_caller]
    fn run(&self, args: &[&str]) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spellspeed"));
        command.current_dir(sample("")).args(args).args(["--cards", "cards", "--data-dir"]).arg(self.0.path());
        let output = command.output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let trouble: Vec<_> = out.lines().filter(|line| !line.starts_with("ok")).chain(err.lines()).collect();
        assert!(output.status.success(), "{}", trouble.join("\n"));
        out
    }
}
