//! The Picture tab: gives the chosen card a picture, and pans and zooms it in its window.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, CursorIcon, Pos2, Rect, Sense, StrokeKind, Ui, WidgetInfo, WidgetType, vec2};

use super::chooser::{Chooser, Want};
use super::face_cache::{FaceCache, Findings, Subject};
use super::form::{self, BUTTON, hint, row};
use super::{Desk, Shell, Tab, body, showing};
use crate::client::app::{CurrentLibrary, InDuels, Screen};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::job::Job;
use crate::client::ui::notices::Notices;
use crate::client::ui::parts::{card_size, notice, vacancy};
use crate::client::ui::{theme, widgets};
use crate::face::{self, ArtWindow, CARD_SIZE, Framing, Look, PictureUse};
use crate::files::FileError;
use crate::studio::Studio;

/// 59 mm at 96 points an inch.
const PRINT_WIDTH: f32 = 223.0;
pub const MAT_WIDTH: f32 = 72.0;
const SHARP_DPI: f32 = 150.0;
const UNUSABLE: &str = "The picture cannot be used";

pub fn plugin(app: &mut App) {
    let systems = (take_picture.run_if(in_state(Screen::Studio)), show.run_if(showing(Tab::Picture)));
    app.add_systems(EguiPrimaryContextPass, systems.after(Shell));
}

/// The picture, and the set and card that it is for.
type Checked = Result<(PathBuf, PathBuf, usize), FileError>;

fn take_picture(
    (canvas, mut chooser): (Res<Canvas>, ResMut<Chooser>),
    mut desk: ResMut<Desk>,
    mut notices: ResMut<Notices>,
    mut checking: Local<Job<Checked>>,
) {
    if let Some(path) = chooser.take(Want::Art) {
        let Some(index) = desk.studio.chosen() else { return notices.fail(UNUSABLE, "Make a card for it first.") };
        let folder = desk.studio.folder().to_owned();
        *checking = Job::start(move || face::check_picture(&path).map(|()| (path, folder, index)));
    }
    if checking.is_running() {
        canvas.ctx.set_cursor_icon(CursorIcon::Progress);
    }
    match checking.finished(&canvas.ctx) {
        Some(Ok((path, folder, index))) if folder == desk.studio.folder() && index < desk.studio.doc().cards.len() => {
            notices.dismiss();
            if framing(&desk.studio, index).is_some() {
                desk.studio.keep_card(index);
            }
            desk.studio.set_picture(index, &path).unwrap_or_else(|error| notices.fail(UNUSABLE, error));
            desk.tab = Tab::Picture;
        }
        Some(Err(error)) => notices.fail(UNUSABLE, error),
        _ => {}
    }
}

fn show(
    (canvas, library): (Res<Canvas>, Res<CurrentLibrary>),
    (mut desk, mut cache): (ResMut<Desk>, ResMut<FaceCache>),
    (mut chooser, mut duels): (ResMut<Chooser>, ResMut<InDuels>),
) {
    let (page, studio) = (body(&canvas), &mut desk.studio);
    let mut ui = canvas.ui("picture", page);
    let stage = page.with_max_x(page.right() - 330.0);
    let mut stage_ui = widgets::panel(&mut ui, stage);
    let mut side = form::panel(&mut ui, page.with_min_x(stage.right() + 8.0));
    match studio.chosen() {
        None => vacancy(&mut stage_ui, "mdi:image", "Make a card, and then give it a picture here."),
        Some(index) => {
            let snapshot = cache.snapshot(&library, studio);
            let beside = PRINT_WIDTH + 20.0;
            let scale = ((stage.size() - vec2(beside + 40.0, 40.0)) / egui::Vec2::from(CARD_SIZE)).min_elem().floor();
            let large =
                Rect::from_center_size(stage.center() - vec2(beside / 2.0, 0.0), card_size(CARD_SIZE.0 * scale));
            let findings = cache.show(&ui, large, &snapshot, Subject::card(index, Look::Full));
            let mut small = widgets::within(&mut ui, large.with_min_x(large.right() + 20.0).with_max_x(stage.right()));
            let true_width = (PRINT_WIDTH / canvas.ctx.zoom_factor()).min(PRINT_WIDTH).round();
            for (title, width, look) in [("Print size", true_width, Look::Full), ("On the mat", MAT_WIDTH, Look::Mat)] {
                widgets::caption(&mut small, title);
                let (rect, _) = small.allocate_exact_size(card_size(width), Sense::hover());
                cache.show(&small, rect, &snapshot, Subject::card(index, look));
                small.add_space(14.0);
            }
            frame(&ui, large, findings.window, studio, index, &mut chooser);
            controls(&mut side, &findings, studio, index, &mut chooser);
        }
    }
    folder(&mut side, &mut duels, &mut chooser, &library);
}

fn framing(studio: &Studio, index: usize) -> Option<Framing> {
    studio.doc().cards[index].picture.as_ref().map(|placed| Framing { zoom: placed.zoom, pan: placed.pan })
}

fn reframe(studio: &mut Studio, index: usize, Framing { zoom, pan }: Framing) {
    studio.adjust(("framing", index), |doc| {
        doc.cards[index].picture.iter_mut().for_each(|placed| (placed.zoom, placed.pan) = (zoom, pan));
    });
}

