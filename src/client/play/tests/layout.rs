//! Where things lie in windows of any shape, and what covers what.

use bevy_egui::egui::{Rect, Shape, vec2};

use super::super::components::Zone;
use super::super::cues::Playback;
use super::super::geometry::Geometry;
use super::*;
use crate::card::Place::*;
use crate::duel::PlayerId::{A, B};

/// Every panel, the mat, and each hand with 15 cards in it.
fn parts(geometry: Geometry, enlarged: bool) -> Vec<Rect> {
    let hand = |side| {
        let zone = Zone { side, place: Hand, index: 0 };
        let card = |rank| Rect::from_center_size(geometry.card_center(zone, rank, 15), geometry.zone_rect(zone).size());
        card(0).union(card(14))
    };
    let mut parts = vec![geometry.mat(), geometry.prompt(), geometry.sidebar(), hand(A), hand(B)];
    parts.extend([A, B].map(|player| geometry.plate(player)));
    if !enlarged {
        parts.extend([geometry.inspector(), geometry.chart(), geometry.controls(), geometry.asking()]);
    }
    parts
}

fn zones(geometry: Geometry) -> Vec<Rect> {
    let piles = [Deck, Extra, Graveyard, Banished, FieldZone].map(|place| (place, 0));
    let rows = (0..5).flat_map(|index| [(MonsterZone, index), (SpellZone, index)]);
    let zones = piles.into_iter().chain(rows).flat_map(|(place, index)| [A, B].map(|side| Zone { side, place, index }));
    zones.map(|zone| geometry.zone_rect(zone)).chain([geometry.track()]).collect()
}

fn assert_apart_and_within(rects: &[Rect], bounds: Rect) {
    for (index, rect) in rects.iter().enumerate() {
        assert!(bounds.contains_rect(*rect), "{rect} is outside {bounds}");
        assert_eq!(rects[..index].iter().find(|other| other.intersects(*rect)), None, "{rect} in {bounds}");
    }
}

#[test]
fn the_screen_fills_a_window_of_any_shape_and_nothing_overlaps() {
    let spares = [(0.0, 0.0), (0.0, 80.0), (0.0, 304.0), (426.7, 0.0), (1280.0, 0.0), (0.0, 1555.6), (2560.0, 1440.0)];
    for (spare, enlarged) in spares.into_iter().flat_map(|spare| [(spare, false), (spare, true)]) {
        let mut canvas = Canvas { enlarged, ..Canvas::new(default()) };
        canvas.size = canvas.stage().size() + vec2(spare.0, spare.1);
        let geometry = Geometry::new(&canvas, A);
        let parts = parts(geometry, enlarged);
        assert_apart_and_within(&parts, canvas.window());
        assert_apart_and_within(&zones(geometry), geometry.mat());
        let used = parts.into_iter().reduce(Rect::union).unwrap();
        assert!(used.contains_rect(canvas.window().shrink(9.0)), "{used} leaves bars in {}", canvas.size);
    }
}

#[test]
fn a_dialog_covers_the_animations() {
    let mut player = Player::at(board(&[]));
    player.click("Options");
    let world = player.0.state_mut().as_mut().unwrap().world_mut();
    let mut preferences = world.resource_mut::<Preferences>();
    (preferences.speed, preferences.reduced_motion) = (Speed::Slow, true);
    world.resource_mut::<Playback>().notify("A banner".to_owned());
    player.0.step();
    let last = |words: &str| {
        let shapes = &player.0.output().shapes;
        shapes.iter().rposition(|it| matches!(&it.shape, Shape::Text(text) if text.galley.text() == words)).unwrap()
    };
    assert!(last("A banner") < last("Back to the duel"));
}
