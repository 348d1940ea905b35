//! Undo, pause, speed and the menu at the top, and beside the hand the ways to be asked, or to watch.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, WidgetInfo, WidgetType, vec2};

use super::params::{MatchScore, Requests, ShownDuel, Surface};
use crate::client::app::ongoing_match::score_line;
use crate::client::app::{Asking, DuelOpening, Hands, Preferences, ReturnTo, Seat, Speed};
use crate::client::screens::play::cues::Playback;
use crate::client::screens::play::focus::{DuelDialog, Focus};
use crate::client::screens::play::requests::DuelRequest;
use crate::client::screens::play::session::Viewpoint;
use crate::client::screens::play::shown::{Shown, ShownLine, ShownTimeline, line_name};
use crate::client::screens::play::watch::Control;
use crate::client::ui::{theme, widgets};

pub fn buttons(
    surface: Surface,
    duel: ShownDuel,
    (line, score, way_back): (Res<ShownLine>, MatchScore, Option<Res<ReturnTo>>),
    (preferences, playback): (Res<Preferences>, Res<Playback>),
    mut focus: ResMut<Focus>,
    mut requests: Requests,
) {
    let mut ui = surface.ui("controls", surface.geometry().controls());
    ui.spacing_mut().item_spacing = vec2(9.0, 6.0);
    ui.horizontal(|ui| {
        if duel.is_watched {
            leave_and_passes(&duel, &preferences, &mut requests, ui)
        } else {
            undo_and_pause(&duel, &playback, &mut requests, ui)
        }
        let mut preferences = *preferences;
        let (icon, next) = match preferences.speed {
            Speed::Slow => ("mdi:speedometer-slow", Speed::Normal),
            Speed::Normal => ("mdi:speedometer-medium", Speed::Fast),
            Speed::Fast => ("mdi:speedometer", Speed::Instant),
            Speed::Instant => ("mdi:lightning-bolt", Speed::Slow),
        };
        if widgets::icon_button(ui, icon, &format!("Speed: {}", preferences.speed.name()), true).clicked() {
            preferences.speed = next;
            requests.send(DuelRequest::Prefer(preferences));
        }
        if widgets::icon_button(ui, "mdi:menu", "Options", true).clicked() {
            focus.dialog = Some(DuelDialog::Options);
        }
    });
    let setup = &duel.setup;
    let is_looking = duel.viewpoint != Viewpoint::Public && !duel.is_watched;
    if setup.hands == Hands::Hidden && setup.seats == [Seat::Human; 2] && is_looking {
        if widgets::button(&mut ui, "Hide my cards", vec2(147.0, 30.0)).clicked() {
            requests.send(DuelRequest::StopLooking);
        }
        return;
    }
    let rules = format!("{} rules", setup.rules.name);
    let way_back = match line.number {
        0 => way_back.map(|way| (way.label(), DuelRequest::Leave)),
        _ => Some(("To the original line", DuelRequest::Watch(Control::Switch(0)))),
    };
    let about = match &setup.opening {
        _ if !line.partings.is_empty() => format!("{}, {rules}", line_name(line.number)),
        DuelOpening::Board { title, .. } => format!("{rules}: {title}"),
        DuelOpening::Decks { .. } if let Some(score) = score.before() => {
            format!("Duel {} of the match\n{}", score.duel_number(), score_line(score, setup.player_names()))
        }
        DuelOpening::Decks { .. } => format!("{rules}, {} speed", preferences.speed.name().to_lowercase()),
    };
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(widgets::fitted(
        &ui,
        &about,
        theme::sans(10.5),
        theme::MUTED,
        148.0,
        if way_back.is_some() { 1 } else { 3 },
    ));
    if let Some((label, request)) = way_back
        && widgets::button(&mut ui, label, vec2(147.0, 28.0)).clicked()
    {
        requests.send(request);
    }
}

fn undo_and_pause(duel: &ShownDuel, playback: &Playback, requests: &mut Requests, ui: &mut egui::Ui) {
    if widgets::icon_button(ui, "mdi:undo", "Undo", duel.can_undo).clicked() {
        requests.send(DuelRequest::Undo { revision: duel.revision });
    }
    let paused = playback.paused;
    let (icon, label) = if paused { ("mdi:play", "Play") } else { ("mdi:pause", "Pause") };
    if widgets::icon_button(ui, icon, label, true).clicked() {
        requests.send(DuelRequest::Pause(!paused));
    }
}

