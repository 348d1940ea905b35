//! The title bar, with the tabs and undo, and the banner for a file that cannot be read.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Modifiers, vec2};

use super::{Desk, Request, Tab, body, fields};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{parts, theme, widgets};

const TABS: [Tab; 6] = [Tab::Card, Tab::Abilities, Tab::Picture, Tab::Layout, Tab::Gallery, Tab::Export];

pub fn show(canvas: Res<Canvas>, mut desk: ResMut<Desk>) {
    let desk = &mut *desk;
    keys(&canvas.ctx, desk);
    let mut page = parts::page(&canvas, "studio");
    let [title, tabs, tools] =
        [[16.0, 212.0], [236.0, 690.0], [940.0, 200.0]].map(|[x, width]| parts::place(&page, [x, 12.0, width, 40.0]));

    let mut ui = parts::row_within(&mut page, title);
    if widgets::button(&mut ui, "‹  Back", vec2(88.0, 34.0)).clicked() {
        desk.request = Some(Request::Leave);
    }
    ui.add_space(6.0);
    ui.label(widgets::text("Studio", theme::serif(30.0), theme::TEXT));

    let mut ui = parts::row_within(&mut page, tabs);
    for tab in TABS {
        if fields::chip(&mut ui, &format!("{tab:?}"), vec2(109.0, 34.0), desk.tab == tab).clicked() {
            desk.tab = tab;
        }
    }

    let mut ui = parts::row_within(&mut page, tools);
    if widgets::icon_button(&mut ui, "mdi:undo", "Undo", desk.studio.can_undo()).clicked() {
        desk.studio.undo();
    }
    if widgets::icon_button(&mut ui, "mdi:redo", "Redo", desk.studio.can_redo()).clicked() {
        desk.studio.redo();
    }
    let (state, about) = match desk.studio.source() {
        _ if !desk.studio.is_saved() => ("Not saved yet", "Each change is saved a moment after it is made.".to_owned()),
        Some(file) => ("Only reading", format!("{} is never changed. An edit copies it to a set.", file.display())),
        None if desk.studio.doc().cards.is_empty() => ("", String::new()),
        None => ("Saved", desk.studio.folder().display().to_string()),
    };
    ui.label(widgets::text(state, theme::sans(12.5), theme::MUTED)).on_hover_text(about);
    faults(&canvas, desk);
}

/// They are taken before any text field sees them, so that there is only one history.
fn keys(ctx: &egui::Context, desk: &mut Desk) {
    if ctx.input(|input| input.pointer.any_pressed()) {
        desk.studio.end_gesture();
    }
    let pressed = |modifiers, key| desk.dialog.is_none() && ctx.input_mut(|input| input.consume_key(modifiers, key));
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
        desk.studio.redo();
    } else if pressed(Modifiers::COMMAND, Key::Z) {
        desk.studio.undo();
    }
}

fn faults(canvas: &Canvas, desk: &Desk) {
    let Some(first) = desk.studio.file_faults().next() else { return };
    let (body, is_unread) = (body(canvas), desk.studio.is_unread());
    let (pivot, place, note) = match is_unread {
        true => (egui::Align2::CENTER_CENTER, body.center(), "Its cards appear here as soon as it is corrected."),
        false => (
            egui::Align2::LEFT_BOTTOM,
            body.left_bottom() + vec2(8.0, -8.0),
            "The last good version stays until the file is corrected.",
        ),
    };
    let area = egui::Area::new(egui::Id::new(("studio fault", &first.cause))).fade_in(false);
    area.pivot(pivot).fixed_pos(place).show(&canvas.ctx, |ui| {
        theme::floating().stroke(egui::Stroke::new(1.5, theme::BAD)).inner_margin(12).show(ui, |ui| {
            ui.set_width(654.0);
            ui.label(widgets::text("A file cannot be read", theme::bold(14.0), theme::BAD));
            for fault in desk.studio.file_faults() {
                let rows = if is_unread { 20 } else { 4 };
                ui.label(widgets::fitted(ui, &fault.to_string(), theme::sans(13.0), theme::TEXT, 654.0, rows));
            }
            ui.weak(note);
        });
    });
}
