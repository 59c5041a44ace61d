//! Gives the shape of a slope to a box that is called one, and to a tile that is drawn as one.

use super::Review;
use super::parts::Id;
use crate::infer;
use crate::map::{Content, Label, LayerKind};
use crate::shape::{Figure, Shape, rasterize};
use crate::tile_shape;
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_render::Image;

/// Art may differ from its straight slope in one part in so many of the tile.
const ROUGHNESS: u64 = 8;

impl Review<'_> {
    pub(super) fn shape_slopes(&mut self) {
        let solids: Vec<_> = self.parts().filter(|&id| self.is_solid(id)).collect();
        let solid = self.solid_plane();
        for id in solids {
            if self.census(id.layer).kind == LayerKind::Tiles {
                self.slope_tile(id);
            } else if let Some(rect) = self.sloped_box(id) {
                let is_backed = |x| {
                    let cell = self.sketch.index(Point::new(x, rect.center().y));
                    cell.is_some_and(|cell| solid[cell as usize])
                };
                let half = self.map.tile_size.w / 2;
                let sides = [rect.x - half - 1, rect.right() + half].map(is_backed);
                let (rises_right, evidence) = match (self.drawn_rise(rect), sides) {
                    (Some(rises_right), _) => {
                        (rises_right, "it is called one, and lies over a slope's art")
                    }
                    (None, [left, right]) if left != right => {
                        (right, "it is called one, and has ground on one side")
                    }
                    _ => continue,
                };
                self.note(self.subject(id), "a slope", evidence);
                if let Some(object) = self.object_mut(id) {
                    let own = object.shape.figure().bounds();
                    let top = if rises_right { own.right() } else { own.x };
                    let corners =
                        [[own.x, own.bottom()], [top, own.y], [own.right(), own.bottom()]];
                    object.shape = Shape::polygon(corners.map(|corner| corner.map(f64::from)));
                }
            }
        }
    }

    fn sloped_box(&self, id: Id) -> Option<Rect> {
        let object =
            self.object(id).filter(|it| it.picture.is_none() && infer::is_slope(&it.label))?;
        let figure = object.shape.figure();
        self.rect(id).filter(|_| figure.is_box() && !figure.is_line)
    }

    /// Whether the sloping tile under the middle of `rect` rises to the right.
    fn drawn_rise(&self, rect: Rect) -> Option<bool> {
        let parts = self.map.layers.iter().filter(|it| !it.has_parallax()).flat_map(|it| &it.parts);
        parts.rev().find_map(|part| {
            let Content::Grid(grid) = &part.content else { return None };
            let cell = grid.at(rect.center() - part.style.offset)?;
            let figure = floor_slope(self.map.tiles[cell.tile()?].art()?)?;
            Some((figure.corners[2][1] < figure.corners[1][1]) != cell.flip().horizontal)
        })
    }

    fn slope_tile(&mut self, id: Id) {
        let Some(index) = self.tile_index(id) else { return };
        let tile = &self.map.tiles[index];
        let layer = &self.map.layers[id.layer];
        let has_shape = !tile.shapes.is_empty()
            || infer::is_slope(&tile.label)
            || [&tile.label, &layer.label]
                .iter()
                .any(|it| tile_shape::asks_for_pixels(it, self.settings));
        if let Some(figure) = tile.art().filter(|_| !has_shape).and_then(floor_slope) {
            self.map.tiles[index].shapes.push((Label::default(), figure.into()));
            let subject = format!("the slanting tiles of {}", self.layer_subject(id.layer));
            self.note(subject, "slopes", "they are drawn so");
        }
    }
}

/// The straight slope that a picture shows, if it shows a floor that rises.
fn floor_slope(art: &Image) -> Option<Figure> {
    let Size { w, h } = art.size();
    let is_clear = |x| art.get(x, 0).a == 0;
    let figure = (is_clear(w / 8) || is_clear(w - 1 - w / 8)).then(|| tile_shape::slope(art))??;
    let [floor, left, right] = [0, 1, 2].map(|corner| figure.corners[corner][1]);
    if floor == 0.0 || (left - right).abs() * 3.0 < f64::from(h) {
        return None;
    }
    let (drawn, straight) =
        (art.to_mask(), rasterize(std::slice::from_ref(&figure), art.size().into()));
    let pixels = (0..h).flat_map(|y| (0..w).map(move |x| (x, y)));
    let differing = pixels.filter(|&(x, y)| drawn.get(x, y) != straight.get(x, y)).count() as u64;
    (differing * ROUGHNESS <= art.size().area()).then_some(figure)
}
