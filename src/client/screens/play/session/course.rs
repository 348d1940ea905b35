//! What a person has settled ahead of the questions: a phase to go to, and an order of triggers.

use super::{MOST_QUIET_STEPS, Preferences, Session};
use crate::card::Phase;
use crate::client::screens::play::prompts::offered;
use crate::duel::{Answer, Event, Offer, PlayerId, Priority, Prompt, Question, Refusal, Stage};

#[derive(Debug, Default)]
pub struct Course {
    /// The phase that the turn player is going to. `Draw` is the next turn's.
    pub heading: Option<Phase>,
    /// Triggers still to be placed, lowest link first.
    ordered: Vec<Offer>,
    declined: Vec<Offer>,
    /// This player has passed on the present event already, and is not asked about it again.
    pub passing: Option<PlayerId>,
    /// By player: they make no response for the rest of this turn.
    pub resting: [bool; 2],
    /// To be declared on reaching the Battle Step.
    pub attack: Option<Answer>,
}

impl Course {
    fn plan(&mut self, prompt: &Prompt, offers: &[Offer]) {
        self.ordered = offers.to_vec();
        self.declined = offered(prompt).filter(|offer| !offers.contains(offer)).collect();
    }

    /// The answer that the order gives to a question about triggers, if it covers all that is on offer.
    pub fn next_trigger(&self, prompt: &Prompt) -> Option<Answer> {
        if !offered(prompt).all(|offer| self.ordered.contains(&offer) || self.declined.contains(&offer)) {
            return None;
        }
        let ordered = self.ordered.iter().map(|&offer| Answer::Activate(offer));
        ordered.chain([Answer::Pass]).find(|answer| prompt.answers.contains(answer))
    }

    pub fn note(&mut self, prompt: &Prompt, answer: Answer) {
        self.attack.take_if(|attack| *attack == answer);
        if let Question::Priority(_) = prompt.question {
            self.ordered.clear();
            self.declined.clear();
            self.passing.take_if(|player| *player == prompt.player || answer != Answer::Pass);
        }
    }

    pub fn follow(&mut self, events: &[Event], preferences: Preferences) {
        for event in events {
            let stops = match *event {
                Event::Activated { .. } | Event::TurnBegan { .. } => true,
                Event::StageBegan(Stage::BattleStart) => preferences.stops_in(Phase::Battle),
                Event::StageBegan(stage @ (Stage::Standby | Stage::Main1 | Stage::Main2 | Stage::End)) => {
                    self.heading == Some(stage.phase()) || preferences.stops_in(stage.phase())
                }
                Event::StageBegan(Stage::BattleStep) => self.heading == Some(Phase::Battle),
                _ => false,
            };
            match event {
                Event::TurnBegan { .. } => (self.resting, self.attack) = ([false; 2], None),
                Event::Activated { .. } | Event::StageBegan(Stage::BattleEnd) => self.attack = None,
                _ => {}
            }
            if stops {
                self.heading = None;
            }
            if matches!(event, Event::Activated { .. } | Event::StageBegan(_)) {
                self.passing = None;
            }
        }
    }
}

impl Session {
    /// Places these triggers, lowest link first, and declines the others on offer.
    pub fn order(&mut self, offers: &[Offer]) -> Result<(), Refusal> {
        let prompt = self.duel.prompt().ok_or(Refusal::NothingAsked)?;
        self.course.plan(prompt, offers);
        self.answer(offers.first().map_or(Answer::Pass, |&offer| Answer::Activate(offer)))
    }

    /// Passes and moves on until `phase`, or the next turn for `Draw`, unless somebody acts on the way.
    pub fn travel(&mut self, phase: Phase) -> Result<(), Refusal> {
        let prompt = self.duel.prompt().ok_or(Refusal::NothingAsked)?;
        self.answer(move_towards(prompt, phase).ok_or(Refusal::NotOnOffer)?)?;
        self.course.heading = Some(phase);
        Ok(())
    }

    /// From Main Phase 1, goes to the Battle Step and declares this attack there, unless somebody acts on the way.
    pub fn charge(&mut self, attack: Answer) -> Result<(), Refusal> {
        self.travel(Phase::Battle)?;
        self.course.attack = Some(attack);
        Ok(())
    }

    /// Whether the turn player, who is being asked, could go on towards `phase` if both players passed.
    pub fn check_travel(&self, phase: Phase) -> Result<(), Refusal> {
        let mut duel = self.duel.clone();
        if duel.prompt().is_some_and(|prompt| prompt.question != Question::Priority(Priority::ActOrMoveOn)) {
            duel.check(Answer::Pass)?;
        }
        for _ in 0..MOST_QUIET_STEPS {
            match duel.prompt().map(|prompt| prompt.question.clone()) {
                None => _ = duel.step(),
                Some(Question::Priority(Priority::ActOrMoveOn)) => {
                    let is_at_the_fork = duel.stage() == Stage::Main1
                        || (duel.stage() == Stage::Standby && duel.check(Answer::MoveOn(Phase::Main1)).is_err());
                    let through_battle = is_at_the_fork && matches!(phase, Phase::Battle | Phase::Main2);
                    return if through_battle { duel.check(Answer::MoveOn(Phase::Battle)) } else { Ok(()) };
                }
                Some(_) if duel.answer(Answer::Pass).is_ok() => {}
                Some(_) => break,
            }
        }
        Ok(())
    }
}

/// The answer that takes the turn nearer to `phase`.
pub fn move_towards(prompt: &Prompt, phase: Phase) -> Option<Answer> {
    let preferred = Answer::MoveOn(if matches!(phase, Phase::Main1 | Phase::Battle | Phase::Main2) {
        Phase::Battle
    } else {
        Phase::End
    });
    let listed = [Answer::Pass, preferred].into_iter().find(|answer| prompt.answers.contains(answer));
    listed.or_else(|| {
        // The one way on, unless it would skip the Battle Phase that was asked for.
        prompt.answers.iter().copied().find(|answer| matches!(answer, Answer::MoveOn(next) if *next != Phase::End))
    })
}
