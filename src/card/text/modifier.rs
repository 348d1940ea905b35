//! What modifiers say of a card: "gains 500 ATK and cannot be destroyed by battle".

use super::english::{Phrase, Predicate, Verb, a, counted, list, numbered, quoted, words};
use super::noun::Reach;
use super::terms;
use super::value::{counter, formula, loss, scaled};
use super::writer::Writer;
use crate::card::{Cards, Deed, Filter, Formula, Modifier, Value, Who};

/// What a modifier says.
enum Saying {
    /// Of the card: "cannot attack".
    Does(Predicate),
    /// Of something that the card has: its "ATK" "becomes 0".
    Its(Phrase, Predicate),
    /// Of something else, with the card named between the two parts.
    Around(String, String),
}

impl Saying {
    fn forbidden(&self) -> Option<&str> {
        match self {
            Self::Does(Predicate { verb: Verb::Can, negated: true, rest, .. }) => Some(rest),
            Self::Does(_) | Self::Its(..) | Self::Around(..) => None,
        }
    }
}

/// "cannot attack or be Tributed", "cannot be attacked or Tributed".
fn all_forbidden(sayings: &[Saying]) -> Predicate {
    let deeds: Vec<_> = sayings.iter().filter_map(Saying::forbidden).collect();
    let deeds = deeds.join("\n").replace("Fusion Material\nbe used as Synchro", "Fusion or Synchro");
    let deeds: Vec<_> = deeds.lines().collect();
    let passive: Option<Vec<_>> = deeds.iter().map(|deed| deed.strip_prefix("be ")).collect();
    Verb::Can.with(passive.map_or_else(|| list(&deeds, "or"), |deeds| format!("be {}", list(deeds, "or")))).not()
}

fn cannot(rest: impl Into<String>) -> Saying {
    Saying::Does(Verb::Can.with(rest).not())
}

impl Writer {
    /// Everything that the modifiers say of the subject, which is named once.
    pub fn modifiers(&mut self, subject: &Phrase, modifiers: &[Modifier]) -> String {
        let pronoun = Phrase::pronoun(subject.many);
        let outer = self.itself.replace(pronoun.clone());
        let mut parts: Vec<String> = Vec::new();
        let mut sayings: Vec<Saying> = Vec::new();
        let mut rest = modifiers;
        while let [modifier, tail @ ..] = rest {
            let paired = tail.first().and_then(|next| self.pair(modifier, next, subject));
            rest = if paired.is_some() { &tail[1..] } else { tail };
            sayings.push(paired.unwrap_or_else(|| self.modifier(modifier, subject)));
        }
        let mut subject_stands = false;
        for group in sayings.chunk_by(|a, b| a.forbidden().and(b.forbidden()).is_some()) {
            let named = if parts.is_empty() { subject } else { &pronoun };
            parts.push(match &group[0] {
                Saying::Does(predicate) => {
                    let predicate = if group.len() > 1 { all_forbidden(group) } else { predicate.clone() };
                    if subject_stands { predicate.agreeing(subject.many) } else { named.does(&predicate) }
                }
                Saying::Its(thing, predicate) => Phrase::new(named.owning(&thing.text), thing.many).does(predicate),
                Saying::Around(before, after) => words([before, &named.text, after]),
            });
            subject_stands = matches!(group[0], Saying::Does(_));
        }
        self.itself = outer;
        list(parts, "and")
    }

