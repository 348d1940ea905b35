//! The tools' dialogs: lines, captions, saving and exporting.

use std::path::PathBuf;

use bevy_egui::egui::{self, Ui, vec2};

use super::Desk;
use super::chips::Chip;
use super::dialogs::{WIDE, modal};
use crate::client::screens::play::drive::Request;
use crate::client::screens::play::focus::{Dialog, Form};
use crate::client::screens::play::products::{Product, export_viewpoint};
use crate::client::screens::play::watch::{Control, Lines};
use crate::client::ui::{theme, widgets};

/// `folder` is within the data folder.
pub fn open(desk: &mut Desk, dialog: Dialog, text: String, folder: &str) {
    desk.watch(Control::Play(false));
    let folder = desk.library.data_dir().join(folder).display().to_string();
    desk.focus.form = Form { text, folder, is_new: true, ..Form::default() };
    desk.focus.dialog = Some(dialog);
}

fn note(ui: &mut Ui, text: &str) {
    ui.label(widgets::text(text, theme::sans(12.5), theme::MUTED));
}

fn field(ui: &mut Ui, label: &str, text: &mut String, limit: usize) {
    let label = widgets::caption(ui, label);
    ui.add_space(-6.0);
    ui.add(egui::TextEdit::singleline(text).char_limit(limit).margin(7).desired_width(f32::INFINITY))
        .labelled_by(label.id);
}

fn cancel(desk: &mut Desk, ui: &mut Ui) {
    if widgets::button(ui, "Cancel", WIDE).clicked() {
        desk.focus.dialog = None;
    }
}

/// The folder as typed, with `~` for the home folder.
fn folder(form: &Form) -> PathBuf {
    let typed = PathBuf::from(form.folder.trim());
    typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest))).unwrap_or(typed)
}

/// Like the other forms, returns whether the player clicked beside it.
pub fn lines(desk: &mut Desk) -> bool {
    modal(desk, "Lines", theme::TEXT, |desk, ui| {
        let lines = desk.lines;
        egui::ScrollArea::vertical().max_height(420.0).min_scrolled_height(420.0).show(ui, |ui| {
            for number in 0..lines.count() {
                let parting = number.checked_sub(1).map_or(desk.session.line().title(), |index| &lines.partings[index]);
                let label = Lines::name(number) + if number == lines.present { " (on the screen)" } else { "" };
                if (Chip { detail: Some(parting), ..Chip::new(&label) }).row(desk, ui, WIDE.x - 12.0).clicked() {
                    desk.watch(Control::Switch(number));
                    desk.focus.dialog = None;
                }
            }
        });
        cancel(desk, ui);
    })
}

pub fn captions(desk: &mut Desk) -> bool {
    modal(desk, "Caption", theme::TEXT, |desk, ui| {
        note(
            ui,
            "Shown at this moment, and kept with the replay, a saved scenario or an export. Each line is a caption of its own.",
        );
        let form = &mut desk.focus.form;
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
            desk.watch(Control::Caption(captions));
            desk.focus.dialog = None;
        }
        cancel(desk, ui);
    })
}

pub fn save(desk: &mut Desk) -> bool {
    modal(desk, "Save as scenario", theme::TEXT, |desk, ui| {
        note(ui, "The board, the moves and captions of this line, and checks of how it ends.");
        let form = &mut desk.focus.form;
        field(ui, "Title", &mut form.text, 200);
        field(ui, "Folder", &mut form.folder, 4096);
        if form.text.trim().is_empty() {
            widgets::refused(ui, "Save the scenario", WIDE, "It needs a title.");
        } else if widgets::primary(ui, "Save the scenario", theme::GOLD, WIDE).clicked() {
            desk.requests
                .push(Request::Make(Product::Scenario { folder: folder(form), title: form.text.trim().to_owned() }));
            desk.focus.dialog = None;
        }
        cancel(desk, ui);
    })
}

pub fn export(desk: &mut Desk) -> bool {
    modal(desk, "Export", theme::TEXT, |desk, ui| {
        let (line, chain) = (desk.session.line(), desk.session.chain_at_hand());
        let viewer = export_viewpoint(desk.session).ok().and_then(|viewpoint| viewpoint.player());
        let seen =
            viewer.map_or("Every card is shown.".to_owned(), |it| format!("Seen from one seat: {}.", desk.name(it)));
        let form = &mut desk.focus.form;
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
        let moments = chain.filter(|_| !form.whole_line).unwrap_or(0..=line.last());
        let links = line.moments()[moments.clone()].iter().filter(|moment| moment.activated.is_some()).count();
        let turns = match [moments.start(), moments.end()].map(|&at| line.moment(at).turn.max(1)) {
            [first, last] if first == last => format!("turn {first}"),
            [first, last] => format!("turns {first} to {last}"),
        };
        note(ui, &format!("{links} link{} in {turns}. {seen}", if links == 1 { "" } else { "s" }));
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
                    desk.requests.push(Request::Make(Product::Export { folder, name, extension, moments }));
                    desk.focus.dialog = None;
                }
            }
        });
        cancel(desk, ui);
    })
}
