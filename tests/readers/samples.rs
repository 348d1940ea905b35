//! Version 1 of each file format opens and means what it did. A sample is never rewritten: a new version adds one.

use std::fs;

use spellspeed::internal::deck::{BanList, Deck, Limit};
use spellspeed::internal::exercise::{Exercise, Progress};
use spellspeed::internal::face::{Appearance, Faces, Look, Remembered};
use spellspeed::internal::import::import;
use spellspeed::internal::replay::Replay;
use spellspeed::internal::scenario::ScenarioFile;
use spellspeed::internal::studio::bundle::Bundle;

use crate::{Folder, LIBRARY, card, complaints, sample, sample_path};

#[test]
fn cards_a_sheet_a_deck_a_ban_list_and_a_ruleset() {
    assert_eq!(card("Bog Giant").monster().unwrap().atk, Some(2300));
    assert_eq!(import("sheet.csv", &sample("sheet.csv"), LIBRARY.pool()).unwrap().cards, 5);
    let deck = Deck::read(sample_path("marsh.ron"), LIBRARY.pool()).unwrap();
    assert_eq!((deck.name.as_str(), deck.main.len(), deck.extra.len(), deck.side.len()), ("Marsh", 40, 2, 1));
    let lists = BanList::parse("ban-list.ron", &sample("ban-list.ron")).unwrap();
    assert_eq!(lists[0].limit(card("Quagmire")), Limit::Limited);
    let rules = LIBRARY.ruleset(sample_path("ruleset.ron").to_str().unwrap()).unwrap();
    assert_eq!((rules.name.as_str(), rules.starting_lp), ("Pocket", 4000));
}

#[test]
fn a_scenario_exercises_and_a_replay() {
    let file = ScenarioFile::read(sample_path("scenario.ron"), &LIBRARY).unwrap();
    let passes = |rules| file.run(LIBRARY.pool(), &rules).unwrap().failure.is_none();
    assert_eq!(file.rulesets(&LIBRARY).unwrap().into_iter().map(passes).collect::<Vec<_>>(), [true, true]);
    let exercise = |name| Exercise::parse(name, &sample(name), &LIBRARY).unwrap();
    assert!(exercise("exercise-goal.ron").goal().is_some());
    assert_eq!(exercise("exercise-predict.ron").right_choice, Some(1));
    let watch = Replay::read(sample_path("version-1.replay")).unwrap().watch(&LIBRARY).unwrap();
    assert_eq!((watch.damage, watch.timeline.title()), (None, "Hero Frog against Blackwing"));
}

#[test]
fn a_layout_and_a_picture_list() {
    let folder = Folder::new();
    folder.write("red-blue.jpg", fs::read(sample_path("pictures/red-blue.jpg")).unwrap());
    folder.write("pictures.ron", sample("picture-list.ron"));
    let (layout, pictures) = (sample_path("layout.ron").to_str().map(str::to_owned), Some(folder.path().into()));
    let faces = Faces::open(&LIBRARY.clone().with_appearance(Appearance { layout, pictures, ..Default::default() }));
    // A pixel for each millimetre.
    let pixel = |name: &str, x: usize, y: usize| {
        faces.as_ref().unwrap().render(card(name), Look::Full, 59).rgba[(y * 59 + x) * 4..][..3].to_vec()
    };
    assert_eq!(pixel("Marsh Newt", 1, 40), [255, 0, 0]);
    let (left, right) = (pixel("Marsh Newt", 30, 31), pixel("Marsh Heron", 30, 31));
    assert!(left[0] > left[2] && right[0] < right[2], "{left:?} {right:?}");
}

#[test]
fn a_newer_version_of_each_is_refused_as_newer() {
    let folder = Folder::new();
    let newer = |name: &str| sample(name).replacen("version: 1", "version: 9, novelty: 1", 1);
    for (name, place, command) in [
        ("cards/marsh.ron", "f.ron", "cards check f.ron"),
        ("marsh.ron", "f.ron", "deck check f.ron"),
        ("ban-list.ron", "f.ron", "deck check blackwing --ban-list f.ron"),
        ("ruleset.ron", "f.ron", "deck list --rules f.ron"),
        ("scenario.ron", "f.ron", "scenario run f.ron"),
        ("layout.ron", "f.ron", "cards render Sangan --layout f.ron -o out"),
        ("picture-list.ron", "pictures/pictures.ron", "cards render Sangan -o out"),
    ] {
        folder.write(place, newer(name));
        let output = folder.run(command);
        assert!(output.status.code() == Some(2) && complaints(&output).contains("it is version 9"), "{output:?}");
    }
    for name in ["progress.ron", "appearance.ron"] {
        folder.write(name, newer(name));
    }
    for fault in [
        Progress::open(folder.path()).trouble,
        Remembered::read(&folder.library()).err(),
        Exercise::parse("f", &newer("exercise-goal.ron"), &LIBRARY).err(),
        Replay::parse("f", sample("version-1.replay").replacen("replay 1", "replay 9", 1).as_bytes()).err(),
    ] {
        assert!(fault.unwrap().cause.contains("it is version 9"));
    }
}

#[test]
fn what_a_data_folder_holds() {
    let folder = Folder::new();
    for name in ["progress.ron", "appearance.ron"] {
        folder.write(name, sample(name));
    }
    let library = folder.library();
    assert!(Progress::open(folder.path()).is_solved("geartown"));
    assert_eq!(Remembered::read(&library).unwrap().layout.as_deref(), Some("red"));
    let has_the_set = || assert!(library.clone().with_sets().pool().named("Lantern Heron").is_some());
    let unpacked = Bundle::open(&sample_path("lanterns.spellset")).unwrap().unpack(&library).unwrap();
    has_the_set();
    fs::remove_dir_all(unpacked).unwrap();
    folder.write("sets/lanterns/cards.ron", sample("set/cards.ron"));
    has_the_set();
}
