//! A duel being played: its start, the answers given since, and who sits where. Only this module touches the `Duel`.

mod advice;
mod asking;
mod bots;
mod course;
mod fault;
mod journal;
mod lines;
mod record;
mod review;
mod scripted;
mod secrecy;
mod standing;

use std::sync::{Arc, OnceLock};

use bevy::prelude::Resource;

pub use advice::{Advice, Expected};
pub use asking::{can_attack, is_free_move, is_own_move, skips_main_phase};
pub use journal::{Journal, Resolved};
pub use review::Review;
pub use secrecy::Viewpoint;
pub use standing::{Standing, is_response, optional_triggers};

use crate::card::{Phase, Place, Pool, Position};
use crate::client::settings::Preferences;
use crate::client::{DuelSetup, Opening, Seat};
use crate::duel::{Answer, Duel, Event, Offer, PlayerId, Priority, Prompt, Question, Refusal, SetupError, Stage};
use crate::narrate::Narrator;
use crate::replay::{Input, Timeline};
use bots::Bots;
use course::{Course, move_towards};
use record::Record;
use secrecy::Seating;

/// The most transitions made in one frame, when none of them has anything to show.
const MOST_QUIET_STEPS: usize = 64;

#[derive(Resource)]
pub struct Session {
    setup: DuelSetup,
    narrator: Narrator,
    start: Duel,
    history: Vec<Entry>,
    duel: Duel,
    /// Every moment so far. It is ahead of `duel` while that is being animated on its way to the next prompt.
    line: Timeline,
    /// While there is one, the screen shows it and the duel stands still.
    review: Option<Review>,
    /// If not, there is always a review, and `duel` is never played.
    is_live: bool,
    /// Some of its cards are no longer in the library.
    has_stand_ins: bool,
    record: Record,
    bots: Bots,
    advice: Option<Advice>,
    standing: Vec<Standing>,
    /// The message of a panic. Nothing is played after one.
    fault: OnceLock<String>,
    journal: Journal,
    seating: Seating,
    course: Course,
    /// The open prompt is a person's to answer.
    waiting: bool,
    /// Where in `history` the half-made move began, while it can still be taken back.
    half_made: Option<usize>,
    last_asked: Option<PlayerId>,
    /// The coach has stopped the duel.
    held: bool,
    surrendered: bool,
    over: bool,
    /// Changes whenever what the screen shows does.
    revision: u64,
}

#[derive(Debug, Clone, Copy)]
struct Entry {
    answer: Answer,
    /// A person chose it.
    by_hand: bool,
}

impl Session {
    pub fn new(pool: &Arc<Pool>, setup: DuelSetup) -> Result<Self, SetupError> {
        let record = if matches!(setup.opening, Opening::Decks { .. }) { Record::Due } else { Record::Unplayed };
        let line = Timeline::new(pool, setup.start())?;
        Ok(Self { record, ..Self::on(setup, line)? })
    }

    /// At the start, whatever answers `line` holds.
    fn on(setup: DuelSetup, line: Timeline) -> Result<Self, SetupError> {
        let start = setup.start().duel(line.pool())?;
        let seed = match &setup.opening {
            Opening::Decks { seed, .. } => *seed,
            Opening::Board { board, .. } => board.seed,
        };
        Ok(Self {
            narrator: line.narrator().clone(),
            line,
            review: None,
            is_live: true,
            has_stand_ins: false,
            record: Record::Unplayed,
            seating: Seating::new(&setup),
            bots: Bots::new(setup.seats, seed),
            setup,
            duel: start.clone(),
            start,
            history: Vec::new(),
            advice: None,
            standing: Vec::new(),
            fault: OnceLock::new(),
            journal: Journal::default(),
            course: Course::default(),
            waiting: false,
            half_made: None,
            last_asked: None,
            held: false,
            surrendered: false,
            over: false,
            revision: 0,
        })
    }

    pub fn setup(&self) -> &DuelSetup {
        &self.setup
    }

    pub fn narrator(&self) -> &Narrator {
        &self.narrator
    }

    pub fn journal(&self) -> &Journal {
        self.review.as_ref().map_or(&self.journal, |review| &review.journal)
    }

