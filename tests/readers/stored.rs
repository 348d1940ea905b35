//! What the data folder holds: solved marks, the chosen look, and sets. Using a damaged file never loses it.

use std::fs;
use std::io::{Cursor, Write};

use proptest::prelude::*;
use spellspeed::internal::exercise::Progress;
use spellspeed::internal::face::Remembered;
use spellspeed::internal::files;
use spellspeed::internal::studio::Studio;
use spellspeed::internal::studio::bundle::Bundle;

use crate::mutate::{self, Corpus};
use crate::{Folder, fuzz, sample, sample_path, texts_in};

fn copies(folder: &Folder) -> Vec<String> {
    let paths = files::walk(folder.path()).unwrap().into_iter();
    let copies = paths.filter(|path| path.to_string_lossy().ends_with(".damaged"));
    copies.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn damaged_marks_are_kept_and_new_ones_saved() {
    fuzz::texts("progress.ron", 30, &[sample("progress.ron")], |text| {
        let folder = Folder::new();
        folder.write("progress.ron", text);
        let mut progress = Progress::open(folder.path());
        let trouble = progress.trouble.clone();
        progress.mark("new");
        assert!(Progress::open(folder.path()).is_solved("new"));
        assert_eq!(copies(&folder), Vec::from_iter(trouble.is_some().then_some(text)));
        trouble.map_or(Ok(()), Err)
    });
}

#[test]
fn every_damaged_choice_of_look_is_kept() {
    let folder = Folder::new();
    let (library, mut damaged) = (folder.library(), 0);
    fuzz::texts("appearance.ron", 30, &[sample("appearance.ron")], |text| {
        folder.write("appearance.ron", text);
        let read = Remembered::read(&library);
        read.clone().unwrap_or_default().save(&library).unwrap();
        assert_eq!(Remembered::read(&library), Ok(read.clone().unwrap_or_default()));
        damaged += usize::from(read.is_err());
        assert_eq!(copies(&folder).len(), damaged);
        read.map(drop)
    });
}

#[test]
fn a_damaged_set_is_left_alone_or_saves_as_it_was_read() {
    let folder = Folder::new();
    let (library, set) = (folder.library(), folder.path().join("sets/one"));
    let others = texts_in("cards").into_iter().step_by(40);
    let corpus: Vec<_> = others.chain(vec![sample("set/cards.ron"); 30]).collect();
    fuzz::texts("set.ron", 40, &corpus, |text| {
        let file = folder.write("sets/one/cards.ron", text);
        let library = library.clone().with_sets();
        let mut studio = Studio::open(&library, &set);
        studio.edit(|doc| doc.name = "Renamed".to_owned());
        studio.save().unwrap();
        if let Some(fault) = studio.file_faults().next() {
            assert_eq!(fs::read_to_string(file).unwrap(), text);
            return Err(fault.clone());
        }
        assert!(Studio::open(&library, &set).doc() == studio.doc());
        Ok(())
    });
}

/// The sample set with mutated cards, and one more file of an odd name.
fn odd_bundles() -> impl Strategy<Value = Vec<u8>> {
    let name =
        "(pictures/|\\.\\./|\\./|C:|a\\\\|nul\\.|é/){0,3}(a\\.png|cards\\.ron/x|Cards\\.ron|layout\\.ron|\\.\\.)";
    let cards =
        prop_oneof![Just(sample("set/cards.ron").into_bytes()), Corpus::new(&[sample("set/cards.ron")]).mutants()];
    (name, cards).prop_map(|(name, cards)| {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in [("spellset.ron", &b"(version: 1)"[..]), ("cards.ron", &cards), (name.as_str(), b"x")] {
            zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
            zip.write_all(bytes).unwrap();
        }
        zip.finish().unwrap().into_inner()
    })
}

#[test]
fn a_damaged_set_file_is_unpacked_whole_in_its_own_folder_or_not_at_all() {
    let (folder, post) = (Folder::new(), Folder::new());
    let (library, sample) = (folder.library(), fs::read(sample_path("lanterns.spellset")).unwrap());
    fuzz::bytes("set.spellset", 60, prop_oneof![mutate::damaged(sample), odd_bundles()], |bytes| {
        let unpacked = Bundle::open(&post.write("set.spellset", bytes)).and_then(|bundle| bundle.unpack(&library));
        if let Ok(set) = &unpacked {
            assert!(!Studio::open(&library, set).is_unread());
            fs::remove_dir_all(set).unwrap();
        }
        assert!(files::walk(folder.path()).unwrap().is_empty());
        unpacked.map(drop)
    });
}
