//! Ban lists in the `lflist.conf` form that other simulators use.

use super::{BanList, Limit};
use crate::files::{FileError, excerpt};

const MOST_LISTS: usize = 1000;

pub(super) fn parse(file: &str, text: &str) -> Result<Vec<BanList>, FileError> {
    let mut lists = Vec::new();
    for (line, number) in text.lines().map(str::trim).zip(1..) {
        if line.is_empty() || line.starts_with('#') || line.starts_with("--") {
            continue;
        }
        if let Some(name) = line.strip_prefix('!') {
            if lists.len() == MOST_LISTS {
                let cause = format!("it holds more than the limit of {MOST_LISTS} lists");
                return Err(FileError::new(file, cause).on_line(number));
            }
            lists.push(BanList::named(file, name.trim()));
            continue;
        }
        let mut list = lists.pop().unwrap_or_else(|| BanList::named(file, file));
        if line.to_ascii_lowercase().starts_with("$whitelist") {
            list.unlisted = Limit::Outside;
        } else if line.to_ascii_lowercase().starts_with("$genesys") || has_points(line) {
            let cause = "it gives cards points, and lists with points are not supported; a count is from -1 to 3";
            return Err(FileError::new(file, cause).on_line(number));
        } else {
            let (passcode, limit, name) = entry(line).ok_or_else(|| {
                let cause = format!("\"{}\" should be a passcode and then a count from -1 to 3", excerpt(line));
                FileError::new(file, cause).on_line(number)
            })?;
            list.add(number, passcode, limit, name);
        }
        lists.push(list);
    }
    if lists.is_empty() { Err(FileError::new(file, "it holds no ban list").on_line(1)) } else { Ok(lists) }
}

/// `passcode points`, or `passcode $list points`.
fn has_points(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_points = |word: &str| word.starts_with('$') || word.parse::<u32>().is_ok_and(|points| points > 3);
    words.next().is_some_and(|word| word.parse::<u32>().is_ok()) && words.next().is_some_and(is_points)
}

/// `passcode count --name`.
fn entry(line: &str) -> Option<(u32, Limit, &str)> {
    let (numbers, name) = line.split_once("--").unwrap_or((line, ""));
    let mut words = numbers.split(|c: char| c.is_whitespace() || c == '#').filter(|word| !word.is_empty());
    let passcode = words.next()?.parse().ok()?;
    let limit = match words.next()?.parse::<i8>().ok()? {
        -1 => Limit::Outside,
        0 => Limit::Forbidden,
        1 => Limit::Limited,
        2 => Limit::SemiLimited,
        3 => Limit::Unlimited,
        _ => return None,
    };
    Some((passcode, limit, name.trim()))
}
