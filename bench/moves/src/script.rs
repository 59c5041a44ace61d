//! The moves that every side makes: too many for a branch predictor to learn by heart.

use pixelpond_geom::{Point, Rng, Size};
use pixelpond_physics::{Body, Terrain};

use crate::movers::Mover;

pub const BOXES: usize = 1000;
pub const SIZE: Size = Size::new(12, 14);

const TICKS: usize = 128;
const SETTLING_TICKS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Pace {
    /// 2 pixels a tick with gravity, turning at walls, and jumping about every second and a half.
    Walk,
    /// 50 pixels a tick in any direction.
    Fast,
}

pub struct Script {
    pub starts: Vec<Point>,
    pub ends: Vec<Point>,
    /// The length of all the moves that were made.
    pub distance: f64,
    deltas: Vec<[i8; 2]>,
}

pub struct Played {
    pub ends: Vec<Point>,
    pub distance: f64,
}

impl Script {
    pub fn record(terrain: &Terrain, pace: Pace) -> Self {
        let mut rng = Rng::new(7);
        let mut walkers: Vec<_> = (0..BOXES).map(|_| Walker::new(terrain, &mut rng)).collect();
        let positions =
            |walkers: &[Walker]| walkers.iter().map(|walker| walker.body.position()).collect();
        let mut script =
            Self { starts: Vec::new(), ends: Vec::new(), distance: 0.0, deltas: Vec::new() };
        for tick in 0..SETTLING_TICKS + TICKS {
            if tick == SETTLING_TICKS {
                (script.starts, script.distance) = (positions(&walkers), 0.0);
                script.deltas.clear();
            }
            for walker in &mut walkers {
                let (delta, moved) = walker.step(terrain, pace, &mut rng);
                script.deltas.push([delta.x as i8, delta.y as i8]);
                script.distance += f64::from(moved.x).hypot(moved.y.into());
            }
        }
        Self { ends: positions(&walkers), ..script }
    }

    pub fn ticks(&self) -> std::slice::Chunks<'_, [i8; 2]> {
        self.deltas.chunks(BOXES)
    }

    /// Plays it once, for comparing answers.
    pub fn play(&self, mover: &mut impl Mover) -> Played {
        mover.place(&self.starts);
        let mut distance = 0.0;
        for deltas in self.ticks() {
            let before = mover.positions();
            mover.tick(deltas);
            let moves = before.iter().zip(mover.positions());
            distance += moves
                .map(|(from, to)| f64::from((to[0] - from[0]).hypot(to[1] - from[1])))
                .sum::<f64>();
        }
        let pixel = |[x, y]: [f32; 2]| Point::new(x.round() as i32, y.round() as i32);
        Played { ends: mover.positions().into_iter().map(pixel).collect(), distance }
    }
}

/// A box with a mind of its own.
struct Walker {
    body: Body,
    heading: i32,
    /// In quarters of a pixel a tick.
    fall: i32,
}

impl Walker {
    fn new(terrain: &Terrain, rng: &mut Rng) -> Self {
        let bounds = terrain.bounds();
        loop {
            let x = rng.range(bounds.x..bounds.right() - SIZE.w);
            let body = Body::new(SIZE, (x, rng.range(bounds.y..bounds.bottom() - SIZE.h)));
            if !body.overlaps(terrain) {
                return Self { body, heading: if rng.chance(1, 2) { -2 } else { 2 }, fall: 0 };
            }
        }
    }

    /// Returns the move that it asked for, and the one that it made.
    fn step(&mut self, terrain: &Terrain, pace: Pace, rng: &mut Rng) -> (Point, Point) {
        self.fall = (self.fall + 1).min(24);
        let delta = match (pace, rng.angle()) {
            (Pace::Walk, _) => Point::new(self.heading, self.fall / 4),
            (Pace::Fast, angle) => {
                Point::new((angle.cos() * 50).round(), (angle.sin() * 50).round())
            }
        };
        let contacts = self.body.move_by(terrain, delta);
        if contacts.wall.is_some() {
            self.heading = -self.heading;
        }
        if contacts.hit_floor || contacts.ceiling.is_some() {
            self.fall = if contacts.hit_floor && rng.chance(1, 50) { -20 } else { 4 };
        }
        (delta, contacts.moved)
    }
}
