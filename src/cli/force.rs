//! `--force`, which every command that writes takes.

use std::path::Path;

use clap::Args;

use crate::files::Output;

#[derive(Args)]
pub(super) struct Force {
    /// Replace a file that is not an export as Spellspeed wrote it
    #[arg(long)]
    force: bool,
}

impl Force {
    pub fn output(&self, path: impl AsRef<Path>) -> Output {
        Output::of_command(path, self.force)
    }
}
