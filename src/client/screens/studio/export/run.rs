//! One export or import, on a thread of its own, and what there is to tell afterwards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use bevy_egui::egui::{self, Color32};

use crate::card::{Card, load};
use crate::client::screens::studio::form::{count, sentence};
use crate::client::ui::job::Job;
use crate::client::ui::theme;
use crate::files::{FileError, Output};
use crate::import;
use crate::print::{Printing, Rendering, Report};
use crate::studio::{Snapshot, bundle};

#[derive(Debug, Clone, PartialEq)]
pub enum Scope {
    Set,
    Card,
    Everything,
    Deck { key: String, name: String },
}

#[derive(Clone, Copy)]
pub enum Order {
    /// With the number of copies.
    Print(Printing, usize),
    Render(Rendering),
    Bundle,
    Import,
}

#[derive(Default)]
pub struct Outcome {
    pub heading: String,
    pub colour: Color32,
    pub lines: Vec<(String, Color32)>,
    /// For the set to take in.
    pub cards: Vec<Card>,
}

impl Outcome {
    pub fn failed(error: &FileError) -> Self {
        Self::new("It could not be done".to_owned(), vec![(error.to_string(), theme::BAD)]).coloured(theme::BAD)
    }

    fn new(heading: String, lines: Vec<(String, Color32)>) -> Self {
        let colour = if lines.iter().any(|(_, colour)| *colour == theme::BAD) { theme::GOLD } else { theme::GOOD };
        Self { heading, colour, lines, cards: Vec::new() }
    }

    fn coloured(self, colour: Color32) -> Self {
        Self { colour, ..self }
    }
}

#[derive(Default)]
struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    cancelled: AtomicBool,
}

pub struct Run {
    pub doing: &'static str,
    progress: Arc<Progress>,
    job: Job<Result<Outcome, FileError>>,
}

impl Run {
    /// `which` is the scope, with the chosen card.
    pub fn start(order: Order, set: Arc<Snapshot>, which: (Scope, Option<usize>), path: PathBuf) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = Arc::clone(&progress);
        let job = Job::write(move || match order {
            Order::Import => import(&set, &path),
            Order::Bundle => bundle::save(&set.library, &set.folder, &set.doc, &path).map(|()| {
                Outcome::new(format!("Saved {} as one file", count(set.cards.len(), "card")), vec![place(&path)])
            }),
            Order::Print(..) | Order::Render(_) => draw(order, &set, which, &path, &shared),
        });
        let doing = match order {
            Order::Print(..) | Order::Render(_) => "Drawing the cards",
            Order::Bundle => "Saving the set",
            Order::Import => "Reading the spreadsheet",
        };
        Self { doing, progress, job }
    }

    /// The cards that are done, and how many there are. Of a run that cannot be cancelled, both are 0.
    pub fn progress(&self) -> (usize, usize) {
        (self.progress.done.load(Relaxed), self.progress.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Relaxed);
    }

    pub fn finished(&mut self, ctx: &egui::Context) -> Option<Outcome> {
        // The progress bar moves on.
        ctx.request_repaint();
        let result = self.job.take()?.unwrap_or_else(|stopped| Err(stopped.into_error(self.doing)));
        Some(result.unwrap_or_else(|error| Outcome::failed(&error)))
    }
}

fn place(path: &Path) -> (String, Color32) {
    (path.display().to_string(), theme::TEXT)
}

fn draw(
    order: Order,
    set: &Snapshot,
    which: (Scope, Option<usize>),
    path: &Path,
    progress: &Progress,
) -> Result<Outcome, FileError> {
    let (faces, pool, mut lines) = (set.faces()?, set.library.pool(), vec![place(path)]);
    let (title, mut cards): (_, Vec<_>) = match &which {
        (Scope::Set, _) => (set.doc.name.as_str(), set.cards.iter().map(|card| (card, 1)).collect()),
        (Scope::Card, chosen) => (set.doc.name.as_str(), chosen.iter().map(|index| (&set.cards[*index], 1)).collect()),
        (Scope::Everything, _) => ("Cards", pool.iter().filter(|it| !it.1.is_token()).map(|it| (it.1, 1)).collect()),
        (Scope::Deck { key, name }, _) => {
            let (deck, mut copies) = (set.library.deck(key)?, BTreeMap::new());
            deck.entries().filter_map(|(_, entry)| entry.card(pool)).for_each(|id| *copies.entry(id).or_insert(0) += 1);
            let unknown = Some(deck.missing(pool).len()).filter(|unknown| *unknown > 0);
            lines.extend(
                unknown.map(|it| (format!("Left out: {} of the deck.", count(it, "unknown card")), theme::BAD)),
            );
            (name.as_str(), copies.into_iter().map(|(id, copies)| (pool.card(id), copies)).collect())
        }
    };
    // The pool has the open set's cards only as they were when the studio was last left.
    let home = set.library.set_in(&set.folder).map(|set| &set.home);
    for (card, _) in cards.iter_mut().filter(|(card, _)| Some(&card.home) == home) {
        *card = set.cards.iter().find(|own| own.passcode == card.passcode).unwrap_or(card);
    }
    if cards.is_empty() {
        return Err(FileError::new(title, "it has no card that can be drawn"));
    }
    let has_back = matches!(order, Order::Render(Rendering { back: true, .. }));
    progress.total.store(cards.len() + usize::from(has_back), Relaxed);
    let tick = || {
        progress.done.fetch_add(1, Relaxed);
        !progress.cancelled.load(Relaxed)
    };
    let report = match order {
        Order::Print(printing, times) => {
            cards.iter_mut().for_each(|(_, copies)| *copies *= times);
            // The file picker has asked about any file that is there.
            printing.run(faces, &cards, title, Output::confirmed(path), &tick)?
        }
        Order::Render(rendering) => {
            rendering.run(faces, &cards.iter().map(|it| it.0).collect::<Vec<_>>(), path, &tick)?
        }
        Order::Bundle | Order::Import => Report::default(),
    };
    lines.extend(report.problems.iter().map(|(name, problem)| (format!("{name}: {}", sentence(problem)), theme::BAD)));
    Ok(match report {
        Report { cancelled: true, written: 0, .. } => {
            Outcome::new("Cancelled; nothing was written".to_owned(), vec![]).coloured(theme::GOLD)
        }
        Report { cancelled: true, written, .. } => {
            Outcome::new(format!("Cancelled after {}", count(written, "file")), lines).coloured(theme::GOLD)
        }
        Report { sheets: 0, written, .. } => Outcome::new(format!("Wrote {}", count(written, "file")), lines),
        Report { sheets, written, .. } => {
            Outcome::new(format!("Wrote {} on {}", count(written, "card"), count(sheets, "sheet")), lines)
        }
    })
}

fn import(set: &Snapshot, path: &Path) -> Result<Outcome, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let found = import::import_file(path, set.library.pool())?;
    let cards: Vec<_> = load::parse(&name, &found.source)?.into_iter().map(|written| written.card).collect();
    let told = |fault: &FileError| {
        fault.line.map_or_else(|| fault.to_string(), |line| format!("Line {line}: {}", fault.cause))
    };
    let lines = found.faults.iter().map(|fault| (told(fault), theme::BAD));
    let lines = lines.chain(found.warnings.iter().map(|warning| (told(warning), theme::MUTED))).collect();
    let left_out =
        if found.faults.is_empty() { String::new() } else { format!(", with {}", count(found.faults.len(), "fault")) };
    Ok(Outcome {
        cards,
        ..Outcome::new(format!("Imported {} from {name}{left_out}", count(found.cards, "card")), lines)
    })
}
