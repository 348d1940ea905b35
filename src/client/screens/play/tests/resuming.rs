//! Duels and matches that were left, or whose window was closed, go on as they were.

use std::fs;
use std::path::Path;

use super::matches::first_duel;
use super::timeline::decks;
use super::*;
use crate::bot::Level;
use crate::client::app::ongoing_match::{self, OngoingMatch};
use crate::client::app::{Hands, Seat};
use crate::duel::PlayerId::{A, B};
use crate::replay;

const AGAINST_A_BOT: [Seat; 2] = [Seat::Human, Seat::Bot(Level::Hard)];
const LEAVE: [&str; 3] = ["Options", "Leave to the menu", "Leave"];

fn begin_a_match(folder: &Path, seats: [Seat; 2]) -> Player {
    let (mut player, (decks, setup)) = (Player::opening(folder), first_duel(seats, Hands::Hidden));
    player.world_mut().insert_resource(OngoingMatch::new(decks, &setup));
    player.send(StartDuel(setup));
    player
}

/// Closes the window, opens another and takes the menu's offer.
fn reopened(player: Player, folder: &Path) -> Player {
    drop(player);
    let mut player = Player::opening(folder);
    assert!(player.sees("A match was interrupted"));
    player.follow(&["Resume"]);
    player
}

#[test]
fn a_match_outlasts_its_window_at_every_point() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut player = reopened(begin_a_match(folder, [Seat::Human; 2]), folder);
    assert!(player.sees("Duel 1 of the match") && player.sees("Look at my cards"));
    player.concede("Player 1 surrenders");

    let mut player = reopened(player, folder);
    player.follow(&["I am Player 1: show my deck", "Great Ox in the Side Deck"]);
    let mut player = reopened(player, folder);
    assert!(!player.sees("Ox"), "the deck waits for its owner");
    player.follow(&["I am Player 1: show my deck"]);
    assert!(player.sees("Take out 1 more") && player.sees("Player 1  0 – 1  Player 2"));
    player.follow(&["Plain Ox in the Main Deck", "Done"]);

    let mut player = reopened(player, folder);
    player.follow(&["I am Player 2: show my deck", "Done"]);
    let mut player = reopened(player, folder);
    assert!(player.sees("Player 1 lost the last duel"));
    player.follow(&["Go second"]);

    let mut player = reopened(player, folder);
    assert_eq!((player.dealt("Great Ox"), player.session().setup().hands), ((B, [1, 0]), Hands::Hidden));
    player.concede("Player 1 surrenders");
    assert!(player.sees("Player 2 takes the match"));
    assert!(ongoing_match::list(player.library()).is_empty() && replay::list(player.library()).len() == 2);
    player.follow(&["See the mat", "Undo"]);
    assert!(reopened(player, folder).sees("Duel 2 of the match"));
}

#[test]
fn a_match_that_was_left_goes_on_from_its_own_row_or_from_its_duel() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = begin_a_match(folder.path(), AGAINST_A_BOT);
    player.concede("Surrender");
    player.follow(&["Next duel", "Leave the match", "Leave"]);
    assert!(!player.sees("interrupted"));
    player.follow(&["Replays"]);
    assert!(player.sees("You  0 – 1  Bot, siding for duel 2"));
    player.follow(&["Resume", "Done", "Go first"]);
    let view = player.view().clone();

    let mut other = Player::opening(folder.path());
    other.follow(&["Replays"]);
    assert!(other.sees("another window") && !other.sees("Resume"));

    player.follow(&LEAVE);
    player.0.get_all_by_label("Resume").nth(1).unwrap().click();
    player.0.run_steps(3);
    player.wait();
    assert_eq!((player.view(), player.session().setup().seats), (&view, AGAINST_A_BOT));
    assert!(player.sees("You  0 – 1  Bot"));
}

#[test]
fn a_match_whose_duel_is_gone_keeps_its_score() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = begin_a_match(folder.path(), AGAINST_A_BOT);
    player.concede("Surrender");
    player.follow(&["Next duel", "Done", "Go first"]);
    fs::remove_file(player.session().replay_path().unwrap()).unwrap();
    let player = reopened(player, folder.path());
    assert!(player.notice().unwrap().contains("duel 2 starts again") && player.sees("You  0 – 1  Bot"));
}

#[test]
fn version_1_of_a_match_opens_and_a_damaged_one_is_listed_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let sample = include_str!("../../../../../tests/samples/match.ron");
    crate::files::save(folder.path().join("matches/sample.ron"), sample).unwrap();
    crate::files::save(folder.path().join("matches/torn.ron"), &sample[..200]).unwrap();
    let mut player = Player::opening(folder.path());
    player.follow(&["Replays"]);
    assert!(player.sees("Match: torn.ron") && player.sees("It cannot be read"));
    player.follow(&["Resume"]);
    assert!(player.sees("You  0 – 1  Bot") && player.sees("Take out 1 more"));
    player.follow(&["Sangan in the Main Deck", "Done", "Go first"]);
    assert_eq!((player.dealt("Kuriboh"), player.session().setup().seats), ((A, [1, 0]), AGAINST_A_BOT));
}

#[test]
fn a_duel_that_was_left_resumes_with_its_seats_and_hands() {
    let bots = [Seat::Bot(Level::Easy), Seat::Bot(Level::Random)];
    for (seats, hands) in [(AGAINST_A_BOT, Hands::Open), ([Seat::Human; 2], Hands::Hidden), (bots, Hands::Open)] {
        let folder = tempfile::tempdir().unwrap();
        let mut player = Player::opening(folder.path());
        player.world_mut().write_message(StartDuel(decks(seats, hands)));
        player.0.run_steps(12);
        let inputs = player.session().line().inputs(usize::MAX);
        player.world_mut().write_message(super::super::requests::DuelRequest::Leave);
        player.0.run_steps(4);
        player.follow(&["Replays"]);
        assert!(player.sees("Left in turn 1"));
        player.0.get_by_label("Resume").click();
        player.0.run_steps(4);
        let session = player.session();
        assert_eq!((session.setup().seats, session.setup().hands), (seats, hands));
        assert!(session.is_live() && session.line().inputs(usize::MAX).starts_with(&inputs));
        assert_eq!(replay::list(player.library()).len(), 1);
    }
}
