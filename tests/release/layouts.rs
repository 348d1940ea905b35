//! The sample layouts use every field, and look as they did.

use std::fs;

use tiny_skia::Pixmap;

use crate::{User, sample};

/// Faces are compared by the mean colour of squares of so many pixels, which at 100 dpi is 1.5 mm. That forgives
/// another way of smoothing an edge or placing a letter, and notices a change of font, size or place.
const SQUARE: u32 = 6;
/// Out of 255.
const TOLERANCE: u32 = 16;

fn mean(face: &Pixmap, left: u32, top: u32) -> [u32; 4] {
    let pixels = (0..SQUARE * SQUARE).filter_map(|at| face.pixel(left + at % SQUARE, top + at / SQUARE));
    let channels: Vec<_> = pixels.map(|it| [it.red(), it.green(), it.blue(), it.alpha()]).collect();
    [0, 1, 2, 3].map(|at| channels.iter().map(|it| u32::from(it[at])).sum::<u32>() / (SQUARE * SQUARE))
}

fn looks_as_it_did(layout: &str, cards: &[&str]) {
    let user = User::new();
    for card in cards {
        let (name, file, out) = (format!("Fen {card}"), format!("layouts/{layout}.ron"), user.path(card));
        let art = ["--pictures", "pictures", "--pictures-as", "art"];
        user.run(&[&["cards", "render", &name, "--layout", &file, "--dpi", "100", "-o", &out], &art[..]].concat());
        let mut written = fs::read_dir(&out).unwrap().map(|entry| entry.unwrap().path());
        let now = written.find(|path| path.extension().is_some_and(|it| it == "png")).unwrap();
        let then = sample(&format!("faces/{layout}-{}.png", card.to_lowercase().replace(' ', "-")));
        let [now, then] = [&now, &then].map(|path| Pixmap::load_png(path).unwrap());
        assert_eq!((now.width(), now.height()), (then.width(), then.height()));
        for top in (0..now.height()).step_by(SQUARE as usize) {
            for left in (0..now.width()).step_by(SQUARE as usize) {
                let [now, then] = [&now, &then].map(|face| mean(face, left, top));
                let is_alike = now.iter().zip(then).all(|(now, then)| now.abs_diff(then) <= TOLERANCE);
                assert!(is_alike, "{name} in {layout} is {now:?} at pixel ({left}, {top}), and was {then:?}");
            }
        }
    }
}

#[test]
fn every_field_draws_what_it_did() {
    looks_as_it_did("every-field", &["Ant", "Knight", "Wisp Token", "Bolt", "Snare"]);
}

#[test]
fn borrowed_palettes_keep_their_names_and_colours() {
    looks_as_it_did("borrowed", &["Knight", "Bolt"]);
}
