//! Drives `cards render`, `cards print` and `cards import` as a user would, and reads the files that they write.

use std::fs;
use std::io::Cursor;
use std::path::PathBuf;
use std::process::Command;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgb, RgbImage};
use tempfile::TempDir;
use tiny_skia::Pixmap;

const JPEG: &[u8] = include_bytes!("samples/pictures/red-blue.jpg");
const WEBP: &[u8] = include_bytes!("samples/pictures/red-blue.webp");
const SVG: &[u8] = b"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 2'>\
    <path d='M0 0h8v2H0' fill='red'/><path d='M8 0h8v2H8' fill='blue'/></svg>";
const ODD_NAME: &str = "<b>&\"../x)";
/// A layout that is all art.
const WINDOW: &str = "(version: 1, layers: [(name: \"art\", at: (0, 0, 59, 86), draw: Art())])";
const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A user in an empty folder, with cards 11 (Ember), 12 (an odd name) and 13 (a name that cannot be drawn).
struct User(TempDir);

impl User {
    fn new() -> Self {
        let user = Self(tempfile::tempdir().unwrap());
        let facts = "attribute: Fire, type: Pyro, level: 4, atk: 0, def: 0";
        let long = format!("龍{}", " Wide".repeat(15).to_uppercase());
        let cards = [("Ember", 11), (ODD_NAME, 12), (&long, 13)]
            .map(|(name, passcode)| format!("Monster(name: {name:?}, passcode: {passcode}, {facts})"));
        user.write("cards/set.ron", format!("[{}, Token(name: \"../up\", {facts})]", cards.join(",")));
        user.write("window.ron", WINDOW);
        user
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Runs `cards …`, checks its exit status, and gives its standard error.
    #[track_caller]
    fn run(&self, args: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_spellspeed"));
        command.current_dir(self.0.path()).arg("cards").args(args.split(' '));
        let output = command.args(["--cards", "cards", "--data-dir", "data"]).output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{args}: {errors}");
        errors
    }

    #[track_caller]
    fn refused(&self, args: &str, status: i32, words: &str) {
        let errors = self.run(args, status);
        assert!(errors.contains(words), "no {words:?} in {errors}");
    }

    /// Ember at two pixels a millimetre.
    #[track_caller]
    fn ember(&self, args: &str) -> Pixmap {
        self.run(&format!("render Ember --dpi 51 -o out {args}"), 0);
        Pixmap::load_png(self.path("out/11.png")).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }
}

/// Whether the pixel at these shares of the width and height is about this colour.
fn shows(face: &Pixmap, (x, y): (f32, f32), colour: [u8; 4]) -> bool {
    let pixel = face.pixel((x * face.width() as f32) as u32, (y * face.height() as f32) as u32).unwrap();
    [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()].iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 12)
}

fn is_red_then_blue(face: &Pixmap) -> bool {
    shows(face, (0.1, 0.5), RED) && shows(face, (0.9, 0.5), BLUE)
}

/// Red on the left and blue on the right.
fn red_blue(width: u32, height: u32) -> Vec<u8> {
    let mut picture = Pixmap::new(width, height).unwrap();
    for (index, pixel) in (0..).zip(picture.data_mut().chunks_exact_mut(4)) {
        pixel.copy_from_slice(if index % width < width / 2 { &RED } else { &BLUE });
    }
    picture.encode_png().unwrap()
}

#[test]
fn a_png_has_the_printers_size_and_records_its_resolution() {
    let user = User::new();
    user.write("plain.ron", "(version: 1, layers: [])");
    for (args, size, per_metre) in [
        ("--format png", (697, 1016), 11811),
        ("--bleed 3", (768, 1087), 11811),
        ("--dpi 600", (1394, 2031), 23622),
        ("--dpi 600 --bleed 3mm", (1535, 2173), 23622),
    ] {
        user.run(&format!("render ember --layout plain.ron -o out {args}"), 0);
        let reader = png::Decoder::new(Cursor::new(fs::read(user.path("out/11.png")).unwrap())).read_info().unwrap();
        assert_eq!((reader.info().size(), reader.info().pixel_dims.unwrap().xppu), (size, per_metre));
    }
}

