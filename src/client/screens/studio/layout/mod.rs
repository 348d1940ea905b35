//! The Layout tab. Each frame its panels edit a copy of the layout, and a copy that differs becomes the set's own.

mod board;
mod content;
mod layers;
mod paints;
mod palettes;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{ScrollArea, Sense, Ui, vec2};

use super::chooser::{Chooser, Want};
use super::face_cache::{FaceCache, Subject};
use super::form::{self, hint};
use super::picture::MAT_WIDTH;
use super::{Desk, Shell, Tab, body, duels, showing};
use crate::card::Card;
use crate::client::app::{CurrentLibrary, InDuels};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::job::Job;
use crate::client::ui::notices::Notices;
use crate::client::ui::parts::{card_size, notice, vacancy};
use crate::client::ui::{theme, widgets};
use crate::face::layout::{Layer, Layout};
use crate::face::{self, LayoutFile, Look};
use crate::files::FileError;
use crate::library::Library;
use crate::studio::{Snapshot, Studio, layouts};

pub const REFUSED: &str = "The layout cannot be used";
const MOST_PROBLEMS: usize = 2;
const PROBLEM_HEIGHT: f32 = 50.0;

/// The layout on show, with its name if it is not the set's own.
type Source = Result<(Option<String>, LayoutFile, Layout), FileError>;

#[derive(Resource, Default)]
struct Bench {
    source: Option<(Arc<Snapshot>, Source)>,
    tools: Tools,
    /// A picture or font on its way into the set.
    bringing: Job<Result<(Want, PathBuf), FileError>>,
}

#[derive(Default)]
struct Tools {
    selected: Option<usize>,
    /// It was selected on purpose, so a drag takes it and not a smaller layer over it.
    pinned: bool,
    drag: Option<board::Drag>,
    no_snapping: bool,
    no_guides: bool,
    /// This frame's change is a step of undo by itself.
    is_discrete: bool,
    wanted: Option<Want>,
}

impl Tools {
    fn layer<'a>(&self, layout: &'a mut Layout) -> Option<&'a mut Layer> {
        layout.layers.get_mut(self.selected?)
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Bench>().add_systems(EguiPrimaryContextPass, show.after(Shell).run_if(showing(Tab::Layout)));
}

/// The layouts that the set in `folder` could start from.
pub fn others(library: &Library, folder: &Path) -> Vec<String> {
    face::layout_names(library).into_iter().filter(|name| *name != face::set_layout_name(folder)).collect()
}

/// Gives the set a copy of the layout of this name, or with no name none of its own.
pub fn change(studio: &mut Studio, name: Option<&str>, notices: &mut Notices) {
    match studio.change_layout(name) {
        Ok(kept) => {
            let told = kept.map(|name| format!("It is now “{name}”, in the gallery and the Layout tab's menu."));
            notices.warn("The set's old layout is kept", Vec::from_iter(told));
        }
        Err(error) => notices.fail(REFUSED, error),
    }
}

fn read(snapshot: &Snapshot) -> Source {
    let (name, file) = match &snapshot.doc.layout {
        Some(text) => (None, LayoutFile::of_set(&snapshot.folder, text)),
        None => layouts::usual(&snapshot.library).map(|(name, file)| (Some(name), file))?,
    };
    file.parse(&snapshot.library).map(|layout| (name, file, layout))
}

