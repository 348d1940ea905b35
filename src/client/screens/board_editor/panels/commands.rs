//! The buttons and keys that act on the whole board: undo, redo, clear, open, save and play.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align2, Key, Modifiers, vec2};

use super::dialogs::Dialog;
use super::{Desk, Selection};
use crate::client::screens::board_editor::state::{Editor, Note};
use crate::client::screens::board_editor::storage::{self, Destination};
use crate::client::ui::{theme, widgets};
use crate::library::Library;
use crate::scenario::Scenario;

pub enum Command {
    Undo,
    Redo,
    Leave,
    New,
    Open(Box<Scenario>),
    OpenUnsaved(PathBuf),
    /// To this file whatever is there, or else to the title's.
    Save(Option<PathBuf>),
    Play,
}

pub fn keys(desk: &mut Desk) {
    let ctx = &desk.canvas.ctx;
    if desk.tools.dialog.is_some() {
        return;
    }
    let pressed = |modifiers, key| ctx.input_mut(|input| input.consume_key(modifiers, key));
    if pressed(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z) || pressed(Modifiers::COMMAND, Key::Y) {
        desk.command = Some(Command::Redo);
    } else if pressed(Modifiers::COMMAND, Key::Z) {
        desk.command = Some(Command::Undo);
    } else if pressed(Modifiers::COMMAND, Key::S) {
        desk.command = Some(Command::Save(None));
    } else if pressed(Modifiers::COMMAND, Key::O) {
        desk.tools.dialog = Some(Dialog::open(desk.library));
    } else if ctx.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ctx) {
        // The other keys belong to the field or the menu.
    } else if pressed(Modifiers::NONE, Key::Escape) {
        if desk.tools.carry.take().is_none() {
            desk.tools.selection = None;
        }
    } else if let Some(Selection::Piece(id)) = desk.tools.selection
        && pressed(Modifiers::NONE, Key::Delete)
    {
        desk.draft.remove(id);
        desk.tools.selection = None;
    }
}

pub fn buttons(desk: &mut Desk) {
    let mut ui = desk.canvas.ui("commands", desk.rect([848.0, 10.0, 992.0, 88.0]));
    ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
    ui.horizontal(|ui| {
        if widgets::icon_button(ui, "mdi:undo", "Undo", desk.editor.can_undo()).clicked() {
            desk.command = Some(Command::Undo);
        }
        if widgets::icon_button(ui, "mdi:redo", "Redo", desk.editor.can_redo()).clicked() {
            desk.command = Some(Command::Redo);
        }
        if widgets::icon_button(ui, "mdi:swap-vertical", "Swap the sides", true).clicked() {
            desk.draft.swap_sides();
        }
        if widgets::icon_button(ui, "mdi:file-plus-outline", "New board", desk.draft != desk.draft.emptied()).clicked()
        {
            desk.command = Some(Command::New);
        }
    });
    ui.horizontal(|ui| {
        if widgets::button(ui, "Open", vec2(68.0, 32.0)).clicked() {
            desk.tools.dialog = Some(Dialog::open(desk.library));
        }
        if widgets::button(ui, "Save", vec2(68.0, 32.0)).clicked() {
            desk.command = Some(Command::Save(None));
        }
    });

    let mut ui = desk.canvas.ui("play", desk.rect([848.0, 534.0, 992.0, 612.0]));
    let size = vec2(144.0, 52.0);
    let play = match &desk.problem {
        None => widgets::primary(&mut ui, "Play", theme::GOLD, size),
        Some(problem) => widgets::refused(&mut ui, "Play", size, &problem.cause),
    };
    if play.clicked() {
        desk.command = Some(Command::Play);
    }
    let below = play.rect.center_bottom() + vec2(0.0, 5.0);
    ui.painter().text(below, Align2::CENTER_TOP, "You play both sides", theme::sans(11.0), theme::MUTED);
}

/// Saves, or gives the question to ask first.
pub fn save(editor: &mut Editor, library: &Library, path: Option<PathBuf>) -> Option<Dialog> {
    if let Err(problem) = editor.setup(library) {
        editor.note = Some(Note::Refused(format!("Not saved. {}", problem.cause)));
        return None;
    }
    let scenario = editor.scenario(library);
    let path =
        match path.map_or_else(|| storage::destination(library, &scenario, editor.saved.as_ref()), Destination::Free) {
            Destination::Free(path) => path,
            Destination::Taken(path) => return Some(Dialog::replace(path, &scenario, library)),
        };
    editor.note = Some(match storage::save(scenario, path) {
        Ok(saved) => Note::Done(format!("Saved as {}", editor.saved.insert(saved).path.display())),
        Err(error) => Note::Refused(error.to_string()),
    });
    None
}
