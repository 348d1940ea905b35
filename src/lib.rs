//! An unofficial Yu-Gi-Oh! duel engine and client that enforces priority, chains and trigger timing, and shows them.
//!
//! The items on this page are the public API. Hidden modules serve the `spellspeed` binary, its tests and its
//! benchmarks, and may change in any version.
//!
//! ```
//! use spellspeed::{Catalog, PlayerId};
//!
//! let catalog = Catalog::built_in()?;
//! let mut duel = catalog.start(["blackwing", "hero-frog"], "edison", PlayerId::A, 7)?;
//! while duel.outcome().is_none() {
//!     if let Some(prompt) = duel.prompt() {
//!         let first = prompt.answers[0];
//!         duel.answer(first).expect("a listed answer is accepted");
//!     }
//!     for event in duel.step() {
//!         println!("{}", catalog.tell(event));
//!     }
//! }
//! assert!(duel.view(Some(PlayerId::A)).outcome.is_some());
//! # Ok::<(), spellspeed::Error>(())
//! ```

mod catalog;
mod document;
mod seed;

#[doc(hidden)]
pub mod bot;
#[doc(hidden)]
pub mod card;
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "client")]
#[doc(hidden)]
pub mod client;
#[doc(hidden)]
pub mod deck;
#[doc(hidden)]
pub mod duel;
#[doc(hidden)]
pub mod exercise;
#[doc(hidden)]
pub mod export;
#[doc(hidden)]
pub mod face;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod import;
#[doc(hidden)]
pub mod library;
#[doc(hidden)]
pub mod narrate;
#[doc(hidden)]
pub mod print;
#[doc(hidden)]
pub mod replay;
#[doc(hidden)]
pub mod scenario;
#[doc(hidden)]
pub mod simulate;
#[doc(hidden)]
pub mod studio;

pub use card::DefId;
pub use catalog::{Catalog, Error};
pub use duel::{Answer, Duel, Event, ObjectId, Outcome, PlayerId, Prompt, Question, Refusal, View};