/// Dragging on the face pans the picture, and the wheel zooms it about the pointer.
fn frame(ui: &Ui, face: Rect, window: Option<ArtWindow>, studio: &mut Studio, index: usize, chooser: &mut Chooser) {
    let response = ui.interact(face, ui.id().with("face"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "The card's face"));
    let Some(old) = framing(studio, index) else {
        if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
            chooser.ask(Want::Art, "");
        }
        return;
    };
    let Some(window) = window else { return };
    let scale = face.width() / CARD_SIZE.0;
    let on_card = |point: Pos2| ((point.x - face.left()) / scale, (point.y - face.top()) / scale);
    let mut new = old;
    if let (true, Some(from), Some(to)) =
        (response.dragged(), ui.input(|it| it.pointer.press_origin()), response.interact_pointer_pos())
    {
        if response.drag_started() {
            ui.data_mut(|data| _ = data.insert_temp(response.id, old));
        }
        let (start, by) = (ui.data(|data| data.get_temp(response.id)).unwrap_or(old), (to - from) / scale);
        new = window.dragged(start, (by.x, by.y));
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    } else if let Some(pointer) = response.hover_pos() {
        let growth = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 400.0).exp());
        if growth != 1.0 {
            new = window.zoomed(old, (old.zoom * growth * 1000.0).round() / 1000.0, on_card(pointer));
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grab);
    }
    if response.hovered() || response.dragged() {
        let area = window.area;
        let rect = Rect::from_min_size(face.min + vec2(area.x, area.y) * scale, vec2(area.width, area.height) * scale);
        ui.painter().rect_stroke(rect.intersect(face), 0, (1.5, theme::GOLD), StrokeKind::Inside);
    }
    if new != old {
        reframe(studio, index, new);
    }
}

fn controls(ui: &mut Ui, findings: &Findings, studio: &mut Studio, index: usize, chooser: &mut Chooser) {
    widgets::caption(ui, "This card's picture");
    let old = framing(studio, index);
    ui.horizontal(|ui| {
        if widgets::primary(ui, "Choose a picture…", theme::GOLD, BUTTON).clicked() {
            chooser.ask(Want::Art, "");
        }
        if old.is_some() && widgets::button(ui, "Remove", BUTTON).clicked() {
            studio.keep_card(index);
            studio.edit(|doc| doc.cards[index].picture = None);
        }
    });
    hint(ui, "Or drop a PNG, JPEG, WebP or SVG on the window. The set keeps a copy.");
    if let Some(old) = old {
        let mut new = old;
        row(ui, "Zoom", |ui| {
            ui.spacing_mut().slider_width = 140.0;
            ui.add(egui::Slider::new(&mut new.zoom, 1.0..=Framing::MOST_ZOOM).logarithmic(true).show_value(false));
            form::number(ui, "Zoom", &mut new.zoom, 1.0..=Framing::MOST_ZOOM, "×");
        });
        row(ui, "Pan", |ui| {
            form::number(ui, "Pan across", &mut new.pan.0, -1.0..=1.0, "");
            form::number(ui, "Pan down", &mut new.pan.1, -1.0..=1.0, "");
            if ui.button("Reset").clicked() {
                new = Framing::default();
            }
        });
        hint(ui, "Drag the picture on the card to pan it, and turn the wheel to zoom.");
        if new != old {
            reframe(studio, index, new);
        }
        if let Some(window) = findings.window {
            let ((width, height), dpi) = (window.pixels, window.pixels.0 / window.place(new).width * 25.4);
            let size = format!("{width} × {height} pixels, printed at {dpi:.0} dpi");
            if dpi < SHARP_DPI {
                notice(ui, &format!("{size}, which looks soft."), theme::GOLD)
            } else {
                hint(ui, &size)
            }
        }
    }
    form::problems(ui, &findings.problems);
    ui.add_space(8.0);
    ui.separator();
}

fn folder(ui: &mut Ui, duels: &mut InDuels, chooser: &mut Chooser, library: &CurrentLibrary) {
    let wanted = &mut duels.wanted;
    widgets::caption(ui, "Pictures for all other cards");
    hint(ui, "A folder of pictures named by passcode, as other simulators keep them. Duels use it too.");
    let path = wanted.pictures.clone().unwrap_or_else(|| library.data_dir().join("pictures"));
    ui.add(egui::Label::new(path.display().to_string()).truncate());
    ui.horizontal(|ui| {
        if widgets::button(ui, "Choose a folder…", BUTTON).clicked() {
            chooser.ask(Want::PictureFolder, "");
        }
        if wanted.pictures.is_some() && widgets::button(ui, "Stop using it", BUTTON).clicked() {
            wanted.pictures = None;
        }
    });
    let uses = [(PictureUse::Auto, "By shape"), (PictureUse::Faces, "Whole faces"), (PictureUse::Art, "Art")];
    row(ui, "Used as", |ui| form::tabs(ui, &mut wanted.pictures_as, &uses));
    wanted.pictures = chooser.take(Want::PictureFolder).or(wanted.pictures.take());
}
