//! The `LEVEL` and `--level` arguments, and the level that they mean.

use std::path::{Path, PathBuf};

use super::output::{Force, warn};
use crate::cli::{Assets, PROJECT_FILE};
use crate::game::{Levels, Recording, Rules};
use crate::level::{Disk, Error, Guessing, Level, Source, Which};
use crate::overwrite::Guard;
use crate::play::{Catalog, vet};

/// Starts the path of a file that is inside the program.
pub const BUILT_IN: &str = "builtin:";

#[derive(Clone, clap::Args)]
pub struct Target {
    /// A .tmx, .tmj, .json, .world, .ldtk, .png or .txt level, a project's folder, or `builtin:` for the
    /// game inside this program. In `pixelpond` that is the Trials, and `builtin:pond` is The Stolen Moon
    #[arg(value_name = "LEVEL")]
    pub path: PathBuf,
    /// One level of an LDtk file, a Tiled world or a project's folder
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// How a recording needs it read.
    #[arg(skip)]
    guessing: Option<Guessing>,
}

/// What a level is loaded for. That decides which level of an LDtk file is meant when none is named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The first level. The caller prints the warnings.
    Describe,
    /// The first level.
    Draw,
    /// The level with the start.
    Play,
}

impl Target {
    /// The first level of the game that the program carries in `folder`.
    pub fn own_game(folder: &str) -> Self {
        Self { path: format!("{BUILT_IN}{folder}").into(), level: None, guessing: None }
    }

    /// The same, read as it was for `inputs`, and with their level in place of a missing `--level`.
    pub fn for_inputs(&self, inputs: &Recording) -> Self {
        let level = self.level.as_deref().or(inputs.level_name()).map(str::to_owned);
        Self { path: self.path.clone(), level, guessing: inputs.guessing() }
    }

    /// The path among the program's own files, if that is where it points.
    pub fn built_in(&self) -> Option<&Path> {
        let path = self.path.to_str()?.strip_prefix(BUILT_IN)?;
        Some(Path::new(if path.is_empty() { PROJECT_FILE } else { path }))
    }

    /// Loads the level, and prints its warnings.
    pub fn load(&self, assets: &Assets, purpose: Purpose) -> Result<Level, Error> {
        let (source, path) = self.place(assets)?;
        let catalog = Catalog::open(source, path, true)?
            .guessing(self.guessing.unwrap_or(Guessing::Everywhere));
        let level = if catalog.is_project() {
            catalog.load(source, &catalog.start(source, path, self.level.as_deref())?)?
        } else {
            let unnamed = if purpose == Purpose::Play { Which::Start } else { Which::First };
            catalog.load_at(source, path, self.level.clone().map_or(unnamed, Which::Named))?
        };
        if purpose != Purpose::Describe {
            level.warnings().iter().for_each(warn);
        }
        Ok(level)
    }

    /// The project, if a whole one is meant and not one level.
    pub fn project(&self, assets: &Assets) -> Result<Option<Catalog>, Error> {
        let (source, path) = self.place(assets)?;
        Ok(Some(Catalog::open(source, path, true)?)
            .filter(|it| it.is_project() && self.level.is_none()))
    }

    /// What takes `inputs` that begin in `level` through their doors and exits.
    pub fn driver<'a>(
        &'a self,
        assets: &'a Assets,
        level: &Level,
        inputs: &Recording,
    ) -> Result<Levels<'a>, Error> {
        self.place(assets).map(|(source, path)| Catalog::driver(source, path, level, inputs))
    }

    /// Where its files are.
    pub fn source<'a>(&'a self, assets: &'a Assets) -> Result<&'a dyn Source, Error> {
        Ok(self.place(assets)?.0)
    }

    /// Refuses a script that does not compile, and a door that leads nowhere.
    pub fn vet<R: Rules>(&self, assets: &Assets, level: &Level) -> Result<(), Error> {
        vet::<R>(level)?;
        level.check_doors(self.source(assets)?)
    }

    /// What keeps outputs off the files of `levels`, which were loaded from here.
    pub fn guard(&self, force: Force, levels: &[Level]) -> Guard {
        force.guard().playing(if self.built_in().is_some() { &[] } else { levels })
    }

    fn place<'a>(&'a self, assets: &'a Assets) -> Result<(&'a dyn Source, &'a Path), Error> {
        match self.built_in() {
            Some(path) => assets.verify().map(|()| (assets as &dyn Source, path)),
            None => Ok((&Disk, &self.path)),
        }
    }
}

/// What the rules warn of in `level`.
pub fn rule_warnings<R: Rules>(level: &Level) -> Vec<String> {
    R::start(level).rule_warnings().iter().map(Error::to_warning).collect()
}
