//! Waves that spread from where things fall into water.

use pixelpond_geom::{Point, Rect};

use super::ripple::sine;

/// The farthest that waves lift or lower a surface, in pixels.
pub(super) const HIGHEST: i32 = 8;
/// How long a splash lasts, in ticks.
const LIFE: i64 = 110;
/// How far above or below a surface a splash may be and still move it.
const NEAR: u32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Splash {
    at: Point,
    height: i32,
    tick: u64,
}

/// The latest 32 splashes. The surface is a function of these and the tick, so there is nothing
/// to step, and rewinding the tick rewinds the water.
///
/// ```
/// let mut scene = pixelpond_render::Scene::new();
/// scene.waves.splash((100, 120), 4, scene.tick);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Waves {
    splashes: [Splash; 32],
    oldest: usize,
}

impl Waves {
    /// Starts waves at `tick` on any water whose surface is within 24 pixels above or below `at`.
    /// They begin `height` pixels high, up to 8, and are gone in under two seconds.
    ///
    /// Splashes that are later than `tick` are forgotten: time has been rewound.
    pub fn splash(&mut self, at: impl Into<Point>, height: i32, tick: u64) {
        for undone in self.splashes.iter_mut().filter(|splash| splash.tick > tick) {
            *undone = Splash::default();
        }
        self.splashes[self.oldest] =
            Splash { at: at.into(), height: height.clamp(0, HIGHEST), tick };
        self.oldest = (self.oldest + 1) % self.splashes.len();
    }

    /// Fills `sunk` with how far the surface of `pool` is below its rest, for columns from `left`.
    pub(crate) fn surface(&self, pool: Rect, tick: u64, left: i32, sunk: &mut [i32]) {
        sunk.fill(0);
        for splash in &self.splashes {
            let age = tick.checked_sub(splash.tick).filter(|&age| age < LIFE as u64);
            let inside = (pool.x..pool.right()).contains(&splash.at.x);
            if let Some(age) = age
                && inside
                && splash.height > 0
                && splash.at.y.abs_diff(pool.y) <= NEAR
            {
                for (x, sunk) in (i64::from(left)..).zip(&mut *sunk) {
                    *sunk += wave(splash.height, age as i64, (x - i64::from(splash.at.x)).abs());
                }
            }
        }
        for (x, sunk) in (left..).zip(sunk) {
            // Waves die down at the banks, so that they never stand above them as a wall.
            let to_bank = x.saturating_sub(pool.x).min((pool.right() - 1).saturating_sub(x));
            let most = (to_bank / 2).clamp(0, HIGHEST);
            *sunk = ((*sunk + 128) >> 8).clamp(-most, most);
        }
    }
}

/// One splash's part of the surface, in 256ths of a pixel.
fn wave(height: i32, age: i64, distance: i64) -> i32 {
    let front = 12 + age;
    if distance >= front {
        return 0;
    }
    let envelope = sine(256 + distance * 256 / front);
    let left = (LIFE - age) * (age + 1).min(4) * 256 / (LIFE * 4);
    // Measured from a little way off the surface, which rounds the peak in the middle.
    let swing = sine(100 + ((distance * distance + 25) * 36 * 36).isqrt() - age * 26);
    ((i64::from(height) * left * envelope * swing) >> 20) as i32
}
