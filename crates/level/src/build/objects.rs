//! Gathers the level's objects: those of the editor, and the tiles that stand for things.

use super::Job;
use crate::art;
use crate::error::Result;
use crate::files::Files;
use crate::format::Format;
use crate::infer::{LayerPlan, Mark};
use crate::landmark;
use crate::limits;
use crate::map::{self, Cell, Content, Part, Style};
use crate::meaning::Meaning;
use crate::object::{Kind, Object};
use crate::properties::{Properties, Value};
use crate::scenery::{LeftOut, tile_sprite};
use crate::shape::{Figure, Outline, rasterize};
use crate::tile_shape::{self, Cover};
use pixelpond_geom::{Point, Rect, Size};
use pixelpond_mask::Mask;
use pixelpond_render::{Color, Sprite};
use std::collections::{BTreeMap, BTreeSet};

const LARGEST_MASK: u64 = 1 << 22;

/// An object while its kind is being settled.
pub(super) struct Thing {
    pub object: Object,
    pub mark: Option<Mark>,
    pub origin: Origin,
}

/// Where in its layer a thing came from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Origin {
    Object(usize),

    Tiles,
}

/// All things, in the order of their ids.
pub(super) fn collect(job: Job, files: &mut Files) -> Result<Vec<Thing>> {
    let mut things = Vec::new();
    for (index, (layer, plan)) in job.map.layers.iter().zip(job.plans).enumerate() {
        let mut count = 0;
        for Part { style, content } in &layer.parts {
            match content {
                Content::Objects(objects) => {
                    for object in objects {
                        let mark = plan.objects.get(&count).cloned();
                        let object = placed(job, index, object, style, mark.as_ref(), files)?;
                        things.push(Thing { object, mark, origin: Origin::Object(count) });
                        count += 1;
                    }
                }
                _ if plan.tiles.values().all(|mark| mark.hint.kind().is_none()) => {}
                _ => things.extend(from_tiles(job, index, content, style, plan, files)?),
            }
            if things.len() > limits::OBJECTS {
                return Err(job.error(limits::TOO_MANY_OBJECTS));
            }
        }
    }
    give_uids(job, &mut things);
    give_ids(&mut things);
    Ok(things)
}

/// A thing that its editor gives no id is known by its place in its room, and by its turn among
/// its like.
fn give_uids(job: Job, things: &mut [Thing]) {
    let (mut likes, mut seen) = (BTreeMap::<_, Vec<usize>>::new(), BTreeSet::new());
    for (index, Thing { object, .. }) in things.iter().enumerate() {
        if object.uid.is_empty() || !seen.insert((object.room, &object.uid)) {
            let class = if object.class.is_empty() { &object.name } else { &object.class };
            let sort = Some(class.clone()).filter(|it| !it.is_empty());
            let sort = sort.or(object.kind.map(|kind| kind.name().to_owned())).unwrap_or_default();
            likes.entry((&job.map.rooms[object.room].file, sort)).or_default().push(index);
        }
    }
    for ((_, sort), indices) in likes {
        for (turn, &index) in indices.iter().enumerate() {
            let object = &mut things[index].object;
            let origin = job.map.rooms[object.room].bounds.position();
            let at = object.rect.position()
                - if job.map.format == Format::World { origin } else { Point::ZERO };
            object.uid = landmark::made_up_uid(&sort, at, turn, indices.len());
        }
    }
}

/// Keeps the editor's ids, and gives a free one to each thing that has none or shares one.
fn give_ids(things: &mut [Thing]) {
    let given: BTreeSet<u32> = things.iter().map(|thing| thing.object.id).collect();
    let first = given.last().map_or(1, |last| last % (u32::MAX / 2) + 1);
    let mut free = (first..).filter(|id| !given.contains(id));
    let mut seen = BTreeSet::from([0]);
    for thing in things.iter_mut().filter(|thing| !seen.insert(thing.object.id)) {
        thing.object.id = free.next().unwrap_or_default();
    }
    things.sort_by_key(|thing| thing.object.id);
}

