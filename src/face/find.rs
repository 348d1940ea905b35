//! Finds a layout by its name or path, and loads the pictures, fonts and palettes that it names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::VERSION;
use super::decode::FILE_LIMIT;
use super::layout::{Content, Layer, Layout, Text};
use super::pictures::inside;
use crate::files::{self, FileError};
use crate::library::Library;

const FOLDER: &str = "layouts";
/// A set's own layout, in its folder.
pub const SET_LAYOUT: &str = "layout.ron";
const SET_PREFIX: &str = "sets/";

/// The names that `--layout` takes: the built-in layouts, then the saved ones, then those of sets.
pub fn layout_names(library: &Library) -> Vec<String> {
    let built_in = library.assets_in(FOLDER).unwrap_or_default().into_iter().map(PathBuf::from);
    let paths = built_in.chain(files::walk(library.data_dir().join(FOLDER)).unwrap_or_default());
    let stems = paths.filter(|path| files::has_extension(path, "ron")).filter_map(|path| stem(&path));
    let mut seen = HashSet::from([key("back")]);
    stems.filter(|name| seen.insert(key(name))).chain(sets_with_layouts(library).map(set_layout_name)).collect()
}

/// The built-in and saved layouts' files.
#[cfg(feature = "client")]
pub fn layout_files(library: &Library) -> Vec<crate::library::Found> {
    library.files_of(FOLDER, &["ron"])
}

/// A layout as its file has it, without any palettes that it borrows.
pub fn parse_layout(file: &str, text: &str) -> Result<Layout, FileError> {
    files::parse_versioned(file, text, VERSION)
}

fn sets_with_layouts(library: &Library) -> impl Iterator<Item = &Path> {
    library.sets().iter().map(|set| set.folder.as_path()).filter(|folder| folder.join(SET_LAYOUT).is_file())
}

pub fn set_layout_name(folder: &Path) -> String {
    format!("{SET_PREFIX}{}", folder.file_name().unwrap_or_default().to_string_lossy())
}

fn stem(path: &Path) -> Option<String> {
    Some(path.file_stem()?.to_str()?.to_owned())
}

