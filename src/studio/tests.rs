//! A set on disk, as the studio and other programs change it.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::card::{Frame, passcode};
use crate::deck::{Deck, Severity};
use crate::files;
use crate::library::{SET_CARDS, Sources};

const SAMPLE: &str = include_str!("../../tests/samples/set/cards.ron");

pub(super) fn library() -> (Library, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    (Library::open(&Sources { data_dir: Some(folder.path().into()), ..Sources::default() }).unwrap(), folder)
}

/// The sample set, open.
fn lanterns() -> (Studio, PathBuf, TempDir) {
    let (library, data) = library();
    let file = library.sets_folder().join("lanterns").join(SET_CARDS);
    files::save(&file, SAMPLE).unwrap();
    (Studio::open_latest(&library.with_sets()), file, data)
}

fn rename(studio: &mut Studio, name: &str) {
    let card = Card { name: name.to_owned().into(), ..studio.card().unwrap().clone() };
    studio.replace_card(card, Some("name"));
}

fn names(studio: &Studio) -> Vec<&str> {
    studio.doc().plain_cards().map(|card| card.name.as_str()).collect()
}

#[test]
fn new_cards_are_sound_saved_and_in_the_pool() {
    let (library, _data) = library();
    let mut studio = Studio::new(&library, "../<b>&\"x");
    Sort::ALL.into_iter().chain([Sort::Monster]).for_each(|sort| studio.create(sort));
    studio.copy(library.pool().card(library.pool().named("Sangan").unwrap()));
    for frame in [Frame::Fusion, Frame::Synchro, Frame::Xyz, Frame::Ritual] {
        studio.create(Sort::Monster);
        studio.edit(|doc| Studio::reframe(&mut doc.cards.last_mut().unwrap().card, frame));
    }
    assert_eq!(names(&studio)[3..6], ["New Token", "New Monster 2", "Sangan Copy"]);
    (0..10).for_each(|index| assert_eq!(studio.remarks(index), []));
    assert!(studio.doc().plain_cards().flat_map(Card::passcodes).all(|code| code >= passcode::FIRST));

    studio.save().unwrap();
    assert_eq!(studio.folder().parent(), Some(library.sets_folder().as_path()));
    let next_run = library.with_sets();
    assert_eq!((next_run.sets()[0].cards.len(), &next_run.sets()[0].faults[..]), (10, &[][..]));
    assert_eq!(Studio::open_latest(&next_run).doc(), studio.doc());
    studio.publish();
    assert_eq!(studio.remarks(0), [], "a card does not clash with its saved self");
}

#[test]
fn a_gesture_is_one_step_and_undo_shows_the_card_concerned() {
    let (mut studio, ..) = lanterns();
    let start = studio.doc().clone();
    ["H", "He", "Hen"].into_iter().for_each(|name| rename(&mut studio, name));
    studio.choose(3);
    studio.remove_card();
    studio.undo();
    assert_eq!((names(&studio).len(), studio.chosen()), (4, Some(3)));
    studio.undo();
    assert_eq!((studio.doc(), studio.chosen(), studio.can_undo()), (&start, Some(0), false));
    studio.redo();
    assert_eq!(names(&studio)[0], "Hen");
}

#[test]
fn a_card_may_share_a_built_in_ones_name_or_passcode() {
    let (mut studio, _, _data) = lanterns();
    studio.edit(|doc| (doc.cards[0].card.passcode, doc.cards[3].card.name) = (511002631, "SANGAN".to_owned().into()));
    for (index, what) in [(0, "passcode"), (3, "name")] {
        let caution = format!("The built-in Sangan has this {what} too.");
        assert!(matches!(&studio.remarks(index)[..], [Remark::Caution(it)] if it.starts_with(&caution)));
    }
    studio.save().unwrap();
    let library = studio.publish().clone();
    assert_eq!(library.pool().with_passcode(511002631), library.pool().named("Sangan"));
    assert_eq!((library.sets()[0].cards.len(), library.sets()[0].faults.len()), (4, 0));
    studio.edit(|doc| doc.cards[0].card.passcode = 7);
    assert!(matches!(&studio.remarks(0)[..], [Remark::Caution(_)]));
}

#[test]
fn a_broken_set_or_token_is_left_out_with_what_needs_it() {
    let (studio, file, _data) = lanterns();
    files::save(&file, SAMPLE.replace("level: 1,", "level: 0,")).unwrap();
    files::save(studio.library().sets_folder().join("junk").join(SET_CARDS), b"\0\xff(").unwrap();
    let library = studio.library().clone().with_sets();
    let [junk, lanterns] = library.sets() else { panic!() };
    assert!(junk.warning().unwrap().contains("cards.ron"));
    assert_eq!(lanterns.cards.iter().map(|it| it.as_str()).collect::<Vec<_>>(), ["Lantern Heron", "Long Night"]);
    assert!(lanterns.faults[1].cause.contains("no token called"), "{:?}", lanterns.faults);
}

