//! Writes a board back as a scenario's fields.

use super::{CardName, Scenario, Side};
use crate::card::{Company, DefId, Place, Pool, Position};
use crate::duel::{Board, Placement, PlayerId};

impl Scenario {
    /// The scenario, with no script, that lays out exactly this board. `None` if there is none.
    pub fn of_board(title: &str, board: &Board, pool: &Pool, filler: DefId) -> Option<Self> {
        [false, true].into_iter().find_map(|with_owners| {
            let [a, b] = PlayerId::BOTH.map(|player| side(board, player, pool, filler, with_owners));
            let Board { phase, turn, seed, .. } = *board;
            let (dice, coins) = (board.dice.clone(), board.coins.clone());
            let cards_from = Company::needed_for(board.cards.iter().map(|card| card.def), pool);
            let scenario = Self { cards_from, phase, turn, seed, dice, coins, a: a?, b: b?, ..Self::new(title) };
            (scenario.board(pool, filler).ok()? == *board).then_some(scenario)
        })
    }
}

/// `with_owners` says whose copy an equip or a counter is on, where a name alone could mean either player's.
fn side(board: &Board, player: PlayerId, pool: &Pool, filler: DefId, with_owners: bool) -> Option<Side> {
    let written = |card: &Placement, with_owner: bool| {
        CardName::of(card.def, (with_owner || card.owner != player).then_some(card.owner), pool)
    };
    let mut side = Side { lp: board.lp[player.index()], filler: 0, ..Side::default() };
    let last_listed =
        board.cards.iter().rposition(|it| (it.side, it.place) == (player, Place::Deck) && it.def != filler);
    // The cards up to here are in the lists of the sides, and any after it were added by `equips` or `materials`.
    let listed = board.cards.iter().rposition(|it| it.attached_to.is_none());
    for (at, card) in board.cards.iter().enumerate().filter(|(_, card)| card.side == player) {
        let list = match (card.place, card.position) {
            (Place::Deck, _) if Some(at) > last_listed => {
                side.filler += 1;
                continue;
            }
            (Place::Material | Place::Arriving | Place::Nowhere, _) => continue,
            (Place::Hand, _) => &mut side.hand,
            (Place::Deck, _) => &mut side.deck,
            (Place::Extra, _) => &mut side.extra,
            (Place::Graveyard, _) => &mut side.graveyard,
            (Place::Banished, _) => &mut side.banished,
            (_, Position::FaceDown) => &mut side.set,
            (Place::MonsterZone, Position::Attack) => &mut side.attack,
            (Place::MonsterZone, Position::Defense) => &mut side.defense,
            (Place::SpellZone | Place::FieldZone, _) => &mut side.face_up,
        };
        list.extend((Some(at) <= listed).then(|| written(card, false)));
        if let Some(host) = card.attached_to {
            side.equips.push((written(card, false), written(board.cards.get(host)?, with_owners)));
        }
        let counters = card.counters.iter();
        side.counters.extend(counters.map(|(kind, count)| (written(card, with_owners), kind.to_string(), *count)));
        let materials = board.cards.iter().filter(|it| it.place == Place::Material && it.attached_to == Some(at));
        let materials: Vec<_> = materials.map(|material| written(material, false)).collect();
        side.materials.extend((!materials.is_empty()).then(|| (written(card, with_owners), materials)));
    }
    Some(side)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::{Library, Sources};
    use crate::scenario::{ScenarioFile, scenario_paths};

    #[test]
    fn every_lessons_board_is_written_back() {
        let folder = tempfile::tempdir().unwrap();
        let library = Library::open(&Sources { data_dir: Some(folder.path().into()), ..Sources::default() }).unwrap();
        let (pool, filler) = (library.pool(), Scenario::filler(&library).unwrap());
        let paths = scenario_paths(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/lessons").as_ref()).unwrap();
        assert!(!paths.is_empty());
        for path in paths {
            let board = ScenarioFile::read(&path, &library).unwrap().scenario.board(pool, filler).unwrap();
            let written = Scenario::of_board("A board", &board, pool, filler);
            assert_eq!(written.map(|it| it.board(pool, filler).unwrap()), Some(board), "{}", path.display());
        }
    }
}
