//! The main menu.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, vec2};

use super::setup::Lobby;
use super::{Page, showing};
use crate::client::app::{Overlay, Screen};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{parts, theme};

#[derive(Clone, Copy)]
enum Goal {
    Page(Page),
    Screen(Screen),
    Overlay(Overlay),
    Quit,
}

/// An icon, a title with a line about it, and where it leads.
type Entry = (&'static str, [&'static str; 2], Goal);

/// There is room for four.
const LARGE: &[Entry] = &[
    ("mdi:sword-cross", ["Duel", "Against the bot, or a friend at this screen"], Goal::Page(Page::Setup)),
    ("mdi:cards", ["Decks", "Build a deck, or bring your own"], Goal::Screen(Screen::Builder)),
    ("mdi:school", ["Learn", "A first lesson, exercises and the rulings"], Goal::Page(Page::Exercises)),
    ("mdi:palette", ["Studio", "Design your own cards, then play or print them"], Goal::Screen(Screen::Studio)),
];

/// Two to a row. There is room for six.
const SMALL: &[Entry] = &[
    ("mdi:history", ["Replays", "Watch, or play on"], Goal::Page(Page::Replays)),
    ("mdi:pencil-ruler", ["Board editor", "Lay out any board"], Goal::Screen(Screen::Editor)),
    ("mdi:scale-balance", ["Rulesets", "The eras, or your own"], Goal::Page(Page::Rules)),
    ("mdi:cog", ["Settings", "Size, speed and looks"], Goal::Overlay(Overlay::Settings)),
    ("mdi:keyboard", ["Keys", "The shortcuts (F1)"], Goal::Overlay(Overlay::Keys)),
    ("mdi:exit-to-app", ["Quit", "Close the window"], Goal::Quit),
];

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.run_if(showing(Page::Home)));
}

pub fn show(
    canvas: Res<Canvas>,
    lobby: Res<Lobby>,
    mut pictures: ResMut<Pictures>,
    (mut next, mut screen): (ResMut<NextState<Page>>, ResMut<NextState<Screen>>),
    mut overlay: ResMut<Overlay>,
    mut exit: MessageWriter<AppExit>,
) {
    let mut page = parts::page(&canvas, "home");
    let (origin, painter) = (canvas.stage().min, page.painter().clone());

    let middle = origin + vec2(880.0, 335.0);
    parts::glow(&painter, middle, 520.0, parts::NIGHT);
    for (radius, strength) in [(292.0, 0.3), (304.0, 0.12), (372.0, 0.07)] {
        painter.circle_stroke(middle + vec2(0.0, 20.0), radius, (1.0, theme::GOLD.gamma_multiply(strength)));
    }
    parts::fan(&painter, &mut pictures, &showcase(&lobby), middle, 250.0, 0.15);

    painter.text(origin + vec2(84.0, 166.0), Align2::LEFT_BOTTOM, "Spellspeed", theme::serif(84.0), theme::GOLD);
    let motto = "Duels in which every chain is exact, and explained.";
    painter.text(origin + vec2(88.0, 174.0), Align2::LEFT_TOP, motto, theme::sans(15.5), theme::MUTED);

    let rect = parts::centred(&page, [88.0, 220.0, 380.0, 440.0]);
    let mut ui = parts::within(&mut page, rect);
    ui.spacing_mut().item_spacing = vec2(8.0, 8.0);
    let mut chosen = None;
    for &(icon, words, goal) in LARGE {
        chosen = parts::option(&mut ui, icon, words, vec2(380.0, 62.0), false).clicked().then_some(goal).or(chosen);
    }
    for row in SMALL.chunks(2) {
        ui.horizontal(|ui| {
            for &(icon, words, goal) in row {
                chosen = parts::option(ui, icon, words, vec2(186.0, 46.0), false).clicked().then_some(goal).or(chosen);
            }
        });
    }
    match chosen {
        Some(Goal::Page(page)) => next.set(page),
        Some(Goal::Screen(other)) => screen.set(other),
        Some(Goal::Overlay(page)) => *overlay = page,
        Some(Goal::Quit) => _ = exit.write(AppExit::Success),
        None => {}
    }

    let small_print =
        concat!("Version ", env!("CARGO_PKG_VERSION"), "  ·  An unofficial fan project, not endorsed by Konami");
    painter.text(origin + vec2(88.0, 690.0), Align2::LEFT_BOTTOM, small_print, theme::sans(11.5), theme::FAINT);
}

/// Five cards with different frames, from the first deck on offer.
fn showcase(lobby: &Lobby) -> [Picture; 5] {
    let Some(deck) = lobby.decks.first() else { return [Picture::Back; 5] };
    let [_, spells_and_traps, extra] = &deck.columns;
    let rows = [extra.get(extra.len() / 2), spells_and_traps.first(), spells_and_traps.last()];
    let [extra, spell, trap] = rows.map(|row| row?.card);
    [deck.covers.first().copied(), extra, spell, trap, None].map(|card| card.map_or(Picture::Back, Picture::Face))
}
