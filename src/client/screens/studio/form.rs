//! The rows of a form about how cards look: a label, and a number or a choice beside it.

use std::ops::RangeInclusive;

use bevy_egui::egui::style::Widgets;
use bevy_egui::egui::{self, Rect, Response, Ui, Vec2, WidgetInfo, WidgetType, vec2};

use super::fields;
pub use super::fields::entry;
use crate::client::ui::parts::notice;
use crate::client::ui::{theme, widgets};

use crate::face::Problem;

pub const BUTTON: Vec2 = vec2(0.0, 30.0);
const LABEL_WIDTH: f32 = 70.0;
const ROW: f32 = 30.0;

/// A `Ui` inside a panel, whose widgets are small enough for a long form.
pub fn panel(ui: &mut Ui, rect: Rect) -> Ui {
    let mut ui = widgets::panel(ui, rect);
    ui.set_clip_rect(rect.shrink(2.0));
    // At the theme's radius a tick box looks like a radio button.
    let Widgets { inactive, hovered, active, .. } = &mut ui.visuals_mut().widgets;
    [inactive, hovered, active].into_iter().for_each(|look| look.corner_radius = 4.into());
    let spacing = ui.spacing_mut();
    (spacing.item_spacing, spacing.button_padding, spacing.interact_size) =
        (vec2(6.0, 5.0), vec2(7.0, 4.0), vec2(30.0, 24.0));
    ui
}

pub fn row<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let inner = ui.push_id(label, |ui| {
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(LABEL_WIDTH, ROW), egui::Sense::hover());
            ui.painter().text(rect.left_center(), egui::Align2::LEFT_CENTER, label, theme::bold(12.0), theme::MUTED);
            contents(ui)
        })
    });
    inner.inner.inner
}

/// It can be dragged or typed in. A value from a file that lies outside `range` is left alone until it is edited.
pub fn number(ui: &mut Ui, name: &str, value: &mut f32, range: RangeInclusive<f32>, unit: &str) -> Response {
    let (mut edited, is_coarse) = (*value, matches!(unit, "%" | "°"));
    let field = egui::DragValue::new(&mut edited).range(range).clamp_existing_to_range(false).suffix(unit);
    let field = field.speed(if is_coarse { 0.5 } else { 0.05 }).max_decimals(if is_coarse { 0 } else { 2 });
    let field = field.custom_parser(|text| {
        let digits = text.trim_end_matches(|letter: char| !letter.is_ascii_digit()).trim().replace(',', ".");
        digits.replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
    });
    let response = ui.add_sized([if is_coarse { 50.0 } else { 76.0 }, 24.0], field);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::DragValue, true, name));
    if response.changed() {
        *value = (edited * 100.0).round() / 100.0;
    }
    response
}

/// A share from `least` to 1, shown in percent.
pub fn percent(ui: &mut Ui, name: &str, share: &mut f32, least: f32) {
    let mut percent = (*share * 100.0).round();
    if number(ui, name, &mut percent, least * 100.0..=100.0, "%").on_hover_text(name).changed() {
        *share = percent.round() / 100.0;
    }
}

/// A drop-down list that shows `shown`.
pub fn menu(ui: &mut Ui, name: &str, shown: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    fields::menu(&fields::dropdown(ui, name, shown, width), width.max(190.0), contents);
}

/// A line of a `menu` that stands for one value.
pub fn option<T: PartialEq>(ui: &mut Ui, value: &mut T, option: T, label: &str) {
    if entry(ui, label, *value == option).clicked() {
        *value = option;
    }
}

/// One of a few values, from a drop-down list.
pub fn choice<T: PartialEq + Clone>(ui: &mut Ui, name: &str, value: &mut T, options: &[(T, &str)]) {
    let shown = options.iter().find(|(option, _)| option == value).map_or("", |(_, label)| label);
    menu(ui, name, shown, ui.available_width(), |ui| {
        options.iter().for_each(|(offered, label)| option(ui, value, offered.clone(), label));
    });
}

/// One of a few values, side by side.
pub fn tabs<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str)]) {
    for (option, label) in options {
        if fields::chip(ui, label, vec2(0.0, 26.0), value == option).clicked() {
            *value = *option;
        }
    }
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(widgets::text(text, theme::sans(12.0), theme::MUTED)).wrap());
}

/// A problem as a sentence, with a file's name in place of its whole path.
pub fn sentence(problem: &Problem) -> String {
    match problem {
        Problem::Picture(fault) | Problem::Other(fault) => {
            let name = std::path::Path::new(&fault.file).file_name().unwrap_or_default();
            format!("{}: {}.", name.display(), fault.cause)
        }
        other => format!("T{}.", other.to_string().trim_start_matches('t')),
    }
}

pub fn problems(ui: &mut Ui, problems: &[Problem]) {
    problems.iter().take(3).for_each(|problem| notice(ui, &sentence(problem), theme::BAD));
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
