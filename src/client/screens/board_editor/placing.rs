//! Putting cards on a draft, moving, turning, attaching and removing them. A refused edit says why and changes nothing.

use super::draft::{Draft, Piece, PieceId, Pile};
use crate::card::{
    Ability, Card, Cards, DefId, Effect, Frame, Kind, Place, Pool, Position, SpellKind, Trait, TrapKind,
};
use crate::duel::MAX_CARDS;

/// What is being put down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Load {
    New(DefId),
    Moved(PieceId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Target {
    pub pile: Pile,
    /// A zone of a row, or a rank in a pile. Without it: a free zone, or the top.
    pub index: Option<usize>,
}

const GONE: &str = "That card is no longer on the board.";

impl Draft {
    pub fn def_of(&self, load: Load) -> Option<DefId> {
        match load {
            Load::New(def) => Some(def),
            Load::Moved(id) => self.piece(id).map(|piece| piece.def),
        }
    }

    /// Dropped on a face-up monster, a card becomes its material, equip or bond if it can.
    pub fn put(&mut self, load: Load, target: Target, pool: &Pool) -> Result<PieceId, String> {
        let card = pool.card(self.def_of(load).ok_or(GONE)?);
        let from = match load {
            Load::Moved(id) => self.piece(id).cloned(),
            Load::New(_) => None,
        };
        let occupant = target.index.filter(|_| target.pile.place == Place::MonsterZone);
        let occupant = occupant.and_then(|zone| self.occupant(target.pile, zone));
        let Some(host) = occupant.filter(|host| host.can_host() && load != Load::Moved(host.id)).cloned() else {
            return self.put_plainly(load, target, pool);
        };
        if card.monster().is_some() && pool.card(host.def).frame() == Some(Frame::Xyz) {
            return self.put_plainly(load, Target { pile: Pile::under(&host), index: None }, pool);
        }
        let in_spell_zone = from.as_ref().filter(|piece| piece.place == Place::SpellZone);
        if !(attaches(card) || in_spell_zone.is_some() && card.monster().is_some()) {
            return self.put_plainly(load, target, pool);
        }
        let pile = Pile::new(from.as_ref().map_or(host.side, |piece| piece.side), Place::SpellZone);
        let id = self.put_plainly(load, Target { pile, index: in_spell_zone.map(|piece| piece.zone) }, pool)?;
        self.attach(id, host.id, pool).map(|()| id)
    }

    fn put_plainly(&mut self, load: Load, Target { pile, index }: Target, pool: &Pool) -> Result<PieceId, String> {
        let def = self.def_of(load).ok_or(GONE)?;
        let card = pool.card(def);
        if let Some(why) = misplaced(card, pile.place) {
            return Err(format!("{} {why}.", card.name));
        }
        let from = match load {
            Load::Moved(id) if pile.under == Some(id) => return Err("A monster cannot be its own material.".into()),
            Load::Moved(id) => self.piece(id).cloned(),
            Load::New(_) if self.room() == 0 => {
                return Err(format!("A duel holds at most {MAX_CARDS} cards, the Decks' filler included."));
            }
            Load::New(_) => None,
        };
        let zone = if pile.place.is_on_field() { self.make_room(from.as_ref(), pile, index)? } else { 0 };
        let id = from.as_ref().map_or_else(|| self.unused_id(), |piece| piece.id);
        let mut piece = Piece {
            id,
            def,
            owner: pile.side,
            side: pile.side,
            place: pile.place,
            zone,
            position: self.usual_position(card, pile.place),
            host: pile.under,
            counters: Vec::new(),
        };
        match from.filter(|from| from.place == pile.place) {
            Some(from) if pile.place.is_on_field() => {
                // A card that was given another owner keeps them; any other changes hands outright.
                let owner = if from.owner == from.side { pile.side } else { from.owner };
                piece = Piece { owner, side: pile.side, zone, ..from };
                if let Some(old) = self.piece_mut(id) {
                    *old = piece;
                }
            }
            from => {
                piece.owner = from.filter(|from| from.pile() == pile).map_or(pile.side, |from| from.owner);
                self.insert(piece, index.filter(|_| !pile.place.is_on_field()));
            }
        }
        self.tidy();
        Ok(id)
    }

    fn unused_id(&self) -> PieceId {
        PieceId(self.pieces.iter().map(|piece| piece.id.0 + 1).max().unwrap_or(0))
    }

    /// The zone that a card gets. Within its own row it changes places with the card that is there.
    fn make_room(&mut self, from: Option<&Piece>, row: Pile, wanted: Option<usize>) -> Result<usize, String> {
        let own = from.filter(|piece| piece.pile() == row).map(|piece| piece.zone);
        let occupant = wanted.and_then(|zone| self.occupant(row, zone)).map(|piece| piece.id);
        match (wanted, occupant.and_then(|id| self.piece_mut(id)), own) {
            (Some(zone), None, _) | (None, _, Some(zone)) => Ok(zone),
            (Some(zone), Some(occupant), Some(own)) => {
                occupant.zone = own;
                Ok(zone)
            }
            _ => self.free_zone(row).ok_or_else(|| match row.place {
                Place::FieldZone => format!("{} already holds a card.", row.name()),
                _ => format!("All five of {}s are taken.", row.name()),
            }),
        }
    }

    /// Puts it before the card that has this rank in its pile.
    fn insert(&mut self, piece: Piece, rank: Option<usize>) {
        let rank = rank.or((piece.place == Place::Deck).then_some(0));
        let before = rank.and_then(|rank| self.pile(piece.pile()).skip(rank).find(|other| other.id != piece.id));
        let before = before.map(|other| other.id);
        self.pieces.retain(|other| other.id != piece.id);
        let at = self.pieces.iter().position(|other| Some(other.id) == before);
        self.pieces.insert(at.unwrap_or(self.pieces.len()), piece);
    }

    fn usual_position(&self, card: &Card, place: Place) -> Position {
        let face_up = match (place, &card.kind) {
            (Place::Hand | Place::Deck | Place::Extra, _) => false,
            (Place::SpellZone, Kind::Spell(SpellKind::Equip)) => self.pieces.iter().any(Piece::can_host),
            (Place::SpellZone, Kind::Spell(kind)) => *kind == SpellKind::Continuous,
            (Place::SpellZone, Kind::Trap(kind)) => *kind == TrapKind::Continuous && !attaches(card),
            _ => true,
        };
        if face_up { Position::Attack } else { Position::FaceDown }
    }

    pub fn turn_to(&mut self, id: PieceId, position: Position, pool: &Pool) -> Result<(), String> {
        let piece = self.piece_mut(id).ok_or(GONE)?;
        let card = pool.card(piece.def);
        if position == Position::FaceDown && card.is_token() {
            return Err("A token cannot be face-down.".into());
        }
        if position == Position::FaceDown && card.monster().is_some() && piece.place == Place::SpellZone {
            return Err("A monster in a Spell & Trap Zone is a face-up Equip Card.".into());
        }
        piece.position = position;
        self.tidy();
        Ok(())
    }

    /// Equips or binds a card in a Spell & Trap Zone to a monster, and turns it face-up.
    pub fn attach(&mut self, id: PieceId, host: PieceId, pool: &Pool) -> Result<(), String> {
        let monster = self.piece(host).ok_or(GONE)?;
        if !monster.can_host() {
            return Err(format!("{} is not a face-up monster, so nothing attaches to it.", pool.name(monster.def)));
        }
        let piece = self.piece_mut(id).filter(|piece| piece.place == Place::SpellZone);
        let piece = piece.ok_or("Only a card in a Spell & Trap Zone can be attached.")?;
        (piece.host, piece.position) = (Some(host), Position::Attack);
        Ok(())
    }

    pub fn remove(&mut self, id: PieceId) {
        self.pieces.retain(|piece| piece.id != id);
        self.tidy();
    }

    /// Undoes what a card can no longer have. Materials follow their monster, and go when it does.
    fn tidy(&mut self) {
        let hosts: Vec<_> = self.pieces.iter().filter(|it| it.can_host()).map(|it| (it.id, it.side)).collect();
        self.pieces.retain_mut(|piece| {
            let host = hosts.iter().find(|(id, _)| Some(*id) == piece.host);
            if piece.place == Place::Material {
                let Some(&(_, side)) = host else { return false };
                piece.owner = if piece.owner == piece.side { side } else { piece.owner };
                piece.side = side;
            } else if !piece.is_face_up() {
                (piece.host, piece.counters) = (None, Vec::new());
            } else if host.is_none() {
                piece.host = None;
            }
            true
        });
    }
}

/// Whether the card equips or binds itself to a monster.
fn attaches(card: &Card) -> bool {
    let ties = |verb: &Effect| match verb {
        Effect::Equip(Cards::This, _) => true,
        Effect::Bind(_) => card.monster().is_none(),
        _ => false,
    };
    card.kind == Kind::Spell(SpellKind::Equip)
        || card.has_trait(Trait::Union)
        || card.abilities.iter().filter_map(Ability::action).any(|action| action.does(&ties))
}

/// Why a card cannot be in a place, to follow its name.
fn misplaced(card: &Card, place: Place) -> Option<&'static str> {
    let is_field_spell = card.kind == Kind::Spell(SpellKind::Field);
    match place {
        Place::MonsterZone if card.monster().is_none() => Some("is not a monster, so it cannot be in a Monster Zone"),
        Place::MonsterZone => None,
        _ if card.is_token() => Some("is a token, so it exists only in a Monster Zone"),
        Place::SpellZone if is_field_spell => Some("is a Field Spell, so it goes in the Field Zone"),
        Place::FieldZone if !is_field_spell => Some("is not a Field Spell, so it cannot be in the Field Zone"),
        Place::Hand | Place::Deck if card.lives_in_extra_deck() => {
            Some("belongs in the Extra Deck, so it cannot be in a hand or a Deck")
        }
        Place::Extra if !card.lives_in_extra_deck() => {
            Some("is not a Fusion, Synchro or Xyz Monster, so it cannot be in the Extra Deck")
        }
        _ => None,
    }
}
