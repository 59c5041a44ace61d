//! A level turned left to right, to test rules and searches that must favour neither side.

use crate::level::{Level, World};
use crate::properties::Value;
use pixelpond_geom::{Flip, Point, Rect};
use pixelpond_physics::{Role, Terrain, TerrainBuilder};
use std::sync::Arc;

impl Level {
    /// The same level mirrored left to right within its bounds: terrain, rooms, objects, paths and
    /// spawn, and every property whose value is `left` or `right`. It is for simulation, so its
    /// scenes and pictures stay as they were.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let bounds = self.world_bounds();
        let sum = bounds.x + bounds.right();
        let flip = |rect: Rect| Rect { x: sum - rect.right(), ..rect };
        let mut world = World { terrain: terrain(self.terrain(), sum), ..(*self.world).clone() };
        world.spawn = flip(Rect::standing_on(self.spawn(), self.tuning().size())).bottom_center();
        for (floor, shape) in &mut world.floors {
            (floor.speed, *shape) = (-floor.speed, terrain(shape, sum));
        }
        world.rooms.iter_mut().for_each(|room| room.bounds = flip(room.bounds));
        for object in &mut world.objects {
            let (old, new) = (object.rect.center().x, flip(object.rect).center().x);
            let axis = if object.kind.is_some() { old + new } else { sum };
            object.path.iter_mut().for_each(|point| *point = Point::new(axis - point.x, point.y));
            object.rect = flip(object.rect);
            object.mask = object.mask.as_ref().map(|mask| mask.flipped(Flip::HORIZONTAL));
            object.properties =
                object.properties.iter().map(|(name, value)| (name, turned(value))).collect();
        }
        world.hash = super::hash::of(&world, self.settings());
        Self { world: Arc::new(world), ..self.clone() }
    }
}

fn turned(value: &Value) -> Value {
    match value.as_text().map(str::to_lowercase).as_deref() {
        Some("left") => Value::Text("right".to_owned()),
        Some("right") => Value::Text("left".to_owned()),
        _ => value.clone(),
    }
}

fn terrain(terrain: &Terrain, sum: i32) -> Terrain {
    let mut builder = TerrainBuilder::new(terrain.cell_size());
    if let Some((left, right)) = terrain.side_walls() {
        builder.side_walls(sum - right, sum - left);
    }
    for &role in Role::ALL {
        for cell in terrain.shapes(role, terrain.bounds()) {
            let rect = Rect { x: sum - cell.rect.right(), ..cell.rect };
            match cell.mask {
                Some(mask) => {
                    builder.stamp(role, mask.flipped(Flip::HORIZONTAL).at_point(rect.position()))
                }
                None => builder.fill_rect(role, rect),
            };
        }
    }
    builder.build().expect("a mirror image is no larger than the terrain")
}
