//! The Picture, Layout, Gallery and Export tabs, under a simulated mouse.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use bevy::window::FileDragAndDrop;
use bevy_egui::egui::{self, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use super::chooser::{Chooser, Want};
use super::face_cache::FaceCache;
use super::{Desk, Tab};
use crate::card::Card;
use crate::client::app::{CurrentLibrary, Screen};
use crate::client::harness;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::notices::{self, Notices};
use crate::client::ui::open;
use crate::client::ui::pictures::Pictures;
use crate::face::layout::{Content, Layer, Layout};
use crate::face::{LayoutFile, Remembered};
use crate::files;
use crate::library::{Library, Sources};
use crate::studio::{Sort, Studio};

const JPEG: &str = "tests/samples/pictures/red-blue.jpg";

/// Somebody with one new monster.
struct Designer {
    harness: Harness<'static, Option<App>>,
    data: TempDir,
}

impl Designer {
    fn on(tab: Tab) -> Self {
        let data = tempfile::tempdir().unwrap();
        let library = Library::open(&Sources { data_dir: Some(data.path().into()), ..Sources::default() }).unwrap();
        let harness = harness::harness(0.1, move |ctx| {
            let mut app = App::new();
            app.add_plugins(StatesPlugin).insert_state(Screen::Studio).init_resource::<Pictures>();
            app.insert_resource(Canvas::new(ctx)).insert_resource(CurrentLibrary(Arc::new(library.clone())));
            app.add_plugins((crate::client::app::plugin, super::plugin, open::plugin, notices::plugin));
            app
        });
        let mut designer = Self { harness, data };
        designer.harness.run_steps(2);
        designer.studio().create(Sort::Monster);
        designer.get::<Desk>().tab = tab;
        designer.harness.run_steps(2);
        designer
    }

    fn world(&mut self) -> &mut World {
        self.harness.state_mut().as_mut().unwrap().world_mut()
    }

    fn get<T: Resource<Mutability = bevy::ecs::component::Mutable>>(&mut self) -> &mut T {
        self.world().resource_mut::<T>().into_inner()
    }

    fn studio(&mut self) -> &mut Studio {
        &mut self.get::<Desk>().studio
    }

    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.harness.run_steps(3);
    }

    fn drag(&mut self, from: Pos2, by: egui::Vec2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        [0.5, 1.0].into_iter().for_each(|share| self.harness.hover_at(from + by * share));
        self.harness.drop_at(from + by);
        self.harness.run_steps(2);
    }

    /// Other threads are at work meanwhile.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..6000 {
            self.harness.step();
            if is_done(self) {
                return self.harness.run_steps(2);
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never happened; the notice is {:?}", self.get::<Notices>().shown);
    }

    #[track_caller]
    fn until_it_says(&mut self, words: &str) {
        self.until(|designer| designer.harness.query_all_by_label_contains(words).next().is_some());
    }

    fn drop_file(&mut self, path: impl Into<PathBuf>) {
        self.world().write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: path.into() });
    }

    fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        files::save(self.data.path().join(name), contents).map(|()| self.data.path().join(name)).unwrap()
    }

    fn pick(&mut self, want: Want, path: &Path) {
        self.get::<Chooser>().picked = Some((want, path.to_owned()));
    }

    fn layout(&mut self) -> Layout {
        let studio = self.studio();
        LayoutFile::of_set(studio.folder(), studio.doc().layout.as_ref().unwrap()).parse(studio.library()).unwrap()
    }

    fn layer(&mut self, name: &str) -> Layer {
        self.layout().layers.into_iter().find(|layer| layer.name == name).unwrap()
    }
}

#[test]
fn a_layer_is_dragged_and_resized_in_a_copy_and_each_drag_is_one_undo() {
    let mut designer = Designer::on(Tab::Layout);
    let card = designer.harness.get_by_label("The card's layers").rect();
    let scale = card.width() / 59.0;
    designer.click("Snap");
    assert_eq!(designer.studio().doc().layout, None, "looking changes nothing");
    designer.drag(card.min + vec2(30.0, 6.0) * scale, vec2(-4.0, 20.0) * scale);
    assert_eq!(<(f32, f32, f32, f32)>::from(designer.layer("name").at), (8.0, 23.4, 42.8, 6.7));
    designer.drag(card.min + vec2(50.8, 30.1) * scale, vec2(-10.0, 5.0) * scale);
    assert_eq!(<(f32, f32, f32, f32)>::from(designer.layer("name").at), (8.0, 23.4, 32.8, 11.7));

    designer.click("Use in duels");
    let library = designer.studio().library().clone();
    let used = LayoutFile::named(&library, &Remembered::read(&library).unwrap().layout.unwrap()).unwrap();
    assert_eq!(used.parse(&library).unwrap().layers, designer.layout().layers);
    (0..2).for_each(|_| designer.studio().undo());
    assert_eq!((designer.studio().doc().layout.clone(), designer.studio().doc().cards.len()), (None, 1));
}

