//! The fields for a layer's colours, gradients and icon.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use bevy_egui::egui::{self, Color32, PopupCloseBehavior, Sense, Ui, Vec2, WidgetInfo, WidgetType};

use crate::card::Card;
use crate::client::screens::studio::form::{self, choice, number, row};
use crate::client::ui::{theme, widgets};
use crate::face::layout::{Content, Hex, Layout, Paint, Tint};
use crate::face::{Colour, Icon};

/// What the rest of the layout has to offer a layer.
pub struct Swatches {
    /// The named colours, as they are on the card on show.
    colours: BTreeMap<String, Colour>,
    pub fonts: BTreeSet<PathBuf>,
}

impl Swatches {
    pub fn of(layout: &Layout, card: &Card) -> Self {
        let names = layout.palettes_of(None).flat_map(|palette| palette.colours.keys());
        let colours = names.map(|name| (name.clone(), layout.colour(&Tint::Named(name.clone(), 1.0), Some(card))));
        let texts = layout.layers.iter().filter(|layer| matches!(layer.draw, Content::Text(_)));
        Self { colours: colours.collect(), fonts: texts.filter_map(|layer| layer.draw.file().cloned()).collect() }
    }
}

pub fn required(ui: &mut Ui, name: &str, paint: &mut Paint, swatches: &Swatches) {
    let mut edited = Some(paint.clone());
    edit(ui, name, &mut edited, swatches, false);
    edited.into_iter().for_each(|edited| *paint = edited);
}

pub fn optional(ui: &mut Ui, name: &str, paint: &mut Option<Paint>, swatches: &Swatches) {
    edit(ui, name, paint, swatches, true);
}

pub fn line(ui: &mut Ui, name: &str, line: &mut Option<(f32, Paint)>, swatches: &Swatches) {
    let (width, mut paint) = line.take().unzip();
    let mut width = width.unwrap_or(0.3);
    optional(ui, name, &mut paint, swatches);
    if paint.is_some() {
        row(ui, "Thickness", |ui| number(ui, "Thickness", &mut width, 0.01..=100.0, " mm"));
    }
    *line = paint.map(|paint| (width, paint));
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Solid,
    Linear,
    Radial,
    Nothing,
}

fn edit(ui: &mut Ui, name: &str, paint: &mut Option<Paint>, swatches: &Swatches, may_be_none: bool) {
    let mut tints = paint.as_ref().map_or_else(|| vec![Tint::Fixed(Colour::WHITE)], |paint| paint.tints().to_vec());
    let (old, mut angle) = match paint {
        None => (Style::Nothing, 90.0),
        Some(Paint::Solid(_)) => (Style::Solid, 90.0),
        Some(Paint::Linear(angle, _)) => (Style::Linear, *angle),
        Some(Paint::Radial(_)) => (Style::Radial, 90.0),
    };
    let styles = [
        (Style::Solid, "One colour"),
        (Style::Linear, "Gradient"),
        (Style::Radial, "Radial gradient"),
        (Style::Nothing, "None"),
    ];
    let mut style = old;
    row(ui, name, |ui| {
        if old == Style::Linear {
            number(ui, "Angle", &mut angle, -360.0..=360.0, "°");
        }
        choice(ui, name, &mut style, &styles[..if may_be_none { 4 } else { 3 }]);
    });
    let is_gradient = matches!(style, Style::Linear | Style::Radial);
    if is_gradient && style != old && tints.len() == 1 {
        tints.push(Tint::Fixed(Colour { rgb: [0; 3], opacity: 1.0 }));
    }
    let mut index = 0;
    while old != Style::Nothing && index < tints.len() {
        ui.push_id((name, index), |ui| {
            ui.horizontal(|ui| {
                ui.allocate_space(egui::vec2(0.0, 30.0));
                tint(ui, &mut tints[index], swatches);
                if is_gradient && ui.button("+").on_hover_text("Add a colour after it").clicked() {
                    tints.insert(index, tints[index].clone());
                }
                if tints.len() > 2 && ui.button("×").on_hover_text("Remove it").clicked() {
                    tints.remove(index);
                }
            })
        });
        index += 1;
    }
    *paint = match style {
        Style::Nothing => None,
        Style::Solid => tints.into_iter().next().map(Paint::Solid),
        Style::Linear => Some(Paint::Linear(angle, tints)),
        Style::Radial => Some(Paint::Radial(tints)),
    };
}

