//! The editor's questions: which scenario to open, and whether to discard a board or replace a file.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Color32, Rect, ScrollArea, Ui, vec2};

use super::commands::Command;
use super::{Desk, parts};
use crate::client::screens::board_editor::storage::{self, Entry};
use crate::client::ui::autosave::Claim;
use crate::client::ui::parts::{ask, line, modal, notice, text_field, tile};
use crate::client::ui::pictures::Picture;
use crate::client::ui::{theme, widgets};
use crate::library::Library;
use crate::scenario::{Scenario, ScenarioFile};

const ROW: f32 = 52.0;
const BUTTON: egui::Vec2 = vec2(110.0, 36.0);

pub enum Dialog {
    Open(Opener),
    Discard { path: PathBuf, title: String },
    Replace { path: PathBuf, spare: PathBuf, loses_a_script: bool },
}

pub struct Opener {
    /// The saved scenarios, the lessons, and the boards that were never saved.
    lists: [Vec<Entry>; 3],
    list: usize,
    search: String,
}

impl Dialog {
    pub fn open(library: &Library) -> Self {
        let (saved, lessons) = (storage::saved(library), storage::lessons(library));
        let unsaved = storage::unsaved(library, saved.iter().chain(&lessons));
        Self::Open(Opener { list: saved.is_empty().into(), lists: [saved, lessons, unsaved], search: String::new() })
    }

    pub fn replace(path: PathBuf, new: &Scenario, library: &Library) -> Self {
        let script = ScenarioFile::read(&path, library).map(|old| old.scenario.script).unwrap_or_default();
        let loses_a_script = !script.is_empty() && script != new.script;
        Self::Replace { path, spare: storage::spare_path(library, &new.title), loses_a_script }
    }
}

pub fn show(desk: &mut Desk) {
    let Some(mut dialog) = desk.tools.dialog.take() else { return };
    let ctx = &desk.canvas.ctx;
    let (is_cancelled, is_dismissed) = match &mut dialog {
        Dialog::Open(opener) => modal(ctx, "Start from a scenario", 680.0, |ui| open(desk, ui, opener)),
        Dialog::Discard { path, title } => return discard(desk, std::mem::take(path), std::mem::take(title)),
        Dialog::Replace { path, spare, loses_a_script } => {
            modal(ctx, "Replace the saved scenario?", 400.0, |ui| replace(desk, ui, path, spare, *loses_a_script))
        }
    };
    if is_cancelled || is_dismissed || desk.command.is_some() || desk.tools.dialog.is_some() {
        desk.canvas.ctx.request_repaint();
    } else {
        desk.tools.dialog = Some(dialog);
    }
}

/// Says whether it was cancelled.
fn open(desk: &mut Desk, ui: &mut Ui, Opener { lists, list, search }: &mut Opener) -> bool {
    let found = lists.each_ref().map(|list| list.iter().filter(|entry| entry.matches(search)).collect::<Vec<_>>());
    ui.horizontal(|ui| {
        for (index, name) in ["Saved", "Lessons", "Unsaved"].into_iter().enumerate() {
            let label = format!("{name} ({})", found[index].len());
            if parts::chip(ui, &label, vec2(120.0, 33.0), *list == index, theme::GOLD).clicked() {
                *list = index;
            }
        }
        text_field(ui, search, "Search for a title, a card or a number", 296.0).request_focus();
    });
    let rows = ScrollArea::vertical().id_salt((*list, &*search)).min_scrolled_height(430.0).max_height(430.0);
    rows.auto_shrink(false).show_rows(ui, ROW, found[*list].len(), |ui, rows| {
        if found[*list].is_empty() {
            ui.weak(match (lists[*list].is_empty(), *list) {
                (false, _) => "Nothing here matches.",
                (true, 0) => "Nothing has been saved yet.",
                (true, _) => "A board that is replaced before it is saved waits here.",
            });
        }
        found[*list].iter().skip(rows.start).take(rows.len()).for_each(|entry| row(desk, ui, entry));
    });
    let footer = ui.horizontal(|ui| {
        let cancelled = widgets::button(ui, "Cancel", BUTTON).clicked();
        let folder = format!("Saved in {}", storage::folder(desk.library).display());
        ui.add(egui::Label::new(widgets::text(folder, theme::sans(12.0), theme::MUTED)).truncate());
        cancelled
    });
    footer.inner
}