#[test]
fn a_drag_of_a_number_goes_on_when_it_makes_the_text_overflow() {
    let mut designer = Designer::on(Tab::Layout);
    designer.click("Layer type line");
    let from = designer.harness.get_by_label("Height").rect().center();
    designer.harness.hover_at(from);
    designer.harness.drag_at(from);
    [10.0, 60.0].into_iter().for_each(|left| designer.harness.hover_at(from - vec2(left, 0.0)));
    designer.until_it_says("does not fit");
    let squashed = designer.layer("type line").at.height;
    designer.harness.hover_at(from + vec2(20.0, 0.0));
    designer.harness.run_steps(2);
    assert!(designer.layer("type line").at.height > squashed + 3.0);
}

#[test]
fn layers_are_added_reordered_and_deleted_and_take_the_designers_files() {
    let mut designer = Designer::on(Tab::Layout);
    let top = |designer: &mut Designer| {
        designer.layout().layers.into_iter().rev().take(3).map(|it| it.name).collect::<Vec<_>>()
    };
    ["Add a layer", "Text", "Duplicate the layer", "Lower the layer"]
        .into_iter()
        .for_each(|label| designer.click(label));
    assert_eq!(top(&mut designer), ["text", "text 2", "speed"]);
    let row = designer.harness.get_by_label("Layer speed").rect();
    designer.drag(row.center(), vec2(0.0, -2.4 * row.height()));
    assert_eq!(top(&mut designer), ["speed", "text", "text 2"]);
    ["Delete the layer", "Layer text"].into_iter().for_each(|label| designer.click(label));
    assert_eq!(top(&mut designer), ["text", "text 2", "DEF"]);

    designer.pick(Want::LayerFont, Path::new(JPEG));
    designer.until_it_says("not a TrueType");
    let font = designer.file("Own Font.otf", crate::face::fonts::SERIF_BOLD);
    designer.pick(Want::LayerFont, &font);
    designer.until(|designer| designer.layer("text").draw.file().is_some());
    designer.pick(Want::LayerPicture, Path::new(JPEG));
    designer.until(|designer| designer.layout().files().len() == 2);
    assert!(matches!(designer.layer("red-blue").draw, Content::Image { .. }));
    assert!(designer.layout().files().iter().all(|file| designer.studio().folder().join(file).is_file()));
}

#[test]
fn a_sets_own_layout_can_be_chosen_again_after_another_has_taken_its_place() {
    let mut designer = Designer::on(Tab::Layout);
    designer.pick(Want::LayerPicture, Path::new(JPEG));
    designer.until(|designer| designer.studio().doc().layout.is_some());
    let (own, library) = (designer.layout(), designer.studio().library().clone());
    let built_in = crate::face::layout_names(&library);
    ["Gallery", "This card in every layout"].into_iter().for_each(|label| designer.click(label));
    for place in [0, 1] {
        designer.harness.get_all_by_label("Use for this set").nth(place).unwrap().click();
        designer.harness.run_steps(3);
    }
    assert_ne!(designer.layout().layers, own.layers);
    let kept = "my set earlier 1";
    assert_eq!(
        crate::face::layout_names(&library),
        [built_in, vec![kept.to_owned()]].concat(),
        "a plain copy is not kept"
    );

    // It needs nothing of its set's, and taking it twice keeps no second one.
    *designer.studio() = Studio::new(&library, "Another");
    for name in [Some(kept), None, Some(kept)] {
        assert_eq!(designer.studio().change_layout(name), Ok(None));
    }
    assert_eq!(designer.layout().layers, own.layers);
    let picture = designer.studio().folder().join(own.files().first().unwrap());
    assert_eq!(std::fs::read(picture).unwrap(), std::fs::read(JPEG).unwrap());
}

