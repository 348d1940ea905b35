//! Which zones are free, and which an effect has put out of use.

use super::card::Slot;
use crate::card::{Place, PlayerRule, Position, RuleKind};
use crate::duel::select::Scope;
use crate::duel::{Duel, PlayerId, Spot, ZONE_ORDER};

impl Duel {
    pub(in crate::duel) fn free_zones(&self, side: PlayerId, place: Place) -> impl Iterator<Item = u8> {
        let blocked = if place == Place::MonsterZone { self.continuous.blocked_zones(side) } else { 0 };
        self.empty_zones(side, place).skip(blocked.into())
    }

    /// The empty Monster Zones that an effect has put out of use.
    #[cfg(feature = "client")]
    pub(crate) fn unusable_zones(&self, side: PlayerId) -> impl Iterator<Item = u8> {
        self.empty_zones(side, Place::MonsterZone).take(self.continuous.blocked_zones(side).into())
    }

    /// As `free_zones`, with those that an effect has put out of use.
    fn empty_zones(&self, side: PlayerId, place: Place) -> impl Iterator<Item = u8> {
        let kept = move |zone| {
            place == Place::SpellZone
                && self.board.trap_monsters.iter().any(|trap_monster| {
                    trap_monster.kept_zone == Some(zone) && self.zones.body(trap_monster.card.slot).spot.side == side
                })
        };
        ZONE_ORDER.into_iter().filter(move |&zone| self.zones.occupant(side, place, zone).is_none() && !kept(zone))
    }

    pub(in crate::duel) fn free_spot(&self, side: PlayerId, place: Place, position: Position) -> Option<Spot> {
        self.free_zones(side, place).next().map(|zone| Spot { side, place, zone, position })
    }

    pub(in crate::duel) fn count_blocked_zones(&self, player: PlayerId) -> u8 {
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
    pub(in crate::duel) fn room_after(&self, player: PlayerId, gone: usize) -> usize {
        let empty = self.empty_zones(player, Place::MonsterZone).count();
        (empty + gone).saturating_sub(self.continuous.blocked_zones(player).into())
    }

    pub(in crate::duel) fn is_monster_of(&self, player: PlayerId, slot: Slot) -> bool {
        let spot = self.zones.body(slot).spot;
        spot.place == Place::MonsterZone && spot.side == player
    }

    /// The Monster Zones that a player will have free.
    pub(in crate::duel) fn room(&self, player: PlayerId, scope: &Scope) -> usize {
        self.room_after(player, scope.gone().filter(|&slot| self.is_monster_of(player, slot)).count())
    }
}
