//! Events as the opening of an ability: "if this card is destroyed by battle and sent to the Graveyard".

use super::english::{Phrase, Predicate, Verb, joined, list, words};
use super::movement::side_of;
use super::noun::{Reach, without, without_identity};
use super::terms;
use super::writer::{Mention, Writer};
use crate::card::{Area, BattleTiming, Cards, Cause, Filter, Position, Record, SummonKind, Test, When, Who};

/// The `EventOther` of an event that gives it no better name.
const CAUSE: &str = "the card that caused it";

/// An event as a time ("during your End Phase"), a clause that follows "if" or "when", or both.
#[derive(Default)]
pub(super) struct Happening {
    pub time: String,
    pub clause: String,
}

impl Happening {
    pub fn after(&self, conjunction: &str) -> String {
        let clause = if self.clause.is_empty() { String::new() } else { format!("{conjunction} {}", self.clause) };
        joined([&self.time, &clause], ", ")
    }
}

fn foe_of(filter: &Filter) -> Option<&Filter> {
    filter.tests().iter().find_map(|test| if let Test::Battling(foe) = test { Some(foe) } else { None })
}

/// Whether the test fits into "this face-up card you control".
fn is_state(test: &Test) -> bool {
    match test {
        Test::Was(filter) => filter.tests().iter().all(|test| is_state(test) && !matches!(test, Test::Was(_))),
        _ => matches!(
            test,
            Test::FaceUp | Test::FaceDown | Test::InAttack | Test::InDefense | Test::Yours | Test::Theirs
        ),
    }
}

/// Whose places a test says that a card came from, and which, if it says nothing else.
fn origin(test: &Test) -> Option<(Option<Who>, Vec<Area>)> {
    let Test::Was(filter) = test else { return None };
    let places = filter.tests().iter().filter(|test| side_of(test).is_none());
    let areas: Vec<_> = places.map(Test::area).collect::<Option<_>>()?;
    (!areas.is_empty()).then(|| (filter.tests().iter().find_map(side_of), areas))
}

/// "A is x or y", for clauses that share a subject.
fn alternatives(clauses: &[String]) -> String {
    let subject = clauses.first().and_then(|first| Some(&first[..first.find(" is ")? + " is ".len()]));
    let sharing = |start: &str| {
        let rests = clauses.iter().map(|clause| clause.strip_prefix(start)).collect::<Option<Vec<_>>>()?;
        Some(format!("{start}{}", list(rests, "or")))
    };
    let by_several_means = subject.and_then(|subject| sharing(&format!("{subject}destroyed by ")));
    by_several_means
        .or_else(|| subject.and_then(sharing))
        .or_else(|| sharing("this card "))
        .unwrap_or_else(|| clauses.join(", or "))
}

/// The card that an event is about.
pub(super) struct Actor {
    pub phrase: Phrase,
    /// What else must be true of a card that is named outright, with its leading space or comma.
    pub rider: String,
    pub mention: Mention,
}

impl Actor {
    pub fn does(&self, predicate: &Predicate) -> String {
        self.phrase.does(predicate) + &self.rider
    }
}

