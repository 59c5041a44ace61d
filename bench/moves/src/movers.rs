//! The four ways to move a box.

use macroquad::math::vec2;
use macroquad_platformer::{Actor, Tile, World};
use pixelpond_geom::{Point, Rect};
use pixelpond_physics::{Body, Terrain};
use rapier2d::control::{CharacterLength, KinematicCharacterController};
use rapier2d::prelude::{ColliderBuilder, Cuboid, PhysicsWorld, Pose, Vector};

use crate::map::{Map, TILE};
use crate::script::{BOXES, SIZE};

pub trait Mover {
    fn place(&mut self, starts: &[Point]);
    /// Moves every box, and counts what they met so that finding it out is not optimised away.
    fn tick(&mut self, deltas: &[[i8; 2]]) -> u32;
    fn positions(&self) -> Vec<[f32; 2]>;
}

fn floats(point: Point) -> [f32; 2] {
    [point.x as f32, point.y as f32]
}

pub struct Ours<'a> {
    terrain: &'a Terrain,
    bodies: Vec<Body>,
}

impl<'a> Ours<'a> {
    pub fn new(terrain: &'a Terrain) -> Self {
        Self { terrain, bodies: vec![Body::new(SIZE, Point::ZERO); BOXES] }
    }
}

impl Mover for Ours<'_> {
    fn place(&mut self, starts: &[Point]) {
        self.bodies.iter_mut().zip(starts).for_each(|(body, &start)| body.teleport(start));
    }

    fn tick(&mut self, deltas: &[[i8; 2]]) -> u32 {
        let mut met = 0;
        for (body, delta) in self.bodies.iter_mut().zip(deltas) {
            let contacts = body.move_by(self.terrain, delta.map(i32::from));
            met += u32::from(contacts.wall.is_some()) + u32::from(contacts.floor.is_some());
        }
        met
    }

    fn positions(&self) -> Vec<[f32; 2]> {
        self.bodies.iter().map(|body| floats(body.position())).collect()
    }
}

/// What tutorials teach: move along one axis, look up the tiles under the four corners, and snap
/// back to the tile's edge. Here the tile size is a constant and the map one flat array.
pub struct Textbook<'a> {
    map: &'a Map,
    boxes: Vec<[f32; 2]>,
}

impl<'a> Textbook<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, boxes: Vec::new() }
    }
}

impl Mover for Textbook<'_> {
    fn place(&mut self, starts: &[Point]) {
        self.boxes.clear();
        self.boxes.extend(starts.iter().copied().map(floats));
    }

    fn tick(&mut self, deltas: &[[i8; 2]]) -> u32 {
        const SIDE: f32 = TILE as f32;
        const EXTENT: [f32; 2] = [SIZE.w as f32, SIZE.h as f32];
        let tile = |pixel: f32| (pixel / SIDE) as i32;
        let collides = |[x, y]: [f32; 2]| {
            let (right, bottom) = (x + EXTENT[0] - 1.0, y + EXTENT[1] - 1.0);
            let is_solid = |x, y| self.map.is_solid(tile(x), tile(y));
            is_solid(x, y) || is_solid(right, y) || is_solid(x, bottom) || is_solid(right, bottom)
        };
        let mut met = 0;
        for (at, delta) in self.boxes.iter_mut().zip(deltas) {
            for axis in 0..2 {
                at[axis] += f32::from(delta[axis]);
                if collides(*at) {
                    met += 1;
                    at[axis] = match delta[axis] > 0 {
                        true => tile(at[axis] + EXTENT[axis] - 1.0) as f32 * SIDE - EXTENT[axis],
                        false => (tile(at[axis]) + 1) as f32 * SIDE,
                    };
                }
            }
        }
        met
    }

    fn positions(&self) -> Vec<[f32; 2]> {
        self.boxes.clone()
    }
}

pub struct Macroquad {
    world: World,
    actors: Vec<Actor>,
}

impl Macroquad {
    pub fn new(map: &Map) -> Self {
        let mut world = World::new();
        let tiles = map.solid.iter().map(|&solid| if solid { Tile::Solid } else { Tile::Empty });
        world.add_static_tiled_layer(
            tiles.collect(),
            TILE as f32,
            TILE as f32,
            map.columns as usize,
            1,
        );
        let actors = (0..BOXES).map(|_| world.add_actor(vec2(0.0, 0.0), SIZE.w, SIZE.h)).collect();
        Self { world, actors }
    }
}

impl Mover for Macroquad {
    fn place(&mut self, starts: &[Point]) {
        for (&actor, &start) in self.actors.iter().zip(starts) {
            self.world.set_actor_position(actor, floats(start).into());
        }
    }

    fn tick(&mut self, deltas: &[[i8; 2]]) -> u32 {
        let mut met = 0;
        for (&actor, &[dx, dy]) in self.actors.iter().zip(deltas) {
            met += u32::from(!self.world.move_h(actor, dx.into()));
            met += u32::from(!self.world.move_v(actor, dy.into()));
        }
        met
    }

    fn positions(&self) -> Vec<[f32; 2]> {
        self.actors.iter().map(|&actor| self.world.actor_pos(actor).into()).collect()
    }
}

/// Rapier's controller at its cheapest: merged blocks, no step-up, no snapping to the ground, no
/// colliders for the boxes, and a nudge that is large enough to keep it from stalling.
pub struct Rapier {
    world: PhysicsWorld,
    centres: Vec<Vector>,
}

const HALF: Vector = Vector::new(SIZE.w as f32 / 2.0, SIZE.h as f32 / 2.0);

/// The gap that the controller keeps. The boxes are smaller by more, so none starts within it.
const SKIN: f32 = 0.1;

pub fn rapier_world(blocks: &[Rect]) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for block in blocks {
        let half = Vector::new(block.w as f32, block.h as f32) / 2.0;
        let centre = Vector::from(floats(block.position())) + half;
        world.insert_collider(ColliderBuilder::cuboid(half.x, half.y).translation(centre), None);
    }
    world
}

impl Rapier {
    pub fn new(map: &Map) -> Self {
        let mut world = rapier_world(&map.blocks());
        world.step();
        Self { world, centres: Vec::new() }
    }
}

impl Mover for Rapier {
    fn place(&mut self, starts: &[Point]) {
        self.centres.clear();
        self.centres.extend(starts.iter().map(|&start| Vector::from(floats(start)) + HALF));
    }

    fn tick(&mut self, deltas: &[[i8; 2]]) -> u32 {
        let controller = KinematicCharacterController {
            up: -Vector::Y,
            offset: CharacterLength::Absolute(SKIN),
            snap_to_ground: None,
            normal_nudge_factor: SKIN / 2.0,
            ..KinematicCharacterController::default()
        };
        let (queries, shape) = (self.world.query_pipeline(), Cuboid::new(HALF - 2.0 * SKIN));
        let mut met = 0;
        for (centre, delta) in self.centres.iter_mut().zip(deltas) {
            let (pose, wanted) = (Pose::from_translation(*centre), delta.map(f32::from).into());
            let movement =
                controller.move_shape(1.0 / 60.0, &queries, &shape, &pose, wanted, |_| {});
            *centre += movement.translation;
            met += u32::from(movement.grounded);
        }
        met
    }

    fn positions(&self) -> Vec<[f32; 2]> {
        self.centres.iter().map(|&centre| (centre - HALF).into()).collect()
    }
}
