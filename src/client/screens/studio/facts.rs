//! The Card tab: what is printed on a card apart from its abilities.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, TextEdit, Ui, Vec2, vec2};

use super::dialogs::Dialog;
use super::{Desk, Shell, Tab, body, columns, fields, showing};
use crate::card::load::PROSE_LIMIT;
use crate::card::{Attribute, Card, Frame, Kind, MonsterFacts, Name, SpellKind, Trait, TrapKind};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{parts, theme, widgets};
use crate::studio::{Sort, Studio, variants};

const CHIP: Vec2 = vec2(64.0, 28.0);

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show.after(Shell).run_if(showing(Tab::Card)));
}

fn show(canvas: Res<Canvas>, mut desk: ResMut<Desk>) {
    let Some(mut card) = desk.studio.card().cloned() else { return welcome(&canvas, &mut desk) };
    let rect = columns(&canvas).0;
    let mut ui = widgets::panel(&mut canvas.ui("studio facts", rect), rect);
    ui.spacing_mut().item_spacing = vec2(6.0, 8.0);
    let before = card.clone();
    egui::ScrollArea::vertical().id_salt(desk.studio.chosen()).auto_shrink(false).show(&mut ui, |ui| {
        identity(ui, &mut card, &desk.studio);
        match &mut card.kind {
            Kind::Spell(kind) => fields::row(ui, "Kind", |ui| one_of::<SpellKind>(ui, kind)),
            Kind::Trap(kind) => fields::row(ui, "Kind", |ui| one_of::<TrapKind>(ui, kind)),
            Kind::Monster(_) => monster(ui, &mut card),
        }
        ui.separator();
        prose(ui, &mut card, &mut desk.tab);
    });
    if card != before {
        Studio::settle(&mut card);
        // Each press of the mouse ends the gesture, so only typing and dragging are merged.
        desk.studio.replace_card(card, Some(canvas.ctx.memory(|memory| memory.focused())));
    }
}

/// For a set with no cards.
pub(super) fn welcome(canvas: &Canvas, desk: &mut Desk) {
    let rect = body(canvas);
    let mut panel = widgets::panel(&mut canvas.ui("studio welcome", rect), rect);
    let mut ui = parts::within(&mut panel, egui::Rect::from_center_size(rect.center(), vec2(440.0, 400.0)));
    ui.spacing_mut().item_spacing.y = 10.0;
    ui.label(widgets::text("Make your first card", theme::serif(32.0), theme::TEXT));
    ui.weak("Every change is saved as you go, and can be undone.");
    let size = vec2(440.0, 64.0);
    for (sort, icon, words) in [
        (Sort::Monster, "mdi:sword", ["A Monster", "Give it stats, then any effects"]),
        (Sort::Spell, "mdi:auto-fix", ["A Spell", "Normal, Quick-Play, Continuous, Equip, Field or Ritual"]),
        (Sort::Trap, "mdi:eye-outline", ["A Trap", "Normal, Continuous or Counter"]),
    ] {
        if parts::option(&mut ui, icon, words, size, false).clicked() {
            desk.studio.create(sort);
            desk.tab = Tab::Card;
        }
    }
    let words = ["A copy of any card", "Start from one that works, and change it"];
    if parts::option(&mut ui, "mdi:content-copy", words, size, false).clicked() {
        desk.dialog = Some(Dialog::copy());
    }
}

