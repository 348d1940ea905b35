//! `scenario export`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::force::Force;
use super::{Console, Options, Status};
use crate::duel::PlayerId;
use crate::export::{self, Format};
use crate::files::FileError;
use crate::replay::{Replay, Secrecy, Timeline, is_replay};
use crate::scenario::ScenarioFile;

#[derive(Args)]
pub(super) struct Export {
    /// A scenario or a replay
    file: PathBuf,
    /// Whose knowledge to show: the other player's hidden cards stay hidden [default: all, unless an unfinished duel has
    /// secrets]
    #[arg(long, value_enum, ignore_case = true)]
    view: Option<Viewer>,
    /// Only this turn, or these, such as 4-6
    #[arg(long, value_name = "N[-M]", value_parser = turns)]
    turns: Option<RangeInclusive<u16>>,
    /// The file to write: .gif, .png or .md
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, ValueEnum)]
enum Viewer {
    A,
    B,
    All,
}

fn turns(text: &str) -> Result<RangeInclusive<u16>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let turns = first.trim().parse().ok().zip(last.trim().parse().ok()).map(|(first, last)| first..=last);
    turns.filter(|turns| !turns.is_empty()).ok_or_else(|| "give a turn, or a first and a last such as 4-6".to_owned())
}

pub(super) fn run(args: &Export, options: &Options, console: &mut Console) -> Result<Status, FileError> {
    let output = args.force.output(&args.output);
    Format::of(&args.output)?;
    output.check()?;
    let (library, rules) = options.open()?;
    let (mut status, mut secrecy) = (Status::Success, Secrecy::Open);
    let timeline = if is_replay(&args.file) {
        if options.rules.is_some() {
            console.warn("--rules is not used: a replay holds its own ruleset");
        }
        let replay = Replay::read(&args.file)?;
        secrecy = replay.secrecy();
        let mut watch = replay.watch(&library)?;
        watch.timeline.read_captions(&args.file).unwrap_or_else(|error| console.warn(error));
        watch.notices().iter().for_each(|notice| console.warn(format_args!("{}: {notice}", args.file.display())));
        watch.timeline
    } else {
        let file = ScenarioFile::read(&args.file, &library)?;
        let rules = if options.rules.is_some() { rules } else { file.first_ruleset(&library)? };
        let (timeline, run) = Timeline::of_scenario(&file, &library, &rules)?;
        if let Some(failure) = &run.failure {
            console.error(format_args!("the script fails, and is exported that far\n{}", file.report(failure)));
            status = Status::Failure;
        }
        timeline
    };

    let wanted = |at: &usize| args.turns.as_ref().is_none_or(|turns| turns.contains(&timeline.moment(*at).turn));
    let Some((first, last)) = (0..=timeline.last()).find(wanted).zip((0..=timeline.last()).rfind(wanted)) else {
        let (first, last) = (timeline.moment(0).turn.max(1), timeline.moment(timeline.last()).turn);
        return Err(FileError::new(&args.file, format!("it has only the turns from {first} to {last}")));
    };
    let viewer = match (args.view, secrecy) {
        (Some(Viewer::A), _) => Some(PlayerId::A),
        (Some(Viewer::B), _) => Some(PlayerId::B),
        (Some(Viewer::All), _) | (None, Secrecy::Open) => None,
        (None, Secrecy::Seat(player)) => {
            console.warn("the duel is unfinished, so the bot's cards stay hidden; --view all shows everything");
            Some(player)
        }
        (None, Secrecy::HiddenHands) => {
            let cause = "the duel has hidden hands and is unfinished, so say whose cards to show: --view a, b or all";
            return Err(FileError::new(&args.file, cause));
        }
    };
    let omissions = export::save(output, &timeline, viewer, first..=last, &library)?;
    omissions.for_length.iter().for_each(|notice| console.warn(format_args!("{notice} --turns picks a part.")));
    omissions.pictures.iter().for_each(|flaw| console.warn(flaw));
    console.say(format_args!("wrote {}", args.output.display()));
    Ok(status)
}
