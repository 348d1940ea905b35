//! Opens the window, or says why it cannot be opened.

use std::panic::{self, AssertUnwindSafe};
use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::PipelineCache;
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy::window::WindowResizeConstraints;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};

use super::app::WindowSize;
use super::ui::job;

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ClientError {
    #[error("cannot open a window: there is no display ({0})")]
    NoDisplay(String),
    #[error("cannot open a window: no graphics adapter was found. It needs a Vulkan, Metal or DirectX 12 driver.")]
    NoAdapter,
    #[error("cannot open a window: {0}")]
    Platform(String),
    #[error("the window stopped after a graphics error")]
    Stopped,
}

/// Adds Bevy's and egui's plugins.
pub(super) fn open(app: &mut App, size: WindowSize) -> Result<(), ClientError> {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(all(unix, not(target_os = "macos")))
        && !["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
    {
        return Err(ClientError::NoDisplay("neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned()));
    }

    let (size, least) = (size.within_limits(), WindowSize::LEAST);
    let window = Window {
        title: "Spellspeed".to_owned(),
        name: Some("spellspeed".to_owned()),
        resolution: (size.0, size.1).into(),
        resize_constraints: WindowResizeConstraints {
            min_width: least.0 as f32,
            min_height: least.1 as f32,
            ..default()
        },
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::ERROR, filter: "wgpu_hal=off".to_owned(), ..default() })
        // A window that sleeps between inputs has to show a frame as soon as it has made it.
        .disable::<PipelinedRenderingPlugin>();

    // Bevy reports a missing display or adapter only by panicking while its plugins are built.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(AssertUnwindSafe(|| {
        app.add_plugins(plugins);
    }));
    panic::set_hook(hook);
    if let Err(payload) = built {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        return Err(match text.unwrap_or("the graphics system did not start") {
            text if text.contains("GPU") => ClientError::NoAdapter,
            text if text.contains("event loop") => ClientError::NoDisplay("it cannot be reached".to_owned()),
            text => ClientError::Platform(text.to_owned()),
        });
    }

    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .add_plugins((egui_plugin, job::plugin));
    app.sub_app_mut(RenderApp).add_systems(Render, stay_awake_for_shaders.in_set(RenderSystems::Cleanup));
    Ok(())
}

/// Nothing shows until its shaders have been compiled, which takes other threads some frames.
fn stay_awake_for_shaders(pipelines: Res<PipelineCache>, mut were_waiting: Local<bool>) {
    let are_waiting = pipelines.waiting_pipelines().next().is_some();
    if std::mem::replace(&mut *were_waiting, are_waiting) || are_waiting {
        job::wake_the_window();
    }
}

fn egui_plugin(app: &mut App) {
    app.add_plugins((EguiPlugin { bindless_mode_array_size: None }, super::keyboard::plugin));
    // The renderer takes only the textures whose events have been sent. If those went first, new letters and pictures
    // would be missing from the frame that first shows them, and stay so while the window sleeps.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
}

#[cfg(test)]
mod tests;