fn identity(ui: &mut Ui, card: &mut Card, studio: &Studio) {
    fields::row(ui, "Name", |ui| {
        let width = ui.available_width();
        let typed = fields::text(ui, "Name", card.name.as_str(), |text| {
            TextEdit::singleline(text)
                .font(theme::serif(20.0))
                .char_limit(100)
                .desired_width(width)
                .margin(vec2(8.0, 5.0))
        });
        card.name = typed.map_or_else(|| card.name.clone(), Name::from);
    });
    fields::row(ui, "Card", |ui| {
        for sort in Sort::ALL {
            if fields::chip(ui, &format!("{sort:?}"), CHIP, Sort::of(card) == sort).clicked() && Sort::of(card) != sort
            {
                studio.convert(card, sort);
            }
        }
        if card.is_token() {
            return;
        }
        ui.add_space(66.0);
        ui.label(widgets::text("Passcode", theme::bold(12.0), theme::MUTED));
        let shown = if card.passcode == 0 { String::new() } else { card.passcode.to_string() };
        let typed = fields::text(ui, "Passcode", &shown, |text| {
            TextEdit::singleline(text).char_limit(9).desired_width(104.0).margin(vec2(8.0, 7.0))
        });
        let typed = typed.and_then(|typed| if typed.is_empty() { Some(0) } else { typed.parse().ok() });
        card.passcode = typed.unwrap_or(card.passcode);
        if widgets::icon_button(ui, "mdi:refresh", "Give it a passcode that no other card has", true).clicked() {
            (card.passcode, card.other_passcodes) = (studio.fresh_passcode(), Vec::new());
        }
    });
}

fn one_of<T: serde::de::DeserializeOwned + std::fmt::Display + PartialEq>(ui: &mut Ui, chosen: &mut T) {
    for option in variants::<T>() {
        if fields::chip(ui, &option.to_string(), CHIP, option == *chosen).clicked() {
            *chosen = option;
        }
    }
}

fn monster(ui: &mut Ui, card: &mut Card) {
    let Some(frame) = card.frame() else { return };
    if frame != Frame::Token {
        fields::row(ui, "Frame", |ui| {
            let is_plain = matches!(frame, Frame::Normal | Frame::Effect);
            let plain = fields::chip(ui, "Normal or Effect", CHIP, is_plain);
            if plain.on_hover_text("It is an Effect Monster as soon as it has an ability.").clicked() && !is_plain {
                Studio::reframe(card, Frame::Normal);
            }
            for other in [Frame::Ritual, Frame::Fusion, Frame::Synchro, Frame::Xyz] {
                if fields::chip(ui, &other.to_string(), CHIP, frame == other).clicked() && frame != other {
                    Studio::reframe(card, other);
                }
            }
        });
    }
    let Kind::Monster(facts) = &mut card.kind else { return };
    fields::row(ui, "Attribute", |ui| one_of::<Attribute>(ui, &mut facts.attribute));
    fields::row(ui, "Type", |ui| monster_type(ui, facts));
    let level = facts.level;
    fields::row(ui, if frame == Frame::Xyz { "Rank" } else { "Level" }, |ui| {
        for other in 1..=12 {
            if fields::chip(ui, &other.to_string(), vec2(36.0, 28.0), other == level).clicked() {
                Studio::relevel(card, other);
            }
        }
    });
    let Kind::Monster(facts) = &mut card.kind else { return };
    fields::row(ui, "ATK", |ui| {
        stat(ui, "ATK", &mut facts.atk);
        ui.add_space(28.0);
        ui.label(widgets::text("DEF", theme::bold(12.0), theme::MUTED));
        stat(ui, "DEF", &mut facts.def);
    });
}

fn monster_type(ui: &mut Ui, facts: &mut MonsterFacts) {
    fields::menu(&fields::dropdown(ui, "Type", &facts.monster_type.to_string(), 150.0), 300.0, |ui| {
        let types: Vec<crate::card::MonsterType> = variants();
        ui.columns(2, |columns| {
            for (ui, half) in columns.iter_mut().zip(types.chunks(types.len().div_ceil(2))) {
                for &option in half {
                    if fields::entry(ui, &option.to_string(), option == facts.monster_type).clicked() {
                        facts.monster_type = option;
                    }
                }
            }
        });
    });
    for option in variants::<Trait>().into_iter().filter(|_| facts.frame != Frame::Token) {
        let has = facts.traits.contains(&option);
        if fields::chip(ui, &option.to_string(), vec2(56.0, 28.0), has).clicked() {
            facts.traits.retain(|other| *other != option);
            facts.traits.extend((!has).then_some(option));
        }
    }
}

