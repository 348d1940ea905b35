//! Setting a duel up.

use std::sync::Arc;

use super::frame::Frame;
use super::happening::Moment;
use super::piece::{Mark, Slot};
use super::random::Random;
use super::tracking::Tie;
use super::{
    Aftermath, Board, DeckCards, Duel, MAX_CARDS, Placement, PlayerId, Ruleset, SetupError, Spot, Stage, Timing,
};
use crate::card::{self, Card, DefId, Kind, Phase, Place, Pool, Position, SpellKind, SummonKind};

impl Duel {
    /// Shuffles both Decks and deals the opening hands. The first deck is A's.
    #[doc(hidden)]
    pub fn new(
        pool: Arc<Pool>,
        rules: Arc<Ruleset>,
        decks: [&DeckCards; 2],
        first: PlayerId,
        seed: u64,
    ) -> Result<Self, SetupError> {
        if decks.iter().map(|deck| deck.main.len() + deck.extra.len()).sum::<usize>() > MAX_CARDS {
            return Err(SetupError::TooManyCards);
        }
        let mut duel = Self::empty(pool, rules, Random::new(seed, &[], &[]));
        for (player, deck) in PlayerId::BOTH.into_iter().zip(decks) {
            for &def in deck.main.iter().chain(&deck.extra) {
                let place = if duel.pool.card(def).lives_in_extra_deck() { Place::Extra } else { Place::Deck };
                duel.create(def, player, Spot::pile(player, place));
            }
            duel.random.shuffle(duel.table.deck_mut(player));
            for _ in 0..duel.rules.opening_hand {
                let Some(&slot) = duel.table.pile(player, Place::Deck).last() else { break };
                duel.table.pick_up(slot);
                duel.table.body_mut(slot).id = duel.table.fresh_id();
                duel.table.put_down(slot, Spot::pile(player, Place::Hand));
            }
        }
        duel.turn_player = first;
        duel.stack.push(Frame::BeginTurn);
        Ok(duel)
    }

    pub(crate) fn from_board(pool: Arc<Pool>, rules: Arc<Ruleset>, board: &Board) -> Result<Self, SetupError> {
        if board.cards.len() > MAX_CARDS {
            return Err(SetupError::TooManyCards);
        }
        let mut duel = Self::empty(pool, rules, Random::new(board.seed, &board.dice, &board.coins));
        (duel.turn, duel.lp) = (board.turn.max(1), board.lp);
        let slots = board.cards.iter().enumerate().map(|(index, placement)| duel.lay_out(index, placement));
        let slots = slots.collect::<Result<Vec<_>, _>>()?;
        for (index, placement) in board.cards.iter().enumerate() {
            duel.attach(index, placement, &slots)?;
        }
        PlayerId::BOTH.into_iter().for_each(|player| duel.table.deck_mut(player).reverse());
        let stage = match board.phase {
            Phase::Draw => Stage::Draw,
            Phase::Standby => Stage::Standby,
            Phase::Main1 => Stage::Main1,
            Phase::Battle => Stage::BattleStart,
            Phase::Main2 => Stage::Main2,
            Phase::End => Stage::End,
        };
        duel.stage = stage;
        duel.done[0].battle_phase = stage == Stage::Main2;
        duel.events.clear();
        duel.disturb();
        duel.refresh();
        duel.stack.push(Frame::Begin(stage));
        Ok(duel)
    }

    fn create(&mut self, def: DefId, owner: PlayerId, spot: Spot) -> Slot {
        let slot = self.table.create(def, &self.pool, owner, spot, None);
        self.in_duel = self.in_duel.union(self.table.piece(slot).profile);
        slot
    }

    fn lay_out(&mut self, index: usize, placement: &Placement) -> Result<Slot, SetupError> {
        let Placement { def, owner, side, place, position, .. } = *placement;
        let card = self.pool.card(def);
        if !belongs(card, placement) {
            return Err(SetupError::WrongPlace(index));
        }
        let summon = match card.frame() {
            Some(card::Frame::Fusion) => SummonKind::Fusion,
            Some(card::Frame::Synchro) => SummonKind::Synchro,
            Some(card::Frame::Xyz) => SummonKind::Xyz,
            Some(card::Frame::Ritual) => SummonKind::Ritual,
            Some(card::Frame::Token) => SummonKind::Special,
            _ => SummonKind::Normal,
        };
        let spot = match place {
            Place::MonsterZone | Place::SpellZone => self.free_spot(side, place, position),
            Place::FieldZone => {
                self.table.occupant(side, place, 0).is_none().then_some(Spot { position, ..Spot::pile(side, place) })
            }
            _ => Some(Spot::pile(owner, place)),
        };
        let slot = self.create(def, owner, spot.ok_or(SetupError::NoZone(index))?);
        let stats = self.base_stats(slot);
        let piece = self.table.piece_mut(slot);
        piece.proper = !matches!(place, Place::Hand | Place::Deck | Place::Extra);
        piece.now.stats = stats;
        piece.now.summon = piece.now.is_face_up_monster().then_some(summon);
        piece.now.marks.set(Mark::SpecialSummoned, place == Place::MonsterZone && summon != SummonKind::Normal);
        if piece.now.is_face_up_on_field() {
            self.wake(slot);
        }
        placement.counters.iter().for_each(|(kind, count)| self.set_counters(slot, kind, *count));
        Ok(slot)
    }

