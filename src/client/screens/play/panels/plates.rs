//! Each player's plate: name, Life Points, and the effects that bind them.

use bevy_egui::egui::{Align2, Rect, Sense, Stroke, StrokeKind, vec2};

use super::{Desk, advice, inspector};
use crate::client::app::Opening;
use crate::client::ui::{theme, widgets};
use crate::deck::Match;
use crate::duel::PlayerId;

pub fn show(desk: &mut Desk, player: PlayerId, life_points: f32) {
    let (rect, view, accent) = (desk.geometry.plate(player), &desk.shown.view, theme::accent(player));
    let ui = desk.canvas.ui(["plate a", "plate b"][player.index()], rect);
    let painter = ui.painter();
    let is_thinking = desk.session.thinker() == Some(player);
    let asked = desk.asked() == Some(player);
    let edge = if asked { Stroke::new(2.0, accent) } else { Stroke::new(1.0, theme::LINE) };
    painter.rect(rect, 10, theme::mix(theme::PANEL, accent, if asked { 0.14 } else { 0.04 }), edge, StrokeKind::Inside);

    let inside = rect.shrink2(vec2(10.0, 7.0));
    let mut name = painter.text(inside.left_top(), Align2::LEFT_TOP, desk.name(player), theme::bold(13.0), accent);
    if let Some(level) = desk.session.setup().seats[player.index()].level() {
        name = painter.text(
            name.right_center() + vec2(4.0, 1.0),
            Align2::LEFT_CENTER,
            level,
            theme::sans(10.5),
            theme::MUTED,
        );
    }
    // A pip for each duel that the match takes to win.
    for pip in 0..desk.score.map_or(0, |_| Match::WINS_NEEDED) {
        let is_won = desk.score.is_some_and(|score| pip < score.wins(player));
        let (fill, edge) = if is_won { (theme::GOLD, theme::GOLD) } else { (theme::BACKDROP, theme::FAINT) };
        painter.circle(name.right_center() + vec2(11.0 + 13.0 * pip as f32, 0.0), 4.0, fill, (1.0, edge));
    }
    if view.turn_player == player {
        painter.text(inside.right_top() + vec2(0.0, 2.0), Align2::RIGHT_TOP, "TURN", theme::bold(9.5), theme::TEXT);
    }
    let ink = match life_points - view.lp[player.index()] as f32 {
        gap if gap > 0.0 && !desk.playback.holds_the_table() => theme::BAD,
        gap if gap < 0.0 && !desk.playback.holds_the_table() => theme::GOOD,
        _ => theme::TEXT,
    };
    let number = painter.text(
        inside.left_top() + vec2(0.0, 14.0),
        Align2::LEFT_TOP,
        format!("{:.0}", life_points.max(0.0)),
        theme::bold(26.0),
        ink,
    );
    painter.text(number.right_bottom() + vec2(4.0, -5.0), Align2::LEFT_BOTTOM, "LP", theme::bold(10.5), theme::MUTED);
    let bar = Rect::from_min_size(inside.left_top() + vec2(0.0, 47.0), vec2(inside.width(), 4.0));
    let share = (life_points / desk.session.setup().rules.starting_lp.max(1) as f32).clamp(0.0, 1.0);
    painter.rect_filled(bar, 2, theme::BACKDROP);
    painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 2, accent);

    let effects: Vec<_> =
        view.player_effects.iter().filter(|(bound, _)| *bound == player).map(|(_, effect)| effect).collect();
    let (note, color) = match (&effects[..], &desk.session.setup().opening) {
        _ if is_thinking => {
            advice::paint_thinking(desk, painter, bar.left_bottom() + vec2(64.0, 11.0), accent);
            ("Thinking".to_owned(), accent)
        }
        ([], Opening::Decks { names, .. }) => (names[player.index()].clone(), theme::MUTED),
        ([], Opening::Board { .. }) => return,
        ([only], _) => (format!("Under {}", desk.pool.name(only.effect.def)), theme::GOLD),
        (several, _) => (format!("Under {} effects", several.len()), theme::GOLD),
    };
    painter.galley(
        bar.left_bottom() + vec2(0.0, 4.0),
        widgets::fitted(&ui, &note, theme::sans(10.5), color, inside.width(), 1),
        color,
    );
    if !effects.is_empty() {
        let response = ui.interact(rect, ui.id().with("effects"), Sense::hover());
        response.on_hover_ui(|ui| effects.iter().for_each(|effect| inspector::influence(desk, ui, effect)));
    }
}
