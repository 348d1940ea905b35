//! Turns and phases.

use smallvec::SmallVec;

use super::applied::Applied;
use super::flags::RuleKind;
use super::frame::Frame;
use super::happening::What;
use super::influence::{Blame, require, unless};
use super::movement::Why;
use super::piece::Ref;
use super::recipe::{Candidate, Recipe};
use super::{Aftermath, Duel, Event, Purpose, Refusal, Stage, Timing};
use crate::card::{Cause, Duration, Limit, Phase, Place, PlayerRule, SummonKind};

/// What a player has done this turn.
#[derive(Debug, Clone, Default)]
pub(super) struct Done {
    pub normal_summon: bool,
    pub extra_summon: bool,
    pub set_a_monster: bool,
    pub attacked: bool,
    pub battle_phase: bool,
    pub summons: SmallVec<[SummonKind; 16]>,
}

impl Duel {
    pub(super) fn begin_turn(&mut self) {
        if self.turn > 0 {
            self.forget_the_turn();
            self.turn_player = self.turn_player.opponent();
        }
        self.turn = self.turn.saturating_add(1);
        self.done = Default::default();
        self.attack_log.clear();
        self.clashes.clear();
        self.history.clear();
        self.attacks_in_a_row = None;
        if self.lasting.iter().any(|lasting| lasting.end.from == self.turn) {
            self.disturb();
        }
        for slot in self.table.on_field(|_| true) {
            let body = self.table.body_mut(slot);
            body.marks.forget_the_turn();
            body.attacks = 0;
        }
        self.events.push(Event::TurnBegan { turn: self.turn, player: self.turn_player });
        self.stack.push(Frame::Begin(Stage::Draw));
    }

    pub(super) fn begin_stage(&mut self, stage: Stage) {
        self.leave_due_items();
        if stage.phase() != self.stage.phase() {
            self.loops = Default::default();
            if self.stage.phase() == Phase::Battle {
                self.expire(Duration::EndOfBattlePhase);
            }
        }
        if let Stage::Damage(timing) = stage {
            return self.begin_damage_timing(timing);
        }
        if stage == Stage::Draw && self.skip(Phase::Draw) {
            return self.stack.push(Frame::Begin(Stage::Standby));
        }
        self.enter(stage);
        self.begin_moment(Aftermath::Other);
        self.count_down_delayed();
        match stage {
            Stage::Draw => self.then([Frame::Upkeep, Frame::BeforeTheDraw, Frame::DrawForTheTurn]),
            Stage::HandLimit => self.count_the_hand(),
            Stage::BattleStart => self.done[self.turn_player.index()].battle_phase = true,
            _ => {}
        }
        if self.unsettled && stage != Stage::HandLimit && stage != Stage::Draw {
            self.stack.push(Frame::Upkeep);
        }
    }

    pub(super) fn enter(&mut self, stage: Stage) {
        (self.stage, self.timing, self.passes, self.chains_in_stage) = (stage, Timing::Open, [0; 2], 0);
        self.stage_is_under_way = false;
        self.events.push(Event::StageBegan(stage));
        if self.applied.iter().any(Applied::may_read_the_clock) {
            self.disturb();
        }
    }

    /// The effect that has the turn player skip this phase.
    fn skipped_by(&self, phase: Phase) -> Option<Blame> {
        self.rule(self.turn_player, RuleKind::Skips, |rule, _| *rule == PlayerRule::Skips(phase))
    }

    /// Says whether the phase is skipped, and tells of it.
    fn skip(&mut self, phase: Phase) -> bool {
        let blame = self.skipped_by(phase);
        self.events.extend(blame.map(|blame| Event::PhaseSkipped { phase, by: blame.by }));
        blame.is_some()
    }

    fn draws_this_turn(&self) -> bool {
        (self.turn > 1 || self.rules.first_turn_draw)
            && self.any_rule(self.turn_player, RuleKind::NoNormalDraw).is_none()
    }

