//! Settles how many copies each card has, by the habits of the whole list.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::markup::pattern;
use super::{Form, Item, Line, Listed, Number, PLAYSET};
use crate::deck::Deck;

/// A list of so many cards has habits.
const ENOUGH: usize = 8;

/// Takes out the blank lines that a list has between all its cards, and leaves those that part it.
pub(super) fn close_up(lines: &mut Vec<Line>) {
    let is_break = |line: &Line| matches!(line.item, Item::Break);
    let cards: Vec<_> = (0..lines.len()).filter(|&at| lines[at].card().is_some()).collect();
    let gaps = cards.windows(2).filter(|pair| lines[pair[0]].number != lines[pair[1]].number);
    let gaps: Vec<_> = gaps.map(|pair| lines[pair[0]..pair[1]].iter().filter(|it| is_break(it)).count()).collect();
    let spacing = gaps.iter().copied().min().filter(|_| gaps.len() > 2).unwrap_or(0);
    let mut run = 0;
    lines.retain(|line| {
        run = if is_break(line) { run + 1 } else { 0 };
        run == 0 || run > spacing
    });
}

/// A table that is copied from a web page may put each count on the line before or after its card.
pub(super) fn join_lone(lines: &mut Vec<Line>, deck: &mut Deck) {
    let count = |line: &Line| if let Item::Count(value) = line.item { Some(value) } else { None };
    let lone: Vec<_> = lines.iter().enumerate().filter_map(|(at, line)| Some((at, count(line)?))).collect();
    let takes = |at: usize, step: isize| {
        let item = at.checked_add_signed(step).and_then(|at| lines.get(at)).map(|line| &line.item);
        matches!(item, Some(Item::Card(card) | Item::Stray(_, card)) if card.numbers.is_empty())
    };
    let steps: Vec<_> = [1, -1].into_iter().filter(|&step| lone.iter().all(|&(at, _)| takes(at, step))).collect();
    for &(at, value) in &lone {
        let [step] = steps[..] else {
            let Line { number, text, .. } = &lines[at];
            deck.doubt(*number, format!("It is unclear which card \"{text}\" counts. Put each count beside its card."));
            break;
        };
        let line = &mut lines[at.wrapping_add_signed(step)];
        if let Item::Card(card) | Item::Stray(_, card) = &mut line.item {
            let numbers = vec![Number { value, form: Form::Marked, is_before_the_card: step > 0 }];
            line.item = Item::Card(Listed { numbers, ..std::mem::take(card) });
        }
    }
    lines.retain(|line| count(line).is_none());
}

/// Leaves each card one number at most.
pub(super) fn choose(lines: &mut [Line], deck: &mut Deck) {
    drop_ordinals(lines);
    doubt_uncounted(lines);
    let cards = || lines.iter().filter_map(Line::card);
    let (total, counted) = (cards().count(), cards().filter(|card| !card.numbers.is_empty()).count());
    let spaced = cards().filter(|card| card.numbers.iter().any(|number| number.form == Form::Spaced)).count();
    let minuses = cards().filter(|card| card.has_a_minus).count();
    let first = lines.iter().position(|line| line.card().is_some());
    for (at, Line { number, text, item }) in lines.iter_mut().enumerate() {
        let Item::Card(card) = item else { continue };
        // A large number in a cell of its own is a Level or a price.
        if card.numbers.iter().any(|it| it.value <= PLAYSET) {
            card.numbers.retain(|it| it.value <= PLAYSET || it.form != Form::Apart || it.is_before_the_card);
        }
        card.numbers.sort_by_key(|it| it.form != Form::Marked);
        let is_spaced = card.numbers.iter().any(|it| it.form == Form::Spaced);
        let name = card.name.as_deref().unwrap_or_default();
        let ends_in_a_count = name.rsplit([' ', '#']).next().is_some_and(|word| matches!(word, "1" | "2" | "3"));
        let is_unclear = match &card.numbers[..] {
            [] if Some(at) == first && total >= ENOUGH && counted + 1 == total => {
                deck.doubt(*number, format!("\"{text}\" may be a title or a card. Give it a count, or remove it."));
                false
            }
            [] => card.has_remark && counted * 2 > total || ends_in_a_count && spaced * 2 > total,
            [_] => is_spaced && spaced * ENOUGH < total,
            [one, others @ ..] => is_spaced || card.has_remark || others.iter().any(|other| other.value != one.value),
        };
        if is_unclear || card.is_unclear || card.has_a_minus && minuses * ENOUGH < total {
            let advice = "Write only a count and a name, under the section's heading.";
            deck.doubt(*number, format!("It is unclear what \"{text}\" puts in the deck. {advice}"));
        }
        card.numbers.truncate(1);
    }
}

