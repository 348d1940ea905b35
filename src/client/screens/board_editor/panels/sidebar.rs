//! The left panel: the title, the card pointed at, the ruleset, what chance has in store, and the script's fate.

use bevy_egui::egui::{self, DragValue, ScrollArea, Sense, Ui, vec2};

use super::commands::Command;
use super::{Desk, parts};
use crate::client::screens::board_editor::format::UNTITLED;
use crate::client::ui::parts::{notice, within};
use crate::client::ui::pictures::Picture;
use crate::client::ui::{theme, widgets};
use crate::duel::Coin;

const PANEL: [f32; 4] = [8.0, 6.0, 256.0, 714.0];
/// The most rolls or tosses that can be fixed here.
const MOST_RESULTS: usize = 30;

const HELP: [(&str, &str); 7] = [
    ("Type", "a card's name, or browse the list on the right."),
    ("Drag", "a card to a zone, a pile or a hand. Or click it, then click the place."),
    ("Drop it on a monster", "to equip it, bind it, or make it Xyz Material."),
    ("Click", "a card on the mat to set its position, owner and counters."),
    ("Right-click", "a card to turn it."),
    ("Click a pile", "to put it in order."),
    ("Play", "starts the duel from here."),
];

pub fn show(desk: &mut Desk) {
    let mut ui = desk.panel("sidebar", PANEL);
    let width = ui.available_width();
    ui.horizontal(|ui| {
        if widgets::button(ui, "‹  Back", vec2(70.0, 30.0)).clicked() {
            desk.command = Some(Command::Leave);
        }
        ui.label(widgets::text("Board editor", theme::serif(24.0), theme::TEXT));
    });
    let title = egui::TextEdit::multiline(&mut desk.draft.title).id("board title".into()).hint_text(UNTITLED);
    // It wraps, so that a long title can be read, but stays one line.
    let title = title.desired_rows(1).return_key(None);
    let title = ui.add(title.font(theme::sans(13.0)).char_limit(200).desired_width(width).margin(vec2(10.0, 7.0)));
    if ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        title.surrender_focus();
    }
    desk.track_typing(&title.on_hover_text("The title, which also names the file"));

    match desk.tools.inspected {
        Some(def) => _ = desk.pictures.show(&mut ui, Picture::Face(def), width, Sense::hover()),
        None => help(&mut ui, width),
    }
    ScrollArea::vertical().auto_shrink(false).show(&mut ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
        script(desk, ui);
        rulesets(desk, ui);
        dice(desk, ui);
        coins(desk, ui);
        ui.add_space(2.0);
        ui.horizontal(|ui| {
            ui.set_min_height(28.0);
            let label = widgets::caption(ui, "Shuffle seed");
            ui.add_space(4.0);
            let field = ui.add(DragValue::new(&mut desk.draft.seed).speed(0.1)).labelled_by(label.id);
            desk.track_typing(&field.on_hover_text("Fixes the shuffles, and the rolls and tosses after those above"));
        });
    });
}

fn help(ui: &mut Ui, width: f32) {
    let (rect, _) = ui.allocate_exact_size(parts::card_size(width), Sense::hover());
    ui.painter().rect_filled(rect, 10, theme::mix(theme::PANEL, theme::RAISED, 0.6));
    let mut ui = within(ui, rect.shrink(12.0));
    ui.spacing_mut().item_spacing.y = 10.0;
    widgets::caption(&mut ui, "How to build a board");
    for (lead, rest) in HELP {
        let mut job = egui::text::LayoutJob::default();
        job.append(lead, 0.0, egui::TextFormat::simple(theme::bold(12.5), theme::GOLD));
        job.append(&format!(" {rest}"), 0.0, egui::TextFormat::simple(theme::sans(12.5), theme::TEXT));
        ui.label(job);
    }
}

fn half_width(ui: &Ui) -> f32 {
    ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor()
}

fn script(desk: &Desk, ui: &mut Ui) {
    if desk.draft.origin.as_ref().is_none_or(|origin| origin.scenario.script.is_empty()) {
        return;
    }
    match desk.draft.unchanged_origin(desk.pool) {
        Some(_) => notice(ui, "Its script is kept while the board and ruleset stay as they are.", theme::GOOD),
        None => notice(ui, "Changed, so its script is left out. Undo to get it back.", theme::GOLD),
    }
}

fn rulesets(desk: &mut Desk, ui: &mut Ui) {
    widgets::caption(ui, "Ruleset");
    let half = half_width(ui);
    let is_it = |written: &str, (key, name): &(String, String)| {
        [key, name].iter().any(|word| word.to_lowercase() == written.trim().to_lowercase())
    };
    ui.horizontal_wrapped(|ui| {
        let mut chip = |name: &str, chosen| {
            let short: String = name.chars().take(26).collect();
            parts::chip(ui, &short, vec2(half, 28.0), chosen, theme::GOLD).clicked()
        };
        for listed in &desk.tools.rulesets {
            if chip(&listed.1, is_it(&desk.draft.ruleset, listed)) {
                // The opened scenario's own spelling keeps its script.
                let mut named = desk.draft.origin.iter().flat_map(|origin| &origin.scenario.rules);
                desk.draft.ruleset = named.find(|written| is_it(written, listed)).unwrap_or(&listed.0).clone();
            }
        }
        if !desk.tools.rulesets.iter().any(|listed| is_it(&desk.draft.ruleset, listed)) {
            chip(desk.draft.ruleset.rsplit(['/', '\\']).next().unwrap_or_default(), true);
        }
    });
}

/// A caption and the results so far, each of which a click removes.
fn results<T>(ui: &mut Ui, title: &str, results: &mut Vec<T>, word: impl Fn(&T) -> String) {
    ui.add_space(2.0);
    ui.horizontal_wrapped(|ui| {
        widgets::caption(ui, title);
        if results.is_empty() {
            ui.label(widgets::text("by chance", theme::sans(11.5), theme::FAINT));
        }
        let mut removed = None;
        for (index, result) in results.iter().enumerate() {
            let chip = parts::chip(ui, &word(result), vec2(20.0, 18.0), true, theme::GOLD);
            removed = chip.on_hover_text("Click to remove").clicked().then_some(index).or(removed);
        }
        if let Some(index) = removed {
            results.remove(index);
        }
    });
}

fn dice(desk: &mut Desk, ui: &mut Ui) {
    let dice = &mut desk.draft.dice;
    results(ui, "Next rolls", dice, u8::to_string);
    let icons = ["mdi:dice1", "mdi:dice2", "mdi:dice3", "mdi:dice4", "mdi:dice5", "mdi:dice6"];
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = ((ui.available_width() - 6.0 * 30.0) / 5.0).floor();
        for (pips, icon) in (1..).zip(icons) {
            if widgets::icon_button(ui, icon, &format!("Roll a {pips}"), dice.len() < MOST_RESULTS).clicked() {
                dice.push(pips);
            }
        }
    });
}

fn coins(desk: &mut Desk, ui: &mut Ui) {
    let (coins, half) = (&mut desk.draft.coins, half_width(ui));
    results(ui, "Next tosses", coins, |coin| if *coin == Coin::Heads { "H" } else { "T" }.to_owned());
    ui.horizontal(|ui| {
        for (coin, label) in [(Coin::Heads, "+ Heads"), (Coin::Tails, "+ Tails")] {
            if widgets::button(ui, label, vec2(half, 28.0)).clicked() && coins.len() < MOST_RESULTS {
                coins.push(coin);
            }
        }
    });
}
