//! Gives each key and click the modifier keys that were held for it. bevy_egui gives all of a frame's input those that
//! are held at its end, so that a quick Ctrl+Z would type a "z".

use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::input::{ModifierKeysState, write_keyboard_input_messages_system};
use bevy_egui::{EguiGlobalSettings, EguiInputSet, EguiPreUpdateSet};

/// This frame's keys, each with its modifiers.
#[derive(Resource, Default)]
struct Strokes(Vec<(KeyboardInput, ModifierKeysState)>);

pub fn plugin(app: &mut App) {
    let systems = &mut app.world_mut().resource_mut::<EguiGlobalSettings>().into_inner().input_system_settings;
    systems.run_write_modifiers_keys_state_system = false;
    systems.run_write_keyboard_input_messages_system = false;
    app.init_resource::<Strokes>().add_systems(
        PreUpdate,
        (follow_modifiers.in_set(EguiInputSet::InitReading), send_strokes.in_set(EguiInputSet::ReadBevyMessages))
            .in_set(EguiPreUpdateSet::ProcessInput),
    );
}

/// The frame as a whole gets the modifiers of its last key or click, and the next one those that are then held.
fn follow_modifiers(
    (mut events, mut focus_lost): (MessageReader<WindowEvent>, MessageReader<KeyboardFocusLost>),
    (mut strokes, mut of_the_frame): (ResMut<Strokes>, ResMut<ModifierKeysState>),
    mut held: Local<ModifierKeysState>,
) {
    if focus_lost.read().count() > 0 {
        *held = default();
    }
    let mut last_used = None;
    for event in events.read() {
        match event {
            WindowEvent::KeyboardInput(input) => {
                let is_down = input.state.is_pressed();
                match input.logical_key {
                    Key::Shift => held.shift = is_down,
                    Key::Control => held.ctrl = is_down,
                    Key::Alt => held.alt = is_down,
                    Key::Super | Key::Meta => held.win = is_down,
                    _ if is_down => last_used = Some(*held),
                    _ => {}
                }
                strokes.0.push((input.clone(), *held));
            }
            WindowEvent::MouseButtonInput(_) => last_used = Some(*held),
            _ => {}
        }
    }
    *of_the_frame = last_used.unwrap_or(*held);
}

/// Has bevy_egui translate the keys one at a time.
fn send_strokes(world: &mut World) -> Result {
    let of_the_frame = *world.resource::<ModifierKeysState>();
    for (input, modifiers) in std::mem::take(&mut world.resource_mut::<Strokes>().0) {
        world.resource_mut::<Messages<KeyboardInput>>().clear();
        world.write_message(input);
        *world.resource_mut::<ModifierKeysState>() = modifiers;
        world.run_system_cached(write_keyboard_input_messages_system)?;
    }
    world.resource_mut::<Messages<KeyboardInput>>().clear();
    *world.resource_mut::<ModifierKeysState>() = of_the_frame;
    Ok(())
}
