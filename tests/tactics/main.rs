//! One test for each position in `positions/`: `hard` reaches its goal, and a careless line does not.
//!
//! The other side is played by `easy`, and so is the rest of the careless line.

use std::path::Path;
use std::process::ExitCode;
use std::sync::LazyLock;

use libtest_mimic::{Arguments, Failed, Trial};
use serde::Deserialize;
use spellspeed::internal::bot::{Bot, Budget, Level};
use spellspeed::internal::duel::{Duel, Event, PlayerId};
use spellspeed::internal::files;
use spellspeed::internal::library::{Library, Sources};
use spellspeed::internal::narrate::Narrator;
use spellspeed::internal::scenario::{Scenario, Sight, Step, scenario_paths};

/// The data folder does not exist, so that nothing that a user has saved takes part.
static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    let data_dir = Some(Path::new(env!("CARGO_TARGET_TMPDIR")).join("no-data"));
    Library::open(&Sources { data_dir, ..Sources::default() }).unwrap_or_else(|error| panic!("{error}"))
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Position {
    player: PlayerId,
    goal: Goal,
    /// How many turns are played, the scenario's own included.
    #[serde(default = "one")]
    turns: u16,
    /// Its script leads up to the position.
    scenario: Scenario,
    careless: Vec<Step>,
}

#[derive(Deserialize)]
enum Goal {
    Win,
    Survive,
    /// These checks hold at the end.
    Reach(Vec<Step>),
}

fn one() -> u16 {
    1
}

fn main() -> ExitCode {
    let paths = scenario_paths(Path::new("tests/tactics/positions")).unwrap();
    let trials = paths.into_iter().map(|path| Trial::test(path.display().to_string(), move || is_solved(&path)));
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

fn is_solved(path: &Path) -> Result<(), Failed> {
    let position: Position = files::parse_ron(path, &files::read_text(path)?)?;
    // `TACTICS_SEEDS=20` shows that no position is solved by luck.
    for seed in 0..std::env::var("TACTICS_SEEDS").map_or(Ok(1), |seeds| seeds.parse())? {
        if let (false, log) = position.play(position.after(&[])?, Level::Hard, seed)? {
            return Err(format!("with seed {seed}, `hard` misses the goal:\n{log}").into());
        }
    }
    match position.play(position.after(&position.careless)?, Level::Easy, 0)? {
        (true, log) => Err(format!("the careless line reaches the goal too:\n{log}").into()),
        _ => Ok(()),
    }
}

impl Position {
    fn after(&self, steps: &[Step]) -> Result<Duel, Failed> {
        let mut scenario = self.scenario.clone();
        scenario.script.extend_from_slice(steps);
        let (rules, filler) = (LIBRARY.ruleset(&scenario.rules[0])?, Scenario::filler(&LIBRARY)?);
        let run = scenario.play(&scenario.start(LIBRARY.pool(), &rules, filler).map_err(|flaw| flaw.cause)?);
        run.failure.map_or(Ok(run.duel), |failure| Err(format!("step {}: {failure}", failure.step + 1).into()))
    }

    /// Whether the goal is reached, and what happened.
    fn play(&self, mut duel: Duel, level: Level, seed: u64) -> Result<(bool, String), Failed> {
        let mut bots = PlayerId::BOTH
            .map(|seat| if seat == self.player { level } else { Level::Easy })
            .map(|level| Bot::new(level, seed).with_budget(Budget::QUICK));
        let mut events: Vec<Event> = Vec::new();
        while duel.outcome().is_none() && duel.turn() < self.scenario.turn + self.turns {
            if let Some(prompt) = duel.prompt() {
                let answer = bots[prompt.player.index()].answer(&duel);
                duel.answer(answer).map_err(|refusal| format!("{answer:?} was refused: {refusal:?}"))?;
            }
            events.extend_from_slice(duel.step());
        }
        let winner = duel.outcome().map(|outcome| outcome.winner);
        let is_reached = match &self.goal {
            Goal::Win => winner == Some(Some(self.player)),
            Goal::Survive => winner.is_none_or(|winner| winner == Some(self.player)),
            Goal::Reach(checks) => Sight::new(&duel, &events).holds(checks),
        };
        events.retain(|event| !matches!(event, Event::Passed { .. }));
        let lines = Narrator::new(LIBRARY.pool().clone(), ["A", "B"]).events(&events);
        Ok((is_reached, lines.into_iter().map(|line| line.text + "\n").collect()))
    }
}
