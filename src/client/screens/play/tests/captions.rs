//! No click loses a caption or a line.

use std::fs;

use super::super::watch::Lines;
use super::timeline::{LESSON, decks};
use super::*;
use crate::card::Place::MonsterZone;
use crate::client::app::{Hands, Open, Seat};
use crate::client::screens::board_editor::Editor;
use crate::duel::PlayerId::{A, B};
use crate::replay;
use crate::scenario::{Scenario, ScenarioFile, Step};

impl Player {
    fn caption(&mut self, words: &str) {
        self.click("Caption");
        self.0.event(egui::Event::Text(words.to_owned()));
        self.click("Keep");
    }

    fn captions(&self) -> Vec<&str> {
        self.session().line().moments().iter().flat_map(|moment| &moment.captions).map(String::as_str).collect()
    }

    fn lines(&self) -> usize {
        self.world().resource::<Lines>().partings.len() + 1
    }

    fn editors_scenario(&self) -> Scenario {
        self.world().resource::<Editor>().scenario(self.library())
    }
}

fn in_the_editor(folder: &std::path::Path) -> Player {
    let mut player = Player::opening(folder);
    let lesson = ScenarioFile::parse("lesson", LESSON.to_owned(), player.library()).unwrap().scenario;
    player.send(Open::Board(Scenario { script: Vec::new(), ..lesson }.into()));
    player
}

#[test]
fn a_caption_and_a_line_go_back_to_the_editor_and_return_with_play() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = in_the_editor(folder.path());
    player.follow(&["Play"]);
    player.throw_at("Plain Ox");
    player.caption("Well thrown.");
    player.follow(&["Previous turn", "Take over"]);
    player.throw_at("Great Ox");
    player.follow(&["To the original line", "Back to the editor"]);
    assert!(player.sees("Its script is kept"));
    assert!(player.editors_scenario().script.contains(&Step::Say("Well thrown.".to_owned())));

    player.follow(&["Play"]);
    assert_eq!((player.captions(), player.lines()), (vec!["Well thrown."], 2));
    player.follow(&["Lines", "Line 2"]);
    assert_eq!((player.count(A, MonsterZone), player.count(B, MonsterZone)), (0, 1));
    player.follow(&["Options", "Start this board again"]);
    assert_eq!((player.count(A, MonsterZone), player.lines()), (1, 3));
    drop(player);

    let mut player = Player::opening(folder.path());
    player.follow(&["Board editor", "Play", "Lines", "Line 2"]);
    assert_eq!(player.captions(), ["Well thrown."]);
}

#[test]
fn moves_alone_leave_the_editor_s_board_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = in_the_editor(folder.path());
    let before = player.editors_scenario();
    player.follow(&["Play"]);
    player.throw_at("Plain Ox");
    player.follow(&["Back to the editor"]);
    assert_eq!(player.editors_scenario(), before);
    player.follow(&["Play"]);
    assert_eq!((player.count(B, MonsterZone), player.lines()), (1, 1));
}

#[test]
fn a_duel_s_captions_outlast_the_window_leaving_and_an_undo() {
    let folder = tempfile::tempdir().unwrap();
    let mut player = Player::opening(folder.path());
    player.send(StartDuel(decks([Seat::Human; 2], Hands::Open)));
    player.follow(&["End turn"]);
    player.caption("A quiet turn.");
    drop(player);

    let mut player = Player::opening(folder.path());
    player.follow(&["Resume", "Options", "Leave to the menu", "Leave", "Replays", "Watch"]);
    assert_eq!(player.captions(), ["A quiet turn."]);
    player.follow(&["Close", "Resume", "End turn"]);
    player.caption("Another.");
    player.follow(&["Back to now", "Undo"]);
    assert_eq!(player.captions(), ["A quiet turn."]);
    player.follow(&["Dismiss", "Lines", "Line 2"]);
    assert_eq!(player.captions(), ["A quiet turn.", "Another."]);
    let kept = player.session().replay_path().unwrap().to_owned();
    player.send(Open::Replay(kept));
    assert_eq!(player.captions(), ["A quiet turn.", "Another."]);
}

#[test]
fn a_caption_on_a_lesson_or_on_a_replay_from_elsewhere_is_kept_among_the_replays() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut player = Player::opening(folder.path());
    player.open_text(elsewhere.path(), "lesson.ron", LESSON);
    player.follow(&["Next chain"]);
    player.caption("Mine.");
    let text = fs::read_to_string(player.session().replay_path().unwrap()).unwrap();
    player.open_text(elsewhere.path(), "sent.replay", &text);
    player.caption("On the copy.");
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 2);

    let mut found = Vec::new();
    for listing in replay::list(player.library()) {
        player.send(Open::Replay(listing.path));
        found.push(player.captions().join(" "));
    }
    found.sort();
    assert_eq!(found, ["A is about to throw. Mine. It is B's turn.", "On the copy."]);
}

#[test]
fn a_stray_click_or_esc_does_not_close_a_caption_that_is_being_typed() {
    let mut player = Player::at(board(&[]));
    player.click("Caption");
    player.0.event(egui::Event::Text("Half a thought".to_owned()));
    for button in [egui::PointerButton::Primary, egui::PointerButton::Secondary] {
        player.click_at(egui::pos2(100.0, 100.0), button);
    }
    player.0.key_press(egui::Key::Escape);
    player.click("Keep");
    assert_eq!(player.captions(), ["Half a thought"]);
}