#[test]
fn bleed_is_inked_to_the_corners_in_every_layout() {
    let user = User::new();
    assert!(shows(&user.ember("--bleed 0"), (0.0, 0.0), [0; 4]));
    for layout in ["classic", "full-art", "Large_Print", "low-ink", "mat"] {
        let face = user.ember(&format!("--bleed 3 --back --layout {layout}"));
        let back = Pixmap::load_png(user.path("out/back.png")).unwrap();
        assert!(face.pixels().iter().chain(back.pixels()).all(|pixel| pixel.alpha() > 250), "{layout}");
    }
}

#[test]
fn a_name_stays_text() {
    let user = User::new();
    user.run(&format!("render {ODD_NAME} ../up --format svg -o out"), 0);
    let svg = user.text("out/12.svg");
    assert!(svg.contains("<title>&lt;b&gt;&amp;&quot;../x)</title>") && !svg.contains("<b>"));
    assert!(svg.contains("width=\"59mm\" height=\"86mm\""));
    assert!(user.path("out/token-%2e%2e%2fup.svg").is_file());
    assert_eq!(fs::read_dir(user.path("out")).unwrap().count(), 2);

    user.write("a)b.ydk", "#main\n12\n");
    user.run("print --deck a)b.ydk -o out.pdf", 0);
    assert!(user.text("out.pdf").contains(r"/Title (a\)b)"));
}

#[test]
fn what_cannot_be_drawn_is_reported_and_the_rest_is_written() {
    let user = User::new();
    user.write("deck.ydk", "#main\n11\n11\n999\n!side\n13\n");
    let errors = user.run("render --deck deck.ydk --dpi 20 -o out", 1);
    for words in ["deck.ydk:4: 999 is unknown", "\"name\" does not fit", "no glyph for '龍'"] {
        assert!(errors.contains(words), "{errors}");
    }
    assert!(user.path("out/11.png").is_file() && user.path("out/13.png").is_file());
}

#[test]
fn bad_usage_says_what_is_wrong_and_writes_nothing() {
    let user = User::new();
    user.write("empty.ydk", "#main\n999\n");
    for (args, words) in [
        ("render -o out", "required"),
        ("render Embre -o out", "did you mean Ember?"),
        ("render Ember --dpi 100000 -o out", "from 10 to 2400"),
        ("render Ember --bleed NaN -o out", "from 0 to 10"),
        ("render Ember --bleed -1 -o out", "from 0 to 10"),
        ("render Ember --layout fancy -o out", "classic, full-art"),
        ("render Ember --pictures nowhere -o out", "no such file or folder"),
        ("render Ember -o window.ron", "not a folder"),
        ("render Ember --pictures cards -o cards", "would replace"),
        ("print Ember -o out", "must end in .pdf"),
        ("print --deck empty.ydk -o out/a.pdf", "no card that can be drawn"),
    ] {
        user.refused(args, 2, words);
    }
    assert!(!user.path("out").exists());
}

#[test]
fn a_pdf_has_true_pages_one_form_for_each_card_and_a_sound_table() {
    let user = User::new();
    user.write("deck.ydk", format!("#main\n{}!side\n12\n", "11\n".repeat(9)));
    for (args, page, pages) in
        [("--paper a4", "595.2756 841.8898", 2), ("--paper letter --bleed 3 --backs", "612 792", 4)]
    {
        user.run(&format!("print --deck deck.ydk --layout low-ink -o out.pdf {args}"), 0);
        let (bytes, text) = (fs::read(user.path("out.pdf")).unwrap(), user.text("out.pdf"));
        assert_eq!(text.matches(&format!("/MediaBox [0 0 {page}]")).count(), pages);
        assert_eq!(text.matches(" Do\nQ").count(), 10 * pages / 2);
        assert_eq!(text.matches("/ExtGState <<").count(), 1 + pages / 2);
        let table = text.rsplit("\nxref\n").next().unwrap().lines().skip(2).take_while(|line| *line != "trailer");
        for (number, entry) in (1..).zip(table) {
            assert!(bytes[entry[..10].parse().unwrap()..].starts_with(format!("{number} 0 obj").as_bytes()));
        }
    }
}

