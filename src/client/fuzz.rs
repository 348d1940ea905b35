//! Seeded mutants of the files that only the window reads, made and scaled as those of `tests/readers` are.

#[allow(dead_code, reason = "the other readers' tests use the rest")]
#[path = "../../tests/readers/mutate.rs"]
mod mutate;

use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A number from the environment.
pub fn given(name: &str) -> Option<u64> {
    std::env::var(name).ok()?.parse().ok()
}

/// `read` says whether it took the file. It must take some and refuse others.
pub fn mutants_of(sample: &str, cases: u64, mut read: impl FnMut(&[u8]) -> bool) {
    let rng_seed = RngSeed::Fixed(given("SPELLSPEED_FUZZ_SEED").unwrap_or(0));
    let mut runner = TestRunner::new(Config { rng_seed, ..Config::default() });
    let mutants = mutate::Corpus::new(&[sample.to_owned()]).mutants();
    let (cases, mut taken) = (cases * given("SPELLSPEED_FUZZ").unwrap_or(1), 0);
    for _ in 0..cases {
        let mutant = mutants.new_tree(&mut runner).unwrap().current();
        // A failing test's output then ends with its input.
        println!("{}", String::from_utf8_lossy(&mutant));
        taken += u64::from(read(&mutant));
    }
    assert!(0 < taken && taken < cases, "{taken} of {cases} were taken");
}

/// Checks that `name` in `folder` was set aside just as it was, and removes it.
pub fn expect_set_aside(folder: &std::path::Path, name: &str, bytes: &[u8]) {
    let copy = folder.join(format!("{name}.damaged"));
    assert_eq!(std::fs::read(&copy).unwrap(), bytes);
    std::fs::remove_file(copy).unwrap();
}
