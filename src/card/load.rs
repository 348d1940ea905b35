//! Reads card files and gathers them, layer over layer, into a `Pool`.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::{Ability, Card, Cards, Filter, Name, Pool};
use crate::files::{self, FileError};

pub(super) const VERSION: u32 = 1;
/// Of a card's own wording, and of its flavour text, in characters.
pub(crate) const PROSE_LIMIT: usize = 2000;
/// The most words, numbers, quoted texts and marks in one card. Checking, wording and writing a card take more than
/// linear time in its size, so this is judged before it is parsed.
const TOKEN_LIMIT: usize = 5000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CardFile {
    /// Judged by `files::check_version`.
    #[serde(default, rename = "version")]
    _version: u32,
    /// The set's.
    #[serde(default)]
    name: Option<String>,
    cards: Vec<Card>,
}

/// A card and where it was written.
#[derive(Debug, Clone)]
pub(crate) struct Written {
    pub card: Card,
    pub file: String,
    pub line: usize,
}

impl Written {
    /// The cards of a pool, whose files are no longer known.
    pub fn from_pool(pool: &Pool) -> Vec<Self> {
        pool.iter().map(|(_, card)| Self { card: card.clone(), file: String::new(), line: 0 }).collect()
    }

    /// A name that is past its limit is quoted in every fault of its card, and of each that clashes with it.
    fn short_name(&self) -> String {
        files::excerpt(self.card.name.as_str())
    }

    fn error(&self, cause: &str) -> FileError {
        FileError::new(&self.file, format!("{}: {cause}", self.short_name())).on_line(self.line)
    }

    fn clash(&self, what: &str, other: &Self) -> FileError {
        let place = if other.file.is_empty() { String::new() } else { format!(" at {}:{}", other.file, other.line) };
        self.error(&format!("{what} is already taken by {}{place}", other.short_name()))
    }

    fn identity(&self) -> Identity {
        if self.card.is_token() { Identity::Token(self.card.name.clone()) } else { Identity::Card(self.card.passcode) }
    }
}

/// What a card shares with the one that it replaces.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Card(u32),
    Token(Name),
}

/// Reads `(version: 1, cards: […])`, a bare list of cards, or one card.
pub(crate) fn parse(file: &str, text: &str) -> Result<Vec<Written>, FileError> {
    parse_named(file, text).map(|(_, cards)| cards)
}

/// As `parse`, with the name that the file gives its set.
pub(crate) fn parse_named(file: &str, text: &str) -> Result<(Option<String>, Vec<Written>), FileError> {
    if text.len() as u64 > files::TEXT_LIMIT {
        return Err(FileError::too_large(file, files::TEXT_LIMIT));
    }
    let first = files::first_word(text);
    let items = match first {
        Some("[") => files::items(text, None),
        Some("(") => files::check_version(file, text, VERSION).map(|()| files::items(text, Some("cards")))?,
        _ => vec![(files::top_level_fields(text).next().map_or(1, |(_, line)| line), files::token_count(text))],
    };
    if let Some(&(line, _)) = items.get(Pool::LIMIT) {
        return Err(FileError::new(file, too_many()).on_line(line));
    }
    if let Some(&(line, _)) = items.iter().find(|(_, tokens)| *tokens > TOKEN_LIMIT) {
        let cause = format!("this card is longer than the limit of {TOKEN_LIMIT} words, numbers and marks");
        return Err(FileError::new(file, cause + ", or one of its brackets is not closed").on_line(line));
    }
    let (name, cards) = match first {
        Some("[") => (None, files::parse_ron(file, text)?),
        Some("(") => files::parse_ron(file, text).map(|whole: CardFile| (whole.name, whole.cards))?,
        _ => (None, vec![files::parse_ron(file, text)?]),
    };
    let lines = items.into_iter().map(|(line, _)| line).chain(std::iter::repeat(1));
    Ok((name, cards.into_iter().zip(lines).map(|(card, line)| Written { card, file: file.to_owned(), line }).collect()))
}

fn too_many() -> String {
    format!("there are more cards than the limit of {}", Pool::LIMIT)
}

/// Every fault of one card. A card that has only text needs no activation and no materials.
pub(crate) fn faults(card: &Card, pool: &Pool) -> Vec<String> {
    let mut faults = if card.is_playable() {
        super::validate(card, pool)
    } else {
        let mut whole = card.clone();
        whole.abilities.extend(card.monster().is_none().then(|| Ability::Activate(Default::default())));
        if card.lives_in_extra_deck() && card.materials.is_empty() {
            whole.materials.push(Cards::One(Filter::default(), Vec::new()));
        }
        super::validate(&whole, pool)
    };
    for (field, prose) in [("text", &card.wording), ("flavour", &card.flavour)] {
        let prose = prose.as_deref().unwrap_or_default();
        if prose.chars().count() > PROSE_LIMIT {
            faults.push(format!("`{field}` is longer than the limit of {PROSE_LIMIT} characters"));
        } else if prose.contains(|c: char| c.is_control() && !matches!(c, '\n' | '\t')) {
            faults.push(format!("`{field}` holds a control character; remove it"));
        }
    }
    faults
}

