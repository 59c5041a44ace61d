//! The speakers, as a game sees them.

use crate::host::Speaker;
use crate::sound::{Playback, Sound, gain};

/// Plays effects and looping music through the default sound device.
///
/// It never fails and never waits. With no device it is silent, and looks for one again now and
/// then. In a browser it is silent until the first key, click or touch, and in a hidden tab.
/// Dropping it stops the sound.
///
/// ```no_run
/// use pixelpond_platform::{Audio, Sound, Tone, Wave};
///
/// let mut audio = Audio::open();
/// audio.play(&Sound::synthesize(&[Tone::new(Wave::Triangle, 660.0, 0.2)]));
/// ```
pub struct Audio {
    speaker: Speaker,
    volume: f32,
    muted: bool,
    paused: bool,
}

impl Audio {
    /// Starts to open the default sound device.
    pub fn open() -> Self {
        Self { speaker: Speaker::open(), volume: 1.0, muted: false, paused: false }
    }

    /// Why nothing can be heard, once it is known that there is no working device.
    pub fn problem(&self) -> Option<String> {
        self.speaker.problem()
    }

    /// Plays an effect as it was recorded.
    pub fn play(&mut self, sound: &Sound) {
        self.play_with(sound, Playback::default());
    }

    /// Plays an effect at a volume, pan and pitch. While paused, it is dropped.
    pub fn play_with(&mut self, sound: &Sound, playback: Playback) {
        if !self.paused {
            self.speaker.play(sound, playback);
        }
    }

    /// Loops `music` in place of any other. If it is already playing, only its volume changes.
    pub fn play_music(&mut self, music: &Sound, volume: f32) {
        self.speaker.set_music(Some(music), gain(volume));
    }

    /// Stops the music.
    pub fn stop_music(&mut self) {
        self.speaker.set_music(None, 0.0);
    }

    /// The volume of everything, which muting leaves alone.
    pub fn volume(&self) -> f32 {
        self.volume
    }

    /// Sets the volume of everything, from 0 to 4; 1 is as recorded.
    pub fn set_volume(&mut self, volume: f32) {
        self.volume = gain(volume);
        self.set_muted(self.muted);
    }

    /// Whether it is muted.
    pub fn is_muted(&self) -> bool {
        self.muted
    }

    /// Silences everything, or stops doing so. Muted music still runs on.
    pub fn set_muted(&mut self, muted: bool) {
        self.muted = muted;
        self.speaker.set_volume(if muted { 0.0 } else { self.volume });
    }

    /// Holds every sound where it is, or lets it go on.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.speaker.set_paused(paused);
    }
}

impl std::fmt::Debug for Audio {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Audio")
            .field("volume", &self.volume)
            .field("muted", &self.muted)
            .field("paused", &self.paused)
            .finish_non_exhaustive()
    }
}
