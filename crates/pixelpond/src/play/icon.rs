//! A game's icon: the sprite `icon`, or else its hero on a tile of night sky.

use super::ui::{DUSK, NIGHT};
use crate::game::Stage;
use crate::geom::{Fixed, Rect, Size};
use crate::level::Level;
use crate::render::{Frame, Image};

/// A square of `side` pixels. Pixel art is enlarged by a whole number, so that it stays sharp.
pub fn draw_icon(level: &Level, side: i32) -> Frame {
    let mut icon = Frame::new(side, side);
    let own = level.settings().sprite("icon").and_then(|sheet| sheet.animation());
    let (picture, room) = match own {
        Some(animation) => (animation.image_at(0).clone(), side),
        None => {
            draw_tile(&mut icon);
            let body = Rect::from(level.tuning().size());
            (Stage::new(level).sprite("hero", body).image_at(0).clone(), (side * 3 / 4).max(16))
        }
    };
    let Size { w, h } = picture.size();
    let fitting = Fixed::ratio(room, w.max(h).max(1));
    let scale = if fitting < Fixed::ONE { fitting } else { fitting.floor().into() };
    let [w, h] = [w, h].map(|length| (scale * length).round().max(1));
    let sized: Image = picture.resized(w as u32, h as u32).unwrap_or(picture);
    icon.image(&sized, ((side - w) / 2, (side - h) / 2));
    icon
}

fn draw_tile(icon: &mut Frame) {
    let side = icon.size().w;
    let radius = side / 5;
    for y in 0..side {
        let beyond = (radius - y.min(side - 1 - y)).max(0);
        let cut = radius - (radius * radius - beyond * beyond).isqrt();
        icon.fill(Rect::new(cut, y, side - 2 * cut, 1), NIGHT.lerp(DUSK, Fixed::ratio(y, side)));
    }
}
