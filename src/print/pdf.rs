//! A display list as a PDF form: vector marks that any number of pages can place.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{FunctionShadingType, LineJoinStyle, MaskType};
use pdf_writer::writers::{ExtGraphicsState, Resources};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref};
use tiny_skia::{FillRule, LineJoin, Path, PathSegment, Point, Stroke};

use super::cutout::{Cutout, Encoded, Likeness};
use super::{Number, matrix, size_with};
use crate::face::{Colour, Drawing, Face, Ink, Laid, Mark};

pub struct Document {
    pub pdf: Pdf,
    next: Ref,
    /// The pictures that are in the file already, so that a frame on every card is stored once.
    images: Vec<(Likeness, Ref)>,
}

/// What a page or a form calls an object among its resources.
pub fn name_of(object: Ref) -> String {
    format!("R{}", object.get())
}

pub fn list_objects(resources: &mut Resources, objects: &[Ref]) {
    list(resources.x_objects(), objects);
}

fn list(mut entries: pdf_writer::Dict, objects: &[Ref]) {
    for object in objects.iter().collect::<std::collections::BTreeSet<_>>() {
        entries.pair(Name(name_of(*object).as_bytes()), *object);
    }
}

fn deflated(data: &[u8]) -> Vec<u8> {
    compress_to_vec_zlib(data, 3)
}

impl Document {
    pub fn new() -> Self {
        Self { pdf: Pdf::new(), next: Ref::new(1), images: Vec::new() }
    }

    pub fn reserve(&mut self) -> Ref {
        self.next.bump()
    }

    /// The form is in the face's own millimetres, with y running down.
    pub fn form(&mut self, face: &Face) -> Ref {
        let (content, showing) = (Content::new(), face.showing().into_iter());
        let mut form = Form { file: self, content, showing, states: vec![], shadings: vec![], images: vec![] };
        form.drawing(&face.drawing);
        let Form { content, states, shadings, images, .. } = form;
        let ((width, height), edge) = (size_with(face.bleed), -face.bleed);
        let (id, data) = (self.reserve(), deflated(&content.finish()));
        let mut form = self.pdf.form_xobject(id, &data);
        form.bbox(Rect::new(edge, edge, edge + width, edge + height)).filter(Filter::FlateDecode);
        let mut resources = form.resources();
        list(resources.ext_g_states(), &states);
        list(resources.shadings(), &shadings);
        list_objects(&mut resources, &images);
        id
    }

    fn image(&mut self, cutout: &Cutout) -> Option<Ref> {
        if let Some((_, id)) = self.images.iter().find(|(known, _)| cutout.is_like(known)) {
            return Some(*id);
        }
        let encoded = cutout.encoded(|pixmap| {
            let pixels = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
            let colours = deflated(&pixels.clone().flat_map(|c| [c.red(), c.green(), c.blue()]).collect::<Vec<_>>());
            let alphas = Some(pixels.map(|c| c.alpha()).collect::<Vec<_>>()).filter(|all| all.iter().any(|a| *a < 255));
            let length = colours.len();
            ((colours, alphas.map(|all| deflated(&all))), length)
        });
        let id = match encoded? {
            Encoded::Jpeg(jpeg) => self.samples(cutout, &jpeg, Filter::DctDecode, b"DeviceRGB", None),
            Encoded::Lossless((colours, alphas)) => {
                let mask = alphas.map(|alphas| self.samples(cutout, &alphas, Filter::FlateDecode, b"DeviceGray", None));
                self.samples(cutout, &colours, Filter::FlateDecode, b"DeviceRGB", mask)
            }
        };
        self.images.push((cutout.likeness(), id));
        Some(id)
    }

    fn samples(&mut self, cutout: &Cutout, data: &[u8], filter: Filter, space: &[u8], mask: Option<Ref>) -> Ref {
        let (id, (width, height)) = (self.reserve(), cutout.size());
        let mut object = self.pdf.image_xobject(id, data);
        object.width(width as i32).height(height as i32).bits_per_component(8).color_space_name(Name(space));
        if let Some(mask) = mask {
            object.s_mask(mask);
        }
        object.filter(filter);
        id
    }

    /// One blend for each pair of neighbouring stops. The first stop is at 0 and the last at 1.
    fn shading<const N: usize>(
        &mut self,
        place: &[f32],
        stops: &[(f32, Colour)],
        value: fn(Colour) -> [f32; N],
    ) -> Ref {
        let stops = if let [only] = stops { &[*only; 2] } else { stops };
        let blends: Vec<_> = stops.windows(2).map(|pair| (self.reserve(), pair)).collect();
        for (id, pair) in &blends {
            self.pdf.exponential_function(*id).domain([0.0, 1.0]).c0(value(pair[0].1)).c1(value(pair[1].1)).n(1.0);
        }
        let (function, id) = (self.reserve(), self.reserve());
        self.pdf
            .stitching_function(function)
            .domain([0.0, 1.0])
            .functions(blends.iter().map(|(id, _)| *id))
            .bounds(blends.iter().skip(1).map(|(_, pair)| pair[0].0))
            .encode(blends.iter().flat_map(|_| [0.0, 1.0]));
        let mut shading = self.pdf.function_shading(id);
        shading.shading_type(if place.len() == 4 { FunctionShadingType::Axial } else { FunctionShadingType::Radial });
        shading.coords(place.iter().map(|at| Number(*at).rounded())).extend([true; 2]).function(function);
        if N == 1 {
            shading.color_space().device_gray()
        } else {
            shading.color_space().device_rgb()
        }
        id
    }
}

struct Form<'a> {
    file: &'a mut Document,
    content: Content,
    /// Of the pictures that are still to come.
    showing: std::vec::IntoIter<Vec<tiny_skia::Rect>>,
    states: Vec<Ref>,
    shadings: Vec<Ref>,
    images: Vec<Ref>,
}

