//! Other people's maps, against their editors' pictures and the model-labelled index.

use crate::support::role_at;
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::{Disk, Kind, Level, LoadOptions, Meaning, Pixels, Which};
use pixelpond_physics::{Hero, Input, Role};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

struct Row {
    path: PathBuf,
    reference: Option<PathBuf>,
    origin: Point,
    size: Size,
    solid: String,
    start: String,
    is_playable: bool,
    level: Level,
}

fn rows() -> &'static [Row] {
    static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
        let Some(folder) = pixelpond_testkit::shared_dir().map(|dir| dir.join("corpus")) else {
            return Vec::new();
        };
        let index = std::fs::read_to_string(folder.join("index.tsv")).unwrap();
        index.lines().skip(1).map(|line| row(&folder, line)).collect()
    });
    &ROWS
}

fn row(folder: &Path, line: &str) -> Row {
    let cells: Vec<_> = line.split('\t').collect();
    let origin = cells[9].rsplit_once("origin=").and_then(|(_, pair)| pair.split_once(','));
    let options = LoadOptions { level: Which::First, ..LoadOptions::default() };
    Row {
        path: folder.join(cells[0]),
        reference: (cells[4] != "-").then(|| folder.join(cells[4])),
        origin: origin
            .map_or(Point::ZERO, |(x, y)| Point::new(x.parse().unwrap(), y.parse().unwrap())),
        size: Size::new(cells[2].parse().unwrap(), cells[3].parse().unwrap()),
        solid: cells[6].to_owned(),
        start: cells[7].to_owned(),
        is_playable: cells[8] == "yes" && cells[6] != "none",
        level: Level::load_from(&Disk, folder.join(cells[0]), &options).unwrap(),
    }
}

