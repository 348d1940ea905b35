//! Textures for sprites and panels. Each is drawn off the main thread when it is first asked for, at the size asked
//! for, and the least recently used are dropped when the cache is full.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use bevy::window::RequestRedraw;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::{EguiTextureHandle, EguiUserTextures, egui};

use super::canvas::Canvas;
use super::notices::Notices;
use super::surfaces::{self, MatStyle};
use super::{theme, widgets};
use crate::card::{DefId, Pool};
use crate::client::app::CurrentLibrary;
use crate::duel::PlayerId;
use crate::face::{Faces, Look, Pixels};
use crate::files::FileError;
use crate::library::Library;

/// The most that the cache keeps beyond what is on the screen.
const BUDGET_BYTES: usize = 48 << 20;
const MOST_TASKS: usize = 16;
const WIDEST_PIXELS: u32 = 4096;

/// What the pictures are drawn from.
#[derive(Resource)]
pub struct Artwork {
    pub faces: Arc<Faces>,
    mat: MatStyle,
}

impl Artwork {
    pub fn open(library: &Library) -> Result<Self, FileError> {
        let mat = library.find_asset(MatStyle::ASSET);
        Ok(Self { mat: library.parsed(&mat.name, &mat.text()?, MatStyle::parse)?, faces: Faces::open(library)?.into() })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Picture {
    /// A whole card, with its text.
    Face(DefId),
    /// A card as it lies on the mat.
    Small(DefId),
    /// A card's square art.
    Art(DefId),
    Back,
    /// The mat, with this player's side at the bottom, and its size in points.
    Mat(PlayerId, [u16; 2]),
    Zone,
    Glow,
}

impl Picture {
    /// The small face, or the back of a hidden card.
    pub fn of(def: Option<DefId>) -> Self {
        def.map_or(Self::Back, Self::Small)
    }

    pub fn mat(near: PlayerId, size: egui::Vec2) -> Self {
        Self::Mat(near, [size.x, size.y].map(|side| side.round() as u16))
    }
}

#[derive(Debug, Clone)]
pub struct Texture {
    pub image: Handle<Image>,
    pub id: egui::TextureId,
    width: u32,
    height: u32,
    last_used: u64,
}

impl Texture {
    fn bytes(&self) -> usize {
        4 * self.width as usize * self.height as usize
    }

    /// `size`, or the picture's own if the two differ only by rounding. A picture stretched by a pixel is blurred.
    pub fn sharp_size(&self, size: egui::Vec2, pixels_per_point: f32) -> egui::Vec2 {
        let own = egui::vec2(self.width as f32, self.height as f32) / pixels_per_point;
        if (own - size).abs().max_elem() <= 0.5 + 1.25 / pixels_per_point { own } else { size }
    }
}

#[derive(Resource, Default)]
pub struct Pictures {
    ready: HashMap<Picture, Vec<Texture>>,
    /// Asked for in this frame, and missing.
    wanted: Vec<(Picture, u32)>,
    drawing: HashMap<(Picture, u32), Task<Option<Pixels>>>,
    pixels_per_point: f32,
    frame: u64,
    /// In place of the library's.
    pool: Option<Arc<Pool>>,
    /// Drawn from another pool.
    stale: Vec<Texture>,
}

impl Pictures {
    /// For a replay with cards that the library lacks. `None` goes back to the library's cards.
    pub fn draw_from(&mut self, pool: Option<&Arc<Pool>>) {
        if self.pool.as_ref().map(Arc::as_ptr) != pool.map(Arc::as_ptr) {
            self.pool = pool.cloned();
            self.forget();
        }
    }

    /// For when the cards or their faces have changed.
    pub fn forget(&mut self) {
        self.stale.extend(std::mem::take(&mut self.ready).into_values().flatten());
        self.wanted.clear();
        self.drawing.clear();
    }

    /// The picture for a place `width` points wide. Until that is drawn it is the nearest size that there is, if any.
    /// Ask in every frame that shows it.
    pub fn get(&mut self, picture: Picture, width: f32) -> Option<&Texture> {
        let width = ((width * self.pixels_per_point).round() as u32).clamp(8, WIDEST_PIXELS);
        let nearest = self
            .ready
            .get_mut(&picture)
            .and_then(|sizes| sizes.iter_mut().min_by_key(|size| size.width.abs_diff(width)));
        if nearest.as_ref().is_none_or(|texture| texture.width != width) && !self.wanted.contains(&(picture, width)) {
            self.wanted.push((picture, width));
        }
        let texture = nearest?;
        texture.last_used = self.frame;
        Some(texture)
    }

    /// Paints the picture into `rect`, or while there is none a small face or a blank.
    pub fn paint(&mut self, painter: &egui::Painter, picture: Picture, rect: egui::Rect, tint: egui::Color32) {
        self.paint_scaled(painter, picture, rect.width(), rect, tint);
    }

    /// For a `rect` that is growing or shrinking: the picture is drawn once, for `width`.
    pub fn paint_scaled(
        &mut self,
        painter: &egui::Painter,
        picture: Picture,
        width: f32,
        rect: egui::Rect,
        tint: egui::Color32,
    ) {
        if !painter.clip_rect().intersects(rect) {
            return;
        }
        // On whole pixels the picture stays sharp.
        let rect = egui::Rect::from_min_size(rect.min.round_to_pixels(painter.pixels_per_point()), rect.size());
        let stand_in = match picture {
            Picture::Face(def) => {
                self.ready.get(&Picture::Small(def)).and_then(|sizes| sizes.last()).map(|texture| texture.id)
            }
            _ => None,
        };
        let sized = |texture: &Texture| (texture.id, texture.sharp_size(rect.size(), painter.pixels_per_point()));
        match self.get(picture, width).map(sized).or(stand_in.map(|id| (id, rect.size()))) {
            Some((id, size)) => painter.image(id, egui::Rect::from_min_size(rect.min, size), widgets::WHOLE, tint),
            None => painter.rect_filled(rect, 4, theme::RAISED),
        };
    }

    /// Adds the picture to a panel, `width` points wide.
    pub fn show(&mut self, ui: &mut egui::Ui, picture: Picture, width: f32, sense: egui::Sense) -> egui::Response {
        let aspect = if matches!(picture, Picture::Art(_)) { 1.0 } else { surfaces::CARD_ASPECT };
        let (rect, response) = ui.allocate_exact_size(egui::vec2(width, (width * aspect).round()), sense);
        self.paint(ui.painter(), picture, rect, egui::Color32::WHITE);
        response
    }

    /// Takes out the least recently used textures that exceed `budget`, but none that is on the screen.
    fn evict(&mut self, budget: usize) -> Vec<Texture> {
        let mut ages: Vec<_> =
            self.ready.values().flatten().map(|texture| (texture.last_used, texture.bytes())).collect();
        ages.sort_unstable_by(|a, b| b.cmp(a));
        let mut total = 0;
        let Some(&(too_old, _)) = ages.iter().find(|(last_used, bytes)| {
            total += bytes;
            total > budget && last_used + 1 < self.frame
        }) else {
            return Vec::new();
        };
        let evicted =
            self.ready.values_mut().flat_map(|sizes| sizes.extract_if(.., |size| size.last_used <= too_old)).collect();
        self.ready.retain(|_, sizes| !sizes.is_empty());
        evicted
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Pictures>()
        .add_systems(PreUpdate, collect)
        .add_systems(Update, warn_of_faces.run_if(resource_added::<Artwork>))
        .add_systems(Last, start_drawing.run_if(resource_exists::<Artwork>));
}

fn warn_of_faces(artwork: Res<Artwork>, mut notices: ResMut<Notices>) {
    let faces = &artwork.faces;
    if !faces.warnings.is_empty() {
        notices.warn("Some cards do not look as you chose", faces.warnings.iter().map(ToString::to_string).collect());
    }
}

fn start_drawing(
    mut pictures: ResMut<Pictures>,
    artwork: Res<Artwork>,
    library: Res<CurrentLibrary>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (faces, style) = (&artwork.faces, artwork.mat);
    for (picture, width) in std::mem::take(&mut pictures.wanted) {
        if pictures.drawing.len() >= MOST_TASKS || pictures.drawing.contains_key(&(picture, width)) {
            continue;
        }
        let (faces, pool) = (faces.clone(), pictures.pool.as_ref().unwrap_or(library.pool()).clone());
        let task = AsyncComputeTaskPool::get().spawn(async move {
            match picture {
                Picture::Face(def) => Some(premultiplied(faces.render(pool.card(def), Look::Full, width))),
                Picture::Small(def) => Some(premultiplied(faces.render(pool.card(def), Look::Mat, width))),
                Picture::Art(def) => Some(premultiplied(faces.render_art(pool.card(def), width))),
                Picture::Back => Some(premultiplied(faces.render_back(width))),
                Picture::Mat(near, size) => surfaces::mat(style, near, size, width),
                Picture::Zone => surfaces::zone(width),
                Picture::Glow => Some(surfaces::glow(width)),
            }
        });
        pictures.drawing.insert((picture, width), task);
    }
    if !pictures.drawing.is_empty() {
        redraw.write(RequestRedraw);
    }
}

/// egui blends premultiplied colours. To a sprite the difference is a darker pixel at each rounded corner.
fn premultiplied(mut pixels: Pixels) -> Pixels {
    for pixel in pixels.rgba.chunks_exact_mut(4).filter(|pixel| pixel[3] < 255) {
        let color = egui::Color32::from_rgba_unmultiplied(pixel[0], pixel[1], pixel[2], pixel[3]);
        pixel.copy_from_slice(&color.to_array());
    }
    pixels
}

fn collect(
    mut pictures: ResMut<Pictures>,
    canvas: Res<Canvas>,
    mut images: ResMut<Assets<Image>>,
    mut egui_textures: ResMut<EguiUserTextures>,
) {
    pictures.frame += 1;
    pictures.pixels_per_point = canvas.pixels_per_point;
    let mut finished = Vec::new();
    pictures.drawing.retain(|&key, task| check_ready(task).map(|pixels| finished.push((key, pixels))).is_none());
    if finished.is_empty() {
        return;
    }
    for ((picture, width), pixels) in finished {
        let Pixels { width: across, height, rgba } = pixels.unwrap_or(Pixels { width: 1, height: 1, rgba: vec![0; 4] });
        let size = Extent3d { width: across, height, depth_or_array_layers: 1 };
        let format = TextureFormat::Rgba8UnormSrgb;
        let image = images.add(Image::new(size, TextureDimension::D2, rgba, format, RenderAssetUsages::RENDER_WORLD));
        let id = egui_textures.add_image(EguiTextureHandle::Weak(image.id()));
        let texture = Texture { image, id, width, height, last_used: pictures.frame };
        pictures.ready.entry(picture).or_default().push(texture);
    }
    for texture in std::mem::take(&mut pictures.stale).into_iter().chain(pictures.evict(BUDGET_BYTES)) {
        egui_textures.remove_image(&texture.image);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_drops_the_oldest_and_keeps_what_is_on_the_screen() {
        let texture =
            |width, last_used| Texture { image: default(), id: default(), width, height: 120 / width, last_used };
        let sizes = vec![texture(10, 1), texture(20, 5), texture(30, 9), texture(40, 10)];
        let mut pictures = Pictures { ready: [(Picture::Back, sizes)].into(), frame: 10, ..default() };
        let mut evicted = |budget| pictures.evict(budget).iter().map(|texture| texture.width).collect::<Vec<_>>();
        assert_eq!(evicted(4 * 480), [0; 0]);
        assert_eq!(evicted(3 * 480), [10]);
        assert_eq!(evicted(0), [20]);
    }

    #[test]
    fn a_picture_is_shown_pixel_for_pixel_unless_it_is_being_scaled() {
        let texture = Texture { image: default(), id: default(), width: 78, height: 114, last_used: 0 };
        assert_eq!(texture.sharp_size(egui::vec2(62.0, 90.0), 1.25), egui::vec2(78.0, 114.0) / 1.25);
        assert_eq!(texture.sharp_size(egui::vec2(66.0, 96.0), 1.25), egui::vec2(66.0, 96.0));
    }
}