impl Form<'_> {
    fn drawing(&mut self, drawing: &Drawing) {
        for mark in &drawing.marks {
            self.content.save_state();
            match mark {
                Mark::Fill { path, ink, rule } => self.fill(path, ink, *rule),
                Mark::Stroke { path, ink: Ink::Solid(colour), width } => {
                    self.opacity(colour.opacity);
                    let [red, green, blue] = rgb(*colour);
                    self.content.set_stroke_rgb(red, green, blue).set_line_width(Number(*width).rounded());
                    self.content.set_line_join(LineJoinStyle::RoundJoin);
                    self.outline(path).stroke();
                }
                Mark::Stroke { path, ink, width } => {
                    let stroke = Stroke { width: *width, line_join: LineJoin::Round, ..Stroke::default() };
                    if let Some(path) = path.stroke(&stroke, 8.0 / width.min(1.0)) {
                        self.fill(&path, ink, FillRule::Winding);
                    }
                }
                Mark::Inset { clip, transform, drawing } => {
                    self.outline(clip).clip_nonzero().end_path().transform(matrix(*transform).rounded());
                    self.drawing(drawing);
                }
                Mark::Picture(laid) => _ = self.picture(laid),
            }
            self.content.restore_state();
        }
    }

    fn picture(&mut self, laid: &Laid) -> Option<()> {
        let cutout = Cutout::new(laid, self.showing.next()?)?;
        let id = self.file.image(&cutout)?;
        self.images.push(id);
        self.outline(&laid.clip).clip_nonzero().end_path();
        for place in cutout.places() {
            // A PDF picture has its first row at the top of a square whose y runs up.
            let upright = matrix(place.pre_translate(0.0, 1.0).pre_scale(1.0, -1.0)).rounded();
            self.content.save_state().transform(upright).x_object(Name(name_of(id).as_bytes())).restore_state();
        }
        Some(())
    }

    fn state(&mut self) -> ExtGraphicsState<'_> {
        let id = self.file.reserve();
        self.states.push(id);
        self.content.set_parameters(Name(name_of(id).as_bytes()));
        self.file.pdf.ext_graphics(id)
    }

    fn opacity(&mut self, opacity: f32) {
        if opacity < 1.0 {
            self.state().non_stroking_alpha(opacity).stroking_alpha(opacity);
        }
    }

    fn fill(&mut self, path: &Path, ink: &Ink, rule: FillRule) {
        let has_holes = rule == FillRule::EvenOdd;
        let (place, stops) = match ink {
            Ink::Solid(colour) => {
                self.opacity(colour.opacity);
                let [red, green, blue] = rgb(*colour);
                self.content.set_fill_rgb(red, green, blue);
                let content = self.outline(path);
                _ = if has_holes { content.fill_even_odd() } else { content.fill_nonzero() };
                return;
            }
            Ink::Linear { from, to, stops } => (vec![from.0, from.1, to.0, to.1], stops),
            Ink::Radial { centre: (x, y), radius, stops } => (vec![*x, *y, 0.0, *x, *y, *radius], stops),
        };
        let Some((_, first)) = stops.first() else { return };
        let content = self.outline(path);
        if has_holes { content.clip_even_odd() } else { content.clip_nonzero() }.end_path();
        if stops.iter().all(|(_, colour)| colour.opacity == first.opacity) {
            self.opacity(first.opacity);
        } else {
            let twin = self.file.shading(&place, stops, |colour| [colour.opacity]);
            self.fade(path.bounds(), twin);
        }
        let id = self.file.shading(&place, stops, rgb);
        self.shadings.push(id);
        self.content.shading(Name(name_of(id).as_bytes()));
    }

    /// A PDF gradient has no opacity of its own, so a grey twin of it serves as a mask.
    fn fade(&mut self, bounds: tiny_skia::Rect, twin: Ref) {
        let mut content = Content::new();
        content.shading(Name(name_of(twin).as_bytes()));
        let (id, data) = (self.file.reserve(), content.finish());
        let mut mask = self.file.pdf.form_xobject(id, &data);
        mask.bbox(Rect::new(bounds.left(), bounds.top(), bounds.right(), bounds.bottom()));
        mask.group().transparency().color_space().device_gray();
        list(mask.resources().shadings(), &[twin]);
        mask.finish();
        self.state().soft_mask().subtype(MaskType::Luminosity).group(id);
    }

    fn outline(&mut self, path: &Path) -> &mut Content {
        let (content, mut pen) = (&mut self.content, Point::zero());
        let at = |point: Point| (Number(point.x).rounded(), Number(point.y).rounded());
        for segment in path.segments() {
            let (controls, end) = match segment {
                PathSegment::Close => {
                    content.close_path();
                    continue;
                }
                PathSegment::MoveTo(end) | PathSegment::LineTo(end) => (None, end),
                PathSegment::QuadTo(control, end) => {
                    let towards =
                        |p: Point| Point::from_xy((p.x + 2.0 * control.x) / 3.0, (p.y + 2.0 * control.y) / 3.0);
                    (Some([towards(pen), towards(end)].map(at)), end)
                }
                PathSegment::CubicTo(a, b, end) => (Some([a, b].map(at)), end),
            };
            let (x, y) = at(end);
            match controls {
                Some([a, b]) => content.cubic_to(a.0, a.1, b.0, b.1, x, y),
                None if matches!(segment, PathSegment::MoveTo(_)) => content.move_to(x, y),
                None => content.line_to(x, y),
            };
            pen = end;
        }
        content
    }
}

fn rgb(colour: Colour) -> [f32; 3] {
    colour.rgb.map(|channel| Number(f32::from(channel) / 255.0).rounded())
}
