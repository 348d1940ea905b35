//! Guesses what an ability needs about it, from the filters and other words that it holds.

use crate::card::{Bound, Card, Cards, Condition, Filter, Frame, Kind, Name, Phase, Test, Value};
use crate::studio::builder::{Setting, Term};

/// No more cards than this are laid out for one filter.
const MOST_CARDS: usize = 20;

/// So many cards that pass a filter.
pub struct Want {
    pub filter: Filter,
    pub count: usize,
    pub role: Role,
}

/// What the cards are for, which says where they go if their filter does not.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// On the holder's field.
    Own,
    OwnHand,
    /// On the opponent's field.
    Rival,
    RivalHand,
    /// An opposing monster that has to lose a battle.
    Foe,
    /// The holder Tributes them for the card.
    Tribute,
    /// The holder Special Summons the card by its effect.
    Summoner,
    /// A monster that needs Tributes or materials in its turn.
    Summoned,
}

/// What an ability needs besides cards.
pub struct Hints {
    /// In which the board starts.
    pub phase: Phase,
    pub is_about_a_draw: bool,
    pub works_in_the_hand: bool,
    /// The kind of counter that it reads or removes.
    pub counter: Option<Name>,
    pub others_hold_counters: bool,
}

impl Hints {
    pub fn of(ability: Option<&Term>) -> Self {
        let mut hints = Self {
            phase: Phase::Main1,
            is_about_a_draw: false,
            works_in_the_hand: false,
            counter: None,
            others_hold_counters: false,
        };
        let Some(ability) = ability else { return hints };
        ability.walk(Setting::default(), &mut |term, word, setting| match (word.name, term.at(&[0])) {
            ("Standby" | "StandbyPhase" | "DrawPhase" | "WouldDraw", _) => hints.phase = Phase::Draw,
            ("Hand", _) if setting.0 == "from" => hints.works_in_the_hand = true,
            ("Drawn" | "NormalDraw", _) => (hints.phase, hints.is_about_a_draw) = (Phase::Draw, true),
            ("RemoveCounters" | "ClearCounters" | "HasCounter" | "Counters", Some(Term::Text(kind)))
                if setting.0 != "Not" =>
            {
                let holder = term.children().last().and_then(Term::word);
                hints.counter = Some(Name::new(kind));
                hints.others_hold_counters |= holder.is_none_or(|holder| holder.name != "This");
            }
            _ => {}
        });
        hints
    }
}

pub fn wants(ability: &Term) -> Vec<Want> {
    let mut wants = Vec::new();
    gather(ability, "", None, &mut wants);
    wants
}

/// `user` is the nearest verb, event or condition above, and `needed` the count that a comparison above asks for.
fn gather(term: &Term, mut user: &'static str, mut needed: Option<usize>, wants: &mut Vec<Want>) {
    if let Some(word) = term.word() {
        let mut want = |filter: Vec<Test>, count, role| wants.push(Want { filter: filter.into(), count, role });
        let first_filter = || term.at(&[0]).and_then(Term::read::<Vec<Test>>).unwrap_or_default();
        match (word.kind, word.name) {
            ("Test", "Battling") => return want(first_filter(), 1, Role::Foe),
            ("Test", "SummonedWith") if user == "Summoned" => return want(first_filter(), 1, Role::Summoner),
            ("Test", _) | ("Condition", "Not") => return,
            ("Effect", "FusionSummon") => {
                return want(
                    [first_filter(), vec![Test::Frame(Frame::Fusion), Test::Extra]].concat(),
                    1,
                    Role::Summoned,
                );
            }
            ("Effect", "RitualSummon") => {
                return want(
                    [first_filter(), vec![Test::Frame(Frame::Ritual), Test::Hand]].concat(),
                    1,
                    Role::Summoned,
                );
            }
            ("Condition", _) => match term.read() {
                Some(Condition::Is(Cards::Materials, filter)) => {
                    return want([filter.tests(), &[Test::Monster]].concat(), 2, Role::Tribute);
                }
                Some(Condition::Compare(_, bound)) => needed = least_within(&bound),
                _ => {}
            },
            _ => {}
        }
        user = if matches!(word.kind, "Effect" | "When" | "Condition") { word.name } else { user };
        let count = needed.or_else(|| term.children().iter().find_map(Term::read)).unwrap_or(1).min(MOST_CARDS);
        let role = match user {
            "Discard" | "NormalSummon" => Role::OwnHand,
            "Summoned" | "WouldBeSummoned" => Role::RivalHand,
            "Tribute" | "Exists" | "" => Role::Own,
            "Moved" => Role::Foe,
            _ => Role::Rival,
        };
        let is_a_filter = |part: &&Term| part.at(&[0]).and_then(Term::word).is_some_and(|word| word.kind == "Test");
        for filter in term.children().iter().filter(is_a_filter).filter_map(Term::read::<Filter>) {
            // A card that is to move is laid out as it was before the move.
            let as_it_was = |test: &Test| match test {
                Test::Was(before) if user == "Moved" => before.tests().to_vec(),
                _ => vec![test.clone()],
            };
            if !filter.is_about_this() {
                want(filter.tests().iter().flat_map(as_it_was).collect(), count, role);
            }
        }
    }
    term.children().iter().for_each(|child| gather(child, user, needed, wants));
}

