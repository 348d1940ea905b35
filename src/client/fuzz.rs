//! Seeded mutants of the files that only the window reads, through the runner of `tests/readers`.

#[expect(dead_code, reason = "the other readers' tests use the rest")]
#[path = "../../tests/readers/mutate.rs"]
mod mutate;
#[expect(dead_code, reason = "the other readers' tests use the rest")]
#[path = "../../tests/readers/fuzz.rs"]
mod runner;

pub use runner::setting;

use crate::files::{self, FileError};

/// `read` says whether it took a file of this name.
pub fn mutants_of(name: &str, sample: &str, cases: u32, mut read: impl FnMut(&[u8]) -> bool) {
    let mutants = mutate::Corpus::new(&[sample.to_owned()]).mutants();
    runner::bytes(name, cases, mutants, |bytes| {
        read(bytes).then_some(()).ok_or_else(|| FileError::new(name, "refused"))
    });
}

/// Checks that `name` in `folder` was set aside just as it was, and removes it.
pub fn expect_set_aside(folder: &std::path::Path, name: &str, bytes: &[u8]) {
    let copy = folder.join(format!("{name}.damaged"));
    assert_eq!(std::fs::read(&copy).unwrap(), bytes);
    std::fs::remove_file(copy).unwrap();
}
