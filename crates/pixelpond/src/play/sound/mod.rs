//! From events to sounds: the project's files where it has them, and our own otherwise.

mod effects;

use std::collections::BTreeMap;

pub use self::effects::{ENDING, MENU_BACK, MENU_CHOOSE, MENU_MOVE, tones};
use crate::game::Event;
use crate::geom::Rect;
use crate::level::{self, Error, Level};
use crate::platform::{Audio, Playback, Sound};

/// How far to one side a sound at the edge of the view is heard.
const WIDEST_PAN: f32 = 0.5;

/// One of the project's files, decoded.
#[derive(Clone)]
struct Clip {
    file: level::Audio,
    sound: Sound,
}

/// The sounds and the music that the project gives a level.
#[derive(Clone, Default)]
pub struct Soundtrack {
    level: Option<Level>,
    clips: Vec<Clip>,
}

impl Soundtrack {
    /// Files that are as they were in `earlier` keep their sounds, so music plays on unbroken.
    pub fn new(level: &Level, earlier: &Self) -> Result<Self, Error> {
        let files = level.settings().sounds.iter().map(|(_, file)| file).chain(level.music());
        let decode = |file: &level::Audio| {
            let sound = match earlier.clips.iter().find(|clip| clip.file.bytes == file.bytes) {
                Some(clip) => clip.sound.clone(),
                None => Sound::decode(&file.bytes)
                    .map_err(|error| Error::new(&file.path, error.to_string()))?,
            };
            Ok(Clip { file: file.clone(), sound })
        };
        Ok(Self {
            level: Some(level.clone()),
            clips: files.map(decode).collect::<Result<_, Error>>()?,
        })
    }

    /// With its volume. `chosen` is the rules' [own](crate::Rules::music).
    pub fn music(&self, chosen: Option<&str>) -> Option<(&Sound, f32)> {
        self.find(|level| chosen.map_or(level.music(), |name| level.settings().sound(name)))
    }

    /// The sound and the volume of the file that `pick` takes from the level.
    fn find(&self, pick: impl FnOnce(&Level) -> Option<&level::Audio>) -> Option<(&Sound, f32)> {
        let file = pick(self.level.as_ref()?)?;
        self.clips
            .iter()
            .find(|clip| clip.file.path == file.path)
            .map(|clip| (&clip.sound, file.volume))
    }
}

/// Gathers the sounds of a frame.
#[derive(Default)]
pub struct Jukebox {
    /// Each name at most once, so that a hundred splashes are not a hundred times as loud.
    cues: Vec<(&'static str, Playback)>,
    /// Each is made when it is first needed.
    defaults: BTreeMap<&'static str, Sound>,
    music: Option<(Sound, f32)>,
}

impl Jukebox {
    pub fn cue(&mut self, name: &'static str) {
        self.cue_with(name, Playback::default());
    }

    fn cue_with(&mut self, name: &'static str, playback: Playback) {
        match self.cues.iter_mut().find(|(cued, _)| *cued == name) {
            Some((_, quieter)) if quieter.volume < playback.volume => *quieter = playback,
            Some(_) => {}
            None => self.cues.push((name, playback)),
        }
    }

    /// What happens out of `view` fades with its distance, to nothing half a screen away.
    pub fn cue_events(&mut self, events: &[Event], view: Rect) {
        for event in events {
            let from_center = |at: i32, center: i32, side: i32| {
                (at as f32 - center as f32) * 2.0 / side.max(1) as f32
            };
            let across = from_center(event.at.x, view.center().x, view.w);
            let distance = across.abs().max(from_center(event.at.y, view.center().y, view.h).abs());
            // The camera may be far behind when these happen to the hero.
            let is_hero = matches!(event.name, Event::DIE | Event::SPAWN | Event::WIN);
            let volume = if is_hero { 1.0 } else { (2.0 - distance).min(1.0) };
            if volume > 0.0 {
                let pan = across.clamp(-1.0, 1.0) * WIDEST_PAN;
                self.cue_with(event.name, Playback { volume, pan, ..Playback::default() });
            }
        }
    }

    /// Gives `play` each sound that has been cued since the last call.
    pub fn drain(&mut self, soundtrack: &Soundtrack, mut play: impl FnMut(&Sound, Playback)) {
        for (name, playback) in self.cues.drain(..) {
            let (sound, volume) = match soundtrack.find(|level| level.settings().sound(name)) {
                Some(own) => own,
                None => (
                    &*self.defaults.entry(name).or_insert_with(|| Sound::synthesize(&tones(name))),
                    1.0,
                ),
            };
            if !sound.samples().is_empty() {
                play(sound, Playback { volume: playback.volume * volume, ..playback });
            }
        }
    }

    /// Brings the speakers up to date.
    pub fn flush(
        &mut self,
        soundtrack: &Soundtrack,
        music: Option<&str>,
        muted: bool,
        audio: &mut Audio,
    ) {
        if audio.is_muted() != muted {
            audio.set_muted(muted);
        }
        self.drain(soundtrack, |sound, playback| audio.play_with(sound, playback));
        let music = soundtrack.music(music);
        // By address, since comparing minutes of samples each frame would be slow.
        let identity = |(sound, volume): (&Sound, f32)| (sound.samples().as_ptr(), volume);
        if music.map(identity)
            != self.music.as_ref().map(|(sound, volume)| identity((sound, *volume)))
        {
            match music {
                Some((sound, volume)) => audio.play_music(sound, volume),
                None => audio.stop_music(),
            }
            self.music = music.map(|(sound, volume)| (sound.clone(), volume));
        }
    }
}