/// A name without a count is one copy, unless it may be talk under the list, the label of the next line's picture, or
/// have a count that looks like a price.
fn doubt_uncounted(lines: &mut [Line]) {
    static WHOLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[^$€£¥]*\b[23]\.00\b[^$€£¥]*$"));
    let is_counted = |line: &Line| line.card().is_some_and(|card| !card.numbers.is_empty());
    let counted = || lines.iter().filter(|line| is_counted(line)).filter_map(Line::card);
    let counts_singles = counted().count() >= ENOUGH && counted().any(|card| card.copies() == 1);
    // Many are a section that goes without counts.
    let few_follow = |&last: &usize| counts_singles && lines[last..].iter().filter_map(Line::card).count() < ENOUGH / 2;
    let last_counted = lines.iter().rposition(is_counted).filter(few_follow).unwrap_or(lines.len());
    let mut is_under_the_list = false;
    for at in 0..lines.len() {
        let (line, next) = (&lines[at], lines.get(at + 1).filter(|next| is_counted(next)).and_then(Line::card));
        match line.item {
            Item::Break | Item::Stray(..) => {
                let is_headed = at > 0 && matches!(lines[at - 1].item, Item::Heading(_));
                is_under_the_list |= at > last_counted && !is_headed;
            }
            Item::Heading(_) | Item::Prefix(_) => is_under_the_list = false,
            _ => {}
        }
        let Some(card) = line.card().filter(|card| card.numbers.is_empty()) else { continue };
        let is_a_label = card.name.is_some() && next.is_some_and(|next| next.name == card.name);
        let is_unclear = is_under_the_list || is_a_label || line.text.contains(".00") && WHOLE.is_match(&line.text);
        if let Item::Card(card) = &mut lines[at].item {
            card.is_unclear |= is_unclear;
        }
    }
}

/// Numbers that run 1, 2, 3, 4 down the list are no counts.
fn drop_ordinals(lines: &mut [Line]) {
    let leading =
        |card: &Listed| card.numbers.first().copied().filter(|it| it.is_before_the_card && it.form != Form::Marked);
    let numbered: Vec<_> =
        lines.iter().filter_map(Line::card).filter_map(|it| Some((leading(it)?, it.numbers.len()))).collect();
    let steps = numbered.windows(2).filter(|pair| pair[1].0.value == pair[0].0.value + 1).count();
    let in_order = numbered.windows(2).all(|pair| pair[1].0.value == pair[0].0.value + 1 || pair[1].0.value == 1);
    let goes_far = numbered.iter().filter(|(number, _)| number.value > PLAYSET).count() > 1;
    let is_dotted = numbered.iter().all(|(number, _)| number.form == Form::Ordinal);
    let all_are =
        goes_far && steps * 2 > numbered.len() || is_dotted && in_order && steps > 0 && numbered[0].0.value == 1;
    for line in lines {
        if let Item::Card(card) = &mut line.item
            && leading(card).is_some_and(|first| all_are || first.form == Form::Ordinal && card.numbers.len() > 1)
        {
            card.numbers.remove(0);
        }
    }
}