fn show(
    (canvas, library): (Res<Canvas>, Res<CurrentLibrary>),
    (mut desk, mut cache, mut bench): (ResMut<Desk>, ResMut<FaceCache>, ResMut<Bench>),
    (mut chooser, mut duels, mut notices): (ResMut<Chooser>, ResMut<InDuels>, ResMut<Notices>),
) {
    let (page, studio, Bench { source, tools, bringing }) = (body(&canvas), &mut desk.studio, &mut *bench);
    let snapshot = cache.snapshot(&library, studio);
    source.take_if(|(of, _)| !Arc::ptr_eq(of, &snapshot));
    let (_, source) = source.get_or_insert_with(|| (Arc::clone(&snapshot), read(&snapshot)));

    let mut ui = canvas.ui("layout", page);
    let middle = page.with_min_x(page.left() + 226.0).with_max_x(page.right() - 322.0);
    let mut left = form::panel(&mut ui, page.with_max_x(middle.left() - 8.0));
    let mut stage = form::panel(&mut ui, middle);
    let mut right = form::panel(&mut ui, page.with_min_x(middle.right() + 8.0));
    let borrowed = source.as_ref().ok().and_then(|(name, ..)| name.as_deref());
    choose(&mut left, borrowed, studio, &library, &mut duels, &mut notices);
    let (file, before) = match source {
        Ok((_, file, layout)) => (&*file, &*layout),
        Err(fault) => return notice(&mut stage, &fault.to_string(), theme::BAD),
    };
    let Some(index) = studio.chosen().filter(|index| *index < snapshot.cards.len()) else {
        return vacancy(&mut stage, "mdi:shape", "Make a card, and then arrange its layers here.");
    };

    let (mut layout, card) = (before.clone(), &snapshot.cards[index]);
    tools.selected.take_if(|selected| *selected >= layout.layers.len());
    let subject = Subject { with_bleed: !tools.no_guides, ..Subject::card(index, Look::Full) };
    let paint = |ui: &Ui, rect| cache.show(ui, rect, &snapshot, subject).problems;
    let problems = board::show(&mut stage, &mut layout, card, tools, paint);
    if !chooser.is_open() {
        board::keys(&stage, &mut layout, tools);
    }
    layers::show(&mut left, &mut layout, card, &problems, tools);
    right.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(card_size(MAT_WIDTH), Sense::hover());
        cache.show(ui, rect, &snapshot, Subject::card(index, Look::Mat));
        ui.vertical(|ui| on_the_mat(ui, &mut layout));
    });
    right.separator();
    // Problems come last, since one that appeared above a field would end a drag of it.
    let room = right.available_size() - vec2(0.0, PROBLEM_HEIGHT * problems.len().min(MOST_PROBLEMS) as f32);
    right.allocate_ui(room, |ui| properties(ui, &mut layout, card, tools));
    form::problems(&mut right, &problems[..problems.len().min(MOST_PROBLEMS)]);

    if let Some(want) = tools.wanted.take() {
        chooser.ask(want, "");
    }
    for want in [Want::LayerPicture, Want::LayerFont] {
        let (Some(path), folder) = (chooser.take(want), snapshot.folder.clone()) else { continue };
        let bring = move || layouts::bring(&folder, &path, want == Want::LayerFont).map(|name| (want, name));
        *bringing = Job::start(bring);
    }
    let brought =
        bringing.finished(&canvas.ctx).and_then(|result| result.map_err(|error| notices.fail(REFUSED, error)).ok());
    let is_discrete = std::mem::take(&mut tools.is_discrete) || brought.is_some();
    let is_same = (&layout.layers, &layout.palettes) == (&before.layers, &before.palettes);
    if is_same && layout.compact_on_mat == before.compact_on_mat && brought.is_none() {
        return;
    }
    // What was brought is in the set already, so it is added after the rest has been copied there.
    let compact = layout.compact_on_mat && !before.compact_on_mat;
    let own = match snapshot.doc.layout {
        Some(_) => Ok(layout),
        None => layouts::adopt(&library, file, layout, &snapshot.folder),
    };
    let text = own.and_then(|mut layout| {
        layout.compact_on_mat |= compact;
        brought.into_iter().for_each(|(want, name)| layers::use_file(&mut layout, tools, want, name));
        layout.check().map(|()| layout.to_ron()).map_err(|cause| FileError::new(face::SET_LAYOUT, cause))
    });
    match text {
        Ok(text) if is_discrete => studio.edit(|doc| doc.layout = Some(text)),
        Ok(text) => studio.adjust(("layout", tools.selected), |doc| doc.layout = Some(text)),
        Err(error) => notices.fail("That change would break the layout", error.cause),
    }
    canvas.ctx.request_repaint();
}

/// `borrowed` names the layout on show, if it is not the set's own.
fn choose(
    ui: &mut Ui,
    borrowed: Option<&str>,
    studio: &mut Studio,
    library: &CurrentLibrary,
    duels: &mut InDuels,
    notices: &mut Notices,
) {
    widgets::caption(ui, "Layout");
    let mut picked = None;
    form::menu(ui, "Start from a layout", borrowed.unwrap_or("This set's own"), ui.available_width(), |ui| {
        if borrowed.is_none() && form::entry(ui, "Drop it, and follow duels", false).clicked() {
            change(studio, None, notices);
        }
        let names = others(library, studio.folder()).into_iter();
        picked = names.filter(|name| form::entry(ui, &format!("A copy of {name}"), false).clicked()).last();
    });
    let name = borrowed.map_or_else(|| face::set_layout_name(studio.folder()), str::to_owned);
    let row = vec2(ui.available_width(), form::BUTTON.y);
    let offered = ui.allocate_ui_with_layout(row, bevy_egui::egui::Layout::left_to_right(default()), |ui| {
        ui.set_min_size(row);
        match borrowed {
            Some(_) => hint(ui, "Your first change makes a copy for this set."),
            None => return duels::offer(duels, ui, &name),
        }
        false
    });
    if offered.inner {
        studio.save().unwrap_or_else(|error| notices.fail(REFUSED, error));
    }
    if let Some(name) = picked {
        change(studio, Some(&name), notices);
    }
}

fn on_the_mat(ui: &mut Ui, layout: &mut Layout) {
    widgets::caption(ui, "On the mat");
    ui.checkbox(&mut layout.compact_on_mat, "Use the compact face");
    hint(ui, "It has a large name and stats, and no rules. Otherwise the mat shows this layout.");
}

fn properties(ui: &mut Ui, layout: &mut Layout, card: &Card, tools: &mut Tools) {
    ScrollArea::vertical().id_salt(tools.selected).auto_shrink(false).show(ui, |ui| {
        let swatches = paints::Swatches::of(layout, card);
        match tools.layer(layout) {
            Some(layer) => tools.wanted = content::show(ui, layer, &swatches).or(tools.wanted),
            None => palettes::show(ui, layout, card),
        }
    });
}
