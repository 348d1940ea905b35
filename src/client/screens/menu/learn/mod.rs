//! The Learn screen: exercises to solve on one tab, and the rulings as lessons on the other.

mod detail;
mod exercises;
mod lesson;
mod rulings;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, Ui, vec2};

use super::{Page, showing};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{parts, theme};

pub fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Page::Exercises), exercises::read)
        .add_systems(OnEnter(Page::Rulings), rulings::read)
        .init_resource::<exercises::Chosen>()
        .init_resource::<rulings::Browser>()
        .add_systems(
            EguiPrimaryContextPass,
            (exercises::show.run_if(showing(Page::Exercises)), rulings::show.run_if(showing(Page::Rulings))),
        );
}

/// A page with the title bar and the tabs drawn.
fn page(canvas: &Canvas, tab: Page, about: &str, next: &mut NextState<Page>) -> Ui {
    let mut page = parts::page(canvas, "learn");
    if parts::title_bar(&mut page, "Learn", about) {
        next.set(Page::Home);
    }
    let rect = parts::place(&page, [968.0, 16.0, 288.0, 40.0]);
    let mut row = parts::row_within(&mut page, rect);
    row.spacing_mut().item_spacing.x = 8.0;
    for (label, target) in [("Exercises", Page::Exercises), ("Rulings", Page::Rulings)] {
        let tile = parts::tile(&mut row, label, vec2(140.0, 38.0), target == tab, theme::GOLD);
        row.painter().text(tile.rect.center(), Align2::CENTER_CENTER, label, theme::bold(14.0), theme::TEXT);
        if tile.clicked() && target != tab {
            next.set(target);
        }
    }
    page
}
