//! Dresses a level that has no art of its own in the game's style, from its terrain alone.

mod cave;
mod floors;
mod paint;
mod scenery;
mod shapes;
mod unseen;

use std::collections::HashMap;

use pixelpond_geom::{Fixed, Flip, Point, Rect, Size};
use pixelpond_level::Level;
use pixelpond_physics::{CellShape, Role, Terrain};
use pixelpond_render::{Cell, Color, Layer, Reflector, Scene, Side, Tile, TileLayer, TileSet};

use self::paint::{Painter, Patch, Shape};
use self::shapes::Shapes;
pub(super) use self::unseen::mark_unseen;
use crate::palette::{CLAY, GOLD, INK, PEACH, PLUM, RED, UMBER, WINE};

/// Behind the hero, with room between for a game's own things.
const Z: i32 = Level::HERO_Z - 100;

/// Larger cells would take too much memory to paint, and are shown in flat colours.
const LARGEST_CELL: u64 = 512 * 512;

/// Adds the layers that show the level's terrain, all behind the hero.
pub(super) fn dress(scene: &mut Scene, level: &Level) {
    if level.terrain().cell_size().area() > LARGEST_CELL {
        return scene.layers_mut().extend_from_slice(level.editor_scene().layers());
    }
    let (site, view) = (Site::new(level), level.view_size());
    let seen_below = if level.has_free_camera() { view.h } else { view.h - site.bounds.h };
    let mut pond_bed = site.tiles(Role::Water, |patch, at| patch.pond_bed(at));
    pond_bed.reflects = false;
    let mut behind_earth = site.tiles(Role::Diggable, |_, _| UMBER);
    behind_earth.opacity = Fixed::ratio(4, 5);
    let behind = [pond_bed, scenery::layer(&site, level), behind_earth, site.apron(seen_below)];
    let hazards = site.hazards();
    let fittings = [
        site.tiles(Role::Ladder, |patch, at| patch.ladder(at)),
        site.tiles(Role::OneWay, |patch, at| patch.ledge(at)),
        hazards.clone(),
    ];
    let ground = site.ground().into_iter().chain(floors::layers(&site, level)).map(|mut layer| {
        layer.diggable = true;
        layer
    });

    scene.background = PLUM;
    let behind =
        cave::back_wall(level).into_iter().chain(behind).chain(site.frames()).map(|mut layer| {
            layer.exported = false;
            layer
        });
    for mut layer in behind.chain(fittings).chain(ground).chain(site.walls(view)) {
        layer.z = Z;
        scene.add_layer(layer);
    }
    for index in 0..scene.reflectors().len() {
        let pool = &mut scene.reflectors_mut()[index];
        suit_the_sky(pool);
        let mut hazards_in_pool = site.terrain.shapes(Role::Hazard, pool.rect);
        if pool.waves && hazards_in_pool.any(|hazard| site.is_deadly_water(&hazard)) {
            (pool.shallow, pool.deep, pool.line) =
                (RED.with_alpha(200), WINE.with_alpha(240), GOLD);
            (pool.tint, pool.strength) = (PEACH, Fixed::ratio(2, 5));
        }
        // A reflection must not hide what kills.
        if pool.waves && site.terrain.touches(Role::Hazard, pool.rect) {
            let mut sunken = hazards.clone();
            (sunken.z, sunken.clip) = (pool.z.saturating_add(1), Some(pool.rect));
            (sunken.opacity, sunken.reflects, sunken.exported) = (Fixed::HALF, false, false);
            scene.add_layer(sunken);
        }
    }
}

/// Adjusts a reflector to the bright evening sky, unless the level has styled it.
fn suit_the_sky(reflector: &mut Reflector) {
    let is_like = |usual: Reflector| {
        (usual.tint, usual.strength, usual.waves)
            == (reflector.tint, reflector.strength, reflector.waves)
    };
    if is_like(Reflector::water(reflector.rect)) {
        // The usual tint would turn the sun grey.
        (reflector.tint, reflector.strength) = (Color::hex(0xf8ecf8), Fixed::ratio(21, 25));
    } else if is_like(Reflector::floor(reflector.rect)) {
        // Any brighter, and it would be taken for water.
        reflector.strength = Fixed::ratio(3, 10);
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
    may_have_deadly_water: bool,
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
        let (reflectors, may_have_deadly_water) =
            (level.scene().reflectors(), level.settings().format() >= 2);
        Self { terrain, bounds, extent, solid, reflectors, may_have_deadly_water }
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

    fn is_deadly_water(&self, hazard: &CellShape<'_>) -> bool {
        let is_same = |water: CellShape<'_>| water.mask == hazard.mask;
        self.may_have_deadly_water && self.terrain.shapes(Role::Water, hazard.rect).any(is_same)
    }

    /// Spikes and the like. Water that kills is shown by its colour instead.
    fn hazards(&self) -> Layer {
        let shapes = Shapes::new(self.terrain, Role::Hazard, self.extent);
        let all = self.terrain.shapes(Role::Hazard, self.terrain.bounds());
        let cells = all.filter(|hazard| !self.is_deadly_water(hazard)).map(|hazard| hazard.cell);
        self.painted(cells, &shapes, None, |patch, at| patch.hazard(at))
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

    /// The bottom row, carried on down for `spare` pixels so that the level does not float.
    fn apron(&self, spare: i32) -> Layer {
        let rows = (spare.max(0) as u32).div_ceil(self.terrain.cell_size().h as u32) as i32;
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
        self.tiled(cells, shapes, only, |patch, outline| {
            patch.image(outline, painter).map(Tile::new)
        })
    }

    /// As [`painted`](Self::painted), with any tile for each patch and the outline to keep within.
    fn tiled(
        &self,
        cells: impl Iterator<Item = Point>,
        shapes: &Shapes<'_>,
        only: Option<&Shapes<'_>>,
        tile_of: impl Fn(&Patch<'_>, Shape<'_>) -> Option<Tile>,
    ) -> Layer {
        let size = self.terrain.cell_size();
        let (mut set, mut known, mut placed) = (TileSet::new(), HashMap::new(), Vec::new());
        // Most cells are like the one before, which saves looking them up.
        let mut latest = [None; 2];
        for cell in cells {
            let outline = only.map_or(shapes::FULL, |only| only.number(cell));
            let (around, pattern) = (shapes.around(cell), scatter(cell, 2));
            let key = (around, outline, pattern);
            let paint = || {
                let patch = Patch::new(around.map(|number| shapes.shape(number)), size, pattern);
                let tile = tile_of(&patch, only.unwrap_or(shapes).shape(outline));
                tile.map_or(Cell::EMPTY, |tile| Cell::new(set.push(tile), Flip::NONE))
            };
            let tile = match latest[pattern] {
                Some((same, tile)) if same == key => tile,
                _ => *known.entry(key).or_insert_with(paint),
            };
            latest[pattern] = Some((key, tile));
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
