//! What an effect leaves for later: "during your next Standby Phase (no chain), add it to your hand".

use super::ability::{Mode, replaces_destruction};
use super::clause::Clause;
use super::english::{joined, ordinal, words};
use super::terms;
use super::writer::Writer;
use crate::card::{Ability, Cards, DuePhase, Duration, Optional, Schedule, When, Who};

impl Writer {
    /// What `Later` leaves behind, as part of the sentence that leaves it.
    pub fn later(&mut self, ability: &Ability, schedule: Schedule) -> Clause {
        let Some(action) = ability.action() else { return Clause::statement(self.ability(ability)) };
        let mut inner = Self { topic: self.topic.clone().filter(|topic| *topic != Cards::This), ..self.clone() };
        let when = if action.optional == Some(Optional::When) { "when" } else { "if" };
        let event = match (&action.when, schedule) {
            (None, _) if matches!(ability, Ability::Trigger(_)) => "in a new chain".to_owned(),
            (None, _) => "after this chain".to_owned(),
            (Some(When::Due(Who::Both, DuePhase::End)), Schedule::Next) => "during the End Phase".to_owned(),
            (Some(When::Due(who, phase)), Schedule::Next | Schedule::Nth(_)) => {
                let (preposition, phase) = terms::due_phase(*phase);
                let whose = self.whose_or_the(*who);
                match schedule {
                    Schedule::Nth(count @ 2..) => format!("{preposition} {whose} {} {phase} from now", ordinal(count)),
                    _ => format!("{preposition} {whose} next {phase}"),
                }
            }
            (Some(event), Schedule::Next) => {
                inner.event(event).after(&format!("{when} next")).replace("if next", "the next time")
            }
            (Some(event), Schedule::Nth(count)) => inner.event(event).after(&format!("the {} time", ordinal(count))),
            (Some(When::Due(_, DuePhase::AnyTime)), Schedule::Once(until)) => {
                format!("once, at any time {}", self.lasting(until))
            }
            (Some(When::Due(_, phase)), Schedule::Once(Duration::DuringNextTurn(who))) => {
                let (preposition, phase) = terms::due_phase(*phase);
                format!("{preposition} the {phase} of {} next turn", self.whose_or_the(who))
            }
            (
                Some(event @ When::Battles(..)),
                Schedule::Once(Duration::EndOfDamageStep) | Schedule::Until(Duration::EndOfDamageStep),
            ) => format!("{} in this attack", inner.event(event).after(when)),
            (Some(event), Schedule::Once(until)) => {
                let event = inner.event(event).after("the next time");
                format!("{event} {}", self.lasting(until))
            }
            (Some(When::Due(who, phase)), Schedule::WhileItStays) => {
                let (preposition, phase) = terms::due_phase(*phase);
                let whose = if *who == Who::Both { String::new() } else { format!("of {}", self.belonging(*who)) };
                words([preposition, "each", phase, &whose])
            }
            (Some(event), Schedule::WhileItStays) => inner.event(event).after("whenever"),
            (Some(event), Schedule::Until(until)) => {
                format!(
                    "{}, {}",
                    self.duration(until),
                    inner.event(event).after(if when == "if" { "whenever" } else { when })
                )
            }
        };
        let mode = if matches!(ability, Ability::Automatic(_)) { Mode::Automatic } else { Mode::Trigger };
        let chainless = if mode == Mode::Automatic && !replaces_destruction(action) { "(no chain)" } else { "" };
        let text = inner.sentence_of(action, mode, &words([&event, chainless]));
        let notes = inner.notes(action, mode);
        let text = joined([words([text, inner.options(action)]), notes.trim_end_matches('.').to_owned()], ". ");
        self.topic = None;
        Clause::statement(text)
    }
}
