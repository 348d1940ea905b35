//! SVG pictures as drawing programs save them, and as nobody should make them.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;
use crate::face::decode::{self, MOST_PIXELS};

fn decode(bytes: &[u8]) -> Result<Image, String> {
    decode::decode(bytes, MOST_PIXELS)
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 80 10'>{body}</svg>")
}

fn inked(image: &Image) -> bool {
    image.pixmap.data().iter().any(|byte| *byte > 0)
}

fn embedding(bytes: &[u8]) -> String {
    svg(&format!("<image width='80' height='10' href='data:image/png;base64,{}'/>", BASE64_STANDARD.encode(bytes)))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn it_is_drawn_however_it_was_saved() {
    let plain = svg("<rect width='40' height='10' fill='red'/>");
    let image = decode(plain.as_bytes()).unwrap();
    assert_eq!(image.size(), (2048.0, 256.0));
    assert_eq!([10, 2000].map(|x| image.pixmap.pixel(x, 10).unwrap().red()), [255, 0]);
    let entity = format!("<!DOCTYPE svg [<!ENTITY ink \"red\">]>{}", plain.replace("red", "&ink;"));
    let wide: Vec<u8> = format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let declared = format!("\u{feff}\n<?xml version='1.0'?>\r\n{plain}");
    for bytes in [gzip(plain.as_bytes()), entity.into_bytes(), wide, declared.into_bytes()] {
        assert!(decode(&bytes).unwrap().pixmap == image.pixmap);
    }
    assert!(inked(&decode(svg("<text y='8' font-family='Unheard Of'>Hé</text>").as_bytes()).unwrap()));
}

#[test]
fn it_loads_nothing_from_outside_itself() {
    let folder = tempfile::tempdir().unwrap();
    let mut red = Pixmap::new(8, 1).unwrap();
    red.fill(tiny_skia::Color::from_rgba8(255, 0, 0, 255));
    let (png, other) = (folder.path().join("red.png"), folder.path().join("red.svg"));
    red.save_png(&png).unwrap();
    files::save(&other, svg("<rect id='r' width='80' height='10'/>")).unwrap();
    assert!(inked(&decode(embedding(&red.encode_png().unwrap()).as_bytes()).unwrap()));

    for href in [png.display().to_string(), format!("file://{}", png.display()), other.display().to_string()] {
        let linking = svg(&format!("<image width='80' height='10' href='{href}'/>"));
        let filter = format!("<filter id='f'><feImage href='{href}'/></filter>");
        let filtered = svg(&format!("{filter}<rect width='8' height='1' filter='url(#f)'/>"));
        for text in [embedding(linking.as_bytes()), linking, filtered] {
            let image = decode(text.as_bytes()).unwrap();
            assert!(!inked(&image) && image.flaws == [omissions::LINKS], "{text}");
        }
    }
    assert!(!inked(&decode(svg(&format!("<use href='{}#r'/>", other.display())).as_bytes()).unwrap()));
    let entity = format!("<!DOCTYPE svg [<!ENTITY x SYSTEM '{}'>]>{}", other.display(), svg("&x;"));
    assert!(decode(entity.as_bytes()).is_err());
}

#[test]
fn a_bomb_is_refused_before_it_is_drawn() {
    let doubling = |step: &dyn Fn(usize) -> String| (1..40).map(step).collect::<String>();
    let uses = doubling(&|n| format!("<g id='a{n}'><use href='#a{0}'/><use href='#a{0}'/></g>", n - 1));
    let laughs = doubling(&|n| format!("<!ENTITY a{n} '&a{0};&a{0};'>", n - 1));
    let markers =
        doubling(&|n| format!("<marker id='a{n}'><path d='M0 0 1 1 2 0 3 1' marker-mid='url(#a{})'/></marker>", n - 1));
    let inherited = doubling(&|n| {
        format!("<marker id='a{n}'><g marker-mid='url(#a{})'><path d='M0 0 1 1 2 0 3 1'/></g></marker>", n - 1)
    });
    let filtered = |step: &str| {
        svg(&format!("<filter id='f'>{step}</filter><rect width='80' height='80' filter='url(#f)'/>"))
            .replace("80 10", "80 80")
    };
    let mut huge = Vec::new();
    let header = png::Encoder::new(&mut huge, 60_000, 60_000).write_header();
    header.unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    let tile = "<pattern id='p' patternUnits='userSpaceOnUse' width='9000' height='9000'><rect width='1' height='1'/>";
    let blur = "<filter id='f' x='-9' y='-9' width='20' height='20'><feGaussianBlur stdDeviation='9'/></filter>";
    for (text, words) in [
        (svg(&format!("<rect id='a0' width='1' height='1'/>{uses}")), "elements"),
        (svg(&markers), "elements"),
        (format!("<!DOCTYPE svg [<!ENTITY a0 'ha'>{laughs}]>{}", svg("<text>&a39;</text>")), "entities"),
        (svg(&"<g>".repeat(100_000)), "nested"),
        (svg(&format!("{tile}</pattern><rect width='80' height='10' fill='url(#p)'/>")), "too much"),
        (svg(&format!("{blur}{}", "<rect width='80' height='10' filter='url(#f)'/>".repeat(500))), "too much"),
        (svg(&"<rect width='80' height='80'/>".repeat(4000)).replace("80 10", "80 80"), "too much"),
        (embedding(&huge), "60000 x 60000"),
        (filtered(&format!("<feConvolveMatrix order='40' kernelMatrix='{}'/>", "1 ".repeat(1600))), "too much"),
        (filtered("<feTurbulence baseFrequency='0.1' numOctaves='900'/>"), "too much"),
        (svg(&"<path d='M0 5h80' stroke='red' stroke-dasharray='0.0001'/>".repeat(50)), "too much"),
        (svg(&format!("<path d='M0 0{}'/>", "l80 10-80-10".repeat(200_000))), "too much"),
        (svg(&format!("<style>{}</style>{}", "a{}".repeat(20_000), "<g/>".repeat(20_000))), "style sheet"),
        (svg(&inherited), "elements"),
        (svg("<rect")[..70].to_owned(), "damaged"),
    ] {
        let cause = decode(text.as_bytes()).unwrap_err();
        assert!(cause.contains(words), "{words}: {cause}");
    }
    assert!(decode(&gzip(svg(&" ".repeat(17 << 20)).as_bytes())).unwrap_err().contains("16 MB"));
}

#[test]
fn what_is_left_out_is_reported() {
    let flaws = |body: &str| decode(svg(body).as_bytes()).unwrap().flaws.join("; ");
    for (body, words) in [
        ("<flowRoot><flowPara>In a box</flowPara></flowRoot>", "flowed text"),
        ("<foreignObject><p xmlns='http://www.w3.org/1999/xhtml'>Hello</p></foreignObject>", "HTML"),
        ("<g opacity='0.5'><text y='8'>A 龍</text></g>", "lack \"龍\""),
        ("<use href='other.svg#r'/>", "outside itself"),
    ] {
        assert!(flaws(body).contains(words), "{body}");
    }
    assert_eq!(
        flaws("<flowRoot><flowPara/></flowRoot><switch><foreignObject>A</foreignObject><text>A</text></switch>"),
        ""
    );
}
