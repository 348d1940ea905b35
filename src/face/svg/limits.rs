//! A small SVG can ask for endless work or memory. The cost of reading one is judged here, beforehand.

use std::collections::{BTreeSet, HashMap};

use resvg::usvg::roxmltree::{Document, Node as Element, NodeId};

use crate::files::TEXT_LIMIT;

const DEEPEST: usize = 200;
const MOST_ELEMENTS: u64 = 500_000;
/// So much path data or text counts as one element.
const BYTES_AN_ELEMENT: usize = 100;
/// Each selector of a style sheet is tried on each element.
const MOST_MATCHES: u64 = 300_000_000;

/// What the XML parser would recurse into or expand.
pub fn check_text(text: &str) -> Result<(), String> {
    let mut longest = 0;
    for declaration in text.split("<!ENTITY").skip(1) {
        let Some(start) = declaration.find(['"', '\'']) else { continue };
        let (quote, rest) = declaration[start..].split_at(1);
        let value = rest.split_once(quote).map(|(value, _)| value).filter(|value| !value.contains(['&', '<']));
        longest = longest.max(value.ok_or("its XML entities hold elements or other entities")?.len());
    }
    if longest > 0 && longest as u64 * text.matches('&').count() as u64 > TEXT_LIMIT {
        return Err("its XML entities expand too far".to_owned());
    }
    let mut depth = 0_usize;
    for tag in text.split('<').skip(1) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['!', '?']) && !closes_itself(tag) {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err(too_deep());
        }
    }
    Ok(())
}

fn closes_itself(tag: &str) -> bool {
    let mut quote = None;
    let end = tag.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    });
    end.is_some_and(|end| tag[..end].ends_with('/'))
}

fn too_deep() -> String {
    format!("its elements are nested deeper than the limit of {DEEPEST}")
}

/// Counts an element again each time that another refers to it.
pub fn check_elements(document: &Document) -> Result<(), String> {
    let mut ids: HashMap<_, Vec<_>> = HashMap::new();
    for element in document.descendants() {
        ids.entry(element.attribute("id")).or_default().push(element);
    }
    let styles = document.descendants().filter(|element| element.has_tag_name("style"));
    let sheet: String = styles.flat_map(|style| style.children()).filter_map(|text| text.text()).collect();
    let is_at_each_point =
        |setting: &&str| setting.split(':').next().is_some_and(|name| matches!(name.trim(), "marker" | "marker-mid"));
    let sheet_markers = sheet.split(['{', ';', '}']).filter(is_at_each_point).flat_map(urls).collect();
    let count = Counter { ids, sheet_markers, counted: HashMap::new() }.count(document.root_element(), 0)?;
    let selectors = sheet.matches(['{', ',']).count() as u64;
    if selectors * count.tags > MOST_MATCHES {
        return Err(format!("its style sheet is too long for so many elements ({selectors} selectors)"));
    }
    Ok(())
}

/// The ids in each `url(#id)`.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    let urls = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    urls.map(|url| url.trim_matches(['#', '"', '\'', ' ']))
}

/// Of an element, with all that it holds or refers to.
#[derive(Clone, Copy, Default)]
struct Count {
    /// With path data and letters, by their length.
    elements: u64,
    tags: u64,
    /// The most points at which a marker could be drawn.
    points: u64,
}

impl std::ops::AddAssign for Count {
    fn add_assign(&mut self, other: Self) {
        self.elements += other.elements;
        self.tags += other.tags;
        self.points += other.points;
    }
}

struct Counter<'a> {
    ids: HashMap<Option<&'a str>, Vec<Element<'a, 'a>>>,
    /// The markers that a style sheet could put at every point of any path.
    sheet_markers: BTreeSet<&'a str>,
    counted: HashMap<NodeId, Count>,
}

impl<'a> Counter<'a> {
    fn count(&mut self, element: Element<'a, 'a>, depth: usize) -> Result<Count, String> {
        if let Some(count) = self.counted.get(&element.id()) {
            return Ok(*count);
        }
        if depth > DEEPEST {
            return Err(too_deep());
        }
        // The renderer breaks a cycle, so one adds nothing.
        self.counted.insert(element.id(), Count::default());
        let data = element.attribute("d").or(element.attribute("points")).map_or(0, str::len);
        let is_text = ["text", "tspan", "textPath"].into_iter().any(|name| element.has_tag_name(name));
        let texts = element.children().filter(|child| is_text && child.is_text());
        let letters: usize = texts.filter_map(|text| text.text()).map(str::len).sum();
        // A point takes at least four bytes.
        let mut count =
            Count { elements: (1 + data / BYTES_AN_ELEMENT + letters) as u64, tags: 1, points: data as u64 / 4 };
        for child in element.children().filter(Element::is_element) {
            count += self.count(child, depth + 1)?;
        }
        let links =
            element.attributes().filter(|it| it.name() == "href").filter_map(|it| it.value().trim().strip_prefix('#'));
        let mut ids: Vec<_> = links.chain(element.attributes().flat_map(|attribute| urls(attribute.value()))).collect();
        if depth == 0 || element.has_tag_name("marker") {
            ids.extend(&self.sheet_markers);
        }
        for id in ids {
            let targets = self.ids.get(&Some(id)).into_iter().flat_map(|all| [all.first(), all.last()]);
            let mut most = Count::default();
            for target in targets.flatten().copied().collect::<Vec<_>>() {
                let mut copies = self.count(target, depth + 1)?;
                // Whatever is inside the element inherits its markers.
                if target.has_tag_name("marker") {
                    copies = Count { elements: copies.elements * (1 + count.points), ..Count::default() };
                }
                most = std::cmp::max_by_key(most, copies, |count| count.elements);
            }
            count += most;
            within_limit(count)?;
        }
        self.counted.insert(element.id(), count);
        within_limit(count)
    }
}

fn within_limit(count: Count) -> Result<Count, String> {
    let cause = || format!("with its copies it has more elements than the limit of {MOST_ELEMENTS}");
    (count.elements <= MOST_ELEMENTS).then_some(count).ok_or_else(cause)
}
