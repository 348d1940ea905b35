//! The limits that the manual states: input at a limit is read, and input past it is refused with the limit named.

use spellspeed::internal::card::Pool;
use spellspeed::internal::deck::{BanList, Deck};
use spellspeed::internal::face::check_layout;
use spellspeed::internal::files::FileError;
use spellspeed::internal::import::{Import, import};
use spellspeed::internal::library::{Sources, check_cards};
use spellspeed::internal::replay::Replay;
use spellspeed::internal::scenario::ScenarioFile;

use crate::duels::signed;
use crate::{Folder, LIBRARY, sample};

#[track_caller]
fn holds<T>(limit: usize, read: impl Fn(usize) -> Result<T, FileError>) {
    assert_eq!(read(limit).err(), None);
    let cause = read(limit + 1).err().expect("it is refused").cause;
    assert!(cause.contains(&limit.to_string()), "{cause}");
}

#[test]
fn of_decks_and_ban_lists() {
    holds(1000, |n| Deck::parse("f", &"1234567\n".repeat(n), &Pool::default()));
    holds(1000, |n| BanList::parse("f", &"!A list\n".repeat(n)));
    assert!(Deck::parse("f", &" ".repeat((1 << 20) + 1), &Pool::default()).unwrap_err().cause.contains("1 MB"));
    assert!(BanList::parse("f.ron", &" ".repeat((4 << 20) + 1)).unwrap_err().cause.contains("4 MB"));
}

#[test]
fn of_cards() {
    let folder = Folder::new();
    let spell = |effects: usize| {
        format!(
            "Spell(name: \"A\", passcode: 1, abilities: [Activate(effect: And([{}]))])",
            "Draw(You, 1),".repeat(effects)
        )
    };
    let paths = [
        folder.write("1.ron", spell(700)),
        folder.write("2.ron", spell(720)),
        folder.write("3.ron", format!("(cards: [\n{}])", spell(720))),
        folder.write("4.ron", format!("[{}]", "Token(),".repeat(60_001))),
        folder.write("5.ron", "[".repeat(50)),
    ];
    let faults = check_cards(&Sources::default(), &paths).faults;
    let wanted = [(1, "limit of 5000"), (2, "limit of 5000"), (1, "limit of 60000"), (1, "limit of 48")];
    assert_eq!(faults.len(), wanted.len(), "{faults:?}");
    for (fault, (line, words)) in faults.iter().zip(wanted) {
        assert!(fault.line == Some(line) && fault.cause.contains(words), "{fault}");
    }
}

#[test]
fn a_long_name_is_not_repeated_in_every_fault() {
    let (folder, trap) = (Folder::new(), |name: &str| format!("Trap(name: {name:?}, passcode: 1),"));
    let file = folder.write("cards.ron", format!("[{}{}]", trap(&"a".repeat(10_000)), trap("B").repeat(3)));
    let faults = check_cards(&Sources::default(), &[file]).faults;
    assert!(faults.len() > 3 && faults.iter().all(|fault| fault.cause.len() < 500));
}

#[test]
fn of_sheets() {
    let read = |text: String| import("f", &text, &Pool::default());
    holds(500, |n| read(format!("Name,Type{}\nA,Spell\n", ",Note".repeat(n - 2))));
    holds(5000, |n| read(format!("Name,Type\n{}", "A,Spell\n".repeat(n))));
    let first_fault = |found: Import| found.faults.into_iter().next().map_or(Ok(()), Err);
    holds(50_000, |n| read(format!("Name,Type,Note\nA,Spell,{}", "é".repeat(n))).and_then(first_fault));
    let padding = ",".repeat(16_000);
    assert_eq!(read(format!("Name,Type{padding}\nA,Spell{padding}\nB,Spell{padding}x\n")).unwrap().cards, 1);
}