    /// One saying for two modifiers that go together, such as the same change to ATK and to DEF.
    fn pair(&mut self, first: &Modifier, second: &Modifier, subject: &Phrase) -> Option<Saying> {
        let its = |things: &str, predicate| Some(Saying::Its(Phrase::new(things, true), predicate));
        match (first, second) {
            (Modifier::Negated, Modifier::StaysNegated) => {
                its("effects", Verb::Be.with("negated, even in the Graveyard"))
            }
            (Modifier::Negated, Modifier::SelfDestructs) => {
                let negated = Verb::Does("have").with(Phrase::pronoun(subject.many).owning("effects negated"));
                Some(Saying::Does(Predicate::join(vec![negated, Verb::Be.with("destroyed")], false)))
            }
            (Modifier::NoSpecialSummonFrom(one), Modifier::NoSpecialSummonFrom(other)) => {
                Some(cannot(format!("be Special Summoned from {}", terms::the(&[*one, *other]))))
            }
            (Modifier::StatsOf(cards), Modifier::FactsOf(same)) if cards == same => its(
                "ATK, DEF, Type, Attribute and Level",
                Verb::Be.with(format!("always those of {}", self.named(cards))),
            ),
            (Modifier::OriginalAtk(atk), Modifier::OriginalDef(def)) if atk == def => {
                Some(self.becomes(Phrase::new("original ATK and DEF", true), atk))
            }
            (Modifier::OriginalAtk(Value::Number(atk)), Modifier::OriginalDef(Value::Number(def))) => {
                its("original ATK and DEF", Verb::Does("become").with(format!("{atk} and {def}")))
            }
            (Modifier::Atk(atk), Modifier::Def(def)) if atk == def => Some(self.gains(atk, "ATK and DEF")),
            (Modifier::SetAtk(atk), Modifier::SetDef(def))
                if let (Some(Formula::OriginalAtk(model)), Some(Formula::OriginalDef(same))) =
                    (formula(atk), formula(def))
                    && model == same =>
            {
                let stats = format!("equal to {}", self.cards(model).owning("original ATK and DEF"));
                Some(Saying::Its(Phrase::new("ATK and DEF", true), Verb::Does("become").with(stats)))
            }
            (Modifier::SetAtk(atk), Modifier::SetDef(def))
                if atk == def || scaling(atk).is_some_and(|how| scaling(def) == Some(how)) =>
            {
                Some(self.becomes(Phrase::new("ATK and DEF", true), atk))
            }
            _ => None,
        }
    }

    fn gains(&mut self, value: &Value, unit: &str) -> Saying {
        Saying::Does(match loss(value) {
            Some(size) => Verb::Does("lose").with(self.amount(&size, unit)),
            None => Verb::Does("gain").with(self.amount(value, unit)),
        })
    }

    fn becomes(&mut self, stat: Phrase, value: &Value) -> Saying {
        let own = stat.text.starts_with("ATK") || stat.text == "DEF";
        Saying::Its(
            stat,
            match scaling(value).filter(|_| own) {
                Some(how) => Verb::Be.with(how),
                None if formula(value).is_some() && scaled(value).is_none() => {
                    Verb::Does("become").with(format!("equal to {}", self.value(value)))
                }
                None => Verb::Does("become").with(self.value(value)),
            },
        )
    }

    /// "Spell effects", "the effects of Level 6 or lower monsters".
    fn effects_of(&mut self, filter: &Filter) -> String {
        let noun = self.noun(filter, Reach::Anywhere);
        match noun.side {
            _ if noun.singular() == noun.head && !noun.is_proper() => format!("{} effects", noun.head),
            Some(who) if noun.is_any_card() && noun.areas.is_empty() => format!("{} card effects", self.whose(who)),
            _ => format!("the effects of {}", noun.text(true)),
        }
    }

