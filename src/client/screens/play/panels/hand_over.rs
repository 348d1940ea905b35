//! Covers everything while the screen changes hands.

use bevy::prelude::ResMut;
use bevy_egui::egui::{Align, Layout, Rect, Sense, vec2};

use super::dialogs::WIDE;
use super::params::{Requests, ShownDuel, Surface};
use crate::client::screens::play::requests::{DuelRequest, Reply};
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{theme, widgets};

pub fn show(surface: Surface, duel: ShownDuel, mut pictures: ResMut<Pictures>, mut requests: Requests) {
    let Some(player) = duel.prompt().map(|prompt| prompt.player) else { return };
    let (name, other, accent) = (duel.name(player), duel.name(player.opponent()), theme::accent(player));
    let mut ui = surface.ui("hand-over", Rect::from_center_size(surface.window().center(), vec2(640.0, 470.0)));
    ui.painter().rect_filled(surface.window(), 0, theme::mix(theme::BACKDROP, accent, 0.07));
    ui.spacing_mut().item_spacing.y = 14.0;
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        pictures.show(ui, Picture::Back, 150.0, Sense::hover());
        ui.label(widgets::text(format!("Hand the screen to {name}"), theme::serif(34.0), accent));
        ui.label(widgets::text(format!("{other}, please look away."), theme::sans(15.0), theme::MUTED));
        if widgets::primary(ui, &format!("I am {name}: show my cards"), accent, vec2(WIDE.x, 46.0)).clicked() {
            requests.reply(Reply::Look);
        }
        if widgets::button(ui, "Back", vec2(WIDE.x, 36.0)).clicked() {
            requests.send(DuelRequest::StopLooking);
        }
    });
}
