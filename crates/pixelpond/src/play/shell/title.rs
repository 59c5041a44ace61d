//! The title screen: the game's name over its first level, mirrored as if it stood in water.

use crate::game::Stage;
use crate::geom::{Fixed, Point, Rect, Size, Transform, Vector};
use crate::physics::Role;
use crate::play::ui::{CREAM, INK, PEACH, Sheet};
use crate::render::{Color, Frame, Image, Sprite, TextStyle};

/// Rows for an accent over a capital.
const HEADROOM: i32 = 4;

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

fn picture(stage: &Stage) -> Option<Image> {
    Some(stage.level().settings().sprite("title")?.animation()?.image_at(stage.now()).clone())
}

/// Whether a title picture is for the whole view, and not a logo for the menus' sheet.
fn is_backdrop(picture: &Image, stage: &Stage, sheet: Size) -> bool {
    let size = picture.size();
    size == stage.view().size || size.w > sheet.w || size.h > sheet.h
}

/// Wipes a frame of the view's size, and draws such a picture on it, whole.
pub fn draw_backdrop(stage: &Stage, sheet: Size, frame: &mut Frame) {
    frame.clear(Color::CLEAR);
    if let Some(picture) = picture(stage).filter(|it| is_backdrop(it, stage, sheet)) {
        let (size, view) = (picture.size(), frame.size());
        let scale = Fixed::ratio(view.w, size.w).min(Fixed::ratio(view.h, size.h)).min(Fixed::ONE);
        let (width, height) = ((scale * size.w).round(), (scale * size.h).round());
        let mut sprite = Sprite::new(&picture, ((view.w - width) / 2, (view.h - height) / 4));
        sprite.transform = Transform { scale: Vector::new(scale, scale), ..Transform::default() };
        frame.sprite(&sprite, 0);
    }
}

pub fn draw(name: &str, stage: &Stage, sheet: &mut Sheet) {
    let (size, picture) = (sheet.size(), picture(stage));
    if !picture.as_ref().is_some_and(|it| is_backdrop(it, stage, size)) {
        // A shade from above, so that the name can be read on any sky.
        for y in 0..size.h / 2 {
            let alpha = 120 * (size.h / 2 - y).pow(2) / (size.h / 2).pow(2);
            sheet.fill(Rect::new(0, y, size.w, 1), INK.with_alpha(alpha as u8));
        }
        match picture {
            Some(picture) => {
                let top = (size.h / 4 - picture.size().h / 2).max(0);
                sheet.frame().image(&picture, ((size.w - picture.size().w) / 2, top));
            }
            None => draw_name(name, size.h / 7, stage.now(), sheet),
        }
    }
}

/// Draws the name as large as fits, in bold.
fn draw_name(name: &str, top: i32, tick: u64, sheet: &mut Sheet) {
    let (screen, capital, line) = (sheet.size().w, sheet.font.ascent(), sheet.font.line_height());
    let fitting = |scale: &i32| sheet.width(name) * scale <= screen - 40 && capital * scale <= 36;
    let scale = (3..=4).rev().find(fitting).unwrap_or(2);
    let mut lines = sheet.wrap(name, (screen - 24) / scale);
    lines.truncate(2);
    let (text, rows, top) =
        (lines.join("\n"), HEADROOM + lines.len() as i32 * line, top - HEADROOM * scale);
    let mut letters = Frame::new(sheet.width(&text) + 2, rows);
    let style = TextStyle { centered: true, ..Color::WHITE.into() };
    letters.text_in(&sheet.font, &text, (letters.size().w / 2, HEADROOM), style);

    let left = (screen - letters.size().w * scale) / 2;
    let inked =
        |y: i32| (0..letters.size().w).filter(|&x| letters.get(x, y).a >= 128).collect::<Vec<_>>();
    let baseline = rows - line + capital;
    let waterline = top + baseline * scale + 1;
    for depth in 0..capital * scale * 3 / 4 {
        let ripple = ((depth as f32 * 0.8 - tick as f32 % 3770.0 * 0.05).sin()
            * (0.6 + depth as f32 / 9.0))
            .round() as i32;
        let color = CREAM.with_alpha((130 - 130 * depth / (capital * scale * 3 / 4)) as u8);
        for x in inked(baseline - 1 - depth * 4 / 3 / scale) {
            sheet
                .fill(Rect::new(left + x * scale + ripple, waterline + 3 + depth, scale, 1), color);
        }
    }
    for is_shadow in [true, false] {
        for y in 0..rows {
            let color = CREAM.lerp(
                PEACH,
                Fixed::ratio(((y - HEADROOM) % line - 2).max(0), (capital - 2).max(1)),
            );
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
