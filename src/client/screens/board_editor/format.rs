//! Turns a draft into a scenario and back, and checks that the scenario means the same board.

use std::sync::Arc;

use super::draft::{Draft, Origin, Piece, PieceId, Pile};
use crate::card::{Company, DefId, Place, Pool, Position};
use crate::duel::{Board, Placement, PlayerId};
use crate::scenario::{CardName, Scenario, Side, Step};

pub const UNTITLED: &str = "Untitled board";

/// Why a draft cannot be played or saved.
#[derive(Debug, Clone, PartialEq)]
pub struct Problem {
    pub cause: String,
    pub piece: Option<PieceId>,
}

impl Problem {
    pub fn new(cause: impl ToString) -> Self {
        Self { cause: cause.to_string(), piece: None }
    }
}

impl Draft {
    pub fn from_scenario(scenario: &Scenario, pool: &Pool, filler: DefId) -> Result<Self, String> {
        let mut draft = Self {
            title: scenario.title.clone(),
            ruleset: scenario.rules.first().cloned().unwrap_or_default(),
            phase: scenario.phase,
            turn: scenario.turn,
            dice: scenario.dice.clone(),
            coins: scenario.coins.clone(),
            seed: scenario.seed,
            lp: [scenario.a.lp, scenario.b.lp],
            filler: [scenario.a.filler, scenario.b.filler],
            ..Self::default()
        };
        for mut piece in listed_pieces(scenario, pool, filler)? {
            if piece.place.is_on_field() {
                let full = || format!("there is no free zone for {}", pool.name(piece.def));
                piece.zone = draft.free_zone(piece.pile()).ok_or_else(full)?;
            }
            draft.pieces.push(piece);
        }
        draft.origin = Some(Arc::new(Origin { scenario: scenario.clone(), board: draft.bare(pool) }));
        Ok(draft)
    }

    /// The same board, with a script that holds under its ruleset.
    pub fn with_script(&self, script: Vec<Step>, pool: &Pool) -> Self {
        let scenario = Scenario { rules: vec![self.ruleset.clone()], script, ..self.scenario(pool) };
        Self { origin: Some(Arc::new(Origin { scenario, board: self.bare(pool) })), ..self.clone() }
    }

    /// The scenario that it was opened from, while the board and the ruleset are still that scenario's.
    pub fn unchanged_origin(&self, pool: &Pool) -> Option<&Scenario> {
        let origin = self.origin.as_deref()?;
        (origin.scenario.rules.contains(&self.ruleset) && origin.board == self.bare(pool)).then_some(&origin.scenario)
    }

    /// It has a script only while `unchanged_origin` holds.
    pub fn scenario(&self, pool: &Pool) -> Scenario {
        let mut scenario = match self.unchanged_origin(pool) {
            Some(origin) => origin.clone(),
            None => Scenario { rules: vec![self.ruleset.clone()], ..self.bare(pool) },
        };
        scenario.rules.sort_by_key(|name| *name != self.ruleset);
        let title = self.title.replace(char::is_control, " ");
        scenario.title = if title.trim().is_empty() { UNTITLED } else { title.trim() }.to_owned();
        scenario
    }

    /// The board that a duel starts from.
    pub fn board(&self, pool: &Pool, filler: DefId) -> Result<Board, Problem> {
        let about = |piece: &Piece, cause: &str| Problem {
            cause: format!("{} {cause}", pool.name(piece.def)),
            piece: Some(piece.id),
        };
        if let Some(piece) = self.pieces.iter().find(|piece| piece.lacks_a_host(pool)) {
            return Err(about(piece, "needs a monster to be equipped to. Drag it onto one."));
        }
        let scenario = self.scenario(pool);
        let read = listed_pieces(&scenario, pool, filler).map_err(Problem::new)?;
        let mut found: Vec<_> = read.iter().map(|piece| likeness(piece, &read)).collect();
        for piece in &self.pieces {
            let wanted = likeness(piece, &self.pieces);
            let Some(at) = found.iter().position(|other| *other == wanted) else {
                return Err(about(piece, "has a copy that a scenario file would mistake for it. Change one of them."));
            };
            found.swap_remove(at);
        }
        scenario.board(pool, filler).map_err(Problem::new)
    }

