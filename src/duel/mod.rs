//! The rules of a duel, as a value that can be copied.
//!
//! Begin with `drive`, which steps a duel, `chart`, which is the timing chart, and `frame`, which lists every piece of
//! work that can be suspended.

// The way in, and what comes out.
mod drive;
mod event;
mod observe;
mod prompt;
mod refusal;
mod setup;
mod start;
mod terms;
mod view;

// The rules in which eras differ.
mod ruleset;
mod switches;

// The board.
mod control;
mod index;
mod life;
mod movement;
mod piece;
mod placing;
mod position;
mod profile;
mod random;
mod table;
mod tracking;
mod zones;

// Time and priority.
mod chart;
mod due;
mod frame;
mod loop_trial;
mod loops;
mod priority;
mod turn;
mod upkeep;

// A player's moves.
mod making;
mod moves;
mod permission;
mod workable;

// Chains and triggers.
mod activation;
mod chain;
mod happening;
mod history;
mod link;
mod notice;
mod triggers;

// Summons and battle.
mod arrival;
mod attack;
mod damage;
mod materials;
mod standing;
mod summon;
mod summon_rules;

// Reading and running the card language.
mod declare;
mod destruction;
mod feasible;
mod filters;
mod interpreter;
mod naming;
mod picks;
mod recipe;
mod scope;
mod subjects;
mod values;
mod verbs;

// Continuous, lasting and delayed effects.
mod applied;
mod continuous;
mod delayed;
mod flags;
mod influence;
mod lasting;
mod layers;
mod stats;

// For bots and simulations.
mod glance;
mod imagine;
mod invariants;

use std::sync::Arc;

pub use event::{Aftermath, Event, LinkResult};
pub(crate) use glance::Glance;
pub(crate) use imagine::Unseen;
pub use prompt::{Answer, Declaration, Fate, Offer, Origin, Priority, Prompt, Purpose, Question};
pub use refusal::Refusal;
pub use ruleset::{HandLimitResponse, IgnitionPriority, LoopRule, Ruleset, TriggerOrder};
pub use setup::{Board, DeckCards, Placement, SetupError};
pub use switches::{Choices, Setting, Switch};
pub use terms::{Coin, DamageTiming, EffectId, Ending, ObjectId, Outcome, PlayerId, Seen, Spot, Stage, Timing};
pub use view::{AttackView, CardView, DueView, Influence, LinkView, StatsView, Topic, View, WaitingView};

use crate::card::{Name, Pool};
use piece::{Ref, Slot};

/// The most cards that a duel starts with, both players' together.
pub const MAX_CARDS: usize = 240;
/// A row of zones fills from the middle outwards.
pub(crate) const ZONE_ORDER: [u8; table::ROW as usize] = [2, 1, 3, 0, 4];

/// A duel, as plain data. Drive it with [`step`](Self::step), [`prompt`](Self::prompt) and [`answer`](Self::answer).
#[derive(Debug, Clone)]
pub struct Duel {
    pool: Arc<Pool>,
    rules: Arc<Ruleset>,
    random: random::Random,

    // The board.
    table: table::Table,
    /// What any card in this duel can do, so that whole searches can be skipped.
    in_duel: profile::Profile,
    lp: [i32; 2],
    decked_out: [bool; 2],
    outcome: Option<Outcome>,
    outcome_told: bool,

    // The turn.
    turn: u16,
    turn_player: PlayerId,
    stage: Stage,
    timing: Timing,
    done: [turn::Done; 2],
    /// How often each player has passed in boxes A and E since the stage began or an item resolved.
    passes: [u8; 2],
    chains_in_stage: u16,
    /// A move has been made since the stage began.
    stage_is_under_way: bool,
    /// An effect has cut the turn short, and the End Phase is next.
    skips_to_the_end: bool,
    history: Vec<history::Past>,
    keeps_ignition_priority: bool,
    summoning: Option<arrival::Summoning>,

    // Battle.
    attack: Option<attack::Attack>,
    /// An attacker and the target that an effect has it attack next.
    next_attack: Option<(Ref, Ref)>,
    /// The monster that may attack once more, if it does so next.
    attacks_in_a_row: Option<Ref>,
    /// Each attacker of this turn, with its target.
    attack_log: Vec<(ObjectId, Option<ObjectId>)>,
    /// The pairs that have reached damage calculation this turn.
    clashes: Vec<[ObjectId; 2]>,
    battle_is_over: bool,

    // Chains and triggers.
    chain: Vec<link::Link>,
    chain_number: u32,
    moment: happening::Moment,
    /// What has happened since box T, of which the first `noticed` have been shown to triggers.
    recent: Vec<happening::Happening>,
    noticed: usize,
    answering: Vec<happening::Happening>,
    /// Triggers for the next box T, and those of the present one.
    waiting: Vec<triggers::Waiting>,
    ready: Vec<triggers::Waiting>,
    /// Triggers lost since the game state was last open, and why.
    missed: Vec<(Slot, EffectId, Refusal)>,

    // What effects have left behind.
    lasting: Vec<Arc<lasting::Lasting>>,
    delayed: Vec<delayed::Delayed>,
    ties: Vec<tracking::Tie>,
    counters: Vec<tracking::Counters>,
    guises: Vec<tracking::Guise>,
    uses: Vec<tracking::Use>,
    given_names: Vec<Name>,
    /// What cards on the field chose or declared, for their continuous effects.
    notes: Vec<(ObjectId, Arc<scope::Memory>)>,
    /// For each player and `Sort`, the one Type or Attribute that they have settled on.
    settled_kinds: [[Option<u8>; 2]; 2],

    // Continuous effects, as last worked out.
    applied: Vec<applied::Applied>,
    rule_kinds: [u32; 2],
    /// How many of each player's free Monster Zones cannot be used.
    blocked_zones: [u8; 2],
    /// A card whose effect keeps undoing the reason why it applies.
    wavering: Option<Ref>,
    stale: bool,
    /// Something has changed since the last upkeep.
    unsettled: bool,

    loops: loops::LoopWatch,
    trial: loop_trial::Trial,

    // Work in hand.
    stack: Vec<frame::Frame>,
    contexts: Vec<scope::Context>,
    picked: piece::Slots,
    /// The cards that the destruction in hand is taking, which nothing can take in another card's place.
    doomed: piece::Slots,
    serial: u32,
    /// See `hurry`.
    is_hurried: bool,
    prompt: Option<Prompt>,
    prompts: u32,
    reply: Option<Answer>,
    /// The turn player's moves when the game state was last open.
    passed_up: Vec<Answer>,
    spare: Vec<Answer>,
    events: Vec<Event>,
    no_memory: scope::Memory,
}
