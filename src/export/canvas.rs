//! Drawing for exports: boxes, lines, text and card faces, in the colours of the window.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tiny_skia::{
    ColorU8, FillRule, FilterQuality, LineCap, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke, Transform,
};
use unicode_bidi::ParagraphBidiInfo;

use crate::card::{DefId, Pool};
use crate::duel::PlayerId;
use crate::face::fonts::Font;
use crate::face::{CARD_SIZE, Faces, Look, word_outline};

pub type Colour = [u8; 3];

pub const BACKDROP: Colour = [9, 12, 20];
pub const PANEL: Colour = [18, 23, 36];
pub const RAISED: Colour = [30, 38, 57];
pub const LINE: Colour = [46, 56, 82];
pub const TEXT: Colour = [232, 236, 245];
pub const MUTED: Colour = [154, 165, 189];
pub const FAINT: Colour = [104, 116, 143];
pub const GOLD: Colour = [244, 200, 96];
pub const GOOD: Colour = [118, 226, 152];
pub const BAD: Colour = [255, 122, 122];

pub fn accent(player: PlayerId) -> Colour {
    [[84, 190, 255], [255, 143, 102]][player.index()]
}

pub fn mix(base: Colour, tint: Colour, amount: f32) -> Colour {
    [0, 1, 2].map(|at| (f32::from(base[at]) * (1.0 - amount) + f32::from(tint[at]) * amount).round() as u8)
}

/// The most characters of one text that are laid out.
const TEXT_LIMIT: usize = 4000;

pub type Point = (f32, f32);

/// Left, top, width and height.
#[derive(Debug, Clone, Copy)]
pub struct Area(pub f32, pub f32, pub f32, pub f32);

impl Area {
    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self(x - width / 2.0, y - height / 2.0, width, height)
    }

    fn rounded(self, radius: f32) -> Option<Path> {
        let Self(left, top, width, height) = self;
        let (right, bottom, r) = (left + width, top + height, radius.min(width / 2.0).min(height / 2.0));
        let (mut path, k) = (PathBuilder::new(), r * 0.448);
        path.move_to(left + r, top);
        path.line_to(right - r, top);
        path.cubic_to(right - k, top, right, top + k, right, top + r);
        path.line_to(right, bottom - r);
        path.cubic_to(right, bottom - k, right - k, bottom, right - r, bottom);
        path.line_to(left + r, bottom);
        path.cubic_to(left + k, bottom, left, bottom - k, left, bottom - r);
        path.line_to(left, top + r);
        path.cubic_to(left, top + k, left + k, top, left + r, top);
        path.close();
        path.finish()
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Style(pub Font, pub f32, pub Colour);

impl Style {
    pub fn sans(size: f32, colour: Colour) -> Self {
        Self(Font::Sans, size, colour)
    }

    pub fn bold(size: f32, colour: Colour) -> Self {
        Self(Font::SansBold, size, colour)
    }

    pub fn serif(size: f32, colour: Colour) -> Self {
        Self(Font::SerifBold, size, colour)
    }

    pub fn leading(self) -> f32 {
        (self.1 * 1.34).round()
    }
}

/// Its outline and its width, in ems.
type Word = (Option<Path>, f32);

/// The words and faces that have been drawn so far.
pub struct Studio {
    faces: Faces,
    pool: Arc<Pool>,
    words: HashMap<(u8, String), Arc<Word>>,
    cards: HashMap<(Option<DefId>, u32), Option<Pixmap>>,
}

/// Words are shaped one by one, so that each is shaped once. A line with right-to-left text is put in order as a whole.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let is_whole = !line.is_ascii() && ParagraphBidiInfo::new(line, None).has_rtl();
    line.split_inclusive(move |letter| letter == ' ' && !is_whole)
}

impl Studio {
    pub fn new(faces: Faces, pool: Arc<Pool>) -> Self {
        Self { faces, pool, words: HashMap::new(), cards: HashMap::new() }
    }

    /// What is wrong with the layouts, and with the pictures of the cards that have been drawn.
    pub fn flaws(&self) -> Vec<String> {
        let drawn = self.cards.keys().filter_map(|(def, _)| *def);
        let problems = drawn.flat_map(|def| self.faces.problems(self.pool.card(def), Look::Mat));
        let flaws: BTreeSet<_> = problems.filter(|it| it.layer().is_none()).map(|it| it.to_string()).collect();
        self.faces.warnings.iter().map(ToString::to_string).chain(flaws).collect()
    }

