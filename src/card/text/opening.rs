//! What comes before an ability's colon: its limit, its time, its event and its conditions.

use super::english::{counted, joined, list, list_sharing_place};
use super::terms;
use super::writer::Writer;
use crate::card::{Action, Area, Cards, Condition, Limit, When, Who};

/// Conditions that must all hold, sorted by how they are said.
#[derive(Default)]
pub(super) struct Provisos {
    /// "during your Main Phase".
    pub time: String,
    pub clauses: Vec<String>,
}

impl Provisos {
    /// Puts a clause about this card first.
    pub fn lead_with(&mut self, clause: Option<String>) {
        let Some(clause) = clause else { return };
        if let Some(next) = self.clauses.first_mut()
            && let Some(rest) = next.strip_prefix("this card ")
        {
            *next = rest.to_owned();
        }
        if let Some(next) = self.clauses.first_mut()
            && let Some(rest) = next.strip_prefix("either this card ")
        {
            *next = format!("either it {rest}");
        }
        self.clauses.insert(0, clause);
    }

    /// The clauses after their "if" or "while".
    fn clauses(&self, conjunction: &str) -> String {
        let past = self.clauses.iter().all(|clause| clause.contains(" was ") && !clause.contains(" is "));
        let conjunction = if past && conjunction == "while" { "if" } else { conjunction };
        match &self.clauses[..] {
            [] => String::new(),
            clauses @ [earlier @ .., _] if earlier.iter().any(|clause| clause.contains(" and ")) => {
                format!("{conjunction} {}", clauses.join(", and "))
            }
            clauses => format!("{conjunction} {}", list(clauses, "and")),
        }
    }

    pub fn after(&self, conjunction: &str) -> String {
        joined([&self.time, &self.clauses(conjunction)], ", ")
    }
}

impl Writer {
    pub fn provisos<'a>(&mut self, conditions: impl IntoIterator<Item = &'a Condition>) -> Provisos {
        let (mut time, mut clauses) = (None::<Condition>, Vec::<String>::new());
        let mut outside = Vec::new();
        for condition in conditions.into_iter().flat_map(conjuncts) {
            if let Condition::Not(inner) = condition
                && let Condition::During(periods) = &**inner
            {
                outside.push(format!("outside {}", terms::periods(periods, None)));
                continue;
            }
            let with_time =
                time.clone().map_or(condition.clone(), |time| Condition::All(vec![time, condition.clone()]));
            if self.time(&with_time).is_some() {
                time = Some(with_time);
            } else {
                clauses.push(self.condition(condition));
            }
        }
        let clauses =
            clauses.chunk_by(|a, b| holder(a).is_some() && holder(a) == holder(b)).map(as_one_clause).collect();
        Provisos { time: list(time.and_then(|time| self.time(&time)).into_iter().chain(outside), "but"), clauses }
    }

    /// "this card is in your Graveyard", unless `rest` of the ability makes that plain.
    pub fn whereabouts(&mut self, areas: &[Area], rest: &str) -> Option<String> {
        let place = match areas {
            [] => return None,
            [Area::SpellZone] if rest.contains("the equipped monster") => return None,
            [Area::SpellZone] if self.this_is_monster => "an Equip Card".to_owned(),
            [Area::Banished] => "banished".to_owned(),
            [Area::MonsterZone] => "in a Monster Zone".to_owned(),
            _ if areas.iter().copied().all(terms::is_on_field) => "on the field".to_owned(),
            _ => terms::located(areas, |areas| self.areas_of(Who::You, areas)),
        };
        Some(format!("this card is {place}"))
    }

    /// An action's opening and its body, which `write_body` gives. `event` is its event, already in words.
    pub fn opening(
        &mut self,
        action: &Action,
        event: &str,
        write_body: impl FnOnce(&mut Self) -> String,
    ) -> (String, String) {
        let during = (!action.during.is_empty()).then(|| Condition::During(action.during.clone()));
        self.this_is_banished = action.from == [Area::Banished];
        let mut provisos = self.provisos(during.iter().chain(&action.only_if));
        self.this_is_banished = false;
        // A verb may say where the card is, unless something has already been said of that place.
        let spoken_of = provisos.clauses.iter().any(|clause| clause.starts_with("this card "));
        let unsaid = action.options.iter().all(|option| option.from.is_empty()) && !says_where_it_is(action);
        let mut home = if unsaid { action.from.clone() } else { Vec::new() };
        let stay = (action.limit == Some(Limit::OnceWhileHere))
            .then(|| self.whereabouts(&std::mem::take(&mut home), ""))
            .flatten();
        if !spoken_of {
            self.home = std::mem::take(&mut home);
        }
        let body = write_body(self);
        home.append(&mut self.home);
        provisos.lead_with(action.face_down.then(|| "this card is face-down".to_owned()));
        provisos.lead_with(self.whereabouts(&home, &joined([event, &body], " ")));

        let stay = format!("only once while {}", stay.as_deref().unwrap_or("this card stays where it is"));
        let times = match action.limit {
            Some(Limit::TimesPerTurn(2)) => "up to twice per turn".to_owned(),
            Some(Limit::TimesPerTurn(times)) => format!("up to {} per turn", counted(times, "time")),
            _ => String::new(),
        };
        let limit = action.limit.map_or("", |limit| match limit {
            Limit::OncePerTurn => "once per turn",
            Limit::OncePerTurnByName => "once per turn for all your cards with this name",
            Limit::OncePerChain => "once per chain",
            Limit::OncePerChainByName => "once per chain for all your cards with this name",
            Limit::OncePerBattle => "once per battle",
            Limit::TimesPerTurn(_) => &times,
            Limit::OnceWhileHere => &stay,
            Limit::Repeatable => "",
        });
        let follows_if = event.starts_with("if ") || event.contains(", if ");
        let conditions = provisos.clauses(if follows_if { "and" } else { "if" });
        let time = if event.starts_with(&provisos.time) { "" } else { &provisos.time };
        (joined([limit, time, event, &conditions], ", "), body)
    }
}

/// Whether its event or its `while` already puts the card where `from` does.
fn says_where_it_is(action: &Action) -> bool {
    let stays = |condition: &Condition| {
        matches!(condition, Condition::Is(Cards::This, filter)
            if filter.tests().iter().filter_map(|test| test.area()).eq(action.from.iter().copied()))
    };
    matches!(&action.when, Some(When::Moved { card, to, .. }) if card.is_about_this() && *to == action.from)
        || action.while_.as_ref().is_some_and(stays)
}

/// The conditions that must all hold.
fn conjuncts(condition: &Condition) -> &[Condition] {
    match condition {
        Condition::All(parts) => parts,
        other => std::slice::from_ref(other),
    }
}

/// The start of a clause that says what cards a player has.
fn holder(clause: &str) -> Option<&'static str> {
    ["you have ", "you control ", "your opponent has ", "your opponent controls "]
        .into_iter()
        .find(|start| clause.starts_with(start))
}

/// "you have A and B in your hand", for clauses with one `holder`.
fn as_one_clause(clauses: &[String]) -> String {
    let start = clauses.first().and_then(|clause| holder(clause)).unwrap_or_default();
    let held: Vec<_> = clauses.iter().map(|clause| clause[start.len()..].to_owned()).collect();
    format!("{start}{}", list_sharing_place(&held))
}
