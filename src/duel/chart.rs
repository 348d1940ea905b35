//! The fast effect timing chart. Each function is one box, and each arm of its `match` is one arrow out of it.
//!
//! ```text
//! box                  who acts           what they do        leads to
//! ────────────────────────────────────────────────────────────────────────────────────────────────────
//! A  open game state   turn player        Summon, Set, attack T, by way of the Summon's negation window
//!                                         activate            D
//!                                         pass                E
//!                                         move on (after E)   A, in the next step or phase
//! T  triggers          each in its order  activate any        D
//!                                         none                B
//! B  response          turn player        fast effect         D
//!                                         pass                C
//! C  response          opponent           fast effect         D
//!                                         pass                A
//! D  chain             each in turn       add a link          D
//!                                         both pass           the chain resolves, then T
//! E  last call         opponent           fast effect         D
//!                                         pass                A, or the Damage Step of a declared attack
//! ```
//!
//! A box asks through `priority`, which gives `None` until the player has answered. Box A lies beneath the stack of
//! frames, so an arrow that stacks nothing leads there.

use super::frame::Frame;
use super::priority::Window;
use super::{Answer, DamageTiming, Duel, HandLimitResponse, PlayerId, Priority, Stage, Timing};

impl Duel {
    /// Box A. `passed` if both players have passed already, so that the turn player has to act or move on.
    pub(super) fn open_game_state(&mut self, passed: bool) {
        if self.reply.is_none() {
            self.timing = Timing::Open;
            self.answering.clear();
            self.missed.clear();
            if self.review_battle() {
                return;
            }
        }
        let priority = if passed { Priority::ActOrMoveOn } else { Priority::Open };
        let window = Window { player: self.turn_player, priority };
        match self.priority(Frame::Open { passed }, window) {
            None => {}
            Some(Answer::Pass) => self.stack.push(Frame::LastCall),
            Some(Answer::MoveOn(phase)) => self.move_on(phase),
            Some(answer) => self.make_move(window, answer),
        }
    }

    /// The window in which a Summon can be negated: the turn player, then the opponent. It allows one chain.
    pub(super) fn summon_window(&mut self, player: PlayerId) {
        self.timing = Timing::SummonNegation;
        let window = Window { player, priority: Priority::SummonNegation };
        match self.priority(Frame::SummonWindow(player), window) {
            None => {}
            Some(Answer::Pass) if player == self.turn_player => self.stack.push(Frame::SummonWindow(player.opponent())),
            Some(Answer::Pass) => {}
            Some(answer) => self.add_link(window, answer),
        }
    }

    /// The way out of box T, whose work is in `triggers`.
    pub(super) fn leave_trigger_box(&mut self) {
        match self.chain.last().map(|link| link.context.player.opponent()) {
            Some(player) => {
                self.then_triggers();
                self.stack.push(Frame::BuildChain { player, passed: false });
            }
            None if self.allows_a_fresh_chain() => self.stack.push(Frame::Respond(self.turn_player)),
            None => {}
        }
    }

    /// Boxes B and C. After C the duel goes back to whatever lies beneath: box A, or the Damage Step's next timing.
    pub(super) fn respond(&mut self, player: PlayerId) {
        let is_box_b = player == self.turn_player;
        self.timing = if is_box_b { Timing::TurnPlayerResponse } else { Timing::OpponentResponse };
        let window = Window { player, priority: Priority::Respond };
        match self.priority(Frame::Respond(player), window) {
            None => {}
            Some(Answer::Pass) if is_box_b => self.stack.push(Frame::Respond(player.opponent())),
            Some(Answer::Pass) => {}
            Some(answer) => self.make_move(window, answer),
        }
    }

    /// Box D. `passed` if the other player has just passed.
    pub(super) fn build_chain(&mut self, player: PlayerId, passed: bool) {
        self.timing = Timing::BuildChain;
        if self.reply.is_none() && self.offer_forced_responses() {
            return;
        }
        let window = Window { player, priority: Priority::Chain };
        match self.priority(Frame::BuildChain { player, passed }, window) {
            None => {}
            Some(Answer::Pass) if passed => self.stack.push(Frame::ResolveLink),
            Some(Answer::Pass) => self.stack.push(Frame::BuildChain { player: player.opponent(), passed: true }),
            Some(answer) => self.add_link(window, answer),
        }
    }

    /// Box E.
    pub(super) fn last_call(&mut self) {
        self.timing = Timing::LastCall;
        let window = Window { player: self.turn_player.opponent(), priority: Priority::LastCall };
        match self.priority(Frame::LastCall, window) {
            None => {}
            Some(Answer::Pass) => self.stack.push(self.after_two_passes()),
            Some(answer) => self.make_move(window, answer),
        }
    }

    /// Where box E leads: items that are due in the phase come before moving on.
    fn after_two_passes(&self) -> Frame {
        if self.attack.is_some() {
            return Frame::Begin(Stage::Damage(DamageTiming::Start));
        }
        let (first, second) = (self.turn_player, self.turn_player.opponent());
        let due = self.due_items();
        let has = |player, mandatory| due.iter().any(|item| item.player == player && item.mandatory == mandatory);
        match [first, second].into_iter().find(|&player| has(player, true)) {
            Some(player) => Frame::MustResolve(player),
            // Optional End Phase items, and only they, are offered a second time.
            None if self.stage == Stage::End && has(first, false) => Frame::Open { passed: false },
            None if self.stage == Stage::End && has(second, false) => Frame::LastCall,
            None => Frame::Open { passed: true },
        }
    }

    /// Box A or E again: both have passed, and this player has to take one of their mandatory items.
    pub(super) fn must_resolve(&mut self, player: PlayerId) {
        self.timing = if player == self.turn_player { Timing::Open } else { Timing::LastCall };
        let window = Window { player, priority: Priority::MustResolve };
        if let Some(answer) = self.priority(Frame::MustResolve(player), window) {
            self.make_move(window, answer);
        }
    }

    /// Leaves by way of box T once the frames stacked after this are done.
    pub(super) fn then_triggers(&mut self) {
        self.then([Frame::Upkeep, Frame::Triggers]);
    }

    /// Late in the Damage Step, and after the discard for the hand limit, boxes B and C may be closed.
    fn allows_a_fresh_chain(&self) -> bool {
        match self.stage {
            Stage::Damage(DamageTiming::Calculation) => self.chains_in_stage == 0,
            Stage::Damage(timing) if timing > DamageTiming::Calculation => {
                self.chains_in_stage == 0 || !self.rules.one_chain_after_calculation
            }
            Stage::HandLimit => self.rules.hand_limit_response == HandLimitResponse::Unrestricted,
            _ => true,
        }
    }
}
