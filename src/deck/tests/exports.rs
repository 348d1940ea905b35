//! What other programs export, older names, and names that disagree with their passcodes.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::*;

const XML: &str = "<?xml version=\"1.0\" encoding=\"utf-8\" ?>\n<deck name=\"Tea &amp; Imps\">\n <main>\n\
    <card id=\"22220\" passcode=\"00011110\">Imp</card>\n\
    <card id=\"2\" passcode=\"\">Witch&apos;s Caf&#233; - Cauldron LV2</card>\n </main>\n\
    <side><card id=\"3\" passcode=\"22220\"/></side>\n\
    <extra><card id=\"4\" passcode=\"44440\">Chimera</card></extra>\n</deck>\n";

const JSON: &str = r#"{"id": 7, "name": "Tea & Imps",
    "main": [{"id": 22220, "name": "Imp", "serial_number": "00011110"},
             {"id": 2, "name": "Witch's Café - Cauldron LV2", "serial_number": null}],
    "side": [{"id": 3, "name": "9 Lived Fish", "serial_number": 22220}],
    "extra": [{"id": 4, "name": "Chimera", "serial_number": "44440"}]}"#;

fn omega(counts: [u8; 2], passcodes: &[u32]) -> String {
    let bytes: Vec<_> = counts.into_iter().chain(passcodes.iter().flat_map(|code| code.to_le_bytes())).collect();
    STANDARD.encode(miniz_oxide::deflate::compress_to_vec(&bytes, 6))
}

#[test]
fn exports_are_read_from_a_file_an_argument_or_chat() {
    let code = omega([3, 1], &[IMP, CHIMERA, CAULDRON, FISH]);
    let texts = [
        XML.to_owned(),
        XML.replace('\n', ""),
        format!("```xml\n{XML}```"),
        JSON.to_owned(),
        JSON.replace('\n', ""),
        r#"{"main": [11110, 33330], "extra": [44440], "side": [22220]}"#.to_owned(),
        format!("My deck:\n`{code}`\n"),
        format!("{}\n{}", &code[..9], &code[9..]),
        omega([3, 1], &[IMP, CHIMERA, CAULDRON, FISH, IMP]),
        code,
    ];
    for text in texts {
        assert_eq!(codes(&text), [vec![IMP, CAULDRON], vec![CHIMERA], vec![FISH]], "{text}");
        assert_eq!(sentences(&text, None), [""; 0], "{text}");
        assert!(Deck::kind_of(&text).is_some(), "{text}");
    }
    assert_eq!([read(XML).name, read(JSON).name], ["Tea & Imps"; 2]);
    assert_eq!(Deck::kind_of("quickdraw-plant"), None);
}

#[test]
fn a_saved_export_is_found_by_name() {
    let folder = tempfile::tempdir().unwrap();
    for (file, text) in [("one.xml", XML), ("two.json", JSON), ("three.txt", &omega([1, 1], &[IMP, FISH]))] {
        files::save(folder.path().join("decks").join(file), text).unwrap();
    }
    let library = library(&folder);
    for name in ["one", "two", "three", &omega([1, 1], &[IMP, FISH])] {
        assert_eq!(library.deck(name).unwrap().side[0].passcode, Some(FISH), "{name}");
    }
}

#[test]
fn a_damaged_export_is_refused_with_its_line() {
    let many: Vec<_> = (1..40).map(|n| n * 1_234_567).collect();
    let code = omega([39, 0], &many);
    for (text, line, words) in [
        (XML.replace("</deck>", ""), 10, "cut short"),
        (XML.replace("</side>", "</main>"), 7, "damaged"),
        (XML.replace("side>", "maybe>"), 7, "not in <main>"),
        (XML.replace("44440", "4444O"), 8, "not a passcode"),
        (format!("<deck>{}", "<a>".repeat(100_000)), 1, "cut short"),
        ("<?xml version=\"1.0\"?><svg/>".to_owned(), 1, "no <deck>"),
        (format!("// mine\n{JSON}"), 1, "JSON is damaged"),
        (JSON.replace("]}", "]"), 5, "cut short"),
        (r#"{"main": [{"id": 11110}]}"#.to_owned(), 1, "neither"),
        (r#"{"cards": []}"#.to_owned(), 1, "no \"main\""),
        (code[..code.len() - 20].to_owned(), 1, "Omega code"),
        (format!("{code}\n{code}"), 2, "more than one"),
    ] {
        let fault = fault(&text);
        assert!(fault.starts_with(&format!("deck.txt:{line}: ")) && fault.contains(words), "{fault}");
    }
}

#[test]
fn a_name_and_a_passcode_that_disagree_are_a_problem() {
    let problems = |text: &str| {
        let problems = read(text).problems(&pool(), &small_rules(), None);
        problems.into_iter().map(|problem| (problem.line, problem.sentence)).collect::<Vec<_>>()
    };
    for (text, line) in [
        ("#main\n11110 -- Chimera\n11110 -- Chimera".to_owned(), 2),
        (XML.replace(">Imp<", ">Chimera<"), 4),
        (JSON.replace("\"Imp\"", "\"Chimera\""), 2),
    ] {
        assert_eq!(problems(&text), [(Some(line), "11110 is the passcode of Imp, not of \"Chimera\".".to_owned())]);
    }
    assert_eq!(problems("#main\n11110 -- Greater Imp").len(), 1);
    assert_eq!(problems("#main\n11101 -- Imp")[1].1, "The passcode of \"Imp\" is 11110, not 11101.");
    for note in ["Imp (pre-errata)", "IMP", "my best card", "小鬼"] {
        assert_eq!(problems(&format!("#main\n511000001 -- {note}")), [], "{note}");
    }
}

#[test]
fn an_older_name_is_the_card_whether_or_not_the_pool_has_it() {
    let facts = "attribute: Water, type: Aqua, level: 2, atk: 0, def: 0";
    let pool_of = |name: &str, passcode: u32| {
        let text = format!("[Monster(name: \"{name}\", passcode: {passcode}, {facts})]");
        Pool::new(load::parse("cards", &text).unwrap().into_iter().map(|written| written.card).collect())
    };
    for (pool, expected) in [
        (pool_of("Slime Toad", 68638985), ("Slime Toad", 68638985)),
        (pool(), ("Slime Toad", 68638985)),
        (pool_of("Frog the Jam", 900000001), ("Frog the Jam", 900000001)),
    ] {
        let deck = Deck::parse("f", "1 frog the jam", &pool).unwrap();
        assert_eq!((deck.main[0].label().as_str(), deck.main[0].passcode.unwrap()), expected);
    }
}

#[test]
fn a_list_of_points_is_refused_as_such() {
    for text in ["!Points\n$genesys\n11110 2", "!Points\n11110 33 --Imp", "!Points\n11110 $points 33"] {
        let fault = BanList::parse("f.conf", text).unwrap_err();
        assert!(fault.line == Some(2) && fault.cause.contains("points are not supported"), "{fault}");
        assert_eq!(Deck::parse("f.conf", text, &crate::card::Pool::default()).unwrap_err(), fault);
    }
}

#[test]
fn a_ban_list_is_not_read_as_a_deck() {
    let fault = Deck::parse("f.lflist.conf", "!Club\n11110 2", &crate::card::Pool::default()).unwrap_err();
    assert_eq!(fault.cause, "it is a ban list, not a deck");
}
