//! The files and folders that the studio asks for.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::window::FileDragAndDrop;
use bevy_egui::EguiPrimaryContextPass;

use crate::client::app::{Open, Screen};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::file_picker::FilePicker;
use crate::files;
use crate::studio::bundle;

const PICTURE_KINDS: &[&str] = &crate::face::EXTENSIONS;
const SPREADSHEET_KINDS: &[&str] = &["csv", "tsv"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Want {
    Art,
    LayerPicture,
    LayerFont,
    PictureFolder,
    Spreadsheet,
    SetFile,
    NewSetFile,
    NewPdf,
    FacesFolder,
}

#[derive(Resource, Default)]
pub struct Chooser {
    picker: FilePicker<Want>,
    pub(super) picked: Option<(Want, PathBuf)>,
}

impl Chooser {
    /// `name` is offered for a file that is to be written.
    pub fn ask(&mut self, want: Want, name: &str) {
        let (picker, stem) = (&mut self.picker, files::file_stem_for(name));
        match want {
            Want::Art | Want::LayerPicture => picker.open(want, "Choose a picture", "Pictures", PICTURE_KINDS),
            Want::LayerFont => picker.open(want, "Choose a font", "Fonts", &["ttf", "otf", "ttc"]),
            Want::PictureFolder => picker.folder(want, "Choose a folder of pictures named by passcode"),
            Want::Spreadsheet => picker.open(want, "Choose a spreadsheet", "CSV files", SPREADSHEET_KINDS),
            Want::SetFile => picker.open(want, "Open a set file", "Set files", &[bundle::EXTENSION]),
            Want::NewSetFile => picker.save(want, "Save the set as one file", &stem, bundle::EXTENSION),
            Want::NewPdf => picker.save(want, "Save the sheets", &stem, "pdf"),
            Want::FacesFolder => picker.folder(want, "Choose a folder for the faces"),
        }
    }

    pub fn is_open(&self) -> bool {
        self.picker.is_open()
    }

    pub fn take(&mut self, want: Want) -> Option<PathBuf> {
        self.picked.take_if(|(wanted, _)| *wanted == want).map(|(_, path)| path)
    }
}

/// What a file that is dropped on the studio is taken for.
fn dropped_as(path: &Path) -> Option<Want> {
    let is_one_of = |extensions: &[&str]| extensions.iter().any(|extension| files::has_extension(path, extension));
    is_one_of(PICTURE_KINDS).then_some(Want::Art).or(is_one_of(SPREADSHEET_KINDS).then_some(Want::Spreadsheet))
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Chooser>()
        .add_message::<FileDragAndDrop>()
        .add_systems(Update, take_drops)
        .add_systems(EguiPrimaryContextPass, show.after(super::Shell).run_if(in_state(Screen::Studio)));
}

fn take_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    screen: Res<State<Screen>>,
    mut chooser: ResMut<Chooser>,
    mut open: MessageWriter<Open>,
) {
    let mut other = None;
    for event in drops.read().filter(|_| *screen.get() == Screen::Studio) {
        let FileDragAndDrop::DroppedFile { path_buf, .. } = event else { continue };
        match dropped_as(path_buf) {
            Some(want) => chooser.picked = Some((want, path_buf.clone())),
            None => other = Some(Open::File(path_buf.clone())),
        }
    }
    open.write_batch(other);
}

fn show(canvas: Res<Canvas>, mut chooser: ResMut<Chooser>) {
    if let Some(picked) = chooser.picker.show(&canvas.ctx) {
        chooser.picked = Some(picked);
    }
}
