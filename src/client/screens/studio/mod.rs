//! The studio screen. The shell (`bar`, `list`, `dialogs`) frames one tab at a time, each a plugin that edits the
//! `Desk`; `upkeep` saves, reloads, and gives the rest of the window the changed cards.

mod abilities;
mod bar;
mod chooser;
mod dialogs;
mod duels;
mod export;
mod face_cache;
mod facts;
mod fields;
mod form;
mod gallery;
mod layout;
mod list;
#[cfg(test)]
mod look_tests;
mod picture;
mod preview;
#[cfg(test)]
mod tests;
mod trial;
mod upkeep;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::Rect;

use crate::client::app::{CurrentLibrary, Screen};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::parts;
use crate::studio::Studio;

#[derive(Resource)]
pub struct Desk {
    pub studio: Studio,
    pub tab: Tab,
    /// Carried out at the start of the next frame.
    pub request: Option<Request>,
    dialog: Option<dialogs::Dialog>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Card,
    Abilities,
    Picture,
    Layout,
    Gallery,
    Export,
}

#[derive(Debug, Clone)]
pub enum Request {
    /// By its folder.
    OpenSet(PathBuf),
    /// Any card file.
    OpenFile(PathBuf),
    /// A set file, which becomes a set of the user's.
    Unpack(PathBuf),
    NewSet(String),
    RemoveSet,
    Leave,
}

/// Draws all but the tab, which comes after it.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shell;

impl FromWorld for Desk {
    /// The user's latest set is read only when the studio is first entered.
    fn from_world(world: &mut World) -> Self {
        Self {
            studio: Studio::new(world.resource::<CurrentLibrary>(), ""),
            tab: Tab::Card,
            request: None,
            dialog: None,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((chooser::plugin, duels::plugin, export::plugin, gallery::plugin, layout::plugin, picture::plugin));
    app.init_resource::<Desk>()
        .init_resource::<face_cache::FaceCache>()
        .configure_sets(EguiPrimaryContextPass, Shell.run_if(in_state(Screen::Studio)))
        .add_systems(EguiPrimaryContextPass, (bar::show, list::show, dialogs::show).chain().in_set(Shell))
        .add_plugins((upkeep::plugin, facts::plugin, abilities::plugin, preview::plugin, trial::plugin));
}

/// A run condition. No tab shows while the set's card file has never been read.
pub fn showing(tab: Tab) -> impl Fn(Res<State<Screen>>, Res<Desk>) -> bool + Clone {
    move |screen, desk| *screen.get() == Screen::Studio && desk.tab == tab && !desk.studio.is_unread()
}

/// The room for a tab: right of the card list, and under the title bar.
pub fn body(canvas: &Canvas) -> Rect {
    parts::pin(canvas.window(), [236.0, 60.0, 1028.0, 648.0])
}

/// The body of the Card and Abilities tabs: the form, and the preview beside it.
fn columns(canvas: &Canvas) -> (Rect, Rect) {
    let body = body(canvas);
    (body.with_max_x(body.right() - 332.0), body.with_min_x(body.right() - 324.0))
}
