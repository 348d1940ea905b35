//! Draws the mat, the zones and the cards as sprites.

use bevy::prelude::*;
use bevy_egui::egui::{Color32, Pos2, Vec2 as Size};

use super::components::{CardCount, CardRole, InZone, MatZone, ShownCard};
use super::geometry::{CARD_WIDTH, Geometry, card_size};
use super::motion::{self, Journey, Pose};
use super::shown::Shown;
use super::states::{Asked, PickKind};
use super::{DuelSystems, OnTable};
use crate::card::Place;
use crate::client::ui::canvas::{Canvas, to_world};
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::surfaces::GLOW_SCALE;
use crate::client::ui::theme;

const GLOW_WIDTH: f32 = 96.0;
/// How much of a Set card's width its picture takes, for a viewer who knows it.
const PEEK: f32 = 44.0 / CARD_WIDTH;
const DIMMED: Color32 = Color32::from_gray(120);
const SHADED: Color32 = Color32::from_gray(165);

#[derive(Component)]
#[require(OnTable, Sprite)]
struct MatSprite;

/// The child sprites of a card.
#[derive(Component)]
struct Layers {
    glow: Entity,
    peek: Entity,
}

/// How the open question makes a card look.
#[derive(Component, Clone, Copy)]
struct Light {
    glow: Option<Color32>,
    tint: Color32,
}

impl Default for Light {
    fn default() -> Self {
        Self { glow: None, tint: Color32::WHITE }
    }
}

type Drawn<'a> = (&'a mut Sprite, &'a mut Transform, &'a mut Visibility);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (add_sprites, light_cards.run_if(on_message::<StateTransitionEvent<Asked>>), draw_mat, draw_cards)
            .chain()
            .in_set(DuelSystems::Animate)
            .after(motion::move_cards),
    );
}

fn add_sprites(
    mut commands: Commands,
    cards: Query<Entity, Added<ShownCard>>,
    zones: Query<(Entity, &MatZone), Added<MatZone>>,
    mat: Query<(), With<MatSprite>>,
) {
    let hidden = || (Sprite::default(), Visibility::Hidden);
    if mat.is_empty() {
        commands.spawn((MatSprite, hidden()));
    }
    for (entity, _) in zones.iter().filter(|(_, zone)| !matches!(zone.place, Place::Hand | Place::Material)) {
        commands.entity(entity).insert(hidden());
    }
    for card in &cards {
        let [glow, peek] = [(); 2].map(|()| commands.spawn((hidden(), ChildOf(card))).id());
        commands.entity(card).insert((hidden(), Layers { glow, peek }, Light::default()));
    }
}

/// Shows `image` at `size`, or hides the sprite if there is none.
fn dress(
    drawn: (Mut<Sprite>, Mut<Transform>, Mut<Visibility>),
    image: Option<Handle<Image>>,
    size: Size,
    tint: Color32,
    at: Transform,
) {
    let (mut sprite, mut transform, mut visibility) = drawn;
    visibility.set_if_neq(if image.is_some() { Visibility::Inherited } else { Visibility::Hidden });
    let (image, size, color) = (image.unwrap_or_default(), Some(Vec2::new(size.x, size.y)), theme::to_bevy(tint));
    if (&sprite.image, sprite.custom_size, sprite.color) != (&image, size, color) {
        (sprite.image, sprite.custom_size, sprite.color) = (image, size, color);
    }
    transform.set_if_neq(at);
}

fn image(pictures: &mut Pictures, picture: Picture, width: f32) -> Option<Handle<Image>> {
    pictures.get(picture, width).map(|texture| texture.image.clone())
}

/// Puts a sprite's corner on a whole pixel, which keeps its picture sharp.
fn snapped(center: Pos2, size: Size, canvas: &Canvas) -> Pos2 {
    ((center - size / 2.0) * canvas.pixels_per_point).round() / canvas.pixels_per_point + size / 2.0
}

fn draw_mat(
    (canvas, shown): (Res<Canvas>, Res<Shown>),
    mut pictures: ResMut<Pictures>,
    mat: Single<Drawn, With<MatSprite>>,
    mut zones: Query<(&MatZone, Drawn), Without<MatSprite>>,
) {
    let geometry = Geometry::new(&canvas, shown.near);
    let at = |center, depth| Transform::from_translation(to_world(center, depth));
    let (mat, rect) = (mat.into_inner(), geometry.mat());
    // While the window is resized, the last picture is stretched.
    let last = (*mat.2 != Visibility::Hidden).then(|| mat.0.image.clone());
    let cloth = image(&mut pictures, Picture::mat(shown.near, rect.size()), rect.width()).or(last);
    dress(mat, cloth, rect.size(), Color32::WHITE, at(rect.center(), 0.0));
    for (&zone, drawn) in &mut zones {
        let rect = geometry.zone_rect(zone);
        let tint = theme::mix(Color32::WHITE, theme::accent(zone.side), 0.7);
        let outline = image(&mut pictures, Picture::Zone, rect.width());
        dress(drawn, outline, rect.size(), tint, at(snapped(rect.center(), rect.size(), &canvas), 1.0));
    }
}

