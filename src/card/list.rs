//! A card's list of abilities or of materials.
//!
//! Parsed, they take up to a hundred times the room of their text. So the cards of a large file keep theirs as text,
//! and parse it when it is first read, which for most of them is never.

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::ron_options;

/// Reads and changes as a `Vec` does.
#[derive(Clone)]
pub struct List<T> {
    items: OnceLock<Vec<T>>,
    packed: Option<Arc<String>>,
}

impl<T: Serialize + DeserializeOwned> List<T> {
    pub(super) fn pack(&mut self) {
        if !self.is_empty()
            && let Ok(text) = ron_options().without_recursion_limit().to_string(&**self)
        {
            *self = Self { items: OnceLock::new(), packed: Some(Arc::new(text)) };
        }
    }

    pub(crate) fn is_packed(&self) -> bool {
        self.items.get().is_none()
    }

    /// Saves parsing a packed list in search of a word of the language. `false` is certain.
    pub(super) fn may_have_the_word(&self, word: &str) -> bool {
        self.packed.as_ref().is_none_or(|text| text.contains(word))
    }

    /// It leaves a packed list packed.
    pub fn is_empty(&self) -> bool {
        self.items.get().is_some_and(Vec::is_empty)
    }
}

impl<T: DeserializeOwned> Deref for List<T> {
    type Target = Vec<T>;

    #[inline]
    fn deref(&self) -> &Vec<T> {
        self.items.get_or_init(|| {
            let text = self.packed.as_deref().map_or("[]", String::as_str);
            ron_options().without_recursion_limit().from_str(text).expect("what `pack` wrote reads back")
        })
    }
}

impl<T: DeserializeOwned> DerefMut for List<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        let _parsed: &Vec<T> = self;
        self.packed = None;
        self.items.get_mut().expect("it has just been read")
    }
}

impl<T> From<Vec<T>> for List<T> {
    fn from(items: Vec<T>) -> Self {
        Self { items: items.into(), packed: None }
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<'a, T: DeserializeOwned> IntoIterator for &'a List<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: DeserializeOwned + PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        match (&self.packed, &other.packed) {
            (Some(text), Some(other)) => text == other,
            _ => **self == **other,
        }
    }
}

impl<T: DeserializeOwned + fmt::Debug> fmt::Debug for List<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use crate::library::check_cards;

    #[test]
    fn every_built_in_card_is_the_same_after_packing() {
        for (_, card) in check_cards(&Default::default(), &[]).pool.iter() {
            let mut packed = card.clone();
            packed.abilities.pack();
            packed.materials.pack();
            assert_eq!(packed.token_names(), card.token_names());
            assert_eq!(packed, *card);
        }
    }

    #[test]
    fn a_packed_list_that_is_changed_is_no_longer_its_text() {
        let mut list = super::List::from(vec![1, 2]);
        list.pack();
        let before = list.clone();
        list.push(3);
        assert_ne!(list, before);
        assert_eq!(*list, [1, 2, 3]);
    }
}
