//! Joins a line's tokens into phrases, and tells a card's name from a longer one that merely holds it.

use std::ops::Range;

use super::tokens::{self, Kind, Token};
use super::words::{self, Heading};
use crate::deck::NameIndex;
use crate::deck::names::is_title;

/// How firmly two fragments are parted.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Gap {
    Space,
    /// Punctuation that names have within them, as in `Jinzo - Returner`.
    Joint,
    /// Before another card, or within a name.
    Comma,
    Wall,
}

#[derive(Clone)]
pub(super) struct Fragment {
    pub kind: Kind,
    pub span: Range<usize>,
    /// Before it.
    pub gap: Gap,
    /// Where the brackets or the comment that it is in begin.
    aside: Option<usize>,
    /// It is text with a known name in it.
    pub holds_a_name: bool,
}

impl Fragment {
    pub fn is_name(&self) -> bool {
        matches!(self.kind, Kind::Name(_))
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::Times(_))
    }

    pub fn is_text(&self) -> bool {
        self.kind == Kind::Text
    }

    pub fn text<'a>(&self, line: &'a str) -> &'a str {
        &line[self.span.clone()]
    }
}

pub(super) fn read(line: &str, names: &NameIndex) -> Vec<Fragment> {
    let phrases = phrases(line, placed(line, tokens::read(line, names)));
    without_asides(line, lengthened(line, phrases))
}

fn gap(between: &str) -> Gap {
    let marks: String = between.chars().filter(|c| !c.is_whitespace() && !"*_`\\".contains(*c)).collect();
    match marks.as_str() {
        _ if between.contains('\t') || between.contains("   ") => Gap::Wall,
        "" => Gap::Space,
        "," | ".," | "!," if between.contains(", ") => Gap::Comma,
        "--" | "//" | "\"\"" => Gap::Wall,
        _ if marks.chars().all(|c| "-‐‑–—/:&#.!?'’‘\"“”".contains(c)) => Gap::Joint,
        _ => Gap::Wall,
    }
}

