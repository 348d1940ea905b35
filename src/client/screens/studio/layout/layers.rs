//! The list of layers, topmost first, in which they are added, copied, reordered and deleted.

use std::path::PathBuf;

use bevy_egui::egui::{self, Rect, ScrollArea, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::Tools;
use crate::card::Card;
use crate::client::screens::studio::chooser::Want;
use crate::client::screens::studio::fields;
use crate::client::ui::parts::line;
use crate::client::ui::{theme, widgets};
use crate::face::layout::{Content, Fit, Layer, Layout, When};
use crate::face::{Area, Outline, Problem};
use crate::files;

const ROW: f32 = 23.0;

/// What a new layer of each kind is, as a layout file would write it.
const NEW: [(&str, &str); 6] = [
    (
        "Text",
        r##"(name: "text", at: (12, 28, 35, 7), draw: Text(show: Words("Your words"), size: 4, min_size: 2, align: Centre, fill: Solid("#ffffff")))"##,
    ),
    ("Shape", r##"(name: "shape", at: (17, 24, 25, 15), draw: Shape(outline: Rounded(2), fill: Solid("#3fa9f5")))"##),
    ("Icon", r##"(name: "icon", at: (24, 26, 11, 11), draw: Icon(icon: "mdi:star", fill: Solid("#ffd257")))"##),
    ("Level stars", r##"(name: "stars", at: (6, 30, 47, 4), draw: Levels(icon: "mdi:star", fill: Solid("#ffd257")))"##),
    ("Attribute badge", r##"(name: "badge", at: (25, 27, 9, 9), draw: Badge(fill: Solid("#ffffff")))"##),
    ("Art window", r#"(name: "art", at: (14, 16, 31, 31), draw: Art())"#),
];

pub fn show(ui: &mut Ui, layout: &mut Layout, card: &Card, problems: &[Problem], tools: &mut Tools) {
    ui.separator();
    widgets::caption(ui, "Layers");
    ui.horizontal(|ui| buttons(ui, layout, tools));
    if fields::chip(ui, "Colours", vec2(ui.available_width(), 26.0), tools.selected.is_none()).clicked() {
        tools.selected = None;
    }
    ScrollArea::vertical().id_salt("layers").auto_shrink(false).show(ui, |ui| {
        let count = layout.layers.len();
        let (list, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW * count as f32), Sense::hover());
        let shown = ui.id().with("shown");
        let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(shown), tools.selected))
            != tools.selected;
        let mut moved = None;
        for (index, layer) in layout.layers.iter().enumerate() {
            let top = list.top() + ROW * (count - 1 - index) as f32;
            let rect = Rect::from_x_y_ranges(list.x_range(), top..=top + ROW);
            let response = ui.interact(rect, ui.id().with(index), Sense::click_and_drag());
            let is_selected = tools.selected == Some(index);
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::Button, true, is_selected, format!("Layer {}", layer.name))
            });
            if is_selected && is_new {
                ui.scroll_to_rect(rect, None);
            }
            if response.clicked() || response.drag_started() {
                (tools.selected, tools.pinned) = (Some(index), true);
            }
            if let Some(pointer) =
                response.interact_pointer_pos().filter(|_| response.dragged() || response.drag_stopped())
            {
                let gap = (((pointer.y - list.top()) / ROW).round().max(0.0) as usize).min(count);
                let y = list.top() + ROW * gap as f32;
                ui.painter().hline(list.x_range(), y, (2.0, theme::GOLD));
                ui.scroll_to_rect(Rect::from_center_size(egui::pos2(list.center().x, y), vec2(1.0, ROW)), None);
                let below = count - gap;
                moved = response.drag_stopped().then_some(if below > index { below - 1 } else { below });
            }
            if is_selected || response.hovered() {
                ui.painter().rect_filled(
                    rect.shrink(1.0),
                    5,
                    theme::mix(theme::RAISED, theme::GOLD, if is_selected { 0.22 } else { 0.0 }),
                );
            }
            let ink = match layer.when.holds(Some(card)) {
                false => theme::FAINT,
                true if problems.iter().any(|problem| problem.layer() == Some(&layer.name)) => theme::BAD,
                true => theme::TEXT,
            };
            widgets::paint_icon(
                ui.painter(),
                icon_of(&layer.draw),
                rect.left_center() + vec2(13.0, 0.0),
                14.0,
                ink.gamma_multiply(0.7),
            );
            line(ui, rect.left_center() + vec2(27.0, 0.0), &layer.name, theme::sans(12.5), ink, rect.width() - 30.0);
            if ink == theme::FAINT {
                response.on_hover_text("Its condition leaves it off this card");
            }
        }
        if let Some(to) = moved {
            reorder(layout, tools, to);
        }
    });
}

