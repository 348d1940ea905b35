//! `cards import`.

use std::path::PathBuf;

use clap::Args;

use super::console::count;
use super::force::Force;
use super::{Console, Options, Status};
use crate::files::{self, FileError};
use crate::import::import_file;

#[derive(Args)]
#[command(after_help = "Examples:\n  spellspeed cards import my-set.csv -o my-cards/my-set.ron\n  \
    spellspeed cards list --all --cards my-cards/")]
pub(super) struct Import {
    /// A spreadsheet saved as CSV, with columns such as Name, Type, Attribute, Level, ATK, DEF and Abilities
    #[arg(value_name = "FILE.csv")]
    file: PathBuf,
    /// The card file to write; by default, beside the spreadsheet
    #[arg(short, long, value_name = "FILE.ron")]
    output: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(args: &Import, options: &Options, console: &mut Console) -> Result<Status, FileError> {
    let output = args.output.clone().unwrap_or_else(|| args.file.with_extension("ron"));
    if !files::has_extension(&output, "ron") {
        return Err(FileError::new(output, "its name must end in .ron"));
    }
    let file = args.force.output(&output);
    file.check()?;
    let (library, _) = options.open()?;
    let found = import_file(&args.file, library.pool())?;
    found.warnings.iter().for_each(|warning| console.warn(warning));
    found.faults.iter().for_each(|fault| console.error(fault));
    if found.cards == 0 {
        console.error(FileError::new(&args.file, "no row makes a card, so nothing is written"));
        return Ok(Status::Failure);
    }
    file.save(found.source)?;
    console.say(format_args!("wrote {} to {}", count(found.cards, "card"), output.display()));
    Ok(if found.faults.is_empty() { Status::Success } else { Status::Failure })
}
