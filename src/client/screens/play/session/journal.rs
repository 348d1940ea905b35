//! The record of a duel that the screen keeps: the log's lines, and how the links of the latest chain turned out.

use super::Viewpoint;
use crate::card::{Cause, DefId};
use crate::duel::{Duel, Event, LinkResult, PlayerId, Priority, Question, Stage, Timing};
use crate::narrate::{Line, LineKind, Narrator, Weight};
use crate::replay::Verdict;

#[derive(Debug, Default)]
pub struct Journal {
    pub lines: Vec<Line>,
    /// What the lines tell, for the checks of an exercise.
    pub events: Vec<Event>,
    /// In the order in which they resolved. They stay until the next chain or turn.
    pub resolved: Vec<Resolved>,
    /// How many of the latest chain's links are triggers.
    pub triggers: usize,
    pub trail: Trail,
    /// Who made each link of the latest chain.
    link_players: Vec<PlayerId>,
    /// Who last made a move.
    pub(super) last_actor: Option<PlayerId>,
}

#[derive(Debug, Clone)]
pub struct Resolved {
    pub number: u8,
    pub player: PlayerId,
    pub def: DefId,
    pub verdict: Verdict,
    /// The sentence that tells why it did nothing.
    pub why: Option<String>,
}

/// The last two boxes of the timing chart that the duel was in, the later first.
#[derive(Debug, Clone, Copy, Default)]
pub struct Trail([Option<Timing>; 2]);

impl Trail {
    pub(super) fn enter(&mut self, timing: Timing) {
        if self.0[0] != Some(timing) {
            self.0 = [Some(timing), self.0[0]];
        }
    }

    /// The box that the duel came to this one from.
    pub fn box_before(&self, now: Timing) -> Option<Timing> {
        match now {
            // Each has one way in, and a hidden trigger is asked about as if from there.
            Timing::TurnPlayerResponse => Some(Timing::Triggers),
            Timing::OpponentResponse => Some(Timing::TurnPlayerResponse),
            _ => self.0.into_iter().flatten().find(|&timing| timing != now),
        }
    }
}

impl Journal {
    /// Takes a step's events, with the duel as they left it.
    pub(super) fn write(&mut self, events: &[Event], duel: &Duel, viewpoint: Viewpoint, narrator: &Narrator) {
        let known: Vec<_> = events.iter().filter_map(|event| viewpoint.event(event)).collect();
        let mut lines = narrator.events(&known);
        // With items due, who passed decides who has to go first.
        let passed =
            known.iter().any(|event| matches!(event, Event::Passed { timing: Timing::Open | Timing::LastCall, .. }));
        if passed
            && matches!(duel.stage(), Stage::Standby | Stage::BattleEnd | Stage::End)
            && viewpoint.view(duel).due.len() > 1
        {
            lines.iter_mut().filter(|line| line.kind == LineKind::Pass).for_each(|line| line.weight = Weight::Normal);
        }
        if let Some(prompt) =
            duel.prompt().filter(|prompt| prompt.question == Question::Priority(Priority::MustResolve))
        {
            let view = viewpoint.view(duel);
            if view.due.len() > 1 {
                let text = format!("Both have passed. {}", narrator.prompt(prompt, &view));
                lines.push(Line { text, kind: LineKind::Pass, weight: Weight::Major, player: Some(prompt.player) });
            }
        }
        self.lines.extend(lines);
        self.events.extend(known.iter().cloned());

        self.trail.enter(duel.timing());
        self.follow_chain(&known, narrator);
    }

    pub(super) fn follow_chain(&mut self, known: &[Event], narrator: &Narrator) {
        for event in known {
            match *event {
                Event::Activated { link, player, triggered, .. } => {
                    self.triggers = usize::from(triggered) + if link > 1 { self.triggers } else { 0 };
                    self.resolved.clear();
                    self.link_players.resize(usize::from(link).saturating_sub(1), player);
                    self.link_players.push(player);
                    self.last_actor = Some(player);
                }
                Event::LinkResolved { link, def, result } => {
                    let player = self.link_players.get(usize::from(link).saturating_sub(1)).copied();
                    let verdict = match result {
                        LinkResult::Done => Verdict::Resolved,
                        LinkResult::Vanished | LinkResult::Negated(_) => Verdict::Negated,
                        _ => Verdict::NoEffect,
                    };
                    let why = (!matches!(result, LinkResult::Done | LinkResult::Vanished))
                        .then(|| narrator.event(event).text);
                    self.resolved.extend(player.map(|player| Resolved { number: link, player, def, verdict, why }));
                    self.last_actor = player;
                }
                Event::TurnBegan { player, .. } => {
                    self.resolved.clear();
                    self.last_actor = Some(player);
                }
                Event::SummonAttempted { player, .. } => self.last_actor = Some(player),
                Event::AttackDeclared { attacker, .. } => self.last_actor = Some(attacker.spot.side),
                Event::Moved { to, cause, by: None, .. } if cause.has(Cause::Set) => {
                    self.last_actor = Some(to.spot.side)
                }
                _ => {}
            }
        }
    }
}
