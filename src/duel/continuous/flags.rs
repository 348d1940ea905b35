//! One bit for each kind of modifier on a card or rule on a player, so that most questions need no search.

use crate::card::{Deed, Modifier, PlayerRule};

/// Says that a card has some modifier of a kind. The bits below these are the `Deed`s.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Flag {
    Negated = 20,
    StaysNegated,
    SurvivesEffects,
    MonsterAttacks,
    ToDeckTopInstead,
    UsableInGraveyard,
    FusionSubstitute,
    NoSubstitutes,
    InFamily,
    Unique,
    NeedsFreeZones,
    Unaffected,
    Awakened,
    Untargetable,
    SurvivesBattle,
    Piercing,
    AttacksDirectly,
    ExtraAttacks,
    AttacksAll,
    MustAttack,
    AttacksFirst,
    NoBattleDamage,
    HeldIn,
    ControlledBy,
    SelfDestructs,
    BanishedOnLeaving,
    HoldsCounters,
    YoursToTribute,
    TwoTributesFor,
    SynchroLimit,
    StandsInFor,
    OwnSummonOnly,
    OwnSummonFirst,
    SummonLimit,
    EquipsOnly,
    StaysOnField,
    UnknownAtk,
    UnknownDef,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flags(u64);

impl Flags {
    pub fn has(self, flag: Flag) -> bool {
        self.0 & 1 << flag as u8 != 0
    }

    pub fn forbid(self, deed: Deed) -> bool {
        self.0 & 1 << deed as u8 != 0
    }

    pub fn set(&mut self, flag: Flag, on: bool) {
        self.0 = self.0 & !(1 << flag as u8) | u64::from(on) << flag as u8;
    }

    pub fn add(&mut self, modifier: &Modifier) {
        let flag = match modifier {
            Modifier::Cannot(deed) => return self.0 |= 1 << *deed as u8,
            Modifier::Negated => Flag::Negated,
            Modifier::Unaffected(_) => Flag::Unaffected,
            Modifier::Awakened => Flag::Awakened,
            Modifier::Untargetable(_) => Flag::Untargetable,
            Modifier::SurvivesBattle(_) => Flag::SurvivesBattle,
            Modifier::Piercing => Flag::Piercing,
            Modifier::AttacksDirectly => Flag::AttacksDirectly,
            Modifier::ExtraAttacks(_) => Flag::ExtraAttacks,
            Modifier::AttacksAll => Flag::AttacksAll,
            Modifier::MustAttack => Flag::MustAttack,
            Modifier::AttacksFirst => Flag::AttacksFirst,
            Modifier::NoBattleDamageTo(_) => Flag::NoBattleDamage,
            Modifier::HeldIn(_) => Flag::HeldIn,
            Modifier::ControlledBy(_) => Flag::ControlledBy,
            Modifier::SelfDestructs => Flag::SelfDestructs,
            Modifier::BanishedOnLeaving => Flag::BanishedOnLeaving,
            Modifier::HoldsCounters(..) => Flag::HoldsCounters,
            Modifier::YoursToTribute => Flag::YoursToTribute,
            Modifier::TwoTributesFor(_) => Flag::TwoTributesFor,
            Modifier::SynchroOnlyFor(_) | Modifier::SynchroOnlyWith(_) => Flag::SynchroLimit,
            Modifier::StandsInFor(_) => Flag::StandsInFor,
            Modifier::OwnSummonOnly => Flag::OwnSummonOnly,
            Modifier::OwnSummonFirst => Flag::OwnSummonFirst,
            Modifier::SummonedOnlyWith(_) | Modifier::FirstSummonedWith(_) | Modifier::NoSpecialSummonFrom(_) => {
                Flag::SummonLimit
            }
            Modifier::EquipsOnly(_) => Flag::EquipsOnly,
            Modifier::StaysOnField => Flag::StaysOnField,
            Modifier::StaysNegated => Flag::StaysNegated,
            Modifier::SurvivesEffects(_) => Flag::SurvivesEffects,
            Modifier::MonsterAttacks(_) => Flag::MonsterAttacks,
            Modifier::ToDeckTopInstead => Flag::ToDeckTopInstead,
            Modifier::UsableInGraveyard => Flag::UsableInGraveyard,
            Modifier::FusionSubstitute => Flag::FusionSubstitute,
            Modifier::NoSubstitutes => Flag::NoSubstitutes,
            Modifier::InFamily(_) => Flag::InFamily,
            Modifier::Unique(_) | Modifier::UniqueUnlessNegated(_) => Flag::Unique,
            Modifier::NeedsFreeZones(_) => Flag::NeedsFreeZones,
            _ => return,
        };
        self.set(flag, true);
    }
}

/// Says that a player is under some rule of a kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RuleKind {
    CannotAttack,
    NoBattlePhase,
    CannotActivate,
    EffectsNegated,
    CannotSummon,
    CannotSet,
    CannotBanish,
    CannotTribute,
    NoBattleDamage,
    CannotSearch,
    NoEffectDamage,
    EffectDamageHeals,
    ReflectsBattleDamage,
    Skips,
    NoNormalDraw,
    HandRevealed,
    TrapsFromHand,
    FewerZones,
    OnlyOne,
    PaysToSummon,
    NoStandbyLp,
    ExtraSummon,
    OneTributeFewer,
    BanishesInstead,
    WinsTheDuel,
}

impl RuleKind {
    pub fn of(rule: &PlayerRule) -> Self {
        match rule {
            PlayerRule::CannotAttack => Self::CannotAttack,
            PlayerRule::NoBattlePhase => Self::NoBattlePhase,
            PlayerRule::CannotActivate(_) => Self::CannotActivate,
            PlayerRule::EffectsNegated(_) => Self::EffectsNegated,
            PlayerRule::CannotSummon(..) => Self::CannotSummon,
            PlayerRule::CannotSet(_) => Self::CannotSet,
            PlayerRule::CannotBanish(_) => Self::CannotBanish,
            PlayerRule::CannotTribute => Self::CannotTribute,
            PlayerRule::NoBattleDamage => Self::NoBattleDamage,
            PlayerRule::CannotSearch => Self::CannotSearch,
            PlayerRule::NoEffectDamage => Self::NoEffectDamage,
            PlayerRule::EffectDamageHeals => Self::EffectDamageHeals,
            PlayerRule::ReflectsBattleDamage => Self::ReflectsBattleDamage,
            PlayerRule::Skips(_) => Self::Skips,
            PlayerRule::NoNormalDraw => Self::NoNormalDraw,
            PlayerRule::HandRevealed => Self::HandRevealed,
            PlayerRule::TrapsFromHand => Self::TrapsFromHand,
            PlayerRule::FewerZones(_) => Self::FewerZones,
            PlayerRule::OnlyOne(_) => Self::OnlyOne,
            PlayerRule::PaysToSummon(..) => Self::PaysToSummon,
            PlayerRule::NoStandbyLp(_) => Self::NoStandbyLp,
            PlayerRule::ExtraSummon(_) => Self::ExtraSummon,
            PlayerRule::OneTributeFewer(_) => Self::OneTributeFewer,
            PlayerRule::BanishesInstead(_) => Self::BanishesInstead,
            PlayerRule::WinsTheDuel => Self::WinsTheDuel,
        }
    }

    pub fn bit(self) -> u32 {
        1 << self as u32
    }
}
