//! The menu under a word: what else may stand there, with the text that each would give.

use bevy_egui::egui::{self, Key, Popup, PopupCloseBehavior, Response, TextEdit, Ui, vec2};

use crate::card::Card;
use crate::client::screens::studio::fields;
use crate::client::ui::{theme, widgets};
use crate::studio::builder::{Builder, Field, Offer, Path, Slot, Subject};

const WIDTH: f32 = 300.0;
const HEIGHT: f32 = 312.0;

type Edits = Vec<(&'static str, Card)>;

/// Working out what is valid takes a moment, so it is done when a menu opens.
pub struct Menus {
    subject: Subject,
    words: Option<(Slot, Vec<Offer>, Edits)>,
    fields: Option<(Path, Vec<Field>)>,
    search: String,
}

impl Menus {
    pub fn new(subject: Subject) -> Self {
        Self { subject, words: None, fields: None, search: String::new() }
    }

    /// `is_filled` if there is a word in the slot, which may then be taken out.
    pub fn words(&mut self, button: &Response, builder: &Builder, slot: &Slot, is_filled: bool) -> Option<Card> {
        if button.clicked() {
            self.search.clear();
        }
        let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.gap(4.0).frame(theme::floating().inner_margin(6)).show(|ui| {
            self.words.take_if(|(made, ..)| made != slot);
            let (_, offers, edits) = self.words.get_or_insert_with(|| {
                (slot.clone(), builder.offers(slot), if is_filled { edits(builder, slot) } else { Vec::new() })
            });
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut chosen = offered(ui, offers, &mut self.search, self.subject);
            if !edits.is_empty() && !offers.is_empty() {
                ui.separator();
            }
            for (label, card) in edits.iter() {
                chosen = chosen.or(entry(ui, label, false, card, self.subject));
            }
            if offers.is_empty() && edits.is_empty() {
                ui.weak("Nothing more can go here.");
            }
            chosen.inspect(|_| ui.close())
        });
        shown?.inner
    }

    /// The fields that a form lacks, but for the first `skip`.
    pub fn fields(&mut self, button: &Response, builder: &Builder, path: &Path, skip: usize) -> Option<Card> {
        let mut chosen = None;
        fields::menu(button, 240.0, |ui| {
            self.fields.take_if(|(made, _)| made != path);
            let (_, fields) = self.fields.get_or_insert_with(|| (path.clone(), builder.fields(path)));
            for field in fields.iter().skip(skip) {
                chosen = chosen.take().or(entry(ui, &field.label, false, &field.card, self.subject));
            }
            if fields.len() <= skip {
                ui.weak("Nothing more can go here.");
            }
        });
        chosen
    }
}

/// What can be done to a word besides changing it.
fn edits(builder: &Builder, slot: &Slot) -> Edits {
    let Slot::At(path) = slot else { return Vec::new() };
    let edits = [
        ("Add a step after it", builder.likeliest(&Slot::After(path.clone()))),
        ("Keep only what is inside it", builder.unwrapped(path)),
        ("Remove", builder.without(path)),
    ];
    edits.into_iter().filter_map(|(label, card)| Some((label, card?))).collect()
}

fn entry(ui: &mut Ui, label: &str, is_current: bool, card: &Card, subject: Subject) -> Option<Card> {
    let response = fields::entry(ui, label, is_current);
    let tip = Popup::from_response(&response).id(response.id.with("text")).kind(egui::PopupKind::Tooltip);
    let tip = tip.align(egui::RectAlign::RIGHT_START).align_alternatives(&[egui::RectAlign::LEFT_START]);
    tip.gap(22.0).sense(egui::Sense::hover()).frame(theme::floating()).open(response.hovered()).show(|ui| {
        ui.set_width(280.0);
        ui.label(widgets::text(subject.text(card), theme::serif(15.0), theme::TEXT));
    });
    response.clicked().then(|| card.clone())
}

fn offered(ui: &mut Ui, offers: &[Offer], search: &mut String, subject: Subject) -> Option<Card> {
    let is_long = offers.iter().any(|offer| !offer.is_common);
    if is_long {
        let field = TextEdit::singleline(search).hint_text("Search").desired_width(WIDTH).margin(vec2(8.0, 6.0));
        ui.add(field).request_focus();
        ui.add_space(4.0);
    }
    let wanted = search.to_lowercase();
    let matches = |offer: &&Offer| wanted.split_whitespace().all(|word| offer.label.to_lowercase().contains(word));
    let is_entered = !wanted.is_empty() && ui.input(|input| input.key_pressed(Key::Enter));
    let mut chosen = offers.iter().find(matches).filter(|_| is_entered).map(|offer| offer.card.clone());
    let area = egui::ScrollArea::vertical().id_salt(&wanted).min_scrolled_height(HEIGHT).max_height(HEIGHT);
    area.auto_shrink([false, !is_long]).show(ui, |ui| {
        let mut was_common = false;
        for offer in offers.iter().filter(matches) {
            if std::mem::replace(&mut was_common, offer.is_common) && !offer.is_common {
                ui.separator();
            }
            chosen = chosen.take().or(entry(ui, &offer.label, offer.is_current, &offer.card, subject));
        }
        if is_long && !offers.iter().any(|offer| matches(&offer)) {
            ui.weak("Nothing that is valid here has those words.");
        }
    });
    chosen
}
