//! A duel as a sequence of moments, to seek in, extend and branch from.

use std::sync::Arc;

use super::cast::Cast;
use super::moment::{Source, play_on, tell};
use super::position::Position;
use super::{Input, Moment, Opening, Start};
use crate::card::Pool;
use crate::duel::{Duel, PlayerId, Refusal, Ruleset, SetupError, View};
use crate::files::FileError;
use crate::library::Library;
use crate::narrate::{Line, Narrator};
use crate::scenario::{Beat, Failure, Run, Scenario, ScenarioFile};

/// A whole duel or position is kept for one moment in so many, and the others are worked out from it.
pub(super) const CHECKPOINT_EVERY: usize = 32;

/// It is never empty: moment 0 is the start. An index past the end means the last moment.
#[derive(Debug, Clone)]
pub struct Timeline {
    pub(super) title: String,
    pub(super) rules: Arc<Ruleset>,
    pub(super) start: Option<Start>,
    pub(super) pool: Arc<Pool>,
    /// The cards of the moments that are known only from a recording.
    pub(super) cast: Arc<Cast>,
    /// Why it is not all that it was made from, in sentences.
    pub(super) notices: Vec<String>,
    pub(super) narrator: Narrator,
    /// Those that the engine played come first, and end at a prompt or with the duel.
    pub(super) moments: Vec<Moment>,
    /// The duel at the last moment, unless that is known only from a recording.
    pub(super) end: Option<Duel>,
}

/// How far one jump goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stride {
    /// Every box of the chart and every pass.
    Step,
    /// Skips passes and bookkeeping.
    Notable,
    /// To a first link.
    Chain,
    Turn,
}

impl Timeline {
    /// Runs to the first prompt.
    pub fn new(pool: &Arc<Pool>, start: Start) -> Result<Self, SetupError> {
        let duel = start.duel(pool)?;
        let narrator = Narrator::new(Arc::clone(pool), start.players.clone());
        let checkpoint = Some(Arc::new(duel.clone()));
        let source = Source::Engine { input: None, steps: 0, events: Arc::default(), checkpoint };
        let mut timeline = Self {
            title: start.title.clone(),
            rules: Arc::clone(&start.rules),
            start: Some(start),
            pool: Arc::clone(pool),
            cast: Arc::default(),
            notices: Vec::new(),
            moments: vec![Moment::played(&duel, &[], &narrator, source)],
            narrator,
            end: Some(duel),
        };
        timeline.play_on(None);
        Ok(timeline)
    }

    /// A script as it was played from `start`, as far as it got.
    pub fn of_run(start: Start, run: &Run) -> Result<Self, SetupError> {
        let mut timeline = Self::new(run.duel.pool(), start)?;
        for beat in &run.beats {
            match beat {
                Beat::Answer(answer) if timeline.give(*answer).is_err() => break,
                Beat::Say(caption) => timeline.captions_mut(usize::MAX).push(caption.clone()),
                _ => {}
            }
        }
        let fails = |failure: &Failure| format!("The script fails at step {}, and stops there.", failure.step + 1);
        timeline.notices.extend(run.failure.as_ref().map(fails));
        Ok(timeline)
    }

