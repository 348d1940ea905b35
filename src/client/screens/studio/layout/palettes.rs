//! The layout's named colours and badges for each kind of card, and the field for such a condition.

use bevy_egui::egui::{self, PopupCloseBehavior, Ui};

use super::paints;
use crate::card::{Attribute, Card, Frame, SpellKind, TrapKind};
use crate::client::screens::studio::fields;
use crate::client::screens::studio::form::{self, hint, row};
use crate::client::ui::{theme, widgets};
use crate::face::layout::{Hex, Layout, Palette, Test, Tint, When};
use crate::face::{Colour, Icon};

pub fn show(ui: &mut Ui, layout: &mut Layout, card: &Card) {
    widgets::caption(ui, "Colours");
    hint(ui, "Layers use these by name. A later palette overrides an earlier one; gold ones apply to this card.");
    let names = layout.palettes_of(None).flat_map(|palette| palette.colours.keys());
    let known: Vec<_> =
        names.map(|name| (name.clone(), layout.colour(&Tint::Named(name.clone(), 1.0), Some(card)))).collect();
    let mut removed = None;
    for (index, palette) in layout.palettes.iter_mut().enumerate() {
        let applies = palette.when.holds(Some(card));
        let title =
            widgets::text(describe(&palette.when), theme::bold(12.5), if applies { theme::GOLD } else { theme::MUTED });
        egui::CollapsingHeader::new(title).id_salt(index).default_open(index == 0).show_unindented(ui, |ui| {
            edit(ui, palette, &known);
            if ui.button("Delete the palette").clicked() {
                removed = Some(index);
            }
        });
    }
    removed.map(|index| layout.palettes.remove(index));
    if widgets::button(ui, "Add a palette", form::BUTTON).clicked() {
        layout.palettes.push(Palette { when: When::default(), colours: Default::default(), badge: None });
    }
}

/// `known` are the colours that every card has.
fn edit(ui: &mut Ui, palette: &mut Palette, known: &[(String, Colour)]) {
    row(ui, "For", |ui| condition(ui, &mut palette.when));
    palette.colours.retain(|name, Hex(colour)| {
        let kept = ui.horizontal(|ui| {
            paints::swatch(ui, name, &mut colour.rgb);
            let kept = !ui.button("×").on_hover_text("Remove this colour").clicked();
            ui.add(egui::Label::new(name).truncate());
            kept
        });
        kept.inner
    });
    egui::Popup::menu(&ui.button("Add a colour")).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        let mut added = known
            .iter()
            .filter(|(name, _)| !palette.colours.contains_key(name) && ui.button(name).clicked())
            .last()
            .cloned();
        // Only a palette for every card can bring in a new name.
        if palette.when.0.is_empty() {
            let id = ui.id().with("name");
            let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
            let field =
                ui.add(egui::TextEdit::singleline(&mut name).hint_text("A new name, then Enter").char_limit(30));
            name.retain(|letter| !matches!(letter, '#' | '/'));
            if field.lost_focus() && !name.trim().is_empty() {
                added = Some((std::mem::take(&mut name).trim().to_owned(), Colour::WHITE));
            }
            ui.data_mut(|data| _ = data.insert_temp(id, name));
        }
        if let Some((name, colour)) = added {
            palette.colours.entry(name).or_insert(Hex(colour));
            ui.close();
        }
    });
    row(ui, "Badge", |ui| {
        if ui.checkbox(&mut palette.badge.is_some(), "").clicked() {
            palette.badge = if palette.badge.is_some() { None } else { Icon::parse("mdi:star").ok() };
        }
        palette.badge.iter_mut().for_each(|badge| paints::icon(ui, badge));
    });
}

fn name_of(test: Test) -> String {
    match test {
        Test::Monster => "Monsters".to_owned(),
        Test::Spell => "Spells".to_owned(),
        Test::Trap => "Traps".to_owned(),
        Test::Frame(frame) => format!("{frame} monsters"),
        Test::Attribute(attribute) => format!("{attribute} monsters"),
        Test::SpellKind(kind) => format!("{kind} Spells"),
        Test::TrapKind(kind) => format!("{kind} Traps"),
    }
}

fn describe(when: &When) -> String {
    match when.0.as_slice() {
        [] => "Every card".to_owned(),
        [a, b, _, ..] => format!("{}, {}…", name_of(*a), name_of(*b)),
        tests => tests.iter().copied().map(name_of).collect::<Vec<_>>().join(", "),
    }
}

pub fn condition(ui: &mut Ui, when: &mut When) {
    use {Frame as F, SpellKind as S, TrapKind as T};
    let frames = [F::Normal, F::Effect, F::Ritual, F::Fusion, F::Synchro, F::Xyz, F::Token].map(Test::Frame);
    let spells = [S::Normal, S::QuickPlay, S::Continuous, S::Equip, S::Field, S::Ritual].map(Test::SpellKind);
    let traps = [T::Normal, T::Continuous, T::Counter].map(Test::TrapKind);
    let columns = [
        [&[Test::Monster][..], &frames].concat(),
        Attribute::ALL.map(Test::Attribute).to_vec(),
        [&[Test::Spell][..], &spells].concat(),
        [&[Test::Trap][..], &traps].concat(),
    ];
    let button = fields::dropdown(ui, "Condition", &describe(when), ui.available_width());
    egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(620.0).show(|ui| {
        hint(ui, "A card must be any one of these. With none ticked, it is for every card.");
        ui.horizontal_top(|ui| {
            for column in columns {
                ui.vertical(|ui| column.into_iter().for_each(|test| tick(ui, when, test)));
            }
        });
    });
}

fn tick(ui: &mut Ui, When(tests): &mut When, test: Test) {
    let mut is_on = tests.contains(&test);
    if ui.checkbox(&mut is_on, name_of(test)).changed() {
        tests.retain(|other| *other != test);
        tests.extend(is_on.then_some(test));
    }
}