    fn modifier(&mut self, modifier: &Modifier, subject: &Phrase) -> Saying {
        let many = subject.many;
        let does = |verb, rest: &str| Saying::Does(Verb::Does(verb).with(rest));
        let is = |rest: &str| Saying::Does(Verb::Be.with(rest));
        let can = |rest: &str| Saying::Does(Verb::Can.with(rest));
        let turns = |thing: &str, to: String| Saying::Its(Phrase::one(thing), Verb::Does("become").with(to));
        let pronoun = Phrase::pronoun(many);
        match modifier {
            Modifier::Negated => Saying::Its(Phrase::new("effects", true), Verb::Be.with("negated")),
            Modifier::StaysNegated => does("stay", "negated in the Graveyard"),
            Modifier::Unaffected(filter) => is(&format!("unaffected by {}", self.effects_of(filter))),
            Modifier::Name(name) => turns("name", quoted(name)),
            Modifier::NameOf(cards) => does("take", &self.named(cards).owning("name")),
            Modifier::EffectsOf(cards) => does("gain", &self.named(cards).owning("effects")),
            Modifier::Awakened => does("have", &pronoun.owning("Gemini effects")),
            Modifier::AlsoAttribute(attribute) => is(&format!("also {attribute}")),
            Modifier::SetAttribute(attribute) => turns("Attribute", attribute.to_string()),
            Modifier::SetType(monster_type) => turns("Type", monster_type.to_string()),
            Modifier::Level(value) => {
                let (verb, size) = loss(value).map_or(("rise", value.clone()), |size| ("fall", size));
                Saying::Its(Phrase::one("Level"), Verb::Does(verb).with(format!("by {}", self.value(&size))))
            }
            Modifier::SetLevel(value) => self.becomes(Phrase::one("Level"), value),
            Modifier::Atk(value) => self.gains(value, "ATK"),
            Modifier::Def(value) => self.gains(value, "DEF"),
            Modifier::SetAtk(value) => self.becomes(Phrase::one("ATK"), value),
            Modifier::SetDef(value) => self.becomes(Phrase::one("DEF"), value),
            Modifier::OriginalAtk(value) => self.becomes(Phrase::one("original ATK"), value),
            Modifier::OriginalDef(value) => self.becomes(Phrase::one("original DEF"), value),
            Modifier::StatsOf(cards) => Saying::Its(
                Phrase::new("ATK and DEF", true),
                Verb::Be.with(format!("always those of {}", self.named(cards))),
            ),
            Modifier::FactsOf(cards) => Saying::Its(
                Phrase::new("Type, Attribute and Level", true),
                Verb::Be.with(format!("always those of {}", self.named(cards))),
            ),
            Modifier::Cannot(deed) => cannot(forbidden(*deed)),
            Modifier::Untargetable(filter) => cannot(format!("be targeted by {}", self.effects_of(filter))),
            Modifier::SurvivesBattle(filter) if filter.is_empty() => cannot("be destroyed by battle"),
            Modifier::SurvivesBattle(filter) => cannot(format!("be destroyed by battle with {}", self.foe(filter))),
            Modifier::SurvivesEffects(filter) => cannot(format!("be destroyed by {}", self.effects_of(filter))),
            Modifier::Piercing => does("deal", "piercing battle damage"),
            Modifier::AttacksDirectly => can("attack directly"),
            Modifier::ExtraAttacks(count) => can(&self.attacks_of(count, "extra attack", "")),
            Modifier::MonsterAttacks(count) => can(&self.attacks_of(count, "attack", "on monsters")),
            Modifier::AttacksAll => can("attack each opposing monster once"),
            Modifier::MustAttack => Saying::Does(Verb::Must.with("attack if able")),
            Modifier::AttacksFirst => {
                Saying::Does(Verb::Must.with("finish attacking before monsters without this effect can attack"))
            }
            // The player is named from the side of the card that battles, which may be either's.
            Modifier::NoBattleDamageTo(who @ (Who::You | Who::Opponent))
                if self.topic.as_ref().is_some_and(|cards| *cards != Cards::This) =>
            {
                let player = if *who == Who::You { "controller" } else { "controller's opponent" };
                let spared = Verb::Does("take").with(format!("no damage from {}", pronoun.owning("battles")));
                Saying::Its(Phrase::one(player), spared)
            }
            Modifier::NoBattleDamageTo(who) => {
                let player = if *who == Who::Both { Phrase::one("neither player") } else { self.player(*who) };
                let damage = if *who == Who::Both { "damage" } else { "no damage" };
                Saying::Around(
                    player.does(&Verb::Does("take").with(format!("{damage} from battles involving"))),
                    String::new(),
                )
            }
            Modifier::HeldIn(position) => {
                let position = terms::position(*position).trim_start_matches("face-up ");
                is(&words([
                    "turned to and kept in",
                    position,
                    if subject.text.contains("face-up") { "" } else { "while face-up" },
                ]))
            }
            Modifier::ControlledBy(Who::Owner) => {
                is(&format!("controlled by {}", pronoun.owning(&numbered("owner", many))))
            }
            Modifier::ControlledBy(who) => {
                Saying::Around(self.player(*who).does(&Verb::Does("control").with("")), String::new())
            }
            Modifier::SelfDestructs => is("destroyed"),
            Modifier::BanishedOnLeaving => {
                is(&format!("banished if {}", pronoun.does(&Verb::Would.with("leave the field"))))
            }
            Modifier::ToDeckTopInstead => does("go", "from the field to the top of the Deck instead of the Graveyard"),
            Modifier::UsableInGraveyard => Saying::Its(
                Phrase::one("effect"),
                Verb::Can.with("be activated once from the Graveyard, with no cost or condition,"),
            ),
            // No duel comes near so many.
            Modifier::HoldsCounters(name, 100..) => can(&format!("hold {}", numbered(&counter(name), true))),
            Modifier::HoldsCounters(name, 1) => can(&format!("hold 1 {}", counter(name))),
            Modifier::HoldsCounters(name, most) => can(&format!("hold up to {}", counted(*most, &counter(name)))),
            Modifier::YoursToTribute => {
                Saying::Around("you can Tribute".to_owned(), format!("as if you controlled {pronoun}"))
            }
            Modifier::TwoTributesFor(filter) => can(&format!("count as 2 Tributes for {}", self.some_monster(filter))),
            Modifier::SynchroOnlyFor(filter) => {
                can(&format!("be Synchro Material only for {}", self.some_monster(filter)))
            }
            Modifier::SynchroOnlyWith(filter) => can(&format!(
                "be Synchro Material only alongside {}",
                self.noun(filter, Reach::Field).of_monsters().plural()
            )),
            Modifier::StandsInFor(name) => can(&format!("stand in for {} monster as material", a(&quoted(name)))),
            Modifier::FusionSubstitute => can("stand in for 1 named Fusion Material, if the others are as listed"),
            Modifier::NoSubstitutes => cannot("be Fusion Summoned with substitutes"),
            Modifier::InFamily(name) => is(&format!("always {} card", a(&quoted(name)))),
            Modifier::Unique(Who::Both) | Modifier::UniqueUnlessNegated(Who::Both) => {
                Saying::Around("only 1 copy of".to_owned(), "can be face-up on the field".to_owned())
            }
            Modifier::Unique(_) | Modifier::UniqueUnlessNegated(_) => {
                Saying::Around("you can control only 1 face-up copy of".to_owned(), String::new())
            }
            Modifier::NeedsFreeZones(count) => {
                can(&format!("be Summoned face-up only if that leaves {}", counted(*count, "free Monster Zone")))
            }
            Modifier::OwnSummonOnly => can(&format!("be Special Summoned only {}", self.own_summon())),
            Modifier::OwnSummonFirst => {
                Saying::Does(Verb::Must.with(format!("first be Special Summoned {}", self.own_summon())))
            }
            Modifier::SummonedOnlyWith(filter) => {
                can(&format!("be Special Summoned only {}", self.by_effect_of(filter)))
            }
            Modifier::FirstSummonedWith(filter) => {
                Saying::Does(Verb::Must.with(format!("first be Special Summoned {}", self.by_effect_of(filter))))
            }
            Modifier::NoSpecialSummonFrom(area) => cannot(format!("be Special Summoned from {}", terms::the(&[*area]))),
            Modifier::EquipsOnly(filter) => can(&format!("be equipped only to {}", self.some_monster(filter))),
            Modifier::StaysOnField => does("stay", "on the field after it resolves"),
        }
    }

