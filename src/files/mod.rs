//! Reading and writing files as people really save them, with errors that name the file, the place and the cause.

mod backup;
mod disk;
mod encoding;
mod error;
#[cfg(feature = "client")]
mod lock;
mod outline;
mod output;
mod parse;
mod saving;
mod seal;
#[cfg(test)]
mod tests;

pub use backup::{back_up, loses_comments};
pub use disk::{TEXT_LIMIT, file_stem_for, gather, has_extension, read_bytes, read_text, remove, walk};
pub use encoding::{code_page, decode};
pub use error::{FileError, excerpt};
#[cfg(feature = "client")]
pub use lock::Lock;
pub use outline::{
    Token, comments, first_word, item_lines, items, line_of_field, token_count, tokens, top_level_fields,
};
pub use output::Output;
pub use parse::{NESTING_LIMIT, SIZE_LIMIT, check_version, parse_ron, parse_versioned, ron_options, to_ron};
pub use saving::{in_turn, save, save_new, set_aside, unused};
