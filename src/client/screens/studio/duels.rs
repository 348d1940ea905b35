//! Applies the layout and the folder of pictures that are chosen for duels, and remembers them between runs.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::form::BUTTON;
use super::{Desk, upkeep};
use crate::client::app::{CurrentLibrary, InDuels, Screen};
use crate::client::ui::notices::Notices;
use crate::client::ui::{theme, widgets};
use crate::face::{Appearance, Faces, Remembered};
use crate::files::{self, FileError};
use crate::library::Library;

/// Offers the layout of this name for duels, or says that they use it. Says whether it was taken.
pub fn offer(duels: &mut InDuels, ui: &mut Ui, name: &str) -> bool {
    if duels.layout() == name {
        widgets::tag(ui, "USED IN DUELS", theme::GOOD);
        return false;
    }
    let button = widgets::button(ui, "Use in duels", BUTTON);
    let taken = button.on_hover_text("For every card whose set has no layout of its own").clicked();
    if taken {
        duels.wanted.layout = Some(name.to_owned());
    }
    taken
}

pub fn plugin(app: &mut App) {
    app.init_resource::<InDuels>().add_systems(Startup, read).add_systems(Update, apply);
}

fn read(library: Res<CurrentLibrary>, mut duels: ResMut<InDuels>) {
    let (given, mut now) = (library.appearance(), Remembered::read(&library).unwrap_or_default());
    now.layout = given.layout.clone().or(now.layout);
    now.pictures = given.pictures.clone().or(now.pictures);
    now.pictures_as = Some(given.pictures_as).filter(|usage| *usage != default()).unwrap_or(now.pictures_as);
    *duels = InDuels { wanted: now.clone(), applied: now };
}

fn apply(
    mut commands: Commands,
    (screen, mut library): (Res<State<Screen>>, ResMut<CurrentLibrary>),
    mut duels: ResMut<InDuels>,
    mut desk: ResMut<Desk>,
    mut notices: ResMut<Notices>,
) {
    if duels.wanted == duels.applied {
        return;
    }
    match files::in_turn(library.data_dir(), || remember(&duels, desk.studio.library())) {
        Ok(appearance) => {
            duels.applied = duels.wanted.clone();
            desk.studio.set_appearance(appearance.clone());
            // A duel keeps the cards that it began with.
            if *screen.get() == Screen::Duel {
                library.0 = Library::clone(&library).with_appearance(appearance).into();
                commands.run_system_cached(upkeep::redraw_faces);
            } else {
                commands.run_system_cached(upkeep::publish);
            }
        }
        Err(error) => {
            duels.wanted = duels.applied.clone();
            notices.fail("Duels cannot use it", error);
        }
    }
}

/// Only what was changed is remembered, and only that stops following the command line.
fn remember(InDuels { wanted, applied }: &InDuels, library: &Library) -> Result<Appearance, FileError> {
    let library = library.clone().with_sets();
    let (layout, pictures) = (wanted.layout.clone(), wanted.pictures.clone());
    let (mut given, mut kept) = (library.appearance().clone(), Remembered::read(&library).unwrap_or_default());
    let mut trial = Appearance::default();
    if layout != applied.layout {
        (trial.layout, kept.layout, given.layout) = (layout.clone(), layout, None);
    }
    if pictures != applied.pictures {
        (trial.pictures, kept.pictures, given.pictures) = (pictures.clone(), pictures, None);
    }
    if wanted.pictures_as != applied.pictures_as {
        (kept.pictures_as, given.pictures_as) = (wanted.pictures_as, default());
    }
    Faces::open(&library.clone().with_appearance(trial))?;
    kept.save(&library)?;
    Ok(given)
}
