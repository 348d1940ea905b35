//! Backing out of a half-made move, and Undo.

use super::*;
use crate::card::Place::{Hand, MonsterZone};
use crate::duel::PlayerId::{A, B};

fn activating(spell: &str) -> (Player, View) {
    let mut player = Player::at(board(&[(A, Hand, spell), (A, MonsterZone, "Great Ox"), (B, MonsterZone, "Plain Ox")]));
    let before = player.view().clone();
    player.click_card(spell);
    player.click("Activate");
    assert!(player.sees("must choose"));
    (player, before)
}

fn right_click(player: &mut Player) {
    player.click_at(egui::pos2(628.0, 140.0), egui::PointerButton::Secondary);
}

#[test]
fn a_right_click_backs_out_of_a_half_made_move() {
    let (mut player, before) = activating("Aimed Throw");
    right_click(&mut player);
    assert_eq!(*player.view(), before);
}

#[test]
fn nobody_backs_out_after_seeing_a_die() {
    let (mut player, _) = activating("Wild Throw");
    right_click(&mut player);
    assert!(player.sees("must choose") && !player.session().can_back_out());
}

#[test]
fn undo_goes_back_one_choice_at_a_time() {
    let (mut player, before) = activating("Aimed Throw");
    let (choosing, lines) = (player.view().clone(), player.session().journal().lines.clone());
    player.click_card("Plain Ox");
    assert_eq!(player.count(B, MonsterZone), 0);
    player.click("Undo");
    assert_eq!((player.view(), &player.session().journal().lines), (&choosing, &lines));
    player.click("Undo");
    assert_eq!(*player.view(), before);
}

#[test]
fn the_undo_key_works_while_the_result_is_put_aside() {
    let mut player = Player::at(board(&[]));
    ["Options", "Player A surrenders", "Surrender", "See the mat"].into_iter().for_each(|label| player.click(label));
    player.0.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::Z);
    player.wait();
    assert_eq!(player.view().outcome, None);
}
