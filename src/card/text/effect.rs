//! Costs and effects as orders to the reader: "destroy it, and if you do, draw 1 card".

use super::clause::{Clause, Join};
use super::english::{Phrase, a, counted, is_heavy, list, numbered, words};
use super::noun::{Noun, Reach, without};
use super::terms;
use super::value::{counter, formula};
use super::writer::{Mention, Writer};
use crate::card::{Area, Cards, Effect, Filter, Formula, Frame, Manner, Name, PickRule, Test, Value, Who};

/// What `Result` is called after `CallCoin`.
pub(super) const CALL: &str = "the number of right calls";

/// What `Result` is called after `TossCoins`.
pub(super) const HEADS: &str = "the number of heads";

/// What a verb that moves cards has done to them.
pub(super) fn participle(effect: &Effect) -> Option<&'static str> {
    Some(match effect {
        Effect::Tribute(_) => "Tributed",
        Effect::Discard(_) | Effect::DiscardToGraveyard(_) => "discarded",
        Effect::Banish(_) => "banished",
        Effect::Send(_) => "sent",
        Effect::Destroy(_) | Effect::DestroyAndBanish(_) => "destroyed",
        Effect::Draw(..) => "drawn",
        Effect::SpecialSummon(..) | Effect::Tokens(..) => "Summoned",
        _ if effect.removes_its_subject() => "returned",
        _ => return None,
    })
}

impl Writer {
    pub fn effect(&mut self, effect: &Effect) -> Clause {
        let clause = self.verb(effect);
        self.done = participle(effect).or(self.done);
        clause
    }

