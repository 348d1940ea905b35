//! Undo, pause, speed and the menu at the top, and beside the hand the ways to be asked, or to watch.

use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, WidgetInfo, WidgetType, vec2};

use super::Desk;
use crate::client::app::ongoing_match::score_line;
use crate::client::app::{Asking, Hands, Opening, Seat, Speed};
use crate::client::screens::play::drive::Request;
use crate::client::screens::play::focus::Dialog;
use crate::client::screens::play::session::Viewpoint;
use crate::client::screens::play::watch::{Control, Lines};
use crate::client::ui::{theme, widgets};

pub fn show(desk: &mut Desk) {
    buttons(desk);
    if desk.session.review().is_some() {
        viewpoints(desk);
    } else if desk.session.setup().seats.contains(&Seat::Human) {
        ways_to_be_asked(desk);
    }
}

fn buttons(desk: &mut Desk) {
    let mut ui = desk.canvas.ui("controls", desk.geometry.controls());
    ui.spacing_mut().item_spacing = vec2(9.0, 6.0);
    ui.horizontal(|ui| {
        if desk.session.review().is_some() {
            leave_and_passes(desk, ui)
        } else {
            undo_and_pause(desk, ui)
        }
        let mut preferences = desk.preferences;
        let (icon, next) = match preferences.speed {
            Speed::Slow => ("mdi:speedometer-slow", Speed::Normal),
            Speed::Normal => ("mdi:speedometer-medium", Speed::Fast),
            Speed::Fast => ("mdi:speedometer", Speed::Instant),
            Speed::Instant => ("mdi:lightning-bolt", Speed::Slow),
        };
        if widgets::icon_button(ui, icon, &format!("Speed: {}", preferences.speed.name()), true).clicked() {
            preferences.speed = next;
            desk.requests.push(Request::Prefer(preferences));
        }
        if widgets::icon_button(ui, "mdi:menu", "Options", true).clicked() {
            desk.focus.dialog = Some(Dialog::Options);
        }
    });
    let setup = desk.session.setup();
    let is_looking = desk.shown.viewpoint != Viewpoint::Public && desk.session.review().is_none();
    if setup.hands == Hands::Hidden && setup.seats == [Seat::Human; 2] && is_looking {
        if widgets::button(&mut ui, "Hide my cards", vec2(147.0, 30.0)).clicked() {
            desk.requests.push(Request::StopLooking);
        }
        return;
    }
    let rules = format!("{} rules", setup.rules.name);
    let way_back = match desk.lines.present {
        0 => desk.way_back.map(|label| (label, Request::Leave)),
        _ => Some(("To the original line", Request::Watch(Control::Switch(0)))),
    };
    let about = match &setup.opening {
        _ if desk.lines.count() > 1 => format!("{}, {rules}", Lines::name(desk.lines.present)),
        Opening::Board { title, .. } => format!("{rules}: {title}"),
        Opening::Decks { .. } if let Some(score) = desk.score => {
            format!("Duel {} of the match\n{}", score.duel_number(), score_line(score, setup.player_names()))
        }
        Opening::Decks { .. } => format!("{rules}, {} speed", desk.preferences.speed.name().to_lowercase()),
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
        desk.requests.push(request);
    }
}

fn undo_and_pause(desk: &mut Desk, ui: &mut egui::Ui) {
    if widgets::icon_button(ui, "mdi:undo", "Undo", desk.session.can_undo()).clicked() {
        desk.requests.push(Request::Undo { revision: desk.shown.revision });
    }
    let paused = desk.playback.paused;
    let (icon, label) = if paused { ("mdi:play", "Play") } else { ("mdi:pause", "Pause") };
    if widgets::icon_button(ui, icon, label, true).clicked() {
        desk.requests.push(Request::Pause(!paused));
    }
}

fn leave_and_passes(desk: &mut Desk, ui: &mut egui::Ui) {
    if widgets::icon_button(ui, "mdi:close", "Close", true).clicked() {
        desk.requests.push(if desk.session.is_live() {
            Request::Watch(Control::ReturnToPresent)
        } else {
            Request::Leave
        });
    }
    let mut preferences = desk.preferences;
    let label = if preferences.full_log { "Skip passes" } else { "Stop at every pass and box" };
    let response = widgets::icon_button(ui, "mdi:format-list-numbered", label, true);
    if preferences.full_log {
        ui.painter().rect_stroke(response.rect, 7, Stroke::new(1.5, theme::GOLD), egui::StrokeKind::Inside);
    }
    if response.clicked() {
        preferences.full_log ^= true;
        desk.requests.push(Request::Prefer(preferences));
    }
}

fn ways_to_be_asked(desk: &mut Desk) {
    let ways = Asking::ALL.map(|asking| (asking.name(), asking.about(), desk.preferences.asking == asking));
    if let Some(index) = choice(desk, "Ask me", &ways) {
        let mut preferences = desk.preferences;
        preferences.asking = Asking::ALL[index];
        desk.requests.push(Request::Prefer(preferences));
    }
}

fn viewpoints(desk: &mut Desk) {
    let viewpoints = desk.session.viewpoints();
    let option = |&viewpoint: &Viewpoint| {
        let (label, help) = match viewpoint {
            Viewpoint::All => ("Everything", "Both hands and every Set card."),
            Viewpoint::Player(player) => (desk.name(player), "Only what this player knows."),
            Viewpoint::Public => ("What both know", "Only what both players know."),
        };
        let help = if viewpoints.len() == 1 { "Hidden cards stay hidden until the duel is over." } else { help };
        (label, help, viewpoint == desk.shown.viewpoint)
    };
    let reveal = ("Show everything", "The duel is unfinished, so this asks first.", false);
    let options: Vec<_> = viewpoints.iter().map(option).chain(desk.session.has_secrets().then_some(reveal)).collect();
    match choice(desk, "Viewpoint", &options).map(|index| viewpoints.get(index)) {
        Some(Some(&viewpoint)) => desk.watch(Control::View(viewpoint)),
        Some(None) => desk.focus.dialog = Some(Dialog::Reveal),
        None => {}
    }
}

/// Each option has a label, a tooltip and whether it is chosen. Returns the one that was clicked.
fn choice(desk: &Desk, title: &str, options: &[(&str, &str, bool)]) -> Option<usize> {
    let rect = desk.geometry.asking();
    let mut ui = desk.canvas.ui("asking", rect.shrink2(vec2(10.0, 4.0)));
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
