//! The speed of drawing card faces on one thread: `cargo bench --no-default-features --bench faces`.

use divan::Bencher;
use divan::counter::ItemsCount;
use spellspeed::internal::card::Card;
use spellspeed::internal::face::{Appearance, Faces, Look};
use spellspeed::internal::library::{Library, Sources};
use spellspeed::internal::print::{self, Paper, Sheets};

const LAYOUTS: [&str; 4] = ["classic", "full-art", "large-print", "low-ink"];
/// A card as tall as a 720-pixel window.
const PREVIEW_WIDTH: u32 = 494;

fn main() {
    divan::main();
}

/// Each sample takes the next built-in card, so that the median is a typical card's.
fn each_card<T>(bencher: Bencher, layout: &str, draw: impl Fn(&Faces, &Card) -> T) {
    let empty = tempfile::tempdir().expect("a temporary folder");
    let sources = Sources { data_dir: Some(empty.path().into()), ..Sources::default() };
    let library = Library::open(&sources).expect("the built-in cards load");
    let library = library.with_appearance(Appearance { layout: Some(layout.into()), ..Appearance::default() });
    let faces = Faces::open(&library).expect("the built-in layouts load");
    let cards: Vec<_> = library.pool().iter().map(|(_, card)| card).collect();
    let mut cards = cards.into_iter().cycle();
    bencher.counter(ItemsCount::new(1_u32)).bench_local(|| cards.next().map(|card| draw(&faces, card)));
}

/// Text, shaping, fitting and drawing, with nothing kept from the last time.
#[divan::bench(args = LAYOUTS)]
fn preview(bencher: Bencher, layout: &str) {
    each_card(bencher, layout, |faces, card| faces.render(card, Look::Full, PREVIEW_WIDTH));
}

#[divan::bench]
fn on_the_mat(bencher: Bencher) {
    each_card(bencher, "classic", |faces, card| faces.render(card, Look::Mat, 130));
}

/// From the card to the bytes of the file.
#[divan::bench(args = LAYOUTS)]
fn png_at_300_dpi(bencher: Bencher, layout: &str) {
    each_card(bencher, layout, |faces, card| print::png(&faces.face(Some(card), None), 300));
}

#[divan::bench]
fn svg(bencher: Bencher) {
    each_card(bencher, "classic", |faces, card| print::svg(&faces.face(Some(card), None), card.name.as_str()));
}

#[divan::bench]
fn pdf(bencher: Bencher) {
    each_card(bencher, "classic", |faces, card| {
        let mut sheets = Sheets::new(Paper::A4, 0.0);
        sheets.add(&faces.face(Some(card), Some(0.0)), 1);
        sheets.finish(card.name.as_str(), None)
    });
}
