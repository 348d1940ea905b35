//! The timing chart in small, with the present box lit, the arrow just taken and who holds priority.

use bevy::prelude::Res;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, pos2, vec2};

use super::chain;
use super::params::{FreeRoom, ShownDuel, Surface};
use crate::client::screens::play::shown::{Assists, ShownLog};
use crate::client::ui::{theme, widgets};
use crate::duel::{HandLimitResponse, IgnitionPriority, Ruleset, Timing};
use crate::narrate::{box_letter, box_name};

/// In two rows of four.
const BOXES: [(Timing, &str, &str); 8] = [
    (
        Timing::Open,
        "Open",
        "The turn player may do anything. A Summon, Set or attack goes on to the right; a pass goes to E.",
    ),
    (Timing::SummonNegation, "Negate", "Only a card that negates the Summon may be used."),
    (
        Timing::Triggers,
        "Triggers",
        "Waiting triggers become links. If there are none, fast effects may answer the event.",
    ),
    (Timing::TurnPlayerResponse, "Turn pl.", "The turn player may answer the event with a fast effect."),
    (
        Timing::LastCall,
        "Last call",
        "The turn player has passed. The opponent may use a fast effect before the turn moves on.",
    ),
    (Timing::ResolveChain, "Resolve", "The links resolve, newest first. Nothing can be activated meanwhile."),
    (Timing::BuildChain, "Chain", "The players add links in turn, until both pass."),
    (
        Timing::OpponentResponse,
        "Opponent",
        "The opponent may answer the event. If they pass, the game state is open again.",
    ),
];

/// In a presentation the chart is drawn only while the chain leaves it room.
pub fn show(surface: Surface, duel: ShownDuel, log: Res<ShownLog>, assists: Res<Assists>, room: Res<FreeRoom>) {
    let now = duel.view.timing;
    // A first link's costs and targets are settled before the duel leaves the box that it was activated in.
    let building =
        !duel.view.chain.is_empty() && !matches!(now, Timing::Triggers | Timing::ResolveChain | Timing::Over);
    let now = if building { Timing::BuildChain } else { now };
    let rect = surface.geometry().chart();
    if rect.top() < room.column.top() - 2.0 && surface.is_enlarged() {
        return;
    }
    let mut ui = surface.panel("chart", rect);
    let (holder, rules) = (duel.asked_player(&assists), &*duel.setup.rules);
    let lit = holder.map_or(theme::GOLD, theme::accent);
    let caption = widgets::caption(&mut ui, "Timing").rect;
    let painter = ui.painter();
    painter.text(
        pos2(rect.right() - 10.0, caption.center().y),
        Align2::RIGHT_CENTER,
        box_name(now),
        theme::bold(11.0),
        lit,
    );

    let priority = match holder.map(|player| duel.name(player)) {
        Some(name) if matches!(now, Timing::Triggers | Timing::ResolveChain) => {
            format!("No priority. To choose: {name}")
        }
        Some(name) => format!("Priority: {name}"),
        None => "Nobody is being asked".to_owned(),
    };
    let (foot, ink) = (rect.left_bottom() + vec2(13.0, -14.0), holder.map_or(theme::FAINT, theme::accent));
    painter.circle_filled(foot + vec2(4.0, 0.0), 4.0, ink);
    painter.text(foot + vec2(14.0, 0.0), Align2::LEFT_CENTER, priority, theme::bold(11.5), ink);

    let pitch = ((rect.width() - 16.0) / 4.0).floor();
    let place = |index: usize| {
        Rect::from_min_size(
            rect.min + vec2(13.0 + pitch * (index % 4) as f32, 31.0 + 47.0 * (index / 4) as f32),
            vec2(pitch - 10.0, 34.0),
        )
    };
    let [open, negate, triggers, turn_player, last_call, resolve, build, opponent] = std::array::from_fn(place);
    let (under, beside) = (last_call.bottom() + 7.0, open.left() - 7.0);
    let arrows: [(Rect, Rect, &[Pos2]); 11] = [
        (open, negate, &[open.right_center(), negate.left_center()]),
        (negate, triggers, &[negate.right_center(), triggers.left_center()]),
        (triggers, turn_player, &[triggers.right_center(), turn_player.left_center()]),
        (turn_player, opponent, &[turn_player.center_bottom(), opponent.center_top()]),
        (triggers, build, &[triggers.center_bottom(), build.center_top()]),
        (opponent, build, &[opponent.left_center(), build.right_center()]),
        (build, resolve, &[build.left_center(), resolve.right_center()]),
        (resolve, triggers, &[resolve.right_top() + vec2(-4.0, 0.0), triggers.left_bottom() + vec2(2.0, 0.0)]),
        (open, last_call, &[open.center_bottom() - vec2(8.0, 0.0), last_call.center_top() - vec2(8.0, 0.0)]),
        (last_call, open, &[last_call.center_top() + vec2(8.0, 0.0), open.center_bottom() + vec2(8.0, 0.0)]),
        (
            opponent,
            open,
            &[
                opponent.center_bottom(),
                pos2(opponent.center().x, under),
                pos2(beside, under),
                pos2(beside, open.center().y),
                open.left_center(),
            ],
        ),
    ];
    arrows.iter().for_each(|(_, _, points)| arrow(painter, points, 1.0, theme::FAINT));
    let place_of = |wanted| BOXES.iter().position(|(timing, ..)| *timing == wanted).map(place);
    let came_from = log.trail.box_before(now);

    for (index, (timing, word, help)) in BOXES.into_iter().enumerate() {
        let rect = place(index);
        let (fill, ink) = if timing == now { (lit, theme::BACKDROP) } else { (theme::RAISED, theme::MUTED) };
        painter.rect(
            rect,
            6,
            fill,
            Stroke::new(
                1.0,
                if timing == now {
                    theme::TEXT
                } else if Some(timing) == came_from {
                    theme::MUTED
                } else {
                    theme::LINE
                },
            ),
            StrokeKind::Inside,
        );
        let word = if timing == Timing::TurnPlayerResponse && rules.ignition_priority != IgnitionPriority::Never {
            "+ Ignition"
        } else {
            word
        };
        let letter = box_letter(timing).map_or("Summon".to_owned(), String::from);
        let font = theme::bold(if letter.len() == 1 { 12.0 } else { 10.0 });
        painter.text(rect.center() - vec2(0.0, 7.0), Align2::CENTER_CENTER, letter, font, ink);
        painter.text(rect.center() + vec2(0.0, 7.0), Align2::CENTER_CENTER, word, theme::sans(10.0), ink);
        let help = || format!("{}. {help}{}", box_name(timing), under_rules(timing, rules));
        ui.interact(rect, ui.id().with(index), Sense::hover()).on_hover_ui(|ui| _ = ui.label(help()));
    }
    if let Some((from, to)) = came_from.and_then(place_of).zip(place_of(now)) {
        let drawn = arrows.iter().find(|(tail, head, _)| (*tail, *head) == (from, to));
        let between = (open.bottom() + last_call.top()) / 2.0;
        arrow(painter, &drawn.map_or_else(|| detour(from, to, between), |(.., points)| points.to_vec()), 2.2, lit);
    }
}

