//! In a level that has art, marks the hazards and ledges that the art does not show.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::{LayerKind, Level, Meaning};
use pixelpond_physics::{CellShape, Role, Terrain};
use pixelpond_render::{Content, Frame, Scene};

use super::paint::Painter;
use super::shapes::Shapes;
use super::{LARGEST_CELL, Site};

/// How many cells away, along each axis, a place is looked for that is drawn alike.
const FARTHEST: i32 = 3;
/// Two places are alike if at most one pixel in this many differs.
const ALIKE: usize = 20;

pub(in crate::stage) fn mark_unseen(scene: &mut Scene, level: &Level) {
    let is_wanted = level.properties().bool("mark_unseen") != Some(false);
    if !is_wanted || level.terrain().cell_size().area() > LARGEST_CELL {
        return;
    }
    let roles: [(Role, Painter); 2] =
        [(Role::OneWay, |patch, at| patch.bar(at)), (Role::Hazard, |patch, at| patch.warning(at))];
    let mut art = Art::of(level);
    for (role, painter) in roles.into_iter().filter(|&(role, _)| may_lack_art(level, role)) {
        let (terrain, bounds) = (level.terrain(), level.world_bounds());
        let mut cells: Vec<_> = terrain
            .shapes(role, bounds)
            .filter(|cell| role != Role::Hazard || !is_pit(terrain, cell, bounds))
            .collect();
        cells.sort_unstable_by_key(|it| (it.cell.y, it.cell.x));
        // A strip of like cells is one thing, whatever scenery crosses it here and there.
        let strips = cells.chunk_by(|a, b| b.cell == a.cell + Point::new(1, 0) && a.mask == b.mask);
        let unseen = strips.filter(|strip| {
            2 * strip.iter().filter(|cell| art.hides(cell, terrain)).count() >= strip.len()
        });
        let unseen: Vec<_> = unseen.flatten().map(|it| it.cell).collect();
        if !unseen.is_empty() {
            let site = Site::new(level);
            let mut layer = site.painted(
                unseen.into_iter(),
                &Shapes::new(terrain, role, site.extent),
                None,
                painter,
            );
            (layer.z, layer.exported) = (Level::HERO_Z - 1, false);
            scene.add_layer(layer);
        }
    }
}

/// Tiles that are shown are their own art.
fn may_lack_art(level: &Level, role: Role) -> bool {
    let mut layers =
        level.layers().iter().filter(|layer| layer.roles.contains(&Meaning::Terrain(role)));
    layers.any(|layer| layer.kind != LayerKind::Tiles || !layer.visible)
}

/// Whether it goes down to the level's bottom or lies under all footing, where a player expects to die.
fn is_pit(terrain: &Terrain, cell: &CellShape<'_>, bounds: Rect) -> bool {
    let under = Rect::from_edges(bounds.x, cell.rect.y, bounds.right(), bounds.bottom());
    let mut below = (cell.rect.bottom()..bounds.bottom()).step_by(cell.rect.h as usize);
    below.all(|y| terrain.touches(Role::Hazard, Rect { y, ..cell.rect }))
        || !(terrain.touches(Role::Solid, under) || terrain.touches(Role::OneWay, under))
}

struct Art {
    scene: Scene,
    here: Frame,
    there: Frame,
}

impl Art {
    fn of(level: &Level) -> Self {
        let mut scene = level.scene().clone();
        scene.reflectors_mut().clear();
        Self { scene, here: Frame::new(0, 0), there: Frame::new(0, 0) }
    }

    /// Whether the cell's shape, and a little around it, looks just as some empty place nearby does.
    fn hides(&mut self, cell: &CellShape<'_>, terrain: &Terrain) -> bool {
        let size = cell.rect.size();
        let shape = cell
            .mask
            .and_then(|mask| mask.bounds())
            .map_or(cell.rect, |it| it.moved(cell.rect.position()));
        let is_empty = |rect| {
            [Role::Solid, Role::OneWay, Role::Hazard]
                .iter()
                .all(|&role| !terrain.touches(role, rect))
        };
        // A shape that is a little larger than its art leaves slivers in the cells around.
        let spare = |side: i32, cell: i32| (cell / 2 - side).max(0) / 2;
        let around = shape.grown(spare(shape.w, size.w), spare(shape.h, size.h));
        self.scene.draw_only(Content::World, around, &mut self.here);
        let steps = || -FARTHEST..=FARTHEST;
        let shifts = steps().flat_map(|y| steps().map(move |x| Point::new(x * size.w, y * size.h)));
        shifts.filter(|&shift| is_empty(shape.moved(shift))).any(|shift| {
            self.scene.draw_only(Content::World, around.moved(shift), &mut self.there);
            let pairs = self.here.pixels().chunks(4).zip(self.there.pixels().chunks(4));
            pairs
                .filter(|(here, there)| here != there)
                .nth(around.size().area() as usize / ALIKE)
                .is_none()
        })
    }
}
