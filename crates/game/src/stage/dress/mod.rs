//! Dresses a level that has no art of its own in the game's style, from its terrain alone.

mod paint;
mod scenery;
mod shapes;

use std::collections::HashMap;

use pixelpond_geom::{Fixed, Flip, Point, Rect, Size};
use pixelpond_level::Level;
use pixelpond_physics::{Role, Terrain};
use pixelpond_render::{
    Cell, Color, Image, Layer, Reflector, Scene, Side, Tile, TileLayer, TileSet,
};

use self::paint::Patch;
use self::shapes::Shapes;
use super::palette::{CLAY, GOLD, INK, UMBER};

/// Behind the hero, with room between for a game's own things.
const Z: i32 = Level::HERO_Z - 100;

type Painter = fn(&Patch<'_>, Point) -> Color;

/// Adds the layers that show the level's terrain, all behind the hero.
pub(super) fn dress(scene: &mut Scene, level: &Level) {
    let (site, view) = (Site::new(level), level.view_size());
    let mut behind_earth = site.tiles(Role::Diggable, |_, _| UMBER);
    behind_earth.opacity = Fixed::ratio(4, 5);
    let behind = [scenery::layer(&site), behind_earth, site.apron(view)].into_iter();
    let behind = behind.chain(site.frames()).map(|mut layer| {
        layer.exported = false;
        layer
    });
    let fittings = [
        site.tiles(Role::Ladder, |patch, at| patch.ladder(at)),
        site.tiles(Role::OneWay, |patch, at| patch.ledge(at)),
        site.tiles(Role::Hazard, |patch, at| patch.hazard(at)),
    ];
    let ground = site.ground().map(|mut layer| {
        layer.diggable = true;
        layer
    });

    scene.background = super::backdrop::zenith();
    for mut layer in behind.chain(fittings).chain(ground).chain(site.walls(view)) {
        layer.z = Z;
        scene.add_layer(layer);
    }
}

fn filled(rect: Rect, color: Color) -> Layer {
    let mut layer = Layer::fill(color);
    layer.clip = Some(rect);
    layer
}

/// The terrain being dressed.
struct Site<'a> {
    terrain: &'a Terrain,
    bounds: Rect,
    /// `bounds` in cells.
    extent: Rect,
    solid: Shapes<'a>,
    reflectors: &'a [Reflector],
}

impl<'a> Site<'a> {
    fn new(level: &'a Level) -> Self {
        let (terrain, bounds) = (level.terrain(), level.world_bounds());
        let Size { w, h } = terrain.cell_size();
        let (right, bottom) =
            ((bounds.right() - 1).div_euclid(w), (bounds.bottom() - 1).div_euclid(h));
        let extent =
            Rect::from_edges(bounds.x.div_euclid(w), bounds.y.div_euclid(h), right + 1, bottom + 1);
        let solid = Shapes::new(terrain, Role::Solid, extent);
        Self { terrain, bounds, extent, solid, reflectors: level.scene().reflectors() }
    }

    fn rect(&self, cell: Point) -> Rect {
        let size = self.terrain.cell_size();
        Rect::at(Point::new(cell.x * size.w, cell.y * size.h), size)
    }

    /// The solid cells under a polished floor's reflector.
    fn polished(&self) -> impl Iterator<Item = Point> {
        let floors = self.reflectors.iter().filter(|it| it.side() == Side::Top && !it.waves);
        floors.flat_map(|floor| self.terrain.shapes(Role::Solid, floor.rect)).map(|it| it.cell)
    }

    /// A rim for each upright mirror.
    fn frames(&self) -> impl Iterator<Item = Layer> {
        let rim = (self.terrain.cell_size().h / 16).max(1);
        let mirrors = self.reflectors.iter().filter(|it| it.side() != Side::Top);
        mirrors.flat_map(move |glass| {
            [(2 * rim, CLAY), (rim, GOLD)]
                .map(|(by, color)| filled(glass.rect.grown(by, by), color))
        })
    }

