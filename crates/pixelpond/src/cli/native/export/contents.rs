//! Finds the files that a game uses, by loading every level that can be reached.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::fonts;
use super::package::Entry;
use crate::cli::engine::toml_string;
use crate::cli::native::output::{Out, has_extension, shown, warn};
use crate::cli::{PROJECT_FILE, bundle};
use crate::game::Platformer;
use crate::level::{
    Disk, Error, Guessing, Level, Memory, Project, Source, Steady, clean_text, printable,
};
use crate::platform::Sound;
use crate::play::{Catalog, Request, draw_icon, encode_png, vet};

pub struct Contents {
    pub title: String,
    pub id: Option<String>,
    /// The first, whose hero is the icon of a game that has none.
    level: Level,
    /// Those of its fonts, which go beside the game.
    pub licences: Vec<Entry>,
    root: Rooted,
    /// By the paths that the game asks for, which start at the project's folder.
    files: BTreeMap<String, Vec<u8>>,
}

impl Contents {
    /// `is_ready_made` says that the game has no buttons or text of its own in code, so `[keys]` can
    /// be checked and its fonts cut down.
    pub fn gather(folder: &Path, is_ready_made: bool) -> Result<Self, Error> {
        // By the user's own path first, which is the one that an error should name.
        let project = Project::load(folder)?;
        check_sounds(&project.files(&Disk)?)?;
        let (mut texts, mut missing, disk) = (Vec::new(), BTreeSet::new(), Steady::new(&Disk));
        let catalog = Catalog::open(&Disk, folder, false)?;
        for (_, level) in catalog.walk(&disk) {
            let level = level?;
            level.warnings().iter().for_each(warn);
            level.missing_glyphs(&mut missing).iter().for_each(|it| warn(it.to_warning()));
            texts.extend(level.all_texts());
            level.check_doors(&disk)?;
            vet::<Platformer>(&level)?;
        }
        if is_ready_made {
            Request::first::<Platformer>(folder, None, Guessing::default()).load(&Disk)?;
        }

        let root = Rooted(std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned()));
        let rooted = Project::load_from(&root, "", &Default::default())?;
        let paths = rooted.files(&root)?;
        let files = paths.iter().map(|path| root.entry(path)).collect::<Result<_, _>>()?;
        let licences = fonts::licences(&project.settings().font_files)?;
        let level = catalog.load(&disk, &catalog.start(&disk, folder, None)?)?;
        let id = project.settings().id.clone();
        let mut contents = Self { title: String::new(), id, level, licences, root, files };
        contents.set_title(project.settings().title.as_deref());
        if is_ready_made {
            texts.push(contents.title.clone());
            fonts::reduce(&rooted.settings().font_files, texts, &mut contents.files);
        }
        contents.check_is_whole()?;
        Ok(contents)
    }

    /// A game with no title has its folder's name, and a bundle has no folder, so it is written in.
    fn set_title(&mut self, title: Option<&str>) {
        let folder = self.root.resolve("".as_ref());
        let name = folder.file_name().unwrap_or("game".as_ref()).to_string_lossy();
        self.title = title.unwrap_or(&name).to_owned();
        if title.is_none() {
            let settings = self.files.entry(PROJECT_FILE.to_owned()).or_default();
            let rest = clean_text(std::mem::take(settings));
            *settings = format!("title = {}\n{rest}", toml_string(&self.title)).into_bytes();
        }
    }

    /// Loads the game as a player will, from these files alone.
    fn check_is_whole(&self) -> Result<(), Error> {
        let packed = Packed(self.files.iter().map(|(path, bytes)| (path, bytes.clone())).collect());
        let used =
            Project::load_from(&packed, PROJECT_FILE, &Default::default())?.files(&packed)?;
        match self.files.keys().find(|path| !used.iter().any(|used| used == Path::new(path))) {
            Some(lost) => Err(Error::new(lost, "the exported game would take another file for it")
                .with_fix("move it into the project's folder, and correct the path that names it")),
            None => Ok(()),
        }
    }

    /// Where the files are on the disk.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.keys().map(|path| self.root.resolve(path.as_ref()))
    }

    /// Names each file, and says which of them are not inside `folder`.
    pub fn list(&self, folder: &Path, out: &mut Out) {
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let (project, inside) = (real(&self.root.0), real(folder));
        for path in self.files.keys() {
            let file = real(&self.root.resolve(path.as_ref()));
            if file.starts_with(&inside) || file.starts_with(&project) || !file.exists() {
                out.line(format_args!("packing {}", printable(path)));
            } else {
                let (path, file, folder) = (printable(path), shown(&file), shown(folder));
                out.line(format_args!("packing {path}, which is outside {folder}: {file}"));
            }
        }
    }

    /// As a PNG.
    pub fn icon(&self, side: i32) -> io::Result<Vec<u8>> {
        encode_png(&draw_icon(&self.level, side))
    }

    pub fn to_bundle(&self) -> Vec<u8> {
        bundle::pack(self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice())))
    }
}

/// Loading a level reads its sounds, but only playing decodes them.
fn check_sounds(files: &[PathBuf]) -> Result<(), Error> {
    for path in files.iter().filter(|path| has_extension(path, "wav") || has_extension(path, "ogg"))
    {
        Sound::decode(&super::read(path)?).map_err(|error| Error::new(path, error.to_string()))?;
    }
    Ok(())
}

/// The files as a player's copy of the game sees them.
struct Packed(Memory);

impl Source for Packed {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.0.list(folder)
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        bundle::folder_above(folder)
    }
}

/// The disk, with relative paths starting at an absolute folder.
struct Rooted(PathBuf);

impl Rooted {
    /// Takes `..` by the text alone, as the editors and the loader do.
    fn resolve(&self, path: &Path) -> PathBuf {
        let mut resolved = PathBuf::new();
        for part in self.0.join(path).components() {
            match part {
                Component::ParentDir => drop(resolved.pop()),
                part => resolved.push(part),
            }
        }
        resolved
    }

    fn entry(&self, path: &Path) -> Result<(String, Vec<u8>), Error> {
        let name = path.to_str().filter(|name| !name.contains('\n')).ok_or_else(|| {
            Error::new(path, "its name is not one line of Unicode").with_fix("rename it")
        })?;
        Ok((name.replace(std::path::MAIN_SEPARATOR, "/"), super::read(&self.resolve(path))?))
    }
}

impl Source for Rooted {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        Disk.read(&self.resolve(path))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(&self.resolve(folder))
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        self.resolve(folder).parent().and(bundle::folder_above(folder))
    }
}
