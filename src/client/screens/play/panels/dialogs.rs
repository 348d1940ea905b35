//! What covers the table: the frame of every dialog, the options and the confirmations.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Align, Color32, Layout, Ui, Vec2, vec2};

use super::params::{MatchScore, Requests, ShownDuel, Surface};
use crate::client::app::{DuelOpening, Overlay, ReturnTo, Seat};
use crate::client::screens::play::focus::{DuelDialog, Focus};
use crate::client::screens::play::requests::DuelRequest;
use crate::client::screens::play::shown::{Assists, ShownLine};
use crate::client::screens::play::watch::Control;
use crate::client::ui::{theme, widgets};
use crate::duel::PlayerId;

pub const WIDE: Vec2 = vec2(340.0, 40.0);

/// A click beside it dismisses the open dialog.
pub fn modal(
    surface: &Surface,
    focus: &mut Focus,
    title: &str,
    color: Color32,
    contents: impl FnOnce(&mut Focus, &mut Ui),
) {
    let modal = egui::Modal::new(egui::Id::new(title)).frame(theme::floating().inner_margin(24));
    let shown = modal.backdrop_color(Color32::from_black_alpha(215)).show(surface.ctx(), |ui| {
        ui.set_width(WIDE.x);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.with_layout(Layout::top_down(Align::Center), |ui| {
            ui.label(widgets::text(title, theme::serif(32.0), color));
            contents(focus, ui);
        });
    });
    if shown.backdrop_response.clicked() {
        focus.dismiss_dialog();
    }
}

pub fn options(
    surface: Surface,
    duel: ShownDuel,
    (line, assists): (Res<ShownLine>, Res<Assists>),
    (score, way_back): (MatchScore, Option<Res<ReturnTo>>),
    mut focus: ResMut<Focus>,
    mut requests: Requests,
) {
    modal(&surface, &mut focus, "Options", theme::TEXT, |focus, ui| {
        ui.horizontal(|ui| {
            for (label, page) in [("Settings", Overlay::Settings), ("Keys", Overlay::Keys)] {
                if widgets::button(ui, label, vec2(166.0, WIDE.y)).clicked() {
                    requests.send(DuelRequest::Cover(page));
                    focus.dialog = None;
                }
            }
        });
        if !assists.standing.is_empty() && widgets::button(ui, "Standing answers", WIDE).clicked() {
            focus.dialog = Some(DuelDialog::Standing);
        }
        let (seats, over) = (duel.setup.seats, duel.view.outcome.is_some());
        let is_playing = !duel.is_watched;
        for player in
            PlayerId::BOTH.into_iter().filter(|player| !over && is_playing && seats[player.index()] == Seat::Human)
        {
            let label = if seats != [Seat::Human; 2] {
                "Surrender".to_owned()
            } else {
                format!("{} surrenders", duel.name(player))
            };
            if widgets::button(ui, &label, WIDE).clicked() {
                focus.dialog = Some(DuelDialog::Surrender(player));
            }
        }
        if matches!(duel.setup.opening, DuelOpening::Board { .. })
            && duel.is_live
            && widgets::button(ui, "Start this board again", WIDE).clicked()
        {
            requests.send(rematch(&duel, &line));
            focus.dialog = None;
        }
        if line.board.is_ok()
            && way_back.is_none()
            && !duel.setup.is_scripted()
            && widgets::button(ui, "Edit this board", WIDE).clicked()
        {
            requests.send(DuelRequest::Edit);
        }
        if widgets::button(ui, way_back.as_ref().map_or("Leave to the menu", |way| way.label()), WIDE).clicked() {
            if (over && !score.goes_on())
                || way_back.is_some()
                || !duel.is_live
                || duel.setup.is_scripted()
                || duel.setup.is_between_bots()
            {
                requests.send(DuelRequest::Leave);
            } else {
                focus.dialog = Some(DuelDialog::Leave);
            }
        }
        if widgets::primary(ui, "Back to the duel", theme::GOLD, WIDE).clicked() {
            focus.dialog = None;
        }
    })
}

pub fn confirm(surface: Surface, duel: ShownDuel, score: MatchScore, mut focus: ResMut<Focus>, mut requests: Requests) {
    let playing = |verb| [verb, "Keep playing"];
    let (title, warning, [verb, refusal], request) = match focus.dialog {
        Some(DuelDialog::Surrender(player)) => {
            let warning = format!("{} will win the duel.", duel.name(player.opponent()));
            ("Surrender?", warning, playing("Surrender"), DuelRequest::Surrender(player))
        }
        Some(DuelDialog::Leave) if score.before().is_some() => {
            let warning = "Its score and siding are kept, and you can resume it under Replays.";
            ("Leave the match?", warning.to_owned(), playing("Leave"), DuelRequest::Leave)
        }
        Some(DuelDialog::Leave) => {
            let warning = "It stays among the replays, where you can resume it.";
            ("Leave the duel?", warning.to_owned(), playing("Leave"), DuelRequest::Leave)
        }
        Some(DuelDialog::Reveal) => {
            let warning = "The duel is unfinished. Whoever is looking will see both hands and every Set card.";
            let answers = ["Show the hidden cards", "Keep them hidden"];
            ("Show everything?", warning.to_owned(), answers, DuelRequest::Watch(Control::Reveal))
        }
        _ => return,
    };
    modal(&surface, &mut focus, title, theme::TEXT, |focus, ui| {
        ui.label(widgets::text(warning, theme::sans(14.0), theme::MUTED));
        if widgets::primary(ui, verb, theme::BAD, WIDE).clicked() {
            requests.send(request);
            focus.dialog = None;
        }
        if widgets::button(ui, refusal, WIDE).clicked() {
            focus.dialog = None;
        }
    })
}

/// A board that has captions or other lines keeps them.
pub fn rematch(duel: &ShownDuel, line: &ShownLine) -> DuelRequest {
    match duel.setup.opening {
        DuelOpening::Board { .. } if line.is_worked_on => DuelRequest::Watch(Control::StartAgain),
        _ => DuelRequest::Rematch,
    }
}
