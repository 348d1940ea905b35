//! `replay verify`.

use std::path::{Path, PathBuf};

use clap::Subcommand;
use rayon::prelude::*;

use super::console::count;
use super::{Console, Options, Status, paths};
use crate::files::FileError;
use crate::library::Library;
use crate::replay::{EXTENSION, Replay};

#[derive(Subcommand)]
pub(super) enum Command {
    /// Play the recorded choices again, and report the first step at which today's engine differs
    #[command(after_help = "Examples:\n  spellspeed simulate blackwing hero-frog --save duels\n  \
        spellspeed replay verify duels")]
    Verify {
        /// Replay files, or folders of them
        #[arg(required = true, value_name = "FILE")]
        paths: Vec<PathBuf>,
    },
}

pub(super) fn run(command: Command, options: &Options, console: &mut Console) -> Result<Status, FileError> {
    let Command::Verify { paths: given } = command;
    let (library, _) = options.open()?;
    if options.rules.is_some() {
        console.warn("--rules is not used: a replay holds its own ruleset");
    }
    let paths = paths::expand(&given, "replays", EXTENSION)?;

    let (mut status, mut passed) = (Status::Success, 0);
    for batch in paths.chunks(32) {
        let results: Vec<_> = batch.par_iter().map(|path| faults(path, &library)).collect();
        for (path, result) in batch.iter().zip(results) {
            let passes = result.as_ref().is_ok_and(Vec::is_empty);
            passed += usize::from(passes);
            console.say(format_args!("{} {}", if passes { "ok" } else { "FAIL" }, path.display()));
            match result {
                Ok(_) if passes => {}
                Ok(faults) => {
                    faults.iter().flat_map(|it| it.lines()).for_each(|line| console.say(format_args!("  {line}")));
                    status = status.max(Status::Failure);
                }
                Err(error) => {
                    console.error(error);
                    status = Status::BadInput;
                }
            }
        }
    }
    if paths.len() > 1 {
        console.say(format_args!("{passed} of {} passed", count(paths.len(), "replay")));
    }
    Ok(status)
}

fn faults(path: &Path, library: &Library) -> Result<Vec<String>, FileError> {
    let replay = Replay::read(path)?;
    let difference = replay.verify(library)?.map(|it| replay.report(&it));
    let whole = count(replay.decisions(), "decision");
    let damage = replay.damage.as_ref().map(|damage| format!("{damage}; it is whole for {whole}"));
    Ok(difference.into_iter().chain(damage).collect())
}
