//! One rectangle of a level, with its name and its properties.

use crate::properties::Properties;
use pixelpond_geom::Rect;
use std::path::{Path, PathBuf};

/// One of the LDtk levels or Tiled maps that a world joins. Any other level is one room.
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
    pub(crate) file: PathBuf,
    /// LDtk's lasting id for it; else empty.
    pub(crate) iid: String,
}

impl Room {
    pub(crate) fn of_file(path: &Path, bounds: Rect, properties: Properties) -> Self {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Self {
            name,
            bounds,
            properties,
            lines: Vec::new(),
            file: path.to_owned(),
            iid: String::new(),
        }
    }
}

/// Which of `count` places can be walked to from `chosen`, itself included. `bounds` gives a place's
/// rectangle, or `None` if it is joined to no other.
pub(crate) fn joined(
    count: usize,
    chosen: usize,
    bounds: impl Fn(usize) -> Option<Rect>,
) -> Vec<bool> {
    let mut is_joined = vec![false; count];
    is_joined[chosen] = true;
    let mut open = Vec::from_iter(bounds(chosen));
    while let Some(rect) = open.pop() {
        for (index, is_joined) in is_joined.iter_mut().enumerate().filter(|(_, is)| !**is) {
            let touches = |other: &Rect| {
                [rect.grown(1, 0), rect.grown(0, 1)].iter().any(|it| it.overlaps(*other))
            };
            if let Some(other) = bounds(index).filter(touches) {
                *is_joined = true;
                open.push(other);
            }
        }
    }
    is_joined
}
