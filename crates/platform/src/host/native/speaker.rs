//! Feeds a mixer to the sound device, on a thread of its own.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use crate::{Mixer, Playback, Sound};

/// How long to wait before looking again for a device that is missing or was unplugged.
const RETRY: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Shared {
    mixer: Mixer,
    /// Why nothing can be heard.
    problem: Option<String>,
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The sound driver's end of a [`Speaker`].
#[derive(Clone)]
pub(super) struct Feed(Weak<Mutex<Shared>>);

impl Feed {
    /// Whether the game still wants sound.
    pub fn is_wanted(&self) -> bool {
        self.0.strong_count() > 0
    }

    pub fn fill(&self, frames: &mut [[f32; 2]], rate: u32) {
        let Some(shared) = self.0.upgrade() else { return frames.fill([0.0; 2]) };
        let mut shared = lock(&shared);
        shared.problem = None;
        shared.mixer.mix(frames, rate);
    }

    fn keep_playing(&self) {
        while let Err(problem) = super::output::play(self) {
            let Some(shared) = self.0.upgrade() else { return };
            let mut locked = lock(&shared);
            // Effects that were never heard must not burst out when a device turns up.
            locked.mixer.stop_effects();
            locked.problem = Some(problem);
            drop(locked);
            drop(shared);
            std::thread::sleep(RETRY);
        }
    }
}

pub(crate) struct Speaker(Arc<Mutex<Shared>>);

impl Speaker {
    pub fn open() -> Self {
        let shared = Arc::default();
        let feed = Feed(Arc::downgrade(&shared));
        let thread = std::thread::Builder::new().name("sound".into());
        if let Err(error) = thread.spawn(move || feed.keep_playing()) {
            lock(&shared).problem = Some(error.to_string());
        }
        Self(shared)
    }

    pub fn problem(&self) -> Option<String> {
        lock(&self.0).problem.clone()
    }

    pub fn play(&mut self, sound: &Sound, playback: Playback) {
        let mut shared = lock(&self.0);
        if shared.problem.is_none() {
            shared.mixer.play(sound, playback);
        }
    }

    pub fn set_music(&mut self, music: Option<&Sound>, volume: f32) {
        lock(&self.0).mixer.set_music(music, volume);
    }

    pub fn set_volume(&mut self, volume: f32) {
        lock(&self.0).mixer.set_volume(volume);
    }

    pub fn set_paused(&mut self, paused: bool) {
        lock(&self.0).mixer.set_paused(paused);
    }
}
