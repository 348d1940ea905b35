//! Which parts of a face's pictures can be seen: those on the card, within their outlines, and under nothing opaque.

use tiny_skia::{FillRule, Mask, Pixmap, Rect, Transform};

use super::compose::Face;
use super::drawing::{Laid, Mark};
use super::raster::paint_mark;
use super::shape::Area;

/// The face is judged in cells of this many millimetres. One cell more counts as seen all round, so that no seam shows.
const CELL: f32 = 0.25;

impl Face {
    /// For each picture, from the bottom up, rectangles in its unit square that cover all of it that shows.
    ///
    /// Lettering hides nothing here, so that a frame is the same on every card and a file can hold it once.
    pub(crate) fn showing(&self) -> Vec<Vec<Rect>> {
        let (marks, Area { x, y, width, height }) = (&self.drawing.marks, Area::CARD.bled(self.bleed));
        let lowest = marks.iter().position(|mark| matches!(mark, Mark::Picture(_)));
        let cover = Pixmap::new((width / CELL).ceil() as u32, (height / CELL).ceil() as u32);
        let (Some(lowest), Some(mut cover), Some(face)) = (lowest, cover, Rect::from_xywh(x, y, width, height)) else {
            return Vec::new();
        };
        let to_cells = Transform::from_scale(1.0 / CELL, 1.0 / CELL).pre_translate(-x, -y);
        let mut showing = Vec::new();
        // How much marks hide does not depend on their order, so they are added from the top down.
        for (index, mark) in marks.iter().enumerate().skip(lowest).rev() {
            if let Mark::Picture(laid) = mark {
                showing.push(seen(laid, &cover, face, to_cells).unwrap_or_default());
            }
            if index > lowest && self.lettering.get(index) != Some(&true) {
                paint_mark(&mut cover, mark, to_cells);
            }
        }
        showing.reverse();
        showing
    }
}

fn seen(laid: &Laid, cover: &Pixmap, face: Rect, to_cells: Transform) -> Option<Vec<Rect>> {
    let (bounds, unit) = (laid.clip.bounds().intersect(&face)?, Rect::from_xywh(0.0, 0.0, 1.0, 1.0)?);
    let mut within = Mask::new(cover.width(), cover.height())?;
    within.fill_path(&laid.clip, FillRule::Winding, true, to_cells);
    let is_open: Vec<_> =
        within.data().iter().zip(cover.pixels()).map(|(within, over)| *within > 0 && over.alpha() < 255).collect();
    let mut strips = Vec::new();
    for (row, cells) in is_open.chunks(cover.width() as usize).enumerate() {
        let mut column = 0;
        for run in cells.chunk_by(|a, b| a == b) {
            let (x, y) = (face.x() + column as f32 * CELL, face.y() + row as f32 * CELL);
            let strip = Rect::from_xywh(x - CELL, y - CELL, (run.len() + 2) as f32 * CELL, 3.0 * CELL);
            strips.extend(strip.filter(|_| run[0]).and_then(|strip| strip.intersect(&bounds)));
            column += run.len();
        }
    }
    let inwards = laid.places.iter().filter_map(Transform::invert);
    Some(
        inwards
            .flat_map(|inward| strips.iter().filter_map(move |strip| strip.transform(inward)?.intersect(&unit)))
            .collect(),
    )
}
