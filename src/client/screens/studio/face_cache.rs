//! The open set's cards as they stand, drawn off the main thread. A face stays up until its successor is ready.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::prelude::Resource;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, Color32, ColorImage, Rect, TextureHandle, Ui};

use crate::client::app::CurrentLibrary;
use crate::client::ui::job::Job;
use crate::client::ui::{theme, widgets};
use crate::face::{ArtWindow, Look, Problem};
use crate::files::FileError;
use crate::studio::{Snapshot, Studio};

const MOST_JOBS: usize = 3;
/// Past this many, those that are not on the screen are dropped.
const MOST_KEPT: usize = 96;

/// What is to be drawn.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Subject {
    pub index: usize,
    pub look: Look,
    /// In place of the set's.
    pub layout: Option<String>,
    pub with_bleed: bool,
}

impl Subject {
    pub fn card(index: usize, look: Look) -> Self {
        Self { index, look, layout: None, with_bleed: false }
    }
}

#[derive(Default, Clone)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub window: Option<ArtWindow>,
}

#[derive(Default)]
struct Slot {
    /// What the texture, or the job under way, is drawn from.
    source: Option<Arc<Snapshot>>,
    job: Job<Result<(ColorImage, Findings), FileError>>,
    texture: Option<TextureHandle>,
    findings: Findings,
    last_shown: u64,
}

#[derive(Resource, Default)]
pub struct FaceCache {
    snapshot: Option<Arc<Snapshot>>,
    slots: HashMap<(Subject, [u32; 2]), Slot>,
    pass: u64,
}

impl FaceCache {
    pub fn snapshot(&mut self, library: &CurrentLibrary, studio: &Studio) -> Arc<Snapshot> {
        let snapshot = Snapshot::of(studio, &library.0, self.snapshot.as_ref());
        Arc::clone(self.snapshot.insert(snapshot))
    }

    /// Paints one of the set's cards, and tells its problems.
    pub fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        library: &CurrentLibrary,
        studio: &Studio,
        index: usize,
        look: Look,
    ) -> Vec<String> {
        let snapshot = self.snapshot(library, studio);
        self.show(ui, rect, &snapshot, Subject::card(index, look)).problems.iter().map(Problem::to_string).collect()
    }

    pub fn show(&mut self, ui: &Ui, rect: Rect, snapshot: &Arc<Snapshot>, subject: Subject) -> Findings {
        let ctx = ui.ctx();
        self.collect(ctx);
        let size = [rect.width(), rect.height()].map(|side| (side * ctx.pixels_per_point()).round().min(4096.0) as u32);
        let has_room = self.slots.values().filter(|slot| slot.job.is_running()).count() < MOST_JOBS;
        let slot = self.slots.entry((subject.clone(), size)).or_default();
        slot.last_shown = self.pass;
        let is_current = slot.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, snapshot));
        if !is_current && has_room && !slot.job.is_running() {
            let snapshot = Arc::clone(slot.source.insert(Arc::clone(snapshot)));
            slot.job = Job::start(move || draw(&snapshot, &subject, size));
        }
        // On whole pixels the picture stays sharp.
        let rect = Rect::from_min_size(rect.min.round_to_pixels(ctx.pixels_per_point()), rect.size());
        match &slot.texture {
            Some(texture) => ui.painter().image(texture.id(), rect, widgets::WHOLE, Color32::WHITE),
            None => ui.painter().rect_filled(rect, rect.width() * 0.045, theme::RAISED),
        };
        slot.findings.clone()
    }

    #[cfg(test)]
    pub fn is_drawing(&self) -> bool {
        self.slots.values().any(|slot| slot.last_shown == self.pass && slot.job.is_running())
    }

    fn collect(&mut self, ctx: &egui::Context) {
        let pass = ctx.cumulative_pass_nr();
        if std::mem::replace(&mut self.pass, pass) == pass {
            return;
        }
        for slot in self.slots.values_mut() {
            match slot.job.finished(ctx) {
                Some(Ok((image, findings))) => {
                    slot.texture = Some(ctx.load_texture("studio face", image, egui::TextureOptions::LINEAR));
                    slot.findings = findings;
                }
                Some(Err(fault)) => slot.findings.problems = vec![Problem::Other(fault)],
                None => {}
            }
        }
        let is_crowded = self.slots.len() > MOST_KEPT;
        self.slots.retain(|_, slot| !is_crowded || slot.last_shown + 1 >= pass || slot.job.is_running());
        // Only what is on the screen may keep an old copy of the set alive.
        let is_old = |source: &mut Arc<Snapshot>| self.snapshot.as_ref().is_some_and(|now| !Arc::ptr_eq(now, source));
        self.slots.values_mut().for_each(|slot| _ = slot.source.take_if(is_old));
    }
}

fn draw(
    snapshot: &Snapshot,
    subject: &Subject,
    [width, height]: [u32; 2],
) -> Result<(ColorImage, Findings), FileError> {
    let other = subject.layout.as_ref().map(|name| snapshot.faces_in(name)).transpose()?;
    let faces = other.as_ref().map_or_else(|| snapshot.faces(), Ok)?;
    let card = snapshot.cards.get(subject.index).ok_or_else(|| FileError::new(&snapshot.folder, "the card is gone"))?;
    let face = faces.front(card, subject.look, subject.with_bleed.then_some(crate::studio::arrange::BLEED));
    let pixels = face.pixels((width, height));
    let image = ColorImage::from_rgba_unmultiplied([pixels.width as usize, pixels.height as usize], &pixels.rgba);
    Ok((image, Findings { problems: face.problems, window: face.window }))
}