#[test]
fn a_card_with_only_text_keeps_a_deck_from_being_played() {
    let (studio, _, _data) = lanterns();
    let (pool, rules) = (studio.library().pool(), studio.library().ruleset("modern").unwrap());
    assert!(Deck::parse("mine", "1 Lantern Heron\n1 Lamplighting", pool).unwrap().cards(pool).is_ok());
    let deck = Deck::parse("mine", "1 Lantern Heron\n2 Long Night", pool).unwrap();
    assert!(deck.cards(pool).unwrap_err().cause.starts_with("Long Night, in the Main Deck, has only text"));
    let problems = deck.problems(pool, &rules, None);
    assert!(problems.iter().any(|it| it.severity == Severity::Unplayable && it.line == Some(2)));
}

#[test]
fn another_programs_change_is_merged_with_ours_and_can_be_undone() {
    let (mut studio, file, _data) = lanterns();
    rename(&mut studio, "Hen");
    fs::write(&file, SAMPLE.replace("Long Night", "Longest Night")).unwrap();
    studio.save().unwrap();
    assert_eq!(names(&studio), ["Hen", "Lamplighting", "Wick Token", "Longest Night"]);
    assert_eq!(Studio::open(studio.library(), studio.folder()).doc(), studio.doc());
    studio.undo();
    assert_eq!(names(&studio), ["Hen", "Lamplighting", "Wick Token", "Long Night"]);
}

#[test]
fn of_a_broken_file_the_last_good_version_stays_and_the_text_is_not_lost() {
    let (mut studio, file, _data) = lanterns();
    let broken = SAMPLE.replace("WingedBeast", "WingdBeast");
    fs::write(&file, &broken).unwrap();
    studio.save().unwrap();
    assert_eq!((studio.file_faults().next().unwrap().line, names(&studio).len()), (Some(7), 4));

    let mut late = Studio::open(studio.library(), studio.folder());
    late.create(Sort::Spell);
    assert!(late.is_unread() && late.save().is_ok() && late.establish().is_err());
    assert_eq!(files::read_text(&file).unwrap(), broken);

    rename(&mut studio, "Hen");
    studio.save().unwrap();
    assert_eq!(files::read_text(&studio.take_backups()[0]).unwrap(), broken);
    late.reload();
    assert_eq!((names(&late)[0], late.file_faults().count()), ("Hen", 0));
}

#[test]
fn a_file_from_elsewhere_is_followed_and_never_written() {
    let (library, data) = library();
    let file = data.path().join("theirs.ron");
    fs::write(&file, SAMPLE).unwrap();
    let mut studio = Studio::open_file(&library, &file);
    let changed = SAMPLE.replace("Long Night", "Night");
    fs::write(&file, &changed).unwrap();
    studio.save().unwrap();
    assert!(names(&studio)[3] == "Night" && !library.sets_folder().exists());
    rename(&mut studio, "Hen");
    studio.save().unwrap();
    assert_eq!((files::read_text(&file).unwrap(), studio.source()), (changed, None));
    assert!(studio.publish().pool().named("Hen").is_some());

    let kept = studio.remove_set().unwrap();
    assert!(kept.join(SET_CARDS).is_file() && studio.library().pool().named("Hen").is_none());
}

#[cfg(feature = "client")]
#[test]
fn the_watcher_rings_for_a_new_picture() {
    let (mut studio, _, _data) = lanterns();
    let (sender, rings) = std::sync::mpsc::channel();
    let watcher = Watcher::new(studio.watched().to_owned(), move || _ = sender.send(()));
    let wait = || rings.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    wait();
    let before = studio.files_revision();
    files::save(studio.folder().join("pictures/a.png"), "x").unwrap();
    wait();
    studio.reload();
    assert!(watcher.has_rung() && studio.files_revision() != before);
}

#[test]
fn pictures_and_the_layout_are_saved_undone_and_outlast_a_renaming() {
    let (mut studio, file, data) = lanterns();
    let start = studio.doc().clone();
    let layout = studio.library().asset("layouts/low-ink.ron").unwrap().text().unwrap();
    fs::write(data.path().join("7.svg"), "<svg/>").unwrap();
    studio.set_picture(0, &data.path().join("7.svg")).unwrap();
    studio.edit(|doc| (doc.cards[0].picture.as_mut().unwrap().zoom, doc.layout) = (2.5, Some(layout)));
    studio.save().unwrap();
    assert_eq!(Studio::open(studio.library(), studio.folder()).doc(), studio.doc());

    fs::write(&file, SAMPLE.replace("Lantern Heron\",", "Hen\", /* Shorter. */")).unwrap();
    studio.reload();
    assert_eq!((names(&studio)[0], studio.design().unwrap().picture.as_ref().unwrap().zoom), ("Hen", 2.5));
    (0..3).for_each(|_| studio.undo());
    studio.save().unwrap();
    assert_eq!(Studio::open(studio.library(), studio.folder()).doc(), &start);
    assert!(files::read_text(&studio.take_backups()[0]).unwrap().contains("/* Shorter. */"));
}
