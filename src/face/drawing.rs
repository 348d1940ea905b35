//! The display list: a face as filled, stroked and clipped outlines, in millimetres.
//!
//! Text and icons are already outlines here, and there are no blurs or blend modes, so each mark has a direct
//! counterpart in a bitmap, in SVG and in PDF.

use std::sync::Arc;

use tiny_skia::{FillRule, Path, PathBuilder, Transform};

use super::colour::Colour;
use super::image::Image;

pub type Point = (f32, f32);

#[derive(Debug, Clone)]
pub enum Ink {
    Solid(Colour),
    Linear { from: Point, to: Point, stops: Vec<(f32, Colour)> },
    Radial { centre: Point, radius: f32, stops: Vec<(f32, Colour)> },
}

impl Ink {
    /// A light that dies away from its centre. A third stop would make each of its pixels several times dearer.
    pub fn glow(centre: Point, radius: f32, colour: Colour) -> Self {
        Self::Radial { centre, radius, stops: vec![(0.0, colour), (1.0, colour.faded(0.0))] }
    }

    pub fn downwards(top: (f32, Colour), bottom: (f32, Colour)) -> Self {
        Self::Linear { from: (0.0, top.0), to: (0.0, bottom.0), stops: vec![(0.0, top.1), (1.0, bottom.1)] }
    }
}

impl From<Colour> for Ink {
    fn from(colour: Colour) -> Self {
        Self::Solid(colour)
    }
}

#[derive(Debug, Clone)]
pub enum Mark {
    Fill {
        path: Path,
        ink: Ink,
        rule: FillRule,
    },
    Stroke {
        path: Path,
        ink: Ink,
        width: f32,
    },
    /// Another drawing, moved into place by `transform` and then cut to `clip`.
    Inset {
        clip: Path,
        transform: Transform,
        drawing: Drawing,
    },
    /// It is never inside an inset.
    Picture(Laid),
}

impl Mark {
    /// Of all its outlines.
    pub fn points(&self) -> usize {
        match self {
            Self::Fill { path, .. } | Self::Stroke { path, .. } | Self::Picture(Laid { clip: path, .. }) => {
                path.points().len()
            }
            Self::Inset { clip, drawing, .. } => {
                clip.points().len() + drawing.marks.iter().map(Self::points).sum::<usize>()
            }
        }
    }
}

/// A picture that fills the unit square, drawn at each of `places` and then cut to `clip`.
#[derive(Debug, Clone)]
pub struct Laid {
    pub clip: Path,
    pub image: Arc<Image>,
    /// They differ only by mirroring and moving, and the picture's own is last.
    pub places: Vec<Transform>,
}

/// Marks from the bottom up. An empty outline is `None` to tiny-skia, so the methods take that and draw nothing.
#[derive(Debug, Clone, Default)]
pub struct Drawing {
    pub marks: Vec<Mark>,
}

impl Drawing {
    pub fn fill(&mut self, path: Option<Path>, ink: impl Into<Ink>) {
        self.marks.extend(path.map(|path| Mark::Fill { path, ink: ink.into(), rule: FillRule::Winding }));
    }

    /// Fills an outline whose inner contours are holes, whichever way they run.
    pub fn fill_with_holes(&mut self, path: Option<Path>, ink: impl Into<Ink>) {
        self.marks.extend(path.map(|path| Mark::Fill { path, ink: ink.into(), rule: FillRule::EvenOdd }));
    }

    pub fn stroke(&mut self, path: Option<Path>, ink: impl Into<Ink>, width: f32) {
        self.marks.extend(path.map(|path| Mark::Stroke { path, ink: ink.into(), width }));
    }

    pub fn inset(&mut self, clip: Option<Path>, transform: Transform, drawing: Drawing) {
        self.marks.extend(clip.map(|clip| Mark::Inset { clip, transform, drawing }));
    }
}

pub fn add_polygon(builder: &mut PathBuilder, points: impl IntoIterator<Item = Point>) {
    let mut points = points.into_iter();
    if let Some((x, y)) = points.next() {
        builder.move_to(x, y);
        points.for_each(|(x, y)| builder.line_to(x, y));
        builder.close();
    }
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> Option<Path> {
    let mut builder = PathBuilder::new();
    add_polygon(&mut builder, points);
    builder.finish()
}

pub fn circle((x, y): Point, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}
