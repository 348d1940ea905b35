//! The window's first frame: it opens the artwork, and goes on to the first screen or names a file that cannot be used.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::app::{CurrentLibrary, DuelSetup, Open, Screen, StartDuel};
use super::ui::canvas::Canvas;
use super::ui::pictures::Artwork;
use super::ui::{theme, widgets};
use crate::files::FileError;

/// What the window shows first.
#[derive(Debug, Clone)]
pub enum Start {
    Menu,
    Duel(Box<DuelSetup>),
    /// A scenario, a replay, a deck or a card file.
    File(PathBuf),
}

/// What `Screen::Failure` says.
#[derive(Resource)]
struct Failure(FileError);

pub fn plugin(start: Start) -> impl Fn(&mut App) {
    move |app| {
        let start = start.clone();
        let first = if matches!(start, Start::Duel(_)) { Screen::Duel } else { Screen::Menu };
        let open = move |mut commands: Commands, library: Res<CurrentLibrary>, mut next: ResMut<NextState<Screen>>| {
            match Artwork::open(&library) {
                Ok(artwork) => {
                    commands.insert_resource(artwork);
                    next.set(first);
                }
                Err(error) => {
                    commands.insert_resource(Failure(error));
                    next.set(Screen::Failure);
                }
            }
        };
        app.add_systems(Update, open.run_if(in_state(Screen::Loading)))
            .add_systems(EguiPrimaryContextPass, show_failure.run_if(in_state(Screen::Failure)))
            .add_systems(
                OnTransition { exited: Screen::Loading, entered: first },
                move |mut duels: MessageWriter<StartDuel>, mut files: MessageWriter<Open>| match &start {
                    Start::Menu => {}
                    Start::Duel(setup) => _ = duels.write(StartDuel((**setup).clone())),
                    Start::File(path) => _ = files.write(Open::File(path.clone())),
                },
            );
    }
}

fn show_failure(canvas: Res<Canvas>, failure: Res<Failure>, mut exit: MessageWriter<AppExit>) {
    egui::Area::new("failure".into()).anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).show(&canvas.ctx, |ui| {
        theme::floating().inner_margin(28).show(ui, |ui| {
            ui.set_width(620.0);
            ui.spacing_mut().item_spacing.y = 14.0;
            ui.heading("A file cannot be used");
            ui.label(widgets::text(failure.0.to_string(), theme::sans(15.0), theme::BAD));
            ui.weak("Correct the file, or remove it to use the built-in one, and start Spellspeed again.");
            if widgets::button(ui, "Quit", egui::vec2(120.0, 36.0)).clicked() {
                exit.write(AppExit::Success);
            }
        });
    });
}
