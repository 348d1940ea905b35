//! What is set on the table itself: Life Points, the turn and the phase.

use bevy_egui::egui::{self, Align2, DragValue, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::{Desk, mat};
use crate::card::Phase;
use crate::client::ui::{theme, widgets};
use crate::duel::PlayerId;

const PHASES: [(Phase, &str); 6] = [
    (Phase::Draw, "Draw"),
    (Phase::Standby, "Standby"),
    (Phase::Main1, "Main 1"),
    (Phase::Battle, "Battle"),
    (Phase::Main2, "Main 2"),
    (Phase::End, "End"),
];
/// By `PlayerId::index`.
const PLATES: [[f32; 4]; 2] = [[264.0, 528.0, 412.0, 614.0], [264.0, 6.0, 412.0, 92.0]];
const LP_STEP: i32 = 500;
const MOST_LP: i32 = 1_000_000;
const LAST_TURN: u16 = 10_000;

pub fn show(desk: &mut Desk) {
    PlayerId::BOTH.into_iter().for_each(|player| plate(desk, player));
    let mat = desk.rect(mat::MAT);
    phases(desk, Rect::from_center_size(mat.center(), vec2(460.0, 26.0)));

    let mut ui = desk.canvas.ui("turn", Rect::from_min_size(mat.left_center() + vec2(18.0, -13.0), vec2(110.0, 26.0)));
    ui.spacing_mut().button_padding = vec2(6.0, 3.0);
    ui.horizontal_centered(|ui| {
        ui.label(widgets::text("Turn", theme::serif(18.0), theme::accent(PlayerId::A)));
        let field = DragValue::new(&mut desk.draft.turn).range(1..=LAST_TURN).clamp_existing_to_range(false);
        let field = ui.add(field.speed(0.05));
        desk.track_typing(&field.on_hover_text("Drag, or click and type. The turn is always A's."));
    });
}

fn plate(desk: &mut Desk, player: PlayerId) {
    let (rect, accent) = (desk.rect(PLATES[player.index()]), theme::accent(player));
    let mut ui = desk.canvas.ui(["plate a", "plate b"][player.index()], rect.shrink2(vec2(8.0, 9.0)));
    ui.painter().rect(rect, 10, theme::mix(theme::PANEL, accent, 0.04), (1.0, theme::LINE), StrokeKind::Inside);
    let name = ui.label(widgets::text(format!("Player {player:?}"), theme::bold(13.0), accent));
    if player == PlayerId::A {
        ui.painter().text(ui.max_rect().right_top(), Align2::RIGHT_TOP, "TURN", theme::bold(9.5), theme::TEXT);
    }
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ui.spacing_mut().button_padding = vec2(2.0, 4.0);
    ui.horizontal(|ui| life_points(desk, ui, player, name.id));
    let below = rect.center_bottom() - vec2(0.0, 7.0);
    ui.painter().text(below, Align2::CENTER_BOTTOM, "Life Points", theme::sans(10.5), theme::MUTED);
}

fn life_points(desk: &mut Desk, ui: &mut Ui, player: PlayerId, label: egui::Id) {
    let lp = &mut desk.draft.lp[player.index()];
    if widgets::icon_button(ui, "mdi:minus", &format!("{player:?} loses {LP_STEP}"), *lp > LP_STEP).clicked() {
        *lp -= LP_STEP;
    }
    ui.style_mut().override_font_id = Some(theme::bold(if *lp < 100_000 { 17.0 } else { 12.0 }));
    let field =
        ui.add_sized([66.0, 30.0], DragValue::new(lp).range(1..=MOST_LP).clamp_existing_to_range(false).speed(50));
    ui.style_mut().override_font_id = None;
    let has_room = *lp <= MOST_LP - LP_STEP;
    if widgets::icon_button(ui, "mdi:plus", &format!("{player:?} gains {LP_STEP}"), has_room).clicked() {
        *lp += LP_STEP;
    }
    desk.track_typing(&field.labelled_by(label).on_hover_text("Drag, or click and type"));
}

fn phases(desk: &mut Desk, track: Rect) {
    let ui = desk.canvas.ui("phases", track);
    ui.painter().rect(track, 13, theme::BACKDROP, (1.0, theme::LINE), StrokeKind::Inside);
    let size = vec2((track.width() - 4.0) / 6.0, track.height() - 4.0);
    for (index, (phase, label)) in PHASES.into_iter().enumerate() {
        let cell = Rect::from_min_size(track.min + vec2(2.0 + index as f32 * size.x, 2.0), size);
        let (response, now) = (ui.interact(cell, ui.id().with(label), Sense::CLICK), desk.draft.phase == phase);
        response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, now, label));
        if now || response.hovered() {
            ui.painter().rect_filled(cell, 11, if now { theme::accent(PlayerId::A) } else { theme::HOVERED });
        }
        let ink = if now { theme::BACKDROP } else { theme::TEXT };
        ui.painter().text(cell.center(), Align2::CENTER_CENTER, label, theme::bold(11.5), ink);
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() && desk.tools.carry.is_none() {
            desk.draft.phase = phase;
        }
    }
}
