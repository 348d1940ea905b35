//! Answers that a person gives once for many questions: always yes or no to an optional trigger, and no more responses
//! in this turn.

use super::{Session, Viewpoint};
use crate::client::screens::play::prompts::optional_triggers;
use crate::duel::{Answer, EffectId, Offer, PlayerId, Prompt, Refusal};

/// It holds for every copy of the card, until the duel ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    pub player: PlayerId,
    pub effect: EffectId,
    pub is_yes: bool,
    /// How many answers had been given before it. An undo to there withdraws it.
    pub(super) since: usize,
}

impl Session {
    /// Those that the screen may show.
    pub fn standing(&self) -> impl Iterator<Item = Standing> {
        let viewpoint = self.viewpoint();
        self.standing
            .iter()
            .copied()
            .filter(move |it| viewpoint == Viewpoint::All || viewpoint.player() == Some(it.player))
    }

    pub fn standing_answer(&self, player: PlayerId, offer: Offer) -> Option<bool> {
        self.standing.iter().find(|it| (it.player, it.effect) == (player, offer.effect)).map(|it| it.is_yes)
    }

    /// Settles an optional trigger of the open prompt, and answers that if nothing else is left to decide.
    pub fn always(&mut self, offer: Offer, is_yes: bool) -> Result<(), Refusal> {
        let prompt = self.duel.prompt().ok_or(Refusal::NothingAsked)?;
        let (player, effect, since) = (prompt.player, offer.effect, self.history.len());
        self.standing.retain(|it| (it.player, it.effect) != (player, effect));
        self.standing.push(Standing { player, effect, is_yes, since });
        self.revision += 1;
        let answer = self.settled(prompt, &optional_triggers(prompt, &self.duel.view(Some(player))));
        answer.map_or(Ok(()), |answer| self.answer(answer))
    }

    pub fn withdraw(&mut self, standing: Standing) {
        self.standing.retain(|it| *it != standing);
    }

    /// What the standing answers make of these triggers. Two that differ and may be activated are left to be ordered.
    pub(super) fn settled(&self, prompt: &Prompt, triggers: &[Offer]) -> Option<Answer> {
        let mut left = triggers.iter().filter(|&&offer| self.standing_answer(prompt.player, offer) != Some(false));
        let Some(&first) = left.next() else {
            return Some(Answer::Pass).filter(|pass| !triggers.is_empty() && prompt.answers.contains(pass));
        };
        let is_wanted = self.standing_answer(prompt.player, first) == Some(true);
        (is_wanted && left.all(|other| other.effect == first.effect)).then_some(Answer::Activate(first))
    }

    /// Passes now, and at each of this player's chances to respond until the turn ends.
    pub fn pass_this_turn(&mut self) -> Result<(), Refusal> {
        let player = self.duel.prompt().ok_or(Refusal::NothingAsked)?.player;
        self.answer(Answer::Pass)?;
        self.course.resting[player.index()] = true;
        Ok(())
    }

    pub fn is_passing_this_turn(&self) -> bool {
        self.course.resting.contains(&true)
    }

    pub fn stop_passing(&mut self) {
        self.course.resting = [false; 2];
    }
}