    /// What whoever is shown it should be told: that its replay is cut short, or that cards have changed.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// Runs a scenario. If the run has a failure, the timeline ends there.
    pub fn of_scenario(file: &ScenarioFile, library: &Library, rules: &Arc<Ruleset>) -> Result<(Self, Run), FileError> {
        let run = file.run(library.pool(), rules)?;
        let timeline = Self::of_run(start_of(file, library, rules)?, &run);
        Ok((timeline.map_err(|error| FileError::new(&file.file, error.to_string()))?, run))
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn rules(&self) -> &Arc<Ruleset> {
        &self.rules
    }

    /// `None` for a replay that today's engine cannot begin.
    pub fn start(&self) -> Option<&Start> {
        self.start.as_ref()
    }

    /// The pool that its views refer to. It is the library's own, unless a replay has cards that the library lacks.
    pub fn pool(&self) -> &Arc<Pool> {
        &self.pool
    }

    pub fn narrator(&self) -> &Narrator {
        &self.narrator
    }

    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The index of the last moment.
    pub fn last(&self) -> usize {
        self.moments.len() - 1
    }

    pub fn moment(&self, at: usize) -> &Moment {
        &self.moments[at.min(self.last())]
    }

    pub fn captions_mut(&mut self, at: usize) -> &mut Vec<String> {
        let at = at.min(self.last());
        &mut self.moments[at].captions
    }

    /// The duel at the last moment, which is asking or over. `None` if that moment is known only from a recording.
    pub fn end(&self) -> Option<&Duel> {
        self.end.as_ref()
    }

    /// The duel as a moment left it. `None` if the moment is known only from a recording.
    pub fn duel(&self, at: usize) -> Option<Duel> {
        let moments = &self.moments[..=at.min(self.last())];
        let (from, mut duel) =
            moments.iter().enumerate().rev().find_map(|(index, moment)| match &moment.source {
                Source::Engine { checkpoint, .. } => checkpoint.as_deref().map(|duel| Some((index, duel.clone()))),
                Source::Record { .. } => Some(None),
            })??;
        for moment in &moments[from + 1..] {
            let Source::Engine { input, steps, .. } = moment.source else { return None };
            input.map_or(Ok(()), |input| input.give(&mut duel)).ok()?;
            (0..steps).for_each(|_| _ = duel.step());
        }
        Some(duel)
    }

    /// What `viewer` may know at any moment, recorded or not.
    pub fn view(&self, at: usize, viewer: Option<PlayerId>) -> View {
        self.duel(at).map_or_else(|| self.position(at).view(&self.pool, &self.cast, viewer), |duel| duel.view(viewer))
    }

    fn position(&self, at: usize) -> Position {
        let mut changes = Vec::new();
        let mut position = Position::default();
        for moment in self.moments[..=at.min(self.last())].iter().rev() {
            match &moment.source {
                Source::Record { step, checkpoint: None } => changes.push(&step.change),
                Source::Record { checkpoint: Some(whole), .. } => {
                    position.clone_from(whole);
                    break;
                }
                Source::Engine { .. } => break,
            }
        }
        changes.into_iter().rev().for_each(|change| position.apply(change));
        position
    }

    /// A moment's sentences, as `viewer` may know them.
    pub fn lines(&self, at: usize, viewer: Option<PlayerId>) -> Vec<Line> {
        match &self.moment(at).source {
            Source::Engine { events, .. } => tell(events, viewer, &self.narrator),
            Source::Record { step, .. } => step.lines(viewer),
        }
    }

    /// Whether a jump stops at this moment.
    pub fn is_stop(&self, at: usize, stride: Stride) -> bool {
        let moment = self.moment(at);
        match stride {
            Stride::Step => true,
            Stride::Notable => moment.is_notable(),
            Stride::Chain => moment.activated == Some(1),
            Stride::Turn => at > 0 && moment.turn != self.moment(at - 1).turn,
        }
    }

    /// The next stop after `at`, or else the last moment.
    pub fn next(&self, at: usize, stride: Stride) -> usize {
        (at.saturating_add(1)..self.moments.len()).find(|&index| self.is_stop(index, stride)).unwrap_or(self.last())
    }

    /// The last stop before `at`, or else the start.
    pub fn previous(&self, at: usize, stride: Stride) -> usize {
        (0..at.min(self.last())).rfind(|&index| self.is_stop(index, stride)).unwrap_or(0)
    }

    /// Everything that the players did to reach a moment.
    pub fn inputs(&self, at: usize) -> Vec<Input> {
        self.moments[..=at.min(self.last())].iter().filter_map(Moment::input).collect()
    }

    /// Answers the prompt at the end, or surrenders, and runs on to the next prompt.
    pub fn give(&mut self, input: impl Into<Input>) -> Result<(), Refusal> {
        let input = input.into();
        input.give(self.end.as_mut().ok_or(Refusal::NothingAsked)?)?;
        self.notices.clear();
        self.play_on(Some(input));
        Ok(())
    }

    /// A new line that is this one up to `at`, and on to the first prompt from there. `None` if the moment is known
    /// only from a recording.
    pub fn branch(&self, at: usize) -> Option<Self> {
        let at = at.min(self.last());
        if self.moments[at].is_recorded() {
            return None;
        }
        let is_cut = |moment: &Moment| moment.input().is_some() || moment.is_recorded();
        let length = (at + 1..self.moments.len()).find(|&index| is_cut(&self.moments[index]));
        let moments = self.moments[..length.unwrap_or(self.moments.len())].to_vec();
        Some(Self {
            title: self.title.clone(),
            rules: Arc::clone(&self.rules),
            start: self.start.clone(),
            pool: Arc::clone(&self.pool),
            cast: Arc::default(),
            notices: if length.is_none() { self.notices.clone() } else { Vec::new() },
            narrator: self.narrator.clone(),
            end: self.duel(moments.len() - 1),
            moments,
        })
    }

    fn play_on(&mut self, mut input: Option<Input>) {
        let Self { moments, narrator, end: Some(duel), .. } = self else { return };
        play_on(duel, |duel, steps, events| {
            let checkpoint = moments.len().is_multiple_of(CHECKPOINT_EVERY).then(|| Arc::new(duel.clone()));
            let source = Source::Engine { input: input.take(), steps, events: events.into(), checkpoint };
            moments.push(Moment::played(duel, events, narrator, source));
        });
    }
}

pub(super) fn start_of(file: &ScenarioFile, library: &Library, rules: &Arc<Ruleset>) -> Result<Start, FileError> {
    let board = file.scenario.board(library.pool(), Scenario::filler(library)?);
    let board = board.map_err(|flaw| FileError::new(&file.file, flaw.cause))?;
    Ok(Start { title: file.scenario.title.clone(), ..Start::new(Opening::Board(board), Arc::clone(rules)) })
}
