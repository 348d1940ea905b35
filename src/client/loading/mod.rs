//! Loads the window's cards, rulesets, decks and layouts as Bevy asset collections, through the commands' parsers.
//!
//! That is done before the window opens, so that a command can refuse a bad card file or deck in the terminal. Each
//! collection needs the one before: sets are checked against the cards, and decks are read against both.

mod source;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_asset_loader::prelude::AssetCollection;

use super::ui::surfaces::MatStyle;
use crate::card::load;
use crate::deck::Deck;
use crate::duel::Ruleset;
use crate::face::{self, layout::Layout};
use crate::files::FileError;
use crate::library::{self, CardFile, Library, Preloaded, Sources};
use source::{Loading, Parsed};

#[derive(AssetCollection, Resource)]
struct Cards {
    #[asset(key = "built-in cards", collection(typed))]
    built_in: Vec<Handle<Parsed<CardFile>>>,
    #[asset(key = "given cards", collection(typed))]
    given: Vec<Handle<Parsed<CardFile>>>,
}

#[derive(AssetCollection, Resource)]
struct Sets {
    #[asset(key = "sets", collection(typed))]
    cards: Vec<Handle<Parsed<CardFile>>>,
}

#[derive(AssetCollection, Resource)]
struct Choices {
    #[asset(key = "rulesets", collection(typed))]
    rulesets: Vec<Handle<Parsed<Arc<Ruleset>>>>,
    #[asset(key = "decks", collection(typed))]
    decks: Vec<Handle<Parsed<Deck>>>,
    #[asset(key = "layouts", collection(typed))]
    layouts: Vec<Handle<Parsed<Layout>>>,
    #[asset(key = "mats", collection(typed))]
    mats: Vec<Handle<Parsed<MatStyle>>>,
}

/// The library with the user's sets. Only a fault in the cards of `sources` is an error.
pub fn load(sources: &Sources) -> Result<Library, FileError> {
    let files = [
        ("built-in cards", library::built_in_card_files()),
        ("given cards", library::card_files_in(sources.cards.as_slice())),
    ];
    let mut loading = Loading::of(files).parser(&["built-in cards", "given cards"], load::parse_named);
    let Cards { built_in, given } = loading.collect()?;
    let library = Library::of_parsed_cards(sources, loading.take(&built_in), loading.take(&given))?;

    let (folders, files): (Vec<_>, Vec<_>) = library.set_files().into_iter().unzip();
    let mut loading = Loading::of([("sets", files)]).parser(&["sets"], load::parse_named);
    let Sets { cards } = loading.collect()?;
    let library = library.with_parsed_sets(folders.into_iter().zip(loading.take(&cards)).collect());

    let files = [
        ("rulesets", library.ruleset_files()),
        ("decks", library.deck_files()),
        ("layouts", face::layout_files(&library)),
        ("mats", vec![library.find_asset(MatStyle::ASSET)]),
    ];
    let pool = Arc::clone(library.pool());
    let mut loading = Loading::of(files)
        .parser(&["rulesets"], library::parse_ruleset)
        .parser(&["decks"], move |file, text| Deck::parse(file, text, &pool))
        .parser(&["layouts"], face::parse_layout)
        .parser(&["mats"], MatStyle::parse);
    let Choices { rulesets, decks, layouts, mats } = loading.collect()?;
    let mut preloaded = Preloaded::default();
    loading.take_into(&rulesets, &mut preloaded);
    loading.take_into(&decks, &mut preloaded);
    loading.take_into(&layouts, &mut preloaded);
    loading.take_into(&mats, &mut preloaded);
    Ok(library.with_preloaded(preloaded))
}
