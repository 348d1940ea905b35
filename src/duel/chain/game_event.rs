//! Events as the rules see them: what happened at which moment, and which patterns it fits.

use crate::card::{Area, BattleTiming, Cause, Causes, Filter, Place, Position, SummonKind, When};
use crate::duel::board::{Look, Ref, Refs};
use crate::duel::select::{Memory, Scope};
use crate::duel::{Aftermath, Duel, PlayerId};

/// Things that happen together share a moment. Missing the timing is having a later one.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Moment {
    pub number: u32,
    pub about: Aftermath,
}

impl Default for Moment {
    fn default() -> Self {
        Self { number: 0, about: Aftermath::Other }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct GameEvent {
    pub what: What,
    pub card: Ref,
    pub other: Option<Ref>,
    pub moment: u32,
}

/// A `u8` is an index into the chain.
#[derive(Debug, Clone, Copy)]
pub enum What {
    Summoned(SummonKind),
    WouldBeSummoned(SummonKind),
    Flipped,
    /// From this position.
    PositionChanged(Position),
    Moved {
        from: Place,
        to: Place,
        causes: Causes,
        former_atk: i32,
    },
    Attacks,
    Attacked,
    Battles(BattleTiming),
    Damaged {
        player: PlayerId,
        amount: i32,
        causes: Causes,
    },
    WouldDraw(PlayerId),
    Activated(u8),
    WouldResolve(u8),
    Resolved(u8),
    ActivationNegated(u8),
}

/// A set of kinds of event.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct EventKinds(u16);

impl EventKinds {
    const DESTRUCTION: u16 = 1 << 13;

    pub fn of(when: &When) -> Self {
        Self(match when {
            When::Summoned(..) => 1,
            When::WouldBeSummoned(..) => 1 << 1,
            When::Flipped(_) => 1 << 2,
            When::PositionChanged(..) => 1 << 3,
            When::Moved { .. } => 1 << 4,
            When::Attacks(_) => 1 << 5,
            When::Attacked(_) => 1 << 6,
            When::Battles(..) => 1 << 7,
            When::Damaged { .. } => 1 << 8,
            When::Activated(_) => 1 << 9,
            When::WouldResolve(_) => 1 << 10,
            When::Resolved(_) => 1 << 11,
            When::ActivationNegated(..) => 1 << 12,
            When::WouldBeDestroyed(..) => Self::DESTRUCTION,
            When::WouldDraw(_) => 1 << 14,
            When::Due(..) => 0,
            When::Any(patterns) => patterns.iter().fold(0, |all, pattern| all | Self::of(pattern).0),
        })
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn covers(self, what: What) -> bool {
        let bit = match what {
            What::Summoned(_) => 0,
            What::WouldBeSummoned(_) => 1,
            What::Flipped => 2,
            What::PositionChanged(_) => 3,
            What::Moved { .. } => 4,
            What::Attacks => 5,
            What::Attacked => 6,
            What::Battles(_) => 7,
            What::Damaged { .. } => 8,
            What::Activated(_) => 9,
            What::WouldResolve(_) => 10,
            What::Resolved(_) => 11,
            What::ActivationNegated(_) => 12,
            What::WouldDraw(_) => 14,
        };
        self.0 & 1 << bit != 0
    }

    pub fn replaces_destruction(self) -> bool {
        self.0 & Self::DESTRUCTION != 0
    }
}

impl GameEvent {
    pub fn is_about_a_link(&self) -> bool {
        matches!(self.what, What::Activated(_) | What::WouldResolve(_) | What::Resolved(_) | What::ActivationNegated(_))
    }

    /// Whether an optional trigger on it may activate in the Damage Step even if it is about another card.
    pub fn belongs_to_battle(&self) -> bool {
        match self.what {
            What::Moved { causes, .. } => causes.has(Cause::Battle),
            what => matches!(what, What::Battles(_) | What::Damaged { .. }),
        }
    }

    /// Adds it to the event that an ability remembers.
    pub fn note_in(&self, memory: &mut Memory) {
        if !memory.event_cards.contains(&self.card) {
            memory.event_cards.push(self.card);
        }
        memory.event_other = self.other;
        match self.what {
            What::Damaged { amount, .. } => memory.event_amount = amount,
            What::Summoned(kind) => memory.event_summon = Some(kind),
            What::Moved { former_atk, .. } => memory.event_former_atk = Some(former_atk),
            _ => {}
        }
    }

    pub fn remembered(&self, earlier: &Memory) -> Memory {
        let mut memory = Memory { event_cards: Refs::new(), event_summon: None, ..earlier.clone() };
        self.note_in(&mut memory);
        memory
    }
}

impl Duel {
    pub(in crate::duel) fn begin_moment(&mut self, about: Aftermath) {
        self.chain.moment = Moment { number: self.next_serial(), about };
    }

    /// Records an event. Triggers notice it once the rest of its verb is done.
    pub(in crate::duel) fn happen(&mut self, what: What, card: Ref, other: Option<Ref>) {
        let event = GameEvent { what, card, other, moment: self.chain.moment.number };
        self.chain.recent.push(event);
        self.remember(event);
    }

    pub(in crate::duel) fn fits(&self, when: &When, event: &GameEvent, scope: &Scope) -> bool {
        self.fits_as(when, event, self.zones.recall(event.card), scope)
    }

    /// As `fits`, with the event's card read as `look`.
    pub(super) fn fits_as(&self, when: &When, event: &GameEvent, look: Look, scope: &Scope) -> bool {
        let subject = |filter: &Filter| self.passes(filter, look, scope);
        let other = |filter: &Filter| {
            filter.is_empty()
                || event.other.is_some_and(|other| self.describes(filter, self.zones.recall(other), scope))
        };
        let link = |tests, index: u8| {
            self.chain
                .links
                .get(usize::from(index))
                .is_some_and(|link| self.link_passes(tests, &self.facts_of(link), scope))
        };
        let among = |areas: &[Area], place| areas.is_empty() || Area::any_holds(areas, place);
        match (when, event.what) {
            (When::Any(patterns), _) => patterns.iter().any(|pattern| self.fits_as(pattern, event, look, scope)),
            (When::Summoned(filter, kinds), What::Summoned(kind))
            | (When::WouldBeSummoned(filter, kinds), What::WouldBeSummoned(kind)) => {
                kind.is_among(kinds) && subject(filter)
            }
            (When::Flipped(filter), What::Flipped)
            | (When::Attacks(filter), What::Attacks)
            | (When::Attacked(filter), What::Attacked) => subject(filter),
            (When::PositionChanged(filter, from), What::PositionChanged(before)) => {
                let flip_summoned = before == Position::FaceDown && event.other.is_none();
                (from.contains(&before) || from.is_empty() && !flip_summoned) && subject(filter)
            }
            (When::WouldDraw(who), What::WouldDraw(player)) => scope.means(*who, player),
            (When::Battles(filter, wanted), What::Battles(timing)) => *wanted == timing && subject(filter),
            (When::Moved { card, from: sources, to: goals, cause, by }, What::Moved { from, to, causes, .. }) => {
                among(sources, from)
                    && among(goals, to)
                    && causes.has_all(cause)
                    && self.passes(card, look, &scope.just_landed())
                    && other(by)
            }
            (When::Damaged { player: who, cause, by }, What::Damaged { player, causes, .. }) => {
                scope.means(*who, player) && causes.has_all(cause) && subject(by)
            }
            (When::Activated(tests), What::Activated(index))
            | (When::WouldResolve(tests), What::WouldResolve(index))
            | (When::Resolved(tests), What::Resolved(index)) => link(tests, index),
            (When::ActivationNegated(tests, by), What::ActivationNegated(index)) => link(tests, index) && other(by),
            _ => false,
        }
    }
}
