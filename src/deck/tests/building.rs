//! Finding cards, and editing a deck.

use std::sync::LazyLock;

use super::*;
use crate::card::{Attribute, Frame, SpellKind, SpellSpeed, Trait};

static REAL: LazyLock<(Library, CardIndex)> = LazyLock::new(|| {
    let library = library(&tempfile::tempdir().unwrap());
    let index = CardIndex::new(library.pool());
    (library, index)
});

fn found(query: &Query) -> Vec<&'static str> {
    let (library, index) = &*REAL;
    let list = library.ban_lists("edison").unwrap().remove(0);
    let cards = index.search(query, library.pool(), |card| list.limit(card));
    cards.into_iter().map(|card| library.pool().name(card)).collect()
}

#[track_caller]
fn sorts(facets: &[Facet], with: &[&str], without: &[&str]) {
    let found = found(&Query { facets: facets.to_vec(), ..Query::default() });
    for (name, wanted) in with.iter().map(|name| (name, true)).chain(without.iter().map(|name| (name, false))) {
        assert!(REAL.0.pool().named(name).is_some(), "{name}");
        assert_eq!(found.contains(name), wanted, "{name} under {facets:?}");
    }
}

#[test]
fn what_a_card_does_is_read_from_its_abilities() {
    let does = |category, with: &[&str], without: &[&str]| sorts(&[Facet::Does(category)], with, without);
    does(
        EffectCategory::Destroys,
        &["Mirror Force", "Bottomless Trap Hole", "King Tiger Wanghu"],
        &["Spirit Reaper", "Sangan"],
    );
    does(
        EffectCategory::Negates,
        &["Solemn Judgment", "Skill Drain", "Effect Veiler", "Jinzo"],
        &["Junk Synchron", "Sangan"],
    );
    does(
        EffectCategory::SpecialSummons,
        &["Cyber Dragon", "Dandylion", "Call of the Haunted"],
        &["Chimeratech Fortress Dragon"],
    );
    does(
        EffectCategory::WorksFromGraveyard,
        &["Treeborn Frog", "Sangan", "Machina Fortress"],
        &["Debris Dragon", "D.D. Crow"],
    );
    does(
        EffectCategory::CanMissTiming,
        &["Peten the Dark Clown", "Dupe Frog", "Geartown"],
        &["Sangan", "Treeborn Frog"],
    );
    does(EffectCategory::Banishes, &["Caius the Shadow Monarch", "D.D. Crow"], &["Dark Armed Dragon"]);
    does(EffectCategory::Draws, &["Card Trooper", "Morphing Jar"], &["Sangan", "Dark Bribe"]);
    does(EffectCategory::Searches, &["Sangan", "Green Gadget"], &["Night Assailant"]);
    does(EffectCategory::InflictsDamage, &["Stealth Bird"], &["Solemn Judgment"]);
    does(EffectCategory::TakesControl, &["Brain Control", "Creature Swap"], &["Soul Exchange"]);
}

#[test]
fn a_card_has_the_spell_speed_of_each_effect_that_uses_the_chain() {
    sorts(&[Facet::Speed(SpellSpeed::One)], &["Heavy Storm", "Sangan"], &["Jinzo", "Gemini Elf", "Mirror Force"]);
    sorts(&[Facet::Speed(SpellSpeed::Two)], &["Book of Moon", "D.D. Crow", "Mirror Force"], &["Solemn Judgment"]);
    sorts(&[Facet::Speed(SpellSpeed::Three)], &["Solemn Judgment"], &["Mirror Force"]);
}

#[test]
fn facts_of_one_sort_are_alternatives_and_all_else_must_hold_together() {
    let [dark, water] = [Attribute::Dark, Attribute::Water].map(Facet::Attribute);
    sorts(&[dark, water], &["Sangan", "Treeborn Frog"], &["Cyber Dragon", "Heavy Storm"]);
    sorts(&[dark, Facet::Trait(Trait::Tuner), Facet::Level(3)], &["Junk Synchron"], &["Sangan", "Debris Dragon"]);
    let kinds = [Facet::Frame(Frame::Synchro), Facet::Spell(SpellKind::QuickPlay)];
    sorts(&kinds, &["Goyo Guardian", "Book of Moon"], &["Heavy Storm"]);
    sorts(
        &[EffectCategory::Negates, EffectCategory::Destroys].map(Facet::Does),
        &["Solemn Judgment"],
        &["Mirror Force", "Skill Drain"],
    );
    sorts(&[Facet::Limit(Limit::Limited), Facet::Traps], &["Mirror Force"], &["Sangan", "Dust Tornado"]);
    let strong = found(&Query { atk: Some(2400..=2500), order: Order::Atk, ..Query::default() });
    let place = |name| strong.iter().position(|it| *it == name);
    assert!(place("Stardust Dragon").unwrap() < place("Jinzo").unwrap() && place("Cyber Dragon").is_none());
}

