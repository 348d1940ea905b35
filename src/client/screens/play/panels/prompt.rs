//! The prompt bar. It keeps one place, and says who acts and on what.

use bevy_egui::egui::{self, Align, Layout, Rect, Ui, pos2, vec2};

use super::answers::{numbers, options, tiles};
use super::{Desk, asides, gallery, names, order};
use crate::card::Phase;
use crate::client::screens::play::drive::{Reply, Request};
use crate::client::screens::play::focus::Dialog;
use crate::client::screens::play::session::{Viewpoint, can_attack, is_free_move, is_own_move, skips_main_phase};
use crate::client::ui::{theme, widgets};
use crate::duel::{Answer, Origin, PlayerId, Priority, Prompt, Question};

/// The button at the right end.
pub const BUTTON: egui::Vec2 = vec2(104.0, 46.0);

pub fn show(desk: &mut Desk) {
    let rect = desk.geometry.prompt();
    let heading = desk.panel("prompt", rect);
    let inside =
        Rect::from_min_max(pos2(rect.left() + 14.0, rect.bottom() - 7.0 - BUTTON.y), rect.max - vec2(8.0, 7.0));
    let mut row = desk.canvas.ui("prompt row", inside);
    let mut row = row.new_child(egui::UiBuilder::new().layout(Layout::right_to_left(Align::Center)));
    row.spacing_mut().item_spacing.x = 6.0;

    let (title, color) = match (desk.prompt, desk.shown.view.outcome) {
        (Some(prompt), _) => (title(desk, prompt), theme::accent(prompt.player)),
        (None, Some(outcome)) if desk.playback.scene().is_none() => (desk.narrator.outcome(outcome), theme::GOLD),
        (None, _) if let Some(bot) = desk.session.thinker().filter(|_| desk.playback.caption.is_empty()) => {
            (format!("{} is thinking.", desk.name(bot)), theme::accent(bot))
        }
        (None, _) => (desk.playback.caption.clone(), theme::GOLD),
    };
    let stripe = Rect::from_min_size(rect.min + vec2(4.0, 9.0), vec2(3.0, rect.height() - 18.0));
    heading.painter().rect_filled(stripe, 2, color);
    // A long sentence is set smaller before it is cut.
    let has_buttons = desk.playback.scene().is_none() && (desk.playback.paused || desk.shown.view.outcome.is_some());
    let taken = asides::show(desk);
    let (width, rows) = match desk.prompt {
        Some(_) => (inside.width() - taken, 1),
        None => (inside.width() - if has_buttons { 2.0 * BUTTON.x + 20.0 } else { taken }, 3),
    };
    let lay = |size, rows| widgets::fitted(&heading, &title, theme::bold(size), theme::TEXT, width, rows);
    let whole = [15.0, 13.0].into_iter().map(|size| lay(size, rows)).find(|galley| !galley.elided);
    let galley = whole.unwrap_or_else(|| lay(11.0, rows.max(2)));
    let top = if desk.prompt.is_none() {
        rect.center().y - galley.size().y / 2.0
    } else {
        rect.top() + 16.0 - galley.size().y / 2.0
    };
    let mut line = desk.canvas.ui("prompt title", Rect::from_min_size(pos2(inside.left(), top), galley.size()));
    line.label(galley);

    match desk.prompt {
        Some(prompt) if desk.shown.viewpoint == Viewpoint::Public => shared(desk, &mut row, prompt),
        Some(prompt) => private(desk, &mut row, prompt),
        None if desk.playback.scene().is_some() => {}
        None if desk.focus.dialog == Some(Dialog::ResultAside) => {
            let wanted = widgets::primary(&mut row, "Result", theme::GOLD, BUTTON).clicked();
            desk.focus.dialog.take_if(|_| wanted);
        }
        None if desk.playback.paused => {
            if widgets::primary(&mut row, "Resume", theme::GOLD, BUTTON).clicked() {
                desk.requests.push(Request::Pause(false));
            }
            if widgets::button(&mut row, "Next step", BUTTON).clicked() {
                desk.requests.push(Request::Nudge);
            }
        }
        None => {}
    }
}

fn title(desk: &Desk, prompt: &Prompt) -> String {
    let is_priority = matches!(prompt.question, Question::Priority(_));
    match &prompt.question {
        _ if desk.shown.viewpoint == Viewpoint::Public && !is_priority => {
            format!("{} has a choice to make.", desk.name(prompt.player))
        }
        Question::Triggers { .. } if order::is_needed(prompt) => order::title(desk, prompt),
        _ => desk.narrator.prompt(prompt, &desk.shown.view),
    }
}

pub fn hint(row: &mut Ui, text: &str) {
    row.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.label(widgets::fitted(ui, text, theme::sans(12.5), theme::MUTED, ui.available_width(), 3));
    });
}

/// The one that a player is led to is in their colour. Says whether it is clicked.
fn button(row: &mut Ui, label: &str, size: egui::Vec2, leading: Option<PlayerId>) -> bool {
    match leading {
        Some(player) => widgets::primary(row, label, theme::accent(player), size).clicked(),
        None => widgets::button(row, label, size).clicked(),
    }
}

/// The button for an answer, if it is legal or else barred for a reason.
fn answer_button(desk: &mut Desk, row: &mut Ui, prompt: &Prompt, answer: Answer, leading: bool) {
    let label = desk.narrator.action(answer, Some(prompt), &desk.shown.view);
    if desk.is_legal(answer) {
        if button(row, &label, BUTTON, leading.then_some(prompt.player)) {
            desk.answer(answer);
        }
    } else if let Some(why) = desk.shown.why_barred(answer) {
        widgets::refused(row, &label, BUTTON, why);
    } else if answer == Answer::Pass {
        // No other button takes the place where people click again and again.
        row.add_space(BUTTON.x + row.spacing().item_spacing.x);
    }
}

