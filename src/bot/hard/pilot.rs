//! A player in an imagined duel, who follows a line while it lasts and otherwise plays as `easy` does.

use std::hash::{Hash, Hasher};

use super::line::{Choice, Line, Occasion, Step};
use crate::bot::digest::Digest;
use crate::bot::easy::{Easy, is_the_same_move};
use crate::card::{Ability, Kind, Place, Position, SpellKind, When};
use crate::duel::{Answer, DamageTiming, Duel, PlayerId, Prompt, Question, Stage};

/// The most answers to one prompt that are tried. Only the naming of a card, or a wide search, has more.
const MOST_OPTIONS: usize = 24;

#[derive(Debug, Clone, Default)]
pub(super) struct Pilot {
    easy: Easy,
    /// The `scene` in which it last passed.
    passed_in: Option<u64>,
}

impl Pilot {
    /// The answer to a prompt that needs no thought: there is no other, or it has just passed up the very same chance.
    pub fn reflex(&self, duel: &Duel, prompt: &Prompt) -> Option<Answer> {
        match prompt.answers[..] {
            [only] => Some(only),
            [.., Answer::Pass] if self.passed_in.is_some() && self.passed_in == scene(duel, prompt) => {
                Some(Answer::Pass)
            }
            _ => None,
        }
    }

    pub fn habit(&mut self, duel: &Duel, prompt: &Prompt) -> Answer {
        self.easy.choose(&duel.brief_view(prompt.player), prompt, duel.pool(), 0)
    }

    pub fn note(&mut self, duel: &Duel, prompt: &Prompt, answer: Answer) {
        self.easy.note(duel.turn(), prompt, answer);
        self.passed_in = if answer == Answer::Pass { scene(duel, prompt) } else { None };
    }

    pub fn hold_back(&mut self, duel: &Duel, answer: Answer) {
        self.easy.hold_back(duel.turn(), answer);
    }

    /// The line that keeps the move of habit for another turn, and otherwise plays on as usual.
    pub fn restraint(&mut self, duel: &Duel, prompt: &Prompt) -> Option<Line> {
        let ranking = self.easy.ranking(&duel.brief_view(prompt.player), prompt, duel.pool());
        let habit =
            *ranking.first().filter(|it| it.card().is_some() && matches!(prompt.question, Question::Priority(_)))?;
        let choice = |answer| Choice::of(duel, prompt.player, answer);
        let next = ranking.into_iter().find(|&it| !is_the_same_move(it, habit) && choice(it) != choice(habit))?;
        Some(vec![Step { holds_back: Some(habit), ..Step::new(Occasion::of(duel, prompt), choice(next)) }])
    }

    /// The different things that it could do, with its habit first and the others as `easy` ranks them.
    pub fn options(&mut self, duel: &Duel, prompt: &Prompt) -> Vec<Line> {
        let occasion = Occasion::of(duel, prompt);
        let (mut options, mut taken) = (Vec::new(), Vec::new());
        for answer in self.easy.ranking(&duel.brief_view(prompt.player), prompt, duel.pool()) {
            let step = Step::new(occasion, Choice::of(duel, prompt.player, answer));
            let moves_on = answer == Answer::Pass && occasion.is_free();
            if taken.contains(&step.choice)
                || (!options.is_empty() && is_idle(duel, prompt.player, answer))
                || (taken.len() >= MOST_OPTIONS && answer != Answer::Pass)
            {
                continue;
            }
            taken.push(step.choice);
            // To pass and then act after all would only be dithering.
            if !moves_on || options.is_empty() {
                options.push(vec![step]);
            }
            if moves_on {
                options.extend(occasion.ways_onward().map(|onward| vec![step, onward]));
            }
        }
        options
    }
}

/// Whether a move is for nothing: it takes cover or Sets a fast card before the battle, which can as well wait, or
/// Sets a Spell that is no faster for it while there is room in the hand.
fn is_idle(duel: &Duel, player: PlayerId, answer: Answer) -> bool {
    let Some(seen) = answer.card().and_then(|id| duel.glance(id)) else { return false };
    let card = duel.pool().card(seen.card);
    let can_wait = duel.stage() == Stage::Main1 && duel.turn() > 1;
    match (answer, &card.kind) {
        (Answer::ChangePosition(_), _) => {
            can_wait && seen.spot.position == Position::Attack && !card.abilities.iter().any(triggers_on_turning)
        }
        (Answer::Set(_), Kind::Monster(_)) => false,
        (Answer::Set(_), Kind::Trap(_) | Kind::Spell(SpellKind::QuickPlay)) => can_wait,
        (Answer::Set(_), _) => duel.cards_in_pile(player, Place::Hand).len() <= usize::from(duel.rules().hand_limit),
        _ => false,
    }
}

fn triggers_on_turning(ability: &Ability) -> bool {
    let when = ability.action().and_then(|action| action.when.as_ref());
    when.is_some_and(|when| when.includes(&|when| matches!(when, When::PositionChanged(..))))
}

/// A digest of a chance to use a fast effect, from public facts. It is `None` for any other prompt.
fn scene(duel: &Duel, prompt: &Prompt) -> Option<u64> {
    if !matches!(prompt.question, Question::Priority(_)) || Occasion::of(duel, prompt).is_free() {
        return None;
    }
    // The stretches of a turn in which a player would think again.
    let stretch = match duel.stage() {
        Stage::Draw | Stage::Standby | Stage::Main1 => 0,
        Stage::BattleStart | Stage::BattleStep => 1,
        Stage::Damage(timing) if timing < DamageTiming::Calculation => 2,
        Stage::Damage(_) => 3,
        Stage::BattleEnd | Stage::Main2 => 4,
        Stage::End | Stage::HandLimit => 5,
    };
    let mut digest = Digest::default();
    (duel.turn(), stretch, &prompt.answers, duel.top_link(), duel.attacking_card()).hash(&mut digest);
    for side in PlayerId::BOTH {
        (duel.life_points(side), duel.cards_in_pile(side, Place::Hand).len()).hash(&mut digest);
        for card in duel.glance_at_field(side) {
            let atk = (card.spot.position != Position::FaceDown).then_some(card.atk);
            (card.id, card.spot.position, card.attacks, atk).hash(&mut digest);
        }
    }
    Some(digest.finish())
}
