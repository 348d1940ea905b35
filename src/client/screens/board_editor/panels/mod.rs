//! The editor's screen. The panels change a copy of the draft, and a frame's changes become one step of the history.

mod bar;
mod carry;
mod catalogue;
mod commands;
mod dialogs;
mod mat;
mod parts;
mod settings;
mod sidebar;

use bevy::prelude::*;
use bevy_egui::egui::{self, Rect, Ui};

use super::draft::{Draft, PieceId, Pile};
use super::format::Problem;
use super::placing::Target;
use super::state::{Editor, Note};
use crate::card::{Ability, Card, DefId, Effect, Name, Pool};
use crate::client::app::{CurrentLibrary, EditorsScenario, Open, ReturnTo, Screen, StartDuel};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::parts::pin;
use crate::client::ui::pictures::Pictures;
use crate::client::ui::theme;
use crate::library::Library;
use crate::scenario::Scenario;
use carry::Carry;
use commands::Command;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Selection {
    Piece(PieceId),
    Pile(Pile),
}

/// What the screen holds besides the draft.
#[derive(Resource, Default)]
pub struct Tools {
    catalogue: catalogue::Catalogue,
    carry: Option<Carry>,
    selection: Option<Selection>,
    inspected: Option<DefId>,
    dialog: Option<dialogs::Dialog>,
    /// Each usable ruleset's name in a scenario, and on the screen.
    rulesets: Vec<(String, String)>,
    /// Every kind that some card places.
    counter_kinds: Vec<Name>,
    filler: Option<DefId>,
    /// The last draft that was checked, and what is wrong with it.
    checked: Option<(Draft, Option<Problem>)>,
}

pub fn prepare(mut tools: ResMut<Tools>, library: Res<CurrentLibrary>) {
    let listed = library.rulesets();
    let usable = listed.iter().filter_map(|it| Some((it.stem().to_owned(), it.content.as_ref().ok()?.name.clone())));
    tools.rulesets = usable.collect();
    let kinds_of = |card: &Card| -> Vec<_> {
        let verbs = card.abilities.iter().filter_map(Ability::action).flat_map(|action| action.verbs());
        verbs
            .filter_map(|verb| if let Effect::AddCounters(kind, ..) = verb { Some(kind.clone()) } else { None })
            .collect()
    };
    tools.counter_kinds = library.pool().iter().flat_map(|(_, card)| kinds_of(&card.in_passing())).collect();
    tools.counter_kinds.sort_by(|a, b| a.as_str().cmp(b.as_str()));
    tools.counter_kinds.dedup();
    tools.filler = Scenario::filler(&library).ok();
    (tools.carry, tools.checked) = (None, None);
}

/// One frame of the screen.
struct Desk<'a> {
    canvas: &'a Canvas,
    library: &'a Library,
    pool: &'a Pool,
    pictures: &'a mut Pictures,
    editor: &'a Editor,
    tools: &'a mut Tools,
    draft: Draft,
    problem: Option<Problem>,
    /// Where a card can be put down. A later one lies above an earlier.
    targets: Vec<(Rect, Target)>,
    /// The field that was typed in.
    typed: Option<egui::Id>,
    note: Option<Note>,
    command: Option<Command>,
}

impl Desk<'_> {
    /// A place on the stage, by its edges, as it lies in the window.
    fn rect(&self, [left, top, right, bottom]: [f32; 4]) -> Rect {
        pin(self.canvas.window(), [left, top, right - left, bottom - top])
    }

    /// Paints a panel, and gives the `Ui` inside it.
    fn panel(&self, name: &'static str, edges: [f32; 4]) -> Ui {
        let ui = self.canvas.ui(name, self.rect(edges).shrink(10.0));
        ui.painter().add(theme::panel().inner_margin(0).paint(self.rect(edges)));
        ui
    }

    fn report(&mut self, result: Result<(), String>) {
        self.note = result.err().map(Note::Refused).or(self.note.take());
    }

    fn track_typing(&mut self, field: &egui::Response) {
        self.typed = field.changed().then_some(field.id).or(self.typed);
    }
}

pub fn show(
    (canvas, library): (Res<Canvas>, Res<CurrentLibrary>),
    (mut editor, mut tools, mut pictures): (ResMut<Editor>, ResMut<Tools>, ResMut<Pictures>),
    (mut duels, mut openings): (MessageWriter<StartDuel>, MessageWriter<Open>),
    (mut world, mut next): (Commands, ResMut<NextState<Screen>>),
) {
    if tools.checked.as_ref().is_none_or(|(draft, _)| draft != editor.draft()) {
        tools.checked = Some((editor.draft().clone(), editor.setup(&library).err()));
    }
    if canvas.ctx.input(|input| input.pointer.any_pressed()) {
        editor.stop_typing();
    }
    if !canvas.ctx.input(|input| input.pointer.any_down()) {
        editor.keep(&library);
    }
    let (carried, selection) = (tools.carry, tools.selection);
    let mut desk = Desk {
        canvas: &canvas,
        library: &library,
        pool: library.pool(),
        pictures: &mut pictures,
        editor: &editor,
        draft: editor.draft().clone(),
        problem: tools.checked.as_ref().and_then(|(_, problem)| problem.clone()),
        tools: &mut tools,
        targets: Vec::new(),
        typed: None,
        note: None,
        command: None,
    };
    commands::keys(&mut desk);
    mat::show(&mut desk);
    settings::show(&mut desk);
    commands::buttons(&mut desk);
    bar::show(&mut desk);
    catalogue::show(&mut desk);
    sidebar::show(&mut desk);
    carry::show(&mut desk, carried);
    dialogs::show(&mut desk);

    let Desk { draft, typed, note, command, .. } = desk;
    let changed = editor.commit(draft, typed);
    if changed || note.is_some() || command.is_some() || (carried, selection) != (tools.carry, tools.selection) {
        editor.note = note;
        canvas.ctx.request_repaint();
    }
    let Some(command) = command else { return };
    tools.carry = None;
    match command {
        Command::Undo => editor.undo(),
        Command::Redo => editor.redo(),
        Command::Leave => next.set(Screen::Menu),
        Command::New => {
            (tools.selection, tools.inspected) = (None, None);
            editor.clear(&library);
        }
        Command::OpenUnsaved(path) => {
            tools.selection = None;
            editor.open_unsaved(&path, &library);
        }
        Command::Open(scenario) => {
            tools.selection = None;
            openings.write(Open::Board(scenario));
        }
        Command::Save(path) => tools.dialog = commands::save(&mut editor, &library, path),
        Command::Play => match editor.setup(&library) {
            Ok(setup) => {
                world.insert_resource(ReturnTo::Editor);
                world.insert_resource(EditorsScenario(editor.scenario(&library)));
                duels.write(StartDuel(setup));
            }
            Err(problem) => editor.note = Some(Note::Refused(problem.cause)),
        },
    }
}
