//! Duels that can be gone through again: timelines, replay files, and what is made from them. `docs/replays.md` is the
//! manual.
//!
//! A `Timeline` is a duel in memory, to seek in and branch from. `writer` and `reader` take a duel to and from the
//! lines of `format`, and `recorder` keeps such a file as the duel goes. `position` is the part of a line that shows a
//! step without the engine.

mod captions;
mod cast;
mod compare;
mod folder;
mod format;
mod moment;
mod position;
mod position_writer;
mod reader;
mod recorder;
mod restore;
mod rules;
mod script;
mod secrecy;
mod start;
#[cfg(test)]
mod tests;
mod timeline;
mod watch;
mod writer;

pub use captions::delete;
pub use compare::{Fork, Telling, compare};
pub use folder::{Listing, Progress, folder, list, unfinished};
pub use format::{EXTENSION, SIZE_LIMIT};
pub use moment::{Input, Moment, Verdict};
pub use reader::{Replay, is_replay};
pub use recorder::{Recorder, Resumed};
pub use script::{script, with_its_move_finished};
pub use secrecy::Secrecy;
pub use start::{Opening, Start};
pub use timeline::{Stride, Timeline};
pub use writer::Writer;
