//! A scenario together with the file that it came from, so that every fault has a line.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, Flaw, Run, Scenario};
use crate::card::{DefId, Pool};
use crate::duel::{Duel, Ruleset};
use crate::files::{self, FileError};
use crate::library::Library;

#[derive(Debug, Clone)]
pub struct ScenarioFile {
    /// What to call it in a message.
    pub file: String,
    pub scenario: Scenario,
    text: String,
    filler: DefId,
}

/// The file itself, or every `.ron` file in and under a folder.
pub fn scenario_paths(path: &Path) -> Result<Vec<PathBuf>, FileError> {
    files::gather(path, "ron")
}

impl ScenarioFile {
    pub fn read(path: impl AsRef<Path>, library: &Library) -> Result<Self, FileError> {
        Self::parse(&path.as_ref().display().to_string(), files::read_text(&path)?, library)
    }

    pub fn parse(file: &str, text: String, library: &Library) -> Result<Self, FileError> {
        let scenario = files::parse_versioned::<Scenario>(file, &text, Scenario::VERSION)?.read_from(file);
        let read = Self { file: file.to_owned(), scenario, text, filler: Scenario::filler(library)? };
        read.scenario.board(library.pool(), read.filler).map_err(|flaw| read.locate(&flaw))?;
        Ok(read)
    }

    /// The rulesets that it names. A path is taken from the scenario's own folder.
    pub fn rulesets(&self, library: &Library) -> Result<Vec<Arc<Ruleset>>, FileError> {
        let find = |name: &String| {
            let beside = Path::new(&self.file).parent().unwrap_or(Path::new("")).join(name);
            let is_beside = files::has_extension(name, "ron") && beside.is_file();
            let found = library.ruleset_for(&self.file, beside.to_str().filter(|_| is_beside).unwrap_or(name));
            found.map_err(|error| {
                FileError::new(&self.file, error.to_string()).on_line(files::line_of_field(&self.text, "rules"))
            })
        };
        self.scenario.rules.iter().map(find).collect()
    }

    /// The ruleset that it is shown under, unless another is asked for.
    pub fn first_ruleset(&self, library: &Library) -> Result<Arc<Ruleset>, FileError> {
        self.rulesets(library)?.into_iter().next().map_or_else(|| library.ruleset(Library::DEFAULT_RULESET), Ok)
    }

    /// The duel at the start of the script. `pool` has the cards of the library that read the file.
    pub fn start(&self, pool: &Arc<Pool>, rules: &Arc<Ruleset>) -> Result<Duel, FileError> {
        self.scenario.start(pool, rules, self.filler).map_err(|flaw| self.locate(&flaw))
    }

    pub fn run(&self, pool: &Arc<Pool>, rules: &Arc<Ruleset>) -> Result<Run, FileError> {
        Ok(self.scenario.play(&self.start(pool, rules)?))
    }

    /// A failure in full, on several lines that begin with the file, the line and the step.
    pub fn report(&self, failure: &Failure) -> String {
        let mut report = format!("{}:{}: ", self.file, self.line_of_step(failure.step));
        // Writing to a string cannot fail.
        let _ = match self.scenario.script.get(failure.step) {
            Some(step) => write!(report, "step {}, {step}\n{failure}", failure.step + 1),
            None => write!(report, "the end of the script\n{failure}"),
        };
        report
    }

    /// Past the last step, it is the last step's line.
    fn line_of_step(&self, step: usize) -> usize {
        let lines = files::item_lines(&self.text, Some("script"));
        lines.get(step).or(lines.last()).copied().unwrap_or(1)
    }

    fn locate(&self, flaw: &Flaw) -> FileError {
        let from =
            flaw.step.map_or_else(|| files::line_of_field(&self.text, flaw.field), |step| self.line_of_step(step));
        let below = flaw.card.as_ref().and_then(|card| {
            let quoted = format!("{card}\"");
            self.text.lines().skip(from - 1).position(|line| line.contains(&quoted))
        });
        FileError::new(&self.file, &flaw.cause).on_line(from + below.unwrap_or(0))
    }
}

impl Scenario {
    /// The text of a scenario file, with a line for each step. `file` is only for the error.
    pub fn to_ron(&self, file: impl AsRef<Path>) -> Result<String, FileError> {
        files::to_ron(file, self)
    }
}
