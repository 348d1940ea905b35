//! A match in the window: its score, and the break between duels in which the players side and the loser chooses.

mod siding;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Layout, Rect, Sense, Ui, vec2};

use super::canvas::Canvas;
use super::menu::parts;
use super::pictures::{Picture, Pictures};
use super::{DuelSetup, Opening, Screen, Seat, Shelf, StartDuel, theme, widgets};
use crate::card::Pool;
use crate::deck::{Deck, Entry, Match};
use crate::duel::PlayerId;
use crate::files::FileError;

const BUTTON: egui::Vec2 = vec2(340.0, 46.0);

/// Exists while a match is being played.
#[derive(Resource)]
pub struct Series {
    score: Match,
    /// The latest of its duels.
    duel: DuelSetup,
    /// That duel's winner. It counts only once the players go on, since until then its last move can be undone.
    result: Option<Option<PlayerId>>,
    stage: Stage,
    asks_to_leave: bool,
    trouble: Option<FileError>,
}

enum Stage {
    HandOver(PlayerId),
    Siding {
        player: PlayerId,
        deck: Box<Deck>,
        inspected: Option<Entry>,
    },
    /// This player picks who starts.
    Choosing(PlayerId),
}

impl Series {
    pub fn new(decks: [Deck; 2], duel: DuelSetup) -> Self {
        let (score, stage) = (Match::new(decks), Stage::Choosing(PlayerId::A));
        Self { score, duel, result: None, stage, asks_to_leave: false, trouble: None }
    }

    /// The match before this duel, if the duel is a part of it.
    pub fn score_in(&self, duel: &DuelSetup) -> Option<&Match> {
        let seed = |duel: &DuelSetup| if let Opening::Decks { seed, .. } = duel.opening { Some(seed) } else { None };
        (seed(duel) == seed(&self.duel)).then_some(&self.score)
    }

    fn name(&self, player: PlayerId) -> &'static str {
        self.duel.player_names()[player.index()]
    }

    /// Goes on to the first of `players` who may side, or else to the choice of who starts.
    fn offer_siding(&mut self, players: &[PlayerId]) {
        let sides =
            |player: &&PlayerId| self.duel.seats[player.index()] == Seat::Human && self.score.may_side(**player);
        let toss = PlayerId::BOTH[usize::from(crate::seed::fresh() % 2 == 1)];
        self.stage = match players.iter().find(sides) {
            Some(&player) if self.duel.seats == [Seat::Human; 2] => Stage::HandOver(player),
            Some(&player) => self.siding(player),
            None => Stage::Choosing(self.score.chooser().unwrap_or(toss)),
        };
    }

    fn siding(&self, player: PlayerId) -> Stage {
        Stage::Siding { player, deck: self.score.deck(player).clone().into(), inspected: None }
    }

    fn next_duel(&mut self, first: PlayerId, pool: &Pool) -> Result<DuelSetup, FileError> {
        let [a, b] = PlayerId::BOTH.map(|player| self.score.deck(player));
        let (decks, names) = ([a.cards(pool)?, b.cards(pool)?], [a.name.clone(), b.name.clone()]);
        self.duel.opening = Opening::Decks { decks, names, first, seed: crate::seed::fresh() };
        Ok(self.duel.clone())
    }
}

/// "You 1 – 0 Bot".
pub fn score_line(score: &Match, [a, b]: [&str; 2]) -> String {
    format!("{a}  {} – {}  {b}", score.wins(PlayerId::A), score.wins(PlayerId::B))
}

/// Leaves a duel that had this winner, for the next of the match or the first of a new one.
pub fn go_on(In(winner): In<Option<PlayerId>>, series: Option<ResMut<Series>>, mut screen: ResMut<NextState<Screen>>) {
    if let Some(mut series) = series {
        series.result = Some(winner);
        screen.set(Screen::Siding);
    }
}

pub fn plugin(app: &mut App) {
    let is_up = in_state(Screen::Siding).and_then(resource_exists::<Series>);
    app.add_systems(OnEnter(Screen::Siding), count_the_duel.run_if(resource_exists::<Series>))
        .add_systems(OnEnter(Screen::Menu), |mut commands: Commands| commands.remove_resource::<Series>())
        .add_systems(EguiPrimaryContextPass, show.run_if(is_up));
}

fn count_the_duel(mut series: ResMut<Series>) {
    if let Some(winner) = series.result.take() {
        let score = series.score.after(winner);
        series.score = if score.winner().is_some() { score.again() } else { score };
        series.offer_siding(&PlayerId::BOTH);
    }
}

