//! Every public type, variant, field and trait implementation. Removing, renaming or retyping one fails to compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use spellspeed::terms::*;
use spellspeed::*;

/// Unlike a `let` with a type, this allows no coercion.
fn is<T>(_: PhantomData<T>, _: &mut T) {}

macro_rules! variants {
    ($name:ident: $($variant:ident $(($($part:ty),+))? $({ $($field:ident: $type:ty),+ })?),+ $(,)?) => {
        $(variant!($name, $variant $(($($part),+))? $({ $($field: $type),+ })?);)+
    };
}

macro_rules! variant {
    ($name:ident, $variant:ident) => {
        let _: $name = $name::$variant;
    };
    ($name:ident, $variant:ident($($part:ty),+)) => {
        let _: fn($($part),+) -> $name = $name::$variant;
    };
    ($name:ident, $variant:ident { $($field:ident: $type:ty),+ }) => {
        let _ = |it: &mut $name| {
            if let $name::$variant { $($field),+, .. } = it {
                $(is(PhantomData::<$type>, $field);)+
            }
        };
    };
}

/// A program may match these with no `_` arm, so a new variant would break it.
macro_rules! only_variants {
    ($name:ident: $($variant:ident),+) => {
        let _ = |it: $name| match it {
            $($name::$variant => ()),+
        };
    };
}

macro_rules! fields {
    ($name:ident: $($field:ident: $type:ty),+ $(,)?) => {
        let _ = |it: &mut $name| {
            $(is(PhantomData::<$type>, &mut it.$field);)+
        };
    };
}

/// Every type can also go to another thread.
macro_rules! implement {
    ([$($trait:path),*]: $($name:ty),+ $(,)?) => {{
        fn implements<T: $($trait +)* Send + Sync + Unpin + 'static>() {}
        $(implements::<$name>();)+
    }};
}

