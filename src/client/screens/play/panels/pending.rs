//! Below the chain: the triggers that wait to become links, and what is due in this phase.

use bevy_egui::egui::{Sense, Ui};

use super::chain::{line, row, trigger_rule};
use super::params::{CardChooser, ShownDuel};
use crate::client::screens::play::moves::offer_text;
use crate::client::ui::{theme, widgets};
use crate::duel::{Answer, Offer, Origin, PlayerId, Priority, Question};
use crate::narrate::phase_name;

/// A trigger or a phase's item. A click takes it, if it is on offer.
fn offer_row(
    duel: &ShownDuel,
    chooser: &mut CardChooser,
    ui: &mut Ui,
    player: PlayerId,
    offer: Offer,
    mandatory: bool,
    note: Option<&str>,
) {
    let (name, who) = (duel.pool.name(offer.def), duel.name(player));
    let title = if matches!(offer.origin, Origin::Expiry(_)) { format!("End of {name}") } else { name.to_owned() };
    let open = note.is_some()
        && duel.prompt().is_some_and(|prompt| prompt.player == player)
        && duel.is_legal(Answer::Activate(offer));
    let (_, rect) = row(&mut chooser.pictures, ui, (player, offer.def), 28.0, open, |ui| {
        line(ui, &title, theme::bold(12.0), theme::TEXT, 1);
        ui.horizontal(|ui| {
            ui.label(widgets::text(who, theme::bold(10.5), theme::accent(player)));
            let (duty, color) = if mandatory { ("mandatory", theme::GOLD) } else { ("optional", theme::MUTED) };
            ui.label(widgets::text(duty, theme::bold(10.5), color));
            ui.label(widgets::text(note.unwrap_or_default(), theme::sans(10.5), theme::MUTED));
        });
    });
    let response =
        ui.interact(rect, ui.id().with((player, offer)), Sense::CLICK).on_hover_text(offer_text(&duel.pool, offer));
    chooser.inspect_on_hover(duel, &response, Some(offer.card), Some(offer.def));
    if open && response.clicked() {
        chooser.requests.answer(Answer::Activate(offer));
    }
}

pub fn waiting(duel: &ShownDuel, chooser: &mut CardChooser, ui: &mut Ui) {
    let waiting = &duel.view.waiting;
    if !waiting.is_empty() {
        widgets::caption(ui, "Waiting to become links");
    }
    for group in waiting.chunk_by(|a, b| (a.player, a.mandatory) == (b.player, b.mandatory)) {
        let (player, mandatory) = (group[0].player, group[0].mandatory);
        let whose = if player == duel.view.turn_player { "Turn player's" } else { "Opponent's" };
        let heading = format!("{whose} {} triggers", if mandatory { "mandatory" } else { "optional" });
        ui.label(widgets::text(heading, theme::bold(10.5), theme::accent(player)));
        for trigger in group {
            offer_row(duel, chooser, ui, player, trigger.offer, mandatory, None);
        }
    }
    if waiting.len() + duel.view.chain.len() > 1 && !waiting.is_empty() {
        trigger_rule(duel, ui);
    }
}

pub fn due(duel: &ShownDuel, chooser: &mut CardChooser, ui: &mut Ui) {
    let view = &duel.view;
    if view.due.is_empty() {
        return;
    }
    widgets::caption(ui, &format!("Due in the {}", phase_name(view.stage.phase())));
    for player in [view.turn_player, view.turn_player.opponent()] {
        for item in view.due.iter().filter(|item| item.player == player) {
            let note = if item.starts_a_chain { "starts a chain" } else { "no chain" };
            offer_row(duel, chooser, ui, player, item.offer, item.mandatory, Some(note));
        }
    }
    // After two passes the turn player's mandatory items come first.
    let bound = [view.turn_player, view.turn_player.opponent()]
        .into_iter()
        .find(|&player| view.due.iter().any(|item| item.mandatory && item.player == player));
    let forced = duel.prompt().is_some_and(|prompt| prompt.question == Question::Priority(Priority::MustResolve));
    let now = duel
        .prompt()
        .filter(|_| !forced && duel.view.chain.is_empty())
        .map(|prompt| format!("{} may take one or pass. ", duel.name(prompt.player)));
    let next = match bound.map(|player| duel.name(player)) {
        Some(name) if forced => format!("Both have passed, so {name} must take one."),
        Some(name) => format!("If both pass, {name} must take one."),
        None => "Nothing mandatory is left.".to_owned(),
    };
    ui.label(widgets::text(format!("{}{next}", now.unwrap_or_default()), theme::sans(11.5), theme::TEXT));
}
