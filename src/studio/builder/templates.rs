//! Abilities to start from.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::card::{Ability, Card, Kind};
use crate::studio::Studio;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Template {
    pub title: String,
    about: String,
    /// "Monster", or words of a Spell or Trap's type line.
    #[serde(rename = "for")]
    suits: Vec<String>,
    abilities: Vec<Ability>,
}

pub(super) const SOURCE: &str = include_str!("templates.ron");
pub(super) static TEMPLATES: LazyLock<Vec<Template>> =
    LazyLock::new(|| crate::files::parse_ron("templates.ron", SOURCE).unwrap_or_default());

#[derive(Debug, Clone)]
pub struct Start {
    pub title: &'static str,
    pub about: &'static str,
    /// With the template's abilities, of which the main one has this index.
    pub card: Card,
    pub index: usize,
}

/// The templates that suit the chosen card.
pub fn starts(studio: &Studio) -> Vec<Start> {
    let Some(old) = studio.card() else { return Vec::new() };
    let sort = if matches!(old.kind, Kind::Monster(_)) { "Monster".to_owned() } else { old.type_line() };
    let known = studio.faults_of(old).len();
    let start = |template: &'static Template| {
        let mut card = old.clone();
        // An activation that does something takes the place of one that only plays the card.
        if template.abilities.iter().any(|ability| matches!(ability, Ability::Activate(_))) {
            card.abilities.retain(|ability| !ability.only_plays_the_card());
        }
        card.abilities.extend_from_slice(&template.abilities);
        Studio::settle(&mut card);
        let index = card.abilities.len().checked_sub(1)?;
        let is_sound = studio.faults_of(&card).len() <= known;
        is_sound.then_some(Start { title: &template.title, about: &template.about, card, index })
    };
    TEMPLATES.iter().filter(|it| it.suits.iter().any(|words| sort.contains(words))).filter_map(start).collect()
}
