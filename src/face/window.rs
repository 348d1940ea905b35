//! What shows in a window of a face: generated art, a user's picture, or a placeholder for one that cannot be read.

use std::sync::Arc;

use tiny_skia::{Path, Transform};

use super::art::Emblems;
use super::colour::Colour;
use super::compose::Problem;
use super::drawing::{Drawing, Mark};
use super::fonts::Font;
use super::framing::{ArtWindow, Framing};
use super::image::Image;
use super::layout::{Align, Field, Fit, Paint, Text, Tint};
use super::pictures::Picture;
use super::shape::{Area, Outline};
use super::typeset::{Run, Shaped};
use crate::card::Card;
use crate::files::FileError;

/// Where a printed card has its art.
const PRINTED_ART: Area = Area { x: 7.2, y: 15.9, width: 44.6, height: 44.6 };
const CORNER: f32 = 2.4;

pub enum Art<'a> {
    Generated(&'a Emblems, &'a Card),
    Picture(Picture),
    Unreadable(FileError),
}

impl Art<'_> {
    /// The art is framed by `window` and runs on to `reach`, so bleed does not move it.
    pub fn draw(&self, drawing: &mut Drawing, clip: Option<Path>, window: Area, reach: Area) {
        let picture = match self {
            Self::Generated(emblems, card) => {
                let ((x, y), unit) = (window.centre(), window.shorter_side() / 2.0);
                let across = (x - reach.x).max(reach.x + reach.width - x);
                let down = (y - reach.y).max(reach.y + reach.height - y);
                let art = emblems.art(card, (across / unit, down / unit));
                return drawing.inset(clip, Transform::from_scale(unit, unit).post_translate(x, y), art);
            }
            Self::Picture(Picture { image, whole_face: true, .. }) => {
                let scale = window.width.max(window.height) / PRINTED_ART.width;
                let ((x, y), (art_x, art_y)) = (window.centre(), PRINTED_ART.centre());
                let (width, height) = (Area::CARD.width * scale, Area::CARD.height * scale);
                image.laid(clip, Area { x: x - art_x * scale, y: y - art_y * scale, width, height }, reach)
            }
            Self::Picture(Picture { image, framing, .. }) => image.laid(clip, image.covering(window, *framing), reach),
            Self::Unreadable(fault) => {
                return drawing.inset(clip, Transform::identity(), placeholder(fault, window, reach));
            }
        };
        drawing.marks.extend(picture);
    }

    /// The face, if the picture takes the layout's place.
    pub fn whole_face(&self, bleed: Option<f32>) -> Option<Drawing> {
        let Self::Picture(Picture { image, whole_face: true, .. }) = self else { return None };
        let (clip, reach) = Outline::Rounded(CORNER).for_cutting(Area::CARD, bleed);
        Some(Drawing { marks: image.laid(clip, Area::CARD, reach).into_iter().collect() })
    }

    pub fn is_whole_face(&self) -> bool {
        matches!(self, Self::Picture(Picture { whole_face: true, .. }))
    }

    pub fn problems(&self) -> Vec<Problem> {
        match self {
            Self::Generated(..) => Vec::new(),
            Self::Picture(picture) => Problem::of_image(&picture.file, Ok(&picture.image)),
            Self::Unreadable(fault) => vec![Problem::Picture(fault.clone())],
        }
    }

    /// `None` if there is no picture to pan and zoom.
    pub fn in_window(&self, area: Area) -> Option<ArtWindow> {
        if let Self::Picture(picture) = self { Some(ArtWindow { area, pixels: picture.image.size() }) } else { None }
    }
}

pub fn fitted(image: &Arc<Image>, fit: Fit, clip: Option<Path>, window: Area, reach: Area) -> Option<Mark> {
    match fit {
        Fit::Stretch => image.laid(clip, window, reach),
        Fit::Cover => image.laid(clip, image.covering(window, Framing::default()), reach),
        Fit::Contain => {
            let (across, down) = (window.width / image.size().0, window.height / image.size().1);
            let place = image.covering(window, Framing { zoom: across.min(down) / across.max(down), pan: (0.0, 0.0) });
            image.laid(clip, place, place)
        }
    }
}

/// It names the file and the cause, since in a duel there is nowhere else to read them.
pub fn placeholder(fault: &FileError, window: Area, reach: Area) -> Drawing {
    let mut drawing = Drawing::default();
    drawing.fill(Outline::Rectangle.path(reach), Colour { rgb: [0x3a, 0x3f, 0x4d], opacity: 1.0 });
    let name = std::path::Path::new(&fault.file).file_name().unwrap_or_default().to_string_lossy();
    let style = Text {
        show: Field::Name,
        fill: Paint::Solid(Tint::Fixed(Colour::WHITE)),
        font: Font::Sans,
        font_file: None,
        size: 3.0,
        min_size: Some(0.5),
        condense: 1.0,
        wrap: true,
        leading: 1.25,
        small_caps: false,
        align: Align::Centre,
        top: false,
    };
    let (width, height) = (window.width * 0.8, window.height * 0.6);
    let room = Area { x: window.centre().0 - width / 2.0, y: window.centre().1 - height / 2.0, width, height };
    let message = format!("{name}\n{}", fault.cause);
    for line in Shaped::new(&[Run::upright(&message, style.font.face())], &style).outlines(room) {
        drawing.fill(Some(line), Colour::WHITE);
    }
    drawing
}