fn icon_of(content: &Content) -> &'static str {
    match content {
        Content::Shape { .. } => "mdi:shape",
        Content::Art { .. } => "mdi:image-frame",
        Content::Image { .. } => "mdi:image",
        Content::Icon { .. } | Content::Badge { .. } => "mdi:shield",
        Content::Levels { .. } => "mdi:star",
        Content::Text(_) => "mdi:format-text",
    }
}

fn buttons(ui: &mut Ui, layout: &mut Layout, tools: &mut Tools) {
    fields::menu(&widgets::icon_button(ui, "mdi:plus", "Add a layer", true), 190.0, |ui| {
        for (label, source) in NEW {
            if let (true, Ok(layer)) = (fields::entry(ui, label, false).clicked(), files::parse_ron(label, source)) {
                add(layout, tools, layer);
            }
        }
        if fields::entry(ui, "Frame or other picture…", false).clicked() {
            (tools.selected, tools.wanted) = (None, Some(Want::LayerPicture));
        }
    });
    let (selected, top) = (tools.selected, layout.layers.len().saturating_sub(1));
    if widgets::icon_button(ui, "mdi:content-copy", "Duplicate the layer", selected.is_some()).clicked()
        && let Some(copy) = tools.layer(layout).cloned()
    {
        add(layout, tools, copy);
    }
    let moves = [
        ("mdi:arrow-up", "Raise the layer", selected.filter(|at| *at < top).map(|at| at + 1)),
        ("mdi:arrow-down", "Lower the layer", selected.and_then(|at| at.checked_sub(1))),
    ];
    for (icon, label, to) in moves {
        if let (true, Some(to)) = (widgets::icon_button(ui, icon, label, to.is_some()).clicked(), to) {
            reorder(layout, tools, to);
        }
    }
    if widgets::icon_button(ui, "mdi:delete", "Delete the layer", selected.is_some()).clicked() {
        delete(layout, tools);
    }
}

/// It goes just above the selected layer, under a name of its own, since problems are told by name.
fn add(layout: &mut Layout, tools: &mut Tools, mut layer: Layer) {
    let names = std::iter::once(layer.name.clone()).chain((2..).map(|number| format!("{} {number}", layer.name)));
    layer.name = { names }.find(|name| layout.layers.iter().all(|other| other.name != *name)).unwrap_or_default();
    let index = tools.selected.map_or(layout.layers.len(), |selected| selected + 1);
    layout.layers.insert(index, layer);
    (tools.selected, tools.pinned, tools.is_discrete) = (Some(index), true, true);
}

fn reorder(layout: &mut Layout, tools: &mut Tools, to: usize) {
    let Some(from) = tools.selected else { return };
    let layer = layout.layers.remove(from);
    layout.layers.insert(to, layer);
    (tools.selected, tools.is_discrete) = (Some(to), true);
}

pub fn delete(layout: &mut Layout, tools: &mut Tools) {
    tools.selected.take().map(|index| layout.layers.remove(index));
    tools.is_discrete = true;
}

/// Gives a file of the set to the selected layer. A picture that it cannot take gets a layer of its own.
pub fn use_file(layout: &mut Layout, tools: &mut Tools, want: Want, file: PathBuf) {
    match (tools.layer(layout).map(|layer| &mut layer.draw), want) {
        (Some(draw @ Content::Text(_)), Want::LayerFont) | (Some(draw @ Content::Image { .. }), Want::LayerPicture) => {
            draw.set_file(file);
        }
        (_, Want::LayerPicture) => {
            let name = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let draw = Content::Image { file, outline: Outline::Rectangle, fit: Fit::Stretch };
            add(layout, tools, Layer { name, when: When::default(), at: Area::CARD, draw });
        }
        _ => {}
    }
}

#[test]
fn every_new_layer_is_sound() {
    NEW.iter().for_each(|(label, source)| _ = files::parse_ron::<Layer>(label, source).unwrap());
}
