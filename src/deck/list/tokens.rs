//! Cuts a line into words and numbers, and finds the cards' names among them.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::markup::pattern;
use super::words::{self, Heading};
use crate::deck::NameIndex;
use crate::deck::names::letters;

#[derive(Clone, PartialEq)]
pub(super) enum Kind {
    /// A known card's.
    Name(String),
    Passcode(u32),
    Number(usize),
    /// A number that is plainly a count.
    Times(usize),
    Heading(Heading),
    Decoration,
    /// Decoration that may bear on the count or the section.
    Unclear,
    Text,
}

#[derive(Clone)]
pub(super) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
}

/// Characters that part cells, and are in few names.
pub(super) const WALLS: [char; 11] = ['\t', '|', ';', '(', ')', '[', ']', '{', '}', '<', '>'];

/// Letters that make a count of the digits that they touch. The third is Cyrillic.
const TIMES: [char; 7] = ['x', 'X', 'х', '枚', '张', '張', '장'];

pub(super) fn read(line: &str, names: &NameIndex) -> Vec<Token> {
    let (spans, figures) = (spans(line), figures(line));
    let figure_at = |at: usize| figures.get(figures.partition_point(|it| it.end <= at)).filter(|it| it.start <= at);
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(span) = spans.get(at).cloned() {
        let ends_well = |end: &Range<usize>| figure_at(end.start).is_none_or(|figure| figure.end <= end.end + 1);
        let (length, kind) = match name_at(line, &spans[at..], names, ends_well) {
            Some((length, name)) => (length, Kind::Name(name)),
            None if figure_at(span.start).is_some() => (1, Kind::Decoration),
            None => (1, word(&line[span.clone()], names)),
        };
        tokens.push(Token { kind, span: span.start..spans[at + length - 1].end });
        at += length;
    }
    // Beside a name, a shop's number for the card is not its passcode.
    if tokens.iter().any(|token| matches!(token.kind, Kind::Name(_))) {
        for token in tokens.iter_mut().filter(|token| token.span.len() < 7) {
            if matches!(token.kind, Kind::Passcode(passcode) if names.pool.with_passcode(passcode).is_none()) {
                token.kind = Kind::Decoration;
            }
        }
    }
    spell_out_counts(line, tokens)
}

/// The runs of letters and digits. A count that is typed against a name, as in `3xSangan` and `Sanganx3`, is parted from it.
fn spans(line: &str) -> Vec<Range<usize>> {
    let (mut spans, mut at) = (Vec::new(), 0);
    while let Some(skipped) = line[at..].find(char::is_alphanumeric) {
        let rest = &line[at + skipped..];
        let word = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())];
        let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
        let name = after_digits.strip_prefix('x').unwrap_or(after_digits);
        let is_joined = after_digits.len() + 1 == word.len() && name.starts_with(char::is_uppercase) && name != "X";
        let before_count = word.strip_suffix(['1', '2', '3']).and_then(|word| word.strip_suffix('x'));
        let length = match before_count {
            _ if is_joined => word.len() - name.len(),
            Some(name) if name.contains(char::is_alphabetic) => name.len(),
            _ => word.len(),
        };
        spans.push(at + skipped..at + skipped + length);
        at += skipped + length;
    }
    spans
}

/// Set codes, prices, dates, scores and stats: whatever has digits that are no count.
fn figures(line: &str) -> Vec<Range<usize>> {
    static FIGURE: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?xi) \b[a-z0-9]{3,4}-(?:[a-z]{1,3}\d{2,3}|\d{3})\b
            | [$€£¥]\x20?\d+(?:[.,]\d\d\b)? | \b\d+\.\d\d\b | \b\d+,\d\d\x20?(?:€|eur) | \b\d+(?:\.\d+)?[€%] | \.0\b
            | \b\d{4}-\d\d-\d\d\b | \b\d+/\d+/\d+\b | \b\d{1,4}[/:]\d{2,4}\b | \b0/0\b
            | \b\d-0\b | \b\d-\d\x20(?:at|with|in)\b
            | \b(?:atk|def|level|rank|top|round)[\x20:/]{1,2}\d+\b",
        )
    });
    // Most lines have no digit but their count.
    if line.bytes().filter(u8::is_ascii_digit).nth(1).is_none()
        && !line.contains(['$', '€', '£'])
        && line.starts_with(|c: char| c.is_ascii_digit())
    {
        return Vec::new();
    }
    FIGURE.find_iter(line).map(|figure| figure.range()).collect()
}

