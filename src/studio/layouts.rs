//! Gives a set a layout of its own: a copy of another, with the pictures and fonts that it names. The one
//! that it had is kept.

use std::path::{Path, PathBuf};

use super::Studio;
use crate::face::layout::Layout;
use crate::face::{self, Appearance, FILE_LIMIT, LayoutFile, Remembered};
use crate::files::{self, FileError};
use crate::library::Library;

/// In a set's folder, for its layout's pictures and fonts.
const PARTS: &str = "parts";
/// Among the assets, and in the data folder.
const SAVED: &str = "layouts";
const STEM_LETTERS: usize = 18;

impl Studio {
    /// The window follows it from the next `publish`.
    pub fn set_appearance(&mut self, appearance: Appearance) {
        self.library = self.library.clone().with_appearance(appearance);
    }

    /// Gives the set a copy of the layout of this name, or with no name none of its own. The one that it had becomes a
    /// saved layout, unless there is such a one already. Gives that layout's name.
    pub fn change_layout(&mut self, name: Option<&str>) -> Result<Option<String>, FileError> {
        let copy = |name: &str| {
            let source = LayoutFile::named(&self.library, name)?;
            let layout = source.parse(&self.library)?;
            let stays_compact = layout.compact_on_mat && !self.library.has_asset(&format!("{SAVED}/{name}.ron"));
            let mut layout = adopt(&self.library, &source, layout, self.folder())?;
            layout.compact_on_mat = stays_compact;
            Ok::<_, FileError>(layout.to_ron())
        };
        let new = name.map(copy).transpose()?;
        let old = self.doc.layout.as_deref().filter(|old| Some(*old) != new.as_deref());
        let kept = old.map(|old| self.keep_layout(old)).transpose()?.flatten();
        self.edit(|doc| doc.layout = new);
        Ok(kept)
    }

    /// It gets a folder of its own, so that the files that it names can keep their names.
    fn keep_layout(&self, text: &str) -> Result<Option<String>, FileError> {
        let (library, own) = (&self.library, LayoutFile::of_set(self.folder(), text));
        let (layout, names) = (own.parse(library)?, face::layout_names(library));
        let is_its_copy = |name: &String| {
            let Ok(other) = LayoutFile::named(library, name) else { return false };
            let has_its_file = |file: &&PathBuf| own.part(library, file).ok() == other.part(library, file).ok();
            other.parse(library).is_ok_and(|it| {
                (&it.layers, &it.palettes) == (&layout.layers, &layout.palettes)
                    && (it.compact_on_mat || !layout.compact_on_mat)
                    && (it.heading == layout.heading || !text.contains("//"))
                    && layout.files().iter().all(has_its_file)
            })
        };
        // Another set's layout may be the next to go.
        let is_a_sets = |name: &&String| library.sets().iter().any(|set| face::set_layout_name(&set.folder) == **name);
        if names.iter().filter(|name| !is_a_sets(name)).any(is_its_copy) {
            return Ok(None);
        }
        let (set, saved) = (self.folder().file_name().unwrap_or_default().display(), library.data_dir().join(SAVED));
        let is_free = |name: &String| LayoutFile::named(library, name).is_err() && !saved.join(name).exists();
        let name = (1..).map(|number| format!("{set} earlier {number}")).find(is_free).unwrap_or_default();
        for file in layout.files() {
            // A picture that is missing stays so.
            if let Ok(bytes) = own.part(library, file) {
                files::save(saved.join(&name).join(file), bytes)?;
            }
        }
        files::save(saved.join(&name).join(format!("{name}.ron")), text)?;
        Ok(Some(name))
    }
}

/// The layout of cards whose set has none, with its name.
pub fn usual(library: &Library) -> Result<(String, LayoutFile), FileError> {
    if let Some(given) = &library.appearance().layout {
        return Ok((given.clone(), LayoutFile::chosen(library, given)?));
    }
    let named = |name: String| LayoutFile::named(library, &name).map(|file| (name, file));
    let remembered = Remembered::read(library).ok().and_then(|it| named(it.layout?).ok());
    let sound = remembered.filter(|(_, file)| file.parse(library).is_ok());
    sound.map_or_else(|| named(face::DEFAULT_LAYOUT.to_owned()), Ok)
}

/// Copies the files that `layout` names from beside `source` into the set in `folder`, and names the copies.
pub fn adopt(library: &Library, source: &LayoutFile, mut layout: Layout, folder: &Path) -> Result<Layout, FileError> {
    for layer in &mut layout.layers {
        if let Some(name) = layer.draw.file() {
            let copy = store(folder, name, &source.part(library, name)?)?;
            layer.draw.set_file(copy);
        }
    }
    layout.heading.clear();
    // What the designer changes should show on the mat too.
    layout.compact_on_mat = false;
    Ok(layout)
}

/// Copies a picture or a font into the set, and gives the name by which its layout can use it.
#[cfg(feature = "client")]
pub fn bring(folder: &Path, file: &Path, is_font: bool) -> Result<PathBuf, FileError> {
    let bytes = files::read_bytes(file, FILE_LIMIT)?;
    match is_font {
        true => face::fonts::check(&bytes).map_err(|cause| FileError::new(file, cause))?,
        false => face::check_picture(file)?,
    }
    store(folder, file, &bytes)
}

/// No file is ever replaced, since an undo may need it.
fn store(folder: &Path, like: &Path, bytes: &[u8]) -> Result<PathBuf, FileError> {
    let short = |part: Option<&std::ffi::OsStr>| {
        files::file_stem_for(&part.unwrap_or_default().to_string_lossy().chars().take(STEM_LETTERS).collect::<String>())
    };
    let (stem, extension) = (short(like.file_stem()), short(like.extension()));
    let mut number = 1;
    loop {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let name = PathBuf::from(format!("{PARTS}/{stem}{suffix}.{extension}").trim_end_matches('.'));
        let path = folder.join(&name);
        if !path.exists() {
            return files::save(path, bytes).map(|()| name);
        } else if files::read_bytes(path, FILE_LIMIT).is_ok_and(|held| held == bytes) {
            return Ok(name);
        }
        number += 1;
    }
}
