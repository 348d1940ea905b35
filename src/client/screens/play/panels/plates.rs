//! Each player's plate: name, Life Points, and the effects that bind them.

use bevy::prelude::{Query, Res};
use bevy_egui::egui::{Align2, Rect, Sense, Stroke, StrokeKind, vec2};

use super::params::{MatchScore, ShownDuel, Surface};
use super::{advice, inspector};
use crate::client::app::{DuelOpening, Preferences};
use crate::client::screens::play::components::Duelist;
use crate::client::screens::play::cues::Playback;
use crate::client::screens::play::motion::LifeCounter;
use crate::client::screens::play::shown::Assists;
use crate::client::ui::{theme, widgets};
use crate::deck::Match;

pub fn show(
    surface: Surface,
    duel: ShownDuel,
    duelists: Query<(&Duelist, &LifeCounter)>,
    score: MatchScore,
    (assists, playback, preferences): (Res<Assists>, Res<Playback>, Res<Preferences>),
) {
    for (&Duelist { player, .. }, &LifeCounter { shown: life_points, .. }) in &duelists {
        let (rect, view, accent) = (surface.geometry().plate(player), &duel.view, theme::accent(player));
        let ui = surface.ui(["plate a", "plate b"][player.index()], rect);
        let painter = ui.painter();
        let is_thinking = assists.thinker == Some(player);
        let asked = duel.asked_player(&assists) == Some(player);
        let edge = if asked { Stroke::new(2.0, accent) } else { Stroke::new(1.0, theme::LINE) };
        painter.rect(
            rect,
            10,
            theme::mix(theme::PANEL, accent, if asked { 0.14 } else { 0.04 }),
            edge,
            StrokeKind::Inside,
        );

        let inside = rect.shrink2(vec2(10.0, 7.0));
        let mut name = painter.text(inside.left_top(), Align2::LEFT_TOP, duel.name(player), theme::bold(13.0), accent);
        if let Some(level) = duel.setup.seats[player.index()].level() {
            name = painter.text(
                name.right_center() + vec2(4.0, 1.0),
                Align2::LEFT_CENTER,
                level,
                theme::sans(10.5),
                theme::MUTED,
            );
        }
        // A pip for each duel that the match takes to win.
        for pip in 0..score.before().map_or(0, |_| Match::WINS_NEEDED) {
            let is_won = score.before().is_some_and(|score| pip < score.wins(player));
            let (fill, edge) = if is_won { (theme::GOLD, theme::GOLD) } else { (theme::BACKDROP, theme::FAINT) };
            painter.circle(name.right_center() + vec2(11.0 + 13.0 * pip as f32, 0.0), 4.0, fill, (1.0, edge));
        }
        if view.turn_player == player {
            painter.text(inside.right_top() + vec2(0.0, 2.0), Align2::RIGHT_TOP, "TURN", theme::bold(9.5), theme::TEXT);
        }
        let ink = match life_points - view.lp[player.index()] as f32 {
            gap if gap > 0.0 && !playback.holds_the_table() => theme::BAD,
            gap if gap < 0.0 && !playback.holds_the_table() => theme::GOOD,
            _ => theme::TEXT,
        };
        let number = painter.text(
            inside.left_top() + vec2(0.0, 14.0),
            Align2::LEFT_TOP,
            format!("{:.0}", life_points.max(0.0)),
            theme::bold(26.0),
            ink,
        );
        painter.text(
            number.right_bottom() + vec2(4.0, -5.0),
            Align2::LEFT_BOTTOM,
            "LP",
            theme::bold(10.5),
            theme::MUTED,
        );
        let bar = Rect::from_min_size(inside.left_top() + vec2(0.0, 47.0), vec2(inside.width(), 4.0));
        let share = (life_points / duel.setup.rules.starting_lp.max(1) as f32).clamp(0.0, 1.0);
        painter.rect_filled(bar, 2, theme::BACKDROP);
        painter.rect_filled(bar.with_max_x(bar.left() + bar.width() * share), 2, accent);

        let effects: Vec<_> =
            view.player_effects.iter().filter(|(bound, _)| *bound == player).map(|(_, effect)| effect).collect();
        let (note, color) = match (&effects[..], &duel.setup.opening) {
            _ if is_thinking => {
                advice::paint_thinking(&preferences, painter, bar.left_bottom() + vec2(64.0, 11.0), accent);
                ("Thinking".to_owned(), accent)
            }
            ([], DuelOpening::Decks { names, .. }) => (names[player.index()].clone(), theme::MUTED),
            ([], DuelOpening::Board { .. }) => continue,
            ([only], _) => (format!("Under {}", duel.pool.name(only.effect.def)), theme::GOLD),
            (several, _) => (format!("Under {} effects", several.len()), theme::GOLD),
        };
        painter.galley(
            bar.left_bottom() + vec2(0.0, 4.0),
            widgets::fitted(&ui, &note, theme::sans(10.5), color, inside.width(), 1),
            color,
        );
        if !effects.is_empty() {
            let response = ui.interact(rect, ui.id().with("effects"), Sense::hover());
            response.on_hover_ui(|ui| effects.iter().for_each(|effect| inspector::influence(&duel, ui, effect)));
        }
    }
}
