//! Where everything on the duel screen lies, in points. The side columns and the prompt keep to the window's edges, and
//! the mat and the hands take the rest.

use bevy_egui::egui::{Pos2, Rect, Vec2, pos2, vec2};

use super::components::MatZone;
use crate::card::Place;
use crate::client::ui::canvas::Canvas;
use crate::client::ui::surfaces::{CARD_ASPECT, MAT_SIZE, zone_offset};
use crate::duel::PlayerId;

/// On a mat of the least size.
pub const CARD_WIDTH: f32 = 62.0;
const PLATE: Vec2 = vec2(148.0, 82.0);
const CHART_HEIGHT: f32 = 150.0;
/// In a presentation the mat has the height to itself, and the hands lie beside the plates.
const ENLARGED_HAND_SPAN: f32 = 126.0;
/// How much further apart than on the least mat its zones may lie, across and down, for the size of their cards.
const MOST_SPREAD: Vec2 = vec2(1.35, 1.6);

#[derive(Debug, Clone, Copy)]
pub struct Geometry {
    window: Vec2,
    /// What each side column gains in a wide window.
    wider: f32,
    /// What each hand gains in a tall one.
    taller: f32,
    near: PlayerId,
    enlarged: bool,
}

pub fn card_size(width: f32) -> Vec2 {
    vec2(width, (width * CARD_ASPECT).round())
}

fn rect(left: f32, top: f32, right: f32, bottom: f32) -> Rect {
    Rect::from_min_max(pos2(left, top), pos2(right, bottom))
}

impl Geometry {
    pub fn new(canvas: &Canvas, near: PlayerId) -> Self {
        let window = canvas.size.floor();
        let spare = (window - canvas.stage().size()).max(Vec2::ZERO);
        let wider = (spare.x * 0.22).min(140.0).round();
        let taller = (spare.y * 0.16).min(48.0).round();
        Self { window, wider, taller, near, enlarged: canvas.enlarged }
    }

    /// The left column, with the tools at its foot.
    pub fn inspector(self) -> Rect {
        rect(8.0, 6.0, 256.0 + self.wider, self.window.y - 6.0)
    }

    pub fn tools(self) -> Rect {
        self.inspector().with_min_y(self.prompt().top())
    }

    /// Of the inspector's card and of one that is held up, which share a texture.
    pub fn large_card_width(self) -> f32 {
        let column = self.inspector();
        (column.width() - 20.0).min(column.height() * 0.322).round()
    }

    fn right_column(self) -> Rect {
        let Vec2 { x, y } = self.window;
        if self.enlarged {
            rect(x - 284.0 - self.wider, 4.0, x - 4.0, y - 4.0)
        } else {
            rect(x - 280.0 - self.wider, 6.0, x - 8.0, y - 6.0)
        }
    }

    /// The coach, a hint, the chain and the log share it.
    pub fn sidebar(self) -> Rect {
        let column = self.right_column();
        if self.enlarged {
            column.shrink2(vec2(0.0, PLATE.y + 6.0))
        } else {
            column.with_max_y(column.bottom() - CHART_HEIGHT - 6.0)
        }
    }

    pub fn chart(self) -> Rect {
        let column = if self.enlarged { self.sidebar() } else { self.right_column() };
        column.with_min_y(column.bottom() - CHART_HEIGHT)
    }

    pub fn prompt(self) -> Rect {
        let column = self.right_column();
        let (left, height) = if self.enlarged { (4.0, 134.0) } else { (self.inspector().right() + 8.0, 84.0) };
        rect(left, column.bottom() - height, column.left() - 8.0, column.bottom())
    }

    /// The mat and both hands.
    pub fn table(self) -> Rect {
        let prompt = self.prompt();
        if self.enlarged {
            Rect::from_min_size(Pos2::ZERO, self.window)
        } else {
            prompt.with_min_y(0.0).with_max_y(prompt.top() - 2.0)
        }
    }

    pub fn mat(self) -> Rect {
        let prompt = self.prompt();
        let (above, below) = if self.enlarged { (4.0, 6.0) } else { (96.0 + self.taller, 106.0 + self.taller) };
        prompt.with_min_y(above).with_max_y(prompt.top() - below)
    }

    /// The mat's size over its least.
    fn stretch(self) -> Vec2 {
        (self.mat().size() / Vec2::from(MAT_SIZE)).max(Vec2::splat(1.0))
    }