const _: fn() = || {
    only_variants!(Coin: Heads, Tails);
    only_variants!(Phase: Draw, Standby, Main1, Battle, Main2, End);
    only_variants!(PlayerId: A, B);
    only_variants!(Position: Attack, Defense, FaceDown);
    only_variants!(SpellSpeed: One, Two, Three);
    variants!(Aftermath: Link { link: u8, def: DefId }, LaterPart(DefId), Summon(Option<DefId>), Other);
    variants!(Answer:
        Pass, MoveOn(Phase), Summon(ObjectId), Set(ObjectId), SpecialSummon(ObjectId), FlipSummon(ObjectId),
        ChangePosition(ObjectId), Activate(Offer), Attack { attacker: ObjectId, target: Option<ObjectId> },
        Pick(ObjectId), Done, Yes, No, Option(u8), Position(Position), Number(i32), Name(DefId), Declare(Declaration),
    );
    variants!(Attribute: Dark, Divine, Earth, Fire, Light, Water, Wind);
    variants!(Cause:
        Destroyed, Battle, Effect, Cost, Rule, Discarded, Tributed, TributeSummon, Material, Drawn, NormalDraw,
        OpponentsCard, Summoned, Set, Activated, Equipped, Diverted,
    );
    variants!(DamageTiming: Start, BeforeCalculation, Calculation, AfterCalculation, ResolveEffects, End);
    variants!(Declaration: Coin(Coin), Type(MonsterType));
    variants!(Ending: LifePoints, DeckOut, Card(DefId), Surrender);
    variants!(Event:
        TurnBegan { turn: u16, player: PlayerId }, StageBegan(Stage), PhaseSkipped { phase: Phase, by: DefId },
        Passed { player: PlayerId, timing: Timing }, Moved { from: Seen, to: Seen, cause: Causes, by: Option<DefId> },
        Shuffled(PlayerId), Revealed(Seen), PositionChanged { card: Seen, from: Position, by: Option<DefId> },
        ControlChanged { card: Seen, from: PlayerId }, Equipped { card: Seen, to: Seen },
        CountersChanged { card: Seen, kind: Name, change: i32 }, Applied { effect: EffectId, card: Option<Seen> },
        Expired { effect: EffectId },
        LpChanged { player: PlayerId, change: i32, now: i32, cause: Causes, by: Option<DefId> },
        DieRolled { player: PlayerId, result: u8 }, CoinTossed { player: PlayerId, result: Coin },
        NameDeclared { player: PlayerId, name: DefId }, Declared { player: PlayerId, what: Declaration },
        SummonAttempted { player: PlayerId, card: Seen, kind: SummonKind },
        Summoned { player: PlayerId, card: Seen, kind: SummonKind }, SummonNegated { card: Seen, by: DefId },
        Activated { link: u8, player: PlayerId, card: Seen, effect: EffectId, triggered: bool },
        Targeted { link: u8, card: Seen }, LinkPlaced { link: u8 }, LinkResolving { link: u8, def: DefId },
        LinkResolved { link: u8, def: DefId, result: LinkResult },
        ActivationNegated { link: u8, def: DefId, by: DefId }, EffectNegated { link: u8, def: DefId, by: DefId },
        TargetLost { link: u8, card: Seen, moved: bool }, ChainEnded,
        Automatic { player: PlayerId, card: Seen, effect: EffectId }, NoZone { card: Seen, side: PlayerId },
        Spared { card: Seen, by: Option<DefId> }, Unaffected { card: Seen, by: DefId },
        TriggerDeclined { player: PlayerId, card: Seen, effect: EffectId },
        MissedTiming { card: Seen, effect: EffectId, after: Aftermath },
        TriggerLost { card: Seen, effect: EffectId, why: Refusal },
        AttackDeclared { attacker: Seen, target: Option<Seen>, replay: bool }, Replay { attacker: Seen },
        AttackStopped { attacker: Seen, negated_by: Option<DefId> },
        Clashed { attacker: Seen, atk: i32, target: Option<(Seen, i32)> }, LoopFound { player: PlayerId },
        LoopRounds { player: PlayerId, rounds: u8 }, LoopBroken { card: Seen }, Ended(Outcome),
    );
    variants!(Fate:
        Destroy, Banish, Send, Discard, Tribute, ToHand, ToDeck, Summon, Set, Reveal, ChangePosition, TakeControl,
        GiveControl, Equip, Strengthen, Weaken, Counters, PayLp, Other,
    );
    variants!(LinkResult: Done, NoEffect, Vanished, Negated(DefId), CardGone, ConditionFailed, WrongLinkBelow);
    variants!(MonsterType:
        Aqua, Beast, BeastWarrior, Dinosaur, DivineBeast, Dragon, Fairy, Fiend, Fish, Insect, Machine, Plant, Psychic,
        Pyro, Reptile, Rock, SeaSerpent, Spellcaster, Thunder, Warrior, WingedBeast, Zombie,
    );
    variants!(Origin: Card, Trigger(u32), Delayed(u32), Expiry(u32));
    variants!(Place:
        Deck, Hand, Extra, Graveyard, Banished, MonsterZone, SpellZone, FieldZone, Material, Arriving, Nowhere,
    );
    variants!(Priority: Open, ActOrMoveOn, Respond, Chain, LastCall, SummonNegation, MustResolve, Replay);
    variants!(Purpose:
        Target(Fate), Cost(Fate), Effect(Fate), Tribute, Material, HandLimit, SaveFromDestruction, Keep, LoopRounds,
    );
    variants!(Question:
        Priority(Priority), Triggers { mandatory: bool },
        Cards { purpose: Purpose, chosen: Vec<ObjectId>, min: u8, max: u8 }, YesNo(Purpose), Option, Position(Seen),
        Number(Purpose), Name, Declaration,
    );
    variants!(Refusal:
        NothingAsked, NotOnOffer, NoPriority, QuestionPending, TriggersFirst, MandatoryItemDue, AlreadyPassed,
        MustPassFirst, NotYourTurn, NotMainPhase, NotOpen, WrongPeriod(Stage),
        TooSlow { speed: SpellSpeed, link: SpellSpeed }, OnlySummonNegation, NoSummonToNegate, DamageStep, ChainFull,
        AfterHandLimit, Unanswerable(DefId), WrongEvent, WrongLink, NotTriggered, MissedTiming, NotDue, PassedUp,
        WrongPlace, FaceDown, GeminiAsleep, MustBeSetFirst, SetThisTurn, QuickPlayFromHand, AlreadyActive,
        FlipItFirst, AlreadyUsed, OneHandSummon, ConditionNotMet, CannotPayCost, NotEnoughLp, NoLegalTarget,
        WouldDoNothing, OathBroken, Forbidden { by: DefId, lingers: bool }, EndlessLoop, MustLeaveLoop, NoMonsterZone,
        NoSpellZone, NormalSummonUsed, NotEnoughTributes { needed: u8 }, CannotBeSummonedSo, NotProperlySummoned,
        NoMaterials, ArrivedThisTurn, PositionAlreadyChanged, AttackedThisTurn, NotBattleStep, NoBattleOnFirstTurn,
        NotInAttackPosition, NoAttacksLeft, OpponentHasMonsters, MustAttack(DefId),
    );
    variants!(Stage:
        Draw, Standby, Main1, BattleStart, BattleStep, Damage(DamageTiming), BattleEnd, Main2, End, HandLimit,
    );
    variants!(SummonKind: Normal, Tribute, Gemini, Flip, Special, Procedure, Fusion, Ritual, Synchro, Xyz);
    variants!(Timing:
        Open, SummonNegation, Triggers, TurnPlayerResponse, OpponentResponse, BuildChain, ResolveChain, LastCall,
        Over,
    );
    variants!(Topic:
        SummonAttempt(Seen, SummonKind), Summon(Seen, SummonKind), Flip(Seen), PositionChange(Seen),
        Move(Seen, Causes), Attack(Seen), Damage(PlayerId, i32), Resolution(Seen),
    );
    // The only variant with named fields that a program can make.
    let _ = |attacker, target| Answer::Attack { attacker, target };
};

