//! One rectangle of a level, with its name and its properties.

use crate::properties::Properties;
use pixelpond_geom::Rect;
use std::path::Path;

/// One of the LDtk levels that a layout joins. A level in any other format is one room.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Room {
    /// LDtk's identifier, or the file's name without its extension.
    pub name: String,
    /// In world pixels.
    pub bounds: Rect,
    /// The map's properties, the level's fields, or a text level's settings.
    pub properties: Properties,
    /// For a text level, the line of each property.
    pub(crate) lines: Vec<(String, usize)>,
}

impl Room {
    pub(crate) fn of_file(path: &Path, bounds: Rect, properties: Properties) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, bounds, properties, lines: Vec::new() }
    }
}
