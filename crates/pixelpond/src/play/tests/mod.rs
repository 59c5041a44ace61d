//! The loop, driven frame by frame with no window.

mod copies;
mod devices;
mod game;
mod guesses;
mod look;
mod options;
mod own_rules;
mod pond;
mod released;
mod shell;
mod timing;
mod tools;
mod updates;

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::PlayOptions;
use super::load::Files;
use super::picture::Picture;
use super::player::{Beat, Player};
use crate::game::{Platformer, Rules};
use crate::geom::{Point, Rect, StableHash};
use crate::level::{Disk, Error, Guessing};
use crate::overwrite::Guard;
use crate::platform::{Control, Input, Key};

const TICK: Duration = Duration::from_nanos(16_666_667);
const NOTHING: [Key; 0] = [];
/// Long enough to run along for seconds, with no way to die.
const FIELD: &str = "\
..................................................
..................................................
.P...............................................E
##################################################
";

/// Files in a temporary folder, which also takes the saves.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn try_open<R: Rules>(&self, name: &str, options: PlayOptions) -> Result<Rig<R>, Error> {
        let files = Files::on_disk(options.tools);
        let options = PlayOptions { saves: Some(self.path("saves")), ..options };
        let player = Player::new(
            files,
            &self.path(name),
            &options,
            Guard::new(false),
            Guessing::Everywhere,
        )?;
        Ok(Rig { player, picture: Picture::new(), input: Input::default(), mouse: None })
    }

    fn play(&self, name: &str) -> Rig {
        self.try_open(name, PlayOptions::default()).unwrap()
    }

    /// With the tools on, recording to `run.txt`.
    fn design(&self, name: &str) -> Rig {
        let record = Some(self.path("run.txt"));
        self.try_open(name, PlayOptions { tools: true, record, ..PlayOptions::default() }).unwrap()
    }
}

/// A player, and the hands on its keys.
struct Rig<R = Platformer> {
    player: Player<R>,
    picture: Picture,
    input: Input,
    mouse: Option<Point>,
}

impl<R: Rules> Rig<R> {
    /// Plays `frames` frames of one tick each.
    fn hold(&mut self, frames: u32, keys: &[impl Into<Control> + Copy]) {
        for _ in 0..frames {
            self.input = self.input.then(keys.iter().copied());
            let beat = Beat {
                elapsed: TICK,
                input: self.input,
                mouse: self.mouse,
                focused: true,
                ..Beat::default()
            };
            self.player.update(&beat, || self.input);
        }
    }

    fn wait(&mut self, frames: u32) {
        self.hold(frames, &NOTHING);
    }

    fn tap(&mut self, keys: &[impl Into<Control> + Copy]) {
        for &key in keys {
            self.hold(1, &[key]);
            self.wait(1);
        }
    }

    /// Plays until something has happened, which may be up to another thread.
    #[track_caller]
    fn until(&mut self, keys: &[Key], done: impl Fn(&Player<R>) -> bool) {
        let start = Instant::now();
        while !done(&self.player) {
            assert!(start.elapsed().as_secs() < 60, "it never happened: {}", self.notices());
            self.hold(1, keys);
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn body(&self) -> Rect {
        self.player.run.now.game.status().body
    }

    fn hash(&self) -> u64 {
        self.player.run.now.game.stable_hash()
    }

    fn notices(&self) -> String {
        self.player.notices.iter().map(|(text, _)| text).collect::<Vec<_>>().join("\n")
    }

    /// Draws a frame, and gives how many planes lie over the world's and its HUD.
    fn covers(&mut self) -> usize {
        self.picture.draw(&mut self.player, (1152, 648).into());
        self.picture.sheets().count()
    }
}
