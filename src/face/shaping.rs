//! Turns a paragraph into glyphs. They are kept in the order of reading, in which lines are broken; each line is then
//! put in the order of writing, so that numbers and Latin words run their own way within right-to-left text.

use std::ops::Range;

use harfrust::{Buffer, Direction, Feature, GlyphId, ShapeOptions, ShaperFont, Tag};
use unicode_bidi::{BidiInfo, Level, ParagraphBidiInfo};

use super::fonts::Typeface;

/// Lengths are in ems.
pub struct Glyph {
    pub id: GlyphId,
    advance: f32,
    offset: (f32, f32),
    level: Level,
}

/// A run that a line cannot break inside, without the spaces after it.
#[derive(Clone)]
pub struct Span {
    pub glyphs: Range<usize>,
    /// In ems from the start of the paragraph.
    pub start: f32,
    pub end: f32,
}

#[derive(Default)]
pub struct Paragraph {
    pub glyphs: Vec<Glyph>,
    pub words: Vec<Span>,
    /// In ems.
    pub width: f32,
}

impl Paragraph {
    /// Adds the letters that the font lacks to `missing`.
    pub fn shape(face: &Typeface, text: &str, small_caps: bool, missing: &mut Vec<char>) -> Self {
        // Some printed names have a Japanese middle dot, which Latin fonts have only in its narrow form.
        let text = &if face.has('・') { text.to_owned() } else { text.replace('・', "·") };
        let (shaper, features) =
            (ShaperFont::new(&face.0), [Feature::new(Tag::new(b"smcp"), u32::from(small_caps), ..)]);
        let ems = |units: i32| units as f32 / face.em();

        let (mut paragraph, mut in_word, mut rest) = (Self::default(), false, text.as_str());
        // There is a level for each byte.
        for levels in ParagraphBidiInfo::new(text, None).levels.chunk_by(|a, b| a == b) {
            let (level, run);
            (level, (run, rest)) = (levels[0], rest.split_at(levels.len()));
            let mut buffer = Buffer::new();
            buffer.push_str(run);
            buffer.set_direction(if level.is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight });
            buffer.guess_segment_properties();
            if harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().features(&features)).is_err() {
                missing.extend(run.chars().next());
                continue;
            }
            if level.is_rtl() {
                buffer.reverse();
            }
            for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
                let letter = run.get(info.cluster as usize..).and_then(|rest| rest.chars().next()).unwrap_or(' ');
                if info.glyph_id == 0 && !missing.contains(&letter) {
                    missing.push(letter);
                }
                let (advance, offset) = (ems(position.x_advance), (ems(position.x_offset), ems(position.y_offset)));
                let (index, start, end) = (paragraph.glyphs.len(), paragraph.width, paragraph.width + advance);
                paragraph.glyphs.push(Glyph { id: GlyphId::new(info.glyph_id), advance, offset, level });
                match paragraph.words.last_mut() {
                    _ if letter == ' ' => {}
                    Some(word) if in_word => (word.glyphs.end, word.end) = (index + 1, end),
                    _ => paragraph.words.push(Span { glyphs: index..index + 1, start, end }),
                }
                (paragraph.width, in_word) = (end, !matches!(letter, ' ' | '-'));
            }
        }
        paragraph
    }
}

/// A line's glyphs from left to right, each with its place in ems from the line's left end, with y running up.
pub fn placed(line: &[Glyph]) -> impl Iterator<Item = (GlyphId, (f32, f32))> {
    let levels: Vec<_> = line.iter().map(|glyph| glyph.level).collect();
    BidiInfo::reorder_visual(&levels).into_iter().scan(0.0, |pen, index| {
        let Glyph { id, advance, offset, .. } = line[index];
        let x = *pen + offset.0;
        *pen += advance;
        Some((id, (x, offset.1)))
    })
}
