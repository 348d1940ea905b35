//! One deck, pasted in the ways that people paste it. Each way is read right, or else is in doubt on the line that says so.

use std::sync::LazyLock;

use super::ways::*;
use super::*;

static LIBRARY: LazyLock<Library> = LazyLock::new(|| library(&tempfile::tempdir().unwrap()));
static DECK: LazyLock<Deck> = LazyLock::new(|| LIBRARY.deck("blackwing").unwrap());

/// A section's cards, with the copies of each together or else one by one.
fn written(section: Section, style: &str, joint: &str) -> String {
    let by_copy = !style.contains("{n}") && !style.contains("{w}");
    let runs = DECK.section(section).chunk_by(|a, b| !by_copy && a.passcode == b.passcode);
    let line = |(run, place): (&[Entry], usize)| {
        let name = run[0].label();
        let parts = [
            ("{n}", run.len().to_string()),
            ("{w}", ["One", "two", "Three"][run.len() - 1].to_owned()),
            ("{i}", place.to_string()),
            ("{code}", run[0].passcode.unwrap().to_string()),
            ("{lower}", name.to_lowercase()),
            ("{upper}", name.to_uppercase()),
            ("{name}", name),
            ("{section}", format!("{section:?}")),
            ("{sb}", if section == Section::Side { "SB: " } else { "" }.to_owned()),
            ("{tabs}", "\t".repeat(section as usize)),
        ];
        parts.iter().fold(style.to_owned(), |line, (mark, text)| line.replace(mark, text))
    };
    runs.zip(1..).map(line).collect::<Vec<_>>().join(joint)
}

fn list(frame: &str, style: &str, joint: &str) -> String {
    let marks = ["{main}", "{extra}", "{side}"].into_iter().zip(Section::ALL);
    marks.fold(frame.to_owned(), |text, (mark, section)| text.replace(mark, &written(section, style, joint)))
}

const FRAME: &str = "Main\n{main}\nExtra\n{extra}\nSide\n{side}\n";

