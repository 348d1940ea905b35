//! Brings the deck in the builder to the duel set-up.

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::Page;
use super::setup::Lobby;
use crate::client::app::{CurrentLibrary, Open, Rulebook, Screen};

pub fn plugin(app: &mut App) {
    app.add_message::<RequestRedraw>().add_systems(Update, choose);
    app.add_systems(OnEnter(Screen::Builder), |mut lobby: ResMut<Lobby>| lobby.opened = None);
}

fn choose(
    mut requests: MessageReader<Open>,
    (library, rulebook, mut lobby): (Res<CurrentLibrary>, Res<Rulebook>, ResMut<Lobby>),
    (mut screen, mut page): (ResMut<NextState<Screen>>, ResMut<NextState<Page>>),
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(Open::DuelWith(deck)) = requests.read().filter(|it| matches!(it, Open::DuelWith(_))).last() else {
        return;
    };
    lobby.opened = Some((**deck).clone()).filter(|deck| deck.key.is_empty());
    lobby.reread(&library, &rulebook);
    lobby.chosen[0] = lobby.decks.iter().position(|offer| offer.listed.key == deck.key).unwrap_or(0);
    screen.set(Screen::Menu);
    page.set(Page::Setup);
    redraw.write(RequestRedraw);
}
