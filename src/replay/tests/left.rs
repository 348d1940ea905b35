//! A duel that was left before its end: resuming it, its secrets and its captions.

use std::fs;
use std::path::{Path, PathBuf};

use super::random_duel;
use crate::duel::PlayerId::{A, B};
use crate::library::{Library, Sources};
use crate::replay::{Input, Recorder, Replay, Secrecy, Start, Timeline, delete, folder, unfinished};

fn library_in(folder: &Path) -> Library {
    Library::open(&Sources { data_dir: Some(folder.into()), ..Sources::default() }).unwrap()
}

fn left(library: &Library, start: &Start, inputs: &[Input]) -> PathBuf {
    let mut recorder = Recorder::create(library, start).unwrap();
    inputs.iter().for_each(|&input| recorder.give(input).unwrap());
    recorder.close().unwrap()
}

fn captioned(path: &Path, library: &Library) -> Timeline {
    let mut line = Replay::read(path).unwrap().watch(library).unwrap().timeline;
    line.read_captions(path).unwrap();
    line
}

#[test]
fn it_is_resumed_with_its_captions_and_a_finished_one_is_not() {
    let (data, mut line) = (tempfile::tempdir().unwrap(), random_duel(2, 30));
    let (library, inputs) = (library_in(data.path()), line.inputs(usize::MAX));
    let path = left(&library, line.start().unwrap(), &inputs);
    line.captions_mut(5).push("Watch this.".to_owned());
    line.save_captions(&path).unwrap();
    assert_eq!(unfinished(&library), None);

    let mut resumed = Recorder::resume(&library, &path).unwrap();
    assert_eq!(resumed.inputs, inputs);
    resumed.recorder.give(Input::Surrender(A)).unwrap();
    let path = resumed.recorder.close().unwrap();
    assert_eq!(captioned(&path, &library).moment(5).captions, ["Watch this."]);
    assert!(Recorder::resume(&library, &path).unwrap_err().cause.contains("finished"));
    delete(&path).unwrap();
    assert_eq!(fs::read_dir(folder(&library)).unwrap().count(), 0);
}

#[test]
fn it_has_secrets_until_it_is_over() {
    let (data, line) = (tempfile::tempdir().unwrap(), random_duel(2, 0));
    let (library, bot) = (library_in(data.path()), || Some("easy".to_owned()));
    for (bots, hidden_hands, secrecy) in [
        ([None, None], false, Secrecy::Open),
        ([None, None], true, Secrecy::HiddenHands),
        ([None, bot()], false, Secrecy::Seat(A)),
        ([bot(), None], true, Secrecy::Seat(B)),
        ([bot(), bot()], true, Secrecy::Open),
    ] {
        let start = Start { bots, hidden_hands, ..line.start().unwrap().clone() };
        let after = |inputs: &[Input]| Replay::read(left(&library, &start, inputs)).unwrap().secrecy();
        assert_eq!((after(&[]), after(&[Input::Surrender(B)])), (secrecy, Secrecy::Open));
    }
}

#[test]
fn version_1_of_the_captions_opens_and_a_damaged_file_is_not_written_over() {
    let (data, mut line) = (tempfile::tempdir().unwrap(), random_duel(2, 30));
    let (replay, captions) = (data.path().join("a.replay"), data.path().join("a.replay.captions"));
    fs::write(&captions, include_str!("../../../tests/samples/version-1.captions")).unwrap();
    line.read_captions(&replay).unwrap();
    assert_eq!((line.count_captions(), line.moment(4).captions[1].as_str()), (3, "Mind the Set card."));

    fs::write(&captions, "(version: 1, capt").unwrap();
    assert!(line.read_captions(&replay).is_err());
    line.save_captions(&replay).unwrap();
    assert_eq!(fs::read_to_string(data.path().join("a.replay.captions.damaged")).unwrap(), "(version: 1, capt");
}
