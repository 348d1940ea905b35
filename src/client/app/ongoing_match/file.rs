//! The unfinished matches in the data folder. Each has a file, and beside it a lock that the window playing it holds.

use std::convert::Infallible;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{MatchStage, OngoingMatch, wins_line};
use crate::card::Pool;
use crate::client::app::{Hands, Seat};
use crate::deck::{Deck, Match};
use crate::duel::{PlayerId, Ruleset};
use crate::files::{self, FileError};
use crate::library::Library;

const VERSION: u32 = 1;

/// Each deck is the text of a deck file.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedMatch {
    version: u32,
    title: String,
    bots: [Option<String>; 2],
    hidden_hands: bool,
    left: bool,
    results: Vec<Option<PlayerId>>,
    stage: MatchStage<String>,
    rules: Arc<Ruleset>,
    registered: [String; 2],
    sided: [String; 2],
}

impl<D> MatchStage<D> {
    fn with_deck<T, E>(self, convert: impl FnOnce(D) -> Result<T, E>) -> Result<MatchStage<T>, E> {
        Ok(match self {
            Self::Duel { seed, replay, result } => MatchStage::Duel { seed, replay, result },
            Self::Siding { player, deck } => MatchStage::Siding { player, deck: convert(deck)? },
            Self::Choosing(player) => MatchStage::Choosing(player),
        })
    }
}

impl SavedMatch {
    fn of(ongoing: &OngoingMatch) -> Result<Self, FileError> {
        let score = &ongoing.score;
        let [a, b] = PlayerId::BOTH;
        Ok(Self {
            version: VERSION,
            title: format!("{} against {}", score.deck(a).name, score.deck(b).name),
            bots: ongoing.seats.map(Seat::bot_name),
            hidden_hands: ongoing.hands == Hands::Hidden,
            left: ongoing.is_left,
            results: score.results().to_vec(),
            stage: ongoing.stage.clone().with_deck(|deck| deck.to_ron())?,
            rules: Arc::clone(&ongoing.rules),
            registered: [score.registered(a).to_ron()?, score.registered(b).to_ron()?],
            sided: [score.deck(a).to_ron()?, score.deck(b).to_ron()?],
        })
    }

    fn read(path: &Path) -> Result<Self, FileError> {
        let saved: Self = files::parse_versioned(path, &files::read_text(path)?, VERSION)?;
        match saved.rules.switches().iter().find(|switch| !switch.choices.include(switch.value)) {
            Some(switch) => Err(FileError::new(path, format!("the switch `{}` is out of range", switch.key))),
            None => Ok(saved),
        }
    }

    fn seats(&self) -> [Seat; 2] {
        self.bots.each_ref().map(|bot| Seat::of(bot.as_deref()))
    }

    fn resume(self, path: &Path, pool: &Pool) -> Result<OngoingMatch, FileError> {
        let deck = |text: &str| Deck::parse(&path.display().to_string(), text, pool);
        let both = |[a, b]: &[String; 2]| Ok::<_, FileError>([deck(a)?, deck(b)?]);
        Ok(OngoingMatch {
            score: Match::resumed(both(&self.registered)?, both(&self.sided)?, &self.results),
            seats: self.seats(),
            hands: if self.hidden_hands { Hands::Hidden } else { Hands::Open },
            rules: self.rules,
            stage: self.stage.with_deck(|text| deck(&text).map(Box::new))?,
            is_left: false,
        })
    }

    fn summary(self) -> MatchSummary {
        let (names, mut results) = (Seat::names(self.seats()), self.results);
        let Ok(stage) = self.stage.with_deck(|_| Ok::<_, Infallible>(()));
        let moment = match stage {
            MatchStage::Duel { result: None, .. } => "in",
            MatchStage::Duel { result: Some(result), .. } => {
                results.push(result.winner);
                "before"
            }
            MatchStage::Siding { .. } => "siding for",
            MatchStage::Choosing(_) => "before",
        };
        let wins = PlayerId::BOTH.map(|player| results.iter().filter(|winner| **winner == Some(player)).count());
        let standing = format!("{}, {moment} duel {}", wins_line(wins, names), results.len() + 1);
        MatchSummary { title: self.title, standing, stage, is_left: self.left }
    }
}

/// The file of the match on the screen. No other window takes the match up while this lives.
#[derive(Resource)]
pub struct MatchFile {
    path: PathBuf,
    lock: Option<files::Lock>,
    /// What it was last asked to hold.
    written: Option<OngoingMatch>,
}

impl MatchFile {
    /// For a new match. Nothing is written yet.
    pub fn new(library: &Library) -> Self {
        Self {
            path: folder(library).join(format!("match-{:016x}.ron", crate::seed::fresh())),
            lock: None,
            written: None,
        }
    }

    pub fn resume(path: &Path, pool: &Pool) -> Result<(Self, OngoingMatch), FileError> {
        let file = Self { path: path.to_owned(), lock: Some(lock(path)?), written: None };
        Ok((file, SavedMatch::read(path)?.resume(path, pool)?))
    }

    /// Saves the match if it has changed. A match that is decided leaves only its replays.
    pub fn keep(&mut self, ongoing: &OngoingMatch) -> Result<(), FileError> {
        if self.written.as_ref() == Some(ongoing) {
            return Ok(());
        }
        self.written = Some(ongoing.clone());
        if ongoing.latest_score().winner().is_some() {
            self.lock = None;
            return delete(&self.path);
        }
        files::save(&self.path, files::to_ron(&self.path, &SavedMatch::of(ongoing)?)?)?;
        if self.lock.is_none() {
            self.lock = Some(lock(&self.path)?);
        }
        Ok(())
    }
}

fn folder(library: &Library) -> PathBuf {
    library.data_dir().join("matches")
}

fn lock(path: &Path) -> Result<files::Lock, FileError> {
    files::Lock::take(&path.with_extension("lock"))
        .ok_or_else(|| FileError::new(path, "it is being played in another window"))
}

/// Gives a match up. The replays of its duels stay.
pub fn delete(path: &Path) -> Result<(), FileError> {
    drop(lock(path)?);
    [path, &path.with_extension("lock")].into_iter().try_for_each(files::remove)
}

pub struct MatchListing {
    pub path: PathBuf,
    pub modified: SystemTime,
    /// Another window is playing it.
    pub is_locked: bool,
    pub summary: Result<MatchSummary, FileError>,
}

pub struct MatchSummary {
    pub title: String,
    /// "You 1 – 0 Bot, siding for duel 2".
    pub standing: String,
    pub stage: MatchStage<()>,
    pub is_left: bool,
}

/// Newest first.
pub fn list(library: &Library) -> Vec<MatchListing> {
    let paths = fs::read_dir(folder(library)).into_iter().flatten().flatten().map(|entry| entry.path());
    let listing = |path: PathBuf| {
        let modified = fs::metadata(&path).ok()?.modified().ok()?;
        let (is_locked, summary) = (lock(&path).is_err(), SavedMatch::read(&path).map(SavedMatch::summary));
        Some(MatchListing { path, modified, is_locked, summary })
    };
    let mut listings: Vec<_> = paths.filter(|path| files::has_extension(path, "ron")).filter_map(listing).collect();
    listings.sort_by_key(|listing| std::cmp::Reverse(listing.modified));
    listings
}