fn stat(ui: &mut Ui, what: &str, stat: &mut Option<i32>) {
    let shown = stat.map_or("?".to_owned(), |stat| stat.to_string());
    // A field that has been emptied stays empty while the next number is typed.
    let is_emptied = ui.data(|data| data.get_temp::<String>(ui.id().with(what))).is_some_and(|typed| typed.is_empty());
    let is_typing = ui.memory(|memory| memory.has_focus(ui.id().with(what)));
    let typed = fields::text(ui, what, if is_emptied && is_typing { "" } else { &shown }, |text| {
        TextEdit::singleline(text).char_limit(5).desired_width(70.0).margin(vec2(8.0, 7.0))
    });
    *stat = match typed.as_deref() {
        Some(typed) if typed.contains('?') => None,
        Some(typed) => typed.parse::<u32>().ok().and_then(|it| i32::try_from(it).ok()).or(*stat),
        None => *stat,
    };
    for (icon, word, step) in [("mdi:minus", "less", -100), ("mdi:plus", "more", 100)] {
        if widgets::icon_button(ui, icon, &format!("100 {word} {what}"), true).clicked() {
            *stat = Some(stat.unwrap_or(0).saturating_add(step).clamp(0, 99_999));
        }
    }
    if fields::chip(ui, "?", vec2(30.0, 30.0), stat.is_none()).on_hover_text("Printed as a question mark").clicked() {
        *stat = if stat.is_none() { Some(0) } else { None };
    }
}

fn prose(ui: &mut Ui, card: &mut Card, tab: &mut Tab) {
    fields::row(ui, "Rules text", |ui| {
        let generated = fields::chip(ui, "From its abilities", CHIP, card.wording.is_none());
        if generated.on_hover_text("The text is always true of what the card does.").clicked() {
            card.wording = None;
        }
        let (is_worded, size) = (card.wording.is_some() && card.is_playable(), CHIP);
        let own =
            ui.add_enabled_ui(!card.abilities.is_empty(), |ui| fields::chip(ui, "My own wording", size, is_worded));
        let own = own.inner.on_disabled_hover_text("Give it an ability first.");
        if own.on_hover_text("It plays by its abilities, and prints what you write.").clicked() {
            card.wording = Some(card.printed_text());
        }
        let only = fields::chip(ui, "Only text", CHIP, !card.is_playable());
        if only.on_hover_text("It has no abilities. It can be printed, but not played.").clicked() {
            (card.wording, card.abilities) = (Some(card.printed_text()), Default::default());
        }
    });
    let area = |ui: &mut Ui, what, value: &str, rows| {
        let width = ui.available_width();
        fields::text(ui, what, value, |text| {
            let field = TextEdit::multiline(text).char_limit(PROSE_LIMIT).desired_rows(rows);
            field.desired_width(width).margin(vec2(8.0, 6.0))
        })
    };
    fields::row(ui, "", |ui| match &mut card.wording {
        Some(wording) => *wording = area(ui, "Rules text", wording, 6).unwrap_or_else(|| wording.clone()),
        None => {
            ui.vertical(|ui| {
                let text = card.text();
                if !text.is_empty() {
                    parts::notice(ui, &text, theme::TEXT);
                }
                let label = if text.is_empty() { "Give it an ability  ›" } else { "Edit its abilities  ›" };
                if widgets::button(ui, label, vec2(0.0, 30.0)).clicked() {
                    *tab = Tab::Abilities;
                }
            });
        }
    });
    fields::row(ui, "Flavour", |ui| {
        if let Some(typed) = area(ui, "Flavour text", card.flavour.as_deref().unwrap_or_default(), 3) {
            card.flavour = Some(typed).filter(|typed| !typed.is_empty());
        }
    });
}
