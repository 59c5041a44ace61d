//! What the simulation sees, drawn over the level: roles, masks, contacts and the jump arc.

use std::collections::VecDeque;

use crate::game::{Button, Controls, Outcome, Outline, Rules};
use crate::geom::{Point, Rect, Size};
use crate::mask::Mask;
use crate::physics::{Role, Terrain};
use crate::pixels::runs;
use crate::play::run::Run;
use crate::play::ui::{CREAM, GOLD, ICE, INK, LILAC, MINT, PEACH, RED, SKY, Sheet};
use crate::render::{Color, View};

const ARC_TICKS: usize = 120;
const TRAIL_TICKS: usize = 90;

/// In the order that they are drawn.
pub const ROLES: [(Role, Color); 6] = [
    (Role::Water, SKY),
    (Role::Solid, ICE),
    (Role::Diggable, PEACH),
    (Role::Ladder, GOLD),
    (Role::OneWay, MINT),
    (Role::Hazard, RED),
];
pub const SENSOR: Color = Color::hex(0xe07bff);
pub const HURTBOX: Color = Color::hex(0x2fe0ff);
pub const CONTACT: Color = Color::hex(0x3dff6e);

/// Draws in the level's pixels on a sheet that moves with the camera.
pub struct Pen<'a> {
    pub sheet: &'a mut Sheet,
    pub view: View,
}

impl Pen<'_> {
    /// The world pixels that the sheet covers.
    pub fn area(&self) -> Rect {
        let (size, zoom) = (self.sheet.size(), self.view.zoom.max(1));
        Rect::at(self.view.position, Size::new(size.w / zoom + 1, size.h / zoom + 1))
    }

    fn on_sheet(&self, rect: Rect) -> Option<Rect> {
        let (rect, zoom) = (rect.intersection(self.area().grown(2, 2))?, self.view.zoom.max(1));
        let corner = self.view.world_to_screen(rect.position());
        Some(Rect::at(corner, Size::new(rect.w * zoom, rect.h * zoom)))
    }

    pub fn fill(&mut self, rect: Rect, color: Color) {
        self.on_sheet(rect).into_iter().for_each(|rect| self.sheet.fill(rect, color));
    }

    pub fn outline(&mut self, rect: Rect, color: Color) {
        self.on_sheet(rect).into_iter().for_each(|rect| self.sheet.frame().outline(rect, color));
    }

    pub fn line(&mut self, from: Point, to: Point, color: Color) {
        let [from, to] = [from, to].map(|point| self.view.world_to_screen(point));
        self.sheet.frame().line(from, to, color);
    }

    /// A dot `size` times as wide as the finest that can be seen in a view of this size.
    pub fn dot(&mut self, at: Point, size: i32, color: Color) {
        let side = size * (self.area().h / 170).max(1);
        self.fill(Rect::around(at, Size::new(side, side)), color);
    }

    /// A box with a tinted inside.
    pub fn mark(&mut self, rect: Rect, color: Color) {
        self.fill(rect, color.with_alpha(50));
        self.outline(rect, color);
    }

    /// Fills the pixels of one row whose bits are set.
    fn bits(&mut self, mut bits: u64, start: Point, color: Color) {
        while bits != 0 {
            let first = bits.trailing_zeros();
            let length = (bits >> first).trailing_ones();
            self.fill(Rect::new(start.x + first as i32, start.y, length as i32, 1), color);
            bits &= u64::MAX.checked_shl(first + length).unwrap_or(0);
        }
    }
}

/// Where the hero's feet have been.
#[derive(Default)]
pub struct Trail(VecDeque<(u64, Point)>);

impl Trail {
    pub fn follow<R: Rules>(&mut self, run: &Run<R>) {
        let now = run.now.ticks;
        self.0.retain(|&(tick, _)| tick < now && now - tick < TRAIL_TICKS as u64);
        self.0.push_back((now, run.now.game.status().body.bottom_center()));
    }
}

