//! Two people at one screen, with hidden hands.

use super::super::cues::Playback;
use super::super::prompts::is_own_move;
use super::super::session::Viewpoint;
use super::*;
use crate::card::Place::{Hand, SpellZone};
use crate::client::app::{Asking, Hands};
use crate::duel::Answer;
use crate::duel::PlayerId::{A, B};

fn hidden(set: &str, held: &str) -> DuelSetup {
    let cards = [(A, Hand, "Plain Ox"), (A, Hand, "Warm Tea"), (B, SpellZone, set), (B, Hand, held)];
    DuelSetup { hands: Hands::Hidden, ..board(&cards) }
}

/// A plays every card and attacks, and everybody passes otherwise. Returns all that the shared screen showed.
fn shared_screen(setup: DuelSetup, asking: Asking) -> Vec<String> {
    let mut preferences = Preferences::default();
    preferences.asking = asking;
    let mut session = Session::new(LIBRARY.pool(), setup).unwrap();
    let mut seen = Vec::new();
    while session.duel().turn() == 3 {
        session.answer_or_ask(preferences);
        session.run_on(preferences, |_| false);
        let Some(prompt) = session.prompt() else { continue };
        let view = session.view();
        if session.viewpoint() == Viewpoint::Public {
            let faces: Vec<_> = view.cards.iter().filter_map(|card| card.seen.def).collect();
            let sentence = session.narrator().prompt(&prompt, &view);
            seen.push(format!("{sentence} {:?} {:?} {:?} {faces:?}", prompt.answers, view.timing, view.waiting));
        }
        let real = session.duel().prompt().unwrap();
        let plays =
            |answer: &&Answer| matches!(answer, Answer::Summon(_) | Answer::Activate(_) | Answer::Attack { .. });
        match real.answers.iter().find(plays).filter(|_| real.player == A).copied() {
            Some(play) => session.answer(play).unwrap(),
            None if is_own_move(real, &view) => {
                session.travel(if view.stage.phase() == Phase::Main1 { Phase::Battle } else { Phase::Draw }).unwrap();
            }
            None => session.answer(Answer::Pass).unwrap(),
        }
    }
    seen.extend(session.journal().lines.iter().map(|line| line.text.clone()));
    seen
}

#[test]
fn the_shared_screen_is_the_same_whether_or_not_a_set_card_is_usable() {
    for asking in [Asking::ToAnswer, Asking::WhenAble, Asking::Always] {
        let usable = shared_screen(hidden("Pinprick", "Great Ox"), asking);
        assert!(
            usable.iter().any(|prompt| prompt.contains("Player B may respond to the Normal Summon")),
            "{usable:#?}"
        );
        assert_eq!(usable, shared_screen(hidden("Warm Tea", "Great Ox"), asking));
    }
}

#[test]
fn a_trigger_in_the_hand_is_asked_as_a_chance_to_respond() {
    let [with, without] =
        ["Lurking Moth", "Great Ox"].map(|held| shared_screen(hidden("Warm Tea", held), Asking::ToAnswer));
    assert_eq!(with, without);
}

#[test]
fn a_card_set_in_private_is_not_named_on_the_shared_screen() {
    let mut player = Player::at(hidden("Pinprick", "Great Ox"));
    player.click("Look at my cards");
    player.click("I am Player A: show my cards");
    player.click_card("Warm Tea");
    player.click("Set");
    player.click("Pass");
    player.click("Pause");
    player.0.get_by_label("Pass").click();
    for _ in 0..8 {
        player.0.step();
        assert!(!player.sees("Warm Tea") && !player.world().resource::<Playback>().caption.contains("Warm Tea"));
    }
}

#[test]
fn cards_are_shown_only_after_the_screen_is_handed_over() {
    let faces = |player: &Player| -> Vec<DefId> {
        let mut poses = player.world().try_query::<&Pose>().unwrap();
        poses.iter(player.world()).filter_map(|pose| pose.face.or(pose.peek)).collect()
    };
    let mut player = Player::at(hidden("Pinprick", "Great Ox"));
    assert_eq!(faces(&player), []);
    player.click("Look at my cards");
    player.click("I am Player A: show my cards");
    player.click_card("Warm Tea");
    player.click("Activate");
    assert_eq!(faces(&player), [def("Warm Tea")]);
    assert!(player.sees("Player B may chain") && !player.sees("Pinprick"));
    player.click("Look at my cards");
    assert!(player.sees("Hand the screen to Player B") && faces(&player).len() == 1);
    player.click("I am Player B: show my cards");
    assert!(player.sees("Activate Pinprick") && !faces(&player).contains(&def("Plain Ox")));
}
