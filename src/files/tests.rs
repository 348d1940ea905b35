//! Encodings, errors, outlines, saving and walking.

use std::fs;

use serde::{Deserialize, Serialize};

use super::*;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Note {
    version: u32,
    title: String,
}

fn fault(text: &str) -> String {
    parse_versioned::<Note>("note.ron", text, 1).unwrap_err().to_string()
}

#[test]
fn every_usual_encoding_and_line_ending_reads_alike() {
    let clean = "Café “one”\ntwo\n";
    for text in [clean.to_owned(), clean.replace('\n', "\r\n"), clean.replace('\n', "\r")] {
        let marked = format!("\u{feff}{text}");
        let mut forms = vec![encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()];
        forms.extend([text.as_bytes().to_vec(), marked.as_bytes().to_vec()]);
        forms.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        forms.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        for bytes in forms {
            assert_eq!(decode("f", &bytes).unwrap(), clean, "{bytes:?}");
        }
    }
}

#[test]
fn a_code_page_is_told_from_one_word() {
    use encoding_rs::{GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252, WINDOWS_1253};
    let western =
        ["é", "Spy’s", "“A”", "Naïve", "£3", "Œuvre", "Señor", "Größe", "ì", "3× Imp", "a\u{a0}b", "A – B", "…"];
    let others = [("Маг", WINDOWS_1251), ("Δράκος", WINDOWS_1253), ("ドラゴン", SHIFT_JIS), ("青眼白龙", GBK)];
    for (word, encoding) in western.map(|word| (word, WINDOWS_1252)).into_iter().chain(others) {
        for text in [word.to_owned(), format!("{}{word},Dragon\n", "Imp,Fiend\n".repeat(20_000))] {
            assert!(decode("f", &encoding.encode(&text).0).unwrap() == text, "{word}");
        }
    }
}

#[test]
fn binary_and_cut_files_are_refused() {
    let cause = |bytes: &[u8]| decode("f", bytes).unwrap_err().cause;
    assert!(cause(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").starts_with("it is not a text file"));
    assert!(cause(b"a\0b\0").contains("UTF-16 without a byte order mark"));
    assert!(cause(b"\xff\xfe\0\0a\0\0\0").contains("UTF-32"));
    assert_eq!(decode("f", b"\xff\xfea\0\n\0b").unwrap_err().line, Some(2));
}

#[test]
fn errors_name_the_place_and_the_cause() {
    assert!(fault("(\n  version: 1,\n  title: “A”)").starts_with("note.ron:3:10: this is a curly quote"));
    assert!(fault("(version: 1,\u{a0}title: \"A\")").contains("no-break"));
    assert!(fault("(version: 1,\n titel: \"A\")").ends_with("Did you mean `title`?"));
    assert!(fault("(version: 1,\n titel: \"A\")").starts_with("note.ron:2:2: "));
    assert!(fault("(version: 1,\n title: \"A\"").contains("ends before"));
    assert!(fault("(later: [], version: 2)").contains("version 2"));
    assert!(fault("(version: 0)").contains("from 1"));
    assert!(fault("// nothing\n").contains("empty"));
    assert!(fault(&"[".repeat(100_000)).contains("nested deeper"));
}

#[test]
fn any_text_survives_a_round_trip() {
    let note = Note { version: 1, title: format!("“a” \"b\" \\ // \n{}", "(".repeat(99)) };
    assert_eq!(parse_versioned("f", &to_ron("f", &note).unwrap(), 1), Ok(note));
}

#[test]
fn list_items_are_found_past_comments_and_strings() {
    let text = "(title: \"items: [\", /* , /* ] */ */\nitems: [ // ,\nA(1, [2,\n3]),\nr#\"\",\"#, B,\n], more: [C])";
    assert_eq!(item_lines(text, Some("items")), [3, 5, 5]);
    assert_eq!(top_level_fields(text).collect::<Vec<_>>(), [("title", 1), ("items", 2), ("more", 6)]);
    assert_eq!(item_lines("[\n(1),\n(2)]", None), [2, 3]);
}

#[test]
fn saving_replaces_a_file_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/note.txt");
    save(&path, "first").unwrap();
    save(&path, "second").unwrap();
    assert_eq!(read_text(&path).unwrap(), "second");
    assert_eq!(fs::read_dir(folder.path().join("new")).unwrap().count(), 1);
    assert!(read_bytes(&path, 3).unwrap_err().cause.contains("limit"));
    assert!(read_text(folder.path()).unwrap_err().cause.contains("folder"));
    assert!(save(folder.path(), "x").unwrap_err().cause.contains("folder"));
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_and_a_cycle_of_links_is_walked_once() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    assert!(read_text(&pipe).unwrap_err().cause.contains("pipe"));
    std::os::unix::fs::symlink(folder.path(), folder.path().join("again")).unwrap();
    assert_eq!(walk(folder.path()).unwrap(), [pipe]);
}

#[test]
fn a_name_never_becomes_a_path() {
    assert_eq!(file_stem_for("My Deck"), "my deck");
    assert_eq!(file_stem_for("../a\\b"), "%2e%2e%2fa%5cb");
    assert_eq!(file_stem_for("NUL"), "%6e%75%6c");
}
