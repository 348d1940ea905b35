//! Plays a board, passing wherever it can, to find the one or two moves after which a card can be used.

use crate::card::{Ability, DefId};
use crate::duel::{Answer, Duel, ObjectId, Offer, PlayerId, Priority, Prompt, Question};
use crate::narrate::Narrator;

/// The most decisions that are made on one board.
const BUDGET: usize = 1500;

#[derive(Debug, Clone, Copy)]
pub enum Goal {
    /// By its index.
    Ability(usize),
    /// By the monster's own procedure.
    Summon,
}

struct Search {
    def: DefId,
    holder: PlayerId,
    goal: Goal,
    budget: usize,
    narrator: Narrator,
}

/// The moves as their buttons name them, within the board's first turn.
pub fn steps(duel: &Duel, def: DefId, holder: PlayerId, goal: Goal) -> Option<Vec<String>> {
    let narrator = Narrator::new(duel.pool().clone(), ["Player A", "Player B"]);
    let mut search = Search { def, holder, goal, budget: BUDGET, narrator };
    (0..=2).find_map(|moves| search.play(duel.clone(), moves, duel.turn()))
}

impl Search {
    /// Of two moves, the first is the card's own.
    fn play(&mut self, mut duel: Duel, moves: usize, turn: u16) -> Option<Vec<String>> {
        let (mut steps, mut tried) = (Vec::new(), Vec::new());
        loop {
            while duel.prompt().is_none() && duel.outcome().is_none() {
                duel.step();
            }
            self.budget = self.budget.checked_sub(1)?;
            let prompt = duel.prompt().filter(|_| duel.turn() == turn)?.clone();
            if prompt.answers.iter().any(|answer| self.is_goal(*answer, &prompt, &duel)) {
                return Some(steps);
            }
            if moves > 0 && prompt.question == Question::Priority(Priority::Open) {
                let mut own: Vec<_> =
                    prompt.answers.iter().filter(|it| it.card().is_some() && !tried.contains(*it)).collect();
                own.sort_by_cached_key(|answer| !self.is_the_card(answer.card(), &duel));
                own.retain(|answer| moves == 1 || self.is_the_card(answer.card(), &duel));
                for &answer in own {
                    tried.push(answer);
                    let mut line = duel.clone();
                    if let Some(rest) = line.answer(answer).ok().and_then(|()| self.play(line, moves - 1, turn)) {
                        steps.push(self.label(answer, &prompt, &duel));
                        steps.extend(rest);
                        return Some(steps);
                    }
                }
            }
            let help = prompt.answers.iter().copied().find(|answer| self.may_help(*answer, &prompt, &duel));
            steps.extend(help.map(|answer| self.label(answer, &prompt, &duel)));
            let answer = help.or_else(|| self.idle(&prompt, &duel))?;
            // The phases and steps on the way go without saying.
            if matches!(answer, Answer::MoveOn(phase) if phase != duel.stage().phase()) {
                steps = vec![self.label(answer, &prompt, &duel)];
            }
            duel.answer(answer).ok()?;
        }
    }

    fn label(&self, answer: Answer, prompt: &Prompt, duel: &Duel) -> String {
        self.narrator.answer(answer, Some(prompt), &duel.view(None))
    }

    fn is_the_card(&self, card: Option<ObjectId>, duel: &Duel) -> bool {
        let seen = card.and_then(|card| duel.view(None).card(card).map(|card| card.seen));
        seen.is_some_and(|seen| seen.def == Some(self.def) && seen.owner == self.holder)
    }

    fn is_goal(&self, answer: Answer, prompt: &Prompt, duel: &Duel) -> bool {
        match (self.goal, answer) {
            _ if prompt.player != self.holder => false,
            (Goal::Ability(index), Answer::Activate(offer)) => {
                offer.effect.def == self.def && usize::from(offer.effect.index) == index
            }
            (Goal::Summon, Answer::SpecialSummon(card)) => self.is_the_card(Some(card), duel),
            _ => false,
        }
    }

    /// Whether it is a trigger of another of the holder's cards, which was laid out to lead to this one.
    fn may_help(&self, answer: Answer, prompt: &Prompt, duel: &Duel) -> bool {
        let Answer::Activate(Offer { effect, .. }) = answer else { return false };
        let ability = duel.pool().card(effect.def).abilities.get(usize::from(effect.index));
        prompt.player == self.holder && effect.def != self.def && matches!(ability, Some(Ability::Trigger(_)))
    }

    /// The answer that does least. Of cards it picks the one on trial.
    fn idle(&self, prompt: &Prompt, duel: &Duel) -> Option<Answer> {
        let find = |wanted: &dyn Fn(&Answer) -> bool| prompt.answers.iter().copied().find(|answer| wanted(answer));
        find(&|answer| matches!(answer, Answer::Pass | Answer::MoveOn(_) | Answer::Done))
            .or_else(|| find(&|answer| matches!(answer, Answer::Pick(card) if self.is_the_card(Some(*card), duel))))
            .or_else(|| prompt.answers.first().copied())
    }
}
