//! The hard bot, hints, two bots at play, and a panic of the rules.

use std::time::Duration;

use super::super::requests::{DuelRequest, Reply};
use super::super::session::Advice;
use super::*;
use crate::bot::Level;
use crate::card::Place::{Hand, MonsterZone, SpellZone};
use crate::client::app::Seat;
use crate::client::ui::notices::Notices;
use crate::duel::PlayerId::{A, B};
use crate::duel::{Answer, Stage};
use crate::replay::Replay;

fn session(app: &App) -> &Session {
    app.world().resource()
}

fn run_until(app: &mut App, is_done: impl Fn(&Session) -> bool) {
    for _ in 0..100_000 {
        app.update();
        if is_done(session(app)) {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never happened");
}

/// A has ended their turn, and the hard bot is searching for its first move.
fn thinking() -> App {
    let cards =
        [(B, Hand, "Plain Ox"), (B, Hand, "Warm Tea"), (B, MonsterZone, "Great Ox"), (B, SpellZone, "Pinprick")];
    let mut app = headless(DuelSetup { seats: [Seat::Human, Seat::Bot(Level::Hard)], ..board(&cards) }, default());
    run_until(&mut app, Session::is_at_rest);
    let prompt = session(&app).asking().unwrap();
    app.world_mut().write_message(DuelRequest::Reply { prompt, reply: Reply::Travel(Phase::Draw) });
    run_until(&mut app, |session| session.thinker() == Some(B));
    app
}

#[test]
fn the_hard_bot_plays_its_turn_and_its_level_is_recorded() {
    let mut app = thinking();
    run_until(&mut app, |session| session.duel().turn() == 5 && session.is_at_rest());
    assert!(session(&app).view().lp[0] < 8000, "it attacked the empty field");
    assert_eq!(DuelSetup::of(session(&app).line().start().unwrap()).seats[1], Seat::Bot(Level::Hard));
}

#[test]
fn a_thought_is_dropped_by_an_undo_a_surrender_or_leaving() {
    let mut app = thinking();
    app.world_mut().write_message(DuelRequest::Undo { revision: 0 });
    run_until(&mut app, Session::is_at_rest);
    assert_eq!((session(&app).duel().turn(), session(&app).answers_given(), session(&app).thinker()), (3, 0, None));

    let mut app = thinking();
    app.world_mut().write_message(DuelRequest::Surrender(A));
    run_until(&mut app, Session::is_at_rest);
    assert_eq!((session(&app).view().outcome.unwrap().winner, session(&app).thinker()), (Some(B), None));

    let mut app = thinking();
    app.world_mut().write_message(DuelRequest::Leave);
    (0..3).for_each(|_| app.update());
    assert!(!app.world().contains_resource::<Session>());
}

#[test]
fn a_hint_shows_the_winning_line_and_can_be_played() {
    let mut setup = board(&[(A, MonsterZone, "Great Ox")]);
    if let crate::client::app::DuelOpening::Board { board, .. } = &mut setup.opening {
        board.lp[1] = 100;
    }
    let mut player = Player::at(setup);
    for _ in 0..2 {
        player.click("Hint");
        run_until(player.0.state_mut().as_mut().unwrap(), |session| matches!(session.advice(), Some(Advice::Given(_))));
        player.wait();
        assert!(player.sees("with Great Ox") && player.sees("Player A wins"));
        player.click("Play it");
    }
    assert_eq!(player.view().outcome.unwrap().winner, Some(A));
}

#[test]
fn a_hint_chooses_between_main_phase_2_and_ending_the_turn() {
    for (hand, advice) in [(&[(A, Hand, "Plain Ox")][..], "Go to Main Phase 2"), (&[], "End the turn")] {
        let mut player = Player::at(board(hand));
        player.0.get_by_label("Battle").click_secondary();
        player.wait();
        player.click("Battle");
        assert_eq!(player.session().prompt().unwrap().answers, [Answer::Pass]);
        while player.view().stage != Stage::BattleStep {
            player.click("Pass");
        }
        player.click("Hint");
        run_until(player.0.state_mut().as_mut().unwrap(), |session| matches!(session.advice(), Some(Advice::Given(_))));
        let Some(Advice::Given(given)) = player.session().advice() else { panic!("no hint") };
        assert_eq!(given.label, advice);
    }
}

/// A plays a Spell, attacks and ends the turn, and the hard bot has its own. Returns what each frame could show.
fn frames_against(set: &str) -> Vec<String> {
    let cards = [(A, Hand, "Warm Tea"), (A, MonsterZone, "Plain Ox"), (B, SpellZone, set)];
    let setup = DuelSetup { seats: [Seat::Human, Seat::Bot(Level::Hard)], ..board(&cards) };
    let (mut session, mut preferences) = (Session::new(LIBRARY.pool(), setup).unwrap(), Preferences::default());
    preferences.speed = Speed::Instant;
    let mut frames = Vec::new();
    while session.duel().turn() < 5 {
        session.answer_or_ask(preferences);
        session.run_on(preferences, |_| false);
        let frame = format!("{:?} {:?} {:?}", session.view().stage, session.timing(), session.thinker());
        if session.thinker().is_none() || frames.last() != Some(&frame) {
            frames.push(frame);
        }
        let Some(prompt) = session.prompt() else { continue };
        let play = prompt.answers.iter().find(|answer| matches!(answer, Answer::Activate(_) | Answer::Attack { .. }));
        match (play, session.view().stage) {
            (Some(&play), _) => session.answer(play).unwrap(),
            (None, Stage::Main1) => session.travel(Phase::Battle).unwrap(),
            (None, _) => session.travel(Phase::Draw).unwrap(),
        }
    }
    frames
}

#[test]
fn the_bot_is_seen_to_think_at_the_same_times_whether_or_not_it_could_respond() {
    let [usable, unusable] = ["Own Goal", "Dud"].map(frames_against);
    assert!(usable.iter().any(|frame| frame == "Main1 Open Some(B)"), "{usable:#?}");
    assert_eq!(usable, unusable);
}

#[test]
fn two_bots_play_to_the_end_and_people_can_take_over() {
    let setup = DuelSetup { seats: [Seat::Bot(Level::Easy); 2], ..board(&[(A, MonsterZone, "Great Ox")]) };
    let mut player = Player::with(move |ctx| {
        let mut app = headless(setup.clone(), ctx);
        run_until(&mut app, Session::is_at_rest);
        app
    });
    assert!(player.sees("Bot 1 wins"));
    player.click("Watch it again");
    player.click("Take over");
    assert!(player.session().asking().is_some());
}

#[test]
fn a_panic_leaves_the_duel_with_its_replay_saved() {
    for is_recorded in [false, true] {
        let folder = tempfile::tempdir().unwrap();
        let library = library_in(folder.path());
        let own = library.clone();
        let mut player = Player::with(move |ctx| {
            let mut app = screen(own.clone(), ctx);
            app.world_mut().write_message(StartDuel(board(&[(A, Hand, "Warm Tea")])));
            if is_recorded {
                app.add_plugins(super::super::keep_records);
            }
            app
        });
        player.click_card("Warm Tea");
        player.click("Activate");
        let world = player.0.state_mut().as_mut().unwrap().world_mut();
        world.resource_mut::<Session>().guard_mut(|_| panic!("no zone"));
        player.wait();

        assert_eq!(*player.world().resource::<State<Screen>>().get(), Screen::Menu);
        let notice = player.world().resource::<Notices>().shown.clone().unwrap();
        let path = notice.saved.unwrap();
        assert!(notice.text.contains("no zone") && notice.text.contains(path.to_str().unwrap()));
        let line = Replay::read(&path).unwrap().watch(&library).unwrap().timeline;
        assert_eq!(line.view(line.last(), None).lp, [8500, 8000]);
    }
}