    fn attach(&mut self, index: usize, placement: &Placement, slots: &[Slot]) -> Result<(), SetupError> {
        let card = self.table.look(slots[index]);
        let equips = card.body.stats.spell == Some(SpellKind::Equip) && card.body.is_face_up_on_field();
        let (card, steers) = (card.to_ref(), card.piece.profile.steers);
        let needs_a_holder = equips || placement.place == Place::Material;
        let holder = placement.attached_to.and_then(|holder| slots.get(holder)).copied();
        match holder
            .filter(|&holder| self.table.body(holder).is_face_up_monster())
            .map(|holder| self.table.to_ref(holder))
        {
            Some(holder) if needs_a_holder => {
                let by_itself = self.can_equip_itself(self.table.look(card.slot));
                let by_its_holder = !by_itself && self.can_absorb(self.table.look(holder.slot));
                let is_monster =
                    self.table.piece(card.slot).printed.is_monster() && placement.place == Place::SpellZone;
                let body = self.table.body_mut(card.slot);
                body.attached = Some(holder);
                body.marks.set(Mark::EquippedItself, by_itself);
                body.marks.set(Mark::TakenByItsHolder, by_its_holder && is_monster);
                // A monster that an equip has taken goes home without it.
                let taken = self.table.piece_mut(holder.slot);
                taken.now.home = if steers { taken.owner } else { taken.now.home };
            }
            Some(monster) => self.ties.push(Tie { holder: card, card: monster, as_material: false }),
            None if needs_a_holder || placement.attached_to.is_some() => return Err(SetupError::BadAttachment(index)),
            None => {}
        }
        Ok(())
    }

    fn empty(pool: Arc<Pool>, rules: Arc<Ruleset>, random: Random) -> Self {
        Self {
            lp: [rules.starting_lp; 2],
            pool,
            rules,
            random,
            table: Default::default(),
            in_duel: Default::default(),
            decked_out: [false; 2],
            outcome: None,
            outcome_told: false,
            turn: 0,
            turn_player: PlayerId::A,
            stage: Stage::Draw,
            timing: Timing::Open,
            done: Default::default(),
            passes: [0; 2],
            chains_in_stage: 0,
            stage_is_under_way: false,
            skips_to_the_end: false,
            history: Vec::new(),
            keeps_ignition_priority: false,
            summoning: None,
            attack: None,
            next_attack: None,
            attacks_in_a_row: None,
            attack_log: Vec::new(),
            clashes: Vec::new(),
            battle_is_over: false,
            chain: Vec::new(),
            chain_number: 0,
            moment: Moment { number: 0, about: Aftermath::Other },
            recent: Vec::new(),
            noticed: 0,
            answering: Vec::new(),
            waiting: Vec::new(),
            ready: Vec::new(),
            missed: Vec::new(),
            lasting: Vec::new(),
            delayed: Vec::new(),
            ties: Vec::new(),
            counters: Vec::new(),
            guises: Vec::new(),
            uses: Vec::new(),
            given_names: Vec::new(),
            notes: Vec::new(),
            settled_kinds: Default::default(),
            applied: Vec::new(),
            rule_kinds: [0; 2],
            blocked_zones: [0; 2],
            wavering: None,
            stale: true,
            unsettled: true,
            loops: Default::default(),
            trial: Default::default(),
            stack: Vec::new(),
            contexts: Vec::new(),
            picked: Default::default(),
            doomed: Default::default(),
            serial: 0,
            is_hurried: false,
            prompt: None,
            prompts: 0,
            reply: None,
            passed_up: Vec::new(),
            spare: Vec::new(),
            events: Vec::new(),
            no_memory: Default::default(),
        }
    }
}

fn belongs(card: &Card, placement: &Placement) -> bool {
    let (is_monster, face_down) = (card.monster().is_some(), placement.position == Position::FaceDown);
    let is_field_spell = card.kind == Kind::Spell(SpellKind::Field);
    match placement.place {
        Place::MonsterZone => is_monster && !(card.is_token() && face_down),
        Place::SpellZone => !(is_field_spell || is_monster && face_down),
        Place::FieldZone => is_field_spell,
        Place::Hand | Place::Deck => !card.lives_in_extra_deck() && !card.is_token(),
        Place::Extra => card.lives_in_extra_deck(),
        Place::Graveyard | Place::Banished | Place::Material => !card.is_token(),
        Place::Arriving | Place::Nowhere => false,
    }
}