fn placed(
    job: Job,
    layer: usize,
    source: &map::Object,
    style: &Style,
    mark: Option<&Mark>,
    files: &mut Files,
) -> Result<Object> {
    let figure = source.shape.figure().moved(style.offset);
    let mut object = Object::new(layer, figure.bounds(), &source.label);
    (object.id, object.kind) = (source.id, mark.and_then(|mark| mark.hint.kind()));
    (object.uid, object.room) = (source.uid.clone(), source.room);
    object.door = source.link.clone();
    object.ground = mark
        .and_then(|mark| mark.hint.meaning())
        .filter(|_| object.kind.is_none())
        .map(Meaning::name);
    if let Outline::Polygon(_) | Outline::Polyline(_) = source.shape.outline {
        object.path = figure.points().collect();
        object.path_loops = !figure.is_line;
    }
    if let Some(text) = &source.text {
        object.properties =
            Properties::from_iter([("text", Value::Text(text.clone()))]).over(&object.properties);
    }
    let mut figures = vec![figure];
    if let Some(picture) = &source.picture
        && let Some(tile) = picture.cell.tile().map(|tile| &job.map.tiles[tile])
    {
        object.properties = object.properties.over(&tile.label.properties);
        if object.class.is_empty() {
            object.class.clone_from(&tile.label.class);
        }
        let is_seen =
            style.is_visible && source.game_picture(&job.map.tiles).is_some() && !tile.is_plain;
        object.picture = tile_sprite::object_sprite(tile, picture, style.offset)
            .filter(|_| is_seen)
            .map(|sprite| style.applied_to(sprite));
        if let Cover::Figures(shapes) =
            tile_shape::cover(tile, Meaning::Decoration, false, job.settings)
        {
            let moved =
                |(_, figure)| tile_shape::on_object(figure, tile, picture).moved(style.offset);
            figures = shapes.into_iter().map(moved).collect();
        }
    }
    let is_route = object
        .kind
        .is_some_and(|kind| kind.travels() && figures[0].is_line && source.picture.is_none());
    if let Some(kind) = object.kind.filter(|_| is_route || source.shape.is_point()) {
        let at = figures[0].points().next().unwrap_or_default();
        object.rect = default_rect(kind, at, job.map.tile_size);
        object.is_point = true;
    } else {
        if object.kind.is_some() {
            object.path.clear();
            object.path_loops = false;
        }
        object.mask = mask(&figures, object.rect, files).map_err(|e| job.error(e))?;
    }
    Ok(object)
}

/// The box of a thing that is marked by a point. Those that stand, stand on the point.
pub(super) fn default_rect(kind: Kind, at: Point, tile: Size) -> Rect {
    match kind {
        Kind::MovingPlatform => Rect::around(at, Size::new(3 * tile.w, (tile.h / 2).max(1))),
        Kind::Start
        | Kind::Exit
        | Kind::Checkpoint
        | Kind::Enemy
        | Kind::Actor
        | Kind::Switch
        | Kind::Spring
        | Kind::Sign => Rect::standing_on(at, tile),
        _ => Rect::around(at, tile),
    }
}

/// The error is the limit that was passed.
fn mask(
    figures: &[Figure],
    rect: Rect,
    files: &mut Files,
) -> std::result::Result<Option<Mask>, &'static str> {
    let is_whole =
        figures.iter().any(|figure| figure.is_box() && figure.bounds().contains_rect(rect));
    let fits = !rect.is_empty()
        && rect.size().area() <= LARGEST_MASK
        && rect.w.max(rect.h) <= limits::SIDE as i32;
    if is_whole || !fits {
        return Ok(None);
    }
    figures.iter().try_for_each(|figure| files.spend(figure.cost(rect) / 4))?;
    Ok(Some(rasterize(figures, rect)).filter(|mask| !mask.is_empty()))
}

/// Tiles that make one thing: a single one, or a run that is one gate or platform.
struct Run {
    rect: Rect,
    tiles: Vec<(Cell, Point)>,
}

fn from_tiles(
    job: Job,
    layer: usize,
    content: &Content,
    style: &Style,
    plan: &LayerPlan,
    files: &mut Files,
) -> Result<Vec<Thing>> {
    let mark_of =
        |cell: Cell| plan.tiles.get(&cell.tile()?).filter(|mark| mark.hint.kind().is_some());
    let mut singles = BTreeMap::new();
    let mut add = |cell: Cell, rect: Rect| {
        if mark_of(cell).is_some() && singles.len() <= limits::OBJECTS {
            let rect = rect.moved(style.offset);
            singles.insert((rect.y, rect.x), Run { rect, tiles: vec![(cell, rect.position())] });
        }
    };
    let tile_of = |cell: Cell| &job.map.tiles[cell.tile().unwrap_or_default()];
    match content {
        Content::Grid(grid) => grid.each(|at, cell| {
            let rect = tile_shape::in_cell(tile_of(cell), cell, grid.cell_size);
            add(cell, rect.moved(grid.cell_rect(at).position()));
        }),
        Content::Placed(tiles) => {
            tiles.iter().for_each(|t| add(t.cell, Rect::at(t.top_left, tile_of(t.cell).size)))
        }
        _ => {}
    }
    if singles.len() > limits::OBJECTS {
        return Err(job.error(limits::TOO_MANY_OBJECTS));
    }
    let sort = |run: &Run| {
        let (cell, _) = run.tiles[0];
        (
            mark_of(cell).and_then(|mark| mark.hint.kind()),
            &tile_of(cell).label.name,
            &tile_of(cell).label.properties,
        )
    };
    let stacks = |kind| {
        matches!(kind, Some(Kind::Gate | Kind::Barrier))
            || kind == Some(Kind::Exit) && job.weighs_evidence
    };
    let rows = join(singles, false, |a, b| {
        sort(a) == sort(b) && (stacks(sort(a).0) || sort(a).0 == Some(Kind::MovingPlatform))
    });
    let runs = join(rows, true, |a, b| sort(a) == sort(b) && stacks(sort(a).0));
    let thing = |run: Run| {
        if run.tiles.len() > 1 && job.map.has_art && run.rect.size().area() <= LARGEST_MASK {
            files.spend_image(run.rect.size()).map_err(|cause| job.error(cause))?;
        }
        let (cell, _) = run.tiles[0];
        let mut object = Object::new(layer, run.rect, &tile_of(cell).label);
        object.properties = object.properties.over(&plan.info.properties);
        object.room =
            job.map.rooms.iter().position(|it| it.bounds.contains(run.rect.center())).unwrap_or(0);
        object.kind = mark_of(cell).and_then(|mark| mark.hint.kind());
        object.picture = (style.is_visible && !plan.is_guide)
            .then(|| picture(job, &run))
            .flatten()
            .map(|sprite| style.applied_to(sprite));
        shape_by_tiles(job, &run, &mut object, files)?;
        Ok(Thing { object, mark: mark_of(cell).cloned(), origin: Origin::Tiles })
    };
    runs.into_values().map(thing).collect()
}

