//! The language's words as players say them. A word that `phrases.ron` lacks is spelt out from its name.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::schema::Word;
use super::{Subject, Term};
use crate::card::Card;
use crate::card::english::capital;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phrases {
    /// In the order in which an ability's fields are shown. `Kind.field` overrides `field`.
    pub captions: Vec<(String, String)>,
    /// A field that is shown only while another is given.
    pub goes_with: HashMap<String, String>,
    /// How words are spelt that keep their capitals.
    spellings: Vec<String>,
    pub words: HashMap<String, HashMap<String, String>>,
}

const LOOSE_ENDS: [&str; 11] = ["…", "for", "of", "from", "to", "on", "among", "is", "then", "cards", "and"];

pub const SOURCE: &str = include_str!("phrases.ron");
pub static PHRASES: LazyLock<Phrases> = LazyLock::new(|| ron::from_str(SOURCE).unwrap_or_default());

/// A stretch of a phrase.
#[derive(Debug, Clone, PartialEq)]
pub enum Stretch {
    Words(String),
    /// The index of a part, and the words that lead it in, or offer it while it is blank.
    Part(usize, String),
}

fn written(word: &Word) -> Option<&'static String> {
    PHRASES.words.get(word.kind)?.get(word.name)
}

/// Whether its fields are shown each on a line, and not within a phrase.
pub fn is_a_form(word: &Word) -> bool {
    word.has_fields() && !written(word).is_some_and(|phrase| phrase.contains('{'))
}

/// Parts that the phrase does not mention come at its end.
pub fn stretches(word: &Word) -> Vec<Stretch> {
    let phrase = written(word).cloned().unwrap_or_else(|| spelt_out(word.name));
    let mut stretches = Vec::new();
    for (index, text) in phrase.split(['{', '}']).map(str::trim).enumerate().filter(|(_, text)| !text.is_empty()) {
        let (key, lead) = text.split_once(':').unwrap_or((text, ""));
        let part = word.parts.iter().position(|(name, _)| *name == key).or_else(|| key.parse().ok());
        stretches.extend(match index % 2 {
            0 => Some(Stretch::Words(text.to_owned())),
            _ => part.filter(|&part| part < word.parts.len()).map(|part| Stretch::Part(part, lead.to_owned())),
        });
    }
    for (index, (name, _)) in word.parts.iter().enumerate().filter(|_| !is_a_form(word)) {
        if !stretches.iter().any(|stretch| matches!(stretch, Stretch::Part(part, _) if *part == index)) {
            stretches.push(Stretch::Part(index, spelt_out(name)));
        }
    }
    stretches
}

/// For a menu: "Return … to the hand".
pub fn label(word: &Word) -> String {
    let stretches = stretches(word);
    let words = stretches.iter().filter_map(|stretch| match stretch {
        Stretch::Words(words) => Some(words.as_str()),
        Stretch::Part(_, lead) => lead.is_empty().then_some("…"),
    });
    let mut words: Vec<_> = words.collect();
    words.dedup();
    // "Draw cards … for …" is better without its tail.
    while words.len() > 1 && words.pop_if(|last| LOOSE_ENDS.contains(last)).is_some() {}
    capital(&words.join(" "))
}

pub fn caption(word: &Word, field: &str) -> String {
    let find = |key: &str| PHRASES.captions.iter().find(|(its, _)| its == key).map(|(_, caption)| caption.clone());
    find(&format!("{}.{field}", word.name)).or_else(|| find(field)).unwrap_or_else(|| capital(&spelt_out(field)))
}

/// A word or two for a part of a card: "Trigger".
pub fn title_of(card: &Card, subject: Subject) -> String {
    match subject.term(card).as_ref().and_then(Term::word) {
        Some(word) => label(word).split(['(', '…']).next().unwrap_or_default().trim().to_owned(),
        None => "Materials".to_owned(),
    }
}

/// `CannotGainLp` and `cannot_gain_lp` are "cannot gain LP".
fn spelt_out(name: &str) -> String {
    let spaced: String = name.chars().flat_map(|c| [(!c.is_lowercase()).then_some(' '), Some(c)]).flatten().collect();
    let spell = |word: &str| {
        let kept = PHRASES.spellings.iter().find(|kept| kept.eq_ignore_ascii_case(word));
        kept.cloned().unwrap_or_else(|| word.to_lowercase())
    };
    spaced.split([' ', '_']).filter(|word| !word.is_empty()).map(spell).collect::<Vec<_>>().join(" ")
}
