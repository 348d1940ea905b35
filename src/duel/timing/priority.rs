//! Giving one player priority, in whichever box of the chart.

use super::task::Task;
use crate::duel::{Answer, Duel, Event, PlayerId, Priority, Question};

impl Duel {
    /// Gives a player priority, or takes their answer if it has come. A pass is logged.
    pub(in crate::duel) fn priority(&mut self, task: Task, window: Window) -> Option<Answer> {
        let reply = self.reply.take().or_else(|| self.offer_priority(task, window));
        if matches!(reply, Some(Answer::Pass)) {
            self.events.push(Event::Passed { player: window.player, timing: self.turn.timing });
            if matches!(window.priority, Priority::Open | Priority::LastCall) {
                let passes = &mut self.turn.passes[window.player.index()];
                *passes = passes.saturating_add(1);
            }
        }
        reply
    }

    /// Opens the prompt, or gives its answer if the duel is hurried and the player can only go on.
    fn offer_priority(&mut self, task: Task, window: Window) -> Option<Answer> {
        let answers = self.moves(window);
        if let (true, &[only @ (Answer::Pass | Answer::MoveOn(_))]) = (self.is_hurried, &answers[..]) {
            self.spare = answers;
            self.turn.loops.note_a_chance_to_stop(window.priority);
            return Some(only);
        }
        self.ask(task, window.player, Question::Priority(window.priority), answers);
        None
    }
}

/// Who holds priority, and in which box.
#[derive(Debug, Clone, Copy)]
pub struct Window {
    pub player: PlayerId,
    pub priority: Priority,
}