/// `large print`, `Large_Print` and `large-print` are one name.
fn key(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

fn asset_path(name: &str) -> String {
    format!("{FOLDER}/{}.ron", key(name))
}

/// A layout's text, and where the files that it names are.
#[derive(Debug, Clone)]
pub struct LayoutFile {
    file: String,
    text: String,
    /// `None` among the assets.
    folder: Option<PathBuf>,
}

impl LayoutFile {
    /// A file, or else a layout of this name.
    pub fn chosen(library: &Library, wanted: &str) -> Result<Self, FileError> {
        if Path::new(wanted).is_file() { Self::at(Path::new(wanted)) } else { Self::named(library, wanted) }
    }

    /// As if `text` were the layout of the set in `folder`.
    pub fn of_set(folder: &Path, text: &str) -> Self {
        let file = folder.join(SET_LAYOUT).display().to_string();
        Self { file, text: text.to_owned(), folder: Some(folder.to_owned()) }
    }

    /// A saved layout, or else a built-in one, or else a set's.
    pub fn named(library: &Library, name: &str) -> Result<Self, FileError> {
        if let Some(saved) = Self::saved(library, name) {
            return saved;
        } else if library.has_asset(&asset_path(name)) {
            return Self::built_in(library, name);
        }
        let set = sets_with_layouts(library).find(|folder| key(&set_layout_name(folder)) == key(name));
        let unknown = || {
            let known = layout_names(library).join(", ");
            FileError::new(name, format!("there is no such file, and no layout has this name (known: {known})"))
        };
        Self::at(&set.ok_or_else(unknown)?.join(SET_LAYOUT))
    }

    pub(super) fn saved(library: &Library, name: &str) -> Option<Result<Self, FileError>> {
        let is_it =
            |path: &PathBuf| files::has_extension(path, "ron") && stem(path).is_some_and(|s| key(&s) == key(name));
        files::walk(library.data_dir().join(FOLDER)).ok()?.into_iter().find(is_it).map(|path| Self::at(&path))
    }

    pub(super) fn built_in(library: &Library, name: &str) -> Result<Self, FileError> {
        let asset = library.asset(&asset_path(name))?;
        Ok(Self { text: asset.text()?, file: asset.file, folder: None })
    }

    pub fn is_built_in(&self) -> bool {
        self.folder.is_none()
    }

    pub(super) fn at(path: &Path) -> Result<Self, FileError> {
        let folder = Some(path.parent().unwrap_or(path).to_owned());
        Ok(Self { file: path.display().to_string(), text: files::read_text(path)?, folder })
    }

    /// The layout with its palettes, checked, but without its pictures and fonts.
    pub fn parse(&self, library: &Library) -> Result<Layout, FileError> {
        let own = |source: &Self| library.parsed(&source.file, &source.text, parse_layout);
        let mut layout = own(self)?;
        if let Some(name) = layout.palettes_from.take() {
            // The built-in one comes first here, so that a saved `classic` can borrow from it, and changes no other.
            let find = if library.has_asset(&asset_path(&name)) { Self::built_in } else { Self::named };
            let lender = find(library, &name).and_then(|lender| own(&lender));
            let lender = lender.map_err(|error| FileError::new(&self.file, format!("palettes_from: {error}")))?;
            layout.palettes.splice(0..0, lender.palettes);
        }
        layout.check().map_err(|cause| FileError::new(&self.file, cause))?;
        let comments = self.text.lines().take_while(|line| line.starts_with("//"));
        layout.heading = comments.map(|line| format!("{line}\n")).collect();
        Ok(layout)
    }

    /// The bytes of a picture or font that the layout names.
    pub fn part(&self, library: &Library, name: &Path) -> Result<Vec<u8>, FileError> {
        let name = inside(name).map_err(|cause| FileError::new(&self.file, cause))?;
        match &self.folder {
            None => library.asset(&format!("{FOLDER}/{}", name.display())).map(|asset| asset.bytes.into_owned()),
            Some(folder) => files::read_bytes(folder.join(name), FILE_LIMIT),
        }
    }

    /// The layout, ready to draw, with its fonts checked. A picture that cannot be read only gets a placeholder.
    pub fn load(&self, library: &Library) -> Result<Arc<Layout>, FileError> {
        let layout = self.load_lazily(library)?;
        for layer in &layout.layers {
            let Content::Text(Text { font_file: Some(name), .. }) = &layer.draw else { continue };
            layout.parts.font(name).transpose().map_err(|fault| self.fault_in(layer, &fault))?;
        }
        Ok(layout)
    }

    /// As `load`, but no font is read until a card is drawn.
    pub(super) fn load_lazily(&self, library: &Library) -> Result<Arc<Layout>, FileError> {
        let mut layout = self.parse(library)?;
        for layer in &layout.layers {
            let Some(name) = layer.draw.file() else { continue };
            // Only a layout that is laid over the assets names files among them, and they lie beside it.
            let path = self.folder.as_deref().or(Path::new(&self.file).parent()).unwrap_or(Path::new("")).join(name);
            match layer.draw {
                Content::Text(_) => layout.parts.add_font(name, path).map_err(|fault| self.fault_in(layer, &fault))?,
                _ => layout.parts.add_picture(name, path),
            }
        }
        Ok(Arc::new(layout))
    }

    fn fault_in(&self, layer: &Layer, fault: &FileError) -> FileError {
        FileError::new(&self.file, format!("layer \"{}\": {fault}", layer.name))
    }
}

/// Whether `text` would do as the layout of the set in `folder`.
pub fn check_layout(library: &Library, folder: &Path, text: &str) -> Result<(), FileError> {
    LayoutFile::of_set(folder, text).load(library).map(drop)
}
