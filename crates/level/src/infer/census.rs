//! Counts what each layer holds, and reads the marks on the layer and on each thing in it.

use super::hint::{self, Evidence, Hint, Mark};
use super::words;
use crate::encoding::same_name;
use crate::error::quoted;
use crate::map::{Cell, Content, Layer, LayerKind, Map, Object, Tile};
use crate::meaning::Meaning;
use crate::object::{Kind, target_level};
use crate::properties::{Properties, Value};
use crate::settings::Settings;
use pixelpond_geom::Rect;

pub(crate) struct Census {
    pub kind: LayerKind,
    /// The layer's own mark, or else that of the nearest group.
    pub mark: Option<Mark>,
    /// The layer's properties over those of its groups.
    pub properties: Properties,
    pub has_parallax: bool,
    is_named_collision: bool,
    /// Whether it covers nearly all of the level, as a sky or a top-down floor does.
    pub is_filled: bool,
    /// The tile that stands for open air, in a layer that has no empty cell.
    pub sky: Option<usize>,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy)]
pub(crate) enum Who {
    Tile(usize),
    Object(usize),
}

/// One object, or all the uses of one tile in a layer.
pub(crate) struct Member {
    pub who: Who,
    pub mark: Option<Mark>,
    /// In pixels.
    pub area: u64,
    /// Its tile has collision shapes.
    pub has_shapes: bool,
    /// One of them is the whole tile, which people draw only when shapes are what makes it solid.
    pub has_full_shape: bool,
    /// An IntGrid value, and whether its name is a material.
    pub value: Option<(u32, bool)>,
    /// A line that things follow.
    pub is_path: bool,
}

impl Member {
    fn new(who: Who, area: u64) -> Self {
        let (has_shapes, has_full_shape, is_path) = (false, false, false);
        Self { who, mark: None, area, has_shapes, has_full_shape, value: None, is_path }
    }
}

impl Census {
    pub fn is(&self, hint: Hint) -> bool {
        self.mark.as_ref().is_some_and(|mark| mark.hint == hint)
    }

    pub fn area(&self, counts: impl Fn(&Member) -> bool) -> u64 {
        self.members.iter().filter(|m| counts(m)).fold(0, |sum, m| sum.saturating_add(m.area))
    }

    pub fn is_collision_data(&self) -> bool {
        (self.is(Hint::Collision) && self.is_named_collision) || self.kind == LayerKind::Grid
    }

    pub fn has_solid_property(&self) -> bool {
        let is_ticked = self.mark.as_ref().is_some_and(|mark| mark.evidence == Evidence::Property);
        is_ticked && self.is(Hint::Collision) && self.area(|_| true) > 0
    }
}

pub(super) fn take(map: &Map, settings: &Settings) -> Vec<Census> {
    let marks: Vec<_> = map.tiles.iter().map(|tile| tile_mark(tile, settings)).collect();
    let mut taker = Taker { map, settings, marks, counts: vec![0; map.tiles.len() + 1] };
    map.layers.iter().map(|layer| taker.census(layer)).collect()
}

struct Taker<'a> {
    map: &'a Map,
    settings: &'a Settings,
    marks: Vec<Option<Mark>>,
    /// By the number in a cell; all zero between layers.
    counts: Vec<u32>,
}

