//! The small buttons in the prompt's corner: a hint, and the answers that spare later questions.

use bevy_egui::egui::{
    self, Align, Color32, Layout, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::Desk;
use super::chips::Chip;
use super::dialogs::{WIDE, modal};
use crate::client::screens::play::drive::{Reply, Request};
use crate::client::screens::play::focus::Dialog;
use crate::client::screens::play::session::{is_response, optional_triggers};
use crate::client::ui::{theme, widgets};
use crate::duel::{Answer, Offer};

const HEIGHT: f32 = 22.0;

/// Returns the width that they take from the right end of the prompt's first line.
pub fn show(desk: &mut Desk) -> f32 {
    let bar = desk.geometry.prompt();
    let rect = Rect::from_min_size(bar.min + vec2(8.0, 5.0), vec2(bar.width() - 16.0, HEIGHT));
    let mut ui = desk.canvas.ui("asides", rect);
    let ui = &mut ui.new_child(egui::UiBuilder::new().layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    if desk.prompt.is_some() && desk.session.offers_advice() {
        let is_lit = desk.session.advice().is_some();
        if button(ui, "Hint", is_lit, "What the hard bot would do, knowing only what you know (H)") {
            desk.reply(Reply::Hint);
        }
    }
    if desk.session.is_passing_this_turn() && button(ui, "Stop passing", true, "Be asked for responses again") {
        desk.requests.push(Request::StopPassing);
    }
    if let Some(prompt) = desk.prompt.filter(|_| !desk.session.is_scripted()) {
        if let [only] = optional_triggers(prompt, &desk.shown.view)[..] {
            always(desk, ui, only);
        } else if can_pass_this_turn(desk)
            && button(ui, "Pass this turn", false, "Pass now, and make no response until this turn ends (Shift+Space)")
        {
            desk.reply(Reply::PassThisTurn);
        }
    }
    rect.right() - ui.cursor().right()
}

pub fn can_pass_this_turn(desk: &Desk) -> bool {
    desk.is_legal(Answer::Pass)
        && !desk.session.is_scripted()
        && desk.prompt.is_some_and(|prompt| is_response(prompt, &desk.shown.view))
}

/// Both standing answers to a trigger. The `Ui` runs backwards, so that yes comes first.
pub fn always(desk: &mut Desk, ui: &mut Ui, offer: Offer) {
    let standing = desk.prompt.and_then(|prompt| desk.session.standing_answer(prompt.player, offer));
    for (is_yes, label, verb) in [(false, "Always no", "Decline"), (true, "Always yes", "Activate")] {
        let name = desk.pool.name(offer.def);
        let help = format!("{verb} this effect of {name} for the rest of the duel. Options takes that back.");
        if button(ui, label, standing == Some(is_yes), &help) {
            desk.reply(Reply::Always(offer, is_yes));
            desk.focus
                .order
                .iter_mut()
                .filter(|(it, _)| it.effect == offer.effect)
                .for_each(|(_, used)| *used = is_yes);
        }
    }
}

fn button(ui: &mut Ui, label: &str, is_lit: bool, help: &str) -> bool {
    let galley = ui.painter().layout_no_wrap(label.to_owned(), theme::bold(11.0), Color32::PLACEHOLDER);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 18.0, HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, label));
    let fill = if response.hovered() { theme::HOVERED } else { theme::RAISED };
    let (edge, ink) = if is_lit { (theme::GOLD, theme::GOLD) } else { (theme::LINE, theme::TEXT) };
    ui.painter().rect(rect, 11, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(help).clicked()
}

/// Lists the standing answers, to be taken back. Returns whether the player clicked beside it.
pub fn standing(desk: &mut Desk) -> bool {
    modal(desk, "Standing answers", theme::TEXT, |desk, ui| {
        let session = desk.session;
        egui::ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
            for standing in session.standing() {
                let (card, answer) = (desk.pool.card(standing.effect.def), if standing.is_yes { "yes" } else { "no" });
                let label = format!("{}: always {answer}", card.name);
                let text = card.ability_text(usize::from(standing.effect.index));
                let chip = Chip { detail: Some(&text), ..Chip::new(&label) };
                if chip.row(desk, ui, WIDE.x - 12.0).clicked() {
                    desk.requests.push(Request::Withdraw(standing));
                }
            }
        });
        let note = if session.standing().next().is_some() { "Click one to be asked again." } else { "None is left." };
        ui.label(widgets::text(note, theme::sans(12.5), theme::MUTED));
        if widgets::primary(ui, "Done", theme::GOLD, WIDE).clicked() {
            desk.focus.dialog = Some(Dialog::Options);
        }
    })
}
