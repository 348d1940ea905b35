//! Picture files as cameras and drawing programs save them.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{GrayImage, ImageEncoder, Luma, Rgb, RgbImage};
use moxcms::ColorProfile;

use super::*;

const FORMATS: [ImageFormat; 3] = [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP];
const SECRET: &[u8] = b"12 Marsh Lane";

/// 32 by 16: orange on the left and blue on the right.
fn halves() -> DynamicImage {
    RgbImage::from_fn(32, 16, |x, _| Rgb(if x < 16 { [200, 100, 50] } else { [0, 0, 255] })).into()
}

fn exif(orientation: u8) -> Vec<u8> {
    [b"MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0", &[orientation][..], &[0; 6], SECRET].concat()
}

fn saved(picture: &DynamicImage, format: ImageFormat, exif: Vec<u8>, icc: Vec<u8>) -> Vec<u8> {
    fn write(mut encoder: impl ImageEncoder, picture: &DynamicImage, exif: Vec<u8>, icc: Vec<u8>) {
        encoder.set_exif_metadata(exif).unwrap();
        encoder.set_icc_profile(icc).unwrap();
        picture.write_with_encoder(encoder).unwrap();
    }
    let mut file = Vec::new();
    match format {
        ImageFormat::Jpeg => write(JpegEncoder::new_with_quality(&mut file, 98), picture, exif, icc),
        ImageFormat::Png => write(PngEncoder::new(&mut file), picture, exif, icc),
        ImageFormat::WebP => write(WebPEncoder::new_lossless(&mut file), picture, exif, icc),
        _ => picture.write_to(Cursor::new(&mut file), format).unwrap(),
    }
    file
}

/// With a PNG chunk put in after the pixels.
fn with_chunk(png: &[u8], kind: &[u8], body: &[u8]) -> Vec<u8> {
    let (chunk, (before, end)) = ([kind, body].concat(), png.split_at(png.len() - 12));
    [before, &(body.len() as u32).to_be_bytes(), &chunk, &crc32fast::hash(&chunk).to_be_bytes(), end].concat()
}

fn with_segment(jpeg: &[u8], marker: u8, body: &[u8]) -> Vec<u8> {
    [&jpeg[..2], &[0xFF, marker], &(body.len() as u16 + 2).to_be_bytes(), body, &jpeg[2..]].concat()
}

fn embedded(file: &[u8]) -> Vec<u8> {
    let digits = BASE64_STANDARD.encode(file);
    let image = format!("<image width='16' height='32' href='data:;base64,{}&#10;{}'/>", &digits[..9], &digits[9..]);
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 32'>{image}</svg>").into_bytes()
}

fn whole(file: &[u8]) -> Image {
    let image = decode(file, 10_000).unwrap();
    assert_eq!(image.flaws, [""; 0]);
    image
}

#[track_caller]
fn assert_shows(image: &Image, (x, y): (f32, f32), colour: [u8; 3]) {
    let pixel = image.pixmap.pixel((x * image.size().0) as u32, (y * image.size().1) as u32).unwrap();
    let found = [pixel.red(), pixel.green(), pixel.blue()];
    assert!(found.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 4), "{found:?} is not {colour:?}");
}

fn holds(file: &[u8], words: &[u8]) -> bool {
    file.windows(words.len()).any(|window| window == words)
}

#[test]
fn a_picture_stands_upright_wherever_its_exif_is() {
    let mut files = FORMATS.map(|format| saved(&halves(), format, exif(6), vec![])).to_vec();
    files.push(with_chunk(&saved(&halves(), ImageFormat::Png, vec![], vec![]), b"eXIf", &exif(6)));
    files.push(saved(&halves(), ImageFormat::WebP, [&b"Exif\0\0"[..], &exif(6)].concat(), vec![]));
    files.push(embedded(&files[0]));
    for file in files {
        for image in [whole(&file), whole(&without_metadata(&file).unwrap())] {
            assert!(image.size().0 < image.size().1);
            assert_shows(&image, (0.5, 0.2), [200, 100, 50]);
            assert_shows(&image, (0.5, 0.8), [0, 0, 255]);
        }
    }
}

/// The expected colours are those that Little CMS gives.
#[test]
fn colours_are_converted_from_the_pictures_profile() {
    let grey = GrayImage::from_pixel(8, 8, Luma([128])).into();
    for (picture, profile, expected) in [
        (&halves(), ColorProfile::new_adobe_rgb(), [227, 100, 42]),
        (&halves(), ColorProfile::new_pro_photo_rgb(), [255, 80, 46]),
        (&halves(), ColorProfile::new_srgb(), [200, 100, 50]),
        (&grey, ColorProfile::new_gray_with_gamma(1.0), [188; 3]),
    ] {
        for format in [ImageFormat::Jpeg, ImageFormat::Png] {
            let file = saved(picture, format, vec![], profile.encode().unwrap());
            for file in [without_metadata(&file).unwrap(), embedded(&file), file] {
                assert_shows(&whole(&file), (0.2, 0.5), expected);
            }
        }
    }
    let file = saved(&halves(), ImageFormat::Png, vec![], b"no profile".to_vec());
    assert!(decode(&file, MOST_PIXELS).unwrap().flaws[0].contains("colour profile"));
}

