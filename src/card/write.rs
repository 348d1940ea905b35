//! Writes cards as a card file that reads as if a person had typed it: defaults left out, and lines filled to a width.

use std::fmt::Write;

use super::{Card, load};
use crate::files::ron_options;

const WIDTH: usize = 120;
const INDENT: usize = 4;

/// The text of a card file. `name` is the set's.
pub fn file<'a>(name: &str, cards: impl IntoIterator<Item = &'a Card>) -> Result<String, ron::Error> {
    let mut text = format!("(\n    version: {},\n    name: {},\n    cards: [\n", load::VERSION, ron::to_string(name)?);
    for card in cards {
        let compact = ron_options().to_string(card)?;
        text.push_str("        ");
        Node::read(&mut compact.as_str()).write_broken(&mut text, 2 * INDENT);
        text.push_str(",\n");
    }
    Ok(text + "    ],\n)\n")
}

/// A value with the field that it fills, such as `effect: Draw`, and what its brackets hold.
struct Node {
    head: String,
    brackets: Option<(char, char, Vec<Node>)>,
}

impl Node {
    /// Takes one value from RON that has no spaces or comments.
    fn read(rest: &mut &str) -> Self {
        let (mut head, mut quoted, mut escaped) = (String::new(), false, false);
        while let Some(next) = rest.chars().next().filter(|next| quoted || !"()[],".contains(*next)) {
            *rest = &rest[next.len_utf8()..];
            head.push(next);
            head.extend((next == ':' && !quoted).then_some(' '));
            quoted ^= next == '"' && !escaped;
            escaped = next == '\\' && !escaped;
        }
        let Some((open, close)) = [('(', ')'), ('[', ']')].into_iter().find(|(open, _)| rest.starts_with(*open)) else {
            return Self { head, brackets: None };
        };
        *rest = &rest[1..];
        let mut inner = Vec::new();
        while !rest.is_empty() && !rest.starts_with(close) {
            inner.push(Self::read(rest));
            *rest = rest.strip_prefix(',').unwrap_or(rest);
        }
        *rest = rest.get(1..).unwrap_or_default();
        Self { head, brackets: Some((open, close, inner)) }
    }

    fn flat(&self) -> String {
        let Some((open, close, inner)) = &self.brackets else { return self.head.clone() };
        format!("{}{open}{}{close}", self.head, inner.iter().map(Self::flat).collect::<Vec<_>>().join(", "))
    }

    /// Whether it is a card's fact or an ability's switch, several of which share a line.
    fn is_small(&self) -> bool {
        let is_word = self.brackets.is_none() && !self.head.starts_with("text:") && !self.head.starts_with("flavour:");
        is_word || self.head.starts_with("traits:") || self.head.starts_with("other_passcodes:")
    }

    fn write(&self, text: &mut String, indent: usize) {
        let flat = self.flat();
        let lists_abilities = self.head.starts_with("abilities:") && self.brackets.iter().any(|it| it.2.len() > 1);
        if indent + flat.chars().count() < WIDTH && !lists_abilities {
            text.push_str(&flat);
        } else {
            self.write_broken(text, indent);
        }
    }

    fn write_broken(&self, text: &mut String, indent: usize) {
        text.push_str(&self.head);
        let Some((open, close, inner)) = &self.brackets else { return };
        text.push(*open);
        match inner.as_slice() {
            // `And([` stays together, and closes as `])`.
            [only] if only.head.is_empty() && only.brackets.is_some() => only.write_broken(text, indent),
            _ => {
                let mut line = WIDTH;
                for part in inner {
                    let length = part.flat().chars().count() + 2;
                    if part.is_small() && line + length <= WIDTH && !part.head.starts_with("attribute:") {
                        text.push(' ');
                    } else {
                        line = indent + INDENT;
                        _ = write!(text, "\n{:line$}", "");
                    }
                    part.write(text, indent + INDENT);
                    text.push(',');
                    line = if part.is_small() { line + length } else { WIDTH };
                }
                _ = write!(text, "\n{:indent$}", "");
            }
        }
        text.push(*close);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::check_cards;

    fn read(text: &str) -> Vec<Card> {
        load::parse("cards.ron", text).unwrap().into_iter().map(|written| written.card).collect()
    }

    #[test]
    fn every_built_in_card_reads_back_the_same() {
        let pool = check_cards(&Default::default(), &[]).pool;
        let cards: Vec<_> = pool.iter().map(|(_, card)| card.as_written()).collect();
        let back = read(&file("All", &cards).unwrap());
        assert_eq!(back.len(), cards.len());
        cards.iter().zip(&back).for_each(|(card, back)| assert_eq!(card, back));
    }

    #[test]
    fn a_tidy_file_is_written_as_it_was_read() {
        let tidy = include_str!("../../tests/samples/set/cards.ron").replace("\r\n", "\n");
        let tidy = crate::card::migrate::from_version_1(&tidy).replace("version: 1", "version: 2");
        assert_eq!(file("Lanterns", &read(&tidy)).unwrap(), tidy);
    }

    #[test]
    fn text_that_looks_like_ron_stays_text() {
        let mut card = read("Spell(name: \"A\", passcode: 1, text: \"\")").remove(0);
        card.name = "Next, \"to:This\" ([\\".to_owned().into();
        card.wording = Some("effect:Nothing)\n// é\\\"".to_owned());
        assert_eq!(read(&file("\"", [&card]).unwrap()), [card]);
    }
}
