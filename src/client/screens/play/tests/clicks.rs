//! The panels, really clicked.

use super::*;
use crate::card::Place::{Graveyard, Hand, MonsterZone, SpellZone};
use crate::duel::PlayerId::{A, B};
use crate::duel::Stage;

#[test]
fn a_player_chains_and_the_other_passes() {
    let mut player =
        Player::at(board(&[(A, Hand, "Warm Tea"), (A, SpellZone, "Pinprick"), (B, SpellZone, "Pinprick")]));
    player.click_card("Warm Tea");
    player.click("Activate");
    assert!(player.sees("Player B may chain to Warm Tea"));
    player.click("Activate Pinprick");
    assert_eq!(player.chain(), ["Warm Tea", "Pinprick"]);
    assert!(player.sees("Player A may chain to Pinprick"));
    player.click("Pass");
    assert_eq!((player.chain().len(), player.view().lp), (0, [8200, 8000]));
    assert_eq!((player.count(A, SpellZone), player.count(B, Graveyard)), (1, 1));
}

#[test]
fn space_passes() {
    let mut player = Player::at(board(&[(A, Hand, "Warm Tea"), (B, SpellZone, "Pinprick")]));
    player.drag(player.place_of("Warm Tea"), egui::pos2(628.0, 420.0));
    player.click("Activate");
    player.0.key_press(egui::Key::Space);
    player.wait();
    assert_eq!(player.view().lp, [8500, 8000]);
}

/// Two mandatory triggers wait to be put in order, and B's Trap then stops the duel with the chain built.
fn two_triggers() -> Player {
    let cards = [
        (A, Hand, "Plain Ox"),
        (A, MonsterZone, "Kind Moth"),
        (A, MonsterZone, "Cruel Moth"),
        (B, SpellZone, "Pinprick"),
    ];
    let mut player = Player::at(board(&cards));
    player.click_card("Plain Ox");
    player.click("Normal Summon");
    assert!(player.sees("Player A must order mandatory triggers"));
    player
}

#[test]
fn triggers_are_ordered_by_clicking_or_dragging() {
    let mut player = two_triggers();
    player.click("Confirm");
    let [first, second] = player.chain()[..] else { panic!("both triggers are links") };

    let mut clicked = two_triggers();
    clicked.click(&format!("Resolve {first} sooner"));
    clicked.click("Confirm");
    assert_eq!(clicked.chain(), [second, first]);

    let mut dragged = two_triggers();
    let [from, to] = [second, first].map(|name| dragged.0.get_by_label(&format!("Trigger of {name}")).rect().center());
    dragged.drag(from, to);
    dragged.click("Confirm");
    assert_eq!(dragged.chain(), [second, first]);
}

#[test]
fn the_phase_track_moves_on_and_a_drag_attacks() {
    let mut player = Player::at(board(&[(A, MonsterZone, "Great Ox"), (B, MonsterZone, "Plain Ox")]));
    player.click("Battle");
    assert_eq!(player.view().stage, Stage::BattleStep);
    player.drag(player.place_of("Great Ox"), player.place_of("Plain Ox"));
    assert_eq!((player.view().lp, player.view().stage), ([8000, 7400], Stage::Main2));
    player.click("End");
    assert_eq!((player.view().turn, player.view().stage), (4, Stage::Main1));
}

#[test]
fn moving_on_stops_when_the_opponent_responds() {
    let mut player = Player::at(board(&[(B, SpellZone, "Pinprick")]));
    player.click("When I can act");
    player.click("End turn");
    player.click("Activate Pinprick");
    assert_eq!((player.view().turn, player.view().stage, player.view().lp), (3, Stage::Main1, [7700, 8000]));
}

#[test]
fn a_pass_by_hand_lets_the_opponent_act() {
    let mut player = Player::at(board(&[(B, SpellZone, "Pinprick")]));
    player.click("Pass");
    assert!(player.sees("Player B may use a fast effect before Main Phase 1 ends"));
    player.click("Pass");
    player.click("Pass");
    assert_eq!(player.view().stage, Stage::Main1, "a click too many does not end the turn");
}

#[test]
fn a_marked_phase_is_stopped_in() {
    let mut player = Player::at(board(&[]));
    player.0.get_by_label("End").click_secondary();
    player.wait();
    player.click("End turn");
    assert_eq!((player.view().turn, player.view().stage), (3, Stage::End));
}

#[test]
fn a_card_that_cannot_be_used_says_why() {
    let mut player = Player::at(board(&[(A, Hand, "Great Ox")]));
    player.0.hover_at(player.place_of("Great Ox"));
    player.wait();
    assert!(player.sees("Tribute"));
}

#[test]
fn surrender_is_confirmed_and_a_rematch_starts_afresh() {
    let mut player = Player::at(board(&[(A, Hand, "Plain Ox")]));
    player.click("Options");
    player.click("Player A surrenders");
    assert_eq!(player.view().outcome, None);
    player.click("Surrender");
    assert_eq!(player.view().outcome.unwrap().winner, Some(B));
    player.click("Rematch");
    assert!(player.view().outcome.is_none() && player.sees("Player A may act"));
}