#[test]
fn art_is_read_by_its_content_whatever_its_name() {
    let user = User::new();
    for (folder, file, bytes) in [
        ("a", "11.png", &red_blue(64, 32)[..]),
        ("b", "00000011.JPG", JPEG),
        ("c", "11.webp", WEBP),
        ("d", "11.png", JPEG),
        ("e", "11.svg", SVG),
        ("f", "11.jpg", SVG),
        ("g", "11.jfif", JPEG),
        ("h", "11.download", WEBP),
        ("i", "11.jpg.png", JPEG),
    ] {
        user.write(&format!("{folder}/{file}"), bytes);
        assert!(is_red_then_blue(&user.ember(&format!("--layout window.ron --pictures {folder}"))), "{file}");
    }
    user.write("a/11.jpg", "a PNG wins");
    user.ember("--pictures a");
    user.run("render Ember --pictures b --format svg -o out", 0);
    assert!(user.text("out/11.svg").contains("data:image/jpeg;base64,/9j/"));
    user.run("print Ember --pictures b -o out.pdf", 0);
    assert!(user.text("out.pdf").contains("/DCTDecode"));
}

#[test]
fn a_picture_of_an_unknown_kind_is_reported() {
    let user = User::new();
    user.write("pics/11.avif", b"\0\0\0\x1cftypavif");
    user.refused("render Ember --pictures pics --dpi 20 -o out", 1, "11.avif: it is not a PNG");
}

/// The one JPEG in Ember's SVG, which its PDF must hold too.
fn exported_photograph(user: &User, args: &str) -> RgbImage {
    user.run(&format!("render Ember --format svg -o out {args}"), 0);
    user.run(&format!("print Ember -o out.pdf {args}"), 0);
    let (svg, pdf) = (user.text("out/11.svg"), fs::read(user.path("out.pdf")).unwrap());
    let [_, data] = svg.split("data:image/jpeg;base64,").collect::<Vec<_>>()[..] else { panic!("not one JPEG") };
    let jpeg = BASE64_STANDARD.decode(data.split('"').next().unwrap()).unwrap();
    assert!(pdf.windows(jpeg.len()).any(|bytes| bytes == jpeg) && !user.text("out.pdf").contains("At home"));
    image::load_from_memory(&jpeg).unwrap().into_rgb8()
}

