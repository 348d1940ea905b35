//! Clicks, drags and presses keys at random on every screen, and then has to find its way back to the main menu.
//!
//! `MONKEY_SEED` and `MONKEY_ACTS` give another run, or a longer one.

mod tours;

use bevy::prelude::*;
use bevy_egui::egui::accesskit::Role;
use bevy_egui::egui::{self, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::app::{Preferences, Screen, Speed};
use super::fuzz::setting;
use super::harness::harness;
use super::headless;
use super::screens::play::headless::{Pose, Session};
use super::ui::canvas::STAGE;
use crate::dice::Dice;

use crate::library::{Library, Sources};

const KEYS: [Key; 9] =
    [Key::Escape, Key::Space, Key::Enter, Key::Delete, Key::ArrowLeft, Key::ArrowRight, Key::F1, Key::H, Key::Z];
/// The ways out, those of the innermost dialogs first.
const EXITS: [&str; 14] = [
    "Dismiss",
    "Leave",
    "Discard",
    "Don't save",
    "Leave to the menu",
    "Back to the editor",
    "Back to the studio",
    "Menu",
    "‹  Menu",
    "‹  Back",
    "Leave the match",
    "Options",
    "Close",
    "Back",
];

struct Monkey {
    window: Harness<'static, Option<App>>,
    dice: Dice,
    _data: tempfile::TempDir,
}

impl Monkey {
    /// Monkeys of different numbers act differently.
    fn new(number: u64) -> Self {
        let data = tempfile::tempdir().unwrap();
        let library = Library::open(&Sources { data_dir: Some(data.path().into()), ..default() }).unwrap();

        let window = harness(0.25, move |ctx| headless::app(library.clone(), ctx, Screen::Menu));
        let mut monkey = Self { window, dice: Dice::new(setting("MONKEY_SEED", 1) * 100 + number, 0), _data: data };
        monkey.window.run_steps(2);
        monkey.wait();
        monkey
    }

    fn app(&mut self) -> &mut App {
        self.window.state_mut().as_mut().unwrap()
    }

    fn wait(&mut self) {
        self.app().world_mut().resource_mut::<Preferences>().speed = Speed::Instant;
        self.window.step();
        for _ in 0..60 {
            self.app().update();
            if self.app().world().get_resource::<Session>().is_none_or(Session::is_at_rest) {
                break;
            }
        }
        self.window.run_steps(2);
        // A file dialog leads out of the test's folder, so nothing is chosen in one.
        let is_browsing = |window: &Harness<Option<App>>| window.query_all_by_label_contains("🚫").next().is_some();
        if is_browsing(&self.window) {
            self.window.query_all_by_label_contains("🚫").last().unwrap().click();
            self.window.run_steps(3);
            assert!(!is_browsing(&self.window), "the file dialog stays open");
        }
    }

    /// Says whether there is such a button.
    fn click(&mut self, label: &str) -> bool {
        let is_found = self.window.query_all_by_label(label).last().map(|node| node.click()).is_some();
        if is_found {
            self.wait();
        }
        is_found
    }

    fn somewhere(&mut self) -> Pos2 {
        let world = self.app().world_mut();
        let cards: Vec<_> = world.query::<&Pose>().iter(world).filter(|it| !it.buried).map(|it| it.center).collect();
        let [x, y, chance] = [(); 3].map(|()| self.dice.below(100) as f32 / 100.0);
        self.dice.pick(&cards).copied().filter(|_| chance < 0.7).unwrap_or(egui::pos2(x * STAGE.x, y * STAGE.y))
    }

    fn stroke(&mut self, from: Pos2, to: Pos2, button: PointerButton) {
        for (pos, pressed) in [(from, true), (to, false)] {
            self.window.hover_at(pos);
            self.window.event(egui::Event::PointerButton { pos, button, pressed, modifiers: default() });
        }
    }

    fn act(&mut self) {
        let (here, there) = (self.somewhere(), self.somewhere());
        match self.dice.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 3, 4]).unwrap() {
            0 => {
                let roles = [Role::Button, Role::RadioButton, Role::CheckBox, Role::ComboBox];
                let nodes = roles.into_iter().flat_map(|role| self.window.query_all_by_role(role));
                // Leaving is tried at the end.
                let stays = |label: String| !label.starts_with('‹') && label != "Leave to the menu";
                let buttons = nodes.filter(|node| node.accesskit_node().label().is_none_or(stays));
                let places: Vec<_> = buttons.map(|node| node.rect().center()).collect();
                let place = self.dice.pick(&places).copied().unwrap_or(here);
                self.stroke(place, place, PointerButton::Primary);
            }
            1 => self.stroke(here, here, PointerButton::Primary),
            2 => self.stroke(here, there, PointerButton::Primary),
            3 => self.stroke(here, here, PointerButton::Secondary),
            // An edit to the name of a folder could lead out of the test's own.
            _ if self.window.ctx.egui_wants_keyboard_input() => self.window.key_press(Key::Escape),
            _ => {
                let modifiers = *self.dice.pick(&[Modifiers::NONE, Modifiers::SHIFT, Modifiers::COMMAND]).unwrap();
                self.window.key_press_modifiers(modifiers, *self.dice.pick(&KEYS).unwrap());
            }
        }
        self.wait();
    }

    fn is_home(&self) -> bool {
        ["Board editor", "Quit"].iter().all(|label| self.window.query_all_by_label(label).next().is_some())
    }

    fn sees(&self, words: &str) -> bool {
        self.window.query_all_by_label_contains(words).next().is_some()
    }

    fn screen(&mut self) -> Screen {
        *self.app().world().resource::<State<Screen>>().get()
    }

    fn escape(&mut self) {
        self.window.key_press(Key::Escape);
        self.wait();
    }

    /// Goes to a main menu that still answers a click, or else gives the buttons of the dead end.
    fn go_home(&mut self) -> Result<(), Vec<String>> {
        for round in 0..30 {
            if self.is_home() && self.click("Keys") && self.sees("On the timeline") {
                self.escape();
                return Ok(());
            }
            // What is clicked may lie under a dialog, which Escape closes.
            if round % 5 == 4 || !EXITS.iter().any(|label| self.click(label)) {
                self.escape();
            }
        }
        Err(self.window.query_all_by_role(Role::Button).filter_map(|node| node.accesskit_node().label()).collect())
    }
}
