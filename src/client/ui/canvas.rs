//! The one coordinate system of sprites and panels: egui's points, scaled so that 1280 by 720 fits in the window.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, RequestRedraw, WindowEvent};
use bevy_egui::egui::{self, Pos2, Rect, vec2};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet, PrimaryEguiContext};

use super::theme;
use crate::client::app::{Overlay, Preferences, Screen};

/// The least room that a screen has.
pub const STAGE: egui::Vec2 = vec2(1280.0, 720.0);
const ENLARGED_STAGE: egui::Vec2 = vec2(1024.0, 576.0);

/// Frames drawn after the last input, in which messages and state changes work their way to the screen.
const SETTLING_FRAMES: u8 = 3;

#[derive(Resource, Clone)]
pub struct Canvas {
    pub ctx: egui::Context,
    /// The whole window, in points. It is never smaller than the stage.
    pub size: egui::Vec2,
    pub pixels_per_point: f32,
    /// For a presentation: the stage has fewer points, so that all on it is larger.
    pub enlarged: bool,
}

impl Canvas {
    pub fn new(ctx: egui::Context) -> Self {
        theme::install(&ctx);
        Self { ctx, size: STAGE, pixels_per_point: 1.0, enlarged: false }
    }

    pub fn window(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size)
    }

    fn stage_size(&self) -> egui::Vec2 {
        if self.enlarged { ENLARGED_STAGE } else { STAGE }
    }

    /// The 1280 by 720 points in the middle of the window.
    pub fn stage(&self) -> Rect {
        Rect::from_min_size(((self.size - self.stage_size()) / 2.0).floor().to_pos2(), self.stage_size())
    }

    /// A `Ui` that fills `rect`, above the sprites and below every `egui::Area`.
    pub fn ui(&self, name: &'static str, rect: Rect) -> egui::Ui {
        let builder = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(rect);
        let mut ui = egui::Ui::new(self.ctx.clone(), name.into(), builder);
        ui.set_clip_rect(self.window());
        ui
    }
}

/// Where a sprite goes to appear at `point`.
pub fn to_world(point: Pos2, depth: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, depth)
}

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::to_bevy(theme::BACKDROP)))
        .add_systems(PreStartup, spawn_camera.before(bevy_egui::EguiStartupSet::InitContexts))
        .add_systems(PreUpdate, fit_to_window.before(EguiPreUpdateSet::InitContexts))
        .add_systems(
            PreUpdate,
            drop_repeated_modifiers.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(Update, settle);
}

fn spawn_camera(mut commands: Commands, mut settings: ResMut<bevy_egui::EguiGlobalSettings>) {
    settings.auto_create_primary_context = false;
    let mut context = EguiContext::default();
    commands.insert_resource(Canvas::new(context.get_mut().clone()));
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None, DebandDither::Disabled, context, PrimaryEguiContext));
}

fn fit_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    camera: Single<(&mut Projection, &mut Transform), With<Camera2d>>,
    (preferences, overlay): (Res<Preferences>, Res<Overlay>),
    mut canvas: ResMut<Canvas>,
) {
    if canvas.enlarged && overlay.is_a_page() {
        canvas.enlarged = false;
    }
    let stage = canvas.stage_size();
    let fitting = (window.width() / stage.x).min(window.height() / stage.y).max(0.25);
    let zoom = if canvas.enlarged { fitting } else { preferences.scale.limit(fitting) };
    let size = (vec2(window.width(), window.height()) / zoom).max(stage);
    let pixels_per_point = zoom * window.scale_factor();
    if canvas.is_added() || size != canvas.size || pixels_per_point != canvas.pixels_per_point {
        (canvas.size, canvas.pixels_per_point) = (size, pixels_per_point);
        canvas.ctx.set_zoom_factor(zoom);
        let (mut projection, mut transform) = camera.into_inner();
        transform.translation = to_world(canvas.window().center(), 0.0);
        if let Projection::Orthographic(projection) = &mut *projection {
            projection.scale = zoom.recip();
        }
    }
}

/// bevy_egui reports the modifier keys in every frame, and egui answers any event by asking for another frame.
fn drop_repeated_modifiers(mut input: Single<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    input.0.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *held, *now) != *now,
        _ => true,
    });
}

/// The window sleeps unless something asks for a frame.
fn settle(
    mut input: MessageReader<WindowEvent>,
    screen: Res<State<Screen>>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut frames_left: Local<u8>,
) {
    let acted = input.read().filter(|event| !matches!(event, WindowEvent::CursorMoved(_))).count() > 0;
    if acted || screen.is_changed() || *screen.get() == Screen::Loading {
        *frames_left = SETTLING_FRAMES;
    }
    if *frames_left > 0 {
        *frames_left -= 1;
        redraw.write(RequestRedraw);
    }
}