#[test]
fn an_export_holds_only_the_pixels_that_show_and_no_metadata() {
    let user = User::new();
    // Blue, but for a red secret where `is_secret` says, in shares of its sides.
    let photograph = |side: u32, is_secret: fn(f32, f32) -> bool| {
        let colour =
            |x, y| if is_secret(x as f32 / side as f32, y as f32 / side as f32) { [255, 0, 0] } else { [0, 0, 255] };
        let mut jpeg = Cursor::new(Vec::new());
        RgbImage::from_fn(side, side, |x, y| Rgb(colour(x, y))).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
        user.write("pics/11.jpg", [&jpeg.get_ref()[..2], b"\xFF\xFE\0\x09At home", &jpeg.get_ref()[2..]].concat());
    };
    let exported = |layers: &str| {
        user.write("own.ron", format!("(version: 1, layers: [{layers}])"));
        let picture = exported_photograph(&user, "--layout own.ron --pictures pics");
        assert!(picture.pixels().all(|pixel| pixel[0] < 60 && pixel[2] > 200), "{layers}");
        picture.dimensions()
    };
    let art = |at: &str, outline: &str| format!("(name: \"art\", at: {at}, draw: Art(outline: {outline})),");

    photograph(200, |x, y| (x < 0.08 && y < 0.08) || (x > 0.92 && y > 0.92));
    assert_eq!(exported(&art("(0, 0, 50, 50)", "Ellipse")), (200, 200));
    photograph(200, |x, _| x > 0.6);
    assert_eq!(exported(&art("(34, 0, 50, 50)", "Rectangle")), (100, 200));
    photograph(200, |x, y| (0.4..0.6).contains(&x) && (0.4..0.6).contains(&y));
    let patch = "(name: \"patch\", at: (17, 17, 16, 16), draw: Shape(fill: Solid(\"#000000\")))";
    assert_eq!(exported(&(art("(0, 0, 50, 50)", "Rectangle") + patch)), (200, 200));
    photograph(800, |x, y| x > 0.55 || y > 0.55);
    user.write("pics/pictures.ron", "(version: 1, cards: {\"Ember\": (zoom: 2, pan: (-1, -1))})");
    assert_eq!(exported(&art("(5, 5, 10, 10)", "Rectangle")), (177, 177), "450 dpi");
}

#[test]
fn a_pdf_holds_a_frame_once() {
    let user = User::new();
    user.write("frame.png", red_blue(118, 172));
    let frame = "(name: \"frame\", at: (0, 0, 59, 86), draw: Image(file: \"frame.png\"))";
    let name = "(name: \"name\", at: (0, 0, 59, 40), draw: Text(show: Passcode, size: 12, fill: Solid(\"#000000\")))";
    user.write("own.ron", format!("(version: 1, layers: [{frame}, {name}])"));
    user.run("print 11 12 --layout own.ron -o out.pdf", 0);
    assert_eq!(user.text("out.pdf").matches("/Subtype /Image").count(), 1);
}

#[test]
fn a_photograph_is_turned_upright() {
    let user = User::new();
    let exif = b"\xFF\xE1\x00\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    user.write("data/pictures/11.jpg", [&JPEG[..2], exif, &JPEG[2..]].concat());
    let face = user.ember("--layout window.ron");
    assert!(shows(&face, (0.5, 0.1), RED) && shows(&face, (0.5, 0.9), BLUE));
}

#[test]
fn a_card_shaped_picture_is_a_whole_face_unless_told_otherwise() {
    let user = User::new();
    user.write("pics/11.png", red_blue(177, 254));
    let is_whole = |face: Pixmap| shows(&face, (0.1, 0.8), RED);
    assert!(is_whole(user.ember("--pictures pics")));
    assert!(!is_whole(user.ember("--pictures pics --pictures-as art")));
    let bled = user.ember("--pictures pics --bleed 3");
    assert!(shows(&bled, (0.0, 0.0), RED) && shows(&bled, (0.999, 0.999), BLUE));
    user.write("pics/11.png", red_blue(100, 100));
    assert!(!is_whole(user.ember("--pictures pics")) && is_whole(user.ember("--pictures pics --pictures-as faces")));
}

#[test]
fn a_version_1_list_pans_and_zooms() {
    let user = User::new();
    user.write("pics/sketch.png", red_blue(60, 86));
    let list = |entry: &str| user.write("pics/pictures.ron", format!("(version: 1, cards: {{{entry}}})"));
    let args = "--layout window.ron --pictures pics";
    list("\"Ember\": (file: \"sketch.png\")");
    assert!(is_red_then_blue(&user.ember(args)));
    list("\"11\": (file: \"sketch.png\", zoom: 2.5, pan: (1, 0))");
    assert!(shows(&user.ember(args), (0.05, 0.5), BLUE));
    for (entry, words) in
        [("(zoom: 0)", "zoom is 0"), ("(pan: (0, 9))", "pan is 9"), ("(file: \"../a.png\")", "inside")]
    {
        list(&format!("\"Ember\": {entry}"));
        user.refused(&format!("render Ember -o out {args}"), 2, words);
    }
}