const _: fn() = || {
    fields!(AttackView: attacker: Seen, target: Option<Seen>);
    fields!(CardView:
        seen: Seen, stats: Option<StatsView>, negated: bool, counters: Vec<(Name, u8)>, attached_to: Option<ObjectId>,
        influences: Vec<Influence>,
    );
    fields!(DueView: player: PlayerId, offer: Offer, mandatory: bool, starts_a_chain: bool);
    fields!(EffectId: def: DefId, index: u8);
    fields!(Influence: effect: EffectId, source: Option<ObjectId>, gain: (i32, i32));
    fields!(LinkView:
        number: u8, player: PlayerId, card: Seen, effect: EffectId, option: Option<u8>, speed: SpellSpeed,
        paid_cards: Vec<Seen>, paid_lp: i32, targets: Vec<Seen>, negated: bool, resolving: bool,
    );
    fields!(Offer: card: ObjectId, def: DefId, owner: PlayerId, effect: EffectId, origin: Origin);
    fields!(Outcome: winner: Option<PlayerId>, ending: Ending);
    fields!(Prompt:
        id: u32, player: PlayerId, question: Question, source: Option<Seen>, effect: Option<EffectId>,
        answers: Vec<Answer>,
    );
    fields!(Seen: id: Option<ObjectId>, def: Option<DefId>, owner: PlayerId, spot: Spot);
    fields!(Spot: side: PlayerId, place: Place, zone: u8, position: Position);
    fields!(StatsView:
        name: Name, attributes: Vec<Attribute>, monster_type: MonsterType, level: u8, atk: i32, def: i32,
    );
    fields!(View:
        viewer: Option<PlayerId>, turn: u16, turn_player: PlayerId, stage: Stage, timing: Timing,
        asked: Option<PlayerId>, lp: [i32; 2], cards: Vec<CardView>, chain: Vec<LinkView>, waiting: Vec<WaitingView>,
        due: Vec<DueView>, attack: Option<AttackView>, answering: Vec<Topic>,
        player_effects: Vec<(PlayerId, Influence)>, outcome: Option<Outcome>,
    );
    fields!(WaitingView: player: PlayerId, offer: Offer, mandatory: bool);
};

