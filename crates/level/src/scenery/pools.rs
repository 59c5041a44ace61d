//! Finds the separate pools, mirrors and polished floors, and makes a reflector of each.

use super::HERO_Z;
use crate::meaning::Meaning;
use crate::notation::parse_color;
use crate::properties::Properties;
use crate::unit::{Key, Unit};
use pixelpond_geom::{Fixed, Point, Rect};
use pixelpond_mask::Mask;
use pixelpond_physics::spatial_hash::{Layers, SpatialHash};
use pixelpond_physics::{CellShape, Role, Terrain};
use pixelpond_render::{Color, Reflector, Side};
use std::collections::BTreeMap;

/// A reflector is this far from the hero in `z`: past the actors, and short of the level's layers.
const GAP: i32 = 50;
/// A pool larger than this reflects in all of its rectangle, and needs no mask.
const LARGEST_MASK: u64 = 1 << 26;

/// The properties that change a reflector's look.
pub(crate) const KEYS: &[Key] = &[
    ("strength", Unit::Number(0.0, 1.0)),
    ("ripple", Unit::Number(0.0, 16.0)),
    ("squash", Unit::Number(0.0625, 16.0)),
    ("fade", Unit::Number(0.0, 1e6)),
    ("tint", Unit::Color),
    ("shallow", Unit::Color),
    ("deep", Unit::Color),
    ("line", Unit::Color),
    ("foam", Unit::Color),
    ("glare", Unit::Color),
    ("side", Unit::Choice(&["left", "right", "top", "bottom", "up", "down"])),
    ("behind", Unit::Flag),
];

pub(crate) fn reflects(meaning: Meaning) -> bool {
    matches!(meaning, Meaning::Terrain(Role::Water) | Meaning::Mirror | Meaning::Polished)
}

pub(crate) struct Surfaces {
    /// Mirrors as water, and polished floors as solid.
    pub shine: Terrain,
    pub marked: Vec<Surface>,
}

/// An object or a layer that reflects, and what the designer says of its look.
pub(crate) struct Surface {
    meaning: Meaning,
    rect: Rect,
    properties: Properties,
    /// Its own tiles give it a colour.
    has_art: bool,
}

impl Surface {
    pub fn new(
        meaning: Meaning,
        rect: Rect,
        properties: Properties,
        has_art: bool,
    ) -> Option<Self> {
        reflects(meaning).then_some(Self { meaning, rect, properties, has_art })
    }
}

impl Surfaces {
    pub fn reflectors(&self, terrain: &Terrain) -> Vec<Reflector> {
        let planes = [
            (Meaning::Polished, &self.shine, Role::Solid),
            (Meaning::Mirror, &self.shine, Role::Water),
            (Meaning::Terrain(Role::Water), terrain, Role::Water),
        ];
        let (mut reflectors, mut grid) = (Vec::new(), SpatialHash::new(terrain.cell_size().h));
        for (index, surface) in self.marked.iter().enumerate() {
            grid.file(index, grid.cell_of(0, surface.rect));
        }
        for (meaning, plane, role) in planes {
            for (rect, mask) in pools(plane, role) {
                let mut smallest = None;
                grid.each_near(Layers::ALL, rect, |index| {
                    let surface = &self.marked[index];
                    let rank = (surface.rect.size().area(), index);
                    if surface.meaning == meaning
                        && surface.rect.overlaps(rect)
                        && smallest.is_none_or(|it| rank < it)
                    {
                        smallest = Some(rank);
                    }
                });
                let surface = smallest.map(|(_, index)| &self.marked[index]);
                let properties = surface.map(|s| s.properties.clone()).unwrap_or_default();
                let mut reflector = match meaning {
                    Meaning::Polished => Reflector::floor(rect),
                    Meaning::Mirror => Reflector::mirror(rect, side(&properties, rect, terrain)),
                    _ => Reflector::water(rect),
                };
                if let Some(mask) = mask {
                    reflector = reflector.shaped(mask.at_point(rect.position()));
                }
                if surface.is_some_and(|s| s.has_art) && meaning != Meaning::Polished {
                    [reflector.shallow, reflector.deep, reflector.line] = [Color::CLEAR; 3];
                    reflector.glare = Color::CLEAR;
                }
                reflectors.push(styled(reflector, &properties));
            }
        }
        reflectors
    }
}