/// Adds cards to a sound pool, replacing none. A card that clashes or has a fault is left out, so the pool stays sound.
/// Returns the pool, the cards that joined it, and why the others did not.
pub(crate) fn admit(base: &Pool, mut guests: Vec<Written>) -> (Pool, Vec<Written>, Vec<FileError>) {
    let mut found = Vec::new();
    let mut all = Written::from_pool(base);
    let hosts = all.len();
    all.append(&mut guests);
    let mut all = drop_clashes(within_limit(all, &mut found), &mut found);
    let pool_of = |all: &[Written]| Pool::new(all.iter().map(|written| written.card.clone()).collect());
    let (pool, before) = (pool_of(&all), found.len());
    guests = all.split_off(hosts);
    guests.retain(|guest| {
        let causes = faults(&guest.card, &pool);
        found.extend(causes.iter().map(|cause| guest.error(cause)));
        causes.is_empty()
    });
    if found.len() == before {
        return (pool, guests, found);
    }
    let mut stranded = stranded(&guests.iter().collect::<Vec<_>>(), base).into_iter();
    guests.retain(|_| stranded.next().flatten().map(|fault| found.push(fault)).is_none());
    all.extend(guests.iter().cloned());
    (pool_of(&all), guests, found)
}

/// Leaving out a token breaks the cards that make it, which may be tokens in their turn. For each card that is to join
/// `base`, gives its fault if it is so broken.
pub(crate) fn stranded(cards: &[&Written], base: &Pool) -> Vec<Option<FileError>> {
    let mut makers = HashMap::<&Name, Vec<usize>>::new();
    for (index, written) in cards.iter().enumerate() {
        written.card.token_names().into_iter().for_each(|token| makers.entry(token).or_default().push(index));
    }
    makers.retain(|token, _| base.find(token).is_none());
    let present: HashSet<&Name> = cards.iter().map(|written| &written.card.name).collect();
    let mut missing: Vec<&Name> = makers.keys().copied().filter(|token| !present.contains(token)).collect();
    missing.sort_by_key(|token| token.as_str());
    let mut faults = vec![None; cards.len()];
    while let Some(token) = missing.pop() {
        for index in makers.remove(token).unwrap_or_default() {
            faults[index] =
                Some(cards[index].error(&format!("there is no token called \"{token}\", as it is left out")));
            missing.push(&cards[index].card.name);
        }
    }
    faults
}

fn within_limit(mut all: Vec<Written>, faults: &mut Vec<FileError>) -> Vec<Written> {
    if let Some(extra) = all.get(Pool::LIMIT) {
        faults.push(extra.error(&too_many()));
        all.truncate(Pool::LIMIT);
    }
    all
}

/// Builds the pool from layers, lowest first. A card replaces one of a lower layer with the same passcode, and a token
/// one with the same name. Returns every fault found; the pool is fit for play only if there is none.
pub(crate) fn gather(layers: Vec<Vec<Written>>) -> (Pool, Vec<FileError>) {
    let mut all: Vec<Written> = Vec::new();
    for layer in layers {
        let replaced: HashSet<Identity> = layer.iter().map(Written::identity).collect();
        all.retain(|lower| !replaced.contains(&lower.identity()));
        all.extend(layer);
    }
    let mut found = Vec::new();
    let distinct = drop_clashes(within_limit(all, &mut found), &mut found);
    let pool = Pool::new(distinct.iter().map(|written| written.card.clone()).collect());
    for written in &distinct {
        found.extend(faults(&written.card, &pool).iter().map(|cause| written.error(cause)));
    }
    (pool, found)
}

/// Keeps the first card of each name and passcode. Names that differ only in letter case clash, since a typed deck
/// list could not tell them apart.
fn drop_clashes(all: Vec<Written>, faults: &mut Vec<FileError>) -> Vec<Written> {
    let mut kept: Vec<Written> = Vec::with_capacity(all.len());
    let (mut names, mut passcodes) = (HashMap::<String, usize>::new(), HashMap::<u32, usize>::new());
    for written in all {
        let card = &written.card;
        let name = card.name.as_str().to_lowercase();
        if let Some((code, &other)) = card.passcodes().find_map(|code| passcodes.get_key_value(&code)) {
            faults.push(written.clash(&format!("the passcode {code}"), &kept[other]));
        } else if let Some(&other) = names.get(&name) {
            faults.push(written.clash("its name", &kept[other]));
        } else {
            names.insert(name, kept.len());
            passcodes.extend(card.passcodes().map(|code| (code, kept.len())));
            kept.push(written);
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monster(name: &str, passcode: u32, atk: i32) -> String {
        format!(
            "Monster(name: {name:?}, passcode: {passcode}, attribute: Dark, type: Fiend, level: 4, atk: {atk}, def: 0)"
        )
    }

    fn layer(file: &str, cards: &[String]) -> Vec<Written> {
        parse(file, &format!("(version: 1, cards: [\n{}])", cards.join(",\n"))).unwrap()
    }

    #[test]
    fn a_file_may_be_one_card_or_a_bare_list() {
        let imp = monster("Imp", 1, 0);
        assert_eq!(parse("f", &format!("// An imp.\n{imp}")).unwrap()[0].line, 2);
        assert_eq!(parse("f", &format!("[{imp},\n\n{imp}]")).unwrap()[1].line, 3);
    }

    #[test]
    fn a_card_laid_over_replaces_the_one_with_its_passcode() {
        let (pool, faults) =
            gather(vec![layer("a", &[monster("Imp", 1, 100)]), layer("b", &[monster("Ogre", 1, 900)])]);
        assert_eq!(faults, []);
        assert_eq!(pool.iter().map(|(_, card)| card.name.as_str()).collect::<Vec<_>>(), ["Ogre"]);
    }

    #[test]
    fn any_other_clash_names_both_files() {
        let over = layer("b", &[monster("IMP", 2, 0), monster("Ogre", 3, 0), monster("Troll", 3, 0)]);
        let (_, faults) = gather(vec![layer("a", &[monster("Imp", 1, 0)]), over]);
        assert_eq!(
            faults.iter().map(ToString::to_string).collect::<Vec<_>>(),
            [
                "b:2: IMP: its name is already taken by Imp at a:2",
                "b:4: Troll: the passcode 3 is already taken by Ogre at b:3"
            ]
        );
    }
}
