//! Which files an output may replace. Every command asks here before it starts its work.

mod used;

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use self::used::UsedFiles;
use crate::level::{Disk, Error, Level, Source, is_recording};

/// Keeps a command's outputs off the files that somebody would miss.
pub struct Guard {
    is_forced: bool,
    /// What the command reads besides its levels.
    inputs: Vec<PathBuf>,
    levels: Vec<Level>,
    used: UsedFiles,
}

impl Guard {
    /// With `is_forced`, it refuses only what could not be written anyway.
    pub fn new(is_forced: bool) -> Self {
        Self { is_forced, inputs: Vec::new(), levels: Vec::new(), used: UsedFiles::default() }
    }

    /// Also keeps these files, and those of the projects that they lie in.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn reading(mut self, files: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        self.inputs.extend(files.into_iter().map(Into::into));
        self
    }

    /// Also keeps all that these levels from the disk use, and the projects around them.
    pub fn playing(mut self, levels: &[Level]) -> Self {
        self.levels.extend_from_slice(levels);
        self
    }

    /// Whether a picture or a part of an export may go to `path`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn allow(&mut self, path: &Path) -> Result<(), Error> {
        if self.is_at_stake(path)? { self.keep_if_used(path) } else { Ok(()) }
    }

    /// Whether a recording may go to `path`. An empty file, as `mktemp` makes, has nothing to lose.
    pub fn allow_recording(&mut self, path: &Path) -> Result<(), Error> {
        if !self.is_at_stake(path)? {
            return Ok(());
        }
        match Disk.read(path) {
            Ok(bytes) if is_recording(&bytes) => Ok(()),
            Ok(bytes) if bytes.is_empty() => self.keep_if_used(path),
            _ => Err(refusal(path, "it is not a recording")),
        }
    }

    /// Refuses what no output may replace, and says whether there is still a file to decide on.
    fn is_at_stake(&self, path: &Path) -> Result<bool, Error> {
        let impossible = |cause, fix| {
            Err(Error::new(path, format!("it cannot be written: {cause}")).with_fix(fix))
        };
        match fs::metadata(path) {
            Err(_) if !folder_of(path).is_dir() => {
                impossible("there is no such folder", "make its folder first")
            }
            Err(_) => Ok(false),
            Ok(file) if !file.is_file() => {
                impossible("it is not an ordinary file", "choose another name")
            }
            Ok(file) if self.is_forced => {
                // Windows renames nothing over a read-only file. If this fails, so will the write.
                if cfg!(windows) && file.permissions().readonly() {
                    let mut permissions = file.permissions();
                    #[expect(clippy::permissions_set_readonly_false, reason = "only on Windows")]
                    permissions.set_readonly(false);
                    let _ = fs::set_permissions(path, permissions);
                }
                Ok(false)
            }
            Ok(file) if file.permissions().readonly() || is_closed_to_us(path) => {
                Err(refusal(path, "it is read-only"))
            }
            Ok(_) => Ok(true),
        }
    }

    fn keep_if_used(&mut self, path: &Path) -> Result<(), Error> {
        let mut read = self.inputs.iter().chain(self.levels.iter().flat_map(Level::files));
        if read.any(|file| is_same_file(file, path)) {
            return Err(refusal(path, "this command reads it"));
        }
        self.used.add_around_levels(&self.levels);
        self.inputs.iter().for_each(|input| self.used.add_around_file(input));
        self.used.add_around_file(path);
        match self.used.holds(path) {
            true => Err(refusal(path, "the project uses it")),
            false => Ok(()),
        }
    }
}

fn refusal(path: &Path, reason: &str) -> Error {
    Error::new(path, format!("{reason}, so pixelpond will not write over it"))
        .with_fix("choose another name, or add --force to replace it")
}

/// A rename asks only the folder, so it would replace another user's file that we may not write.
fn is_closed_to_us(path: &Path) -> bool {
    let opened = File::options().append(true).open(path);
    opened.is_err_and(|error| error.kind() == ErrorKind::PermissionDenied)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The file system is asked, so this sees through `..`, both kinds of link and letter case.
fn is_same_file(a: &Path, b: &Path) -> bool {
    // Opening a named pipe would wait for ever.
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}

/// Whether two outputs would land on one file, which need not exist yet.
#[cfg(not(target_arch = "wasm32"))]
pub fn is_same_output(a: &Path, b: &Path) -> bool {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let place = |path: &Path| {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let name = if ignores_case { name.to_lowercase() } else { name };
        Some((fs::canonicalize(folder_of(path)).ok()?, name))
    };
    is_same_file(a, b) || place(a).is_some_and(|place_of_a| Some(place_of_a) == place(b))
}