impl Writer {
    pub fn event(&mut self, when: &When) -> Happening {
        self.event_other = Some(Mention::that(Cards::EventOther, "monster", false));
        self.other_is(CAUSE);
        let clause = match when {
            When::Summoned(filter, kinds) => self.summoned(filter, kinds, false),
            When::WouldBeSummoned(filter, kinds) => self.summoned(filter, kinds, true),
            When::Flipped(filter) => self.monster_actor(filter).does(&Verb::Be.with("flipped face-up")),
            When::PositionChanged(filter, from) => self.turned(filter, from),
            When::WouldDraw(who) => self.either(*who).does(&Verb::Would.with("draw for the turn")),
            When::Moved { card, from, to, cause, by } => self.moved(card, from, to, cause, by),
            When::WouldBeDestroyed(filter, causes) => {
                let means = terms::causes(causes, None).1;
                self.event_amount = Some("the damage just taken");
                self.lead_actor(filter, Reach::Field, false).does(&Verb::Would.with(words(["be destroyed", &means])))
            }
            When::Attacks(filter) => self.attacks(filter),
            When::Attacked(filter) => {
                let foe = foe_of(filter).map(|foe| format!("by {}", self.foe(foe))).unwrap_or_default();
                let actor = self.monster_actor(&without(filter, |test| matches!(test, Test::Battling(_))));
                self.other_is("the attacking monster");
                actor.does(&Verb::Be.with(words(["chosen as an attack target", &foe])))
            }
            When::Battles(filter, timing) => return self.battles(filter, *timing),
            When::Damaged { player, cause, by } => self.damaged(*player, cause, by),
            When::Due(who, phase) => {
                let (preposition, phase) = terms::due_phase(*phase);
                let whose = self.whose_or_the(*who);
                return Happening { time: format!("{preposition} {whose} {phase}"), clause: String::new() };
            }
            When::Activated(tests) => {
                let link = self.link(tests);
                self.about_a_link();
                match link.by {
                    Some(who) => self.player(who).does(&Verb::Does("activate").with(link.text(false))),
                    None if !link.is_plain() => format!("a player activates {}", link.text(false)),
                    None => format!("{} is activated", link.text(false)),
                }
            }
            When::WouldResolve(tests) => {
                self.about_a_link();
                return Happening {
                    time: format!("just before resolving {}", self.owned_link(tests)),
                    clause: String::new(),
                };
            }
            When::Resolved(tests) => {
                self.about_a_link();
                return Happening { time: format!("after {} resolves", self.owned_link(tests)), clause: String::new() };
            }
            When::ActivationNegated(tests, by) => {
                self.about_a_link();
                self.event_other = Some(Mention::that(Cards::EventOther, "card", false));
                self.other_is("the negating card");
                self.event_card.iter_mut().for_each(|card| card.phrase = Phrase::one("the negated card"));
                format!("{} negates the activation of {}", self.some(by, Reach::Anywhere), self.owned_link(tests))
            }
            When::Any(events) => return self.any_event(events),
        };
        Happening { time: String::new(), clause }
    }

