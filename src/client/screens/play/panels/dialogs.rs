//! What covers the table: the options, confirmations, the result, and the hand-over screen.

use bevy_egui::egui::{self, Align, Color32, Layout, Rect, Sense, Ui, Vec2, vec2};

use super::{Desk, asides, forms};
use crate::client::app::ongoing_match::score_line;
use crate::client::app::{Opening, Overlay, Seat};
use crate::client::screens::play::drive::{Reply, Request};
use crate::client::screens::play::focus::Dialog;
use crate::client::screens::play::watch::Control;
use crate::client::ui::pictures::Picture;
use crate::client::ui::{theme, widgets};
use crate::duel::{Outcome, PlayerId};

pub const WIDE: Vec2 = vec2(340.0, 40.0);

/// Returns whether the player clicked beside it.
pub fn modal(desk: &mut Desk, title: &str, color: Color32, contents: impl FnOnce(&mut Desk, &mut Ui)) -> bool {
    let modal = egui::Modal::new(egui::Id::new(title)).frame(theme::floating().inner_margin(24));
    let shown = modal.backdrop_color(Color32::from_black_alpha(215)).show(&desk.canvas.ctx, |ui| {
        ui.set_width(WIDE.x);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            ui.label(widgets::text(title, theme::serif(32.0), color));
            contents(desk, ui);
        });
    });
    shown.backdrop_response.clicked()
}

pub fn show(desk: &mut Desk) {
    let before = desk.focus.dialog;
    let dismissed = match (desk.focus.dialog, desk.shown.view.outcome.filter(|_| desk.playback.scene().is_none())) {
        (Some(Dialog::Options), _) => modal(desk, "Options", theme::TEXT, options),
        (Some(Dialog::Surrender(player)), _) => {
            let warning = format!("{} will win the duel.", desk.name(player.opponent()));
            confirm(desk, "Surrender?", &warning, ["Surrender", "Keep playing"], Request::Surrender(player))
        }
        (Some(Dialog::Leave), _) if desk.score.is_some() => {
            let warning = "Its score and siding are kept, and you can resume it under Replays.";
            confirm(desk, "Leave the match?", warning, ["Leave", "Keep playing"], Request::Leave)
        }
        (Some(Dialog::Leave), _) => confirm(
            desk,
            "Leave the duel?",
            "It stays among the replays, where you can resume it.",
            ["Leave", "Keep playing"],
            Request::Leave,
        ),
        (Some(Dialog::Reveal), _) => {
            let warning = "The duel is unfinished. Whoever is looking will see both hands and every Set card.";
            confirm(
                desk,
                "Show everything?",
                warning,
                ["Show the hidden cards", "Keep them hidden"],
                Request::Watch(Control::Reveal),
            )
        }
        (Some(Dialog::Standing), _) => asides::standing(desk),
        (Some(Dialog::Lines), _) => forms::lines(desk),
        (Some(Dialog::Captions), _) => forms::captions(desk),
        (Some(Dialog::Save), _) => forms::save(desk),
        (Some(Dialog::Export), _) => forms::export(desk),
        (None, Some(outcome)) if !desk.session.is_scripted() && desk.session.review().is_none() => {
            result(desk, outcome)
        }
        _ => false,
    };
    if dismissed {
        desk.focus.dismiss_dialog();
    }
    if desk.focus.dialog != before {
        desk.canvas.ctx.request_repaint();
    }
}

fn options(desk: &mut Desk, ui: &mut Ui) {
    ui.horizontal(|ui| {
        for (label, page) in [("Settings", Overlay::Settings), ("Keys", Overlay::Keys)] {
            if widgets::button(ui, label, vec2(166.0, WIDE.y)).clicked() {
                desk.requests.push(Request::Cover(page));
                desk.focus.dialog = None;
            }
        }
    });
    if desk.session.standing().next().is_some() && widgets::button(ui, "Standing answers", WIDE).clicked() {
        desk.focus.dialog = Some(Dialog::Standing);
    }
    let (seats, over) = (desk.session.setup().seats, desk.shown.view.outcome.is_some());
    let is_playing = desk.session.review().is_none();
    for player in
        PlayerId::BOTH.into_iter().filter(|player| !over && is_playing && seats[player.index()] == Seat::Human)
    {
        let label = if seats != [Seat::Human; 2] {
            "Surrender".to_owned()
        } else {
            format!("{} surrenders", desk.name(player))
        };
        if widgets::button(ui, &label, WIDE).clicked() {
            desk.focus.dialog = Some(Dialog::Surrender(player));
        }
    }
    if matches!(desk.session.setup().opening, Opening::Board { .. })
        && desk.session.is_live()
        && widgets::button(ui, "Start this board again", WIDE).clicked()
    {
        desk.requests.push(rematch(desk));
        desk.focus.dialog = None;
    }
    if desk.session.check_board().is_ok()
        && desk.way_back.is_none()
        && !desk.session.is_scripted()
        && widgets::button(ui, "Edit this board", WIDE).clicked()
    {
        desk.requests.push(Request::Edit);
    }
    if widgets::button(ui, desk.way_back.unwrap_or("Leave to the menu"), WIDE).clicked() {
        if (over && !match_goes_on(desk))
            || desk.way_back.is_some()
            || !desk.session.is_live()
            || desk.session.is_scripted()
            || desk.session.setup().is_between_bots()
        {
            desk.requests.push(Request::Leave);
        } else {
            desk.focus.dialog = Some(Dialog::Leave);
        }
    }
    if widgets::primary(ui, "Back to the duel", theme::GOLD, WIDE).clicked() {
        desk.focus.dialog = None;
    }
}

