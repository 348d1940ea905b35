//! The help page, which lists the keys.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};

use crate::client::app::Overlay;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{parts, theme, widgets};

/// A heading, and keys with what they do.
type Group = (&'static str, &'static [(&'static str, &'static str)]);

const COLUMNS: [&[Group]; 3] = [
    &[
        (
            "In a duel",
            &[
                ("Space", "Pass, or cut an animation short"),
                ("Shift+Space", "Pass until the end of this turn"),
                ("H", "Ask for a hint, or put it away"),
                ("Ctrl+Z", "Undo your last choice"),
                ("Esc", "Close a list, or back out of a move"),
                ("←", "Open the timeline"),
                ("F1", "This page, here or in the menu"),
            ],
        ),
        (
            "With the mouse",
            &[
                ("Click", "List a card's moves, or open a pile"),
                ("Drag", "Play a card, or attack"),
                ("Right-click", "As Esc. On a phase, always stop in it"),
            ],
        ),
    ],
    &[
        (
            "On the timeline",
            &[
                ("Space", "Play or pause"),
                ("←  →", "Step back or forward"),
                ("Shift+←  →", "The previous or next chain"),
                ("Page Up", "The previous turn"),
                ("Page Down", "The next turn"),
                ("Home, End", "The start or the end"),
                ("Esc", "Leave the presentation view"),
            ],
        ),
        ("In a comparison", &[("←  →", "Step back or forward"), ("Esc", "Close it")]),
    ],
    &[
        ("In every editor", &[("Ctrl+Z", "Undo"), ("Ctrl+Y", "Redo"), ("Enter", "Take the first card found")]),
        ("Decks", &[("Ctrl+S", "Save"), ("Ctrl+C", "Copy the deck's link"), ("Ctrl+V", "Paste a link or a list")]),
        ("Board editor", &[("Ctrl+S, O", "Save or open"), ("Delete", "Remove the chosen card")]),
        ("Studio layouts", &[("Arrows", "Nudge a layer, further with Shift"), ("Delete", "Remove the layer")]),
    ],
];

pub fn summon(canvas: Res<Canvas>, mut overlay: ResMut<Overlay>) {
    if canvas.ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::F1)) {
        *overlay = match *overlay {
            Overlay::None => Overlay::Keys,
            Overlay::Keys => Overlay::None,
            other => other,
        };
    }
}

pub fn show(canvas: Res<Canvas>, mut overlay: ResMut<Overlay>) {
    let mut page = parts::cover(&canvas, "keys");
    if parts::title_bar(&mut page, "Keys", "A duel can be played with the mouse alone. On a Mac, Ctrl is Cmd.") {
        *overlay = Overlay::None;
    }
    let area = parts::place(&page, [24.0, 68.0, 1232.0, 636.0]);
    for (index, groups) in COLUMNS.into_iter().enumerate() {
        let ui = &mut parts::panel_in(&mut page, parts::column(area, index, COLUMNS.len(), 13.0));
        for (title, keys) in groups {
            ui.label(widgets::text(*title, theme::serif(22.0), theme::GOLD));
            keys.iter().for_each(|(key, does)| row(ui, key, does));
            ui.add_space(16.0);
        }
    }
}

fn row(ui: &mut Ui, key: &str, does: &str) {
    ui.horizontal(|ui| {
        let (cap, _) = ui.allocate_exact_size(vec2(104.0, 30.0), egui::Sense::hover());
        ui.painter().rect(cap, 6, theme::RAISED, (1.0, theme::FAINT), egui::StrokeKind::Inside);
        ui.painter().text(cap.center(), egui::Align2::CENTER_CENTER, key, theme::bold(12.5), theme::TEXT);
        ui.label(widgets::text(does, theme::sans(13.0), theme::TEXT));
    });
}
