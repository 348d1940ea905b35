//! The library, through its public paths alone. `shapes` holds the types still, and these tests what they mean.

mod shapes;

use serde_json::json;
use spellspeed::terms::*;
use spellspeed::*;

fn start(catalog: &Catalog, rules: &str) -> Duel {
    catalog.start(["blackwing", "machina-gadget"], rules, PlayerId::B, 7).unwrap()
}

fn to_the_next_prompt(duel: &mut Duel) {
    while duel.prompt().is_none() {
        duel.step();
    }
}

fn hand(view: &View, side: PlayerId) -> Vec<Seen> {
    let cards = view.cards.iter().map(|card| card.seen);
    cards.filter(|seen| (seen.spot.side, seen.spot.place) == (side, Place::Hand)).collect()
}

#[test]
fn a_duel_starts_by_its_ruleset_and_shows_each_player_their_own_hand() {
    let catalog = Catalog::built_in().unwrap();
    for (rules, cards) in [("edison", 6), ("modern", 5)] {
        let mut duel = start(&catalog, rules);
        to_the_next_prompt(&mut duel);
        assert_eq!((duel.turn(), duel.turn_player(), duel.stage()), (1, PlayerId::B, Stage::Draw));
        let [all, own, other] = [None, Some(PlayerId::B), Some(PlayerId::A)].map(|viewer| duel.view(viewer));
        assert_eq!((own.viewer, own.lp, own.asked), (Some(PlayerId::B), [8000; 2], Some(PlayerId::B)));
        let [all, own, other] = [all, own, other].map(|view| hand(&view, PlayerId::B));
        assert_eq!((all.len(), &all), (cards, &own));
        assert!(own.iter().all(|seen| seen.id.is_some() && seen.def.is_some() && seen.owner == PlayerId::B));
        assert!(other.iter().all(|seen| seen.id.is_none() && seen.def.is_none()));
        assert_eq!(all[0].for_viewer(Some(PlayerId::A)).def, None);
    }
    let error = catalog.start(["blackwing", "no-such-deck"], "edison", PlayerId::A, 0).unwrap_err();
    assert!(error.to_string().contains("no-such-deck"), "{error}");
}

#[test]
fn a_refused_answer_says_why_and_changes_nothing() {
    let catalog = Catalog::built_in().unwrap();
    let mut duel = start(&catalog, "edison");
    to_the_next_prompt(&mut duel);
    let (before, prompt) = (duel.view(None), duel.prompt().cloned());
    let card = hand(&before, PlayerId::B)[0];
    let set = Answer::Set(card.id.unwrap());
    assert_eq!(set.card(), card.id);
    assert!(duel.moves_of(card.id.unwrap()).contains(&(set, Err(Refusal::NotMainPhase))));
    assert_eq!(duel.answer(set), Err(Refusal::NotMainPhase));
    assert!(catalog.label(&duel, set).contains(catalog.name(card.def.unwrap())));
    assert!(catalog.why_not(&duel, set).unwrap().contains("Main Phase"));
    assert_eq!(catalog.why_not(&duel, Answer::Pass), None);
    assert_eq!((duel.view(None), duel.prompt().cloned()), (before, prompt));

    let copy = duel.clone();
    duel.surrender(PlayerId::B);
    let outcome = duel.outcome().unwrap();
    assert_eq!((outcome.winner, outcome.ending), (Some(PlayerId::A), Ending::Surrender));
    assert_eq!(duel.step().last(), Some(&Event::Ended(outcome)));
    assert_eq!((duel.timing(), copy.outcome()), (Timing::Over, None));
}

/// Summons, activates and attacks when it can, but every fifth answer is any at all.
fn eager(prompt: &Prompt, count: usize) -> Answer {
    let is_bold = |it: &&Answer| {
        matches!(it, Answer::Summon(_) | Answer::Attack { .. } | Answer::MoveOn(Phase::Battle) | Answer::Activate(_))
    };
    let any = prompt.answers[count % prompt.answers.len()];
    prompt.answers.iter().find(is_bold).copied().filter(|_| !count.is_multiple_of(5)).unwrap_or(any)
}

