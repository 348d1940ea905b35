//! The form in which a card file writes a card.

use serde::{Deserialize, Serialize};

use super::{
    Ability, Attribute, Card, Cards, Frame, Kind, MonsterFacts, MonsterType, Name, SpellKind, Trait, TrapKind,
    is_default,
};

/// How a file writes a printed "?".
const UNKNOWN: i32 = -1;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Entry {
    Monster {
        name: Name,
        passcode: u32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        other_passcodes: Vec<u32>,
        /// `Effect` if it has abilities or text and `Normal` if not, unless given.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        frame: Option<Frame>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        traits: Vec<Trait>,
        attribute: Attribute,
        #[serde(rename = "type")]
        monster_type: MonsterType,
        level: u8,
        atk: i32,
        def: i32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        materials: Vec<Cards>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        abilities: Vec<Ability>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        flavour: Option<String>,
    },
    Token {
        name: Name,
        attribute: Attribute,
        #[serde(rename = "type")]
        monster_type: MonsterType,
        level: u8,
        atk: i32,
        def: i32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        abilities: Vec<Ability>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        flavour: Option<String>,
    },
    Spell {
        name: Name,
        passcode: u32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        other_passcodes: Vec<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        kind: SpellKind,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        abilities: Vec<Ability>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        flavour: Option<String>,
    },
    Trap {
        name: Name,
        passcode: u32,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        other_passcodes: Vec<u32>,
        #[serde(default, skip_serializing_if = "is_default")]
        kind: TrapKind,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        abilities: Vec<Ability>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        text: Option<String>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        flavour: Option<String>,
    },
}

fn implied_frame(abilities: &[Ability], text: Option<&String>) -> Frame {
    if abilities.is_empty() && text.is_none() { Frame::Normal } else { Frame::Effect }
}

impl From<Entry> for Card {
    fn from(entry: Entry) -> Self {
        let printed = |stat: i32| (stat != UNKNOWN).then_some(stat);
        match entry {
            Entry::Monster {
                name,
                passcode,
                other_passcodes,
                frame,
                traits,
                attribute,
                monster_type,
                level,
                atk,
                def,
                materials,
                abilities,
                text,
                flavour,
            } => {
                let frame = frame.unwrap_or(implied_frame(&abilities, text.as_ref()));
                let (atk, def) = (printed(atk), printed(def));
                let kind = Kind::Monster(MonsterFacts { frame, traits, attribute, monster_type, level, atk, def });
                Self {
                    other_passcodes,
                    materials: materials.into(),
                    abilities: abilities.into(),
                    wording: text,
                    flavour,
                    ..Self::new(name, passcode, kind)
                }
            }
            Entry::Token { name, attribute, monster_type, level, atk, def, abilities, text, flavour } => {
                let (frame, traits, atk, def) = (Frame::Token, Vec::new(), printed(atk), printed(def));
                let kind = Kind::Monster(MonsterFacts { frame, traits, attribute, monster_type, level, atk, def });
                Self { abilities: abilities.into(), wording: text, flavour, ..Self::new(name, 0, kind) }
            }
            Entry::Spell { name, passcode, other_passcodes, kind, abilities, text, flavour } => Self {
                other_passcodes,
                abilities: abilities.into(),
                wording: text,
                flavour,
                ..Self::new(name, passcode, Kind::Spell(kind))
            },
            Entry::Trap { name, passcode, other_passcodes, kind, abilities, text, flavour } => Self {
                other_passcodes,
                abilities: abilities.into(),
                wording: text,
                flavour,
                ..Self::new(name, passcode, Kind::Trap(kind))
            },
        }
    }
}

impl From<Card> for Entry {
    fn from(card: Card) -> Self {
        let Card { name, passcode, other_passcodes, kind, materials, abilities, wording: text, flavour, .. } = card;
        let (materials, abilities) = (materials.to_vec(), abilities.to_vec());
        match kind {
            Kind::Spell(kind) => Self::Spell { name, passcode, other_passcodes, kind, abilities, text, flavour },
            Kind::Trap(kind) => Self::Trap { name, passcode, other_passcodes, kind, abilities, text, flavour },
            Kind::Monster(MonsterFacts { frame, traits, attribute, monster_type, level, atk, def }) => {
                let (atk, def) = (atk.unwrap_or(UNKNOWN), def.unwrap_or(UNKNOWN));
                if frame == Frame::Token {
                    return Self::Token { name, attribute, monster_type, level, atk, def, abilities, text, flavour };
                }
                let frame = Some(frame).filter(|frame| *frame != implied_frame(&abilities, text.as_ref()));
                Self::Monster {
                    name,
                    passcode,
                    other_passcodes,
                    frame,
                    traits,
                    attribute,
                    monster_type,
                    level,
                    atk,
                    def,
                    materials,
                    abilities,
                    text,
                    flavour,
                }
            }
        }
    }
}
