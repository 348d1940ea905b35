//! While the duel is held and asks nothing, the coach has the prompt bar: for the choices, or for the ways on.

use bevy_egui::egui::{
    self, Align, Align2, Color32, Layout, Rect, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use super::{AttemptStage, CoachRequest, ExerciseAttempt};
use crate::client::app::{StartExercise, Syllabus};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{theme, widgets};
use crate::exercise::{Choice, Verdict};

const BUTTON: Vec2 = vec2(112.0, 46.0);

pub fn show(canvas: &Canvas, rect: Rect, attempt: &ExerciseAttempt, syllabus: &Syllabus) -> Option<CoachRequest> {
    let (icon, heading, color) = match attempt.stage {
        AttemptStage::Playing => return None,
        AttemptStage::Asking => ("", "", theme::GOLD),
        AttemptStage::Judged(Verdict::Solved) => ("mdi:check-circle", "Solved", theme::GOOD),
        AttemptStage::Judged(Verdict::Failed(_)) => ("mdi:close-circle", "Not quite", theme::BAD),
        AttemptStage::Demonstrated => ("mdi:lightbulb-on", "Now you", theme::GOLD),
    };
    let area = egui::Area::new("coach's bar".into()).fixed_pos(rect.min).default_size(rect.size()).fade_in(false);
    let shown = area.show(&canvas.ctx, |ui| {
        ui.allocate_rect(rect, Sense::hover());
        ui.painter().rect(rect, 10, theme::mix(theme::PANEL, color, 0.07), (1.0, color), StrokeKind::Inside);
        let mut row =
            ui.new_child(UiBuilder::new().max_rect(rect.shrink(10.0)).layout(Layout::left_to_right(Align::Center)));
        row.spacing_mut().item_spacing.x = 8.0;
        if attempt.stage == AttemptStage::Asking {
            return choices(&mut row, attempt.exercise.choices());
        }
        widgets::paint_icon(row.painter(), icon, rect.left_center() + vec2(36.0, 0.0), 36.0, color);
        row.add_space(52.0);
        row.allocate_ui_with_layout(vec2(128.0, 46.0), Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_width(128.0);
            ui.label(widgets::text(heading, theme::serif(26.0), color));
        });
        let aside = rect.right_center() - vec2(28.0, 0.0);
        widgets::paint_icon(row.painter(), "mdi:arrow-top-right", aside, 20.0, theme::MUTED);
        row.painter().text(aside - vec2(16.0, 0.0), Align2::RIGHT_CENTER, "Read why", theme::sans(13.0), theme::MUTED);
        ways_on(&mut row, attempt, syllabus, color)
    });
    shown.inner
}

fn choices(row: &mut Ui, choices: &[Choice]) -> Option<CoachRequest> {
    let count = choices.len() as f32;
    let size = vec2((row.available_width() - 8.0 * (count - 1.0)) / count, row.available_height());
    let mut wish = None;
    for (index, choice) in choices.iter().enumerate() {
        let (rect, response) = row.allocate_exact_size(size, Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &choice.text));
        let (fill, edge) =
            if response.hovered() { (theme::HOVERED, theme::GOLD) } else { (theme::RAISED, theme::LINE) };
        row.painter().rect(rect, 7, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        widgets::paint_badge(
            row.painter(),
            rect.left_center() + vec2(22.0, 0.0),
            12.0,
            &(index + 1).to_string(),
            theme::GOLD,
        );
        let text = widgets::fitted(row, &choice.text, theme::bold(13.5), theme::TEXT, size.x - 50.0, 3);
        let place = Align2::LEFT_CENTER.anchor_size(rect.left_center() + vec2(43.0, 0.0), text.size());
        row.painter().galley(place.min, text, theme::TEXT);
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            wish = Some(CoachRequest::Choose(index));
        }
    }
    wish
}

/// They keep clear of the right end, where the learner may still be clicking Pass.
fn ways_on(row: &mut Ui, attempt: &ExerciseAttempt, syllabus: &Syllabus, color: Color32) -> Option<CoachRequest> {
    let start = |exercise, demonstration| CoachRequest::Start(StartExercise { exercise, demonstration });
    let exercise = &attempt.exercise;
    let again = ("Try again", start(exercise.clone(), false));
    let next =
        syllabus.after(&exercise.id).map_or(("Finish", CoachRequest::Leave), |it| ("Next", start(it.clone(), false)));
    let ways = match attempt.stage {
        AttemptStage::Judged(Verdict::Solved) => vec![next, again],
        AttemptStage::Judged(_) if exercise.goal().is_some() => {
            vec![again, ("Show me", start(exercise.clone(), true)), next]
        }
        _ => vec![again, next],
    };
    let lead = if color == theme::BAD { theme::GOLD } else { color };
    let mut wished = None;
    for (index, (label, wish)) in ways.into_iter().enumerate() {
        let button =
            if index == 0 { widgets::primary(row, label, lead, BUTTON) } else { widgets::button(row, label, BUTTON) };
        wished = wished.or(button.clicked().then_some(wish));
    }
    wished
}
