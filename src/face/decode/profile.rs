//! Converts a picture's colours from its own ICC profile to sRGB.

use std::sync::Arc;

use image::{DynamicImage, RgbaImage};
use moxcms::TransferCharacteristics::Srgb;
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

/// So many bytes are converted at a time, so that no second copy of the picture is needed.
const BATCH: usize = 4 << 14;

pub struct Profile {
    space: DataColorSpace,
    transform: Arc<Transform8BitExecutor>,
}

impl Profile {
    pub fn parse(icc: &[u8]) -> Option<Self> {
        let profile = ColorProfile::new_from_slice(icc).ok()?;
        let layout = match profile.color_space {
            DataColorSpace::Rgb | DataColorSpace::Cmyk => Layout::Rgba,
            DataColorSpace::Gray => Layout::GrayAlpha,
            _ => return None,
        };
        let srgb = ColorProfile::new_srgb();
        // Fixed point is visibly off in the dark channels of a wide gamut.
        let options = TransformOptions { prefer_fixed_point: false, ..TransformOptions::default() };
        let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgba, options).ok()?;
        Some(Self { space: profile.color_space, transform })
    }

    /// The picture that these inks print, if this is a printer's profile.
    pub fn of_inks(&self, inks: impl FnOnce() -> Option<RgbaImage>) -> Option<DynamicImage> {
        let mut pixels = (self.space == DataColorSpace::Cmyk).then(inks)??;
        self.convert(&mut pixels, <[u8]>::to_vec);
        let (mut colours, deepened) = (DynamicImage::from(pixels).into_rgb8(), self.deepened());
        colours.iter_mut().for_each(|value| *value = deepened[usize::from(*value)]);
        Some(colours.into())
    }

    /// For each value, one on a scale where the darkest that the inks can print is black, as viewers show it.
    fn deepened(&self) -> [u8; 256] {
        let mut darkest = [255; 4];
        self.convert(&mut darkest, <[u8]>::to_vec);
        let light = |value: u8| Srgb.linearize(f64::from(value) / 255.0);
        // Green carries most of the lightness.
        let black = light(darkest[1].min(128));
        let deepened = |value: u8| Srgb.gamma((light(value) - black).max(0.0) / (1.0 - black));
        std::array::from_fn(|value| (deepened(value as u8) * 255.0).round() as u8)
    }

    /// A profile for another kind of picture is ignored, as viewers ignore it.
    pub fn to_srgb(&self, rgba: &mut [u8], is_grey: bool) {
        match self.space {
            DataColorSpace::Rgb => self.convert(rgba, <[u8]>::to_vec),
            DataColorSpace::Gray if is_grey => {
                self.convert(rgba, |batch| batch.chunks_exact(4).flat_map(|pixel| [pixel[0], pixel[3]]).collect());
            }
            _ => {}
        }
    }

    fn convert(&self, pixels: &mut [u8], samples: fn(&[u8]) -> Vec<u8>) {
        for batch in pixels.chunks_mut(BATCH) {
            // It fails only if the two lengths do not match.
            let _ = self.transform.transform(&samples(batch), batch);
        }
    }
}
