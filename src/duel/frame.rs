//! Suspended work. A duel never blocks: it keeps a stack of these, and each step carries out the top ones.

use std::sync::Arc;

use super::arrival::{Arrival, Attempt};
use super::destruction::Destruction;
use super::happening::Moment;
use super::picks::Picking;
use super::piece::{Ref, Refs, Slot};
use super::summon::Terms;
use super::{Duel, LinkResult, PlayerId, Stage};
use crate::card::{Effect, Sort, SummonKind};

#[derive(Debug, Clone)]
pub(super) enum Frame {
    // The turn.
    BeginTurn,
    Begin(Stage),
    BeforeTheDraw,
    DrawForTheTurn,
    CountTheHand,
    DiscardToHandLimit,

    // The timing chart.
    /// Box A. `passed` if both players have already passed here.
    Open {
        passed: bool,
    },
    /// Box E.
    LastCall,
    MustResolve(PlayerId),
    /// Box T.
    Triggers,
    TriggersIfAny,
    PlaceTriggers {
        declined_one: bool,
    },
    /// Boxes B and C.
    Respond(PlayerId),
    /// Box D. `passed` if the other player has just passed.
    BuildChain {
        player: PlayerId,
        passed: bool,
    },
    PlaceForcedResponse(PlayerId),
    /// Continuous effects start, and the rules tidy up.
    Upkeep,
    KeepOneKind(PlayerId, Sort),
    WatchForLoop,
    NameLoopRounds {
        player: PlayerId,
        choice: u64,
    },

    // Placing and resolving a link.
    ChooseOption,
    PayCost,
    ChooseTargets(u8),
    TakeTargets(u8),
    PlaceLink,
    ResolveLink,
    CarryOutLink,
    FinishLink(LinkResult),

    // Summons.
    PayTributes {
        player: PlayerId,
        card: Slot,
        set: bool,
        terms: Terms,
    },
    PayMaterials {
        player: PlayerId,
        card: Slot,
        kind: SummonKind,
    },
    FinishProcedure,
    Attempt(Box<Attempt>),
    SummonWindow(PlayerId),
    CompleteSummon,
    Arrive(Box<Arrival>),

    // Battle.
    Replay,
    Calculate,
    LeaveDamageStep,

    // Effects.
    Run(Arc<Effect>),
    /// The next part of a joined effect. `before` is how things stood ahead of the last part, to go back to if it
    /// did nothing.
    NextPart {
        effect: Arc<Effect>,
        next: u8,
        any: bool,
        before: Option<(Moment, u16)>,
    },
    IfNothingDone(Arc<Effect>),
    Consent(Arc<Effect>),
    AsPlayer {
        you: PlayerId,
        it: Option<Refs>,
    },
    /// A verb, with its cards in `picked`.
    Act(Arc<Effect>),
    PickMaterials(Arc<Effect>),
    UseMaterials {
        verb: Arc<Effect>,
        monster: Ref,
    },
    SummonOrSet(Slot, Terms),
    /// With the monster that the turn player has picked, once they have.
    Swap(Arc<Effect>, Option<Slot>),
    ChooseNumber {
        least: i32,
        most: i32,
    },
    DeclareName,
    DeclareType,
    CallCoin,
    Pick(Box<Picking>),
    Destroy(Box<Destruction>),
    EndContext,
}

impl Frame {
    /// Whether it is a transition of its own, that a player would want to see apart from the next.
    pub fn ends_a_step(&self) -> bool {
        matches!(
            self,
            Self::Begin(_)
                | Self::Open { .. }
                | Self::LastCall
                | Self::Triggers
                | Self::Respond(_)
                | Self::BuildChain { .. }
                | Self::SummonWindow(_)
                | Self::PlaceLink
                | Self::ResolveLink
                | Self::FinishLink(_)
                | Self::CompleteSummon
                | Self::Calculate
        )
    }
}

