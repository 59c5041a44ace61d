//! Tiled worlds: maps that are laid out side by side, and joined where they touch.

use crate::encoding::same_name;
use crate::error::{Result, quoted, suggestion};
use crate::files::Files;
use crate::format::Format;
use crate::infer::Marks;
use crate::limits;
use crate::map::{Cell, Content, Layer, LayerKind, Map, Part, Which};
use crate::shape::pixel;
use crate::source::folder_of;
use crate::tree::{Document, Element};
use pixelpond_geom::{Point, Rect};
use regex_lite::Regex;

pub(crate) fn is_world(root: Element) -> bool {
    !root.is_xml()
        && (root.text("type") == Some("world") || root.has("maps") || root.has("patterns"))
}

/// Reads the map that is asked for, with every map that touches it or one of those.
pub(crate) fn read(root: Element, which: &Which, marks: Marks, files: &mut Files) -> Result<Map> {
    let (mut maps, mut cells) = (Vec::<(Map, Point)>::new(), 0_u64);
    for (entry, written, at) in entries(root, files)? {
        let (path, text) =
            files.find_text(root.path(), &written, "map", &|cause| entry.error(cause))?;
        if maps.iter().any(|(map, _)| map.rooms[0].file == path) {
            continue;
        }
        let document = Document::parse(&path, &text)?;
        cells = cells.saturating_add(super::declared_cells(document.root())?);
        if cells > limits::CELLS {
            return Err(root
                .error(limits::TOO_MANY_CELLS)
                .with_fix("split the world into several"));
        }
        let map = super::read(document.root(), files)?;
        let bounds = map.world().moved(at);
        for edge in [bounds.x, bounds.y, bounds.right(), bounds.bottom()] {
            entry.in_reach("the map's edge", edge.into())?;
        }
        maps.push((map, at));
    }
    if maps.is_empty() {
        return Err(root.error("the world has no map").with_fix("add one in Tiled"));
    }
    let names: Vec<_> = maps.iter().map(|(map, _)| map.rooms[0].name.as_str()).collect();
    let rank = |index: &usize| maps[*index].0.labels().map(|it| marks.start_rank(it)).max();
    let chosen = match which {
        Which::First => 0,
        Which::Start => (0..maps.len()).rev().max_by_key(rank).unwrap_or(0),
        Which::Named(name) => {
            names.iter().position(|own| same_name(own, name)).ok_or_else(|| {
                root.error(format!("it has no map {}", quoted(name)))
                    .with_fix(suggestion(name, &names))
            })?
        }
    };
    let bounds = |index: usize| Some(maps[index].0.world().moved(maps[index].1));
    let mut is_joined = crate::room::joined(maps.len(), chosen, bounds);
    let weighed = maps.iter().zip(&is_joined).filter(|(_, is)| **is && marks.weighs_evidence);
    let separation = marks
        .separates(&weighed.map(|((map, _), _)| marks.is_stage(map.labels())).collect::<Vec<_>>());
    if separation.is_some() {
        is_joined = (0..maps.len()).map(|index| index == chosen).collect();
    }
    let (own, at) = &maps[chosen];
    let mut world = Map {
        rooms: Vec::new(),
        room: is_joined[..chosen].iter().filter(|is| **is).count(),
        next_level: separation.as_ref().and(names.get(chosen + 1)).map(|&it| it.to_owned()),
        guesses: separation.into_iter().collect(),
        level_names: names.into_iter().map(str::to_owned).collect(),
        background: own.background,
        parallax_origin: own.parallax_origin + *at,
        ..Map::new(Format::World, own.tile_size, own.rooms[0].clone())
    };
    let mut last_id = 0;
    for ((map, at), _) in maps.into_iter().zip(is_joined).filter(|(_, is)| *is) {
        last_id = add(&mut world, map, at, last_id);
    }
    Ok(world)
}

