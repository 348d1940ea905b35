//! bevy_egui as the window sets it up, with no display and no renderer.

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::window::{PrimaryWindow, WindowEvent};
use bevy_egui::{EguiContext, EguiManagedTextures, EguiPrimaryContextPass, egui};

use super::*;

/// What is drawn, and the input that it was last drawn with.
#[derive(Resource, Default)]
struct Panel {
    text: &'static str,
    events: Vec<egui::Event>,
    modifiers: egui::Modifiers,
}

fn draw(mut context: Single<&mut EguiContext>, mut panel: ResMut<Panel>) {
    let ctx = context.get_mut();
    ctx.debug_painter().debug_text(egui::Pos2::ZERO, egui::Align2::LEFT_TOP, egui::Color32::WHITE, panel.text);
    (panel.events, panel.modifiers) = ctx.input(|input| (input.events.clone(), input.modifiers));
}

fn app() -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), InputPlugin, WindowPlugin::default()))
        .init_asset::<Image>()
        .init_asset::<Shader>()
        .add_plugins(egui_plugin)
        .init_resource::<Panel>()
        .add_systems(EguiPrimaryContextPass, draw);
    app.world_mut().spawn(Camera2d);
    app
}

#[test]
fn new_letters_reach_the_renderer_in_the_frame_that_shows_them() {
    let mut app = app();
    (0..3).for_each(|_| app.update());
    for text in ["Back", "Space Typhoon"] {
        app.world_mut().resource_mut::<Messages<AssetEvent<Image>>>().clear();
        app.world_mut().resource_mut::<Panel>().text = text;
        app.update();
        let font = app.world().resource::<EguiManagedTextures>().values().next().unwrap().handle.id();
        let mut events = app.world_mut().resource_mut::<Messages<AssetEvent<Image>>>();
        assert!(events.drain().any(|event| event.is_modified(font) || event.is_added(font)), "{text}");
    }
}

/// Bevy picks some order for systems that have none, so the test above could pass by luck.
#[test]
fn the_textures_events_cannot_be_sent_before_egui_has_changed_them() {
    let mut app = app();
    app.configure_sets(PostUpdate, AssetEventSystems.before(EguiPostUpdateSet::PostProcessOutput));
    let built = app.world_mut().schedule_scope(PostUpdate, |world, schedule| schedule.initialize(world).map(drop));
    assert!(format!("{built:?}").contains("Cycle"), "{built:?}");
}

/// Presses the keys in turn and lets them go, all within one frame.
fn strike(app: &mut App, chords: &[&[Key]]) {
    let window = app.world_mut().query_filtered::<Entity, With<PrimaryWindow>>().single(app.world()).unwrap();
    for chord in chords {
        let down = chord.iter().map(|key| (key, ButtonState::Pressed));
        for (key, state) in down.chain(chord.iter().rev().map(|key| (key, ButtonState::Released))) {
            let (logical_key, key_code) = (key.clone(), KeyCode::Fn);
            let input = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            app.world_mut().write_message(WindowEvent::KeyboardInput(input.clone()));
            app.world_mut().write_message(input);
        }
    }
    app.update();
}

#[test]
fn keys_that_come_and_go_within_a_frame_keep_their_own_modifiers() {
    let mut app = app();
    (0..3).for_each(|_| app.update());
    let letter = |letter: &str| Key::Character(letter.into());
    strike(&mut app, &[&[letter("a")], &[Key::Control, letter("z")], &[letter("b")], &[Key::Shift, Key::Tab]]);
    let panel = app.world().resource::<Panel>();
    let told = panel.events.iter().filter_map(|event| match event {
        egui::Event::Text(text) => Some(format!("typed {text}")),
        egui::Event::Key { key, pressed: true, modifiers, .. } if modifiers.ctrl => Some(format!("Ctrl+{key:?}")),
        egui::Event::Key { key, pressed: true, modifiers, .. } if modifiers.shift => Some(format!("Shift+{key:?}")),
        _ => None,
    });
    assert_eq!(told.collect::<Vec<_>>(), ["typed a", "Ctrl+Z", "typed b", "Shift+Tab"]);
    assert!(panel.modifiers.shift);
    app.update();
    assert!(app.world().resource::<Panel>().modifiers.is_none());
}
