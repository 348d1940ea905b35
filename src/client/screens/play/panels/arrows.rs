//! What points across the mat: an attack, and each link's number with lines to its targets.

use bevy::prelude::{Query, Res};
use bevy_egui::egui::epaint::QuadraticBezierShape;
use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::marks::painter;
use super::params::{ShownDuel, Surface};
use crate::card::Place;
use crate::client::screens::play::components::{ChainLink, LinkSource, MatZone, Targets};
use crate::client::screens::play::focus::Focus;
use crate::client::screens::play::motion::attack_aim;
use crate::client::ui::{theme, widgets};
use crate::duel::{DamageTiming, Stage};

pub fn show(surface: Surface, duel: ShownDuel, focus: Res<Focus>, links: Query<(&ChainLink, &LinkSource, &Targets)>) {
    let is_decided = duel.view.stage >= Stage::Damage(DamageTiming::AfterCalculation);
    if let Some(attack) = duel.view.attack.filter(|_| !is_decided) {
        let from = surface.geometry().zone_center(MatZone::of(attack.attacker.spot));
        paint_aim(&surface, from, attack_aim(surface.geometry(), attack.attacker, attack.target), theme::BAD);
    }
    if let Some((card, pointer)) = focus.drag.and_then(|(card, pointer)| Some((duel.card(card)?, pointer)))
        && card.seen.spot.place == Place::MonsterZone
    {
        paint_aim(&surface, card.pose.center, pointer, theme::BAD);
    }
    link_marks(&surface, &duel, links);
}

fn link_marks(surface: &Surface, duel: &ShownDuel, links: Query<(&ChainLink, &LinkSource, &Targets)>) {
    let painter = &painter(surface);
    let mut worn: Vec<Pos2> = Vec::new();
    let mut badges = Vec::new();
    for (link, source, targets) in links.iter().sort_by_key::<&ChainLink, _>(|link| link.number) {
        let rect = source
            .0
            .and_then(|card| duel.card(card))
            .map_or(surface.geometry().zone_rect(MatZone::of(link.card.spot)), |card| card.pose.rect());
        let color = if link.negated { theme::MUTED } else { theme::GOLD };
        // Several links of one card, or of one pile, fan out.
        let earlier = worn.iter().filter(|center| center.distance(rect.center()) < 10.0).count();
        worn.push(rect.center());
        let badge = rect.center() + vec2(0.0, -2.0) + earlier as f32 * vec2(15.0, 13.0);
        for target in targets.0.iter().filter_map(|&target| duel.card(target)) {
            let aim = target.pose.center;
            paint_arrow(painter, badge, aim - 12.0 * (aim - badge).normalized(), 2.5, color);
            painter.circle_filled(aim, 13.0, theme::BACKDROP);
            widgets::paint_icon(painter, "mdi:crosshairs", aim, 24.0, color);
        }
        badges.push((badge, link, color));
    }
    for (badge, link, color) in badges {
        painter.circle(badge, 17.0, theme::BACKDROP, Stroke::new(2.0, theme::accent(link.player)));
        widgets::paint_badge(painter, badge, 14.0, &link.number.to_string(), color);
        if link.negated {
            painter.line_segment([badge + vec2(-14.0, 14.0), badge + vec2(14.0, -14.0)], Stroke::new(3.0, theme::BAD));
        }
    }
}

/// The arrow of an attack.
pub fn paint_aim(surface: &Surface, from: Pos2, to: Pos2, color: Color32) {
    let along = (to - from).normalized();
    paint_arrow(&painter(surface), from + 14.0 * along, to - 10.0 * along, 6.0, color);
}

fn paint_arrow(painter: &Painter, from: Pos2, to: Pos2, width: f32, color: Color32) {
    if from.distance(to) < 20.0 {
        return;
    }
    let bend = from.lerp(to, 0.5) + 0.12 * (to - from).rot90();
    let along = (to - bend).normalized();
    let (length, half) = (7.0 + 2.2 * width, 3.0 + 1.4 * width);
    let neck = to - length * along;
    for (stroke, fill) in
        [(Stroke::new(width + 3.0, theme::BACKDROP), theme::BACKDROP), (Stroke::new(width, color), color)]
    {
        painter.add(QuadraticBezierShape::from_points_stroke(
            [from, bend, neck + along],
            false,
            Color32::TRANSPARENT,
            stroke,
        ));
        let head = vec![to, neck - half * along.rot90(), neck + half * along.rot90()];
        painter.add(Shape::convex_polygon(head, fill, Stroke::new(stroke.width - width, fill)));
    }
}
