//! The prompt bar for a player who holds priority: their own move, a response, or either on the shared screen.

use bevy_egui::egui::{Ui, vec2};

use super::answers;
use super::params::{CardChooser, Requests, ShownDuel, Surface};
use super::prompt::{self, BUTTON};
use crate::card::Phase;
use crate::client::screens::play::prompts::{can_attack, is_free_move, is_own_move, skips_main_phase};
use crate::client::screens::play::requests::Reply;
use crate::client::ui::widgets;
use crate::duel::{Answer, Origin, Priority, Prompt, Question};

/// With both players looking, the prompt is the same whatever the player holds.
pub fn shared(surface: Surface, duel: ShownDuel, mut requests: Requests) {
    let Some(prompt) = duel.prompt() else { return };
    let row = &mut prompt::row(&surface);
    let own_move = is_own_move(prompt, &duel.view) && duel.view.stage.is_main_phase();
    prompt::answer_button(&duel, &mut requests, row, Answer::Pass, !own_move);
    // The buttons are where they are in private, so that a click too many on Look does not end the turn.
    travel_buttons(&duel, &mut requests, row);
    let leading = own_move || !duel.is_legal(Answer::Pass);
    if prompt::button(row, "Look at my cards", vec2(160.0, BUTTON.y), leading.then_some(prompt.player)) {
        requests.reply(Reply::Look);
    }
    if duel.onward.is_empty() {
        prompt::hint(row, "Both hands are hidden. This is asked whether or not there is anything to play.");
    }
}

pub fn show(surface: Surface, duel: ShownDuel, mut chooser: CardChooser) {
    let (surface, duel, chooser) = (&surface, &duel, &mut chooser);
    let Some(prompt) = duel.prompt() else { return };
    let row = &mut prompt::row(surface);
    if !is_free_move(prompt, &duel.view) {
        return offers(duel, chooser, row, prompt);
    }
    prompt::answer_button(duel, &mut chooser.requests, row, Answer::Pass, false);
    travel_buttons(duel, &mut chooser.requests, row);
    // What an earlier effect left to be done has no card to click.
    let is_loose = |answer: &Answer| matches!(answer, Answer::Activate(offer) if offer.origin != Origin::Card);
    let loose: Vec<_> = prompt.answers.iter().copied().filter(is_loose).collect();
    if !loose.is_empty() {
        return answers::tiles(duel, chooser, row, prompt, &loose);
    }
    let can_act = prompt.answers.iter().any(|answer| answer.card().is_some());
    let why_not_pass = duel.why_barred(Answer::Pass).filter(|_| prompt.question == Question::Priority(Priority::Open));
    let how = match (can_attack(prompt), can_act) {
        (true, _) => "Drag a glowing monster onto its target, or click it.",
        (_, true) => "Click a glowing card for its moves, or drag it onto the mat.",
        _ => "Nothing can be played now. Click a card to see why.",
    };
    prompt::hint(row, why_not_pass.unwrap_or(how));
}

pub fn respond(surface: Surface, duel: ShownDuel, mut chooser: CardChooser) {
    if let Some(prompt) = duel.prompt() {
        offers(&duel, &mut chooser, &mut prompt::row(&surface), prompt);
    }
}

/// Pass, and a tile for each effect that can be activated.
pub fn offers(duel: &ShownDuel, chooser: &mut CardChooser, row: &mut Ui, prompt: &Prompt) {
    prompt::answer_button(duel, &mut chooser.requests, row, Answer::Pass, true);
    if prompt.question == Question::Priority(Priority::ActOrMoveOn) {
        travel_buttons(duel, &mut chooser.requests, row);
    }
    let moves: Vec<_> = prompt.answers.iter().copied().filter(|answer| answer.card().is_some()).collect();
    if moves.is_empty() && skips_main_phase(prompt, &duel.view) {
        prompt::hint(row, "Main Phase 1 is skipped in this turn.");
    } else if moves.is_empty() {
        prompt::hint(row, "There is nothing to play. Click a card to see why.");
    }
    answers::tiles(duel, chooser, row, prompt, &moves);
}

fn travel_buttons(duel: &ShownDuel, requests: &mut Requests, row: &mut Ui) {
    let is_skipped = duel.prompt().is_some_and(|prompt| skips_main_phase(prompt, &duel.view));
    let phase = if is_skipped { Phase::Main1 } else { duel.view.stage.phase() };
    let next = match phase {
        Phase::Draw | Phase::Standby => Some((Phase::Main1, "Main Phase 1")),
        Phase::Main1 => Some((Phase::Battle, "Battle Phase")),
        Phase::Battle => Some((Phase::Main2, "Main Phase 2")),
        Phase::Main2 | Phase::End => None,
    };
    let ends = phase >= Phase::Main1;
    for (phase, label) in ends.then_some((Phase::Draw, "End turn")).into_iter().chain(next) {
        let size = vec2(if phase == Phase::Draw { 104.0 } else { 124.0 }, BUTTON.y);
        match duel.onward.iter().find(|(onward, _)| *onward == phase) {
            Some((_, Ok(()))) if widgets::button(row, label, size).clicked() => requests.reply(Reply::Travel(phase)),
            Some((_, Err(why))) => _ = widgets::refused(row, label, size, why),
            _ => {}
        }
    }
}