/// Joins each run with those that go on from it, to the right or downward.
fn join(
    mut runs: BTreeMap<(i32, i32), Run>,
    downward: bool,
    belong: impl Fn(&Run, &Run) -> bool,
) -> BTreeMap<(i32, i32), Run> {
    let mut joined = BTreeMap::new();
    while let Some((key, mut run)) = runs.pop_first() {
        loop {
            let Rect { x, y, w, h } = run.rect;
            let next = if downward { (y + h, x) } else { (y, x + w) };
            let fits = |other: &Run| if downward { other.rect.w == w } else { other.rect.h == h };
            let goes_on = runs.get(&next).is_some_and(|other| fits(other) && belong(&run, other));
            let Some(other) = goes_on.then(|| runs.remove(&next)).flatten() else { break };
            run.rect = run.rect.union(other.rect);
            run.tiles.extend(other.tiles);
        }
        joined.insert(key, run);
    }
    joined
}

fn picture(job: Job, run: &Run) -> Option<Sprite> {
    let sprites = run.tiles.iter().filter_map(|&(cell, top_left)| {
        let tile = Some(&job.map.tiles[cell.tile()?])
            .filter(|tile| !tile.is_plain && tile.label.is_editor_icon() != Some(true))?;
        tile_sprite::sprite(tile, cell, top_left, 1.0)
    });
    let mut sprites: Vec<_> = sprites.collect();
    if sprites.len() <= 1 || run.rect.size().area() > LARGEST_MASK {
        return sprites.pop();
    }
    let width = run.rect.w as usize;
    let mut colors = vec![Color::CLEAR; width * run.rect.h as usize];
    for sprite in &sprites {
        let (image, corner) = (sprite.image_at(0), sprite.position - run.rect.position());
        let Size { w, h } = image.size();
        for source in (0..h).flat_map(|y| (0..w).map(move |x| Point::new(x, y))) {
            let at = corner + sprite.transform.flip.apply(source, image.size());
            if Rect::from(run.rect.size()).contains(at) {
                colors[at.y as usize * width + at.x as usize] =
                    image.get(source.x, source.y).tinted(sprite.tint);
            }
        }
    }
    let image = art::paint(run.rect.size(), |x, y| colors[y as usize * width + x as usize]);
    Some(Sprite::new(&image, run.rect.position()))
}

/// Gives a thing the collision shapes of its tiles. One with no picture shrinks to them.
fn shape_by_tiles(job: Job, run: &Run, object: &mut Object, files: &mut Files) -> Result<()> {
    let mut figures = Vec::new();
    for &(cell, top_left) in &run.tiles {
        let tile = &job.map.tiles[cell.tile().unwrap_or_default()];
        let Cover::Figures(shapes) =
            tile_shape::cover(tile, Meaning::Decoration, false, job.settings)
        else {
            return Ok(());
        };
        let flip = |corner| tile_shape::flipped(corner, cell.flip(), tile.size);
        figures.extend(shapes.into_iter().map(|(_, figure)| figure.map(flip).moved(top_left)));
    }
    if object.picture.is_none() {
        object.rect = figures.iter().map(Figure::bounds).reduce(Rect::union).unwrap_or(run.rect);
    }
    let mask = mask(&figures, object.rect, files).map_err(|cause| job.error(cause))?;
    object.mask = mask.filter(|mask| u64::from(mask.count()) < mask.size().area());
    Ok(())
}

/// Which of the things a game draws for itself.
pub(super) fn left_out(things: &[Thing]) -> LeftOut {
    let mut left_out = LeftOut::default();
    for Thing { object, origin, .. } in things {
        match (origin, object.kind) {
            (&Origin::Object(index), Some(_)) => left_out.objects.extend([(object.layer, index)]),
            (Origin::Tiles, None) => {
                left_out.kept_tiles.entry(object.layer).or_default().push(object.rect)
            }
            _ => {}
        }
    }
    left_out
}
