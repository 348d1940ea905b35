//! An unfinished duel keeps its secrets wherever it is opened again.

use std::fs;

use super::timeline::decks;
use super::*;
use crate::bot::Level;
use crate::card::Place::{Hand, SpellZone};
use crate::client::app::{Hands, Open, Seat};
use crate::duel::PlayerId::{A, B};
use crate::duel::Timing;
use crate::replay;

const AGAINST_A_BOT: [Seat; 2] = [Seat::Human, Seat::Bot(Level::Easy)];
const LEAVE_AND_WATCH: [&str; 5] = ["Options", "Leave to the menu", "Leave", "Replays", "Watch"];
const REVEAL: [&str; 2] = ["Show everything", "Show the hidden cards"];

fn playing(setup: DuelSetup) -> (Player, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::opening(folder.path());
    player.send(StartDuel(setup));
    (player, folder)
}

impl Player {
    /// Steps along the whole line. Says whose hands showed, and whether the log or the bar ever had these words.
    fn watches_for(&mut self, words: &str) -> ([bool; 2], bool) {
        let (mut hands, mut is_told) = ([false; 2], false);
        self.send(super::super::requests::DuelRequest::Watch(super::super::watch::Control::Seek(0)));
        for _ in 0..=self.session().review().unwrap().last() {
            hands = [hands[0] || self.knows_hand(A), hands[1] || self.knows_hand(B)];
            is_told |=
                self.told().contains(words) || self.session().journal().lines.iter().any(|it| it.text.contains(words));
            self.click("Step forward");
        }
        (hands, is_told)
    }
}

#[test]
fn hidden_hands_stay_hidden_when_watched_or_taken_over_until_asked_for() {
    let (mut player, _folder) = playing(decks([Seat::Human; 2], Hands::Hidden));
    player.follow(&LEAVE_AND_WATCH);
    assert_eq!(player.watches_for("Plain Ox"), ([false; 2], false));
    player.follow(&["Export", "Show everything", "Keep them hidden"]);
    assert!(!player.sees("Markdown") && !player.knows_hand(A));
    player.follow(&REVEAL);
    assert_eq!(player.watches_for("Plain Ox"), ([true; 2], true));
    player.follow(&["Take over"]);
    assert!(player.sees("Look at my cards") && !player.knows_hand(A) && !player.knows_hand(B));
}

#[test]
fn a_bot_s_board_is_not_shown_exported_saved_compared_or_edited() {
    let cards = [(A, Hand, "Warm Tea"), (B, Hand, "Great Ox"), (B, SpellZone, "Dud")];
    let (mut player, folder) = playing(DuelSetup { seats: AGAINST_A_BOT, ..board(&cards) });
    player.click_card("Warm Tea");
    player.click("Set");
    let text = fs::read_to_string(player.session().replay_path().unwrap()).unwrap();
    for is_dropped in [false, true] {
        if is_dropped {
            player.open_text(folder.path(), "sent.replay", &text);
            player.follow(&["Dismiss"]);
            assert_eq!(player.watches_for("Great Ox"), ([true, false], false));
        }
        player.follow(&["Save", "Compare", "Options"]);
        assert!(!player.sees("Edit this board") && !player.sees("Save the scenario") && !player.sees("Modern rules"));
        player.follow(&["Back to the duel", "Export", "Markdown"]);
        let account = fs::read_to_string(player.saved()).unwrap();
        assert!(account.contains("Warm Tea") && !account.contains("Great Ox") && !account.contains("Dud"), "{account}");
    }
    player.follow(&REVEAL);
    player.follow(&["Options"]);
    assert!(player.knows_hand(B) && player.sees("Edit this board"));
}

#[test]
fn a_look_at_everything_ends_with_the_timeline_and_a_finished_duel_is_open() {
    let (mut player, _folder) = playing(decks(AGAINST_A_BOT, Hands::Open));
    player.follow(&["Timeline"]);
    player.follow(&REVEAL);
    assert!(player.knows_hand(B));
    player.follow(&["Back to now", "Timeline"]);
    assert!(!player.knows_hand(B));
    player.follow(&["Back to now", "Options", "Surrender", "Surrender", "Menu", "Replays", "Watch"]);
    assert_eq!(player.watches_for("Plain Ox").0, [true; 2]);
}

#[test]
fn a_duel_that_today_s_cards_cannot_begin_keeps_its_secrets_too() {
    for (seats, shown) in [([Seat::Human; 2], [false; 2]), (AGAINST_A_BOT, [true, false])] {
        let (player, folder) = playing(decks(seats, Hands::Hidden));
        drop(player);
        let sources = Sources { data_dir: Some(folder.path().to_owned()), ..default() };
        let mut player = Player::opening_with(Library::open(&sources).unwrap());
        player.send(Open::Replay(replay::list(player.library()).remove(0).path));
        assert!(player.session().line().start().is_none());
        assert_eq!(player.watches_for("Plain Ox"), (shown, shown[0]));
    }
}

#[test]
fn a_duel_left_at_a_hidden_trigger_seems_to_stop_at_a_chance_to_respond() {
    let setup = DuelSetup { hands: Hands::Hidden, ..board(&[(A, Hand, "Plain Ox"), (B, Hand, "Lurking Moth")]) };
    let (mut player, _folder) = playing(setup);
    player.follow(&["Look at my cards", "I am Player A: show my cards"]);
    player.click_card("Plain Ox");
    player.follow(&["Normal Summon"]);
    while player.session().duel().timing() != Timing::Triggers {
        player.click("Pass");
    }
    player.follow(&LEAVE_AND_WATCH);
    assert!(!player.watches_for("Lurking Moth").1);
    assert_eq!(player.view().timing, Timing::OpponentResponse);
}
