//! The form of the selected layer: its name, box and condition, and what it draws.

use std::mem::discriminant;
use std::path::Path;

use bevy_egui::egui::{self, Ui};

use super::paints::{self, Swatches};
use super::palettes::condition;
use crate::client::screens::studio::chooser::Want;
use crate::client::screens::studio::form::{self, choice, number, row, tabs};
use crate::face::Outline;
use crate::face::fonts::Font;
use crate::face::layout::{Align, Content, Field, Fit, Layer, Text};

const ALIGNS: [(Align, &str); 3] = [(Align::Left, "Left"), (Align::Centre, "Centre"), (Align::Right, "Right")];
const FONTS: [(Font, &str); 5] = [
    (Font::Serif, "Serif"),
    (Font::SerifBold, "Serif bold"),
    (Font::SerifItalic, "Serif italic"),
    (Font::Sans, "Sans"),
    (Font::SansBold, "Sans bold"),
];

/// Says which file the designer wants to choose, if any.
pub fn show(ui: &mut Ui, layer: &mut Layer, swatches: &Swatches) -> Option<Want> {
    row(ui, "Layer", |ui| ui.add(egui::TextEdit::singleline(&mut layer.name).char_limit(60).margin(4)));
    let area = &mut layer.at;
    row(ui, "Left, top", |ui| {
        number(ui, "Left", &mut area.x, -200.0..=200.0, " mm");
        number(ui, "Top", &mut area.y, -200.0..=200.0, " mm");
    });
    row(ui, "Size", |ui| {
        number(ui, "Width", &mut area.width, 0.05..=400.0, " mm");
        number(ui, "Height", &mut area.height, 0.05..=400.0, " mm");
    });
    row(ui, "Shown on", |ui| condition(ui, &mut layer.when));
    ui.separator();
    match &mut layer.draw {
        Content::Shape { outline: shape, fill, stroke } => {
            outline(ui, shape);
            paints::optional(ui, "Fill", fill, swatches);
            paints::line(ui, "Line", stroke, swatches);
        }
        Content::Art { outline: shape } => outline(ui, shape),
        Content::Image { file, outline: shape, fit } => {
            let wanted = row(ui, "Picture", |ui| ui.add(egui::Button::new(file_name(file)).truncate()));
            let fits = [(Fit::Stretch, "Stretch"), (Fit::Cover, "Cover"), (Fit::Contain, "Contain")];
            row(ui, "Fit", |ui| tabs(ui, fit, &fits));
            outline(ui, shape);
            return wanted.on_hover_text("Choose another").clicked().then_some(Want::LayerPicture);
        }
        Content::Icon { icon, fill } => {
            row(ui, "Icon", |ui| paints::icon(ui, icon));
            paints::required(ui, "Fill", fill, swatches);
        }
        Content::Badge { fill } => {
            form::hint(ui, "Each card's icon is chosen under Colours.");
            paints::required(ui, "Fill", fill, swatches);
        }
        Content::Levels { icon, fill, edge, align } => {
            row(ui, "Icon", |ui| paints::icon(ui, icon));
            row(ui, "Align", |ui| tabs(ui, align, &ALIGNS));
            paints::required(ui, "Fill", fill, swatches);
            paints::line(ui, "Edge", edge, swatches);
        }
        Content::Text(style) => return text(ui, style, swatches),
    }
    None
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// As `choice`, for values with contents, which are kept until another kind is chosen.
fn kind<T: Clone>(ui: &mut Ui, name: &str, value: &mut T, kinds: &[(T, &str)]) {
    let old = kinds.iter().position(|(kind, _)| discriminant(kind) == discriminant(value)).unwrap_or(0);
    let mut new = old;
    row(ui, name, |ui| choice(ui, name, &mut new, &kinds.iter().map(|it| it.1).enumerate().collect::<Vec<_>>()));
    if new != old {
        *value = kinds[new].0.clone();
    }
}

fn outline(ui: &mut Ui, outline: &mut Outline) {
    let kinds = [
        (Outline::Rectangle, "Rectangle"),
        (Outline::Rounded(2.0), "Rounded corners"),
        (Outline::Cut(2.0), "Cut corners"),
        (Outline::Ellipse, "Ellipse"),
        (Outline::Polygon(vec![(0.5, 0.0), (1.0, 0.5), (0.5, 1.0), (0.0, 0.5)]), "Polygon"),
    ];
    kind(ui, "Outline", outline, &kinds);
    match outline {
        Outline::Rounded(size) | Outline::Cut(size) => {
            _ = row(ui, "Corners", |ui| number(ui, "Corners", size, 0.0..=50.0, " mm"))
        }
        Outline::Polygon(points) => {
            for index in 0..points.len() {
                let Some(&(mut point)) = points.get(index) else { break };
                row(ui, &format!("Corner {}", index + 1), |ui| {
                    form::percent(ui, "Across", &mut point.0, 0.0);
                    form::percent(ui, "Down", &mut point.1, 0.0);
                    points[index] = point;
                    if ui.button("+").on_hover_text("Add a corner after it").clicked() {
                        let next = points[(index + 1) % points.len()];
                        points.insert(index + 1, ((point.0 + next.0) / 2.0, (point.1 + next.1) / 2.0));
                    }
                    if points.len() > 3 && ui.button("×").on_hover_text("Remove it").clicked() {
                        points.remove(index);
                    }
                });
            }
        }
        Outline::Rectangle | Outline::Ellipse => {}
    }
}

fn text(ui: &mut Ui, style: &mut Text, swatches: &Swatches) -> Option<Want> {
    let shows = [
        (Field::Name, "Name"),
        (Field::TypeLine, "Type line"),
        (Field::Rules, "Rules"),
        (Field::Flavour, "Flavour text"),
        (Field::Class, "Attribute, Spell or Trap"),
        (Field::Subtype, "Frame or kind"),
        (Field::Level, "Level"),
        (Field::Atk, "ATK"),
        (Field::Def, "DEF"),
        (Field::SpellSpeed, "Spell Speed"),
        (Field::Passcode, "Passcode"),
        (Field::Words("Your words".to_owned()), "Words of your own"),
    ];
    kind(ui, "Shows", &mut style.show, &shows);
    if let Field::Words(words) = &mut style.show {
        row(ui, "Words", |ui| ui.add(egui::TextEdit::singleline(words).char_limit(500).margin(4)));
    }
    let mut wanted = None;
    row(ui, "Font", |ui| {
        let shown = style.font_file.as_deref().map_or_else(|| FONTS[style.font as usize].1.to_owned(), file_name);
        form::menu(ui, "Font", &shown, ui.available_width(), |ui| {
            for (font, name) in FONTS {
                if form::entry(ui, name, style.font_file.is_none() && style.font == font).clicked() {
                    (style.font, style.font_file) = (font, None);
                }
            }
            for file in &swatches.fonts {
                form::option(ui, &mut style.font_file, Some(file.clone()), &file_name(file));
            }
            wanted = form::entry(ui, "A font file…", false).clicked().then_some(Want::LayerFont);
        });
    });
    row(ui, "Letters", |ui| {
        let mut least = style.min_size.unwrap_or(style.size);
        let mut changed =
            number(ui, "Text size", &mut style.size, 0.5..=100.0, " mm").changed() && style.min_size.is_some();
        ui.weak("down to");
        changed |= number(ui, "Smallest text size", &mut least, 0.5..=style.size, " mm").changed();
        if changed {
            style.min_size = Some(least.min(style.size));
        }
    });
    row(ui, "Condense", |ui| {
        form::percent(ui, "The narrowest that letters get", &mut style.condense, 0.2);
        ui.weak("line height");
        number(ui, "Line height", &mut style.leading, 0.5..=5.0, "×");
    });
    row(ui, "Align", |ui| tabs(ui, &mut style.align, &ALIGNS));
    ui.horizontal(|ui| {
        ui.checkbox(&mut style.wrap, "Wrap");
        ui.checkbox(&mut style.top, "From the top");
        ui.checkbox(&mut style.small_caps, "Small capitals");
    });
    paints::required(ui, "Fill", &mut style.fill, swatches);
    wanted
}
