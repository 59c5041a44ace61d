//! LDtk projects, from any `jsonVersion`.

mod definitions;
mod entity;
mod layer;
mod world;

use crate::error::{Result, quoted};
use crate::files::Files;
use crate::format::Format;
use crate::infer::Marks;
use crate::limits;
use crate::map::{Layer, Map, Part, Which};
use crate::room::Room;
use crate::tree::{Document, Element};
use definitions::Definitions;
use pixelpond_geom::Size;
use std::collections::BTreeMap;
use world::{Site, Worlds};

pub(crate) fn is_project(root: Element) -> bool {
    root.has("defs") && (root.has("levels") || root.has("worlds"))
}

/// Reads the level that is asked for, with every level that the layout joins to it.
pub(crate) fn read(root: Element, which: &Which, marks: Marks, files: &mut Files) -> Result<Map> {
    let worlds = Worlds::read(root)?;
    let chosen = match which {
        Which::First => 0,
        Which::Named(name) => worlds.find(name, root)?,
        Which::Start => holder_of_start(&worlds.sites, marks, files)?,
    };
    let mut joined = worlds.joined_to(chosen);
    let texts: Vec<_> = joined.iter().map(|site| site.external(files)).collect::<Result<_>>()?;
    let parse = |text| {
        Option::as_ref(text).map(|(path, text): &(_, String)| {
            Document::parse(std::path::PathBuf::as_path(path), text)
        })
    };
    let documents: Vec<_> = texts.iter().map(|t| parse(t).transpose()).collect::<Result<_>>()?;
    let bodies = joined.iter().zip(&documents);
    let mut bodies: Vec<_> =
        bodies.map(|(s, d)| d.as_ref().map_or(s.element, Document::root)).collect();
    let weighed = bodies.iter().filter(|_| marks.weighs_evidence);
    let are_stages: Vec<_> =
        weighed.map(|&it| marks.is_stage(entity::all(it).map(entity::bare_label))).collect();
    let separation = marks.separates(&are_stages);
    let is_chosen = |site: &&Site| std::ptr::eq(*site, &worlds.sites[chosen]);
    if let Some(own) = joined.iter().position(is_chosen).filter(|_| separation.is_some()) {
        (joined, bodies) = (vec![joined[own]], vec![bodies[own]]);
    }
    // A stage that lies apart from the others leads on to the next as well.
    let is_stage = separation.is_some() || are_stages == [true];
    check_cells(root, &bodies)?;

    let mut reader = Reader {
        definitions: Definitions::read(root)?,
        links: entity::Links::new(&bodies, &worlds.sites),
        layers: Vec::new(),
        layer_by_uid: BTreeMap::new(),
        backdrop: Vec::new(),
        next_id: 1,
        files,
    };
    let mut rooms = Vec::new();
    for (site, &body) in joined.iter().zip(&bodies) {
        let properties = reader.room(site, body).map_err(|error| {
            let is_here = error.file() == body.path();
            if is_here { error.within(format!("level {}", quoted(&site.name))) } else { error }
        })?;
        rooms.push(Room {
            name: site.name.clone(),
            bounds: site.bounds,
            properties,
            lines: Vec::new(),
            file: root.path().to_owned(),
            iid: site.element.string("iid"),
        });
    }
    let room = joined.iter().position(is_chosen);
    let side = grid_size(root, bodies[0])?;
    let mut layers = reader.layers;
    layers.splice(..0, layer::backdrop(reader.backdrop));
    Ok(Map {
        format: Format::Ldtk,
        tile_size: Size::new(side, side),
        rooms,
        room: room.unwrap_or(0),
        level_names: worlds.sites.iter().map(|site| site.name.clone()).collect(),
        next_level: worlds.after(chosen, is_stage),
        guesses: separation.into_iter().collect(),
        has_art: layer::has_art(&layers),
        layers,
        tiles: reader.definitions.tiles,
        background: layer::background_color(worlds.sites[chosen].element),
        parallax_origin: worlds.sites[chosen].bounds.center(),
    })
}

struct Reader<'a, 'b> {
    files: &'a mut Files<'b>,
    definitions: Definitions<'a>,
    links: entity::Links<'a>,
    layers: Vec<Layer>,
    layer_by_uid: BTreeMap<u32, usize>,
    /// The colours and pictures behind the rooms.
    backdrop: Vec<Part>,
    next_id: u32,
}

/// The first of the levels whose entities mark the start most surely.
fn holder_of_start(sites: &[Site], marks: Marks, files: &mut Files) -> Result<usize> {
    let rank_in = |body: Element| {
        entity::all(body)
            .map(|entity| marks.start_rank(&entity::bare_label(entity)))
            .max()
            .unwrap_or(0)
    };
    let mut best = (0, 0);
    for (index, site) in sites.iter().enumerate() {
        let rank = match site.external(files)? {
            Some((path, text)) => rank_in(Document::parse(&path, &text)?.root()),
            None => rank_in(site.element),
        };
        if rank > best.1 {
            best = (index, rank);
        }
    }
    Ok(best.0)
}

fn check_cells(root: Element, bodies: &[Element]) -> Result<()> {
    let mut cells = 0_u64;
    for layer in bodies.iter().flat_map(|body| body.list("layerInstances")) {
        let side = |name| layer.whole(name).map(|side| u64::from(side.unwrap_or(0)));
        cells = cells.saturating_add(side("__cWid")? * side("__cHei")?);
    }
    if cells > limits::CELLS {
        return Err(root.error(limits::TOO_MANY_CELLS).with_fix("split the world into several"));
    }
    Ok(())
}

/// The tile that the hero is sized for: that of the collision grid, if there is one.
fn grid_size(root: Element, body: Element) -> Result<i32> {
    let rank = |layer: &Element| {
        let name = layer.text("__identifier").unwrap_or_default();
        let is_solid = crate::infer::names_solid(name);
        (
            layer.text("__type") == Some("IntGrid"),
            is_solid,
            layer.text("__type") != Some("Entities"),
        )
    };
    match body.list("layerInstances").max_by_key(rank) {
        Some(layer) => layer::side(layer, "__gridSize"),
        None if root.has("defaultGridSize") => layer::side(root, "defaultGridSize"),
        None => Ok(16),
    }
}
