//! Which zones are free, and which an effect has put out of use.

use super::flags::RuleKind;
use super::piece::Slot;
use super::scope::Scope;
use super::{Duel, PlayerId, Spot, ZONE_ORDER};
use crate::card::{Place, PlayerRule, Position};

impl Duel {
    pub(super) fn free_zones(&self, side: PlayerId, place: Place) -> impl Iterator<Item = u8> {
        let blocked = if place == Place::MonsterZone { self.blocked_zones[side.index()] } else { 0 };
        self.empty_zones(side, place).skip(blocked.into())
    }

    /// The empty Monster Zones that an effect has put out of use.
    pub(crate) fn unusable_zones(&self, side: PlayerId) -> impl Iterator<Item = u8> {
        self.empty_zones(side, Place::MonsterZone).take(self.blocked_zones[side.index()].into())
    }

    /// As `free_zones`, with those that an effect has put out of use.
    pub(super) fn empty_zones(&self, side: PlayerId, place: Place) -> impl Iterator<Item = u8> {
        let kept = move |zone| {
            place == Place::SpellZone
                && self
                    .guises
                    .iter()
                    .any(|guise| guise.kept_zone == Some(zone) && self.table.body(guise.card.slot).spot.side == side)
        };
        ZONE_ORDER.into_iter().filter(move |&zone| self.table.occupant(side, place, zone).is_none() && !kept(zone))
    }

    pub(super) fn free_spot(&self, side: PlayerId, place: Place, position: Position) -> Option<Spot> {
        self.free_zones(side, place).next().map(|zone| Spot { side, place, zone, position })
    }

    pub(super) fn count_blocked_zones(&self, player: PlayerId) -> u8 {
        let mut blocked = 0u8;
        self.rule(player, RuleKind::FewerZones, |rule, scope| {
            if let PlayerRule::FewerZones(count) = rule {
                blocked = blocked.saturating_add(self.count(count, scope) as u8);
            }
            false
        });
        blocked
    }

    /// The Monster Zones that a player can use once so many of their monsters have gone.
    pub(super) fn room_after(&self, player: PlayerId, gone: usize) -> usize {
        let empty = self.empty_zones(player, Place::MonsterZone).count();
        (empty + gone).saturating_sub(self.blocked_zones[player.index()].into())
    }

    pub(super) fn is_monster_of(&self, player: PlayerId, slot: Slot) -> bool {
        let spot = self.table.body(slot).spot;
        spot.place == Place::MonsterZone && spot.side == player
    }

    /// The Monster Zones that a player will have free.
    pub(super) fn room(&self, player: PlayerId, scope: &Scope) -> usize {
        self.room_after(player, scope.gone().filter(|&slot| self.is_monster_of(player, slot)).count())
    }
}
