//! A timeline as an animated GIF, a picture of its chains, or a Markdown account. None of it needs a display.
//!
//! `story` decides what is told, as one viewer may know it, and the three formats only lay that out.

mod animation;
mod canvas;
mod encode;
mod markdown;
mod mat;
mod notices;
mod poster;
mod story;

use std::ops::RangeInclusive;
use std::path::Path;

use crate::duel::PlayerId;
use crate::face::Faces;
use crate::files::{self, FileError, Output};
use crate::library::Library;
use crate::replay::Timeline;
use canvas::Studio;
use story::Story;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Gif,
    Png,
    Markdown,
}

impl Format {
    /// By the extension.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        let formats = [("gif", Self::Gif), ("png", Self::Png), ("md", Self::Markdown)];
        let found = formats.into_iter().find(|(extension, _)| files::has_extension(path, extension));
        found.map(|(_, format)| format).ok_or_else(|| FileError::new(path, "its name must end in .gif, .png or .md"))
    }
}

/// What an export lacks, in sentences.
pub struct Omissions {
    pub for_length: Option<String>,
    /// The cards' pictures that are not drawn whole.
    pub pictures: Vec<String>,
}

/// Writes these moments as `viewer` may know them.
pub fn save(
    output: impl Into<Output>,
    timeline: &Timeline,
    viewer: Option<PlayerId>,
    moments: RangeInclusive<usize>,
    library: &Library,
) -> Result<Omissions, FileError> {
    let output = output.into();
    output.check()?;
    let (path, story) = (output.path(), Story::new(timeline, viewer, moments));
    let drawn = |draw: fn(&Story, &mut Studio) -> Made| {
        let mut studio = Studio::new(Faces::open(library)?, timeline.pool().clone());
        Ok::<_, FileError>((draw(&story, &mut studio), studio.flaws()))
    };
    let (made, pictures) = match Format::of(path)? {
        Format::Gif => drawn(animation::gif)?,
        Format::Png => drawn(poster::png)?,
        Format::Markdown => (Ok((markdown::account(&story).into_bytes(), None)), Vec::new()),
    };
    let (bytes, for_length) = made.map_err(|cause| FileError::new(path, format!("it cannot be drawn: {cause}")))?;
    output.write(bytes)?;
    Ok(Omissions { for_length, pictures })
}

/// A file's bytes, and what was left out of it.
type Made = Result<(Vec<u8>, Option<String>), String>;
