//! Tells by their place in the list whether words that name no known card are a card that is missing, or a remark.

use super::{Item, Line, Look};
use crate::deck::names::letters;
use crate::deck::{Deck, NameIndex};

/// Whatever is left stray afterwards has been skipped.
pub(super) fn sort_out(lines: &mut [Line], deck: &mut Deck, names: &NameIndex) {
    let cards = || lines.iter().filter_map(Line::card);
    let uncounted = cards().filter(|card| card.numbers.is_empty() && card.passcode.is_none()).count();
    // Where cards go without counts, an unknown line is an unknown card; elsewhere it is a title or a remark.
    let has_bare_cards = uncounted > 1 || uncounted * 2 >= cards().count().max(1);
    let mut has_begun = false;
    for at in 0..lines.len() {
        let Line { number, text, item } = &lines[at];
        has_begun |= matches!(item, Item::Card(_) | Item::Heading(super::Heading::Begins(_) | super::Heading::Part(_)));
        let Item::Stray(look, card) = item else { continue };
        let follows_on = at > 0 && matches!(lines[at - 1].item, Item::Card(_) | Item::Heading(_)) && has_begun;
        let leads_in = lines.get(at + 1).is_some_and(|next| next.card().is_some());
        let is_a_card = match look {
            Look::Comment => continue,
            Look::Remark => false,
            _ if is_nearly_a_name(card.name.as_deref().unwrap_or_default(), names) => true,
            Look::Card => {
                has_begun || leads_in && (has_bare_cards || card.numbers.iter().any(|it| it.value <= super::PLAYSET))
            }
            Look::Name => has_begun && has_bare_cards,
        };
        if is_a_card {
            (lines[at].item, has_begun) = (Item::Card(card.clone()), true);
        } else if *look == Look::Name && (follows_on || leads_in && has_bare_cards) {
            deck.doubt(
                *number,
                format!("\"{text}\" may be a heading or a card, and is not known. Correct it, or remove it."),
            );
        } else if lines.get(at + 1).is_none_or(|next| next.number != *number) {
            deck.skipped.push((*number, text.clone()));
        }
    }
}

/// A title such as "Dragons" is a part of many names, so only a slip in spelling counts here.
fn is_nearly_a_name(text: &str, names: &NameIndex) -> bool {
    let typed = letters(text);
    let is_near = |name: &str| {
        name.len().abs_diff(typed.len()) <= 2 && strsim::osa_distance(&typed, name) <= 2.min(typed.len() / 3)
    };
    names.entry(Some(text), None, None).passcode.is_some() || names.spellings.iter().any(|(name, _)| is_near(name))
}
