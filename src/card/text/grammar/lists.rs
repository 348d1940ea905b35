//! Parts in a row, and lists that say once what their items share.

use super::{Joint, Part, Role, Say, Text};

pub fn words(items: impl IntoIterator<Item: Say>) -> Text {
    joined(items, "")
}

/// The items that are not empty, with the separator between.
pub fn joined(items: impl IntoIterator<Item: Say>, separator: impl Say) -> Text {
    let items = items.into_iter().map(|item| say![item]).filter(|item| !item.is_empty());
    items.reduce(|so_far, item| so_far.then(&separator).then(&item)).unwrap_or_default()
}

/// "A", "A and B", "A, B and C".
pub fn list(items: impl IntoIterator<Item: Say>, conjunction: impl Say) -> Text {
    let mut items: Vec<_> = items.into_iter().map(|item| say![item]).filter(|item| !item.is_empty()).collect();
    let last = items.pop().unwrap_or_default();
    joined([joined(items, Joint::Comma), last], conjunction)
}

/// "A and B in your hand": an ending that starts with one of the roles is said once, if all the items have it.
pub fn list_sharing(roles: &[Role], items: &[Text], conjunction: Joint) -> Text {
    let items: Vec<_> = items.iter().map(Text::opened).collect();
    let Some((last, earlier)) = items.split_last() else { return Text::default() };
    let mut endings = (1..last.len()).map(|at| &last[at..]);
    let shared = endings.find(|ending| {
        matches!(&ending[0], Part::Group(role, _) if roles.contains(role))
            && earlier.iter().all(|item| item.ends_with(ending))
    });
    let own = earlier.iter().map(|item| &item[..item.len() - shared.map_or(0, <[_]>::len)]);
    list(own.chain([&last[..]]).map(words), conjunction)
}

/// "destroyed by A or B": all up to the joint is said once, if all the items start so and little follows.
pub fn list_sharing_start(joint: Joint, items: &[Text], conjunction: Joint) -> Text {
    let start = items.first().and_then(|first| first.0.split_inclusive(|part| *part == Part::Joint(joint)).next());
    let is_short = |rest: &[Part]| rest.len() == 1;
    let start = start.filter(|start| items.iter().all(|item| item.0.strip_prefix(*start).is_some_and(is_short)));
    let start = start.unwrap_or_default();
    say![words(start), list(items.iter().map(|item| words(&item.0[start.len()..])), conjunction)]
}
