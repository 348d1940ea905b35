//! What the screens are built from. Of the rest of the client it imports only `app`.

pub mod autosave;
pub mod canvas;
pub mod card_search;
pub mod file_picker;
pub mod gallery;
pub mod grids;
pub mod inspector;
pub mod job;
pub mod notices;
pub mod offer;
pub mod open;
pub mod overlay;
pub mod parts;
pub mod pictures;
pub mod surfaces;
pub mod theme;
pub mod widgets;
