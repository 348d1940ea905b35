//! Set files as one person saves them and another opens them, and as nobody should make them.

use super::*;
use crate::face::{Faces, Look, Remembered};
use crate::studio::tests::library;
use crate::studio::{Sort, Studio};

const CARDS: &[u8] = include_bytes!("../../../tests/samples/set/cards.ron");
const JPEG: &[u8] = include_bytes!("../../../tests/samples/pictures/red-blue.jpg");

fn zipped(extra: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let usual = [(LABEL, &b"(version: 1)"[..]), (SET_CARDS, CARDS)];
    for (name, bytes) in usual.iter().filter(|it| extra.iter().all(|other| other.0 != it.0)).chain(extra) {
        match *name {
            "link" => zip.add_symlink(*name, "..", SimpleFileOptions::default()).unwrap(),
            _ => zip.start_file(*name, SimpleFileOptions::default()).map(|()| zip.write_all(bytes).unwrap()).unwrap(),
        }
    }
    zip.finish().unwrap().into_inner()
}

/// A last file of a thousand zeros, which the table of contents says is `size` long.
fn misstated(size: u32) -> Vec<u8> {
    let mut bytes = zipped(&[("z.png", &[0; 1000])]);
    let record = bytes.windows(4).rposition(|at| at == b"PK\x01\x02").unwrap();
    bytes[record + 24..record + 28].copy_from_slice(&size.to_le_bytes());
    bytes
}

#[test]
fn a_set_looks_the_same_to_the_person_who_opens_it() {
    let (mine, data) = library();
    let layout = r##"(version: 1, palettes_from: "classic", layers: [
        (name: "art", at: (0, 0, 59, 40), draw: Art()),
        (name: "frame", at: (0, 40, 59, 20), draw: Image(file: "bits/frame.jpg")),
        (name: "name", at: (0, 60, 59, 20), draw: Text(show: Name, size: 9, font_file: "f.otf", fill: Solid("frame"))),
    ])"##;
    for (name, bytes) in [("own.ron", layout.as_bytes()), ("bits/frame.jpg", JPEG), ("f.otf", face::fonts::SERIF_BOLD)]
    {
        files::save(data.path().join("layouts").join(name), bytes).unwrap();
    }
    let mut studio = Studio::new(&mine, "../<b>&\"x");
    studio.create(Sort::Monster);
    studio.set_picture(0, &data.path().join("layouts/bits/frame.jpg")).unwrap();
    let source = LayoutFile::named(&mine, "own").unwrap();
    let adopted = layouts::adopt(&mine, &source, source.parse(&mine).unwrap(), studio.folder()).unwrap().to_ron();
    files::save(studio.folder().join("pictures/private.jpg"), JPEG).unwrap();
    let mut remembered = Remembered::default();
    remembered.layout = Some("own".to_owned());
    remembered.save(&mine).unwrap();

    let face = |library: &Library| {
        let appearance = face::Appearance { in_window: true, ..Default::default() };
        let library = library.clone().with_appearance(appearance).with_sets();
        let card = library.pool().card(library.pool().named("New Monster").unwrap());
        Faces::open(&library).unwrap().render(card, Look::Full, 59)
    };
    let file = data.path().join("gift.spellset");
    for layout in [None, Some(adopted)] {
        studio.edit(|doc| {
            doc.layout = layout;
            doc.cards[0].picture.iter_mut().for_each(|placed| (placed.zoom, placed.pan) = (3.0, (0.25, 0.0)));
        });
        studio.save().unwrap();
        save(&mine, studio.folder(), studio.doc(), &file).unwrap();
        let (theirs, _data) = library();
        let folder = Bundle::open(&file).unwrap().unpack(&theirs).unwrap();
        assert!(face(&theirs) == face(&mine));
        assert_eq!(Studio::open(&theirs, &folder).doc().cards, studio.doc().cards);
        assert!(!folder.join("pictures/private.jpg").exists());
        assert_eq!(Bundle::open(&file).unwrap().unpack(&theirs).unwrap(), folder, "it is not unpacked twice");
    }
}

