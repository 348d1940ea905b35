//! A prompt's answers laid out to be clicked: moves as tiles, an effect's options, and numbers or Types.

use bevy_egui::egui::{self, Align, Layout, Ui, vec2};

use super::chips::Chip;
use super::prompt::BUTTON;
use super::{Desk, sheet};
use crate::client::screens::play::moves::offer_text;
use crate::client::ui::widgets;
use crate::duel::{Answer, Prompt, Question};

/// More numbers than this are listed on a sheet.
const MOST_NUMBERS_IN_THE_BAR: usize = 11;

/// The answers side by side, in the room that the buttons leave.
pub fn tiles(desk: &mut Desk, row: &mut Ui, prompt: &Prompt, answers: &[Answer]) {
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

pub fn options(desk: &mut Desk, row: &mut Ui, prompt: &Prompt) {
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

pub fn numbers(desk: &mut Desk, row: &mut Ui, prompt: &Prompt) {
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