#[test]
fn a_long_line_of_tokens_that_ends_in_a_missing_one_is_left_out() {
    let row =
        |n: usize| format!("T{n},Token Pyro Fire,1,0,0,\"Ignition(effect: Tokens(\"\"T{}\"\", 1, []))\"\n", n + 1);
    let sheet = format!("Name,Type,Level,ATK,DEF,Abilities\n{}", (0..300).map(row).collect::<String>());
    let broken = import("f", &sheet, &Pool::default()).unwrap();
    assert_eq!((broken.cards, broken.faults.len()), (0, 300));
    assert_eq!(import("f", &(sheet + "T300,Token Pyro Fire,1,0,0,\n"), &Pool::default()).unwrap().cards, 301);
}

#[test]
fn of_layouts() {
    let folder = Folder::new();
    let read = |palettes: &str, layers: &str| {
        check_layout(&LIBRARY, folder.path(), &format!("(version: 1, palettes: [{palettes}], layers: [{layers}])"))
    };
    let layer = |draw: String| format!("(name: \"a\", at: (0, 0, 9, 9), draw: {draw}),");
    let fill = "fill: Solid(\"#000000\")";
    holds(200, |n| read(&"(),".repeat(n), ""));
    holds(500, |n| read("", &layer("Art()".into()).repeat(n)));
    holds(500, |n| read("", &layer(format!("Art(outline: Polygon([{}]))", "(0, 1),".repeat(n)))));
    holds(32, |n| read("", &layer(format!("Shape(fill: Radial([{}]))", "\"#000000\",".repeat(n)))));
    holds(2000, |n| read("", &layer(format!("Text(show: Words(\"{}\"), size: 2, {fill})", "é".repeat(n)))));
    holds(100, |n| read("", &layer(format!("Art(outline: Polygon([(0, 0), (1, 0), (0, {n})]))"))));
    holds(2000, |n| read("", &layer(format!("Icon(icon: \"M0 0L9 9L0 {n}Z\", {fill})"))));
    holds(20_000, |n| read("", &layer(format!("Icon(icon: \"{:n$}\", {fill})", "M0 0L9 9L0 9Z"))));
}

#[test]
fn of_scenarios() {
    let read = |fields: String| ScenarioFile::parse("f", format!("(title: \"A\", {fields})"), &LIBRARY);
    holds(16, |n| read(format!("rules: [{}]", "\"edison\",".repeat(n))));
    holds(1000, |n| read(format!("dice: [{}]", "6,".repeat(n))));
    holds(1000, |n| read(format!("coins: [{}]", "Heads,".repeat(n))));
    let field = r#"attack: ["Sangan"], equips: [("Axe of Despair", "Sangan")], counters: [("Sangan", "A", 1)]"#;
    holds(240, |n| {
        let file = read(format!("a: (filler: 0, {field}, deck: [{}]), b: (filler: 0)", "\"Sangan\",".repeat(n - 2)))?;
        file.start(LIBRARY.pool(), &LIBRARY.ruleset("edison")?)
    });
    let counters = |n| (0..n).map(|kind| format!("(\"Sangan\", \"{kind}\", 1),")).collect::<String>();
    holds(1000, |n| read(format!("a: (attack: [\"Sangan\"], counters: [{}])", counters(n))));
    holds(5000, |n| read(format!("script: [{}]", "Settle,".repeat(n))));
}

#[test]
fn of_replays() {
    let refusal = |lines: String| Replay::parse("f", &signed(lines.as_bytes())).unwrap_err().cause;
    let whole = sample("version-1.replay");
    let header = &whole.lines().nth(1).unwrap()[9..];
    assert!(refusal(header.replace("Player 1", &"a".repeat(1 << 20))).contains("limit of 1 MB"));
    let steps = "{},".repeat(500_000);
    assert!(refusal(format!("{header}\n{{\"play\":{{\"steps\":[{steps}{{}}]}}}}")).contains("500000 lists"));
    let counters = ["[\"a\",1]"; 250].join(",");
    let card = |label| {
        format!(r#"{{"label":{label},"name":"A","owner":"A","at":["A","Hand",0,"Attack"],"counters":[{counters}]}}"#)
    };
    let cards = (0..10).map(card).collect::<Vec<_>>().join(",");
    let crowded = format!(r#"{{"play":{{"steps":[{{"change":{{"put":[{cards}]}}}}]}}}}"#);
    assert!(refusal(format!("{header}\n{crowded}")).contains("no duel can have"));
}