#[test]
fn a_bad_picture_gets_a_message_and_a_placeholder() {
    let user = User::new();
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 60_000, 60_000).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    for (bytes, words) in [
        (&huge[..], "60000 x 60000 pixels"),
        (&red_blue(64, 64)[..60], "damaged"),
        (&JPEG[..JPEG.len() - 30], "damaged"),
        (&WEBP[..WEBP.len() - 12], "damaged"),
        (b"<html>Not found</html>", "not a PNG"),
        (&SVG[..90], "damaged"),
        (b"", "empty"),
    ] {
        user.write("pics/11.png", bytes);
        user.refused("render Ember --layout window.ron --pictures pics --dpi 20 -o out", 1, words);
        assert!(shows(&Pixmap::load_png(user.path("out/11.png")).unwrap(), (0.1, 0.1), [0x3a, 0x3f, 0x4d, 255]));
    }
}

#[test]
fn a_saved_layout_brings_its_own_frame_and_font() {
    let user = User::new();
    let layout = |layer: &str| {
        let layer = format!("(name: \"own\", at: (0, 0, 59, 86), draw: {layer})");
        user.write("data/layouts/My Frame.ron", format!("(version: 1, palettes_from: \"classic\", layers: [{layer}])"));
    };
    user.write("data/layouts/parts/frame.png", red_blue(40, 20));
    layout("Image(file: \"parts/frame.png\")");
    assert!(shows(&user.ember("--layout my-frame"), (0.1, 0.1), RED));
    user.write("data/layouts/frame.svg", SVG);
    layout("Image(file: \"frame.svg\")");
    assert!(is_red_then_blue(&user.ember("--layout my-frame")));
    layout("Image(file: \"parts/frame.png\", fit: Contain)");
    let face = user.ember("--layout my-frame");
    assert!(is_red_then_blue(&face) && shows(&face, (0.1, 0.1), [0; 4]));

    let name = |font: &str| format!("Text(show: Name, size: 9, fill: Solid(\"frame\"), {font})");
    user.write("data/layouts/own.otf", spellspeed::internal::face::fonts::SERIF_BOLD);
    let [own, bold, plain] = ["font_file: \"own.otf\"", "font: SerifBold", ""].map(|font| {
        layout(&name(font));
        user.ember("--layout my-frame")
    });
    assert!(own == bold && own != plain);

    for (layer, status, words) in [
        ("Image(file: \"gone.png\")".to_owned(), 1, "gone.png: there is no such file"),
        ("Image(file: \"../../window.ron\")".to_owned(), 2, "inside this file's folder"),
        (name("font_file: \"parts/frame.png\""), 2, "not a TrueType or OpenType font"),
    ] {
        layout(&layer);
        user.refused("render Ember --layout my-frame --dpi 20 -o out", status, words);
    }
}

#[test]
fn an_imported_spreadsheet_can_be_rendered_and_is_not_replaced_unasked() {
    let user = User::new();
    let sheet = "\u{feff}Name\tType\tLevel\tATK\tDEF\r\nFiancée\tWater Aqua\t2\t100\t200\r\nBad\tWater\r\n";
    user.write("set.csv", sheet.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    user.refused("import set.csv -o cards/new.ron", 1, "set.csv:3: Bad");
    user.run("render Fiancée --dpi 20 -o out", 0);
    let first = user.text("cards/new.ron");
    user.refused("import set.csv -o cards/new.ron", 2, "--force");
    user.run("import set.csv -o cards/new.ron --force", 1);
    assert_eq!(user.text("cards/new.ron"), first);
    user.write("set.xlsx", b"PK\x03\x04");
    user.refused("import set.xlsx", 2, "save it as CSV");
}
