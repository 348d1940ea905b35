//! Finds every path in the sources that starts from `crate`, `super` or `self`. Code that only tests have is left out.

use std::path::Path;

/// Both are paths from the crate's root.
#[derive(Debug, PartialEq)]
pub struct Import {
    pub from: Vec<String>,
    pub to: Vec<String>,
}

pub fn imports_of_the_crate(root: &Path) -> Vec<Import> {
    let mut found = Vec::new();
    let mut waiting = vec![Vec::new()];
    while let Some(module) = waiting.pop() {
        let place = root.with_file_name(module.join("/"));
        let files = if module.is_empty() {
            vec![root.to_owned()]
        } else {
            vec![place.with_extension("rs"), place.join("mod.rs")]
        };
        let text = files.iter().find_map(|file| std::fs::read_to_string(file).ok());
        scan(&tokens(&text.unwrap_or_else(|| panic!("{files:?}"))), &module, &mut found, &mut waiting);
    }
    found
}

/// Words, `::` and single marks, without comments, strings and letters in quotes.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len());
        let past = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |at| from + at + end.len());
        let hashes = text[word..].len() - text[word..].trim_start_matches('#').len();
        let (length, is_code) = match first {
            '/' if text.starts_with("//") => (past(2, "\n"), false),
            '/' if text.starts_with("/*") => (past(2, "*/"), false),
            'r' | 'b' if matches!(&text[..word], "r" | "br") && text[word + hashes..].starts_with('"') => {
                (past(word + hashes + 1, &format!("\"{}", "#".repeat(hashes))), false)
            }
            '"' => (quoted(text, first), false),
            // Any other is a lifetime.
            '\'' if text[1..].starts_with('\\') || text.chars().nth(2) == Some('\'') => (quoted(text, first), false),
            ':' if text.starts_with("::") => (2, true),
            _ => (word.max(first.len_utf8()), !first.is_whitespace()),
        };
        found.extend(is_code.then_some(&text[..length]));
        text = &text[length..];
    }
    found
}

fn quoted(text: &str, quote: char) -> usize {
    let mut is_escaped = true;
    let is_the_end = |letter| {
        let was_escaped = is_escaped;
        is_escaped = !was_escaped && letter == '\\';
        !was_escaped && letter == quote
    };
    text.find(is_the_end).map_or(text.len(), |at| at + 1)
}

/// The length of the first item or statement: up to its `;`, or to the end of its braces.
fn item_length(tokens: &[&str]) -> usize {
    let mut depth = 0;
    let is_the_end = |token: &&str| {
        depth += i32::from(["(", "[", "{"].contains(token)) - i32::from([")", "]", "}"].contains(token));
        depth < 0 || depth == 0 && [";", "}"].contains(token)
    };
    tokens.iter().position(is_the_end).map_or(tokens.len(), |at| at + 1)
}

/// Adds the modules that have files of their own to `declared`.
fn scan(mut tokens: &[&str], module: &[String], found: &mut Vec<Import>, declared: &mut Vec<Vec<String>>) {
    while !tokens.is_empty() {
        let length = match tokens {
            ["#", "[", "cfg", "(", "test", ")", "]", ..] | ["#", "[", "test", "]", ..] => item_length(tokens),
            ["pub", "(", ..] => tokens.iter().position(|token| *token == ")").unwrap_or(1),
            ["mod", name, end, ..] => {
                let (inner, length) = ([module, &[(*name).to_owned()]].concat(), item_length(tokens));
                if *end == ";" {
                    declared.push(inner)
                } else {
                    scan(&tokens[3..length], &inner, found, declared)
                }
                length
            }
            ["crate" | "super" | "self", "::", ..] => {
                follow(tokens, module.to_vec(), &mut |to| found.push(Import { from: module.to_vec(), to }))
            }
            _ => 1,
        };
        tokens = &tokens[length..];
    }
}

/// Gives each end of a path that may branch, and the number of its tokens.
fn follow(tokens: &[&str], mut path: Vec<String>, end: &mut dyn FnMut(Vec<String>)) -> usize {
    match tokens[0] {
        "{" => {
            let mut at = 1;
            while tokens[at] != "}" {
                at += match tokens[at] {
                    "," => 1,
                    "as" => 2,
                    _ => follow(&tokens[at..], path.clone(), end),
                };
            }
            return at + 1;
        }
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "self" => {}
        name => path.push(name.to_owned()),
    }
    match tokens {
        [_, "::", next, ..] if *next != "<" => 2 + follow(&tokens[2..], path, end),
        _ => {
            end(path);
            1
        }
    }
}

#[test]
fn a_path_is_found_however_it_is_written() {
    let text = r##"
        // use crate::comment;
        use super::{super::a::{self, B as C}, d::*};
        pub(in crate::x) fn f<'a>(_: &'a str) { crate::e::<u8>('"', "\"crate::string", r#"" crate::raw"#); }
        #[cfg(test)]
        mod tests { use crate::only_tested; }
        mod inline { use self::super::super::g; }
        mod apart;
    "##;
    let (mut found, mut declared) = (Vec::new(), Vec::new());
    scan(&tokens(text), &["x", "y", "z"].map(str::to_owned), &mut found, &mut declared);
    let paths: Vec<_> = found.iter().map(|import| import.to.join("::")).collect();
    assert_eq!(paths, ["x::a", "x::a::B", "x::y::d::*", "e", "x::y::g"]);
    assert_eq!(declared, [["x", "y", "z", "apart"]]);
}
