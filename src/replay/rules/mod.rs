//! The ruleset that a replay was played under.

use std::sync::Arc;

use super::format::Header;
use crate::duel::Ruleset;

/// What a lacking switch is read from. Today's rulesets would not do, since correcting one would change old duels.
const FIRST_RELEASE: [&str; 2] = [include_str!("edison.ron"), include_str!("modern.ron")];

impl Header {
    /// The recorded switches, and whether they can be played. One that the file lacks behaves as in the first release.
    pub fn ruleset(&self) -> (Arc<Ruleset>, bool) {
        let [edison, modern] = FIRST_RELEASE.map(|text| ron::from_str::<Ruleset>(text).expect("a built-in ruleset"));
        let base = if self.rules.get("name").is_some_and(|name| *name == modern.name) { modern } else { edison };
        let mut fields = serde_json::to_value(&base).unwrap_or_default();
        for (key, value) in &self.rules {
            fields.get_mut(key).into_iter().for_each(|field| field.clone_from(value));
        }
        let is_playable = |rules: &Ruleset| rules.switches().iter().all(|it| it.choices.include(it.value));
        let rules = serde_json::from_value(fields).ok().filter(is_playable);
        rules.map_or((Arc::new(base), false), |rules| (Arc::new(rules), true))
    }
}
