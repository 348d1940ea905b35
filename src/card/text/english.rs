//! Grammar that knows nothing of the game: lists, articles, plurals and agreement.

/// A noun phrase, with the number that a verb must agree with.
#[derive(Debug, Clone, Default)]
pub(super) struct Phrase {
    pub text: String,
    pub many: bool,
}

impl Phrase {
    pub fn new(text: impl Into<String>, many: bool) -> Self {
        Self { text: text.into(), many }
    }

    pub fn one(text: impl Into<String>) -> Self {
        Self::new(text, false)
    }

    pub fn pronoun(many: bool) -> Self {
        Self::new(if many { "them" } else { "it" }, many)
    }

    pub fn subject(&self) -> &str {
        if self.text == "them" { "they" } else { &self.text }
    }

    /// A clause with this as its subject.
    pub fn does(&self, predicate: &Predicate) -> String {
        format!("{} {}", self.subject(), predicate.agreeing(self.many))
    }

    /// "its ATK", "this card's ATK" or "the ATK of all monsters on the field".
    pub fn owning(&self, thing: &str) -> String {
        if let Some((owner, proviso)) = self.text.split_once(" (if ") {
            return format!("{} (if {proviso}", Self::new(owner, self.many).owning(thing));
        }
        match self.text.as_str() {
            "it" => format!("its {thing}"),
            "them" => format!("their {thing}"),
            text if !self.many && text.split(' ').count() <= 3 && text.starts_with("th") => format!("{text}'s {thing}"),
            text => format!("the {thing} of {text}"),
        }
    }
}

impl std::fmt::Display for Phrase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.text)
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Verb {
    Be,
    Was,
    Can,
    Must,
    Would,
    /// In the present tense, from its plain form.
    Does(&'static str),
    /// In the past tense: the past form, then the plain form.
    Did(&'static str, &'static str),
    /// None: the predicate only holds others.
    Group,
}

/// A verb and what follows it, waiting for a subject.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Predicate {
    pub verb: Verb,
    pub rest: String,
    pub negated: bool,
    /// Further predicates of the same subject.
    pub more: Vec<Predicate>,
    /// They are joined by "or", and not by "and".
    pub any: bool,
}

impl Verb {
    pub fn with(self, rest: impl Into<String>) -> Predicate {
        Predicate { verb: self, rest: rest.into(), negated: false, more: Vec::new(), any: false }
    }
}

impl Predicate {
    pub fn not(self) -> Self {
        self.negated_if(true)
    }

    /// Joins predicates by "or" if `any` will do, and else by "and".
    pub fn join(predicates: Vec<Self>, any: bool) -> Self {
        let mut parts = Vec::new();
        for mut predicate in predicates {
            let more = if predicate.any == any { std::mem::take(&mut predicate.more) } else { Vec::new() };
            parts.push(predicate);
            parts.extend(more);
        }
        match &parts[..] {
            [] => Verb::Be.with("a card"),
            [only] => only.clone(),
            [first, more @ ..] if first.more.is_empty() => Self { more: more.to_vec(), any, ..first.clone() },
            _ => Self { more: parts, any, ..Verb::Group.with("") },
        }
    }

    pub fn negated_if(self, negate: bool) -> Self {
        let more = self.more.into_iter().map(|part| part.negated_if(negate)).collect();
        Self { negated: self.negated != negate, any: self.any != negate, more, ..self }
    }

    pub fn in_the_past(self) -> Self {
        let verb = match self.verb {
            Verb::Be => Verb::Was,
            Verb::Does("have") => Verb::Did("had", "have"),
            past_or_modal => past_or_modal,
        };
        Self { verb, more: self.more.into_iter().map(Self::in_the_past).collect(), ..self }
    }

    /// The words, in which a verb shared with the part before is said once.
    pub fn agreeing(&self, many: bool) -> String {
        let mut parts = vec![self.first_part(many)];
        let shared = self.more.iter().all(|part| part.verb == self.verb && !part.negated && part.more.is_empty());
        let shared = shared && !self.negated;
        parts.extend(self.more.iter().map(|part| if shared { part.rest.clone() } else { part.agreeing(many) }));
        const TIME: &str = " this turn";
        if let [earlier @ .., last] = &mut parts[..]
            && shared
            && last.ends_with(TIME)
            && earlier.iter().all(|part| part.ends_with(TIME))
        {
            earlier.iter_mut().for_each(|part| part.truncate(part.len() - TIME.len()));
        }
        list(parts, if self.any { "or" } else { "and" })
    }

