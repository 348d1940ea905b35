//! Writes a layout as a person would: a layer to a line, with nothing that has its default value.

use serde::Serialize;

use super::VERSION;
use super::layout::Layout;
use crate::files::ron_options;

const WIDEST_LINE: usize = 120;

impl Layout {
    /// Palettes that it borrowed are written out, so the text needs no other layout.
    pub fn to_ron(&self) -> String {
        let mut text = format!("{}(\n    version: {VERSION},\n", self.heading);
        if self.compact_on_mat {
            text += "    compact_on_mat: true,\n";
        }
        if !self.palettes.is_empty() {
            text += &list("palettes", &self.palettes);
        }
        text + &list("layers", &self.layers) + ")\n"
    }
}

fn list(field: &str, items: &[impl Serialize]) -> String {
    let style = || ron::ser::PrettyConfig::new().depth_limit(0);
    // These types hold only numbers, strings and words, which RON can always write.
    let items = items.iter().filter_map(|item| ron_options().to_string_pretty(item, style()).ok());
    format!("    {field}: [\n{}    ],\n", items.map(|item| folded(&item)).collect::<String>())
}

/// Drops each `.0`, and breaks a long item between its fields, or between those of what it draws.
fn folded(item: &str) -> String {
    let (mut pieces, mut piece) = (Vec::new(), String::new());
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    for letter in item.chars() {
        let is_long = piece.len() > WIDEST_LINE * 2 / 3 && piece.ends_with("),");
        match letter {
            _ if in_string => (in_string, escaped) = (escaped || letter != '"', !escaped && letter == '\\'),
            '"' => in_string = true,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' | ',' => {
                depth -= i32::from(letter != ',');
                piece.truncate(piece.strip_suffix(".0").map_or(piece.len(), str::len));
            }
            ' ' if piece.ends_with(',') && (depth == 1 || depth == 2 && !piece.starts_with("at: ") || is_long) => {
                pieces.push(std::mem::take(&mut piece));
                continue;
            }
            _ => {}
        }
        piece.push(letter);
    }
    pieces.push(piece + ",");
    let mut lines: Vec<String> = Vec::new();
    for piece in pieces {
        match lines.last_mut() {
            Some(line) if line.len() + piece.len() < WIDEST_LINE => *line += &format!(" {piece}"),
            Some(_) => lines.push(format!("            {piece}")),
            None => lines.push(format!("        {piece}")),
        }
    }
    lines.join("\n") + "\n"
}
