//! Two things that `image` does not pass on from its JPEG decoder: whether the picture is whole, and CMYK's inks.

use std::io::Cursor;

use image::RgbaImage;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::container::Bare;
use super::damaged;

fn decoder(bytes: &[u8], space: ColorSpace, strict: bool) -> JpegDecoder<Cursor<&[u8]>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(space).set_strict_mode(strict);
    JpegDecoder::new_with_options(Cursor::new(bytes), options.set_max_width(usize::MAX).set_max_height(usize::MAX))
}

/// A file that stops in the middle of the picture is refused. One that is damaged within is drawn, with this flaw.
pub fn damage(file: &Bare) -> Result<Option<String>, String> {
    let mut decoder = decoder(&file.bytes, ColorSpace::RGB, true);
    match decoder.decode() {
        Err(_) if file.ends_early => Err(damaged("it ends before the picture does")),
        Err(_) => Ok(Some("it is damaged, so a part of it may be wrong or missing".to_owned())),
        // Each pass of a progressive file covers the whole picture, so nothing says that there were no more.
        Ok(_) if file.ends_early && decoder.info().is_some_and(|info| info.sof.is_progressive()) => {
            Ok(Some("it is cut short, so it may lack detail".to_owned()))
        }
        Ok(_) => Ok(None),
    }
}

/// How much of each of the four inks a pixel has. `None` if it is not CMYK.
pub fn inks(bytes: &[u8]) -> Option<RgbaImage> {
    let mut decoder = decoder(bytes, ColorSpace::CMYK, false);
    decoder.decode_headers().ok()?;
    let info = decoder.info().filter(|info| info.components == 4)?;
    let mut inks = decoder.decode().ok()?;
    // The file holds how much is left bare.
    inks.iter_mut().for_each(|ink| *ink = !*ink);
    RgbaImage::from_raw(info.width.into(), info.height.into(), inks)
}
