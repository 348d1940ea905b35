//! The top of the right column: the chain, newest link first, then waiting triggers and what is due in this phase.

use bevy::prelude::{Query, Res, ResMut};
use bevy_egui::egui::{self, Color32, Rect, Sense, Stroke, Ui, Vec2, vec2};

use super::params::{CardChooser, FreeRoom, ShownDuel, Surface};
use super::pending;
use crate::card::DefId;
use crate::client::screens::play::components::ChainLink;
use crate::client::screens::play::cues::{Cue, Playback};
use crate::client::screens::play::session::Resolved;
use crate::client::screens::play::shown::ShownLog;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{theme, widgets};
use crate::duel::{LinkView, PlayerId, Seen, TriggerOrder};
use crate::replay::Verdict;

/// What the log keeps however long the chain is.
const LEAST_LOG_HEIGHT: f32 = 110.0;
const ART: f32 = 38.0;
/// In a longer chain, all but the two newest links take one line each.
const MOST_FULL_LINKS: usize = 5;

pub fn show(
    surface: Surface,
    duel: ShownDuel,
    links: Query<&ChainLink>,
    (log, playback): (Res<ShownLog>, Res<Playback>),
    mut room: ResMut<FreeRoom>,
    mut chooser: CardChooser,
) {
    let (duel, chooser, column) = (&duel, &mut chooser, room.column);
    let newest_first: Vec<_> = links.iter().sort_by_key::<&ChainLink, _>(|link| link.number).rev().collect();
    let mut ui = surface.ui("chain", column);
    let panel = theme::panel().inner_margin(8).show(&mut ui, |ui| {
        egui::ScrollArea::vertical()
            .max_height(column.height() - if surface.is_enlarged() { 18.0 } else { LEAST_LOG_HEIGHT + 24.0 })
            .auto_shrink([false, true])
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
                ui.spacing_mut().interact_size.y = 14.0;
                chain(duel, chooser, ui, &newest_first, (&log, &playback), surface.is_enlarged());
                pending::waiting(duel, chooser, ui);
                pending::due(duel, chooser, ui);
            });
    });
    room.take(panel.response.rect);
}

fn chain(
    duel: &ShownDuel,
    chooser: &mut CardChooser,
    ui: &mut Ui,
    links: &[&ChainLink],
    (log, playback): (&ShownLog, &Playback),
    is_enlarged: bool,
) {
    let (resolved, view) = (&log.resolved, &duel.view);
    if links.is_empty() && resolved.is_empty() {
        if view.waiting.is_empty() && view.due.is_empty() {
            widgets::caption(ui, "Chain");
            ui.label(widgets::text("Nothing is on the chain.", theme::sans(12.0), theme::FAINT));
        }
        return;
    }
    widgets::caption(
        ui,
        if links.is_empty() { "Last chain, as it resolved" } else { "Chain: the top link resolves first" },
    );
    for link in resolved {
        resolved_link(duel, chooser, playback, ui, link);
    }
    let rows = match links.len() + view.waiting.len() / 2 + usize::from(is_enlarged) {
        0..=2 => 6,
        3 => 4,
        4 => 3,
        _ => 2,
    };
    for (depth, link) in links.iter().enumerate() {
        live_link(duel, chooser, ui, link, if depth < 2 || links.len() <= MOST_FULL_LINKS { rows } else { 0 });
    }
    if log.triggers > 1 && view.waiting.is_empty() {
        trigger_rule(duel, ui);
    }
}

pub fn trigger_order(order: TriggerOrder) -> &'static str {
    match order {
        TriggerOrder::TimeThenGroup => {
            "earlier events first, then mandatory before optional, then the turn player's first"
        }
        TriggerOrder::GroupThenTime => {
            "mandatory before optional, then the turn player's first, then earlier events first"
        }
        TriggerOrder::GroupOnly => "mandatory before optional, then the turn player's first",
    }
}

/// Why triggers are in the order that they are in.
pub fn trigger_rule(duel: &ShownDuel, ui: &mut Ui) {
    let order = trigger_order(duel.setup.rules.trigger_order);
    ui.label(widgets::text(
        format!("Triggers become links before any fast effect: {order}."),
        theme::sans(10.5),
        theme::MUTED,
    ));
}

/// A row with a stripe in its player's colour and a picture. Returns the picture's place, and the row.
pub fn row(
    pictures: &mut Pictures,
    ui: &mut Ui,
    (player, def): (PlayerId, DefId),
    side: f32,
    lit: bool,
    contents: impl FnOnce(&mut Ui),
) -> (Rect, Rect) {
    let edge = Stroke::new(1.0, if lit { theme::GOLD } else { theme::RAISED });
    let margin = egui::Margin { left: 8, right: 5, top: 4, bottom: 4 };
    let frame = egui::Frame::new().fill(theme::RAISED).stroke(edge).corner_radius(6).inner_margin(margin);
    let shown = frame.show(ui, |ui| {
        let row = ui.horizontal_top(|ui| {
            let art = pictures.show(ui, Picture::Art(def), side, Sense::hover()).rect;
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ui.set_width(ui.available_width());
                contents(ui);
            });
            art
        });
        row.inner
    });
    let rect = shown.response.rect;
    ui.painter().rect_filled(
        Rect::from_min_size(rect.min + vec2(2.0, 5.0), vec2(3.0, rect.height() - 10.0)),
        2,
        theme::accent(player),
    );
    (shown.inner, rect)
}