/// A mirror shows what is on its open side.
fn side(properties: &Properties, rect: Rect, terrain: &Terrain) -> Side {
    let is_walled = |x| terrain.touches(Role::Solid, Rect::new(x, rect.center().y, 1, 1));
    match properties.text("side").map(str::to_lowercase).as_deref() {
        Some("right") => Side::Right,
        Some("left") => Side::Left,
        Some("top" | "up") => Side::Top,
        Some("bottom" | "down") => Side::Bottom,
        _ if is_walled(rect.x - 1) && !is_walled(rect.right()) => Side::Right,
        _ => Side::Left,
    }
}

fn styled(mut reflector: Reflector, properties: &Properties) -> Reflector {
    let number = |name| {
        let (_, Unit::Number(low, high)) = KEYS.iter().find(|(key, _)| *key == name)? else {
            return None;
        };
        Fixed::from_f64(properties.float(name)?.clamp(*low, *high)).ok()
    };
    let color = |name| {
        properties.text(name).and_then(parse_color).map(|[r, g, b, a]| Color::rgba(r, g, b, a))
    };
    reflector.z = HERO_Z + if properties.bool("behind") == Some(true) { -GAP } else { GAP };
    reflector.strength = number("strength").unwrap_or(reflector.strength);
    reflector.ripple = number("ripple").unwrap_or(reflector.ripple);
    reflector.squash = number("squash").unwrap_or(reflector.squash);
    reflector.fade = number("fade").map_or(reflector.fade, Fixed::round);
    reflector.tint = color("tint").unwrap_or(reflector.tint);
    reflector.shallow = color("shallow").unwrap_or(reflector.shallow);
    reflector.deep = color("deep").unwrap_or(reflector.deep);
    reflector.line = color("line").unwrap_or(reflector.line);
    reflector.foam = color("foam").unwrap_or(reflector.foam);
    reflector.glare = color("glare").unwrap_or(reflector.glare);
    reflector
}

/// The groups of touching cells that have `role`: each one's bounds, and its mask unless it fills
/// them.
fn pools(terrain: &Terrain, role: Role) -> Vec<(Rect, Option<Mask>)> {
    let shapes = terrain.shapes(role, terrain.bounds());
    let mut left: BTreeMap<_, _> =
        shapes.map(|shape| ((shape.cell.y, shape.cell.x), shape)).collect();
    let mut pools = Vec::new();
    while let Some((_, first)) = left.pop_first() {
        let (mut cells, mut visited) = (vec![first], 0);
        while let Some(cell) = cells.get(visited) {
            let (Point { x, y }, near) = (cell.cell, extent(cell).grown(1, 1));
            for key in [(y, x - 1), (y, x + 1), (y - 1, x), (y + 1, x)] {
                if left.get(&key).is_some_and(|other| extent(other).overlaps(near)) {
                    cells.extend(left.remove(&key));
                }
            }
            visited += 1;
        }
        let bounds = cells.iter().map(extent).reduce(Rect::union).unwrap_or_default();
        pools.push((bounds, mask(&cells, bounds)));
    }
    pools
}

fn extent(cell: &CellShape) -> Rect {
    cell.mask.and_then(Mask::bounds).map_or(cell.rect, |inner| inner.moved(cell.rect.position()))
}

fn mask(cells: &[CellShape], bounds: Rect) -> Option<Mask> {
    let count = |cell: &CellShape| cell.mask.map_or(cell.rect.size().area(), |m| m.count().into());
    let area = bounds.size().area();
    if area > LARGEST_MASK || cells.iter().map(count).sum::<u64>() == area {
        return None;
    }
    let mut mask = Mask::try_empty(bounds.w as u32, bounds.h as u32).ok()?;
    for cell in cells {
        let rect = cell.rect.moved(-bounds.position());
        match cell.mask {
            Some(part) => mask.draw(part.at_point(rect.position())),
            None => mask.fill_rect(rect, true),
        }
    }
    Some(mask)
}
