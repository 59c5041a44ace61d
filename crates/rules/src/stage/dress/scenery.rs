//! Grass, roots, reeds and a few trees, where the ground has room for them.

use std::collections::HashSet;

use pixelpond_geom::{Flip, Point, Rect};
use pixelpond_level::Level;
use pixelpond_physics::Role;
use pixelpond_render::{Layer, Sprite};

use super::shapes::{EMPTY, FULL};
use super::{Site, scatter};
use crate::stage::atlas::{Art, stretched};

/// At most one tree grows in this many columns.
const TREE_SPACING: i32 = 13;

pub(super) fn layer(site: &Site<'_>, level: &Level) -> Layer {
    let rects = level.objects().iter().filter(|it| it.kind().is_some()).map(|it| it.rect);
    let taken = rects.flat_map(|rect| cells_under(site, rect)).collect();
    let gardener = Gardener { site, taken, art: Art::for_tile(site.terrain.cell_size().h) };
    let floors = level.floors().flat_map(|(_, pixels)| pixels.shapes(Role::Solid, pixels.bounds()));
    let smooth: HashSet<_> = site.polished().chain(floors.map(|shape| shape.cell)).collect();
    let stone = |cell: &Point| {
        site.solid.number(*cell) == FULL
            && !gardener.has(Role::Diggable, *cell)
            && !smooth.contains(cell)
    };
    let mut cells: Vec<_> =
        site.cells(Role::Solid).filter(|cell| gardener.is_bare(*cell)).filter(stone).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    let large = cells.iter().filter_map(|&cell| gardener.large(cell));
    let small = cells.iter().flat_map(|&cell| [gardener.grass(cell), gardener.roots(cell)]);
    Layer::sprites(large.chain(small.flatten()))
}

/// The cells that `rect` touches, but no more than a tree could.
fn cells_under(site: &Site<'_>, rect: Rect) -> impl Iterator<Item = Point> {
    let size = site.terrain.cell_size();
    let span = |from: i32, to: i32, side: i32| {
        (from.div_euclid(side)..=(to - 1).div_euclid(side)).take(16)
    };
    let rows = span(rect.y, rect.bottom(), size.h);
    rows.flat_map(move |y| span(rect.x, rect.right(), size.w).map(move |x| Point::new(x, y)))
}

struct Gardener<'a> {
    site: &'a Site<'a>,
    /// The cells that the level's pieces stand in.
    taken: HashSet<Point>,
    art: Art,
}

impl Gardener<'_> {
    fn rect(&self, cell: Point) -> Rect {
        self.site.rect(cell)
    }

    fn has(&self, role: Role, cell: Point) -> bool {
        self.site.terrain.touches(role, self.rect(cell))
    }

    fn is_bare(&self, cell: Point) -> bool {
        [-1, 1].into_iter().any(|y| self.site.solid.number(cell + Point::new(0, y)) == EMPTY)
    }

    /// Whether `rect` is in the level and holds nothing that a plant could hide or be taken for.
    fn is_clear(&self, rect: Rect) -> bool {
        rect.overlaps(self.site.bounds)
            && Role::ALL.iter().all(|&role| !self.site.terrain.touches(role, rect))
    }

    /// One of the pictures of `kind`, standing on `ground`.
    fn plant(&self, kind: &str, ground: Point) -> Option<Sprite> {
        let images = self.art.find("scenery", kind)?.images();
        let choice = scatter(ground + Point::new(7, 3), images.len());
        let image = images.into_iter().nth(choice)?;
        let feet = self.rect(ground - Point::new(0, 1)).bottom_center();
        let mut sprite = stretched(image, Rect::standing_on(feet, self.art.size_of(image)));
        sprite.flip(Flip { horizontal: scatter(ground + Point::new(3, 9), 2) == 0, ..Flip::NONE });
        Some(sprite)
    }

    fn grass(&self, cell: Point) -> Option<Sprite> {
        let grows = scatter(cell + Point::new(1, 5), 4) > 0;
        let room = grows && self.is_clear(self.rect(cell - Point::new(0, 1)));
        room.then(|| self.plant("grass", cell))?
    }

    fn roots(&self, cell: Point) -> Option<Sprite> {
        let grows = scatter(cell + Point::new(5, 1), 2) > 0;
        let room = grows && self.is_clear(self.rect(cell + Point::new(0, 1)));
        let mut roots = room.then(|| self.plant("roots", cell + Point::new(0, 2)))??;
        roots.position.y = self.rect(cell).bottom();
        Some(roots)
    }

    fn large(&self, cell: Point) -> Option<Sprite> {
        let beside = [-1, 1].map(|x| cell + Point::new(x, 0));
        let level = beside.iter().all(|&side| self.site.solid.number(side) == FULL);
        let stretch = Point::new(cell.x.div_euclid(TREE_SPACING), cell.y);
        let kind = match scatter(stretch, 6) as i32 {
            _ if beside.iter().any(|&side| self.has(Role::Water, side)) => "reeds",
            _ if !level => return None,
            spot if cell.x.rem_euclid(TREE_SPACING) == spot + 2 => {
                ["willow", "pine"][scatter(cell, 2)]
            }
            _ if scatter(cell + Point::new(9, 9), 9) == 0 => "bush",
            _ => return None,
        };
        let is_free = |rect| !cells_under(self.site, rect).any(|cell| self.taken.contains(&cell));
        self.plant(kind, cell)
            .filter(|plant| self.is_clear(plant.bounds()) && is_free(plant.bounds()))
    }
}
