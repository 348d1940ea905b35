//! Seeds for duels and tosses that nobody chose a seed for.

use std::time::{SystemTime, UNIX_EPOCH};

use rand::TryRng;
use rand::rngs::SysRng;

/// From the operating system, or from the clock where it has no randomness to give.
pub(crate) fn fresh() -> u64 {
    let from_clock = |_| SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_nanos() as u64);
    SysRng.try_next_u64().unwrap_or_else(from_clock)
}
