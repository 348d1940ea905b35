//! Clauses, who carries them out, and the words that join them: "and if you do", "then", "otherwise".

use std::sync::Arc;

use super::english::{Verb, capital, gerund, list, list_sharing_place, third_person, words};
use super::writer::{Voice, Writer};
use crate::card::{Ability, Cards, Condition, DuePhase, Effect, Schedule, Test, When, Who};

/// Part of a sentence.
#[derive(Default)]
pub(super) struct Clause {
    pub text: String,
    /// It starts with a verb addressed to the reader, so "you can" may go before it.
    pub is_order: bool,
}

impl Clause {
    pub fn statement(text: String) -> Self {
        Self { text, is_order: false }
    }

    /// The clause where it follows one with another subject, which an order would be taken to share.
    fn after(self, earlier_is_order: bool) -> String {
        if self.is_order && !earlier_is_order { format!("you {}", self.text) } else { self.text }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Join {
    And,
    Also,
    Jointly,
    Then,
    AfterThat,
}

/// Whether the effect is only about what the verb before it acted on, so that it plainly needs that verb.
fn is_about_it(effect: &Effect) -> bool {
    match effect {
        Effect::Apply(grant) => grant.to == Cards::It && grant.rules.is_empty(),
        Effect::If(Condition::Is(Cards::It, _), _, None) | Effect::Bind(Cards::It) => true,
        Effect::If(_, later, None) if matches!(**later, Effect::Later(..)) => is_about_it(later),
        Effect::Later(ability, _) => ability.action().is_some_and(|action| match action.effect.subject() {
            Some(Cards::Those(cards, _)) => **cards == Cards::It,
            subject => subject == Some(&Cards::It),
        }),
        _ => false,
    }
}

/// Whether the effect starts with the cards that were just chosen, so that it plainly needs the choice.
fn is_about_chosen(effect: &Effect) -> bool {
    let refers = |test: &Test| matches!(test, Test::Is(cards) | Test::ListedOn(cards) if **cards == Cards::Chosen);
    match (effect, effect.subject()) {
        (Effect::If(..), _) => false,
        (_, None) => effect.parts().next().is_some_and(|first| is_about_chosen(first)),
        (_, Some(Cards::Those(cards, _) | Cards::MaterialsFor(cards, _))) => **cards == Cards::Chosen,
        (_, Some(Cards::One(filter, _) | Cards::Random(_, filter))) => filter.tests().iter().any(refers),
        (_, Some(cards)) => *cards == Cards::Chosen,
    }
}

/// Whether the effect only brings back, in the End Phase, what the verb before it banished.
fn returns_it(effect: &Effect) -> bool {
    let Effect::Later(Ability::Automatic(action), Schedule::Next) = effect else { return false };
    let plain = crate::card::Action {
        when: Some(When::Due(Who::Both, DuePhase::End)),
        effect: Arc::new(Effect::ReturnToField(Cards::It)),
        ..Default::default()
    };
    **action == plain
}

impl Writer {
    pub fn sequence(&mut self, parts: &[Arc<Effect>], join: Join) -> Clause {
        if join == Join::Jointly
            && let Some(clause) = self.one_verb(parts)
        {
            return clause;
        }
        let (mut whole, outer) = (Clause::default(), self.is_conditional);
        let mut previous: Option<(&Effect, bool)> = None;
        for part in parts {
            match (previous, &**part) {
                (Some((Effect::Banish(_), _)), _) if returns_it(part) => whole.text.push_str(" until the End Phase"),
                (Some((Effect::Equip(_, Cards::This), _)), Effect::Bind(Cards::It)) => {
                    whole.text.push_str(" and bind it")
                }
                (None, _) => {
                    whole = self.effect(part);
                    previous = Some((part, whole.is_order));
                }
                (Some((before, after_order)), _) => {
                    let depends =
                        matches!(join, Join::And | Join::Then) && !is_about_it(part) && !never_fails(before, part);
                    if depends && join == Join::And {
                        self.interrupt();
                    }
                    self.is_conditional |= depends;
                    let clause = match &**part {
                        Effect::If(condition, yes, Some(no)) if depends && join == Join::And => {
                            self.aside(|writer| writer.fork(condition, yes, no))
                        }
                        _ => self.effect(part),
                    };
                    previous = Some((part, clause.is_order));
                    let seam = Seam { join, before, part, after_order, depends, is_conditional: outer };
                    let next = seam.with(clause);
                    // Two remarks in brackets become one.
                    whole.text = match (whole.text.strip_suffix(')'), next.strip_prefix(" (")) {
                        (Some(open), Some(remark)) => format!("{open}, and {remark}"),
                        _ => format!("{}{next}", whole.text),
                    };
                }
            }
        }
        self.is_conditional = outer;
        whole
    }

    /// "banish this card and 1 card from your hand", if every part moves cards in the same way.
    fn one_verb(&mut self, parts: &[Arc<Effect>]) -> Option<Clause> {
        let kind = std::mem::discriminant(&**parts.first()?);
        if !parts.iter().all(|part| part.removes_its_subject() && std::mem::discriminant(&**part) == kind) {
            return None;
        }
        let targets = (1..=u8::MAX).take(self.targets.len()).map(Cards::Target);
        let all_targets = parts.iter().filter_map(|part| part.subject().cloned()).eq(targets);
        let mut trial = self.clone();
        let clauses: Vec<_> = parts.iter().map(|part| trial.effect(part)).collect();
        let verb = clauses[0].text.split(' ').next().filter(|_| !matches!(*parts[0], Effect::DestroyAndBanish(_)))?;
        let object =
            |clause: &Clause| Some(clause.text.strip_prefix(verb).filter(|_| clause.is_order)?.trim_start().to_owned());
        let objects = list_sharing_place(&clauses.iter().map(object).collect::<Option<Vec<_>>>()?);
        let objects = match objects.rsplit_once(" target") {
            Some((_, rest)) if all_targets => format!(
                "{}{}",
                if parts.len() == 2 { "targets" } else { "all the targets" },
                rest.trim_start_matches('s')
            ),
            _ => objects,
        };
        *self = Self { topic: None, ..trial };
        Some(Clause { text: words([verb, if parts.len() == 2 { "both" } else { "" }, &objects]), is_order: true })
    }

    pub fn branch(&mut self, condition: &Condition, yes: &Effect, no: Option<&Effect>) -> Clause {
        let (condition, yes, no) = self.branches(condition, yes, no);
        let no = match no {
            Some(no) if yes.contains(", ") => format!(" (otherwise {no})"),
            Some(no) => format!(", otherwise {no}"),
            None => String::new(),
        };
        Clause::statement(format!("if {condition}, {yes}{no}"))
    }

    /// A choice of two ways after "if you do", where "otherwise" would be read as "if you do not".
    fn fork(&mut self, condition: &Condition, yes: &Effect, no: &Effect) -> Clause {
        let (condition, yes, no) = self.branches(condition, yes, Some(no));
        let no = no.unwrap_or_default();
        let no = no.strip_prefix("if ").map_or_else(|| no.clone(), |condition| format!("but {condition}"));
        Clause::statement(format!("check whether {condition}. If so, {yes}. If not, {no}"))
    }

    fn branches(
        &mut self,
        condition: &Condition,
        yes: &Effect,
        no: Option<&Effect>,
    ) -> (String, String, Option<String>) {
        let condition = self.condition(condition);
        self.interrupt();
        let outer = std::mem::replace(&mut self.is_conditional, true);
        let mut before = self.clone();
        let yes = self.effect(yes).text;
        before.topic = before.topic.filter(|topic| self.topic.as_ref() == Some(topic));
        let no = no.map(|no| before.effect(no).text);
        self.interrupt();
        self.is_conditional = outer;
        (condition, yes, no)
    }

    pub fn otherwise(&mut self, first: &Effect, second: &Effect) -> Clause {
        if let Some(clause) = self.unless(first, second) {
            return clause;
        }
        let negation =
            |effect: &Effect| matches!(effect, Effect::NegateSummon | Effect::NegateActivation | Effect::NegateEffect);
        let tried = self.effect(first);
        self.interrupt();
        let fallback = self.effect(second);
        let text = match (first, fallback.text.rsplit_once(" that ")) {
            (_, Some((_, what))) if negation(first) && negation(second) => format!("{} or {what}", tried.text),
            (Effect::May(_), _) if self.voice == Voice::You => {
                format!("{}, and if you do not, {}", tried.text, fallback.text)
            }
            _ => format!("{}, or failing that, {}", tried.text, fallback.after(tried.is_order)),
        };
        Clause { text, ..tried }
    }

    /// "destroy this card unless you pay 500 LP or discard 1 card", if plain offers end in the loss of this card.
    fn unless(&mut self, first: &Effect, mut penalty: &Effect) -> Option<Clause> {
        let mut offers = vec![first];
        while let Effect::Otherwise(next, rest) = penalty {
            offers.push(next);
            penalty = rest;
        }
        if self.voice != Voice::You || !penalty.removes_its_subject() || penalty.subject() != Some(&Cards::This) {
            return None;
        }
        let mut trial = self.clone();
        let penalty = trial.effect(penalty).text;
        let prices = offers.into_iter().map(|offer| match offer {
            Effect::May(price) if price.parts().next().is_none() => {
                Some(trial.effect(price)).filter(|price| price.is_order).map(|price| price.text)
            }
            _ => None,
        });
        let prices: Vec<_> = prices.collect::<Option<_>>()?;
        *self = Self { topic: None, ..trial };
        Some(Clause::statement(format!("{penalty} unless you {}", list(prices, "or"))))
    }

    pub fn each_player(&mut self, effect: &Effect) -> Clause {
        const EACH: &str = "each player";
        let outer = self.voice;
        let mut trial = Self { voice: Voice::Each, ..self.clone() };
        let mut text = trial.effect(effect).text;
        if text.starts_with(EACH) {
            *self = trial;
        } else {
            // "They" needs the players to have been named first.
            self.voice = Voice::They;
            text = format!("for {EACH}, {}", self.effect(effect).text);
        }
        self.voice = outer;
        Clause::statement(text)
    }

    pub fn may(&mut self, effect: &Effect) -> Clause {
        let player = match self.voice {
            Voice::You | Voice::By => "you",
            Voice::Each => "each player",
            Voice::EachAgain | Voice::They => "they",
        };
        if !self.voice.is_reader() {
            self.voice = Voice::They;
        }
        let clause = self.effect(effect);
        let order = if clause.is_order {
            Some(&*clause.text)
        } else {
            clause.text.strip_prefix("they ").filter(|_| player != "you")
        };
        Clause::statement(match order {
            Some(order) => format!("{player} may {order}"),
            None => format!("if {} wish, {}", self.player(Who::You).subject(), clause.text),
        })
    }

    /// Writes something that may not happen, and so cannot be what says where the card must be.
    pub fn aside(&mut self, write: impl FnOnce(&mut Self) -> Clause) -> Clause {
        let home = std::mem::take(&mut self.home);
        let clause = write(self);
        self.home = home;
        clause
    }

    /// Another subject has come between "each player" and their next verb.
    pub fn interrupt(&mut self) {
        if self.voice == Voice::EachAgain {
            self.voice = Voice::They;
        }
    }

    /// Something that `You` does. The verb may be several: "destroy and banish".
    pub fn order(&mut self, verb: &str, rest: &str) -> Clause {
        let inflected = |inflect: fn(&str) -> String| {
            let stays = |word: &str| {
                ["and", "or", "up", "the", "attack", "target", "to", "Special", "Normal", "Fusion", "Ritual"]
                    .contains(&word)
                    && verb != "target"
            };
            words(verb.split(' ').map(|word| if stays(word) { word.to_owned() } else { inflect(word) }))
        };
        let (text, next) = match self.voice {
            Voice::You => (words([verb, rest]), Voice::You),
            Voice::By => (words([&inflected(gerund), rest]), Voice::By),
            Voice::Each => (words(["each player", &inflected(third_person), rest]), Voice::EachAgain),
            Voice::EachAgain => (words([&inflected(third_person), rest]), Voice::EachAgain),
            Voice::They => (words(["they", verb, rest]), Voice::They),
        };
        self.voice = next;
        Clause { text, is_order: next.is_reader() }
    }

    pub fn player_does(&mut self, who: Who, verb: &'static str, rest: &str) -> Clause {
        if who == Who::You {
            return self.order(verb, rest);
        }
        self.interrupt();
        Clause::statement(self.player(who).does(&Verb::Does(verb).with(rest)))
    }
}

/// Whether "if you do" between the two would be idle.
fn never_fails(before: &Effect, part: &Effect) -> bool {
    match (before, part) {
        (Effect::Apply(first), Effect::Apply(second)) => first.to == second.to,
        (Effect::Choose(cards) | Effect::Reveal(cards), _) => !cards.is_pick() || is_about_chosen(part),
        _ => matches!(
            before,
            Effect::RollDie
                | Effect::TossCoins(_)
                | Effect::ChooseNumber(..)
                | Effect::DeclareName
                | Effect::DeclareType
                | Effect::CallCoin
        ),
    }
}

/// Where one part of an effect meets the next.
struct Seam<'a> {
    join: Join,
    before: &'a Effect,
    part: &'a Effect,
    after_order: bool,
    /// The text must say that the part needs the one before.
    depends: bool,
    /// Both lie under an "if", which a new sentence would escape.
    is_conditional: bool,
}

impl Seam<'_> {
    /// The clause with the words that join it to the one before.
    fn with(&self, clause: Clause) -> String {
        let if_done = if self.after_order { "if you do" } else { "if that happens" };
        let is_later = |effect: &Effect| effect.find(&mut |part| matches!(part, Effect::Later(..))).is_some();
        match (self.join, self.before, self.part) {
            // What is left for later has its own condition, and so where it can its own sentence.
            (Join::And | Join::Also | Join::Jointly, before, _) if is_later(before) => {
                format!(". {}, {}", if self.is_conditional { "Likewise" } else { "Also" }, clause.text)
            }
            (_, _, Effect::Later(..)) if self.depends => format!(". {}, {}", capital(if_done), clause.text),
            (_, _, Effect::Later(..)) if self.is_conditional && !is_about_it(self.part) => {
                format!(", and also, {}", clause.text)
            }
            (_, _, Effect::Later(..)) => format!(". {}", capital(&clause.text)),
            (Join::And, _, Effect::If(..)) if is_later(self.part) && !self.depends && !self.is_conditional => {
                format!(". {}", capital(&clause.text))
            }
            (Join::And, before, Effect::Apply(_))
                if before.is_special_summon() && !self.depends && !clause.is_order =>
            {
                format!(" ({})", clause.text)
            }
            (Join::And, ..) if self.depends => match clause.text.strip_prefix("if ") {
                Some(condition) => format!(", and {if_done} and {condition}"),
                None => format!(", and {if_done}, {}", clause.text),
            },
            (Join::And, ..) => format!(", and {}", clause.text),
            (Join::Also, Effect::Reveal(Cards::TopUntil(..)), _) => format!(", and {}", clause.text),
            // Run on, it would seem to lie under the condition before it.
            (Join::Also, Effect::If(..) | Effect::May(_) | Effect::Try(_), _) if !self.is_conditional => {
                format!(". Also, {}", clause.text)
            }
            (Join::Also, ..) if never_fails(self.before, self.part) => format!(" and {}", clause.text),
            (Join::Also, ..) => format!(", also {}", clause.text),
            (Join::Jointly, ..) if self.after_order && clause.is_order => format!(" and {}", clause.text),
            (Join::Jointly, ..) => format!(", and {}", clause.after(self.after_order)),
            (Join::Then, ..) => format!(", then {}", clause.after(self.after_order)),
            (Join::AfterThat, ..) => format!(", then in any case {}", clause.text),
        }
    }
}
