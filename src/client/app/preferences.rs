//! How the people at the table like to be asked, how things move, and how large they are.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::card::Phase;

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub asking: Asking,
    pub speed: Speed,
    /// The phases marked to stop in, in either player's turn. They are not saved.
    #[serde(skip)]
    stops: [bool; 6],
    /// The log also lists passes and other bookkeeping.
    pub full_log: bool,
    /// Things appear where they end up, and stay as long as they would have moved.
    pub reduced_motion: bool,
    pub scale: Scale,
    pub window: WindowSize,
}

impl Preferences {
    pub fn stops_in(self, phase: Phase) -> bool {
        self.stops[phase as usize]
    }

    #[must_use]
    pub fn with_stop(mut self, phase: Phase, stop: bool) -> Self {
        self.stops[phase as usize] = stop;
        self
    }

    pub fn differ_beyond_the_window(self, other: Self) -> bool {
        Self { window: other.window, stops: other.stops, ..self } != other
    }

    /// These, with each saved setting that differs between `old` and `new` as in `new`.
    #[must_use]
    pub fn with_changes(self, old: Self, new: Self) -> Self {
        fn pick<T: PartialEq>(own: T, old: T, new: T) -> T {
            if old == new { own } else { new }
        }
        Self {
            asking: pick(self.asking, old.asking, new.asking),
            speed: pick(self.speed, old.speed, new.speed),
            stops: self.stops,
            full_log: pick(self.full_log, old.full_log, new.full_log),
            reduced_motion: pick(self.reduced_motion, old.reduced_motion, new.reduced_motion),
            scale: pick(self.scale, old.scale, new.scale),
            window: pick(self.window, old.window, new.window),
        }
    }
}

/// When a player with priority is asked.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Asking {
    Always,
    WhenAble,
    #[default]
    ToAnswer,
}

impl Asking {
    pub const ALL: [Self; 3] = [Self::Always, Self::WhenAble, Self::ToAnswer];

    pub fn name(self) -> &'static str {
        match self {
            Self::Always => "At every priority",
            Self::WhenAble => "When I can act",
            Self::ToAnswer => "To answer",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Always => "Stop whenever a player holds priority, even with nothing to play.",
            Self::WhenAble => "Stop whenever the player with priority has something to play.",
            Self::ToAnswer => {
                "Stop when the opponent's Summon, attack or activation can be answered, and for chances that do not \
                 come again: ignition priority, damage calculation and effects that are due."
            }
        }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Slow,
    #[default]
    Normal,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Normal, Self::Fast, Self::Instant];

    /// How far animations move on in a frame that took `seconds`.
    pub fn scale(self, seconds: f32) -> f32 {
        match self {
            Self::Slow => seconds * 0.55,
            Self::Normal => seconds,
            Self::Fast => seconds * 2.2,
            Self::Instant => 3600.0,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Slow => "Slow",
            Self::Normal => "Normal",
            Self::Fast => "Fast",
            Self::Instant => "Instant",
        }
    }
}

/// The window's size in the display's points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowSize(pub u32, pub u32);

impl WindowSize {
    pub const LEAST: Self = Self(800, 450);
    /// A larger one may be more than a graphics driver can make.
    const MOST: Self = Self(7680, 4320);

    #[must_use]
    pub fn within_limits(self) -> Self {
        Self(self.0.clamp(Self::LEAST.0, Self::MOST.0), self.1.clamp(Self::LEAST.1, Self::MOST.1))
    }
}

impl Default for WindowSize {
    fn default() -> Self {
        Self(1280, 720)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Scale {
    /// As large as the window allows.
    #[default]
    Fit,
    /// No larger than this.
    Percent(u16),
}

impl Scale {
    /// The zoom in a window that has room for `fitting`.
    pub fn limit(self, fitting: f32) -> f32 {
        match self {
            Self::Fit => fitting,
            Self::Percent(percent) => fitting.min(f32::from(percent.max(50)) / 100.0),
        }
    }
}
