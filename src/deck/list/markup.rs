//! Takes HTML, BBCode, Markdown's links and chat's emoji out of a text, and leaves its words and its cells.

use std::borrow::Cow;
use std::sync::LazyLock;

use quick_xml::escape::unescape;
use regex_lite::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

use super::Row;

/// What is left of a tag that strikes its words out.
pub(super) const STRUCK: &str = "~~";

const LINE_TAGS: &str = "br p div li ul ol list * tr table thead tbody caption h1 h2 h3 h4 h5 h6 hr pre code quote \
                         blockquote spoiler details summary dl dt dd section deck";
const CELL_TAGS: &str = "td th";
const STRIKING_TAGS: &str = "s del strike";
const OTHER_TAGS: &str = "a b i u em strong span font color colour size center left right url img card cards small big \
                          sub sup indent html body head meta title";

pub(super) fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is sound")
}

/// Lines are split where their tags would break them.
pub(super) fn rows(text: &str) -> impl Iterator<Item = Row> {
    text.lines().zip(1..).flat_map(|(line, number)| {
        let row = move |text: &str| Row { number, text: text.to_owned(), is_unclear: false };
        if line.trim().is_empty() {
            return vec![row("")];
        }
        // A comment is not searched, so that it stays a comment.
        let plain = if line.starts_with('#') { line.to_owned() } else { plain(line) };
        plain.lines().filter(|part| !part.trim().is_empty()).map(row).collect()
    })
}

fn plain(line: &str) -> String {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)(\s[^<>]*|/)?>|\[(/?)([a-zA-Z]+[1-6]?|\*)([= ][^\[\]]*)?\]")
    });
    static LINK: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(!?)\[([^\[\]]*)\]\((?:[^\s()]|\([^\s()]*\))*[./](?:[^\s()]|\([^\s()]*\))*\)"));
    static UNSEEN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"(?:https?://|www\.)[^\s|,;<>\]]*|<a?:\w+:\d+>|\B:[a-z][a-z0-9_]*:\B|<![^<>]*>|^\s*```[a-z]*\s*$")
    });
    static ENTITY: LazyLock<Regex> = LazyLock::new(|| pattern(r"&#?[a-zA-Z0-9]+;"));

    let mut text = line.to_owned();
    let mut rewrite = |marks: &[char], pattern: &LazyLock<Regex>, with: &dyn Fn(&Captures) -> String| {
        if text.contains(marks) {
            text = pattern.replace_all(&text, with).into_owned();
        }
    };
    rewrite(&['('], &LINK, &|link| if link[1].is_empty() { link[2].to_owned() } else { String::new() });
    rewrite(&['<', '['], &TAG, &tag);
    rewrite(&[':', '/', '`', '<'], &UNSEEN, &|_| " ".to_owned());
    rewrite(&['&'], &ENTITY, &|entity| match &entity[0] {
        "&times;" => "×".to_owned(),
        "&ndash;" | "&mdash;" => "-".to_owned(),
        "&rsquo;" | "&lsquo;" => "'".to_owned(),
        "&nbsp;" | "&bull;" | "&ldquo;" | "&rdquo;" => " ".to_owned(),
        entity => unescape(entity).map_or_else(|_| entity.to_owned(), Cow::into_owned),
    });
    let is_invisible = |c: &char| matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '™');
    if text.is_ascii() { text } else { text.chars().filter(|c| !is_invisible(c)).nfkc().collect() }
}

/// Brackets that hold no tag stay, since they may hold a name or a count.
fn tag(tag: &Captures) -> String {
    let part = |html, bbcode| tag.get(html).or(tag.get(bbcode)).map_or("", |part| part.as_str());
    let (is_closing, name) = (!part(1, 4).is_empty(), part(2, 5).to_lowercase());
    let is_among = |tags: &str| tags.split_whitespace().any(|tag| tag == name);
    let (rest, is_bbcode) = (part(3, 6), tag.get(5).is_some());
    match name.as_str() {
        _ if rest.starts_with(' ') && !rest.contains(['=', '/']) && !rest.trim().is_empty() => tag[0].to_owned(),
        // `[spoiler=Side Deck]` is a heading.
        "spoiler" if is_bbcode && !rest.is_empty() => format!("\n{}:\n", rest.rsplit('=').next().unwrap_or_default()),
        _ if is_among(LINE_TAGS) => "\n".to_owned(),
        _ if is_among(CELL_TAGS) => if is_closing { "\t" } else { "" }.to_owned(),
        _ if is_among(STRIKING_TAGS) => STRUCK.to_owned(),
        _ if is_among(OTHER_TAGS) || is_closing => String::new(),
        _ => tag[0].to_owned(),
    }
}