#[test]
fn no_picture_takes_its_metadata_along() {
    let ((mine, data), (theirs, _data)) = (library(), library());
    let photo = [&JPEG[..2], b"\xFF\xFE\0\x09At home", &JPEG[2..]].concat();
    let mut studio = Studio::new(&mine, "Holiday");
    studio.create(Sort::Monster);
    studio.create(Sort::Monster);
    let numbered = format!("pictures/{}.jpg", studio.doc().cards[1].card.passcode);
    ["frame.jpg", &numbered].iter().for_each(|name| files::save(studio.folder().join(name), &photo).unwrap());
    studio.set_picture(0, &studio.folder().join("frame.jpg")).unwrap();
    let layout = r#"(version: 1, layers: [(name: "frame", at: (0, 0, 59, 86), draw: Image(file: "frame.jpg"))])"#;
    let layout = LayoutFile::of_set(studio.folder(), layout).parse(&mine).unwrap().to_ron();
    studio.edit(|doc| doc.layout = Some(layout.clone()));
    studio.save().unwrap();

    let file = data.path().join("gift.spellset");
    save(&mine, studio.folder(), studio.doc(), &file).unwrap();
    let unpacked = files::gather(&Bundle::open(&file).unwrap().unpack(&theirs).unwrap(), "jpg").unwrap();
    assert_eq!(unpacked.iter().map(|path| fs::read(path).unwrap()).collect::<Vec<_>>(), [JPEG; 3]);
    assert_eq!(Bundle::open(&file).unwrap().unpack(&mine).unwrap(), studio.folder(), "its maker has it already");

    files::save(studio.folder().join(numbered), b"\0\0\0\x18ftypheic At home").unwrap();
    assert!(save(&mine, studio.folder(), studio.doc(), &file).unwrap_err().cause.contains("not a PNG"));
}

#[test]
fn a_version_1_file_opens_and_replaces_no_set() {
    let (library, _data) = library();
    let unpack = || Bundle::open(Path::new("tests/samples/lanterns.spellset")).unwrap().unpack(&library).unwrap();
    let first = unpack();
    assert!(!library.clone().with_sets().sets()[0].cards.is_empty());
    files::save(first.join(SET_CARDS), "[]").unwrap();
    assert_ne!(unpack(), first);
    assert_eq!(files::read_text(first.join(SET_CARDS)).unwrap(), "[]");
}

#[test]
fn a_bad_file_is_refused_and_leaves_nothing_behind() {
    let (library, data) = library();
    let outside = data.path().join("outside").display().to_string();
    let escapes = ["../x", "a/../../x", &outside, "..\\x", "C:x", "nul.png", "link", "CARDS.ron", "a/b/c/d/e/f/g/h/i"];
    let crowd: Vec<_> = (0..MOST_FILES).map(|number| number.to_string()).collect();
    let mut cases = vec![
        (b"just words".to_vec(), "not a set file"),
        (zipped(&[])[..200].to_vec(), "damaged"),
        (zipped(&[(LABEL, b"(version: 2)")]), "version 2"),
        (zipped(&[(SET_CARDS, b"[\nOops]")]), "cards.ron:2"),
        (zipped(&crowd.iter().map(|name| (name.as_str(), &b""[..])).collect::<Vec<_>>()), "at most 5000 files"),
        (misstated(1 << 30), "64 MB"),
        (zipped(&[(SET_LAYOUT, &vec![b' '; files::SIZE_LIMIT + 1])]), "4 MB"),
        (misstated(10), "damaged"),
    ];
    cases.extend(escapes.map(|name| (zipped(&[(name, b"x")]), "not a plain file")));
    let file = data.path().join("bad.spellset");
    for (bytes, words) in cases {
        files::save(&file, bytes).unwrap();
        let error = Bundle::open(&file).and_then(|bundle| bundle.unpack(&library)).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("bad.spellset"), "{words}: {error}");
        assert_eq!(files::walk(data.path()).unwrap(), std::slice::from_ref(&file));
        assert_eq!(fs::read_dir(library.sets_folder()).into_iter().flatten().count(), 0);
    }
}
