//! The names of phases, steps, chart boxes and positions.

use crate::card::{Phase, Position, SummonKind};
use crate::duel::{DamageTiming, Stage, Timing};

pub fn phase_name(phase: Phase) -> &'static str {
    phase.name()
}

pub fn stage_name(stage: Stage) -> &'static str {
    match stage {
        Stage::Draw | Stage::Standby | Stage::Main1 | Stage::Main2 | Stage::End => phase_name(stage.phase()),
        Stage::BattleStart => "Battle Phase: Start Step",
        Stage::BattleStep => "Battle Step",
        Stage::Damage(DamageTiming::Start) => "Damage Step: start",
        Stage::Damage(DamageTiming::BeforeCalculation) => "Damage Step: before damage calculation",
        Stage::Damage(DamageTiming::Calculation) => "Damage Step: damage calculation",
        Stage::Damage(DamageTiming::AfterCalculation) => "Damage Step: after damage calculation",
        Stage::Damage(DamageTiming::ResolveEffects) => "Damage Step: Flip Effects",
        Stage::Damage(DamageTiming::End) => "Damage Step: end",
        Stage::BattleEnd => "Battle Phase: End Step",
        Stage::HandLimit => "End Phase: hand limit",
    }
}

/// The box's letter on the timing chart, if it has one.
pub fn box_letter(timing: Timing) -> Option<char> {
    match timing {
        Timing::Open => Some('A'),
        Timing::Triggers => Some('T'),
        Timing::TurnPlayerResponse => Some('B'),
        Timing::OpponentResponse => Some('C'),
        Timing::BuildChain | Timing::ResolveChain => Some('D'),
        Timing::LastCall => Some('E'),
        Timing::SummonNegation | Timing::Over => None,
    }
}

pub fn box_name(timing: Timing) -> &'static str {
    match timing {
        Timing::Open => "Open game state",
        Timing::SummonNegation => "Summon negation",
        Timing::Triggers => "Triggers",
        Timing::TurnPlayerResponse => "Turn player responds",
        Timing::OpponentResponse => "Opponent responds",
        Timing::BuildChain => "Build the chain",
        Timing::ResolveChain => "Resolve the chain",
        Timing::LastCall => "Opponent's last call",
        Timing::Over => "Duel over",
    }
}

pub fn position_name(position: Position) -> &'static str {
    match position {
        Position::Attack => "Attack Position",
        Position::Defense => "Defense Position",
        Position::FaceDown => "face-down Defense Position",
    }
}

/// A noun, and a verb too.
pub(super) fn summon_name(kind: SummonKind) -> &'static str {
    match kind {
        SummonKind::Normal => "Normal Summon",
        SummonKind::Tribute => "Tribute Summon",
        SummonKind::Gemini => "Gemini Summon",
        SummonKind::Flip => "Flip Summon",
        SummonKind::Special | SummonKind::Procedure => "Special Summon",
        SummonKind::Fusion => "Fusion Summon",
        SummonKind::Ritual => "Ritual Summon",
        SummonKind::Synchro => "Synchro Summon",
        SummonKind::Xyz => "Xyz Summon",
    }
}

/// A phase with its article: "the End Phase", "Main Phase 2".
pub(super) fn the_phase(phase: Phase) -> String {
    match phase {
        Phase::Main1 | Phase::Main2 => phase_name(phase).to_owned(),
        _ => format!("the {}", phase_name(phase)),
    }
}

/// The phase or step as part of a sentence.
pub(super) fn the_stage(stage: Stage) -> String {
    match stage {
        Stage::BattleStart => "the Start Step of the Battle Phase".to_owned(),
        Stage::BattleStep => "the Battle Step".to_owned(),
        Stage::Damage(_) => "the Damage Step".to_owned(),
        Stage::BattleEnd => "the End Step of the Battle Phase".to_owned(),
        _ => the_phase(stage.phase()),
    }
}

/// "in Main Phase 1", "at the start of the Damage Step".
pub(super) fn during(stage: Stage) -> String {
    match stage {
        Stage::Damage(DamageTiming::Start) => "at the start of the Damage Step".to_owned(),
        Stage::Damage(DamageTiming::BeforeCalculation) => "before damage calculation".to_owned(),
        Stage::Damage(DamageTiming::Calculation) => "during damage calculation".to_owned(),
        Stage::Damage(DamageTiming::AfterCalculation | DamageTiming::ResolveEffects) => {
            "after damage calculation".to_owned()
        }
        Stage::Damage(DamageTiming::End) => "at the end of the Damage Step".to_owned(),
        _ => format!("in {}", the_stage(stage)),
    }
}