    fn first_part(&self, many: bool) -> String {
        let by_number = |one: &'static str, several| if many { several } else { one };
        let not = if self.negated { " not" } else { "" };
        let verb = match self.verb {
            Verb::Be => format!("{}{not}", by_number("is", "are")),
            Verb::Was => format!("{}{not}", by_number("was", "were")),
            Verb::Can => format!("can{}", not.trim()),
            Verb::Must => format!("must{not}"),
            Verb::Would => format!("would{not}"),
            Verb::Does(verb) if self.negated => format!("{} not {verb}", by_number("does", "do")),
            Verb::Does(verb) if many => verb.to_owned(),
            Verb::Does(verb) => third_person(verb),
            Verb::Did(_, verb) if self.negated => format!("did not {verb}"),
            Verb::Did(past, _) => past.to_owned(),
            Verb::Group => String::new(),
        };
        words([&verb, &self.rest])
    }
}

pub(crate) fn third_person(verb: &str) -> String {
    match verb {
        "have" => "has".to_owned(),
        "do" | "go" => format!("{verb}es"),
        _ => with_s(verb),
    }
}

pub(super) fn gerund(verb: &str) -> String {
    match verb {
        "put" | "Set" => format!("{verb}ting"),
        "equip" => "equipping".to_owned(),
        _ => format!("{}ing", verb.trim_end_matches('e')),
    }
}

fn with_s(word: &str) -> String {
    let hisses = ["s", "sh", "ch", "x"].iter().any(|ending| word.ends_with(ending));
    format!("{word}{}", if hisses { "es" } else { "s" })
}

/// The noun in the number asked for. Alternatives are each made plural, and a quoted name stays as it is.
pub(super) fn numbered(noun: &str, many: bool) -> String {
    if !many || noun.ends_with('"') {
        noun.to_owned()
    } else if noun == "Spell/Trap" {
        "Spells/Traps".to_owned()
    } else {
        with_s(noun)
    }
}

/// Whether the phrase ends in a clause or a count, which would swallow any words put after it.
pub(super) fn is_heavy(phrase: &str) -> bool {
    let points = |rest: &str| ["monster", "card", "number", "many", "Token"].iter().any(|noun| rest.starts_with(noun));
    [" for each ", " for which ", " equal in number ", ", up to "].iter().any(|joint| phrase.contains(joint))
        || phrase.split(" that ").skip(1).any(|rest| !points(rest))
}

/// "1 card", "2 cards".
pub(crate) fn counted(count: impl Into<i64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {}", numbered(noun, count != 1))
}

/// Puts "a" or "an" in front, by sound.
pub(super) fn a(phrase: &str) -> String {
    if let Some(rest) = phrase.strip_prefix("other ") {
        return format!("another {rest}");
    }
    let word = phrase.trim_start_matches('"').to_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
    let vowel = starts(&["a", "e", "i", "o", "u", "8", "xyz", "x-"]) && !starts(&["uni", "use", "eu", "one"]);
    format!("{} {phrase}", if vowel { "an" } else { "a" })
}

/// The parts that are not empty, with spaces between.
pub(super) fn words<S: AsRef<str>>(parts: impl IntoIterator<Item = S>) -> String {
    joined(parts, " ")
}

pub(super) fn joined<S: AsRef<str>>(parts: impl IntoIterator<Item = S>, separator: &str) -> String {
    let parts: Vec<S> = parts.into_iter().collect();
    parts.iter().map(AsRef::as_ref).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(separator)
}

/// "A", "A and B", "A, B and C".
pub(crate) fn list<S: AsRef<str>>(items: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    let mut items: Vec<S> = items.into_iter().filter(|item| !item.as_ref().is_empty()).collect();
    let Some(last) = items.pop() else { return String::new() };
    joined([joined(items, ", ").as_str(), last.as_ref()], &format!(" {conjunction} "))
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

pub(super) fn sentence(text: &str) -> String {
    if text.is_empty() || text.ends_with('.') { capital(text) } else { format!("{}.", capital(text)) }
}

pub(super) fn ordinal(number: u8) -> String {
    let ending = match (number % 10, number % 100) {
        (_, 11..=13) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

pub(super) fn quoted(name: &crate::card::Name) -> String {
    format!("\"{name}\"")
}

/// "A and B in your hand", for phrases that all end with the same place.
pub(super) fn list_sharing_place(phrases: &[String]) -> String {
    const OPENERS: [&str; 7] = [" you control", " your opponent controls", " from ", " to ", " into ", " on ", " in "];
    let Some((last, earlier)) = phrases.split_last() else { return String::new() };
    let endings = last.match_indices(' ').map(|(at, _)| &last[at..]);
    let mut places = endings.filter(|ending| OPENERS.iter().any(|opener| ending.starts_with(opener)));
    let place = places.find(|place| earlier.iter().all(|phrase| phrase.ends_with(place))).unwrap_or_default();
    list(earlier.iter().map(|phrase| phrase.strip_suffix(place).unwrap_or(phrase)).chain([last.as_str()]), "and")
}
