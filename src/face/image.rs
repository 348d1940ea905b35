//! A decoded picture, and how it is laid into a window.

use std::fmt;
use std::sync::{Arc, OnceLock};

use tiny_skia::{IntSize, Path, Pixmap, Transform};

use super::drawing::{Laid, Mark};
use super::framing::{ArtWindow, Framing};
use super::shape::Area;

pub struct Image {
    pub pixmap: Pixmap,
    /// It came as a JPEG, so an export loses little by holding it as one.
    pub is_photograph: bool,
    /// Each way in which it is not drawn whole, as the cause for a message.
    pub flaws: Vec<String>,
    half: OnceLock<Option<Box<Image>>>,
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({} x {})", self.pixmap.width(), self.pixmap.height())
    }
}

impl Image {
    pub fn new(pixmap: Pixmap) -> Self {
        Self { pixmap, is_photograph: false, flaws: Vec::new(), half: OnceLock::new() }
    }

    pub fn size(&self) -> (f32, f32) {
        (self.pixmap.width() as f32, self.pixmap.height() as f32)
    }

    /// The smallest halving that still has this many pixels. Sampling a much larger one would skip fine lines.
    pub fn at_least(&self, width: f32, height: f32) -> &Self {
        let (own_width, own_height) = self.size();
        if own_width < width * 2.0 || own_height < height * 2.0 {
            return self;
        }
        let half = self.half.get_or_init(|| halved(&self.pixmap).map(|half| Box::new(Self::new(half))));
        half.as_ref().map_or(self, |half| half.at_least(width, height))
    }

    /// Where the whole picture lies when it covers `window`.
    pub fn covering(&self, window: Area, framing: Framing) -> Area {
        ArtWindow { area: window, pixels: self.size() }.place(framing)
    }

    /// The picture stretched over `place` and cut to `clip`. Where `reach` goes further, as bleed does, it continues as in a mirror.
    pub fn laid(self: &Arc<Self>, clip: Option<Path>, place: Area, reach: Area) -> Option<Mark> {
        /// The reflections reach under the picture by this much, so that no seam shows.
        const LAP: f32 = 0.15;
        let spans = |start: f32, length: f32, from: f32, to: f32| {
            let before = (from < start - 0.01).then_some((start + LAP, -length));
            let after = (to > start + length + 0.01).then_some((start + 2.0 * length - LAP, -length));
            before.into_iter().chain(after).chain([(start, length)])
        };
        let places = spans(place.x, place.width, reach.x, reach.x + reach.width).flat_map(|(x, width)| {
            let rows = spans(place.y, place.height, reach.y, reach.y + reach.height);
            rows.map(move |(y, height)| Transform::from_row(width, 0.0, 0.0, height, x, y))
        });
        Some(Mark::Picture(Laid { clip: clip?, image: Arc::clone(self), places: places.collect() }))
    }
}

/// Each pixel is the mean of four. `None` if a side is one pixel long.
fn halved(pixmap: &Pixmap) -> Option<Pixmap> {
    let size = IntSize::from_wh(pixmap.width() / 2, pixmap.height() / 2)?;
    let stride = pixmap.width() as usize * 4;
    let mut data = Vec::with_capacity(pixmap.data().len() / 4);
    for rows in pixmap.data().chunks_exact(stride * 2) {
        let (upper, lower) = rows.split_at(stride);
        for (a, b) in upper.chunks_exact(8).zip(lower.chunks_exact(8)) {
            let mean = |i: usize| ((a[i] as u16 + a[i + 4] as u16 + b[i] as u16 + b[i + 4] as u16 + 2) / 4) as u8;
            data.extend_from_slice(&[mean(0), mean(1), mean(2), mean(3)]);
        }
    }
    Pixmap::from_vec(data, size)
}