    /// Box T comes before the draw only if a trigger waits for that.
    pub(super) fn before_the_draw(&mut self) {
        let what = What::WouldDraw(self.turn_player);
        let any_card =
            self.table.slots().next().filter(|_| self.in_duel.watches.covers(what) && self.draws_this_turn());
        let Some(slot) = any_card else { return };
        self.happen(what, self.table.to_ref(slot), None);
        self.notice();
        self.stack.extend((!self.waiting.is_empty()).then_some(Frame::Triggers));
    }

    pub(super) fn draw_for_the_turn(&mut self) {
        if self.draws_this_turn() {
            self.begin_moment(Aftermath::Other);
            self.draw(self.turn_player, 1, Why::plain(self.turn_player, Cause::NormalDraw));
            self.judge();
            self.then_triggers();
        }
    }

    pub(super) fn count_the_hand(&mut self) {
        let hand = self.table.pile(self.turn_player, Place::Hand);
        let excess = hand.len().saturating_sub(usize::from(self.rules.hand_limit));
        if excess == 0 {
            return self.stack.push(Frame::BeginTurn);
        }
        let mut recipe = Recipe::counting(excess, excess);
        recipe.candidates.extend(hand.iter().copied().map(Candidate::new));
        self.stack.push(Frame::DiscardToHandLimit);
        self.begin_pick(self.turn_player, Purpose::HandLimit, recipe, None);
    }

    pub(super) fn discard_to_hand_limit(&mut self) {
        let cards = std::mem::take(&mut self.picked);
        self.send_all(&cards, Place::Graveyard, Why::plain(self.turn_player, Cause::Rule).and(Cause::Discarded));
        self.stack.push(Frame::CountTheHand);
        self.then_triggers();
    }

    /// The stage that `MoveOn(phase)` leads to.
    pub(super) fn next_stage(&self, phase: Phase) -> Result<Stage, Refusal> {
        match (self.stage, phase) {
            (Stage::Draw, Phase::Standby) => Ok(Stage::Standby),
            (Stage::Standby, Phase::Main1) => unless(self.skipped_by(Phase::Main1)).and(Ok(Stage::Main1)),
            (Stage::Standby, Phase::Battle | Phase::End) if self.skipped_by(Phase::Main1).is_none() => {
                Err(Refusal::NotOnOffer)
            }
            (Stage::Standby | Stage::Main1, Phase::Battle) => {
                require(self.turn > 1, Refusal::NoBattleOnFirstTurn)?;
                unless(self.any_rule(self.turn_player, RuleKind::NoBattlePhase))?;
                Ok(Stage::BattleStart)
            }
            (Stage::BattleStart, Phase::Battle) => Ok(Stage::BattleStep),
            (Stage::BattleStep, Phase::Battle) => Ok(Stage::BattleEnd),
            (Stage::BattleEnd, Phase::Main2) => Ok(Stage::Main2),
            (Stage::Standby | Stage::Main1 | Stage::Main2, Phase::End) => Ok(Stage::End),
            (Stage::End, Phase::Draw) => Ok(Stage::HandLimit),
            _ => Err(Refusal::NotOnOffer),
        }
    }

    pub(super) fn move_on(&mut self, phase: Phase) {
        if self.stage == Stage::Standby {
            self.skip(Phase::Main1);
        }
        self.stack.extend(self.next_stage(phase).ok().map(Frame::Begin));
    }

    pub(super) fn forget_the_turn(&mut self) {
        let (turn, table) = (self.turn, &self.table);
        let is_there = |card: &Ref| table.is_current(*card);
        self.delayed.retain(|delayed| {
            delayed.end.turn > turn && (!delayed.follows_it || delayed.memory.it.iter().any(is_there))
        });
        self.notes.retain(|(card, _)| table.slot_of(*card).is_some());
        self.uses.retain(|used| used.limit == Some(Limit::OnceWhileHere) && table.slot_of(used.card).is_some());
        self.ties.retain(|tie| table.is_current(tie.holder));
        self.counters.retain(|counters| table.is_current(counters.card));
        self.end_lasting(|lasting| lasting.end.turn <= turn);
    }
}