    /// The board alone: no title, ruleset or script of its own.
    fn bare(&self, pool: &Pool) -> Scenario {
        let [a, b] = PlayerId::BOTH.map(|player| self.side(player, pool));
        let (dice, coins) = (self.dice.clone(), self.coins.clone());
        let (&Self { phase, turn, seed, .. }, cards) = (self, self.pieces.iter().map(|piece| piece.def));
        Scenario {
            cards_from: Company::needed_for(cards, pool),
            phase,
            turn,
            dice,
            coins,
            seed,
            a,
            b,
            ..Scenario::new(UNTITLED)
        }
    }

    fn side(&self, player: PlayerId, pool: &Pool) -> Side {
        let name = |piece: &Piece, with_owner: bool| {
            CardName::of(piece.def, (with_owner || piece.owner != player).then_some(piece.owner), pool)
        };
        let mention = |piece: &Piece| {
            let is_rival = |other: &Piece| other.def == piece.def && other.is_face_up() && other.owner != piece.owner;
            name(piece, self.pieces.iter().any(is_rival))
        };
        let mut side = Side { lp: self.lp[player.index()], filler: self.filler[player.index()], ..Side::default() };
        for piece in self.in_writing_order(player) {
            let list = match (piece.place, piece.position) {
                (Place::Hand, _) => &mut side.hand,
                (Place::Deck, _) => &mut side.deck,
                (Place::Extra, _) => &mut side.extra,
                (Place::Graveyard, _) => &mut side.graveyard,
                (Place::Banished, _) => &mut side.banished,
                (Place::Material | Place::Arriving | Place::Nowhere, _) => continue,
                (_, Position::FaceDown) => &mut side.set,
                (Place::MonsterZone, Position::Attack) => &mut side.attack,
                (Place::MonsterZone, Position::Defense) => &mut side.defense,
                (Place::SpellZone | Place::FieldZone, _) => &mut side.face_up,
            };
            list.push(name(piece, false));
            side.equips.extend(piece.host.and_then(|id| self.piece(id)).map(|host| (mention(piece), mention(host))));
            side.counters.extend(piece.counters.iter().map(|(kind, count)| (mention(piece), kind.to_string(), *count)));
            let materials: Vec<_> = self.pile(Pile::under(piece)).map(|material| name(material, false)).collect();
            if !materials.is_empty() {
                side.materials.push((mention(piece), materials));
            }
        }
        side
    }

    /// A name in a scenario means the first copy that fits, so among copies on the field the plain ones go last.
    fn in_writing_order(&self, player: PlayerId) -> Vec<&Piece> {
        let mut pieces: Vec<_> = self.pieces.iter().enumerate().filter(|(_, piece)| piece.side == player).collect();
        pieces.sort_by_cached_key(|&(index, piece)| {
            let is_copy = |other: &Piece| {
                piece.is_face_up()
                    && (other.def, other.pile(), other.position) == (piece.def, piece.pile(), piece.position)
            };
            let hosts = self.pieces.iter().any(|other| other.host == Some(piece.id));
            let first = self.pieces.iter().position(is_copy).unwrap_or(index);
            (first, !hosts && piece.host.is_none(), piece.counters.is_empty())
        });
        pieces.into_iter().map(|(_, piece)| piece).collect()
    }
}

/// A scenario's cards without the filler.
fn listed_pieces(scenario: &Scenario, pool: &Pool, filler: DefId) -> Result<Vec<Piece>, String> {
    let mut listed = scenario.clone();
    (listed.a.filler, listed.b.filler) = (0, 0);
    let board = listed.board(pool, filler).map_err(|flaw| flaw.cause)?;
    let piece = |(index, placement): (usize, Placement)| {
        let Placement { def, owner, side, place, position, attached_to, counters } = placement;
        let host = attached_to.map(PieceId);
        Piece { id: PieceId(index), def, owner, side, place, zone: 0, position, host, counters }
    };
    Ok(board.cards.into_iter().enumerate().map(piece).collect())
}

/// All that tells a card from its copies: itself, its monster, and the cards attached to it.
fn likeness(piece: &Piece, all: &[Piece]) -> impl PartialEq + use<> {
    let alone = |it: &Piece| (it.def, it.owner, it.side, it.place, it.position as u8);
    let mut attached: Vec<_> = all.iter().filter(|other| other.host == Some(piece.id)).map(alone).collect();
    attached.sort_unstable();
    let host = all.iter().find(|other| Some(other.id) == piece.host).map(alone);
    (alone(piece), piece.counters.clone(), host, attached)
}
