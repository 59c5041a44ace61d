//! Keeps named byte strings in `localStorage`, or for the life of the page where that is refused.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::page;

/// What the browser would not keep.
fn unkept() -> MutexGuard<'static, BTreeMap<String, Vec<u8>>> {
    static UNKEPT: Mutex<BTreeMap<String, Vec<u8>>> = Mutex::new(BTreeMap::new());
    UNKEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refused(_: page::Refused) -> io::Error {
    io::Error::other("the browser's storage is blocked or full, so it lasts until the page closes")
}

#[derive(Clone, Debug)]
pub(crate) struct Storage {
    /// Every game on a site such as itch.io shares one store.
    prefix: String,
}

impl Storage {
    pub fn for_game(game: &str) -> Self {
        Self { prefix: format!("pixelpond/{game}") }
    }

    pub fn in_folder(folder: &Path) -> Self {
        Self { prefix: folder.display().to_string() }
    }

    pub fn is_lasting(&self) -> bool {
        let key = self.place("trial");
        [Some(&b"1"[..]), None].into_iter().all(|value| page::set_item(&key, value).is_ok())
    }

    pub fn place(&self, name: &str) -> String {
        format!("{}/{name}", self.prefix)
    }

    pub fn read(&self, name: &str, _limit: usize) -> io::Result<Option<Vec<u8>>> {
        let key = self.place(name);
        Ok(unkept().get(&key).cloned().or_else(|| page::get_item(&key).ok()?))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let key = self.place(name);
        let written = page::set_item(&key, Some(bytes)).map_err(refused);
        match written {
            Ok(()) => unkept().remove(&key),
            Err(_) => unkept().insert(key, bytes.to_vec()),
        };
        written
    }

    /// `localStorage` has no lock. A page's script runs unbroken, which leaves other tabs a moment.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// The old name is given up only once the new one is safely kept.
    pub fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        let bytes = self.read(from, usize::MAX)?.ok_or(io::ErrorKind::NotFound)?;
        let full = |_| io::Error::other("the browser's storage is blocked or full");
        page::set_item(&self.place(to), Some(&bytes)).map_err(full)?;
        self.remove(from)
    }

    pub fn remove(&self, name: &str) -> io::Result<()> {
        let key = self.place(name);
        unkept().remove(&key);
        // Removal is refused only where nothing could have been kept.
        let _ = page::set_item(&key, None);
        Ok(())
    }
}
