//! Looking back along a line: the places that a viewer can stop at, and what the screen shows at the present one.

use std::ops::RangeInclusive;

use super::secrecy::disguise;
use super::{Journal, Resolved, Session, Viewpoint};
use crate::duel::{Event, PlayerId, Stage, Timing, View};
use crate::narrate::{Line, Weight, box_name};
use crate::replay::{Stride, Timeline};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReviewStop {
    pub moment: usize,
    /// Which of the moment's captions it shows, in place of what happened.
    pub caption: Option<usize>,
    pub begins_chain: bool,
    pub begins_turn: bool,
    pub turn: u16,
    pub stage: Stage,
}

#[derive(Debug)]
pub struct Review {
    /// Never empty. They depend only on what the viewer may know.
    pub stops: Vec<ReviewStop>,
    /// An index into `stops`.
    pub at: usize,
    pub playing: bool,
    pub viewpoint: Viewpoint,
    /// The caption, or the sentences for what has just happened.
    pub told: String,
    pub(super) view: View,
    pub(super) journal: Journal,
    every_pass: bool,
    /// Each moment's sentences.
    lines: Vec<Vec<Line>>,
}

impl Review {
    fn new(line: &Timeline, viewpoint: Viewpoint, every_pass: bool) -> Self {
        let lines: Vec<_> = (0..=line.last()).map(|at| viewpoint.lines_at(line, at)).collect();
        let (mut stops, mut turn) = (Vec::new(), line.moment(0).turn);
        for (at, (moment, lines)) in line.moments().iter().zip(&lines).enumerate() {
            let changes_box = at > 0 && moment.timing != line.moment(at - 1).timing;
            let is_shown = at == 0
                || moment.resolved.is_some()
                || lines.iter().any(|line| every_pass || line.weight > Weight::Minor)
                || (every_pass && changes_box)
                || (at == line.last() && moment.captions.is_empty());
            for caption in is_shown.then_some(None).into_iter().chain((0..moment.captions.len()).map(Some)) {
                let begins_chain = caption.is_none() && moment.activated == Some(1);
                let begins_turn = std::mem::replace(&mut turn, moment.turn) != moment.turn;
                stops.push(ReviewStop { moment: at, caption, begins_chain, begins_turn, turn, stage: moment.stage });
            }
        }
        let (view, journal, told) = (viewpoint.view_at(line, 0), Journal::default(), String::new());
        Self { stops, at: 0, playing: false, viewpoint, told, view, journal, every_pass, lines }
    }

    pub fn stop(&self) -> ReviewStop {
        self.stops[self.at]
    }

    pub fn last(&self) -> usize {
        self.stops.len() - 1
    }

    fn is_stop(&self, at: usize, stride: Stride) -> bool {
        match stride {
            Stride::Step | Stride::Notable => true,
            Stride::Chain => self.stops[at].begins_chain,
            Stride::Turn => self.stops[at].begins_turn,
        }
    }

    pub fn next(&self, stride: Stride) -> usize {
        (self.at + 1..self.stops.len()).find(|&at| self.is_stop(at, stride)).unwrap_or(self.last())
    }

    pub fn previous(&self, stride: Stride) -> usize {
        (0..self.at).rfind(|&at| self.is_stop(at, stride)).unwrap_or(0)
    }

    fn show(&mut self, line: &Timeline, at: usize) {
        self.at = at.min(self.last());
        let ReviewStop { moment: now, caption, .. } = self.stop();
        self.view = self.viewpoint.view_at(line, now);
        // Being asked here would show that the player has a hidden trigger.
        if self.view.timing == Timing::Triggers && self.view.waiting.is_empty() && self.view.chain.is_empty() {
            let hidden = self.view.asked.take_if(|player| !self.viewpoint.knows(*player));
            // So would a line that stops here, and on the shared screen that was a chance to respond.
            if let Some(player) = hidden.filter(|_| now == line.last()) {
                (self.view.timing, self.view.asked) = (disguise(player, self.view.turn_player), Some(player));
            }
        }
        self.journal = self.journal_at(line, now);

        let lines = self.lines[now].iter().filter(|line| self.every_pass || line.weight > Weight::Minor);
        let sentences: Vec<_> = lines.map(|line| with_full_stop(&line.text)).collect();
        self.told = match caption {
            Some(index) => line.moment(now).captions[index].clone(),
            None if now == 0 => line.title().to_owned(),
            None if !sentences.is_empty() => sentences.join(" "),
            None if now == line.last() => "This is as far as the line goes.".to_owned(),
            None => with_full_stop(self.lines[now].last().map_or(box_name(self.view.timing), |line| &line.text)),
        };
    }

    fn journal_at(&self, line: &Timeline, now: usize) -> Journal {
        let mut journal = Journal::default();
        journal.lines = self.lines[..=now].concat();
        for at in line.previous(now, Stride::Turn)..=now {
            let moment = line.moment(at);
            journal.trail.enter(moment.timing);
            journal.follow_chain(&self.viewpoint.events_at(line, at), line.narrator());
            if moment.is_recorded() {
                if moment.activated.is_some() || line.is_stop(at, Stride::Turn) {
                    journal.resolved.clear();
                }
                journal.resolved.extend(recorded_result(line, at, self.viewpoint));
            }
        }
        journal
    }
}

fn with_full_stop(text: &str) -> String {
    if text.ends_with(['.', '!', '?']) { text.to_owned() } else { format!("{text}.") }
}

/// How the link that a recorded moment finishes turned out.
fn recorded_result(line: &Timeline, at: usize, viewpoint: Viewpoint) -> Option<Resolved> {
    let (number, verdict) = line.moment(at).resolved?;
    let before = viewpoint.view_at(line, at.checked_sub(1)?);
    let link = before.chain.iter().find(|link| link.number == number)?;
    let def = link.card.def.unwrap_or(link.effect.def);
    Some(Resolved { number, player: link.player, def, verdict, why: None })
}