    pub fn pool(&self) -> &Arc<Pool> {
        self.duel.pool()
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Nothing will happen until a person acts.
    pub fn is_at_rest(&self) -> bool {
        self.waiting || self.held || self.over || self.review.is_some() || self.fault().is_some()
    }

    /// The id of the prompt that a person has to answer.
    pub fn asking(&self) -> Option<u32> {
        self.duel.prompt().filter(|_| self.waiting && self.review.is_none()).map(|prompt| prompt.id)
    }

    /// Answers at most one prompt that needs no person, and then steps until the next prompt or until `is_showy` accepts
    /// an event. Returns the events as the screen may know them.
    pub fn advance(&mut self, preferences: Preferences, is_showy: impl Fn(&Event) -> bool) -> Vec<Event> {
        if self.is_at_rest() {
            return Vec::new();
        }
        if let Some(prompt) = self.duel.prompt() {
            let answer = match self.setup.seats[prompt.player.index()] {
                Seat::Bot(level) => match self.answer_for_bot(level, preferences.speed) {
                    None => return Vec::new(),
                    answer => answer,
                },
                Seat::Human | Seat::Script => self.answer_for_person(prompt, preferences),
            };
            if answer.is_none_or(|answer| self.record(answer, false).is_err()) {
                self.wait();
                self.revision += 1;
                return Vec::new();
            }
        }
        self.revision += 1;
        let mut shown = Vec::new();
        for _ in 0..MOST_QUIET_STEPS {
            let events = self.step();
            self.course.follow(&events, preferences);
            // The other player will look up when their turn begins.
            if events.iter().any(|event| matches!(event, Event::TurnBegan { .. })) {
                self.seating.ask(self.duel.turn_player());
            }
            shown.extend(events.iter().filter_map(|event| self.viewpoint().event(event)));
            if self.over || self.duel.prompt().is_some() || shown.iter().any(&is_showy) {
                break;
            }
        }
        shown
    }

    fn wait(&mut self) {
        let Some(prompt) = self.duel.prompt() else { return };
        self.waiting = true;
        self.seating.ask(prompt.player);
        if prompt.player == self.duel.turn_player() {
            (self.course.heading, self.course.attack) = (None, None);
        }
    }

    fn step(&mut self) -> Vec<Event> {
        let events = self.duel.step().to_vec();
        self.over |= events.iter().any(|event| matches!(event, Event::Ended(_)));
        self.bots.watch(&events);
        // An answer that is always given must not keep a loop going.
        if events.iter().any(|event| matches!(event, Event::LoopFound { .. })) {
            self.standing.retain(|standing| !standing.is_yes);
        }
        let public = self.seating.shared_viewpoint();
        self.journal.write(&events, &self.duel, public, &self.narrator);
        if events.iter().any(|event| commits(event, self.last_asked)) || self.prompt_commits() {
            self.half_made = None;
        }
        events
    }

    /// Whether the open prompt begins a new move, or shows its player cards that they could not see before.
    fn prompt_commits(&self) -> bool {
        let Some(prompt) = self.duel.prompt().filter(|_| self.half_made.is_some()) else { return false };
        match &prompt.question {
            Question::Priority(_) | Question::Triggers { .. } => true,
            Question::Cards { chosen, .. } if chosen.is_empty() => {
                let view = self.duel.view(None);
                let mut cards = prompt.answers.iter().filter_map(|answer| view.card(answer.card()?));
                cards.any(|card| match card.seen.spot.place {
                    Place::Deck => true,
                    Place::Hand | Place::Extra => card.seen.spot.side != prompt.player,
                    _ => false,
                })
            }
            _ => false,
        }
    }

    fn record(&mut self, answer: Answer, by_hand: bool) -> Result<(), Refusal> {
        self.take(answer, by_hand)?;
        if by_hand {
            self.record.note_play();
        }
        self.line.give(answer)
    }

    /// An answer that the line holds already, or is about to.
    fn take(&mut self, answer: Answer, by_hand: bool) -> Result<(), Refusal> {
        let prompt = self.duel.prompt().cloned().ok_or(Refusal::NothingAsked)?;
        self.duel.answer(answer)?;
        self.course.note(&prompt, answer);
        if self.last_asked.replace(prompt.player) != Some(prompt.player) {
            self.half_made = None;
        }
        if by_hand {
            self.half_made.get_or_insert(self.history.len());
        }
        self.history.push(Entry { answer, by_hand });
        (self.waiting, self.advice) = (false, None);
        self.revision += 1;
        Ok(())
    }

    /// A person's answer to the open prompt.
    pub fn answer(&mut self, answer: Answer) -> Result<(), Refusal> {
        let disguised = self.disguised_trigger();
        self.record(answer, true)?;
        self.course.passing = disguised;
        Ok(())
    }

    /// Places these triggers, lowest link first, and declines the others on offer.
    pub fn order(&mut self, offers: &[Offer]) -> Result<(), Refusal> {
        let prompt = self.duel.prompt().ok_or(Refusal::NothingAsked)?;
        self.course.plan(prompt, offers);
        self.answer(offers.first().map_or(Answer::Pass, |&offer| Answer::Activate(offer)))
    }

    /// Passes and moves on until `phase`, or the next turn for `Draw`, unless somebody acts on the way.
    pub fn travel(&mut self, phase: Phase) -> Result<(), Refusal> {
        let prompt = self.duel.prompt().ok_or(Refusal::NothingAsked)?;
        self.answer(move_towards(prompt, phase).ok_or(Refusal::NotOnOffer)?)?;
        self.course.heading = Some(phase);
        Ok(())
    }

    /// From Main Phase 1, goes to the Battle Step and declares this attack there, unless somebody acts on the way.
    pub fn charge(&mut self, attack: Answer) -> Result<(), Refusal> {
        self.travel(Phase::Battle)?;
        self.course.attack = Some(attack);
        Ok(())
    }

    /// Whether the turn player, who is being asked, could go on towards `phase` if both players passed.
    pub fn check_travel(&self, phase: Phase) -> Result<(), Refusal> {
        let mut duel = self.duel.clone();
        if duel.prompt().is_some_and(|prompt| prompt.question != Question::Priority(Priority::ActOrMoveOn)) {
            duel.check(Answer::Pass)?;
        }
        for _ in 0..MOST_QUIET_STEPS {
            match duel.prompt().map(|prompt| prompt.question.clone()) {
                None => _ = duel.step(),
                Some(Question::Priority(Priority::ActOrMoveOn)) => {
                    let is_at_the_fork = duel.stage() == Stage::Main1
                        || (duel.stage() == Stage::Standby && duel.check(Answer::MoveOn(Phase::Main1)).is_err());
                    let through_battle = is_at_the_fork && matches!(phase, Phase::Battle | Phase::Main2);
                    return if through_battle { duel.check(Answer::MoveOn(Phase::Battle)) } else { Ok(()) };
                }
                Some(_) if duel.answer(Answer::Pass).is_ok() => {}
                Some(_) => break,
            }
        }
        Ok(())
    }

    pub fn can_back_out(&self) -> bool {
        self.asking().is_some() && self.half_made.is_some() && self.viewpoint() != Viewpoint::Public
    }

    pub fn back_out(&mut self) {
        if let Some(length) = self.half_made.filter(|_| self.can_back_out()) {
            self.rewind(length);
        }
    }

    fn undo_point(&self) -> Option<usize> {
        if self.surrendered { Some(self.history.len()) } else { self.history.iter().rposition(|entry| entry.by_hand) }
    }

    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some() && self.review.is_none()
    }

