//! Looks for good lines through the rest of the turn, in one imagined duel.
//!
//! It plays a line out, then every line that leaves it at one later decision, and goes on from the most promising. So
//! it finds combinations in which no single move looks good. What it finds may owe something to that one duel's hidden
//! cards, so the race has the last word.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};

use super::judge::{Judge, Value, WON};
use super::line::{Choice, Line, Occasion, Step};
use super::playout::{Playout, Purse};
use crate::bot::digest::Digest;
use crate::card::Place;
use crate::duel::{Duel, PlayerId, Priority, Question};

/// How many lines it reports.
const REPORTED: usize = 4;
/// How much less promising a line is for each departure from habit.
const DEPARTURE: Value = 250;
/// With so few Life Points left to either player, the turn is worth searching to the end of the purse.
const WITHIN_REACH: i32 = 3000;

/// A value that only a win reaches.
const SURE: Value = WON * 9 / 10;

struct Found {
    line: Line,
    value: Value,
    /// How soon it should be varied.
    promise: Value,
    departures: Value,
    /// Its decisions have been varied up to the next free move, and all the way.
    is_begun: bool,
    is_varied: bool,
}

pub(super) struct Scout<'a> {
    start: Playout,
    judge: &'a Judge,
    /// Whether to vary my free moves too, or only what comes before the next one.
    whole_turn: bool,
    found: Vec<Found>,
    /// The positions that have been varied, and those that lines have ended in.
    met: HashSet<u64>,
    is_sharp: bool,
}

impl<'a> Scout<'a> {
    pub fn new(mut start: Playout, judge: &'a Judge, whole_turn: bool) -> Self {
        start.calm = true;
        Self { start, judge, whole_turn, found: Vec::new(), met: HashSet::new(), is_sharp: false }
    }

    /// Lines that do better than habit, the best first. It stops early if a third of the purse brings nothing new.
    pub fn search(mut self, plan: &[Step], purse: &mut Purse) -> Vec<Line> {
        let patience = purse.0 / 3;
        self.play(self.start.clone(), &[], &[], 0, purse);
        if !plan.is_empty() {
            self.play(self.start.clone(), &[], plan, 0, purse);
        }
        self.vary(0, self.whole_turn, purse);
        // A move cannot be judged by the costs and targets that habit would pick for it.
        for index in 1..self.found.len() {
            if self.found[index].line.len() == 1 && self.best() < SURE {
                self.vary(index, false, purse);
            }
        }
        let (mut best, mut since) = (self.best(), purse.0);
        while best < SURE && (self.is_sharp || since - purse.0 < patience) {
            let waiting = (0..self.found.len()).rev().filter(|&index| !self.found[index].is_varied);
            let Some(next) = waiting.max_by_key(|&index| self.found[index].promise) else { break };
            if self.vary(next, self.whole_turn, purse).is_none() {
                break;
            }
            if self.best() > best {
                (best, since) = (self.best(), purse.0);
            }
        }
        self.report()
    }

    fn best(&self) -> Value {
        self.found.iter().map(|found| found.value).max().unwrap_or(0)
    }

    fn report(mut self) -> Vec<Line> {
        let Some(habit) = self.found.first().map(|found| found.value) else { return Vec::new() };
        self.found.retain(|found| found.value > habit && !found.line.is_empty());
        self.found.sort_by_key(|found| (-found.value, found.departures));
        let mut lines: Vec<Line> = Vec::new();
        for Found { line, .. } in self.found {
            if lines.len() < REPORTED && lines.iter().filter(|other| other[0] == line[0]).count() < 2 {
                lines.push(line);
            }
        }
        lines
    }

    /// Finishes the turn with `rest`, from a playout that has followed `so_far`.
    fn play(
        &mut self,
        mut playout: Playout,
        so_far: &[Step],
        rest: &[Step],
        departures: Value,
        purse: &mut Purse,
    ) -> Option<()> {
        playout.finish_turn(rest, purse)?;
        let (duel, value) = (&playout.duel, playout.value(self.judge));
        let defender = duel.life_points(self.start.duel.turn_player().opponent());
        self.is_sharp |= defender <= if self.start.duel.turn_player() == playout.me { WITHIN_REACH } else { 0 };
        // Another way to the same end is seldom the way to a better one.
        let repeats = !self.met.insert(position(duel));
        let promise = value - DEPARTURE * (departures + 4 * Value::from(repeats));
        self.found.push(Found {
            line: [so_far, rest].concat(),
            value,
            promise,
            departures,
            is_begun: false,
            is_varied: false,
        });
        Some(())
    }

    /// Tries every other option at each decision after the line's own steps, or only up to the next free move.
    fn vary(&mut self, index: usize, whole_turn: bool, purse: &mut Purse) -> Option<()> {
        let found = self.found.get_mut(index)?;
        let mut repeats = std::mem::replace(&mut found.is_begun, true);
        found.is_varied = whole_turn == self.whole_turn;
        let (line, departures) = (self.found[index].line.clone(), self.found[index].departures);
        let (mut playout, mut left, mut so_far) = (self.start.clone(), &line[..], Line::new());
        while playout.advance(purse, &mut |_| ())? {
            let (duel, prompt) = (&playout.duel, playout.duel.prompt()?);
            let occasion = Occasion::of(duel, prompt);
            // The options of the free move before it included the ways to move on.
            if left.is_empty() && prompt.question != Question::Priority(Priority::ActOrMoveOn) {
                let is_new = |met: &mut HashSet<u64>| met.insert(Digest::of((position(duel), prompt.answers.len())));
                if occasion.is_free() && !(whole_turn && is_new(&mut self.met)) {
                    break;
                }
                repeats &= !occasion.is_free();
                let options = if repeats { Vec::new() } else { playout.pilot.options(duel, prompt) };
                for option in options.iter().skip(1) {
                    self.play(playout.clone(), &so_far, option, departures + 1, purse)?;
                }
            }
            let answer = playout.choose(&mut left)?;
            so_far.push(Step::new(occasion, Choice::of(&playout.duel, playout.me, answer)));
            playout.give(answer)?;
        }
        Some(())
    }
}

/// A digest that is the same for one position however it was reached.
fn position(duel: &Duel) -> u64 {
    let mut digest = Digest::default();
    (duel.turn(), duel.stage(), duel.effects_left_behind()).hash(&mut digest);
    for side in PlayerId::BOTH {
        let field = duel.glance_at_field(side).map(|card| {
            Digest::of((
                card.card,
                card.spot.place,
                card.spot.position,
                card.atk,
                card.level,
                card.attacks,
                card.is_negated,
            ))
        });
        let piles = [Place::Hand, Place::Graveyard, Place::Banished]
            .into_iter()
            .flat_map(|place| duel.cards_in_pile(side, place).map(move |card| Digest::of((card, place))));
        (duel.life_points(side), field.chain(piles).fold(0, u64::wrapping_add)).hash(&mut digest);
    }
    digest.finish()
}
