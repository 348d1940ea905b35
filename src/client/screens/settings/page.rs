//! The Settings page. A change applies at once.

use bevy::prelude::*;
use bevy::window::Monitor;
use bevy_egui::egui::{self, Ui, vec2};

use super::room;
use crate::client::app::{Asking, CurrentLibrary, InDuels, Overlay, Preferences, Scale, Speed, WindowSize};
use crate::client::ui::canvas::{Canvas, STAGE};
use crate::client::ui::file_picker::FilePicker;
use crate::client::ui::{parts, theme, widgets};
use crate::face;

const CHIP: egui::Vec2 = vec2(84.0, 38.0);
const SIZES: [WindowSize; 5] = [
    WindowSize(1024, 576),
    WindowSize(1280, 720),
    WindowSize(1600, 900),
    WindowSize(1920, 1080),
    WindowSize(2560, 1440),
];

#[derive(Default)]
pub struct Page {
    picker: FilePicker<()>,
    /// Read from the disk once in each visit.
    layouts: Option<Vec<String>>,
    is_asked_to_reset: bool,
}

pub fn show(
    (canvas, library): (Res<Canvas>, Res<CurrentLibrary>),
    (mut preferences, mut looks, mut overlay): (ResMut<Preferences>, ResMut<InDuels>, ResMut<Overlay>),
    monitors: Query<&Monitor>,
    mut state: Local<Page>,
) {
    let mut page = parts::cover(&canvas, "settings");
    let is_done = parts::title_bar(&mut page, "Settings", "Each change applies at once, and is remembered.");
    let mut wanted = *preferences;
    play(&mut parts::panel(&mut page, [24.0, 68.0, 610.0, 580.0]), &mut wanted);
    window(&mut parts::panel(&mut page, [646.0, 68.0, 610.0, 284.0]), &mut wanted, room(&monitors));
    cards(&mut parts::panel(&mut page, [646.0, 364.0, 610.0, 284.0]), &mut looks, &mut state, &library);

    let foot = parts::place(&page, [24.0, 660.0, 1232.0, 44.0]);
    let mut ui = parts::row_within(&mut page, foot);
    let wants_keys = widgets::button(&mut ui, "Keys", vec2(120.0, 38.0)).clicked();
    state.is_asked_to_reset |= widgets::button(&mut ui, "Restore the defaults", vec2(180.0, 38.0)).clicked();
    let place = format!("Kept in {}", library.data_dir().display());
    ui.label(widgets::fitted(&ui, &place, theme::sans(12.0), theme::MUTED, 880.0, 1));

    if state.is_asked_to_reset {
        let text = "Every setting on this page goes back to how it began. Your layouts and pictures stay on disk.";
        let answer = parts::ask(&canvas.ctx, "Restore the defaults?", text, &["Restore", "Cancel"]);
        state.is_asked_to_reset = answer.is_none();
        if answer == Some(0) {
            (wanted, looks.wanted) = default();
        }
    } else if (is_done || wants_keys) && !state.picker.is_open() {
        *overlay = if wants_keys { Overlay::Keys } else { Overlay::None };
        state.layouts = None;
    }
    if let Some(((), folder)) = state.picker.show(&canvas.ctx) {
        looks.wanted.pictures = Some(folder);
    }
    preferences.set_if_neq(wanted);
}

fn heading(ui: &mut Ui, title: &str) {
    ui.label(widgets::text(title, theme::serif(22.0), theme::GOLD));
}

/// A setting: its name, its controls, and a line about it.
fn setting<T>(ui: &mut Ui, name: &str, about: &str, controls: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(16.0);
    widgets::caption(ui, name);
    let result = ui.horizontal(controls).inner;
    ui.label(widgets::fitted(ui, about, theme::sans(12.5), theme::MUTED, ui.available_width(), 2));
    result
}

