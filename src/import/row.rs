//! One row of a spreadsheet as the text of a card.

use serde::de::DeserializeOwned;

use super::table::{Column, Row};
use crate::card::{Ability, Attribute, Cards, Frame, MonsterType, SpellKind, Trait, TrapKind, migrate};
use crate::files::{self, excerpt};

const MOST_WORDS: usize = 40;

pub struct Entry {
    pub source: String,
    /// The row promises an effect and gives no abilities.
    pub lacks_abilities: bool,
}

/// The words of a row's kind, Type and Attribute, from which each fact takes its own.
struct Words(Vec<String>);

impl Words {
    fn of(row: &Row) -> Self {
        let words = row.cells(Column::Class).flat_map(|cell| cell.split(|c: char| !c.is_alphanumeric()));
        let mut words: Vec<_> = words.filter(|word| !word.is_empty()).take(MOST_WORDS).map(capitalised).collect();
        words.retain(|word| word != "Card");
        Self(words)
    }

    fn has(&mut self, wanted: &str) -> bool {
        let before = self.0.len();
        self.0.retain(|word| word != wanted);
        self.0.len() < before
    }

    /// Two words, as in "Winged Beast", are tried before one.
    fn take<T: DeserializeOwned + PartialEq>(&mut self) -> Option<T> {
        let read = |words: &[String]| files::parse_ron::<T>("", &words.concat()).ok();
        let (length, (at, value)) = [2, 1].into_iter().find_map(|length| {
            Some((length, self.0.windows(length).enumerate().find_map(|(at, words)| Some((at, read(words)?)))?))
        })?;
        self.0.drain(at..at + length);
        self.0.retain(|word| read(std::slice::from_ref(word)).is_none_or(|again| again != value));
        Some(value)
    }

    fn finish(self, kind: &str) -> Result<(), String> {
        match self.0.is_empty() {
            true => Ok(()),
            false => Err(format!(
                "\"{}\" is unknown, or does not go with the rest of this {kind}",
                excerpt(&self.0.join(" "))
            )),
        }
    }
}

/// `DARK` and `dark` become `Dark`, and `QuickPlay` stays.
fn capitalised(word: &str) -> String {
    let (first, rest) = word.split_at(word.chars().next().map_or(0, char::len_utf8));
    first.to_uppercase() + &if rest.contains(char::is_lowercase) { rest.to_owned() } else { rest.to_lowercase() }
}

/// As spreadsheets write whole numbers: `1800`, `1,800`, `1.800`, `1 800`, `1800.0` or `1.80E+03`.
fn number(heading: &str, cell: &str) -> Result<u32, String> {
    let number = if cell.contains(['E', 'e']) { scientific(cell) } else { grouped(cell) };
    number.ok_or_else(|| format!("its {heading} is \"{}\", which is not a whole number from 0", excerpt(cell)))
}

fn grouped(cell: &str) -> Option<u32> {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|end| cell.strip_suffix(end)).unwrap_or(cell);
    let groups: Vec<_> = whole.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']).collect();
    groups.concat().parse().ok().filter(|_| groups.iter().skip(1).all(|group| group.len() == 3))
}

fn scientific(cell: &str) -> Option<u32> {
    let value: f64 = cell.replace(',', ".").parse().ok()?;
    Some(value as u32).filter(|&whole| f64::from(whole) == value)
}

/// A narrow column rounds a passcode to `9.12E+07`, which would be another card's.
pub fn passcode(cell: &str) -> Result<u32, String> {
    let passcode = number("passcode", cell)?;
    let written = cell.chars().take_while(|c| !matches!(c, 'E' | 'e')).filter(char::is_ascii_digit).count();
    if written < passcode.to_string().len() {
        return Err(format!("its passcode is \"{cell}\", which has lost digits; format the column as text"));
    }
    Ok(passcode)
}

fn required<'a>(row: &'a Row, column: Column, heading: &str) -> Result<&'a str, String> {
    row.cell(column).ok_or_else(|| format!("a monster needs its {heading}"))
}

fn stat(row: &Row, column: Column, heading: &str) -> Result<i64, String> {
    match required(row, column, heading)? {
        "?" => Ok(-1),
        cell => number(heading, cell).map(i64::from),
    }
}

/// A field whose cells are in the card language, with or without square brackets. Each is parsed by itself first, so
/// that it cannot reach outside its field.
fn listed<T: DeserializeOwned>(row: &Row, column: Column, field: &str) -> Result<Option<String>, String> {
    let mut lists = Vec::new();
    for cell in row.cells(column) {
        // Spreadsheets curl quotes as they are typed.
        let cell = migrate::from_version_1(&cell.replace(['“', '”'], "\"")).into_owned();
        let list = if cell.starts_with('[') { cell } else { format!("[{cell}\n]") };
        files::parse_ron::<Vec<T>>("", &list).map_err(|error| format!("in its {field}: {}", error.cause))?;
        let (list, last_notes) = before_comments(&list);
        let (items, notes) = before_comments(list.get(1..list.len() - 1).unwrap_or_default());
        lists.push((items.trim_end_matches(',').to_owned(), format!("{notes} {last_notes}")));
    }
    let items: Vec<_> = lists.iter().map(|(items, _)| items.as_str()).filter(|items| !items.is_empty()).collect();
    let notes = lists.iter().map(|(_, notes)| notes.trim()).filter(|notes| !notes.is_empty());
    let notes: String = notes.map(|notes| format!(" {notes}\n")).collect();
    Ok((!lists.is_empty()).then(|| format!("{field}: [{}{notes}]", items.join(", "))))
}

