//! Turns the real time between frames into whole ticks.

use std::time::Duration;

use pixelpond_geom::Fixed;

/// One tick. Time is counted in nanoseconds times the tick rate, so that nothing is rounded.
const TICK: i64 = 1_000_000_000;
/// One tick of game time, which is real time multiplied by a [`Fixed`] speed.
const GAME_TICK: i128 = (TICK as i128) << 16;
/// A tick this close counts as reached, because a `Duration` cannot hold 1/60 s exactly.
const GRACE: i128 = GAME_TICK / 2000;
/// The most time that one frame can make up for.
const SLOWEST_FRAME: Duration = Duration::from_millis(100);
/// A longer frame was no frame at all: the program was stopped.
const STALL: Duration = Duration::from_millis(250);
const MAX_SPEED: i64 = 64 << 16;

/// Says how many ticks each frame must simulate, so that a game is the same on any display.
///
/// - It is exact: two seconds are 120 ticks at 60 a second, however they are cut into frames.
/// - A stall does not fast-forward. A frame counts for at most 100 ms, and one of over 250 ms
///   for one tick.
/// - On a display within 0.2% of the tick rate, such as 59.94 Hz, the clock soon falls into step:
///   each frame gets exactly one tick, however much the measured times jitter.
///
/// ```
/// use pixelpond_platform::Clock;
/// use std::time::Duration;
///
/// let mut clock = Clock::per_second(60);
/// let frame = Duration::from_secs(1) / 144;
/// assert_eq!((0..144).map(|_| clock.advance(frame)).sum::<u32>(), 60);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias("timestep", "fixed_timestep"))]
pub struct Clock {
    rate: u32,
    speed: Fixed,
    /// Game time since the last tick. It can be below zero by [`GRACE`].
    phase: i128,
    beat: Beat,
}

impl Clock {
    /// A clock of `ticks` ticks a second, kept within 1 to 10,000.
    pub fn per_second(ticks: u32) -> Self {
        Self { rate: ticks.clamp(1, 10_000), speed: Fixed::ONE, phase: 0, beat: Beat::default() }
    }

    /// Adds the time since the last frame, and returns the number of ticks that are now due.
    pub fn advance(&mut self, elapsed: Duration) -> u32 {
        let in_units = |time: Duration| time.as_nanos() as i64 * i64::from(self.rate);
        let real = if elapsed > STALL {
            TICK.min(in_units(STALL))
        } else {
            in_units(elapsed.min(SLOWEST_FRAME))
        };
        let to_next_tick = ((GAME_TICK - self.phase) >> 16) as i64;
        let steady = self.beat.steady(real, to_next_tick);
        self.phase += i128::from(steady) * i128::from(self.speed.to_bits());
        let ticks = (self.phase + GRACE) / GAME_TICK;
        self.phase -= ticks * GAME_TICK;
        ticks as u32
    }

    /// How far time has gone from the last tick toward the next, from 0 up to but not 1.
    ///
    /// Draw this far from the state before the last tick to the state after it.
    pub fn fraction(&self) -> Fixed {
        Fixed::from_bits((self.phase.max(0) / i128::from(TICK)) as i64)
    }

    /// Slows or hastens game time: 1 is normal, 1/4 slow motion, 0 a pause, and 64 the most.
    pub fn set_speed(&mut self, speed: Fixed) {
        self.speed = Fixed::from_bits(speed.to_bits().clamp(0, MAX_SPEED));
    }

    /// The speed of game time.
    pub fn speed(&self) -> Fixed {
        self.speed
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self::per_second(60)
    }
}

/// Notices that frames come a whole number of ticks apart, and then hides their jitter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Beat {
    /// Frames in a row that kept to the beat.
    streak: u32,
    /// How far real time has strayed from the beat during the streak.
    wander: i64,
    /// Real time that has not been passed on.
    withheld: i64,
}

impl Beat {
    const FRAMES_TO_LOCK: u32 = 48;
    const MAX_WANDER: i64 = TICK / 4;
    /// The difference in rate that is forgiven, per tick.
    const FORGIVEN: i64 = TICK / 500;

    /// The time to count for a frame that took `real`.
    fn steady(&mut self, real: i64, to_next_tick: i64) -> i64 {
        let beats = ((real + TICK / 2) / TICK).max(1);
        let error = real - beats * TICK;
        self.wander += error;
        if self.wander.abs() > Self::MAX_WANDER {
            let owed = real + self.withheld;
            *self = Self { withheld: owed.min(0), ..Self::default() };
            return owed.max(0);
        }
        let forgiven = self.wander.clamp(-Self::FORGIVEN * beats, Self::FORGIVEN * beats);
        self.wander -= forgiven;
        self.streak = self.streak.saturating_add(1);
        if self.streak < Self::FRAMES_TO_LOCK {
            return real;
        }
        // Locking just short of a tick would leave that tick owed for as long as the lock holds.
        let locking = self.streak == Self::FRAMES_TO_LOCK;
        let early = if locking && to_next_tick < TICK / 3 { to_next_tick } else { 0 };
        self.withheld += error - forgiven - early;
        beats * TICK + early
    }
}