    /// Goes back to the last question that a person answered.
    pub fn undo(&mut self) {
        if let Some(length) = self.undo_point().filter(|_| self.can_undo()) {
            self.rewind(length);
        }
    }

    /// Plays the first `length` answers again from the start.
    fn rewind(&mut self, length: usize) {
        self.cut_line(length);
        self.bots.reset(self.setup.seats);
        self.advice = None;
        let mut standing = std::mem::take(&mut self.standing);
        standing.retain(|standing| standing.since < length);
        let mut kept = std::mem::take(&mut self.history).into_iter().take(length);
        (self.duel, self.journal) = (self.start.clone(), Journal::default());
        (self.half_made, self.held, self.surrendered, self.over) = (None, false, false, false);
        while !self.over {
            if self.duel.prompt().is_none() {
                self.step();
            } else if kept.next().is_none_or(|entry| self.take(entry.answer, entry.by_hand).is_err()) {
                break;
            }
        }
        (self.course, self.standing) = (Course::default(), standing);
        self.waiting = false;
        let is_a_persons_choice =
            |prompt: &Prompt| prompt.answers.len() > 1 && self.setup.seats[prompt.player.index()] == Seat::Human;
        if self.duel.prompt().is_some_and(is_a_persons_choice) {
            self.wait();
        }
        self.revision += 1;
    }

    pub fn surrender(&mut self, player: PlayerId) {
        self.bots.stop_thinking();
        // The line is at the next prompt already.
        while !self.over && self.duel.prompt().is_none() {
            self.step();
        }
        self.revision += 1;
        if self.line.give(Input::Surrender(player)).is_ok() {
            self.duel.surrender(player);
            (self.surrendered, self.held, self.waiting) = (true, false, false);
        }
    }

    /// The same decks, shuffled afresh, with the loser to start; or the same board.
    pub fn rematch(&self) -> DuelSetup {
        let mut setup = self.setup.clone();
        if let Opening::Decks { first, seed, .. } = &mut setup.opening {
            *first = self.duel.outcome().and_then(|outcome| outcome.winner).unwrap_or(*first).opponent();
            *seed = crate::seed::fresh();
        }
        setup
    }
}

/// Whether `mover`'s move is past taking back: it is complete, or has shown something hidden or random.
fn commits(event: &Event, mover: Option<PlayerId>) -> bool {
    match event {
        Event::Moved { from, .. } => from.spot.place == Place::Deck || from.for_viewer(mover).def.is_none(),
        Event::PositionChanged { card, from, .. } => *from == Position::FaceDown && Some(card.spot.side) != mover,
        Event::DieRolled { .. }
        | Event::CoinTossed { .. }
        | Event::Revealed(_)
        | Event::Shuffled(_)
        | Event::LinkPlaced { .. }
        | Event::LinkResolved { .. }
        | Event::SummonAttempted { .. } => true,
        _ => false,
    }
}
