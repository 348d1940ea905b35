//! Replays and exports through the binary, and a recording that is killed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use spellspeed::internal::bot::{Bot, Level};
use spellspeed::internal::duel::PlayerId;
use spellspeed::internal::library::{Library, Sources};
use spellspeed::internal::replay::{self, Opening, Recorder, Start, Timeline};
use tempfile::TempDir;

const SAMPLE: &str = include_str!("samples/version-1.replay");
const CHAIN: &str = include_str!("../assets/lessons/T8-continuous-between-links.ron");

/// Runs the binary in a folder, and returns all that it printed.
#[track_caller]
fn run(folder: &TempDir, args: &str, status: i32) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spellspeed"));
    let output = command.current_dir(folder).args(args.split(' ')).args(["--data-dir", "."]).output().unwrap();
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

fn folder_with(name: &str, contents: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn saved_duels_verify_and_a_cut_one_fails() {
    let folder = tempfile::tempdir().unwrap();
    run(&folder, "simulate --random-decks --duels 3 --players easy,easy --save duels", 0);
    assert!(run(&folder, "replay verify duels", 0).ends_with("3 of 3 replays passed\n"));

    let whole = read(&folder, "duels/seed-0-duel-0002.replay");
    fs::write(folder.path().join("cut"), whole.split_inclusive('\n').take(40).collect::<String>()).unwrap();
    let report = run(&folder, "replay verify cut", 1);
    assert!(report.starts_with("FAIL cut\n  cut:40: it has no end marker") && report.contains("37 decisions"));
    assert!(run(&folder, "scenario export cut -o cut.md", 0).contains("cut short"));
    fs::write(folder.path().join("other"), CHAIN).unwrap();
    assert!(run(&folder, "replay verify other", 2).contains("other:1: it is not a replay"));
}

/// It holds whatever becomes of the cards and the rules, so the sample is never written again.
#[test]
fn the_first_version_stays_watchable() {
    let folder = folder_with("old.replay", SAMPLE);
    assert!(!run(&folder, "scenario export old.replay -o old.md", 0).contains("stops in turn"));
    let account = read(&folder, "old.md");
    assert!(account.contains("**Chain Link 1: ") && account.contains(" wins: "), "{account}");
}

#[test]
fn a_changed_card_is_the_first_difference_and_the_replay_still_shows() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&Sources::default()).unwrap();
    let board = spellspeed::internal::scenario::ScenarioFile::parse("chain", CHAIN.to_owned(), &library).unwrap();
    let (timeline, _) = Timeline::of_scenario(&board, &library, &library.ruleset("edison").unwrap()).unwrap();
    let mut writer = replay::Writer::new(library.pool(), timeline.start().unwrap(), 0).unwrap();
    timeline.inputs(timeline.last()).into_iter().for_each(|input| writer.give(input).unwrap());
    writer.end();
    fs::write(folder.path().join("a.replay"), writer.text()).unwrap();
    run(&folder, "replay verify a.replay", 0);
    run(&folder, "scenario export a.replay -o before.md", 0);

    let passcode = library.pool().card(library.pool().named("Stumbling").unwrap()).passcode;
    let blank =
        format!(r#"[Spell(name: "Stumbling", passcode: {passcode}, kind: Continuous, abilities: [Activate()])]"#);
    fs::create_dir(folder.path().join("errata")).unwrap();
    fs::write(folder.path().join("errata/card.ron"), blank).unwrap();
    let report = run(&folder, "replay verify a.replay --cards errata", 1);
    assert!(report.contains("differs") && report.contains("a trigger of Stumbling is waiting"), "{report}");
    assert!(run(&folder, "scenario export a.replay --cards errata -o after.md", 0).contains("as it was recorded"));
    assert!(read(&folder, "after.md").contains("> **Note:** Cards or rules have changed"));
    let is_an_event = |line: &&str| !["Effect: ", "**Note:**", "<!-- Spellspeed"].iter().any(|it| line.contains(it));
    let told = |name| read(&folder, name).lines().filter(is_an_event).collect::<String>();
    assert_eq!(told("after.md"), told("before.md"));
}