    /// "make 1 extra attack per Battle Phase for each …".
    fn attacks_of(&mut self, count: &Value, noun: &str, victims: &str) -> String {
        let attacks = self.so_many_of(count, noun);
        let (attacks, measure) = attacks.split_at(attacks.find(" for each ").unwrap_or(attacks.len()));
        words(["make", attacks, victims, "per Battle Phase", measure.trim_start()])
    }

    fn own_summon(&self) -> String {
        self.frame_summon.map_or_else(|| "by its own procedure".to_owned(), |frame| format!("by {frame} Summon"))
    }
}

/// "halved" or "doubled", if the value is that of the card's own ATK or DEF.
pub(super) fn scaling(value: &Value) -> Option<&'static str> {
    let own = |value: &Value| matches!(formula(value), Some(Formula::Atk(Cards::Itself) | Formula::Def(Cards::Itself)));
    match (formula(value)?, scaled(value)) {
        (Formula::Half(whole), _) if own(whole) => Some("halved"),
        (_, Some((2, whole))) if own(whole) => Some("doubled"),
        _ => None,
    }
}

fn forbidden(deed: Deed) -> &'static str {
    match deed {
        Deed::Attack => "attack",
        Deed::DeclareAttack => "declare an attack",
        Deed::AttackDirectly => "attack directly",
        Deed::BeNormalSummonedFaceUp => "be Normal Summoned face-up",
        Deed::BeSet => "be Set",
        Deed::BeActivated => "be activated",
        Deed::ReturnToDeck => "be returned to the Deck",
        Deed::BeAttacked => "be attacked",
        Deed::ChangePosition => "change battle position manually",
        Deed::ChangeControl => "change control",
        Deed::BeDestroyedByEffect => "be destroyed by card effects",
        Deed::BeTributed => "be Tributed",
        Deed::BeTributedForSummon => "be Tributed for a Tribute Summon",
        Deed::BeSynchroMaterial => "be used as Synchro Material",
        Deed::BeFusionMaterial => "be used as Fusion Material",
        Deed::BeNormalSummoned => "be Normal Summoned/Set",
        Deed::BeSpecialSummoned => "be Special Summoned",
    }
}