fn row(desk: &mut Desk, ui: &mut Ui, entry: &Entry) {
    let title = entry.content.as_ref().map_or(&entry.name, |scenario| &scenario.title);
    let row = ui.horizontal(|ui| {
        let spare = if entry.draft.is_some() { 38.0 } else { 0.0 };
        let response = tile(ui, title, vec2(ui.available_width() - spare, ROW), false, theme::GOLD);
        if let Some(path) = &entry.draft
            && widgets::icon_button(ui, "mdi:trash-can-outline", "Discard this board", true).clicked()
        {
            desk.tools.dialog = Some(Dialog::Discard { path: path.clone(), title: title.clone() });
        }
        response
    });
    let response = row.inner;
    let (left, width) = (response.rect.left_center() + vec2(12.0, 0.0), response.rect.width());
    let scenario = match &entry.content {
        Ok(scenario) => scenario,
        Err(error) => {
            line(ui, left - vec2(0.0, 9.0), title, theme::bold(13.5), theme::MUTED, width - 24.0);
            line(ui, left + vec2(0.0, 10.0), &error.cause, theme::sans(11.5), theme::BAD, width - 24.0);
            response.on_hover_text(error.to_string());
            return;
        }
    };
    let about =
        format!("{}  ·  {}", entry.name, if scenario.script.is_empty() { "board only" } else { "with a script" });
    line(ui, left - vec2(0.0, 9.0), title, theme::bold(13.5), theme::TEXT, width - 190.0);
    line(ui, left + vec2(0.0, 10.0), &about, theme::sans(11.5), theme::MUTED, width - 190.0);
    let mut shown = Vec::new();
    for def in scenario.cast(desk.pool) {
        if shown.len() < 4 && !shown.contains(&def) {
            shown.push(def);
            let center = response.rect.right_center() - vec2(41.0 * shown.len() as f32 - 14.0, 0.0);
            let rect = Rect::from_center_size(center, vec2(38.0, 38.0));
            desk.pictures.paint(ui.painter(), Picture::Art(def), rect, Color32::WHITE);
        }
    }
    if response.clicked() {
        let open = || Command::Open(Box::new(scenario.clone()));
        desk.command = Some(entry.draft.clone().map_or_else(open, Command::OpenUnsaved));
    }
}

fn discard(desk: &mut Desk, path: PathBuf, title: String) {
    let text = format!("“{title}” was never saved. This cannot be undone.");
    let answer = ask(&desk.canvas.ctx, "Discard this board?", &text, &["Discard", "Cancel"]);
    if let Some(claim) = answer.filter(|index| *index == 0).and_then(|_| Claim::on(&path)) {
        desk.report(claim.remove().map_err(|error| error.to_string()));
    }
    desk.tools.dialog = Some(match answer {
        Some(_) => Dialog::open(desk.library),
        None => Dialog::Discard { path, title },
    });
}

/// Says whether it was cancelled.
fn replace(desk: &mut Desk, ui: &mut Ui, path: &Path, spare: &Path, loses_a_script: bool) -> bool {
    let [name, other] = [path, spare].map(|path| path.file_name().unwrap_or_default().to_string_lossy());

    ui.label(format!("“{name}” already exists. If you keep both, this board is saved as “{other}”."));
    if loses_a_script {
        notice(ui, "That file has a script, which replacing it would lose.", theme::BAD);
    }
    ui.add_space(8.0);
    let buttons = ui.horizontal(|ui| {
        if widgets::primary(ui, "Keep both", theme::GOLD, BUTTON).clicked() {
            desk.command = Some(Command::Save(Some(spare.to_owned())));
        }
        if widgets::button(ui, "Replace", BUTTON).clicked() {
            desk.command = Some(Command::Save(Some(path.to_owned())));
        }
        widgets::button(ui, "Cancel", BUTTON).clicked()
    });
    buttons.inner
}
