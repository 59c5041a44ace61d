//! Merges every layer's tiles, objects and pictures into the terrain.

use super::Job;
use super::floors::{Builders, Ground, TERRAIN, is_ground};
use crate::error::{Result, quoted};
use crate::files::Files;
use crate::infer::LayerPlan;
use crate::level::Edges;
use crate::limits;
use crate::map::{Cell, Content, Grid, Layer, Object, Part};
use crate::meaning::Meaning;
use crate::scenery::pools::{Surface, Surfaces};
use crate::scenery::tile_sprite;
use crate::shape::{Figure, Shape, rasterize};
use crate::tile_shape::{self, Cover};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_mask::{Mask, Placed};
use pixelpond_physics::{Floor, Role, ShapeId, Terrain, TerrainBuilder};

/// Shapes are cut off this many tiles outside the level, where nothing can reach them.
const MARGIN_TILES: i32 = 256;
/// Tiny cells would make memory follow the area in pixels.
const SMALLEST_CELL: i32 = 4;

/// The error is the limit that was passed.
type Painted<T = ()> = std::result::Result<T, &'static str>;

/// Where each special floor lies.
type FloorPlanes = Vec<(Floor, Terrain)>;

pub(super) fn build(
    job: Job,
    edges: Edges,
    files: &mut Files,
) -> Result<(Terrain, Surfaces, FloorPlanes)> {
    let Size { w, h } = job.map.tile_size;
    let fit = |side: i32| if side < SMALLEST_CELL { side * 8 } else { side.min(512) };
    let (cell, world) = (Size::new(fit(w), fit(h)), job.map.world());
    let mut painter = Painter {
        job,
        files,
        builders: Builders::new(cell, h, job.settings.format() >= 2),
        cell,
        reach: world.grown(MARGIN_TILES * w, MARGIN_TILES * h),
        cells_left: limits::CELLS * 2,
        stamps: vec![None; job.map.tiles.len() * 8],
        surfaces: Vec::new(),
    };
    for (layer, plan) in job.map.layers.iter().zip(job.plans) {
        let place = || format!("layer {}", quoted(&layer.label.name));
        painter.layer(layer, plan).map_err(|cause| job.error(cause).within(place()))?;
    }
    let Painter { mut builders, surfaces: marked, .. } = painter;
    if edges.side_walls {
        builders.all[TERRAIN].side_walls(world.x, world.right());
        wall_in_rooms(job, &mut builders.all[TERRAIN]);
    }
    let (terrain, shine, floors) = builders.build().map_err(|e| job.error(e.to_string()))?;
    Ok((terrain, Surfaces { shine, marked }, floors))
}

/// Closes the sides of joined rooms wherever no other room lies beyond them.
fn wall_in_rooms(job: Job, terrain: &mut TerrainBuilder) {
    let (world, rooms) = (job.map.world(), job.map.rooms.iter().map(|room| room.bounds));
    for room in rooms.clone() {
        for x in
            [room.x - 1, room.right()].into_iter().filter(|x| (world.x..world.right()).contains(x))
        {
            let side = Rect::new(x, room.y, 1, room.h);
            let mut openings: Vec<_> =
                rooms.clone().filter_map(|other| other.intersection(side)).collect();
            openings.sort_by_key(|opening| opening.y);
            let mut top = room.y;
            for opening in openings.into_iter().chain([Rect::new(x, room.bottom(), 1, 0)]) {
                terrain.fill_rect(Role::Solid, Rect::new(x, top, 1, opening.y - top));
                top = top.max(opening.bottom());
            }
        }
    }
}

/// One flipped tile's share of one plane, from the tile's top left.
#[derive(Clone)]
struct Stamp {
    builder: usize,
    role: Role,
    rect: Rect,
    /// None for all of `rect`.
    shape: Option<ShapeId>,
}

struct Painter<'a, 'b> {
    job: Job<'a>,
    files: &'a mut Files<'b>,
    builders: Builders,
    cell: Size,
    reach: Rect,
    /// A few bytes can ask for a huge shape many times over.
    cells_left: u64,
    /// By tile and flips, for the layer in hand.
    stamps: Vec<Option<Vec<Stamp>>>,
    surfaces: Vec<Surface>,
}