#[test]
fn a_dropped_picture_is_checked_and_then_follows_the_pointer() {
    let mut designer = Designer::on(Tab::Card);
    let placed = |designer: &mut Designer| designer.studio().design().unwrap().picture.clone();
    designer.drop_file(designer.file("page.png", "<html>Not found</html>"));
    designer.until_it_says("not a PNG");
    assert_eq!(placed(&mut designer), None);
    designer.drop_file(JPEG);
    designer.until_it_says("pixels, printed at");
    designer.until(|designer| !designer.get::<FaceCache>().is_drawing());

    let middle = designer.harness.get_by_label("The card's face").rect().center();
    designer.harness.hover_at(middle);
    designer.harness.event(egui::Event::Zoom(2.0));
    designer.harness.run_steps(2);
    designer.drag(middle, vec2(-900.0, 0.0).max(vec2(-middle.x, 0.0)));
    assert_eq!(placed(&mut designer).map(|it| (it.zoom, it.pan.0)), Some((2.0, 1.0)));
}

#[test]
fn the_gallery_flags_a_card_that_is_out_of_sight() {
    let mut designer = Designer::on(Tab::Gallery);
    (0..30).for_each(|_| designer.studio().create(Sort::Spell));
    let card = Card { name: "龍".to_owned().into(), ..designer.studio().card().unwrap().clone() };
    designer.studio().replace_card(card, None::<()>);
    designer.until_it_says("31 cards, 1 flagged");
    assert!(designer.harness.query_by_label("The face of 龍").is_none());
    designer.click("Show only those");
    assert_eq!(designer.harness.query_all_by_label_contains("The face of").count(), 1);
    designer.click("This card in every layout");
    assert!(designer.harness.query_by_label("The face of low-ink").is_some());
}

#[test]
fn rendering_to_a_folder_replaces_an_earlier_render_and_no_picture_of_the_designers() {
    let mut designer = Designer::on(Tab::Export);
    let name = format!("faces/{}.svg", designer.studio().card().unwrap().passcode);
    let faces = designer.data.path().join("faces");
    designer.click("SVG");
    designer.pick(Want::FacesFolder, &faces);
    designer.until_it_says("Wrote 1 file");
    designer.click("Also write the back");
    designer.pick(Want::FacesFolder, &faces);
    designer.until_it_says("Wrote 2 files");
    let own = designer.file(&name, "<svg>Mine</svg>");
    designer.pick(Want::FacesFolder, &faces);
    designer.until_it_says("nothing is replaced");
    assert_eq!(files::read_text(own).unwrap(), "<svg>Mine</svg>");
}

#[test]
fn a_spreadsheet_comes_in_and_goes_out_as_sheets_faces_and_a_set_file() {
    let mut designer = Designer::on(Tab::Card);
    let rows = "Name;Type;Level;ATK;DEF\nNewt;Water Aqua;2;100;200\nBad;Water\nWorse;Water Aqua;x;1;1\n";
    designer.drop_file(designer.file("set.CSV", rows));
    ["Imported 1 card", "Line 3: Bad", "Line 4: Worse"].into_iter().for_each(|words| designer.until_it_says(words));
    let [pdf, faces, gift] = ["set.pdf", "faces", "gift.spellset"].map(|name| designer.data.path().join(name));
    designer.click("SVG");
    for (want, path, words) in [
        (Want::NewPdf, &pdf, "Wrote 2 cards on 1 sheet"),
        (Want::FacesFolder, &faces, "Wrote 2 files"),
        (Want::NewSetFile, &gift, "Saved 2 cards"),
    ] {
        designer.pick(want, path);
        designer.until_it_says(words);
    }
    assert!(
        pdf.is_file() && files::walk(faces).unwrap().iter().filter(|it| files::has_extension(it, "svg")).count() == 2
    );

    let mut friend = Designer::on(Tab::Card);
    friend.drop_file(&gift);
    friend.until(|friend| friend.studio().doc().cards.len() == 2);
    assert_eq!(friend.studio().doc(), designer.studio().doc());
    let sets = friend.data.path().join("sets").read_dir().unwrap();
    assert_eq!(sets.count(), 2, "the friend's own set has the same name, and stays apart");

    ["Which cards", "Every card in the game"].into_iter().for_each(|label| designer.click(label));
    let all = designer.data.path().join("all.pdf");
    designer.pick(Want::NewPdf, &all);
    designer.until_it_says("Drawing the cards:");
    designer.click("Cancel");
    designer.until_it_says("Cancelled");
    assert!(!all.exists());
}