/// Says whether one was clicked.
fn chips<T: PartialEq>(ui: &mut Ui, value: &mut T, options: impl IntoIterator<Item = (T, impl AsRef<str>)>) -> bool {
    let mut is_clicked = false;
    for (option, label) in options {
        if parts::chip(
            ui,
            label.as_ref(),
            CHIP.max(vec2(8.5 * label.as_ref().len() as f32, 0.0)),
            *value == option,
            theme::GOLD,
        )
        .clicked()
        {
            (*value, is_clicked) = (option, true);
        }
    }
    is_clicked
}

fn play(ui: &mut Ui, wanted: &mut Preferences) {
    heading(ui, "Duels");
    setting(ui, "Ask me", wanted.asking.about(), |ui| {
        chips(ui, &mut wanted.asking, Asking::ALL.map(|it| (it, it.name())))
    });
    setting(ui, "Animation speed", "Space, or a click on the mat, cuts any animation short.", |ui| {
        chips(ui, &mut wanted.speed, Speed::ALL.map(|it| (it, it.name())))
    });
    setting(ui, "Motion", "With reduced motion nothing slides, spins or lunges. Each event stays as long.", |ui| {
        chips(ui, &mut wanted.reduced_motion, [(false, "Full"), (true, "Reduced")])
    });
    setting(ui, "Log and timeline", "Passes show how priority went back and forth.", |ui| {
        chips(ui, &mut wanted.full_log, [(false, "What happens"), (true, "Every pass too")])
    });
}

fn window(ui: &mut Ui, wanted: &mut Preferences, room: Option<WindowSize>) {
    heading(ui, "Window");
    let fits = |size: WindowSize| room.is_none_or(|room| size.0 <= room.0 && size.1 <= room.1);
    let needed = |percent: u16| {
        let size = STAGE * f32::from(percent) / 100.0;
        WindowSize(size.x as u32, size.y as u32)
    };
    let percents = [80, 100, 125, 150, 200].into_iter().filter(|&percent| fits(needed(percent)));
    let scales = percents.map(|percent| (Scale::Percent(percent), format!("{percent}%")));
    let about = "Fit fills the window. A fixed scale enlarges the window if it has to.";
    let is_rescaled = setting(ui, "Interface scale", about, |ui| {
        chips(ui, &mut wanted.scale, [(Scale::Fit, "Fit".to_owned())].into_iter().chain(scales))
    });
    if let (true, Scale::Percent(percent)) = (is_rescaled, wanted.scale) {
        wanted.window = WindowSize(wanted.window.0.max(needed(percent).0), wanted.window.1.max(needed(percent).1));
    }
    let about =
        format!("It is {} × {} now. A size that you drag it to is remembered too.", wanted.window.0, wanted.window.1);
    let sizes = SIZES.into_iter().filter(|&size| fits(size)).map(|size| (size, format!("{} × {}", size.0, size.1)));
    setting(ui, "Window size", &about, |ui| chips(ui, &mut wanted.window, sizes));
}

fn cards(ui: &mut Ui, looks: &mut InDuels, state: &mut Page, library: &CurrentLibrary) {
    heading(ui, "Cards");
    let layouts = state.layouts.get_or_insert_with(|| face::layout_names(library));
    setting(ui, "Layout", "For every card whose set has no layout of its own. The studio makes new ones.", |ui| {
        ui.spacing_mut().interact_size.y = CHIP.y;
        let current = looks.layout().to_owned();
        egui::ComboBox::from_id_salt("layout").width(280.0).truncate().selected_text(&current).show_ui(ui, |ui| {
            for name in layouts.iter() {
                if ui.selectable_label(*name == current, name).clicked() {
                    looks.wanted.layout = Some(name.clone());
                }
            }
        });
    });
    let folder = looks.wanted.pictures.clone().unwrap_or_else(|| library.data_dir().join("pictures"));
    let about = format!("Pictures named by passcode or card name, from {}", folder.display());
    setting(ui, "Picture folder", &about, |ui| {
        if widgets::button(ui, "Choose a folder", CHIP).clicked() {
            state.picker.folder((), "Choose a folder of pictures");
        }
        if looks.wanted.pictures.is_some() && widgets::button(ui, "Use the usual one", CHIP).clicked() {
            looks.wanted.pictures = None;
        }
    });
}