fn show(
    (canvas, shelf): (Res<Canvas>, Res<Shelf>),
    (mut series, mut pictures): (ResMut<Series>, ResMut<Pictures>),
    (mut screen, mut duels): (ResMut<NextState<Screen>>, MessageWriter<StartDuel>),
) {
    let (mut page, series) = (parts::page(&canvas, "between duels"), &mut *series);
    let title = match series.stage {
        Stage::Siding { .. } => format!("Siding for duel {}", series.score.duel_number()),
        _ => format!("Duel {}", series.score.duel_number()),
    };
    let rect = parts::place(&page, [8.0, 6.0, 1264.0, 40.0]);
    let mut bar = parts::row_within(&mut page, rect);
    series.asks_to_leave |= widgets::button(&mut bar, "Leave the match", vec2(0.0, 34.0)).clicked();
    parts::line(&bar, rect.left_center() + vec2(258.0, 0.0), &title, theme::serif(26.0), theme::TEXT, 600.0);

    match series.stage {
        Stage::HandOver(player) => hand_over(&mut page, series, player, &mut pictures),
        Stage::Siding { .. } => siding::show(&mut page, series, &shelf, &mut pictures),
        Stage::Choosing(chooser) => {
            match choose(&mut page, series, chooser).map(|it| series.next_duel(it, shelf.pool())) {
                Some(Ok(duel)) => _ = duels.write(StartDuel(duel)),
                Some(Err(error)) => series.trouble = Some(error),
                None => {}
            }
        }
    }
    if series.asks_to_leave {
        let answer = parts::ask(&canvas.ctx, "Leave the match?", "Its score is not kept.", &["Leave", "Keep playing"]);
        series.asks_to_leave = answer.is_none();
        if answer == Some(0) {
            screen.set(Screen::Menu);
        }
    }
}

fn centred(page: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let rect = Rect::from_center_size(page.max_rect().center(), vec2(760.0, height));
    let mut ui = page.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center)));
    ui.spacing_mut().item_spacing.y = 14.0;
    contents(&mut ui);
}

fn hand_over(page: &mut Ui, series: &mut Series, player: PlayerId, pictures: &mut Pictures) {
    let (name, other, accent) = (series.name(player), series.name(player.opponent()), theme::accent(player));
    centred(page, 420.0, |ui| {
        pictures.show(ui, Picture::Back, 150.0, Sense::hover());
        ui.label(widgets::text(format!("{name} may side"), theme::serif(34.0), accent));
        ui.label(widgets::text(format!("{other}, please look away."), theme::sans(15.0), theme::MUTED));
        if widgets::primary(ui, &format!("I am {name}: show my deck"), accent, BUTTON).clicked() {
            series.stage = series.siding(player);
        }
    });
}

/// The score, and under it how each duel went.
fn scoreboard(ui: &mut Ui, series: &Series, size: f32) {
    ui.label(widgets::text(score_line(&series.score, series.duel.player_names()), theme::serif(size), theme::GOLD));
    let results = series.score.results().iter().zip(1..).map(|(winner, number)| {
        format!("Duel {number}: {}", winner.map_or("a draw".to_owned(), |it| format!("{} won", series.name(it))))
    });
    ui.label(widgets::text(results.collect::<Vec<_>>().join("  ·  "), theme::sans(13.0), theme::MUTED));
}

/// Gives the player who starts, once that is settled.
fn choose(page: &mut Ui, series: &Series, chooser: PlayerId) -> Option<PlayerId> {
    let (mut first, is_bot) = (None, series.duel.seats[chooser.index()].level().is_some());
    let who = if is_bot && !series.duel.is_between_bots() { "The bot" } else { series.name(chooser) };
    let why = match (series.score.chooser(), series.score.results()) {
        (Some(_), _) => format!("{who} lost the last duel"),
        (None, []) => format!("{who} won the toss"),
        (None, _) => format!("After the draw a coin was tossed. {who} won it"),
    };
    parts::glow(page.painter(), page.max_rect().center(), 420.0, theme::accent(chooser).gamma_multiply(0.18));
    centred(page, 340.0, |ui| {
        scoreboard(ui, series, 54.0);
        ui.add_space(20.0);
        let sentence = if is_bot { format!("{why}, and goes first") } else { format!("{why}, and may choose") };
        ui.label(widgets::text(sentence, theme::serif(26.0), theme::TEXT));
        let (both, begin) = ([("Go first", chooser), ("Go second", chooser.opponent())], [("Begin", chooser)]);
        for &(label, player) in if is_bot { &begin[..] } else { &both[..] } {
            first = widgets::primary(ui, label, theme::GOLD, BUTTON).clicked().then_some(player).or(first);
        }
        if let Some(error) = &series.trouble {
            parts::notice(ui, &error.to_string(), theme::BAD);
        }
    });
    first
}
