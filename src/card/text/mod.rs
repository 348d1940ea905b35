//! Rules text, printed from a card's abilities as `condition: cost; effect`, so that it is true of what the card does.

mod ability;
mod bond;
mod cards;
mod clause;
mod condition;
mod count;
mod effect;
pub(crate) mod english;
mod event;
mod facts;
mod grant;
mod later;
mod link;
mod modifier;
mod movement;
mod needs;
mod noun;
mod opening;
mod piece;
mod player;
#[cfg(test)]
mod snapshot;
mod such;
mod terms;
#[cfg(test)]
mod tests;
mod value;
mod writer;

use super::{Ability, Card, Frame, Grant, MonsterFacts, Trait};
use english::{sentence, words};
use writer::Writer;

const GEMINI: &str = "Gemini: a Normal Monster on the field and in the Graveyard. Normal Summon it again while it is \
                      face-up to give it its effects.";
const TOKEN: &str = "A Token: it vanishes when it leaves the field.";

impl Card {
    /// The rules text: a line for the materials, one for each ability that has something to say, and, for a card
    /// in a `Pool`, one for each token that it makes.
    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        if !self.materials.is_empty() {
            let materials: Vec<_> = self.materials.iter().map(|pick| Writer::new(self).material(pick)).collect();
            lines.push(materials.join(" + "));
        }
        if self.has_trait(Trait::Gemini) {
            lines.push(GEMINI.to_owned());
        }
        if self.frame() == Some(Frame::Token) {
            lines.push(TOKEN.to_owned());
        }
        let spoken = self.abilities.iter().filter(|ability| !is_bare_activation(ability));
        lines.extend(sharing_provisos(spoken.map(|ability| Writer::new(self).ability(ability)).collect()));
        lines.extend(self.tokens.iter().filter_map(|token| token.in_passing().as_reminder()));
        lines.join("\n")
    }

    /// A token's facts and abilities, on one line of the card that makes it.
    fn as_reminder(&self) -> Option<String> {
        let MonsterFacts { level, attribute, monster_type, atk, def, .. } = self.monster()?;
        let [atk, def] = [atk, def].map(|stat| stat.map_or("?".to_owned(), |stat| stat.to_string()));
        let facts = format!("{}: Level {level} {attribute} {monster_type}, {atk} ATK and {def} DEF.", self.name);
        Some(words(std::iter::once(facts).chain((0..self.abilities.len()).map(|index| self.ability_text(index)))))
    }

    /// The text of one ability, counted from 0. It is empty if there is no such ability.
    pub fn ability_text(&self, index: usize) -> String {
        self.abilities.get(index).map(|ability| Writer::new(self).ability(ability)).unwrap_or_default()
    }

    /// The text of one of an ability's `options`, both counted from 0. It is empty if there is no such option.
    pub fn option_text(&self, index: usize, option: usize) -> String {
        let Some(action) = self.abilities.get(index).and_then(Ability::action) else { return String::new() };
        action.options.get(option).map(|option| Writer::new(self).option_of(action, option)).unwrap_or_default()
    }
}

impl Grant {
    /// What it does to a card or player under it, and for how long: "Gains 500 ATK until the End Phase."
    pub fn summary(&self) -> String {
        sentence(&Writer::default().summary(self))
    }
}

/// Whether it only lets the card be played, which goes without saying on the card itself.
fn is_bare_activation(ability: &Ability) -> bool {
    matches!(ability, Ability::Activate(action) if **action == super::Action::default())
}

/// Where abilities in a row all close with the same "This works only while …", it is said once, after the last.
fn sharing_provisos(lines: Vec<String>) -> Vec<String> {
    fn split(line: &str) -> Option<(&str, &str)> {
        line.split_once(" This works only while ")
            .filter(|(rest, proviso)| !rest.contains('•') && !proviso.contains(". "))
    }
    let runs = lines.chunk_by(|a, b| split(a).zip(split(b)).is_some_and(|(a, b)| a.1 == b.1));
    let shared = runs.flat_map(|run| {
        run.iter().zip(1..).map(|(line, number)| match split(line) {
            Some((rest, _)) if number < run.len() => rest.to_owned(),
            Some((rest, proviso)) if number > 1 => format!("{rest} These {number} effects work only while {proviso}"),
            _ => line.clone(),
        })
    });
    shared.collect()
}