impl Duel {
    /// Stacks frames so that they run in the order given.
    pub(super) fn then<const N: usize>(&mut self, frames: [Frame; N]) {
        self.stack.extend(frames.into_iter().rev());
    }

    pub(super) fn run_frame(&mut self, frame: Frame) {
        match frame {
            Frame::BeginTurn => self.begin_turn(),
            Frame::Begin(stage) => self.begin_stage(stage),
            Frame::BeforeTheDraw => self.before_the_draw(),
            Frame::DrawForTheTurn => self.draw_for_the_turn(),
            Frame::CountTheHand => self.count_the_hand(),
            Frame::DiscardToHandLimit => self.discard_to_hand_limit(),

            Frame::Open { passed } => self.open_game_state(passed),
            Frame::LastCall => self.last_call(),
            Frame::MustResolve(player) => self.must_resolve(player),
            Frame::Triggers => self.check_triggers(),
            Frame::TriggersIfAny => self.triggers_if_any(),
            Frame::PlaceTriggers { declined_one } => self.place_triggers(declined_one),
            Frame::Respond(player) => self.respond(player),
            Frame::BuildChain { player, passed } => self.build_chain(player, passed),
            Frame::PlaceForcedResponse(player) => self.place_forced_response(player),
            Frame::Upkeep => self.upkeep(),
            Frame::KeepOneKind(player, sort) => self.keep_one_kind(player, sort),
            Frame::WatchForLoop => self.watch_for_loop(),
            Frame::NameLoopRounds { player, choice } => self.name_loop_rounds(player, choice),

            Frame::ChooseOption => self.choose_option(),
            Frame::PayCost => self.pay_cost(),
            Frame::ChooseTargets(entry) => self.choose_targets(entry),
            Frame::TakeTargets(entry) => self.take_targets(entry),
            Frame::PlaceLink => self.place_link(),
            Frame::ResolveLink => self.resolve_link(),
            Frame::CarryOutLink => self.carry_out_link(),
            Frame::FinishLink(result) => self.finish_link(result),

            Frame::PayTributes { player, card, set, terms } => self.pay_tributes(player, card, set, terms),
            Frame::PayMaterials { player, card, kind } => self.pay_materials(player, card, kind),
            Frame::FinishProcedure => self.finish_procedure(),
            Frame::Attempt(attempt) => self.attempt_summon(attempt),
            Frame::SummonWindow(player) => self.summon_window(player),
            Frame::CompleteSummon => self.complete_summon(),
            Frame::Arrive(arrival) => self.arrive(arrival),

            Frame::Replay => self.replay(),
            Frame::Calculate => self.calculate_damage(),
            Frame::LeaveDamageStep => self.leave_damage_step(),

            Frame::Run(effect) => self.run(effect),
            Frame::NextPart { effect, next, any, before } => self.next_part(effect, next, any, before),
            Frame::IfNothingDone(effect) => self.if_nothing_done(effect),
            Frame::Consent(effect) => self.consent(effect),
            Frame::AsPlayer { you, it } => self.act_as(you, it),
            Frame::Act(verb) => self.act_on_picked(&verb),
            Frame::PickMaterials(verb) => self.pick_materials(verb),
            Frame::UseMaterials { verb, monster } => self.use_materials(&verb, monster),
            Frame::SummonOrSet(card, terms) => self.summon_or_set(card, terms),
            Frame::Swap(verb, first) => self.swap_control(verb, first),
            Frame::ChooseNumber { least, most } => self.choose_number(least, most),
            Frame::DeclareName => self.declare_name(),
            Frame::DeclareType => self.declare_type(),
            Frame::CallCoin => self.call_coin(),
            Frame::Pick(picking) => self.pick(picking),
            Frame::Destroy(destruction) => self.carry_out_destruction(destruction),
            Frame::EndContext => drop(self.contexts.pop()),
        }
    }
}
