//! The buttons below the inspector.

use bevy_egui::egui::{Ui, vec2};

use super::{Desk, forms};
use crate::client::screens::play::drive::Request;
use crate::client::screens::play::focus::Dialog;
use crate::client::screens::play::products::{Product, export_viewpoint};
use crate::client::screens::play::watch::Control;
use crate::client::ui::widgets;

const HEIGHT: f32 = 31.0;

pub fn show(desk: &mut Desk) {
    let rect = desk.geometry.tools();
    desk.panel("tools", rect);
    let mut ui = desk.canvas.ui("tool buttons", rect.shrink(8.0));
    ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
    let (session, lines) = (desk.session, desk.lines);
    let on_a_board = session.check_board();
    let spare = (rect.width() - 248.0) / 3.0;
    let tool = |ui: &mut Ui, label: &str, width: f32, help: &str, allowed: Result<(), &str>| {
        let size = vec2(width + spare, HEIGHT);
        match allowed {
            Ok(()) => widgets::button(ui, label, size).on_hover_text(help).clicked(),
            Err(why) => {
                widgets::refused(ui, label, size, why);
                false
            }
        }
    };
    ui.horizontal(|ui| {
        if session.review().is_none() {
            if tool(ui, "Timeline", 82.0, "Step back through the duel, and take another line.", Ok(())) {
                desk.watch(Control::LookBack);
            }
        } else if tool(ui, "Present", 82.0, "Enlarge the board, the chain and the caption.", Ok(())) {
            desk.watch(Control::Present(true));
        }
        let several = (lines.count() > 1).then_some(()).ok_or("Take over from the timeline to make a second line.");
        if tool(ui, "Lines", 68.0, "Go back to the original line, or to another.", several) {
            desk.focus.dialog = Some(Dialog::Lines);
        }
        if tool(ui, "Caption", 74.0, "Write words to be shown at this moment.", Ok(())) {
            let text = session.line().moment(session.moment()).captions.join("\n");
            desk.watch(Control::LookBack);
            forms::open(desk, Dialog::Captions, text, "");
        }
    });
    ui.horizontal(|ui| {
        if tool(ui, "Compare", 82.0, "Run this line under two rulesets, side by side.", on_a_board) {
            desk.watch(Control::Play(false));
            desk.requests.push(Request::Make(Product::Comparison));
        }
        if tool(ui, "Save", 68.0, "Save this line as a scenario.", on_a_board) {
            forms::open(desk, Dialog::Save, session.line().title().to_owned(), "scenarios");
        }
        if tool(ui, "Export", 74.0, "As a GIF, a PNG or Markdown.", export_viewpoint(session).map(drop)) {
            let words = session.line().title().split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            forms::open(desk, Dialog::Export, words.take(8).collect::<Vec<_>>().join("-").to_lowercase(), "exports");
        }
    });
}
