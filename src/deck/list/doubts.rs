//! Doubts every line at which another section may have begun unseen.

use std::collections::HashSet;
use std::mem::discriminant;

use super::sections::{FULL_MAIN, FULL_SIDE, Placed, between, size};
use super::words::{self, Heading};
use super::{Item, Line, Look};
use crate::deck::{Deck, Section};

fn begins(line: &Line) -> Option<Section> {
    if let Item::Heading(Heading::Begins(section)) = line.item { Some(section) } else { None }
}

/// The cards before a line, those from it to the next section's heading, and the rest.
fn around<'a>(lines: &[Line], cards: &'a [Placed<'a>], at: usize) -> [&'a [Placed<'a>]; 3] {
    let is_heading = |line: &Line| begins(line).is_some() || matches!(line.item, Item::Prefix(_));
    let end = (at + 1..lines.len()).find(|&at| is_heading(&lines[at])).unwrap_or(lines.len());
    let (before, after) = cards.split_at(cards.partition_point(|card| card.at < at));
    let (under, rest) = after.split_at(after.partition_point(|card| card.at < end));
    [before, under, rest]
}

/// Headings that are known, but do not add up to one deck.
pub(super) fn headings(lines: &[Line], cards: &[Placed], deck: &mut Deck) {
    for (at, line @ Line { number, text, .. }) in lines.iter().enumerate() {
        let Some(section) = begins(line) else { continue };
        let [before, under, _] = around(lines, cards, at);
        let has_left_main = before.last().is_some_and(|last| last.under != Some(Section::Main));
        if section == Section::Main && has_left_main && size(before, Section::Main) > 0 && !under.is_empty() {
            let advice = "Keep one deck, with this heading above all its cards.";
            deck.doubt(*number, format!("\"{text}\" comes after cards of the Main Deck. {advice}"));
        }
        let promises_cards = text.contains(|c| ('1'..='9').contains(&c));
        if section == Section::Side
            && promises_cards
            && size(cards, Section::Side) == 0
            && size(cards, Section::Main) > FULL_MAIN
        {
            deck.doubt(*number, format!("No card is under \"{text}\". Put it above the Side Deck's cards."));
        }
        if section == Section::Side && size(under, Section::Side) > FULL_SIDE && size(cards, Section::Main) < FULL_MAIN
        {
            let advice = "Put \"Main Deck\" where it ends.";
            deck.doubt(*number, format!("All the cards under \"{text}\" were read as the Side Deck. {advice}"));
        }
    }
}

/// A heading that gives its section's size shows up a list that is cut short, or misread in any way.
pub(super) fn totals(lines: &[Line], cards: &[Placed], deck: &mut Deck) {
    for (at, Line { number, text, item }) in lines.iter().enumerate() {
        let Item::Heading(_) = item else { continue };
        let Some(Heading::Begins(section)) = words::heading(text) else { continue };
        let numbers: Vec<usize> = text.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse().ok()).collect();
        // A smaller number is the heading's own place, and a larger one a year.
        let [stated @ 4..100] = numbers[..] else { continue };
        let ([_, under, _], found) = (around(lines, cards, at), size(cards, section));
        let copies = under.iter().fold(0, |sum: usize, placed| sum.saturating_add(placed.card.copies()));
        if ![found, copies, under.len()].contains(&stated) {
            let advice = "Correct the cards or the number.";
            deck.doubt(*number, format!("\"{text}\" says {stated} cards, but the list has {found} there. {advice}"));
        }
    }
}

/// Whether a `.ydk` has no `!side`, and yet goes on past its Extra Deck.
pub(super) fn has_lost_its_side_heading(lines: &[Line], cards: &[Placed]) -> bool {
    lines.iter().all(|line| begins(line) != Some(Section::Side))
        && cards.iter().any(|card| card.section == Section::Extra && card.ends_in() == Section::Main)
}

/// Any line that was skipped may be a heading in words that are not known.
pub(super) fn strays(lines: &[Line], cards: &[Placed], deck: &mut Deck) {
    for (at, Line { number, text, item }) in lines.iter().enumerate() {
        let Item::Stray(look, stray) = item else { continue };
        let shares_its_line = lines.get(at + 1).is_some_and(|next| next.number == *number);
        let words = stray.name.as_deref().filter(|_| shares_its_line).unwrap_or(text);
        let is_said = deck.doubts.iter().any(|(line, _)| *line == Some(*number));
        if !is_said && !is_harmless(words, *look, cards, around(lines, cards, at)) {
            let advice = "Write \"Side Deck\" if it is that, or else remove it.";
            deck.skipped.retain(|(line, _)| line != number);
            deck.doubt(*number, format!("\"{text}\" is not a known heading, and may begin another section. {advice}"));
        }
    }
}

