//! The layout and the folder of pictures that duels use. The settings and the studio both choose them.

use bevy::prelude::*;

use crate::face::{self, Remembered};

#[derive(Resource, Default)]
pub struct InDuels {
    /// With what the command line gave in place of what was remembered. Changing it applies it.
    pub wanted: Remembered,
    /// What the cards are drawn with.
    pub applied: Remembered,
}

impl InDuels {
    pub fn layout(&self) -> &str {
        self.wanted.layout.as_deref().unwrap_or(face::DEFAULT_LAYOUT)
    }
}