pub fn draw<R: Rules>(run: &Run<R>, trail: &Trail, pen: &mut Pen<'_>) {
    let (game, status) = (run.now.game.rules(), run.now.game.status());
    let terrain = game.terrain().unwrap_or(run.level().terrain());
    pen.fill(pen.area(), INK.with_alpha(110));
    for (role, color) in ROLES {
        draw_role(terrain, role, color, pen);
    }
    let mut solids = Vec::new();
    game.collision_shapes(&mut |outline, pixels| {
        let (rect, color) = match outline {
            Outline::Solid(rect) => (*solids.push_mut(rect), ICE),
            Outline::Hazard(rect) => (rect, RED),
            Outline::Sensor(rect) => (rect, SENSOR),
            Outline::Hurtbox(rect) => (rect, HURTBOX),
            _ => return,
        };
        match pixels {
            Some(pixels) => {
                runs(pixels, pen.area()).for_each(|run| pen.fill(run, color.with_alpha(170)))
            }
            None => pen.mark(rect, color),
        }
    });
    trail.0.iter().for_each(|&(_, feet)| pen.dot(feet - Point::new(0, 1), 1, LILAC));
    if status.grounded && R::buttons().contains(&Button::JUMP) {
        for way in [Button::LEFT, Button::RIGHT] {
            draw_arc(run, way | Button::JUMP, pen);
        }
    } else if !status.grounded {
        draw_arc(run, run.controls, pen);
    }
    pen.outline(status.body, CREAM);
    for (pixel, is_under) in border(status.body.grown(1, 1).intersection(pen.area()), status.body) {
        let roles = terrain.roles_at(pixel);
        let holds_up = roles.contains(Role::OneWay) || roles.contains(Role::Ladder);
        let blocks =
            roles.contains(Role::Solid) || solids.iter().any(|solid| solid.contains(pixel));
        if blocks || (is_under && status.grounded && holds_up) {
            pen.dot(pixel, 2, CONTACT);
        }
    }
}

/// The pixels of `within` that touch a side of `body`, and whether each is under it.
fn border(within: Option<Rect>, body: Rect) -> impl Iterator<Item = (Point, bool)> {
    let within = within.unwrap_or_default();
    let columns = body.x.max(within.x)..body.right().min(within.right());
    let rows = body.y.max(within.y)..body.bottom().min(within.bottom());
    let ends = move |x| [(Point::new(x, body.y - 1), false), (Point::new(x, body.bottom()), true)];
    let sides = move |y| [body.x - 1, body.right()].map(|x| (Point::new(x, y), false));
    columns.flat_map(ends).chain(rows.flat_map(sides))
}

/// Tints the pixels of a role, and draws their edge in full colour.
fn draw_role(terrain: &Terrain, role: Role, color: Color, pen: &mut Pen<'_>) {
    let area = pen.area().grown(1, 1);
    if !terrain.touches(role, area) {
        return;
    }
    let Ok(mut mask) = Mask::try_empty(area.w as u32, area.h as u32) else { return };
    for shape in terrain.shapes(role, area) {
        let rect = Rect::at(shape.rect.position() - area.position(), shape.rect.size());
        match shape.mask {
            Some(pixels) => mask.draw(pixels.at(rect.x, rect.y)),
            None => mask.fill_rect(rect, true),
        }
    }
    for (y, x) in (0..area.h).flat_map(|y| (0..area.w).step_by(64).map(move |x| (y, x))) {
        let bits = mask.row_bits(x, y);
        let around =
            [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| mask.row_bits(x + dx, y + dy));
        let inside = around.iter().fold(bits, |inside, bits| inside & bits);
        let start = area.position() + Point::new(x, y);
        pen.bits(inside, start, color.with_alpha(56));
        pen.bits(bits & !inside, start, color);
    }
}

/// Plays a copy of the game with `controls` held, and marks each tick up to the landing.
fn draw_arc<R: Rules>(run: &Run<R>, controls: Controls, pen: &mut Pen<'_>) {
    let (mut game, mut events) = (run.now.game.clone(), Vec::new());
    if game.status().grounded && run.controls.holds(Button::JUMP) {
        // A jump needs a fresh press.
        game.step(&[Controls::NONE], &mut events);
    }
    for _ in 0..ARC_TICKS {
        game.step(&[controls], &mut events);
        let status = game.status();
        pen.dot(status.body.bottom_center() - Point::new(0, 1), 1, GOLD);
        if status.grounded || status.outcome != Outcome::Playing {
            let color = if status.outcome == Outcome::Dead { RED } else { GOLD.with_alpha(150) };
            return pen.outline(status.body, color);
        }
    }
}
