//! Follows the references between objects, and works out the path of each thing that travels.

use super::Job;
use super::kinds::describe;
use super::objects::Thing;
use crate::encoding::{folded, same_name};
use crate::error::quoted;
use crate::files::Files;
use crate::format::Format;
use crate::limits;
use crate::map::{Cell, Content};
use crate::object::{Kind, Object};
use crate::properties::Value;
use pixelpond_geom::{Point, Rect};
use std::collections::{BTreeMap, BTreeSet};

/// Text properties that name other objects, for editors and formats with no references.
const NAMING: [&str; 4] = ["opens", "target", "targets", "path"];
/// Many switches that each name many doors make links by the square. Past this many links, a name
/// that more than `FEW_NAMESAKES` share makes no more.
const MOST_LINKS: usize = 1 << 22;
const FEW_NAMESAKES: usize = 256;

pub(super) fn connect(job: Job, things: &mut [Thing], files: &mut Files) {
    let mut by_name = BTreeMap::<String, Vec<u32>>::new();
    for Thing { object, .. } in things.iter().filter(|thing| !thing.object.name.is_empty()) {
        by_name.entry(folded(&object.name).collect()).or_default().push(object.id);
    }
    let mut links = 0;
    for index in 0..things.len() {
        let object = &things[index].object;
        let mut targets = references(object, |name| {
            let namesakes = by_name.get(&folded(name).collect::<String>())?;
            links += namesakes.len();
            if links <= MOST_LINKS || namesakes.len() <= FEW_NAMESAKES {
                return Some(namesakes);
            }
            let cause = format!(
                "it does nothing to the {} objects called {}, as the level is past the limit of \
                 4 million links",
                namesakes.len(),
                quoted(name),
            );
            let warning = job.error(cause).within(describe(object));
            files.warn(warning.with_fix("use fewer switches, or join the doors into larger ones"));
            None
        });
        targets.retain(|&id| id != things[index].object.id && find(things, id).is_some());
        things[index].object.targets = targets;
    }
    let track = track(job);
    for index in 0..things.len() {
        if things[index].object.kind.is_some_and(Kind::travels) {
            let (path, loops) = path(job, &things[index].object, things, &track);
            let object = &mut things[index].object;
            (object.path, object.path_loops) =
                if path.len() > 1 { (path, loops) } else { (Vec::new(), false) };
        }
    }
    // A gate may name its switch, instead of the switch its gate.
    for index in 0..things.len() {
        let (id, targets) = (things[index].object.id, things[index].object.targets.clone());
        for other in targets
            .into_iter()
            .filter(|_| things[index].object.kind != Some(Kind::Switch))
            .collect::<Vec<_>>()
        {
            let Some(other) = find(things, other).map(|other| &mut things[other].object) else {
                continue;
            };
            if other.kind == Some(Kind::Switch) && !other.targets.contains(&id) {
                other.targets.push(id);
            }
        }
    }
}

pub(super) fn find(things: &[Thing], id: u32) -> Option<usize> {
    things.binary_search_by_key(&id, |thing| thing.object.id).ok()
}

fn references<'a>(
    object: &Object,
    mut called: impl FnMut(&str) -> Option<&'a Vec<u32>>,
) -> Vec<u32> {
    let mut ids = Vec::new();
    for (name, value) in object.properties.iter() {
        let is_naming = NAMING.iter().any(|naming| same_name(naming, name));
        value.each_leaf(&mut |leaf| match leaf {
            Value::Object(id) => ids.push(*id),
            Value::Text(names) if is_naming && object.kind != Some(Kind::Exit) => {
                ids.extend(names.split(',').filter_map(&mut called).flatten());
            }
            _ => {}
        });
    }
    let mut seen = BTreeSet::new();
    ids.retain(|&id| seen.insert(id));
    ids
}

