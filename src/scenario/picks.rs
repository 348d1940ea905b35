//! Picks of cards, which a duel takes one card at a time and a script names all at once.

use std::collections::BTreeSet;

use super::CardName;
use super::table::{Halt, Likeness, Table};
use crate::duel::{Answer, EffectId, PlayerId, Priority, Question};

/// The most part-made picks that are explored to show that a pick is forced.
const SEARCH_LIMIT: usize = 600;

impl Table {
    /// How many cards the open pick has so far.
    pub fn picked(&self) -> Option<usize> {
        match &self.duel.prompt()?.question {
            Question::Cards { chosen, .. } => Some(chosen.len()),
            _ => None,
        }
    }

    /// The next answer, if every way to finish the pick comes to the same cards.
    pub fn forced_pick(&self) -> Option<Answer> {
        let Question::Cards { chosen, min, .. } = &self.duel.prompt()?.question else { return None };
        let first = *self.answers().first()?;
        let forced = if self.answers().contains(&Answer::Done) {
            self.answers().len() == 1
        } else {
            chosen.len() + self.answers().len() <= usize::from(*min) || self.has_one_ending()
        };
        forced.then_some(first)
    }

    fn has_one_ending(&self) -> bool {
        let mut open = vec![(self.clone(), Vec::<Option<Likeness>>::new())];
        let (mut visited, mut endings) = (BTreeSet::new(), 0);
        while let Some((table, so_far)) = open.pop() {
            for answer in table.distinct(table.answers().iter().copied()) {
                // `Done` beside a card is a choice.
                let Answer::Pick(card) = answer else {
                    endings += table.answers().len();
                    continue;
                };
                let mut cards = so_far.clone();
                cards.push(table.likeness(card));
                cards.sort_unstable();
                if !visited.insert(cards.clone()) {
                    continue;
                }
                match table.after(answer) {
                    Ok(next) if next.picked() == table.picked().map(|count| count + 1) => open.push((next, cards)),
                    _ => endings += 1,
                }
                if endings > 1 || visited.len() > SEARCH_LIMIT {
                    return false;
                }
            }
        }
        endings <= 1
    }

    /// The table after `cards` have been picked: in the open pick, and in those that follow it for the same effect.
    pub fn pick(&self, player: PlayerId, cards: &[CardName]) -> Option<Self> {
        let effect = self.duel.prompt()?.effect;
        let (mut table, mut left) = (self.clone(), cards.iter().collect::<Vec<_>>());
        if left.is_empty() {
            return table.after(Answer::Done).ok();
        }
        while !left.is_empty() {
            let prompt = table.duel.prompt().filter(|prompt| prompt.effect == effect)?;
            let on_offer = |(at, card): (usize, &&CardName)| {
                let mut picks = table.ids(card).into_iter().map(Answer::Pick);
                Some((at, picks.find(|pick| prompt.player == player && prompt.answers.contains(pick))?))
            };
            if let Some((at, pick)) = left.iter().enumerate().find_map(on_offer) {
                left.remove(at);
                table.give(pick).ok()?;
            } else if table.picked() > Some(0) && prompt.answers.contains(&Answer::Done) {
                table.give(Answer::Done).ok()?;
            } else if left.len() == cards.len() || !table.answer_unasked().ok()? {
                return None;
            }
        }
        while table.picked() > Some(0) {
            let done = table.answers().contains(&Answer::Done).then_some(Answer::Done);
            table.give(done.or_else(|| table.forced_pick())?).ok()?;
        }
        Some(table)
    }

    /// The table after a yes, if it leads to a pick for `effect` that `cards` fit, and after that pick.
    pub fn accept_and_pick(
        &self,
        yes: Answer,
        effect: Option<EffectId>,
        player: PlayerId,
        cards: &[CardName],
    ) -> Option<Self> {
        let mut table = self.after(yes).ok()?;
        let (mut spelled_out, chains) = (None, table.chains_ended);
        while let Some(prompt) = table.duel.prompt().filter(|_| table.chains_ended == chains) {
            if prompt.player == player && prompt.effect == effect {
                let picked = match prompt.question {
                    Question::Cards { .. } => table.pick(player, cards),
                    Question::YesNo(_) => table.accept_and_pick(Answer::Yes, effect, player, cards),
                    _ => None,
                };
                if picked.is_some() && table.only_answer().is_none() {
                    return picked;
                }
                spelled_out = spelled_out.or(picked);
            }
            // Only a link waits for its resolution.
            let goes_on = table.priority().is_none_or(|it| it == Priority::Chain && yes != Answer::Yes);
            if !goes_on || table.idle().is_err() {
                break;
            }
        }
        spelled_out
    }

    /// For a copy that only has to get on: the idle answer, or else the first.
    pub fn idle_or_first(&mut self) -> Result<(), Halt> {
        match self.idle() {
            Err(Halt::Question | Halt::PhaseEnd) => {
                let find = |test: fn(&Answer) -> bool| self.answers().iter().copied().find(test);
                let onward = find(|answer| matches!(answer, Answer::MoveOn(_)));
                let first = onward.or_else(|| find(|answer| *answer != Answer::Pass)).ok_or(Halt::Over)?;
                self.give(first)
            }
            other => other,
        }
    }
}
