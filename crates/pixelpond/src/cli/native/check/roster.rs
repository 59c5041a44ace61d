//! The levels that are to be checked. Only the first is kept loaded.

use std::collections::BTreeSet;
use std::path::PathBuf;

use crate::cli::Assets;
use crate::cli::native::output::{Force, warn};
use crate::cli::native::target::{Purpose, Target, rule_warnings};
use crate::game::Rules;
use crate::level::{Error, Level, Steady};
use crate::overwrite::Guard;
use crate::play::{Catalog, Entry, vet};

pub struct Roster<'a> {
    pub source: Steady<'a>,
    pub first: Level,
    pub names: Vec<String>,
    others: Option<(Catalog, Vec<Entry>)>,
    pub guard: Guard,
}

impl<'a> Roster<'a> {
    /// A project's listed levels, then the others that exits lead to; or else one level. It loads
    /// each, so that a fault is told now and not after a minute's search.
    pub fn read<R: Rules>(
        target: &'a Target,
        assets: &'a Assets,
        force: Force,
    ) -> Result<Self, Error> {
        let (source, project) = (Steady::new(target.source(assets)?), target.project(assets)?);
        let (mut names, mut entries, mut files) =
            (Vec::new(), Vec::new(), BTreeSet::<PathBuf>::new());
        let (mut first, mut shared) = (None, None::<Vec<_>>);
        let mut add = |level: Level| {
            vet::<R>(&level)?;
            level.check_doors(&source)?;
            // The levels share their settings, and a sprite that only one of them draws is no fault.
            let own = rule_warnings::<R>(&level);
            shared.get_or_insert_with(|| own.clone()).retain(|it| own.contains(it));
            names.push(level.name().to_owned());
            files.extend(level.files().iter().filter(|_| target.built_in().is_none()).cloned());
            first.get_or_insert(level);
            Ok::<_, Error>(())
        };
        for (entry, level) in project.iter().flat_map(|catalog| catalog.walk(&source)) {
            add(level.inspect(|level| level.warnings().iter().for_each(warn))?)?;
            entries.push(entry);
        }
        if entries.is_empty() {
            add(target.load(assets, Purpose::Play)?)?;
        }
        shared.iter().flatten().for_each(warn);
        let first = first.expect("one level was added");
        let guard = target.guard(force, std::slice::from_ref(&first)).reading(files);
        Ok(Self { source, first, names, others: project.map(|catalog| (catalog, entries)), guard })
    }

    pub fn load(&self, index: usize) -> Result<Level, Error> {
        match &self.others {
            Some((catalog, entries)) if index > 0 => catalog.load(&self.source, &entries[index]),
            _ => Ok(self.first.clone()),
        }
    }
}
