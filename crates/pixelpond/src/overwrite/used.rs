//! Finds the files that projects use, by loading their levels and noting what is read.
//!
//! Unlike [`Project::files`], it goes on past a level that is broken, since that is when a
//! designer least wants to lose the rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{fs, io};

use super::{folder_of, is_same_file};
use crate::level::{
    Disk, Kind, Level, LevelEntry, LoadOptions, Project, ProjectOptions, Source, Which,
};

#[derive(Default)]
pub struct UsedFiles {
    disk: NotingDisk,
    projects: BTreeSet<PathBuf>,
    /// Each file with each name in it that has been loaded.
    levels: BTreeSet<(PathBuf, Option<String>)>,
}

impl UsedFiles {
    pub fn holds(&self, path: &Path) -> bool {
        let files = self.disk.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.iter().any(|file| is_same_file(file, path))
    }

    /// Adds all that these levels lead to, and their projects. With no settings file, the levels of
    /// a folder are a project too.
    pub fn add_around_levels(&mut self, levels: &[Level]) {
        let others = levels.iter().flat_map(|level| self.note_loaded(level)).collect();
        self.add_levels(others);
        for level in levels {
            match &level.settings().path {
                Some(settings) => self.add_project(folder_of(settings)),
                None => {
                    let folder = real(folder_of(level.path()));
                    let above = folder.parent().filter(|_| folder.ends_with("levels"));
                    self.add_project(above.unwrap_or(&folder));
                }
            }
            self.add_around_file(level.path());
        }
    }

    /// Adds each project that `file` lies in, where it is named and where a link leads.
    pub fn add_around_file(&mut self, file: &Path) {
        for start in [real(folder_of(file)), real(file)] {
            let projects = start.ancestors().filter(|above| above.join("pixelpond.toml").is_file());
            projects.for_each(|folder| self.add_project(folder));
        }
    }

    fn add_project(&mut self, folder: &Path) {
        let options = ProjectOptions { allow_missing: true };
        if self.projects.insert(real(folder))
            && let Ok(project) = Project::load_from(&self.disk, folder, &options)
        {
            self.add_levels(project.levels().to_vec());
        }
    }

    fn add_levels(&mut self, mut open: Vec<LevelEntry>) {
        while let Some(LevelEntry { path, level: name, .. }) = open.pop() {
            if self.levels.insert((real(&path), name.clone())) {
                let level = name.map_or(Which::Start, Which::Named);
                let options = LoadOptions { level, allow_missing: true, settings: None };
                let loaded = Level::load_from(&self.disk, &path, &options);
                open.extend(loaded.iter().flat_map(|level| self.note_loaded(level)));
            }
        }
    }

    /// Gives the other levels of its file, and those that its exits lead to.
    fn note_loaded(&mut self, level: &Level) -> Vec<LevelEntry> {
        let (file, rooms) = (real(level.path()), level.rooms().iter());
        let names = rooms.map(|room| Some(room.name.clone())).chain([None]);
        self.levels.extend(names.map(|name| (file.clone(), name)));

        let names = level.level_names().iter().filter(|_| level.format().holds_several());
        let in_file = names.map(|name| LevelEntry::new(level.path(), Some(name.clone())));
        let exits = level.objects_of(Kind::Exit);
        let by_exits = exits.filter_map(|exit| level.after(&Disk, Some(exit)).ok()?);
        in_file.chain(by_exits).chain(level.onward(&Disk).unwrap_or_default()).collect()
    }
}

fn real(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

#[derive(Default)]
struct NotingDisk(Mutex<BTreeSet<PathBuf>>);

impl Source for NotingDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path.to_owned());
        Disk.read(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        Disk.list(folder)
    }

    fn parent(&self, folder: &Path) -> Option<PathBuf> {
        Disk.parent(folder)
    }
}
