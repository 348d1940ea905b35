//! What an SVG holds that the renderer leaves out without a word.

use std::collections::BTreeSet;

use resvg::usvg::roxmltree::{Document, Node as Element};
use resvg::usvg::{Group, Node, Tree};

use crate::files::excerpt;

pub const LINKS: &str = "it links to pictures outside itself, which are left out";
const FLOWED: &str = "its flowed text is left out; in the drawing program, convert it to plain text or to paths";
const FOREIGN: &str = "its embedded HTML is left out; in the drawing program, convert it to plain text or to paths";
const MESH: &str = "its mesh gradients and hatches are left out";

pub fn elements(document: &Document) -> impl Iterator<Item = String> {
    let has_words = |element: Element| {
        element.descendants().any(|node| node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty()))
    };
    let omission = move |element: Element| match element.tag_name().name() {
        "flowRoot" | "textArea" if has_words(element) => Some(FLOWED),
        // Within a switch it has a stand-in.
        "foreignObject" if has_words(element) && !element.parent()?.has_tag_name("switch") => Some(FOREIGN),
        "meshgradient" | "hatch" => Some(MESH),
        "use" => element.attributes().any(|it| it.name() == "href" && it.value().find('#') > Some(0)).then_some(LINKS),
        _ => None,
    };
    document.descendants().filter_map(omission).map(str::to_owned)
}

/// Those that none of the built-in fonts has.
pub fn letters(tree: &Tree) -> Option<String> {
    let mut missing = BTreeSet::new();
    gather(tree.root(), &mut missing);
    let letters = excerpt(&missing.into_iter().collect::<String>());
    (!letters.is_empty()).then(|| format!("the built-in fonts lack {letters:?}; convert its text to paths"))
}

fn gather(group: &Group, missing: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            Node::Group(group) => gather(group, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                missing.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
            }
            Node::Path(_) | Node::Image(_) => {}
        }
        node.subroots(|root| gather(root, missing));
    }
}