impl Painter<'_, '_> {
    fn layer(&mut self, layer: &Layer, plan: &LayerPlan) -> Painted {
        if !plan.info.roles.iter().copied().any(is_ground) {
            return Ok(());
        }
        let labels = layer.groups.iter().map(|group| &**group).chain([&layer.label]);
        let by_pixels =
            labels.into_iter().any(|l| tile_shape::asks_for_pixels(l, self.job.settings));
        let mut marks = (0..).map(|index| plan.objects.get(&index));
        let (tiles, of_layer) = (&self.job.map.tiles, &plan.info.properties);
        for Part { style, content } in &layer.parts {
            match content {
                Content::Grid(grid) => self.grid(grid, style.offset, plan, by_pixels)?,
                Content::Placed(tiles) => {
                    for tile in tiles {
                        self.tile(tile.cell, style.offset + tile.top_left, plan, by_pixels)?;
                    }
                }
                Content::Objects(objects) => {
                    for (object, mark) in objects.iter().zip(&mut marks) {
                        let tile = object.picture.as_ref().and_then(|picture| picture.cell.tile());
                        let own = [Some(&object.label), tile.map(|tile| &tiles[tile].label)];
                        let own = own.map(|label| label.map(|label| &label.properties));
                        let Some(ground) = Ground::new(mark, own, of_layer) else { continue };
                        self.object(object, style.offset, ground, by_pixels)?;
                        let rect = object.shape.figure().moved(style.offset).bounds();
                        let properties = object.label.properties.over(&plan.info.properties);
                        self.surfaces.extend(Surface::new(ground.meaning, rect, properties, false));
                    }
                }
                Content::Image { image, .. } => {
                    if let Some(ground) = Ground::new(marks.next().flatten(), [None; 2], of_layer) {
                        self.mask(ground, image.to_mask().at_point(style.offset))?;
                    }
                }
                Content::Fill(_) => {}
            }
        }
        for &tile in plan.tiles.keys() {
            self.stamps[tile * 8..][..8].fill(None);
        }
        let has_art = |tile: &usize| plan.info.visible && self.job.map.tiles[*tile].art().is_some();
        for &meaning in &plan.info.roles {
            let mut tiles =
                plan.tiles.iter().filter(|(_, mark)| mark.hint.meaning() == Some(meaning));
            if let Some((tile, _)) = tiles.next() {
                let properties = plan.info.properties.clone();
                self.surfaces.extend(Surface::new(meaning, self.reach, properties, has_art(tile)));
            }
        }
        Ok(())
    }

    fn grid(&mut self, grid: &Grid, offset: Point, plan: &LayerPlan, by_pixels: bool) -> Painted {
        let mut result = Ok(());
        grid.each(|at, cell| {
            let Some(tile) = cell.tile().filter(|_| result.is_ok()) else { return };
            let place = tile_shape::in_cell(&self.job.map.tiles[tile], cell, grid.cell_size);
            let top_left = offset + grid.cell_rect(at).position() + place.position();
            result = self.tile(cell, top_left, plan, by_pixels);
        });
        result
    }

    fn tile(&mut self, cell: Cell, top_left: Point, plan: &LayerPlan, by_pixels: bool) -> Painted {
        let Some(tile) = cell.tile() else { return Ok(()) };
        let slot = tile * 8 + (cell.0 >> 29) as usize;
        if self.stamps[slot].is_none() {
            let Some(mark) = plan.tiles.get(&tile) else { return Ok(()) };
            let own = [None, Some(&self.job.map.tiles[tile].label.properties)];
            let ground = Ground::new(Some(mark), own, &plan.info.properties);
            let stamps = ground.map(|ground| self.prepare(tile, cell, ground, by_pixels));
            self.stamps[slot] = Some(stamps.transpose()?.unwrap_or_default());
        }
        for stamp in self.stamps[slot].iter().flatten() {
            let (builder, rect) =
                (&mut self.builders.all[stamp.builder], stamp.rect.moved(top_left));
            if rect.w > self.cell.w || rect.h > self.cell.h {
                spend_cells(&mut self.cells_left, rect, self.cell)?;
            }
            match stamp.shape {
                Some(shape) => builder.place(stamp.role, shape, rect.position()),
                None => builder.fill_rect(stamp.role, rect),
            };
        }
        Ok(())
    }

