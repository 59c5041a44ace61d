//! Sounds: read from files or synthesized, then mixed and played.

mod decode;
mod mixer;
mod synth;

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

pub use mixer::{Mixer, Playback};
pub use synth::{Tone, Wave};

/// The most samples in a sound: 256 MiB of them, or 23 minutes of stereo at 48 kHz.
const MAX_SAMPLES: usize = 128 << 20;

/// A mono or stereo sound, held in memory as 16-bit samples. Clones share them.
#[derive(Clone, PartialEq, Eq)]
pub struct Sound(pub(crate) Arc<Samples>);

#[derive(PartialEq, Eq)]
pub(crate) struct Samples {
    rate: u32,
    channels: u16,
    interleaved: Vec<i16>,
}

/// Why bytes or samples are not a sound. The caller knows the file, and puts its name in front.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SoundError(String);

impl SoundError {
    fn too_long() -> Self {
        Self("the sound is over the limit of 256 MiB of samples. Fix: shorten it.".to_owned())
    }
}

impl Sound {
    /// Reads a WAV or Ogg Vorbis file, told apart by its content.
    ///
    /// WAV samples can be integers of 8 to 32 bits, or 32-bit floats.
    pub fn decode(file: &[u8]) -> Result<Self, SoundError> {
        decode::decode(file)
    }

    /// A sound of `rate` frames a second, from samples of one channel or of two interleaved.
    pub fn from_samples(rate: u32, channels: u16, samples: Vec<i16>) -> Result<Self, SoundError> {
        check_format(rate, channels)?;
        if samples.len() > MAX_SAMPLES {
            return Err(SoundError::too_long());
        }
        if !samples.len().is_multiple_of(channels.into()) {
            return Err(SoundError("the last stereo frame has only one sample".to_owned()));
        }
        Ok(Self(Arc::new(Samples { rate, channels, interleaved: samples })))
    }

    /// Synthesizes an effect or a tune: the sum of `tones`, each starting at its own time.
    ///
    /// ```
    /// use pixelpond_platform::{Sound, Tone, Wave};
    ///
    /// let jump = Sound::synthesize(&[Tone { end_hertz: Some(660.0), ..Tone::new(Wave::Square, 280.0, 0.12) }]);
    /// let ding = Tone::new(Wave::Triangle, 988.0, 0.08);
    /// let coin = Sound::synthesize(&[ding, Tone { start: 0.07, hertz: 1319.0, seconds: 0.25, ..ding }]);
    /// assert!(coin.duration() > jump.duration());
    /// ```
    pub fn synthesize(tones: &[Tone]) -> Self {
        Self(Arc::new(Samples {
            rate: synth::RATE,
            channels: 1,
            interleaved: synth::render(tones),
        }))
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.0.rate
    }

    /// 1 for mono, 2 for stereo.
    pub fn channels(&self) -> u16 {
        self.0.channels
    }

    /// The samples, with left and right interleaved in stereo.
    pub fn samples(&self) -> &[i16] {
        &self.0.interleaved
    }

    /// How long it plays.
    pub fn duration(&self) -> Duration {
        Duration::from_secs(self.frames() as u64) / self.rate()
    }

    /// The sound as a 16-bit WAV file.
    pub fn to_wav(&self) -> Vec<u8> {
        decode::encode_wav(self)
    }

    pub(crate) fn frames(&self) -> usize {
        self.samples().len() / usize::from(self.channels())
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Sound({:?}, {} Hz, {} channels)", self.duration(), self.rate(), self.channels())
    }
}

fn check_format(rate: u32, channels: u16) -> Result<(), SoundError> {
    if !(1..=2).contains(&channels) {
        let cause = format!("the sound has {channels} channels. Fix: save it as mono or stereo.");
        return Err(SoundError(cause));
    }
    if !(1_000..=384_000).contains(&rate) {
        let cause = format!("the sample rate is {rate} Hz. Fix: use one from 1,000 to 384,000.");
        return Err(SoundError(cause));
    }
    Ok(())
}

/// Keeps a setting within its range. What is not a number becomes `otherwise`.
fn within(value: f32, least: f32, most: f32, otherwise: f32) -> f32 {
    if value.is_nan() { otherwise } else { value.clamp(least, most) }
}

/// A volume from 0 to 4.
pub(crate) fn gain(volume: f32) -> f32 {
    within(volume, 0.0, 4.0, 0.0)
}

fn to_sample(level: f32) -> i16 {
    (level * 32768.0).round() as i16
}
