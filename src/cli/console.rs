//! Standard output for results, and standard error for the rest.

use std::fmt::Display;
use std::io::{self, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::Status;

/// Writing never fails or panics. Once the reader has gone, as `head` does, the command still runs to its end and
/// gives its true exit status.
#[derive(Default)]
pub(super) struct Console {
    fault: Option<io::Error>,
}

impl Console {
    /// Prints a line of the result.
    pub fn say(&mut self, line: impl Display) {
        self.write(&printable(line));
    }

    pub fn json(&mut self, document: &impl Serialize) {
        match serde_json::to_string_pretty(document) {
            Ok(text) => self.write(&text),
            Err(error) => self.fault = Some(error.into()),
        }
    }

    pub fn warn(&self, message: impl Display) {
        self.aside(format_args!("warning: {message}"));
    }

    pub fn error(&self, message: impl Display) {
        self.aside(format_args!("error: {message}"));
    }

    /// Reports a result that could not be written, for instance to a full disk.
    pub fn finish(&self) -> Status {
        let Some(fault) = self.fault.as_ref().filter(|fault| fault.kind() != io::ErrorKind::BrokenPipe) else {
            return Status::Success;
        };
        self.error(format_args!("the result could not be written: {fault}"));
        Status::BadInput
    }

    fn write(&mut self, line: &str) {
        if self.fault.is_none() {
            self.fault = writeln!(io::stdout(), "{line}").err();
        }
    }

    fn aside(&self, line: impl Display) {
        // With standard error gone there is nowhere left to complain.
        let _ = writeln!(io::stderr(), "{}", printable(line));
    }
}

/// Names and titles come from files, and must not steer the terminal.
fn printable(text: impl Display) -> String {
    text.to_string().replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// It draws on standard error, and only on a terminal.
pub(super) fn progress(total: u64, plural: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{wide_bar}} {{pos}}/{{len}} {plural}, {{eta}} left"));
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// "1 card", "2 cards".
pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