/// What the ruleset adds to a box.
fn under_rules(timing: Timing, rules: &Ruleset) -> String {
    let sentence = match timing {
        Timing::Triggers => {
            format!("they go on the chain in this order: {}", chain::trigger_order(rules.trigger_order))
        }
        Timing::TurnPlayerResponse => match rules.ignition_priority {
            IgnitionPriority::Never => "an Ignition Effect has to wait for box A",
            IgnitionPriority::AfterSummon => "an Ignition Effect may also be used here, after a Summon",
            IgnitionPriority::AfterSummonOrChain => {
                "an Ignition Effect may also be used here, after a Summon or a chain"
            }
        }
        .to_owned(),
        Timing::OpponentResponse if rules.hand_limit_response != HandLimitResponse::Unrestricted => {
            "boxes B and C are skipped after a discard for the hand limit".to_owned()
        }
        _ => return String::new(),
    };
    format!("\n\nUnder {} rules, {sentence}.", rules.name)
}

/// An arrow that is drawn only when it is taken. It runs between the two rows.
fn detour(from: Rect, to: Rect, between: f32) -> Vec<Pos2> {
    let inward = 17.0 * (to.center().x - from.center().x).signum();
    let edge = |rect: Rect| if rect.center().y < between { rect.bottom() } else { rect.top() };
    let (out, into) = (from.center().x + inward, to.center().x - inward);
    let between = between + (between - edge(to)).signum() * 2.0;
    vec![pos2(out, edge(from)), pos2(out, between), pos2(into, between), pos2(into, edge(to))]
}

fn arrow(painter: &Painter, points: &[Pos2], width: f32, color: Color32) {
    let [ref rest @ .., from, to] = *points else { return };
    let along = (to - from).normalized();
    let (neck, wing) = (to - (4.0 + width) * along, (2.0 + width) * along.rot90());
    painter.line(rest.iter().copied().chain([from, neck]).collect(), Stroke::new(width, color));
    painter.add(Shape::convex_polygon(vec![to, neck - wing, neck + wing], color, Stroke::NONE));
}
