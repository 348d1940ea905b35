//! What an effect leaves for later: "during your next Standby Phase (no chain), add it to your hand".

use super::ability::{Mode, replaces_destruction};
use super::clause::Clause;
use super::english::ordinal;
use super::grammar::Joint::{Capital, Comma, If, Stop};
use super::grammar::{Text, remark, say, words};
use super::terms;
use super::writer::Writer;
use crate::card::{Ability, Cards, DuePhase, Duration, Optional, Schedule, When, Who};

impl Writer {
    /// What `Later` leaves behind, as part of the sentence that leaves it.
    pub fn later(&mut self, ability: &Ability, schedule: Schedule) -> Clause {
        let Some(action) = ability.action() else { return Clause::statement(self.ability(ability)) };
        let mut inner =
            Self { topic: self.topic.clone().filter(|topic| *topic != Cards::This), is_cost: false, ..self.clone() };
        let may_miss = action.optional == Some(Optional::When);
        let when = if may_miss { say!["when"] } else { say![If] };
        let event = match (&action.when, schedule) {
            (None, _) if matches!(ability, Ability::Trigger(_)) => say!["in a new chain"],
            (None, _) => say!["after this chain"],
            (Some(When::Due(Who::Both, DuePhase::End)), Schedule::Next) => say!["during the End Phase"],
            (Some(When::Due(who, phase)), Schedule::Next | Schedule::Nth(_)) => {
                let (preposition, phase) = terms::due_phase(*phase);
                let whose = self.whose_or_the(*who);
                match schedule {
                    Schedule::Nth(count @ 2..) => say![preposition, whose, ordinal(count), phase, "from now"],
                    _ => say![preposition, whose, "next", phase],
                }
            }
            (Some(event), Schedule::Next) => {
                inner.event(event).after(if may_miss { "when next" } else { "the next time" })
            }
            (Some(event), Schedule::Nth(count)) => inner.event(event).after(say!["the", ordinal(count), "time"]),
            (Some(When::Due(_, DuePhase::AnyTime)), Schedule::Once(until)) => {
                say!["once", Comma, "at any time", self.lasting(until)]
            }
            (Some(When::Due(_, phase)), Schedule::Once(Duration::DuringNextTurn(who))) => {
                let (preposition, phase) = terms::due_phase(*phase);
                say![preposition, "the", phase, "of", self.next_turn(who)]
            }
            (
                Some(event @ When::Battles(..)),
                Schedule::Once(Duration::EndOfDamageStep) | Schedule::Until(Duration::EndOfDamageStep),
            ) => say![inner.event(event).after(when), "in this attack"],
            (Some(event), Schedule::Once(until)) => {
                let event = inner.event(event).after("the next time");
                say![event, self.lasting(until)]
            }
            (Some(When::Due(who, phase)), Schedule::WhileItStays) => {
                let (preposition, phase) = terms::due_phase(*phase);
                let whose = if *who == Who::Both { Text::default() } else { say!["of", self.belonging(*who)] };
                say![preposition, "each", phase, whose]
            }
            (Some(event), Schedule::WhileItStays) => inner.event(event).after("whenever"),
            (Some(event), Schedule::Until(until)) => {
                say![self.duration(until), Comma, inner.event(event).after(if may_miss { "when" } else { "whenever" })]
            }
        };
        let mode = if matches!(ability, Ability::Automatic(_)) { Mode::Automatic } else { Mode::Trigger };
        let chainless = (mode == Mode::Automatic && !replaces_destruction(action)).then(|| remark("no chain"));
        let text = inner.sentence_of(action, mode, &(say![event, chainless]));
        let notes = words(inner.notes(action, mode).iter().map(|note| say![Stop, Capital, note]));
        self.topic = None;
        Clause::statement(say![text, inner.options(action), notes])
    }
}
