//! The questions that a player is spared.

use super::*;
use crate::bot::Level;
use crate::card::Place::{Graveyard, Hand, MonsterZone, SpellZone};
use crate::client::app::Seat;
use crate::duel::PlayerId::{A, B};
use crate::duel::Stage;

fn play(player: &mut Player, name: &str, action: &str) {
    let mut cards = player.world().try_query::<(&ShownCard, &Pose)>().unwrap();
    let found = cards.iter(player.world()).find(|(card, _)| card.def == Some(def(name)) && card.spot.place == Hand);
    player.click_at(found.unwrap().1.center, egui::PointerButton::Primary);
    player.click(action);
}

#[test]
fn passing_this_turn_lasts_until_the_next() {
    let cards = [(A, Hand, "Warm Tea"), (A, Hand, "Warm Tea"), (B, SpellZone, "Pinprick")];
    let mut player = Player::at(board(&cards));
    play(&mut player, "Warm Tea", "Activate");
    player.click("Pass this turn");
    play(&mut player, "Warm Tea", "Activate");
    assert_eq!((player.view().lp[0], player.view().stage), (9000, Stage::Main1));
    player.click("End turn");
    assert!(!player.session().is_passing_this_turn());
}

/// A is asked about the optional trigger that the first of two Summons sets off.
fn asked_about_a_trigger() -> Player {
    let cards = [(A, Hand, "Plain Ox"), (A, MonsterZone, "Shy Moth")];
    let mut player = Player::at(board(&cards));
    play(&mut player, "Plain Ox", "Normal Summon");
    player
}

fn second_summon(player: &mut Player) {
    player.click("End turn");
    play(player, "Plain Ox", "Normal Summon");
}

#[test]
fn a_standing_answer_is_given_again() {
    for (answer, life_points) in [("Always yes", 8200), ("Always no", 8000)] {
        let mut player = asked_about_a_trigger();
        player.click(answer);
        second_summon(&mut player);
        assert!(player.sees("Player B may act"));
        assert_eq!(player.view().lp[0], life_points);
    }
}

#[test]
fn a_standing_answer_is_taken_back_by_undo_or_in_the_options() {
    let mut player = asked_about_a_trigger();
    player.click("Always yes");
    player.click("Undo");
    assert_eq!(player.session().standing().count(), 0);
    for label in ["Always no", "Options", "Standing answers", "Shy Moth: always no", "Done", "Back to the duel"] {
        player.click(label);
    }
    second_summon(&mut player);
    assert!(player.sees("Always yes"));
}

#[test]
fn one_drag_from_main_phase_1_attacks_and_ends_a_spent_turn() {
    let setup = board(&[(A, MonsterZone, "Great Ox"), (B, MonsterZone, "Plain Ox")]);
    let mut player = Player::at(DuelSetup { seats: [Seat::Human, Seat::Bot(Level::Easy)], ..setup });
    player.drag(player.place_of("Great Ox"), player.place_of("Plain Ox"));
    assert_eq!((player.view().lp[1], player.count(B, Graveyard), player.view().turn), (7400, 1, 5));
}

#[test]
fn a_turn_with_a_summon_a_set_and_an_attack_takes_five_gestures() {
    let cards = [(A, Hand, "Plain Ox"), (A, Hand, "Pinprick"), (A, Hand, "Warm Tea"), (B, MonsterZone, "Shy Moth")];
    let mut player = Player::at(DuelSetup { seats: [Seat::Human, Seat::Bot(Level::Easy)], ..board(&cards) });
    play(&mut player, "Plain Ox", "Normal Summon");
    player.drag(player.place_of("Pinprick"), egui::pos2(628.0, 470.0));
    player.drag(player.place_of("Plain Ox"), player.place_of("Shy Moth"));
    assert_eq!((player.count(A, SpellZone), player.count(B, Graveyard)), (1, 1));
    player.click("End turn");
    assert!(player.view().turn > 3);
}
