//! The phase track. A click on a later phase moves the turn on, and a phase's dot marks it to stop in.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, StrokeKind, WidgetInfo, WidgetType, vec2};

use super::params::{Requests, ShownDuel, Surface};
use crate::card::Phase;
use crate::client::app::Preferences;
use crate::client::screens::play::requests::{DuelRequest, Reply};
use crate::client::screens::play::shown::PHASES;
use crate::client::ui::{theme, widgets};
use crate::duel::Stage;
use crate::narrate::{phase_name, stage_name};

const LABELS: [&str; 6] = ["Draw", "Standby", "Main 1", "Battle", "Main 2", "End"];

pub fn show(surface: Surface, duel: ShownDuel, preferences: Res<Preferences>, mut requests: Requests) {
    let (track, view) = (surface.geometry().track(), &duel.view);
    let ui = surface.ui("track", track);
    let (painter, accent) = (ui.painter(), theme::accent(view.turn_player));
    painter.rect(track, 13, theme::BACKDROP, Stroke::new(1.0, theme::LINE), StrokeKind::Inside);
    let width = (track.width() - 4.0) / 6.0;
    for (index, (phase, label)) in PHASES.into_iter().zip(LABELS).enumerate() {
        let cell =
            Rect::from_min_size(track.min + vec2(2.0 + index as f32 * width, 2.0), vec2(width, track.height() - 4.0));
        let (body, dot) = cell.split_left_right_at_x(cell.right() - 20.0);
        let response = ui.interact(body, ui.id().with(label), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
        let marker = ui.interact(dot, ui.id().with((label, "stop")), Sense::CLICK);
        let now = phase == view.stage.phase();
        // Going to the End Phase ends the turn, unless that phase is marked.
        let goal = if phase == Phase::End { Phase::Draw } else { phase };
        let onward =
            duel.onward.iter().find(|(onward, _)| *onward == goal && phase != Phase::Draw && duel.prompt().is_some());
        let open = matches!(onward, Some((_, Ok(()))));
        let ink = match (now, open) {
            (true, _) => theme::BACKDROP,
            (_, true) => theme::TEXT,
            _ => theme::FAINT,
        };
        if now || (open && response.hovered()) {
            painter.rect_filled(cell, 11, if now { accent } else { theme::HOVERED });
        }
        painter.text(body.center() + vec2(3.0, 0.0), Align2::CENTER_CENTER, label, theme::bold(11.5), ink);

        let stops = preferences.stops_in(phase);
        let dot = dot.center() - vec2(1.0, 0.0);
        match (stops, now) {
            (true, _) => {
                widgets::paint_icon(painter, "mdi:pause-circle", dot, 14.0, if now { ink } else { theme::GOLD })
            }
            (false, _) => {
                _ = painter.circle_stroke(
                    dot,
                    if marker.hovered() { 5.0 } else { 3.0 },
                    Stroke::new(1.0, if now { ink } else { theme::FAINT }),
                )
            }
        }
        if marker.clicked() || response.secondary_clicked() {
            requests.send(DuelRequest::Prefer(preferences.with_stop(phase, !stops)));
        }
        let name = phase_name(phase);
        marker.on_hover_text(if stops {
            format!("Stopping in every {name}. Click to go through it.")
        } else {
            format!("Stop in every {name}")
        });
        match onward {
            Some((_, Ok(()))) if response.clicked() => requests.reply(Reply::Travel(goal)),
            Some((_, Ok(()))) => _ = response.on_hover_cursor(egui::CursorIcon::PointingHand),
            Some((_, Err(why))) => _ = response.on_hover_text(why),
            None => {}
        }
    }

    let aside = vec2(track.width() / 2.0 + 67.0, 0.0);
    let turn = format!("Turn {}", view.turn.max(1));
    painter.text(track.center() - aside, Align2::CENTER_CENTER, turn, theme::serif(18.0), accent);
    if view.stage.phase() == Phase::Battle || view.stage == Stage::HandLimit {
        let name = stage_name(view.stage);
        let step = name.strip_prefix("Battle Phase: ").or(name.strip_prefix("End Phase: ")).unwrap_or(name);
        let mut job = egui::text::LayoutJob::simple(
            step.replace(" damage calculation", " calculation"),
            theme::sans(11.0),
            theme::TEXT,
            124.0,
        );
        job.halign = egui::Align::Center;
        let galley = painter.layout_job(job);
        painter.galley(track.center() + aside - vec2(0.0, galley.size().y / 2.0), galley, theme::TEXT);
    }
}
