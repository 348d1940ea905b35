//! Try it: a duel on a board made for the chosen card, which leads back to the studio.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::vec2;

use super::abilities::Workbench;
use super::{Desk, Shell, fields, upkeep};
use crate::client::app::{CurrentLibrary, DuelSetup, ReturnTo, Rulebook, Screen, Seat, StartDuel};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::notices::Notices;
use crate::client::ui::{parts, theme, widgets};
use crate::duel::PlayerId;
use crate::files::FileError;
use crate::library::Library;
use crate::studio::builder::Subject;
use crate::studio::{Remark, Studio, Trial, plainly};

#[derive(Resource, Default)]
struct Choices {
    against_the_bot: bool,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Choices>()
        .init_resource::<Rulebook>()
        .add_systems(EguiPrimaryContextPass, show.after(Shell).run_if(in_state(Screen::Studio)));
}

/// Why the chosen card cannot be tried.
fn obstacle(studio: &Studio) -> Option<String> {
    let Some((index, card)) = studio.chosen().zip(studio.card()) else { return Some("Make a card first.".to_owned()) };
    let fault = studio.remarks(index).into_iter().find_map(|remark| match remark {
        Remark::Fault(cause) => Some(plainly(&cause)),
        Remark::Caution(_) => None,
    });
    let unplayable = (!card.is_playable()).then(|| "A card with only text is not playable.".to_owned());
    fault.or(unplayable).or_else(|| studio.file_faults().next().map(|_| "A file of the set cannot be read.".to_owned()))
}

fn show(
    mut commands: Commands,
    canvas: Res<Canvas>,
    (desk, mut rulebook): (Res<Desk>, ResMut<Rulebook>),
    mut choices: ResMut<Choices>,
) {
    let mut page = canvas.ui("studio trial", canvas.window());
    let rect = parts::place(&page, [1120.0, 12.0, 144.0, 40.0]);
    let mut ui = parts::row_within(&mut page, rect);
    ui.spacing_mut().item_spacing.x = 4.0;
    match obstacle(&desk.studio) {
        Some(why) => _ = widgets::refused(&mut ui, "Try it", vec2(110.0, 34.0), &why),
        None if widgets::primary(&mut ui, "Try it", theme::GOLD, vec2(110.0, 34.0)).clicked() => {
            commands.run_system_cached(establish);
        }
        None => {}
    }
    let more = widgets::icon_button(&mut ui, "mdi:chevron-down", "How to try it", true);
    fields::menu(&more, 220.0, |ui| {
        for (label, is_bot) in [("I play both sides", false), ("The bot is my opponent", true)] {
            if fields::entry(ui, label, choices.against_the_bot == is_bot).clicked() {
                choices.against_the_bot = is_bot;
            }
        }
        ui.separator();
        let mut picked = None;
        for (entry, rules) in rulebook.usable() {
            if fields::entry(ui, &format!("{} rules", rules.name), entry.key == rulebook.chosen).clicked() {
                picked = Some(entry.key.clone());
            }
        }
        rulebook.chosen = picked.unwrap_or_else(|| rulebook.chosen.clone());
    });
}

fn establish(mut commands: Commands, mut desk: ResMut<Desk>, mut notices: ResMut<Notices>) {
    match desk.studio.establish() {
        Ok(()) => {
            commands.run_system_cached(upkeep::publish);
            commands.run_system_cached(start);
        }
        Err(error) => notices.fail("It cannot be tried until it is saved", error),
    }
}

fn start(
    mut commands: Commands,
    (desk, library, bench): (Res<Desk>, Res<CurrentLibrary>, Res<Workbench>),
    (choices, rulebook): (Res<Choices>, Res<Rulebook>),
    mut notices: ResMut<Notices>,
) {
    let Some(card) = desk.studio.card() else { return };
    let ability = if let Some(Subject::Ability(index)) = bench.subject_of(&desk.studio) { index } else { 0 };
    let key = rulebook.current().map_or(Library::DEFAULT_RULESET, |(entry, _)| &entry.key);
    let made = library.ruleset(key).and_then(|rules| {
        let left_out = || {
            let set = library.set_in(desk.studio.folder());
            let fault = set.and_then(|set| set.faults.iter().find(|it| it.cause.starts_with(card.name.as_str())));
            fault.cloned().unwrap_or_else(|| FileError::new(desk.studio.folder(), "the card is not loaded"))
        };
        let def = library.card_of_set(desk.studio.folder(), &card.name).ok_or_else(left_out)?;
        Ok((Trial::new(&library, &rules, def, ability)?, rules))
    });
    let (Trial { board, holder, steps }, rules) = match made {
        Ok(made) => made,
        Err(error) => return notices.fail("It cannot be tried", error),
    };
    let mut setup = DuelSetup::from_board(format!("Trying {}", card.name), board, rules);
    if choices.against_the_bot {
        setup.seats[holder.opponent().index()] = Seat::Bot(crate::bot::Level::Easy);
    }
    let hint = match steps.map(|steps| steps.join(", then ")) {
        None => "No way to use it was found on this board. The board editor can lay out another.".to_owned(),
        Some(steps) if steps.is_empty() && holder == PlayerId::A => String::new(),
        Some(steps) if holder == PlayerId::A => format!("{steps}."),
        Some(_) if choices.against_the_bot => "It answers the opponent, so the bot moves first.".to_owned(),
        Some(steps) if steps.is_empty() => "Player B has it, and can use it when Player A passes.".to_owned(),
        Some(steps) => format!("Player B has it. As Player A: {steps}."),
    };
    notices.warn("To try it", Vec::from_iter(Some(hint).filter(|hint| !hint.is_empty())));
    commands.insert_resource(ReturnTo::Studio);
    commands.write_message(StartDuel(setup));
}
