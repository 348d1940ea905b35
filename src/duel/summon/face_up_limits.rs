//! Which monsters may stand face-up together: one Type or Attribute, one copy, or with zones to spare.

use crate::card::{Cause, Modifier, ModifierKind, Place, PlayerRule, RuleKind, Sort, Who};
use crate::duel::board::{Look, Mark, Slot, Slots, Stats, Why};
use crate::duel::continuous::{Blame, require, unless};
use crate::duel::select::{Candidate, Recipe, Scope};
use crate::duel::timing::Task;
use crate::duel::{Duel, PlayerId, Purpose, Refusal};

const SORTS: [Sort; 2] = [Sort::Type, Sort::Attribute];

fn kind_of(stats: &Stats, sort: Sort) -> u8 {
    match sort {
        Sort::Type => stats.monster_type as u8,
        Sort::Attribute => stats.attributes.as_u8(),
    }
}

impl Duel {
    fn only_one(&self, player: PlayerId, sort: Sort) -> Option<Blame> {
        self.rule(player, RuleKind::OnlyOne, |rule, _| *rule == PlayerRule::OnlyOne(sort))
    }

    fn face_up_monsters(&self, side: PlayerId) -> impl Iterator<Item = Look<'_>> {
        self.zones.monsters(side).map(|slot| self.zones.look(slot)).filter(|card| !card.body.is_set())
    }

    /// The face-up monsters beside which one with these stats cannot be Summoned.
    pub(in crate::duel) fn misfits(&self, side: PlayerId, stats: &Stats) -> impl Iterator<Item = (Slot, Blame)> {
        let sorts = SORTS.into_iter().filter_map(move |sort| Some((sort, self.only_one(side, sort)?)));
        sorts.flat_map(move |(sort, blame)| {
            let differs = move |other: &Look| kind_of(&other.body.stats, sort) != kind_of(stats, sort);
            self.face_up_monsters(side).filter(differs).map(move |other| (other.slot, blame))
        })
    }

    /// The face-up copies of a unique monster that count against it on this side.
    fn twins(&self, side: PlayerId, card: Look) -> Slots {
        let (mut sides, mut negatable) = (vec![], false);
        self.flagged(card.slot, ModifierKind::Unique, |modifier, _| {
            if let Modifier::Unique(who) | Modifier::UniqueUnlessNegated(who) = modifier {
                sides = if *who == Who::Both { PlayerId::BOTH.into() } else { vec![side] };
                negatable = matches!(modifier, Modifier::UniqueUnlessNegated(_));
            }
            !sides.is_empty()
        });
        let others = sides.into_iter().flat_map(|side| self.face_up_monsters(side));
        let twins = others.filter(|other| other.slot != card.slot && other.body.stats.name == card.body.stats.name);
        twins.filter(|twin| !(negatable && twin.body.stats.has(ModifierKind::Negated))).map(|twin| twin.slot).collect()
    }

    /// The monsters that have to go before this one can be Summoned face-up.
    pub(super) fn rivals(&self, side: PlayerId, card: Look) -> Slots {
        let mut rivals = self.twins(side, card);
        rivals.extend(self.misfits(side, &card.body.stats).map(|(slot, _)| slot));
        rivals
    }

    /// Whether a monster may come face-up on a side from which so many others are about to go.
    pub(in crate::duel) fn may_stand(&self, side: PlayerId, card: Look, gone: usize) -> Result<(), Refusal> {
        let stats = &card.body.stats;
        if self.continuous.binds(side, RuleKind::OnlyOne) {
            unless(self.misfits(side, stats).next().map(|(_, blame)| blame))?;
        }
        if stats.has(ModifierKind::Unique) {
            require(self.twins(side, card).is_empty(), Refusal::Forbidden { by: card.physical.def, lingers: false })?;
        }
        self.leaves_its_zones(side, card, gone)
    }

    pub(super) fn leaves_its_zones(&self, side: PlayerId, card: Look, gone: usize) -> Result<(), Refusal> {
        let lacks = |modifier: &Modifier, _: &Scope| {
            let takes = usize::from(card.body.spot.place != Place::MonsterZone);
            matches!(modifier, Modifier::NeedsFreeZones(count)
                if self.room_after(side, gone) < takes + usize::from(*count))
        };
        require(self.flagged(card.slot, ModifierKind::NeedsFreeZones, lacks).is_none(), Refusal::NoMonsterZone)
    }

    pub(in crate::duel) fn forget_settled_kinds(&mut self) {
        for player in PlayerId::BOTH {
            if !self.continuous.binds(player, RuleKind::OnlyOne) {
                self.summons.settled_kinds[player.index()] = [None; 2];
            }
        }
    }

    /// Removes monsters that may not stand beside the others, and says whether there were any.
    pub(in crate::duel) fn thin_the_field(&mut self) -> bool {
        let players = [self.turn.player(), self.turn.player().opponent()];
        self.remove_a_twin() || players.into_iter().any(|player| SORTS.into_iter().any(|sort| self.thin(player, sort)))
    }

    fn has_settled(&self, card: Look) -> bool {
        !card.body.marks.has(Mark::BeingSummoned) && !self.holds_out(card)
    }

    /// Of two copies the newer is destroyed, unless its effects are negated.
    fn remove_a_twin(&mut self) -> bool {
        let surplus = self.zones.on_field(|card| {
            let (body, is_older) = (card.body, |&twin: &Slot| self.zones.body(twin).stamp < card.body.stamp);
            body.stats.has(ModifierKind::Unique)
                && body.is_face_up_monster()
                && !body.stats.has(ModifierKind::Negated)
                && self.has_settled(card)
                && self.twins(body.spot.side, card).iter().any(is_older)
        });
        self.send_all(&surplus, Place::Graveyard, Why::plain(self.turn.player(), Cause::Rule).and(Cause::Destroyed));
        !surplus.is_empty()
    }

    /// A player keeps the kind that they had. If they had none, they choose.
    fn thin(&mut self, player: PlayerId, sort: Sort) -> bool {
        let Some(blame) = self.only_one(player, sort) else { return false };
        let settled = self.face_up_monsters(player).filter(|&card| self.has_settled(card));
        let monsters: Vec<(Slot, u8)> = settled.map(|card| (card.slot, kind_of(&card.body.stats, sort))).collect();
        let pure = || monsters.iter().filter(|(_, kind)| sort == Sort::Type || kind.count_ones() == 1);
        let before = self.summons.settled_kinds[player.index()][sort as usize];
        let first = pure().next().map(|&(_, kind)| kind);
        let kept = before.filter(|&kept| pure().any(|&(_, kind)| kind == kept));
        if kept.is_none() && pure().any(|&(_, kind)| Some(kind) != first) {
            let mut recipe = Recipe::counting(1, 1);
            recipe.candidates.extend(pure().map(|&(slot, _)| Candidate::new(slot)));
            self.tasks.push(Task::KeepOneKind(player, sort));
            self.begin_pick(player, Purpose::Keep, recipe, Some(blame.source.slot));
            return true;
        }
        let kept = kept.or(first);
        self.summons.settled_kinds[player.index()][sort as usize] = kept;
        let surplus: Slots = monsters.iter().filter(|&&(_, kind)| Some(kind) != kept).map(|&(slot, _)| slot).collect();
        self.send_all(&surplus, Place::Graveyard, Why::plain(player, Cause::Rule));
        !surplus.is_empty()
    }

    pub(in crate::duel) fn keep_one_kind(&mut self, player: PlayerId, sort: Sort) {
        let kept = self.picked.first().map(|&slot| kind_of(&self.zones.body(slot).stats, sort));
        self.summons.settled_kinds[player.index()][sort as usize] = kept;
        self.disturb();
    }
}
