//! Holds the card language's reference page to the language.

use std::collections::HashSet;

use ron::error::Error;
use serde::de::DeserializeOwned;

use crate::card::*;

const PAGE: &str = include_str!("../../../docs/card-language.md");

#[test]
fn each_example_is_valid_and_prints_the_text_quoted_under_it() {
    let page = PAGE.replace("\r\n", "\n");
    let examples: Vec<_> = page.split("```ron\n").skip(1).map(|rest| rest.split_once("```\n\n").unwrap()).collect();
    assert!(examples.len() >= 5);
    for (source, after) in examples {
        let written = load::parse("card-language.md", source).unwrap();
        let name = written[0].card.name.clone();
        let (pool, faults) = load::gather(vec![written]);
        assert_eq!(faults, []);
        let text = pool.card(pool.find(&name).unwrap()).text();
        let quotation = after.lines().map_while(|line| line.strip_prefix('>')).collect::<Vec<_>>().join("\n");
        let quoted: Vec<_> = quotation.split("\n\n").map(|lines| lines.replace('\n', "").trim().to_owned()).collect();
        assert_eq!(quoted.join("\n"), text);
    }
}

#[test]
fn each_ability_in_the_glossary_is_valid() {
    let glossary = include_str!("../../../docs/card-glossary.md");
    let phrases = glossary.split("## ").find(|section| section.starts_with("How to say it")).unwrap();
    let abilities: Vec<_> = phrases.lines().filter_map(|row| row.strip_suffix("` |")?.split('`').next_back()).collect();
    assert!(abilities.len() >= 20);
    let facts = "name: \"Imp\", passcode: 1, attribute: Dark, type: Fiend, level: 1, atk: 0, def: 0";
    let file = format!("(version: 2, cards: [Monster({facts}, abilities: [{}])])", abilities.join(",\n"));
    assert_eq!(load::gather(vec![load::parse("card-glossary.md", &file).unwrap()]).1, []);
}

/// The words that the parser would have taken in place of the unknown one in `probe`.
fn words<T: DeserializeOwned>(probe: &str) -> &'static [&'static str] {
    match crate::files::ron_options().from_str::<T>(probe).err().map(|error| error.code) {
        Some(Error::NoSuchEnumVariant { expected, .. } | Error::NoSuchStructField { expected, .. }) => expected,
        other => panic!("{probe} gave {other:?}"),
    }
}

#[test]
fn every_word_of_the_language_is_on_the_page() {
    macro_rules! variants {
        ($($name:ty),+) => { [$(words::<$name>("Unknown")),+] };
    }
    let variants = variants!(
        Card,
        Ability,
        Limit,
        Optional,
        Effect,
        Manner,
        Schedule,
        Attribute,
        Frame,
        MonsterType,
        SpellKind,
        Trait,
        TrapKind,
        Cards,
        PickRule,
        Prospect,
        Act,
        Aspect,
        Becomes,
        Counted,
        Fact,
        Means,
        Move,
        Per,
        Pile,
        Time,
        Waiver,
        Record,
        Stat,
        Test,
        Deed,
        Modifier,
        PlayerRule,
        Area,
        Cause,
        Duration,
        Period,
        Position,
        SummonKind,
        Who,
        Bound,
        Condition,
        Formula,
        BattleTiming,
        DuePhase,
        LinkTest,
        When
    );
    let fields = [
        words::<Action>("(unknown: 1)"),
        words::<Grant>("(unknown: 1)"),
        words::<Redirect>("(unknown: 1)"),
        words::<Procedure>("(unknown: 1)"),
        words::<Card>("Monster(unknown: 1)"),
    ];
    let prose = PAGE.split("```").step_by(2);
    let code = prose.flat_map(|prose| prose.split('`').skip(1).step_by(2));
    let listed: HashSet<_> = code.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let missing: Vec<_> = variants.into_iter().chain(fields).flatten().filter(|word| !listed.contains(*word)).collect();
    assert!(missing.is_empty(), "add these to docs/card-language.md: {missing:?}");
}
