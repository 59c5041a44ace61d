//! Levels as assets, with every file that they name read through Bevy's asset system.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use bevy::asset::io::{AssetReaderError, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext, ReadAssetBytesError};
use bevy::prelude::*;
use pixelpond::Level;
use pixelpond::level::{Error, LoadOptions, Source, Which};

/// A Tiled, LDtk or text level. `world.ldtk#Cave` is one level of an LDtk project.
///
/// Its tilesets, pictures and `pixelpond.toml` come from the same asset source, and it is loaded
/// again when Bevy sees one of them change.
#[derive(Asset, TypePath, Clone, Debug, Deref)]
pub struct LevelAsset(pub Level);

#[derive(TypePath)]
pub(crate) struct LevelLoader;

impl AssetLoader for LevelLoader {
    type Asset = LevelAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<LevelAsset> {
        let (mut files, mut bytes) = (Fetched::default(), Vec::new());
        reader.read_to_end(&mut bytes).await?;
        files.known.insert(context.path().path().to_owned(), Ok(bytes));

        let level = files.load(context, Which::Start).await?;
        level.warnings().iter().for_each(|warning| warn!("{warning}"));
        for name in level.level_names() {
            if name == level.name() {
                context.add_labeled_asset(name.clone(), LevelAsset(level.clone()));
                continue;
            }
            match files.load(context, Which::Named(name.clone())).await {
                Ok(other) => drop(context.add_labeled_asset(name.clone(), LevelAsset(other))),
                Err(error) => warn!("{error}"),
            }
        }
        Ok(LevelAsset(level))
    }

    fn extensions(&self) -> &[&str] {
        &["tmx", "tmj", "ldtk"]
    }
}

/// The level readers cannot wait for a file. So a load notes what it lacks, those files are
/// fetched, and it runs again.
#[derive(Default)]
struct Fetched {
    known: BTreeMap<PathBuf, io::Result<Vec<u8>>>,
    wanted: Mutex<BTreeSet<PathBuf>>,
}

impl Fetched {
    async fn load(&mut self, context: &mut LoadContext<'_>, level: Which) -> Result<Level, Error> {
        let path = context.path().path().to_owned();
        // Going on past a missing picture finds all of them in one run.
        let mut options = LoadOptions { level, allow_missing: true, ..LoadOptions::default() };
        loop {
            let result = Level::load_from(self, &path, &options);
            let wanted = std::mem::take(self.wanted.get_mut().expect("no load has panicked"));
            if wanted.is_empty() {
                let may_lack_files = result.as_ref().is_ok_and(|it| !it.warnings().is_empty());
                if !(may_lack_files && std::mem::take(&mut options.allow_missing)) {
                    return result;
                }
            }
            for file in wanted {
                let bytes = fetch(context, &file).await;
                self.known.insert(file, bytes);
            }
        }
    }
}

async fn fetch(context: &mut LoadContext<'_>, file: &Path) -> io::Result<Vec<u8>> {
    if !file.components().all(|part| matches!(part, Component::Normal(_))) {
        return Err(io::Error::other("it is outside the assets folder"));
    }
    let source = context.path().source().clone_owned();
    let path = AssetPath::from_path_buf(file.to_owned()).with_source(source);
    context.read_asset_bytes(path).await.map_err(|error| match error {
        ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_)) => {
            io::ErrorKind::NotFound.into()
        }
        other => io::Error::other(other.to_string()),
    })
}

impl Source for Fetched {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.known.get(path) {
            Some(Ok(bytes)) => Ok(bytes.clone()),
            Some(Err(error)) => Err(io::Error::new(error.kind(), error.to_string())),
            None => {
                self.wanted.lock().expect("no load has panicked").insert(path.to_owned());
                Err(io::ErrorKind::NotFound.into())
            }
        }
    }
}
