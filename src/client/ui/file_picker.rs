//! Asks for a file to read or write, in a dialog that looks like the rest of the game.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, Align2, Color32};
use egui_file_dialog::{DialogState, FileDialog, Filter};

use crate::files;

/// `T` says what the file is wanted for.
pub struct FilePicker<T> {
    asking: Option<(T, FileDialog)>,
    /// Where the last file was, and the next dialog opens.
    folder: Option<PathBuf>,
}

impl<T> Default for FilePicker<T> {
    fn default() -> Self {
        Self { asking: None, folder: None }
    }
}

impl<T> FilePicker<T> {
    fn dialog(&self, title: &str) -> FileDialog {
        let dialog = FileDialog::new()
            .title(title)
            .id("file picker")
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([820.0, 480.0]);
        let mut dialog = self.folder.iter().cloned().fold(dialog, FileDialog::initial_directory);
        let config = dialog.config_mut();
        (config.modal_overlay_color, config.resizable) = (Color32::from_black_alpha(170), false);
        config.load_via_thread = false;
        dialog
    }

    /// `kind` names the files that have one of `extensions`.
    pub fn open(&mut self, purpose: T, title: &str, kind: &str, extensions: &[&'static str]) {
        let extensions = extensions.to_vec();
        let filter = Filter::new(move |path: &Path| extensions.iter().any(|it| files::has_extension(path, it)));
        let mut dialog = self.dialog(title).add_file_filter(kind, filter).default_file_filter(kind);
        dialog.pick_file();
        self.asking = Some((purpose, dialog));
    }

    /// The dialog itself asks before it gives the path of a file that exists.
    pub fn save(&mut self, purpose: T, title: &str, stem: &str, extension: &str) {
        let dialog = self.dialog(title).default_file_name(&format!("{stem}.{extension}"));
        let mut dialog = dialog.add_save_extension(extension, extension).default_save_extension(extension);
        dialog.save_file();
        self.asking = Some((purpose, dialog));
    }

    pub fn folder(&mut self, purpose: T, title: &str) {
        let mut dialog = self.dialog(title);
        let config = dialog.config_mut();
        // Only when a thread has read a folder does the dialog select it, as the one to take if no other is clicked.
        (config.load_via_thread, config.labels.open_button) = (true, "Choose".to_owned());
        dialog.pick_directory();
        self.asking = Some((purpose, dialog));
    }

    pub fn is_open(&self) -> bool {
        self.asking.is_some()
    }

    /// Call it in every frame. It gives the answer once.
    pub fn show(&mut self, ctx: &egui::Context) -> Option<(T, PathBuf)> {
        let (_, dialog) = self.asking.as_mut()?;
        if matches!(dialog.update(ctx).state(), DialogState::Open) {
            return None;
        }
        ctx.request_repaint();
        let (purpose, mut dialog) = self.asking.take()?;
        let path = dialog.take_picked()?;
        self.folder = path.parent().map(Into::into);
        Some((purpose, path))
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::Harness;
    use egui_kittest::kittest::{NodeT, Queryable};

    use super::*;

    #[test]
    fn the_folder_on_show_can_be_chosen() {
        let folder = tempfile::tempdir().unwrap();
        let shown = folder.path().canonicalize().unwrap();
        std::fs::create_dir(shown.join("another")).unwrap();
        let mut picker = FilePicker { asking: None, folder: Some(shown.clone()) };
        picker.folder((), "Choose a folder");
        let frame = move |ui: &mut egui::Ui, picked: &mut Option<PathBuf>| {
            *picked = picker.show(ui.ctx()).map(|((), path)| path).or(picked.take());
        };
        let mut window = Harness::builder().with_size([1280.0, 720.0]).build_ui_state(frame, None);
        while window.query_by_label_contains("another").is_none() {
            window.step();
        }
        window.run_steps(3);
        assert!(!window.get_by_label("Choose").accesskit_node().is_disabled());
        window.get_by_label("Choose").click();
        window.run_steps(3);
        assert_eq!(*window.state(), Some(shown));
    }
}
