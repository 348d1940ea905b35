//! Puts simultaneous triggers in order, by dragging or with arrows.

use bevy::prelude::Res;
use bevy_egui::egui::{
    self, Align, Color32, Layout, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, vec2,
};

use super::params::{CardChooser, ShownDuel, Surface};
use super::{asides, priority, prompt, sheet};
use crate::client::screens::play::moves::offer_text;
use crate::client::screens::play::requests::Reply;
use crate::client::screens::play::shown::Assists;
use crate::client::ui::pictures::Picture;
use crate::client::ui::{theme, widgets};
use crate::duel::{Answer, Offer, Prompt, Question};

const ROW: Vec2 = vec2(sheet::FULL_WIDTH - 12.0, 62.0);
const GAP: f32 = 5.0;

pub fn is_needed(prompt: &Prompt) -> bool {
    prompt.answers.iter().filter(|answer| matches!(answer, Answer::Activate(_))).count() > 1
}

pub fn title(duel: &ShownDuel, prompt: &Prompt) -> String {
    let after = duel.narrator.last_events(&duel.view).map(|event| format!(", after {event}")).unwrap_or_default();
    let task = if duel.is_legal(Answer::Pass) { "may activate and order optional" } else { "must order mandatory" };
    format!("{} {task} triggers{after}.", duel.name(prompt.player))
}

pub fn show(surface: Surface, duel: ShownDuel, mut chooser: CardChooser, assists: Res<Assists>) {
    let (surface, duel, chooser) = (&surface, &duel, &mut chooser);
    let Some(prompt) = duel.prompt() else { return };
    let row = &mut prompt::row(surface);
    if !is_needed(prompt) {
        return priority::offers(duel, chooser, row, prompt);
    }
    let optional = prompt.question == Question::Triggers { mandatory: false };
    let chosen: Vec<Offer> = chooser.focus.order.iter().filter(|(_, used)| *used).map(|(offer, _)| *offer).collect();
    if widgets::primary(row, "Confirm", theme::accent(prompt.player), prompt::BUTTON).clicked() {
        chooser.requests.reply(Reply::Order(chosen));
    }
    if optional && widgets::button(row, "Decline all", prompt::BUTTON).clicked() {
        chooser.requests.answer(Answer::Pass);
    }
    sheet::for_prompt(
        surface,
        chooser,
        row,
        prompt,
        "Simultaneous triggers: the top one resolves first",
        sheet::FULL_WIDTH,
        |chooser, ui| {
            egui::ScrollArea::vertical()
                .max_height(6.5 * ROW.y)
                .show(ui, |ui| rows(duel, chooser, &assists, ui, optional));
        },
    );
    prompt::hint(row, "Drag a trigger, or use its arrows. The highest link resolves first.");
}

/// The newest link is on top, as in the chain panel.
fn rows(duel: &ShownDuel, chooser: &mut CardChooser, assists: &Assists, ui: &mut Ui, optional: bool) {
    let count = chooser.focus.order.len();
    let (list, _) = ui.allocate_exact_size(vec2(ROW.x, count as f32 * (ROW.y + GAP) - GAP), Sense::hover());
    let mut moved = None;
    for index in (0..count).rev() {
        let (offer, used) = chooser.focus.order[index];
        let rect = Rect::from_min_size(list.min + vec2(0.0, (count - 1 - index) as f32 * (ROW.y + GAP)), ROW);
        let name = duel.pool.name(offer.def);
        let response = ui.interact(rect, ui.id().with(offer), Sense::DRAG).on_hover_cursor(egui::CursorIcon::Grab);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, format!("Trigger of {name}")));
        chooser.inspect_on_hover(duel, &response, Some(offer.card), Some(offer.def));
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())
        {
            let slot = (((pointer.y - list.top()) / (ROW.y + GAP)).max(0.0) as usize).min(count - 1);
            moved = Some((index, count - 1 - slot));
        }

        let painter = ui.painter();
        let (fill, edge) =
            if response.dragged() { (theme::HOVERED, theme::GOLD) } else { (theme::RAISED, theme::LINE) };
        painter.rect(rect, 8, if used { fill } else { theme::PANEL }, Stroke::new(1.0, edge), StrokeKind::Inside);
        widgets::paint_icon(painter, "mdi:drag-vertical", rect.left_center() + vec2(12.0, 0.0), 20.0, theme::FAINT);
        if used {
            let link = duel.view.chain.len() + chooser.focus.order[..=index].iter().filter(|(_, used)| *used).count();
            widgets::paint_badge(painter, rect.left_center() + vec2(38.0, 0.0), 13.0, &link.to_string(), theme::GOLD);
        }
        let art = Rect::from_center_size(rect.left_center() + vec2(84.0, 0.0), Vec2::splat(50.0));
        chooser.pictures.paint(
            painter,
            Picture::Art(offer.def),
            art,
            if used { Color32::WHITE } else { Color32::GRAY },
        );
        let (width, ink) =
            (ROW.x - 118.0 - if optional { 240.0 } else { 82.0 }, if used { theme::TEXT } else { theme::FAINT });
        let text = widgets::fitted(ui, &offer_text(&duel.pool, offer), theme::sans(11.0), theme::MUTED, width, 3);
        let top = rect.left_center() + vec2(118.0, -(text.size().y + 17.0) / 2.0);
        painter.galley(top, widgets::fitted(ui, name, theme::bold(13.0), ink, width, 1), ink);
        painter.galley(top + vec2(0.0, 17.0), text, ink);

        let buttons = egui::UiBuilder::new()
            .id_salt(offer)
            .max_rect(rect.shrink(8.0))
            .layout(Layout::right_to_left(Align::Center));
        let ui = &mut ui.new_child(buttons);
        ui.spacing_mut().item_spacing.x = 4.0;
        if widgets::icon_button(ui, "mdi:arrow-down", &format!("Resolve {name} later"), index > 0).clicked() {
            moved = Some((index, index - 1));
        }
        if widgets::icon_button(ui, "mdi:arrow-up", &format!("Resolve {name} sooner"), index + 1 < count).clicked() {
            moved = Some((index, index + 1));
        }
        if optional && widgets::button(ui, if used { "Skip" } else { "Use" }, vec2(60.0, 30.0)).clicked() {
            chooser.focus.order[index].1 = !used;
        }
        if optional && !duel.setup.is_scripted() {
            let place = Rect::from_min_size(rect.right_top() + vec2(-226.0, 7.0), vec2(82.0, 48.0));
            let column = egui::UiBuilder::new().max_rect(place).layout(Layout::bottom_up(Align::Center));
            let ui = &mut ui.new_child(column);
            ui.spacing_mut().item_spacing.y = 4.0;
            asides::always(duel, assists, &mut chooser.focus, &mut chooser.requests, ui, offer);
        }
    }
    if let Some((from, to)) = moved.filter(|(from, to)| from != to) {
        let trigger = chooser.focus.order.remove(from);
        chooser.focus.order.insert(to, trigger);
        ui.ctx().request_repaint();
    }
}
