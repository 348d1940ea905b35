//! A set's folder of pictures: the list that says which card shows what, and bringing a picture in.

use std::path::Path;

pub use crate::face::PictureList as List;

use super::{Design, Placed, Studio};
use crate::card::Card;
use crate::face::{EXTENSIONS, FILE_LIMIT, Framing, PICTURES, PictureEntry};
use crate::files::{self, FileError};

pub const LIST: &str = "pictures/pictures.ron";

impl List {
    /// It lists passcodes, so that a card that is renamed in another program keeps its picture.
    pub fn of(designs: &[Design]) -> Self {
        let entry = |Design { card, picture }: &Design| {
            let Placed { file, zoom, pan } = picture.clone()?;
            let key = if card.is_token() { card.name.to_string() } else { card.passcode.to_string() };
            Some((key, PictureEntry { file: Some(file), zoom: Some(zoom), pan }))
        };
        Self::new(designs.iter().filter_map(entry).collect())
    }

    pub fn text(&self) -> Result<Option<String>, FileError> {
        (!self.cards.is_empty()).then(|| files::to_ron(LIST, self)).transpose()
    }

    /// An entry that names no file frames the one that is named by the card's passcode.
    pub fn picture_of(&self, card: &Card, set: &Path) -> Option<Placed> {
        let entry = self.cards.get(&card.passcode.to_string()).or_else(|| self.cards.get(card.name.as_str()))?;
        let mut numbered = EXTENSIONS.iter().map(|extension| format!("{}.{extension}", card.passcode));
        let file = entry.file.clone().or_else(|| numbered.find(|file| set.join(PICTURES).join(file).is_file()))?;
        let Framing { zoom, pan } = entry.framing();
        Some(Placed { file, zoom, pan })
    }
}

impl Studio {
    /// Copies a picture into the set and gives it to a card. No picture there is replaced, so this can be undone.
    pub fn set_picture(&mut self, index: usize, from: &Path) -> Result<(), FileError> {
        let bytes = files::read_bytes(from, FILE_LIMIT)?;
        let name: String = from.file_stem().unwrap_or_default().to_string_lossy().chars().take(16).collect();
        let extension = EXTENSIONS.into_iter().find(|it| files::has_extension(from, it)).unwrap_or(EXTENSIONS[0]);
        let file = format!("{}-{:08x}.{extension}", files::file_stem_for(&name), crc32fast::hash(&bytes));
        let path = self.folder().join(PICTURES).join(&file);
        if !path.exists() {
            files::save(path, bytes)?;
        }
        let placed = Placed { file, zoom: 1.0, pan: (0.0, 0.0) };
        self.edit(|doc| doc.cards.get_mut(index).into_iter().for_each(|design| design.picture = Some(placed.clone())));
        Ok(())
    }
}
