//! A ruleset while its switches are being flipped.

use std::sync::Arc;

use crate::client::app::Rulebook;
use crate::duel::Ruleset;
use crate::library::Library;

pub struct Draft {
    /// The ruleset that it started from.
    pub base: Arc<Ruleset>,
    /// Under the name that it would be saved as.
    pub rules: Ruleset,
    /// How the last save went.
    pub report: Option<Result<String, String>>,
}

impl Draft {
    /// A copy of the chosen ruleset. A built-in one's copy gets a name that is free.
    pub fn of_chosen(rulebook: &Rulebook) -> Option<Self> {
        let (entry, base) = rulebook.current()?;
        let mut rules = Ruleset::clone(base);
        if entry.built_in {
            let numbered = (2..).map(|number| format!("My {} {number}", base.name));
            let mut names = std::iter::once(format!("My {}", base.name)).chain(numbered);
            rules.name = names.find(|name| rulebook.named(name).is_none())?;
        }
        Some(Self { base: base.clone(), rules, report: None })
    }

    /// Switches that were left unsaved, as changes to the ruleset that they are nearest to.
    pub fn of_unsaved(rules: &Ruleset, rulebook: &Rulebook) -> Option<Self> {
        let drafts = rulebook.usable().map(|(_, base)| Self { base: base.clone(), rules: rules.clone(), report: None });
        drafts.min_by_key(|draft| (draft.base.name != rules.name, draft.changes()))
    }

    /// What has to outlast the window. A file needs a name, even while that is being typed.
    pub fn unsaved(&self) -> Option<Ruleset> {
        let name = if self.rules.name.trim().is_empty() { "My rules" } else { &self.rules.name };
        (self.changes() > 0).then(|| Ruleset { name: name.to_owned(), ..self.rules.clone() })
    }

    pub fn changes(&self) -> usize {
        self.rules.switches().iter().zip(self.base.switches()).filter(|(now, was)| now.value != was.value).count()
    }

    /// Whether saving would take the place of a ruleset other than the one that it started from.
    pub fn replaces_another(&self, rulebook: &Rulebook) -> bool {
        let namesake = rulebook.named(&self.rules.name).filter(|entry| !entry.built_in);
        namesake.is_some_and(|entry| entry.content.as_ref() != Ok(&self.base))
    }

    /// Saves it, and makes it the chosen ruleset.
    pub fn save(&mut self, library: &Library, rulebook: &mut Rulebook) {
        self.rules.name = self.rules.name.trim().to_owned();
        let namesake = |rulebook: &Rulebook| rulebook.named(&self.rules.name).map(|entry| entry.content.clone());
        let known = namesake(rulebook);
        rulebook.reread(library);
        if namesake(rulebook).is_some_and(|found| Some(found) != known) {
            let why = "Not saved: another window or program has just saved one of this name. Save again to replace it.";
            return self.report = Some(Err(why.to_owned()));
        }
        // A list that was found by the old name would be lost with it.
        let inherited = library.ban_list_for(&self.base).ok().flatten().map(|_| self.base.name.clone());
        self.rules.ban_list = self.base.ban_list.clone().or(inherited);
        self.report = Some(match library.save_ruleset(&self.rules) {
            Ok(path) => {
                rulebook.reread(library);
                rulebook.chosen = path.display().to_string();
                self.base = Arc::new(self.rules.clone());
                Ok(format!("Saved as {}", path.display()))
            }
            Err(error) => Err(error.to_string()),
        });
    }
}
