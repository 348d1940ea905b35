//! Rulesets, scenarios, exercises and replays: whatever is read can be played, shown and exported.

use proptest::strategy::Strategy;
use spellspeed::PlayerId;
use spellspeed::internal::duel::Duel;
use spellspeed::internal::exercise::Exercise;
use spellspeed::internal::export;
use spellspeed::internal::files::FileError;
use spellspeed::internal::replay::{Replay, Timeline};
use spellspeed::internal::scenario::ScenarioFile;

use crate::mutate::Corpus;
use crate::{Folder, LIBRARY, fuzz, sample, texts_in};

#[test]
fn a_damaged_ruleset_is_refused_or_can_be_played() {
    let (folder, deck) = (Folder::new(), LIBRARY.deck("blackwing").unwrap().cards(LIBRARY.pool()).unwrap());
    fuzz::texts("rules.ron", 100, &[texts_in("assets/rulesets"), vec![sample("ruleset.ron")]].concat(), |text| {
        let rules = LIBRARY.ruleset(folder.write("rules.ron", text).to_str().unwrap())?;
        let duel = Duel::new(LIBRARY.pool().clone(), rules, [&deck, &deck], PlayerId::A, 1);
        let mut duel = duel.map_err(|error| FileError::new("rules.ron", error.to_string()))?;
        for step in 0..200 {
            if let Some(prompt) = duel.prompt() {
                duel.answer(prompt.answers[step % prompt.answers.len()]).unwrap();
            }
            duel.step();
            duel.check_invariants().unwrap();
        }
        Ok(())
    });
}

fn show(timeline: &Timeline, folder: &Folder) -> Result<(), FileError> {
    for at in (0..=timeline.last()).step_by(5).chain([timeline.last()]) {
        timeline.view(at, Some(PlayerId::B));
    }
    export::save(folder.path().join("account.md"), timeline, None, 0..=timeline.last(), &LIBRARY).map(drop)
}

#[test]
fn a_damaged_scenario_is_refused_or_runs() {
    let folder = Folder::new();
    fuzz::texts("scenario.ron", 150, &texts_in("assets/lessons"), |text| {
        let file = ScenarioFile::parse("scenario.ron", text.to_owned(), &LIBRARY)?;
        let (timeline, run) = Timeline::of_scenario(&file, &LIBRARY, &file.first_ruleset(&LIBRARY)?)?;
        run.duel.check_invariants().unwrap();
        run.failure.iter().for_each(|failure| assert!(file.report(failure).starts_with("scenario.ron:")));
        let again = ScenarioFile::parse("again", file.scenario.to_ron("again")?, &LIBRARY).unwrap();
        assert_eq!(again.scenario.script, file.scenario.script);
        show(&timeline, &folder)
    });
}

#[test]
fn a_damaged_exercise_is_refused_or_has_a_solution() {
    fuzz::texts("exercise.ron", 60, &texts_in("assets/exercises"), |text| {
        let exercise = Exercise::parse("exercise.ron", text, &LIBRARY)?;
        assert!(exercise.lead_up <= exercise.line.len());
        Ok(())
    });
}

/// A replay of these lines of JSON, with checksums that match, as a faulty writer would leave it.
pub fn signed(lines: &[u8]) -> Vec<u8> {
    let (mut file, mut checksum) = (b"spellspeed replay 1\n".to_vec(), crc32fast::Hasher::new());
    for line in lines.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii) {
        checksum.update(line);
        file.extend([format!("{:08x} ", checksum.clone().finalize()).as_bytes(), line, b"\n"].concat());
    }
    file
}

#[test]
fn a_damaged_replay_is_refused_or_can_be_watched() {
    let (folder, whole) = (Folder::new(), sample("version-1.replay"));
    let lines: Vec<_> = whole.lines().skip(1).map(|line| &line[9..]).collect();
    // In the shortest, most edits fall on the header and the first board.
    let openings = [2, 12, 50].map(|count| lines[..count].join("\n"));
    assert!(whole.as_bytes().starts_with(&signed(openings[2].as_bytes())));
    fuzz::bytes("duel.replay", 60, Corpus::new(&openings).mutants().prop_map(|lines| signed(&lines)), |bytes| {
        let watch = Replay::parse("duel.replay", bytes)?.watch(&LIBRARY)?;
        assert!(!watch.notices().is_empty(), "it has no end marker");
        show(&watch.timeline, &folder)
    });
}
