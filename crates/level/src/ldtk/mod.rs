//! LDtk projects, from any `jsonVersion`.

mod definitions;
mod entity;
mod layer;
mod world;

use crate::error::{Result, quoted};
use crate::files::Files;
use crate::format::Format;
use crate::limits;
use crate::map::{Label, Layer, Map, Part, Which};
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
/// `start_rank` says how surely an entity's identifier and tags mark the start; 0 is not at all.
pub(crate) fn read(
    root: Element,
    which: &Which,
    start_rank: &dyn Fn(&Label) -> u8,
    files: &mut Files,
) -> Result<Map> {
    let worlds = Worlds::read(root)?;
    let chosen = match which {
        Which::First => 0,
        Which::Named(name) => worlds.find(name, root)?,
        Which::Start => holder_of_start(&worlds.sites, start_rank, files)?,
    };
    let joined = worlds.joined_to(chosen);
    let texts: Vec<_> = joined.iter().map(|site| site.external(files)).collect::<Result<_>>()?;
    let parse = |text| {
        Option::as_ref(text).map(|(path, text): &(_, String)| {
            Document::parse(std::path::PathBuf::as_path(path), text)
        })
    };
    let documents: Vec<_> = texts.iter().map(|t| parse(t).transpose()).collect::<Result<_>>()?;
    let bodies = joined.iter().zip(&documents);
    let bodies: Vec<_> =
        bodies.map(|(s, d)| d.as_ref().map_or(s.element, Document::root)).collect();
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
    let room = joined.iter().position(|site| std::ptr::eq(*site, &worlds.sites[chosen]));
    let side = grid_size(root, bodies[0])?;
    let mut layers = reader.layers;
    layers.splice(..0, layer::backdrop(reader.backdrop));
    Ok(Map {
        format: Format::Ldtk,
        tile_size: Size::new(side, side),
        rooms,
        room: room.unwrap_or(0),
        level_names: worlds.sites.iter().map(|site| site.name.clone()).collect(),
        next_level: worlds.after(chosen),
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
fn holder_of_start(
    sites: &[Site],
    start_rank: &dyn Fn(&Label) -> u8,
    files: &mut Files,
) -> Result<usize> {
    let rank_in = |body: Element| {
        entity::all(body).map(|entity| start_rank(&entity::bare_label(entity))).max().unwrap_or(0)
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
