//! Joins a line's tokens into phrases, and tells a card's name from a longer one that merely holds it.

use std::ops::Range;

use super::tokens::{self, Kind, Token};
use super::words::{self, Heading};
use crate::deck::NameIndex;
use crate::deck::names::is_title;

/// How firmly two pieces are parted.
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
pub(super) struct Piece {
    pub kind: Kind,
    pub span: Range<usize>,
    /// Before it.
    pub gap: Gap,
    /// Where the brackets or the comment that it is in begin.
    aside: Option<usize>,
    /// It is text with a known name in it.
    pub holds_a_name: bool,
}

impl Piece {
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

pub(super) fn read(line: &str, names: &NameIndex) -> Vec<Piece> {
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
fn placed(line: &str, tokens: Vec<Token>) -> Vec<Piece> {
    let last_closing = line.rfind([')', ']', '}']).unwrap_or(0);
    let (mut pieces, mut depth, mut opened, mut comment) = (Vec::<Piece>::new(), 0_usize, 0, None);
    for Token { kind, span } in tokens {
        let start = pieces.last().map_or(0, |last| last.span.end);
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
        let is_walled = pieces.last().is_none_or(|last| last.aside != aside || last.kind == Kind::Decoration);
        let gap = if is_walled || kind == Kind::Decoration { Gap::Wall } else { gap(between) };
        pieces.push(Piece { kind, span, gap, aside, holds_a_name: false });
    }
    pieces
}

/// Makes one piece of words that run on, and finds the headings and notes among those.
fn phrases(line: &str, pieces: Vec<Piece>) -> Vec<Piece> {
    let mut phrases = Vec::<Piece>::new();
    for piece in pieces {
        let runs_on = |last: &Piece| {
            let between = &line[last.span.end..piece.span.start];
            piece.gap == Gap::Space
                || piece.gap == Gap::Joint && (!between.contains([' ', ':']) || between.contains('&'))
        };
        match phrases.last_mut() {
            Some(last) if last.is_text() && piece.is_text() && runs_on(last) => last.span.end = piece.span.end,
            _ => phrases.push(piece),
        }
    }
    for at in 0..phrases.len() {
        let (piece, before, next) = (&phrases[at], at.checked_sub(1).map(|at| &phrases[at]), phrases.get(at + 1));
        if !piece.is_text() {
            continue;
        }
        let text = piece.text(line);
        let leads_a_name = next.is_some_and(|next| next.is_name() && next.gap == Gap::Space);
        let trails_a_name = before.is_some_and(Piece::is_name) && piece.gap == Gap::Space;
        let is_a_conjunction = text == "and"
            && (piece.gap == Gap::Comma || before.is_some_and(Piece::is_number) || next.is_some_and(Piece::is_number));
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
fn lengthened(line: &str, pieces: Vec<Piece>) -> Vec<Piece> {
    let mut joined = Vec::<Piece>::new();
    let is_words = |piece: &Piece| piece.is_name() || piece.is_text();
    for piece in pieces {
        let runs_on = |last: &Piece| {
            let (text, between) = (piece.text(line), &line[last.span.end..piece.span.start]);
            // Someone who gives a name its capitals would give them to the rest of it.
            let is_a_remark = last.is_name()
                && piece.is_text()
                && between.contains(' ')
                && last.text(line).contains(char::is_uppercase)
                && text.contains(' ')
                && !is_title(&format!("A {text}"));
            match piece.gap {
                Gap::Space => true,
                Gap::Joint => !is_a_remark,
                Gap::Comma => !(is_a_remark || last.is_name() && piece.is_name()),
                Gap::Wall => false,
            }
        };
        let from = match &joined[..] {
            [.., last] if is_words(last) && is_words(&piece) && runs_on(last) => Some(joined.len() - 1),
            // `Skyscraper 2 - Hero City`, `Factory of 10 Machines`.
            [.., last, number @ Piece { kind: Kind::Number(_), gap: Gap::Space, .. }]
                if last.is_name() && piece.is_text() && piece.gap == Gap::Joint && runs_on(number) =>
            {
                Some(joined.len() - 2)
            }
            _ => None,
        };
        match from {
            Some(from) => {
                joined.truncate(from + 1);
                let last = &mut joined[from];
                last.holds_a_name |= last.is_name() || piece.is_name();
                (last.kind, last.span.end) = (Kind::Text, piece.span.end);
            }
            None => joined.push(piece),
        }
    }
    joined
}

/// Keeps of each bracket and comment only a count, a passcode or a section, unless the card itself is in it.
fn without_asides(line: &str, pieces: Vec<Piece>) -> Vec<Piece> {
    let outside = |is_one: &dyn Fn(&Piece) -> bool| pieces.iter().any(|piece| piece.aside.is_none() && is_one(piece));
    let has_a_subject = outside(&|piece| piece.is_name() || piece.is_text());
    let has_a_heading = outside(&|piece| matches!(piece.kind, Kind::Heading(_)));
    let mut kept = Vec::new();
    for group in pieces.chunk_by(|a, b| a.aside == b.aside) {
        let has = |is_one: fn(&Piece) -> bool| group.iter().any(is_one);
        let is_the_card = !has_a_subject && (!has_a_heading || has(Piece::is_name) && !has(Piece::is_text));
        let span = group[0].span.start..group[group.len() - 1].span.end;
        let is_bare = |piece: &Piece| piece.is_number() || piece.kind == Kind::Decoration;
        if group[0].aside.is_none() || is_the_card || group.iter().all(is_bare) {
            kept.extend_from_slice(group);
        } else if let [heading @ Piece { kind: Kind::Heading(Heading::Begins(_)), .. }] = group {
            kept.push(heading.clone());
        } else if words::mentions_side(&line[span.clone()]) || words::disowns(&line[span.clone()]) {
            kept.push(Piece { kind: Kind::Unclear, span, ..group[0].clone() });
        } else {
            let matters = |piece: &&Piece| matches!(piece.kind, Kind::Passcode(_) | Kind::Times(_));
            kept.extend(group.iter().filter(matters).map(|piece| Piece { gap: Gap::Wall, ..piece.clone() }));
        }
    }
    kept
}
