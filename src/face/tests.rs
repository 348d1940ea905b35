//! Whole faces, from the built-in layouts and from layouts laid over them.

use rayon::prelude::*;

use super::*;
use crate::library::Sources;

fn monster(name: &str, facts: &str) -> Card {
    let source = format!("Monster(name: {name:?}, passcode: 1, attribute: Fire, type: Pyro, atk: -1, def: 0, {facts})");
    files::parse_ron("card", &source).unwrap()
}

fn built_in() -> (Library, Faces) {
    let empty = tempfile::tempdir().unwrap();
    let library = Library::open(&Sources { data_dir: Some(empty.path().into()), ..Sources::default() }).unwrap();
    let faces = Faces::open(&library).unwrap();
    (library, faces)
}

fn with_classic(source: &str) -> Result<Faces, FileError> {
    let folder = tempfile::tempdir().unwrap();
    files::save(folder.path().join("layouts/classic.ron"), source).unwrap();
    let (assets, data_dir) = (Some(folder.path().into()), Some(folder.path().join("data")));
    Faces::open(&Library::open(&Sources { assets, data_dir, cards: None }).unwrap())
}

fn pixel(pixels: &Pixels, x: usize, y: usize) -> &[u8] {
    &pixels.rgba[(y * pixels.width as usize + x) * 4..][..4]
}