fn json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn int(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

#[test]
fn tile_layers_equal_the_editors_pictures() {
    let mut failures = Vec::new();
    for (row, reference) in rows().iter().filter_map(|row| Some((row, row.reference.as_ref()?))) {
        let theirs = Pixels::decode(reference, &std::fs::read(reference).unwrap()).unwrap().rgba;
        let ours = row.level.editor_scene().tiles_to_rgba(Rect::at(row.origin, row.size)).unwrap();
        assert_eq!(ours.len(), theirs.len());
        let pairs = ours.as_chunks::<4>().0.iter().zip(theirs.as_chunks::<4>().0);
        let differs = |(a, b): &(&[u8; 4], &[u8; 4])| {
            a != b && (a[3], b[3]) != (0, 0) && (0..4).any(|i| a[i].abs_diff(b[i]) > 1)
        };
        let mut wrong = pairs.filter(differs);
        if let Some(first) = wrong.next() {
            failures.push(format!("{}: {first:?} and {} more", row.path.display(), wrong.count()));
        }
    }
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn sizes_are_those_of_the_editors() {
    for row in rows() {
        let bounds = row.level.export_bounds();
        assert_eq!(bounds.size(), row.size, "{:?}", row.path);
        assert!(row.reference.is_none() || bounds.position() == row.origin, "{:?}", row.path);
    }
}

#[test]
fn the_solid_layer_is_the_one_in_the_index() {
    for row in rows().iter().filter(|row| row.solid != "none") {
        let (how, name) = row.solid.split_once(':').unwrap();
        let name = name.split('=').next().unwrap();
        let layers = row.level.layers().iter();
        let solid: Vec<_> =
            layers.filter(|layer| layer.roles.contains(&Meaning::Terrain(Role::Solid))).collect();
        let agrees = match how {
            "layer" | "objects" | "tileshapes" | "intgrid" if row.is_playable => {
                solid.len() == 1 && solid[0].name == name
            }
            "layer" | "intgrid" => solid.iter().any(|layer| layer.name == name),
            _ if row.is_playable => {
                !solid.is_empty() && solid.iter().all(|layer| layer.why.contains(name))
            }
            _ => solid.iter().any(|layer| layer.why.contains(name)),
        };
        assert!(agrees, "{:?}: {} against {solid:#?}", row.path, row.solid);
    }
}

#[test]
fn int_grid_cells_are_solid_exactly_where_the_index_says() {
    for row in rows().iter().filter(|row| row.solid.starts_with("intgrid:")) {
        let (name, values) = row.solid["intgrid:".len()..].split_once('=').unwrap();
        let project = json(&row.path);
        let levels = [&project["levels"], &project["worlds"][0]["levels"]];
        let mut level = levels.into_iter().find_map(|levels| levels.get(0)).unwrap().clone();
        if let Some(file) = level["externalRelPath"].as_str() {
            level = json(&row.path.with_file_name(file));
        }
        let layer =
            list(&level["layerInstances"]).iter().find(|l| l["__identifier"] == name).unwrap();
        let (side, width) = (int(&layer["__gridSize"]), int(&layer["__cWid"]));
        let mut is_solid = vec![false; (width * int(&layer["__cHei"])) as usize];
        let old = list(&layer["intGrid"]).iter().map(|cell| (int(&cell["coordId"]), &cell["v"]));
        for (index, value) in (0..).zip(list(&layer["intGridCsv"])).chain(old) {
            is_solid[index as usize] =
                values.split(',').any(|solid| solid.parse() == Ok(int(value)));
        }
        for (index, expected) in (0..).zip(is_solid) {
            let at =
                row.level.bounds().position() + Point::new(index % width, index / width) * side;
            let found = role_at(&row.level, at.x + side / 2, at.y + side / 2);
            assert_eq!(found == "solid", expected, "{:?} at {at:?}", row.path);
        }
    }
}

#[test]
fn tiles_with_no_mark_are_passable_where_properties_say_what_is_solid() {
    let is_json = |row: &&Row| row.level.format() == pixelpond_level::Format::Tmj;
    for row in rows().iter().filter(is_json).filter(|row| row.solid.starts_with("tileprop:")) {
        let (map, property) = (json(&row.path), &row.solid["tileprop:".len()..]);
        let entry = &map["tilesets"][0];
        let tileset = entry["source"]
            .as_str()
            .map_or(entry.clone(), |file| json(&row.path.with_file_name(file)));
        let info =
            row.level.layers().iter().find(|layer| layer.role == Meaning::Terrain(Role::Solid));
        let layer =
            list(&map["layers"]).iter().find(|layer| layer["name"] == info.unwrap().name).unwrap();
        let (width, side) = (int(&layer["width"]), row.level.tile_size().w);
        let (mut solid, mut open, mut walled) = (0, 0, 0);
        for (index, gid) in (0..).zip(list(&layer["data"])) {
            let id = (gid.as_i64().unwrap() & 0x0fff_ffff) - 1;
            let tile = list(&tileset["tiles"]).iter().find(|tile| tile["id"] == id);
            let ticks = tile
                .iter()
                .flat_map(|tile| list(&tile["properties"]))
                .filter(|p| p["value"] != false);
            let ticks: Vec<_> = ticks.map(|tick| tick["name"].as_str().unwrap()).collect();
            let found = role_at(
                &row.level,
                index % width * side + side / 2,
                index / width * side + side / 2,
            );
            if ticks == [property] {
                assert_eq!(found, "solid", "{:?}, cell {index}", row.path);
                solid += 1;
            } else if ticks.is_empty() && id >= 0 {
                *if found == "solid" { &mut walled } else { &mut open } += 1;
            }
        }
        // The few that are walled lie under a crate from another tileset.
        assert!(solid > 0 && walled * 20 <= open, "{:?}: {walled} of {open}", row.path);
    }
}

#[test]
fn the_start_is_the_one_in_the_index() {
    for row in rows() {
        let start = row.level.objects_of(Kind::Start).next();
        let agrees = match row.start.split_once(':') {
            Some((_, name)) => start.is_some_and(|start| start.name == name || start.class == name),
            None => start.is_none() && row.level.warnings().iter().any(|w| w.contains("no start")),
        };
        assert!(agrees, "{:?}: {start:?}", row.path);
    }
}

#[test]
fn the_hero_lands_alive_and_can_walk() {
    for Row { level, path, .. } in rows().iter().filter(|row| row.is_playable) {
        let mut hero = Hero::new(level.spawn(), level.tuning().clone()).unwrap();
        for _ in 0..180 {
            hero.step(level.terrain(), Input::default());
            let is_hurt =
                [Role::Hazard, Role::Solid].map(|role| level.terrain().touches(role, hero.rect()));
            assert!(is_hurt == [false; 2] && !level.has_fallen_out(hero.rect()), "{path:?}");
        }
        assert!(hero.is_grounded(), "{path:?}");
        let walked = [true, false].map(|right| {
            let mut walker = hero.clone();
            for _ in 0..20 {
                walker.step(level.terrain(), Input { right, left: !right, ..Input::default() });
            }
            (walker.feet().x - hero.feet().x).abs()
        });
        assert!(walked[0].max(walked[1]) >= level.tile_size().w, "{path:?}: {walked:?}");
    }
}

#[test]
fn every_level_of_every_ldtk_project_loads() {
    for row in rows().iter().filter(|row| row.level.level_names().len() > 1) {
        let is_apart = |name: &&String| row.level.rooms().iter().all(|room| room.name != **name);
        for name in row.level.level_names().iter().filter(is_apart) {
            let options =
                LoadOptions { level: Which::Named(name.clone()), ..LoadOptions::default() };
            let level = Level::load_from(&Disk, &row.path, &options).unwrap();
            assert_eq!(level.name(), name);
        }
    }
}
