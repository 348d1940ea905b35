//! What the builder's buttons and keys ask for. Nothing here drops unsaved changes without asking.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use bevy_egui::egui;

use super::DeckBuilder;
use super::bench::{self, Origin, Saving};
use super::dialogs::Dialog;
use crate::card::DefId;
use crate::client::ui::autosave::Claim;
use crate::client::ui::gallery::Gallery;
use crate::client::ui::grids::CardContext;
use crate::client::ui::offer::Offer;
use crate::deck::{Deck, Slot};
use crate::duel::Ruleset;
use crate::files::{self, FileError, Output};
use crate::library::{Library, Listed};

const PASTED: &str = "Pasted deck";

/// What a file is picked for.
#[derive(Debug, Clone, Copy)]
pub enum Purpose {
    Open,
    Export,
    BanLists,
}

#[derive(Debug, Clone)]
pub enum Command {
    Browse,
    New,
    Open(Box<Listed<Deck>>),
    ReadClipboard,
    Paste(String),
    Pick(Purpose),
    File(Purpose, PathBuf),
    Save {
        replace: bool,
        then: Option<Next>,
    },
    /// Under a name that is free.
    SaveApart(Option<Next>),
    Discard(Next),
    /// An unsaved deck that another window has left.
    TakeUp(PathBuf),
    Duplicate,
    Delete,
    CopyLink,
    TestHand,
    Back,
    Duel,
}

/// What takes the place of the deck on the bench.
#[derive(Debug, Clone)]
pub enum Next {
    Menu,
    Opened(Box<Deck>, Origin),
    Pasted(Box<Deck>),
    Draft(PathBuf),
}

pub enum Exit {
    Menu,
    /// To the duel set-up, with this deck.
    Duel,
}

impl DeckBuilder {
    pub fn add(&mut self, card: DefId, to: Slot, context: &CardContext) {
        let added = self.bench.edit(|deck| deck.add_card(card, to, context.limit(card), context.pool));
        self.report(added.map(|section| format!("Added {} to the {section}.", context.pool.label(card))));
    }

    fn say_exported(&mut self, done: String, library: &Library) {
        self.report(
            self.bench.deck().lost_by_passcodes(library.pool()).map_or(Ok(done), |it| Err(format!("Exported. {it}"))),
        );
    }

    pub fn remove(&mut self, slot: Slot) {
        if let Some(entry) = self.bench.edit(|deck| deck.remove(slot)) {
            self.say(format!("Removed {} from the {}.", entry.label(), slot.section));
        }
    }

    fn say(&mut self, done: String) {
        self.report(Ok::<_, String>(done));
    }

    pub fn run(&mut self, command: Command, library: &Library, rules: &Ruleset, ctx: &egui::Context) -> Option<Exit> {
        self.dialog = None;
        self.attempt(command, library, rules, ctx).unwrap_or_else(|(heading, error)| {
            self.dialog = Some(Dialog::Failure(heading, error));
            None
        })
    }

