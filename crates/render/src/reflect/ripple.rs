//! Ripples and glints, as functions of the place and the tick alone.

use std::ops::Range;

use pixelpond_geom::{Angle, Fixed};

/// The farthest that a ripple moves a line sideways.
pub(crate) const WIDEST: i32 = 16;
/// A line is shifted in stretches of this many pixels, the width of a word of mask bits.
pub(crate) const STRETCH: i32 = 64;

static SINES: [i16; 1024] = {
    let (mut table, mut index) = ([0; 1024], 0);
    while index < 1024 {
        table[index] = (Angle::turns(index as i32, 1024).sin().to_bits() / 64) as i16;
        index += 1;
    }
    table
};

/// The sine, out of 1024, of a phase in 1024ths of a turn.
#[inline]
pub(super) fn sine(phase: i64) -> i64 {
    SINES[(phase & 1023) as usize].into()
}

#[inline]
fn noise(a: i64, b: i64) -> u64 {
    let mixed = (a as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        ^ (b as u64).wrapping_mul(0xc2b2_ae3d_27d4_eb4f);
    (mixed ^ (mixed >> 29)).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 24
}

/// The motion of one line that runs along the surface.
pub(crate) struct Ripple {
    distance: i64,
    time: i64,
    /// In 256ths of a pixel.
    amplitude: i64,
    phase: i64,
}

impl Ripple {
    pub fn new(widest: Fixed, distance: i32, tick: u64) -> Self {
        let distance = i64::from(distance.max(0));
        let widest = widest.clamp(Fixed::ZERO, WIDEST.into()).to_bits() >> 8;
        // Far water is near the surface line: there the ripples are small and close together.
        let amplitude = widest * (distance + 6).min(48) / 48;
        let phase = ((distance + 8) << 16).isqrt() * 4 + distance * 14;
        Self { distance, time: (tick % (1 << 40)) as i64, amplitude, phase }
    }

    /// How far this line's stretches start from multiples of [`STRETCH`], so that no seams line up.
    pub fn stagger(&self) -> i32 {
        (noise(self.distance, 1) % STRETCH as u64) as i32
    }

    /// How far the stretch that starts at `along` is moved sideways.
    #[inline]
    pub fn shift(&self, along: i32) -> i32 {
        let along = i64::from(along);
        let swell = sine(self.phase - self.time * 9 + along * 3 / 2);
        let chop = sine(self.phase * 9 / 4 + self.time * 13 - along * 2);
        (((swell * 11 + chop * 5) * self.amplitude + (1 << 21)) >> 22) as i32
    }

    /// How many lines, from -1 to 1, farther from the surface this line looks.
    pub fn bob(&self) -> i32 {
        let height = sine(self.phase - self.time * 9 + 256) * (self.amplitude / 2).min(256);
        ((height + (1 << 17)) >> 18) as i32
    }

    /// How much of the reflection this line keeps, out of 255: the backs of ripples catch less.
    pub fn sheen(&self) -> u8 {
        let away = 1024
            + sine(self.phase * 9 / 4 + self.time * 7) * sine(self.phase - self.time * 9) / 1024;
        (255 - ((away * (self.amplitude + 256).min(512) * self.amplitude.min(1) * 18) >> 19)) as u8
    }

    /// How much this line faces a light over `along`, from 0 to 256, and to which side, within 256.
    pub fn crest(&self, along: i32) -> (i32, i32) {
        let own = noise(self.distance, 2) as i64;
        let facing = sine(self.distance * 400 + own % 256 - self.time * 11 + i64::from(along));
        let sway = sine(own / 256 + self.time * 7) + sine(self.phase - self.time * 9);
        (((facing + 640).max(0) * 256 / 1664) as i32, (sway / 12) as i32)
    }

    /// The pixels of the stretch at `along` that catch the light now.
    #[inline]
    pub fn glint(&self, along: i32) -> Range<i32> {
        const LIFE: i64 = 160;
        let time = self.time + (noise(along.into(), self.distance) % LIFE as u64) as i64;
        let luck = noise(i64::from(along) + time / LIFE * 7919, self.distance);
        if self.distance < 3 || (luck & 1023) as i64 * (self.distance + 10) > 4200 {
            return 0..0;
        }
        let age = time % LIFE;
        let longest = 2 + (luck >> 10) as i64 % 4 + self.distance.min(48) / 12;
        let half = ((longest * sine(age * 512 / LIFE)) >> 10) as i32;
        let middle = 10 + ((luck >> 20) % 40) as i32 + (age / 40) as i32;
        middle - half..middle + half
    }
}