    fn cells(&self, role: Role) -> impl Iterator<Item = Point> {
        self.terrain.shapes(role, self.terrain.bounds()).map(|shape| shape.cell)
    }

    fn tiles(&self, role: Role, painter: Painter) -> Layer {
        let shapes = Shapes::new(self.terrain, role, self.extent);
        self.painted(self.cells(role), &shapes, None, painter)
    }

    /// Stone, and over it polished floors and the earth that can be dug.
    fn ground(&self) -> [Layer; 3] {
        let earth = Shapes::new(self.terrain, Role::Diggable, self.extent);
        [
            self.painted(self.cells(Role::Solid), &self.solid, None, |patch, at| patch.ground(at)),
            self.painted(self.polished(), &self.solid, None, |patch, at| patch.polished(at)),
            self.painted(self.cells(Role::Diggable), &self.solid, Some(&earth), |patch, at| {
                patch.earth(at)
            }),
        ]
    }

    /// The bottom row of a level lower than the view, carried on down so that it does not float.
    fn apron(&self, view: Size) -> Layer {
        let spare = view.h.saturating_sub(self.bounds.h).max(0);
        let rows = (spare as u32).div_ceil(self.terrain.cell_size().h as u32) as i32;
        let bottom = self.extent.bottom();
        let cells = self
            .cells(Role::Solid)
            .filter(|cell| cell.y == bottom - 1 && self.solid.number(*cell) == shapes::FULL)
            .flat_map(|cell| (0..rows).map(move |row| Point::new(cell.x, bottom + row)));
        self.painted(cells, &self.solid, None, |patch, at| patch.ground(at))
    }

    /// The walls at the sides of a level narrower than the view.
    fn walls(&self, view: Size) -> impl Iterator<Item = Layer> {
        let tall = self.bounds.grown(0, view.h);
        let walls = self.terrain.side_walls().filter(|_| self.bounds.w < view.w);
        let lefts = walls.into_iter().flat_map(move |(left, right)| [left - view.w, right]);
        lefts.map(move |left| filled(Rect::new(left, tall.y, view.w, tall.h), INK))
    }

    /// Paints each of `cells` by its neighbours in `shapes`, where `only` has pixels too.
    fn painted(
        &self,
        cells: impl Iterator<Item = Point>,
        shapes: &Shapes<'_>,
        only: Option<&Shapes<'_>>,
        painter: Painter,
    ) -> Layer {
        let size = self.terrain.cell_size();
        let (mut set, mut known, mut placed) = (TileSet::new(), HashMap::new(), Vec::new());
        for cell in cells {
            let outline = only.map_or(shapes::FULL, |only| only.number(cell));
            let (around, pattern) = (shapes.around(cell), scatter(cell, 2));
            let tile = *known.entry((around, outline, pattern)).or_insert_with(|| {
                let patch = Patch { shapes: around.map(|n| shapes.shape(n)), cell: size, pattern };
                let limit = Patch { shapes: [only.unwrap_or(shapes).shape(outline); 9], ..patch };
                let image = Image::from_fn(size.w as u32, size.h as u32, |x, y| {
                    let at = Point::new(x, y);
                    if patch.has(at) && limit.has(at) { painter(&patch, at) } else { Color::CLEAR }
                });
                image.map_or(Cell::EMPTY, |image| Cell::new(set.push(Tile::new(image)), Flip::NONE))
            });
            placed.push((cell, tile));
        }
        let mut tiles = TileLayer::new(set, size);
        for (cell, tile) in placed {
            tiles.set(cell.x, cell.y, tile);
        }
        Layer::tiles(tiles)
    }
}

/// A number below `count` that looks random, but depends on the place alone.
fn scatter(cell: Point, count: usize) -> usize {
    let mut rng =
        pixelpond_geom::Rng::new(u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32));
    (rng.next_u64() % count as u64) as usize
}
