//! The duel screen's keys, and the right click.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{self, Key};

use super::asides;
use super::params::{Requests, ShownDuel, Surface};
use crate::client::screens::play::cues::Playback;
use crate::client::screens::play::focus::{DuelDialog, Focus};
use crate::client::screens::play::requests::{DuelRequest, Reply};
use crate::client::screens::play::shown::ShownTimeline;
use crate::client::screens::play::watch::Control;
use crate::duel::Answer;
use crate::replay::Stride;

pub fn follow(
    surface: Surface,
    duel: ShownDuel,
    (playback, timeline): (Res<Playback>, Option<Res<ShownTimeline>>),
    mut focus: ResMut<Focus>,
    mut requests: Requests,
) {
    let ctx = surface.ctx();
    let is_covered = focus.dialog.is_some_and(|dialog| dialog != DuelDialog::ResultAside);
    if !is_covered && !ctx.egui_wants_keyboard_input() {
        watch(ctx, timeline.as_deref(), &mut requests);
        play(ctx, &duel, &playback, &mut requests);
    }
    // On the track, a right click marks a phase.
    let on_track = ctx.pointer_latest_pos().is_some_and(|point| surface.geometry().track().contains(point));
    if is_struck(ctx, Key::Escape) || (ctx.input(|input| input.pointer.secondary_clicked()) && !on_track) {
        close_the_innermost(&duel, &mut focus, &mut requests);
        ctx.request_repaint();
    }
}

/// A key that is held down does not count again.
fn is_struck(ctx: &egui::Context, wanted: Key) -> bool {
    let is_it =
        |event: &_| matches!(event, egui::Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    ctx.input(|input| input.events.iter().any(is_it))
}

fn close_the_innermost(duel: &ShownDuel, focus: &mut Focus, requests: &mut Requests) {
    let closed = focus.drag.take().is_some()
        || focus.menu.take().is_some()
        || focus.dismiss_dialog()
        || focus.browsing.take().is_some();
    if !closed && duel.can_back_out {
        requests.reply(Reply::BackOut);
    }
}

fn play(ctx: &egui::Context, duel: &ShownDuel, playback: &Playback, requests: &mut Requests) {
    let modifiers = ctx.input(|input| input.modifiers);
    if is_struck(ctx, Key::H) && duel.offers_hint {
        requests.reply(Reply::Hint);
    } else if is_struck(ctx, Key::Z) && modifiers.command && duel.can_undo {
        requests.send(DuelRequest::Undo { revision: duel.revision });
    } else if is_struck(ctx, Key::Space) {
        if modifiers.shift && asides::can_pass_this_turn(duel) {
            requests.reply(Reply::PassThisTurn);
        } else if duel.is_legal(Answer::Pass) {
            requests.answer(Answer::Pass);
        } else if playback.scene().is_some() && !duel.is_watched {
            requests.send(DuelRequest::Skip);
        }
    }
}

/// The left arrow also opens the timeline of a duel that is being played.
fn watch(ctx: &egui::Context, timeline: Option<&ShownTimeline>, requests: &mut Requests) {
    let stride = if ctx.input(|input| input.modifiers.shift) { Stride::Chain } else { Stride::Step };
    let mut keys = vec![(Key::ArrowLeft, Control::Back(stride))];
    if let Some(timeline) = timeline {
        keys.extend([
            (Key::ArrowRight, Control::Forward(stride)),
            (Key::PageUp, Control::Back(Stride::Turn)),
            (Key::PageDown, Control::Forward(Stride::Turn)),
            (Key::Home, Control::Seek(0)),
            (Key::End, Control::Seek(timeline.last())),
            (Key::Space, Control::Play(!timeline.playing)),
            (Key::Escape, Control::Present(false)),
        ]);
    }
    for (key, control) in keys {
        if ctx.input(|input| input.key_pressed(key)) {
            requests.watch(control);
        }
    }
}