    fn verb(&mut self, effect: &Effect) -> Clause {
        match effect {
            Effect::Nothing => self.order("do", "nothing"),
            Effect::And(parts) => self.sequence(parts, Join::And),
            Effect::Also(parts) => self.sequence(parts, Join::Also),
            Effect::Jointly(parts) => self.sequence(parts, Join::Jointly),
            Effect::Then(parts) => self.sequence(parts, Join::Then),
            Effect::AfterThat(parts) => self.sequence(parts, Join::AfterThat),
            Effect::If(condition, yes, no) => self.aside(|writer| writer.branch(condition, yes, no.as_deref())),
            Effect::May(inner) => self.aside(|writer| writer.may(inner)),
            Effect::Otherwise(first, second) => self.aside(|writer| writer.otherwise(first, second)),
            Effect::EachPlayer(inner) => self.each_player(inner),
            Effect::OpponentDoes(inner) => {
                let (opponent, clause) = (self.player(Who::Opponent).text, self.each_player(inner).text);
                let clause = clause.replacen("for each player, they", &format!("{opponent} does this: they"), 1);
                Clause::statement(clause.replacen("each player", &opponent, 1))
            }
            Effect::Try(inner) => self.aside(|writer| {
                let clause = writer.effect(inner);
                let is_hedged = matches!(**inner, Effect::If(..) | Effect::May(_))
                    || matches!(inner.subject(), Some(Cards::All(_)));
                if is_hedged { clause } else { Clause { text: format!("{} if possible", clause.text), ..clause } }
            }),
            Effect::Later(ability, schedule) => self.aside(|writer| writer.later(ability, *schedule)),

            Effect::Destroy(cards) => self.on("destroy", cards, Reach::Search, ""),
            Effect::DestroyAndBanish(cards) => self.on("destroy and banish", cards, Reach::Search, ""),
            Effect::Banish(cards) => self.moving("banish", cards, ""),
            Effect::Send(Cards::XyzMaterial) => self.on("detach", &Cards::XyzMaterial, Reach::Take, ""),
            Effect::Send(cards) if self.source_of(cards).is_some_and(|noun| noun.areas == [Area::Banished]) => {
                self.moving("return", cards, "to the Graveyard")
            }
            Effect::Send(cards) => self.moving("send", cards, "to the Graveyard"),
            Effect::Discard(cards) => self.discard(cards),
            Effect::DiscardToGraveyard(cards) => {
                let clause = self.discard(cards);
                let text = match clause.text.split_once(' ') {
                    Some((verb, cards)) if clause.is_order && is_heavy(cards) => {
                        format!("{verb} to the Graveyard {cards}")
                    }
                    _ => format!("{} to the Graveyard", clause.text),
                };
                Clause { text, ..clause }
            }
            Effect::Tribute(cards) => self.tribute(cards),
            Effect::ToHand(cards) => self.put_in_hand(cards),
            Effect::ToDeck(cards) if self.lives_in_extra_deck(cards) => {
                self.moving("return", cards, "to the Extra Deck")
            }
            Effect::ToDeck(cards) => self.moving("shuffle", cards, "into the Deck"),
            Effect::ToDeckTop(cards) => self.moving("put", cards, "on top of the Deck"),
            Effect::ToDeckBottom(cards) => self.moving("put", cards, "on the bottom of the Deck"),
            Effect::ReturnToField(cards) => self.on("return", cards, Reach::Take, "to the field"),
            Effect::SetOnField(cards) => self.moving("Set", cards, ""),
            Effect::PlaceOnField(cards) => self.moving("place", cards, "face-up on the field"),
            Effect::Shuffle(who) => self.order("shuffle", &self.areas_of(*who, &[Area::Deck])),
            Effect::Choose(cards @ Cards::Top(..)) => self.choose("pick up", cards),
            Effect::Choose(cards @ Cards::All(_)) => self.choose("note", cards),
            Effect::Choose(cards) => self.choose("choose", cards),
            Effect::Reveal(cards) => self.choose("reveal", cards),

            Effect::SpecialSummon(cards @ Cards::All(filter), manner)
                if let noun = self.noun(filter, Reach::Take)
                    && noun.among.is_none() =>
            {
                // Zones may run out.
                self.acted_on(cards);
                let rest = words(["as many as possible of the", &noun.plural(), &self.manner(manner)]);
                let short = format!("as many {} as possible {}", noun.clone().nowhere().plural(), noun.location);
                let rest = if noun.clauses.is_empty() { words([short.trim_end(), &self.manner(manner)]) } else { rest };
                self.order("Special Summon", &rest)
            }
            Effect::SpecialSummon(cards, manner) => self.moving("Special Summon", cards, &self.manner(manner)),
            Effect::Tokens(name, count, manner) => self.tokens(name, count, manner),
            Effect::FusionSummon { monster, from, banish } => {
                let monster = self.summoned_monster(monster, Frame::Fusion);
                let from = self.noun(&[from.tests(), &[Test::Monster]].concat().into(), Reach::Take).plural();
                let how = if *banish { "banishing" } else { "using" };
                self.order("Fusion Summon", &format!("1 {monster}, {how} {from} as material"))
            }
            Effect::RitualSummon { monster, exactly, from } => {
                let monster = self.summoned_monster(monster, Frame::Ritual);
                let hand = self.areas_of(Who::You, &[Area::Hand]);
                let total = if *exactly { "exactly" } else { "at least" };
                let how = if from.is_empty() {
                    format!("Tributing monsters from {hand} or field")
                } else {
                    format!("sending to the Graveyard {}", self.noun(from, Reach::Take).plural())
                };
                let rest = format!("1 {monster} from {hand} by {how} whose Levels total {total} its own");
                self.order("Ritual Summon", &rest)
            }
            Effect::NormalSummon(cards, manner) => {
                let own = if manner.contains(&Manner::AsTurnsOwn) { "as" } else { "in addition to" };
                let rest = words([self.manner(manner), format!("({own} the turn's own)")]);
                self.on("Normal Summon or Set", cards, Reach::Take, &rest)
            }
            Effect::BecomeMonster { attribute, monster_type, level, atk, def, manner } => {
                let monster =
                    format!("as a Level {level} {attribute} {monster_type} monster with {atk} ATK and {def} DEF");
                let rest = words([&self.manner(manner), &monster, "(it is still a Trap)"]);
                self.on("Special Summon", &Cards::This, Reach::Search, &rest)
            }

            Effect::Turn(cards, position) => {
                self.on("change", cards, Reach::Search, &format!("to {}", terms::position(*position)))
            }
            Effect::TurnWithoutFlipEffects(cards, position) => self.on(
                "change",
                cards,
                Reach::Search,
                &format!("to {} (without Flip Effects)", terms::position(*position)),
            ),
            Effect::SwapControl(filter) => {
                let monster = self.noun(filter, Reach::Field).of_monsters().singular();
                (self.topic, self.it) = (Some(Cards::It), Some(Mention::that(Cards::It, "monster", true)));
                Clause::statement(format!("each player chooses 1 {monster} they control, and the two change sides"))
            }
            Effect::SwitchPosition(cards) => {
                let position = self.object(cards, Reach::Search).owning("battle position");
                self.order("switch", &position)
            }
            Effect::TakeControl(cards, until) => {
                let until = until.map(|until| self.duration(until)).unwrap_or_default();
                let cards = self.object(cards, Reach::Search);
                self.order("take", &words(["control of", &cards.text, &until]))
            }
            Effect::Equip(cards, host) => {
                let host = format!("to {}", self.cards(host));
                self.on("equip", cards, Reach::Take, &host)
            }
            Effect::Bind(cards) => self.on("bind", cards, Reach::Search, "to this card"),
            Effect::Apply(grant) => self.applied(grant),
            Effect::AddCounters(name, count, cards) | Effect::RemoveCounters(name, count, cards)
                if cards.has_rule(PickRule::Shared) =>
            {
                let counters = self.so_many_of(count, &counter(name));
                let holders = self.noun_of(cards, Reach::Search).unwrap_or_default().plural();
                self.topic = None;
                match effect {
                    Effect::AddCounters(..) => self.order("spread", &format!("{counters} among {holders}")),
                    _ => self.order("remove", &format!("{counters} from among {holders}")),
                }
            }
            Effect::AddCounters(name, count, cards) => {
                let counters = self.so_many_of(count, &counter(name));
                let cards = self.each_of(cards);
                self.order("put", &format!("{counters} on {cards}"))
            }
            Effect::RemoveCounters(name, count, cards) => {
                let counters = self.so_many_of(count, &counter(name));
                let cards = self.each_of(cards);
                self.order("remove", &format!("{counters} from {cards}"))
            }
            Effect::ClearCounters(name, cards) => {
                let holders = match cards {
                    Cards::All(filter) => Cards::All(without(filter, |test| *test == Test::HasCounter(name.clone()))),
                    other => other.clone(),
                };
                let cards = self.object(&holders, Reach::Search);
                self.result = Some("the number removed");
                self.order("remove", &format!("all {} from {cards}", numbered(&counter(name), true)))
            }

            Effect::Draw(who, count) => {
                let cards = match (who, formula(count)) {
                    (Who::You, Some(Formula::Minus(Value::Number(full), held))) if is_your_hand_size(held) => {
                        let hand = self.areas_of(Who::You, &[Area::Hand]);
                        format!("until {hand} has {}", counted(*full, "card"))
                    }
                    _ => self.so_many_of(count, "card"),
                };
                self.topic = None;
                self.it = Some(Mention::that(Cards::It, "card", *count != Value::Number(1)));
                self.player_does(*who, "draw", &cards)
            }
            Effect::Damage(who, amount) => {
                let damage = self.amount(amount, "damage");
                match who {
                    Who::You => self.order("take", &damage),
                    Who::Opponent | Who::Both | Who::Owner => {
                        let player = self.player(*who);
                        self.order("deal", &damage.replacen("damage", &format!("damage to {player}"), 1))
                    }
                }
            }
            Effect::GainLp(who, amount) => {
                let life = self.amount(amount, "LP");
                self.player_does(*who, "gain", &life)
            }
            Effect::PayLp(amount) => {
                let share = match formula(amount) {
                    Some(Formula::Half(whole)) => matches!(formula(whole), Some(Formula::Lp(_))),
                    _ => false,
                };
                let life = if share { self.value(amount) } else { self.amount(amount, "LP") };
                self.order("pay", &life)
            }

            Effect::SetLp(who, amount)
                if matches!(formula(amount), Some(Formula::Half(whole)) if formula(whole) == Some(&Formula::Lp(*who)))
                    && *who != Who::Both =>
            {
                self.order("halve", &format!("{} LP", self.whose(*who)))
            }
            Effect::SetLp(who, amount) => {
                self.interrupt();
                Clause::statement(format!("{} LP become {}", self.whose(*who), self.value(amount)))
            }

            Effect::NegateActivation => self.negate("that activation"),
            Effect::NegateEffect => self.negate("that effect"),
            Effect::NegateSummon => self.negate("that Summon"),
            Effect::NegateAttack => self.negate("the attack"),
            Effect::EndBattlePhase => self.order("end", "the Battle Phase"),
            Effect::SkipToEndPhase => self.order("skip", "to the End Phase"),
            Effect::RedirectAttack(cards) => self.on("change the attack target to", cards, Reach::Search, ""),
            Effect::AttackInARow => {
                self.interrupt();
                Clause::statement(format!("{} can attack again in a row", self.cards(&Cards::This).subject()))
            }
            Effect::AttackAgain(cards) => {
                self.interrupt();
                Clause::statement(format!("this card attacks {} after this battle", self.object(cards, Reach::Search)))
            }

            Effect::RollDie => self.chance("the roll", "roll", &a("die")),
            Effect::TossCoins(coins) => self.chance(HEADS, "toss", &counted(*coins, "coin")),
            Effect::ChooseNumber(least, most) => {
                let range = format!("a number from {} to {}", self.value(least), self.value(most));
                self.chance("that number", "choose", &range)
            }
            Effect::CallCoin => self.chance(CALL, "call", "a coin toss"),
            Effect::DeclareType => self.order("declare", "a Type"),
            Effect::DeclareName => self.order("declare", "a card name"),
        }
    }

