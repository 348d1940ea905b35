//! A deck gets the card that it was saved with, and a name and a passcode that disagree are reported.

use crate::deck::{BanList, Deck, Entry, Fix, Limit, Problem, Section, Slot};
use crate::files;
use crate::library::set_tests::{User, atk, sample};
use crate::library::{Library, Sources};

fn deck(main: &str, library: &Library) -> Deck {
    Deck::parse("f.ron", &format!("(main: [{main}])"), library.pool()).unwrap()
}

/// The printed ATK of each entry's card.
fn cards(deck: &Deck, library: &Library) -> Vec<Option<i32>> {
    deck.main.iter().map(|entry| entry.card(library.pool()).map(|card| atk(card, library.pool()))).collect()
}

/// All but the deck's size.
fn problems(deck: &Deck, list: Option<&BanList>, library: &Library) -> Vec<Problem> {
    let all = deck.problems(library.pool(), &library.ruleset("edison").unwrap(), list);
    all.into_iter().filter(|problem| !problem.sentence.contains("needs at least")).collect()
}

#[test]
fn a_saved_deck_keeps_its_cards_or_misses_them() {
    let user = User::new();
    let (library, mut built) = (user.library(), Deck::default());
    for name in ["Tide Warden [River]", "Tide Warden [Coast]", "Sangan [River]", "Sangan", "Pike", "Kuriboh"] {
        let card = library.pool().named(name).unwrap();
        built.add_card(card, Slot::end_of(Section::Main), Limit::Unlimited, library.pool()).unwrap();
    }
    let stored = files::read_text(sample("deck.ron")).unwrap();
    assert_eq!(Deck { name: "Shore".to_owned(), ..built }.to_ron().unwrap(), stored);
    let read = |library: &Library| Deck::parse("f.ron", &stored, library.pool()).unwrap();
    assert_eq!(cards(&read(&library), &library), [1200, 1900, 50, 1000, 1300, 300].map(Some));
    assert!(read(&library).lost_by_passcodes(library.pool()).unwrap().contains("Tide Warden"));
    assert_eq!(deck(r#"(1, "Tide Warden", 940000001), (1, "Gull")"#, &library).lost_by_passcodes(library.pool()), None);

    user.remove("my set");
    let library = user.library();
    assert_eq!(cards(&read(&library), &library), [None, Some(1900), None, Some(1000), None, Some(300)]);
    let found = problems(&read(&library), None, &library);
    assert!(found.len() == 3 && found.iter().all(|it| it.sentence.contains("of the set \"my set/River\"")));
    assert_eq!(read(&library).to_ron().unwrap().matches("my set/River").count(), 3);
}

#[test]
fn one_that_names_no_set_goes_by_name_passcode_and_company() {
    let library = User::new().library();
    let own = deck(r#"(1, "Tide Warden", 940000001), (1, "Sangan", 940000005), (1, "Pike", 40640057)"#, &library);
    assert_eq!(cards(&own, &library), [1200, 50, 1300].map(Some));
    for text in ["#main\n940000001\n940000003", "1 tide warden\n1 Gull"] {
        assert_eq!(cards(&Deck::parse("f", text, library.pool()).unwrap(), &library), [1900, 500].map(Some));
    }
    for text in ["#main\n940000001", "1 Tide Warden\n1 Kuriboh", r#"(main: [(1, "Tide Warden", 940000001)])"#] {
        let found = problems(&Deck::parse("f", text, library.pool()).unwrap(), None, &library);
        assert!(found[0].sentence.contains(r#"write (1, "Tide Warden", 940000001, "Coast")"#), "{found:?}");
    }
}

#[test]
fn a_look_alike_is_never_taken() {
    let library = User::new().library();
    for entry in [r#"(1, "Kuriboh!", 950000001)"#, r#"(1, "Kuriboh", 950000001)"#, r#"(1, "Kuriboh+")"#] {
        let deck = deck(entry, &library);
        assert_eq!((cards(&deck, &library), problems(&deck, None, &library).len()), (vec![None], 1));
        assert!(deck.to_ron().unwrap().contains(entry));
    }
    assert_eq!(cards(&deck(r#"(1, "kuriboh"), (1, "KURIBOH", 40640057)"#, &library), &library), [Some(300); 2]);
}

#[test]
fn a_name_and_a_passcode_that_disagree_are_reported_and_can_be_repaired() {
    let user = User::new();
    user.edit("my set", "Otter", "Sea Otter");
    let library = user.library();
    for (entry, meant) in [
        (r#"(2, "Otter", 940000004, "my set/River")"#, "Sea Otter"),
        (r#"(2, "Otter", 940000004)"#, "Sea Otter"),
        (r#"(2, "Gull", 940000004)"#, "Gull"),
    ] {
        let mut deck = deck(entry, &library);
        let [Problem { sentence, fix: Some((faulty, fix)), .. }] = &problems(&deck, None, &library)[..] else {
            panic!()
        };
        assert!(sentence.contains("disagree"), "{sentence}");
        assert_eq!(*fix, Fix::Use(Entry::of(library.pool().named(meant).unwrap(), library.pool())));
        deck.fix(faulty, fix, library.pool());
        assert_eq!((problems(&deck, None, &library), deck.main.len()), (Vec::new(), 2));
    }
}

#[test]
fn namesakes_count_together_towards_three_copies() {
    let library = User::new().library();
    let deck = deck(r#"(2, "Tide Warden", 940000001, "River"), (2, "Tide Warden", 940000001, "Coast")"#, &library);
    assert!(problems(&deck, None, &library)[0].sentence.contains("4 cards are named Tide Warden"));
}

#[test]
fn a_card_that_became_built_in_gives_way_only_in_decks_from_before() {
    let user = User::new();
    user.edit("my set", "940000005", "26202165");
    let library = user.later_library();
    assert_eq!(cards(&deck(r#"(1, "Sangan", 26202165)"#, &library), &library), [Some(50)]);
    let starter = Deck::parse("built-in assets/a.ron", r#"(main: [(1, "Sangan", 26202165)])"#, library.pool());
    assert_eq!(cards(&starter.unwrap(), &library), [Some(1000)]);
    user.remove("my set");
    let saved = deck(r#"(1, "Sangan")"#, &user.later_library()).to_ron().unwrap();
    assert_eq!(cards(&Deck::parse("f.ron", &saved, library.pool()).unwrap(), &library), [Some(1000)]);
}

#[test]
fn a_card_that_is_laid_over_under_another_name_is_still_found() {
    let folder = tempfile::tempdir().unwrap();
    let facts = "attribute: Dark, type: Fiend, level: 3, atk: 5, def: 5";
    files::save(folder.path().join("a.ron"), format!("Monster(name: \"Critter\", passcode: 26202165, {facts})"))
        .unwrap();
    let path = || Some(folder.path().to_owned());
    let library = Library::open(&Sources { cards: path(), assets: None, data_dir: path() }).unwrap();
    assert_eq!(cards(&deck(r#"(1, "Sangan", 26202165)"#, &library), &library), [Some(5)]);
    assert_eq!(library.ban_lists("edison").unwrap()[0].disagreements().count(), 0);
}

#[test]
fn a_ban_list_that_contradicts_itself_calls_no_deck_of_those_cards_legal() {
    let library = User::new().library();
    for (name, text) in [
        ("a.ron", "(forbidden: [\n(\"Kuriboh\", 40640075)])"),
        ("b.conf", "!B\n40640075 0 --Kuriboh"),
        ("c.conf", "!C\n940000003 0 --Kuriboh\n940000003 1 --Gull"),
    ] {
        let path = library.data_dir().join(name);
        files::save(&path, text).unwrap();
        let list = library.ban_lists(path.to_str().unwrap()).unwrap().remove(0);
        assert_eq!(list.disagreements().map(|it| it.line).collect::<Vec<_>>(), [Some(2)]);
        let count = |main| problems(&deck(main, &library), Some(&list), &library).len();
        assert_eq!([count(r#"(1, "Kuriboh")"#), count(r#"(1, "Otter")"#)], [1, 0]);
    }
}

#[test]
fn a_saved_ban_list_is_used_in_place_of_a_built_in_one_and_bars_only_the_card_that_it_names() {
    let library = User::new().library();
    files::save(library.data_dir().join("banlists/Edison.conf"), "!Club\n40640057 0 --Kuriboh").unwrap();
    let list = library.ban_list_for(&library.ruleset("edison").unwrap()).unwrap().unwrap();
    assert_eq!(library.ban_lists("edison").unwrap(), std::slice::from_ref(&list));
    let limits = ["Kuriboh", "Pike"].map(|name| list.limit(library.pool().card(library.pool().named(name).unwrap())));
    assert_eq!(limits, [Limit::Forbidden, Limit::Unlimited]);
}

#[test]
fn a_typed_list_may_name_a_cards_set() {
    let user = User::new();
    let library = user.library();
    let text = "1 Tide Warden [River]\nTide Warden [Coast] x1\n1 Sangan [River]\n1 Sangan [Some Old Set]";
    let typed = Deck::parse("f.txt", text, library.pool()).unwrap();
    assert_eq!(cards(&typed, &library), [1200, 1900, 50, 1000].map(Some));

    user.remove("my set");
    let library = user.library();
    let text = "1 Tide Warden [River]\nTide Warden [x1]\n1 Tide Warden [Ultra Rare]";
    let typed = Deck::parse("f.txt", text, library.pool()).unwrap();
    assert_eq!(cards(&typed, &library), [None, Some(1900), Some(1900)]);
}