const _: fn() = || {
    implement!([Debug, Clone, Copy, PartialEq, Eq]:
        Aftermath, AttackView, Ending, Fate, LinkResult, Outcome, Priority, Purpose, Topic,
    );
    implement!([Debug, Clone, Copy, PartialEq, Eq, Hash]:
        Answer, Declaration, EffectId, Offer, Origin, Refusal, Seen, Spot,
    );
    implement!([Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, DeserializeOwned]:
        Attribute, Coin, MonsterType, Position, SummonKind,
    );
    implement!([Debug, Clone, PartialEq]:
        CardView, DueView, Event, Influence, LinkView, Prompt, Question, StatsView, View, WaitingView,
    );
    implement!([Debug, Clone, Copy, PartialEq, Eq, Serialize, DeserializeOwned]: Cause);
    implement!([Debug, Clone, Copy, Default, PartialEq, Eq, Hash]: Causes, Timing);
    implement!([Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash]:
        DamageTiming, DefId, ObjectId, SpellSpeed, Stage,
    );
    implement!([Debug, Clone]: Duel);
    implement!([Debug, Clone, Serialize, DeserializeOwned]: Name);
    implement!([Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, DeserializeOwned]:
        Phase, Place, PlayerId,
    );
    implement!([PartialEq, Eq, Hash, From<String>, Into<String>]: Name);
    implement!([Display]: Attribute, Declaration, MonsterType, Name, SpellSpeed);
    implement!([std::error::Error]: Error);
    implement!([]: Catalog);
};

const _: fn() = || {
    type Verdict = Result<(), Refusal>;
    type Start = fn(&Catalog, [&str; 2], &str, PlayerId, u64) -> Result<Duel, Error>;
    let _: fn() -> Result<Catalog, Error> = Catalog::built_in;
    let _: Start = Catalog::start;
    let _: fn(&Catalog, DefId) -> &str = Catalog::name;
    let _: fn(&Catalog, &Event) -> String = Catalog::tell;
    let _: fn(&Catalog, &Duel, Answer) -> String = Catalog::label;
    let _: fn(&Catalog, &Duel, Answer) -> Option<String> = Catalog::why_not;

    let _: fn(&mut Duel) -> &[Event] = Duel::step;
    let _: fn(&Duel) -> Option<&Prompt> = Duel::prompt;
    let _: fn(&Duel, Answer) -> Verdict = Duel::check;
    let _: fn(&mut Duel, Answer) -> Verdict = Duel::answer;
    let _: fn(&mut Duel, PlayerId) = Duel::surrender;
    let _: fn(&Duel) -> Option<Outcome> = Duel::outcome;
    let _: fn(&Duel) -> Timing = Duel::timing;
    let _: fn(&Duel) -> Stage = Duel::stage;
    let _: fn(&Duel) -> u16 = Duel::turn;
    let _: fn(&Duel) -> PlayerId = Duel::turn_player;
    let _: fn(&Duel, ObjectId) -> Vec<(Answer, Verdict)> = Duel::moves_of;
    let _: fn(&Duel, Option<PlayerId>) -> View = Duel::view;

    let _: fn(Answer) -> Option<ObjectId> = Answer::card;
    let _: fn(Causes, Cause) -> bool = Causes::has;
    let _: fn(&Event, Option<PlayerId>) -> Option<Event> = Event::for_viewer;
    let _: fn(&Name) -> &str = Name::as_str;
    let _: fn(Place) -> bool = Place::is_on_field;
    let _: [PlayerId; 2] = PlayerId::BOTH;
    let _: fn(PlayerId) -> PlayerId = PlayerId::opponent;
    let _: fn(PlayerId) -> usize = PlayerId::index;
    let _: fn(Seen, Option<PlayerId>) -> Seen = Seen::for_viewer;
    let _: fn(Stage) -> Phase = Stage::phase;
    let _: [fn(Stage) -> bool; 2] = [Stage::is_main_phase, Stage::is_damage_step];
    let _: fn(SummonKind) -> SummonKind = SummonKind::broadly;
    let _: fn(&View, ObjectId) -> Option<&CardView> = View::card;
};
