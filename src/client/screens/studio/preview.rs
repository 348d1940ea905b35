//! Beside the Card and Abilities tabs: the card as it is printed and as it lies on the mat, and what is wrong with it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Rect, vec2};

use super::face_cache::FaceCache;
use super::{Desk, Shell, Tab, columns, fields, showing};
use crate::client::app::CurrentLibrary;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::parts::{self, card_size};
use crate::client::ui::{theme, widgets};
use crate::face::{CARD_SIZE, Look};
use crate::studio::{Remark, plainly};

const LARGE: f32 = 300.0;
const ON_THE_MAT: f32 = 62.0;
/// Of a screen with 96 pixels to the inch, which is what a scale of 1 stands for.
const POINTS_PER_MM: f32 = 96.0 / 25.4;

pub fn plugin(app: &mut App) {
    let wanted = showing(Tab::Card).or_else(showing(Tab::Abilities));
    app.add_systems(EguiPrimaryContextPass, show.after(Shell).run_if(wanted));
}

fn show(
    canvas: Res<Canvas>,
    (library, desk): (Res<CurrentLibrary>, Res<Desk>),
    mut cache: ResMut<FaceCache>,
    mut is_true: Local<bool>,
) {
    let (studio, rect) = (&desk.studio, columns(&canvas).1);
    let Some(index) = studio.chosen() else { return };
    let mut ui = widgets::panel(&mut canvas.ui("studio preview", rect), rect);

    let room = Rect::from_min_size(ui.max_rect().min, card_size(LARGE));
    let width = if *is_true { (CARD_SIZE.0 * POINTS_PER_MM / canvas.ctx.zoom_factor()).min(LARGE) } else { LARGE };
    let face = Rect::from_center_size(room.center(), card_size(width.round()));
    let problems = cache.paint(&ui, face, &library, studio, index, Look::Full);

    let below = ui.max_rect().with_min_y(room.bottom() + 10.0);
    let small = Rect::from_min_size(below.min + vec2(8.0, 18.0), card_size(ON_THE_MAT));
    cache.paint(&ui, small, &library, studio, index, Look::Mat);
    let mut left = parts::within(&mut ui, below.with_max_x(below.left() + 84.0));
    widgets::caption(&mut left, "On the mat");
    left.add_space(small.height() + 8.0);
    let toggle = fields::chip(&mut left, "Print size", vec2(78.0, 26.0), *is_true);
    *is_true ^= toggle.on_hover_text("Shows the large card 59 mm wide, as it is printed.").clicked();

    let mut ui = parts::within(&mut ui, below.with_min_x(below.left() + 90.0));
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        let remarks = studio.remarks(index);
        if !studio.card().is_some_and(|card| card.is_playable()) {
            parts::notice(ui, "Only text: it can be printed, but is not playable.", theme::GOLD);
        } else if !remarks.iter().any(|remark| matches!(remark, Remark::Fault(_))) {
            parts::notice(ui, "Ready to play.", theme::GOOD);
        }
        for remark in remarks {
            match remark {
                Remark::Fault(cause) => parts::notice(ui, &plainly(&cause), theme::BAD),
                Remark::Caution(cause) => parts::notice(ui, &cause, theme::GOLD),
            }
        }
        problems.iter().for_each(|problem| parts::notice(ui, problem, theme::GOLD));
    });
}
