//! Hands sounds to Web Audio, which mixes them off the main thread, so a slow frame is not heard.

use std::sync::{Arc, Weak};

use super::page;
use crate::sound::Samples;
use crate::{Playback, Sound};

/// The script's number for no sound.
const SILENCE: u32 = 0;

pub(crate) struct Speaker {
    /// The script's number for it, or below zero without Web Audio.
    id: i32,
    /// The sounds that the script has copies of.
    loaded: Vec<(Weak<Samples>, u32)>,
    music: Option<Sound>,
}

impl Speaker {
    pub fn open() -> Self {
        Self { id: page::speaker_open(), loaded: Vec::new(), music: None }
    }

    fn load(&mut self, sound: &Sound) -> u32 {
        let known =
            self.loaded.iter().find(|(samples, _)| samples.as_ptr() == Arc::as_ptr(&sound.0));
        if let Some(&(_, id)) = known {
            return id;
        }
        if self.id < 0 || sound.frames() == 0 {
            return SILENCE;
        }
        for (_, id) in self.loaded.extract_if(.., |(samples, _)| samples.strong_count() == 0) {
            page::sound_free(id);
        }
        let samples = sound.samples().as_ptr();
        let id = page::sound_load(samples, sound.frames(), sound.channels().into(), sound.rate());
        self.loaded.push((Arc::downgrade(&sound.0), id));
        id
    }

    pub fn problem(&self) -> Option<String> {
        (self.id < 0).then(|| "this browser has no Web Audio".to_owned())
    }

    pub fn play(&mut self, sound: &Sound, playback: Playback) {
        let [left, right] = playback.left_and_right();
        page::speaker_play(self.id, self.load(sound), left, right, playback.speed());
    }

    pub fn set_music(&mut self, music: Option<&Sound>, volume: f32) {
        // An equal sound keeps the number of the one that is playing, and so goes on.
        if self.music.as_ref() != music {
            self.music = music.cloned();
        }
        let sound = self.music.clone().map_or(SILENCE, |music| self.load(&music));
        page::speaker_music(self.id, sound, volume);
    }

    pub fn set_volume(&mut self, volume: f32) {
        page::speaker_volume(self.id, volume);
    }

    pub fn set_paused(&mut self, paused: bool) {
        page::speaker_pause(self.id, paused.into());
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        page::speaker_close(self.id);
        for &(_, id) in &self.loaded {
            page::sound_free(id);
        }
    }
}