    fn on(&mut self, verb: &str, cards: &Cards, reach: Reach, rest: &str) -> Clause {
        let tail = if matches!(cards, Cards::TopUntil(..)) { " until " } else { " (if it " };
        let cards = self.object(cards, reach).text;
        let (cards, proviso) = cards.find(tail).map_or((&*cards, ""), |at| cards.split_at(at));
        let leads = is_heavy(cards) && ["to ", "into ", "on "].iter().any(|start| rest.starts_with(start));
        let (first, second) = if leads { (rest, cards) } else { (cards, rest) };
        self.order(verb, &words([first, second, proviso.trim_start()]))
    }

    /// A verb that takes cards from a place, which for this card is the place that the ability works from.
    fn moving(&mut self, verb: &str, cards: &Cards, destination: &str) -> Clause {
        let mut origin = String::new();
        if *cards == Cards::This && !self.home.is_empty() && !self.home.iter().copied().all(terms::is_on_field) {
            let home = std::mem::take(&mut self.home);
            origin = format!("from {}", self.areas_of(Who::You, &home));
        }
        self.on(verb, cards, Reach::Take, &words([&origin, destination]))
    }

    fn discard(&mut self, cards: &Cards) -> Clause {
        if *cards == Cards::This && self.home == [Area::Hand] {
            self.home.clear();
        }
        let their_pick = cards.as_pick().is_none_or(|(_, rules)| rules.contains(&PickRule::ByOpponent));
        let from_a_hand = |noun: &Noun| noun.areas == [Area::Hand] && noun.among.is_none();
        let Some(noun) = self.noun_of(cards, Reach::Take).filter(from_a_hand) else {
            return self.on("discard", cards, Reach::Take, "");
        };
        if matches!(cards, Cards::All(_)) && noun.side.is_none() && noun.is_any_card() {
            self.acted_on(cards);
            return self.player_does(Who::Both, "discard", "their whole hand");
        }
        let Some(who) = noun.side.filter(|&who| who == Who::You || their_pick) else {
            return self.on("discard", cards, Reach::Take, "");
        };
        // A player discards from their own hand, and chooses the cards, without being told.
        let mut what = self.found(cards, noun.nowhere()).text;
        if who != Who::You {
            let whose = self.whose(who);
            what = what.replace(&format!(" ({whose} choice)"), "").replace(&whose, "their");
        }
        self.acted_on(cards);
        self.player_does(who, "discard", &what)
    }

