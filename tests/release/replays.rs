//! Replays that version 0.1.0 recorded. One that differs by a single step can no longer be resumed or taken over.

use std::fs;

use spellspeed::internal::replay::{Recorder, Replay, Timeline};

use crate::{User, sample};

/// Each unfinished replay, with whether its hands are hidden and B's bot.
const UNFINISHED: [(&str, bool, Option<&str>); 4] = [
    ("edison-hidden-hands", true, None),
    ("modern-against-a-bot", false, Some("easy")),
    ("edison-board-in-a-chain", false, None),
    ("modern-board-in-a-battle", false, None),
];

fn read(name: &str) -> Replay {
    Replay::read(sample(&format!("replays/unfinished/{name}.replay"))).unwrap()
}

#[test]
fn finished_replays_verify() {
    let report = User::new().run(&["replay", "verify", "replays/finished"]);
    assert_eq!(report.lines().filter(|line| line.starts_with("ok")).count(), 6);
}

#[test]
fn unfinished_replays_are_resumed_as_they_were_played() {
    let user = User::new();
    let library = user.library();
    for (name, hidden_hands, bot) in UNFINISHED {
        let copy = user.path("copy.replay");
        fs::copy(sample(&format!("replays/unfinished/{name}.replay")), &copy).unwrap();
        let decisions = fs::read_to_string(&copy).unwrap().matches(r#"{"play":{"answer":"#).count();
        let mut resumed = Recorder::resume(&library, &copy).unwrap_or_else(|error| panic!("{name}: {error}"));
        let start = &resumed.start;
        assert_eq!((start.hidden_hands, start.bots[1].as_deref()), (hidden_hands, bot), "{name}");
        assert!(name.starts_with(&start.rules.name.to_lowercase()), "{name}");
        assert_eq!(resumed.inputs.len(), decisions, "{name}");

        let mut timeline = Timeline::new(library.pool(), start.clone()).unwrap();
        resumed.inputs.iter().for_each(|&input| timeline.give(input).unwrap());
        resumed.recorder.give(timeline.end().unwrap().prompt().unwrap().answers[0]).unwrap();
        user.run(&["replay", "verify", resumed.recorder.close().unwrap().to_str().unwrap()]);
    }
}

#[test]
fn unfinished_replays_are_taken_over_at_their_last_step() {
    let user = User::new();
    let library = user.library();
    for (name, ..) in UNFINISHED {
        let watch = read(name).watch(&library).unwrap();
        assert_eq!(watch.difference, None, "{name}");
        let last = watch.timeline.last();
        let mut own = watch.timeline.branch(last).unwrap();
        own.give(own.end().unwrap().prompt().unwrap().answers[0]).unwrap();
        assert!(own.last() > last, "{name}");
    }
}
