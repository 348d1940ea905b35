//! A small SVG can ask for endless work or memory. Each stage of reading one is priced here before it is carried out.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node as Element, NodeId};
use resvg::usvg::{ClipPath, Group, ImageKind, Mask, Node, Paint, Path, Tree};
use tiny_skia::Transform;

use crate::files::TEXT_LIMIT;

const DEEPEST: usize = 200;
const MOST_ELEMENTS: u64 = 500_000;
/// So much path data or text counts as one element.
const BYTES_AN_ELEMENT: usize = 100;
/// Of layers, filters and pattern tiles: in memory at once, and in all.
const MOST_PIXELS_HELD: f32 = 128e6;
const MOST_PIXELS_DRAWN: f32 = 1e9;
/// So many pixels of a shape cost as much as one of a layer.
const PAINTED_A_PIXEL: f32 = 16.0;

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
    Counter { ids, counted: HashMap::new() }.count(document.root_element(), 0).map(drop)
}

struct Counter<'a> {
    ids: HashMap<Option<&'a str>, Vec<Element<'a, 'a>>>,
    counted: HashMap<NodeId, u64>,
}

impl<'a> Counter<'a> {
    fn count(&mut self, element: Element<'a, 'a>, depth: usize) -> Result<u64, String> {
        if let Some(count) = self.counted.get(&element.id()) {
            return Ok(*count);
        }
        if depth > DEEPEST {
            return Err(too_deep());
        }
        // The renderer breaks a cycle, so one adds nothing.
        self.counted.insert(element.id(), 0);
        let data = element.attribute("d").or(element.attribute("points")).map_or(0, str::len);
        let letters = element.text().filter(|_| element.has_tag_name("text") || element.has_tag_name("tspan"));
        let mut count = (1 + data / BYTES_AN_ELEMENT + letters.map_or(0, str::len)) as u64;
        for child in element.children().filter(Element::is_element) {
            count += self.count(child, depth + 1)?;
        }
        for attribute in element.attributes() {
            let link = attribute.value().strip_prefix('#').filter(|_| attribute.name() == "href");
            let urls = attribute.value().split("url(").skip(1).filter_map(|rest| rest.split(')').next());
            for id in urls.map(|url| url.trim_matches(['#', '"', '\'', ' '])).chain(link) {
                let targets = self.ids.get(&Some(id)).into_iter().flat_map(|all| [all.first(), all.last()]);
                let mut most = 0;
                for target in targets.flatten().copied().collect::<Vec<_>>() {
                    // A marker may be drawn at every point, and a point takes at least four bytes.
                    let times = if target.has_tag_name("marker") { 1 + data as u64 / 4 } else { 1 };
                    most = most.max(times * self.count(target, depth + 1)?);
                }
                count += most;
            }
        }
        if count > MOST_ELEMENTS {
            return Err(format!("with its copies it has more elements than the limit of {MOST_ELEMENTS}"));
        }
        self.counted.insert(element.id(), count);
        Ok(count)
    }
}

/// `canvas` is the picture's number of pixels.
pub fn check_drawing(tree: &Tree, to_pixels: Transform, canvas: f32) -> Result<(), String> {
    let affordable = Bill { canvas, drawn: 0.0 }.group(tree.root(), to_pixels, canvas, 0.0);
    affordable.ok_or_else(|| "its shapes, filters, masks and patterns need too much memory or time".to_owned())
}

/// Its methods give `None` once a limit is passed. `room` is the pixels of the layer that is being drawn into.
struct Bill {
    canvas: f32,
    drawn: f32,
}

impl Bill {
    fn take(&mut self, pixels: f32, held: f32) -> Option<f32> {
        self.drawn += pixels.max(1000.0);
        (self.drawn <= MOST_PIXELS_DRAWN && held + pixels <= MOST_PIXELS_HELD).then_some(held + pixels)
    }

    fn group(&mut self, group: &Group, to_pixels: Transform, mut room: f32, mut held: f32) -> Option<()> {
        let to_pixels = to_pixels.pre_concat(group.transform());
        if group.should_isolate() {
            let Some(bounds) = group.layer_bounding_box().and_then(|it| it.transform(to_pixels)) else {
                return Some(());
            };
            let steps: usize = group.filters().iter().map(|filter| filter.nodes().len()).sum();
            // The renderer lets a filter reach two canvases past each edge.
            room = (bounds.width() * bounds.height()).min(if steps > 0 { 25.0 * self.canvas } else { room });
            held = self.take(room * (1 + steps) as f32, held)?;
            let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(ClipPath::root);
            let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(Mask::root);
            for root in clips.chain(masks) {
                let held = self.take(room / 4.0, held)?;
                self.group(root, to_pixels, room, held)?;
            }
        }
        group.children().iter().try_for_each(|node| self.node(node, to_pixels, room, held))
    }

    fn node(&mut self, node: &Node, to_pixels: Transform, room: f32, held: f32) -> Option<()> {
        match node {
            Node::Group(group) => self.group(group, to_pixels, room, held),
            Node::Text(text) => self.group(text.flattened(), to_pixels, room, held),
            Node::Image(image) => match image.kind() {
                ImageKind::SVG(tree) => {
                    let held = self.take(room, held)?;
                    self.group(tree.root(), to_pixels, room, held)
                }
                _ => self.take(image.size().width() * image.size().height(), held).map(drop),
            },
            Node::Path(path) => {
                self.take(painted(path, to_pixels).min(room) / PAINTED_A_PIXEL, held)?;
                let paints = path.fill().map(|fill| fill.paint()).into_iter().chain(path.stroke().map(|it| it.paint()));
                for paint in paints {
                    let Paint::Pattern(pattern) = paint else { continue };
                    let (across, down) = to_pixels.pre_concat(pattern.transform()).get_scale();
                    let tile = pattern.rect().width() * across * pattern.rect().height() * down;
                    let held = self.take(tile, held)?;
                    self.group(pattern.root(), Transform::from_scale(across, down), tile, held)?;
                }
                Some(())
            }
        }
    }
}

/// Roughly how many pixels a shape covers: a fill its box, and a line the way across and down it.
fn painted(path: &Path, to_pixels: Transform) -> f32 {
    let (bounds, (across, down)) = (path.data().bounds(), to_pixels.get_scale());
    let fill = path.fill().map_or(0.0, |_| bounds.width() * bounds.height());
    let line = path.stroke().map_or(0.0, |stroke| (bounds.width() + bounds.height()) * stroke.width().get());
    (fill + line) * across * down
}
