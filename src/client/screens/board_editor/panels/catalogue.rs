//! The right panel: every card, to search by typing or browse by kind.

use bevy_egui::egui::{self, CursorIcon, Key, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::carry::Carry;
use super::{Desk, parts};
use crate::card::{Card, DefId, Kind, Pool};
use crate::client::screens::board_editor::placing::Load;
use crate::client::ui::card_search::search_cards;
use crate::client::ui::pictures::Picture;
use crate::client::ui::{theme, widgets};

pub const PANEL: [f32; 4] = [1000.0, 6.0, 1272.0, 714.0];
const COLUMNS: usize = 3;
const CARD_WIDTH: f32 = 76.0;

type Category = (&'static str, fn(&Card) -> bool);

const KINDS: [Category; 6] = [
    ("All", |_| true),
    ("Monsters", |card| card.monster().is_some() && !card.lives_in_extra_deck() && !card.is_token()),
    ("Extra Deck", Card::lives_in_extra_deck),
    ("Spells", |card| matches!(card.kind, Kind::Spell(_))),
    ("Traps", |card| matches!(card.kind, Kind::Trap(_))),
    ("Tokens", Card::is_token),
];

#[derive(Default)]
pub struct Catalogue {
    search: String,
    /// An index into `KINDS`.
    kind: usize,
    /// The cards that the search and kind beside them find.
    found: Option<((String, usize), Vec<DefId>)>,
}

impl Catalogue {
    fn found(&mut self, pool: &Pool) -> &[DefId] {
        let key = (self.search.clone(), self.kind);
        self.found.take_if(|(searched, _)| *searched != key);
        &self.found.get_or_insert_with(|| (key, search_cards(pool, &self.search, KINDS[self.kind].1))).1
    }
}

pub fn show(desk: &mut Desk) {
    let mut ui = desk.panel("catalogue", PANEL);
    ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
    let entered = search_bar(desk, &mut ui);
    for (row, kinds) in KINDS.chunks(COLUMNS).enumerate() {
        ui.horizontal(|ui| {
            for (index, (label, _)) in (row * COLUMNS..).zip(kinds) {
                if parts::chip(ui, label, vec2(80.0, 26.0), desk.tools.catalogue.kind == index, theme::GOLD).clicked() {
                    desk.tools.catalogue.search.clear();
                    desk.tools.catalogue.kind = index;
                }
            }
        });
    }
    let found = desk.tools.catalogue.found(desk.pool).to_vec();
    if let Some(&first) = found.first().filter(|_| entered) {
        desk.tools.carry = Some(Carry::Held(Load::New(first)));
        desk.tools.inspected = Some(first);
    }
    widgets::caption(
        &mut ui,
        &match found.len() {
            0 => "No card matches".to_owned(),
            1 => "1 card".to_owned(),
            count => format!("{count} cards"),
        },
    );
    let list = ScrollArea::vertical().id_salt((&desk.tools.catalogue.search, desk.tools.catalogue.kind));
    let (height, rows) = (parts::card_size(CARD_WIDTH).y, found.len().div_ceil(COLUMNS));
    list.auto_shrink(false).show_rows(&mut ui, height, rows, |ui, rows| {
        for row in found.chunks(COLUMNS).skip(rows.start).take(rows.len()) {
            ui.horizontal(|ui| row.iter().for_each(|&def| card(desk, ui, def)));
        }
    });
}

/// Says whether Enter was pressed in it.
fn search_bar(desk: &mut Desk, ui: &mut Ui) -> bool {
    let (id, catalogue) = (egui::Id::new("card search"), &mut desk.tools.catalogue);
    let typed = ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::Text(_))));
    // Typing anywhere starts a new search.
    if typed && desk.tools.dialog.is_none() && ui.memory(|memory| memory.focused().is_none()) {
        catalogue.search.clear();
        ui.memory_mut(|memory| memory.request_focus(id));
    }
    let bar = ui.horizontal(|ui| {
        let field = egui::TextEdit::singleline(&mut catalogue.search).id(id).hint_text("Type a card's name");
        let field = ui.add(field.font(theme::sans(14.0)).char_limit(100).desired_width(216.0).margin(vec2(10.0, 7.0)));
        if field.changed() {
            catalogue.kind = 0;
        }
        if widgets::icon_button(ui, "mdi:close", "Clear the search", !catalogue.search.is_empty()).clicked() {
            catalogue.search.clear();
        }
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    });
    bar.inner
}

fn card(desk: &mut Desk, ui: &mut Ui, def: DefId) {
    let rect = desk.pictures.show(ui, Picture::Small(def), CARD_WIDTH, Sense::hover()).rect;
    parts::mark_set(ui.painter(), desk.pool, def, rect);
    let response = ui.interact(rect, egui::Id::new(("catalogue", def)), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, desk.pool.label(def)));
    let load = Load::New(def);
    if response.hovered() {
        desk.tools.inspected = Some(def);
    }
    if response.hovered() || desk.tools.carry.and_then(Carry::load) == Some(load) {
        ui.painter().rect_stroke(rect, 4, (2.0, theme::GOLD), egui::StrokeKind::Inside);
    }
    let dragged = response.drag_started_by(egui::PointerButton::Primary);
    if dragged || response.clicked() {
        desk.tools.carry = Some(if dragged { Carry::Dragged(load) } else { Carry::Held(load) });
        ui.memory_mut(egui::Memory::stop_text_input);
    }
    response.on_hover_cursor(CursorIcon::Grab);
}
