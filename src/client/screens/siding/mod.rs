//! The break between the duels of a match, in which the players side and the loser chooses who starts.

mod swapping;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Layout, Rect, Sense, Ui, vec2};

use crate::client::app::ongoing_match::{MatchStage, OngoingMatch, score_line};
use crate::client::app::{CurrentLibrary, Screen, Seat, StartDuel};
use crate::client::ui::canvas::Canvas;
use crate::client::ui::pictures::{Picture, Pictures};
use crate::client::ui::{parts, theme, widgets};
use crate::deck::Entry;
use crate::duel::PlayerId;
use crate::files::FileError;

const BUTTON: egui::Vec2 = vec2(340.0, 46.0);

/// What the screen shows beside the match itself.
#[derive(Resource, Default)]
struct Break {
    /// Of two people, the one who has asked to see their deck.
    looking: Option<PlayerId>,
    inspected: Option<Entry>,
    asks_to_leave: bool,
    trouble: Option<FileError>,
}

pub fn plugin(app: &mut App) {
    let is_up = in_state(Screen::Siding).and_then(resource_exists::<OngoingMatch>);
    app.init_resource::<Break>()
        .add_systems(OnEnter(Screen::Siding), |mut pause: ResMut<Break>| *pause = Break::default())
        .add_systems(EguiPrimaryContextPass, show.run_if(is_up));
}

fn show(
    (canvas, library): (Res<Canvas>, Res<CurrentLibrary>),
    (mut series, mut pause, mut pictures): (ResMut<OngoingMatch>, ResMut<Break>, ResMut<Pictures>),
    (mut screen, mut duels): (ResMut<NextState<Screen>>, MessageWriter<StartDuel>),
) {
    let (mut page, series) = (parts::page(&canvas, "between duels"), &mut *series);
    let is_hidden = |player| series.seats == [Seat::Human; 2] && pause.looking != Some(player);
    let hidden_from = match series.stage {
        MatchStage::Siding { player, .. } if is_hidden(player) => Some(player),
        _ => None,
    };
    let title = match (&series.stage, hidden_from) {
        (MatchStage::Siding { .. }, None) => format!("Siding for duel {}", series.score.duel_number()),
        _ => format!("Duel {}", series.score.duel_number()),
    };
    let rect = parts::place(&page, [8.0, 6.0, 1264.0, 40.0]);
    let mut bar = parts::row_within(&mut page, rect);
    pause.asks_to_leave |= widgets::button(&mut bar, "Leave the match", vec2(0.0, 34.0)).clicked();
    parts::line(&bar, rect.left_center() + vec2(258.0, 0.0), &title, theme::serif(26.0), theme::TEXT, 600.0);

    match (&series.stage, hidden_from) {
        (_, Some(player)) => {
            if hand_over(&mut page, series, player, &mut pictures) {
                (pause.looking, pause.inspected) = (Some(player), None);
            }
        }
        (MatchStage::Siding { .. }, None) => {
            swapping::show(&mut page, series, &mut pause.inspected, &library, &mut pictures)
        }
        (&MatchStage::Choosing(chooser), None) => {
            let first = choose(&mut page, series, chooser, pause.trouble.as_ref());
            match first.map(|first| series.next_duel(first, library.pool())) {
                Some(Ok(duel)) => _ = duels.write(StartDuel(duel)),
                Some(Err(error)) => pause.trouble = Some(error),
                None => {}
            }
        }
        (MatchStage::Duel { .. }, None) => {}
    }
    if pause.asks_to_leave {
        let note = "Its score and siding are kept, and you can resume it under Replays.";
        let answer = parts::ask(&canvas.ctx, "Leave the match?", note, &["Leave", "Keep playing"]);
        pause.asks_to_leave = answer.is_none();
        if answer == Some(0) {
            series.is_left = true;
            screen.set(Screen::Menu);
        }
    }
}

fn name(series: &OngoingMatch, player: PlayerId) -> &'static str {
    series.player_names()[player.index()]
}

fn centred(page: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let rect = Rect::from_center_size(page.max_rect().center(), vec2(760.0, height));
    let mut ui = page.new_child(egui::UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Center)));
    ui.spacing_mut().item_spacing.y = 14.0;
    contents(&mut ui);
}

/// Says whether the player asked to see their deck.
fn hand_over(page: &mut Ui, series: &OngoingMatch, player: PlayerId, pictures: &mut Pictures) -> bool {
    let (name, other, accent) = (name(series, player), name(series, player.opponent()), theme::accent(player));
    let mut asked = false;
    centred(page, 420.0, |ui| {
        pictures.show(ui, Picture::Back, 150.0, Sense::hover());
        ui.label(widgets::text(format!("{name} may side"), theme::serif(34.0), accent));
        ui.label(widgets::text(format!("{other}, please look away."), theme::sans(15.0), theme::MUTED));
        asked = widgets::primary(ui, &format!("I am {name}: show my deck"), accent, BUTTON).clicked();
    });
    asked
}

/// The score, and under it how each duel went.
fn scoreboard(ui: &mut Ui, series: &OngoingMatch, size: f32) {
    ui.label(widgets::text(score_line(&series.score, series.player_names()), theme::serif(size), theme::GOLD));
    let results = series.score.results().iter().zip(1..).map(|(winner, number)| {
        format!("Duel {number}: {}", winner.map_or("a draw".to_owned(), |it| format!("{} won", name(series, it))))
    });
    ui.label(widgets::text(results.collect::<Vec<_>>().join("  ·  "), theme::sans(13.0), theme::MUTED));
}

/// Gives the player who starts, once that is settled.
fn choose(page: &mut Ui, series: &OngoingMatch, chooser: PlayerId, trouble: Option<&FileError>) -> Option<PlayerId> {
    let (mut first, is_bot) = (None, series.seats[chooser.index()].level().is_some());
    let who = if is_bot && series.seats.contains(&Seat::Human) { "The bot" } else { name(series, chooser) };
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
        if let Some(error) = trouble {
            parts::notice(ui, &error.to_string(), theme::BAD);
        }
    });
    first
}
