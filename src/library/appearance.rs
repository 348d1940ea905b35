//! How the command line asks for the cards to look. `face` follows it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default)]
pub struct Appearance {
    /// A built-in or saved layout's name, or a file, for every card.
    pub layout: Option<String>,
    /// In place of `pictures` in the user's data folder.
    pub pictures: Option<PathBuf>,
    pub pictures_as: PictureUse,
    /// Where nothing is given above, the `Remembered` choice is used.
    pub in_window: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum PictureUse {
    /// A picture shaped like a card is a whole face, and any other is art
    #[default]
    Auto,
    /// Each picture is a whole face
    Faces,
    /// Each picture goes in the layout's art window
    Art,
}