fn confirm(desk: &mut Desk, title: &str, warning: &str, [verb, refusal]: [&str; 2], request: Request) -> bool {
    modal(desk, title, theme::TEXT, |desk, ui| {
        ui.label(widgets::text(warning, theme::sans(14.0), theme::MUTED));
        if widgets::primary(ui, verb, theme::BAD, WIDE).clicked() {
            desk.requests.push(request);
            desk.focus.dialog = None;
        }
        if widgets::button(ui, refusal, WIDE).clicked() {
            desk.focus.dialog = None;
        }
    })
}

/// A board that has captions or other lines keeps them.
fn rematch(desk: &Desk) -> Request {
    match desk.session.setup().opening {
        Opening::Board { .. } if desk.lines.is_worked_on => Request::Watch(Control::StartAgain),
        _ => Request::Rematch,
    }
}

fn match_goes_on(desk: &Desk) -> bool {
    let winner = desk.shown.view.outcome.and_then(|outcome| outcome.winner);
    desk.score.is_some_and(|score| score.after(winner).winner().is_none())
}

fn result(desk: &mut Desk, outcome: Outcome) -> bool {
    let seats = desk.session.setup().seats;
    let (score, goes_on) = (desk.score.map(|score| score.after(outcome.winner)), match_goes_on(desk));
    let title = match outcome.winner {
        None => "A draw".to_owned(),
        Some(winner) if score.is_some() && !goes_on => match seats.map(|seat| seat == Seat::Human) {
            [true, true] | [false, false] => format!("{} takes the match", desk.name(winner)),
            is_human => if is_human[winner.index()] { "Match won" } else { "Match lost" }.to_owned(),
        },
        Some(winner) if (seats[0] == Seat::Human) != (seats[1] == Seat::Human) => {
            if seats[winner.index()] == Seat::Human { "Victory" } else { "Defeat" }.to_owned()
        }
        Some(winner) => format!("{} wins", desk.name(winner)),
    };
    modal(desk, &title, outcome.winner.map_or(theme::TEXT, theme::accent), |desk, ui| {
        ui.label(widgets::text(desk.narrator.outcome(outcome), theme::sans(14.0), theme::TEXT));
        let view = &desk.shown.view;
        let [a, b] =
            PlayerId::BOTH.map(|player| format!("{}: {} LP", desk.name(player), view.lp[player.index()].max(0)));
        ui.label(widgets::text(format!("Turn {}  ·  {a}  ·  {b}", view.turn), theme::sans(12.5), theme::MUTED));
        if let Some(score) = &score {
            let line = score_line(score, desk.session.setup().player_names());
            ui.label(widgets::text(line, theme::serif(26.0), theme::GOLD));
        }
        ui.add_space(6.0);
        let (label, request) = match &score {
            Some(_) => (if goes_on { "Next duel" } else { "New match" }, Request::NextDuel),
            None => ("Rematch", rematch(desk)),
        };
        if widgets::primary(ui, label, theme::GOLD, WIDE).clicked() {
            desk.requests.push(request);
        }
        if widgets::button(ui, "See the mat", WIDE).clicked() {
            desk.focus.dialog = Some(Dialog::ResultAside);
        }
        if widgets::button(ui, "Watch it again", WIDE).clicked() {
            desk.watch(Control::LookBack);
            desk.watch(Control::Seek(0));
        }
        if widgets::button(ui, desk.way_back.unwrap_or("Menu"), WIDE).clicked() {
            if goes_on { desk.focus.dialog = Some(Dialog::Leave) } else { desk.requests.push(Request::Leave) }
        }
    });
    false
}

/// Covers everything while the screen changes hands.
pub fn hand_over(desk: &mut Desk) {
    let Some(player) = desk.prompt.map(|prompt| prompt.player) else { return };
    let (name, other, accent) = (desk.name(player), desk.name(player.opponent()), theme::accent(player));
    let mut ui = desk.canvas.ui("hand-over", Rect::from_center_size(desk.canvas.window().center(), vec2(640.0, 470.0)));
    ui.painter().rect_filled(desk.canvas.window(), 0, theme::mix(theme::BACKDROP, accent, 0.07));
    ui.spacing_mut().item_spacing.y = 14.0;
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        desk.pictures.show(ui, Picture::Back, 150.0, Sense::hover());
        ui.label(widgets::text(format!("Hand the screen to {name}"), theme::serif(34.0), accent));
        ui.label(widgets::text(format!("{other}, please look away."), theme::sans(15.0), theme::MUTED));
        if widgets::primary(ui, &format!("I am {name}: show my cards"), accent, vec2(WIDE.x, 46.0)).clicked() {
            desk.reply(Reply::Look);
        }
        if widgets::button(ui, "Back", vec2(WIDE.x, 36.0)).clicked() {
            desk.requests.push(Request::StopLooking);
        }
    });
}
