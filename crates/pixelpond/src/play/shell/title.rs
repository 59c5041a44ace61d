//! The title screen: the game's name over its first level, mirrored as if it stood in water.

use super::menu::{Contents, Menu};
use crate::game::Stage;
use crate::geom::{Fixed, Point, Rect};
use crate::physics::Role;
use crate::play::ui::{self, CREAM, INK, PEACH, Sheet};
use crate::render::{Color, Frame, LINE_HEIGHT, TextStyle};

/// The rows of a capital letter.
const CAPITAL: i32 = 7;

/// The part of the level to show: the start if there is water in sight of it, or else the widest
/// water, with its surface in the lowest quarter.
pub fn frame_title(stage: &mut Stage) -> Rect {
    let (start, level) = (stage.view().rect(), stage.level().clone());
    let pools = stage.scene_mut().reflectors().iter().map(|reflector| reflector.rect);
    let pools = pools.filter(|&pool| {
        level.terrain().touches(Role::Water, pool) && pool.overlaps(level.bounds())
    });
    let in_sight = |pool: &Rect| {
        start
            .intersection(*pool)
            .is_some_and(|seen| seen.w >= start.w / 4 && seen.h >= start.h / 10)
    };
    let best =
        pools.max_by_key(|pool| (in_sight(pool), pool.w.min(start.w), -(pool.x - start.x).abs()));
    let Some(pool) = best.filter(|pool| !in_sight(pool)) else { return start };
    let bounds = level.bounds();
    let inside =
        |at: i32, side: i32, from: i32, to: i32| at.min(to - side).max(from.min(to - side));
    let x = inside(pool.center().x - start.w / 2, start.w, bounds.x, bounds.right());
    let y = inside(pool.y - start.h * 3 / 4, start.h, bounds.y, bounds.bottom());
    Rect::at(Point::new(x, y), start.size())
}

pub fn draw<A>(contents: &Contents<A>, menu: &mut Menu, stage: &Stage, sheet: &mut Sheet) {
    let size = sheet.size();
    // A shade from above, so that the name can be read on any sky.
    for y in 0..size.h / 2 {
        let alpha = 120 * (size.h / 2 - y).pow(2) / (size.h / 2).pow(2);
        sheet.fill(Rect::new(0, y, size.w, 1), INK.with_alpha(alpha as u8));
    }
    match stage.level().settings().sprite("title").and_then(|sheet| sheet.animation()) {
        Some(animation) => {
            let picture = animation.image_at(stage.now());
            let top = (size.h / 4 - picture.size().h / 2).max(0);
            sheet.frame().image(picture, ((size.w - picture.size().w) / 2, top));
        }
        None => draw_name(&contents.heading, size.h / 7, stage.now(), sheet),
    }
    menu.draw_strip(&contents.rows, sheet);
}

/// Draws the name as large as fits, in bold.
fn draw_name(name: &str, top: i32, tick: u64, sheet: &mut Sheet) {
    let screen = sheet.size().w;
    let fitting = |scale: &i32| ui::width(name) * scale <= screen - 40;
    let scale = (3..=4).rev().find(fitting).unwrap_or(2);
    let mut lines = ui::wrap(name, (screen - 24) / scale);
    lines.truncate(2);
    let (text, rows) = (lines.join("\n"), lines.len() as i32 * LINE_HEIGHT);
    let mut letters = Frame::new(ui::width(&text) + 2, rows);
    letters.text(
        &text,
        (letters.size().w / 2, 0),
        TextStyle { centered: true, ..Color::WHITE.into() },
    );

    let left = (screen - letters.size().w * scale) / 2;
    let inked =
        |y: i32| (0..letters.size().w).filter(|&x| letters.get(x, y).a != 0).collect::<Vec<_>>();
    let baseline = rows - LINE_HEIGHT + CAPITAL;
    let waterline = top + baseline * scale + 1;
    for depth in 0..CAPITAL * scale * 3 / 4 {
        let ripple = ((depth as f32 * 0.8 - tick as f32 % 3770.0 * 0.05).sin()
            * (0.6 + depth as f32 / 9.0))
            .round() as i32;
        let color = CREAM.with_alpha((130 - 130 * depth / (CAPITAL * scale * 3 / 4)) as u8);
        for x in inked(baseline - 1 - depth * 4 / 3 / scale) {
            sheet
                .fill(Rect::new(left + x * scale + ripple, waterline + 3 + depth, scale, 1), color);
        }
    }
    for is_shadow in [true, false] {
        for y in 0..rows {
            let color = CREAM.lerp(PEACH, Fixed::ratio((y % LINE_HEIGHT - 2).clamp(0, 5), 5));
            for x in inked(y) {
                let dot = Rect::new(
                    left + x * scale,
                    top + y * scale,
                    scale + scale / 3,
                    scale + scale / 4,
                );
                let (rect, color) = if is_shadow {
                    (Rect { h: dot.h + 3, ..dot.grown(1, 1) }, INK)
                } else {
                    (dot, color)
                };
                sheet.fill(rect, color);
            }
        }
    }
}
