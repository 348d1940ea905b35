//! A message over whichever screen is up, and the slow jobs that end in one.

use std::fmt::Display;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, vec2};

use super::canvas::Canvas;
use super::job::{self, Job};
use super::{theme, widgets};
use crate::client::app::Open;
use crate::files::FileError;

/// After so long, a click anywhere else takes a notice down.
const READING_SECONDS: f64 = 3.0;

/// What a job comes back with.
pub enum Done {
    Saved { path: PathBuf, notes: Vec<String> },
    Open(Box<Open>),
}

type Work = Box<dyn FnOnce() -> Result<Done, FileError> + Send + Sync>;

struct Queued {
    doing: &'static str,
    /// The heading of its error.
    failed: &'static str,
    /// `None` once it has been started.
    work: Option<Work>,
    job: Job<Result<Done, FileError>>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Notice {
    heading: &'static str,
    color: Color32,
    pub text: String,
    pub saved: Option<PathBuf>,
}

#[derive(Resource, Default)]
pub struct Notices {
    pub shown: Option<Notice>,
    /// Whether `shown` has been drawn yet.
    is_seen: bool,
    /// Those that were replaced before they were drawn. Each gets its turn.
    waiting: Vec<Notice>,
    /// They run in turn, so that two never choose the same file name.
    queue: Vec<Queued>,
}

impl Notices {
    fn post(&mut self, notice: Option<Notice>) {
        let replaced = std::mem::replace(&mut self.shown, notice);
        self.waiting.extend(replaced.filter(|old| !self.is_seen && self.shown.as_ref() != Some(old)));
        self.is_seen = false;
    }

    pub fn fail(&mut self, heading: &'static str, error: impl Display) {
        self.post(Some(Notice { heading, color: theme::BAD, text: error.to_string(), saved: None }));
    }

    /// With no sentences, it only takes down what was shown.
    pub fn warn(&mut self, heading: &'static str, sentences: Vec<String>) {
        let notice = Notice { heading, color: theme::GOLD, text: sentences.join("\n"), saved: None };
        self.post(Some(notice).filter(|_| !sentences.is_empty()));
    }

    pub fn dismiss(&mut self) {
        self.post(None);
    }

