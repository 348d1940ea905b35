//! The box in which a picture says that its replay is cut short, or that cards have changed.

use super::canvas::{Area, BAD, Canvas, PANEL, Style, TEXT, mix};
use super::story::Story;

const PADDING: f32 = 9.0;

/// Draws nothing where there is nothing to say. Returns where the next thing may start.
pub fn notices(canvas: &mut Canvas, story: &Story, (left, top): (f32, f32), width: f32) -> f32 {
    if story.timeline.notices().is_empty() {
        return top;
    }
    let write = |canvas: &mut Canvas| {
        story.timeline.notices().iter().fold(top + PADDING, |y, notice| {
            canvas.text(notice, Style::sans(14.0, TEXT), (left + 2.0 * PADDING, y), width - 4.0 * PADDING, 6)
        })
    };
    let area = Area(left, top, width, canvas.measure(write) + PADDING - top);
    canvas.fill(area, 10.0, mix(PANEL, BAD, 0.16));
    canvas.outline(area, 10.0, 1.0, BAD);
    write(canvas);
    top + area.3 + 8.0
}
