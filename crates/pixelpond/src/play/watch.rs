//! Loads a level again, in the background, when one of its files is saved.
//!
//! It asks for the time and size of every path that the last load tried, found or not. That works
//! with editors that save by renaming, on network drives, and for a file that is yet to be made.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use super::load::{Loaded, Request};
use crate::level::{Disk, Error, Source, is_inputs};

const BETWEEN_LOOKS: Duration = Duration::from_millis(80);

/// `None` for a file that is not there.
type Stamp = Option<(Option<SystemTime>, u64)>;
type Stamps = BTreeMap<PathBuf, Stamp>;
pub type Attempt = (Result<Loaded, Error>, Stamps);

fn stamp(path: &Path) -> Stamp {
    // A folder's time moves with every screenshot and recording that is written into it.
    let file = std::fs::metadata(path).ok().filter(|file| !file.is_dir())?;
    Some((file.modified().ok(), file.len()))
}

#[derive(Default)]
pub struct Watcher {
    known: Stamps,
    since_look: Duration,
    changed: bool,
    loading: Option<JoinHandle<Attempt>>,
}

impl Watcher {
    /// Takes a load that was asked for, and watches that level from now on.
    pub fn take(&mut self, attempt: Attempt) -> Result<Loaded, Error> {
        self.loading = None;
        self.adopt(attempt)
    }

    /// Call it once a frame. It gives the outcome of a reload when one is ready.
    pub fn poll(
        &mut self,
        elapsed: Duration,
        request: impl FnOnce() -> Request,
    ) -> Option<Result<Loaded, Error>> {
        if self.loading.is_some() {
            let attempt = self.loading.take_if(|thread| thread.is_finished())?.join().ok()?;
            return Some(self.adopt(attempt));
        }
        self.since_look += elapsed;
        if self.since_look >= BETWEEN_LOOKS {
            self.since_look = Duration::ZERO;
            let changed_before = std::mem::take(&mut self.changed);
            for (path, known) in &mut self.known {
                self.changed |= std::mem::replace(known, stamp(path)) != *known;
            }
            // Only once the files hold still, since an editor may be halfway through its save.
            if changed_before && !self.changed {
                let request = request();
                self.loading = Some(thread::spawn(move || attempt(&request)));
            }
        }
        None
    }

    fn adopt(&mut self, (loaded, stamps): Attempt) -> Result<Loaded, Error> {
        // A load that fails stops short, so the files that it did not get to stay watched.
        if loaded.is_ok() {
            self.known.clear();
        }
        self.known.extend(stamps);
        loaded
    }
}

pub fn attempt(request: &Request) -> Attempt {
    let disk = StampingDisk::default();
    let loaded = request.load(&disk);
    (loaded, disk.0.into_inner().unwrap_or_else(PoisonError::into_inner))
}

#[derive(Default)]
struct StampingDisk(Mutex<Stamps>);

impl Source for StampingDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Stamped first, so that a save during the read is seen as a change.
        let mut stamps = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        stamps.entry(path.to_owned()).or_insert_with(|| stamp(path));
        let bytes = Disk.read(path)?;
        // A project looks into it only to see that it is no level, and it changes as it is recorded.
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("txt")) && is_inputs(&bytes)
        {
            stamps.remove(path);
        }
        Ok(bytes)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        Disk.parent(folder)
    }
}