/// The text, and the comments that end it.
fn before_comments(text: &str) -> (&str, &str) {
    let mut code = text.trim_end();
    for comment in files::comments(text).collect::<Vec<_>>().into_iter().rev() {
        let Some(before) = code.strip_suffix(comment.trim_end()) else { break };
        code = before.trim_end();
    }
    text.split_at(code.len())
}

pub fn entry(row: &Row, name: &str, passcode: u32) -> Result<Entry, String> {
    let mut words = Words::of(row);
    let abilities = listed::<Ability>(row, Column::Abilities, "abilities")?;
    let bare = abilities.is_none();
    let (kind, facts, has_effect) = if words.has("Spell") | words.has("Magic") {
        ("Spell", format!("kind: {:?}", words.take::<SpellKind>().unwrap_or_default()), true)
    } else if words.has("Trap") {
        ("Trap", format!("kind: {:?}", words.take::<TrapKind>().unwrap_or_default()), true)
    } else {
        monster(row, &mut words)?
    };
    words.finish(kind)?;

    let quoted = |text: &str| ron::to_string(text).map_err(|error| error.to_string());
    let name = quoted(name)?;
    let identity =
        if kind == "Token" { format!("name: {name}") } else { format!("name: {name}, passcode: {passcode}") };
    let mut prose: Vec<_> = row.cells(Column::Text).flat_map(str::lines).map(str::trim).collect();
    let mut flavour: Vec<_> = row.cells(Column::Flavour).flat_map(str::lines).map(str::trim).collect();
    if bare && !has_effect {
        flavour.splice(0..0, std::mem::take(&mut prose));
    }
    let field = |field: &str, lines: &[&str]| {
        (!lines.is_empty()).then(|| quoted(&lines.join("\n")).map(|text| format!("{field}: {text}"))).transpose()
    };
    // Beside abilities, whose own text is printed, prose is only a note.
    let text = if bare { field("text", &std::mem::take(&mut prose))? } else { None };
    let activation = matches!(kind, "Spell" | "Trap").then(|| "abilities: [Activate()]".to_owned());
    let fields = [identity, facts].into_iter().chain(listed::<Cards>(row, Column::Materials, "materials")?);
    let fields = fields.chain(abilities.or(text).or(activation)).chain(field("flavour", &flavour)?);
    let fields: String = fields.map(|field| format!("            {field},\n")).collect();
    let notes = prose.iter().map(|line| format!("        // {line}\n"));
    let source = format!("{}        {kind}(\n{fields}        )", notes.collect::<String>());
    Ok(Entry { source, lacks_abilities: bare && has_effect })
}

/// The entry's word, its facts, and whether it should have an effect.
fn monster(row: &Row, words: &mut Words) -> Result<(&'static str, String, bool), String> {
    words.has("Monster");
    let (effect, normal) = (words.has("Effect"), words.has("Normal"));
    let frame = words.take::<Frame>().or(effect.then_some(Frame::Effect)).or(normal.then_some(Frame::Normal));
    let traits: Vec<Trait> = std::iter::from_fn(|| words.take()).collect();
    let (attribute, monster_type) = (words.take::<Attribute>(), words.take::<MonsterType>());
    let (Some(attribute), Some(monster_type)) = (attribute, monster_type) else {
        Words(std::mem::take(&mut words.0)).finish("Monster")?;
        return Err("it needs to say Spell or Trap, or else give a monster's Attribute and Type".to_owned());
    };
    let level = number("Level", required(row, Column::Level, "Level")?)?;
    let level = u8::try_from(level).map_err(|_| format!("its Level is {level}, which is too high"))?;
    let (atk, def) = (stat(row, Column::Atk, "ATK")?, stat(row, Column::Def, "DEF")?);
    let mut facts = format!("attribute: {attribute:?}, type: {monster_type:?}, level: {level}, atk: {atk}, def: {def}");
    if frame == Some(Frame::Token) {
        return Ok(("Token", facts, false));
    }
    facts.extend(frame.map(|frame| format!(", frame: {frame:?}")));
    facts.extend((!traits.is_empty()).then(|| format!(", traits: {traits:?}")));
    // A Normal Monster's text is flavour.
    Ok(("Monster", facts, effect || (!normal && row.cell(Column::Text).is_some())))
}
