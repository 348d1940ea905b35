//! Draws an ability's lines: each word is a button, whose colour says what kind of word it is.

use bevy_egui::egui::{self, Color32, Response, Sense, StrokeKind, TextEdit, Ui, WidgetInfo, WidgetType, vec2};

use super::menus::Menus;
use crate::card::Card;
use crate::client::screens::studio::fields;
use crate::client::ui::{parts, theme, widgets};
use crate::duel::PlayerId;
use crate::studio::Studio;
use crate::studio::builder::{Builder, Field, Line, Path, Segment, Slot, Subject, Term};

const HEIGHT: f32 = 26.0;
const CAPTION: f32 = 92.0;
const INDENT: f32 = 26.0;
/// How many of the fields that an ability lacks have a button of their own.
const AT_HAND: usize = 5;

/// The card as it is to be, and for typing or dragging where that is being done.
pub type Change = (Card, Option<Path>);

pub struct Form {
    builder: Builder,
    lines: Vec<Line>,
    /// Those that the ability itself lacks.
    fields: Vec<Field>,
    menus: Menus,
}

impl Form {
    pub fn new(builder: Builder, subject: Subject) -> Self {
        Self { lines: builder.lines(), fields: builder.fields(&[]), builder, menus: Menus::new(subject) }
    }

    pub fn show(&mut self, ui: &mut Ui, studio: &Studio) -> Option<Change> {
        let mut change = None;
        ui.spacing_mut().item_spacing = vec2(4.0, 5.0);
        ui.spacing_mut().interact_size.y = HEIGHT;
        ui.spacing_mut().button_padding = vec2(6.0, 2.0);
        for line in self.lines.clone() {
            ui.add_space(if line.caption.is_empty() || line.depth > 0 { 0.0 } else { 5.0 });
            ui.horizontal_top(|ui| {
                let indent =
                    if line.depth == 0 { 0.0 } else { CAPTION + INDENT * (line.depth.min(4) - 1) as f32 + 16.0 };
                let caption = ui.painter().layout_no_wrap(line.caption.clone(), theme::bold(12.0), theme::MUTED);
                let width = indent + CAPTION.max(caption.size().x + 8.0);
                let (rect, _) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
                let left = rect.left_center() + vec2(indent, 0.0);
                parts::line(ui, left, &line.caption, theme::bold(12.0), theme::MUTED, width);
                let segments = ui.horizontal_wrapped(|ui| {
                    line.segments
                        .iter()
                        .for_each(|segment| change = self.segment(ui, segment, studio).or(change.take()));
                });
                if line.depth > 0 {
                    let rule = segments.response.rect.expand(2.5).y_range();
                    ui.painter().vline(left.x - 9.0, rule, (2.0, theme::LINE));
                }
            });
        }
        change
    }

    fn segment(&mut self, ui: &mut Ui, segment: &Segment, studio: &Studio) -> Option<Change> {
        let Self { builder, fields, menus, .. } = self;
        let typed = |path: &Path, term| Some((builder.set(path, term)?, Some(path.clone())));
        let chosen = match segment {
            Segment::Words(words) => {
                ui.add(egui::Label::new(widgets::text(words, theme::sans(13.0), theme::MUTED)).extend());
                None
            }
            Segment::Choice { path, label, kind } => {
                menus.words(&button(ui, label, label, Some(colour_of(kind))), builder, &Slot::At(path.clone()), true)
            }
            Segment::Add { slot, label } => {
                let label = format!("+ {label}");
                menus.words(&button(ui, label.trim(), label.trim(), None), builder, slot, false)
            }
            Segment::Number { path, value, range, may_be_formula } => {
                if let Some(number) = fields::number(ui, "Number", *value, range.0..=range.1, vec2(50.0, HEIGHT)) {
                    return typed(path, Term::Number(number));
                }
                let formula = may_be_formula.then(|| button(ui, "=", "Work it out", None))?;
                let formula = formula.on_hover_text("Work it out from the duel, in place of a plain number");
                menus.words(&formula, builder, &Slot::At(path.clone()), false)
            }
            Segment::Text { path, value, names_a_token: true } => {
                let mut picked = None;
                fields::menu(&button(ui, value, value, Some(colour_of("Cards"))), 240.0, |ui| {
                    for name in studio.token_names() {
                        picked = picked.or(fields::entry(ui, name, name == value).clicked().then_some(name));
                    }
                });
                builder.set(path, Term::Text(picked?.to_owned()))
            }
            Segment::Text { path, value, .. } => {
                let length = ui.painter().layout_no_wrap(value.clone(), theme::sans(13.0), theme::TEXT).size().x;
                let width = (length + 24.0).clamp(120.0, 360.0);
                // A text field shrinks to the rest of its line, where a button would go on to the next.
                if ui.available_size_before_wrap().x < width {
                    ui.end_row();
                }
                let name = fields::text(ui, &format!("Name {path:?}"), value, |text| {
                    TextEdit::singleline(text).char_limit(100).desired_width(width).margin(vec2(6.0, 5.0))
                });
                return typed(path, Term::Text(name?));
            }
            Segment::Fields(path) => {
                let at_hand = if path.is_empty() { &fields[..fields.len().min(AT_HAND)] } else { &[] };
                let mut chosen = None;
                for Field { label, slot, card } in at_hand {
                    let label = format!("+ {label}");
                    let button = button(ui, &label, &label, None);
                    chosen = chosen.or(match slot {
                        Some(slot) => menus.words(&button, builder, slot, false),
                        None => button.clicked().then(|| card.clone()),
                    });
                }
                let has_more = !path.is_empty() || fields.len() > at_hand.len();
                let more = has_more.then(|| button(ui, "+ More…", "+ More…", None));
                chosen.or(more.and_then(|more| menus.fields(&more, builder, path, at_hand.len())))
            }
        };
        chosen.map(|card| (card, None))
    }
}

fn colour_of(kind: &str) -> Color32 {
    match kind {
        "Ability" | "Effect" | "Modifier" | "PlayerRule" | "Action" => theme::GOLD,
        "When" | "Condition" | "LinkTest" => theme::accent(PlayerId::B),
        "Cards" | "Formula" => theme::accent(PlayerId::A),
        "Test" => theme::GOOD,
        _ => theme::MUTED,
    }
}

/// With no colour it is only an outline, which offers what is not there yet.
fn button(ui: &mut Ui, label: &str, name: &str, colour: Option<Color32>) -> Response {
    let ink = colour.map_or(theme::MUTED, |colour| theme::mix(theme::TEXT, colour, 0.35));
    let galley = widgets::fitted(ui, label, theme::sans(if colour.is_some() { 13.0 } else { 12.0 }), ink, 360.0, 1);
    let (rect, response) = ui.allocate_exact_size(vec2(galley.size().x + 14.0, HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
    let lit = if response.hovered() { 0.14 } else { 0.0 };
    let (fill, edge) = match colour {
        Some(colour) => (theme::mix(theme::PANEL, colour, 0.17 + lit), theme::mix(theme::PANEL, colour, 0.4)),
        None => (theme::mix(theme::PANEL, theme::TEXT, lit), theme::LINE),
    };
    ui.painter().rect(rect, 6, fill, (1.0, edge), StrokeKind::Inside);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
