//! The card language: what a card is and what it does, as data. Nothing here knows of a duel.

mod ability;
mod definition;
mod effect;
mod entry;
mod facts;
mod filter;
mod grant;
mod home;
mod list;
pub(crate) mod load;
mod lookup;
mod name;
pub(crate) mod passcode;
mod pool;
mod sieve;
pub(crate) mod spellings;
mod terms;
mod text;
mod validate;
mod value;
mod when;
pub(crate) mod write;

pub use ability::{Ability, Action, Limit, Optional, Procedure};
pub use definition::Card;
pub use effect::{Effect, Manner, Schedule};
pub use facts::{Attribute, Frame, Kind, MonsterFacts, MonsterType, SpellKind, SpellSpeed, Trait, TrapKind};
pub use filter::{Cards, Filter, PickRule, Prospect, Record, Stat, Test};
pub use grant::{Deed, Grant, Modifier, ModifierKind, PlayerRule, RuleKind, Sort};
pub use home::{BUILT_IN, Home, Identity, SetName};
pub use list::List;
pub(crate) use lookup::{Company, Doubt};
pub use name::Name;
pub use pool::{DefId, Pool};
pub use terms::{Area, Cause, Causes, Duration, FIELD, Period, Phase, Place, Places, Position, SummonKind, Who};
pub(crate) use text::english;
pub use validate::validate;
pub use value::{Bound, Condition, Formula, Value};
pub use when::{BattleTiming, DuePhase, EventKind, LinkTest, When};

use ron::extensions::Extensions;

/// The dialect of RON that card files use: no `Some(…)`, and no doubled brackets.
pub(crate) fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME | Extensions::UNWRAP_VARIANT_NEWTYPES)
}
