//! What may be shown of a replay whose duel could still be played on.

use super::Replay;
use super::position::Position;
use super::reader::line_of;
use super::watch::Difference;
use crate::duel::PlayerId;

/// What a replay keeps hidden, until a person asks outright to see everything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Secrecy {
    /// The duel is over, or was played with everything in sight.
    Open,
    /// A person has this seat, against a bot.
    Seat(PlayerId),
    /// Two people hide their hands from each other.
    HiddenHands,
}

impl Replay {
    /// Whether the recording reaches the end of the duel. One that was left or interrupted does not.
    pub(super) fn is_over(&self) -> bool {
        let mut position = Position::default();
        self.decisions.iter().flat_map(|decision| &decision.steps).for_each(|step| position.apply(&step.change));
        position.outcome.is_some()
    }

    /// A difference in words, without the steps themselves if they could give a card away.
    pub fn report(&self, difference: &Difference) -> String {
        let Difference { step, turn, line, .. } = difference;
        if self.secrecy() == Secrecy::Open || *line < line_of(0) {
            format!("{}:{line}: {difference}", self.file)
        } else {
            format!(
                "{}:{line}: step {step}, in turn {turn}, differs; the duel is unfinished, so its cards stay hidden",
                self.file
            )
        }
    }

    pub fn secrecy(&self) -> Secrecy {
        match &self.header.bots {
            _ if self.is_over() => Secrecy::Open,
            [None, Some(_)] => Secrecy::Seat(PlayerId::A),
            [Some(_), None] => Secrecy::Seat(PlayerId::B),
            [None, None] if self.header.hidden_hands => Secrecy::HiddenHands,
            [None, None] | [Some(_), Some(_)] => Secrecy::Open,
        }
    }
}
