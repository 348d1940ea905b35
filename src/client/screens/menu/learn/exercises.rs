//! The exercises by topic, with their solved marks, and the chosen one's task.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Color32, Rect, ScrollArea, Sense, Ui, vec2};

use crate::card::Place;
use crate::client::app::{CurrentLibrary, StartExercise, Syllabus};
use crate::client::screens::menu::Page;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{parts, theme, widgets};
use crate::duel::PlayerId;
use crate::exercise::Exercise;

/// The least size. A row shares out the rest of its width.
const TILE: egui::Vec2 = vec2(222.0, 66.0);
const TOPIC_WIDTH: f32 = 122.0;
const GAP: f32 = 8.0;

/// An exercise's id. Without one, the first unsolved exercise is shown.
#[derive(Resource, Default)]
pub struct Chosen(Option<String>);

pub fn read(mut syllabus: ResMut<Syllabus>, library: Res<CurrentLibrary>) {
    syllabus.reread(&library);
}

pub fn show(
    (canvas, syllabus): (Res<Canvas>, Res<Syllabus>),
    (mut chosen, mut pictures): (ResMut<Chosen>, ResMut<Pictures>),
    mut next: ResMut<NextState<Page>>,
    mut starts: MessageWriter<StartExercise>,
) {
    let is_solved = |exercise: &Exercise| syllabus.progress.is_solved(&exercise.id);
    let (solved, all) = (syllabus.exercises().filter(|it| is_solved(it)).count(), syllabus.exercises().count());
    let about = format!("Reach a goal, or predict the outcome. {solved} of {all} solved.");
    let mut page = super::page(&canvas, Page::Exercises, &about, &mut next);
    let current = (syllabus.exercises().find(|it| Some(&it.id) == chosen.0.as_ref()))
        .or_else(|| syllabus.exercises().find(|it| !is_solved(it)))
        .or_else(|| syllabus.exercises().next());

    let mut left = parts::panel(&mut page, [24.0, 68.0, 850.0, 640.0]);
    let room = left.available_width() - TOPIC_WIDTH - 10.0;
    let longest = rows(&syllabus, usize::MAX).iter().map(|(_, row)| row.len()).max().unwrap_or(1);
    let columns = (room / (TILE.x + GAP)).floor().clamp(1.0, longest as f32);
    let size = vec2((room / columns).floor() - GAP, TILE.y);
    ScrollArea::vertical().id_salt("exercises").auto_shrink(false).show(&mut left, |ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, 11.0);
        let unread = syllabus.entries.iter().filter_map(|entry| entry.as_ref().err());
        syllabus
            .progress
            .trouble
            .iter()
            .chain(unread)
            .for_each(|error| parts::notice(ui, &error.to_string(), theme::BAD));
        for (topic, row) in rows(&syllabus, columns as usize) {
            ui.horizontal(|ui| {
                let (rect, _) = ui.allocate_exact_size(vec2(TOPIC_WIDTH, TILE.y), Sense::hover());
                let name = widgets::fitted(ui, topic, theme::serif(18.0), theme::GOLD, rect.width(), 3);
                ui.painter().galley(
                    Align2::LEFT_CENTER.anchor_size(rect.left_center(), name.size()).min,
                    name,
                    theme::GOLD,
                );
                for exercise in row {
                    let is_current = current.is_some_and(|it| it.id == exercise.id);
                    if tile(ui, exercise, size, is_current, is_solved(exercise), &mut pictures) {
                        chosen.0 = Some(exercise.id.clone());
                    }
                }
            });
        }
    });

    let mut right = parts::panel(&mut page, [886.0, 68.0, 370.0, 640.0]);
    if let Some(exercise) = current.filter(|it| detail(&mut right, it, is_solved(it), &mut pictures)) {
        starts.write(StartExercise { exercise: exercise.clone(), demonstration: false });
        chosen.0 = None;
    }
}