/// Picking a colour outright parts it from the palettes.
fn tint(ui: &mut Ui, tint: &mut Tint, swatches: &Swatches) {
    let (mut name, mut colour) = match tint {
        Tint::Fixed(colour) => (None, *colour),
        Tint::Named(name, opacity) => {
            (Some(name.clone()), swatches.colours.get(name).copied().unwrap_or(Colour::WHITE).faded(*opacity))
        }
    };
    if swatch(ui, "Colour", &mut colour.rgb) {
        name = None;
    }
    let shown = name.clone().unwrap_or_else(|| Hex(colour).into());
    form::menu(ui, "Named colour", &shown, 106.0, |ui| {
        form::option(ui, &mut name, None, "The same on every card");
        swatches.colours.keys().for_each(|known| form::option(ui, &mut name, Some(known.clone()), known));
    });
    form::percent(ui, "Opacity", &mut colour.opacity, 0.0);
    *tint = name.map_or(Tint::Fixed(colour), |name| Tint::Named(name, colour.opacity));
}

/// A colour that opens a picker. Says whether it was changed.
pub fn swatch(ui: &mut Ui, name: &str, rgb: &mut [u8; 3]) -> bool {
    let (old, mut picked) = (*rgb, Color32::from_rgb(rgb[0], rgb[1], rgb[2]));
    let button = ui.add(egui::Button::new("").fill(picked).min_size(egui::vec2(30.0, 24.0)));
    button.widget_info(|| WidgetInfo::labeled(WidgetType::ColorButton, true, name));
    egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().slider_width = 230.0;
        if egui::color_picker::color_picker_color32(ui, &mut picked, egui::color_picker::Alpha::Opaque) {
            *rgb = [picked.r(), picked.g(), picked.b()];
        }
        let hex = Hex(Colour { rgb: *rgb, opacity: 1.0 }).into();
        let typed = |text: &str| Colour::from_hex(&format!("#{}", text.trim().trim_start_matches('#')));
        *rgb = draft(ui, hex, "#rrggbb", typed).map_or(*rgb, |colour| colour.rgb);
    });
    *rgb != old
}

/// A field whose text is kept while it is being typed, and gives a value each time that it makes one.
fn draft<T>(ui: &mut Ui, current: String, hint: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
    let id = ui.id().with("draft");
    let kept = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text = kept.unwrap_or(current);
    let ink = if parse(&text).is_some() { theme::TEXT } else { theme::BAD };
    let response =
        ui.add(egui::TextEdit::singleline(&mut text).id(id).hint_text(hint).text_color(ink).char_limit(20_000));
    let value = response.changed().then(|| parse(&text)).flatten();
    ui.data_mut(|data| _ = data.insert_temp(id, text));
    value
}

/// One of the built-in icons, or path data.
pub fn icon(ui: &mut Ui, icon: &mut Icon) {
    let button = ui.button(icon.as_str().strip_prefix("mdi:").unwrap_or("A drawing of its own"));
    egui::Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).width(300.0).show(|ui| {
        let names: Vec<_> = Icon::names().collect();
        egui::ScrollArea::vertical().max_height(240.0).show_rows(ui, 30.0, names.len().div_ceil(8), |ui, rows| {
            for row in names.chunks(8).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| row.iter().for_each(|name| offer(ui, name, icon)));
            }
        });
        form::hint(ui, "Or paste SVG path data, on a grid of 24 by 24:");
        if let Some(typed) = draft(ui, icon.as_str().to_owned(), "M0 0H24V24Z", |text| Icon::parse(text).ok()) {
            *icon = typed;
        }
    });
}

fn offer(ui: &mut Ui, name: &'static str, icon: &mut Icon) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(30.0), Sense::CLICK);
    let ink = if icon.as_str() == name || response.hovered() { theme::GOLD } else { theme::TEXT };
    widgets::paint_icon(ui.painter(), name, rect.center(), 22.0, ink);
    if let (true, Ok(picked)) = (response.on_hover_text(name).clicked(), Icon::parse(name)) {
        *icon = picked;
    }
}
