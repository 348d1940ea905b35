//! What continuous and lasting effects do to cards and players.

use enumset::EnumSetType;
use serde::{Deserialize, Serialize};
use strum::EnumDiscriminants;

use super::{
    Area, Attribute, Cards, Condition, Duration, Filter, LinkTest, MonsterType, Name, Phase, Position, SummonKind,
    Value, Who,
};

/// Modifiers for some cards, and rules for some players.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grant {
    /// For `Continuous`: where the card must be. By default it is face-up on the field, and a monster card is in a
    /// Monster Zone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub from: Vec<Area>,
    #[serde(rename = "while", skip_serializing_if = "Option::is_none")]
    pub while_: Option<Condition>,
    /// `This` by default.
    pub to: Cards,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gives: Vec<Modifier>,
    /// `You` by default.
    pub player: Who,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<PlayerRule>,
    /// For `Apply`: when it ends. By default it lasts while the card stays face-up on the field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub until: Option<Duration>,
    /// For `Apply`: `to` and the values are read afresh all the time, so that later arrivals are covered. By
    /// default they are fixed on resolution.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ongoing: bool,
}

/// A change to one card. In its values `Itself` is that card.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, EnumDiscriminants)]
#[strum_discriminants(name(ModifierKind), derive(EnumSetType), enumset(no_ops, no_super_impls))]
#[strum_discriminants(doc = "A `Modifier`'s word, without its parts.")]
pub enum Modifier {
    /// Its effects are negated while it is face-up on the field.
    Negated,
    /// With `Negated`: if it goes to the Graveyard, its effects are negated there too.
    StaysNegated,
    /// By the effects of cards that pass the filter.
    Unaffected(Filter),

    Name(Name),
    NameOf(Cards),
    /// It gains the abilities printed on that card.
    EffectsOf(Cards),
    /// A Gemini monster has its effects.
    Awakened,
    AlsoAttribute(Attribute),
    SetAttribute(Attribute),
    SetType(MonsterType),
    Level(Value),
    SetLevel(Value),

    /// A gain, or with a negative number a loss.
    Atk(Value),
    Def(Value),
    SetAtk(Value),
    SetDef(Value),
    OriginalAtk(Value),
    OriginalDef(Value),
    /// Read afresh all the time: its ATK and DEF are that card's, whatever else would change them.
    StatsOf(Cards),
    /// Read afresh all the time: its Type, Attribute and Level are that card's.
    FactsOf(Cards),

    Cannot(Deed),
    /// By the effects of cards that pass the filter.
    Untargetable(Filter),
    /// It is not destroyed by battle with monsters that pass the filter.
    SurvivesBattle(Filter),
    /// It is not destroyed by the effects of cards that pass the filter.
    SurvivesEffects(Filter),
    Piercing,
    AttacksDirectly,
    ExtraAttacks(Value),
    /// It may attack monsters so many times in all.
    MonsterAttacks(Value),
    /// It may attack each opposing monster once.
    AttacksAll,
    /// Its controller cannot end the Battle Step while it can attack.
    MustAttack,
    /// While it can attack, its controller's monsters without this modifier cannot.
    AttacksFirst,
    /// That player, as its controller sees them, takes no damage from its battles.
    NoBattleDamageTo(Who),
    /// It is turned to this position whenever it is face-up in another. The newest such effect wins.
    HeldIn(Position),
    ControlledBy(Who),
    /// It is destroyed, without a chain.
    SelfDestructs,
    /// If it would leave the field, it is banished.
    BanishedOnLeaving,
    /// If it would go from the field to the Graveyard, it goes on top of the Deck. As a `Rule` that needs it face-up and
    /// not negated.
    ToDeckTopInstead,
    /// For `Apply`, on a Normal Spell in the Graveyard: its effect can be activated there once, without its cost,
    /// conditions, limit or oath.
    UsableInGraveyard,
    /// It can hold up to so many such counters, and loses them when its effects are negated.
    HoldsCounters(Name, u8),

    /// You may Tribute it as if you controlled it.
    YoursToTribute,
    /// It counts as two Tributes for a monster that passes the filter.
    TwoTributesFor(Filter),
    /// It can be Synchro Material only for a monster that passes the filter.
    SynchroOnlyFor(Filter),
    /// The other Synchro Materials must pass the filter.
    SynchroOnlyWith(Filter),
    /// As material it may replace a card named with these words.
    StandsInFor(Name),
    /// In a Fusion Summon it may replace one named material, if no other card does. Not from the Deck or banishment.
    FusionSubstitute,

