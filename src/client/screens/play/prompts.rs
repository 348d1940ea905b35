//! What kind of moment a prompt is, for the session that answers it and the panels that show it.

use crate::card::Phase;
use crate::duel::{Answer, Offer, Origin, Priority, Prompt, Question, Stage, View};

/// Whether the turn player has the game state open, with no attack under way.
pub fn is_own_move(prompt: &Prompt, view: &View) -> bool {
    matches!(prompt.question, Question::Priority(Priority::Open | Priority::ActOrMoveOn))
        && view.attack.is_none()
        && !view.stage.is_damage_step()
}

/// Whether it is their own move in a Main Phase or the Battle Step, which they leave by choosing a phase.
pub fn is_free_move(prompt: &Prompt, view: &View) -> bool {
    is_own_move(prompt, view) && (view.stage.is_main_phase() || view.stage == Stage::BattleStep)
}

pub fn can_attack(prompt: &Prompt) -> bool {
    prompt.answers.iter().any(|answer| matches!(answer, Answer::Attack { .. }))
}

/// Whether Main Phase 1 is skipped, which leaves the turn player to choose between the Battle Phase and the End Phase.
pub fn skips_main_phase(prompt: &Prompt, view: &View) -> bool {
    view.stage == Stage::Standby && prompt.answers.contains(&Answer::MoveOn(Phase::End))
}

/// The optional triggers on offer: those that wait to become links, or those that are due in this phase.
pub fn optional_triggers(prompt: &Prompt, view: &View) -> Vec<Offer> {
    let is_due = |offer: &Offer| {
        !matches!(offer.origin, Origin::Expiry(_)) && view.due.iter().any(|it| it.offer == *offer && !it.mandatory)
    };
    match prompt.question {
        Question::Triggers { mandatory: false } => offered(prompt).collect(),
        Question::Priority(_) => offered(prompt).filter(is_due).collect(),
        _ => Vec::new(),
    }
}

/// Whether the prompt is a chance to respond, and not the turn player's free move or a forced choice.
pub fn is_response(prompt: &Prompt, view: &View) -> bool {
    matches!(prompt.question, Question::Priority(it) if !matches!(it, Priority::MustResolve | Priority::Replay))
        && !is_free_move(prompt, view)
}

/// Every ability that a prompt offers.
pub fn offered(prompt: &Prompt) -> impl Iterator<Item = Offer> {
    prompt.answers.iter().filter_map(|answer| match answer {
        Answer::Activate(offer) => Some(*offer),
        _ => None,
    })
}
