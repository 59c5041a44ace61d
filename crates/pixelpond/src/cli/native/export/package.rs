//! Writes an exported game as a zip or as a folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::cli::bundle;
use crate::cli::native::output::{has_extension, unwritable, write_whole};
use crate::level::Error;
use crate::overwrite::Guard;
use crate::platform::draft::{Draft, rename};

#[derive(Clone)]
pub struct Entry {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Whether it is a program.
    pub runs: bool,
}

impl Entry {
    fn mode(&self) -> u32 {
        if self.runs { 0o755 } else { 0o644 }
    }

    /// Where it goes in `folder`, with the folders on the way made.
    fn place_in(&self, folder: &Path) -> io::Result<PathBuf> {
        let path = folder.join(&self.name);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map(|()| path)
    }

    pub fn write_in(&self, folder: &Path) -> io::Result<()> {
        let mut options = File::options();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, self.mode());
        options.write(true).create_new(true).open(self.place_in(folder)?)?.write_all(&self.bytes)
    }
}

/// A place that a game may be written to.
pub struct Package<'a>(&'a Path);

impl<'a> Package<'a> {
    /// Refuses now, and not after a long build, what [`write`](Self::write) could not do.
    pub fn at(path: &'a Path) -> Result<Self, Error> {
        let refused = |cause, fix| Err(Error::new(path, cause).with_fix(fix));
        let is_empty = || fs::read_dir(path).is_ok_and(|mut entries| entries.next().is_none());
        let above = path.parent().filter(|above| !above.as_os_str().is_empty());
        match path.exists() {
            false if above.is_some_and(|above| !above.is_dir()) => {
                refused("the folder above it does not exist", "make that first")
            }
            true if has_extension(path, "zip") && !path.is_file() => {
                refused("it is not an ordinary file", "choose another name")
            }
            true if !has_extension(path, "zip") && !is_empty() && !is_export(path) => refused(
                "it is there already, and is no exported game",
                "choose a new or empty folder",
            ),
            _ => Ok(Self(path)),
        }
    }

    /// Asks `guard` about each file that [`write`](Self::write) would replace.
    pub fn vet(&self, entries: &[Entry], mut guard: Guard) -> Result<(), Error> {
        match self.0 {
            path if has_extension(path, "zip") => guard.allow(path),
            path if !path.exists() => Ok(()),
            path => {
                let places = entries.iter().map(|entry| path.join(&entry.name));
                places
                    .filter(|it| it.parent().is_some_and(Path::exists))
                    .try_for_each(|it| guard.allow(&it))
            }
        }
    }

    /// Gives the number of bytes written.
    pub fn write(self, entries: &[Entry]) -> Result<u64, Error> {
        let Self(path) = self;
        let failed = |error| unwritable(path, &error);
        if has_extension(path, "zip") {
            write_whole(path, |file| write_zip(file, entries))?;
            return Ok(fs::metadata(path).map_err(failed)?.len());
        }
        write_folder(path, entries).map_err(failed)?;
        Ok(entries.iter().map(|entry| entry.bytes.len() as u64).sum())
    }
}

fn is_export(folder: &Path) -> bool {
    let apps = fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path().join("Contents/Resources"));
    apps.chain([folder.to_owned()]).any(|it| it.join(bundle::FILE_NAME).is_file())
}

/// Entries carry no date, so that the same game gives the same zip.
fn write_zip(file: impl Write + io::Seek, entries: &[Entry]) -> io::Result<()> {
    let mut zip = ZipWriter::new(file);
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    for entry in entries {
        let options = options.compression_level(Some(9)).unix_permissions(entry.mode());
        zip.start_file(&entry.name, options)?;
        zip.write_all(&entry.bytes)?;
    }
    Ok(zip.finish().map(drop)?)
}

/// Nothing shows until every file is written. A folder that exists keeps its other files.
fn write_folder(path: &Path, entries: &[Entry]) -> io::Result<()> {
    let is_new = !path.exists();
    let draft =
        Draft::folder(&if is_new { path.to_owned() } else { path.join(bundle::FILE_NAME) })?;
    entries.iter().try_for_each(|entry| entry.write_in(draft.path()))?;
    if is_new {
        return draft.finish();
    }
    entries
        .iter()
        .try_for_each(|entry| rename(&draft.path().join(&entry.name), &entry.place_in(path)?))
}
