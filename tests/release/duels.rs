//! Seeded duels among the sample cards, in which the words meet one another. `duels.txt` has a line for each duel, with
//! a checksum for each turn of every choice on offer and the board on which it was offered.
//!
//! The player here is not a bot of the program's, and sorts the answers, so that neither better bots nor another order
//! of answers changes a duel. Each run leaves its account of every duel, and its own `duels.txt`, in
//! `target/tmp/duels`: compare that folder with the one from a commit that passes.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use spellspeed::internal::card::Pool;
use spellspeed::internal::duel::DeckCards;
use spellspeed::terms::{CardView, Place};
use spellspeed::{Answer, DefId, Duel, ObjectId, PlayerId, View};

use crate::{User, sample};

const DUELS: u64 = 64;
const TURNS: u16 = 8;
const DECK: usize = 24;

/// A generator of the test's own, which no new version of a crate can change.
struct Lots(u64);

impl Lots {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % count
    }
}

fn is_sample(def: DefId, pool: &Pool) -> bool {
    (910_000_000..910_001_000).contains(&pool.card(def).passcode)
}

/// A third of a deck is the plain monsters, so that the other cards have something to act on.
fn deck(pool: &Pool, lots: &mut Lots) -> DeckCards {
    let mut cards: Vec<_> = pool.iter().filter(|(def, card)| is_sample(*def, pool) && card.is_playable()).collect();
    cards.sort_by_key(|(_, card)| card.passcode);
    let (extra, mut rest): (Vec<_>, Vec<_>) = cards.into_iter().partition(|(_, card)| card.lives_in_extra_deck());
    let mut main: Vec<_> = rest.drain(..DECK / 3).map(|(def, _)| def).collect();
    while main.len() < DECK {
        main.push(rest.remove(lots.below(rest.len())).0);
    }
    DeckCards { main, extra: extra.into_iter().map(|(def, _)| def).collect() }
}

struct Account<'a> {
    pool: &'a Pool,
    view: View,
}

impl Account<'_> {
    fn place(&self, card: &CardView) -> String {
        let (name, spot) = (card.seen.def.map_or("", |def| self.pool.name(def)), card.seen.spot);
        let zone = if spot.place.is_on_field() { format!(" {} {:?}", spot.zone, spot.position) } else { String::new() };
        format!("{name} of {:?} ({:?} {:?}{zone})", card.seen.owner, spot.side, spot.place)
    }

    fn card(&self, id: ObjectId) -> String {
        self.view.card(id).map(|card| self.place(card)).unwrap_or_default()
    }

    fn board(&self) -> String {
        let describe = |card: &CardView| {
            let stats = card.stats.as_ref().filter(|_| card.seen.spot.place == Place::MonsterZone).map(|it| {
                format!(" {} {:?} {:?} {} {}/{}", it.name, it.attributes, it.monster_type, it.level, it.atk, it.def)
            });
            let mut counters: Vec<_> = card.counters.iter().map(|(kind, count)| format!(" {count} {kind}")).collect();
            counters.sort();
            let negated = if card.negated { " negated" } else { "" };
            format!("  {}{}{}{negated}\n", self.place(card), stats.unwrap_or_default(), counters.concat())
        };
        let shown = self.view.cards.iter().filter(|card| !matches!(card.seen.spot.place, Place::Deck | Place::Extra));
        let mut cards: Vec<_> = shown.map(describe).collect();
        cards.sort();
        let View { turn, stage, lp, chain, .. } = &self.view;
        format!("turn {turn}, {stage:?}, LP {lp:?}, {} links\n{}", chain.len(), cards.concat())
    }

    /// `None` for the name of a built-in card, since there will be more of those.
    fn answer(&self, answer: Answer) -> Option<String> {
        let card = answer.card().map(|id| self.card(id)).unwrap_or_default();
        Some(match answer {
            Answer::Name(def) => is_sample(def, self.pool).then(|| format!("Name {}", self.pool.name(def)))?,
            Answer::Activate(offer) => {
                format!("Activate {card}: {} {}", self.pool.name(offer.effect.def), offer.effect.index)
            }
            Answer::Attack { target: Some(target), .. } => format!("Attack {card} on {}", self.card(target)),
            _ if answer.card().is_some() => format!("{} {card}", format!("{answer:?}").split(['(', ' ']).next()?),
            _ => format!("{answer:?}"),
        })
    }
}

/// The account of each turn.
fn play(mut duel: Duel, pool: &Pool, lots: &mut Lots) -> Vec<String> {
    let mut turns = vec![String::new(); TURNS.into()];
    while duel.outcome().is_none() && duel.turn() <= TURNS {
        match duel.prompt().map(|prompt| (prompt.player, &prompt.answers[..])) {
            None => {}
            Some((_, &[only])) => duel.answer(only).unwrap(),
            Some((player, answers)) => {
                let account = Account { pool, view: duel.view(None) };
                let named: BTreeMap<_, _> = answers.iter().filter_map(|&it| Some((account.answer(it)?, it))).collect();
                let (words, &answer) = named.iter().nth(lots.below(named.len())).unwrap();
                let turn = &mut turns[usize::from(duel.turn()) - 1];
                writeln!(turn, "{}{player:?} may {:#?}\nand takes {words}", account.board(), named.keys()).unwrap();
                duel.answer(answer).unwrap();
            }
        }
        duel.step();
    }
    turns.truncate(duel.turn().into());
    let end = Account { pool, view: duel.view(None) }.board();
    turns.push(format!("{end}winner: {:?}\n", duel.outcome().map(|outcome| outcome.winner)));
    turns
}

#[test]
fn seeded_duels_go_as_they_did() {
    let (user, folder) = (User::new(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("duels"));
    let library = user.library();
    fs::create_dir_all(&folder).unwrap();
    let line = |seed: u64| {
        let (era, pool, mut lots) = (["edison", "modern"][seed as usize % 2], library.pool(), Lots(seed));
        let rules = library.ruleset(sample(&format!("rulesets/{era}.ron")).to_str().unwrap()).unwrap();
        let decks = [(); 2].map(|()| deck(pool, &mut lots));
        let duel = Duel::new(Arc::clone(pool), rules, decks.each_ref(), PlayerId::A, seed).unwrap();
        let turns = play(duel, pool, &mut lots);
        fs::write(folder.join(format!("{era}-{seed}.txt")), turns.concat()).unwrap();
        let sums: Vec<_> = turns.iter().map(|turn| format!("{:08x}", crc32fast::hash(turn.as_bytes()))).collect();
        format!("{era}-{seed} {}\n", sums.join(" "))
    };
    let now: String = (0..DUELS).into_par_iter().map(line).collect();
    fs::write(folder.join("duels.txt"), &now).unwrap();

    let then = fs::read_to_string(sample("duels.txt")).unwrap();
    assert_eq!(now.lines().count(), then.lines().count());
    let difference = |(now, then): (&str, &str)| {
        let turn = now.split(' ').zip(then.split(' ')).position(|(now, then)| now != then)?;
        Some(format!("{} from turn {turn}", now.split(' ').next()?))
    };
    let changed: Vec<_> = now.lines().zip(then.lines()).filter_map(difference).collect();
    assert!(now == then, "these duels, told in {}, go differently: {changed:#?}", folder.display());
}
