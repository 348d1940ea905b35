//! Fits text to a box: it condenses, wraps and shrinks as far as its layer allows.

use skrifa::font::glyph::outline::PathSink;
use tiny_skia::{Path, PathBuilder};

use super::fonts::{Font, Typeface};
use super::layout::Text;
use super::shape::Area;
use super::shaping::{Paragraph, Span, placed};

/// Extra room between paragraphs, in ems.
const PARAGRAPH_GAP: f32 = 0.22;
/// Each try at a smaller size is this share of the last.
const SHRINK: f32 = 0.97;
const CONDENSE_STEP: f32 = 0.04;

/// How far the letters of a font with no italic lean, as a share of their height.
const SLANT: f32 = 0.2;

/// Paragraphs in one font.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub text: &'a str,
    pub face: &'a Typeface,
    pub slanted: bool,
}

impl<'a> Run<'a> {
    pub fn upright(text: &'a str, face: &'a Typeface) -> Self {
        Self { text, face, slanted: false }
    }
}

pub struct Shaped<'a> {
    style: &'a Text,
    runs: Vec<Run<'a>>,
    /// Each with the number of its run.
    paragraphs: Vec<(usize, Paragraph)>,
    pub missing: Vec<char>,
}

struct Line<'a> {
    run: usize,
    paragraph: &'a Paragraph,
    span: Span,
    top: f32,
}

struct Fit<'a> {
    size: f32,
    squeeze: f32,
    lines: Vec<Line<'a>>,
    height: f32,
    fits: bool,
}

impl<'a> Shaped<'a> {
    pub fn new(runs: &[Run<'a>], style: &'a Text) -> Self {
        let (mut paragraphs, mut missing) = (Vec::new(), Vec::new());
        for (run, Run { text, face, .. }) in runs.iter().enumerate() {
            let shaped = |line| (run, Paragraph::shape(face, line, style.small_caps, &mut missing));
            paragraphs.extend(text.lines().map(shaped));
        }
        Self { style, runs: runs.to_vec(), paragraphs, missing }
    }

    /// It does not fit even at its smallest. It is all drawn none the less.
    pub fn overflows(&self, area: Area) -> bool {
        let style = self.style;
        !break_lines(&self.paragraphs, style, area, style.min_size.unwrap_or(style.size), style.condense).fits
    }

    /// One for each line.
    pub fn outlines(&self, area: Area) -> Vec<Path> {
        let (style, fit) = (self.style, best_fit(&self.paragraphs, self.style, area));
        let top = area.y + if style.top { 0.0 } else { (area.height - fit.height) / 2.0 };
        let across = fit.size * fit.squeeze;
        let outline = |line: &Line| {
            let Run { face, slanted, .. } = self.runs[line.run];
            let (em, cap_height) = (face.em(), face.cap_height());
            let left = area.x + (area.width - (line.span.end - line.span.start) * across) * style.align.share();
            let baseline = top + (line.top + (style.leading + cap_height) / 2.0) * fit.size;
            let mut pen = Pen::new((across / em, -fit.size / em), if slanted { SLANT } else { 0.0 });
            for (glyph, (x, y)) in placed(&line.paragraph.glyphs[line.span.glyphs.clone()]) {
                pen.origin = (left + x * across, baseline - y * fit.size);
                face.draw(glyph, &mut pen);
            }
            pen.builder.finish()
        };
        fit.lines.iter().filter_map(outline).collect()
    }
}

/// The outline of text that is not wrapped, with its baseline through the origin, and its width. Both are in ems.
pub(crate) fn word_outline(text: &str, font: Font) -> (Option<Path>, f32) {
    let face = font.face();
    let Paragraph { glyphs, width, .. } = Paragraph::shape(face, text, false, &mut Vec::new());
    let mut pen = Pen::new((1.0 / face.em(), -1.0 / face.em()), 0.0);
    for (glyph, (x, y)) in placed(&glyphs) {
        pen.origin = (x, -y);
        face.draw(glyph, &mut pen);
    }
    (pen.builder.finish(), width)
}

/// The largest size that fits, condensed no more than that size needs.
fn best_fit<'a>(paragraphs: &'a [(usize, Paragraph)], style: &Text, area: Area) -> Fit<'a> {
    let smallest = style.min_size.unwrap_or(style.size);
    let attempt = |size, squeeze| break_lines(paragraphs, style, area, size, squeeze);
    let mut tightest = attempt(style.size, style.condense);
    while !tightest.fits && tightest.size > smallest {
        tightest = attempt((tightest.size * SHRINK).max(smallest), style.condense);
    }
    std::iter::successors(Some(1.0), |squeeze| Some(squeeze - CONDENSE_STEP))
        .take_while(|squeeze| *squeeze > style.condense)
        .map(|squeeze| attempt(tightest.size, squeeze))
        .find(|fit| fit.fits)
        .unwrap_or(tightest)
}

