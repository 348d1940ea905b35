//! In a guided exercise: rings what the instruction is about, and notices what the pointer does.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, StrokeKind, vec2};

use super::{AttemptStage, ExerciseAttempt};
use crate::card::Place;
use crate::client::screens::play::components::ShownCard;
use crate::client::screens::play::focus::Focus;
use crate::client::screens::play::geometry::Geometry;
use crate::client::screens::play::motion::Pose;
use crate::client::screens::play::shown::Shown;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{theme, widgets};
use crate::exercise::{Deed, Landmark};
use crate::scenario::CardName;

pub fn show(
    (canvas, shown, focus): (Res<Canvas>, Res<Shown>, Res<Focus>),
    cards: Query<(Entity, &ShownCard, &Pose)>,
    mut attempt: ResMut<ExerciseAttempt>,
) {
    let exercise = attempt.exercise.clone();
    let is_their_move = attempt.stage == AttemptStage::Playing && shown.prompt.is_some();
    let Some(stop) = exercise.stops().get(attempt.tour.at()).filter(|_| is_their_move) else { return };
    let is_named = |card: &ShownCard, name: &CardName| card.spot.place != Place::Deck && name.fits(card.0, &shown.pool);
    let is_on = |entity: Option<Entity>, name| {
        entity.and_then(|entity| cards.get(entity).ok()).is_some_and(|(_, card, _)| is_named(card, name))
    };
    let done = match &stop.until {
        Deed::Hovered(name) => is_on(focus.hovered, name),
        Deed::Opened(name) => is_on(focus.menu.map(|menu| menu.card), name),
        Deed::Holds(_) => false,
    };
    if done {
        attempt.tour.gesture_done();
        return canvas.ctx.request_repaint();
    }

    let geometry = Geometry::new(&canvas, shown.near);
    let painter = canvas.ctx.layer_painter(egui::LayerId::new(egui::Order::Middle, "coach's rings".into()));
    let places = stop.point_at.iter().filter_map(|landmark| match landmark {
        Landmark::Card(name) => cards.iter().find(|(_, card, _)| is_named(card, name)).map(|(.., pose)| pose.rect()),
        Landmark::PromptBar => Some(geometry.prompt()),
        Landmark::PhaseTrack => Some(geometry.track()),
    });
    for (index, rect) in places.filter(|_| focus.browsing.is_none()).enumerate() {
        painter.rect_stroke(rect.expand(1.0), 8, (5.0, Color32::from_white_alpha(50)), StrokeKind::Outside);
        painter.rect_stroke(rect.expand(1.0), 8, (2.0, Color32::WHITE), StrokeKind::Outside);
        if index == 0 && focus.drag.is_none() {
            let (icon, at) = arrow(rect, geometry);
            painter.circle_filled(at, 14.0, Color32::WHITE);
            widgets::paint_icon(&painter, icon, at, 20.0, theme::BACKDROP);
        }
    }
}

/// An arrow's icon and centre, where it hides nothing. In the prompt bar it points at Pass.
fn arrow(target: egui::Rect, geometry: Geometry) -> (&'static str, egui::Pos2) {
    if target == geometry.prompt() {
        ("mdi:arrow-right-bold", target.right_bottom() - vec2(134.0, 30.0))
    } else if geometry.mat().contains(target.center()) {
        ("mdi:arrow-right-bold", target.left_center() - vec2(20.0, 0.0))
    } else {
        ("mdi:arrow-down-bold", target.center_top() - vec2(0.0, 20.0))
    }
}
