//! Play saved as a scenario.

use super::{LIBRARY, play};
use crate::card::{Card, Phase};
use crate::dice::Dice;
use crate::replay::timeline::start_of;
use crate::replay::{Timeline, script};
use crate::scenario::{CardName, Scenario, ScenarioFile, Side, Step};

pub(super) fn lesson(name: &str) -> ScenarioFile {
    let asset = LIBRARY.asset(&format!("lessons/{name}.ron")).unwrap();
    ScenarioFile::parse(name, asset.text().unwrap().to_string(), &LIBRARY).unwrap()
}

pub(super) fn saved(scenario: &Scenario) -> ScenarioFile {
    ScenarioFile::parse("saved.ron", scenario.to_ron("saved.ron").unwrap(), &LIBRARY).unwrap()
}

/// Drawn from a few cards, so that copies meet.
fn random_board(dice: &mut Dice) -> Scenario {
    let all: Vec<_> = LIBRARY.pool().iter().map(|(_, card)| card).filter(|card| !card.is_token()).collect();
    let few: Vec<&Card> = (0..24).map(|_| *dice.pick(&all).unwrap()).collect();
    let mut some = |most: usize, fits: fn(&Card) -> bool| -> Vec<CardName> {
        let fitting: Vec<_> = few.iter().filter(|card| fits(card)).collect();
        (0..dice.below(most + 1)).filter_map(|_| dice.pick(&fitting)).map(|card| card.name.as_str().into()).collect()
    };
    let [a, b] = [(); 2].map(|()| Side {
        hand: some(6, |card| !card.lives_in_extra_deck()),
        attack: some(3, |card| card.monster().is_some()),
        set: [some(1, |it| it.monster().is_some()), some(3, |it| matches!(it.kind, crate::card::Kind::Trap(_)))]
            .concat(),
        graveyard: some(4, |_| true),
        deck: some(5, |card| !card.lives_in_extra_deck()),
        extra: some(3, Card::lives_in_extra_deck),
        ..Side::default()
    });
    let phase = [Phase::Main1, Phase::Main1, Phase::Draw, Phase::Battle][dice.below(4)];
    Scenario { a, b, phase, seed: dice.seed(), ..Scenario::new("A random board") }
}

fn captions(timeline: &Timeline) -> Vec<&String> {
    timeline.moments().iter().flat_map(|moment| &moment.captions).collect()
}

#[test]
fn random_play_from_a_random_board_saves_as_a_scenario_that_passes() {
    let (mut steps, mut exact) = (0, 0);
    for seed in 0..25 {
        let mut dice = Dice::new(seed, 0);
        let (board, rules) = (random_board(&mut dice), LIBRARY.ruleset(["edison", "modern"][dice.below(2)]).unwrap());
        let start = start_of(&saved(&board), &LIBRARY, &rules).unwrap();
        let mut timeline = play(Timeline::new(LIBRARY.pool(), start).unwrap(), seed, 10 + dice.below(50));
        let at = dice.below(timeline.last());
        timeline.captions_mut(at).push("A \"caption\".".to_owned());

        let file = saved(&script(&board, &timeline).unwrap_or_else(|error| panic!("seed {seed}: {error}")));
        let (again, run) = Timeline::of_scenario(&file, &LIBRARY, &file.rulesets(&LIBRARY).unwrap()[0]).unwrap();
        assert!(run.failure.is_none(), "seed {seed}: {}", file.report(&run.failure.unwrap()));
        let (played, replayed) = (timeline.inputs(usize::MAX), again.inputs(usize::MAX));
        assert!(played.starts_with(&replayed) && played.len() - replayed.len() < 8, "seed {seed}");
        assert_eq!(captions(&again), captions(&timeline));
        steps += replayed.len();
        exact += file.scenario.script.iter().filter(|step| matches!(step, Step::Answer(..))).count();
    }
    assert!(exact * 10 < steps, "{exact} of {steps} decisions are not in plain steps");
}

#[test]
fn a_lesson_is_saved_much_as_its_writer_put_it() {
    let (file, rules) = (lesson("T8-continuous-between-links"), LIBRARY.ruleset("edison").unwrap());
    let (timeline, _) = Timeline::of_scenario(&file, &LIBRARY, &rules).unwrap();
    let written = script(&file.scenario, &timeline).unwrap().script;
    let is_told = |step: &&Step| !step.is_check() || matches!(step, Step::Chain(_));
    let plain =
        |steps: &[Step]| steps.iter().filter(is_told).map(|it| it.to_string().replace("B:", "")).collect::<Vec<_>>();
    let [mut written, mut original] = [plain(&written), plain(&file.scenario.script)];
    written.sort();
    original.sort();
    assert_eq!(written, original);
}
