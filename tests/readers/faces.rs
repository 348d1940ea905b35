//! Layouts, the emblem table, pictures and their lists: whatever is read can be drawn.

use std::fs;

use spellspeed::internal::face::{self, Appearance, Faces, LayoutFile, Look};
use spellspeed::internal::print;

use crate::{Folder, LIBRARY, card, fuzz, mutate, project, sample, sample_path, texts_in};

#[test]
fn a_damaged_layout_is_refused_or_draws() {
    let (folder, faces) = (Folder::new(), Faces::open(&LIBRARY).unwrap());
    fuzz::texts("layout.ron", 40, &[texts_in("assets/layouts"), vec![sample("layout.ron"); 6]].concat(), |text| {
        let faces = faces.in_layout(LayoutFile::of_set(folder.path(), text).load(&LIBRARY)?);
        let face = faces.face(Some(card("Bog Giant")), Some(3.0));
        print::png(&face, 15).unwrap();
        let svg = print::svg(&face, "A face");
        resvg::usvg::roxmltree::Document::parse(&svg).unwrap();
        let mut sheets = print::Sheets::new(print::Paper::A4, 3.0);
        sheets.add(&face, 1);
        assert!(sheets.finish("A face", None).starts_with(b"%PDF"));
        Ok(())
    });
}

#[test]
fn a_damaged_emblem_table_is_refused_or_draws() {
    let folder = Folder::new();
    let library = folder.library();
    fuzz::texts("emblems.ron", 12, &[fs::read_to_string(project("assets/art/emblems.ron")).unwrap()], |text| {
        folder.write("art/emblems.ron", text);
        let faces = Faces::open(&library)?;
        library.pool().iter().step_by(250).for_each(|(_, card)| assert_eq!(faces.render_art(card, 8).width, 8));
        Ok(())
    });
}

#[test]
fn a_damaged_picture_list_is_refused_or_draws() {
    let folder = Folder::new();
    folder.write("red-blue.jpg", fs::read(sample_path("pictures/red-blue.jpg")).unwrap());
    let library =
        LIBRARY.clone().with_appearance(Appearance { pictures: Some(folder.path().into()), ..Default::default() });
    fuzz::texts("pictures.ron", 15, &[sample("picture-list.ron")], |text| {
        folder.write("pictures.ron", text);
        assert_eq!(Faces::open(&library)?.render(card("Marsh Newt"), Look::Mat, 20).width, 20);
        Ok(())
    });
}

#[test]
fn a_damaged_picture_is_refused_or_read() {
    let png = print::png(&Faces::open(&LIBRARY).unwrap().face(None, None), 10).unwrap();
    let svg = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 60"><g id="a" opacity="0.5">
        <circle cx="40" cy="30" r="20" fill="#ff0000"/></g><use href="#a" x="10"/></svg>"##;
    let read = |name: &str| fs::read(sample_path(name)).unwrap();
    let pictures = [
        ("jpg", read("pictures/red-blue.jpg")),
        ("webp", read("pictures/red-blue.webp")),
        ("png", png),
        ("svg", svg.into()),
    ];
    for (kind, picture) in pictures {
        let (folder, mut number) = (Folder::new(), 0);
        fuzz::bytes(&format!("picture.{kind}"), 40, mutate::damaged(picture), |bytes| {
            // Pictures are remembered by their path.
            number += 1;
            face::check_picture(&folder.write(&format!("{number}.{kind}"), bytes))
        });
    }
}
