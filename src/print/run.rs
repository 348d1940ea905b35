//! Writes many cards to files, for the commands and for the window alike.

use rayon::prelude::*;
use std::collections::HashMap;

use super::{Paper, Sheets};
use crate::card::Card;
use crate::face::{Faces, Problem};
use crate::files::{self, FileError, Output};

/// Above this resolution one face takes so much memory that they are drawn one at a time.
const MOST_PARALLEL_DPI: u32 = 1200;
const BACK: &str = "the back";

/// Called after each card. It says whether to go on.
pub type Tick<'a> = &'a (dyn Fn() -> bool + Sync);

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Png,
    Svg,
}

#[derive(Debug, Default)]
pub struct Report {
    /// Files of faces, or cards on sheets.
    pub written: usize,
    pub sheets: usize,
    pub cancelled: bool,
    /// By the name of the card.
    pub problems: Vec<(String, Problem)>,
}

impl Report {
    fn note(&mut self, name: &str, problems: Vec<Problem>) {
        self.problems.extend(problems.into_iter().map(|problem| (name.to_owned(), problem)));
    }
}

/// A picture file for each card.
#[derive(Debug, Clone, Copy)]
pub struct Rendering {
    pub format: Format,
    pub dpi: u32,
    pub bleed: f32,
    pub back: bool,
}

impl Rendering {
    /// It writes nothing if any file is in the way. If it is cancelled, the files that are finished stay.
    pub fn run(
        self,
        faces: &Faces,
        cards: &[&Card],
        folder: impl Into<Output>,
        tick: Tick,
    ) -> Result<Report, FileError> {
        let folder = folder.into();
        if folder.path().exists() && !folder.path().is_dir() {
            return Err(FileError::new(folder.path(), "it is not a folder"));
        }
        if faces.reads_pictures_in(folder.path()) && !folder.is_forced() {
            return Err(FileError::new(folder.path(), "it is the folder of pictures, which the faces would replace"));
        }
        let (jobs, outputs): (Vec<_>, Vec<_>) = self.jobs(cards, &folder).unzip();
        Output::check_all(&outputs)?;
        let together = if self.dpi > MOST_PARALLEL_DPI { jobs.len() } else { 1 };
        let report = std::sync::Mutex::new(Report::default());
        // An error of `None` is a cancellation.
        let stopped = jobs.par_iter().zip(&outputs).with_min_len(together).try_for_each(|(card, output)| {
            let (name, problems) = self.write(faces, *card, output).map_err(Some)?;
            if let Ok(mut report) = report.lock() {
                report.written += 1;
                report.note(name, problems);
            }
            tick().then_some(()).ok_or(None)
        });
        let mut report = report.into_inner().unwrap_or_default();
        report.problems.sort_by(|a, b| a.0.cmp(&b.0));
        report.cancelled = report.written < jobs.len();
        stopped.err().flatten().map_or(Ok(report), Err)
    }

    /// Each card with its file, whose name has the set where two cards share a passcode. `None` is the back.
    fn jobs<'a>(self, cards: &[&'a Card], folder: &Output) -> impl Iterator<Item = (Option<&'a Card>, Output)> {
        let extension = if self.format == Format::Png { "png" } else { "svg" };
        let mut sharers = HashMap::<String, usize>::new();
        cards.iter().for_each(|card| *sharers.entry(stem(card)).or_default() += 1);
        let stem = move |card: &Card| match (stem(card), card.home.set()) {
            (stem, Some(set)) if sharers[&stem] > 1 => format!("{stem}-{}", files::file_stem_for(set.folder())),
            (stem, _) => stem,
        };
        let cards = cards.iter().copied().map(Some).chain(self.back.then_some(None));
        cards.map(move |card| (card, folder.join(format!("{}.{extension}", card.map_or("back".to_owned(), &stem)))))
    }

    fn write<'a>(
        self,
        faces: &Faces,
        card: Option<&'a Card>,
        output: &Output,
    ) -> Result<(&'a str, Vec<Problem>), FileError> {
        let face = faces.face(card, (self.bleed > 0.0).then_some(self.bleed));
        let name = card.map_or(BACK, |card| card.name.as_str());
        let undrawn = |error: png::EncodingError| FileError::new(output.path(), error.to_string());
        match self.format {
            Format::Svg => output.write(super::svg(&face, name))?,
            Format::Png => output.write(super::png(&face, self.dpi).map_err(undrawn)?)?,
        }
        Ok((name, face.problems))
    }
}

/// A token has no passcode.
fn stem(card: &Card) -> String {
    if !card.is_token() {
        return card.passcode.to_string();
    }
    format!("token-{}", files::file_stem_for(card.name.as_str()))
}

/// One PDF of sheets.
#[derive(Debug, Clone, Copy)]
pub struct Printing {
    pub paper: Paper,
    pub bleed: f32,
    pub backs: bool,
}

impl Printing {
    /// Each card comes with its number of copies. If it is cancelled, nothing is written.
    pub fn run(
        self,
        faces: &Faces,
        cards: &[(&Card, usize)],
        title: &str,
        file: impl Into<Output>,
        tick: Tick,
    ) -> Result<Report, FileError> {
        let file = file.into();
        if !files::has_extension(file.path(), "pdf") {
            return Err(FileError::new(file.path(), "its name must end in .pdf"));
        }
        file.check()?;
        let (mut sheets, mut report) = (Sheets::new(self.paper, self.bleed), Report::default());
        for (card, copies) in cards {
            let face = faces.face(Some(card), Some(self.bleed));
            sheets.add(&face, *copies);
            report.note(card.name.as_str(), face.problems);
            if !tick() {
                return Ok(Report { cancelled: true, ..Report::default() });
            }
        }
        let back = self.backs.then(|| faces.face(None, Some(self.bleed)));
        report.note(BACK, back.iter().flat_map(|back| back.problems.clone()).collect());
        (report.written, report.sheets) = (sheets.cards(), sheets.sheets());
        file.write(sheets.finish(title, back.as_ref()))?;
        Ok(report)
    }
}
