//! A line of play: one player's answers, in words that mean the same in every imagined duel.
//!
//! An `ObjectId` will not do, since the ids that cards get as they move depend on all that has happened.

use std::hash::{Hash, Hasher};

use crate::bot::digest::Digest;
use crate::card::{DefId, Phase, Place, Position};
use crate::duel::{Answer, Duel, EffectId, ObjectId, PlayerId, Priority, Prompt, Question, Stage};

pub(super) type Line = Vec<Step>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Step {
    pub occasion: Occasion,
    pub choice: Choice,
    /// A move that is then not made for the rest of the turn. Without it, habit would undo any decision to wait. Only a
    /// line's first step has one, while ids are still the same in every duel.
    pub holds_back: Option<Answer>,
}

impl Step {
    pub fn new(occasion: Occasion, choice: Choice) -> Self {
        Self { occasion, choice, holds_back: None }
    }
}

/// What is being asked, and when.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Occasion {
    stage: Stage,
    /// `None` for a question that is not about priority.
    priority: Option<Priority>,
    asking: Option<EffectId>,
    link: Option<(usize, EffectId)>,
    attacker: Option<DefId>,
}

impl Occasion {
    pub fn of(duel: &Duel, prompt: &Prompt) -> Self {
        Self {
            stage: duel.stage(),
            priority: if let Question::Priority(priority) = prompt.question { Some(priority) } else { None },
            asking: prompt.effect,
            link: duel.top_link(),
            attacker: duel.attacking_card(),
        }
    }

    /// Whether the turn player is free to Summon or to attack.
    pub fn is_free(self) -> bool {
        self.priority == Some(Priority::Open)
            && self.attacker.is_none()
            && matches!(self.stage, Stage::Main1 | Stage::BattleStep | Stage::Main2)
    }

    /// The ways to go on from a free occasion, once both players have passed.
    pub fn ways_onward(self) -> impl Iterator<Item = Step> {
        let phases: &[Phase] = match self.stage {
            Stage::Main1 => &[Phase::Battle, Phase::End],
            Stage::BattleStep => &[Phase::Battle],
            _ => &[Phase::End],
        };
        let occasion = Self { priority: Some(Priority::ActOrMoveOn), ..self };
        phases.iter().map(move |&phase| Step::new(occasion, Choice::plain(Answer::MoveOn(phase))))
    }
}

/// A digest of an answer. Answers that differ only in which copy of a card they take have the same one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Choice(u64);

impl Choice {
    /// For an answer that names no card.
    fn plain(answer: Answer) -> Self {
        Self(Digest::of(answer))
    }

    pub fn of(duel: &Duel, player: PlayerId, answer: Answer) -> Self {
        let Some(card) = answer.card() else { return Self::plain(answer) };
        let mut digest = Digest::default();
        std::mem::discriminant(&answer).hash(&mut digest);
        describe(duel, player, card, &mut digest);
        match answer {
            Answer::Activate(offer) => (offer.effect, std::mem::discriminant(&offer.origin)).hash(&mut digest),
            Answer::Attack { target: Some(target), .. } => describe(duel, player, target, &mut digest),
            _ => {}
        }
        Self(digest.finish())
    }
}

/// Reads no face that the player cannot see: a card in a pile is shown while it is on offer.
fn describe(duel: &Duel, player: PlayerId, id: ObjectId, digest: &mut Digest) {
    let Some(card) = duel.glance(id) else { return };
    let spot = card.spot;
    (spot.side, spot.place).hash(digest);
    if !spot.place.is_on_field() {
        card.card.hash(digest);
    } else if card.is_token && spot.place == Place::MonsterZone {
        (card.card, spot.position, card.atk, card.level).hash(digest);
    } else {
        (spot.zone, (spot.side == player || spot.position != Position::FaceDown).then_some(card.card)).hash(digest);
    }
}

/// The answer that the line has for this prompt. The line is left at that step, or emptied if the duel has strayed.
pub(super) fn consult(line: &mut &[Step], duel: &Duel, prompt: &Prompt) -> Option<Answer> {
    if line.is_empty() {
        return None;
    }
    let occasion = Occasion::of(duel, prompt);
    // A question may come or stay away unforeseen, but each free move has to be made in its turn.
    let next = line.iter().position(|step| step.occasion == occasion || step.occasion.is_free());
    let Some(next) = next.filter(|&next| line[next].occasion == occasion) else {
        if occasion.is_free() {
            *line = &[];
        }
        return None;
    };
    let answer = answer_for(line[next].choice, duel, prompt);
    *line = if answer.is_some() { &line[next..] } else { &[] };
    answer
}

pub(super) fn answer_for(choice: Choice, duel: &Duel, prompt: &Prompt) -> Option<Answer> {
    prompt.answers.iter().copied().find(|&answer| Choice::of(duel, prompt.player, answer) == choice)
}
