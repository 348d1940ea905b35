//! Finds cards by a few words of their name or type.

use crate::card::{Card, DefId, Pool};

/// In lower case, without punctuation.
fn folded(text: &str) -> String {
    text.to_lowercase().replace('-', " ").replace(|c: char| !c.is_alphanumeric() && !c.is_whitespace(), "")
}

/// Names that start with the words come first, then names that hold them, then cards of such a type.
pub fn search_cards(pool: &Pool, words: &str, is_of_kind: fn(&Card) -> bool) -> Vec<DefId> {
    let words = folded(words);
    let holds = |text: &str| words.split_whitespace().all(|word| text.contains(word));
    let rank = |card: &Card| match folded(card.name.as_str()) {
        name if name.starts_with(words.trim()) => Some(0),
        name if holds(&name) => Some(1),
        name => {
            let attribute = card.monster().map(|facts| facts.attribute.to_string()).unwrap_or_default();
            holds(&folded(&format!("{name} {attribute} {}", card.type_line()))).then_some(2)
        }
    };
    let of_kind = pool.iter().filter(|(_, card)| is_of_kind(card));
    let mut found: Vec<_> = of_kind.filter_map(|(def, card)| Some((rank(card)?, def))).collect();
    found.sort_unstable();
    found.into_iter().map(|(_, def)| def).collect()
}
