//! The coach's words, above the chain: the task and its hint, an instruction, or the verdict.

use bevy_egui::egui::{self, Align, Color32, Layout, Rect, Sense, Ui, vec2};

use super::{AttemptStage, CoachRequest, ExerciseAttempt};
use crate::client::app::Syllabus;
use crate::client::screens::play::panels::FreeRoom;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{theme, widgets};
use crate::exercise::Verdict;

/// Longer words scroll, so that the chain keeps some room.
const TALLEST_TEXT: f32 = 330.0;

pub fn show(
    canvas: &Canvas,
    room: &mut FreeRoom,
    attempt: &mut ExerciseAttempt,
    syllabus: &Syllabus,
) -> Option<CoachRequest> {
    let color = match attempt.stage {
        AttemptStage::Judged(Verdict::Solved) => theme::GOOD,
        AttemptStage::Judged(Verdict::Failed(_)) => theme::BAD,
        _ => theme::GOLD,
    };
    let frame = theme::panel().inner_margin(10).fill(theme::mix(theme::PANEL, color, 0.07)).stroke((1.0, color));
    let shown = frame.show(&mut canvas.ui("coach", room.column), |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 6.0;
        ui.spacing_mut().interact_size.y = 14.0;
        let leaves = heading(ui, attempt);
        egui::ScrollArea::vertical().max_height(TALLEST_TEXT).show(ui, |ui| {
            words(ui, attempt, color);
            if let Some(trouble) = syllabus.progress.trouble.as_ref().filter(|_| color == theme::GOOD) {
                paragraph(ui, &format!("The mark was not saved. {trouble}"), theme::BAD);
            }
        });
        leaves.then_some(CoachRequest::Leave)
    });
    room.take(shown.response.rect);
    shown.inner
}

/// Says whether the learner asked to leave.
fn heading(ui: &mut Ui, attempt: &ExerciseAttempt) -> bool {
    let row = ui.horizontal(|ui| {
        let caption =
            widgets::fitted(ui, &attempt.exercise.topic.to_uppercase(), theme::bold(10.5), theme::MUTED, 190.0, 1);
        ui.label(caption);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| link(ui, "Leave")).inner
    });
    row.inner
}

fn link(ui: &mut Ui, label: &str) -> bool {
    let label = egui::Label::new(widgets::text(label, theme::bold(12.0), theme::GOLD)).sense(Sense::CLICK);
    ui.add(label).on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

fn title(ui: &mut Ui, text: &str, color: Color32) {
    ui.label(widgets::text(text, theme::serif(19.0), color));
}

fn lead(ui: &mut Ui, text: &str, color: Color32) {
    ui.label(widgets::text(text, theme::bold(13.0), color));
}

fn paragraph(ui: &mut Ui, text: &str, color: Color32) {
    ui.label(widgets::text(text, theme::sans(13.0), color).line_height(Some(17.5)));
}

fn words(ui: &mut Ui, attempt: &mut ExerciseAttempt, color: Color32) {
    let exercise = attempt.exercise.clone();
    let stop = exercise
        .stops()
        .get(attempt.tour.at())
        .filter(|_| attempt.stage == AttemptStage::Playing && !attempt.demonstration);
    if let Some(stop) = stop {
        title(ui, &stop.title, color);
        paragraph(ui, &stop.say, theme::TEXT);
        return dashes(ui, attempt.tour.at(), exercise.stops().len());
    }
    title(ui, &exercise.title, color);
    match &attempt.stage {
        AttemptStage::Judged(Verdict::Failed(why)) => {
            if let Some(chosen) = attempt.chosen {
                lead(ui, &format!("You said: {}.", exercise.choices()[chosen].text), color);
            }
            paragraph(ui, why, theme::TEXT);
            if let Some(right) = exercise.right_choice {
                lead(ui, &format!("The answer: {}.", exercise.choices()[right].text), theme::GOOD);
                paragraph(ui, &exercise.explanation, theme::TEXT);
            }
        }
        AttemptStage::Judged(Verdict::Solved) | AttemptStage::Demonstrated => {
            paragraph(ui, &exercise.explanation, theme::TEXT)
        }
        AttemptStage::Playing | AttemptStage::Asking => {
            paragraph(ui, &exercise.task, theme::TEXT);
            match attempt.chosen {
                Some(chosen) => paragraph(ui, &format!("You said: {}.", exercise.choices()[chosen].text), color),
                None if attempt.demonstration => paragraph(ui, "This is the solution.", color),
                None if attempt.shows_hint => paragraph(ui, &exercise.hint, color),
                None => attempt.shows_hint = !exercise.hint.is_empty() && link(ui, "Give me a hint"),
            }
        }
    }
}

/// One for each stop of a tour.
fn dashes(ui: &mut Ui, at: usize, count: usize) {
    let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 6.0), Sense::hover());
    let pitch = (row.width() + 3.0) / count as f32;
    for index in 0..count {
        let dash = Rect::from_min_size(row.min + vec2(pitch * index as f32, 1.0), vec2(pitch - 3.0, 4.0));
        let color = match index.cmp(&at) {
            std::cmp::Ordering::Less => theme::GOOD,
            std::cmp::Ordering::Equal => theme::GOLD,
            std::cmp::Ordering::Greater => theme::LINE,
        };
        ui.painter().rect_filled(dash, 2, color);
    }
}