impl Taker<'_> {
    fn census(&mut self, layer: &Layer) -> Census {
        let (mut used, mut members, mark) = (Vec::new(), Vec::new(), self.layer_mark(layer));
        let is_firm = |mark: &Mark| mark.is_explicit() || mark.hint == Hint::Collision;
        for part in &layer.parts {
            let mut count = |cell: Cell| {
                let count = &mut self.counts[(cell.0 & Cell::NUMBER) as usize];
                if *count == 0 {
                    used.push(cell);
                }
                *count += 1;
            };
            match &part.content {
                Content::Grid(grid) => {
                    grid.chunks.iter().flat_map(|c| &c.cells).copied().for_each(count)
                }
                Content::Placed(tiles) => tiles.iter().for_each(|tile| count(tile.cell)),
                Content::Objects(objects) => {
                    objects
                        .iter()
                        .for_each(|object| members.push(self.object(members.len(), object)));
                }
                // A picture that is only named `ground` is a backdrop.
                Content::Image { image, .. } if mark.as_ref().is_some_and(is_firm) => {
                    members.push(Member::new(Who::Object(members.len()), image.size().area()));
                }
                Content::Image { .. } | Content::Fill(_) => {}
            }
        }
        used.sort_by_key(|cell| cell.tile());
        for cell in used {
            let count = std::mem::take(&mut self.counts[(cell.0 & Cell::NUMBER) as usize]);
            members.extend(cell.tile().map(|tile| self.tile(tile, count)));
        }
        let groups = layer.groups.iter();
        let mut census = Census {
            kind: layer.kind,
            mark,
            properties: groups
                .fold(layer.label.properties.clone(), |all, g| all.over(&g.properties)),
            has_parallax: layer.has_parallax(),
            is_named_collision: [&layer.label.name, &layer.label.class]
                .into_iter()
                .chain(layer.groups.iter().map(|group| &group.name))
                .any(|name| words::read_name(name) == Some(Hint::Collision)),
            is_filled: false,
            sky: None,
            members,
        };
        let rooms: u64 =
            self.map.rooms.iter().fold(0, |sum, r| r.bounds.size().area().saturating_add(sum));
        census.is_filled = census.area(|_| true) >= rooms / 10 * 9;
        if layer.kind == LayerKind::Tiles && census.area(|_| true) == rooms {
            census.sky = sky(layer, &census);
        }
        let is_main =
            ["main", "level", "world"].iter().any(|name| same_name(name, &layer.label.name));
        if is_main && census.mark.is_none() && layer.kind == LayerKind::Tiles && !census.is_filled {
            census.mark = Some(Mark::new(Hint::Ground, Evidence::Name, "its name"));
        }
        // Plain shapes are never seen, so on a layer of `pipes` they are there to be bumped into.
        if census.mark.is_none() && is_plain_shapes(layer) && words::is_masonry(&layer.label.name) {
            census.mark = Some(Mark::new(Hint::Wall, Evidence::Name, "its name"));
        }
        census
    }

    fn layer_mark(&self, layer: &Layer) -> Option<Mark> {
        let own = hint::read(&layer.label, self.settings).map(|mut mark| {
            mark.source = match mark.evidence {
                Evidence::Settings => mark.source,
                _ if mark.source.starts_with("name") => "its name".to_owned(),
                _ => format!("its {}", mark.source),
            };
            if mark.evidence == Evidence::Name && mark.hint.kind() == Some(Kind::Squares) {
                mark.hint = Hint::Is(Meaning::Object(Kind::Square));
            }
            mark
        });
        let groups = layer.groups.iter().filter_map(|group| {
            let mark = hint::read(group, self.settings)?;
            Some(Mark { source: format!("its group {}", quoted(&group.name)), ..mark })
        });
        groups.fold(own, |inner, outer| match inner {
            // `Walls` in a group called `Background` are scenery.
            Some(inner) if outer.hint == Hint::Back && !inner.is_explicit() => {
                Some(if inner.hint == Hint::Collision { inner } else { outer })
            }
            Some(inner) if inner.evidence >= outer.evidence => Some(inner),
            _ => Some(outer),
        })
    }

    fn tile(&self, index: usize, count: u32) -> Member {
        let tile = &self.map.tiles[index];
        let whole = Rect::from(tile.size);
        let mut figures =
            tile.shapes.iter().filter(|(_, s)| !s.is_point()).map(|(_, s)| s.figure());
        let has_shapes = figures.clone().next().is_some();
        let cell = if tile.value.is_some() { tile.size } else { self.map.tile_size };
        Member {
            who: Who::Tile(index),
            mark: self.marks[index].clone(),
            area: cell.area() * u64::from(count),
            has_shapes,
            has_full_shape: figures
                .any(|f| f.is_box() && f.bounds().grown(1, 1).contains_rect(whole)),
            value: tile.value.map(|value| (value, words::is_material(&tile.label.name))),
            is_path: false,
        }
    }

    fn object(&self, index: usize, object: &Object) -> Member {
        let tile = object.picture.as_ref().and_then(|picture| picture.cell.tile());
        let tile = tile.map(|tile| self.tile(tile, 1));
        let (figure, properties) = (object.shape.figure(), &object.label.properties);
        let size = figure.bounds().size();
        let owned = |whose: &str, mark: Mark| match mark.evidence {
            Evidence::Settings => mark,
            _ => Mark { source: format!("{whose} {}", mark.source), ..mark },
        };
        let own = hint::read(&object.label, self.settings).map(|mark| owned("object", mark));
        let mut mark = match (own, tile.as_ref().and_then(|tile| tile.mark.clone())) {
            (Some(own), Some(tile))
                if own.hint.kind().is_none() && tile.evidence > own.evidence =>
            {
                Some(tile)
            }
            (own, tile) => own.or(tile),
        };
        if mark.is_none() && target_level(properties, false).is_some() {
            let exit = Hint::Is(Meaning::Object(Kind::Exit));
            mark = Some(Mark::new(exit, Evidence::Name, "an object that names the next level"));
        }
        if let Some(mark) = mark.as_mut().filter(|m| m.hint == Hint::Platform && moves(properties))
        {
            mark.hint = Hint::Is(Meaning::Object(Kind::MovingPlatform));
        }
        Member {
            who: Who::Object(index),
            // The words of a text object label the map; they are not a thing in it.
            mark: mark
                .filter(|m| object.text.is_none() || m.is_explicit() || m.hint.kind().is_some()),
            area: match object.text {
                None if figure.is_line => size.w.max(size.h) as u64 * self.map.tile_size.h as u64,
                None => size.area(),
                Some(_) => 0,
            },
            has_shapes: tile.as_ref().is_some_and(|tile| tile.has_shapes),
            has_full_shape: false,
            value: None,
            is_path: figure.is_line || object.text.is_some(),
        }
    }
}

