//! The exercises' list, the replays, and the offer to resume.

use super::*;
use crate::replay::{self, Recorder, Start};
use crate::scenario::Scenario;

#[test]
fn the_first_unsolved_exercise_is_offered_and_any_can_be_started() {
    let mut visitor = Visitor::to("Learn");
    visitor.click("Start");
    visitor.world().resource_mut::<Syllabus>().progress.mark("first-duel");
    visitor.click("Start");
    visitor.click("Your first duel");
    assert!(visitor.sees("1 of "));
    visitor.click("Do it again");
    assert_eq!(visitor.world().resource::<Started>().2, ["first-duel", "answer-the-answer", "first-duel"]);
}

#[test]
fn a_damaged_exercise_is_listed_with_its_error() {
    let mut visitor = Visitor::to("Learn");
    files::save(visitor.folder.path().join("assets/exercises/torn.ron"), "(topic: ").unwrap();
    visitor.click("Rulings");
    visitor.click("Exercises");
    assert!(visitor.sees("torn.ron") && visitor.has("Start"));
}

fn recorder(library: &Library) -> Recorder {
    let board = Scenario::new("A board").board(library.pool(), Scenario::filler(library).unwrap()).unwrap();
    let mut start = Start::new(replay::Opening::Board(board), library.ruleset("edison").unwrap());
    start.title = "Oxen at dawn".to_owned();
    Recorder::create(library, &start).unwrap()
}

#[test]
fn an_interrupted_duel_is_offered_until_it_is_turned_down() {
    let mut visitor = Visitor::to("Replays");
    assert!(visitor.sees("No replays yet"));
    let path = recorder(&visitor.library).path().to_owned();
    visitor.click("‹  Back");
    assert!(visitor.sees("Oxen at dawn"));
    visitor.click("Resume");
    assert!(matches!(&visitor.opened()[..], [Open::Resume(resumed)] if *resumed == path));
    visitor.click("Not now");
    visitor.click("Replays");
    assert!(visitor.has("Resume"));
    visitor.click("‹  Back");
    assert!(!visitor.has("Resume"));
}

#[test]
fn a_replay_is_watched_and_only_deleted_when_that_is_confirmed() {
    let mut visitor = Visitor::to("Rulesets");
    let path = recorder(&visitor.library).close().unwrap();
    visitor.click("‹  Back");
    assert!(!visitor.has("Resume"));
    visitor.click("Replays");
    visitor.click("Watch");
    assert!(matches!(&visitor.opened()[..], [Open::Replay(watched)] if *watched == path));
    visitor.click("Delete");
    visitor.click("Keep");
    assert!(path.exists());
    visitor.click("Delete");
    visitor.click("Delete for good");
    assert!(replay::list(&visitor.library).is_empty() && visitor.sees("No replays yet"));
}
