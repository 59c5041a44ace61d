//! A small synthesizer for effects and simple tunes.

use std::f32::consts::TAU;

use pixelpond_geom::Rng;

use super::{gain, to_sample, within};

pub(super) const RATE: u32 = 44_100;
const MAX_SECONDS: f32 = 300.0;
/// Every tone fades in and out for at least this long, or it would click.
const SHORTEST_FADE: f32 = 0.002;

/// The shape of a [`Tone`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure and round.
    #[default]
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Hollow, like an old console.
    Square,
    /// Bright and buzzing.
    Saw,
    /// A rumble at a few hundred hertz, a hiss at several thousand.
    Noise,
}

/// One note of [`Sound::synthesize`](crate::Sound::synthesize). It swells, holds, then dies away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tone {
    /// Its shape.
    pub wave: Wave,
    /// Its pitch at the start, from 1 to 20,000.
    pub hertz: f32,
    /// The pitch that it slides to, if it slides.
    pub end_hertz: Option<f32>,
    /// When it starts, in seconds into the sound, up to 300.
    pub start: f32,
    /// Its whole length, up to 300.
    pub seconds: f32,
    /// The seconds that it takes to swell.
    pub attack: f32,
    /// The seconds for which it then stays at full volume.
    pub hold: f32,
    /// Its peak, where 1 is full scale. Tones that overlap add up, and clip above 1.
    pub volume: f32,
    /// How far the pitch wobbles, in semitones.
    pub vibrato: f32,
    /// Wobbles a second.
    pub vibrato_hertz: f32,
    /// Frequencies above this are muffled, if it is set.
    pub low_pass_hertz: Option<f32>,
}

impl Default for Tone {
    fn default() -> Self {
        Self::new(Wave::Sine, 440.0, 0.2)
    }
}

impl Tone {
    /// A plucked note at a modest volume.
    pub const fn new(wave: Wave, hertz: f32, seconds: f32) -> Self {
        Self {
            wave,
            hertz,
            end_hertz: None,
            start: 0.0,
            seconds,
            attack: 0.0,
            hold: 0.0,
            volume: 0.3,
            vibrato: 0.0,
            vibrato_hertz: 6.0,
            low_pass_hertz: None,
        }
    }

    fn add_to(&self, mix: &mut Vec<f32>) {
        let seconds = |value| within(value, 0.0, MAX_SECONDS, 0.0);
        let cycles_per_frame = |hertz| within(hertz, 1.0, 20_000.0, 440.0) / RATE as f32;
        let [first, frames] =
            [self.start, self.seconds].map(|at| (seconds(at) * RATE as f32).round() as usize);
        mix.resize(mix.len().max(first + frames), 0.0);

        let from = cycles_per_frame(self.hertz);
        let slide = (self.end_hertz.map_or(from, cycles_per_frame) / from).log2();
        let wobble = within(self.vibrato, 0.0, 24.0, 0.0) / 12.0;
        let wobble_hertz = within(self.vibrato_hertz, 0.0, 1000.0, 0.0);
        let follow =
            self.low_pass_hertz.map_or(1.0, |at| 1.0 - (-TAU * cycles_per_frame(at)).exp());
        let (length, attack) = (seconds(self.seconds), seconds(self.attack).max(SHORTEST_FADE));
        let decay = (length - attack - seconds(self.hold)).max(SHORTEST_FADE);

        let mut oscillator =
            Oscillator { phase: 0.0, noise: [0.0; 2], rng: Rng::new(first as u64) };
        let mut filtered = 0.0;
        for (frame, out) in mix[first..first + frames].iter_mut().enumerate() {
            let time = frame as f32 / RATE as f32;
            let octaves = slide * time / length + wobble * (TAU * wobble_hertz * time).sin();
            let step = (from * octaves.exp2()).min(0.5);
            filtered += (oscillator.next(self.wave, step) - filtered) * follow;
            let envelope = (time / attack).min(1.0) * ((length - time) / decay).min(1.0).powi(2);
            *out += filtered * envelope * gain(self.volume);
        }
    }
}

struct Oscillator {
    /// How far through its cycle it is, from 0 to 1.
    phase: f32,
    /// The random levels at the start and the end of this cycle.
    noise: [f32; 2],
    rng: Rng,
}

impl Oscillator {
    fn next(&mut self, wave: Wave, step: f32) -> f32 {
        let phase = self.phase;
        let level = match wave {
            Wave::Sine => (TAU * phase).sin(),
            Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
            Wave::Square => saw((phase + 0.5).fract(), step) - saw(phase, step),
            Wave::Saw => saw(phase, step),
            Wave::Noise => self.noise[0] + (self.noise[1] - self.noise[0]) * phase,
        };
        self.phase += step;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise = [self.noise[1], f32::from(self.rng.next_u64() as i16) / 32768.0];
        }
        level
    }
}

/// A rising saw whose drop is rounded over one sample each side, so that high notes do not alias.
fn saw(phase: f32, step: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / step).max(0.0).powi(2);
    2.0 * phase - 1.0 + nearness(phase) - nearness(1.0 - phase)
}

pub(super) fn render(tones: &[Tone]) -> Vec<i16> {
    let mut mix = Vec::new();
    for tone in tones {
        tone.add_to(&mut mix);
    }
    mix.into_iter().map(to_sample).collect()
}
