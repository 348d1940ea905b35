//! The way to every screen and page, on each of which the monkey is let loose.

use bevy::prelude::*;
use bevy_egui::egui::accesskit::Role;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_kittest::kittest::{NodeT, Queryable};

use super::Monkey;
use crate::client::app::Screen;
use crate::client::fuzz::setting;
use crate::client::screens::menu::Toss;
use crate::client::ui::canvas::Canvas;

/// What to click from the main menu, and words that show that the monkey has arrived.
type Tour = (&'static [&'static str], &'static str);

/// Stands among a tour's clicks for calling the coin, and winning.
const WIN_THE_TOSS: &str = "Heads";

/// A new screen does not compile until it has a tour.
fn tours(screen: Screen) -> &'static [Tour] {
    match screen {
        // Neither is part of an app without a window. One has no controls, and the other only Quit.
        Screen::Loading | Screen::Failure => &[],
        Screen::Menu => &[
            (&["Duel"], "New duel"),
            (&["Duel", "Change deck"], "Choose a deck: "),
            (&["Duel", "Toss the coin"], "Call it"),
            (&["Learn"], "Reach a goal"),
            (&["Learn", "Rulings"], "Watch a hard case"),
            (&["Learn", "Rulings", "Compare with Modern"], "Close"),
            (&["Duel", "Watch", "Begin", "Options", "Leave to the menu", "Leave", "Replays"], "Delete"),
            (&["Rulesets"], "Flip any switch"),
            (&["Settings"], "Restore the defaults"),
            (&["Keys"], "On the timeline"),
        ],
        Screen::Builder => &[(&["Decks"], "Paste a deck"), (&["Decks", "All decks", "Blackwing"], "Legal and ready")],
        Screen::Editor => {
            &[(&["Board editor"], "Swap the sides"), (&["Board editor", "Open"], "Start from a scenario")]
        }
        Screen::Studio => &[
            (&["Studio"], "Make your first card"),
            (&["Studio", "A Monster"], "Passcode"),
            (&["Studio", "A Monster", "Abilities", "When it is Summoned"], "+ Cost"),
            (&["Studio", "A Spell", "Picture"], "Choose a picture"),
            (&["Studio", "A Monster", "Layout"], "Add a layer"),
            (&["Studio", "A Trap", "Gallery"], "The whole set"),
            (&["Studio", "A Monster", "Export"], "Save a PDF"),
        ],
        Screen::Duel => &[
            (&["Duel", "Toss the coin", WIN_THE_TOSS, "Go first"], "Options"),
            (&["Duel", "Hidden hands", "Toss the coin", WIN_THE_TOSS, "Go first"], "Options"),
            (&["Duel", "Watch", "Begin"], "Options"),
            (&["Learn", "Start"], "Options"),
            (&["Learn", "Rulings", "Watch"], "Options"),
            (&["Board editor", "Play"], "Options"),
            (&["Studio", "A Monster", "Try it"], "Back to the studio"),
        ],
        Screen::Siding => &[(
            &[
                "Duel",
                "Match",
                "Toss the coin",
                WIN_THE_TOSS,
                "Go first",
                "Options",
                "Surrender",
                "Surrender",
                "Next duel",
            ],
            "Leave the match",
        )],
    }
}

impl Monkey {
    /// Skips a click that is not on offer, such as a question that was not asked.
    fn follow(&mut self, clicks: &[&str]) {
        for &label in clicks {
            let seed = self.dice.seed();
            self.app().world_mut().resource_mut::<Toss>().fix(seed);
            if self.click(label) && label == WIN_THE_TOSS {
                self.window.run_steps(8);
            }
        }
        self.wait();
    }
}

fn roam(screen: Screen) {
    for (number, (clicks, landmark)) in (0..).zip(tours(screen)) {
        let mut monkey = Monkey::new(number);
        monkey.follow(clicks);
        assert_eq!((monkey.screen(), monkey.sees(landmark)), (screen, true), "{clicks:?} does not lead to {landmark}");
        for _ in 0..setting("MONKEY_ACTS", 10) {
            if monkey.is_home() {
                monkey.follow(clicks);
            }
            monkey.act();
        }
        assert_eq!(monkey.go_home(), Ok(()), "a dead end after {clicks:?}");
    }
}

#[test]
fn in_the_menus() {
    roam(Screen::Menu);
}

#[test]
fn in_the_editors() {
    [Screen::Builder, Screen::Editor, Screen::Studio].into_iter().for_each(roam);
}

#[test]
fn in_duels() {
    [Screen::Duel, Screen::Siding].into_iter().for_each(roam);
}

#[test]
fn every_entry_of_the_main_menu_has_a_tour() {
    let screens = [Screen::Menu, Screen::Builder, Screen::Editor, Screen::Studio];
    let toured: Vec<_> = screens.into_iter().flat_map(tours).flat_map(|(clicks, _)| clicks.iter().copied()).collect();
    let monkey = Monkey::new(0);
    let entries = monkey.window.query_all_by_role(Role::Button).filter_map(|node| node.accesskit_node().label());
    assert_eq!(entries.filter(|entry| !toured.contains(&entry.as_str())).collect::<Vec<_>>(), ["Quit"]);
}

#[test]
fn a_dialog_that_cannot_be_closed_is_found_to_be_a_dead_end() {
    let mut monkey = Monkey::new(0);
    monkey.follow(&["Replays"]);
    let trap = |canvas: Res<Canvas>| _ = egui::Modal::new("trap".into()).show(&canvas.ctx, |ui| ui.button("Stuck"));
    monkey.app().add_systems(EguiPrimaryContextPass, trap);
    monkey.wait();
    assert!(monkey.go_home().unwrap_err().contains(&"Stuck".to_owned()));
}
