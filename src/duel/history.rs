//! What has happened to cards this turn, with each card as it then was.

use super::Duel;
use super::happening::{Happening, What};
use super::piece::{Look, Piece};
use super::scope::Scope;
use crate::card::When;

#[derive(Debug, Clone, Copy)]
pub(super) struct Past {
    happening: Happening,
    piece: Piece,
}

impl Duel {
    pub(super) fn remember(&mut self, happening: Happening) {
        if matches!(happening.what, What::Moved { .. } | What::Summoned(_)) {
            self.history.push(Past { happening, piece: *self.table.piece(happening.card.slot) });
        }
    }

    pub(super) fn times_this_turn(&self, when: &When, scope: &Scope) -> usize {
        let fits = |Past { happening, piece }: &&Past| {
            self.fits_as(when, happening, Look { slot: happening.card.slot, piece, body: &piece.now }, scope)
        };
        self.history.iter().filter(fits).count()
    }
}
