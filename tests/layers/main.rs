//! Which modules may import which. `docs/architecture.md` says so, and its table is the order that is held here.

mod imports;

use std::path::Path;

use imports::{Import, imports_of_the_crate};

fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn expect_none(is_forbidden: impl Fn(&[&str], &[&str]) -> bool) {
    fn parts(path: &[String]) -> Vec<&str> {
        path.iter().map(String::as_str).collect()
    }
    let imports = imports_of_the_crate(&project().join("src/lib.rs"));
    assert!(imports.iter().any(|import| import.from.len() > 3), "the modules were followed");
    let found = imports.iter().filter(|import| is_forbidden(&parts(&import.from), &parts(&import.to)));
    let told: Vec<_> =
        found.map(|Import { from, to }| format!("{} imports {}", from.join("::"), to.join("::"))).collect();
    assert!(told.is_empty(), "{told:#?}");
}

#[test]
fn a_module_imports_only_those_before_it_in_the_table() {
    let page = std::fs::read_to_string(project().join("docs/architecture.md")).unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Module |")).take_while(|line| !line.is_empty());
    let order: Vec<_> = rows.filter_map(|row| row.split('|').nth(1)?.split('`').nth(1)).collect();
    let place = |name: &str| order.iter().position(|it| *it == name);
    expect_none(|from, to| match (from, to) {
        ([] | ["terms"], _) => false,
        ([from, ..], [to, ..]) => place(from).zip(place(to)).is_none_or(|(from, to)| to > from),
        (_, []) => true,
    });
}

#[test]
fn the_client_has_three_layers_and_no_screen_imports_another() {
    expect_none(|from, to| match (from, to) {
        (["client", "app" | "ui" | "screens", ..], ["client", "app", ..]) => false,
        (["client", "ui" | "screens", ..], ["client", "ui", ..]) => false,
        (["client", "screens", own, ..], ["client", "screens", other, ..]) => own != other,
        (["client", "screens"], ["client", "screens", ..]) => false,
        (["client", "app" | "ui" | "screens", ..], ["client", ..]) => true,
        _ => false,
    });
}
