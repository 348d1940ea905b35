//! Whole duels, checked after every frame.

use super::super::ChartBox;
use super::super::components::{self, ChainLink, Count, Duelist, InZone, Role, Stats, Targets, Zone};
use super::super::drive::{Happened, Reply, Request};
use super::*;
use crate::bot::{Bot, Level};
use crate::client::app::{Hands, Opening, Seat};
use crate::duel::{Answer, DeckCards, Event};

fn assert_components_match(world: &mut World, view: &View) {
    let mut cards = world.query::<(&Card, &InZone, &components::Position, Option<&Stats>)>();
    let mut unmatched: Vec<_> = view.cards.iter().filter(|card| card.seen.spot.place != Place::Nowhere).collect();
    for (card, in_zone, position, stats) in cards.iter(world) {
        let index = unmatched.iter().position(|viewed| viewed.seen == card.0).expect("an entity for no card");
        let viewed = unmatched.swap_remove(index);
        assert_eq!(world.get::<Zone>(in_zone.zone), Some(&Zone::of(viewed.seen.spot)));
        assert!(in_zone.rank < world.get::<Count>(in_zone.zone).unwrap().0);
        assert_eq!((position.0, stats.map(|stats| &stats.0)), (viewed.seen.spot.position, viewed.stats.as_ref()));
    }
    assert!(unmatched.is_empty(), "cards with no entity: {unmatched:?}");

    let mut links: Vec<_> = world.query::<(&ChainLink, &Targets)>().iter(world).collect();
    links.sort_by_key(|(link, _)| link.number);
    assert!(links.iter().map(|(link, _)| &link.0).eq(&view.chain));
    for (link, targets) in links {
        let present = link.targets.iter().filter_map(|target| view.card(target.id?)).map(|target| target.seen);
        assert!(targets.0.iter().map(|&target| world.get::<Card>(target).unwrap().0).eq(present));
    }
    assert!(
        world.query::<&Duelist>().iter(world).all(|duelist| duelist.life_points == view.lp[duelist.player.index()])
    );
}

fn assert_every_pick_can_be_clicked(world: &mut World) {
    let mut cards = world.query::<(&Card, &Role)>();
    for answer in world.resource::<Shown>().prompt.iter().flat_map(|prompt| &prompt.answers) {
        if let Answer::Pick(id) = *answer {
            assert!(cards.iter(world).any(|(card, role)| card.id == Some(id) && *role == Role::Pickable));
        }
    }
}

/// Plays a duel in which people answer at random. Returns the longest chain.
fn play_and_check(decks: [DeckCards; 2], seed: u64, seats: [Seat; 2]) -> usize {
    let opening = Opening::Decks { decks, names: default(), first: PlayerId::A, seed };
    let mut rules = (*LIBRARY.ruleset("edison").unwrap()).clone();
    rules.starting_lp = 3000;
    let mut app = headless(DuelSetup { opening, rules: Arc::new(rules), seats, hands: Hands::Open }, default());
    let viewer = seats[1].level().is_some().then_some(PlayerId::A);
    let (mut person, mut answers, mut timing, mut longest) = (Bot::new(Level::Random, seed), 0, default(), 0);
    for _ in 0..20_000 {
        app.update();
        let world = app.world_mut();
        let session = world.resource::<Session>();
        let passes = world.resource::<Happened>().0.iter().filter(|event| matches!(event, Event::Passed { .. }));
        assert!(passes.count() <= 1 && session.answers_given() <= answers + 1, "two priority steps in one frame");
        assert_eq!(world.resource::<State<ChartBox>>().0, timing, "the state follows the duel's box");
        (answers, timing) = (session.answers_given(), session.duel().timing());

        let view = session.duel().view(viewer);
        let request = session
            .asking()
            .map(|prompt| Request::Reply { prompt, reply: Reply::Answer(person.answer(session.duel())) });
        assert_components_match(world, &view);
        assert_every_pick_can_be_clicked(world);
        longest = longest.max(view.chain.len());
        if view.outcome.is_some() {
            return longest;
        }
        // egui may run a panel twice in a frame.
        world.write_message_batch(request.iter().chain(&request).cloned());
    }
    panic!("the duel did not end");
}

#[test]
fn components_match_the_duel_after_every_step_and_a_frame_takes_one_priority_step() {
    let names = ["Plain Ox", "Kind Moth", "Cruel Moth", "Aimed Throw", "Pinprick"];
    let invented = DeckCards { main: names.repeat(2).into_iter().map(def).collect(), extra: Vec::new() };
    let starters = |names: [&str; 2]| names.map(|name| LIBRARY.deck(name).unwrap().cards(LIBRARY.pool()).unwrap());
    let chains = [
        play_and_check([invented.clone(), invented], 1, [Seat::Human; 2]),
        play_and_check(starters(["quickdraw-plant", "hero-frog"]), 2, [Seat::Human, Seat::Bot(Level::Easy)]),
    ];
    assert!(chains.iter().any(|&links| links >= 2), "no chain was built: {chains:?}");
}

#[test]
fn a_paused_duel_stands_still() {
    let mut app = headless(board(&[]), default());
    app.update();
    app.world_mut().write_message(Request::Pause(true));
    app.update();
    let revision = app.world().resource::<Session>().revision();
    (0..5).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Session>().revision(), revision);
    app.world_mut().write_message(Request::Pause(false));
    (0..20).for_each(|_| app.update());
    assert!(app.world().resource::<Session>().asking().is_some());
}
