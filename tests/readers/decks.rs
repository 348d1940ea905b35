//! Decks, links and ban lists.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use spellspeed::internal::deck::{BanList, Deck, Section};
use spellspeed::internal::files::FileError;

use crate::{LIBRARY, fuzz, sample, texts_in};

fn passcodes(deck: &Deck) -> [Vec<Option<u32>>; 3] {
    Section::ALL.map(|section| deck.section(section).iter().map(|entry| entry.passcode).collect())
}

/// Whatever was read can be checked, and is the same deck when it has been written in any format.
fn read(name: &str, text: &str) -> Result<(), FileError> {
    let (pool, rules) = (LIBRARY.pool(), LIBRARY.ruleset("edison")?);
    let deck = Deck::parse(name, text, pool)?;
    assert!(!deck.problems(pool, &rules, None).is_empty() || deck.cards(pool).is_ok());
    // In our own format a name outranks a passcode, so it may find a card that was missing.
    let has_a_stray_name = deck.missing(pool).iter().any(|entry| entry.passcode.is_some() && entry.name.is_some());
    let own = Some(deck.to_ron().unwrap()).filter(|_| !has_a_stray_name);
    for written in [deck.to_ydk().ok(), deck.to_link().ok(), own].into_iter().flatten() {
        assert_eq!(passcodes(&Deck::parse("again", &written, pool).unwrap()), passcodes(&deck), "{written}");
    }
    Ok(())
}

#[test]
fn damaged_lists() {
    fuzz::texts("deck.txt", 40, &[sample("marsh.txt"), sample("marsh.ydk")], |text| read("deck.txt", text));
}

#[test]
fn damaged_links() {
    let link = Deck::parse("marsh", &sample("marsh.ydk"), LIBRARY.pool()).unwrap().to_link().unwrap();
    let links = [format!("See <{link}> \"Marsh 2\"\n"), link.replace('=', "%3D").replace("://", "%3A%2F%2F"), link];
    fuzz::texts("link.txt", 40, &links, |text| read("link.txt", text));
}

#[test]
fn damaged_deck_files() {
    fuzz::texts("deck.ron", 30, &texts_in("assets/decks"), |text| read("deck.ron", text));
}

#[test]
fn any_cards_typed_in_any_style_are_those_cards() {
    let pool = LIBRARY.pool();
    let cards: Vec<_> = pool.iter().filter(|(_, card)| !card.is_token()).map(|(id, _)| id).collect();
    let styles =
        select(vec!["{n} {name}", "{n}x {name}", "{name} x{n}", "{name} ({n})", "{n}\t{name}", "- {n} {name}"]);
    let outcome = fuzz::runner(30).run(&vec((select(cards), 1..=3_usize, styles), 1..40), |lines| {
        let (mut text, mut wanted) = ("Side Deck:\n".to_owned(), Vec::new());
        for (card, copies, style) in lines {
            text += &(style.replace("{n}", &copies.to_string()).replace("{name}", pool.name(card)) + "\n");
            wanted.extend(vec![Some(card); copies]);
        }
        let deck = Deck::parse("typed", &text, pool).unwrap();
        prop_assert_eq!(deck.side.iter().map(|entry| entry.card(pool)).collect::<Vec<_>>(), wanted, "{}", text);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn a_count_in_brackets_is_not_part_of_a_name() {
    let deck = Deck::parse("typed", "Tyhone (2)\nTyhone #2\nTyhone 2\n", LIBRARY.pool()).unwrap();
    let names: Vec<_> = deck.main.iter().filter_map(|entry| entry.name.as_deref()).collect();
    assert_eq!(names, ["Tyhone", "Tyhone", "Tyhone #2", "Tyhone #2"]);
}

#[test]
fn damaged_ban_lists() {
    let (pool, rules) = (LIBRARY.pool(), LIBRARY.ruleset("edison").unwrap());
    let deck = Deck::parse("marsh", &sample("marsh.ydk"), pool).unwrap();
    fuzz::texts("list.conf", 300, &[sample("ban-list.ron"), sample("lflist.conf")], |text| {
        let lists = BanList::parse("list.conf", text)?;
        deck.problems(pool, &rules, Some(&lists[0]));
        Ok(())
    });
}
