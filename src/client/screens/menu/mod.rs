//! The screens outside a duel. Each page is a plugin.

mod home;
mod learn;
mod opened;
mod replays;
mod rules;
mod setup;
#[cfg(test)]
mod tests;
mod toss;

use bevy::prelude::*;

use crate::client::app::{Overlay, Rulebook, Screen};
#[cfg(test)]
pub use toss::Toss;

/// Not a sub-state of `Screen::Menu`: it outlasts a duel, so that leaving a ruling's board returns to the list.
#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Page {
    #[default]
    Home,
    Setup,
    Toss,
    Rules,
    Exercises,
    Rulings,
    Replays,
}

pub fn plugin(app: &mut App) {
    app.init_state::<Page>().init_resource::<Overlay>().init_resource::<Rulebook>().add_plugins((
        home::plugin,
        setup::plugin,
        toss::plugin,
        opened::plugin,
        rules::plugin,
        learn::plugin,
        replays::plugin,
    ));
}

fn showing(wanted: Page) -> impl Fn(Res<State<Screen>>, Res<State<Page>>, Res<Overlay>) -> bool {
    move |screen, page, overlay| *screen.get() == Screen::Menu && !overlay.is_a_page() && *page.get() == wanted
}