    /// An error has a heading and a sentence.
    fn attempt(
        &mut self,
        command: Command,
        library: &Library,
        rules: &Ruleset,
        ctx: &egui::Context,
    ) -> Result<Option<Exit>, (&'static str, String)> {
        let failed = |heading| move |error: FileError| (heading, error.to_string());
        let (unread, unsaved) = (failed("It cannot be opened"), failed("The deck is not saved"));
        match command {
            Command::Browse => {
                self.dialog = Some(Dialog::Decks(Gallery::default(), Offer::all(None, library, Some(rules), true)));
            }
            Command::New => {
                return Ok(self.leave_for(Next::Opened(bench::blank(library).into(), Origin::Elsewhere), library));
            }
            Command::Open(listed) => {
                let origin = origin_of(&listed, library);
                // Opening the deck that is on the bench goes on with its changes.
                let is_on_the_bench = origin != Origin::Elsewhere && origin == *self.bench.origin();
                if !(listed.key.is_empty() || (is_on_the_bench && self.bench.has_changes())) {
                    return Ok(self.leave_for(Next::Opened(listed.content.map_err(unread)?.into(), origin), library));
                }
            }
            Command::ReadClipboard => {}
            Command::Paste(text) => {
                let read =
                    files::decode(PASTED, text.as_bytes()).and_then(|it| Deck::parse(PASTED, &it, library.pool()));
                let mut deck = read.map_err(|error| ("The clipboard holds no deck", sentence(&error.cause)))?;
                deck.name = if deck.name == PASTED { bench::free_name(library, PASTED) } else { deck.name };
                return Ok(self.leave_for(Next::Pasted(deck.into()), library));
            }
            Command::Pick(purpose @ Purpose::Open) => {
                self.picker.open(purpose, "Open a deck", "Decks", &Deck::EXTENSIONS);
            }
            Command::Pick(purpose @ Purpose::BanLists) => {
                self.picker.open(purpose, "Open a ban list", "Ban lists", &["conf", "ron"]);
            }
            Command::Pick(purpose @ Purpose::Export) => {
                self.bench.deck().to_ydk().map_err(|error| ("It cannot be exported", sentence(&error.cause)))?;
                self.picker.save(purpose, "Export the deck", &files::file_stem_for(&self.bench.deck().name), "ydk");
            }
            Command::File(Purpose::Open, path) => {
                let content = Deck::read(&path, library.pool());
                let listed = Listed { key: path.display().to_string(), built_in: false, content };
                return self.attempt(Command::Open(listed.into()), library, rules, ctx);
            }
            Command::File(Purpose::Export, path) => {
                // The file picker has asked about any file that is there.
                let written = self.bench.deck().to_ydk().and_then(|text| Output::confirmed(&path).write(text));
                written.map_err(failed("It cannot be exported"))?;
                self.say_exported(format!("Exported as {}", path.display()), library);
            }
            Command::File(Purpose::BanLists, path) => {
                let lists = library.import_ban_lists(&path).map_err(unread)?;
                self.say(format!("{} added to your ban lists.", if lists.len() == 1 { "It is" } else { "They are" }));
                self.format.choose(lists.into_iter().next().map(Into::into));
                self.format.reread(library);
            }
            Command::Save { replace, then } => match self.bench.save(library, replace).map_err(unsaved)? {
                Saving::Taken(why) => self.dialog = Some(Dialog::Replace(why, then)),
                Saving::Done => {
                    self.say(format!("Saved as “{}”.", self.bench.deck().name));
                    return Ok(then.and_then(|next| self.leave_for(next, library)));
                }
            },
            Command::SaveApart(then) => {
                self.bench.rename(bench::free_name(library, &self.bench.deck().name));
                return self.attempt(Command::Save { replace: false, then }, library, rules, ctx);
            }
            Command::Discard(next) => {
                self.bench.discard_changes();
                return Ok(self.leave_for(next, library));
            }
            Command::TakeUp(path) => return Ok(self.leave_for(Next::Draft(path), library)),
            Command::Duplicate => {
                let name = bench::free_name(library, &format!("{} copy", self.bench.deck().name));
                self.bench.adopt(Deck { name, ..self.bench.deck().clone() });
                return self.attempt(Command::Save { replace: false, then: None }, library, rules, ctx);
            }
            Command::Delete => {
                let name = self.bench.deck().name.clone();
                self.bench.delete(library).map_err(failed("It cannot be deleted"))?;
                self.say(format!("Deleted “{name}”."));
            }
            Command::CopyLink => {
                ctx.copy_text(self.bench.deck().to_link().map_err(|error| ("It has no link", sentence(&error.cause)))?);
                let done = "The deck's ydke:// link is on the clipboard.";
                self.say_exported(done.to_owned(), library);
            }
            Command::TestHand => {
                let cards = self.bench.deck().shuffled(RandomState::new().hash_one(()));
                self.dialog = Some(Dialog::Hand { cards, drawn: rules.opening_hand.into() });
            }
            Command::Back => return Ok(self.leave_for(Next::Menu, library)),
            Command::Duel => return Ok(Some(Exit::Duel)),
        }
        Ok(None)
    }

    fn leave_for(&mut self, next: Next, library: &Library) -> Option<Exit> {
        match next {
            next if self.bench.has_changes() => self.dialog = Some(Dialog::Unsaved(next)),
            Next::Menu => return Some(Exit::Menu),
            Next::Opened(deck, origin) => {
                self.bench.open(*deck, origin);
                (self.note, self.inspected) = (None, None);
            }
            Next::Pasted(deck) => {
                self.say(format!("Pasted {} cards. Name the deck, and save it.", deck.entries().count()));
                self.bench.adopt(*deck);
            }
            Next::Draft(path) => {
                match Claim::on(&path).filter(|_| path.exists()).and_then(|claim| self.bench.take_up(claim, library)) {
                    Some(restored) => self.report_restored(restored),
                    None => self.report(Err("Another window has taken that deck up.")),
                }
                self.drafts = bench::waiting_drafts(library);
            }
        }
        None
    }
}

fn origin_of(listed: &Listed<Deck>, library: &Library) -> Origin {
    let real = |path: &str| Path::new(path).canonicalize().ok();
    if listed.built_in {
        return Origin::Starter(listed.key.clone());
    }
    let saved = library.decks().into_iter().find(|it| !it.built_in && real(&it.key) == real(&listed.key));
    saved.map_or(Origin::Elsewhere, |saved| Origin::Saved(saved.key.into()))
}

/// A `FileError`'s cause, on its own.
fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
