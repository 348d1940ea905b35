//! The Replays screen, and the main menu's offer to resume a duel or a match that was interrupted.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Align2, Color32, Layout, Rect, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, vec2};

use super::{Page, showing};
use crate::client::app::ongoing_match::{self, MatchListing, MatchStage};
use crate::client::app::{CurrentLibrary, Open, Screen};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::{parts, theme, widgets};
use crate::files::FileError;
use crate::replay::{self, Listing, Progress};

const ROW_HEIGHT: f32 = 62.0;
const IN_USE: &str = "Being played in another window.";
const BUTTON: egui::Vec2 = vec2(92.0, 36.0);

/// A replay, or an unfinished match.
struct SavedRow {
    path: PathBuf,
    is_match: bool,
    title: String,
    modified: SystemTime,
    /// An icon, a colour and a sentence.
    state: (&'static str, Color32, String),
    is_in_use: bool,
    can_resume: bool,
}

impl SavedRow {
    fn of_replay(Listing { path, title, modified, progress, .. }: Listing) -> Self {
        let state = match &progress {
            Progress::Ended { turns, result: Some(result) } => {
                ("mdi:flag-checkered", theme::MUTED, format!("Ended in turn {turns}. {result}"))
            }
            Progress::Ended { turns, .. } => ("mdi:exit-run", theme::MUTED, format!("Left in turn {turns}.")),
            Progress::Recording => ("mdi:record-circle", theme::GOOD, IN_USE.to_owned()),
            Progress::Unfinished => ("mdi:restore", theme::GOLD, "Interrupted before its end.".to_owned()),
            Progress::Unreadable => ("mdi:alert-circle", theme::BAD, "It cannot be read as a replay.".to_owned()),
        };
        let can_resume = matches!(progress, Progress::Unfinished | Progress::Ended { result: None, .. });
        Self { path, is_match: false, title, modified, state, is_in_use: progress == Progress::Recording, can_resume }
    }

    fn of_match(MatchListing { path, modified, is_locked, summary }: MatchListing) -> Self {
        let can_resume = summary.is_ok() && !is_locked;
        let (title, state) = match summary {
            Ok(summary) if is_locked => (summary.title, ("mdi:record-circle", theme::GOOD, IN_USE.to_owned())),
            Ok(summary) => (summary.title, ("mdi:trophy-outline", theme::GOLD, summary.standing)),
            Err(error) => {
                let name = path.file_name().unwrap_or_default().display().to_string();
                (name, ("mdi:alert-circle", theme::BAD, format!("It cannot be read: {}.", error.cause)))
            }
        };
        let title = format!("Match: {title}");
        Self { path, is_match: true, title, modified, state, is_in_use: is_locked, can_resume }
    }

    fn resume(&self) -> Open {
        if self.is_match { Open::Match(self.path.clone()) } else { Open::Resume(self.path.clone()) }
    }
}

#[derive(Resource, Default)]
struct Archive {
    /// The matches, and then the replays.
    listings: Vec<SavedRow>,
    /// The file whose deletion waits to be confirmed.
    doomed: Option<PathBuf>,
    trouble: Option<FileError>,
}

/// What to offer, and the one whose offer was turned down.
#[derive(Resource, Default)]
struct Interrupted {
    offered: Option<SavedRow>,
    declined: Option<PathBuf>,
}

pub fn plugin(app: &mut App) {
    let on_arrival = |wanted: Page| {
        move |screen: Res<State<Screen>>, page: Res<State<Page>>| {
            (screen.is_changed() || page.is_changed()) && *screen.get() == Screen::Menu && *page.get() == wanted
        }
    };
    app.init_resource::<Archive>()
        .init_resource::<Interrupted>()
        .add_systems(Update, (read.run_if(on_arrival(Page::Replays)), find_interrupted.run_if(on_arrival(Page::Home))))
        .add_systems(
            EguiPrimaryContextPass,
            (show.run_if(showing(Page::Replays)), offer.after(super::home::show).run_if(showing(Page::Home))),
        );
}

fn read(mut archive: ResMut<Archive>, library: Res<CurrentLibrary>) {
    let matches = ongoing_match::list(&library).into_iter().map(SavedRow::of_match);
    let listings = matches.chain(replay::list(&library).into_iter().map(SavedRow::of_replay)).collect();
    *archive = Archive { listings, ..default() };
}

/// The later of an interrupted duel and an interrupted match, or the match if the duel is a part of it.
fn find_interrupted(mut interrupted: ResMut<Interrupted>, library: Res<CurrentLibrary>) {
    let duel = replay::unfinished(&library);
    let comes_first = |listing: &MatchListing| {
        let Some(summary) = listing.summary.as_ref().ok().filter(|it| !it.is_left && !listing.is_locked) else {
            return false;
        };
        duel.as_ref().is_none_or(|duel| {
            duel.modified <= listing.modified
                || matches!(&summary.stage, MatchStage::Duel { replay: Some(name), .. } if duel.path.ends_with(name))
        })
    };
    let found = ongoing_match::list(&library).into_iter().find(comes_first).map(SavedRow::of_match);
    interrupted.offered =
        found.or(duel.map(SavedRow::of_replay)).filter(|it| Some(&it.path) != interrupted.declined.as_ref());
}

fn offer(canvas: Res<Canvas>, mut interrupted: ResMut<Interrupted>, mut opens: MessageWriter<Open>) {
    let Some(listing) = &interrupted.offered else { return };
    let rect = Rect::from_min_size(canvas.stage().min + vec2(570.0, 604.0), vec2(620.0, 76.0));
    let mut ui = canvas.ui("resume", rect);
    ui.painter().rect(rect, 10, theme::mix(theme::PANEL, theme::GOLD, 0.08), (1.0, theme::GOLD), StrokeKind::Inside);
    widgets::paint_icon(ui.painter(), "mdi:restore", rect.left_center() + vec2(34.0, 0.0), 30.0, theme::GOLD);
    let mut words = parts::within(&mut ui, rect.shrink2(vec2(64.0, 17.0)));
    words.spacing_mut().item_spacing.y = 4.0;
    let (heading, what) = match listing.is_match {
        true => ("A match was interrupted", &listing.state.2),
        false => ("A duel was interrupted", &listing.title),
    };
    words.label(widgets::text(heading, theme::bold(15.0), theme::TEXT));
    let about = format!("{what}, {}", age(listing.modified));
    words.label(widgets::fitted(&words, &about, theme::sans(12.5), theme::MUTED, 330.0, 1));
    let mut row = buttons(&mut ui, rect);
    if widgets::primary(&mut row, "Resume", theme::GOLD, BUTTON).clicked() {
        opens.write(listing.resume());
    }
    if widgets::button(&mut row, "Not now", BUTTON).on_hover_text("It stays among your replays.").clicked() {
        interrupted.declined = interrupted.offered.take().map(|listing| listing.path);
    }
}

fn buttons(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect.shrink(13.0)).layout(Layout::right_to_left(Align::Center)))
}