/// The sample's profile is that of a made-up press, whose cyan is a dull teal and whose darkest is a grey.
#[test]
fn inks_are_converted_by_the_printers_profile() {
    let file = include_bytes!("../../../tests/samples/pictures/cyan-black-cmyk.jpg");
    for image in [whole(file), whole(&without_metadata(file).unwrap())] {
        assert_shows(&image, (0.2, 0.5), [70, 154, 178]);
        assert_shows(&image, (0.8, 0.5), [0; 3]);
    }
}

#[test]
fn a_jpeg_is_drawn_if_its_picture_is_whole_and_reported_if_not() {
    let busy = RgbImage::from_fn(64, 64, |x, y| Rgb([(x * y) as u8, (x * 9) as u8, (y * 7) as u8])).into();
    let file = saved(&busy, ImageFormat::Jpeg, vec![], vec![]);
    let (end, plain) = (file.len(), whole(&file).pixmap);
    let (padded, trailed) = ([&file[..20], &[0; 9], &file[20..]].concat(), [&file, SECRET].concat());
    for sloppy in [&padded, &trailed, &file[..end - 2]] {
        assert!(whole(sloppy).pixmap == plain);
    }
    for cut in [end / 2, end - 40, 100] {
        assert!(decode(&file[..cut], MOST_PIXELS).unwrap_err().contains("cut short"), "{cut}");
    }
    let holed = decode(&[&file[..end / 2], &file[end - 2..]].concat(), MOST_PIXELS).unwrap();
    assert!(holed.flaws[0].contains("damaged"));
}

#[test]
fn a_gif_and_a_bmp_are_read_and_a_large_picture_is_reduced() {
    for format in [ImageFormat::Gif, ImageFormat::Bmp] {
        let file = [&saved(&halves(), format, vec![], vec![]), SECRET].concat();
        let bare = without_metadata(&file).unwrap();
        assert!(!holds(&bare, SECRET) && whole(&bare).pixmap == whole(&file).pixmap);
        let small = decode(&file, 200).unwrap();
        assert_eq!(small.size(), (16.0, 8.0));
        assert_shows(&small, (0.2, 0.5), [200, 100, 50]);
    }
}

#[test]
fn every_kind_of_metadata_is_taken_out_and_the_pixels_stay() {
    let [jpeg, png, webp] = FORMATS.map(|format| saved(&halves(), format, exif(1), vec![]));
    let thumbnail = [b"JFIF\0\x01\x01\0\0\x01\0\x01\x05\x01", SECRET, b"  "].concat();
    let jpeg = [0xE1, 0xE2, 0xED, 0xFE].into_iter().fold(jpeg, |file, marker| with_segment(&file, marker, SECRET));
    let png = [b"tEXt", b"iTXt", b"prVt"].into_iter().fold(png, |file, kind| with_chunk(&file, kind, SECRET));
    for file in [with_segment(&jpeg, 0xE0, &thumbnail), png, webp] {
        let file = [&file, SECRET].concat();
        let bare = without_metadata(&file).unwrap();
        assert!(!holds(&bare, SECRET) && whole(&bare).pixmap == whole(&file).pixmap);
        assert!(image::load_from_memory(&bare).is_ok());
        let (svg, nested) =
            (without_metadata(&embedded(&file)).unwrap(), without_metadata(&embedded(&embedded(&file))));
        assert!(holds(&svg, BASE64_STANDARD.encode(&bare).as_bytes()));
        assert!(holds(&nested.unwrap(), BASE64_STANDARD.encode(&svg).as_bytes()));
    }
    assert_eq!(without_metadata(b"\0\0\0\x18ftypheic").unwrap_err(), UNKNOWN);
}

#[test]
fn an_svg_loses_its_notes_and_looks_the_same() {
    let photo = saved(&halves(), ImageFormat::Jpeg, exif(1), vec![]);
    let escaped: String = photo.iter().map(|byte| format!("%{byte:02x}")).collect();
    let file = format!(
        "<?xml version='1.0' encoding='latin1'?><!-- Marsh --><svg xmlns='http://www.w3.org/2000/svg' \
         xmlns:e='urn:editor' e:file='/home/Marsh' viewBox='0 0 4 2'><metadata><!-- Marsh -->Marsh</metadata>\
         <e:view e:a='Marsh'/><image width='4' height='2' href='data:image/jpeg,{escaped}'/></svg>"
    );
    let bare = without_metadata(file.as_bytes()).unwrap();
    assert!(
        !holds(&bare, b"Marsh") && holds(&bare, BASE64_STANDARD.encode(without_metadata(&photo).unwrap()).as_bytes())
    );
    assert!(whole(&bare).pixmap == whole(file.as_bytes()).pixmap);
}