    fn prepare(
        &mut self,
        tile: usize,
        cell: Cell,
        mut ground: Ground,
        by_pixels: bool,
    ) -> Painted<Vec<Stamp>> {
        let (tile, flip) = (&self.job.map.tiles[tile], cell.flip());
        ground.is_flipped = flip.horizontal;
        let meaning = ground.meaning;
        let whole = Rect::from(flip.size(tile.size));
        let mut pieces: Vec<(Meaning, Rect, Option<Mask>)> = Vec::new();
        match tile_shape::cover(tile, meaning, by_pixels, self.job.settings) {
            Cover::Whole => pieces.push((meaning, whole, None)),
            Cover::Pixels(image) => {
                self.files.spend(image.size().area() * 2)?;
                let mask = image.to_mask().flipped(flip);
                pieces.push((meaning, mask.size().into(), Some(mask)));
            }
            Cover::Figures(figures) => {
                for (meaning, figure) in figures {
                    let figure = figure.map(|corner| tile_shape::flipped(corner, flip, tile.size));
                    let near = whole.grown(1024, 1024).intersection(Rect::new(
                        -1024,
                        -1024,
                        1 << 14,
                        1 << 14,
                    ));
                    let Some(rect) = near.and_then(|near| figure.bounds().intersection(near))
                    else {
                        continue;
                    };
                    self.files.spend(figure.cost(rect) * 4)?;
                    pieces.push((
                        meaning,
                        rect,
                        (!figure.is_box()).then(|| rasterize(&[figure], rect)),
                    ));
                }
            }
        }
        let mut stamps = Vec::new();
        for (meaning, rect, mask) in pieces {
            for (builder, role) in self.builders.planes(ground.taken_as(meaning))? {
                let shape = mask.as_ref().map(|mask| self.builders.all[builder].add_shape(mask));
                stamps.push(Stamp { builder, role, rect, shape });
            }
        }
        Ok(stamps)
    }

    fn object(
        &mut self,
        object: &Object,
        offset: Point,
        ground: Ground,
        by_pixels: bool,
    ) -> Painted {
        let picture = object.picture.as_ref();
        let tile =
            picture.and_then(|picture| Some((&self.job.map.tiles[picture.cell.tile()?], picture)));
        let Some((tile, picture)) = tile else {
            return self.figure(ground, object.shape.figure().moved(offset));
        };
        let by_pixels = by_pixels || tile_shape::asks_for_pixels(&object.label, self.job.settings);
        match tile_shape::cover(tile, ground.meaning, by_pixels, self.job.settings) {
            Cover::Whole => self.figure(ground, object.shape.figure().moved(offset)),
            Cover::Figures(figures) => figures.into_iter().try_for_each(|(meaning, figure)| {
                self.figure(
                    ground.taken_as(meaning),
                    tile_shape::on_object(figure, tile, picture).moved(offset),
                )
            }),
            Cover::Pixels(image) => {
                let Some(sprite) = tile_sprite::object_sprite(tile, picture, offset) else {
                    return Ok(());
                };
                self.files.spend(sprite.bounds().size().area().saturating_mul(32))?;
                let shape = image.to_mask().transformed(&sprite.transform);
                self.mask(
                    ground,
                    shape
                        .map_err(|_| limits::TOO_MUCH_DERIVED)?
                        .at(sprite.position.x, sprite.position.y),
                )
            }
        }
    }

    fn mask(&mut self, ground: Ground, shape: Placed) -> Painted {
        spend_cells(&mut self.cells_left, shape.rect(), self.cell)?;
        for (builder, role) in self.builders.planes(ground)? {
            self.builders.all[builder].stamp(role, shape);
        }
        Ok(())
    }

    fn figure(&mut self, ground: Ground, mut figure: Figure) -> Painted {
        // A ladder that is drawn as a line has the width of a tile.
        let bounds = figure.bounds();
        if figure.is_line && ground.meaning == Meaning::Terrain(Role::Ladder) {
            figure = Shape::rectangle(bounds.grown(self.cell.w / 2, 0)).figure();
        }
        let Some(bounds) = figure.bounds().intersection(self.reach) else { return Ok(()) };
        spend_cells(&mut self.cells_left, bounds, self.cell)?;
        if figure.is_box() {
            for (builder, role) in self.builders.planes(ground)? {
                self.builders.all[builder].fill_rect(role, bounds);
            }
            return Ok(());
        }
        self.files.spend(bounds.size().area())?;
        // In upright strips, so that a shape of any width fits a mask and has only its true top.
        let strip = ((1 << 24) / bounds.h).clamp(1, 4096);
        if bounds.h > Mask::MAX_SIDE as i32 {
            return Err(limits::TOO_MUCH_DERIVED);
        }
        for x in (bounds.x..bounds.right()).step_by(strip as usize) {
            let window = Rect::new(x, bounds.y, strip.min(bounds.right() - x), bounds.h);
            self.files.spend(figure.cost(Rect { w: 0, ..window }))?;
            let mask = rasterize(std::slice::from_ref(&figure), window);
            for (builder, role) in self.builders.planes(ground)? {
                self.builders.all[builder].stamp(role, mask.at_point(window.position()));
            }
        }
        Ok(())
    }
}

fn spend_cells(left: &mut u64, rect: Rect, cell: Size) -> Painted {
    let cells = Size::new(rect.w / cell.w + 1, rect.h / cell.h + 1).area();
    *left =
        left.checked_sub(cells).filter(|_| cells <= limits::CELLS).ok_or(limits::TOO_MANY_CELLS)?;
    Ok(())
}
