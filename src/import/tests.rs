//! Sheets as people save them.

use super::*;
use crate::card::{Card, Kind, MonsterType, SpellKind, Trait};

const CLEAN: &str = "Name,Type,Attribute,Level,ATK,DEF,Abilities\n\
    \"Été, the Heron\",Winged Beast / Tuner,LIGHT,3,1100,?,\n\
    Second Wind,Quick-Play Spell,,,,,\"Activate(effect: Draw(You, 1))\"\n";

fn imported(text: &str) -> Import {
    import("set.csv", text, &Pool::new(Vec::new())).unwrap()
}

fn cards(import: &Import) -> Vec<Card> {
    load::parse("set.ron", &import.source).unwrap().into_iter().map(|written| written.card).collect()
}

#[test]
fn a_clean_sheet_gives_working_cards_with_passcodes_of_their_own() {
    let found = imported(CLEAN);
    assert!(found.faults.is_empty() && found.warnings.is_empty(), "{found:?}");
    let [heron, wind] = &cards(&found)[..] else { panic!("{}", found.source) };
    let facts = heron.monster().unwrap();
    assert_eq!((heron.name.as_str(), facts.monster_type), ("Été, the Heron", MonsterType::WingedBeast));
    assert_eq!((facts.atk, facts.def, &facts.traits[..]), (Some(1100), None, &[Trait::Tuner][..]));
    assert_eq!((&wind.kind, wind.text().as_str()), (&Kind::Spell(SpellKind::QuickPlay), "Draw 1 card."));
    assert!(heron.passcode != wind.passcode && heron.passcode.min(wind.passcode) >= passcode::FIRST);
}

#[test]
fn a_messy_sheet_gives_the_same_cards() {
    let messy = "sep=;\nMy set, second draft;;\n\n;;;\n\
        ;CARD NAME; card type ;Race;attribute;Level/Rank;atk;Def;ABILITIES;Artist\n\
        ;Été, the Heron ;tuner monster;winged-beast;Light;3.0;1.100;?;;me\n;;;;\n\n\
        ;Second Wind;Spell Card;QuickPlay;SPELL;;;;[Activate(effect: Draw(You, 1))] // soon";
    for text in [messy.to_owned(), messy.replace(';', "\t")] {
        let found = imported(&text);
        assert_eq!(found.faults, []);
        assert_eq!(cards(&found), cards(&imported(CLEAN)));
        assert_eq!(found.warnings, [FileError::new("set.csv", "the column \"Artist\" is ignored")]);
    }
}

#[test]
fn every_bad_row_is_listed_by_its_line_and_the_good_ones_are_kept() {
    let found = imported(
        "name,type,level,atk,def,text,abilities\n\
         Good,Fire Pyro Effect,4,0,0,\"Two\nlines\"\n\
         \n\
         Typo,Fire Dargon,4,0,0\n\
         High,Fire Pyro,13,0,0\n\
         Half,Fire Pyro,4,1.5,0\n\
         ,Trap\n\
         good,Trap\n\
         Wide,Trap,,,,,,more\n\
         Sly,Trap,,,,,\"Activate()]), Trap(name: \"\"x\"\", passcode: 5, abilities: [Activate()\"\n\
         Odd,Counter Spell\n\
         Open,Trap,,,,\"never closed\n\
         Lost,Trap\n",
    );
    let expected = [
        (5, "\"Dargon\" is unknown"),
        (6, "from 1 to 12"),
        (7, "not a whole number"),
        (8, "no name"),
        (9, "its name is already taken by Good at set.csv:2"),
        (10, "more cells"),
        (11, "in its abilities"),
        (12, "\"Counter\""),
        (13, "never closes"),
    ];
    assert_eq!(found.faults.len(), expected.len(), "{:#?}", found.faults);
    for (fault, (line, words)) in found.faults.iter().zip(expected) {
        assert!(fault.line == Some(line) && fault.cause.contains(words), "{fault}");
    }
    assert_eq!(cards(&found).len(), 1);
    assert!(found.warnings[0].cause.contains("no abilities"));
}

#[test]
fn prose_is_a_cards_only_text_its_flavour_or_a_note() {
    let found = imported(
        "name,type,level,atk,def,text,flavor text,abilities\n\
         Wish,Spell,,,,\"Two\nlines\",Make one.\n\
         Chimera,Dark Beast Fusion,6,0,0,It wins.\n\
         Ox,Earth Beast Normal,4,0,0,It grazes.\n\
         Pot,Spell,,,,Draw!,,\"Activate(effect: Draw(You, 1))\"\n",
    );
    assert_eq!(found.faults, []);
    let cards = cards(&found);
    let read: Vec<_> = cards.iter().map(|it| (it.is_playable(), it.printed_text(), it.flavour.as_deref())).collect();
    let expected = [
        (false, "Two\nlines", Some("Make one.")),
        (false, "It wins.", None),
        (true, "", Some("It grazes.")),
        (true, "Draw 1 card.", None),
    ];
    assert_eq!(read, expected.map(|(playable, text, flavour)| (playable, text.to_owned(), flavour)));
    assert!(found.source.contains("// Draw!\n") && found.warnings[0].cause.contains("not playable"));
}

#[test]
fn a_loaded_card_keeps_its_name_and_passcode_but_an_earlier_import_is_no_clash() {
    let pool = Pool::new(cards(&imported("name,type,passcode\nOld,Trap,7\nMine,Trap,")));
    let found = import("set.csv", "name,type,passcode\nNew,Trap,7\nOld,Trap,\nMine,Trap,", &pool).unwrap();
    let causes: Vec<_> = found.faults.iter().map(|fault| fault.cause.as_str()).collect();
    assert_eq!(causes, ["New: the passcode 7 is already taken by Old", "Old: another card already has this name"]);
    assert_eq!(pool.with_passcode(cards(&found)[0].passcode), pool.named("Mine"));
}

