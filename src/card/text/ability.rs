//! Whole abilities: `condition: cost; effect` for those that start a chain, and a plain sentence for the rest.

use std::sync::Arc;

use super::clause::Clause;
use super::english::counted;
use super::grammar::Joint::{Capital, Colon, Comma, If, No, Semicolon, Stop, While};
use super::grammar::{Phrase, Role, Text, Verb, introduced, joined, remark, say, sentence, words};
use super::writer::{Voice, Writer};
use crate::card::{
    Ability, Action, Area, Effect, Limit, Modifier, Optional, PlayerRule, Procedure, SummonKind, Test, When, Who,
};

/// The kinds of ability that have an `Action`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Activate,
    Ignition,
    Quick,
    Trigger,
    Automatic,
    /// One of an ability's `options`.
    Option,
}

/// An ability's text.
pub(super) struct Line {
    pub body: Text,
    /// The "while …" that closes it, kept apart because the next ability may share it.
    pub proviso: Text,
}

impl Line {
    pub fn text(&self) -> Text {
        say![self.body, sentence(introduced("this works only", &self.proviso))]
    }
}

impl Writer {
    pub fn ability(&mut self, ability: &Ability) -> Text {
        self.line(ability).text()
    }

    pub fn line(&mut self, ability: &Ability) -> Line {
        let body = match ability {
            Ability::Activate(action) => return self.action(action, Mode::Activate),
            Ability::Ignition(action) => return self.action(action, Mode::Ignition),
            Ability::Quick(action) => return self.action(action, Mode::Quick),
            Ability::Trigger(action) => return self.action(action, Mode::Trigger),
            Ability::Automatic(action) => return self.action(action, Mode::Automatic),
            Ability::Continuous(grant) => sentence(self.continuous(grant)),
            Ability::Rule(modifiers) => self.rule(modifiers),
            Ability::Procedure(procedure) => sentence(self.procedure(procedure)),
            Ability::SummonWith { tributes, only_if, or_set, gives } => {
                let condition = self.provisos(only_if).after(If);
                let tributes = if *tributes == 0 { say![No, "Tribute"] } else { say![counted(*tributes, "Tribute")] };
                let summon = say!["you can Normal Summon", or_set.then_some("or Set"), "this card with", tributes];
                let price = self.modifiers(&Phrase::pronoun(false), gives);
                sentence(joined([joined([condition, summon], Comma), price], say![Comma, "but"]))
            }
        };
        Line { body, proviso: Text::default() }
    }

    /// An option on its own, with what its ability's event has named.
    pub fn option_of(&mut self, action: &Action, option: &Action) -> Text {
        if let Some(when) = &action.when {
            self.event(when);
        }
        self.topic = None;
        self.action(option, Mode::Option).text()
    }

    /// A sentence for each rule, except that things forbidden share one.
    fn rule(&mut self, modifiers: &[Modifier]) -> Text {
        let rules = modifiers.chunk_by(|a, b| {
            matches!(
                (a, b),
                (Modifier::Cannot(_), Modifier::Cannot(_))
                    | (Modifier::NoSpecialSummonFrom(_), Modifier::NoSpecialSummonFrom(_))
            )
        });
        words(rules.map(|rule| {
            let text = self.modifiers(&Phrase::this_card(), rule);
            let is_modal = text.lead().is_some_and(|lead| matches!(lead.predicate.verb, Verb::Can | Verb::Must));
            sentence(if is_modal { text.renaming(&Phrase::this_card(), None) } else { text })
        }))
    }

    fn procedure(&mut self, procedure: &Procedure) -> Text {
        let condition = self.provisos(&procedure.only_if).after(If);
        let usual = [if self.this_lives_in_extra_deck { Area::Extra } else { Area::Hand }];
        let from = self.areas_of(Who::You, if procedure.from.is_empty() { &usual } else { &procedure.from });
        (self.topic, self.voice) = (None, Voice::By);
        let cost = procedure.cost.as_ref().map(|cost| say!["by", self.effect(cost).text]).unwrap_or_default();
        let summon = say!["you can Special Summon this card from", from, self.manner(&procedure.manner), cost];
        (self.topic, self.voice) = (None, Voice::You);
        let oath = procedure.oath.as_ref().map(|oath| say!["In that turn", Comma, self.continuous(oath)]);
        joined([joined([condition, summon], Comma), oath.unwrap_or_default()], Stop)
    }

    fn action(&mut self, action: &Action, mode: Mode) -> Line {
        let may_miss = matches!(mode, Mode::Activate | Mode::Quick) || action.optional == Some(Optional::When);
        let conjunction = if may_miss { say!["when"] } else { say![If] };
        let mut event = action.when.as_ref().map(|when| self.event(when).after(&conjunction)).unwrap_or_default();
        if self.this_is_flip && !may_miss && action.when == Some(When::Flipped(vec![Test::This].into())) {
            event = say!["FLIP"];
            self.topic = None;
        }
        let tag = match mode {
            Mode::Quick if action.mandatory => "Quick, mandatory",
            Mode::Quick => "Quick",
            Mode::Automatic if action.maintenance => "Cannot be negated",
            Mode::Automatic if !replaces_destruction(action) => "No chain",
            Mode::Activate | Mode::Ignition | Mode::Trigger | Mode::Automatic | Mode::Option => "",
        };
        let main = sentence(Role::Passage.of(self.sentence_of(action, mode, &event)));
        let main = say![remark(tag), main, self.options(action)];
        let proviso = Self { topic: None, ..self.clone() }.provisos(&action.while_).after(While);
        let notes = self.notes(action, mode);

        match &notes[..] {
            [_] if action.options.is_empty() && !leaves_something(action) && proviso.under(While).is_some() => {
                Line { body: main, proviso }
            }
            _ => Line { body: say![main, words(notes.iter().map(sentence))], proviso: Text::default() },
        }
    }

