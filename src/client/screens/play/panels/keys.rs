//! The duel screen's keys, and the right click.

use bevy_egui::egui::{self, Key};

use super::{Desk, asides};
use crate::client::screens::play::drive::{Reply, Request};
use crate::client::screens::play::focus::Dialog;
use crate::client::screens::play::watch::Control;
use crate::duel::Answer;
use crate::replay::Stride;

pub fn follow(desk: &mut Desk) {
    let ctx = &desk.canvas.ctx;
    let is_covered = desk.focus.dialog.is_some_and(|dialog| dialog != Dialog::ResultAside);
    if !is_covered && !ctx.egui_wants_keyboard_input() {
        watch(desk);
        play(desk);
    }
    // On the track, a right click marks a phase.
    let on_track = ctx.pointer_latest_pos().is_some_and(|point| desk.geometry.track().contains(point));
    if is_struck(desk, Key::Escape) || (ctx.input(|input| input.pointer.secondary_clicked()) && !on_track) {
        close_the_innermost(desk);
    }
}

/// A key that is held down does not count again.
fn is_struck(desk: &Desk, wanted: Key) -> bool {
    let is_it =
        |event: &_| matches!(event, egui::Event::Key { key, pressed: true, repeat: false, .. } if *key == wanted);
    desk.canvas.ctx.input(|input| input.events.iter().any(is_it))
}

fn close_the_innermost(desk: &mut Desk) {
    let focus = &mut *desk.focus;
    let closed = focus.drag.take().is_some()
        || focus.menu.take().is_some()
        || focus.dismiss_dialog()
        || focus.browsing.take().is_some();
    if !closed && desk.session.can_back_out() {
        desk.reply(Reply::BackOut);
    }
    desk.canvas.ctx.request_repaint();
}

fn play(desk: &mut Desk) {
    let modifiers = desk.canvas.ctx.input(|input| input.modifiers);
    if is_struck(desk, Key::H) && desk.session.offers_advice() {
        desk.reply(Reply::Hint);
    } else if is_struck(desk, Key::Z) && modifiers.command && desk.session.can_undo() {
        desk.requests.push(Request::Undo { revision: desk.shown.revision });
    } else if is_struck(desk, Key::Space) {
        if modifiers.shift && asides::can_pass_this_turn(desk) {
            desk.reply(Reply::PassThisTurn);
        } else if desk.is_legal(Answer::Pass) {
            desk.answer(Answer::Pass);
        } else if desk.playback.scene().is_some() && desk.session.review().is_none() {
            desk.requests.push(Request::Skip);
        }
    }
}

/// The left arrow also opens the timeline of a duel that is being played.
fn watch(desk: &mut Desk) {
    let ctx = &desk.canvas.ctx;
    let stride = if ctx.input(|input| input.modifiers.shift) { Stride::Chain } else { Stride::Step };
    let mut keys = vec![(Key::ArrowLeft, Control::Back(stride))];
    if let Some(review) = desk.session.review() {
        keys.extend([
            (Key::ArrowRight, Control::Forward(stride)),
            (Key::PageUp, Control::Back(Stride::Turn)),
            (Key::PageDown, Control::Forward(Stride::Turn)),
            (Key::Home, Control::Seek(0)),
            (Key::End, Control::Seek(review.last())),
            (Key::Space, Control::Play(!review.playing)),
            (Key::Escape, Control::Present(false)),
        ]);
    }
    for (key, control) in keys {
        if ctx.input(|input| input.key_pressed(key)) {
            desk.watch(control);
        }
    }
}
