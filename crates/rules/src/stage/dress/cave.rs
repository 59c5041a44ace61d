//! The rock behind a level that is dark and has a roof, for its lights to fall on.

use pixelpond_geom::{Point, Rect, Size};
use pixelpond_level::Level;
use pixelpond_physics::Role;
use pixelpond_render::{Color, Image, Layer, Repeat};

use super::scatter;

/// The pattern has this many stones each way, each in a cell of about this many dots.
const STONES: i32 = 8;
const STONE: Size = Size::new(22, 13);
const FACES: [Color; 3] = [Color::hex(0x7c7884), Color::hex(0x85808a), Color::hex(0x726f7e)];
const TOP: Color = Color::hex(0x98929a);
const CRACK: Color = Color::hex(0x55546a);

pub(super) fn back_wall(level: &Level) -> Option<Layer> {
    let (bounds, tile, terrain) = (level.world_bounds(), level.tile_size(), level.terrain());
    let is_roofed = |x| terrain.touches(Role::Solid, Rect::new(x, bounds.y, 1, 1));
    let has_roof = || (bounds.x..bounds.right()).step_by(tile.w.max(1) as usize).all(is_roofed);
    if !level.lighting(terrain).is_on() || !has_roof() {
        return None;
    }
    let color = |x, y| match stone_at(x, y) {
        own if own != stone_at(x + 1, y) || own != stone_at(x, y + 1) => CRACK,
        own if own != stone_at(x, y - 1) => TOP,
        own => FACES[scatter(own, FACES.len())],
    };
    let (dot, [w, h]) =
        ((tile.h / 16).clamp(1, 8) as u32, [STONE.w, STONE.h].map(|side| (side * STONES) as u32));
    let image = Image::from_fn(w, h, color).ok()?.resized(w * dot, h * dot).ok()?;
    Some(Layer::image(&image, Repeat::BOTH))
}

/// The cell of the stone whose middle is nearest.
fn stone_at(x: i32, y: i32) -> Point {
    let wrapped = |cell: Point| Point::new(cell.x.rem_euclid(STONES), cell.y.rem_euclid(STONES));
    let own = Point::new(x.div_euclid(STONE.w), y.div_euclid(STONE.h));
    let distance = |cell: &Point| {
        let luck = scatter(wrapped(*cell), STONE.area() as usize) as i32;
        let (dx, dy) =
            (cell.x * STONE.w + luck % STONE.w - x, cell.y * STONE.h + luck / STONE.w - y);
        dx * dx + 3 * dy * dy
    };
    wrapped(
        (0..9)
            .map(|way| own + Point::new(way % 3 - 1, way / 3 - 1))
            .min_by_key(distance)
            .unwrap_or(own),
    )
}