/// Topics come in the order of their first exercises, and are named on their first rows.
fn rows(syllabus: &Syllabus, columns: usize) -> Vec<(&str, Vec<&Arc<Exercise>>)> {
    let mut sorted: Vec<_> = syllabus.exercises().collect();
    sorted.sort_by_cached_key(|exercise| syllabus.exercises().position(|first| first.topic == exercise.topic));
    let mut rows = Vec::new();
    for group in sorted.chunk_by(|a, b| a.topic == b.topic) {
        let names = std::iter::once(group[0].topic.as_str()).chain(std::iter::repeat(""));
        rows.extend(names.zip(group.chunks(columns).map(<[_]>::to_vec)));
    }
    rows
}

fn kind(exercise: &Exercise) -> &'static str {
    match exercise.goal() {
        Some(_) if !exercise.stops().is_empty() => "Guided lesson",
        Some(_) => "Reach the goal",
        None => "Predict",
    }
}

fn tile(
    ui: &mut Ui,
    exercise: &Exercise,
    size: egui::Vec2,
    chosen: bool,
    solved: bool,
    pictures: &mut Pictures,
) -> bool {
    let tile = parts::tile(ui, &exercise.title, size, chosen, theme::GOLD);
    let art = Rect::from_min_size(tile.rect.min + vec2(6.0, 6.0), egui::Vec2::splat(TILE.y - 12.0));
    pictures.paint(ui.painter(), exercise.cover.map_or(Picture::Back, Picture::Art), art, Color32::WHITE);
    let title = widgets::fitted(ui, &exercise.title, theme::bold(13.0), theme::TEXT, size.x - art.width() - 22.0, 2);
    let top = art.right_center() + vec2(9.0, -(title.size().y + 17.0) / 2.0);
    let (about, ink) = if solved { ("Solved", theme::GOOD) } else { (kind(exercise), theme::MUTED) };
    ui.painter().text(top + vec2(0.0, title.size().y + 3.0), Align2::LEFT_TOP, about, theme::sans(11.5), ink);
    ui.painter().galley(top, title, theme::TEXT);
    if solved {
        let at = tile.rect.right_bottom() - vec2(16.0, 16.0);
        widgets::paint_icon(ui.painter(), "mdi:check-circle", at, 18.0, theme::GOOD);
    }
    tile.clicked()
}

/// Says whether the learner asked to start.
fn detail(ui: &mut Ui, exercise: &Exercise, solved: bool, pictures: &mut Pictures) -> bool {
    let button = vec2(ui.available_width(), 46.0);
    ScrollArea::vertical()
        .id_salt(&exercise.id)
        .max_height(ui.available_height() - button.y - 10.0)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.label(widgets::text(&exercise.title, theme::serif(24.0), theme::TEXT));
            ui.horizontal(|ui| {
                widgets::tag(ui, kind(exercise), theme::GOLD);
                widgets::tag(ui, &format!("{} rules", exercise.rules.name), theme::MUTED);
                if solved {
                    widgets::tag(ui, "Solved", theme::GOOD);
                }
            });
            ui.label(widgets::text(&exercise.task, theme::sans(14.0), theme::TEXT).line_height(Some(19.0)));
            let learner = exercise.goal().map(|goal| goal.learner);
            let first = learner.unwrap_or(PlayerId::A);
            for player in [first, first.opponent()] {
                ui.add_space(6.0);
                let name = match learner {
                    Some(learner) => ["Opponent", "You"][usize::from(learner == player)],
                    None => ["Player A", "Player B"][player.index()],
                };
                widgets::caption(ui, name);
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
                    let in_play = |place| !matches!(place, Place::Deck | Place::Material);
                    for card in exercise.board.cards.iter().filter(|card| card.side == player && in_play(card.place)) {
                        let response = pictures.show(ui, Picture::Small(card.def), 80.0, Sense::hover());
                        parts::preview(&response, pictures, card.def);
                    }
                });
            }
        });
    ui.add_space(4.0);
    widgets::primary(ui, if solved { "Do it again" } else { "Start" }, theme::GOLD, button).clicked()
}
