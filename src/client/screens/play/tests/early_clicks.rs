//! Clicks and drags that come while an animation is still playing.

use super::super::cues::{Cue, Playback};
use super::*;
use crate::card::Place::{Hand, MonsterZone, SpellZone};
use crate::duel::PlayerId::{A, B};

impl Player {
    /// Clicks this, and holds the window at the first animation that holds up a card.
    fn click_slowly(&mut self, label: &str) {
        self.world_mut().resource_mut::<Preferences>().speed = Speed::Slow;
        self.world_mut().insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(default()));
        self.0.get_by_label(label).click();
        for _ in 0..100 {
            self.0.step();
            let mut playback = self.world_mut().resource_mut::<Playback>();
            match playback.scene().map(|scene| scene.cue) {
                Some(Cue::Spotlight { .. }) => return,
                _ => playback.skip(),
            }
        }
        panic!("no card was held up");
    }

    fn click_without_waiting(&mut self, name: &str) {
        let pos = self.place_of(name);
        self.0.hover_at(pos);
        [true, false].into_iter().for_each(|pressed| self.press(pos, egui::PointerButton::Primary, pressed));
        self.0.step();
    }

    fn hurry(&mut self) {
        self.world_mut().resource_mut::<Preferences>().speed = Speed::Instant;
        self.world_mut().insert_resource(bevy::time::TimeUpdateStrategy::Automatic);
        (0..3).for_each(|_| self.wait());
    }
}

fn activating(spell: &str, more: &[(PlayerId, Place, &str)]) -> Player {
    let cards = [(A, Hand, spell), (A, MonsterZone, "Great Ox"), (B, MonsterZone, "Kind Moth")];
    let mut player = Player::at(board(&[&cards, more].concat()));
    player.click_card(spell);
    player.click_slowly("Activate");
    player
}

#[test]
fn a_click_on_a_target_during_an_animation_picks_it() {
    let mut player = activating("Aimed Throw", &[]);
    player.click_without_waiting("Kind Moth");
    player.hurry();
    assert_eq!((player.count(A, MonsterZone), player.count(B, MonsterZone)), (1, 0));
}

#[test]
fn a_click_on_a_card_that_is_no_target_is_not_kept_for_a_later_question() {
    let mut player = activating("Warm Tea", &[(A, Hand, "Aimed Throw")]);
    player.click_without_waiting("Kind Moth");
    player.hurry();
    player.click_card("Aimed Throw");
    player.click("Activate");
    assert!(player.sees("must choose") && player.count(B, MonsterZone) == 1);
}

#[test]
fn a_click_on_a_card_that_can_be_chained_lists_its_moves() {
    let mut player = activating("Warm Tea", &[(B, SpellZone, "Pinprick")]);
    player.click_without_waiting("Pinprick");
    player.hurry();
    player.click("Activate");
    assert_eq!(player.view().lp, [8200, 8000]);
}

#[test]
fn a_drag_that_begins_during_an_animation_attacks() {
    let mut player = activating("Warm Tea", &[]);
    let [from, to] = ["Great Ox", "Kind Moth"].map(|name| player.place_of(name));
    player.0.hover_at(from);
    player.press(from, egui::PointerButton::Primary, true);
    player.0.hover_at(from.lerp(to, 0.5));
    player.0.step();
    player.hurry();
    player.0.hover_at(to);
    player.press(to, egui::PointerButton::Primary, false);
    player.wait();
    assert_eq!(player.count(B, MonsterZone), 0);
}
