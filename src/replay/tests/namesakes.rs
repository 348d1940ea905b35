//! A replay gets the cards that it was recorded with, or says which is missing.

use std::fs;

use crate::card::Place;
use crate::export;
use crate::library::Library;
use crate::library::set_tests::{User, atk, sample};
use crate::replay::watch::Watch;
use crate::replay::{Replay, Timeline, Writer};
use crate::scenario::ScenarioFile;

fn recorded(file: &ScenarioFile, library: &Library) -> String {
    let (timeline, _) = Timeline::of_scenario(file, library, &library.ruleset("edison").unwrap()).unwrap();
    let mut writer = Writer::new(timeline.pool(), timeline.start().unwrap(), 0).unwrap();
    timeline.inputs(timeline.last()).into_iter().for_each(|input| writer.give(input).unwrap());
    writer.end();
    writer.text().to_owned()
}

fn watch(name: &str, library: &Library) -> Watch {
    Replay::read(sample(name)).unwrap().watch(library).unwrap()
}

/// The printed ATK of each card of this name that is on show at the end.
fn shown(watch: &Watch, name: &str) -> Vec<i32> {
    let (view, pool) = (watch.timeline.view(watch.timeline.last(), None), watch.timeline.pool());
    let cards = view.cards.iter().filter(|it| it.seen.spot.place != Place::Deck).filter_map(|it| it.seen.def);
    let mut found: Vec<_> = cards.filter(|&def| pool.name(def) == name).map(|def| atk(def, pool)).collect();
    found.sort_unstable();
    found.dedup();
    found
}

#[test]
fn namesakes_in_one_duel_stay_apart() {
    let library = User::new().library();
    let text = recorded(&ScenarioFile::read(sample("scenario.ron"), &library).unwrap(), &library);
    let today = Replay::parse("f", text.as_bytes()).unwrap().watch(&library).unwrap();
    for watch in [today, watch("with-sets.replay", &library)] {
        assert_eq!(watch.difference, None);
        assert_eq!([shown(&watch, "Tide Warden"), shown(&watch, "Fry Token")], [[1200, 1900], [200, 900]]);
    }
}

#[test]
fn a_missing_sets_card_is_named_and_drawn_as_recorded() {
    let user = User::new();
    user.remove("my set");
    let watch = watch("with-sets.replay", &user.library());
    assert!(watch.notices()[0].contains("no card named \"Spawning [my set/River]\""), "{:?}", watch.notices());
    assert_eq!([shown(&watch, "Tide Warden"), shown(&watch, "Sangan")], [[1200, 1900], [50, 1000]]);
}

#[test]
fn one_that_names_no_set_goes_by_passcodes_and_stats() {
    let user = User::new();
    let found = watch("no-sets.replay", &user.library());
    assert_eq!(found.difference, None);
    assert_eq!([shown(&found, "Tide Warden"), shown(&found, "Fry Token")], [[1200], [200]]);

    user.edit("my set", "940000001", "940000009");
    user.edit("coast", "940000002", "940000008");
    let changed = watch("no-sets.replay", &user.library());
    assert!(changed.difference.as_ref().unwrap().today.contains("no card named \"Tide Warden\" with the"));
    assert_eq!(shown(&changed, "Tide Warden"), [1200]);
}

#[test]
fn a_passcode_that_is_another_names_and_a_doubt_are_reported() {
    let user = User::new();
    user.remove("coast");
    user.edit("my set", "Tide Warden", "Tide Keeper");
    let today = || watch("no-sets.replay", &user.library()).difference.unwrap().today;
    assert!(today().contains("its passcode 940000001 is that of \"Tide Keeper"), "{}", today());
    user.edit("my set", "Tide Keeper", "Tide Warden");
    user.write("copy", &fs::read_to_string(sample("sets/my set/cards.ron")).unwrap());
    assert!(today().contains("to say which"), "{}", today());
}

#[test]
fn a_change_that_makes_no_difference_to_the_duel_is_told_too() {
    let (user, board) = (User::new(), r#"(title: "T", a: (hand: ["Otter"]))"#);
    let library = user.library();
    let text = recorded(&ScenarioFile::parse("f", board.to_owned(), &library).unwrap(), &library);
    user.edit("my set", "atk: 800", "atk: 2800");
    let watch = Replay::parse("f", text.as_bytes()).unwrap().watch(&user.library()).unwrap();
    assert_eq!(watch.difference, None);
    assert_eq!(watch.timeline.notices(), ["Otter has changed since this duel, and is shown as it is today."]);
}

#[test]
fn an_added_card_is_not_taken_for_a_sets_that_comes_later() {
    let (user, board) = (User::new(), r#"(title: "T", a: (attack: ["Sangan"]))"#);
    user.remove("my set");
    let library = user.later_library();
    let text = recorded(&ScenarioFile::parse("f", board.to_owned(), &library).unwrap(), &library);
    let copy = "name: \"Sangan\", passcode: 26202165, frame: Effect, attribute: Dark, type: Fiend, level: 3";
    user.write("copy", &format!("Monster({copy}, atk: 1000, def: 600)"));
    let watch = Replay::parse("f", text.as_bytes()).unwrap().watch(&user.later_library()).unwrap();
    let on_field = watch.timeline.view(0, None).cards.into_iter().find(|it| it.seen.spot.place.is_on_field());
    assert_eq!(on_field.unwrap().seen.def, watch.timeline.pool().named("Sangan [built-in]"));
    assert_eq!(watch.difference, None);
}

#[test]
fn each_export_says_that_its_replay_is_cut_short_or_changed() {
    let (user, folder) = (User::new(), tempfile::tempdir().unwrap());
    let exports = |bytes: &[u8]| {
        let library = user.library();
        let timeline = Replay::parse("f", bytes).unwrap().watch(&library).unwrap().timeline;
        let [account, poster, film] = ["a.md", "a.png", "a.gif"].map(|name| {
            export::save(folder.path().join(name), &timeline, None, 0..=0, &library).unwrap();
            fs::read(folder.path().join(name)).unwrap()
        });
        // Each format has its height in its header.
        let heights = [u16::from_be_bytes([poster[22], poster[23]]), u16::from_le_bytes([film[8], film[9]])];
        (String::from_utf8(account).unwrap(), heights)
    };
    let bytes = fs::read(sample("with-sets.replay")).unwrap();
    let ((whole, plain), cut) = (exports(&bytes), exports(&bytes[..bytes.len() - 200]));
    assert!(!whole.contains("Note:"));
    user.remove("coast");
    for ((account, heights), words) in [(cut, "it is cut short"), (exports(&bytes), "Cards or rules have changed")] {
        assert!(account.contains(words), "{account}");
        assert!(heights[0] > plain[0] && heights[1] > plain[1]);
    }
}