impl Session {
    /// `None` while the duel is being played.
    pub fn review(&self) -> Option<&Review> {
        self.review.as_ref()
    }

    /// Those that the timeline may be seen from, the widest first.
    pub fn viewpoints(&self) -> Vec<Viewpoint> {
        if self.has_secrets() {
            vec![self.seating.shared_viewpoint()]
        } else {
            vec![Viewpoint::All, Viewpoint::Player(PlayerId::A), Viewpoint::Player(PlayerId::B)]
        }
    }

    /// Whether the timeline, and all that is made from it, has cards to hide.
    pub fn has_secrets(&self) -> bool {
        self.seating.shared_viewpoint() != Viewpoint::All && !self.over && !self.is_revealed
    }

    /// The viewpoint of an export, which is the screen's.
    pub fn export_viewpoint(&self) -> Result<Viewpoint, &'static str> {
        match self.review.as_ref().map_or(self.viewpoints()[0], |review| review.viewpoint) {
            Viewpoint::Public => Err("Both hands are hidden. Choose Show everything in the timeline first."),
            viewpoint => Ok(viewpoint),
        }
    }

    /// Shows everything for as long as the timeline is open. Play keeps its secrets.
    pub fn reveal(&mut self) {
        self.is_revealed = self.review.is_some();
        self.view_from(Viewpoint::All);
    }

    /// Opens the timeline at its end, unless it is open.
    pub fn look_back(&mut self, every_pass: bool) {
        if self.review.is_none() && !self.is_scripted() {
            self.stop_looking();
            self.review_from(self.viewpoints()[0], every_pass, usize::MAX);
        }
    }

    /// Lays the stops out afresh, and goes to the last one that is not after `moment`.
    pub(super) fn review_from(&mut self, viewpoint: Viewpoint, every_pass: bool, moment: usize) {
        let mut review = Review::new(&self.line, viewpoint, every_pass);
        let old = self.review.take();
        review.playing = old.as_ref().is_some_and(|old| old.playing);
        let same =
            old.and_then(|old| review.stops.iter().position(|&stop| stop == old.stop() && stop.moment == moment));
        let at = same.or_else(|| review.stops.iter().rposition(|stop| stop.moment <= moment)).unwrap_or(0);
        self.review = Some(review);
        self.seek(at);
    }

    pub fn view_from(&mut self, viewpoint: Viewpoint) {
        if let Some(review) = self.review.as_ref().filter(|_| self.viewpoints().contains(&viewpoint)) {
            self.review_from(viewpoint, review.every_pass, review.stop().moment);
        }
    }

    pub fn stop_at_every_pass(&mut self, every_pass: bool) {
        if let Some(review) = self.review.as_ref().filter(|review| review.every_pass != every_pass) {
            self.review_from(review.viewpoint, every_pass, review.stop().moment);
        }
    }

    /// Goes to a stop. If it is the next one, returns what happens on the way, as the viewer may know it.
    pub fn seek(&mut self, at: usize) -> Vec<Event> {
        let asked_as = self.waiting.then(|| self.live_timing());
        let Some(review) = &mut self.review else { return Vec::new() };
        let (from, is_next) = (review.stop().moment, at == review.at + 1);
        review.show(&self.line, at);
        review.playing &= review.at < review.last();
        let to = review.stop().moment;
        // The open prompt may be in disguise.
        if let Some(timing) = asked_as.filter(|_| to == self.line.last()) {
            (review.view.timing, review.view.asked) = (timing, self.line.moment(to).asked);
        }
        self.revision += 1;
        (from + 1..=to).filter(|_| is_next).flat_map(|at| review.viewpoint.events_at(&self.line, at)).collect()
    }

    /// Playing from the end starts again.
    pub fn play(&mut self, playing: bool) {
        if playing && self.review.as_ref().is_some_and(|review| review.at == review.last()) {
            self.seek(0);
        }
        if let Some(review) = &mut self.review {
            review.playing = playing && review.at < review.last();
        }
    }

    /// The moment on the screen.
    pub fn moment(&self) -> usize {
        self.review.as_ref().map_or(self.line.last(), |review| review.stop().moment)
    }

    /// Replaces the captions of the moment on the screen.
    pub fn caption(&mut self, captions: Vec<String>) {
        let moment = self.moment();
        if std::mem::replace(self.line.captions_mut(moment), captions.clone()) != captions {
            self.record.note_work();
            self.has_new_captions = true;
        }
        if let Some(review) = self.review.take() {
            self.review_from(review.viewpoint, review.every_pass, moment);
        }
    }

    /// The chain being built or last resolved in this turn, or else the nearest, from the event that it answers.
    pub fn chain_at_hand(&self) -> Option<RangeInclusive<usize>> {
        let (line, now) = (&self.line, self.moment());
        let begins = |at: &usize| line.is_stop(*at, Stride::Chain);
        let before = (0..=now).rfind(begins);
        let this_turn = before.filter(|&at| line.moment(at).turn == line.moment(now).turn);
        let first = this_turn.or_else(|| (now..=line.last()).find(begins)).or(before)?;
        let last = (first..=line.last()).find(|&at| matches!(line.moment(at).resolved, Some((1, _))));
        let cause = (0..first).rfind(|&at| line.moment(at).weight > Weight::Minor);
        let cause = cause.filter(|&at| line.moment(at).resolved.is_none());
        Some(cause.unwrap_or(first)..=last.unwrap_or(line.last()))
    }
}
