//! Seeking, branching and jumping.

use super::{LIBRARY, play, random_duel};
use crate::dice::Dice;
use crate::duel::{Event, PlayerId};
use crate::replay::{Input, Stride, Timeline};

fn events(timeline: &Timeline) -> Vec<&[Event]> {
    timeline.moments().iter().map(|moment| moment.events()).collect()
}

#[test]
fn rewinding_to_any_step_and_giving_the_same_answers_gives_the_same_duel() {
    for seed in 0..6 {
        let (original, mut dice) = (random_duel(seed, 400), Dice::new(seed, 1));
        let inputs = original.inputs(original.last());
        for at in [0, original.last()].into_iter().chain([(); 5].map(|()| dice.below(original.last()))) {
            let mut again = original.branch(at).unwrap();
            assert_eq!(again.inputs(again.last()), original.inputs(at));
            inputs[original.inputs(at).len()..].iter().for_each(|&input| again.give(input).unwrap());
            assert_eq!(events(&again), events(&original), "seed {seed}, from step {at}");
            assert_eq!(again.end().unwrap().view(None), original.end().unwrap().view(None));
            assert_eq!(again.end().unwrap().prompt(), original.end().unwrap().prompt());
        }
    }
}

#[test]
fn seeking_gives_the_duel_that_plain_stepping_does() {
    let timeline = random_duel(7, 250);
    let mut duel = timeline.start().unwrap().duel(LIBRARY.pool()).unwrap();
    for (at, moment) in timeline.moments().iter().enumerate().filter(|(_, moment)| moment.input().is_some()) {
        while duel.prompt().is_none() {
            duel.step();
        }
        assert_eq!(timeline.view(at - 1, None), duel.view(None), "step {at}");
        moment.input().unwrap().give(&mut duel).unwrap();
    }
}

#[test]
fn a_branch_leaves_the_original_line_as_it_was() {
    let original = random_duel(8, 200);
    let (before, middle) = (original.view(original.last(), None), original.last() / 2);
    let mut other = play(original.branch(middle).unwrap(), 99, 100);
    assert_eq!(events(&other)[..=middle], events(&original)[..=middle]);
    assert_ne!(events(&other), events(&original));
    other.give(Input::Surrender(PlayerId::A)).unwrap();
    assert_eq!(other.view(usize::MAX, None).outcome.unwrap().winner, Some(PlayerId::B));
    assert!(other.give(Input::Surrender(PlayerId::B)).is_err());
    assert_eq!(original.view(original.last(), None), before);
}

#[test]
fn jumps_land_on_each_turn_and_each_first_link() {
    let timeline = random_duel(9, 500);
    let has = |at: usize, stride| {
        timeline.moment(at).events().iter().any(|event| match stride {
            Stride::Turn => matches!(event, Event::TurnBegan { .. }),
            _ => matches!(event, Event::Activated { link: 1, .. }),
        })
    };
    for stride in [Stride::Turn, Stride::Chain] {
        let stops: Vec<_> = (0..=timeline.last()).filter(|&at| has(at, stride)).collect();
        assert!(stops.len() > 2);
        for pair in stops.windows(2) {
            assert_eq!((timeline.next(pair[0], stride), timeline.previous(pair[1], stride)), (pair[1], pair[0]));
        }
        assert_eq!(timeline.previous(stops[0], stride), 0);
        assert_eq!(timeline.next(stops[stops.len() - 1], stride), timeline.last());
    }
}