fn least_within(bound: &Bound) -> Option<usize> {
    match *bound {
        Bound::Exactly(Value::Number(limit)) | Bound::AtLeast(Value::Number(limit)) => limit.try_into().ok(),
        Bound::Above(Value::Number(limit)) => limit.saturating_add(1).try_into().ok(),
        _ => None,
    }
}

/// Whether what is printed on a card lets it pass a test. `None` if that depends on the duel.
pub fn passes(card: &Card, test: &Test) -> Option<bool> {
    let facts = card.monster();
    let stat = |stat: Option<i32>, bound: &Bound| stat.map_or(Some(false), |stat| is_within(stat, bound));
    Some(match test {
        Test::Monster | Test::MonsterCard | Test::MonsterZone | Test::InAttack | Test::InDefense => facts.is_some(),
        Test::Spell => matches!(card.kind, Kind::Spell(_)),
        Test::Trap => matches!(card.kind, Kind::Trap(_)),
        Test::SpellOrTrap | Test::SpellZone => facts.is_none(),
        Test::Frame(Frame::Effect) => facts.is_some() && !card.abilities.is_empty(),
        Test::Frame(frame) => card.frame() == Some(*frame),
        Test::Trait(wanted) => card.has_trait(*wanted),
        Test::SpellKind(kind) => card.kind == Kind::Spell(*kind),
        Test::TrapKind(kind) => card.kind == Kind::Trap(*kind),
        Test::Named(name) => card.name == *name,
        Test::Family(family) => card.name.contains(family),
        Test::Attribute(attribute) => facts.is_some_and(|facts| facts.attribute == *attribute),
        Test::Type(wanted) => facts.is_some_and(|facts| facts.monster_type == *wanted),
        Test::Level(bound) => stat(facts.map(|facts| facts.level.into()), bound)?,
        Test::Atk(bound) => stat(facts.and_then(|facts| facts.atk), bound)?,
        Test::Def(bound) => stat(facts.and_then(|facts| facts.def), bound)?,
        Test::Any(tests) => tests.iter().any(|test| passes(card, test) != Some(false)),
        Test::All(tests) => tests.iter().all(|test| passes(card, test) != Some(false)),
        Test::Not(test) => !passes(card, test)?,
        _ => return None,
    })
}

fn is_within(stat: i32, bound: &Bound) -> Option<bool> {
    Some(match *bound {
        Bound::Exactly(Value::Number(limit)) => stat == limit,
        Bound::AtLeast(Value::Number(limit)) => stat >= limit,
        Bound::AtMost(Value::Number(limit)) => stat <= limit,
        Bound::Above(Value::Number(limit)) => stat > limit,
        Bound::Below(Value::Number(limit)) => stat < limit,
        _ => return None,
    })
}
