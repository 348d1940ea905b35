//! Rules text, printed from a card's abilities as `condition: cost; effect`, so that it is true of what the card does.
//!
//! A `Writer` turns each word of the card language into the parts of `grammar`, and these are printed once, at the
//! end. To word a new form, build its clause with `say!`: a verb goes through `order` or `Phrase::does`, so that it
//! takes its person, number and tense from the sentence, and a player through `player` or `whose`.

mod ability;
mod actor;
mod battle;
mod bond;
mod branch;
mod cards;
mod change;
mod clause;
mod condition;
mod constituent;
mod cost;
mod count;
mod doing;
mod effect;
pub(crate) mod english;
mod event;
mod facts;
mod filter;
mod grammar;
mod grant;
mod handling;
mod head;
mod history;
mod later;
mod link;
mod logic;
mod modifier;
mod movement;
mod needs;
mod noun;
mod opening;
mod pick;
mod place;
mod player;
mod saying;
mod sequence;
#[cfg(test)]
mod snapshot;
mod such;
mod summon;
mod terms;
#[cfg(test)]
mod tests;
mod value;
mod writer;

use super::{Ability, Card, Frame, Grant, MonsterFacts, Trait};
use ability::Line;
use grammar::Joint::{And, Colon, Comma, Stop};
use grammar::{Text, joined, say, sentence, words};
use writer::Writer;

const GEMINI: &str = "Gemini: a Normal Monster on the field and in the Graveyard. Normal Summon it again while it is \
                      face-up to give it its effects.";
const TOKEN: &str = "A Token: it vanishes when it leaves the field.";

impl Card {
    /// The rules text: a line for the materials, one for each ability that has something to say, and, for a card
    /// in a `Pool`, one for each token that it makes.
    pub fn text(&self) -> String {
        let materials = self.materials.iter().map(|pick| Writer::new(self).material(pick));
        let gemini = self.has_trait(Trait::Gemini).then_some(GEMINI);
        let token = (self.frame() == Some(Frame::Token)).then_some(TOKEN);
        let mut lines = vec![joined(materials, "+"), say![gemini], say![token]];
        let spoken = self.abilities.iter().filter(|ability| !ability.only_plays_the_card());
        lines.extend(sharing_provisos(&spoken.map(|ability| Writer::new(self).line(ability)).collect::<Vec<_>>()));
        lines.extend(self.tokens.iter().filter_map(|token| token.in_passing().as_reminder()));
        lines.iter().filter(|line| !line.is_empty()).map(Text::to_string).collect::<Vec<_>>().join("\n")
    }

    /// A token's facts and abilities, on one line of the card that makes it.
    fn as_reminder(&self) -> Option<Text> {
        let MonsterFacts { level, attribute, monster_type, atk, def, .. } = self.monster()?;
        let [atk, def] = [atk, def].map(|stat| stat.map_or(say!["?"], |stat| say![stat]));
        let facts = say!["Level", level, attribute, monster_type, Comma, atk, "ATK", And, def, "DEF", Stop];
        let abilities = words(self.abilities.iter().map(|ability| Writer::new(self).ability(ability)));
        Some(say![self.name.as_str(), Colon, facts, abilities])
    }

    /// The text of one ability, counted from 0. It is empty if there is no such ability.
    pub fn ability_text(&self, index: usize) -> String {
        self.abilities.get(index).map(|ability| Writer::new(self).ability(ability).to_string()).unwrap_or_default()
    }

    /// The text of one of an ability's `options`, both counted from 0. It is empty if there is no such option.
    pub fn option_text(&self, index: usize, option: usize) -> String {
        let Some(action) = self.abilities.get(index).and_then(Ability::action) else { return String::new() };
        action
            .options
            .get(option)
            .map(|option| Writer::new(self).option_of(action, option).to_string())
            .unwrap_or_default()
    }
}

impl Grant {
    /// What it does to a card or player under it, and for how long: "Gains 500 ATK until the End Phase."
    pub fn summary(&self) -> String {
        sentence(Writer::default().summary(self)).to_string()
    }
}

/// Where abilities in a row all close with the same "This works only while …", it is said once, after the last.
fn sharing_provisos(lines: &[Line]) -> Vec<Text> {
    let runs = lines.chunk_by(|a, b| !a.proviso.is_empty() && a.proviso == b.proviso);
    let shared = runs.flat_map(|run| {
        run.iter().zip(1_usize..).map(|(line, number)| match number {
            _ if number < run.len() => line.body.clone(),
            1 => line.text(),
            _ => say![line.body, sentence(say!["these", number, "effects work only", line.proviso])],
        })
    });
    shared.collect()
}
