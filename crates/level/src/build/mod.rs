//! Turns a map and the plan of its roles into a level.

mod classes;
mod floors;
mod hash;
mod hero;
mod kinds;
mod mirror;
mod misfits;
mod objects;
mod options;
mod paths;
mod space;
mod spawn;
mod story;
mod terrain;
mod unfounded;

pub(crate) use kinds::describe;

use crate::error::{Error, Result};
use crate::evidence;
use crate::files::Files;
use crate::guess::Guessing;
use crate::infer::{self, LayerPlan};
use crate::level::{About, Level, World};
use crate::map::Map;
use crate::scenery::Art;
use crate::settings::Settings;
use options::Options;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What every step of the build reads.
#[derive(Clone, Copy)]
struct Job<'a> {
    path: &'a Path,
    map: &'a Map,
    plans: &'a [LayerPlan],
    settings: &'a Settings,
    /// Whether the second pass is on.
    weighs_evidence: bool,
}

impl Job<'_> {
    fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(self.path, cause)
    }
}

/// `starts_in_room` keeps the spawn inside the chosen room.
pub(crate) fn level(
    path: PathBuf,
    mut map: Map,
    settings: Arc<Settings>,
    guessing: Guessing,
    starts_in_room: bool,
    mut files: Files,
) -> Result<Level> {
    let weighs_evidence = settings.weigh_evidence(guessing) && !map.format.has_legend();
    let mut draft = infer::draft(&map, &settings);
    let mut guesses = match weighs_evidence {
        true => evidence::review(&mut map, &mut draft, &settings),
        false => Vec::new(),
    };
    guesses.splice(..0, map.guesses.drain(..));
    let plan = draft.finish(&map);
    let job =
        Job { path: &path, map: &map, plans: &plan.layers, settings: &settings, weighs_evidence };
    for (cause, fix) in plan.warnings {
        files.warn(job.error(cause).with_fix(fix));
    }
    options::check_rules(job, &mut files);
    options::check_role_properties(job, &mut files);
    let mut options = Options::read(job, None, &mut files)?;
    let (terrain, surfaces, floors) = terrain::build(job, options.edges, &mut files)?;
    let mut things = objects::collect(job, &mut files)?;
    let checker = misfits::Checker::new(job);
    story::read_interactions(job, &mut things, &mut files)?;
    classes::apply(&mut things, &checker, &mut files);
    paths::connect(job, &mut things, &mut files);
    classes::check_paths(job, &things, &mut files);
    story::link_doors(job, &mut things);
    kinds::settle(job, &mut things, starts_in_room, &mut files);
    story::enlist_triggers(job, &mut things);
    if weighs_evidence {
        guesses.extend(unfounded::review(job, &mut things, &mut files));
    }
    if let Some((stature, guess)) = hero::size(job, &terrain, &things) {
        options = Options::read(job, Some(stature), &mut files)?;
        guesses.push(guess);
    }
    let spawn = spawn::place(job, &terrain, &things, options.tuning.size(), &mut files);
    kinds::clear_the_start(job, &mut things, spawn, options.tuning.size(), &mut files);
    checker.check_level(&things, &mut files);
    checker.check_roles(&things, &mut files);

    let left_out = objects::left_out(&things);
    let mut world = World {
        terrain,
        floors,
        start_facing: options.start_facing,
        objects: things.into_iter().map(|thing| thing.object).collect(),
        rooms: map.rooms.clone(),
        room: map.room,
        spawn,
        tile_size: map.tile_size,
        edges: options.edges,
        has_cube: options.has_cube,
        has_squares: options.has_squares,
        hash: 0,
    };
    world.hash = hash::of(&world, &settings);
    let mut kinds = vec![BTreeSet::new(); plan.layers.len()];
    world.objects.iter().for_each(|object| kinds[object.layer].extend(object.kind));
    let about = About {
        title: options.title,
        has_free_camera: options.has_free_camera,
        view_size: options.view_size,
        music: options.music,
        ambients: options.ambients,
        light_bands: options.light_bands,
        layers: plan.layers.iter().zip(&kinds).map(|(layer, kinds)| layer.report(kinds)).collect(),
        warnings: [settings.warnings.clone(), files.take_warnings()].concat(),
        files: files.paths.into_iter().chain(settings.files.iter().cloned()).collect(),
        allows_missing: files.allows_missing,
        guessing,
        weighs_evidence,
        guesses,
        path,
        settings,
    };
    let art = Art::new(map, plan.layers, left_out, world.terrain.clone(), surfaces);
    Ok(Level {
        about: Arc::new(about),
        world: Arc::new(world),
        art: Arc::new(art),
        tuning: Arc::new(options.tuning),
    })
}