/// Gives each token its gap, and its place in or out of brackets.
fn placed(line: &str, tokens: Vec<Token>) -> Vec<Fragment> {
    let last_closing = line.rfind([')', ']', '}']).unwrap_or(0);
    let (mut fragments, mut depth, mut opened, mut comment) = (Vec::<Fragment>::new(), 0_usize, 0, None);
    for Token { kind, span } in tokens {
        let start = fragments.last().map_or(0, |last| last.span.end);
        let between = &line[start..span.start];
        for (at, c) in between.char_indices() {
            match c {
                '(' | '[' | '{' if start + at < last_closing => {
                    (opened, depth) = (if depth == 0 { start + at } else { opened }, depth + 1);
                }
                ')' | ']' | '}' => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        if start > 0 && [" // ", " # ", " -- ", " <-"].iter().any(|mark| between.contains(mark))
            || between.ends_with(" //")
        {
            comment = comment.or(Some(start));
        }
        let aside = comment.or((depth > 0).then_some(opened));
        let is_walled = fragments.last().is_none_or(|last| last.aside != aside || last.kind == Kind::Decoration);
        let gap = if is_walled || kind == Kind::Decoration { Gap::Wall } else { gap(between) };
        fragments.push(Fragment { kind, span, gap, aside, holds_a_name: false });
    }
    fragments
}

/// Makes one fragment of words that run on, and finds the headings and notes among those.
fn phrases(line: &str, fragments: Vec<Fragment>) -> Vec<Fragment> {
    let mut phrases = Vec::<Fragment>::new();
    for fragment in fragments {
        let runs_on = |last: &Fragment| {
            let between = &line[last.span.end..fragment.span.start];
            fragment.gap == Gap::Space
                || fragment.gap == Gap::Joint && (!between.contains([' ', ':']) || between.contains('&'))
        };
        match phrases.last_mut() {
            Some(last) if last.is_text() && fragment.is_text() && runs_on(last) => last.span.end = fragment.span.end,
            _ => phrases.push(fragment),
        }
    }
    for at in 0..phrases.len() {
        let (fragment, before, next) = (&phrases[at], at.checked_sub(1).map(|at| &phrases[at]), phrases.get(at + 1));
        if !fragment.is_text() {
            continue;
        }
        let text = fragment.text(line);
        let leads_a_name = next.is_some_and(|next| next.is_name() && next.gap == Gap::Space);
        let trails_a_name = before.is_some_and(Fragment::is_name) && fragment.gap == Gap::Space;
        let is_a_conjunction = text == "and"
            && (fragment.gap == Gap::Comma
                || before.is_some_and(Fragment::is_number)
                || next.is_some_and(Fragment::is_number));
        phrases[at].kind = match words::heading(text) {
            _ if is_a_conjunction => Kind::Decoration,
            Some(heading @ Heading::Begins(_)) if text.to_lowercase().ends_with(" deck") => Kind::Heading(heading),
            _ if leads_a_name && !words::marks_one_line(text) => continue,
            Some(heading @ Heading::Begins(_)) if !text.to_lowercase().ends_with("1st ed") => Kind::Heading(heading),
            _ if trails_a_name && !words::ends_a_note(text) => continue,
            Some(heading @ Heading::Part(_)) => Kind::Heading(heading),
            // One letter, as in `B.E.S.`, is part of a name.
            Some(Heading::Total) if text.len() > 3 => Kind::Heading(Heading::Total),
            _ if words::is_note(text) => Kind::Decoration,
            _ => continue,
        };
    }
    phrases
}

/// A name that runs on into other words is part of a longer name, which is not known.
fn lengthened(line: &str, fragments: Vec<Fragment>) -> Vec<Fragment> {
    let mut joined = Vec::<Fragment>::new();
    let is_words = |fragment: &Fragment| fragment.is_name() || fragment.is_text();
    for fragment in fragments {
        let runs_on = |last: &Fragment| {
            let (text, between) = (fragment.text(line), &line[last.span.end..fragment.span.start]);
            // Someone who gives a name its capitals would give them to the rest of it.
            let is_a_remark = last.is_name()
                && fragment.is_text()
                && between.contains(' ')
                && last.text(line).contains(char::is_uppercase)
                && text.contains(' ')
                && !is_title(&format!("A {text}"));
            match fragment.gap {
                Gap::Space => true,
                Gap::Joint => !is_a_remark,
                Gap::Comma => !(is_a_remark || last.is_name() && fragment.is_name()),
                Gap::Wall => false,
            }
        };
        let from = match &joined[..] {
            [.., last] if is_words(last) && is_words(&fragment) && runs_on(last) => Some(joined.len() - 1),
            // `Skyscraper 2 - Hero City`, `Factory of 10 Machines`.
            [.., last, number @ Fragment { kind: Kind::Number(_), gap: Gap::Space, .. }]
                if last.is_name() && fragment.is_text() && fragment.gap == Gap::Joint && runs_on(number) =>
            {
                Some(joined.len() - 2)
            }
            _ => None,
        };
        match from {
            Some(from) => {
                joined.truncate(from + 1);
                let last = &mut joined[from];
                last.holds_a_name |= last.is_name() || fragment.is_name();
                (last.kind, last.span.end) = (Kind::Text, fragment.span.end);
            }
            None => joined.push(fragment),
        }
    }
    joined
}

/// Keeps of each bracket and comment only a count, a passcode or a section, unless the card itself is in it.
fn without_asides(line: &str, fragments: Vec<Fragment>) -> Vec<Fragment> {
    let outside = |is_one: &dyn Fn(&Fragment) -> bool| {
        fragments.iter().any(|fragment| fragment.aside.is_none() && is_one(fragment))
    };
    let has_a_subject = outside(&|fragment| fragment.is_name() || fragment.is_text());
    let has_a_heading = outside(&|fragment| matches!(fragment.kind, Kind::Heading(_)));
    let mut kept = Vec::new();
    for group in fragments.chunk_by(|a, b| a.aside == b.aside) {
        let has = |is_one: fn(&Fragment) -> bool| group.iter().any(is_one);
        let is_the_card = !has_a_subject && (!has_a_heading || has(Fragment::is_name) && !has(Fragment::is_text));
        let span = group[0].span.start..group[group.len() - 1].span.end;
        let is_bare = |fragment: &Fragment| fragment.is_number() || fragment.kind == Kind::Decoration;
        if group[0].aside.is_none() || is_the_card || group.iter().all(is_bare) {
            kept.extend_from_slice(group);
        } else if let [heading @ Fragment { kind: Kind::Heading(Heading::Begins(_)), .. }] = group {
            kept.push(heading.clone());
        } else if words::mentions_side(&line[span.clone()]) || words::disowns(&line[span.clone()]) {
            kept.push(Fragment { kind: Kind::Unclear, span, ..group[0].clone() });
        } else {
            let matters = |fragment: &&Fragment| matches!(fragment.kind, Kind::Passcode(_) | Kind::Times(_));
            kept.extend(group.iter().filter(matters).map(|fragment| Fragment { gap: Gap::Wall, ..fragment.clone() }));
        }
    }
    kept
}
