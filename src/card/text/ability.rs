//! Whole abilities: `condition: cost; effect` for those that start a chain, and a plain sentence for the rest.

use std::sync::Arc;

use super::clause::Clause;
use super::effect::participle;
use super::english::{Phrase, capital, counted, joined, list_sharing_place, numbered, ordinal, sentence, words};
use super::noun::{Reach, without};
use super::writer::{Mention, Voice, Writer};
use crate::card::{
    Ability, Action, Area, Cards, Effect, Limit, Modifier, Optional, PlayerRule, Procedure, SummonKind, Test, When, Who,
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

impl Writer {
    pub fn ability(&mut self, ability: &Ability) -> String {
        match ability {
            Ability::Activate(action) => self.action(action, Mode::Activate),
            Ability::Ignition(action) => self.action(action, Mode::Ignition),
            Ability::Quick(action) => self.action(action, Mode::Quick),
            Ability::Trigger(action) => self.action(action, Mode::Trigger),
            Ability::Automatic(action) => self.action(action, Mode::Automatic),
            Ability::Continuous(grant) => sentence(&self.continuous(grant)),
            Ability::Rule(modifiers) => self.rule(modifiers),
            Ability::Procedure(procedure) => sentence(&self.procedure(procedure)),
            Ability::SummonWith { tributes, only_if, or_set, gives } => {
                let condition = self.provisos(only_if).after("if");
                let tributes = if *tributes == 0 { "no Tribute".to_owned() } else { counted(*tributes, "Tribute") };
                let summon =
                    format!("you can Normal Summon{} this card with {tributes}", if *or_set { " or Set" } else { "" });
                let price = self.modifiers(&Phrase::pronoun(false), gives);
                sentence(&joined([joined([condition, summon], ", "), price], ", but "))
            }
            Ability::AttackCost(life) => format!("Declaring an attack with this card costs {life} LP."),
        }
    }

    /// An option on its own, with what its ability's event has named.
    pub fn option_of(&mut self, action: &Action, option: &Action) -> String {
        if let Some(when) = &action.when {
            self.event(when);
        }
        self.topic = None;
        self.action(option, Mode::Option)
    }

    /// A sentence for each rule, except that things forbidden share one.
    fn rule(&mut self, modifiers: &[Modifier]) -> String {
        let rules = modifiers.chunk_by(|a, b| {
            matches!(
                (a, b),
                (Modifier::Cannot(_), Modifier::Cannot(_))
                    | (Modifier::NoSpecialSummonFrom(_), Modifier::NoSpecialSummonFrom(_))
            )
        });
        words(rules.map(|rule| {
            let text = self.modifiers(&Phrase::one("this card"), rule);
            let bare =
                text.strip_prefix("this card ").filter(|rest| rest.starts_with("can") || rest.starts_with("must"));
            sentence(bare.unwrap_or(&text))
        }))
    }

    fn procedure(&mut self, procedure: &Procedure) -> String {
        let condition = self.provisos(&procedure.only_if).after("if");
        let usual = [if self.this_lives_in_extra_deck { Area::Extra } else { Area::Hand }];
        let from = self.areas_of(Who::You, if procedure.from.is_empty() { &usual } else { &procedure.from });
        (self.topic, self.voice) = (None, Voice::By);
        let cost = procedure.cost.as_ref().map(|cost| format!("by {}", self.effect(cost).text)).unwrap_or_default();
        let summon = words(["you can Special Summon this card from", &from, &self.manner(&procedure.manner), &cost]);
        (self.topic, self.voice) = (None, Voice::You);
        let oath = procedure.oath.as_ref().map(|oath| format!("In that turn, {}", self.continuous(oath)));
        joined([joined([condition, summon], ", "), oath.unwrap_or_default()], ". ")
    }

    fn action(&mut self, action: &Action, mode: Mode) -> String {
        let conjunction = match (mode, action.optional) {
            (Mode::Activate | Mode::Quick, _) | (_, Some(Optional::When)) => "when",
            (Mode::Ignition | Mode::Trigger | Mode::Automatic | Mode::Option, None | Some(Optional::If)) => "if",
        };
        let mut event = action.when.as_ref().map(|when| self.event(when).after(conjunction)).unwrap_or_default();
        if self.this_is_flip && conjunction == "if" && action.when == Some(When::Flipped(vec![Test::This].into())) {
            "FLIP".clone_into(&mut event);
            self.topic = None;
        }
        let tag = match mode {
            Mode::Quick if action.mandatory => "(Quick, mandatory)",
            Mode::Quick => "(Quick)",
            Mode::Automatic if action.maintenance => "(Cannot be negated)",
            Mode::Automatic if !replaces_destruction(action) => "(No chain)",
            Mode::Activate | Mode::Ignition | Mode::Trigger | Mode::Automatic | Mode::Option => "",
        };
        let main = sentence(&shorten_opponent(&self.sentence_of(action, mode, &event)));
        words([tag, &main, &self.options(action), &self.notes(action, mode)])
    }

    /// The sentences that close an ability.
    pub fn notes(&mut self, action: &Action, mode: Mode) -> String {
        let mut notes = Vec::new();
        self.topic = None;
        if action.while_.is_some() {
            let this = if action.does(&|part| matches!(part, Effect::Later(..))) { "the first part" } else { "this" };
            notes.push(format!("{this} works only {}", self.provisos(&action.while_).after("while")));
        }
        if let Some(oath) = &action.oath {
            self.topic = None;
            let this = if mode == Mode::Activate { "activate this card" } else { "use this effect" };
            let bans_summons = oath
                .rules
                .iter()
                .any(|rule| matches!(rule, PlayerRule::CannotSummon(kinds, _) if SummonKind::Special.is_among(kinds)));
            let except =
                if bans_summons && action.does(&Effect::is_special_summon) { ", except by this effect" } else { "" };
            notes.push(format!("in the turn you {this}, {}{except}", self.continuous(oath)));
        }
        if action.limit == Some(Limit::Repeatable) {
            notes.push("this can be used again in the same phase".to_owned());
        }
        if action.damage_step {
            notes.push("this works in the Damage Step too".to_owned());
        }
        if action.for_each {
            notes.push("each such card sets this off on its own".to_owned());
        }
        if action.either_player {
            notes.push("your opponent can use this effect too".to_owned());
        }
        if action.unanswerable {
            notes.push("nothing can be chained to this".to_owned());
        }
        words(notes.iter().map(|note| sentence(note)))
    }

    pub fn options(&self, action: &Action) -> String {
        let option = |option: &Arc<Action>| Self { topic: None, ..self.clone() }.action(option, Mode::Option);
        words(action.options.iter().map(option).map(|text| format!("• {text}")))
    }

    /// The ability without its options and closing notes. `event` is its event, already in words.
    pub fn sentence_of(&mut self, action: &Action, mode: Mode, event: &str) -> String {
        let (opening, body) = self.opening(action, event, |writer| writer.body(action, mode));
        match mode {
            Mode::Automatic if !replaces_destruction(action) => joined([opening, body], ", "),
            Mode::Automatic if *action.effect == Effect::Nothing => {
                format!("{opening}, it is not destroyed")
            }
            Mode::Automatic if body.contains(", ") => format!("{opening}, instead {body}"),
            Mode::Automatic => format!("{opening}, {body} instead"),
            _ if !opening.is_empty() => format!("{opening}: {}", capital(&body)),
            Mode::Activate if self.this_stays && *action.effect != Effect::Nothing => {
                format!("on activation: {}", capital(&body))
            }
            Mode::Activate | Mode::Ignition | Mode::Quick | Mode::Trigger | Mode::Option => body,
        }
    }

    /// `cost, then target; effect`.
    fn body(&mut self, action: &Action, mode: Mode) -> String {
        let optional = match mode {
            Mode::Ignition => true,
            Mode::Quick => !action.mandatory,
            Mode::Trigger | Mode::Automatic => action.optional.is_some(),
            Mode::Activate | Mode::Option => false,
        };
        let (cost, targets) = match self.target_that_must_stay(action) {
            Some(target) => (None, Some(target)),
            None => (
                action.cost.as_ref().map(|cost| self.cost(cost)),
                (!action.target.is_empty()).then(|| self.targeting(&action.target)),
            ),
        };
        let mut before = cost
            .into_iter()
            .chain(targets)
            .reduce(|cost, targets| Clause { text: format!("{}, then {}", cost.text, targets.text), ..cost });
        let effect = if !action.options.is_empty() {
            self.order("use", "1 of these effects.")
        } else if *action.effect == Effect::Nothing && mode == Mode::Activate {
            return words([
                &before.map(|before| format!("{} to", before.text)).unwrap_or_default(),
                "activate this card",
            ]);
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
        let text = joined([before.map(|before| before.text).unwrap_or_default(), effect.text], "; ");
        match (optional, is_order, mode) {
            (false, ..) => text,
            (true, true, _) => format!("you can {text}"),
            (true, false, Mode::Automatic) => format!("if you wish, {text}"),
            (true, false, _) => format!("you can activate this effect; {text}"),
        }
    }

    fn cost(&mut self, cost: &Effect) -> Clause {
        let mut clause = self.effect(cost);
        // A cost is paid whole or not at all.
        clause.text = clause.text.replace(", and if you do, ", " and ");
        let participle = cost.find(&mut |part| part.removes_its_subject()).and_then(participle).unwrap_or_default();
        self.paid = self.it.clone().map(|paid| match paid.key {
            Cards::This => paid,
            _ if participle.is_empty() => paid,
            _ => {
                let text = format!("the {participle} {}", numbered(paid.noun, paid.phrase.many));
                Mention { phrase: Phrase::new(text, paid.phrase.many), ..paid }
            }
        });
        // What was paid is seldom what the effect goes on to speak of.
        self.topic = self.topic.take().filter(|topic| *topic == Cards::This);
        clause
    }

    /// A cost may do nothing but note which cards are in some state, so that a target among them has to stay in it.
    /// A player pays nothing, so it is said as a remark on the target.
    fn target_that_must_stay(&mut self, action: &Action) -> Option<Clause> {
        let Effect::Try(cost) = &**action.cost.as_ref()? else { return None };
        let (Effect::Choose(Cards::All(noted)), [Cards::One(filter, rules)]) = (&**cost, &action.target[..]) else {
            return None;
        };
        let not_noted = Test::Not(Box::new(Test::Is(Box::new(Cards::Chosen))));
        let stays = |state: &Test| Test::Any(vec![state.clone(), not_noted.clone()]);
        let state = noted.tests().iter().find(|state| filter.tests().contains(&stays(state)))?;
        let target = self.targeting(&[Cards::One(without(filter, |test| *test == stays(state)), rules.clone())]);
        let noted = self.noun(noted, Reach::Field).indefinite();
        let state = self.as_one_predicate(&vec![state.clone()].into()).rest;
        Some(Clause { text: format!("{} (if it is {noted}, it must stay {state})", target.text), ..target })
    }

    fn targeting(&mut self, targets: &[Cards]) -> Clause {
        let names: Vec<_> = targets.iter().map(|cards| self.target(cards)).collect();
        self.targets = (1..=u8::MAX)
            .zip(targets)
            .map(|(number, cards)| {
                let mention = self.mention(cards);
                let target = numbered("target", mention.phrase.many);
                let text = if targets.len() == 1 {
                    format!("the {target}")
                } else {
                    format!("the {} {target}", ordinal(number))
                };
                Mention { phrase: Phrase::new(text, mention.phrase.many), ..mention }
            })
            .collect();
        self.topic = Some(if let [only] = self.targets.as_slice() { only.key.clone() } else { Cards::Targets });
        self.order("target", &list_sharing_place(&names))
    }

    fn target(&mut self, cards: &Cards) -> String {
        match cards {
            Cards::Those(event, filter) if **event == Cards::EventCard => {
                // An attacker is face-up and in Attack Position.
                let attacks = filter.tests().contains(&Test::Attacking);
                let filter = without(filter, |test| attacks && matches!(test, Test::InAttack | Test::FaceUp));
                let tests = [filter.tests(), &[Test::Is(event.clone())]].concat();
                self.some(&tests.into(), Reach::Field).text
            }
            _ => self.cards_in(cards, Reach::Search).text,
        }
    }
}

pub(super) fn replaces_destruction(action: &Action) -> bool {
    action.when.as_ref().is_some_and(|when| when.includes(&|when| matches!(when, When::WouldBeDestroyed(..))))
}

/// Once a sentence has named the opponent, their piles are "their hand" and "their Deck".
fn shorten_opponent(text: &str) -> String {
    const OPPONENT: &str = "our opponent";
    let Some((before, after)) = text.split_once(OPPONENT) else { return text.to_owned() };
    let after = ["whole hand", "hand", "Deck", "Graveyard", "next turn"].iter().fold(after.to_owned(), |rest, pile| {
        rest.replace(&format!("your opponent's {pile}"), &format!("their {pile}"))
    });
    format!("{before}{OPPONENT}{}", after.replace("your opponent has ", "they have "))
}