/// Each map's path as it is written and its top left corner, with the part of the file that says so.
fn entries<'a>(root: Element<'a>, files: &Files) -> Result<Vec<(Element<'a>, String, Point)>> {
    let mut entries = Vec::new();
    for entry in root.list("maps") {
        let written = entry.text("fileName").ok_or_else(|| entry.missing("fileName"))?;
        entries.push((entry, written.to_owned(), super::pair(entry, "x", "y")?.map(pixel).into()));
    }
    for entry in root.list("patterns") {
        let written = entry.text("regexp").ok_or_else(|| entry.missing("regexp"))?;
        let pattern =
            Regex::new(written).ok().filter(|it| it.captures_len() == 3).ok_or_else(|| {
                let cause = format!("{} is no regular expression with two groups", quoted(written));
                entry.error(cause).with_fix(r"write one such as map-(\\d+)-(\\d+)\\.tmx")
            })?;
        let mut names = files.source.list(folder_of(root.path()));
        names.sort();
        for name in &names {
            let Some(groups) = pattern.captures(name) else { continue };
            let along = |group: usize, axis: &str| {
                let index =
                    groups.get(group).and_then(|it| it.as_str().parse::<i32>().ok()).unwrap_or(0);
                let step = entry.pixels(&format!("multiplier{axis}"))?.unwrap_or(1.0);
                let offset = entry.pixels(&format!("offset{axis}"))?.unwrap_or(0.0);
                entry.in_reach("the map's place", f64::from(index) * step + offset).map(pixel)
            };
            entries.push((entry, name.clone(), Point::new(along(1, "X")?, along(2, "Y")?)));
        }
    }
    Ok(entries)
}

/// Adds a map as a room at `at`. Its objects' ids follow `last_id`, and the last of them is returned.
fn add(world: &mut Map, mut map: Map, at: Point, last_id: u32) -> u32 {
    let (bounds, first_tile, room) = (map.world().moved(at), world.tiles.len(), world.rooms.len());
    let shift = |cell: &mut Cell| {
        *cell = cell.tile().map_or(*cell, |it| Cell::new(first_tile + it, cell.flip()))
    };
    let (mut newest_id, mut place) = (last_id, 0);
    for mut layer in map.layers {
        for Part { style, content } in &mut layer.parts {
            style.offset += at;
            style.exact_offset =
                [style.exact_offset[0] + f64::from(at.x), style.exact_offset[1] + f64::from(at.y)];
            style.parallax_origin = Some(map.parallax_origin + at);
            style.clip = clip(layer.kind, style.parallax, bounds);
            match content {
                Content::Grid(grid) => {
                    grid.chunks.iter_mut().flat_map(|it| &mut it.cells).for_each(shift)
                }
                Content::Objects(objects) => {
                    for object in objects {
                        object.picture.iter_mut().for_each(|picture| shift(&mut picture.cell));
                        object.label.properties = object.label.properties.renumbered(last_id);
                        (object.id, object.room) = (object.id.wrapping_add(last_id), room);
                        newest_id = newest_id.max(object.id);
                    }
                }
                _ => {}
            }
        }
        match world.layers[place..].iter().position(|own| is_alike(own, &layer)) {
            Some(further) => {
                place += further;
                world.layers[place].parts.append(&mut layer.parts);
            }
            None => world.layers.insert(place, layer),
        }
        place += 1;
    }
    map.rooms[0].bounds = bounds;
    world.rooms.append(&mut map.rooms);
    world.tiles.append(&mut map.tiles);
    world.has_art |= map.has_art;
    newest_id
}

/// A backdrop would else slide over the neighbouring rooms.
fn clip(kind: LayerKind, parallax: [f64; 2], room: Rect) -> Option<Rect> {
    (kind == LayerKind::Image || parallax != [1.0; 2]).then_some(room)
}

fn is_alike(a: &Layer, b: &Layer) -> bool {
    let labels = |layer: &Layer| -> Vec<_> {
        let all = [&layer.label].into_iter().chain(layer.groups.iter().map(|group| &**group));
        all.map(|it| (it.name.clone(), it.class.clone(), it.properties.clone())).collect()
    };
    a.kind == b.kind && labels(a) == labels(b)
}
