//! Prices the drawing of an SVG before it is carried out. The unit is the work of one pixel of a plain layer, and
//! the prices are about the renderer's measured times in that unit.

use resvg::usvg::filtra_types::{Node as Step, Primitive};
use resvg::usvg::{ClipPath, Group, ImageKind, Mask, Node, Paint, Path, Tree};
use tiny_skia::{PathSegment, Point, Transform};

/// Of layers, filters and pattern tiles in memory at once.
const MOST_PIXELS_HELD: f32 = 128e6;
const MOST_WORK: f32 = 1e9;
/// The least that any element costs.
const ELEMENT: f32 = 1000.0;
/// A pixel of a shape: in a colour, in a gradient and for each of its colours, and in a picture or pattern.
const OPAQUE: f32 = 1.0 / 16.0;
const TRANSLUCENT: f32 = 1.0 / 4.0;
const GRADIENT: f32 = 0.75;
const GRADIENT_COLOUR: f32 = 1.0 / 32.0;
const SAMPLED: f32 = 4.0;
/// A pixel of an outline's length, and more for each other edge of it that a row of pixels crosses.
const EDGE: f32 = 8.0;
const CROWDING: f32 = 1.0 / 40.0;
/// A dash, and more for each pixel of its width.
const DASH: f32 = 200.0;
const DASH_WIDTH: f32 = 32.0;

/// `canvas` is the picture's number of pixels.
pub fn check(tree: &Tree, to_pixels: Transform, canvas: f32) -> Result<(), String> {
    let affordable = Bill { canvas, work: 0.0 }.group(tree.root(), to_pixels, canvas, 0.0);
    affordable.ok_or_else(|| "its shapes, filters, masks and patterns need too much memory or time".to_owned())
}

/// Its methods give `None` once a limit is passed. `room` is the pixels of the layer that is being drawn into, and
/// `held` those of all that are in memory.
struct Bill {
    canvas: f32,
    work: f32,
}

impl Bill {
    fn charge(&mut self, work: f32) -> Option<()> {
        self.work += work.max(ELEMENT);
        (self.work <= MOST_WORK).then_some(())
    }

    fn hold(&mut self, pixels: f32, held: f32) -> Option<f32> {
        self.charge(pixels)?;
        (held + pixels <= MOST_PIXELS_HELD).then_some(held + pixels)
    }

    fn group(&mut self, group: &Group, to_pixels: Transform, mut room: f32, mut held: f32) -> Option<()> {
        let to_pixels = to_pixels.pre_concat(group.transform());
        if group.should_isolate() {
            let Some(bounds) = group.layer_bounding_box().and_then(|it| it.transform(to_pixels)) else {
                return Some(());
            };
            let steps: Vec<_> = group.filters().iter().flat_map(|filter| filter.nodes()).collect();
            // The renderer lets a filter reach two canvases past each edge.
            room = (bounds.width() * bounds.height()).min(if steps.is_empty() { room } else { 25.0 * self.canvas });
            held = self.hold(room * (1 + steps.len()) as f32, held)?;
            for step in steps {
                self.charge(room * extra_work(step))?;
                if let Primitive::Image(root) = &step.primitive {
                    self.group(root, to_pixels, room, held)?;
                }
            }
            let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path()).map(ClipPath::root);
            let masks = std::iter::successors(group.mask(), |mask| mask.mask()).map(Mask::root);
            for root in clips.chain(masks) {
                let held = self.hold(room / 4.0, held)?;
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
                    let held = self.hold(room, held)?;
                    self.group(tree.root(), to_pixels, room, held)
                }
                _ => {
                    let (pixels, (across, down)) =
                        (image.size().width() * image.size().height(), to_pixels.get_scale());
                    self.hold(pixels, held)?;
                    self.charge((pixels * across * down).min(room) * SAMPLED)
                }
            },
            Node::Path(path) => self.path(path, to_pixels, room, held),
        }
    }

    fn path(&mut self, path: &Path, to_pixels: Transform, room: f32, held: f32) -> Option<()> {
        let (bounds, (across, down)) = (path.data().bounds(), to_pixels.get_scale());
        let ((length, segments), side) = (measure(path.data()), room.sqrt().max(1.0));
        // What lies far outside the layer is cut off before it is scanned.
        let edge = (length * across.max(down)).min(segments * 2.0 * side);
        let dashes = path.stroke().and_then(|stroke| stroke.dasharray());
        let dashes = dashes.map_or(0.0, |pattern| length / pattern.iter().sum::<f32>() * pattern.len() as f32 / 2.0);
        let width = path.stroke().map_or(0.0, |stroke| stroke.width().get() * across.max(down)).min(side);
        let mut work = edge * (EDGE + (edge / side).min(side) * CROWDING) + dashes * (DASH + width * DASH_WIDTH);

        // Roughly, a fill covers its box, and a line its length by its width.
        let fill = path.fill().map(|fill| (fill.paint(), fill.opacity(), bounds.width() * bounds.height()));
        let line = path.stroke().map(|stroke| (stroke.paint(), stroke.opacity(), length * stroke.width().get()));
        for (paint, opacity, area) in fill.into_iter().chain(line) {
            let price = match paint {
                Paint::Color(_) if opacity.get() == 1.0 => OPAQUE,
                Paint::Color(_) => TRANSLUCENT,
                Paint::LinearGradient(gradient) => GRADIENT + gradient.stops().len() as f32 * GRADIENT_COLOUR,
                Paint::RadialGradient(gradient) => GRADIENT + gradient.stops().len() as f32 * GRADIENT_COLOUR,
                Paint::Pattern(pattern) => {
                    let (across, down) = to_pixels.pre_concat(pattern.transform()).get_scale();
                    let tile = pattern.rect().width() * across * pattern.rect().height() * down;
                    let held = self.hold(tile, held)?;
                    self.group(pattern.root(), Transform::from_scale(across, down), tile, held)?;
                    SAMPLED
                }
            };
            work += (area * across * down).min(room) * price;
        }
        self.charge(work)
    }
}

/// What a pixel of a filter's step costs, over that of a plain layer.
fn extra_work(step: &Step<Group>) -> f32 {
    match &step.primitive {
        Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f32 / 4.0,
        Primitive::Turbulence(noise) => noise.num_octaves.max(0) as f32,
        Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) | Primitive::DisplacementMap(_) => 1.5,
        Primitive::GaussianBlur(_) | Primitive::DropShadow(_) | Primitive::Morphology(_) => 1.0,
        Primitive::Merge(_) => step.inputs.len() as f32 / 4.0,
        _ => 0.0,
    }
}

/// An outline's length through its control points, which is at least its true length, and its number of segments.
fn measure(outline: &tiny_skia::Path) -> (f32, f32) {
    let (mut pen, mut length) = (Point::zero(), 0.0);
    for segment in outline.segments() {
        let points = match segment {
            PathSegment::MoveTo(point) => {
                pen = point;
                continue;
            }
            PathSegment::LineTo(end) => [end; 3],
            PathSegment::QuadTo(control, end) => [control, end, end],
            PathSegment::CubicTo(a, b, end) => [a, b, end],
            PathSegment::Close => continue,
        };
        length += points.into_iter().map(|point| std::mem::replace(&mut pen, point).distance(point)).sum::<f32>();
    }
    (length, outline.len() as f32)
}
