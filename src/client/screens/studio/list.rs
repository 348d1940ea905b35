//! The left panel: which set is open, its cards, and the buttons that add and remove one.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui, vec2};

use super::dialogs::Dialog;
use super::{Desk, Request, Tab, fields, form};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{parts, theme, widgets};
use crate::studio::{Remark, Sort};

const ROW: f32 = 42.0;

/// Which cards have faults, as far as they have been in sight at one revision; and the card last scrolled to.
#[derive(Default)]
pub struct Seen {
    revision: u64,
    is_faulty: std::collections::HashMap<usize, bool>,
    chosen: Option<usize>,
}

pub fn show(canvas: Res<Canvas>, mut desk: ResMut<Desk>, mut seen: Local<Seen>) {
    let mut page = canvas.ui("studio list", canvas.window());
    let rect = parts::place(&page, [16.0, 60.0, 212.0, 648.0]);
    let mut ui = widgets::panel(&mut page, rect);
    widgets::caption(&mut ui, "Set");
    sets(&mut ui, &mut desk);
    if desk.studio.is_unread() {
        return;
    }
    let count = desk.studio.doc().cards.len();
    ui.add_space(2.0);
    widgets::caption(&mut ui, &form::count(count, "card"));

    if std::mem::replace(&mut seen.revision, desk.studio.revision()) != seen.revision {
        seen.is_faulty.clear();
    }
    let newly_chosen = desk.studio.chosen().filter(|&index| seen.chosen.replace(index) != Some(index));
    ui.spacing_mut().item_spacing.y = 4.0;
    let list = egui::ScrollArea::vertical().max_height(ui.available_height() - 42.0).auto_shrink(false);
    list.show_rows(&mut ui, ROW, count, |ui, rows| {
        if let Some(index) = newly_chosen {
            let down = (index as f32 - rows.start as f32) * (ROW + 4.0);
            ui.scroll_to_rect(egui::Rect::from_min_size(ui.cursor().min + vec2(0.0, down), vec2(1.0, ROW)), None);
        }
        rows.for_each(|index| row(ui, &mut desk, index, &mut seen));
    });
    let foot = ui.max_rect().with_min_y(ui.max_rect().bottom() - 30.0);
    buttons(&mut parts::row_within(&mut ui, foot), &mut desk);
}

fn sets(ui: &mut Ui, desk: &mut Desk) {
    let button = fields::dropdown(ui, "Choose a set", &desk.studio.doc().name, ui.available_width());
    fields::menu(&button, 220.0, |ui| {
        fields::entry(ui, &desk.studio.doc().name, true);
        for set in desk.studio.library().sets().iter().filter(|set| set.folder != desk.studio.folder()) {
            let label = if set.faults.is_empty() { set.name.clone() } else { format!("{} (has faults)", set.name) };
            if fields::entry(ui, &label, false).clicked() {
                desk.request = Some(Request::OpenSet(set.folder.clone()));
            }
        }
        ui.separator();
        if fields::entry(ui, "New set…", false).clicked() {
            desk.dialog = Some(Dialog::NewSet(String::new()));
        }
        if !desk.studio.is_unread() && fields::entry(ui, "Rename this set…", false).clicked() {
            desk.dialog = Some(Dialog::Rename(desk.studio.doc().name.clone()));
        }
        if desk.studio.folder().exists() && fields::entry(ui, "Remove this set…", false).clicked() {
            desk.dialog = Some(Dialog::RemoveSet);
        }
    });
}

fn row(ui: &mut Ui, desk: &mut Desk, index: usize, seen: &mut Seen) {
    let (studio, width) = (&desk.studio, ui.available_width());
    let card = &studio.doc().cards[index].card;
    let response = parts::tile(ui, card.name.as_str(), vec2(width, ROW), studio.chosen() == Some(index), theme::GOLD);
    let has_fault = || studio.remarks(index).iter().any(|remark| matches!(remark, Remark::Fault(_)));
    let (about, ink) = match *seen.is_faulty.entry(index).or_insert_with(has_fault) {
        true => ("Has a fault".to_owned(), theme::BAD),
        false if !card.is_playable() => ("Only text: not playable".to_owned(), theme::GOLD),
        false => (card.type_line(), theme::MUTED),
    };
    let left = response.rect.left_center() + vec2(10.0, 0.0);
    parts::line(ui, left - vec2(0.0, 8.0), card.name.as_str(), theme::bold(13.0), theme::TEXT, width - 16.0);
    parts::line(ui, left + vec2(0.0, 9.0), &about, theme::sans(11.0), ink, width - 16.0);
    if response.clicked() {
        desk.studio.choose(index);
    }
}

fn buttons(ui: &mut Ui, desk: &mut Desk) {
    fields::menu(&widgets::button(ui, "New card", vec2(112.0, 30.0)), 190.0, |ui| {
        for sort in Sort::ALL {
            if fields::entry(ui, &format!("A {sort:?}"), false).clicked() {
                desk.studio.create(sort);
                desk.tab = Tab::Card;
            }
        }
        ui.separator();
        if fields::entry(ui, "A copy of any card…", false).clicked() {
            desk.dialog = Some(Dialog::copy());
        }
        if fields::entry(ui, "An earlier card…", false).clicked() {
            desk.dialog = Some(Dialog::Earlier(desk.studio.earlier_cards()));
        }
    });
    let card = desk.studio.card().cloned();
    if widgets::icon_button(ui, "mdi:content-copy", "Copy this card", card.is_some()).clicked()
        && let Some(card) = &card
    {
        desk.studio.copy(card);
    }
    if widgets::icon_button(ui, "mdi:delete-outline", "Remove this card", card.is_some()).clicked() {
        desk.studio.remove_card();
    }
}