fn checked(text: &str) -> (Deck, Vec<Problem>) {
    let deck = Deck::parse("pasted", text, LIBRARY.pool()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let rules = Ruleset { main_deck_max: 60, ..(*LIBRARY.ruleset("edison").unwrap()).clone() };
    let problems = deck.problems(LIBRARY.pool(), &rules, None);
    (deck, problems)
}

/// Takes what to call each list, and the list.
fn assert_all_right(lists: impl IntoIterator<Item = (String, String)>) {
    let fault = |(label, text): (String, String)| {
        let (deck, problems) = checked(&text);
        let is_right = problems.is_empty() && deck.passcodes() == DECK.passcodes();
        let sizes = Section::ALL.map(|section| deck.section(section).len());
        (!is_right).then(|| format!("{label:?}: {sizes:?} {:?}", problems.first().map(|it| &it.sentence)))
    };
    let faults: Vec<_> = lists.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn assert_all_named(lists: impl IntoIterator<Item = (String, usize)>) {
    let fault = |(text, line): (String, usize)| {
        let (_, problems) = checked(&text);
        let is_named = problems.iter().any(|problem| problem.line == Some(line));
        (!is_named).then(|| format!("{:?}: {problems:?}", text.lines().nth(line - 1)))
    };
    let faults: Vec<_> = lists.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_card_is_found_among_any_decoration() {
    assert_eq!(Section::ALL.map(|section| DECK.section(section).len()), [40, 15, 15]);
    assert_all_right(LINES.iter().chain(COPIES).map(|style| (style.to_string(), list(FRAME, style, "\n"))));
}

#[test]
fn a_section_is_found_under_any_heading() {
    let lists = HEADINGS.iter().flat_map(|[main, extra, side]| {
        let frame = format!("{main}\n{{main}}\n{extra}\n{{extra}}\n{side}\n{{side}}");
        ["{n} {name}", "{name}", "{code}"].map(|style| (format!("{side} {style}"), list(&frame, style, "\n")))
    });
    assert_all_right(lists);
}

#[test]
fn a_list_is_read_in_any_layout() {
    assert_all_right(LISTS.iter().map(|(frame, style, joint)| (format!("{frame} {style}"), list(frame, style, joint))));
}

#[test]
fn sections_may_stand_side_by_side() {
    let tables = [
        ("| Main | Extra | Side |\n|--|--|--|", "{n} {name}", "", " | "),
        ("Main Deck,,Extra Deck,,Side Deck,", "{n},\"{name}\"", ",", ","),
        ("Qty\tMain\tQty\tExtra\tQty\tSide", "{n}\t{name}", "\t", "\t"),
    ];
    assert_all_right(tables.map(|(header, style, blank, joint)| {
        let columns = Section::ALL.map(|section| written(section, style, "\n"));
        let row = |at| columns.each_ref().map(|column| column.lines().nth(at).unwrap_or(blank)).join(joint);
        (header.to_owned(), format!("{header}\n{}", (0..40).map(row).collect::<Vec<_>>().join("\n")))
    }));
}

#[test]
fn a_line_in_doubt_is_named_and_the_deck_is_not_legal() {
    let clean = list(FRAME, "{n} {name}", "\n");
    assert_all_named(DOUBTFUL.iter().map(|(added, before)| {
        let mut lines: Vec<_> = clean.lines().collect();
        let at = lines.iter().position(|line| line == before).unwrap_or(lines.len());
        lines.insert(at, added);
        (lines.join("\n"), at + 1)
    }));
}

#[test]
fn a_bare_name_under_a_counted_list_may_be_talk() {
    let above = list("Side\n{side}\nExtra\n{extra}\nMain\n{main}\n", "{n} {name}", "\n");
    let ends =
        ["\nSangan?", "--\nJinzo", "\nSangan\nJinzo"].map(|end| (format!("{above}{end}"), above.lines().count() + 2));
    assert_all_named(ends);
    for end in ["Sangan", "\nMonsters\n\nSangan"] {
        assert_eq!(checked(&format!("{above}{end}")).1, vec![], "{end}");
    }
}

#[test]
fn a_heading_that_gives_another_size_is_named() {
    let clean = list("Main (40)\n{main}\nExtra: 15 cards\n{extra}\n15 Side\n{side}", "{n} {name}", "\n");
    let line = |heading| clean.lines().position(|line| line == heading).unwrap() + 1;
    assert_all_named([
        (clean.rsplit_once('\n').unwrap().0.to_owned(), line("15 Side")),
        (clean.replace("Extra:", "1 Sangan\nExtra:"), 1),
        (clean.replace("15 cards", "14 cards"), line("Extra: 15 cards")),
    ]);
}

#[test]
fn a_table_row_without_a_clear_count_or_section_is_named() {
    let table = list("Qty,Name,Board\n{main}\n{side}", "{n},\"{name}\",{section}", "\n");
    let rows = [",Sangan,Main", "#REF!,Sangan,Main", "1.5,Sangan,Main", "1,Sangan,Maybe"];
    assert_all_named(rows.map(|row| (format!("{table}\n{row}"), table.lines().count() + 1)));
}

#[test]
fn a_side_deck_never_passes_for_more_of_the_main_deck() {
    let mut lists = Vec::new();
    for above in ["{main}\n", "Main\n{main}\nExtra\n{extra}\n", "Extra\n{extra}\nMonsters\n{main}\n"] {
        for style in ["{n} {name}", "{name}", "{code}"] {
            let above = list(above, style, "\n");
            for heading in UNKNOWN_HEADINGS.iter().chain(&["", "-----"]) {
                let text = format!("{above}{heading}\n{}", written(Section::Side, style, "\n"));
                // With no words to name, the line is the first card's. Among passcodes, `!` begins the Side Deck.
                let line = above.lines().count() + heading.split('\n').count();
                if !(style == "{code}" && heading.starts_with('!')) {
                    lists.push((text, line + usize::from(!heading.contains(char::is_alphabetic))));
                }
            }
        }
    }
    let unparted = list("{main}\n{extra}\n", "{n} {name}", "\n");
    lists.push((format!("{unparted}{}", written(Section::Side, "{n} {name}", "\n")), unparted.lines().count() + 1));
    let lines = |section| written(section, "{n} {name}", "\n").lines().count();
    lists.push((list("{main}\n{side}", "{n} {name}", "\n"), lines(Section::Main) + 1));
    lists.push((list("{side}\n{main}\nSide: 15", "{n} {name}", "\n"), lines(Section::Main) + lines(Section::Side) + 1));
    let short = unparted.split_once('\n').unwrap().1;
    lists.push((format!("{short}{}", written(Section::Side, "{n} {name}", "\n")), short.lines().count() + 1));
    let ydk = list("#main\n{main}\n#extra\n{extra}\n", "{code}", "\n");
    lists.push((format!("{ydk}{}", written(Section::Side, "{code}", "\n")), ydk.lines().count() + 1));
    let [main, side] = [Section::Main, Section::Side].map(|section| written(section, "{n} {name}", "\n"));
    let rows =
        main.lines().zip(side.lines().chain(std::iter::repeat(""))).map(|(main, side)| format!("{main}\t{side}\n"));
    lists.push((rows.collect(), 1));
    let mut unsorted: Vec<_> = main.lines().collect();
    unsorted.sort_unstable();
    lists.push((format!("{}\n{side}", unsorted.join("\n")), unsorted.len() + 1));
    lists.push((list("Side\n{side}\n\n{main}\n{extra}", "{n} {name}", "\n"), 1));
    lists.push((list("Here is my side, and then the rest.\n{side}\n{main}", "{n} {name}", "\n"), 1));
    assert_all_named(lists);
}

#[test]
fn a_main_deck_of_more_than_forty_is_in_no_doubt() {
    let monsters = "3 Gemini Elf\n1 Sangan\n3 Luster Dragon\n";
    let main = written(Section::Main, "{n} {name}", "\n");
    for text in [
        format!("{monsters}{main}"),
        format!("Monsters\n{monsters}\n{main}\n\n{}", written(Section::Extra, "{name}", "\n")),
    ] {
        let (deck, problems) = checked(&text);
        assert_eq!((deck.main.len(), problems), (47, vec![]));
    }
}

#[test]
fn every_card_is_found_by_its_own_name() {
    let (pool, names) = (LIBRARY.pool(), NameIndex::new(LIBRARY.pool()));
    let cards: Vec<_> = pool.iter().filter(|(_, card)| !card.is_token()).map(|(id, _)| id).collect();
    for (style, copies) in [("{}", 1), ("2 {}", 2), ("2x {} (Common)", 2), ("{} x2", 2), ("| {} | 2 |", 2), ("{},2", 2)]
    {
        for cards in cards.chunks(300) {
            let lines: Vec<_> = cards.iter().map(|&card| style.replace("{}", pool.name(card))).collect();
            let deck = list::parse("all", &format!("Side\n{}", lines.join("\n")), &names).unwrap();
            assert_eq!(deck.side.len(), cards.len() * copies, "{style}");
            for (read, &card) in deck.side.chunks(copies).zip(cards) {
                assert!(read.iter().all(|entry| entry.card(pool) == Some(card)), "{style}: {read:?}");
            }
            assert!(deck.doubts.iter().all(|(line, _)| *line == Some(1)), "{style}: {:?}", deck.doubts);
        }
    }
}
