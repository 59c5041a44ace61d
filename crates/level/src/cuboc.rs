//! PNG levels in the colours of libGDX's demo game Cuboc: one pixel for each tile.

use crate::error::{Error, Result};
use crate::format::Format;
use crate::legend::{self, Form};
use crate::limits;
use crate::map::{Cell, Content, Label, Layer, LayerKind, Map, Object, Part, Style};
use crate::meaning::Meaning;
use crate::object::Kind;
use crate::picture::Pixels;
use crate::properties::Properties;
use crate::room::Room;
use crate::shape::Shape;
use pixelpond_geom::{Flip, Point, Rect, Size};
use pixelpond_physics::Role;
use pixelpond_render::Color;
use std::path::Path;

const TILE: i32 = 20;
pub(crate) const VIEW: Size = Size::new(24 * TILE, 16 * TILE);

const EMPTY: [u8; 3] = [0, 0, 0];
const SOLID: [u8; 3] = [255, 255, 255];
const START: [u8; 3] = [255, 0, 0];
const SPIKES: [u8; 3] = [0, 255, 0];
const LEGEND: [([u8; 3], Meaning); 8] = [
    (SOLID, Meaning::Terrain(Role::Solid)),
    (SPIKES, Meaning::Terrain(Role::Hazard)),
    (START, Meaning::Object(Kind::Start)),
    ([255, 1, 0], Meaning::Object(Kind::Checkpoint)),
    ([255, 0, 255], Meaning::Object(Kind::Exit)),
    ([0, 0, 255], Meaning::Object(Kind::RocketPad)),
    ([255, 255, 0], Meaning::Object(Kind::MovingSpikes)),
    ([0, 255, 255], Meaning::Object(Kind::Laser)),
];

pub(crate) fn read(path: &Path, bytes: &[u8]) -> Result<Map> {
    let side =
        |at: usize| bytes.get(at..)?.first_chunk().map(|n| u64::from(u32::from_be_bytes(*n)));
    if side(16).zip(side(20)).is_some_and(|(w, h)| w.max(h) <= 16_384 && w * h > limits::CELLS) {
        return Err(Error::new(path, limits::TOO_MANY_CELLS));
    }
    let pixels = Pixels::decode(path, bytes)?;
    let size = Size::new(pixels.width as i32, pixels.height as i32);
    let colors = pixels.rgba.as_chunks::<4>().0;
    let color = |at: Point| {
        let index = Rect::from(size).contains(at).then(|| (at.y * size.w + at.x) as usize);
        index.map(|index| [0, 1, 2].map(|channel| colors[index][channel]))
    };
    let places = || (0..size.h).flat_map(|y| (0..size.w).map(move |x| Point::new(x, y)));
    check_is_level(path, places().filter_map(color))?;

    let bounds = Rect::new(0, 0, size.w * TILE, size.h * TILE);
    let room = Room::of_file(path, bounds, Properties::default());
    let mut map = Map::new(Format::Png, Size::new(TILE, TILE), room);
    map.background = Some(Color::rgb(26, 26, 26));
    for meaning in
        LEGEND.map(|(_, meaning)| meaning).into_iter().chain([Meaning::Object(Kind::Barrier)])
    {
        let form =
            if meaning == Meaning::Terrain(Role::Hazard) { Form::Spikes } else { Form::Full };
        map.tiles.push(legend::tile(meaning.name(), meaning, form, TILE));
    }
    let cell = |at: Point| {
        let own = color(at).unwrap_or(EMPTY);
        // Spikes point away from the wall that they stand on: below, above, left or right.
        let walls = [((0, 1), 0), ((0, -1), 2), ((-1, 0), 1), ((1, 0), 3)].into_iter();
        let mut walls =
            walls.filter(|&(step, _)| own == SPIKES && color(at + step.into()) == Some(SOLID));
        let flip = Flip::quarter_turns(walls.next().map_or(0, |(_, turns)| turns));
        if own == EMPTY { Cell::EMPTY } else { Cell::new(entry(own).unwrap_or(LEGEND.len()), flip) }
    };
    legend::add_cells(&mut map, size, places().map(cell).collect());
    map.layers.push(dispensers(places().filter(|&at| color(at) == Some(START))));
    Ok(map)
}

fn entry(color: [u8; 3]) -> Option<usize> {
    LEGEND.iter().position(|&(known, _)| known == color)
}

/// The start is a dispenser too, so the hero can make it the active one again.
fn dispensers(starts: impl Iterator<Item = Point>) -> Layer {
    let objects = starts.map(|at| Object {
        label: Label::named(Kind::Checkpoint.name()),
        shape: Shape::rectangle(Rect::at(at * TILE, Size::new(TILE, TILE))),
        ..Object::default()
    });
    let parts =
        vec![Part { style: Style::default(), content: Content::Objects(objects.collect()) }];
    Layer::new(Label::named("start dispenser"), LayerKind::Objects, parts)
}

/// Tells a level from a tileset or a screenshot that was passed by mistake.
fn check_is_level(path: &Path, colors: impl Iterator<Item = [u8; 3]>) -> Result<()> {
    let (mut starts, mut solids, mut known, mut other) = (0, 0, 0, 0);
    for color in colors {
        starts += u32::from(color == START);
        solids += u32::from(color == SOLID);
        *if color == EMPTY || entry(color).is_some() { &mut known } else { &mut other } += 1;
    }
    let cause = match starts {
        0 => "no pixel is pure red (255,0,0), which marks the start",
        5.. => "many pixels are pure red (255,0,0), which marks the one start",
        _ if solids == 0 => "no pixel is pure white, which marks the ground",
        _ if other > known => "most of its colours are not in the legend",
        _ => return Ok(()),
    };
    let fix = "open the map that uses this picture, or paint a level with one pixel for each tile: \
               black is empty, white is solid and red is the start";
    Err(Error::new(path, format!("this picture is not a level: {cause}")).with_fix(fix))
}
