//! Whole duels, checked after every frame.

use super::super::drive::Happened;
use super::super::states::Asked;
use std::collections::HashSet;

use super::super::components::{self, CardCount, CardRole, ChainLink, Duelist, InZone, MatZone, MonsterStats, Targets};
use super::super::requests::{DuelRequest, Reply};
use super::*;
use crate::bot::{Bot, Level};
use crate::client::app::{DuelOpening, Hands, Seat};
use crate::duel::{Answer, DeckCards, Event};

fn assert_components_match(world: &mut World, view: &View) {
    let mut cards = world.query::<(&ShownCard, &InZone, &components::BattlePosition, Option<&MonsterStats>)>();
    let mut unmatched: Vec<_> = view.cards.iter().filter(|card| card.seen.spot.place != Place::Nowhere).collect();
    for (card, in_zone, position, stats) in cards.iter(world) {
        let index = unmatched.iter().position(|viewed| viewed.seen == card.0).expect("an entity for no card");
        let viewed = unmatched.swap_remove(index);
        assert_eq!(world.get::<MatZone>(in_zone.zone), Some(&MatZone::of(viewed.seen.spot)));
        assert!(in_zone.rank < world.get::<CardCount>(in_zone.zone).unwrap().0);
        assert_eq!((position.0, stats.map(|stats| &stats.0)), (viewed.seen.spot.position, viewed.stats.as_ref()));
    }
    assert!(unmatched.is_empty(), "cards with no entity: {unmatched:?}");

    let mut links: Vec<_> = world.query::<(&ChainLink, &Targets)>().iter(world).collect();
    links.sort_by_key(|(link, _)| link.number);
    assert!(links.iter().map(|(link, _)| &link.0).eq(&view.chain));
    for (link, targets) in links {
        let present = link.targets.iter().filter_map(|target| view.card(target.id?)).map(|target| target.seen);
        assert!(targets.0.iter().map(|&target| world.get::<ShownCard>(target).unwrap().0).eq(present));
    }
    assert!(
        world.query::<&Duelist>().iter(world).all(|duelist| duelist.life_points == view.lp[duelist.player.index()])
    );
}

fn assert_every_pick_can_be_clicked(world: &mut World) {
    let mut cards = world.query::<(&ShownCard, &CardRole)>();
    for answer in world.resource::<Shown>().prompt.iter().flat_map(|prompt| &prompt.answers) {
        if let Answer::Pick(id) = *answer {
            assert!(cards.iter(world).any(|(card, role)| card.id == Some(id) && *role == CardRole::Pickable));
        }
    }
}

/// Plays a duel in which people answer at random. Returns the longest chain, and the states that it was in.
fn play_and_check(decks: [DeckCards; 2], seed: u64, seats: [Seat; 2]) -> (usize, HashSet<Asked>) {
    let opening = DuelOpening::Decks { decks, names: default(), first: PlayerId::A, seed };
    let mut rules = (*LIBRARY.ruleset("edison").unwrap()).clone();
    rules.starting_lp = 3000;
    let mut app = headless(DuelSetup { opening, rules: Arc::new(rules), seats, hands: Hands::Open }, default());
    let viewer = seats[1].level().is_some().then_some(PlayerId::A);
    let (mut person, mut answers, mut revision, mut longest) = (Bot::new(Level::Random, seed), 0, None, 0);
    let mut transitions = app.world().resource::<Messages<StateTransitionEvent<Asked>>>().get_cursor_current();
    let mut steps = app.world().resource::<Messages<Happened>>().get_cursor();
    let mut states = HashSet::new();
    for _ in 0..20_000 {
        app.update();
        let world = app.world_mut();
        let session = world.resource::<Session>();
        let happened: Vec<_> = steps.read(world.resource()).collect();
        let passes = happened.iter().flat_map(|step| &step.0).filter(|event| matches!(event, Event::Passed { .. }));
        assert!(happened.len() <= 1 && passes.count() <= 1, "two steps in one frame");
        assert!(session.answers_given() <= answers + 1, "two answers in one frame");
        let has_stepped = revision.replace(session.revision()) != Some(session.revision());
        assert_eq!(transitions.read(world.resource()).count(), usize::from(has_stepped), "a transition for each step");
        let state = **world.resource::<State<Asked>>();
        assert_eq!(state, session.duel().prompt().map_or(Asked::Nothing, |prompt| Asked::of(&prompt.question)));
        states.insert(state);
        answers = session.answers_given();

        let view = session.duel().view(viewer);
        let request = session
            .asking()
            .map(|prompt| DuelRequest::Reply { prompt, reply: Reply::Answer(person.answer(session.duel())) });
        assert_components_match(world, &view);
        assert_every_pick_can_be_clicked(world);
        longest = longest.max(view.chain.len());
        if view.outcome.is_some() {
            return (longest, states);
        }
        // egui may run a panel twice in a frame.
        world.write_message_batch(request.iter().chain(&request).cloned());
    }
    panic!("the duel did not end");
}

#[test]
fn components_match_the_duel_after_every_step_and_a_frame_takes_one_step_and_one_transition() {
    let names = ["Plain Ox", "Kind Moth", "Cruel Moth", "Aimed Throw", "Pinprick"];
    let invented = DeckCards { main: names.repeat(2).into_iter().map(def).collect(), extra: Vec::new() };
    let starters = |names: [&str; 2]| names.map(|name| LIBRARY.deck(name).unwrap().cards(LIBRARY.pool()).unwrap());
    let duels = [
        play_and_check([invented.clone(), invented], 1, [Seat::Human; 2]),
        play_and_check(starters(["quickdraw-plant", "hero-frog"]), 2, [Seat::Human, Seat::Bot(Level::Easy)]),
    ];
    assert!(duels.iter().any(|(links, _)| *links >= 2), "no chain was built: {duels:?}");
    let cards = Asked::Pick(super::super::states::PickKind::Cards);
    for state in [Asked::Nothing, Asked::Priority, Asked::ChainResponse, Asked::TriggerOrder, cards] {
        assert!(duels.iter().any(|(_, states)| states.contains(&state)), "{state:?} was never entered");
    }
}

#[test]
fn a_paused_duel_stands_still() {
    let mut app = headless(board(&[]), default());
    app.update();
    app.world_mut().write_message(DuelRequest::Pause(true));
    app.update();
    let revision = app.world().resource::<Session>().revision();
    (0..5).for_each(|_| app.update());
    assert_eq!(app.world().resource::<Session>().revision(), revision);
    app.world_mut().write_message(DuelRequest::Pause(false));
    (0..20).for_each(|_| app.update());
    assert!(app.world().resource::<Session>().asking().is_some());
}
