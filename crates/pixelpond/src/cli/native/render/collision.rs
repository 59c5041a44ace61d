//! A picture of what collides: each role in a colour of its own, and the pixels or the box of each actor.

use crate::game::{Outline, Purpose, Rules};
use crate::geom::Rect;
use crate::level::Level;
use crate::mask::Placed;
use crate::physics::{Role, Terrain};
use crate::pixels::runs;
use crate::render::{Color, Frame};

const EMPTY: Color = Color::hex(0x191b36);
const SOLID: Color = Color::hex(0xc2b4d8);
const HAZARD: Color = Color::hex(0xff3358);
const HURTBOX: Color = Color::hex(0x2fe0ff);
const HERO: Color = Color::hex(0xffffff);
const EXIT: Color = Color::hex(0x3dff6e);
const SENSOR: Color = Color::hex(0xe07bff);

/// The one that matters most to a body is drawn last.
const ROLES: [(Role, Color); 6] = [
    (Role::Water, Color::hex(0x2f6fb0)),
    (Role::Ladder, Color::hex(0xffcb47)),
    (Role::Hazard, HAZARD),
    (Role::OneWay, Color::hex(0x4bb286)),
    (Role::Solid, SOLID),
    (Role::Diggable, Color::hex(0xb47a5c)),
];

/// Draws the rectangle `area` of `game`, which is being played on `level`.
pub fn draw<R: Rules>(level: &Level, game: &R, area: Rect, frame: &mut Frame) {
    if frame.size() != area.size() {
        *frame = Frame::new(area.w, area.h);
    }
    frame.clear(EMPTY);
    let terrain = game.terrain().unwrap_or(level.terrain());
    ROLES.into_iter().for_each(|(role, color)| paint_role(terrain, role, color, area, frame));

    let mut mark = |rect: Rect, pixels: Option<Placed<'_>>, color| match pixels {
        Some(pixels) => {
            runs(pixels, area).for_each(|run| frame.fill(run.moved(-area.position()), color))
        }
        None => frame.outline(rect.moved(-area.position()), color),
    };
    game.collision_shapes(&mut |outline, pixels| match outline {
        Outline::Solid(rect) => mark(rect, pixels, SOLID),
        Outline::Hazard(rect) => mark(rect, pixels, HAZARD),
        Outline::Sensor(rect) => mark(rect, pixels, SENSOR),
        Outline::Hurtbox(rect) => mark(rect, pixels, HURTBOX),
        _ => {}
    });
    let exits =
        level.objects().iter().filter(|object| R::purpose_of(object) == Some(Purpose::Exit));
    exits.for_each(|exit| mark(exit.rect, None, EXIT));
    mark(game.status().body, None, HERO);
}

fn paint_role(terrain: &Terrain, role: Role, color: Color, area: Rect, frame: &mut Frame) {
    for shape in terrain.shapes(role, area) {
        let mut fill = |rect: Rect| frame.fill(rect.moved(-area.position()), color);
        match shape.mask {
            Some(mask) => runs(mask.at_point(shape.rect.position()), area).for_each(fill),
            None => fill(shape.rect),
        }
    }
}