    /// For `Rule`: it is Special Summoned only by its own procedure, or by the Summon that its frame names.
    OwnSummonOnly,
    /// For `Rule`: other Special Summons need such a Summon first. Extra Deck and Ritual Monsters need not say so.
    OwnSummonFirst,
    /// For `Rule`: it is Special Summoned only by the effect of a card that passes the filter.
    SummonedOnlyWith(Filter),
    /// For `Rule`: as `SummonedOnlyWith`, until it has been Summoned so.
    FirstSummonedWith(Filter),
    /// For `Rule`.
    NoSpecialSummonFrom(Area),
    /// For `Rule`: the equip is destroyed when its monster no longer passes the filter.
    EquipsOnly(Filter),
    /// For `Rule`: a Normal Spell or Trap that remains on the field.
    StaysOnField,
    /// For `Rule`: no `FusionSubstitute` may be its material.
    NoSubstitutes,
    /// For `Rule`: it passes that `Family` test, whatever its name.
    InFamily(Name),
    /// For `Rule`: its controller, or with `Both` the two players together, can have only one face-up.
    Unique(Who),
    /// For `Rule`: the same, but a copy whose effects are negated does not count.
    UniqueUnlessNegated(Who),
    /// For `Rule`: it can be Summoned face-up only if that leaves so many Monster Zones free.
    NeedsFreeZones(u8),
}

/// What `Cannot` forbids a card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, EnumSetType)]
#[enumset(no_ops, no_super_impls)]
pub enum Deed {
    /// An attack under way stops too.
    Attack,
    DeclareAttack,
    AttackDirectly,
    BeAttacked,
    /// By its controller's own move; effects still can.
    ChangePosition,
    ChangeControl,
    BeDestroyedByEffect,
    BeTributed,
    BeTributedForSummon,
    BeSynchroMaterial,
    BeFusionMaterial,
    /// Nor Set.
    BeNormalSummoned,
    /// It can still be Set.
    BeNormalSummonedFaceUp,
    BeSpecialSummoned,
    /// From the hand, as a Spell or Trap.
    BeSet,
    /// Nor can its effects.
    BeActivated,
    /// Or to the Extra Deck.
    ReturnToDeck,
}

/// What `OnlyOne` sorts monsters by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sort {
    Type,
    Attribute,
}

/// A change to what one player may do. Its filters and tests are read from the side of the card that gives it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, EnumDiscriminants)]
#[strum_discriminants(name(RuleKind), derive(EnumSetType), enumset(no_ops, no_super_impls))]
#[strum_discriminants(doc = "A `PlayerRule`'s word, without its parts.")]
pub enum PlayerRule {
    CannotAttack,
    NoBattlePhase,
    CannotActivate(Vec<LinkTest>),
    /// Their links that pass the tests resolve negated.
    EffectsNegated(Vec<LinkTest>),
    /// No kinds means any kind.
    CannotSummon(Vec<SummonKind>, #[serde(default, skip_serializing_if = "Filter::is_empty")] Filter),
    CannotSet(Filter),
    CannotBanish(Filter),
    CannotTribute,
    /// They cannot add cards from the Deck to the hand, except by drawing.
    CannotSearch,
    NoBattleDamage,
    NoEffectDamage,
    /// Effect damage raises their Life Points instead.
    EffectDamageHeals,
    /// Their opponent takes the battle damage that they would take.
    ReflectsBattleDamage,
    /// `Draw` or `Main1`.
    Skips(Phase),
    NoNormalDraw,
    HandRevealed,
    TrapsFromHand,
    /// So many of their free Monster Zones cannot be used.
    FewerZones(Value),
    /// Their face-up monsters must all share a Type, or an Attribute.
    OnlyOne(Sort),
    /// They pay so many Life Points to Normal or Special Summon such a monster from the hand.
    PaysToSummon(i32, Filter),
    /// They pay no Life Points in a Standby Phase for such cards.
    NoStandbyLp(Filter),
    /// One more Normal Summon in the turn, of a monster that passes the filter. Several do not add up.
    ExtraSummon(Filter),
    /// They may Tribute Summon such a monster with one Tribute fewer.
    OneTributeFewer(Filter),
    /// Their cards that pass the filter are banished instead of going to the Graveyard.
    BanishesInstead(Filter),
    WinsTheDuel,
}
