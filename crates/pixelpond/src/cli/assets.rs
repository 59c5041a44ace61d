//! A project's files, carried inside a game's program or packed beside it by `export`.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use include_dir::{Dir, DirEntry};

use super::bundle;
use crate::level::{Error, Memory, Source};

/// Puts a project's folder inside the program, and gives its [`Assets`](crate::Assets).
///
/// Start the path with `$CARGO_MANIFEST_DIR`, the crate's own folder. Cargo sees that a file has
/// changed, but not that one was added, unless `build.rs` prints `cargo::rerun-if-changed=FOLDER`.
///
/// ```
/// use pixelpond::level::Source;
///
/// let assets = pixelpond::assets!("$CARGO_MANIFEST_DIR/game");
/// assert!(assets.read("pixelpond.toml".as_ref()).is_ok());
/// ```
#[macro_export]
macro_rules! assets {
    ($folder:tt) => {{
        use $crate::__include_dir as include_dir;
        // `export` packs only the files in use beside the program, and sets this to leave out the rest.
        static FILES: include_dir::Dir<'static> = match option_env!("PIXELPOND_EXPORTING") {
            Some(_) => include_dir::Dir::new("", &[]),
            None => include_dir::include_dir!($folder),
        };
        let folder = match cfg!(debug_assertions) {
            true => Some($folder.replace("$CARGO_MANIFEST_DIR", env!("CARGO_MANIFEST_DIR"))),
            false => None,
        };
        $crate::Assets::__embedded(&FILES, folder)
    }};
}

/// A project's files as a [`Source`], from [`assets!`](crate::assets). Clones share them.
///
/// In an exported game they are those of the `game.data` file beside the program or the page.
#[derive(Clone)]
pub struct Assets {
    embedded: &'static Dir<'static>,
    /// Where the embedded files came from, known only in a debug build.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    folder: Option<PathBuf>,
    opened: Arc<OnceLock<Result<Opened, Error>>>,
}

struct Opened {
    files: Memory,
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    is_exported: bool,
}

impl Assets {
    #[doc(hidden)]
    pub fn __embedded(embedded: &'static Dir<'static>, folder: Option<String>) -> Self {
        Self { embedded, folder: folder.map(PathBuf::from), opened: Arc::default() }
    }

    fn opened(&self) -> Result<&Opened, Error> {
        let open = || match bundle::find()? {
            Some(files) => Ok(Opened { files, is_exported: true }),
            None if self.embedded.entries().is_empty() => {
                Err(bundle::missing(bundle::FILE_NAME.as_ref()))
            }
            None => {
                let mut files = Memory::new();
                add_folder(self.embedded, &mut files);
                Ok(Opened { files, is_exported: false })
            }
        };
        self.opened.get_or_init(open).as_ref().map_err(Error::clone)
    }

    /// Reports files that are missing or damaged, better than a [`Source`] can.
    pub(super) fn verify(&self) -> Result<(), Error> {
        self.opened().map(drop)
    }

    /// Whether the files are those that the program was built with, and not an exported game's.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn is_embedded(&self) -> bool {
        self.opened().is_ok_and(|opened| !opened.is_exported)
    }

    /// The folder that the game is being made in, if this is a debug build on that machine.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn workshop(&self) -> Option<&Path> {
        self.folder.as_deref().filter(|folder| self.is_embedded() && folder.is_dir())
    }
}

fn add_folder(folder: &'static Dir<'static>, files: &mut Memory) {
    for entry in folder.entries() {
        match entry {
            DirEntry::Dir(inner) => add_folder(inner, files),
            DirEntry::File(file) => files.insert(file.path(), file.contents()),
        }
    }
}

impl Source for Assets {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.opened().map_err(io::Error::other)?.files.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.opened().map(|opened| opened.files.list(folder)).unwrap_or_default()
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        bundle::folder_above(folder)
    }
}

impl std::fmt::Debug for Assets {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Assets").finish_non_exhaustive()
    }
}
