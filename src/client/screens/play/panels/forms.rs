//! The tools' dialogs: lines, captions, saving and exporting.

use std::path::PathBuf;

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Ui, vec2};

use super::chips::Chip;
use super::dialogs::{WIDE, modal};
use super::params::{Requests, ShownDuel, Surface};
use crate::client::screens::play::focus::{DialogForm, Focus};
use crate::client::screens::play::requests::DuelRequest;
use crate::client::screens::play::shown::{LineSpan, ShownLine, line_name};
use crate::client::screens::play::watch::Control;
use crate::client::ui::{theme, widgets};

fn note(ui: &mut Ui, text: &str) {
    ui.label(widgets::text(text, theme::sans(12.5), theme::MUTED));
}

fn field(ui: &mut Ui, label: &str, text: &mut String, limit: usize) {
    let label = widgets::caption(ui, label);
    ui.add_space(-6.0);
    ui.add(egui::TextEdit::singleline(text).char_limit(limit).margin(7).desired_width(f32::INFINITY))
        .labelled_by(label.id);
}

fn cancel(focus: &mut Focus, ui: &mut Ui) {
    if widgets::button(ui, "Cancel", WIDE).clicked() {
        focus.dialog = None;
    }
}

/// The folder as typed, with `~` for the home folder.
fn folder(form: &DialogForm) -> PathBuf {
    let typed = PathBuf::from(form.folder.trim());
    typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or(typed)
}

pub fn lines(surface: Surface, line: Res<ShownLine>, mut focus: ResMut<Focus>, mut requests: Requests) {
    modal(&surface, &mut focus, "Lines", theme::TEXT, |focus, ui| {
        egui::ScrollArea::vertical().max_height(420.0).min_scrolled_height(420.0).show(ui, |ui| {
            for (number, parting) in [&line.title].into_iter().chain(&line.partings).enumerate() {
                let label = line_name(number) + if number == line.number { " (on the screen)" } else { "" };
                if (Chip { detail: Some(parting), ..Chip::new(&label) }).row(ui, WIDE.x - 12.0).clicked() {
                    requests.watch(Control::Switch(number));
                    focus.dialog = None;
                }
            }
        });
        cancel(focus, ui);
    })
}

pub fn captions(surface: Surface, mut focus: ResMut<Focus>, mut requests: Requests) {
    modal(&surface, &mut focus, "Caption", theme::TEXT, |focus, ui| {
        note(
            ui,
            "Shown at this moment, and kept with the replay, a saved scenario or an export. Each line is a caption of its own.",
        );
        let form = &mut focus.form;
        let edit = egui::TextEdit::multiline(&mut form.text).char_limit(1000).margin(7).desired_rows(4);
        let response = egui::ScrollArea::vertical()
            .max_height(240.0)
            .show(ui, |ui| ui.add(edit.desired_width(f32::INFINITY)))
            .inner;
        // The first pass only measures the form.
        if !ui.is_sizing_pass() && std::mem::take(&mut form.is_new) {
            response.request_focus();
        }
        form.is_typed_in |= response.changed();
        if widgets::primary(ui, "Keep", theme::GOLD, WIDE).clicked() {
            let captions =
                form.text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect();
            requests.watch(Control::Caption(captions));
            focus.dialog = None;
        }
        cancel(focus, ui);
    })
}

pub fn save(surface: Surface, mut focus: ResMut<Focus>, mut requests: Requests) {
    modal(&surface, &mut focus, "Save as scenario", theme::TEXT, |focus, ui| {
        note(ui, "The board, the moves and captions of this line, and checks of how it ends.");
        let form = &mut focus.form;
        field(ui, "Title", &mut form.text, 200);
        field(ui, "Folder", &mut form.folder, 4096);
        if form.text.trim().is_empty() {
            widgets::refused(ui, "Save the scenario", WIDE, "It needs a title.");
        } else if widgets::primary(ui, "Save the scenario", theme::GOLD, WIDE).clicked() {
            requests.send(DuelRequest::Save { folder: folder(form), title: form.text.trim().to_owned() });
            focus.dialog = None;
        }
        cancel(focus, ui);
    })
}

pub fn export(
    surface: Surface,
    duel: ShownDuel,
    line: Res<ShownLine>,
    mut focus: ResMut<Focus>,
    mut requests: Requests,
) {
    modal(&surface, &mut focus, "Export", theme::TEXT, |focus, ui| {
        let chain = line.chain.as_ref();
        let viewer = line.export.ok().and_then(|viewpoint| viewpoint.player());
        let seen =
            viewer.map_or("Every card is shown.".to_owned(), |it| format!("Seen from one seat: {}.", duel.name(it)));
        let form = &mut focus.form;
        form.whole_line |= chain.is_none();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (whole, label) in [(false, "This chain"), (true, "The whole line")] {
                let button = egui::Button::new(label).selected(form.whole_line == whole);
                if ui.add_enabled_ui(whole || chain.is_some(), |ui| ui.add_sized([168.0, 34.0], button)).inner.clicked()
                {
                    form.whole_line = whole;
                }
            }
        });
        let LineSpan { moments, links, turns } = chain.filter(|_| !form.whole_line).unwrap_or(&line.whole);
        let turns = match turns {
            [first, last] if first == last => format!("turn {first}"),
            [first, last] => format!("turns {first} to {last}"),
        };
        note(ui, &format!("{links} link{} in {turns}. {seen}", if *links == 1 { "" } else { "s" }));
        field(ui, "Name", &mut form.text, 200);
        field(ui, "Folder", &mut form.folder, 4096);
        let (folder, name) = (folder(form), if form.text.trim().is_empty() { "duel" } else { &form.text }.to_owned());
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            for (label, extension, help) in [
                ("GIF", "gif", "An animation, step by step."),
                ("PNG", "png", "One picture of each whole chain."),
                ("Markdown", "md", "An account in words."),
            ] {
                if widgets::primary(ui, label, theme::GOLD, vec2(110.0, WIDE.y)).on_hover_text(help).clicked() {
                    let (folder, name, moments) = (folder.clone(), name.clone(), moments.clone());
                    requests.send(DuelRequest::Export { folder, name, extension, moments });
                    focus.dialog = None;
                }
            }
        });
        cancel(focus, ui);
    })
}
