//! A page: its backdrop, its title bar, and where its panels go. It is designed on the stage of 1280 by 720 points, and
//! stretches to fill a window of any other shape.

use std::f32::consts::TAU;

use bevy_egui::egui::{self, Color32, Mesh, Painter, Pos2, Rect, Ui, UiBuilder, Vec2, vec2};

use super::text_field_id;
use crate::client::ui::canvas::{Canvas, STAGE};
use crate::client::ui::{theme, widgets};

pub const NIGHT: Color32 = Color32::from_rgb(34, 50, 108);

/// A `Ui` over the whole window, with the backdrop painted.
pub fn page(canvas: &Canvas, name: &'static str) -> Ui {
    let (ui, growth) = (canvas.ui(name, canvas.window()), (canvas.size / STAGE).max_elem());
    glow(ui.painter(), canvas.stage().center_top() + vec2(0.0, 200.0), 950.0 * growth, NIGHT.gamma_multiply(0.6));
    ui
}

/// A page that hides the screen beneath it.
pub fn cover(canvas: &Canvas, name: &'static str) -> Ui {
    canvas.ctx.layer_painter(egui::LayerId::background()).rect_filled(canvas.window(), 0, theme::BACKDROP);
    page(canvas, name)
}

/// Where a place on the stage lies in `window`. An edge near the middle keeps its distance from the window's middle,
/// and any other its distance from the nearer side.
pub fn pin(window: Rect, [x, y, width, height]: [f32; 4]) -> Rect {
    let edge = |at: f32, axis: usize| {
        let spare = (window.size() - STAGE)[axis].max(0.0);
        at + match at / STAGE[axis] {
            ..0.42 => 0.0,
            ..0.58 => (spare / 2.0).floor(),
            _ => spare.floor(),
        }
    };
    let corner = |x, y| window.min + vec2(edge(x, 0), edge(y, 1));
    Rect::from_min_max(corner(x, y), corner(x + width, y + height))
}

/// A place that stretches with the page, as `pin` says.
pub fn place(page: &Ui, at: [f32; 4]) -> Rect {
    pin(page.max_rect(), at)
}

/// A place that keeps its size, on a stage in the middle of the page.
pub fn centred(page: &Ui, at: [f32; 4]) -> Rect {
    pin(Rect::from_min_size((page.max_rect().center() - STAGE / 2.0).floor(), STAGE), at)
}

/// One of `count` equal columns of `area`.
pub fn column(area: Rect, index: usize, count: usize, gap: f32) -> Rect {
    let pitch = (area.width() + gap) / count as f32;
    let left = |index: usize| area.left() + (pitch * index as f32).round();
    area.with_min_x(left(index)).with_max_x(left(index + 1) - gap)
}

pub fn within(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(egui::Layout::top_down(egui::Align::Min)))
}

pub fn row_within(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center)))
}

/// Paints a panel at a `place`, and gives the `Ui` inside it.
pub fn panel(page: &mut Ui, at: [f32; 4]) -> Ui {
    panel_in(page, place(page, at))
}

pub fn panel_in(page: &mut Ui, rect: Rect) -> Ui {
    page.painter().add(theme::panel().inner_margin(0).paint(rect));
    within(page, rect.shrink(14.0))
}

/// Draws the title bar, and says whether the player asked to go back.
pub fn title_bar(page: &mut Ui, title: &str, about: &str) -> bool {
    let rect = place(page, [24.0, 12.0, 1232.0, 48.0]);
    let mut ui = row_within(page, rect);
    ui.spacing_mut().item_spacing.x = 18.0;
    let back = widgets::button(&mut ui, "‹  Back", vec2(88.0, 34.0)).clicked();
    ui.label(widgets::text(title, theme::serif(30.0), theme::TEXT));
    ui.label(widgets::text(about, theme::sans(14.0), theme::MUTED));
    back || ui.input(|input| input.key_pressed(egui::Key::Escape)) && !is_busy(ui.ctx())
}

/// Whether Escape has something nearer to close or leave than the page.
fn is_busy(ctx: &egui::Context) -> bool {
    egui::Popup::is_any_open(ctx) || ctx.memory(|memory| memory.had_focus_last_frame(text_field_id()))
}

pub fn glow(painter: &Painter, center: Pos2, radius: f32, color: Color32) {
    const SPOKES: u32 = 40;
    const RINGS: u32 = 8;
    let mut mesh = Mesh::default();
    for ring in 0..=RINGS {
        let out = ring as f32 / RINGS as f32;
        for spoke in 0..SPOKES {
            let at = center + Vec2::angled(spoke as f32 * TAU / SPOKES as f32) * radius * out;
            mesh.colored_vertex(at, color.gamma_multiply((1.0 - out * out).powi(3)));
            if ring > 0 {
                let (here, next) = (ring * SPOKES + spoke, ring * SPOKES + (spoke + 1) % SPOKES);
                mesh.add_triangle(here, next, here - SPOKES);
                mesh.add_triangle(next, next - SPOKES, here - SPOKES);
            }
        }
    }
    painter.add(mesh);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn panels_keep_their_margins_and_gaps_in_a_window_of_any_shape() {
        for size in [STAGE, vec2(1280.0, 1024.0), vec2(1706.0, 720.0), vec2(3840.0, 2160.0)] {
            let window = Rect::from_min_size(Pos2::ZERO, size);
            let [left, right] = [24.0, 646.0].map(|x| pin(window, [x, 68.0, 610.0, 640.0]));
            assert_eq!((left.min.to_vec2(), window.max - right.max), (vec2(24.0, 68.0), vec2(24.0, 12.0)));
            assert_eq!((right.left() - left.right(), left.size()), (12.0, right.size()));
            assert_eq!(pin(window, [886.0, 660.0, 370.0, 44.0]).size(), vec2(370.0, 44.0));
        }
    }
}
