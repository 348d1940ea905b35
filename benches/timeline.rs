//! Seeking in a long duel, and recording it: `cargo bench --no-default-features --bench timeline`.

use std::sync::Arc;

use divan::Bencher;
use spellspeed::internal::bot::{Bot, Level};
use spellspeed::internal::duel::PlayerId;
use spellspeed::internal::library::{Library, Sources};
use spellspeed::internal::replay::{Opening, Replay, Start, Timeline, Writer};

fn main() {
    divan::main();
}

/// Random play between two starters, with Life Points enough to reach turn 50.
fn fifty_turns() -> (Library, Timeline) {
    let library = Library::open(&Sources::default()).expect("the built-in cards load");
    let mut starters = library.decks().into_iter().filter(|entry| entry.built_in).flat_map(|entry| entry.content);
    let decks = [(); 2].map(|()| starters.next().expect("a starter").cards(library.pool()).expect("it is playable"));
    let mut rules = library.ruleset(Library::DEFAULT_RULESET).expect("the rules load");
    Arc::make_mut(&mut rules).starting_lp = 100_000;
    let play = |seed| {
        let opening = Opening::Decks { decks: decks.clone(), names: Default::default(), first: PlayerId::A, seed };
        let mut timeline = Timeline::new(library.pool(), Start::new(opening, rules.clone())).ok()?;
        let mut bot = Bot::new(Level::Random, seed);
        while timeline.end()?.turn() <= 50 {
            timeline.give(bot.answer(timeline.end()?)).ok()?;
        }
        Some(timeline)
    };
    let timeline = (0..100).find_map(play).expect("some duel lasts 50 turns");
    (library, timeline)
}

fn record(timeline: &Timeline) -> Writer {
    let mut writer = Writer::new(timeline.pool(), timeline.start().expect("it was played"), 0).expect("it starts");
    timeline.inputs(timeline.last()).into_iter().for_each(|input| writer.give(input).expect("it was taken before"));
    writer
}

/// One sample is one seek, with the view and lines to show, so "slowest" is the worst place to go to.
#[divan::bench(sample_count = 10_000, sample_size = 1)]
fn seek(bencher: Bencher) {
    let (_, timeline) = fifty_turns();
    let mut at = 0;
    bencher.bench_local(|| {
        at = (at + 7919) % timeline.moments().len();
        (timeline.view(at, None), timeline.lines(at, None))
    });
}

#[divan::bench(sample_count = 20)]
fn branch_near_the_end(bencher: Bencher) {
    let (_, timeline) = fifty_turns();
    bencher.bench_local(|| timeline.branch(timeline.last() - 10));
}

#[divan::bench(sample_count = 5)]
fn record_it(bencher: Bencher) {
    let (_, timeline) = fifty_turns();
    bencher.bench_local(|| record(&timeline));
}

#[divan::bench(sample_count = 5)]
fn open_its_replay(bencher: Bencher) {
    let (library, timeline) = fifty_turns();
    let writer = record(&timeline);
    bencher.bench_local(|| Replay::parse("bench", writer.text().as_bytes()).and_then(|it| it.watch(&library)));
}
