//! The prompt bar. It keeps one place, and says who acts and on what.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Align, Layout, Rect, Ui, pos2, vec2};

use super::order;
use super::params::{FreeRoom, Requests, ShownDuel, Surface};
use crate::client::screens::play::cues::Playback;
use crate::client::screens::play::focus::{DuelDialog, Focus};
use crate::client::screens::play::requests::{DuelRequest, Reply};
use crate::client::screens::play::session::Viewpoint;
use crate::client::screens::play::shown::Assists;
use crate::client::ui::{theme, widgets};
use crate::duel::{Answer, PlayerId, Prompt, Question};

/// The button at the right end.
pub const BUTTON: egui::Vec2 = vec2(104.0, 46.0);

/// Where the answers go.
fn inside(surface: &Surface) -> Rect {
    let rect = surface.geometry().prompt();
    Rect::from_min_max(pos2(rect.left() + 14.0, rect.bottom() - 7.0 - BUTTON.y), rect.max - vec2(8.0, 7.0))
}

/// The row of answers, which fills from the right.
pub fn row(surface: &Surface) -> Ui {
    let layout = Layout::right_to_left(Align::Center);
    let mut row = surface.ui("prompt row", inside(surface)).new_child(egui::UiBuilder::new().layout(layout));
    row.spacing_mut().item_spacing.x = 6.0;
    row
}

pub fn frame(surface: Surface) {
    surface.panel("prompt", surface.geometry().prompt());
}

pub fn title(surface: Surface, duel: ShownDuel, playback: Res<Playback>, assists: Res<Assists>, room: Res<FreeRoom>) {
    let (rect, inside) = (surface.geometry().prompt(), inside(&surface));
    let heading = surface.ui("prompt heading", rect);
    let (title, color) = match (duel.prompt(), duel.view.outcome) {
        (Some(prompt), _) => (question(&duel, prompt), theme::accent(prompt.player)),
        (None, Some(outcome)) if playback.scene().is_none() => (duel.narrator.outcome(outcome), theme::GOLD),
        (None, _) if let Some(bot) = assists.thinker.filter(|_| playback.caption.is_empty()) => {
            (format!("{} is thinking.", duel.name(bot)), theme::accent(bot))
        }
        (None, _) => (playback.caption.clone(), theme::GOLD),
    };
    let stripe = Rect::from_min_size(rect.min + vec2(4.0, 9.0), vec2(3.0, rect.height() - 18.0));
    heading.painter().rect_filled(stripe, 2, color);
    // A long sentence is set smaller before it is cut.
    let has_buttons = playback.scene().is_none() && (playback.paused || duel.view.outcome.is_some());
    let taken = room.corner;
    let (width, rows) = match duel.prompt() {
        Some(_) => (inside.width() - taken, 1),
        None => (inside.width() - if has_buttons { 2.0 * BUTTON.x + 20.0 } else { taken }, 3),
    };
    let lay = |size, rows| widgets::fitted(&heading, &title, theme::bold(size), theme::TEXT, width, rows);
    let whole = [15.0, 13.0].into_iter().map(|size| lay(size, rows)).find(|galley| !galley.elided);
    let galley = whole.unwrap_or_else(|| lay(11.0, rows.max(2)));
    let top = if duel.prompt().is_none() {
        rect.center().y - galley.size().y / 2.0
    } else {
        rect.top() + 16.0 - galley.size().y / 2.0
    };
    let mut line = surface.ui("prompt title", Rect::from_min_size(pos2(inside.left(), top), galley.size()));
    line.label(galley);
}

/// The buttons of a duel that asks nobody: it is over, or paused.
pub fn idle(surface: Surface, playback: Res<Playback>, mut focus: ResMut<Focus>, mut requests: Requests) {
    if playback.scene().is_some() {
        return;
    }
    let row = &mut row(&surface);
    if focus.dialog == Some(DuelDialog::ResultAside) {
        let wanted = widgets::primary(row, "Result", theme::GOLD, BUTTON).clicked();
        focus.dialog.take_if(|_| wanted);
    } else if playback.paused {
        if widgets::primary(row, "Resume", theme::GOLD, BUTTON).clicked() {
            requests.send(DuelRequest::Pause(false));
        }
        if widgets::button(row, "Next step", BUTTON).clicked() {
            requests.send(DuelRequest::Nudge);
        }
    }
}

fn question(duel: &ShownDuel, prompt: &Prompt) -> String {
    let is_priority = matches!(prompt.question, Question::Priority(_));
    match &prompt.question {
        _ if duel.viewpoint == Viewpoint::Public && !is_priority => {
            format!("{} has a choice to make.", duel.name(prompt.player))
        }
        Question::Triggers { .. } if order::is_needed(prompt) => order::title(duel, prompt),
        _ => duel.narrator.prompt(prompt, &duel.view),
    }
}

pub fn hint(row: &mut Ui, text: &str) {
    row.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.label(widgets::fitted(ui, text, theme::sans(12.5), theme::MUTED, ui.available_width(), 3));
    });
}

/// The one that a player is led to is in their colour. Says whether it is clicked.
pub fn button(row: &mut Ui, label: &str, size: egui::Vec2, leading: Option<PlayerId>) -> bool {
    match leading {
        Some(player) => widgets::primary(row, label, theme::accent(player), size).clicked(),
        None => widgets::button(row, label, size).clicked(),
    }
}

/// The button for an answer, if it is legal or else barred for a reason.
pub fn answer_button(duel: &ShownDuel, requests: &mut Requests, row: &mut Ui, answer: Answer, leading: bool) {
    let Some(prompt) = duel.prompt() else { return };
    let label = duel.narrator.action(answer, Some(prompt), &duel.view);
    if duel.is_legal(answer) {
        if button(row, &label, BUTTON, leading.then_some(prompt.player)) {
            requests.answer(answer);
        }
    } else if let Some(why) = duel.why_barred(answer) {
        widgets::refused(row, &label, BUTTON, why);
    } else if answer == Answer::Pass {
        // No other button takes the place where people click again and again.
        row.add_space(BUTTON.x + row.spacing().item_spacing.x);
    }
}

pub fn back_button(duel: &ShownDuel, requests: &mut Requests, row: &mut Ui) {
    if duel.can_back_out
        && widgets::button(row, "Back", vec2(76.0, BUTTON.y)).on_hover_text("Right-click or Esc").clicked()
    {
        requests.reply(Reply::BackOut);
    }
}