fn glow_color(role: CardRole) -> Option<Color32> {
    match role {
        CardRole::Usable => Some(theme::GOLD),
        CardRole::Turnable => Some(theme::GOLD.gamma_multiply(0.22)),
        CardRole::Pickable => Some(theme::GOOD),
        CardRole::Picked => Some(Color32::WHITE),
        CardRole::Idle | CardRole::Barred => None,
    }
}

/// The cards light up as a question is entered, and go out as it is left.
fn light_cards(
    (shown, asked): (Res<Shown>, Res<State<Asked>>),
    mut cards: Query<(&CardRole, &InZone, &mut Light)>,
    zones: Query<(&MatZone, &CardCount)>,
) {
    let Some(prompt) = shown.prompt_in(**asked) else {
        return cards.iter_mut().for_each(|(.., mut light)| *light = Light::default());
    };
    let picking = **asked == Asked::Pick(PickKind::Cards) && !prompt.answers.is_empty();
    let lit: Vec<_> = cards.iter().filter_map(|(&role, in_zone, _)| Some((in_zone.zone, glow_color(role)?))).collect();
    let glow_in = |zone| lit.iter().find(|(lit, _)| *lit == zone).map(|&(_, glow)| glow);
    for (&role, in_zone, mut light) in &mut cards {
        let Ok((zone, count)) = zones.get(in_zone.zone) else { continue };
        // A pile's top card glows for all that it covers.
        let glow = match zone.is_pile() {
            true => glow_in(in_zone.zone).filter(|_| in_zone.rank + 1 == count.0),
            false => glow_color(role),
        };
        let tint = match glow {
            None if picking => DIMMED,
            // In a hand it would seem to share its neighbours' glow.
            None if zone.place == Place::Hand && glow_in(in_zone.zone).is_some() => SHADED,
            _ => Color32::WHITE,
        };
        *light = Light { glow, tint };
    }
}

fn draw_cards(
    canvas: Res<Canvas>,
    mut pictures: ResMut<Pictures>,
    cards: Query<(Entity, &Pose, &Journey, &Light, &Layers)>,
    mut sprites: Query<Drawn>,
) {
    for (entity, pose, journey, &Light { glow, tint }, layers) in &cards {
        let width = journey.to.width;
        // The face that it is about to show is drawn ahead of time.
        if journey.to.face != pose.face {
            pictures.get(Picture::of(journey.to.face), width);
        }
        let mut faces = [Picture::of(pose.face), Picture::Back].into_iter().filter(|_| !pose.buried);
        let (mut face, mut size) = (None, card_size(pose.width));
        if let Some(texture) = faces.find_map(|picture| pictures.get(picture, width).cloned()) {
            size = texture.sharp_size(size, canvas.pixels_per_point);
            face = Some(texture.image);
        }
        let extent = if pose.is_sideways() { size.yx() } else { size };
        let mut at = Transform::from_translation(to_world(snapped(pose.center, extent, &canvas), pose.depth));
        at.rotate_z(pose.angle);
        at.scale.x = pose.squash;

        let peek = pose.peek.and_then(|def| image(&mut pictures, Picture::Art(def), (width * PEEK).round()));
        let halo = glow.and_then(|_| image(&mut pictures, Picture::Glow, GLOW_WIDTH));
        let upright = Transform::from_xyz(0.0, 0.0, 0.1).with_rotation(Quat::from_rotation_z(-pose.angle));
        let layers = [
            (entity, face, size, tint, at),
            (layers.peek, peek, Size::splat((pose.width * PEEK).round()), tint * Color32::from_gray(175), upright),
            (
                layers.glow,
                halo,
                size * Size::from(GLOW_SCALE),
                glow.unwrap_or_default(),
                Transform::from_xyz(0.0, 0.0, -0.2),
            ),
        ];
        for (entity, image, size, tint, at) in layers {
            if let Ok(drawn) = sprites.get_mut(entity) {
                dress(drawn, image, size, tint, at);
            }
        }
    }
}
