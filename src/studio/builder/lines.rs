//! An ability laid out as a form: a line for each of its parts, on which the words read as a sentence.

use super::phrases::{self, PHRASES, Stretch};
use super::schema::{Shape, Word};
use super::{Builder, Path, Slot, Term};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Line {
    /// How many forms it lies within.
    pub depth: usize,
    pub caption: String,
    pub segments: Vec<Segment>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Segment {
    /// They only make the line read well.
    Words(String),
    /// A word of the language, or a switch that is on. `kind` is the name of its type.
    Choice {
        path: Path,
        label: String,
        kind: &'static str,
    },
    Number {
        path: Path,
        value: i64,
        range: (i64, i64),
        may_be_formula: bool,
    },
    Text {
        path: Path,
        value: String,
        names_a_token: bool,
    },
    /// Room for one more word.
    Add {
        slot: Slot,
        label: String,
    },
    /// Stands for the fields that the form at this path lacks.
    Fields(Path),
}

impl Builder {
    pub fn lines(&self) -> Vec<Line> {
        let mut page = Page { lines: Vec::new(), depth: 0, lists: 0 };
        match &self.whole {
            Term::List(materials) => {
                for (index, material) in materials.iter().enumerate() {
                    page.line(&format!("Material {}", index + 1));
                    page.term(material, &Shape::Word("Cards"), &[index], "");
                }
                page.line("");
                page.push(Segment::Add { slot: Slot::At(vec![materials.len()]), label: "Material".to_owned() });
            }
            ability => {
                page.line("Kind");
                page.term(ability, self.subject.shape(), &[], "");
            }
        }
        page.lines
    }
}

struct Page {
    lines: Vec<Line>,
    depth: usize,
    /// How many lists are open on this line.
    lists: usize,
}

fn below(path: &[usize], index: usize) -> Path {
    [path, &[index]].concat()
}

impl Page {
    fn line(&mut self, caption: &str) {
        self.lines.push(Line { depth: self.depth, caption: caption.to_owned(), segments: Vec::new() });
    }

    fn push(&mut self, segment: Segment) {
        self.lines.last_mut().into_iter().for_each(|line| line.segments.push(segment.clone()));
    }

    fn words(&mut self, words: &str) {
        if !words.is_empty() {
            self.push(Segment::Words(words.to_owned()));
        }
    }

    /// `lead` comes before it, or offers it while it is blank.
    fn term(&mut self, term: &Term, shape: &Shape, path: &[usize], lead: &str) {
        let shape = if let Shape::Maybe(inner) = shape { inner } else { shape };
        if term.is_blank() {
            let slot = Slot::At(if *term == Term::List(Vec::new()) { below(path, 0) } else { path.to_vec() });
            return self
                .push(Segment::Add { slot, label: if lead.is_empty() { "any" } else { lead }.replace('_', "") });
        }
        // A lead that starts with `_` only offers its part.
        if !lead.starts_with('_') && !matches!(term, Term::Flag(_)) {
            self.words(lead);
        }
        let path = path.to_vec();
        match (term, shape) {
            (Term::Number(value), _) => {
                let range =
                    if let Shape::Number(least, most) = shape { (*least, *most) } else { (-1_000_000, 1_000_000) };
                self.push(Segment::Number { path, value: *value, range, may_be_formula: *shape == Shape::Amount });
            }
            (Term::Text(value), _) => {
                self.push(Segment::Text { path, value: value.clone(), names_a_token: lead == "_token" })
            }
            (Term::List(items), Shape::List(item)) => self.list(items, item, &path),
            (Term::Word(word, parts), _) => self.word(word, parts, &path),
            _ => self.push(Segment::Choice {
                path,
                label: if lead.is_empty() { "yes" } else { lead }.to_owned(),
                kind: "",
            }),
        }
    }

    fn list(&mut self, items: &[Term], shape: &Shape, path: &[usize]) {
        let is_inner = self.lists > 0 && items.iter().any(|item| item.word().is_some_and(|word| word.kind == "Test"));
        // Each target, each option and each modifier reads best on a line of its own.
        let is_tall = self.lists == 0 && matches!(shape.kind(), Some("Cards" | "Action" | "Modifier" | "PlayerRule"));
        self.words(if is_inner { "(" } else { "" });
        self.lists += usize::from(!is_tall);
        for (index, item) in items.iter().enumerate() {
            if is_tall && index > 0 {
                self.line("");
            }
            self.term(item, shape, &below(path, index), "");
        }
        self.lists -= usize::from(!is_tall);
        if items.last().and_then(Term::word).is_some_and(phrases::is_a_form) {
            self.line("");
        }
        let label = if is_tall { "another" } else { "" }.to_owned();
        self.push(Segment::Add { slot: Slot::At(below(path, items.len())), label });
        self.words(if is_inner { ")" } else { "" });
    }

    fn word(&mut self, word: &'static Word, parts: &[Term], path: &[usize]) {
        let choice = |label: String| Segment::Choice { path: path.to_vec(), label, kind: word.kind };
        if word.kind == "Effect" && word.is_join() && !parts[0].is_blank() {
            for (index, step) in parts[0].children().iter().enumerate() {
                if index > 0 {
                    self.line("");
                    self.push(choice(phrases::label(word).to_lowercase()));
                }
                self.term(step, &Shape::Word(word.kind), &[path, &[0, index]].concat(), "");
            }
            return;
        }
        let (mut has_choice, stretches) = (false, phrases::stretches(word));
        if !stretches.iter().any(|stretch| matches!(stretch, Stretch::Words(_))) {
            self.push(choice("this".to_owned()));
        }
        for stretch in stretches {
            match stretch {
                Stretch::Words(words) if !std::mem::replace(&mut has_choice, true) => {
                    let hint = words.find(" (").filter(|_| word.kind != "Ability");
                    self.push(choice(words[..hint.unwrap_or(words.len())].to_owned()));
                }
                Stretch::Words(words) => self.words(&words),
                Stretch::Part(index, lead) => {
                    self.term(&parts[index], &word.parts[index].1, &below(path, index), &lead)
                }
            }
        }
        if phrases::is_a_form(word) {
            self.form(word, parts, path);
        }
    }

    fn form(&mut self, word: &'static Word, parts: &[Term], path: &[usize]) {
        let is_given =
            |name: &str| word.parts.iter().zip(parts).any(|((its, _), part)| *its == name && !part.is_blank());
        let mut shown: Vec<_> = (0..parts.len()).filter(|&index| !parts[index].is_blank()).collect();
        shown.retain(|&index| PHRASES.goes_with.get(word.parts[index].0).is_none_or(|other| is_given(other)));
        let rank = |name: &str| PHRASES.captions.iter().position(|(its, _)| its == name).unwrap_or(usize::MAX);
        shown.sort_by_key(|&index| rank(word.parts[index].0));

        let outer = (self.depth, std::mem::take(&mut self.lists));
        self.depth += usize::from(!path.is_empty());
        for index in shown {
            let ((name, shape), path) = (&word.parts[index], below(path, index));
            let does_nothing = parts[index].word().is_some_and(|word| word.name == "Nothing");
            if does_nothing && is_given("options") {
                continue;
            }
            self.line(&phrases::caption(word, name));
            self.term(&parts[index], shape, &path, "");
            if shape.kind() == Some("Effect") && !does_nothing {
                if self.lines.last().is_some_and(|line| line.depth > self.depth) {
                    self.line("");
                }
                self.push(Segment::Add { slot: Slot::After(path), label: "step".to_owned() });
            }
        }
        self.line("");
        self.push(Segment::Fields(path.to_vec()));
        (self.depth, self.lists) = outer;
    }
}
