//! The editor's tests, and the invented cards that they share.

mod clicks;
mod edits;
mod saving;

use tempfile::TempDir;

use crate::files;
use crate::library::{Library, Sources};

const CARDS: &str = r#"[
    Monster(name: "Plain Ox", passcode: 999000001, attribute: Earth, type: Beast, level: 4, atk: 1000, def: 0),
    Monster(name: "Plain Elk", passcode: 999000002, attribute: Earth, type: Beast, level: 4, atk: 900, def: 0),
    Monster(name: "Plain Herd", passcode: 999000003, frame: Xyz, attribute: Earth, type: Beast, level: 4, atk: 2000,
        def: 0, materials: [Exactly(2, [Level(Exactly(4))])]),
    Token(name: "Plain Calf", attribute: Earth, type: Beast, level: 1, atk: 0, def: 0),
    Spell(name: "Plain Yoke", passcode: 999000004, kind: Equip, abilities: [
        Activate(target: [One([Monster, FaceUp])], effect: Equip(This, Targets)),
    ]),
    Spell(name: "Plain Meadow", passcode: 999000005, kind: Field, abilities: [Activate()]),
    Trap(name: "Plain Fence", passcode: 999000006, kind: Continuous, abilities: [Activate()]),
]"#;

const LESSON: &str = r#"(title: "An ox arrives", a: (hand: ["Plain Ox"]), script: [Summon(A, "Plain Ox")])"#;

fn library() -> (Library, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    files::save(folder.path().join("cards/plain.ron"), CARDS).unwrap();
    files::save(folder.path().join("assets/lessons/C900-ox.ron"), LESSON).unwrap();
    let [cards, assets, data_dir] = ["cards", "assets", "data"].map(|name| Some(folder.path().join(name)));
    (Library::open(&Sources { cards, assets, data_dir }).unwrap(), folder)
}