/// The places of the object's centre, and whether they close.
fn path(job: Job, object: &Object, things: &[Thing], track: &Track) -> (Vec<Point>, bool) {
    let center = object.rect.center();
    let loops = object.properties.bool("loop");
    let others =
        object.targets.iter().filter_map(|&id| find(things, id)).map(|i| &things[i].object);
    let mut markers = others.filter(|other| other.kind.is_none());
    // A drawn line is followed by its shape, from wherever the object is.
    if let Some(line) = [object].into_iter().chain(markers.clone()).find(|line| line.path.len() > 1)
    {
        let mut points: Vec<_> =
            line.path.iter().map(|&point| point - line.path[0] + center).collect();
        if line.path_loops && points.first() == points.last() {
            points.pop();
        }
        return (points, loops.unwrap_or(line.path_loops));
    }
    let mut points = vec![center];
    // LDtk's points are the middles of cells, so they count from the middle of the object's cell.
    let (tile, own) = (job.map.tile_size, Rect::at(center, (1, 1).into()));
    let mut stops = Vec::new();
    for (_, value) in object.properties.iter() {
        value.each_leaf(&mut |leaf| {
            stops.extend(if let Value::Point(at) = leaf { Some(*at) } else { None })
        });
    }
    let snap = |at: Point| {
        let (is_level, is_plumb) =
            ((at.y - own.y).abs() <= tile.h / 2, (at.x - own.x).abs() <= tile.w / 2);
        Point::new(if is_plumb { own.x } else { at.x }, if is_level { own.y } else { at.y })
    };
    points.extend(
        stops.into_iter().chain(markers.by_ref().map(|marker| marker.rect.center())).map(snap),
    );
    let far = f64::from(limits::COORDINATE);
    let distance = |name, side: i32| {
        object
            .properties
            .float(name)
            .map_or(0, |tiles| (tiles * f64::from(side)).clamp(-far, far).round() as i32)
    };
    points.push(
        *points.last().unwrap_or(&center)
            + Point::new(distance("move_x", tile.w), distance("move_y", tile.h)),
    );
    points.dedup();
    if points.len() == 1 {
        points = track.follow(object.rect);
    }
    (points, loops.unwrap_or(false))
}

/// The `+` cells of a text level.
struct Track {
    cells: BTreeSet<(i32, i32)>,
    side: i32,
}

fn track(job: Job) -> Track {
    let mut cells = BTreeSet::new();
    let tile = job.map.tiles.iter().position(|tile| tile.label.name == crate::text::TRACK);
    let parts = job.map.layers.iter().flat_map(|layer| &layer.parts);
    for part in parts.filter(|_| job.map.format == Format::Text && tile.is_some()) {
        if let Content::Grid(grid) = &part.content {
            grid.each(|at, cell: Cell| cells.extend((cell.tile() == tile).then_some((at.x, at.y))));
        }
    }
    Track { cells, side: job.map.tile_size.w }
}

impl Track {
    /// Slides `rect` along the track that touches it, straight on where it can, to the end.
    fn follow(&self, rect: Rect) -> Vec<Point> {
        const STEPS: [Point; 4] =
            [Point::new(1, 0), Point::new(-1, 0), Point::new(0, -1), Point::new(0, 1)];
        let (first, width) =
            (Point::new(rect.x / self.side, rect.y / self.side), rect.w / self.side);
        let (mut points, mut seen) = (vec![rect.center()], BTreeSet::new());
        let (mut moved, mut heading) = (Point::ZERO, None);
        while !self.cells.is_empty() {
            let ahead = |step: Point| {
                (0..width).map(move |x| first + moved + step + Point::new(x, 0)).map(|p| (p.x, p.y))
            };
            let is_open = |step: &Point| {
                ahead(*step).any(|cell| self.cells.contains(&cell) && !seen.contains(&cell))
            };
            let Some(step) = heading.into_iter().chain(STEPS).find(is_open) else { break };
            seen.extend(ahead(step).collect::<Vec<_>>());
            moved += step;
            if heading == Some(step) {
                points.pop();
            }
            points.push(rect.center() + moved * self.side);
            heading = Some(step);
        }
        points
    }
}