#[test]
fn the_events_of_a_whole_duel_agree_with_its_views() {
    let catalog = Catalog::built_in().unwrap();
    let mut duel = start(&catalog, "edison");
    let (mut lp, mut turns, mut answers) = ([8000; 2], 0, 0);
    let [mut summons, mut links, mut clashes, mut secret_draws] = [0; 4];
    while duel.outcome().is_none() {
        if let Some(prompt) = duel.prompt() {
            assert!(prompt.answers.iter().all(|&answer| duel.check(answer).is_ok()));
            assert_eq!(duel.view(None).asked, Some(prompt.player));
            answers += 1;
            duel.answer(eager(prompt, answers)).unwrap();
        }
        let events = duel.step().to_vec();
        let view = duel.view(None);
        for event in &events {
            assert_ne!(catalog.tell(event), "");
            match *event {
                Event::TurnBegan { turn, player, .. } => {
                    turns += 1;
                    assert_eq!((turn, player), (turns, PlayerId::BOTH[usize::from(turns % 2)]));
                }
                Event::LpChanged { player, now, .. } => lp[player.index()] = now,
                Event::Summoned { card, .. } => {
                    summons += 1;
                    assert_eq!(card.spot.place, Place::MonsterZone);
                }
                Event::LinkPlaced { link, .. } => {
                    links += 1;
                    assert_eq!(view.chain.last().map(|it| it.number), Some(link));
                }
                Event::Clashed { .. } => {
                    clashes += 1;
                    assert!(view.stage.is_damage_step());
                }
                Event::Moved { to, cause, .. } if cause.has(Cause::NormalDraw) => {
                    let told = event.for_viewer(Some(to.owner.opponent()));
                    secret_draws += i32::from(matches!(told, Some(Event::Moved { to, .. }) if to.def.is_none()));
                    assert_eq!(view.card(to.id.unwrap()).map(|card| card.seen.def), Some(to.def));
                }
                _ => {}
            }
        }
        assert_eq!((view.lp, view.turn, view.turn_player), (lp, duel.turn(), duel.turn_player()));
        assert_eq!((view.stage, view.timing, view.outcome), (duel.stage(), duel.timing(), duel.outcome()));
    }
    assert!([summons, links, clashes, secret_draws].iter().all(|&count| count > 0));
    let outcome = duel.outcome().unwrap();
    assert_eq!((outcome.ending, lp[outcome.winner.unwrap().opponent().index()]), (Ending::LifePoints, 0));
}

#[test]
fn the_terms_keep_their_order_and_meaning() {
    use DamageTiming as Step;
    use Stage::*;
    let damage = [Step::Start, Step::BeforeCalculation, Step::Calculation, Step::AfterCalculation];
    let damage = [&damage[..], &[Step::ResolveEffects, Step::End]].concat().into_iter().map(Damage);
    let stages = [Draw, Standby, Main1, BattleStart, BattleStep].into_iter().chain(damage);
    let stages: Vec<_> = stages.chain([BattleEnd, Main2, End, HandLimit]).collect();
    assert!(stages.is_sorted() && stages.iter().map(|stage| stage.phase()).is_sorted());
    assert_eq!([BattleEnd, HandLimit].map(Stage::phase), [Phase::Battle, Phase::End]);
    assert_eq!(stages.iter().filter(|stage| stage.is_main_phase()).collect::<Vec<_>>(), [&Main1, &Main2]);
    assert_eq!([SpellSpeed::One, SpellSpeed::Two, SpellSpeed::Three].map(|speed| speed as u8), [1, 2, 3]);
    assert_eq!(PlayerId::BOTH.map(|it| (it.index(), it.opponent())), [(0, PlayerId::B), (1, PlayerId::A)]);
    assert_eq!([Place::FieldZone, Place::Arriving].map(Place::is_on_field), [true, false]);
    assert_eq!(
        [SummonKind::Gemini, SummonKind::Xyz].map(SummonKind::broadly),
        [SummonKind::Normal, SummonKind::Special]
    );
    assert_eq!((Timing::default(), Causes::default().has(Cause::Battle)), (Timing::Open, false));
}

#[test]
fn the_terms_are_shown_and_stored_as_they_were() {
    let name = Name::from("Fen Ant".to_owned());
    let (kind, call) = (MonsterType::WingedBeast, Declaration::Coin(Coin::Tails));
    let shown = format!("{name}, {}, {kind}, {}, {call}", Attribute::Dark, SpellSpeed::Two);
    assert_eq!(shown, "Fen Ant, DARK, Winged Beast, 2, Tails");
    assert_eq!(String::from(name.clone()), name.as_str());

    let of_a_card = (name, Attribute::Dark, kind, Place::MonsterZone, Position::FaceDown);
    let terms = (of_a_card, PlayerId::A, Phase::Main1, SummonKind::Xyz, Cause::Cost, Coin::Heads);
    let stored =
        json!([["Fen Ant", "Dark", "WingedBeast", "MonsterZone", "FaceDown"], "A", "Main1", "Xyz", "Cost", "Heads"]);
    assert_eq!(json!(terms), stored);
    assert_eq!(Some(terms), serde_json::from_value(stored).ok());
}
