//! One tick of many awake squares, in a closed hall whose length follows their number.

use bench_harness::{Bench, Side};
use pixelpond_geom::{Fixed, Point, Rect, Rng};
use pixelpond_physics::{Role, Solids, SquareSettings, Squares, TerrainBuilder};
use rapier2d::prelude::{ColliderBuilder, RigidBodyBuilder, Vector};

use crate::movers::rapier_world;

/// Five squares to each 16 pixels of the hall fill an eighth of it.
const PER_COLUMN: i32 = 5;
const HEIGHT: i32 = 160;

/// Each square is thrown anew this often, which is before it can fall asleep.
const THROW_TICKS: usize = 20;
const SETTLING_TICKS: usize = 60;

pub fn run(bench: &Bench) {
    if bench.wants("squares/1000") {
        bench.compare("squares/1000", ours(bench, 1000), [rapier(1000).peer("rapier2d")]);
    }
    if bench.wants("squares/10000") {
        let fewer = ours(bench, 1000).peer("pixelpond").target(1.0 / 12.0);
        let peers = [fewer, rapier(10_000).peer("rapier2d").target(1.0)];
        bench.compare("squares/10000", ours(bench, 10_000), peers);
    }
}

fn hall(count: i32) -> [Rect; 4] {
    let length = count / PER_COLUMN * 16;
    [(0, -16, length, 16), (0, HEIGHT, length, 16), (-16, 0, 16, HEIGHT), (length, 0, 16, HEIGHT)]
        .map(Rect::from)
}

fn centre(index: i32) -> Point {
    Point::new(index / PER_COLUMN * 16 + 8, index % PER_COLUMN * 24 + 40)
}

/// In pixels a tick.
fn throw(rng: &mut Rng) -> (Fixed, Fixed) {
    (rng.fraction() * 4 - 2.into(), -rng.fraction() * 2 - Fixed::ratio(5, 4))
}

fn settled<'a>(mut tick: impl FnMut(usize) + 'a) -> Side<'a> {
    (0..SETTLING_TICKS).for_each(&mut tick);
    let mut number = SETTLING_TICKS;
    Side::new(1, move || {
        tick(number);
        number += 1;
    })
}

fn ours(bench: &Bench, count: i32) -> Side<'_> {
    let mut builder = TerrainBuilder::new((16, 16));
    for wall in hall(count) {
        builder.fill_rect(Role::Solid, wall);
    }
    let (terrain, solids) = (builder.build().expect("the hall is small"), Solids::new());
    let (mut squares, mut rng) = (Squares::default(), Rng::new(3));
    let spawn = |index| squares.spawn(&terrain, &solids, centre(index)).expect("there is room");
    let ids: Vec<_> = (0..count).map(spawn).collect();
    settled(move |number| {
        for &id in ids.iter().skip(number % THROW_TICKS).step_by(THROW_TICKS) {
            squares.set_velocity(id, throw(&mut rng));
        }
        squares.step(&terrain, &solids, &[]);
        if number == SETTLING_TICKS - 1 {
            let awake = squares.iter().filter(|square| !square.is_asleep()).count();
            bench.note(&format!("squares/{count}: {awake} are awake"));
        }
    })
}

fn rapier(count: i32) -> Side<'static> {
    let (settings, mut rng) = (SquareSettings::default(), Rng::new(3));
    let mut world = rapier_world(&hall(count));
    world.gravity = Vector::new(0.0, settings.gravity.to_f32());
    world.integration_parameters.length_unit = 16.0;
    let half = settings.size_px as f32 / 2.0;
    let spawn = |index| {
        let at = Vector::new(centre(index).x as f32, centre(index).y as f32);
        let body = RigidBodyBuilder::dynamic().translation(at).lock_rotations();
        world
            .insert(body, ColliderBuilder::cuboid(half, half).restitution(settings.bounce.to_f32()))
            .0
    };
    let handles: Vec<_> = (0..count).map(spawn).collect();
    settled(move |number| {
        for &handle in handles.iter().skip(number % THROW_TICKS).step_by(THROW_TICKS) {
            let (x, y) = throw(&mut rng);
            world.bodies[handle].set_linvel(Vector::new(x.to_f32(), y.to_f32()) * 60.0, true);
        }
        world.step();
    })
}
