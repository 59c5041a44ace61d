//! Keeps a recording on disk while it is played.
//!
//! The file is replaced whole, many times a second, each time with the hash of the state that it
//! ends in. Whenever the process is killed, what is there replays exactly.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::run::Run;
use crate::game::{Controls, Recording, Rules};
use crate::level::{Error, Level, printable};
use crate::overwrite::Guard;
use crate::platform::draft::Draft;

const BETWEEN_WRITES: Duration = Duration::from_millis(40);

pub struct Recorder {
    path: PathBuf,
    recording: Recording,
    /// The recording as it was sealed at each exit and door so far.
    ways_out: Vec<Recording>,
    /// Whether the file lacks a tick, or has one that was rewound.
    stale: bool,
    waited: Duration,
    outbox: SyncSender<Recording>,
    writer: JoinHandle<io::Result<()>>,
}

fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(path, format!("the recording cannot be written: {cause}"))
}

impl Recorder {
    /// Makes sure that `path` can be written, and leaves what is there until the first frames.
    pub fn new<R: Rules>(path: &Path, level: &Level, guard: Guard) -> Result<Self, Error> {
        guard.playing(std::slice::from_ref(level)).allow_recording(path)?;
        let file = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        Draft::file(&file).map_err(|error| unwritable(path, error))?;

        // With no queue, a slow disk gets fewer and newer copies, and never holds up a frame.
        let (outbox, inbox) = sync_channel::<Recording>(0);
        let writer = thread::spawn(move || {
            inbox.iter().try_for_each(|recording| {
                // Not synced to the disk, since it is replaced again in a moment.
                let draft = {
                    let (draft, mut written) = Draft::file(&file)?;
                    written.write_all(recording.to_text(&R::buttons()).as_bytes())?;
                    draft
                };
                draft.finish()
            })
        });
        let (path, recording) = (path.to_owned(), Recording::default());
        Ok(Self {
            path,
            recording,
            ways_out: Vec::new(),
            stale: true,
            waited: Duration::ZERO,
            outbox,
            writer,
        })
    }

    /// Adds the tick that `run` has just played.
    pub fn push<R: Rules>(&mut self, controls: Controls, run: &Run<R>) {
        if run.now.ticks > self.recording.ticks() {
            self.recording.push(controls);
            self.stale = true;
            // The game plays on a little after a win, which is no part of the recording.
            if run.now.is_leaving() {
                self.recording.seal_game(&run.first, &run.now.game);
                self.ways_out.push(self.recording.clone());
            }
        }
    }

    /// Keeps only the first `ticks`, after a rewind or a restart.
    pub fn cut_back(&mut self, ticks: u64) {
        self.stale |= ticks < self.recording.ticks();
        self.recording.truncate(ticks);
        self.ways_out.retain(|sealed| sealed.ticks() <= ticks);
    }

    fn sealed<R: Rules>(&mut self, run: &Run<R>) -> Recording {
        // Until its first tick in a level, the recording ends at the way into that.
        let is_on_threshold = run.now.ticks == run.now.visit.entered_at && run.now.ticks > 0;
        match self.ways_out.last() {
            Some(sealed) if run.now.is_leaving() || is_on_threshold => return sealed.clone(),
            _ => self.recording.seal_game(&run.first, &run.now.game),
        }
        self.recording.clone()
    }

    /// Has the file brought up to date soon. Call it once a frame; `false` means that it failed.
    pub fn keep_up<R: Rules>(&mut self, run: &Run<R>, elapsed: Duration) -> bool {
        self.waited += elapsed;
        if self.stale && self.waited >= BETWEEN_WRITES {
            let recording = self.sealed(run);
            self.stale = self.outbox.try_send(recording).is_err();
            self.waited = Duration::ZERO;
        }
        !self.writer.is_finished()
    }

    /// Writes the file for the last time, and says what is in it.
    pub fn finish<R: Rules>(mut self, run: &Run<R>) -> Result<String, Error> {
        let recording = self.sealed(run);
        // A writer that has stopped gives its reason below.
        let _ = self.outbox.send(recording);
        drop(self.outbox);
        let written = self.writer.join().unwrap_or_else(|_| Err(io::ErrorKind::Other.into()));
        written.map_err(|error| unwritable(&self.path, error))?;
        let [file, level] =
            [&self.path, run.first.level().path()].map(|path| printable(&path.to_string_lossy()));
        Ok(format!("{file} holds {} ticks of {level}", self.recording.ticks()))
    }
}
