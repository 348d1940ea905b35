//! Where things lie in windows of any shape, and what covers what.

use bevy_egui::egui::{Rect, Shape, vec2};

use super::super::components::MatZone;
use super::super::cues::Playback;
use super::super::geometry::{Geometry, card_size};
use super::*;
use crate::card::Place::*;
use crate::duel::PlayerId::{A, B};

/// Every panel, the mat, and each hand with from 1 to 15 cards in it.
fn parts(geometry: Geometry, enlarged: bool) -> Vec<Rect> {
    let hand = |side| {
        let zone = MatZone { side, place: Hand, index: 0 };
        let size = card_size(geometry.card_width(zone, 15));
        let card = |rank| Rect::from_center_size(geometry.card_center(zone, rank, 15), size);
        card(0).union(card(14)).union(geometry.zone_rect(zone))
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
    let zones =
        piles.into_iter().chain(rows).flat_map(|(place, index)| [A, B].map(|side| MatZone { side, place, index }));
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

#[test]
fn the_wheel_scrolls_the_text_of_the_card_under_the_pointer() {
    let mut player = Player::at(board(&[(A, Hand, "The First Sarcophagus")]));
    player.0.hover_at(player.place_of("The First Sarcophagus"));
    player.wait();
    let top = |player: &Player| player.0.get_by_label("TEXT").rect().top();
    let before = top(&player);
    let (unit, delta, phase) = (egui::MouseWheelUnit::Point, vec2(0.0, -100.0), egui::TouchPhase::Move);
    player.0.event(egui::Event::MouseWheel { unit, delta, phase, modifiers: default() });
    player.0.run_steps(12);
    assert!(top(&player) < before - 50.0);
}

#[test]
fn a_link_in_a_pile_comes_to_its_top_and_is_shown_to_whoever_may_chain() {
    let graveyard = ["Treeborn Frog", "Plain Ox", "Great Ox"].map(|name| (B, Graveyard, name));
    let mut player = Player::at(board(&[&graveyard[..], &[(A, SpellZone, "Pinprick")]].concat()));
    player.click("End turn");
    // The pointer stays off the prompt's tiles, each of which would show its own card.
    player.0.get_by_label("Activate the effect of Treeborn Frog").click_accesskit();
    player.wait();
    let mut poses = player.world().try_query::<(&ShownCard, &Pose)>().unwrap();
    let pile = poses.iter(player.world()).filter(|(card, pose)| card.spot.place == Graveyard && !pose.buried);
    assert_eq!(pile.max_by(|a, b| a.1.depth.total_cmp(&b.1.depth)).unwrap().0.def, Some(def("Treeborn Frog")));
    assert!(player.sees("Player A may chain"));
    assert!(player.sees("Level 1 WATER"));
}
