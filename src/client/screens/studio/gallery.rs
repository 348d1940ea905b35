//! The Gallery tab: the whole set, or the chosen card in every layout, with whatever does not fit flagged.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Rect, Response, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::face_cache::{FaceCache, Subject};
use super::form::{self, BUTTON, count};
use super::{Desk, Shell, Tab, body, duels, layout, showing};
use crate::client::app::{CurrentLibrary, InDuels};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::job::Job;
use crate::client::ui::notices::Notices;
use crate::client::ui::parts::{card_size, line, vacancy};
use crate::client::ui::{theme, widgets};
use crate::face::{self, Look, Problem};
use crate::studio::Snapshot;

const GAP: f32 = 12.0;

#[derive(Resource, Default)]
struct Gallery {
    shows_layouts: bool,
    only_flagged: bool,
    /// What `layouts` and the survey are of.
    surveyed: Option<Arc<Snapshot>>,
    layouts: Vec<String>,
    survey: Job<Vec<usize>>,
    flagged: Vec<usize>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Gallery>().add_systems(EguiPrimaryContextPass, show.after(Shell).run_if(showing(Tab::Gallery)));
}

impl Gallery {
    /// Looks for problems in every card, on the screen or not. One survey runs at a time.
    fn keep_up(&mut self, ctx: &egui::Context, snapshot: &Arc<Snapshot>) {
        self.flagged = self.survey.finished(ctx).unwrap_or(std::mem::take(&mut self.flagged));
        self.flagged.retain(|index| *index < snapshot.cards.len());
        if self.survey.is_running() || self.surveyed.as_ref().is_some_and(|old| Arc::ptr_eq(old, snapshot)) {
            return;
        }
        self.layouts = layout::others(&snapshot.library, &snapshot.folder);
        let snapshot = Arc::clone(self.surveyed.insert(Arc::clone(snapshot)));
        self.survey = Job::start(move || {
            let is_sound = |card| snapshot.faces().is_ok_and(|faces| faces.problems(card, Look::Full).is_empty());
            (0..snapshot.cards.len()).filter(|&index| !is_sound(&snapshot.cards[index])).collect()
        });
    }

    fn bar(&mut self, ui: &mut Ui, cards: usize) {
        form::tabs(ui, &mut self.shows_layouts, &[(false, "The whole set"), (true, "This card in every layout")]);
        if self.shows_layouts {
            return;
        }
        ui.add_space(12.0);
        let (verdict, colour) = match self.flagged.len() {
            _ if self.survey.is_running() => ("checking…".to_owned(), theme::MUTED),
            0 => ("nothing is flagged".to_owned(), theme::MUTED),
            flagged => (format!("{flagged} flagged"), theme::BAD),
        };
        ui.label(widgets::text(format!("{}, {verdict}", count(cards, "card")), theme::sans(13.0), colour));
        self.only_flagged &= !self.flagged.is_empty();
        if !self.flagged.is_empty() {
            ui.checkbox(&mut self.only_flagged, "Show only those");
        }
    }
}