fn show(
    (canvas, library): (Res<Canvas>, Res<CurrentLibrary>),
    archive: ResMut<Archive>,
    mut next: ResMut<NextState<Page>>,
    mut opens: MessageWriter<Open>,
) {
    let Archive { listings, doomed, trouble } = archive.into_inner();
    let mut page = parts::page(&canvas, "replays");
    if parts::title_bar(&mut page, "Replays", "Every duel is recorded as it goes.") {
        next.set(Page::Home);
    }
    let mut ui = parts::panel(&mut page, [24.0, 68.0, 1232.0, 640.0]);
    let folder = format!("In {}", replay::folder(&library).display());
    ui.label(widgets::fitted(&ui, &folder, theme::sans(12.0), theme::FAINT, ui.available_width(), 1));
    if let Some(trouble) = trouble {
        parts::notice(&mut ui, &format!("Not deleted. {trouble}"), theme::BAD);
    }
    if listings.is_empty() {
        return parts::vacancy(&mut ui, "mdi:history", "No replays yet. Play a duel, and it will be here.");
    }
    let mut deleted = None;
    ScrollArea::vertical().auto_shrink(false).show_rows(&mut ui, ROW_HEIGHT, listings.len(), |ui, range| {
        for index in range {
            if ui.push_id(index, |ui| row(ui, &listings[index], doomed, &mut opens)).inner {
                deleted = Some(index);
            }
        }
    });
    if let Some(index) = deleted {
        let path = &listings[index].path;
        *trouble = if listings[index].is_match { ongoing_match::delete(path) } else { replay::delete(path) }.err();
        if trouble.is_none() {
            listings.remove(index);
        }
        *doomed = None;
    }
}

/// Says whether the player confirmed its deletion.
fn row(ui: &mut Ui, listing: &SavedRow, doomed: &mut Option<PathBuf>, opens: &mut MessageWriter<Open>) -> bool {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
    ui.painter().rect(rect, 8, theme::mix(theme::PANEL, theme::RAISED, 0.5), (1.0, theme::LINE), StrokeKind::Inside);
    let (icon, color, ref state) = listing.state;
    widgets::paint_icon(ui.painter(), icon, rect.left_center() + vec2(30.0, 0.0), 26.0, color);
    let mut words = parts::within(ui, rect.shrink2(vec2(58.0, 11.0)));
    words.spacing_mut().item_spacing.y = 4.0;
    words.label(widgets::fitted(&words, &listing.title, theme::bold(14.5), theme::TEXT, 640.0, 1));
    words.label(widgets::fitted(&words, state, theme::sans(12.5), color, 640.0, 1));
    let when = rect.right_center() - vec2(330.0, 0.0);
    ui.painter().text(when, Align2::RIGHT_CENTER, age(listing.modified), theme::sans(12.5), theme::MUTED);

    let mut row = buttons(ui, rect);
    if doomed.as_ref() == Some(&listing.path) {
        // Keep takes Delete's place, so that a double click deletes nothing.
        doomed.take_if(|_| widgets::button(&mut row, "Keep", BUTTON).clicked());
        return widgets::primary(&mut row, "Delete for good", theme::BAD, BUTTON).clicked();
    }
    if listing.is_in_use {
        widgets::refused(&mut row, "Delete", BUTTON, "It is still being recorded.");
    } else if widgets::button(&mut row, "Delete", BUTTON).clicked() {
        *doomed = Some(listing.path.clone());
    }
    if listing.is_match {
        row.add_space(BUTTON.x + row.spacing().item_spacing.x);
    } else if widgets::button(&mut row, "Watch", BUTTON).clicked() {
        opens.write(Open::Replay(listing.path.clone()));
    }
    if listing.can_resume && widgets::primary(&mut row, "Resume", theme::GOLD, BUTTON).clicked() {
        opens.write(listing.resume());
    }
    false
}

fn age(time: SystemTime) -> String {
    let minutes = time.elapsed().unwrap_or(Duration::ZERO).as_secs() / 60;
    let units = [("year", 365 * 1440), ("month", 30 * 1440), ("day", 1440), ("hour", 60), ("minute", 1)];
    match units.into_iter().map(|(unit, length)| (unit, minutes / length)).find(|&(_, count)| count > 0) {
        Some((unit, 1)) => format!("1 {unit} ago"),
        Some((unit, count)) => format!("{count} {unit}s ago"),
        None => "just now".to_owned(),
    }
}