/// The commonest tile, if it paints much of the layer but not its bottom row, where ground is.
fn sky(layer: &Layer, census: &Census) -> Option<usize> {
    const FEWEST_CELLS: usize = 64;
    let Content::Grid(grid) = &layer.parts.first()?.content else { return None };
    let [chunk] = &grid.chunks[..] else { return None };
    let bottom = chunk.cells.rchunks(chunk.area.w.max(1) as usize).next()?;
    let is_open =
        |tile| bottom.iter().filter(|c| c.tile() == Some(tile)).count() < bottom.len() / 2;
    let commonest = census.members.iter().max_by_key(|member| member.area)?;
    let Who::Tile(tile) = commonest.who else { return None };
    let is_wide = chunk.cells.len() >= FEWEST_CELLS && commonest.area > census.area(|_| true) / 3;
    (is_wide && is_open(tile)).then_some(tile)
}

fn is_plain_shapes(layer: &Layer) -> bool {
    layer.parts.iter().all(|part| match &part.content {
        Content::Objects(objects) => objects.iter().all(|object| object.picture.is_none()),
        _ => false,
    })
}

fn moves(properties: &Properties) -> bool {
    let is_set = |value: &Value| *value != Value::None && *value != Value::List(Vec::new());
    ["path", "move_x", "move_y"].iter().any(|name| properties.get(name).is_some_and(is_set))
}

fn tile_mark(tile: &Tile, settings: &Settings) -> Option<Mark> {
    let of_shapes = || tile.shapes.iter().find_map(|(label, _)| hint::read(label, settings));
    // One shape's mark speaks for the tile only where it is the tile's one shape.
    let of_shape = || of_shapes().filter(|m| tile.shapes.len() == 1 && m.hint.kind().is_none());
    let mark = hint::read(&tile.label, settings).or_else(of_shape)?;
    let source = match tile.value {
        _ if mark.evidence == Evidence::Settings => mark.source,
        Some(value) => format!("value {value} {}", quoted(&tile.label.name)),
        None => format!("tile {}", mark.source),
    };
    Some(Mark { source, ..mark })
}
