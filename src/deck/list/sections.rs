//! Puts each card in its section.

use super::words::Heading;
use super::{Item, Line, Listed, doubts};
use crate::card::Card;
use crate::deck::{Deck, NameIndex, Section};

/// The usual sizes. They never decide what is legal, only how a list with too few headings is read: a Side Deck can hide
/// in a Main Deck that has more than it needs.
pub(super) const FULL_MAIN: usize = 40;
pub(super) const FULL_SIDE: usize = 15;

/// A card's line, and where it goes.
pub(super) struct Placed<'a> {
    pub at: usize,
    pub card: &'a Listed,
    pub section: Section,
    /// The section that the last heading began.
    pub under: Option<Section>,
    /// `None` if the pool lacks it.
    pub facts: Option<&'a Card>,
}

impl Placed<'_> {
    pub fn is_extra(&self) -> bool {
        self.facts.is_some_and(|card| card.lives_in_extra_deck())
    }

    pub fn ends_in(&self) -> Section {
        match self.facts {
            Some(_) if self.section != Section::Side => {
                if self.is_extra() {
                    Section::Extra
                } else {
                    Section::Main
                }
            }
            _ => self.section,
        }
    }
}

pub(super) fn size(cards: &[Placed], section: Section) -> usize {
    let own = cards.iter().filter(|card| card.ends_in() == section);
    own.fold(0, |sum: usize, placed| sum.saturating_add(placed.card.copies()))
}

/// Fails with a line and a cause.
pub(super) fn place(lines: &[Line], is_ydk: bool, deck: &mut Deck, names: &NameIndex) -> Result<(), (usize, String)> {
    let mut cards = by_headings(lines, names);
    if !is_ydk {
        by_blank_lines(lines, &mut cards);
        doubts::headings(lines, &cards, deck);
    }
    doubts::strays(lines, &cards, deck);
    if deck.doubts.is_empty() && (!is_ydk || doubts::has_lost_its_side_heading(lines, &cards)) {
        doubts::hidden_side(lines, &cards, deck);
    }
    if deck.doubts.is_empty() {
        doubts::totals(lines, &cards, deck);
    }
    // A list in another language has names that are unknown beside all of its passcodes.
    let beside_passcodes =
        cards.iter().filter(|it| it.card.passcode.is_some()).filter_map(|it| it.card.name.as_deref());
    let (known, unknown): (Vec<_>, Vec<_>) = beside_passcodes.partition(|name| names.find(name).is_some());
    let is_translated = unknown.len() > known.len().max(FULL_SIDE);
    for Placed { at, card, section, facts, .. } in cards {
        let is_passed_over =
            |name: &str| is_translated && card.passcode.is_some() && facts.is_some() && names.find(name).is_none();
        let (name, line) = (card.name.as_deref().filter(|name| !is_passed_over(name)), lines[at].number);
        deck.add_written(section, (name, card.passcode), card.copies(), line, names).map_err(|cause| (line, cause))?;
        deck.section_mut(section)
            .iter_mut()
            .rev()
            .take(card.copies())
            .for_each(|entry| entry.set.clone_from(&card.set));
    }
    Ok(())
}

fn by_headings<'a>(lines: &'a [Line], names: &NameIndex<'a>) -> Vec<Placed<'a>> {
    let prefixes = |section| lines.iter().filter(|line| matches!(line.item, Item::Prefix(it) if it == section)).count();
    let is_on_each_line = Section::ALL.map(|section| prefixes(section) > 1);
    let (mut cards, mut under, mut for_line) = (Vec::<Placed>::new(), None, None);
    // Whether the Side Deck's own cards are sorted under headings.
    let (mut side_has_parts, mut has_a_main_heading) = (false, false);
    for (at, line) in lines.iter().enumerate() {
        match line.item {
            Item::Prefix(section) if is_on_each_line[section as usize] => for_line = Some((line.number, section)),
            Item::Prefix(section) | Item::Heading(Heading::Begins(section)) => {
                has_a_main_heading |= section == Section::Main;
                under = Some(section);
            }
            Item::Heading(Heading::Part(section)) if under == Some(Section::Side) => {
                let is_empty = |section| size(&cards, section) == 0;
                // Headings with no cards under them are a summary.
                side_has_parts |= is_empty(Section::Side) && !(cards.is_empty() && has_a_main_heading);
                if !side_has_parts && is_empty(section) {
                    under = Some(section);
                }
            }
            Item::Heading(Heading::Part(section)) => under = Some(section),
            Item::Card(ref card) => {
                let prefix = for_line.filter(|(number, _)| *number == line.number).map(|(_, section)| section);
                // The Side Deck may hold cards for the Extra Deck.
                let own = card
                    .section
                    .or(prefix)
                    .filter(|&own| own != Section::Extra || under != Some(Section::Side) || prefix.is_some());
                let by_name = || names.find(card.name.as_deref()?);
                let found = card.passcode.map_or_else(by_name, |passcode| names.pool.numbered(passcode).next());
                let (section, facts) = (own.or(under).unwrap_or(Section::Main), found.map(|id| names.pool.card(id)));
                cards.push(Placed { at, card, section, under: own.or(under), facts });
            }
            _ => {}
        }
    }
    cards
}

pub(super) fn between<'a>(lines: &'a [Line], before: &Placed, after: &Placed) -> &'a [Line] {
    &lines[before.at + 1..after.at]
}

fn breaks(lines: &[Line]) -> usize {
    lines.iter().filter(|line| matches!(line.item, Item::Break)).count()
}

/// Omega's lists have no headings: blank lines part the Main, Extra and Side Deck, of which the second may be empty.
fn by_blank_lines(lines: &[Line], cards: &mut [Placed]) {
    let is_unbroken = |a: &Placed, b: &Placed| breaks(between(lines, a, b)) == 0;
    let blocks: Vec<_> = cards.chunk_by(is_unbroken).collect();
    let side = match blocks[..] {
        _ if cards.iter().any(|card| card.under.is_some()) => return,
        [_, .., extra, side] if extra.iter().any(Placed::is_extra) => {
            let main = &cards[..cards.len() - extra.len() - side.len()];
            let is_all_extra = extra.iter().all(|card| card.is_extra() || card.facts.is_none());
            // Monsters, then the Extra Deck, then Spells and Traps are not this.
            let is_more_main =
                size(main, Section::Main) < FULL_MAIN && (blocks.len() > 3 || size(side, Section::Main) > FULL_SIDE);
            (is_all_extra && !is_more_main && !main.iter().any(Placed::is_extra)).then_some(side.len())
        }
        [main, side] => {
            let is_wide = breaks(between(lines, &main[main.len() - 1], &side[0])) > 1;
            (is_wide && size(main, Section::Main) >= FULL_MAIN && !side.iter().all(Placed::is_extra))
                .then_some(side.len())
        }
        _ => None,
    };
    cards.iter_mut().rev().take(side.unwrap_or(0)).for_each(|card| card.section = Section::Side);
}
