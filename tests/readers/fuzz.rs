//! Runs seeded cases, and keeps the input of each that fails. The window's tests include this file too.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::files::{self, FileError};
use super::mutate::Corpus;

pub fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |value| value.parse().unwrap_or_else(|_| panic!("{name} takes a number")))
}

/// A runner of `cases` cases, or of as many times more as `SPELLSPEED_FUZZ` says.
pub fn runner(cases: u32) -> TestRunner {
    let (cases, seed) = (cases * setting("SPELLSPEED_FUZZ", 1) as u32, setting("SPELLSPEED_FUZZ_SEED", 0));
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() })
}

pub fn draw<S: Strategy>(strategy: &S, runner: &mut TestRunner) -> S::Value {
    strategy.new_tree(runner).unwrap().current()
}

/// Where an input is kept that fails, or that is being tried when a test hangs or aborts.
pub fn evidence(name: &str) -> PathBuf {
    // Cargo names the folder only to the tests under `tests`.
    let folder = option_env!("CARGO_TARGET_TMPDIR").unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/target/tmp"));
    let folder = Path::new(folder).join("fuzz");
    fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

/// `read` takes or refuses each input, and never panics.
pub fn bytes(
    name: &str,
    cases: u32,
    inputs: impl Strategy<Value = Vec<u8>>,
    mut read: impl FnMut(&[u8]) -> Result<(), FileError>,
) {
    let mut runner = runner(cases);
    let (cases, mut taken, mut failures) = (runner.config().cases, 0, Vec::new());
    for case in 0..cases {
        let (input, kept) = (draw(&inputs, &mut runner), evidence(&format!("{case}-{name}")));
        fs::write(&kept, &input).unwrap();
        match catch_unwind(AssertUnwindSafe(|| read(&input))) {
            Ok(Ok(())) => taken += 1,
            Ok(Err(fault)) if is_helpful(&fault) => {}
            outcome => {
                failures.push(format!("{}: {:?}", kept.display(), outcome.ok()));
                continue;
            }
        }
        fs::remove_file(kept).unwrap();
    }
    println!("{name}: {taken} of {cases} taken");
    assert!(failures.is_empty(), "these panicked or gave a poor message:\n{}", failures.join("\n"));
    // A short run may have none of one kind by chance.
    assert!(cases < 100 || 0 < taken && taken < cases, "{taken} of {cases} were taken");
}

/// As `bytes`, for mutants of a corpus, decoded as a file would be.
pub fn texts(name: &str, cases: u32, corpus: &[String], mut read: impl FnMut(&str) -> Result<(), FileError>) {
    assert_eq!(read(&corpus[0]), Ok(()));
    bytes(name, cases, Corpus::new(corpus).mutants(), |input| read(&files::decode(name, input)?));
}

fn is_helpful(fault: &FileError) -> bool {
    let steers_a_terminal = fault.to_string().contains(|c: char| c.is_control() && c != '\n');
    !fault.file.is_empty() && !fault.cause.is_empty() && fault.line != Some(0) && !steers_a_terminal
}
