//! Finds cards for a deck: by words, by their facts and by what they do.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::names::{NameIndex, letters};
use super::{EffectCategory, Limit, Order, spell_speeds};
use crate::card::{Attribute, Card, DefId, Frame, Kind, MonsterType, Pool, SpellKind, SpellSpeed, Trait, TrapKind};

/// One thing that a wanted card is or does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Facet {
    /// A monster of the Main Deck.
    Monsters,
    Spells,
    Traps,
    ExtraDeck,
    Frame(Frame),
    Spell(SpellKind),
    Trap(TrapKind),
    Trait(Trait),
    Attribute(Attribute),
    Type(MonsterType),
    Level(u8),
    Speed(SpellSpeed),
    Limit(Limit),
    Does(EffectCategory),
}

impl Facet {
    /// Whether the two are answers to one question, so that a card needs only either.
    fn is_alternative_to(self, other: Self) -> bool {
        let group = |facet| match facet {
            Self::Monsters | Self::Spells | Self::Traps | Self::ExtraDeck => discriminant(&Self::Monsters),
            Self::Frame(_) | Self::Spell(_) | Self::Trap(_) => discriminant(&Self::Frame(Frame::Normal)),
            other => discriminant(&other),
        };
        if matches!(self, Self::Does(_)) { self == other } else { group(self) == group(other) }
    }

    fn fits(self, card: &Card, indexed: &Indexed, limit: &impl Fn(&Card) -> Limit) -> bool {
        let monster = card.monster();
        match self {
            Self::Monsters => monster.is_some() && !card.lives_in_extra_deck(),
            Self::Spells => matches!(card.kind, Kind::Spell(_)),
            Self::Traps => matches!(card.kind, Kind::Trap(_)),
            Self::ExtraDeck => card.lives_in_extra_deck(),
            Self::Frame(frame) => card.frame() == Some(frame),
            Self::Spell(kind) => card.kind == Kind::Spell(kind),
            Self::Trap(kind) => card.kind == Kind::Trap(kind),
            Self::Trait(wanted) => card.has_trait(wanted),
            Self::Attribute(attribute) => monster.is_some_and(|facts| facts.attribute == attribute),
            Self::Type(wanted) => monster.is_some_and(|facts| facts.monster_type == wanted),
            Self::Level(level) => monster.is_some_and(|facts| facts.level == level),
            Self::Speed(speed) => indexed.speeds.contains(&speed),
            Self::Limit(wanted) => limit(card) == wanted,
            Self::Does(category) => indexed.categories.contains(&category),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Query {
    pub words: String,
    /// A card needs every `Does`, and one of each other sort.
    pub facets: Vec<Facet>,
    /// A printed "?" is in no range.
    pub atk: Option<RangeInclusive<i32>>,
    pub def: Option<RangeInclusive<i32>>,
    pub order: Order,
}

impl Query {
    pub fn toggle(&mut self, facet: Facet) {
        if self.facets.extract_if(.., |chosen| *chosen == facet).count() == 0 {
            self.facets.push(facet);
        }
    }

    fn admits(&self, card: &Card, indexed: &Indexed, limit: &impl Fn(&Card) -> Limit) -> bool {
        let is_met = |facet: &Facet| {
            self.facets.iter().any(|other| facet.is_alternative_to(*other) && other.fits(card, indexed, limit))
        };
        let (atk, def) = card.monster().map_or((None, None), |facts| (facts.atk, facts.def));
        let is_within = |(range, stat): (&Option<RangeInclusive<i32>>, Option<i32>)| {
            range.as_ref().is_none_or(|range| stat.is_some_and(|stat| range.contains(&stat)))
        };
        self.facets.iter().all(is_met) && [(&self.atk, atk), (&self.def, def)].into_iter().all(is_within)
    }
}

/// What is slow to work out about each card that a deck may hold. It serves the one pool that it was made from.
#[derive(Debug, Default)]
pub struct CardIndex(Vec<Indexed>);

#[derive(Debug)]
struct Indexed {
    def: DefId,
    /// Its `letters`.
    name: String,
    /// The `letters` of each word of its name, facts and text, with spaces between.
    words: String,
    /// Where its text begins in `words`.
    text_start: usize,
    categories: Vec<EffectCategory>,
    speeds: Vec<SpellSpeed>,
}

fn words_of(text: &str) -> Vec<String> {
    text.split_whitespace().map(letters).filter(|word| !word.is_empty()).collect()
}

impl CardIndex {
    pub fn new(pool: &Pool) -> Self {
        let cards: Vec<_> = pool.iter().filter(|(_, card)| !card.is_token()).collect();
        let index = |(def, card): (DefId, &Card)| {
            let card = &*card.in_passing();
            let attribute = card.monster().map(|facts| facts.attribute.to_string()).unwrap_or_default();
            let set = card.home.set().map_or("", |set| set.short());
            let facts = words_of(&format!("{} {attribute} {} {set}", card.name, card.type_line())).join(" ");
            Indexed {
                def,
                name: letters(card.name.as_str()),
                text_start: facts.len(),
                words: format!("{facts} {}", words_of(&card.text()).join(" ")),
                categories: EffectCategory::of(card),
                speeds: spell_speeds(card),
            }
        };
        Self(cards.into_par_iter().map(index).collect())
    }

    /// Names that start with the words come first, then names that hold them, then facts, then text. A passcode finds
    /// its card. If nothing holds the words, the nearest name is given.
    pub fn search(&self, query: &Query, pool: &Pool, limit: impl Fn(&Card) -> Limit) -> Vec<DefId> {
        let (typed, words) = (letters(&query.words), words_of(&query.words));
        let by_passcode: Vec<_> = typed.parse().into_iter().flat_map(|passcode| pool.numbered(passcode)).collect();
        let holds = |text: &str| words.iter().all(|word| text.contains(word.as_str()));
        let rank = |it: &Indexed| match () {
            () if it.name.starts_with(&typed) || by_passcode.contains(&it.def) => Some(0),
            () if holds(&it.name) => Some(1),
            () if holds(&it.words[..it.text_start]) => Some(2),
            () => holds(&it.words).then_some(3),
        };
        let mut found: Vec<_> = self.0.iter().filter_map(|it| Some((rank(it)?, it))).collect();
        if found.is_empty() {
            let nearest = NameIndex::new(pool).nearest(&query.words).map(|card| pool.namesake(card));
            found.extend(self.0.iter().filter(|it| Some(pool.namesake(it.def)) == nearest).map(|it| (0, it)));
        }
        found.retain(|(_, it)| query.admits(pool.card(it.def), it, &limit));
        found.sort_by_cached_key(|(rank, it)| (*rank, query.order.key(it.def, pool)));
        found.into_iter().map(|(_, it)| it.def).collect()
    }
}
