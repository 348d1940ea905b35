//! The settings file, and the pages under a simulated mouse.

use std::fs;
use std::path::Path;

use bevy_egui::egui;
use egui_kittest::kittest::Queryable;

use super::*;
use crate::client::app::{Asking, Scale, Speed};
use crate::client::harness::harness;
use crate::client::{fuzz, headless};
use crate::library::{Library, Sources};

const SAMPLE: &str = include_str!("../../../../tests/samples/preferences.ron");

fn opened(folder: &Path) -> Store {
    let (store, error) = Store::open(folder);
    assert!(error.is_none(), "{error:?}");
    store
}

#[test]
fn stored_files_are_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("preferences.ron");
    fs::write(&path, SAMPLE).unwrap();
    let it = opened(folder.path()).wanted;
    assert_eq!((it.scale, it.window, it.reduced_motion), (Scale::Percent(125), WindowSize(1600, 900), true));
    fs::write(&path, "(version: 1, preferences: (asking: WhenAble, speed: Fast, full_log: true))").unwrap();
    let it = opened(folder.path()).wanted;
    assert_eq!(
        (it.asking, it.speed, it.full_log, it.window),
        (Asking::WhenAble, Speed::Fast, true, WindowSize(1280, 720))
    );
}

#[test]
fn a_damaged_or_newer_file_is_named_and_set_aside_only_for_a_change() {
    for text in [&SAMPLE[..50], "(version: 2)", &SAMPLE.replace("full_log", "ful_log")] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("preferences.ron");
        fs::write(&path, text).unwrap();
        assert!(Store::open(folder.path()).1.unwrap().to_string().contains("preferences.ron"));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);

        let mut store = Store::open(folder.path()).0;
        store.wanted.speed = Speed::Slow;
        assert!(store.save().unwrap().unwrap().contains("preferences.ron.damaged"));
        assert_eq!(fs::read_to_string(folder.path().join("preferences.ron.damaged")).unwrap(), text);
        assert_eq!(opened(folder.path()).wanted.speed, Speed::Slow);
    }
}

#[test]
fn any_file_gives_a_usable_window_or_is_kept_aside() {
    let folder = tempfile::tempdir().unwrap();
    fuzz::mutants_of("preferences.ron", SAMPLE, 200, |bytes| {
        fs::write(folder.path().join("preferences.ron"), bytes).unwrap();
        let (mut store, error) = Store::open(folder.path());
        let window = store.wanted.window.within_limits();
        assert!((800..=7680).contains(&window.0) && (0.5..=3.0).contains(&store.wanted.scale.limit(3.0)));
        store.wanted.full_log ^= true;
        store.save().unwrap();
        assert_eq!(opened(folder.path()).wanted, store.wanted);
        if let Some(error) = &error {
            assert!(error.file.ends_with("preferences.ron") && !error.cause.is_empty());
            fuzz::expect_set_aside(folder.path(), "preferences.ron", bytes);
        }
        error.is_none()
    });
}

#[test]
fn a_file_past_the_limits_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let nested = format!("(version: 1, other: {}{})", "[".repeat(100), "]".repeat(100));
    for (text, limit) in [(SAMPLE.to_owned() + &" ".repeat(5 << 20), "4 MB"), (nested, "48")] {
        fs::write(folder.path().join("preferences.ron"), text).unwrap();
        let cause = Store::open(folder.path()).1.unwrap().cause;
        assert!(cause.contains(limit), "{cause}");
    }
}

#[test]
fn two_copies_that_save_at_once_lose_no_change() {
    let folder = tempfile::tempdir().unwrap();
    let changes: [fn(&mut Preferences, u16); 2] =
        [|it, step| it.scale = Scale::Percent(100 + step), |it, step| it.window.0 = 900 + u32::from(step)];
    std::thread::scope(|scope| {
        for change in changes {
            let folder = folder.path();
            scope.spawn(move || {
                let mut store = opened(folder);
                for step in 0..40 {
                    change(&mut store.wanted, step);
                    store.save().unwrap();
                    let found = opened(folder).wanted;
                    let mut expected = found;
                    change(&mut expected, step);
                    assert_eq!(found, expected);
                }
            });
        }
    });
}

#[test]
fn two_copies_keep_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (opened(folder.path()), opened(folder.path()));
    first.wanted.speed = Speed::Slow;
    assert_eq!(first.save().unwrap(), None);
    second.wanted.reduced_motion = true;
    assert!(second.save().unwrap().unwrap().contains("Another copy"));
    first.wanted.window = WindowSize(900, 600);
    drop(first);
    let it = opened(folder.path()).wanted;
    assert_eq!((it.speed, it.reduced_motion, it.window), (Speed::Slow, true, WindowSize(900, 600)));
}

#[test]
fn the_page_saves_a_change_and_says_when_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let library = Library::open(&Sources { data_dir: Some(folder.path().into()), ..default() }).unwrap();
    let mut window = harness(0.05, move |ctx| headless::app(library.clone(), ctx, Screen::Menu));
    let click = |window: &mut egui_kittest::Harness<Option<App>>, label: &str| {
        window.run_steps(3);
        window.get_by_label(label).click();
        window.run_steps(4);
    };
    for label in
        ["Settings", "Slow", "Restore the defaults", "Restore", "Reduced", "150%", "Restore the defaults", "Cancel"]
    {
        click(&mut window, label);
    }
    let it = opened(folder.path()).wanted;
    assert_eq!(it.speed, Speed::Normal);
    assert_eq!((it.reduced_motion, it.scale, it.window), (true, Scale::Percent(150), WindowSize(1920, 1080)));

    let path = folder.path().join("preferences.ron");
    let mut permissions = fs::metadata(&path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    click(&mut window, "Slow");
    window.get_by_label("The settings are not saved");
    assert_eq!(opened(folder.path()).wanted, it);
    assert_eq!(window.state().as_ref().unwrap().world().resource::<Preferences>().speed, Speed::Slow);

    click(&mut window, "Keys");
    window.get_by_label("Pass until the end of this turn");
    window.key_press(egui::Key::Escape);
    window.run_steps(3);
    window.get_by_label("Board editor");
}
