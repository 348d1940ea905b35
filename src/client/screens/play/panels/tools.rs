//! The buttons below the inspector.

use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Ui, vec2};

use super::params::{Requests, Surface};
use crate::client::app::CurrentLibrary;
use crate::client::screens::play::focus::{DialogForm, DuelDialog, Focus};
use crate::client::screens::play::requests::DuelRequest;
use crate::client::screens::play::shown::{Shown, ShownLine};
use crate::client::screens::play::watch::Control;
use crate::client::ui::widgets;

const HEIGHT: f32 = 31.0;

pub fn show(
    surface: Surface,
    shown: Res<Shown>,
    line: Res<ShownLine>,
    library: Res<CurrentLibrary>,
    mut focus: ResMut<Focus>,
    mut requests: Requests,
) {
    if shown.setup.is_scripted() {
        return;
    }
    // `folder` is within the data folder.
    let open = |focus: &mut Focus, requests: &mut Requests, dialog: DuelDialog, text: String, folder: &str| {
        requests.watch(Control::Play(false));
        let folder = library.data_dir().join(folder).display().to_string();
        (focus.form, focus.dialog) = (DialogForm { text, folder, is_new: true, ..DialogForm::default() }, Some(dialog));
    };
    let rect = surface.geometry().tools();
    surface.panel("tools", rect);
    let mut ui = surface.ui("tool buttons", rect.shrink(8.0));
    ui.spacing_mut().item_spacing = vec2(4.0, 6.0);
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
        if !shown.is_watched {
            if tool(ui, "Timeline", 82.0, "Step back through the duel, and take another line.", Ok(())) {
                requests.watch(Control::LookBack);
            }
        } else if tool(ui, "Present", 82.0, "Enlarge the board, the chain and the caption.", Ok(())) {
            requests.watch(Control::Present(true));
        }
        let several =
            (!line.partings.is_empty()).then_some(()).ok_or("Take over from the timeline to make a second line.");
        if tool(ui, "Lines", 68.0, "Go back to the original line, or to another.", several) {
            focus.dialog = Some(DuelDialog::Lines);
        }
        if tool(ui, "Caption", 74.0, "Write words to be shown at this moment.", Ok(())) {
            let text = line.captions.join("\n");
            requests.watch(Control::LookBack);
            open(&mut focus, &mut requests, DuelDialog::Captions, text, "");
        }
    });
    ui.horizontal(|ui| {
        if tool(ui, "Compare", 82.0, "Run this line under two rulesets, side by side.", line.board) {
            requests.watch(Control::Play(false));
            requests.send(DuelRequest::Compare);
        }
        if tool(ui, "Save", 68.0, "Save this line as a scenario.", line.board) {
            open(&mut focus, &mut requests, DuelDialog::Save, line.title.clone(), "scenarios");
        }
        if tool(ui, "Export", 74.0, "As a GIF, a PNG or Markdown.", line.export.map(drop)) {
            let words = line.title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            open(
                &mut focus,
                &mut requests,
                DuelDialog::Export,
                words.take(8).collect::<Vec<_>>().join("-").to_lowercase(),
                "exports",
            );
        }
    });
}