#[test]
fn a_sheet_without_a_header_or_past_the_limit_is_refused() {
    let refusal = |text: &str| import("set.csv", text, &Pool::new(Vec::new())).unwrap_err().cause;
    assert!(refusal("").contains("no header") && refusal("Ember,Trap\n").contains("no header"));
    assert!(refusal(&format!("name,type\n{}", "a,b\n".repeat(5001))).contains("limit of 5000"));
}

#[test]
fn a_number_may_have_an_exponent_unless_a_passcode_loses_digits_by_it() {
    let sheet = |numbers: &str| imported(&format!("name;type;level;atk;def;passcode\nImp;Dark Fiend;{numbers}"));
    assert_eq!(cards(&sheet("1E+00;1.10E+03;1,85e3;9.1234567E+07")), cards(&sheet("1;1100;1850;91234567")));
    for (numbers, words) in [
        ("1.5E+00;0;0", "not a whole number"),
        ("1;-1E+02;0", "not a whole number"),
        ("1;1E+99;0", "not a whole number"),
        ("1;0;0;9.12E+07", "lost digits"),
    ] {
        assert!(sheet(numbers).faults[0].cause.contains(words), "{numbers}");
    }
}

#[test]
fn accents_apart_from_their_letters_make_the_same_name() {
    assert_eq!(imported(&CLEAN.replace("Été", "E\u{301}te\u{301}")).source, imported(CLEAN).source);
}

fn warnings(import: &Import) -> Vec<String> {
    import.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn lists_in_several_columns_are_joined() {
    let (first, second) = ("Activate()", "Continuous(to: All([Monster, Yours]), gives: [Atk(500)])");
    let sheet = |headings: &str, cells: &str| imported(&format!("Name;Type;{headings}\nFlag;Continuous Spell;{cells}"));
    let expected = cards(&sheet("Abilities", &format!("{first}, {second}")));
    assert_eq!(expected[0].abilities.len(), 2);
    for cells in [format!("{first};;{second}"), format!("[{first},] // first;[];{second}, // second")] {
        let found = sheet("Abilities 1;Abilities 2;Abilities", &cells);
        assert_eq!((cards(&found), warnings(&found), found.faults), (expected.clone(), vec![], vec![]));
    }
}

#[test]
fn every_cell_that_is_not_used_is_reported() {
    let found = imported(
        "Title,Name,Type,Level,Rank,ATK,DEF,ATK,\n\
         Lord of Soot,Orn,Dark Dragon,4,4,1800,0,1900,\n\
         ,Urn,Dark Rock,,3,100,0,200,to do\n\
         ,Wish,Spell,-,,0,500,,\n",
    );
    assert_eq!(cards(&found).iter().map(|card| card.name.as_str()).collect::<Vec<_>>(), ["Orn", "Urn", "Wish"]);
    assert_eq!(
        warnings(&found)[..4],
        [
            "set.csv: the column \"Title\" is ignored",
            "set.csv:4: \"500\" in column 7 (\"DEF\") is ignored",
            "set.csv:2: \"1900\" in column 8 (\"ATK\") is ignored, like 1 more in that column",
            "set.csv:3: \"to do\" in column 9 (no heading) is ignored",
        ]
    );
    assert_eq!(cards(&imported("Title,Type\nWish,Spell"))[0].name.as_str(), "Wish");
}

#[test]
fn quotes_that_do_not_wrap_a_cell_stay_in_it() {
    for text in ["\"Bee\" cards win.", "\"Bee\" beats \"Wasp\"", "\"Bee\" is 5\" long.", "Only \"Bee\""] {
        let wrapped = format!("\"{}\"", text.replace('"', "\"\""));
        for (cell, end) in [(text, "\n"), (text, "\t\n"), (text, ""), (&wrapped, "\n")] {
            let found = imported(&format!("Name\tType\tText\n\"A\" Call\tSpell\t{cell}{end}"));
            let card = &cards(&found)[0];
            assert_eq!((card.name.as_str(), card.printed_text().as_str()), ("\"A\" Call", text));
        }
    }
    let found = imported("Name\tText\tType\nOne\t\"Bee cards\tSpell\nTwo\t\"Wasp\" cards\tSpell\n");
    assert!(found.faults[0].line == Some(2) && found.faults[0].cause.contains("quote"), "{found:?}");
}

#[test]
fn a_guessed_code_page_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let (path, sheet) = (folder.path().join("set.csv"), "Name,Type,Abilities\nТёмный рыцарь,Spell,Activate()\n");
    files::save(&path, sheet).unwrap();
    let clean = import_file(&path, &Pool::default()).unwrap();
    files::save(&path, encoding_rs::WINDOWS_1251.encode(sheet).0).unwrap();
    let guessed = import_file(&path, &Pool::default()).unwrap();
    assert_eq!((&guessed.source, clean.cards, clean.warnings), (&clean.source, 1, vec![]));
    assert!(warnings(&guessed)[0].contains("set.csv:2: it is not UTF-8, and was read as windows-1251"));
}

#[test]
fn a_wrong_guess_shows_in_its_warning() {
    let folder = tempfile::tempdir().unwrap();
    let (path, sheet) = (folder.path().join("set.csv"), "Name,Type\nKról Gór,Spell\nPułapka,Trap\n");
    files::save(&path, encoding_rs::WINDOWS_1250.encode(sheet).0).unwrap();
    let guessed = import_file(&path, &Pool::default()).unwrap();
    assert!(warnings(&guessed)[0].contains("if \"Król\" or \"Pu³apka\" is wrong"), "{guessed:?}");
}
