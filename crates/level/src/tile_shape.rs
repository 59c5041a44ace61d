//! Where a tile is drawn, and which of its pixels take its role.

use crate::infer::{self, Hint};
use crate::map::{Cell, Label, ObjectPicture, Tile};
use crate::meaning::Meaning;
use crate::scenery::tile_sprite::stretch;
use crate::settings::Settings;
use crate::shape::{Corner, Figure, Shape};
use pixelpond_geom::{Flip, Point, Rect, Size};
use pixelpond_physics::Role;
use pixelpond_render::Image;

/// What a tile covers, from its top left and before it is flipped.
pub(crate) enum Cover<'a> {
    Whole,
    Figures(Vec<(Meaning, Figure)>),
    /// The opaque pixels of this picture.
    Pixels(&'a Image),
}

/// Whether a label, or the rule for it, asks for the shape of the opaque pixels.
pub(crate) fn asks_for_pixels(label: &Label, settings: &Settings) -> bool {
    let by_rule = [&label.name, &label.class].into_iter().filter_map(|name| settings.rule(name));
    let by_rule = by_rule.chain(settings.rule_for_tile(label));
    let by_property =
        label.properties.text("shape").is_some_and(|s| s.eq_ignore_ascii_case("pixels"));
    by_property || by_rule.into_iter().any(|rule| rule.from_pixels)
}

pub(crate) fn cover<'a>(
    tile: &'a Tile,
    meaning: Meaning,
    by_pixels: bool,
    settings: &Settings,
) -> Cover<'a> {
    let art = tile.art();
    if let Some(art) = art.filter(|_| by_pixels || asks_for_pixels(&tile.label, settings)) {
        return Cover::Pixels(art);
    }
    // Each exposed top of a ladder can be stood on, so its rungs must not be its shape.
    if meaning == Meaning::Terrain(Role::Ladder) {
        return Cover::Whole;
    }
    let shapes = tile.shapes.iter().filter(|(_, shape)| !shape.is_point());
    let figures = shapes.map(|(label, shape)| {
        let own = match infer::mark(label, settings).map(|mark| mark.hint) {
            Some(Hint::Is(own @ Meaning::Terrain(_))) => Some(own),
            Some(Hint::Platform) if meaning.is_solid() => Some(Meaning::Terrain(Role::OneWay)),
            Some(Hint::Collision) if tile.shapes.len() > 1 => Some(Meaning::Terrain(Role::Solid)),
            _ => None,
        };
        (own.filter(|_| tile.shapes.len() > 1).unwrap_or(meaning), shape.figure())
    });
    let figures: Vec<_> = figures.collect();
    match art {
        _ if !figures.is_empty() => Cover::Figures(figures),
        Some(art) if meaning == Meaning::Terrain(Role::Hazard) && !art.to_mask().is_empty() => {
            Cover::Pixels(art)
        }
        Some(art) if meaning.is_solid() && infer::is_slope(&tile.label) => {
            slope(art).map_or(Cover::Whole, |figure| Cover::Figures(vec![(meaning, figure)]))
        }
        _ => Cover::Whole,
    }
}

/// The straight slope that the art shows, so that blades of grass do not trip the hero. Its ends
/// are snapped to halves of the tile if they are near one, and so meet their neighbours.
pub(crate) fn slope(art: &Image) -> Option<Figure> {
    let (mask, Size { w, h }) = (art.to_mask(), art.size());
    let filled = |y| (0..w).filter(|&x| mask.get(x, y)).count();
    let hangs = filled(0) > filled(h - 1);
    let depth = |x| {
        let depth = f64::from((0..h).filter(|&y| mask.get(x, y)).count() as i32) / f64::from(h);
        let half = (depth * 2.0).round() / 2.0;
        if (half - depth).abs() <= 0.2 { half } else { depth }
    };
    let (left, right, [w, h]) = (depth(0), depth(w - 1), [w, h].map(f64::from));
    let y = |depth: f64| if hangs { depth * h } else { h - depth * h };
    let corners = [[0.0, y(0.0)], [0.0, y(left)], [w, y(right)], [w, y(0.0)]];
    (left + right > 0.0).then(|| Shape::polygon(corners).figure())
}

/// Where a place in a tile of `size` goes when the tile is flipped.
pub(crate) fn flipped([x, y]: Corner, flip: Flip, size: Size) -> Corner {
    let ([x, y], Size { w, h }) = (if flip.diagonal { [y, x] } else { [x, y] }, flip.size(size));
    [
        if flip.horizontal { f64::from(w) - x } else { x },
        if flip.vertical { f64::from(h) - y } else { y },
    ]
}

/// The rectangle of a tile in a grid, from the top left of its cell: it stands on the cell's
/// bottom left corner.
pub(crate) fn in_cell(tile: &Tile, cell: Cell, cell_size: Size) -> Rect {
    let size = cell.flip().size(tile.size);
    Rect::at(tile.offset + Point::new(0, cell_size.h - size.h), size)
}

/// Takes a figure from a tile's own pixels to those of the object that shows the tile.
pub(crate) fn on_object(figure: Figure, tile: &Tile, picture: &ObjectPicture) -> Figure {
    let (frame, flip, scale) = (&picture.frame, picture.cell.flip(), stretch(tile, picture));
    figure.map(|corner| {
        let corner = flipped(corner, flip, tile.size);
        frame.place([0, 1].map(|axis| frame.corner[axis] + corner[axis] * scale[axis]))
    })
}