pub fn line(ui: &mut Ui, text: &str, font: egui::FontId, color: Color32, rows: usize) -> Rect {
    ui.label(widgets::fitted(ui, text, font, color, ui.available_width(), rows)).rect
}

fn strike(ui: &Ui, rect: Rect) {
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(1.5, theme::BAD));
}

/// With no `rows` for its effect, it is only a name. With few, the effect is also its tooltip.
fn live_link(duel: &ShownDuel, chooser: &mut CardChooser, ui: &mut Ui, link: &LinkView, rows: usize) {
    let def = link.card.def.unwrap_or(link.effect.def);
    let (card, index) = (duel.pool.card(link.effect.def), usize::from(link.effect.index));
    let effect =
        || link.option.map_or_else(|| card.ability_text(index), |option| card.option_text(index, usize::from(option)));
    let names = |cards: &[Seen]| cards.iter().map(|&card| duel.narrator.card(card).to_owned()).collect::<Vec<_>>();
    let mut cost = names(&link.paid_cards);
    cost.extend((link.paid_lp > 0).then(|| format!("{} LP", link.paid_lp)));
    let (targets, name, player) = (names(&link.targets), duel.pool.name(def), duel.name(link.player));

    let (art, rect) =
        row(&mut chooser.pictures, ui, (link.player, def), if rows == 0 { 18.0 } else { ART }, link.resolving, |ui| {
            let title = line(ui, name, theme::bold(12.5), if link.negated { theme::MUTED } else { theme::TEXT }, 1);
            if link.negated {
                strike(ui, title);
            }
            if rows == 0 {
                return;
            }
            ui.horizontal(|ui| {
                ui.label(widgets::text(player, theme::bold(10.5), theme::accent(link.player)));
                ui.label(widgets::text(format!("Spell Speed {}", link.speed as u8), theme::sans(10.5), theme::MUTED));
                if link.negated {
                    ui.label(widgets::text("Negated", theme::bold(10.5), theme::BAD));
                }
            });
            line(
                ui,
                &effect(),
                theme::sans(10.5),
                if link.negated { theme::FAINT } else { theme::mix(theme::MUTED, theme::TEXT, 0.5) },
                rows,
            );
            for (label, items, color) in [("Cost", cost, theme::MUTED), ("Target", targets, theme::GOLD)] {
                if !items.is_empty() {
                    line(ui, &format!("{label}: {}", items.join(", ")), theme::bold(10.5), color, 2);
                }
            }
        });
    let color = if link.negated { theme::MUTED } else { theme::GOLD };
    widgets::paint_badge(
        ui.painter(),
        if rows == 0 { art.center() } else { art.left_bottom() + vec2(8.0, -4.0) },
        10.0,
        &link.number.to_string(),
        color,
    );
    let response = ui.interact(rect, ui.id().with(("link", link.number)), Sense::hover());
    chooser.inspect_on_hover(duel, &response, link.card.id, Some(def));
    if rows <= 2 {
        response.on_hover_ui(|ui| _ = ui.label(format!("{player}: {}", effect())));
    }
}

fn resolved_link(duel: &ShownDuel, chooser: &mut CardChooser, playback: &Playback, ui: &mut Ui, link: &Resolved) {
    let now = match playback.scene().map(|scene| scene.cue) {
        Some(Cue::Resolve { link: number, .. }) => number == link.number,
        _ => false,
    };
    let (verdict, struck) = match link.verdict {
        _ if now => ("resolving", false),
        Verdict::Resolved => ("resolved", false),
        Verdict::Negated => ("negated", true),
        Verdict::NoEffect => ("no effect", false),
    };
    let color = match link.verdict {
        _ if now => theme::GOLD,
        Verdict::Resolved => theme::MUTED,
        _ => theme::BAD,
    };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    chooser.inspect_on_hover(duel, &response, None, Some(link.def));
    let painter = ui.painter();
    if now {
        painter.rect(rect, 6, theme::RAISED, Stroke::new(1.0, theme::GOLD), egui::StrokeKind::Inside);
    }
    widgets::paint_badge(
        painter,
        rect.left_center() + vec2(12.0, 0.0),
        9.0,
        &link.number.to_string(),
        theme::accent(link.player),
    );
    let art = Rect::from_center_size(rect.left_center() + vec2(36.0, 0.0), Vec2::splat(20.0));
    chooser.pictures.paint(painter, Picture::Art(link.def), art, Color32::WHITE);
    let verdict = painter.text(
        rect.right_center() - vec2(4.0, 0.0),
        egui::Align2::RIGHT_CENTER,
        verdict,
        theme::bold(10.5),
        color,
    );
    let name = widgets::fitted(
        ui,
        duel.pool.name(link.def),
        theme::sans(11.5),
        theme::TEXT,
        verdict.left() - art.right() - 12.0,
        1,
    );
    let place = Rect::from_min_size(art.right_center() + vec2(6.0, -name.size().y / 2.0), name.size());
    painter.galley(place.min, name, theme::TEXT);
    if struck {
        strike(ui, place);
    }
    if let Some(why) = link.why.as_ref().filter(|_| !now && duel.view.chain.len() < 4) {
        line(ui, why, theme::sans(10.5), theme::mix(theme::MUTED, theme::BAD, 0.6), 5);
    }
}
