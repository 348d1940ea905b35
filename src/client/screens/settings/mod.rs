//! The settings: what they are, how they are kept and applied, and the pages for them and for the keys.

mod keys;
mod page;
mod store;
#[cfg(test)]
mod tests;

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryWindow, RequestRedraw};
use bevy_egui::EguiPrimaryContextPass;

use crate::client::app::{CurrentLibrary, Overlay, Preferences, Screen, WindowSize};
use crate::client::ui::notices::Notices;
use store::Store;

/// A window that is being dragged to a size is saved once it has kept one for so long.
const RESIZE_PAUSE: Duration = Duration::from_millis(500);

/// Reads the preferences, and saves their changes.
pub fn keep(app: &mut App) {
    let (store, error) = Store::open(app.world().resource::<CurrentLibrary>().data_dir());
    if let Some(error) = error {
        eprintln!("warning: {error}; the default settings are used");
        let outlook = "The defaults are used. If you change a setting, that file is first set aside.".to_owned();
        let mut notices = app.world_mut().get_resource_or_init::<Notices>();
        notices.warn("The settings cannot be read", vec![error.to_string(), outlook]);
    }
    app.init_resource::<Notices>().insert_resource(store.wanted).insert_resource(store).add_systems(Last, save);
}

pub fn plugin(app: &mut App) {
    let offers_keys = in_state(Screen::Menu).or_else(in_state(Screen::Duel));
    app.init_resource::<Overlay>().add_systems(Update, follow_window).add_systems(
        EguiPrimaryContextPass,
        (
            page::show.run_if(resource_equals(Overlay::Settings)),
            keys::show.run_if(resource_equals(Overlay::Keys)),
            keys::summon.run_if(offers_keys),
        )
            .chain(),
    );
}

fn save(
    (preferences, time): (Res<Preferences>, Res<Time<Real>>),
    (mut store, mut notices): (ResMut<Store>, ResMut<Notices>),
    mut redraw: MessageWriter<RequestRedraw>,
    mut due: Local<Option<Duration>>,
    mut has_failed: Local<bool>,
) {
    if store.wanted != *preferences {
        let pause = if preferences.differ_beyond_the_window(store.wanted) { Duration::ZERO } else { RESIZE_PAUSE };
        store.wanted = *preferences;
        *due = Some(time.elapsed() + pause).filter(|_| !store.is_saved());
    }
    if due.is_some() {
        redraw.write(RequestRedraw);
    }
    if due.take_if(|due| *due <= time.elapsed()).is_none() {
        return;
    }
    let result = store.save();
    match (std::mem::replace(&mut *has_failed, result.is_err()), result) {
        (_, Ok(Some(note))) => notices.warn("The settings are saved", vec![note]),
        (false, Err(error)) => {
            notices.fail("The settings are not saved", format!("{error}\nThey hold until the window closes."))
        }
        (_, Ok(None)) | (true, Err(_)) => {}
    }
}

/// The largest window that a display can show.
fn room(monitors: &Query<&Monitor>) -> Option<WindowSize> {
    let points = |pixels: u32, monitor: &Monitor| (f64::from(pixels) / monitor.scale_factor) as u32;
    let sizes = monitors.iter().map(|it| WindowSize(points(it.physical_width, it), points(it.physical_height, it)));
    sizes.filter(|size| size.1 >= WindowSize::LEAST.1).max_by_key(|size| size.0)
}

/// Gives the window a size that was chosen, and notes one that it was dragged to.
fn follow_window(
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    monitors: Query<&Monitor>,
    mut preferences: ResMut<Preferences>,
    mut before: Local<Option<(WindowSize, WindowSize)>>,
) {
    let size_of = |window: &Window| WindowSize(window.width().round() as u32, window.height().round() as u32);
    let size = size_of(&window);
    if before.is_none_or(|(wanted, _)| wanted != preferences.window) {
        let (wanted, most) = (preferences.window.within_limits(), room(&monitors));
        let wanted = most.map_or(wanted, |most| WindowSize(wanted.0.min(most.0), wanted.1.min(most.1)));
        if wanted != size {
            window.resolution.set(wanted.0 as f32, wanted.1 as f32);
        }
    } else if before.is_some_and(|(_, old)| old != size) && size == size.within_limits() {
        preferences.window = size;
    }
    *before = Some((preferences.window, size_of(&window)));
}
