//! A whole match by mouse: the score, siding, and who chooses to start.

use super::*;
use crate::client::app::ongoing_match::OngoingMatch;
use crate::client::app::{DuelOpening, Hands, Seat};
use crate::client::screens::siding;
use crate::deck::Deck;
use crate::duel::PlayerId::{A, B};

pub fn first_duel(seats: [Seat; 2], hands: Hands) -> ([Deck; 2], DuelSetup) {
    let lists = ["40 Plain Ox\nSide\n1 Great Ox", "41 Plain Ox\nSide\n2 Sangan"];
    let decks = lists.map(|list| Deck::parse("list", list, LIBRARY.pool()).unwrap());
    let cards = decks.each_ref().map(|deck| deck.cards(LIBRARY.pool()).unwrap());
    let opening = DuelOpening::Decks { decks: cards, names: default(), first: A, seed: 1 };
    (decks, DuelSetup { opening, rules: LIBRARY.ruleset("edison").unwrap(), seats, hands })
}

fn in_a_match(seats: [Seat; 2]) -> Player {
    let (decks, setup) = first_duel(seats, Hands::Open);
    Player::with(move |ctx| {
        let mut app = headless(setup.clone(), ctx);
        app.add_plugins(siding::plugin).update();
        app.insert_resource(OngoingMatch::new(decks.clone(), &setup));
        app
    })
}

impl Player {
    pub fn concede(&mut self, label: &str) {
        ["Options", label, "Surrender"].into_iter().for_each(|label| self.click(label));
    }

    /// Who starts, and how many of these each Main Deck holds.
    pub fn dealt(&self, name: &str) -> (PlayerId, [usize; 2]) {
        let DuelOpening::Decks { decks, first, .. } = &self.session().setup().opening else { panic!("a board") };
        (*first, decks.each_ref().map(|deck| deck.main.iter().filter(|card| **card == def(name)).count()))
    }
}

#[test]
fn two_people_side_in_private_and_the_loser_chooses() {
    let mut player = in_a_match([Seat::Human; 2]);
    player.concede("Player 1 surrenders");
    assert!(player.sees("Player 1  0 – 1  Player 2") && !player.sees("Rematch"));
    player.click("Next duel");
    assert!(!player.sees("Side Deck"));
    player.click("I am Player 1: show my deck");
    player.click("Great Ox in the Side Deck");
    player.click("Done");
    assert!(player.sees("Take out 1 more"));
    player.0.get_all_by_label("Plain Ox in the Main Deck").next().unwrap().click();
    player.wait();
    player.click("Done");
    assert!(!player.sees("Ox") && !player.sees("Sangan"));
    player.click("I am Player 2: show my deck");
    assert!(player.sees("Sangan in the Side Deck") && !player.sees("Great Ox"));
    player.click("Done");
    assert!(player.sees("Player 1 lost the last duel"));
    player.click("Go second");
    assert_eq!(player.dealt("Great Ox"), (B, [1, 0]));
    assert!(player.sees("Duel 2 of the match"));

    player.concede("Player 1 surrenders");
    assert!(player.sees("Player 2 takes the match"));
    player.click("New match");
    player.click("Go first");
    assert_eq!(player.dealt("Great Ox").1, [0, 0], "a new match has the decks as registered");
    assert!(player.sees("Player 1  0 – 0  Player 2"));
}

#[test]
fn a_result_that_is_undone_does_not_count_and_leaving_asks_first() {
    let mut player = in_a_match([Seat::Human, Seat::Bot(crate::bot::Level::Easy)]);
    player.concede("Surrender");
    player.click("See the mat");
    player.click("Undo");
    player.concede("Surrender");
    assert!(player.sees("You  0 – 1  Bot"));
    player.click("Menu");
    player.click("Keep playing");
    player.click("Next duel");
    player.click("Done");
    player.click("Go first");
    assert_eq!(player.dealt("Sangan"), (A, [0, 0]));
    ["Options", "Leave to the menu", "Leave"].into_iter().for_each(|label| player.click(label));
    assert!(!player.world().contains_resource::<OngoingMatch>());
}