fn leave_and_passes(duel: &ShownDuel, preferences: &Preferences, requests: &mut Requests, ui: &mut egui::Ui) {
    if widgets::icon_button(ui, "mdi:close", "Close", true).clicked() {
        requests.send(if duel.is_live { DuelRequest::Watch(Control::ReturnToPresent) } else { DuelRequest::Leave });
    }
    let mut preferences = *preferences;
    let label = if preferences.full_log { "Skip passes" } else { "Stop at every pass and box" };
    let response = widgets::icon_button(ui, "mdi:format-list-numbered", label, true);
    if preferences.full_log {
        ui.painter().rect_stroke(response.rect, 7, Stroke::new(1.5, theme::GOLD), egui::StrokeKind::Inside);
    }
    if response.clicked() {
        preferences.full_log ^= true;
        requests.send(DuelRequest::Prefer(preferences));
    }
}

pub fn ways_to_be_asked(surface: Surface, shown: Res<Shown>, preferences: Res<Preferences>, mut requests: Requests) {
    if !shown.setup.seats.contains(&Seat::Human) {
        return;
    }
    let ways = Asking::ALL.map(|asking| (asking.name(), asking.about(), preferences.asking == asking));
    if let Some(index) = choice(&surface, "Ask me", &ways) {
        let mut preferences = *preferences;
        preferences.asking = Asking::ALL[index];
        requests.send(DuelRequest::Prefer(preferences));
    }
}

pub fn viewpoints(
    surface: Surface,
    duel: ShownDuel,
    timeline: Res<ShownTimeline>,
    mut focus: ResMut<Focus>,
    mut requests: Requests,
) {
    let viewpoints = &timeline.viewpoints;
    let option = |&viewpoint: &Viewpoint| {
        let (label, help) = match viewpoint {
            Viewpoint::All => ("Everything", "Both hands and every Set card."),
            Viewpoint::Player(player) => (duel.name(player), "Only what this player knows."),
            Viewpoint::Public => ("What both know", "Only what both players know."),
        };
        let help = if viewpoints.len() == 1 { "Hidden cards stay hidden until the duel is over." } else { help };
        (label, help, viewpoint == duel.viewpoint)
    };
    let reveal = ("Show everything", "The duel is unfinished, so this asks first.", false);
    let options: Vec<_> = viewpoints.iter().map(option).chain(timeline.has_secrets.then_some(reveal)).collect();
    match choice(&surface, "Viewpoint", &options).map(|index| viewpoints.get(index)) {
        Some(Some(&viewpoint)) => requests.watch(Control::View(viewpoint)),
        Some(None) => focus.dialog = Some(DuelDialog::Reveal),
        None => {}
    }
}

/// Each option has a label, a tooltip and whether it is chosen. Returns the one that was clicked.
fn choice(surface: &Surface, title: &str, options: &[(&str, &str, bool)]) -> Option<usize> {
    let rect = surface.geometry().asking();
    let mut ui = surface.ui("asking", rect.shrink2(vec2(10.0, 4.0)));
    widgets::caption(&mut ui, title);
    let mut clicked = None;
    for (index, &(label, help, chosen)) in options.iter().enumerate() {
        let row = Rect::from_min_size(rect.min + vec2(4.0, 21.0 + 23.0 * index as f32), vec2(rect.width() - 4.0, 22.0));
        let response = ui.interact(row, ui.id().with(index), Sense::CLICK);
        response.widget_info(|| WidgetInfo::selected(WidgetType::RadioButton, true, chosen, label));
        let (painter, dot) = (ui.painter(), row.left_center() + vec2(13.0, 0.0));
        if chosen || response.hovered() {
            painter.rect_filled(row, 6, if chosen { theme::RAISED } else { theme::PANEL });
        }
        painter.circle_stroke(dot, 5.5, Stroke::new(1.2, if chosen { theme::GOLD } else { theme::FAINT }));
        if chosen {
            painter.circle_filled(dot, 3.0, theme::GOLD);
        }
        let ink = if chosen { theme::TEXT } else { theme::MUTED };
        painter.text(dot + vec2(13.0, 0.0), Align2::LEFT_CENTER, label, theme::sans(12.0), ink);
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(help).clicked() {
            clicked = Some(index);
        }
    }
    clicked
}