#[test]
fn a_chain_is_exported_in_each_format() {
    let folder = folder_with("chain.ron", CHAIN);
    ["md", "png", "gif"].iter().for_each(|it| _ = run(&folder, &format!("scenario export chain.ron -o out.{it}"), 0));
    let account = read(&folder, "out.md");
    let parts = ["Link 1: Sangan", "Link 2: Zaborg", "Target: Gemini Elf", "Link 3: Stumbling", "> B's", "Link 3, St"];
    assert!(parts.map(|part| account.find(part).expect(part)).is_sorted(), "{account}");
    let between = account.find("Before the next link: Zaborg the Thunder Monarch is turned to Attack Position");
    assert!(between.is_some() && between < account.find("Link 2, Zaborg"), "{account}");
    assert_eq!(tiny_skia::Pixmap::load_png(folder.path().join("out.png")).unwrap().width(), 1920);

    let bytes = fs::read(folder.path().join("out.gif")).unwrap();
    let decoder = gif::Decoder::new(&bytes[..]).unwrap();
    assert!(decoder.width() == 960 && bytes.len() < 5_000_000);
    assert!(decoder.into_iter().map(Result::unwrap).filter(|frame| frame.delay >= 100).count() >= 10);
    assert!(run(&folder, "scenario export chain.ron -o out.jpg", 2).contains(".gif, .png or .md"));
    assert!(run(&folder, "scenario export chain.ron --turns 9 -o out.md", 2).contains("from 3 to 3"));
    assert!(run(&folder, "scenario export chain.ron --rules modern -o out.md", 1).contains("chain.ron:"));
}

