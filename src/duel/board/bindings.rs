//! The cards that a card holds: those bound to it by its effect, and those that were used to Summon it.

use super::card::Ref;
use crate::card::Place;
use crate::duel::{Duel, ObjectId};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Binding {
    holder: Ref,
    card: Ref,
    /// The card was used to Summon the holder, and is not bound to it.
    as_material: bool,
}

impl Duel {
    pub(in crate::duel) fn bound_to(&self, holder: ObjectId) -> impl Iterator<Item = Ref> {
        self.board
            .bindings
            .iter()
            .filter(move |binding| binding.holder.id == holder && !binding.as_material)
            .map(|binding| binding.card)
    }

    pub(in crate::duel) fn materials_of(&self, holder: ObjectId) -> impl Iterator<Item = Ref> {
        self.board
            .bindings
            .iter()
            .filter(move |binding| binding.holder.id == holder && binding.as_material)
            .map(|binding| binding.card)
    }

    pub(in crate::duel) fn bind(&mut self, holder: Ref, card: Ref) {
        self.board.bindings.push(Binding { holder, card, as_material: false });
    }

    pub(in crate::duel) fn bind_materials(&mut self, holder: Ref, materials: &[Ref]) {
        for &card in materials {
            self.board.bindings.push(Binding { holder, card, as_material: true });
            if self.zones.body(card.slot).spot.place == Place::Material {
                self.zones.body_mut(card.slot).attached = Some(holder);
            }
        }
    }

    /// Ends what a card holds, and the hold of other cards' effects on it.
    pub(super) fn unbind(&mut self, card: Ref) {
        self.board.bindings.retain(|binding| binding.holder != card && (binding.as_material || binding.card != card));
    }

    pub(in crate::duel) fn forget_bindings_of_the_departed(&mut self) {
        self.board.bindings.retain(|binding| self.zones.is_current(binding.holder));
    }
}
