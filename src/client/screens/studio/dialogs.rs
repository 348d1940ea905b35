//! The questions that cover the studio: a set's name, whether to remove it, and which card to copy or bring back.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, Sense, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::{Desk, Request, Tab};
use crate::card::{DefId, Pool};
use crate::client::app::CurrentLibrary;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::card_search::search_cards;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{parts, theme, widgets};
use crate::studio::Design;

const BUTTON: Vec2 = vec2(110.0, 34.0);
const WIDTH: f32 = 420.0;
const EARLIER_WIDTH: f32 = 620.0;
const EARLIER_ROW: f32 = 52.0;
const COLUMNS: usize = 7;
const CARD_WIDTH: f32 = 84.0;

pub enum Dialog {
    NewSet(String),
    Rename(String),
    RemoveSet,
    Earlier(Vec<Design>),
    Copy {
        search: String,
        /// What the search finds, once that has been worked out.
        found: Option<Vec<DefId>>,
    },
}

impl Dialog {
    pub fn copy() -> Self {
        Self::Copy { search: String::new(), found: None }
    }
}

pub fn show(canvas: Res<Canvas>, library: Res<CurrentLibrary>, mut desk: ResMut<Desk>, mut pictures: ResMut<Pictures>) {
    let Some(mut dialog) = desk.dialog.take() else { return };
    let (title, width) = match dialog {
        Dialog::NewSet(_) => ("A new set".to_owned(), WIDTH),
        Dialog::Rename(_) => ("The set's name".to_owned(), WIDTH),
        Dialog::RemoveSet => (format!("Remove {}?", desk.studio.doc().name), WIDTH),
        Dialog::Earlier(_) => ("Bring back an earlier card".to_owned(), EARLIER_WIDTH),
        Dialog::Copy { .. } => ("Copy a card".to_owned(), COLUMNS as f32 * (CARD_WIDTH + 8.0) + 6.0),
    };
    let (is_answered, is_dismissed) = parts::modal(&canvas.ctx, &title, width, |ui| {
        let answer = match &mut dialog {
            Dialog::NewSet(name) | Dialog::Rename(name) => named(ui, name),
            Dialog::RemoveSet => {
                ui.weak("Decks that hold its cards can no longer be played. Its folder is moved aside, not deleted.");
                confirmed(ui, "Remove", true)
            }
            Dialog::Earlier(designs) => {
                let picked = pick_an_earlier_card(ui, designs);
                if let Some(design) = picked {
                    desk.studio.bring_back(design.clone());
                    desk.tab = Tab::Card;
                }
                (widgets::button(ui, "Cancel", BUTTON).clicked() || picked.is_some()).then_some(false)
            }
            Dialog::Copy { search, found } => {
                let picked = pick_a_card(ui, search, found, library.pool(), &mut pictures);
                if let Some(def) = picked {
                    desk.studio.copy(library.pool().card(def));
                    desk.tab = Tab::Card;
                }
                (widgets::button(ui, "Cancel", BUTTON).clicked() || picked.is_some()).then_some(false)
            }
        };
        match &dialog {
            _ if answer != Some(true) => {}
            Dialog::NewSet(name) => desk.request = Some(Request::NewSet(name.trim().to_owned())),
            Dialog::Rename(name) => desk.studio.edit(|doc| name.trim().clone_into(&mut doc.name)),
            Dialog::RemoveSet => desk.request = Some(Request::RemoveSet),
            Dialog::Earlier(_) | Dialog::Copy { .. } => {}
        }
        answer.is_some()
    });
    if is_answered || is_dismissed {
        canvas.ctx.request_repaint();
    } else {
        desk.dialog = Some(dialog);
    }
}

/// `Some(false)` is Cancel.
fn confirmed(ui: &mut Ui, verb: &str, is_possible: bool) -> Option<bool> {
    let buttons = ui.horizontal(|ui| {
        let yes = match is_possible {
            true => widgets::primary(ui, verb, theme::GOLD, BUTTON),
            false => widgets::refused(ui, verb, BUTTON, "It needs a name."),
        };
        let no = widgets::button(ui, "Cancel", BUTTON).clicked();
        (yes.clicked() && is_possible || no).then_some(!no)
    });
    buttons.inner
}

fn named(ui: &mut Ui, name: &mut String) -> Option<bool> {
    parts::text_field(ui, name, "Its name", WIDTH).request_focus();
    let has_name = !name.trim().is_empty();
    confirmed(ui, "OK", has_name).or((has_name && ui.input(|input| input.key_pressed(Key::Enter))).then_some(true))
}

fn pick_an_earlier_card<'a>(ui: &mut Ui, designs: &'a [Design]) -> Option<&'a Design> {
    ui.weak(
        "A card is kept here when it is removed or imported over, or loses an ability, its wording or its picture.",
    );
    let mut picked = None;
    egui::ScrollArea::vertical().max_height(430.0).show_rows(ui, EARLIER_ROW, designs.len(), |ui, rows| {
        for design @ Design { card, picture } in &designs[rows] {
            let (name, size) = (card.name.as_str(), vec2(ui.available_width(), EARLIER_ROW));
            let response = parts::tile(ui, &format!("Bring back {name}"), size, false, theme::GOLD);
            let (left, room) = (response.rect.left_center() + vec2(12.0, 0.0), size.x - 24.0);
            let picture = picture.as_ref().map(|placed| placed.file.clone());
            let about = [card.type_line()].into_iter().chain(picture).chain([card.printed_text()]);
            let about = about.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("  ·  ");
            parts::line(ui, left - vec2(0.0, 9.0), name, theme::bold(13.5), theme::TEXT, room);
            parts::line(ui, left + vec2(0.0, 10.0), &about, theme::sans(11.5), theme::MUTED, room);
            picked = picked.or(response.on_hover_text(about).clicked().then_some(design));
        }
    });
    picked
}

fn pick_a_card(
    ui: &mut Ui,
    search: &mut String,
    found: &mut Option<Vec<DefId>>,
    pool: &Pool,
    pictures: &mut Pictures,
) -> Option<DefId> {
    let field = parts::text_field(ui, search, "Search by name or type", ui.available_width());
    field.request_focus();
    found.take_if(|_| field.changed());
    let found = found.get_or_insert_with(|| search_cards(pool, search, |_| true));
    let mut picked = found.first().copied().filter(|_| ui.input(|input| input.key_pressed(Key::Enter)));
    let list = egui::ScrollArea::vertical().id_salt(&*search).min_scrolled_height(430.0).max_height(430.0);
    let height = parts::card_size(CARD_WIDTH).y;
    list.auto_shrink(false).show_rows(ui, height, found.len().div_ceil(COLUMNS), |ui, rows| {
        if found.is_empty() {
            ui.weak("No card matches.");
        }
        for row in found.chunks(COLUMNS).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| {
                for &def in row {
                    let response = pictures.show(ui, Picture::Small(def), CARD_WIDTH, Sense::CLICK);
                    parts::mark_set(ui.painter(), pool, def, response.rect);
                    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, pool.label(def)));
                    parts::preview(&response, pictures, def);
                    picked = picked.or(response.clicked().then_some(def));
                }
            });
        }
    });
    picked
}