fn break_lines<'a>(paragraphs: &'a [(usize, Paragraph)], style: &Text, area: Area, size: f32, squeeze: f32) -> Fit<'a> {
    let room = area.width / (size * squeeze);
    let mut lines: Vec<Line> = Vec::new();
    for (run, paragraph) in paragraphs {
        for (index, word) in paragraph.words.iter().enumerate() {
            match lines.last_mut() {
                Some(line) if index > 0 && (!style.wrap || word.end - line.span.start <= room) => {
                    (line.span.glyphs.end, line.span.end) = (word.glyphs.end, word.end);
                }
                last => {
                    let gap = if index == 0 { PARAGRAPH_GAP } else { 0.0 };
                    let top = last.map_or(0.0, |line| line.top + style.leading + gap);
                    lines.push(Line { run: *run, paragraph, span: word.clone(), top });
                }
            }
        }
    }
    let height = lines.last().map_or(0.0, |line| (line.top + style.leading) * size);
    let fits = height <= area.height && lines.iter().all(|line| line.span.end - line.span.start <= room);
    Fit { size, squeeze, lines, height, fits }
}

/// Carries glyph outlines from font units to their place on the card.
struct Pen {
    builder: PathBuilder,
    origin: (f32, f32),
    scale: (f32, f32),
    slant: f32,
}

impl Pen {
    fn new(scale: (f32, f32), slant: f32) -> Self {
        Self { builder: PathBuilder::new(), origin: (0.0, 0.0), scale, slant }
    }

    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (self.origin.0 + (x + y * self.slant) * self.scale.0, self.origin.1 + y * self.scale.1)
    }
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.builder.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.builder.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.builder.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2), (x, y)) = (self.place(x1, y1), self.place(x2, y2), self.place(x, y));
        self.builder.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.builder.close();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BOX: Area = Area { x: 0.0, y: 0.0, width: 40.0, height: 10.0 };

    struct Typeset {
        lines: Vec<Path>,
        overflows: bool,
        missing: Vec<char>,
    }

    fn set(text: &str, fields: &str) -> Typeset {
        let style = format!("(show: Name, fill: Solid(\"#000000\"), size: 4, {fields})");
        let style: Text = crate::files::ron_options().from_str(&style).unwrap();
        let shaped = Shaped::new(&[Run::upright(text, style.font.face())], &style);
        Typeset { lines: shaped.outlines(BOX), overflows: shaped.overflows(BOX), missing: shaped.missing }
    }

    fn is_inside(set: &Typeset) -> bool {
        set.lines.iter().map(Path::bounds).all(|b| b.left() > -0.2 && b.right() < 40.2 && b.bottom() < 10.4)
    }

    #[test]
    fn a_long_name_condenses_and_keeps_its_height() {
        let (short, long) = (set("HHH", "condense: 0.5"), set(&"H".repeat(22), "condense: 0.5, min_size: 2"));
        assert!(!long.overflows && is_inside(&long));
        assert_eq!(long.lines[0].bounds().height(), short.lines[0].bounds().height());
        assert!(set(&"H".repeat(22), "").overflows);
    }

    #[test]
    fn rules_wrap_and_shrink_to_the_minimum_and_then_overflow() {
        let text = "Draw one card and then discard it. ".repeat(4);
        let fitted = set(&text, "wrap: true, min_size: 1.5, top: true");
        assert!(fitted.lines.len() > 2 && !fitted.overflows && is_inside(&fitted));
        let spilt = set(&text, "wrap: true, min_size: 3.5, top: true");
        assert!(spilt.overflows && !is_inside(&spilt), "what does not fit is still drawn");
    }

    #[test]
    fn numbers_and_latin_words_keep_their_order_in_right_to_left_text() {
        let written = |text: &str| {
            let glyphs = Paragraph::shape(Font::Serif.face(), text, false, &mut Vec::new()).glyphs;
            placed(&glyphs).map(|(glyph, _)| glyph).collect::<Vec<_>>()
        };
        let letter_by_letter = |text: &str| text.chars().flat_map(|it| written(&it.to_string())).collect::<Vec<_>>();
        // Alef, bet, gimel and dalet, as escapes so that no editor reorders them.
        for (read, seen) in [
            ("\u{5d0}\u{5d1} 120 \u{5d2}\u{5d3}", "\u{5d3}\u{5d2} 120 \u{5d1}\u{5d0}"),
            ("\u{5d0} Red Dog (\u{5d1})", "(\u{5d1}) Red Dog \u{5d0}"),
            ("Add \u{5d0}\u{5d1} now", "Add \u{5d1}\u{5d0} now"),
        ] {
            assert_eq!(written(read), letter_by_letter(seen), "{read}");
        }
    }

    #[test]
    fn right_to_left_text_wraps_with_its_first_words_on_top() {
        let (first, second) = ("\u{5d0}".repeat(16), "\u{5d1}".repeat(9));
        let wrapped = set(&format!("{first} {second}"), "wrap: true, top: true");
        assert_eq!(wrapped.lines.len(), 2);
        assert_eq!(wrapped.lines[0], set(&first, "wrap: true, top: true").lines[0]);
    }

    #[test]
    fn accents_compose_and_missing_glyphs_are_reported() {
        let (composed, combining) = (set("Fianc\u{e9}e", ""), set("Fiance\u{301}e", ""));
        assert!(composed.missing.is_empty());
        assert_eq!(composed.lines, combining.lines);
        assert_eq!(set("a 龍 and a 龍", "").missing, ['龍']);
    }
}
