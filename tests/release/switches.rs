//! A switch that a stored ruleset or replay lacks behaves as in version 0.1.0.

use std::fmt::Write;
use std::fs;

use serde_json::Value;
use spellspeed::internal::replay::Replay;

use crate::{User, sample};

/// Gives a replay's header other switches, and mends the checksums.
fn with_rules(replay: &str, change: impl Fn(&mut serde_json::Map<String, Value>)) -> String {
    let (first, lines) = replay.split_once('\n').unwrap();
    let (mut text, mut sum) = (format!("{first}\n"), crc32fast::Hasher::new());
    for line in lines.lines() {
        let mut entry: Value = serde_json::from_str(&line[9..]).unwrap();
        entry.pointer_mut("/header/rules").and_then(Value::as_object_mut).into_iter().for_each(&change);
        sum.update(entry.to_string().as_bytes());
        writeln!(text, "{:08x} {entry}", sum.clone().finalize()).unwrap();
    }
    text
}

/// The seeded duels are played under these two files too, so a newer switch whose default is not the old behaviour
/// shows there.
#[test]
fn the_first_rulesets_open_with_every_switch_as_written() {
    let user = User::new();
    let library = user.library();
    for era in ["edison", "modern"] {
        let path = sample(&format!("rulesets/{era}.ron"));
        let switches = library.ruleset(path.to_str().unwrap()).unwrap().switches();
        let read: Vec<_> = switches.iter().map(|switch| format!("    {}: {},", switch.key, switch.value)).collect();
        let text = fs::read_to_string(path).unwrap();
        let written = text.lines().skip_while(|line| !line.contains("starting_lp")).take_while(|line| *line != ")");
        assert_eq!(written.filter(|line| !read.iter().any(|it| it == line)).collect::<Vec<_>>(), [""; 0], "{era}");
    }
}

#[test]
fn correcting_a_built_in_ruleset_changes_no_replay() {
    let user = User::new();
    fs::create_dir_all(user.path("assets/rulesets")).unwrap();
    for (era, name) in [("edison", "edison-surrendered"), ("modern", "modern-left")] {
        let corrected = fs::read_to_string(sample(&format!("rulesets/{era}.ron"))).unwrap().replace("8000", "4000");
        fs::write(user.path(&format!("assets/rulesets/{era}.ron")), corrected).unwrap();
        let replay = fs::read_to_string(sample(&format!("replays/finished/{name}.replay"))).unwrap();
        fs::write(user.path("bare.replay"), with_rules(&replay, |rules| rules.retain(|key, _| key == "name"))).unwrap();
        user.run(&["replay", "verify", &user.path("bare.replay"), "--assets", &user.path("assets")]);
    }
}

/// A replay fills in a newer switch just as a stored ruleset does.
#[test]
fn a_replay_and_a_ruleset_of_the_first_release_agree_on_every_switch() {
    let user = User::new();
    let library = user.library();
    for (era, name) in [("edison", "edison-surrendered"), ("modern", "modern-left")] {
        let replay = Replay::read(sample(&format!("replays/finished/{name}.replay"))).unwrap();
        let stored = library.ruleset(sample(&format!("rulesets/{era}.ron")).to_str().unwrap()).unwrap();
        assert_eq!(replay.watch(&library).unwrap().timeline.rules().switches(), stored.switches());
    }
}
