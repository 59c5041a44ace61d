//! A picture of what collides: each role in a colour of its own, and a box for each object.

use crate::game::{Outline, Rules};
use crate::geom::{Point, Rect};
use crate::level::{Kind, Level};
use crate::physics::{Role, Terrain};
use crate::render::{Color, Frame};

const EMPTY: Color = Color::hex(0x191b36);
const SOLID: Color = Color::hex(0xc2b4d8);
const HAZARD: Color = Color::hex(0xff3358);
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
pub fn draw(level: &Level, game: &impl Rules, area: Rect, frame: &mut Frame) {
    if frame.size() != area.size() {
        *frame = Frame::new(area.w, area.h);
    }
    frame.clear(EMPTY);
    let terrain = game.terrain().unwrap_or(level.terrain());
    ROLES.into_iter().for_each(|(role, color)| paint_role(terrain, role, color, area, frame));

    let mut mark = |rect: Rect, color| frame.outline(rect.moved(-area.position()), color);
    game.outline(&mut |outline| match outline {
        Outline::Solid(rect) => mark(rect, SOLID),
        Outline::Hazard(rect) => mark(rect, HAZARD),
        Outline::Sensor(rect) => mark(rect, SENSOR),
        _ => {}
    });
    let exits = level.objects().iter().filter(|object| object.kind() == Some(Kind::Exit));
    exits.for_each(|exit| mark(exit.rect, EXIT));
    mark(game.status().body, HERO);
}

fn paint_role(terrain: &Terrain, role: Role, color: Color, area: Rect, frame: &mut Frame) {
    for shape in terrain.shapes(role, area) {
        let rect = shape.rect.moved(-area.position());
        let Some(mask) = shape.mask else {
            frame.fill(rect, color);
            continue;
        };
        for start in
            (0..rect.h).flat_map(|y| (0..rect.w).step_by(64).map(move |x| Point::new(x, y)))
        {
            let mut bits = mask.row_bits(start.x, start.y);
            while bits != 0 {
                let first = bits.trailing_zeros();
                let length = (bits >> first).trailing_ones();
                let run = Rect::new(first as i32, 0, length as i32, 1);
                frame.fill(run.moved(rect.position() + start), color);
                bits &= u64::MAX.checked_shl(first + length).unwrap_or(0);
            }
        }
    }
}
