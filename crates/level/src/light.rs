//! A level's darkness and lights, as the renderer takes them.

use crate::level::Level;
use crate::properties::Value;
use crate::unit::light::light;
use pixelpond_geom::{Point, Rect};
use pixelpond_mask::Mask;
use pixelpond_physics::{Role, Terrain};
use pixelpond_render::{Color, Light, Lighting, Occluder};
use std::sync::Arc;

struct Ground(Terrain);

impl Occluder for Ground {
    fn shapes(&self, area: Rect, add: &mut dyn FnMut(Rect, Option<&Mask>)) {
        self.0.shapes(Role::Solid, area).for_each(|cell| add(cell.rect, cell.mask));
    }
}

impl Level {
    /// The lighting of the chosen room, with shadows from `terrain`: the level's own, or that as a
    /// game has changed it.
    pub fn lighting(&self, terrain: &Terrain) -> Lighting {
        let mut lighting = Lighting::default();
        (lighting.ambient, lighting.bands) =
            (self.about.ambients[self.world.room], self.about.light_bands);
        lighting.face_depth = (self.tile_size().h / 2).clamp(2, 32) as u8;
        lighting.ground = Some(Arc::new(Ground(terrain.clone())));
        lighting
    }

    /// The light that `darkness` leaves in the room that holds `point`.
    pub fn ambient_at(&self, point: Point) -> Option<Color> {
        self.rooms()
            .iter()
            .position(|room| room.bounds.contains(point))
            .map(|room| self.about.ambients[room])
    }

    /// The light that the value of a `light` property means, at the origin. Format 1 has none.
    pub fn light(&self, value: &Value) -> Option<Light> {
        light(value, self.tile_size().h)
            .ok()
            .filter(|it| it.radius > 0 && self.settings().format() >= 2)
    }
}