/// Whether the cards under stray words are plainly in the section that they were read in.
fn is_harmless(text: &str, look: Look, cards: &[Placed], [before, under, rest]: [&[Placed]; 3]) -> bool {
    let (main, side) = (size(cards, Section::Main), size(cards, Section::Side));
    let may_be_the_side = words::mentions_side(text) && side == 0 && main > FULL_MAIN;
    let side_follows = size(rest, Section::Side) > 0;
    match under.first() {
        None => !may_be_the_side || look == Look::Remark,
        Some(_) if may_be_the_side => false,
        // A title.
        Some(_) if before.is_empty() => true,
        Some(_) if words::mentions_outside(text) => false,
        Some(first) if first.section == Section::Side => {
            main >= FULL_MAIN && (side == FULL_SIDE || size(before, Section::Side) == 0 || words::is_a_matchup(text))
        }
        Some(_) if words::mentions_side(text) && side == 0 => false,
        Some(_) if under.iter().all(Placed::is_extra) => side_follows || size(before, Section::Extra) == 0,
        Some(_) if size(before, Section::Main) < FULL_MAIN => side_follows || main == FULL_MAIN,
        Some(_) => side_follows && look == Look::Comment,
    }
}

/// With no word of a Side Deck, one may still follow the Extra Deck or a full Main Deck: after a blank line, where
/// a list that is sorted by kind starts over, or where just a Side Deck's worth is left. It may also be a column with no
/// heading.
pub(super) fn hidden_side(lines: &[Line], cards: &[Placed], deck: &mut Deck) {
    if size(cards, Section::Side) > 0 || size(cards, Section::Main) <= FULL_MAIN {
        return;
    }
    let rows = cards.chunk_by(|a, b| lines[a.at].number == lines[b.at].number);
    if let [row, _, ..] = rows.filter(|row| row.len() > 1 && row[0].under.is_none()).take(2).collect::<Vec<_>>()[..] {
        let Line { number, text, .. } = &lines[row[0].at];
        let advice = "Put a heading above each section or column.";
        return deck.doubt(*number, format!("Some of \"{text}\" may be in the Side Deck. {advice}"));
    }
    let kind = |card: &Placed| card.facts.map(|card| discriminant(&card.kind));
    let kinds =
        |cards: &[Placed]| cards.iter().filter(|card| !card.is_extra()).filter_map(kind).collect::<HashSet<_>>();
    let may_begin_it = |&at: &usize| {
        let (before, after) = cards.split_at(at);
        let (last, first) = (&before[at - 1], &after[0]);
        let is_full = size(before, Section::Main) >= FULL_MAIN;
        let is_parted = between(lines, last, first).iter().any(|it| matches!(it.item, Item::Break | Item::Heading(_)));
        let mut from_extra = before.iter().skip_while(|card| !card.is_extra());
        let follows_extra = last.is_extra() && !before[0].is_extra() && from_extra.all(Placed::is_extra);
        let order: Vec<_> = before.iter().filter(|card| !card.is_extra()).filter_map(kind).collect();
        let is_sorted = order.chunk_by(PartialEq::eq).count() == kinds(before).len();
        let starts_over = size(before, Section::Main) == FULL_MAIN
            && (is_sorted && kind(first) != kind(last) || size(after, Section::Main) == FULL_SIDE);
        first.ends_in() == Section::Main
            && first.card.section.is_none()
            && (starts_over || is_full && is_parted || follows_extra && (is_full || size(after, Section::Main) <= FULL_SIDE))
            // A large Main Deck may end with its Spells and Traps.
            && !kinds(before).is_disjoint(&kinds(after))
    };
    if let Some(at) = (1..cards.len()).find(may_begin_it) {
        let Line { number, text, .. } = &lines[cards[at].at];
        let advice = "If so, put \"Side Deck\" above it; if not, list it with the rest of the Main Deck.";
        deck.doubt(*number, format!("The Side Deck may begin at \"{text}\". {advice}"));
    }
}
