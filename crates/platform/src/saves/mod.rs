//! Saved games, in the user's data folder or the browser's storage.

mod format;

use std::io;
use std::path::Path;

use crate::host::Storage;

/// The largest save.
const MAX_BYTES: usize = 256 << 20;

/// One game's saves: named slots of bytes, each written whole or not at all.
///
/// A save that is damaged, or was written by a newer version of the game, is never overwritten.
/// It is renamed, and the error says where it went.
///
/// ```
/// # let folder = std::env::temp_dir().join(format!("pixelpond-doc-{}", std::process::id()));
/// use pixelpond_platform::Saves;
///
/// let saves = Saves::in_folder(&folder, 1); // a game calls `Saves::new("My Game", 1)`
/// saves.store("progress", b"level = 3")?;
/// assert_eq!(saves.load("progress")?.unwrap().bytes, b"level = 3");
/// # std::fs::remove_dir_all(folder).unwrap();
/// # Ok::<(), pixelpond_platform::SaveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Saves {
    storage: Storage,
    version: u32,
}

/// What a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Save {
    /// The version of the game's format that wrote it: the present one or an older one.
    pub version: u32,
    /// What the game stored.
    pub bytes: Vec<u8>,
}

/// Why a slot could not be read or written. Show it to the player, and play on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The slot held something unusable, which has been moved. The slot is now empty.
    #[error("{place}: {cause}. It has been kept as {kept_as}.")]
    #[non_exhaustive]
    SetAside {
        /// The slot's file.
        place: String,
        /// What is wrong with it.
        cause: String,
        /// Its new name.
        kept_as: String,
    },
    /// The disk or the browser refused. The slot is as it was.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Storage {
        /// The slot's file.
        place: String,
        /// What went wrong.
        cause: String,
    },
}

impl Saves {
    /// The saves of the game called `game`, whose own format is at `version`.
    ///
    /// They are in a folder of that name under `pixelpond` in the user's data folder, or under
    /// `PIXELPOND_DATA_DIR` if that is set. Nothing is touched until a slot is used.
    pub fn new(game: &str, version: u32) -> Self {
        Self { storage: Storage::for_game(&file_name(game)), version }
    }

    /// Saves in a folder of the caller's choice. In a browser its name prefixes the keys.
    pub fn in_folder(folder: impl AsRef<Path>, version: u32) -> Self {
        Self { storage: Storage::in_folder(folder.as_ref()), version }
    }

    /// Reads a slot. `None` means that nothing has been stored in it.
    pub fn load(&self, slot: &str) -> Result<Option<Save>, SaveError> {
        let name = slot_name(slot);
        let read = self.storage.read(&name, MAX_BYTES + format::MAX_HEADER);
        let Some(file) = read.map_err(|error| self.refused(&name, "read", &error))? else {
            return Ok(None);
        };
        format::decode(&file, self.version).map(Some).map_err(|cause| self.set_aside(slot, &cause))
    }

    /// Replaces what a slot holds.
    ///
    /// If it held something unusable, that is set aside first, the store succeeds, and the
    /// [`SaveError::SetAside`] is returned as a notice.
    pub fn store(&self, slot: &str, bytes: &[u8]) -> Result<Option<SaveError>, SaveError> {
        let name = slot_name(slot);
        if bytes.len() > MAX_BYTES {
            return Err(self.refused(&name, "written", &io::Error::other("the limit is 256 MiB")));
        }
        let notice = match self.load(slot) {
            Err(error @ SaveError::Storage { .. }) => return Err(error),
            loaded => loaded.err(),
        };
        let written = self.storage.write(&name, &format::encode(bytes, self.version));
        written.map(|()| notice).map_err(|error| self.refused(&name, "written", &error))
    }

    /// Whether what is stored outlasts the game. It does not in a browser that blocks its storage.
    pub fn is_lasting(&self) -> bool {
        self.storage.is_lasting()
    }

    /// `bytes` as the whole file that a slot would hold, for a player to keep.
    pub fn to_file(&self, bytes: &[u8]) -> Vec<u8> {
        format::encode(bytes, self.version)
    }

    /// What such a file holds.
    ///
    /// # Errors
    /// It says why, if the file is damaged, is no save, or is from a newer version.
    pub fn read_file(&self, file: &[u8]) -> Result<Save, String> {
        format::decode(file, self.version)
    }

    /// Runs `work` while other running copies of the game wait at this same call, so that it can
    /// load a slot, add to it and store it with nothing lost in between.
    ///
    /// A copy waits for about a second at most, and then goes on. Browsers have no such lock.
    pub fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        self.storage.exclusively(work)
    }

    /// Empties a slot. Something unusable in it is set aside, as by [`load`](Self::load).
    pub fn remove(&self, slot: &str) -> Result<(), SaveError> {
        let name = slot_name(slot);
        match self.load(slot)? {
            Some(_) => self.storage.remove(&name).map_err(|e| self.refused(&name, "removed", &e)),
            None => Ok(()),
        }
    }

    /// Moves away a save that loaded but that the game cannot use, and returns the message.
    pub fn set_aside(&self, slot: &str, cause: &str) -> SaveError {
        let name = slot_name(slot);
        match self.move_away(&name) {
            Ok(kept_as) => SaveError::SetAside {
                place: self.storage.place(&name),
                cause: cause.into(),
                kept_as,
            },
            Err(error) => self.refused(&name, &format!("used ({cause}) or moved away"), &error),
        }
    }

    fn move_away(&self, name: &str) -> io::Result<String> {
        let mut number = 1_u64;
        loop {
            let kept_as = format!("{name}.kept-{number}");
            if self.storage.read(&kept_as, 0)?.is_none() {
                return self.storage.rename(name, &kept_as).map(|()| kept_as);
            }
            number += 1;
        }
    }

    fn refused(&self, name: &str, done: &str, error: &io::Error) -> SaveError {
        let cause = format!("the save cannot be {done}: {error}");
        SaveError::Storage { place: self.storage.place(name), cause }
    }
}

fn slot_name(slot: &str) -> String {
    format!("{}.save", file_name(slot))
}

/// A name that is safe on every file system. One that had to be changed gains a checksum of the
/// original, so that different names stay apart.
fn file_name(name: &str) -> String {
    let safe =
        |c: char| if c.is_ascii_alphanumeric() || c == '_' { c.to_ascii_lowercase() } else { '-' };
    let plain: String = name.chars().take(48).map(safe).collect();
    let device = plain.trim_end_matches(|c: char| c.is_ascii_digit());
    let reserved = ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&device);
    if plain == name && !reserved {
        return plain;
    }
    let checksum = format!("{:08x}", crc32fast::hash(name.as_bytes()));
    let words = plain.split('-').filter(|word| !word.is_empty());
    words.chain([checksum.as_str()]).collect::<Vec<_>>().join("-")
}