    fn word(&mut self, word: &str, font: Font) -> Arc<Word> {
        Arc::clone(self.words.entry((font as u8, word.to_owned())).or_insert_with(|| word_outline(word, font).into()))
    }

    fn card(&mut self, def: Option<DefId>, width: u32) -> Option<&Pixmap> {
        let draw = || {
            let face = |def| self.faces.render(self.pool.card(def), Look::Mat, width);
            let pixels = def.map_or_else(|| self.faces.render_back(width), face);
            let mut pixmap = Pixmap::new(pixels.width, pixels.height)?;
            for (pixel, rgba) in pixmap.pixels_mut().iter_mut().zip(pixels.rgba.chunks_exact(4)) {
                *pixel = ColorU8::from_rgba(rgba[0], rgba[1], rgba[2], rgba[3]).premultiply();
            }
            Some(pixmap)
        };
        self.cards.entry((def, width)).or_insert_with(draw).as_ref()
    }
}

pub struct Canvas<'a> {
    studio: &'a mut Studio,
    /// Without one, things are only measured.
    pub pixmap: Option<Pixmap>,
    /// It scales and moves, and never turns.
    pub transform: Transform,
}

fn paint([red, green, blue]: Colour, alpha: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

impl<'a> Canvas<'a> {
    pub fn new(studio: &'a mut Studio, (width, height): Point, scale: f32) -> Self {
        let mut pixmap = Pixmap::new((width * scale) as u32, (height * scale) as u32);
        let [red, green, blue] = BACKDROP;
        pixmap.iter_mut().for_each(|it| it.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255)));
        Self { studio, pixmap, transform: Transform::from_scale(scale, scale) }
    }

    /// Runs `draw` without leaving a mark.
    pub fn measure<T>(&mut self, draw: impl FnOnce(&mut Self) -> T) -> T {
        let pixmap = self.pixmap.take();
        let result = draw(self);
        self.pixmap = pixmap;
        result
    }

    pub fn fill(&mut self, area: Area, radius: f32, colour: Colour) {
        self.shade(area, radius, colour, 255);
    }

    pub fn shade(&mut self, area: Area, radius: f32, colour: Colour, alpha: u8) {
        if let Some((pixmap, path)) = self.pixmap.as_mut().zip(area.rounded(radius)) {
            pixmap.fill_path(&path, &paint(colour, alpha), FillRule::Winding, self.transform, None);
        }
    }

    /// A line just inside the area.
    pub fn outline(&mut self, Area(x, y, w, h): Area, radius: f32, width: f32, colour: Colour) {
        self.stroke(Area(x + width / 2.0, y + width / 2.0, w - width, h - width).rounded(radius), width, colour);
    }

    pub fn panel(&mut self, area: Area) {
        self.fill(area, 10.0, PANEL);
        self.outline(area, 10.0, 1.0, LINE);
    }

    fn stroke(&mut self, path: Option<Path>, width: f32, colour: Colour) {
        if let Some((pixmap, path)) = self.pixmap.as_mut().zip(path) {
            let stroke = Stroke { width, line_cap: LineCap::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &paint(colour, 255), &stroke, self.transform, None);
        }
    }

    pub fn arrow(&mut self, from: Point, to: Point, colour: Colour) {
        let (mut path, angle) = (PathBuilder::new(), (from.1 - to.1).atan2(from.0 - to.0));
        let barb = |turn: f32| (to.0 + 12.0 * (angle + turn).cos(), to.1 + 12.0 * (angle + turn).sin());
        for (x, y) in [from, barb(0.5), barb(-0.5)] {
            path.move_to(x, y);
            path.line_to(to.0, to.1);
        }
        let path = path.finish();
        self.stroke(path.clone(), 6.0, BACKDROP);
        self.stroke(path, 3.0, colour);
    }

    /// A link's number.
    pub fn badge(&mut self, centre: Point, number: u8, colour: Colour) {
        self.fill(Area::around(centre, 28.0, 28.0), 14.0, BACKDROP);
        self.fill(Area::around(centre, 24.0, 24.0), 12.0, colour);
        self.centred(&number.to_string(), Style::bold(14.0, BACKDROP), centre);
    }

    /// A face, or with `None` a back. Returns the area that it covers.
    pub fn card(&mut self, def: Option<DefId>, centre: Point, width: f32, sideways: bool) -> Area {
        let Transform { sx: scale, tx, ty, .. } = self.transform;
        let height = width * CARD_SIZE.1 / CARD_SIZE.0;
        let area = if sideways { Area::around(centre, height, width) } else { Area::around(centre, width, height) };
        let Some(pixmap) = &mut self.pixmap else { return area };
        if let Some(face) = self.studio.card(def, (width * scale).round() as u32) {
            // On whole pixels, so that it stays sharp.
            let (left, top) = ((area.0 * scale + tx).round(), (area.1 * scale + ty).round());
            let placed = match sideways {
                true => Transform::from_row(0.0, -1.0, 1.0, 0.0, left, top + face.width() as f32),
                false => Transform::from_translate(left, top),
            };
            let paint = PixmapPaint { quality: FilterQuality::Nearest, ..PixmapPaint::default() };
            pixmap.draw_pixmap(0, 0, face.as_ref(), &paint, placed, None);
        }
        area
    }

    pub fn width(&mut self, text: &str, style: Style) -> f32 {
        pieces(text).map(|word| self.studio.word(word, style.0).1 * style.1).sum()
    }

    /// One line, whose capitals are centred on `middle`. Returns where it ends.
    pub fn line(&mut self, text: &str, Style(font, size, colour): Style, (mut x, middle): Point) -> f32 {
        let baseline = (middle + size * 0.35).round();
        for word in pieces(text) {
            let (path, advance) = &*self.studio.word(word, font);
            if let Some((pixmap, path)) = self.pixmap.as_mut().zip(path.as_ref()) {
                let placed = self.transform.pre_translate(x, baseline).pre_scale(size, size);
                pixmap.fill_path(path, &paint(colour, 255), FillRule::Winding, placed, None);
            }
            x += advance * size;
        }
        x
    }

    pub fn centred(&mut self, text: &str, style: Style, (x, middle): Point) {
        let width = self.width(text, style);
        self.line(text, style, (x - width / 2.0, middle));
    }

    /// The text in lines no wider than `width`. If it needs more than `most`, the last ends in an ellipsis.
    pub fn wrap(&mut self, text: &str, style: Style, width: f32, most: usize) -> Vec<String> {
        let text: String = text.chars().take(TEXT_LIMIT).map(|c| if c.is_control() { ' ' } else { c }).collect();
        let mut lines: Vec<String> = Vec::new();
        for word in text.split_whitespace() {
            let joined = lines.last().map(|line| format!("{line} {word}"));
            match joined.filter(|joined| self.width(joined, style) <= width) {
                Some(joined) => lines.last_mut().into_iter().for_each(|line| line.clone_from(&joined)),
                None if self.width(word, style) <= width => lines.push(word.to_owned()),
                None => {
                    let letters: Vec<_> = word.chars().collect();
                    let fitting = (letters.len() as f32 * 0.85 * width / self.width(word, style)) as usize;
                    lines.extend(letters.chunks(fitting.max(1)).map(String::from_iter));
                }
            }
        }
        if lines.len() > most {
            let mut last = lines.drain(most.max(1) - 1..).take(2).collect::<Vec<_>>().join(" ");
            while self.width(&format!("{last}…"), style) > width && last.pop().is_some() {}
            lines.push(format!("{}…", last.trim_end()));
        }
        lines
    }

    /// Wrapped text from `top` down. Returns its bottom.
    pub fn text(&mut self, text: &str, style: Style, (x, top): Point, width: f32, most: usize) -> f32 {
        let lines = self.wrap(text, style, width, most);
        for (row, line) in lines.iter().enumerate() {
            self.line(line, style, (x, top + (row as f32 + 0.5) * style.leading()));
        }
        top + lines.len() as f32 * style.leading()
    }

    /// One line, made a little smaller and then cut short if it must be.
    pub fn fitted(&mut self, text: &str, style: Style, (x, middle): Point, width: f32) -> f32 {
        let text: String = text.chars().take(300).collect();
        let share = ((width - 1.0) / self.width(&text, style).max(1.0)).clamp(0.8, 1.0);
        let style = Style(style.0, style.1 * share, style.2);
        let line = self.wrap(&text, style, width, 1).concat();
        self.line(&line, style, (x, middle))
    }
}