    /// How much larger than on the least mat its cards are.
    pub fn card_scale(self) -> f32 {
        self.stretch().min_elem()
    }

    fn spread(self) -> Vec2 {
        self.stretch().min(MOST_SPREAD * self.card_scale())
    }

    pub fn track(self) -> Rect {
        Rect::from_center_size(self.mat().center().round(), vec2(2.0 * (230.0 * self.spread().x).round(), 26.0))
    }

    /// The strip beside the mat that holds a player's plate and hand.
    fn band(self, player: PlayerId) -> Rect {
        let mat = self.mat();
        if player == self.near {
            mat.with_min_y(mat.bottom() + 10.0).with_max_y(self.prompt().top() - 10.0)
        } else {
            mat.with_min_y(6.0).with_max_y(mat.top() - 8.0)
        }
    }

    pub fn plate(self, player: PlayerId) -> Rect {
        let column = self.right_column();
        let corner = match (self.enlarged, player == self.near) {
            (false, _) => (self.band(player).left_center() - vec2(0.0, PLATE.y / 2.0)).round(),
            (true, true) => column.left_bottom() - vec2(0.0, PLATE.y),
            (true, false) => column.left_top(),
        };
        Rect::from_min_size(corner, PLATE)
    }

    /// A player's plate, mirrored to the other end of their band.
    fn across_from_plate(self, player: PlayerId) -> Rect {
        self.plate(player).translate(vec2(self.mat().width() - PLATE.x, 0.0))
    }

    pub fn controls(self) -> Rect {
        self.across_from_plate(self.near.opponent())
    }

    pub fn asking(self) -> Rect {
        self.across_from_plate(self.near).expand2(vec2(0.0, 6.0))
    }

    /// 1 for the side at the bottom, and -1 for the other, which is the same turned half round.
    pub fn facing(self, side: PlayerId) -> f32 {
        if side == self.near { 1.0 } else { -1.0 }
    }

    /// Of each of `count` cards. A full hand gives up what it gained, so that more of each card shows.
    pub fn card_width(self, zone: MatZone, count: usize) -> f32 {
        let width = match zone.place {
            Place::Hand if self.enlarged => 54.0,
            Place::Hand => {
                let least = if zone.side == self.near { 66.0 } else { 58.0 };
                let fitting = self.hand_span() / (0.4 + 0.6 * count as f32);
                fitting.clamp(least, least + self.taller / CARD_ASPECT)
            }
            Place::Banished => 48.0 * self.card_scale(),
            _ => CARD_WIDTH * self.card_scale(),
        };
        width.floor()
    }

    fn hand_span(self) -> f32 {
        if self.enlarged { ENLARGED_HAND_SPAN + self.wider } else { self.mat().width() - 2.0 * (PLATE.x + 11.0) }
    }

    pub fn zone_center(self, zone: MatZone) -> Pos2 {
        match zone.place {
            Place::Hand if self.enlarged => {
                self.plate(zone.side).right_center() + vec2(6.0 + self.hand_span() / 2.0, 0.0)
            }
            Place::Hand => self.band(zone.side).center(),
            place => {
                let offset = zone_offset(place, f32::from(zone.index)) * self.spread();
                (self.mat().center() + offset * self.facing(zone.side)).round()
            }
        }
    }

    pub fn zone_rect(self, zone: MatZone) -> Rect {
        Rect::from_center_size(self.zone_center(zone), card_size(self.card_width(zone, 1)))
    }

    /// The centre of the card of that `rank` among `count`.
    pub fn card_center(self, zone: MatZone, rank: usize, count: usize) -> Pos2 {
        let (rank, last) = (rank as f32, count.saturating_sub(1) as f32);
        let offset = match zone.place {
            Place::Hand => {
                let width = self.card_width(zone, count);
                vec2((rank - last / 2.0) * (width + 3.0).min((self.hand_span() - width) / last.max(1.0)), 0.0)
            }
            Place::Material => vec2(-4.0 * (rank + 1.0).min(3.0), 0.0),
            _ if zone.is_pile() => vec2(-1.0, -1.0) * (rank / 8.0).floor().min(4.0),
            _ => Vec2::ZERO,
        };
        self.zone_center(zone) + offset.round()
    }
}
