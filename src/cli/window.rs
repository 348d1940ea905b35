//! The commands that open a window.

use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::deck::{DECK_HELP, playable};
use super::{Console, Options, Status};
use crate::bot::Level;
use crate::deck::Deck;
use crate::document::Document;
use crate::duel::{DeckCards, Ruleset};
use crate::files::FileError;
use crate::library::Library;

#[derive(Args)]
#[command(after_help = "Examples:\n  spellspeed duel blackwing hero-frog\n  \
    spellspeed duel mine.ydk theirs.ydk --opponent human --seed 7\n  \
    spellspeed duel blackwing hero-frog --level hard\n  \
    spellspeed duel blackwing hero-frog --watch hard --level easy")]
pub(super) struct DuelArgs {
    #[arg(help = DECK_HELP, value_name = "DECK")]
    first: String,
    /// The opponent's deck
    #[arg(value_name = "DECK")]
    second: String,
    /// Fixes the shuffles, dice and coins [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Who plays the second deck
    #[arg(long, value_enum, default_value_t = Opponent::Bot)]
    opponent: Opponent,
    /// How well the bot plays the second deck [default: easy]
    #[arg(long, value_enum)]
    level: Option<Level>,
    /// Give the first deck to a bot of this level, and watch
    #[arg(long, value_enum, value_name = "LEVEL")]
    watch: Option<Level>,
}

#[derive(Args)]
#[command(after_help = "Examples:\n  spellspeed open combo.ron\n  spellspeed open combo.ron --rules modern\n  \
        spellspeed open last-night.replay")]
pub(super) struct OpenArgs {
    /// A scenario, replay, set, deck or card file. Without --rules, a scenario runs under the first ruleset that it names
    file: PathBuf,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Opponent {
    /// A second person at this screen, with both hands open
    Human,
    Bot,
}

/// What the window shows first. A build without the window only checks it.
#[cfg_attr(not(feature = "client"), expect(dead_code))]
enum First {
    Menu,
    Decks { decks: [DeckCards; 2], names: [String; 2], seed: u64, bots: [Option<Level>; 2] },
    File(PathBuf),
}

pub(super) fn menu(options: &Options, console: &mut Console) -> Result<Status, FileError> {
    let (library, rules) = load(options)?;
    Ok(show(library, rules, options, First::Menu, console))
}

pub(super) fn duel(args: DuelArgs, options: &Options, console: &mut Console) -> Result<Status, FileError> {
    let bots = match (args.opponent, args.watch, args.level) {
        (Opponent::Bot, watch, level) => [watch, level.or(Some(Level::Easy))],
        (Opponent::Human, None, None) => [None; 2],
        (Opponent::Human, ..) => return Err(FileError::new("--opponent human", "--level and --watch need a bot")),
    };
    let (library, rules) = load(options)?;
    let Some([a, b]) = playable(&[args.first, args.second], &library, &rules, console)?
        .and_then(|decks| <[Deck; 2]>::try_from(decks).ok())
    else {
        return Ok(Status::Failure);
    };
    let decks = [a.cards(library.pool())?, b.cards(library.pool())?];
    let seed = args.seed.unwrap_or_else(crate::seed::fresh);
    Ok(show(library, rules, options, First::Decks { decks, names: [a.name, b.name], seed, bots }, console))
}

pub(super) fn open(args: &OpenArgs, options: &Options, console: &mut Console) -> Result<Status, FileError> {
    let (library, rules) = load(options)?;
    // A file that cannot be shown is reported before any window opens.
    if let Document::Scenario(file) = Document::read(&args.file, &library)? {
        let rules = if options.rules.is_some() { Arc::clone(&rules) } else { file.first_ruleset(&library)? };
        file.start(library.pool(), &rules)?;
    }
    Ok(show(library, rules, options, First::File(args.file.clone()), console))
}

#[cfg(feature = "client")]
fn load(options: &Options) -> Result<(Library, Arc<Ruleset>), FileError> {
    options.choose_in(crate::client::load(&options.sources())?)
}

#[cfg(not(feature = "client"))]
fn load(options: &Options) -> Result<(Library, Arc<Ruleset>), FileError> {
    options.open()
}

#[cfg(feature = "client")]
fn show(library: Library, rules: Arc<Ruleset>, options: &Options, first: First, console: &Console) -> Status {
    use crate::client::{self, DuelOpening, DuelSetup, Hands, Seat, Start};
    use crate::library::Listed;

    let given = options.rules.clone().map(|key| Listed { key, built_in: false, content: Ok(Arc::clone(&rules)) });
    let start = match first {
        First::Menu => Start::Menu,
        First::File(path) => Start::File(path),
        First::Decks { decks, names, seed, bots } => Start::Duel(Box::new(DuelSetup {
            opening: DuelOpening::Decks { decks, names, first: crate::duel::PlayerId::A, seed },
            rules,
            seats: bots.map(|level| level.map_or(Seat::Human, Seat::Bot)),
            hands: Hands::Open,
        })),
    };
    client::run(library, given, start).map_or_else(|error| no_window(console, error), |()| Status::Success)
}

#[cfg(not(feature = "client"))]
fn show(_: Library, _: Arc<Ruleset>, _: &Options, _: First, console: &Console) -> Status {
    no_window(console, "this Spellspeed was built without its window (the `client` feature)")
}

fn no_window(console: &Console, why: impl std::fmt::Display) -> Status {
    console.error(format_args!(
        "{why}\nThese commands need no window: `scenario run`, `simulate`, `deck check`, `cards list` and `cards check`."
    ));
    Status::BadInput
}
