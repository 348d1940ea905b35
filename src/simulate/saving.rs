//! A replay file for each simulated duel.

use std::path::PathBuf;

use super::Plan;
use crate::duel::{DeckCards, PlayerId};
use crate::files::{self, FileError};
use crate::replay::{EXTENSION, Opening, Start, Writer};

#[derive(Debug, Clone)]
pub struct Saving {
    pub folder: PathBuf,
    /// Those of `Decks::Listed`.
    pub deck_names: Vec<String>,
    /// A replay replaces a file of its name. Otherwise it takes a free name.
    pub force: bool,
}

impl Saving {
    /// A simulated duel has no date, so the same seed gives the same file.
    pub(super) fn begin(
        &self,
        plan: &Plan,
        places: Option<[usize; 2]>,
        decks: [&DeckCards; 2],
        first: PlayerId,
        seed: u64,
    ) -> Option<Writer> {
        let name = |seat: usize| places.and_then(|places| self.deck_names.get(places[seat]).cloned());
        let names = [0, 1].map(|seat| name(seat).unwrap_or_else(|| "Random deck".to_owned()));
        let opening = Opening::Decks { decks: decks.map(Clone::clone), names, first, seed };
        let bots = plan.players.map(|level| Some(level.to_string()));
        Writer::new(&plan.pool, &Start { bots, ..Start::new(opening, plan.rules.clone()) }, 0).ok()
    }

    /// A duel that failed is saved as far as it got.
    pub(super) fn save(&self, plan: &Plan, number: u64, writer: &Writer) -> Result<(), FileError> {
        let (stem, ending) = (format!("seed-{}-duel-{number:04}", plan.seed), format!(".{EXTENSION}"));
        match self.force {
            true => files::save(self.folder.join(stem + &ending), writer.text()),
            false => files::save_new(&self.folder, &stem, &ending, writer.text()).map(drop),
        }
    }
}