#[test]
fn a_player_s_export_is_the_same_whatever_the_other_hides() {
    let board = |hand: &str, set: &str| {
        let sides = format!(r#"a: (hand: ["Sangan"]), b: (hand: ["{hand}"], set: ["{set}"], deck: ["{hand}"])"#);
        format!(
            r#"(title: "Hidden", {sides}, script: [Set(A, "Sangan"), Until(NextTurn), Until(Main1), Set(B, "{hand}")])"#
        )
    };
    let folders =
        [board("Kuriboh", "Mirror Force"), board("Gemini Elf", "Trap Hole")].map(|it| folder_with("a.ron", &it));
    for (view, format) in [("a", "md"), ("a", "png"), ("a", "gif"), ("b", "md")] {
        let [one, other] = folders.each_ref().map(|folder| {
            run(folder, &format!("scenario export a.ron --view {view} -o out.{format}"), 0);
            fs::read(folder.path().join(format!("out.{format}"))).unwrap()
        });
        assert_eq!(one == other, view == "a", "{view} {format}");
    }
}

const DATA_DIR: &str = "SPELLSPEED_TEST_RECORDS_IN";

fn library_in(folder: &Path) -> Library {
    Library::open(&Sources { data_dir: Some(folder.to_owned()), ..Sources::default() }).unwrap()
}

/// A seeded duel between random players, which shows each answer to `record`.
fn play(
    library: &Library,
    record: impl FnOnce(&Start) -> Box<dyn FnMut(spellspeed::internal::duel::Answer)>,
) -> Timeline {
    let deck = library.decks().remove(0).content.unwrap().cards(library.pool()).unwrap();
    let opening =
        Opening::Decks { decks: [deck.clone(), deck], names: Default::default(), first: PlayerId::A, seed: 1 };
    let start = Start::new(opening, library.ruleset("edison").unwrap());
    let (mut record, mut bot) = (record(&start), Bot::new(Level::Random, 1));
    let mut timeline = Timeline::new(library.pool(), start).unwrap();
    while let Some(answer) = timeline.end().filter(|duel| duel.prompt().is_some()).map(|duel| bot.answer(duel)) {
        timeline.give(answer).unwrap();
        record(answer);
    }
    timeline
}

/// The test runs itself as a second process, which records a duel and says when each decision is made.
#[test]
fn a_killed_duel_resumes_with_nothing_lost() {
    if let Some(folder) = std::env::var_os(DATA_DIR) {
        let library = library_in(Path::new(&folder));
        play(&library, |start| {
            let (mut recorder, mut made) = (Recorder::create(&library, start).unwrap(), 0);
            Box::new(move |answer| {
                recorder.give(answer).unwrap();
                eprintln!("decided");
                made += 1;
                if made == 150 {
                    // It waits for the kill, and ends by itself if the first process has gone.
                    let _ = std::io::stdin().read_line(&mut String::new());
                    std::process::exit(1);
                }
            })
        });
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", "a_killed_duel_resumes_with_nothing_lost", "--nocapture"]).env(DATA_DIR, folder.path());
    let library = library_in(folder.path());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut reports = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(reports.by_ref().take(100).all(|line| line.unwrap() == "decided"));
    let offered_while_alive = replay::unfinished(&library);
    child.kill().unwrap();
    child.wait().unwrap();
    let decided = 100 + reports.count();
    assert_eq!(offered_while_alive, None);

    let mut resumed = Recorder::resume(&library, replay::unfinished(&library).unwrap().path).unwrap();
    let whole = play(&library, |_| Box::new(|_| ())).inputs(usize::MAX);
    assert!(resumed.inputs.len() >= decided && whole.starts_with(&resumed.inputs));
    whole[resumed.inputs.len()..].iter().for_each(|&input| resumed.recorder.give(input).unwrap());
    assert!(run(&folder, "replay verify replays", 0).starts_with("ok "));
}

/// The test runs itself as a second process, which may write only a part of the resumed duel's new file.
#[cfg(unix)]
#[test]
fn a_duel_that_cannot_be_resumed_for_want_of_room_is_still_offered_whole() {
    if let Some(folder) = std::env::var_os(DATA_DIR) {
        let library = library_in(Path::new(&folder));
        let error = Recorder::resume(&library, replay::unfinished(&library).unwrap().path).unwrap_err();
        return assert!(error.cause.contains("cannot be recorded"), "{error}");
    }
    let folder = tempfile::tempdir().unwrap();
    let library = library_in(folder.path());
    let timeline = play(&library, |_| Box::new(|_| ()));
    let mut recorder = Recorder::create(&library, timeline.start().unwrap()).unwrap();
    timeline.inputs(usize::MAX)[..200].iter().for_each(|&input| recorder.give(input).unwrap());
    drop(recorder);
    let before = replay::list(&library);

    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 30; exec \"$0\" \"$@\""]).arg(std::env::current_exe().unwrap());
    let output = shell.arg("for_want_of_room").env(DATA_DIR, folder.path()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
    assert_eq!(replay::list(&library), before);
}

#[test]
fn an_unfinished_duel_is_exported_with_its_secrets_unless_a_view_is_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let library = library_in(folder.path());
    let deck = |name| spellspeed::internal::duel::DeckCards {
        main: vec![library.pool().named(name).unwrap(); 20],
        extra: Vec::new(),
    };
    let decks = ["Sangan", "Kuriboh"].map(deck);
    let opening = Opening::Decks { decks, names: Default::default(), first: PlayerId::A, seed: 1 };
    let open = Start::new(opening, library.ruleset("edison").unwrap());
    let against_a_bot = Start { bots: [None, Some("easy".to_owned())], ..open.clone() };
    let passcode = library.pool().card(library.pool().named("Kuriboh").unwrap()).passcode;
    let facts =
        format!(r#"name: "Kuriboh", passcode: {passcode}, attribute: Dark, type: Fiend, level: 1, atk: 0, def: 0"#);
    fs::create_dir(folder.path().join("errata")).unwrap();
    let winner = format!("Monster({facts}, abilities: [Continuous(from: [Hand], rules: [WinsTheDuel])])");
    fs::write(folder.path().join("errata/card.ron"), winner).unwrap();
    for (name, start) in [("bot", against_a_bot), ("hidden", Start { hidden_hands: true, ..open })] {
        fs::rename(Recorder::create(&library, &start).unwrap().close().unwrap(), folder.path().join(name)).unwrap();
        run(&folder, &format!("scenario export {name} --view all -o all-{name}.md"), 0);
        assert!(read(&folder, &format!("all-{name}.md")).contains("Kuriboh"));
        let report = run(&folder, &format!("replay verify {name} --cards errata"), 1);
        assert!(report.contains("its cards stay hidden") && !report.contains("Kuriboh"), "{report}");
    }
    assert!(run(&folder, "scenario export bot -o bot.md", 0).contains("--view all"));
    assert!(read(&folder, "bot.md").contains("Sangan") && !read(&folder, "bot.md").contains("Kuriboh"));
    assert!(run(&folder, "scenario export hidden -o hidden.md", 2).contains("--view a, b or all"));
    assert!(!folder.path().join("hidden.md").exists());
}

#[test]
fn an_export_reports_a_picture_that_it_cannot_draw() {
    let folder = folder_with("board.ron", "(title: \"One card\", a: (attack: [\"Sangan\"]))");
    fs::create_dir(folder.path().join("pictures")).unwrap();
    fs::write(folder.path().join("pictures/26202165.png"), "no picture").unwrap();
    assert!(run(&folder, "scenario export board.ron -o out.png", 0).contains("26202165.png: it is not a PNG"));
    assert!(!run(&folder, "scenario export board.ron -o out.md", 0).contains("26202165"));
}