    /// The sentences that close an ability.
    pub fn notes(&mut self, action: &Action, mode: Mode) -> Vec<Text> {
        let mut notes = Vec::new();
        self.topic = None;
        if action.while_.is_some() {
            let this = if leaves_something(action) { "the first part" } else { "this" };
            notes.push(say![this, "works only", self.provisos(&action.while_).after(While)]);
        }
        if let Some(oath) = &action.oath {
            self.topic = None;
            let this = if mode == Mode::Activate { "activate this card" } else { "use this effect" };
            let bans_summons = oath
                .rules
                .iter()
                .any(|rule| matches!(rule, PlayerRule::CannotSummon(kinds, _) if SummonKind::Special.is_among(kinds)));
            let except =
                (bans_summons && action.does(&Effect::is_special_summon)).then(|| say![Comma, "except by this effect"]);
            notes.push(say!["in the turn you", this, Comma, self.continuous(oath), except]);
        }
        if action.limit == Some(Limit::Repeatable) {
            notes.push(say!["this can be used again in the same phase"]);
        }
        if action.damage_step {
            notes.push(say!["this works in the Damage Step too"]);
        }
        if action.for_each {
            notes.push(say!["each such card sets this off on its own"]);
        }
        if action.either_player {
            notes.push(say!["your opponent can use this effect too"]);
        }
        if action.unanswerable {
            notes.push(say!["nothing can be chained to this"]);
        }
        notes
    }

    pub fn options(&self, action: &Action) -> Text {
        let option = |option: &Arc<Action>| Self { topic: None, ..self.clone() }.action(option, Mode::Option).text();
        words(action.options.iter().map(option).map(|text| say!["•", text]))
    }

    /// The ability without its options and closing notes. `event` is its event, already in words.
    pub fn sentence_of(&mut self, action: &Action, mode: Mode, event: &Text) -> Text {
        let (opening, body) = self.opening(action, event, |writer| writer.body(action, mode));
        match mode {
            Mode::Automatic if !replaces_destruction(action) => joined([opening, body], Comma),
            Mode::Automatic if *action.effect == Effect::Nothing => {
                say![opening, Comma, "it is not destroyed"]
            }
            Mode::Automatic if body.has(&[Comma]) => say![opening, Comma, "instead", body],
            Mode::Automatic => say![opening, Comma, body, "instead"],
            _ if !opening.is_empty() => say![opening, Colon, Capital, body],
            Mode::Activate if self.this_stays && *action.effect != Effect::Nothing => {
                say!["on activation", Colon, Capital, body]
            }
            Mode::Activate | Mode::Ignition | Mode::Quick | Mode::Trigger | Mode::Option => body,
        }
    }

    /// `cost, then target; effect`.
    fn body(&mut self, action: &Action, mode: Mode) -> Text {
        let optional = match mode {
            Mode::Ignition => true,
            Mode::Quick => !action.mandatory,
            Mode::Trigger | Mode::Automatic => action.optional.is_some(),
            Mode::Activate | Mode::Option => false,
        };
        let cost = action.cost.as_ref().map(|cost| self.cost(cost));
        let targets = (!action.target.is_empty()).then(|| self.targeting(&action.target));
        let mut before = cost
            .into_iter()
            .chain(targets)
            .reduce(|cost, targets| Clause { text: say![cost.text, Comma, "then", targets.text], ..cost });
        let effect = if !action.options.is_empty() {
            self.order("use", say!["1 of these effects", Stop])
        } else if *action.effect == Effect::Nothing && mode == Mode::Activate {
            return say![before.map(|before| say![before.text, "to"]).unwrap_or_default(), "activate this card"];
        } else if *action.effect == Effect::Nothing
            && let Some(before) = before.take()
        {
            before
        } else if action.target.is_empty() {
            self.effect(&action.effect)
        } else {
            self.aside(|writer| writer.effect(&action.effect))
        };
        let is_order = before.as_ref().unwrap_or(&effect).is_order;
        let text = joined([before.map(|before| before.text).unwrap_or_default(), effect.text], Semicolon);
        match (optional, is_order, mode) {
            (false, ..) => text,
            (true, true, _) => say!["you can", text],
            (true, false, Mode::Automatic) => say![If, "you wish", Comma, text],
            (true, false, _) => say!["you can activate this effect", Semicolon, text],
        }
    }
}

pub(super) fn replaces_destruction(action: &Action) -> bool {
    action.when.as_ref().is_some_and(|when| when.includes(&|when| matches!(when, When::WouldBeDestroyed(..))))
}

/// Once a sentence has named the opponent, their piles are "their hand" and "their Deck".
fn leaves_something(action: &Action) -> bool {
    action.does(&|part| matches!(part, Effect::Later(..)))
}
