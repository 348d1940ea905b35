//! Cards as they were before a click took something from them. Undo ends with the window; these stay.

use std::path::{Path, PathBuf};

use super::pictures::List;
use super::{Design, Studio};
use crate::card::{Card, load, write};
use crate::files::{self, FileError};
use crate::library::SET_CARDS;

/// In a set's folder. It has a numbered folder for each card.
const EARLIER: &str = ".earlier";
const PICTURE: &str = "pictures.ron";

/// Whether `new` lacks something of `old` that took more than a click or a few digits to make.
pub(super) fn loses_work(old: &Card, new: &Card) -> bool {
    let abilities = |card: &Card| card.abilities.iter().filter(|it| !it.only_plays_the_card()).count();
    let has_own_words = old.wording.as_ref().is_some_and(|words| !words.is_empty() && *words != old.text());
    abilities(new) < abilities(old) || has_own_words && new.wording.is_none()
}

impl Studio {
    /// Keeps the card at `index` as it now is, from the next save on.
    pub fn keep_card(&mut self, index: usize) {
        self.unwritten.extend(self.doc.cards.get(index).cloned());
    }

    /// The kept cards that the set no longer has as they were, the latest first.
    pub fn earlier_cards(&self) -> Vec<Design> {
        let written = self.earlier_folders().into_iter().filter_map(|(_, folder)| read(&folder, self.folder()).ok());
        let mut found: Vec<Design> = Vec::new();
        for design in written.flatten().chain(self.unwritten.iter().cloned()).rev() {
            if !found.contains(&design) && !self.doc.cards.contains(&design) {
                found.push(design);
            }
        }
        found
    }

    /// Puts a kept card back, in place of its later self if the set has that, and chooses it.
    pub fn bring_back(&mut self, design: Design) {
        let index = self.doc.find(&design.card).unwrap_or(self.doc.cards.len());
        self.keep_card(index);
        self.edit(|doc| match doc.cards.get_mut(index) {
            Some(later) => *later = design,
            None => doc.cards.push(design),
        });
        self.choose(index);
    }

    pub(super) fn write_earlier_cards(&mut self) -> Result<(), FileError> {
        while let Some(design) = self.unwritten.first() {
            let number = self.earlier_folders().last().map_or(0, |(number, _)| *number).saturating_add(1);
            let folder = self.folder().join(EARLIER).join(number.to_string());
            let text = write::file(&self.doc.name, [&design.card]);
            let text = text.map_err(|error| FileError::new(&folder, format!("it cannot be saved: {error}")))?;
            if let Some(picture) = List::of(std::slice::from_ref(design)).text()? {
                files::save(folder.join(PICTURE), picture)?;
            }
            files::save(folder.join(SET_CARDS), text)?;
            self.unwritten.remove(0);
        }
        Ok(())
    }

    /// The oldest first.
    fn earlier_folders(&self) -> Vec<(u64, PathBuf)> {
        let entries = self.folder().join(EARLIER).read_dir().into_iter().flatten().flatten();
        let mut found: Vec<_> =
            entries.filter_map(|it| Some((it.file_name().to_str()?.parse().ok()?, it.path()))).collect();
        found.sort();
        found
    }
}

fn read(folder: &Path, set: &Path) -> Result<Vec<Design>, FileError> {
    let (cards, picture) = (folder.join(SET_CARDS), folder.join(PICTURE));
    let list = files::read_text(&picture).and_then(|text| List::parse(&picture, &text)).unwrap_or_default();
    let cards = load::parse(&cards.display().to_string(), &files::read_text(&cards)?)?;
    Ok(cards.into_iter().map(|it| Design { picture: list.picture_of(&it.card, set), card: it.card }).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::studio::Sort;
    use crate::studio::tests::library;

    #[test]
    fn what_a_click_takes_from_a_card_is_there_after_the_window_has_closed() {
        let (library, _data) = library();
        let has_effects = |card: &&Card| card.monster().is_some() && !card.abilities.is_empty();
        let model = library.pool().iter().map(|(_, card)| card).find(has_effects).unwrap();
        fn change(studio: &mut Studio, change: fn(&mut Card)) {
            let mut card = studio.card().unwrap().clone();
            change(&mut card);
            studio.replace_card(card, None::<()>);
        }
        let clicks: [fn(&mut Studio); 4] = [
            Studio::remove_card,
            |studio| change(studio, |card| card.abilities.clear()),
            |studio| change(studio, |card| card.wording = None),
            |studio| studio.add_cards(vec![Card { flavour: None, ..studio.card().unwrap().clone() }]),
        ];
        for click in clicks {
            let mut studio = Studio::new(&library, "Mine");
            studio.copy(model);
            change(&mut studio, |card| (card.wording, card.flavour) = (Some("Mine.".into()), Some("Old.".into())));
            studio.set_picture(0, Path::new("tests/samples/pictures/red-blue.jpg")).unwrap();
            studio.create(Sort::Spell);
            studio.choose(0);
            let whole = studio.design().unwrap().clone();
            assert_eq!(studio.earlier_cards(), []);
            click(&mut studio);
            studio.save().unwrap();

            let mut studio = Studio::open(&library, studio.folder());
            assert_eq!(studio.earlier_cards(), std::slice::from_ref(&whole));
            studio.bring_back(whole.clone());
            assert_eq!((studio.design(), studio.doc().cards.len()), (Some(&whole), 2));
        }
    }
}