#[test]
fn no_built_in_card_overflows_a_built_in_layout() {
    let (library, faces) = built_in();
    let long = monster("Tlāloc's Twenty-Seventh Ambassador to the Far Côte d'Été", "level: 12");
    let layouts = layout_names(&library);
    assert_eq!(layouts, ["classic", "full-art", "large-print", "low-ink", "mat"]);
    let cards: Vec<_> = library.pool().iter().map(|(_, card)| card).chain([&long]).collect();
    let mut found = Vec::new();
    for layout in layouts {
        let faces = faces.in_layout(LayoutFile::named(&library, &layout).unwrap().load(&library).unwrap());
        found.par_extend(cards.par_iter().flat_map_iter(|card| {
            let tell =
                |problem| format!("{} ({} letters) in {layout}: {problem}", card.name, card.printed_text().len());
            faces.problems(card, Look::Full).into_iter().map(tell)
        }));
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn overflow_and_missing_glyphs_name_their_layer() {
    let (_, faces) = built_in();
    let problems = |name: &str| faces.problems(&monster(name, "level: 1"), Look::Full);
    assert_eq!(problems(&"Wide ".repeat(40)), [Problem::Overflow { layer: "name".into() }]);
    assert_eq!(problems("龍"), [Problem::MissingGlyph { layer: "name".into(), letter: '龍' }]);
}

#[test]
fn a_face_is_card_shaped_with_clear_corners() {
    let (_, faces) = built_in();
    let card = monster("Ember", "level: 4");
    for face in [faces.render(&card, Look::Full, 118), faces.render(&card, Look::Mat, 118), faces.render_back(118)] {
        assert_eq!((face.width, face.height, face.rgba.len()), (118, 172, 118 * 172 * 4));
        assert_eq!((pixel(&face, 0, 0)[3], pixel(&face, 59, 86)[3]), (0, 255));
    }
    assert_eq!(faces.render_back(0).width, 1);
}

#[test]
fn art_depends_on_the_name_and_not_on_the_stats() {
    let (_, faces) = built_in();
    let art = |name, facts| faces.render_art(&monster(name, facts), 32);
    assert_eq!(art("Ember", "level: 4"), art("Ember", "level: 7"));
    assert_ne!(art("Ember", "level: 4"), art("Embers", "level: 4"));
}

#[test]
fn a_version_1_layout_applies_palettes_conditions_and_levels() {
    let faces = with_classic(
        r##"(
            version: 1,
            palettes: [(colours: {"ink": "#0000ff"}), (when: [Frame(Fusion)], colours: {"ink": "#ff0000"})],
            layers: [
                (name: "pips", at: (0, 0, 50, 10), draw: Levels(icon: "M0 0H24V24H0Z", fill: Solid("ink"))),
                (name: "bar", when: [Trap, Frame(Fusion)], at: (0, 20, 9, 9), draw: Shape(fill: Solid("ink/20"))),
            ],
        )"##,
    )
    .unwrap();
    let plain = faces.render(&monster("Ember", "level: 2"), Look::Full, 59);
    assert_eq!([pixel(&plain, 15, 5), pixel(&plain, 25, 5), pixel(&plain, 5, 25)], [[0, 0, 255, 255], [0; 4], [0; 4]]);
    let fusion = faces.render(&monster("Ember", "level: 3, frame: Fusion"), Look::Full, 59);
    assert_eq!([pixel(&fusion, 25, 5), pixel(&fusion, 5, 25)], [[255, 0, 0, 255], [255, 0, 0, 51]]);
}

#[test]
fn a_bad_layout_names_its_file_place_and_cause() {
    let fault = |layer: &str| with_classic(&format!("(version: 1, layers: [\n(name: \"x\", {layer})])")).unwrap_err();
    let shape = |paint: &str| format!("at: (0, 0, 9, 9), draw: Shape(fill: {paint})");
    for (layer, cause) in [
        (shape("Solid(\"#12\")"), "not a colour"),
        (shape("Solid(\"#123456/200\")"), "0 to 100"),
        ("at: (0, 0, NaN, 9), draw: Art()".to_owned(), "a box needs"),
    ] {
        let error = fault(&layer);
        assert!(error.file.ends_with("classic.ron") && error.line == Some(2) && error.cause.contains(cause), "{error}");
    }
    assert!(fault(&shape("Solid(\"mauve\")")).cause.starts_with("layer \"x\": no palette"));
    let text = "at: (0, 0, 9, 9), draw: Text(show: Name, size: 3, min_size: 0, fill: Solid(\"#000000\"))";
    assert!(fault(text).cause.contains("min_size"));
    assert!(with_classic("(version: 2, layers: [])").unwrap_err().cause.contains("version"));
}

#[test]
fn a_layout_that_is_written_reads_back_the_same() {
    let (library, _) = built_in();
    let odd = r##"// Mine.
        (version: 1, layers: [
            (name: "a, \"b\" (1.0, \\", at: (-1, 0.25, 10, 100), draw: Image(file: "x 1.0, y.png", fit: Cover)),
            (name: "", when: [SpellKind(QuickPlay)], at: (0, 0, 9, 9), draw: Text(
                show: Words("ATK 1.0)\n"), size: 3, font_file: "f.ttf", fill: Radial(["#010203/7", "#ffffff/0"]),
            )),
            (name: "bare", at: (0, 0, 9, 9), draw: Shape()),
        ])"##;
    let names = layout_names(&library).into_iter().chain(["back".to_owned()]);
    let built_in = names.map(|name| LayoutFile::named(&library, &name).unwrap());
    for source in built_in.chain([LayoutFile::of_set(Path::new("set"), odd)]) {
        let layout = source.parse(&library).unwrap();
        let text = layout.to_ron();
        let again = LayoutFile::of_set(Path::new("set"), &text).parse(&library).unwrap();
        assert_eq!((&again.palettes, &again.layers), (&layout.palettes, &layout.layers));
        assert_eq!((again.compact_on_mat, &again.to_ron()), (layout.compact_on_mat, &text));
        assert!(text.starts_with("// ") && text.lines().all(|line| line.len() <= 120), "{text}");
    }
    let classic = LayoutFile::named(&library, "classic").unwrap().parse(&library).unwrap().to_ron();
    assert!(classic.contains("\n        (name: \"art\", at: (2.9, 10.6, 53.2, 39.6), draw: Art()),\n"), "{classic}");
}

#[test]
fn flavour_text_is_italic_under_the_rules_and_counts_towards_overflow() {
    let (_, faces) = built_in();
    let card = |text: &str, flavour: Option<&str>| Card {
        wording: Some(text.to_owned()),
        flavour: flavour.map(str::to_owned),
        ..monster("Ember", "level: 4")
    };
    let drawn = |text, flavour| faces.render(&card(text, flavour), Look::Full, 200);
    assert_ne!(drawn("Hot.", None), drawn("Cold.", None));
    assert_ne!(drawn("Hot.", Some("It burns.")), drawn("Hot.", None));
    assert_ne!(drawn("Hot.", Some("It burns.")), drawn("Hot.\nIt burns.", None));
    let endless = card("Hot.", Some(&"It burns. ".repeat(400)));
    assert_eq!(faces.problems(&endless, Look::Full), [Problem::Overflow { layer: "rules".into() }]);
    assert_eq!(faces.face(Some(&endless), None).problems, faces.problems(&endless, Look::Full));
}

#[test]
fn duels_use_the_given_layout_or_else_the_sets_or_else_the_remembered_one() {
    let data = tempfile::tempdir().unwrap();
    let plain = |colour: &str| {
        format!("(version: 1, layers: [(name: \"all\", at: (0, 0, 59, 86), draw: Shape(fill: Solid(\"{colour}\")))])")
    };
    let cards = "[Monster(name: \"Own\", passcode: 910000001, attribute: Fire, type: Pyro, level: 1, atk: 0, def: 0)]";
    for (file, text) in [
        ("layouts/red.ron", plain("#ff0000")),
        ("layouts/green.ron", plain("#00ff00")),
        ("sets/a/layout.ron", plain("#0000ff")),
        ("sets/a/cards.ron", cards.to_owned()),
    ] {
        files::save(data.path().join(file), text).unwrap();
    }
    let library = Library::open(&Sources { data_dir: Some(data.path().into()), ..Sources::default() }).unwrap();
    let library = library.with_sets();
    let (own, other) = (library.pool().card(library.pool().named("Own").unwrap()), monster("Ember", "level: 1"));
    let open = |layout: Option<&str>, in_window| {
        let appearance = Appearance { layout: layout.map(str::to_owned), in_window, ..Appearance::default() };
        Faces::open(&library.clone().with_appearance(appearance)).unwrap()
    };
    let on_mat = |faces: Faces| [own, &other].map(|card| pixel(&faces.render(card, Look::Mat, 8), 4, 4)[..3].to_vec());
    let (red, green, blue) = ([255, 0, 0], [0, 255, 0], [0, 0, 255]);

    files::save(data.path().join("appearance.ron"), include_str!("../../tests/samples/appearance.ron")).unwrap();
    assert_eq!(on_mat(open(None, true)), [blue, red]);
    assert_eq!(on_mat(open(Some("green"), true)), [green, green]);
    assert_eq!(on_mat(open(Some("sets/a"), true)), [blue, blue]);
    let classic = on_mat(open(None, false));
    assert_eq!(classic[1], on_mat(open(Some("mat"), false))[1]);

    std::fs::remove_file(data.path().join("layouts/red.ron")).unwrap();
    assert_eq!((open(None, true).warnings.len(), on_mat(open(None, true))), (1, classic));
}

fn with_data(files: &[(&str, &[u8])]) -> (Library, tempfile::TempDir) {
    let data = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| files::save(data.path().join(name), bytes).unwrap());
    (Library::open(&Sources { data_dir: Some(data.path().into()), ..Sources::default() }).unwrap().with_sets(), data)
}

