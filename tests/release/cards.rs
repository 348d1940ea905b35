//! The sample cards use every word of version 1 of the card language, and their scenarios every step and field.

use std::fs;

use serde_json::Value;

use crate::{User, sample};

#[test]
fn every_card_loads_with_its_facts() {
    let keys = "name passcode other_passcodes kind type_line attribute level atk def playable flavour";
    let listed: Vec<Value> = serde_json::from_str(&User::new().run(&["cards", "list", "--all", "--json"])).unwrap();
    for line in fs::read_to_string(sample("facts.jsonl")).unwrap().lines() {
        let facts: Vec<Value> = serde_json::from_str(line).unwrap();
        let card = listed.iter().find(|card| card["name"] == facts[0]).unwrap_or_else(|| panic!("no {}", facts[0]));
        assert_eq!(keys.split(' ').map(|key| card[key].clone()).collect::<Vec<_>>(), facts);
    }
}

#[test]
fn every_word_does_what_it_did() {
    let report = User::new().run(&["scenario", "run", "scenarios"]);
    assert_eq!(report.lines().filter(|line| line.starts_with("ok")).count(), 168);
}
