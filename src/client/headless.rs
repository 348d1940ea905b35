//! The whole client with no window and no renderer, for benchmarks and tests.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiPrimaryContextPass, EguiUserTextures, egui};

use super::app::{CurrentLibrary, DuelSetup, Preferences, Screen, Speed, StartDuel};
use super::screens::play::headless::{DuelRequest, Reply, Session};
use super::screens::settings;
use super::ui::canvas::{Canvas, STAGE};
use super::ui::pictures::{self, Pictures};
use super::{Start, start};
use crate::duel::{Answer, Duel};
use crate::library::Library;

/// Every screen, at `first`. No picture is drawn.
pub(super) fn app(library: Library, ctx: egui::Context, first: Screen) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin))
        .insert_state(first)
        .add_message::<RequestRedraw>()
        .insert_resource(CurrentLibrary(Arc::new(library)))
        .insert_resource(Canvas::new(ctx))
        .init_resource::<Pictures>()
        .add_plugins((settings::keep, super::layers));
    app
}

pub struct Headless {
    app: App,
    ctx: egui::Context,
    /// Where the mouse is on the stage.
    pub pointer: (f32, f32),
}

impl Headless {
    /// At the menu. Pictures are drawn and cached as in the window.
    pub fn new(library: Library) -> Self {
        let ctx = egui::Context::default();
        let mut app = app(library, ctx.clone(), Screen::Loading);
        app.add_plugins(AssetPlugin::default()).init_asset::<Image>().init_resource::<EguiUserTextures>();
        app.add_plugins((start::plugin(Start::Menu), pictures::plugin));
        let mut headless = Self { app, ctx, pointer: (0.0, 0.0) };
        while *headless.app.world().resource::<State<Screen>>().get() == Screen::Loading {
            headless.frame();
        }
        headless
    }

    pub fn start(&mut self, setup: DuelSetup, is_animated: bool) {
        self.app.world_mut().resource_mut::<Preferences>().speed =
            if is_animated { Speed::Normal } else { Speed::Instant };
        self.app.world_mut().write_message(StartDuel(setup));
        self.frame();
    }

    /// Runs every system and panel once, and turns the panels into triangles.
    pub fn frame(&mut self) {
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(egui::Pos2::ZERO, STAGE)),
            events: vec![egui::Event::PointerMoved(self.pointer.into())],
            ..default()
        };
        self.app.update();
        let world = self.app.world_mut();
        let mut output = self.ctx.run_ui(input, |_| world.run_schedule(EguiPrimaryContextPass));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, output.pixels_per_point));
    }

    pub fn duel(&self) -> Option<&Duel> {
        self.app.world().get_resource::<Session>().map(Session::duel)
    }

    /// Whether the duel waits for a person, or is over.
    pub fn is_at_rest(&self) -> bool {
        self.app.world().get_resource::<Session>().is_none_or(Session::is_at_rest)
    }

    /// Answers for the person who is asked.
    pub fn answer(&mut self, answer: Answer) {
        let asking = self.app.world().get_resource::<Session>().and_then(Session::asking);
        let request = asking.map(|prompt| DuelRequest::Reply { prompt, reply: Reply::Answer(answer) });
        self.app.world_mut().write_message_batch(request);
    }
}
