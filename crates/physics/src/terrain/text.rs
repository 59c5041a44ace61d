//! Terrain from a picture in text, for examples, tests and first experiments.

use pixelpond_mask::Mask;

use super::{Terrain, TerrainBuilder, TerrainError};
use crate::Role;

impl Terrain {
    /// Bare terrain from one character per 16-pixel tile, with nothing outside it.
    ///
    /// | `#` | `.` or space | `-` | `/` `\` | `^` | `H` | `~` |
    /// |---|---|---|---|---|---|---|
    /// | solid | empty | one-way | 45° slopes | a spike | ladder | water |
    ///
    /// # Errors
    /// On any other character.
    pub fn from_text(picture: &str) -> Result<Self, TerrainError> {
        let mut builder = TerrainBuilder::new((16, 16));
        let rising = builder.add_shape(&Mask::from_fn(16, 16, |x, y| x + y >= 15));
        let falling = builder.add_shape(&Mask::from_fn(16, 16, |x, y| y >= x));
        let spike = builder.add_shape(&Mask::from_fn(16, 16, |x, y| 2 * x.min(15 - x) + y >= 14));
        for (row, line) in (0..).zip(picture.trim_start_matches('\u{feff}').lines()) {
            for (column, tile) in (0..).zip(line.chars()) {
                let corner = [column, row].map(|cell: i32| cell.saturating_mul(16));
                match tile {
                    '.' | ' ' => continue,
                    '#' => builder.fill_cell(Role::Solid, (column, row)),
                    '-' => builder.fill_cell(Role::OneWay, (column, row)),
                    'H' => builder.fill_cell(Role::Ladder, (column, row)),
                    '~' => builder.fill_cell(Role::Water, (column, row)),
                    '/' => builder.place(Role::Solid, rising, corner),
                    '\\' => builder.place(Role::Solid, falling, corner),
                    '^' => builder.place(Role::Hazard, spike, corner),
                    found => return Err(TerrainError::UnknownTile { row, column, found }),
                };
            }
        }
        builder.build()
    }
}
