//! Continuous and lasting effects as statements: who gets what, while what holds, and for how long.

use super::clause::Clause;
use super::english::{Phrase, joined, list, words};
use super::modifier::scaling;
use super::noun::Reach;
use super::writer::Writer;
use crate::card::{Cards, Duration, Grant, Modifier, PlayerRule, Who};

impl Writer {
    pub fn continuous(&mut self, grant: &Grant) -> String {
        let mut provisos = self.provisos(&grant.while_);
        let whole = self.granted(grant, true);
        provisos.lead_with(self.whereabouts(&grant.from, &whole));
        joined([provisos.after("while"), whole], ", ")
    }

    pub fn applied(&mut self, grant: &Grant) -> Clause {
        let until = grant.until.map(|until| self.lasting(until)).unwrap_or_default();
        if let Some((verb, stats)) = rescaled(grant) {
            let stats = self.object(&grant.to, Reach::Search).owning(stats);
            return self
                .order(verb, &words([stats, grant.until.map(|until| self.duration(until)).unwrap_or_default()]));
        }
        let plain = grant.gives.is_empty() && grant.while_.is_none() && grant.player == Who::You;
        if plain && grant.rules == [PlayerRule::NoNormalDraw] && grant.until == Some(Duration::EndOfTurn) {
            return self.order("give up", &format!("{} normal draw this turn", self.whose(Who::You)));
        }
        self.interrupt();
        if let Some(skips) = self.skipping(grant) {
            return Clause::statement(skips);
        }
        let whole = self.granted(grant, false);
        let joints = whole.replace("ATK and DEF", "").replace(" if able", "");
        // A duration after a long or joined statement would be taken for part of its last phrase.
        let long = [" and ", " for each ", " equal to ", " that ", " if ", " extra "]
            .iter()
            .any(|joint| joints.contains(joint));
        Clause::statement(if grant.while_.is_some() {
            let whole = words([whole, self.provisos(&grant.while_).after("while").replace(", while", " while")]);
            // "Until it has attacked" needs its subject to come first.
            joined(if grant.until == Some(Duration::ItsNextAttack) { [whole, until] } else { [until, whole] }, ", ")
        } else if long {
            joined([until, whole], ", ")
        } else {
            words([whole, until])
        })
    }

    pub fn lasting(&self, until: Duration) -> String {
        if until == Duration::EndOfTurn { "this turn".to_owned() } else { self.duration(until) }
    }

    /// The grant with no subject, for a list of what is changing a card.
    pub fn summary(&mut self, grant: &Grant) -> String {
        self.this_is_elsewhere = grant.to != Cards::This;
        self.topic = Some(grant.to.clone());
        let changes = self.modifiers(&Phrase::pronoun(false), &grant.gives);
        let changes = changes.strip_prefix("it ").unwrap_or(&changes);
        let whole = list([changes, &self.player_rules(grant.player, &grant.rules)], "and");
        words([whole, grant.until.map(|until| self.lasting(until)).unwrap_or_default()])
    }

    fn granted(&mut self, grant: &Grant, standing: bool) -> String {
        let mut changes = String::new();
        if !grant.gives.is_empty() {
            let mut subject = self.cards(&grant.to);
            match subject.text.strip_prefix("all ") {
                Some(bare) if standing => subject.text = bare.to_owned(),
                Some(bare) if grant.ongoing => subject.text = format!("{bare} (now or later)"),
                Some(_) | None => {}
            }
            // Within the modifiers, `It` is still what the verb before acted on.
            self.topic = Some(self.mention(&grant.to).key);
            changes = self.modifiers(&subject, &grant.gives);
            self.acted_on(&grant.to);
        }
        let rules = self.player_rules(grant.player, &grant.rules);
        match rules.strip_suffix(" are negated") {
            Some(effects) if changes.ends_with(" are negated") => format!("{changes}, and so are {effects}"),
            _ => joined([changes, rules], ", and "),
        }
    }
}

/// "halve" or "double" and what it is done to, if that is all that the grant does.
fn rescaled(grant: &Grant) -> Option<(&'static str, &'static str)> {
    let (how, stats) = match &grant.gives[..] {
        [Modifier::SetAtk(atk)] => (scaling(atk)?, "ATK"),
        [Modifier::SetDef(def)] => (scaling(def)?, "DEF"),
        [Modifier::SetAtk(atk), Modifier::SetDef(def)] if scaling(atk) == scaling(def) => {
            (scaling(atk)?, "ATK and DEF")
        }
        _ => return None,
    };
    (grant.rules.is_empty() && grant.while_.is_none() && !grant.ongoing).then(|| (how.trim_end_matches('d'), stats))
}