    fn any_event(&mut self, events: &[When]) -> Happening {
        let (mut happenings, mut cards, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for event in events {
            happenings.push(self.event(event));
            cards.extend(self.event_card.take());
            others.extend(self.event_other.clone());
        }
        let alike = |named: &[Mention]| named.windows(2).all(|pair| pair[0].phrase.text == pair[1].phrase.text);
        if alike(&cards) {
            self.event_card = cards.pop();
        } else {
            self.about_a_link();
        }
        if !alike(&others) {
            self.other_is(CAUSE);
        }
        // Events with times of their own go in brackets, or one's time would be read as another's.
        let (plain, timed): (Vec<_>, Vec<_>) = happenings.into_iter().partition(|happening| happening.time.is_empty());
        let plain: Vec<_> = plain.into_iter().map(|happening| happening.clause).collect();
        let mut timed = timed.into_iter();
        let mut main = if plain.is_empty() {
            timed.next().unwrap_or_default()
        } else {
            Happening { time: String::new(), clause: alternatives(&plain) }
        };
        let rest = joined(timed.map(|happening| happening.after("if")), ", or ");
        if !rest.is_empty() {
            let end = if main.clause.is_empty() { &mut main.time } else { &mut main.clause };
            *end = format!("{end} (or {rest})");
        }
        main
    }

    fn about_a_link(&mut self) {
        self.event_card = Some(Mention::that(Cards::EventCard, "card", false));
        self.topic = None;
    }

    fn other_is(&mut self, text: &str) {
        if let Some(other) = &mut self.event_other {
            other.phrase = Phrase::one(text);
        }
    }

    pub fn actor(&mut self, filter: &Filter, reach: Reach, monster: bool, key: Cards) -> Actor {
        let mut noun = self.noun(filter, reach);
        if monster {
            noun = noun.of_monsters();
        }
        let Some(cards) = noun.among.clone() else {
            let mention = Mention::that(key, noun.kind(), false);
            return Actor { phrase: Phrase::one(noun.indefinite()), rider: String::new(), mention };
        };
        let (states, rest): (Vec<_>, Vec<_>) =
            without_identity(filter).tests().iter().cloned().partition(|test| cards == Cards::This && is_state(test));
        let phrase = if states.is_empty() {
            self.named(&cards)
        } else {
            let states =
                states.into_iter().flat_map(|test| if let Test::Was(was) = test { was.into() } else { vec![test] });
            self.some(&states.chain([Test::This]).collect::<Vec<_>>().into(), reach)
        };
        let rider = if rest.is_empty() {
            String::new()
        } else {
            let predicate = self.as_one_predicate(&rest.into());
            match (predicate.verb, predicate.negated) {
                (_, true) => format!(", unless it {}", predicate.not().agreeing(false)),
                (Verb::Was | Verb::Did(..), false) => format!(", provided it {}", predicate.agreeing(false)),
                (_, false) => format!(" while it {}", predicate.agreeing(false)),
            }
        };
        Actor { phrase, rider, mention: self.mention(&cards) }
    }

    /// The `EventCard`. A card that is named outright becomes the topic.
    pub fn lead_actor(&mut self, filter: &Filter, reach: Reach, monster: bool) -> Actor {
        let actor = self.actor(filter, reach, monster, Cards::EventCard);
        self.topic = Some(actor.mention.key.clone()).filter(|key| *key != Cards::EventCard);
        self.event_card = Some(actor.mention.clone());
        self.event_tests = filter.tests().to_vec();
        actor
    }

    fn monster_actor(&mut self, filter: &Filter) -> Actor {
        self.lead_actor(filter, Reach::Field, true)
    }

    fn summoned(&mut self, filter: &Filter, kinds: &[SummonKind], would: bool) -> String {
        let summoner =
            filter.tests().iter().find_map(|test| if let Test::SummonedBy(who) = test { Some(*who) } else { None });
        let source =
            filter.tests().iter().find_map(|test| if let Test::SummonedWith(by) = test { Some(by) } else { None });
        let source = source.map(|by| self.by_effect_of(by));
        let actor = self.monster_actor(&without(filter, |test| {
            matches!(test, Test::SummonedBy(_) | Test::SummonedWith(_)) || origin(test).is_some()
        }));
        let kinds = if source.is_some() && kinds.is_empty() { &[SummonKind::Special] } else { kinds };
        let from =
            filter.tests().iter().find_map(origin).map(|(side, areas)| format!("from {}", self.place_of(side, &areas)));
        let source = words([from, source].into_iter().flatten());
        match summoner {
            Some(who) => {
                let player = self.either(who);
                let verb = if would || player.many { "Summon" } else { "Summons" };
                let would = if would { "would" } else { "" };
                words([player.subject(), would, &terms::summon(kinds, verb), &actor.phrase.text, &source])
                    + &actor.rider
            }
            None if would => actor.does(&Verb::Would.with(words(["be", &terms::summon(kinds, "Summoned"), &source]))),
            None => actor.does(&Verb::Be.with(words([terms::summon(kinds, "Summoned"), source]))),
        }
    }

    /// The filter tests the monster after the change, so the position that it names is the new one.
    fn turned(&mut self, filter: &Filter, from: &[Position]) -> String {
        let has = |test| filter.tests().contains(&test);
        let to = if has(Test::FaceDown) {
            terms::position(Position::FaceDown)
        } else if has(Test::InAttack) {
            terms::position(Position::Attack)
        } else if has(Test::FaceUp) && (has(Test::InDefense) || from == [Position::Attack]) {
            terms::position(Position::Defense)
        } else if has(Test::InDefense) {
            "Defense Position"
        } else {
            ""
        };
        let lies = |test: &Test| matches!(test, Test::InAttack | Test::InDefense | Test::FaceUp | Test::FaceDown);
        let actor = self.monster_actor(&without(filter, |test| !to.is_empty() && lies(test)));
        let from = match from {
            [] if to.is_empty() => return actor.does(&Verb::Does("change").with("its battle position")),
            [] if has(Test::FaceDown) => return actor.does(&Verb::Be.with("turned face-down")),
            [] => String::new(),
            [Position::Defense, Position::FaceDown] | [Position::FaceDown, Position::Defense] => {
                "from Defense Position".to_owned()
            }
            _ => format!("from {}", list(from.iter().copied().map(terms::position), "or")),
        };
        actor.does(&Verb::Be.with(words(["changed", &from, if to.is_empty() { "" } else { "to" }, to])))
    }

    fn attacks(&mut self, filter: &Filter) -> String {
        let direct = filter.tests().contains(&Test::AttackingDirectly);
        let foe = foe_of(filter).map(|foe| format!("on {}", self.foe(foe))).unwrap_or_default();
        let actor =
            self.monster_actor(&without(filter, |test| matches!(test, Test::Battling(_) | Test::AttackingDirectly)));
        self.other_is("the attacked monster");
        actor.does(&Verb::Does("declare").with(words([if direct { "a direct attack" } else { "an attack" }, &foe])))
    }

    fn battles(&mut self, filter: &Filter, timing: BattleTiming) -> Happening {
        let (time, past) = match timing {
            BattleTiming::Start => ("at the start of the Damage Step", false),
            BattleTiming::BeforeCalculation => ("before damage calculation", false),
            BattleTiming::Calculation => ("during damage calculation", false),
            BattleTiming::DamageDealt => ("straight after damage calculation", true),
            BattleTiming::AfterCalculation => ("after damage calculation", true),
            BattleTiming::End => ("at the end of the Damage Step", true),
        };
        let has = |test: Test| filter.tests().contains(&test);
        let beaten = Test::ThisTurn(Record::DestroyedByBattle);
        let wins = past && !has(Test::Attacked) && foe_of(filter).is_some_and(|foe| foe.tests().contains(&beaten));
        let foe = foe_of(filter).map(|foe| self.foe(&without(foe, |test| wins && *test == beaten)));
        let role = |test: &Test| {
            matches!(test, Test::Battling(_) | Test::Attacking | Test::AttackingDirectly | Test::Attacked)
        };
        let actor = self.monster_actor(&without(filter, role));
        self.other_is(if foe.is_some() {
            "that monster"
        } else if has(Test::Attacking) {
            "the attacked monster"
        } else if has(Test::Attacked) {
            "the attacking monster"
        } else {
            "the opposing monster"
        });
        let verb = |plain, past_form| if past { Verb::Did(past_form, plain) } else { Verb::Does(plain) };
        let predicate = if wins {
            let deed = if has(Test::Attacking) { "attacked and destroyed" } else { "destroyed" };
            Verb::Did(deed, "destroy").with(words([foe.as_deref().unwrap_or_default(), "by battle"]))
        } else if has(Test::AttackingDirectly) {
            verb("attack", "attacked").with("directly")
        } else if has(Test::Attacking) {
            verb("attack", "attacked").with(foe.clone().unwrap_or_default())
        } else if has(Test::Attacked) {
            let by = foe.as_ref().map(|foe| format!("by {foe}")).unwrap_or_default();
            (if past { Verb::Was } else { Verb::Be }).with(words(["attacked", &by]))
        } else {
            verb("battle", "battled").with(foe.clone().unwrap_or_default())
        };
        if foe.is_some() {
            self.topic = None;
        }
        Happening { time: time.to_owned(), clause: actor.does(&predicate) }
    }

    fn damaged(&mut self, player: Who, causes: &[Cause], by: &Filter) -> String {
        let kind = match (causes.contains(&Cause::Battle), causes.contains(&Cause::Effect)) {
            (true, _) => "battle damage",
            (false, true) => "effect damage",
            (false, false) => "damage",
        };
        let theirs = if causes.contains(&Cause::OpponentsCard) { "from an opponent's card" } else { "" };
        let player = self.either(player);
        if by.is_empty() {
            self.about_a_link();
            return player.does(&Verb::Does("take").with(words([kind, theirs])));
        }
        let direct = if by.tests().contains(&Test::AttackingDirectly) { "by a direct attack" } else { "" };
        let actor = self.lead_actor(&without(by, |test| *test == Test::AttackingDirectly), Reach::Anywhere, false);
        actor.does(&Verb::Does("deal").with(words([kind, "to", &player.text, direct, theirs])))
    }
}
