//! The small buttons in the prompt's corner: a hint, and the answers that spare later questions.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{
    self, Align, Color32, Layout, Rect, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType, vec2,
};

use super::chips::Chip;
use super::dialogs::{WIDE, modal};
use super::params::{FreeRoom, Requests, ShownDuel, Surface};
use crate::client::screens::play::focus::{DuelDialog, Focus};
use crate::client::screens::play::prompts::{is_response, optional_triggers};
use crate::client::screens::play::requests::{DuelRequest, Reply};
use crate::client::screens::play::shown::{Assists, Shown};
use crate::client::ui::{theme, widgets};
use crate::duel::{Answer, Offer};

const HEIGHT: f32 = 22.0;

pub fn show(
    surface: Surface,
    duel: ShownDuel,
    assists: Res<Assists>,
    (mut focus, mut room): (ResMut<Focus>, ResMut<FreeRoom>),
    mut requests: Requests,
) {
    let bar = surface.geometry().prompt();
    let rect = Rect::from_min_size(bar.min + vec2(8.0, 5.0), vec2(bar.width() - 16.0, HEIGHT));
    let mut ui = surface.ui("asides", rect);
    let ui = &mut ui.new_child(egui::UiBuilder::new().layout(Layout::right_to_left(Align::Center)));
    ui.spacing_mut().item_spacing.x = 4.0;
    if duel.prompt().is_some() && duel.offers_hint {
        let is_lit = assists.hint.is_some();
        if button(ui, "Hint", is_lit, "What the hard bot would do, knowing only what you know (H)") {
            requests.reply(Reply::Hint);
        }
    }
    if assists.is_passing_this_turn && button(ui, "Stop passing", true, "Be asked for responses again") {
        requests.send(DuelRequest::StopPassing);
    }
    if let Some(prompt) = duel.prompt().filter(|_| !duel.setup.is_scripted()) {
        if let [only] = optional_triggers(prompt, &duel.view)[..] {
            always(&duel, &assists, &mut focus, &mut requests, ui, only);
        } else if can_pass_this_turn(&duel)
            && button(ui, "Pass this turn", false, "Pass now, and make no response until this turn ends (Shift+Space)")
        {
            requests.reply(Reply::PassThisTurn);
        }
    }
    room.corner = rect.right() - ui.cursor().right();
}

pub fn can_pass_this_turn(duel: &ShownDuel) -> bool {
    duel.is_legal(Answer::Pass)
        && !duel.setup.is_scripted()
        && duel.prompt().is_some_and(|prompt| is_response(prompt, &duel.view))
}

/// Both standing answers to a trigger. The `Ui` runs backwards, so that yes comes first.
pub fn always(
    duel: &ShownDuel,
    assists: &Assists,
    focus: &mut Focus,
    requests: &mut Requests,
    ui: &mut Ui,
    offer: Offer,
) {
    let asked = duel.prompt().map(|prompt| (prompt.player, offer.effect));
    let standing = assists.standing.iter().find(|it| Some((it.player, it.effect)) == asked).map(|it| it.is_yes);
    for (is_yes, label, verb) in [(false, "Always no", "Decline"), (true, "Always yes", "Activate")] {
        let name = duel.pool.name(offer.def);
        let help = format!("{verb} this effect of {name} for the rest of the duel. Options takes that back.");
        if button(ui, label, standing == Some(is_yes), &help) {
            requests.reply(Reply::Always(offer, is_yes));
            focus.order.iter_mut().filter(|(it, _)| it.effect == offer.effect).for_each(|(_, used)| *used = is_yes);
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

/// Lists the standing answers, to be taken back.
pub fn standing(
    surface: Surface,
    shown: Res<Shown>,
    assists: Res<Assists>,
    mut focus: ResMut<Focus>,
    mut requests: Requests,
) {
    modal(&surface, &mut focus, "Standing answers", theme::TEXT, |focus, ui| {
        egui::ScrollArea::vertical().max_height(400.0).min_scrolled_height(400.0).show(ui, |ui| {
            for &standing in &assists.standing {
                let (card, answer) = (shown.pool.card(standing.effect.def), if standing.is_yes { "yes" } else { "no" });
                let label = format!("{}: always {answer}", card.name);
                let text = card.ability_text(usize::from(standing.effect.index));
                let chip = Chip { detail: Some(&text), ..Chip::new(&label) };
                if chip.row(ui, WIDE.x - 12.0).clicked() {
                    requests.send(DuelRequest::Withdraw(standing));
                }
            }
        });
        let note = if assists.standing.is_empty() { "None is left." } else { "Click one to be asked again." };
        ui.label(widgets::text(note, theme::sans(12.5), theme::MUTED));
        if widgets::primary(ui, "Done", theme::GOLD, WIDE).clicked() {
            focus.dialog = Some(DuelDialog::Options);
        }
    })
}
