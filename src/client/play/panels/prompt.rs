//! The prompt bar. It keeps one place, and says who acts and on what.

use bevy_egui::egui::{self, Align, Layout, Rect, Ui, pos2, vec2};

use super::chips::Chip;
use super::{Desk, asides, gallery, names, order, sheet};
use crate::card::Phase;
use crate::client::play::drive::{Reply, Request};
use crate::client::play::focus::Dialog;
use crate::client::play::moves::offer_text;
use crate::client::play::session::{Viewpoint, can_attack, is_free_move, is_own_move, skips_main_phase};
use crate::client::{theme, widgets};
use crate::duel::{Answer, Origin, Priority, Prompt, Question};

/// The button at the right end.
pub const BUTTON: egui::Vec2 = vec2(104.0, 46.0);
/// More numbers than this are listed on a sheet.
const MOST_NUMBERS_IN_THE_BAR: usize = 11;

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
    let galley = [(15.0, rows), (13.0, rows), (11.0, rows.max(2))]
        .map(|(size, rows)| widgets::fitted(&heading, &title, theme::bold(size), theme::TEXT, width, rows));
    let galley = galley.iter().find(|galley| !galley.elided).unwrap_or(&galley[2]).clone();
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

/// What Space answers.
pub fn passing_answer(desk: &Desk) -> Option<Answer> {
    Some(Answer::Pass).filter(|&pass| desk.is_legal(pass))
}

pub fn hint(row: &mut Ui, text: &str) {
    row.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.label(widgets::fitted(ui, text, theme::sans(12.5), theme::MUTED, ui.available_width(), 3));
    });
}

/// The button for an answer, if it is legal or else barred for a reason.
fn answer_button(desk: &mut Desk, row: &mut Ui, prompt: &Prompt, answer: Answer, leading: bool) {
    let label = desk.narrator.action(answer, Some(prompt), &desk.shown.view);
    if desk.is_legal(answer) {
        let color = theme::accent(prompt.player);
        if if leading { widgets::primary(row, &label, color, BUTTON) } else { widgets::button(row, &label, BUTTON) }
            .clicked()
        {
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
    let (label, size) = ("Look at my cards", vec2(160.0, BUTTON.y));
    let leading = own_move || !desk.is_legal(Answer::Pass);
    if if leading {
        widgets::primary(row, label, theme::accent(prompt.player), size)
    } else {
        widgets::button(row, label, size)
    }
    .clicked()
    {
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

/// The answers side by side, in the room that the buttons leave.
fn tiles(desk: &mut Desk, row: &mut Ui, prompt: &Prompt, answers: &[Answer]) {
    let count = answers.len().max(1) as f32;
    let size = vec2(((row.available_width() - 6.0 * count) / count).clamp(46.0, 420.0), BUTTON.y);
    row.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.style_mut().always_scroll_the_only_direction = true;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        egui::ScrollArea::horizontal().show(ui, |ui| {
            for &answer in answers {
                let label = desk.narrator.answer(answer, Some(prompt), &desk.shown.view);
                let (art, detail) = match (answer, &prompt.question) {
                    (Answer::Activate(offer), _) => (Some(offer.def), Some(offer_text(desk.pool, offer))),
                    (_, Question::Position(card)) => (card.def, None),
                    _ => (answer.card().and_then(|id| desk.card_with_id(id)?.seen.def), None),
                };
                let chip =
                    Chip { label: &label, art, detail: detail.as_deref(), why_not: desk.shown.why_barred(answer) };
                let response = chip.tile(desk, ui, size);
                desk.inspect_on_hover(&response, answer.card(), art);
                if response.clicked() && chip.why_not.is_none() {
                    desk.answer(answer);
                }
            }
        });
    });
}

fn options(desk: &mut Desk, row: &mut Ui, prompt: &Prompt) {
    sheet::for_prompt(desk, row, "Choose an effect", sheet::FULL_WIDTH, |desk, ui| {
        let barred = desk.shown.barred.iter().map(|(answer, _)| answer);
        for &answer in prompt.answers.iter().chain(barred) {
            let (Answer::Option(option), Some(effect)) = (answer, prompt.effect) else { continue };
            let text = desk.pool.card(effect.def).option_text(usize::from(effect.index), usize::from(option));
            let chip = Chip { why_not: desk.shown.why_barred(answer), ..Chip::new(&text) };
            if chip.row(desk, ui, ui.available_width()).clicked() && chip.why_not.is_none() {
                desk.answer(answer);
            }
        }
    });
}

fn numbers(desk: &mut Desk, row: &mut Ui, prompt: &Prompt) {
    let is_number = matches!(prompt.question, Question::Number(_));
    let buttons = |desk: &mut Desk, ui: &mut Ui| {
        for &answer in &prompt.answers {
            let width = if is_number { 46.0 } else { 130.0 };
            if widgets::button(ui, &desk.narrator.action(answer, Some(prompt), &desk.shown.view), vec2(width, 42.0))
                .clicked()
            {
                desk.answer(answer);
            }
        }
    };
    if prompt.answers.len() <= MOST_NUMBERS_IN_THE_BAR {
        row.with_layout(Layout::left_to_right(Align::Center), |ui| buttons(desk, ui));
    } else {
        sheet::for_prompt(
            desk,
            row,
            if is_number { "Choose a number" } else { "Declare a Type" },
            sheet::FULL_WIDTH,
            |desk, ui| {
                egui::ScrollArea::vertical()
                    .max_height(300.0)
                    .show(ui, |ui| ui.horizontal_wrapped(|ui| buttons(desk, ui)));
            },
        );
    }
}
