//! Keeps the switches that have been flipped, until they are saved or the player discards them.

use bevy::prelude::*;
use bevy_egui::egui;

use super::draft::Draft;
use crate::client::app::Rulebook;
use crate::client::ui::autosave::{Autosave, Drafts};
use crate::client::ui::parts;
use crate::duel::Ruleset;
use crate::files;
use crate::library::Library;

const DRAFTS: Drafts = Drafts("unsaved-rules");

/// Unsaved switches stay here when the player leaves the page, and on disk when the window closes.
#[derive(Resource, Default)]
pub struct Editor {
    pub draft: Option<Draft>,
    /// With what it was last given. `None` until the draft of the last run has been looked for.
    autosave: Option<(Option<Ruleset>, Autosave<Ruleset>)>,
    /// The key of a ruleset that was picked over unsaved switches.
    pub picked: Option<String>,
}

impl Editor {
    pub fn has_changes(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.changes() > 0)
    }

    /// Takes up the switches that a window left unsaved, if there are any.
    pub fn restore(&mut self, library: &Library, rulebook: &Rulebook) {
        self.autosave = None;
        let claim = DRAFTS.latest(library);
        let read = claim.path.exists().then(|| library.ruleset(&claim.path.to_string_lossy()));
        let left = read.clone().and_then(Result::ok);
        let restored = left.as_ref().and_then(|rules| Draft::of_unsaved(rules, rulebook));
        self.draft = restored.filter(|draft| draft.changes() > 0).or_else(|| Draft::of_chosen(rulebook));
        if let (Some(Err(error)), Some(draft)) = (read, &mut self.draft) {
            draft.report = Some(Err(claim.set_aside("The unsaved ruleset from last time", error)));
        }
        self.autosave =
            Some((left.as_deref().cloned(), Autosave::new(claim, |rules, path| files::to_ron(path, rules))));
    }

    pub fn keep(&mut self) {
        let (Some(draft), Some((kept, autosave))) = (&mut self.draft, &mut self.autosave) else { return };
        if std::mem::replace(kept, draft.unsaved()) != *kept {
            autosave.keep(kept.clone());
        }
        if let Some(error) = autosave.take_error() {
            draft.report = Some(Err(format!("Unsaved switches will not outlast the window: {error}")));
        }
    }

    /// Goes on to the ruleset that was picked, once that loses nothing or the player has agreed.
    pub fn follow_the_pick(&mut self, ctx: &egui::Context, library: &Library, rulebook: &mut Rulebook) {
        let Some(key) = self.picked.take() else { return };
        if let Some(draft) = self.draft.as_mut().filter(|draft| draft.changes() > 0) {
            let text = format!("“{}” has switches that are not saved.", draft.rules.name);
            let is_taken = draft.replaces_another(rulebook);
            let save = if is_taken { "Replace yours" } else { "Save changes" };
            match parts::ask(ctx, "Save your changes?", &text, &[save, "Discard", "Cancel"]) {
                None => return self.picked = Some(key),
                Some(0) => draft.save(library, rulebook),
                Some(1) => self.draft = None,
                Some(_) => {}
            }
            ctx.request_repaint();
        }
        if !self.has_changes() {
            rulebook.chosen = key;
            self.draft = Draft::of_chosen(rulebook);
        }
    }
}