fn show(
    (canvas, library): (Res<Canvas>, Res<CurrentLibrary>),
    (mut desk, mut cache, mut gallery): (ResMut<Desk>, ResMut<FaceCache>, ResMut<Gallery>),
    (mut duels, mut notices): (ResMut<InDuels>, ResMut<Notices>),
) {
    let mut ui = form::panel(&mut canvas.ui("gallery", body(&canvas)), body(&canvas));
    let snapshot = cache.snapshot(&library, &desk.studio);
    gallery.keep_up(&canvas.ctx, &snapshot);
    ui.horizontal(|ui| gallery.bar(ui, snapshot.cards.len()));
    ui.add_space(4.0);
    let Some(chosen) = desk.studio.chosen() else {
        return vacancy(&mut ui, "mdi:cards-outline", "The set has no cards yet.");
    };
    if gallery.shows_layouts {
        let own = snapshot.doc.layout.is_some().then_some(None);
        let names: Vec<_> = own.into_iter().chain(gallery.layouts.iter().map(Some)).collect();
        grid(&mut ui, "layouts", names.len(), (240.0, 66.0), |ui, place, face| {
            let subject = Subject { layout: names[place].cloned(), ..Subject::card(chosen, Look::Full) };
            let problems = cache.show(ui, face, &snapshot, subject).problems;
            let mut ui =
                labelled(ui, face, names[place].map_or("This set's layout", String::as_str), &problems, BUTTON.y).1;
            let name = names[place].cloned().unwrap_or_else(|| face::set_layout_name(&snapshot.folder));
            if names[place].is_some() && widgets::button(&mut ui, "Use for this set", BUTTON).clicked() {
                layout::change(&mut desk.studio, Some(&name), &mut notices);
            }
            if duels::offer(&mut duels, &mut ui, &name) {
                desk.studio.save().unwrap_or_else(|error| notices.fail(layout::REFUSED, error));
            }
        });
        return;
    }
    let shown = if gallery.only_flagged { gallery.flagged.clone() } else { (0..snapshot.cards.len()).collect() };
    grid(&mut ui, "cards", shown.len(), (160.0, 46.0), |ui, place, face| {
        let (index, card) = (shown[place], &snapshot.cards[shown[place]]);
        let problems = cache.show(ui, face, &snapshot, Subject::card(index, Look::Full)).problems;
        let (response, mut below) = labelled(ui, face, card.name.as_str(), &problems, 16.0);
        if !card.is_playable() {
            widgets::tag(&mut below, "NOT PLAYABLE", theme::GOLD).on_hover_text("It has only text");
        }
        if index == chosen {
            ui.painter().rect_stroke(face, 8, (2.0, theme::GOLD), StrokeKind::Outside);
        }
        if response.clicked() {
            desk.studio.choose(index);
        }
        if response.double_clicked() {
            desk.tab = Tab::Card;
        }
    });
}

/// Only the rows in sight are drawn. `cell` gets a place in the list and the room for its face, with `foot` under it.
fn grid(
    ui: &mut Ui,
    name: &str,
    cells: usize,
    (least_pitch, foot): (f32, f32),
    mut cell: impl FnMut(&mut Ui, usize, Rect),
) {
    let room = ui.available_width() - 10.0;
    let columns = ((room / least_pitch) as usize).max(1);
    let pitch = (room / columns as f32).floor();
    let size = card_size(pitch - GAP);
    let rows = ScrollArea::vertical().id_salt(name).auto_shrink(false);
    rows.show_rows(ui, size.y + foot, cells.div_ceil(columns), |ui, rows| {
        for row in rows {
            let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), size.y + foot), Sense::hover());
            for place in row * columns..cells.min((row + 1) * columns) {
                let face = Rect::from_min_size(rect.min + vec2(3.0 + pitch * (place % columns) as f32, 3.0), size);
                cell(&mut ui.new_child(egui::UiBuilder::new().id_salt(place).max_rect(rect)), place, face);
            }
        }
    });
}

/// Names a face and flags its problems. Gives the face's response, and a row of this height under its name.
fn labelled(ui: &mut Ui, face: Rect, name: &str, problems: &[Problem], height: f32) -> (Response, Ui) {
    let mut response = ui.interact(face, ui.id().with("face"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, format!("The face of {name}")));
    line(ui, face.left_bottom() + vec2(0.0, 12.0), name, theme::bold(12.5), theme::TEXT, face.width());
    let mut flags: Vec<_> = problems.iter().map(flag).collect();
    flags.sort_unstable();
    flags.dedup();
    let mut corner = widgets::within(ui, face.shrink(8.0).with_min_y(face.top() + face.height() * 0.2));
    flags.iter().for_each(|flag| _ = widgets::tag(&mut corner, flag, theme::BAD));
    if !problems.is_empty() {
        ui.painter().rect_stroke(face, 8, (2.0, theme::BAD), StrokeKind::Inside);
        response = response.on_hover_text(problems.iter().take(8).map(form::sentence).collect::<Vec<_>>().join("\n"));
    }
    let below = Rect::from_min_size(face.left_bottom() + vec2(0.0, 24.0), vec2(face.width(), height));
    (
        response,
        ui.new_child(egui::UiBuilder::new().max_rect(below).layout(egui::Layout::left_to_right(egui::Align::Center))),
    )
}

fn flag(problem: &Problem) -> &'static str {
    match problem {
        Problem::Overflow { .. } => "TEXT OVERFLOWS",
        Problem::MissingGlyph { .. } => "MISSING GLYPH",
        Problem::Picture(_) | Problem::Other(_) => "FILE PROBLEM",
    }
}