#[test]
fn words_find_names_before_text_and_forgive_punctuation_and_slips() {
    let typed = |words: &str| found(&Query { words: words.to_owned(), ..Query::default() });
    assert_eq!(typed("dd CROW")[0], "D.D. Crow");
    assert_eq!(typed("26202165"), ["Sangan"]);
    assert_eq!(typed("Mistical Space Typhon"), ["Mystical Space Typhoon"]);
    let frogs = typed("frog");
    let place = |name| frogs.iter().position(|it| *it == name).unwrap();
    assert!(place("Treeborn Frog") < place("Substitoad"), "it only names them in its text");
    assert!(typed("qqqqzzzz").is_empty());
    assert_eq!(typed("").len(), REAL.0.pool().iter().filter(|(_, card)| !card.is_token()).count());
}

#[test]
fn a_card_is_added_to_its_own_section_up_to_its_limit() {
    let (pool, mut deck) = (pool(), read(&format!("{IMP_OLD_CODE}\n{FISH}")));
    let mut add =
        |code, section, limit| deck.add_card(pool.with_passcode(code).unwrap(), Slot::end_of(section), limit, &pool);
    assert_eq!(add(CHIMERA, Section::Main, Limit::Unlimited), Ok(Section::Extra));
    assert_eq!(add(IMP, Section::Extra, Limit::SemiLimited), Ok(Section::Main));
    assert_eq!(add(IMP, Section::Side, Limit::SemiLimited), Err("Imp is Semi-Limited to 2 copies.".to_owned()));
    assert_eq!(deck.passcodes().unwrap(), [vec![IMP_OLD_CODE, IMP, FISH], vec![CHIMERA], vec![]]);
}

#[test]
fn moving_sorting_and_shuffling_lose_no_card() {
    let (pool, mut deck) = (pool(), read(&format!("98765432\n{IMP}\n{CAULDRON}\n{FISH}")));
    let main = |index| Slot { section: Section::Main, index };
    deck.shift(main(1), main(3), &pool);
    assert_eq!(deck.passcodes().unwrap()[0], [98765432, CAULDRON, IMP, FISH]);
    assert_eq!(deck.shift(main(9), main(0), &pool), None);
    deck.sort(Order::Name, &pool);
    assert_eq!(deck.passcodes().unwrap()[0], [FISH, IMP, CAULDRON, 98765432]);
    let tops: std::collections::HashSet<_> = (0..40).map(|seed| deck.shuffled(seed)[0].passcode).collect();
    assert_eq!(tops.len(), 4);
    assert!(deck.main.iter().all(|entry| deck.shuffled(1).contains(entry)));
}

#[test]
fn each_problem_with_a_card_has_a_fix_that_ends_it() {
    let (pool, rules) = (pool(), small_rules());
    let mut deck = read("3 Imp\n2 Chimerra\n98765432\nSide\n2 Imp");
    for (card, fix) in deck.problems(&pool, &rules, None).into_iter().map(|problem| problem.fix.unwrap()) {
        deck.fix(&card, &fix, &pool);
    }
    assert_eq!(deck.passcodes().unwrap(), [vec![IMP; 3], vec![CHIMERA; 2], vec![]]);
}

#[test]
fn an_imported_ban_list_is_kept_once_and_never_replaces_another() {
    let folder = tempfile::tempdir().unwrap();
    let (library, path) = (library(&folder), folder.path().join("lflist.conf"));
    let built_in = library.ban_list_files().len();
    for text in ["!Ours\n11110 1", "!Ours\n11110 1", "!Theirs\n11110 0", "nonsense"] {
        files::save(&path, text).unwrap();
        assert_eq!(library.import_ban_lists(&path).is_ok(), text != "nonsense");
    }
    assert_eq!(library.ban_list_files().len(), built_in + 2);
    assert!(library.ban_lists("Ours").is_ok() && library.ban_lists("Theirs").is_ok());
}
