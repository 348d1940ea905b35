//! Runs a headless app's panels under a simulated mouse, for tests.

use bevy::prelude::App;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_kittest::Harness;

use super::ui::canvas::STAGE;

/// Each step is one frame of `seconds`. The first only builds the app.
pub fn harness(seconds: f32, build: impl Fn(egui::Context) -> App + 'static) -> Harness<'static, Option<App>> {
    let frame = move |ui: &mut egui::Ui, app: &mut Option<App>| match app {
        // The theme's fonts arrive with the next pass.
        None => *app = Some(build(ui.ctx().clone())),
        Some(app) => {
            app.update();
            app.world_mut().run_schedule(EguiPrimaryContextPass);
        }
    };
    Harness::builder().with_size(STAGE).with_step_dt(seconds).build_ui_state(frame, None)
}
