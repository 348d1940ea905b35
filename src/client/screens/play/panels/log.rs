//! The log, in sentences.

use bevy::prelude::Res;
use bevy_egui::egui::{self, Align, Layout, Rect, Sense, vec2};

use super::params::{FreeRoom, Requests, Surface};
use crate::client::app::Preferences;
use crate::client::screens::play::requests::DuelRequest;
use crate::client::screens::play::shown::ShownLog;
use crate::client::ui::{theme, widgets};
use crate::narrate::{self, Line, LineKind, Weight};

const INDENT: f32 = 10.0;

/// The heights of the lines, so that only those in sight are laid out in each frame.
#[derive(Clone, Default)]
struct Heights {
    of_lines: Vec<(usize, f32)>,
    /// The width and the pixels per point that they were measured at.
    measure: (f32, f32),
}

pub fn show(
    surface: Surface,
    log: Res<ShownLog>,
    room: Res<FreeRoom>,
    preferences: Res<Preferences>,
    mut requests: Requests,
) {
    let mut ui = surface.panel("log", room.column);
    ui.spacing_mut().interact_size.y = 14.0;
    let mut preferences = *preferences;
    ui.horizontal(|ui| {
        widgets::caption(ui, "Log");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = widgets::text(
                if preferences.full_log { "Hide passes" } else { "Show passes" },
                theme::sans(10.5),
                theme::MUTED,
            );
            if ui
                .add(egui::Label::new(label).sense(Sense::CLICK))
                .on_hover_cursor(egui::CursorIcon::PointingHand)
                .clicked()
            {
                preferences.full_log ^= true;
                requests.send(DuelRequest::Prefer(preferences));
            }
        });
    });

    let all = &log.lines;
    let mut lines = if preferences.full_log { all.iter().collect() } else { narrate::brief(all) };
    // A phase in which nothing happened needs no heading.
    lines.dedup_by(|next, line| {
        let empty = line.kind == LineKind::Stage && matches!(next.kind, LineKind::Stage | LineKind::Turn);
        if empty {
            *line = next;
        }
        empty
    });

    let width = ui.available_width() - INDENT - 10.0;
    let id = ui.id().with("heights");
    let mut heights = ui.data_mut(|data| data.remove_temp::<Heights>(id)).unwrap_or_default();
    let measure = (width, ui.pixels_per_point());
    let same = heights.of_lines.iter().zip(&lines).take_while(|((length, _), line)| *length == line.text.len()).count();
    heights.of_lines.truncate(if heights.measure == measure { same } else { 0 });
    heights.measure = measure;
    for line in &lines[heights.of_lines.len()..] {
        heights.of_lines.push((line.text.len(), galley(&ui, line, width).size().y + gap_above(line)));
    }

    egui::ScrollArea::vertical().stick_to_bottom(true).auto_shrink(false).min_scrolled_height(20.0).show(
        &mut ui,
        |ui| {
            let total = heights.of_lines.iter().map(|(_, height)| height).sum();
            let (area, _) = ui.allocate_exact_size(vec2(width + INDENT, total), Sense::hover());
            let mut top = area.min;
            for (line, &(_, height)) in lines.iter().zip(&heights.of_lines) {
                if ui.is_rect_visible(Rect::from_min_size(top, vec2(width, height))) {
                    let heading = matches!(line.kind, LineKind::Turn | LineKind::Stage);
                    let at = top + vec2(0.0, gap_above(line));
                    if let Some(player) = line.player.filter(|_| !heading) {
                        ui.painter().circle_filled(at + vec2(3.0, 7.5), 2.5, theme::accent(player));
                    }
                    ui.painter().galley(
                        at + vec2(if heading { 0.0 } else { INDENT }, 0.0),
                        galley(ui, line, width),
                        theme::TEXT,
                    );
                }
                top.y += height;
            }
        },
    );
    ui.data_mut(|data| data.insert_temp(id, heights));
}

fn gap_above(line: &Line) -> f32 {
    match line.kind {
        LineKind::Turn => 9.0,
        LineKind::Stage => 5.0,
        _ => 3.0,
    }
}

fn galley(ui: &egui::Ui, line: &Line, width: f32) -> std::sync::Arc<egui::Galley> {
    let (font, color) = match (line.kind, line.weight) {
        (LineKind::Turn, _) => (theme::serif(15.0), line.player.map_or(theme::TEXT, theme::accent)),
        (LineKind::Stage, _) => (theme::bold(10.5), theme::FAINT),
        (_, Weight::Minor) => (theme::sans(11.5), theme::FAINT),
        (LineKind::Denied, _) => (theme::sans(11.5), theme::mix(theme::BAD, theme::TEXT, 0.25)),
        (LineKind::Loop | LineKind::Outcome, _) | (LineKind::Chain, Weight::Major) => (theme::sans(11.5), theme::GOLD),
        (LineKind::Chain, _) => (theme::sans(11.5), theme::mix(theme::MUTED, theme::GOLD, 0.55)),
        (_, Weight::Major) => (theme::sans(11.5), theme::TEXT),
        (_, Weight::Normal) => (theme::sans(11.5), theme::mix(theme::MUTED, theme::TEXT, 0.3)),
    };
    ui.painter().layout(line.text.clone(), font, color, width)
}
