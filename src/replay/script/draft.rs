//! A script that is run and mended until it plays the line, and is then shortened.

use super::spelling::Passage;
use super::{Played, ScriptError};
use crate::duel::{Answer, Duel, Priority, Question};
use crate::scenario::{Beat, Scenario, Step};

/// After so many runs, all that is left is spelled exactly.
const REPAIR_LIMIT: usize = 150;

pub(super) struct Draft {
    pub scenario: Scenario,
    pub start: Duel,
    /// What a run has to come to, events aside.
    pub beats: Vec<Beat>,
    pub passages: Vec<Passage>,
    pub checks: Vec<Step>,
}

impl Draft {
    pub fn write(&mut self) {
        self.scenario.script =
            self.passages.iter().flat_map(|it| &it.spellings[0]).chain(&self.checks).cloned().collect();
    }

    /// The first beat at which a run of the script strays, if it does.
    fn stray(&mut self) -> Option<usize> {
        self.write();
        // Without the checks, a run that has strayed does not try every other reading in search of them.
        let moves = self.scenario.script.len() - self.checks.len();
        self.scenario.script.truncate(moves);
        let run = self.scenario.play(&self.start);
        let told: Vec<_> = run.beats.iter().filter(|beat| !matches!(beat, Beat::Events(_))).collect();
        let alike = told.iter().zip(&self.beats).take_while(|(told, wanted)| **told == *wanted).count();
        (run.failure.is_some() || alike < told.len().max(self.beats.len())).then_some(alike)
    }

    pub fn repair(&mut self) -> Result<(), ScriptError> {
        for runs in 0.. {
            let Some(beat) = self.stray() else { break };
            // A caption that is early or late is put right by the decision after it, or else by one before.
            let at = self.passages.iter().rposition(|it| it.from <= beat).unwrap_or(0);
            let is_caption = |it: &Passage| matches!(self.beats[it.from], Beat::Say(_));
            let at = at + self.passages.iter().skip(at).take_while(|it| is_caption(it)).count();
            let open = |index: &usize| self.passages.get(*index).is_some_and(|it| it.spellings.len() > 1);
            let next = (0..=at).rev().chain(at..self.passages.len()).find(open).ok_or(ScriptError::Unwritable)?;
            self.passages[next].spellings.remove(0);
            if runs >= REPAIR_LIMIT {
                self.passages[next..].iter_mut().for_each(|it| _ = it.spellings.drain(..it.spellings.len() - 1));
            }
        }
        self.write();
        if self.scenario.play(&self.start).failure.is_none() { Ok(()) } else { Err(ScriptError::Unwritable) }
    }

    /// Puts other steps in place of some passages', and keeps them if the run is the same.
    fn attempt(&mut self, passages: std::ops::Range<usize>, steps: &[Step]) -> bool {
        let each = self.passages[passages.clone()].iter_mut();
        let old: Vec<_> = each.map(|it| std::mem::take(&mut it.spellings[0])).collect();
        self.passages[passages.start].spellings[0] = steps.to_vec();
        let holds = self.stray().is_none();
        if !holds {
            self.passages[passages].iter_mut().zip(old).for_each(|(it, steps)| it.spellings[0] = steps);
        }
        holds
    }

    /// Shortens each stretch in which nobody does anything, and checks each chain when it is complete.
    pub fn tidy(&mut self, played: &[Played]) {
        let decision = |passage: &Passage| played[passage.from].decision();
        let idles = |passage: &Passage| {
            passage.spellings[0].is_empty()
                || decision(passage).is_some_and(|it| matches!(it.answer, Answer::Pass | Answer::MoveOn(_)))
        };
        let (mut from, mut runs) = (0, 0);
        while from < self.passages.len() && runs < REPAIR_LIMIT {
            let to = from + self.passages[from..].iter().take_while(|it| idles(it)).count();
            let steps: Vec<_> = self.passages[from..to].iter().flat_map(|it| it.spellings[0].clone()).collect();
            let until = steps.iter().rfind(|step| matches!(step, Step::Until(_))).cloned();
            let mut shorter = vec![Vec::new(), vec![Step::Resolve], vec![Step::Settle]];
            shorter.extend(until.into_iter().flat_map(|until| [vec![until.clone()], vec![until, Step::Settle]]));
            shorter.retain(|other| other.len() < steps.len());
            runs += shorter.len();
            shorter.iter().any(|other| self.attempt(from..to, other));

            let mut decisions = self.passages[from..to].iter().filter_map(decision);
            let answering = decisions.find(|it| it.prompt.question == Question::Priority(Priority::Chain));
            let chain = answering.filter(|it| it.view.chain.len() > 1 && decisions.next().is_some()).map(|it| {
                let links = it.view.chain.iter();
                Step::Chain(
                    links.map(|link| it.name_of(link.card.def.unwrap_or(link.effect.def), link.card.owner)).collect(),
                )
            });
            if let Some(chain) = chain {
                let steps: Vec<_> = std::iter::once(chain).chain(self.passages[from].spellings[0].clone()).collect();
                runs += 1;
                self.attempt(from..from + 1, &steps);
            }
            from = to + 1;
        }
    }
}