/// The longest name that starts at the first of these words, and how many words it takes.
fn name_at(
    line: &str,
    spans: &[Range<usize>],
    names: &NameIndex,
    ends_well: impl Fn(&Range<usize>) -> bool,
) -> Option<(usize, String)> {
    let (mut key, mut longest) = (String::new(), None);
    for (index, span) in spans.iter().enumerate() {
        key += &letters(&line[span.clone()]);
        if !names.spellings.any_begins(&key) {
            break;
        }
        let typed = &line[spans[0].start..span.end];
        let mut cards = names.spellings.cards(&key).iter().map(|&card| names.pool.name(card));
        let gap = index.checked_sub(1).map_or("", |before| &line[spans[before].end..span.start]);
        // "Name (2)" and "Name, 2" are two copies, even if there is a "Name #2".
        let is_a_count = line[span.clone()].parse::<u8>().is_ok() && !matches!(gap, "" | " " | " #" | "#" | "-");
        let fits = |name: &str| {
            typed.matches(WALLS).all(|wall| name.contains(wall))
                && (!is_a_count || name.contains(&line[span.start - gap.len()..span.end]))
        };
        // A name that is only a number is taken when the line has no other.
        if key.contains(char::is_alphabetic) && ends_well(span) && cards.clone().any(fits) {
            // Where only punctuation tells cards apart, the line has to have it.
            let near = &line
                [line.floor_char_boundary(spans[0].start.saturating_sub(8))..line.ceil_char_boundary(span.end + 8)];
            let is_typed = |name: &&str| near.to_lowercase().contains(&name.to_lowercase());
            let exact = cards.clone().filter(is_typed).max_by_key(|name| name.len());
            let name = exact.or(cards.next().filter(|_| cards.next().is_none()));
            longest = Some((index + 1, name.unwrap_or(typed).to_owned()));
        }
    }
    longest
}

fn word(word: &str, names: &NameIndex) -> Kind {
    let number = |digits: &str| {
        (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(usize::MAX))
    };
    let is_known = |passcode: &u32| word.len() > 4 || names.pool.with_passcode(*passcode).is_some();
    if let Some(times) = word.strip_prefix(TIMES).or(word.strip_suffix(TIMES)).and_then(number) {
        Kind::Times(times)
    } else if let Some(number) = number(word).filter(|_| word.len() <= 2) {
        Kind::Number(number)
    } else {
        word.parse().ok().filter(|passcode| word.len() > 3 && is_known(passcode)).map_or(Kind::Text, Kind::Passcode)
    }
}

/// Makes one token of `3 x`, `Qty: 3` and `three copies of`.
fn spell_out_counts(line: &str, mut tokens: Vec<Token>) -> Vec<Token> {
    let word = |token: &Token| if token.kind == Kind::Text { &line[token.span.clone()] } else { "" };
    let mut joined = Vec::<Token>::new();
    for at in 0..tokens.len() {
        let (mut token, next) = (tokens[at].clone(), tokens.get(at + 1));
        let before = &line[joined.last().map_or(0, |last| last.span.end)..token.span.start];
        let after = &line[token.span.end..next.map_or(line.len(), |next| next.span.start)];
        let goes_on = next.is_some_and(|next| {
            let leads = matches!(next.kind, Kind::Name(_)) && !after.starts_with('-');
            leads || words::is_times(word(next)) || word(next) == "of"
        });
        let stands_apart = !matches!(before, " " | "-") && !matches!(after, " " | "-") && tokens.len() > 1;
        match (words::number(word(&token)), &token.kind) {
            (Some(number), _) if goes_on || stands_apart => token.kind = Kind::Times(number),
            (_, &Kind::Number(number)) if before.trim_end().ends_with('×') || after.trim_start().starts_with('×') => {
                token.kind = Kind::Times(number);
            }
            _ => {}
        }
        let is_times = words::is_times(word(&token));
        let is_of = word(&token) == "of" && next.is_some_and(|next| matches!(next.kind, Kind::Name(_)));
        match (joined.last_mut(), next) {
            (_, Some(&Token { kind: Kind::Number(number), ref span })) if is_times => {
                tokens[at + 1] = Token { kind: Kind::Times(number), span: token.span.start..span.end };
            }
            (Some(Token { kind, span }), _)
                if (is_times || is_of) && matches!(kind, Kind::Number(_) | Kind::Times(_)) =>
            {
                if let Kind::Number(number) = *kind {
                    *kind = Kind::Times(number);
                }
                span.end = token.span.end;
            }
            _ => joined.push(token),
        }
    }
    joined
}
