//! Boards for the templates, and for built-in cards of each kind.

use super::*;
use crate::card::{Kind, SpellKind, TrapKind};
use crate::studio::builder::starts;
use crate::studio::tests::library;
use crate::studio::{Sort, Studio};

fn trial(library: &Library, name: &str, ability: usize) -> Trial {
    Trial::new(library, &library.ruleset("edison").unwrap(), library.pool().named(name).unwrap(), ability).unwrap()
}

#[test]
fn every_template_can_be_tried() {
    let (library, _data) = library();
    let mut studio = Studio::new(&library, "Test");
    let mut made = Vec::new();
    let spells = [SpellKind::Normal, SpellKind::Equip, SpellKind::Field, SpellKind::Ritual].map(Kind::Spell);
    for kind in [None, Some(Kind::Trap(TrapKind::Normal))].into_iter().chain(spells.map(Some)) {
        studio.create(if kind.is_none() { Sort::Monster } else { Sort::Spell });
        let mut plain = studio.card().unwrap().clone();
        plain.kind = kind.unwrap_or(plain.kind);
        studio.replace_card(plain, None::<()>);
        for start in starts(&studio) {
            if made.iter().all(|(_, _, about)| *about != (start.title, start.about)) {
                studio.copy(&start.card);
                made.push((studio.card().unwrap().name.to_string(), start.index, (start.title, start.about)));
            }
        }
    }
    studio.save().unwrap();
    let library = studio.publish();
    let stuck: Vec<_> = made.iter().filter(|(name, index, _)| trial(library, name, *index).steps.is_none()).collect();
    assert!(stuck.is_empty() && made.len() > 15, "{stuck:?}");
}

#[test]
fn a_board_has_what_the_card_needs_and_says_how_to_reach_it() {
    let (library, _data) = library();
    let expected = [
        ("Caius the Shadow Monarch", PlayerId::A, "Normal Summon Caius the Shadow Monarch"),
        ("Black Rose Dragon", PlayerId::A, "Synchro Summon Black Rose Dragon"),
        ("Man-Eater Bug", PlayerId::A, "Flip Summon Man-Eater Bug"),
        ("Reinforcement of the Army", PlayerId::A, ""),
        ("Polymerization", PlayerId::A, ""),
        ("X-Saber Airbellum", PlayerId::A, "Attack directly"),
        ("Mirror Force", PlayerId::B, "Attack"),
        ("Dark Armed Dragon", PlayerId::A, ""),
        ("Future Fusion", PlayerId::A, ""),
        ("Celestia, Lightsworn Angel", PlayerId::A, "Normal Summon Celestia"),
        ("Ehren, Lightsworn Monk", PlayerId::A, "Attack"),
        ("Gladiator Beast Murmillo", PlayerId::A, "Activate"),
        ("Wulf, Lightsworn Beast", PlayerId::A, "Activate Foolish Burial"),
        ("Drop Off", PlayerId::B, ""),
    ];
    for (name, holder, last) in expected {
        let trial = trial(&library, name, 0);
        let steps = trial.steps.unwrap_or_else(|| panic!("{name}"));
        assert!(
            trial.holder == holder && steps.last().map_or("", String::as_str).starts_with(last),
            "{name}: {steps:?}"
        );
    }
}

/// `cargo test --lib most_built_in -- --ignored --nocapture` lists the rest.
#[test]
#[ignore = "takes a minute or two"]
fn most_built_in_cards_can_be_tried() {
    let (library, _data) = library();
    let rules = library.ruleset("edison").unwrap();
    let cards: Vec<_> = library.pool().iter().filter(|(_, card)| !card.abilities.is_empty()).collect();
    let is_stuck = |def: &DefId| Trial::new(&library, &rules, *def, 0).map_or(true, |trial| trial.steps.is_none());
    let stuck: Vec<_> = cards.iter().filter(|(def, _)| is_stuck(def)).map(|(_, card)| card.name.as_str()).collect();
    println!("{} of {} cards with abilities have no board:\n{}", stuck.len(), cards.len(), stuck.join("\n"));
    assert!(stuck.len() * 20 < cards.len());
}
