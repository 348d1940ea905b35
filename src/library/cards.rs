//! Finds the card files: the embedded `cards/` folder, then whatever is laid over it.

use std::collections::HashSet;
use std::path::PathBuf;

use include_dir::{Dir, include_dir};
use rayon::prelude::*;

use super::Sources;
use super::assets::{embedded_files, with_slashes};
use crate::card::load::{self, FAULT_LIMIT, Written};
use crate::card::{Home, Pool};
use crate::files::{self, FileError};

static CARDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/cards");
/// The names of the cards that have always been built in.
static FIRST_RELEASE: &str = include_str!("../../cards/first-release.txt");

/// What reading the card files found.
#[derive(Debug)]
pub struct CardCheck {
    /// Fit for play only if there are no faults.
    pub pool: Pool,
    pub faults: Vec<FileError>,
    /// How many files the top layer has, and how many cards they hold.
    pub files: usize,
    pub cards: usize,
}

/// One file's cards.
type Parsed = Result<Vec<Written>, FileError>;

/// Reads the built-in cards, those of `sources` over them, and the files or folders of `paths` over both.
pub fn check_cards(sources: &Sources, paths: &[PathBuf]) -> CardCheck {
    let mut layers = vec![built_in()];
    layers.extend([sources.cards.as_slice(), paths].into_iter().filter(|paths| !paths.is_empty()).map(on_disk));
    let top = layers.last().map_or(&[][..], Vec::as_slice);
    let (files, cards) = (top.len(), top.iter().flatten().map(Vec::len).sum());

    let mut faults = Vec::new();
    let mut readable = |layer: Vec<Parsed>| -> Vec<Written> {
        layer.into_iter().filter_map(|parsed| parsed.map_err(|fault| faults.push(fault)).ok()).flatten().collect()
    };
    let (pool, more) = load::gather_until(FAULT_LIMIT, layers.into_iter().map(&mut readable).collect());
    faults.extend(more);
    load::cut_short(&mut faults);
    CardCheck { pool, faults, files, cards }
}

fn built_in() -> Vec<Parsed> {
    let first: HashSet<&str> = FIRST_RELEASE.lines().filter(|line| !line.starts_with("//")).collect();
    embedded_files(&CARDS)
        .into_par_iter()
        .filter(|file| files::has_extension(file.path(), "ron"))
        .map(|file| {
            let name = format!("built-in cards/{}", with_slashes(file.path()));
            let mut cards = load::parse(&name, &files::decode(&name, file.contents())?)?;
            for Written { card, .. } in &mut cards {
                card.home = if first.contains(card.name.as_str()) { Home::FirstRelease } else { Home::Added };
            }
            Ok(cards)
        })
        .collect()
}

fn on_disk(paths: &[PathBuf]) -> Vec<Parsed> {
    // A file that two paths or a link lead to must not clash with itself.
    let mut seen = HashSet::new();
    let mut is_new = |file: &PathBuf| seen.insert(file.canonicalize().unwrap_or_else(|_| file.clone()));
    let mut layer = Vec::new();
    for path in paths {
        match files::gather(path, "ron") {
            Ok(mut found) => {
                found.retain(&mut is_new);
                let read = |file: &PathBuf| load::parse(&file.display().to_string(), &files::read_text(file)?);
                layer.par_extend(found.par_iter().map(read));
            }
            Err(fault) => layer.push(Err(fault)),
        }
    }
    layer
}