    fn tokens(&mut self, name: &Name, count: &Value, manner: &[Manner]) -> Clause {
        let tests = match name.as_str().strip_suffix(" Token") {
            Some(stem) => vec![Test::Family(Name::new(stem)), Test::Frame(Frame::Token)],
            None => vec![Test::Named(name.clone())],
        };
        let noun = self.noun(&tests.into(), Reach::Anywhere);
        let tokens = self.so_many(count, &noun);
        self.topic = Some(Cards::It);
        self.it = Some(Mention::that(Cards::It, "Token", tokens.many));
        self.order("Special Summon", &words([tokens.text, self.manner(manner)]))
    }

    fn tribute(&mut self, cards: &Cards) -> Clause {
        match self.noun_of(cards, Reach::Field).filter(|noun| cards.is_pick() && noun.is_on_field()) {
            Some(noun) => {
                let mut noun = if noun.side == Some(Who::Opponent) { noun } else { noun.nowhere() };
                if noun.side.is_none() && cards.has_rule(PickRule::EitherField) {
                    "on either field".clone_into(&mut noun.location);
                }
                let monsters = self.pick(cards, noun.of_monsters());
                self.acted_on(cards);
                self.it = Some(Mention::that(cards.clone(), "monster", monsters.many));
                self.order("Tribute", &monsters.text)
            }
            None => self.moving("Tribute", cards, ""),
        }
    }

