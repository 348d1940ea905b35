//! A face as a PNG that records its resolution, so that other programs place it at true size.

use png::{BitDepth, ColorType, Compression, Encoder, EncodingError, PixelDimensions, SrgbRenderingIntent, Unit};

use super::{DPI, MM_PER_INCH, pixel_size};
use crate::face::{Face, Pixels};

/// `dpi` is held within `DPI`.
pub fn png(face: &Face, dpi: u32) -> Result<Vec<u8>, EncodingError> {
    let dpi = dpi.clamp(*DPI.start(), *DPI.end());
    let Pixels { width, height, rgba } = face.pixels(pixel_size(face.bleed, dpi));
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(Compression::Fast);
    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    let per_metre = (f64::from(dpi) * 1000.0 / MM_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgba)?;
    writer.finish()?;
    Ok(file)
}