#[test]
fn a_saved_layout_stands_in_for_the_built_in_one_of_its_name() {
    let red = br##"(version: 1, palettes_from: "classic", layers: [
        (name: "all", at: (0, 0, 59, 86), draw: Shape(fill: Solid("#ff0000"))),
    ])"##;
    let (library, _data) = with_data(&[("layouts/Classic.ron", red), ("layouts/back.ron", b"(torn")]);
    let faces = Faces::open(&library).unwrap();
    assert_eq!(pixel(&faces.render(&monster("Ember", "level: 1"), Look::Full, 8), 4, 4), [255, 0, 0, 255]);
    assert!(faces.warnings.len() == 1 && faces.warnings[0].file.ends_with("back.ron"));
    assert_eq!(faces.render_back(8), built_in().1.render_back(8));
    assert_eq!(layout_names(&library), layout_names(&built_in().0));
}

#[test]
fn a_sets_pictures_and_fonts_are_read_only_when_drawn_and_share_one_budget() {
    let layer = |n: usize| format!("(name: \"\", at: (0, 0, 59, 86), draw: Image(file: \"{n}.svg\")),");
    let text =
        r##"(name: "", at: (0, 0, 9, 9), draw: Text(show: Name, size: 3, font_file: "f", fill: Solid("#000000")))"##;
    let layout = format!("(version: 1, layers: [{}{text}])", (0..12).map(layer).collect::<String>());
    let cards = b"[Monster(name: \"Own\", passcode: 910000001, attribute: Fire, type: Pyro, level: 1, atk: 0, def: 0)]";
    let (library, data) =
        with_data(&[("sets/a/layout.ron", layout.as_bytes()), ("sets/a/cards.ron", cards), ("sets/a/f", b"")]);
    let faces = Faces::open(&library).unwrap();

    let square = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'/>";
    (0..12).for_each(|n| files::save(data.path().join(format!("sets/a/{n}.svg")), square).unwrap());
    files::save(data.path().join("sets/a/f"), fonts::SERIF).unwrap();
    let face = faces.face(Some(library.pool().card(library.pool().named("Own").unwrap())), None);
    assert_eq!(face.problems, []);
    let pixels = |mark: &Mark| if let Mark::Picture(laid) = mark { laid.image.pixmap.pixels().len() } else { 0 };
    assert!((12_000_000..=24_000_000).contains(&face.drawing.marks.iter().map(pixels).sum::<usize>()));
}

#[test]
fn a_face_stops_at_its_limit_of_outlines() {
    let icon = format!("M0 0{}", "H1V1H0V0".repeat(2450));
    let layer =
        format!("(name: \"row\", at: (0, 0, 59, 9), draw: Levels(icon: \"{icon}\", fill: Solid(\"#000000\"))),");
    let faces = with_classic(&format!("(version: 1, layers: [{}])", layer.repeat(20)));
    let face = faces.unwrap().face(Some(&monster("Ember", "level: 12")), None);
    assert_eq!(face.drawing.marks.len(), 17 * 12);
    assert!(face.problems.len() == 1 && face.problems[0].to_string().contains("2000000 points"));
}