    /// The cards as they were first named.
    fn first_named(&mut self, cards: &Cards) -> Cards {
        match cards {
            Cards::Targets | Cards::Target(_) | Cards::It | Cards::Chosen => self.mention(cards).key,
            Cards::Those(among, _) if **among == Cards::Chosen => self.first_named(among),
            other => other.clone(),
        }
    }

    fn lives_in_extra_deck(&mut self, cards: &Cards) -> bool {
        let is_extra =
            |test: &Test| *test == Test::Extra || matches!(test, Test::Frame(it) if it.lives_in_extra_deck());
        match self.first_named(cards) {
            Cards::This => self.this_lives_in_extra_deck,
            Cards::All(filter) => filter.tests().iter().any(is_extra),
            source => source.as_pick().is_some_and(|(filter, _)| filter.tests().iter().any(is_extra)),
        }
    }

    fn source_of(&mut self, cards: &Cards) -> Option<Noun> {
        let source = self.first_named(cards);
        self.noun_of(&source, Reach::Take)
    }

    fn put_in_hand(&mut self, cards: &Cards) -> Clause {
        let source = self.first_named(cards);
        let own = |noun: &Noun| {
            noun.side == Some(Who::You) && !noun.areas.is_empty() && !noun.areas.iter().copied().any(terms::is_on_field)
        };
        if matches!(source, Cards::Top(Who::You, _) | Cards::TopUntil(..))
            || self.noun_of(&source, Reach::Take).is_some_and(|noun| own(&noun) || noun.among.is_some())
        {
            self.moving("add", cards, &format!("to {}", self.areas_of(Who::You, &[Area::Hand])))
        } else {
            self.moving("return", cards, "to the hand")
        }
    }

    fn choose(&mut self, verb: &str, cards: &Cards) -> Clause {
        let earlier = self.it.clone();
        let clause = self.on(verb, cards, Reach::Search, "");
        self.chosen = std::mem::replace(&mut self.it, earlier);
        self.it = self.it.take().or_else(|| self.chosen.clone());
        clause
    }

    /// The monster of a Fusion or Ritual Summon, which becomes `It`.
    fn summoned_monster(&mut self, filter: &Filter, frame: Frame) -> String {
        let mut noun = self.noun(filter, Reach::Anywhere).nowhere();
        if noun.head == noun.kind() {
            noun.head = format!("{frame} Monster");
        }
        self.topic = None;
        self.it = Some(Mention { key: Cards::It, phrase: Phrase::one("the Summoned monster"), noun: "monster" });
        noun.singular()
    }

    fn each_of(&mut self, cards: &Cards) -> String {
        let phrase = self.object(cards, Reach::Search);
        match cards {
            Cards::All(_) if phrase.many => format!("each {}", self.each(cards)),
            _ if phrase.many => format!("each of {phrase}"),
            _ => phrase.text,
        }
    }

    fn negate(&mut self, what: &str) -> Clause {
        self.topic = None;
        self.order("negate", what)
    }

    fn chance(&mut self, result: &'static str, verb: &str, rest: &str) -> Clause {
        self.topic = None;
        self.result = Some(result);
        self.order(verb, rest)
    }

    pub fn manner(&self, manner: &[Manner]) -> String {
        let (mut positions, mut field, mut note) = (Vec::new(), String::new(), "");
        for word in manner {
            match word {
                Manner::Attack => positions.push("Attack Position"),
                Manner::Defense => positions.push("Defense Position"),
                Manner::FaceDown => positions.push("face-down Defense Position"),
                Manner::ForOpponent => field = format!("to {}", self.areas_of(Who::Opponent, &[Area::Field])),
                Manner::AsFusion => note = "(this counts as a Fusion Summon)",
                Manner::AsOwnEffect => note = "(as if by its own effect)",
                Manner::OwnedByOpponent => note = "(your opponent is the owner)",
                Manner::WithoutTributes => note = "without Tributes",
                Manner::AsTurnsOwn => {}
            }
        }
        let positions = if positions.is_empty() { String::new() } else { format!("in {}", list(positions, "or")) };
        words([&field, &positions, note])
    }
}

fn is_your_hand_size(value: &Value) -> bool {
    matches!(formula(value), Some(Formula::Count(Cards::All(filter)))
        if matches!(filter.tests(), [Test::Yours, Test::Hand] | [Test::Hand, Test::Yours]))
}