/// With both players looking, the prompt is the same whatever the player holds.
fn shared(desk: &mut Desk, row: &mut Ui, prompt: &Prompt) {
    let own_move = is_own_move(prompt, &desk.shown.view) && desk.shown.view.stage.is_main_phase();
    answer_button(desk, row, prompt, Answer::Pass, !own_move);
    // The buttons are where they are in private, so that a click too many on Look does not end the turn.
    travel_buttons(desk, row);
    let leading = own_move || !desk.is_legal(Answer::Pass);
    if button(row, "Look at my cards", vec2(160.0, BUTTON.y), leading.then_some(prompt.player)) {
        desk.reply(Reply::Look);
    }
    if desk.shown.onward.is_empty() {
        hint(row, "Both hands are hidden. This is asked whether or not there is anything to play.");
    }
}

fn private(desk: &mut Desk, row: &mut Ui, prompt: &Prompt) {
    let view = &desk.shown.view;
    match &prompt.question {
        Question::Priority(_) if is_free_move(prompt, view) => {
            answer_button(desk, row, prompt, Answer::Pass, false);
            travel_buttons(desk, row);
            // What an earlier effect left to be done has no card to click.
            let is_loose = |answer: &Answer| matches!(answer, Answer::Activate(offer) if offer.origin != Origin::Card);
            let loose: Vec<_> = prompt.answers.iter().copied().filter(is_loose).collect();
            if !loose.is_empty() {
                return tiles(desk, row, prompt, &loose);
            }
            let can_act = prompt.answers.iter().any(|answer| answer.card().is_some());
            hint(
                row,
                desk.shown
                    .why_barred(Answer::Pass)
                    .filter(|_| prompt.question == Question::Priority(Priority::Open))
                    .unwrap_or(match (can_attack(prompt), can_act) {
                        (true, _) => "Drag a glowing monster onto its target, or click it.",
                        (_, true) => "Click a glowing card for its moves, or drag it onto the mat.",
                        _ => "Nothing can be played now. Click a card to see why.",
                    }),
            );
        }
        Question::Triggers { .. } if order::is_needed(prompt) => order::show(desk, row, prompt),
        Question::Priority(_) | Question::Triggers { .. } => {
            answer_button(desk, row, prompt, Answer::Pass, true);
            if prompt.question == Question::Priority(Priority::ActOrMoveOn) {
                travel_buttons(desk, row);
            }
            let moves: Vec<_> = prompt.answers.iter().copied().filter(|answer| answer.card().is_some()).collect();
            if moves.is_empty() && skips_main_phase(prompt, view) {
                hint(row, "Main Phase 1 is skipped in this turn.");
            } else if moves.is_empty() {
                hint(row, "There is nothing to play. Click a card to see why.");
            }
            tiles(desk, row, prompt, &moves);
        }
        Question::Cards { .. } => {
            answer_button(desk, row, prompt, Answer::Done, true);
            back_button(desk, row);
            gallery::pick(desk, row, prompt);
        }
        Question::YesNo(_) => {
            answer_button(desk, row, prompt, Answer::No, false);
            answer_button(desk, row, prompt, Answer::Yes, true);
            back_button(desk, row);
            let effect = prompt.effect.map(|effect| desk.pool.card(effect.def).ability_text(usize::from(effect.index)));
            hint(row, desk.shown.barred.first().map(|(_, why)| why).or(effect.as_ref()).map_or("", String::as_str));
        }
        Question::Position(_) => {
            back_button(desk, row);
            let barred = desk.shown.barred.iter().map(|(answer, _)| *answer);
            tiles(desk, row, prompt, &prompt.answers.iter().copied().chain(barred).collect::<Vec<_>>());
        }
        Question::Option => {
            back_button(desk, row);
            options(desk, row, prompt);
        }
        Question::Number(_) | Question::Declaration => {
            back_button(desk, row);
            numbers(desk, row, prompt);
        }
        Question::Name => {
            back_button(desk, row);
            names::show(desk, row, prompt);
        }
    }
}

fn back_button(desk: &mut Desk, row: &mut Ui) {
    if desk.session.can_back_out()
        && widgets::button(row, "Back", vec2(76.0, BUTTON.y)).on_hover_text("Right-click or Esc").clicked()
    {
        desk.reply(Reply::BackOut);
    }
}

fn travel_buttons(desk: &mut Desk, row: &mut Ui) {
    let is_skipped = desk.prompt.is_some_and(|prompt| skips_main_phase(prompt, &desk.shown.view));
    let phase = if is_skipped { Phase::Main1 } else { desk.shown.view.stage.phase() };
    let next = match phase {
        Phase::Draw | Phase::Standby => Some((Phase::Main1, "Main Phase 1")),
        Phase::Main1 => Some((Phase::Battle, "Battle Phase")),
        Phase::Battle => Some((Phase::Main2, "Main Phase 2")),
        Phase::Main2 | Phase::End => None,
    };
    let ends = phase >= Phase::Main1;
    for (phase, label) in ends.then_some((Phase::Draw, "End turn")).into_iter().chain(next) {
        let size = vec2(if phase == Phase::Draw { 104.0 } else { 124.0 }, BUTTON.y);
        match desk.shown.onward.iter().find(|(onward, _)| *onward == phase) {
            Some((_, Ok(()))) if widgets::button(row, label, size).clicked() => desk.reply(Reply::Travel(phase)),
            Some((_, Err(why))) => _ = widgets::refused(row, label, size, why),
            _ => {}
        }
    }
}