    pub fn run(
        &mut self,
        doing: &'static str,
        failed: &'static str,
        work: impl FnOnce() -> Result<Done, FileError> + Send + Sync + 'static,
    ) {
        self.dismiss();
        self.queue.push(Queued { doing, failed, work: Some(Box::new(work)), job: Job::default() });
    }
}

/// The jobs that were still waiting when the window closed have their turn too.
impl Drop for Notices {
    fn drop(&mut self) {
        for work in self.queue.drain(..).filter_map(|queued| queued.work) {
            job::finish_writing();
            Job::write(work);
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>().add_systems(PostUpdate, run_jobs).add_systems(EguiPrimaryContextPass, show);
}

fn run_jobs(mut notices: ResMut<Notices>, mut open: MessageWriter<Open>, mut redraw: MessageWriter<RequestRedraw>) {
    let Some(queued) = notices.queue.first_mut() else { return };
    if let Some(work) = queued.work.take() {
        queued.job = Job::write(work);
        redraw.write(RequestRedraw);
    }
    let Some(result) = queued.job.take() else { return };
    let Queued { doing, failed, .. } = notices.queue.remove(0);
    match result.unwrap_or_else(|stopped| Err(stopped.into_error(doing))) {
        Ok(Done::Saved { path, notes }) => {
            let text = [path.display().to_string()].into_iter().chain(notes).collect::<Vec<_>>().join("\n");
            notices.post(Some(Notice { heading: "Saved as", color: theme::GOOD, text, saved: Some(path) }));
        }
        Ok(Done::Open(request)) => _ = open.write(*request),
        Err(error) => notices.fail(failed, error),
    }
    redraw.write(RequestRedraw);
}

fn show(canvas: Res<Canvas>, mut notices: ResMut<Notices>, mut since: Local<Option<(Notice, f64)>>) {
    if notices.shown.is_none() {
        notices.shown = notices.waiting.pop();
    }
    notices.is_seen = true;
    let busy = notices.queue.first().map(|queued| {
        let text = "You can carry on meanwhile.".to_owned();
        Notice { heading: queued.doing, color: theme::GOLD, text, saved: None }
    });
    let showing = notices.shown.clone().or(busy);
    since.take_if(|(old, _)| showing.as_ref() != Some(old));
    let Some(notice) = showing else { return };
    let now = canvas.ctx.input(|input| input.time);
    let has_been_read = now > since.get_or_insert_with(|| (notice.clone(), now)).1 + READING_SECONDS;
    let area = egui::Area::new(egui::Id::new(("notice", &notice.text))).order(egui::Order::Tooltip).fade_in(false);
    let shown = area.anchor(egui::Align2::CENTER_TOP, [-12.0, 6.0]).show(&canvas.ctx, |ui| {
        theme::floating().stroke(egui::Stroke::new(1.5, notice.color)).inner_margin(12).show(ui, |ui| {
            ui.set_width(400.0);
            ui.label(widgets::text(notice.heading, theme::bold(14.0), notice.color));
            ui.label(widgets::fitted(ui, &notice.text, theme::sans(13.0), theme::TEXT, 400.0, 14));
            if notices.shown.is_none() {
                return;
            }
            ui.horizontal(|ui| {
                if widgets::button(ui, "Dismiss", vec2(90.0, 28.0)).clicked() {
                    notices.dismiss();
                }
                if let Some(path) = &notice.saved
                    && widgets::button(ui, "Copy the path", vec2(0.0, 28.0)).clicked()
                {
                    ui.ctx().copy_text(path.display().to_string());
                }
            });
        });
    });
    if has_been_read && shown.response.clicked_elsewhere() {
        notices.dismiss();
    }
}

#[cfg(test)]
mod tests {
    use egui_kittest::kittest::Queryable;

    use super::*;
    use crate::client::harness::harness;

    #[test]
    fn a_notice_is_not_lost_to_another_before_it_is_drawn() {
        let mut window = harness(0.05, |ctx| {
            let mut app = App::new();
            app.add_message::<Open>()
                .add_message::<RequestRedraw>()
                .insert_resource(Canvas::new(ctx))
                .add_plugins(plugin);
            ["First", "Second"]
                .into_iter()
                .for_each(|it| app.world_mut().resource_mut::<Notices>().fail(it, "A cause"));
            app
        });
        for heading in ["Second", "First"] {
            window.run_steps(4);
            window.get_by_label(heading);
            window.get_by_label("Dismiss").click();
        }
        window.run_steps(4);
        assert!(window.query_by_label("Dismiss").is_none());
    }

    #[test]
    fn a_job_that_panics_is_reported_and_holds_up_no_other() {
        let mut app = App::new();
        app.add_message::<Open>().add_message::<RequestRedraw>().add_plugins(plugin);
        app.world_mut().resource_mut::<Notices>().run("Exporting", "It failed", || panic!("a bug"));
        while !app.world().resource::<Notices>().queue.is_empty() {
            app.update();
        }
        assert!(app.world().resource::<Notices>().shown.as_ref().unwrap().text.contains("stopped unexpectedly"));
    }

    #[test]
    fn closing_the_window_lets_every_export_finish() {
        let (folder, mut app) = (tempfile::tempdir().unwrap(), App::new());
        app.init_resource::<Notices>()
            .add_message::<Open>()
            .add_message::<RequestRedraw>()
            .add_systems(Update, run_jobs);
        let paths = ["running", "waiting"].map(|name| folder.path().join(name));
        for path in paths.clone() {
            app.world_mut().resource_mut::<Notices>().run("Exporting", "Not exported", move || {
                std::fs::write(&path, "whole").unwrap();
                Ok(Done::Saved { path, notes: Vec::new() })
            });
        }
        app.update();
        drop(app);
        job::finish_writing();
        assert_eq!(paths.map(|path| std::fs::read_to_string(path).unwrap()), ["whole"; 2]);
    }
}
