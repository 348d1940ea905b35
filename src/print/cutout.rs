//! A picture as an SVG or PDF holds it: only the pixels that show, no finer than print needs, and encoded afresh, so
//! that nothing else of the person's file comes along.

use std::sync::{Arc, Weak};

use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};
use tiny_skia::{IntRect, IntSize, Pixmap, Rect, Transform};

use super::MM_PER_INCH;
use crate::face::{Image, Laid};

/// In pixels to the inch. A drawing has fine lines, which a photograph lacks.
const FINEST: f32 = 600.0;
const FINEST_PHOTOGRAPH: f32 = 450.0;
const JPEG_QUALITY: u8 = 90;
/// A picture that is no JPEG stays lossless, unless that takes over a byte a pixel and over this many in all.
const SMALL_BYTES: usize = 256 << 10;

pub struct Cutout<'a> {
    laid: &'a Laid,
    /// The picture, or a halving of it.
    source: &'a Image,
    /// In the pixels of `source`.
    crop: IntRect,
    size: IntSize,
    /// In the whole picture's unit square.
    showing: Vec<Rect>,
}

/// Two cutouts that are alike in this have the same pixels. It does not keep the picture in memory.
pub struct Likeness(Weak<Image>, IntSize, Vec<Rect>);

pub enum Encoded<T> {
    Jpeg(Vec<u8>),
    Lossless(T),
}

impl<'a> Cutout<'a> {
    /// `None` if nothing of it shows.
    pub fn new(laid: &'a Laid, showing: Vec<Rect>) -> Option<Self> {
        let place = laid.places.last()?;
        let per_mm = if laid.image.is_photograph { FINEST_PHOTOGRAPH } else { FINEST } / MM_PER_INCH as f32;
        let needed = (place.sx.abs() * per_mm, place.sy.abs() * per_mm);
        let source = laid.image.at_least(needed.0, needed.1);
        let (width, height) = source.size();
        let bounds = showing.iter().copied().reduce(|a, b| a.join(&b).unwrap_or(a))?;
        let whole = IntRect::from_xywh(0, 0, source.pixmap.width(), source.pixmap.height())?;
        let crop = bounds.transform(Transform::from_scale(width, height))?.round_out()?.intersect(&whole)?;
        let kept = |pixels: u32, share: f32| ((pixels as f32 * share.min(1.0)) as u32).max(1);
        let size = IntSize::from_wh(kept(crop.width(), needed.0 / width), kept(crop.height(), needed.1 / height))?;
        Some(Self { laid, source, crop, size, showing })
    }

    pub fn size(&self) -> (u32, u32) {
        self.size.dimensions()
    }

    /// From its own unit square to the whole picture's.
    fn outward(&self) -> Transform {
        let ((width, height), crop) = (self.source.size(), self.crop.to_rect());
        Transform::from_row(crop.width(), 0.0, 0.0, crop.height(), crop.x(), crop.y())
            .post_scale(1.0 / width, 1.0 / height)
    }

    /// Each place on the face to which its unit square goes.
    pub fn places(&self) -> impl Iterator<Item = Transform> {
        self.laid.places.iter().map(|place| place.pre_concat(self.outward()))
    }

    pub fn likeness(&self) -> Likeness {
        Likeness(Arc::downgrade(&self.laid.image), self.size, self.showing.clone())
    }

    pub fn is_like(&self, Likeness(image, size, showing): &Likeness) -> bool {
        image.as_ptr() == Arc::as_ptr(&self.laid.image) && *size == self.size && *showing == self.showing
    }

    /// `lossless` is the file format's own encoding, and gives its length in bytes too.
    pub fn encoded<T>(&self, lossless: impl FnOnce(&Pixmap) -> (T, usize)) -> Option<Encoded<T>> {
        let pixmap = self.pixels()?;
        let is_opaque = pixmap.pixels().iter().all(|pixel| pixel.is_opaque());
        if !(is_opaque && self.laid.image.is_photograph) {
            let (encoded, length) = lossless(&pixmap);
            if !is_opaque || length <= pixmap.pixels().len().max(SMALL_BYTES) {
                return Some(Encoded::Lossless(encoded));
            }
        }
        let mut jpeg = Vec::new();
        picture(pixmap)?.write_with_encoder(JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY)).ok()?;
        Some(Encoded::Jpeg(jpeg))
    }

    fn pixels(&self) -> Option<Pixmap> {
        let (width, height) = self.size();
        let resized =
            picture(self.source.pixmap.clone_rect(self.crop)?)?.resize_exact(width, height, FilterType::Triangle);
        let mut data = resized.into_rgba8().into_raw();
        blank(data.as_chunks_mut().0, &self.shown()?);
        Pixmap::from_vec(data, self.size)
    }

    /// For each pixel, whether it shows or lies beside one that does, since viewers blend neighbours.
    fn shown(&self) -> Option<Vec<bool>> {
        let (width, height) = self.size();
        let to_pixels = self.outward().invert()?.post_scale(width as f32, height as f32);
        let (whole, mut shown) = (self.size.to_int_rect(0, 0), vec![false; width as usize * height as usize]);
        let in_pixels = |rect: &Rect| rect.transform(to_pixels)?.outset(1.0, 1.0)?.round_out()?.intersect(&whole);
        for rect in self.showing.iter().filter_map(in_pixels) {
            let rows = shown.chunks_mut(width as usize).skip(rect.top() as usize).take(rect.height() as usize);
            rows.for_each(|row| row[rect.left() as usize..rect.right() as usize].fill(true));
        }
        Some(shown)
    }
}

fn picture(pixmap: Pixmap) -> Option<DynamicImage> {
    RgbaImage::from_raw(pixmap.width(), pixmap.height(), pixmap.take()).map(DynamicImage::from)
}

/// Gives each hidden pixel the mean colour of the others, which stands out least when a viewer shrinks the picture.
fn blank(pixels: &mut [[u8; 4]], shown: &[bool]) {
    if !shown.contains(&false) {
        return;
    }
    let (mut sums, mut count) = ([0_u64; 4], 0);
    for (pixel, _) in pixels.iter().zip(shown).filter(|(_, shown)| **shown) {
        sums.iter_mut().zip(pixel).for_each(|(sum, value)| *sum += u64::from(*value));
        count += 1;
    }
    let mean = sums.map(|sum| (sum / count.max(1)) as u8);
    pixels.iter_mut().zip(shown).filter(|(_, shown)| !**shown).for_each(|(pixel, _)| *pixel = mean);
}
