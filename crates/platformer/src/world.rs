//! All that blocks a move.

use pixelpond_geom::{Point, Rect};
use pixelpond_level::Level;
use pixelpond_physics::{
    Body, Groups, Role, SolidId, Solids, SquareSettings, Squares, Surroundings, Terrain,
};

/// The cube's own solid, which the cube does not bump into.
pub(crate) const CUBE: Groups = Groups::custom(23);
/// The solids of actors that fight. A shot meets those by their pixels, and sight passes them.
pub(crate) const FIGHTERS: Groups = Groups::custom(22);

#[derive(Clone, Debug)]
pub(crate) struct World {
    pub terrain: Terrain,
    pub solids: Solids,
    pub squares: Squares,
}

impl World {
    pub fn new(level: &Level) -> Self {
        Self {
            terrain: level.terrain().clone(),
            solids: Solids::new(),
            squares: Self::no_squares(level),
        }
    }

    pub fn no_squares(level: &Level) -> Squares {
        let settings = SquareSettings::for_tile(level.tile_size().h);
        // Tall enough that one square turns a jump of three tiles into one of four.
        let settings = SquareSettings { size_px: (settings.size_px * 3 / 2).max(1), ..settings };
        Squares::new(settings).unwrap_or_default()
    }

    pub fn all(&self) -> Surroundings<'_> {
        (&self.terrain, &self.solids, &self.squares).into()
    }

    /// Whether `rect` holds anything solid but the cube, or reaches past a side wall.
    pub fn is_solid(&self, rect: Rect) -> bool {
        self.blocks(rect, Groups::ALL.without(CUBE))
    }

    pub fn has_square_in(&self, rect: Rect) -> bool {
        !self.squares.is_empty() && self.all().only(Groups::SQUARES).solid_in(rect).is_some()
    }

    pub fn stops_shot(&self, rect: Rect) -> bool {
        self.blocks(rect, Groups::ALL.without(FIGHTERS))
    }

    pub fn has_line_of_sight(&self, from: Point, to: Point) -> bool {
        self.all().only(Groups::TERRAIN | Groups::SOLIDS).line_of_sight(from, to)
    }

    /// The first pixel that blocks sight.
    #[cfg(feature = "scripts")]
    pub fn cast_ray(&self, from: Point, to: Point) -> Option<Point> {
        self.all().only(Groups::TERRAIN | Groups::SOLIDS).cast_ray(from, to).map(|hit| hit.point)
    }

    fn blocks(&self, rect: Rect, groups: Groups) -> bool {
        let is_outside = |(left, right)| rect.x < left || rect.right() > right;
        self.terrain.side_walls().is_some_and(is_outside)
            || self.all().only(groups).solid_in(rect).is_some()
    }

    /// How far `rect` can go in the direction `step` before `is_solid` holds, up to `limit`.
    pub fn room(rect: Rect, step: Point, limit: i32, is_solid: impl Fn(Rect) -> bool) -> i32 {
        let is_clear = |far: i32| !is_solid(rect.moved(step).union(rect.moved(step * far)));
        let (mut clear, mut most) = (0, limit.max(0));
        while clear < most {
            let middle = clear + (most - clear + 1) / 2;
            (clear, most) = if is_clear(middle) { (middle, most) } else { (clear, middle - 1) };
        }
        clear
    }

    /// A mechanic may have removed the solid; then there is nothing to switch.
    pub fn set_active(&mut self, solid: SolidId, active: bool) {
        if let Some(solid) = self.solids.get_mut(solid) {
            solid.set_active(active);
        }
    }

    pub fn is_active(&self, solid: SolidId) -> bool {
        self.solids.get(solid).is_some_and(|solid| solid.is_active())
    }

    /// Whether the next steps of a walker lead off a ledge or into spikes. A slope down is neither.
    pub fn is_at_brink(&self, walker: Rect, facing: i32) -> bool {
        let x = if facing < 0 { walker.x - 1 } else { walker.right() };
        let mut toe = Body::new((1, 1), Point::new(x, walker.bottom() - 1));
        self.has_spikes(Rect { x, w: 1, ..walker })
            || !toe.overlaps(self.all())
                && toe.move_by(self.all(), (0, walker.w + 1)).floor.is_none()
    }

    pub fn has_spikes(&self, rect: Rect) -> bool {
        self.terrain.touches(Role::Hazard, rect)
    }
}
