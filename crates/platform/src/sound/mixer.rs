//! Adds the sounds that are playing into one stereo stream.

use super::{Sound, gain, within};

const MAX_EFFECTS: usize = 32;
/// A change of volume is spread over this many seconds, or it would click.
const FADE_SECONDS: f32 = 0.01;

/// How one effect is played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback {
    /// From 0 to 4; 1 is as recorded.
    pub volume: f32,
    /// From -1, left only, to 1, right only.
    pub pan: f32,
    /// From 1/16 to 16; 2 is twice as fast and an octave higher.
    pub pitch: f32,
}

impl Default for Playback {
    fn default() -> Self {
        Self { volume: 1.0, pan: 0.0, pitch: 1.0 }
    }
}

impl Playback {
    pub(crate) fn left_and_right(&self) -> [f32; 2] {
        let pan = within(self.pan, -1.0, 1.0, 0.0);
        [1.0 - pan, 1.0 + pan].map(|side| side.min(1.0) * gain(self.volume))
    }

    pub(crate) fn speed(&self) -> f32 {
        within(self.pitch, 1.0 / 16.0, 16.0, 1.0)
    }
}

#[derive(Clone, Debug)]
struct Voice {
    sound: Sound,
    playback: Playback,
    /// In frames, with 32 bits of fraction.
    position: u64,
}

impl Voice {
    /// Adds the next frames to `out`, and returns whether there are more.
    fn add_to(&mut self, out: &mut [[f32; 2]], rate: u32, looping: bool) -> bool {
        let (samples, frames) = (self.sound.samples(), self.sound.frames());
        let channels = usize::from(self.sound.channels());
        let end = (frames as u64) << 32;
        let speed =
            f64::from(self.playback.speed()) * f64::from(self.sound.rate()) / f64::from(rate);
        let step = (speed * (1_u64 << 32) as f64) as u64;
        let gains = self.playback.left_and_right().map(|gain| gain / 32768.0);
        for frame in out {
            if self.position >= end {
                if !looping || end == 0 {
                    return false;
                }
                self.position %= end;
            }
            let here = (self.position >> 32) as usize;
            let next = if looping && here + 1 == frames { 0 } else { here + 1 };
            let between = self.position as u32 as f32 / (1_u64 << 32) as f32;
            for side in 0..2 {
                let sample = |frame| samples.get(frame * channels + side % channels).copied();
                let [from, to] = [here, next].map(|frame| f32::from(sample(frame).unwrap_or(0)));
                frame[side] += (from + (to - from) * between) * gains[side];
            }
            self.position += step;
        }
        true
    }
}

/// Mixes effects and looping music, with no device: for tests, videos or another engine's output.
///
/// [`Audio`](crate::Audio) plays the same through the speakers.
///
/// ```
/// use pixelpond_platform::{Mixer, Playback, Sound};
///
/// let mut mixer = Mixer::default();
/// mixer.play(&Sound::from_samples(8000, 1, vec![16384])?, Playback { pan: 1.0, ..Playback::default() });
/// let mut out = [[0.0; 2]; 2];
/// mixer.mix(&mut out, 8000);
/// assert_eq!(out, [[0.0, 0.5], [0.0, 0.0]]);
/// # Ok::<(), pixelpond_platform::SoundError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mixer {
    effects: Vec<Voice>,
    music: Option<Voice>,
    volume: f32,
    paused: bool,
    /// The volume being heard, on its way to `volume`. `None` before the first frame.
    level: Option<f32>,
}

impl Default for Mixer {
    fn default() -> Self {
        Self { effects: Vec::new(), music: None, volume: 1.0, paused: false, level: None }
    }
}

impl Mixer {
    /// Starts an effect. With 32 playing, the oldest makes room.
    pub fn play(&mut self, sound: &Sound, playback: Playback) {
        if self.effects.len() == MAX_EFFECTS {
            self.effects.remove(0);
        }
        self.effects.push(Voice { sound: sound.clone(), playback, position: 0 });
    }

    /// Stops every effect.
    pub fn stop_effects(&mut self) {
        self.effects.clear();
    }

    /// Loops `music`, or stops it for `None`. The music that is already playing goes on.
    pub fn set_music(&mut self, music: Option<&Sound>, volume: f32) {
        let same = self.music.take().filter(|voice| Some(&voice.sound) == music);
        self.music = music.map(|sound| Voice {
            sound: sound.clone(),
            playback: Playback { volume, ..Playback::default() },
            position: same.map_or(0, |voice| voice.position),
        });
    }

    /// Sets the volume of everything, from 0 to 4.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = gain(volume);
    }

    /// Holds every sound where it is, or lets it go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Fills `out` with the next left and right samples, from -1 to 1, at `rate` frames a second.
    pub fn mix(&mut self, out: &mut [[f32; 2]], rate: u32) {
        out.fill([0.0; 2]);
        let rate = rate.max(1);
        let wanted = if self.paused { 0.0 } else { self.volume };
        let level = self.level.get_or_insert(wanted);
        if self.paused && *level == 0.0 {
            return;
        }
        self.effects.retain_mut(|voice| voice.add_to(out, rate, false));
        if let Some(music) = &mut self.music {
            music.add_to(out, rate, true);
        }
        let step = 1.0 / (FADE_SECONDS * rate as f32);
        for frame in out {
            *level = wanted.clamp(*level - step, *level + step);
            *frame = frame.map(|sample| (sample * *level).clamp(-1.0, 1.0));
        }
    }
}
