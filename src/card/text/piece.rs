//! The part of speech that each test of a filter becomes.

use super::english::{Predicate, Verb, a, joined, list, quoted, words};
use super::noun::{Noun, Reach, without};
use super::terms;
use super::writer::Writer;
use crate::card::{
    Area, Attribute, Bound, Cards, Cause, Filter, Frame, Prospect, Record, Stat, SummonKind, Test, Trait, Value, Who,
};

/// The order of adjectives: a face-up Attack Position Level 4 non-Tuner DARK Warrior "HERO" Fusion Monster.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Face,
    Battle,
    Position,
    Level,
    /// "non-Tuner", which only a monster can be.
    Non,
    /// "non-Spell".
    NonCard,
    Attribute,
    Type,
    Family,
    Trait,
}

impl Rank {
    pub fn is_of_monsters(self) -> bool {
        !matches!(self, Self::Face | Self::NonCard | Self::Family)
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Piece {
    Place(Area),
    Side(Who),
    /// It is one of these cards.
    Among(Cards),
    Other,
    Adjective(Rank, String),
    /// The noun. Of several, the most exact (the highest number) is used.
    Head(u8, String),
    /// Follows "with" or "has". The flag says that only a monster can have it.
    With(String, bool),
    Except(String),
    Clause(Predicate),
    /// Ends the phrase as it is: "for which …", "(if …)".
    Proviso(String),
}

impl Writer {
    pub fn pieces(&mut self, tests: &[Test]) -> Vec<Piece> {
        let arrival = self.arrival(tests);
        let foe = tests.iter().find_map(|test| if let Test::Battling(foe) = test { Some(foe) } else { None });
        let special = Test::Summoned(vec![SummonKind::Special]);
        let not_directly = Test::Not(Box::new(Test::AttackingDirectly));
        let mut pieces = Vec::new();
        for test in tests {
            match (test, foe) {
                (Test::All(inner), _) => pieces.extend(self.pieces(inner)),
                (Test::Not(inner), _) if let Test::Any(tests) = &**inner => {
                    pieces.extend(tests.iter().map(|test| self.opposite(test)))
                }
                // Off the field an ATK of "?" is within no bound.
                (Test::Not(inner), _)
                    if let Test::Atk(bound) = &**inner
                        && tests.contains(&Test::Monster)
                        && let Some(text) = unknown_or_outside(bound) =>
                {
                    pieces.push(Piece::With(text, true));
                }
                (Test::Def(bound), _) if is_on_both_stats(bound, tests) => {}
                (Test::Atk(bound), _) if is_on_both_stats(bound, tests) => {
                    pieces.push(Piece::With(format!("{} and DEF", self.bounded(Stat::Atk, bound)), true));
                }
                (Test::Attacking, None) if tests.contains(&not_directly) => {
                    pieces.push(Piece::Clause(Verb::Be.with("attacking a monster")));
                }
                _ if *test == not_directly && tests.contains(&Test::Attacking) => {}
                _ if arrival.is_some() && is_of_arrival(test) => {}
                (Test::ThisTurn(Record::Arrived), _) if tests.contains(&special) => {}
                _ if *test == special && arrival.is_none() && tests.contains(&Test::ThisTurn(Record::Arrived)) => {
                    pieces.push(Piece::Clause(Verb::Was.with("Special Summoned this turn")));
                }
                (Test::ThisTurn(Record::Summoned), _) if tests.iter().any(is_of_summon) => {}
                _ if is_of_summon(test) && tests.contains(&Test::ThisTurn(Record::Summoned)) => {
                    let piece = self.piece(test);
                    let summoned = self.predicate(piece);
                    pieces.push(Piece::Clause(Verb::Was.with(words([&summoned.rest, "this turn"]))));
                }
                (Test::Battling(_), _) if tests.contains(&Test::Attacking) || tests.contains(&Test::Attacked) => {}
                (Test::Attacking, Some(foe)) => {
                    pieces.push(Piece::Clause(Verb::Be.with(format!("attacking {}", self.foe(foe)))))
                }
                (Test::Attacked, Some(foe)) => {
                    pieces.push(Piece::Clause(Verb::Be.with(format!("being attacked by {}", self.foe(foe)))));
                }
                (Test::Highest(stat, rivals) | Test::Lowest(stat, rivals), _) if are_the_rest(rivals, tests) => {
                    let end = if matches!(test, Test::Highest(..)) { "highest" } else { "lowest" };
                    pieces.push(Piece::With(format!("the {end} {}", terms::stat(*stat)), true));
                }
                _ => pieces.push(self.piece(test)),
            }
        }
        pieces.extend(arrival.map(Piece::Clause));
        pieces
    }

    /// Several tests of how a card came where it is, as one: "was destroyed and sent there from the field this turn".
    fn arrival(&mut self, tests: &[Test]) -> Option<Predicate> {
        if tests.iter().filter(|test| is_of_arrival(test)).count() < 2 {
            return None;
        }
        let (mut causes, mut before, mut summoned, mut time) = (Vec::new(), Vec::new(), None, "");
        for test in tests {
            match test {
                Test::ArrivedBy(more) => causes.extend(more),
                Test::UsedFor(monster) => summoned = Some(self.some_monster(monster).text),
                Test::Was(filter) => before.extend_from_slice(filter.tests()),
                Test::ThisTurn(Record::Arrived) => time = "this turn",
                _ => {}
            }
        }
        if summoned.is_some() && !causes.contains(&Cause::TributeSummon) && !causes.contains(&Cause::Material) {
            causes.push(Cause::Material);
        }
        let (deeds, means) = terms::causes(&causes, summoned.as_deref());
        let put = self.put_there();
        let moved = if deeds.is_empty() { words([put, &means]) } else { words([&deeds, &means, "and", put]) };
        let before = (!before.is_empty()).then(|| self.as_one_predicate(&before.into()));
        let (place, earlier) = match before {
            Some(state) if state.verb == Verb::Be && !state.negated && state.more.is_empty() => match state
                .rest
                .split_once(' ')
            {
                Some(("on" | "in", place)) if !place.contains("Position") => (format!("from {place}"), String::new()),
                _ => (String::new(), format!("while {}", state.rest)),
            },
            Some(other) => (String::new(), format!("after it {}", other.in_the_past().agreeing(false))),
            None => Default::default(),
        };
        Some(Verb::Was.with(words([&moved, &place, time, &earlier])))
    }

    pub fn piece(&mut self, test: &Test) -> Piece {
        let adjective = |rank, text: &str| Piece::Adjective(rank, text.to_owned());
        let head = |exactness, text: &str| Piece::Head(exactness, text.to_owned());
        let is = |rest: String| Piece::Clause(Verb::Be.with(rest));
        let was = |rest: String| Piece::Clause(Verb::Was.with(rest));
        match test {
            Test::Deck => Piece::Place(Area::Deck),
            Test::Hand => Piece::Place(Area::Hand),
            Test::Extra => Piece::Place(Area::Extra),
            Test::Graveyard => Piece::Place(Area::Graveyard),
            Test::Banished => Piece::Place(Area::Banished),
            Test::Field => Piece::Place(Area::Field),
            Test::MonsterZone => Piece::Place(Area::MonsterZone),
            Test::SpellZone => Piece::Place(Area::SpellZone),
            Test::FieldZone => Piece::Place(Area::FieldZone),
            Test::Yours => Piece::Side(Who::You),
            Test::Theirs => Piece::Side(Who::Opponent),
            Test::OwnedBy(who) => is(format!("owned by {}", self.either(*who))),
            Test::This => Piece::Among(Cards::This),
            Test::Other => Piece::Other,
            Test::Is(cards) => Piece::Among((**cards).clone()),
            Test::Monster => head(0, "monster"),
            Test::Spell => head(1, "Spell"),
            Test::Trap => head(1, "Trap"),
            Test::SpellOrTrap => head(0, "Spell/Trap"),
            Test::MonsterCard => head(1, "Monster Card"),
            Test::Frame(Frame::Token) => head(2, "Token"),
            Test::Frame(frame) => head(2, &format!("{frame} Monster")),
            Test::Trait(Trait::Tuner) => head(1, "Tuner"),
            Test::Trait(other) => adjective(Rank::Trait, &other.to_string()),
            Test::SpellKind(kind) => head(2, &format!("{kind} Spell")),
            Test::TrapKind(kind) => head(2, &format!("{kind} Trap")),
            Test::Named(name) => head(3, &quoted(name)),
            Test::Family(name) => adjective(Rank::Family, &quoted(name)),
            Test::SameNameAs(cards) => Piece::With(self.cards(cards).owning("name"), false),
            Test::DeclaredName => Piece::With("the declared name".to_owned(), false),
            Test::Attribute(attribute) => adjective(Rank::Attribute, &attribute.to_string()),
            Test::Type(monster_type) => adjective(Rank::Type, &monster_type.to_string()),
            Test::DeclaredType => Piece::With("the declared Type".to_owned(), true),
            Test::OriginalTypeOf(cards) => Piece::With(format!("the original Type of {}", self.any_of(cards)), true),
            Test::Level(bound) => self.level(bound),
            Test::Atk(Bound::AtLeast(Value::Number(0))) => Piece::With("an ATK other than ?".to_owned(), true),
            Test::Atk(bound) => Piece::With(self.bounded(Stat::Atk, bound), true),
            Test::Def(bound) => Piece::With(self.bounded(Stat::Def, bound), true),
            Test::Highest(stat, among) => self.extreme("highest", *stat, among),
            Test::Lowest(stat, among) => self.extreme("lowest", *stat, among),
            Test::FaceUp => adjective(Rank::Face, "face-up"),
            Test::FaceDown => adjective(Rank::Face, "face-down"),
            Test::InAttack => adjective(Rank::Position, "Attack Position"),
            Test::InDefense => adjective(Rank::Position, "Defense Position"),
            Test::HasCounter(name) => Piece::With(a(&super::value::counter(name)), false),
            Test::Negated => is("negated".to_owned()),
            Test::CanBe(prospect) => Piece::Clause(Verb::Can.with(prospect_of(prospect))),
            Test::ArrivedWithThis => Piece::Clause(Verb::Did("arrived", "arrive").with("with this card")),
            Test::AlreadyOnField => was("already on the field".to_owned()),
            Test::SummonedItsOwnWay => was("Normal Summoned that way".to_owned()),
            Test::ListedOn(cards) => is(format!("named as material on {}", self.cards(cards))),
            Test::EquippedTo(cards) => is(format!("equipped to {}", self.any_of(cards))),
            Test::Targetable => Piece::Clause(Verb::Can.with("be targeted")),
            Test::CanTakeUnion => Piece::Clause(Verb::Can.with("take a Union monster")),
            Test::AimedOnlyAt(filter) => is(format!("equipped or bound only to {}", self.some(filter, Reach::Field))),
            Test::Attacking => adjective(Rank::Battle, "attacking"),
            Test::AttackingDirectly => is("attacking directly".to_owned()),
            Test::Attacked => is("being attacked".to_owned()),
            Test::Battling(foe) => is(words(["battling", &self.foe(foe)])),
            Test::BattledWith(cards) => {
                Piece::Clause(Verb::Did("battled", "battle").with(format!("{} this turn", self.named(cards))))
            }
            Test::ThisTurn(record) => Piece::Clause(this_turn(*record)),
            Test::WasFlipped => was("flipped face-up".to_owned()),
            Test::Summoned(kinds) => was(terms::summon(kinds, "Summoned")),
            Test::SummonedBy(who) => was(format!("Summoned by {}", self.either(*who))),
            Test::SummonedWith(filter) => was(format!("Special Summoned {}", self.by_effect_of(filter))),
            Test::UsedFor(filter) => was(format!("used to Summon {}", self.some(filter, Reach::Anywhere))),
            Test::ArrivedBy(causes) => {
                let (deeds, means) = terms::causes(causes, None);
                was(words([if deeds.is_empty() { "put there" } else { &deeds }, &means]))
            }
            Test::Was(filter) => Piece::Clause(self.formerly(filter)),
            Test::ListsMaterial(name) => {
                Piece::Clause(Verb::Does("list").with(format!("{} monster as material", a(&quoted(name)))))
            }
            Test::MaterialsAmong(filter) => {
                let among = self.noun(filter, Reach::Search).plural();
                Piece::Clause(Verb::Does("have").with(format!("its Fusion Materials among the {among}")))
            }
            Test::Such(condition) => self.such(condition),
            Test::Any(tests) => self.any(tests),
            Test::All(tests) => Piece::Clause(self.as_one_predicate(&tests.clone().into())),
            Test::Not(test) => self.opposite(test),
        }
    }

    /// The monster on the other side of a battle, or nothing if any will do.
    pub fn foe(&mut self, filter: &Filter) -> String {
        if filter.is_empty() { "a monster".to_owned() } else { self.some_monster(filter).text }
    }

    /// What a card was just before its latest move.
    fn formerly(&mut self, filter: &Filter) -> Predicate {
        let areas: Vec<_> = filter.tests().iter().filter_map(Test::area).collect();
        if !areas.is_empty() && filter.tests().iter().any(is_of_arrival) {
            let earlier = self.as_one_predicate(&without(filter, |test| test.area().is_some())).in_the_past();
            return Verb::Did("came", "come").with(format!(
                "from {} after it {}",
                terms::the(&areas),
                earlier.agreeing(false)
            ));
        }
        let mut state = self.as_one_predicate(filter);
        if state.verb == Verb::Be && !areas.is_empty() {
            state.rest = format!("last {}", state.rest);
        }
        state.in_the_past()
    }

    fn put_there(&self) -> &'static str {
        if self.this_is_banished { "banished" } else { "put there" }
    }

    fn level(&mut self, bound: &Bound) -> Piece {
        let text = match bound {
            Bound::Exactly(Value::Number(level)) => format!("Level {level}"),
            Bound::AtLeast(Value::Number(level)) => format!("Level {level} or higher"),
            Bound::AtMost(Value::Number(level)) => format!("Level {level} or lower"),
            Bound::Above(Value::Number(level)) => format!("Level {} or higher", level.saturating_add(1)),
            Bound::Below(Value::Number(level)) => format!("Level {} or lower", level.saturating_sub(1)),
            Bound::Exactly(_) | Bound::AtLeast(_) | Bound::AtMost(_) | Bound::Above(_) | Bound::Below(_) => {
                return Piece::With(format!("a Level {}", self.comparison(bound)), true);
            }
        };
        Piece::Adjective(Rank::Level, text)
    }

    fn extreme(&mut self, end: &str, stat: Stat, among: &Filter) -> Piece {
        let among = self.noun(among, Reach::Search).plural();
        Piece::Clause(Verb::Does("have").with(format!("the {end} {} of the {among}", terms::stat(stat))))
    }

    fn any(&mut self, tests: &[Test]) -> Piece {
        if tests.len() == 2 && tests.contains(&Test::Attacking) && tests.contains(&Test::Attacked) {
            return Piece::Adjective(Rank::Battle, "battling".to_owned());
        }
        if let [Test::Atk(bound), Test::Def(_)] = tests
            && is_on_both_stats(bound, tests)
        {
            return Piece::With(format!("{} or DEF", self.bounded(Stat::Atk, bound)), true);
        }
        if let Some(names) = names_as_one(tests) {
            return Piece::Head(3, names);
        }
        let left_out: Vec<_> =
            Attribute::ALL.into_iter().filter(|&one| !tests.contains(&Test::Attribute(one))).collect();
        if let [attribute] = left_out[..]
            && tests.len() + 1 == Attribute::ALL.len()
        {
            return Piece::With(format!("an Attribute other than {attribute}"), true);
        }
        let pieces: Vec<_> = tests.iter().map(|test| self.piece(test)).collect();
        let alike = |text: &dyn Fn(&Piece) -> Option<String>| pieces.iter().map(text).collect::<Option<Vec<_>>>();
        if let Some(Piece::Adjective(rank, _)) = pieces.first()
            && let Some(texts) = alike(&|piece| match piece {
                Piece::Adjective(other, text) if other == rank => Some(text.clone()),
                _ => None,
            })
        {
            return Piece::Adjective(*rank, list(texts, "or"));
        }
        if let Some(texts) = alike(&|piece| if let Piece::Head(_, text) = piece { Some(text.clone()) } else { None }) {
            return Piece::Head(2, list(texts, "or"));
        }
        let alternatives = tests.iter().map(|test| self.noun(&vec![test.clone()].into(), Reach::Anywhere));
        let alternatives: Vec<_> = alternatives.collect();
        if tests.iter().any(|test| matches!(test, Test::All(_)))
            && alternatives.iter().all(|noun| noun.head != "card" && noun.among.is_none())
        {
            let alternatives = list(alternatives.iter().map(Noun::indefinite), "or");
            return Piece::Clause(Verb::Be.with(format!("either {alternatives}")));
        }
        let predicates = pieces.into_iter().map(|piece| self.predicate(piece)).collect();
        Piece::Clause(Predicate::join(predicates, true))
    }

    fn opposite(&mut self, test: &Test) -> Piece {
        match (test, self.piece(test)) {
            (Test::This, _) => Piece::Other,
            (Test::Trait(_), Piece::Head(_, text) | Piece::Adjective(_, text))
            | (Test::Attribute(_) | Test::Type(_), Piece::Adjective(_, text)) => {
                Piece::Adjective(Rank::Non, format!("non-{text}"))
            }
            (Test::Family(name), _) => Piece::Adjective(Rank::NonCard, format!("non-{}", quoted(name))),
            (Test::Monster | Test::Spell | Test::Trap, Piece::Head(_, text)) => {
                Piece::Adjective(Rank::NonCard, format!("non-{text}"))
            }
            (Test::Frame(frame), _) => Piece::Adjective(Rank::Non, format!("non-{frame}")),
            (_, Piece::Head(_, text)) if text.ends_with('"') => Piece::Except(text),
            (_, Piece::Among(cards)) => Piece::Except(self.named(&cards).text),
            (_, piece) => Piece::Clause(self.predicate(piece).not()),
        }
    }

    /// The piece as something said of a card: "is DARK", "has 1500 or less ATK".
    pub fn predicate(&mut self, piece: Piece) -> Predicate {
        match piece {
            Piece::Place(Area::Banished) => Verb::Be.with("banished"),
            Piece::Place(area) => Verb::Be.with(terms::located(&[area], terms::the)),
            Piece::Side(who) => Verb::Be.with(self.belonging(who)),
            Piece::Among(cards) => {
                let cards = self.named(&cards);
                Verb::Be.with(words([if cards.many { "among" } else { "" }, &cards.text]))
            }
            Piece::Other => Verb::Be.with("this card").not(),
            Piece::Adjective(Rank::Face | Rank::Battle | Rank::Level | Rank::Attribute, text) => Verb::Be.with(text),
            Piece::Adjective(Rank::Position, text) => Verb::Be.with(format!("in {text}")),
            Piece::Adjective(Rank::NonCard | Rank::Family, text) => Verb::Be.with(a(&format!("{text} card"))),
            Piece::Adjective(Rank::Non | Rank::Type | Rank::Trait, text) => {
                Verb::Be.with(a(&format!("{text} monster")))
            }
            Piece::Head(_, text) if text.ends_with('"') => Verb::Be.with(text),
            Piece::Head(_, text) => Verb::Be.with(a(&text)),
            Piece::With(text, _) => Verb::Does("have").with(text),
            Piece::Except(text) if text.starts_with("those ") => Verb::Be.with(format!("among {text}")).not(),
            Piece::Except(text) => Verb::Be.with(text).not(),
            Piece::Proviso(text) => Verb::Be.with(format!("a card {text}")),
            Piece::Clause(predicate) => predicate,
        }
    }

    /// "yours", "your opponent's".
    pub fn belonging(&self, who: Who) -> String {
        let whose = self.whose(who);
        if whose.ends_with('s') { whose } else { format!("{whose}s") }
    }
}

/// Whether the tests hold both ATK and DEF to this plain number.
fn is_on_both_stats(bound: &Bound, tests: &[Test]) -> bool {
    matches!(bound.limit(), Value::Number(_))
        && tests.contains(&Test::Atk(bound.clone()))
        && tests.contains(&Test::Def(bound.clone()))
}

/// `"The Red/Green/Blue Moth"`, for three or more names that differ in one word.
fn names_as_one(tests: &[Test]) -> Option<String> {
    let names = tests.iter().map(|test| match test {
        Test::Named(name) if !name.as_str().contains('/') => Some(name.as_str().split(' ').collect::<Vec<_>>()),
        _ => None,
    });
    let names: Vec<_> = names.collect::<Option<_>>()?;
    let [first, second, _, ..] = &names[..] else { return None };
    let at = first.iter().zip(second).position(|(a, b)| a != b).filter(|_| first.len() > 1)?;
    let (before, after) = (&first[..at], &first[at + 1..]);
    let fits = |name: &Vec<&str>| name.len() == first.len() && name.starts_with(before) && name.ends_with(after);
    names.iter().all(fits).then(|| {
        let choices = joined(names.iter().map(|name| name[at]), "/");
        format!("\"{}\"", words([words(before), choices, words(after)]))
    })
}

fn prospect_of(prospect: &Prospect) -> String {
    match prospect {
        Prospect::NormalSummoned => "be Normal Summoned/Set",
        Prospect::SpecialSummoned => "be Special Summoned",
        Prospect::FusionSummoned => "be Fusion Summoned",
        Prospect::AddedToHand => "be added to the hand",
        Prospect::Destroyed => "be destroyed",
        Prospect::Affected => "be affected",
        Prospect::GivenCounter(name) => return format!("hold {}", a(&super::value::counter(name))),
    }
    .to_owned()
}

/// The ATK of a monster that fails the bound.
fn unknown_or_outside(bound: &Bound) -> Option<String> {
    match bound {
        Bound::AtLeast(Value::Number(0)) => Some("? ATK".to_owned()),
        Bound::Above(Value::Number(most)) => Some(format!("{most} or less (or ?) ATK")),
        _ => None,
    }
}

fn this_turn(record: Record) -> Predicate {
    match record {
        Record::Arrived => Verb::Was.with("put there this turn"),
        Record::Summoned => Verb::Was.with("Summoned this turn"),
        Record::Flipped => Verb::Was.with("flipped face-up this turn"),
        Record::FlippedByAttack => Verb::Was.with("flipped by an attack this turn"),
        Record::DeclaredAttack => Verb::Did("declared", "declare").with("an attack this turn"),
        Record::Attacked => Verb::Did("attacked", "attack").with("this turn"),
        Record::Battled => Verb::Did("battled", "battle").with("this turn"),
        Record::DestroyedAMonsterByBattle => Verb::Did("destroyed", "destroy").with("a monster by battle this turn"),
        Record::DestroyedByBattle => Verb::Was.with("destroyed by battle"),
        Record::ChangedPositionManually => Verb::Did("had", "have").with("its position changed manually this turn"),
    }
}

fn is_of_summon(test: &Test) -> bool {
    matches!(test, Test::Summoned(_) | Test::SummonedBy(_) | Test::SummonedWith(_))
}

fn is_of_arrival(test: &Test) -> bool {
    matches!(test, Test::ArrivedBy(_) | Test::UsedFor(_) | Test::Was(_) | Test::ThisTurn(Record::Arrived))
}

/// Whether the filter is all the tests but the one that holds it. Only face-up cards are compared in any case.
fn are_the_rest(filter: &Filter, tests: &[Test]) -> bool {
    let count = |tests: &[Test]| tests.iter().filter(|test| **test != Test::FaceUp).count();
    count(filter.tests()) + 1 == count(tests) && filter.tests().iter().all(|test| tests.contains(test))
}
