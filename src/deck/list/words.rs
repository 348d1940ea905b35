//! The words of deck lists that are not cards: headings, counts and notes on printings.

use crate::deck::Section;

const MAIN: &str = "main maindeck mainboard md principal principale hauptdeck メイン メインデッキ 主卡组 主卡組 메인";
const EXTRA: &str =
    "extra extradeck ed adicional zusatzdeck エクストラ エクストラデッキ exデッキ 额外卡组 額外卡組 额外 엑스트라";
const SIDE: &str = "side sides sidedeck sideboard sb siding sided lateral laterale auxiliar banquillo banco réserve \
                    reserve reserva riserva nebendeck seitendeck annexe サイド サイドデッキ 副卡组 副卡組 사이드";
/// Kinds of card, each of which may head a part of a section.
const MAIN_KINDS: &str = "monster spell magic trap normal effect ritual tuner st monstruo monstre mostro mostri monstro \
                          magia magie mágica magica magiche hechizo zauber zauberkarten trampa piège piege falle fallen \
                          fallenkarten monsterkarten trappola trappole armadilha モンスター 魔法 罠";
const EXTRA_KINDS: &str = "fusion synchro xyz";
/// These may stand in a heading without changing it.
const FILLERS: &str = "deck board card list decklist total name i ii iii my the in and of s t x de di et y e und mazo baralho carta \
                       carte karten 枚 덱";
/// A heading with one of these is over cards that are in none of the deck's sections.
const OUTSIDE: &str = "maybe maybeboard considering consideration wishlist cut cuts removed token option alternative \
                       swap trade binder spare bench honorable honourable";

/// Other games have cards of the same names that do other things.
const OTHER_GAMES: &str = "anime manga rush skill vg custom";

/// The last word of a note on a card's printing or kind.
const NOTE_ENDS: &str = "common rare edition ed mint nm lp mp hp sr ur scr utr foil holo promo reprint unlimited \
                         limited forbidden banned proxy errata monster spell trap card";
const NOTE_WORDS: &str = "super ultra secret ultimate ghost gold platinum starlight prismatic collector parallel short \
                          print 1st first near lightly played english en semi pre alt art quick play continuous equip \
                          field counter flip normal effect tuner ritual fusion synchro xyz usd eur each";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Begins(Section),
    /// "Monsters", which may also head a part of the Side Deck.
    Part(Section),
    /// "Deck list" or "40 cards in total", which change nothing.
    Total,
}

/// A plural counts as the word.
fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|known| word.strip_prefix(known).is_some_and(|rest| matches!(rest, "" | "s")))
}

/// In lower case, without numbers.
fn words(text: &str) -> impl DoubleEndedIterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

fn section(word: &str) -> Option<Section> {
    Section::ALL.into_iter().zip([MAIN, EXTRA, SIDE]).find(|(_, list)| is_in(list, word)).map(|(section, _)| section)
}

/// The heading that these words make, if every one of them belongs in a heading.
pub(super) fn heading(text: &str) -> Option<Heading> {
    let mut found = None;
    for word in words(text) {
        let said = match section(&word) {
            Some(section) => Heading::Begins(section),
            None if is_in(EXTRA_KINDS, &word) => Heading::Part(Section::Extra),
            None if is_in(MAIN_KINDS, &word) => Heading::Part(Section::Main),
            None if is_in(FILLERS, &word) => Heading::Total,
            None => return None,
        };
        found = Some(match (found, said) {
            (Some(Heading::Begins(one)), Heading::Begins(other)) if one != other => return None,
            (None | Some(Heading::Total), _) | (_, Heading::Begins(_)) => said,
            (Some(earlier), _) => earlier,
        });
    }
    found
}

/// As `heading`, for a whole line, which may go on with a remark: `Side Deck (optional)`, `# Side vs Frogs`.
pub(super) fn heading_line(line: &str) -> Option<Heading> {
    let start = line.find(char::is_alphabetic)?;
    let lower = line[start..].to_lowercase();
    // A sum stands under what it counts.
    if lower.starts_with("total") {
        return heading(line).map(|_| Heading::Total);
    }
    let marks = ["(", "[", " - ", " – ", " — ", " // ", " vs", " versus ", " against ", " for "];
    let remarked = || {
        let (head, remark) = lower.split_at(marks.iter().filter_map(|mark| lower.find(mark)).min()?);
        let found = heading(head).filter(|&found| found != Heading::Total)?;
        let is_a_sum = |word: String| section(&word).is_some_and(|section| found != Heading::Begins(section));
        Some(found).filter(|_| words(remark).count() <= 6 && !words(remark).any(is_a_sum))
    };
    let spaced_out = || heading(&lower.replace(' ', "")).filter(|_| words(line).all(|word| word.len() == 1));
    // `And now the side deck:`, `Side Deck WIP`.
    let in_a_phrase = || {
        let all: Vec<_> = words(line).take(9).collect();
        let mut named = all.iter().enumerate().filter_map(|(at, word)| Some((at, section(word)?)));
        let (at, found) = named.next().filter(|_| named.next().is_none() && !mentions_outside(line))?;
        let fits =
            if line.ends_with(':') { at + 2 == all.len() } else { at == 0 && all.len() == 3 && !line.contains(':') };
        (fits && all[at + 1] == "deck" && all.len() < 9).then_some(Heading::Begins(found))
    };
    // "My deck" is a title.
    heading(line)
        .filter(|&found| found != Heading::Total || !lower.starts_with("my "))
        .or_else(remarked)
        .or_else(spaced_out)
        .or_else(in_a_phrase)
}

pub(super) fn mentions_side(text: &str) -> bool {
    words(text).any(|word| section(&word) == Some(Section::Side))
}

pub(super) fn mentions_outside(text: &str) -> bool {
    words(text).any(|word| is_in(OUTSIDE, &word))
}

/// Whether a note says that its card is out of the deck, or is another card: `cut`, `maybe not`, `Rush Duel`. A longer
/// remark may use such a word of anything.
pub(super) fn disowns(note: &str) -> bool {
    words(note).count() <= 2 && words(note).any(|word| is_in(OUTSIDE, &word) || is_in(OTHER_GAMES, &word))
}

/// `vs Frogs`, which heads a part of the Side Deck.
pub(super) fn is_a_matchup(text: &str) -> bool {
    words(text).next().is_some_and(|word| is_in("vs versus against for", &word))
}

/// `SB`, which marks one line and not those after it.
pub(super) fn marks_one_line(text: &str) -> bool {
    text.eq_ignore_ascii_case("sb")
}

/// `Ultra Rare`, `1st Edition`, `Quick-Play Spell`.
pub(super) fn is_note(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    words.all(|word| is_in(NOTE_ENDS, &word) || is_in(NOTE_WORDS, &word))
}

/// Whether words that follow a name are plainly no part of it, as `Rare` and `Spells` are and `Fusion` is not.
pub(super) fn ends_a_note(text: &str) -> bool {
    let is_plural_kind = |word: &str| word.ends_with('s') && is_in(EXTRA_KINDS, word);
    words(text).next_back().is_some_and(|word| is_in(NOTE_ENDS, &word) || is_plural_kind(&word))
}

pub(super) fn number(word: &str) -> Option<usize> {
    let counts = ["one single", "two double pair", "three triple playset", "four"];
    counts.iter().position(|list| is_in(list, &word.to_lowercase())).map(|index| index + 1)
}

/// A word that makes the number beside it a count.
pub(super) fn is_times(word: &str) -> bool {
    is_in("x copy copies time pc stk qty quantity count amount 枚", &word.to_lowercase())
}
