//! Dust, splashes and sparks: small squares that fly, slow down and fade.

use pixelpond_geom::{Angle, Fixed, Point, Rect, Rng, Size, Vector};

use crate::{Blend, Color, Scene};

/// One puff of particles. Each gets from half to all of the speed and of the life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Burst {
    /// How many.
    pub count: u32,
    /// They start anywhere in a box of this size.
    pub area: Size,
    /// The middle of the fan in which they fly: clockwise from rightward.
    pub direction: Angle,
    /// How far to each side of that they may fly. Half a turn is all around.
    pub spread: Angle,
    /// Pixels a tick.
    pub speed: Fixed,
    /// Added to the downward speed each tick.
    pub gravity: Fixed,
    /// The share of its speed that a particle loses each tick, from 0 to 1.
    pub drag: Fixed,
    /// Ticks.
    pub life: i32,
    /// The side of a new particle, in pixels. It shrinks to 1.
    pub size: i32,
    /// The colour of a new particle.
    pub color: Color,
    /// The colour that it fades to in the second half of its life.
    pub end_color: Color,
    /// Normal or additive.
    pub blend: Blend,
    /// Its place in the drawing order.
    pub z: i32,
}

impl Default for Burst {
    fn default() -> Self {
        Self::dust(Color::WHITE)
    }
}

impl Burst {
    /// A low, soft puff, for feet.
    pub fn dust(color: Color) -> Self {
        Self {
            count: 7,
            area: Size::new(8, 1),
            direction: -Angle::QUARTER,
            spread: Angle::QUARTER,
            speed: Fixed::ratio(4, 5),
            gravity: Fixed::ZERO,
            drag: Fixed::ratio(1, 10),
            life: 26,
            size: 2,
            color,
            end_color: color.with_alpha(0),
            blend: Blend::Normal,
            z: 0,
        }
    }

    /// Drops that leap up and fall back.
    pub fn splash(color: Color) -> Self {
        Self {
            count: 16,
            spread: Angle::turns(1, 10),
            speed: Fixed::ratio(14, 5),
            gravity: Fixed::ratio(3, 20),
            drag: Fixed::ratio(1, 100),
            life: 40,
            ..Self::dust(color)
        }
    }

    /// Bright specks in every direction.
    pub fn sparks(color: Color) -> Self {
        Self {
            count: 20,
            area: Size::new(2, 2),
            spread: Angle::HALF,
            speed: Fixed::ratio(5, 2),
            gravity: Fixed::ratio(1, 40),
            drag: Fixed::ratio(1, 14),
            life: 34,
            blend: Blend::Add,
            ..Self::dust(color)
        }
    }
}

#[derive(Clone, Debug)]
struct Particle {
    position: Vector,
    velocity: Vector,
    age: i32,
    /// Its `life` is this particle's own.
    burst: Burst,
}

/// A pool of particles. They are only for show, and collide with nothing.
///
/// ```
/// use pixelpond_render::{Burst, Color, Particles, Scene};
///
/// let (mut particles, mut scene) = (Particles::default(), Scene::new());
/// particles.burst((40, 96), &Burst::dust(Color::WHITE));
/// particles.step(); // each tick
/// particles.add_to(&mut scene); // each frame
/// ```
#[derive(Clone, Debug)]
pub struct Particles {
    alive: Vec<Particle>,
    capacity: usize,
    rng: Rng,
}

impl Default for Particles {
    /// Room for 1,024.
    fn default() -> Self {
        Self::new(1024)
    }
}

impl Particles {
    /// A pool with room for `capacity`. When it is full, the oldest make way.
    pub fn new(capacity: u16) -> Self {
        let capacity = usize::from(capacity);
        Self { alive: Vec::with_capacity(capacity), capacity, rng: Rng::new(1) }
    }

    /// Starts a burst centred on `at`. The same calls always give the same particles.
    pub fn burst(&mut self, at: impl Into<Point>, burst: &Burst) {
        let (at, count) = (Vector::from(at.into()), self.capacity.min(burst.count as usize));
        self.alive.drain(..(self.alive.len() + count).saturating_sub(self.capacity));
        for _ in 0..count {
            let [x, y, turn] = [(); 3].map(|()| self.rng.fraction() - Fixed::HALF);
            let [speed, life] = [(); 2].map(|()| (Fixed::ONE + self.rng.fraction()) / 2);
            let turn = Angle::from_bits(
                ((i64::from(burst.spread.to_bits()) * turn.to_bits()) >> 15) as u32,
            );
            self.alive.push(Particle {
                position: at + Vector::new(x * burst.area.w, y * burst.area.h),
                velocity: (burst.direction + turn).direction() * (burst.speed * speed),
                age: 0,
                burst: Burst { life: (life * burst.life).ceil().max(1), ..*burst },
            });
        }
    }

    /// Moves them on by one tick.
    pub fn step(&mut self) {
        self.alive.retain_mut(|Particle { position, velocity, age, burst }| {
            *velocity =
                *velocity * (Fixed::ONE - burst.drag) + Vector::new(Fixed::ZERO, burst.gravity);
            *position += *velocity;
            *age += 1;
            *age < burst.life
        });
    }

    /// Adds them to this frame of `scene`, as [blocks](Scene::block).
    pub fn add_to(&self, scene: &mut Scene) {
        for Particle { position, age, burst, .. } in &self.alive {
            let spent = Fixed::ratio(*age, burst.life);
            let side = ((Fixed::ONE - spent) * burst.size).ceil().max(1);
            let color = burst.color.lerp(burst.end_color, spent * 2 - Fixed::ONE);
            let block = scene.block(Rect::around(position.floor(), Size::new(side, side)), color);
            (block.z, block.blend) = (burst.z, burst.blend);
        }
    }

    /// How many are alive.
    pub fn len(&self) -> usize {
        self.alive.len()
    }

    /// Whether none is.
    pub fn is_empty(&self) -> bool {
        self.alive.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.alive.clear();
    }
}
