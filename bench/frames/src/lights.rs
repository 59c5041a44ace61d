//! Sixteen moving lights, and ground for them to cast shadows from.

use std::sync::Arc;

use pixelpond_geom::{Angle, Point, Rect, Rng, Size};
use pixelpond_mask::Mask;
use pixelpond_render::{Color, Light, Occluder, Scene};

const TILE: i32 = 16;
const RADIUS: i32 = 96;

/// One cell in eight is solid, and half of those are slopes.
struct Ground {
    columns: i32,
    cells: Vec<Option<bool>>,
    slope: Mask,
}

impl Occluder for Ground {
    fn shapes(&self, area: Rect, add: &mut dyn FnMut(Rect, Option<&Mask>)) {
        let rows = self.cells.len() as i32 / self.columns;
        for y in area.y.max(0) / TILE..rows.min(area.bottom() / TILE + 1) {
            for x in area.x.max(0) / TILE..self.columns.min(area.right() / TILE + 1) {
                if let Some(is_slope) = self.cells[(y * self.columns + x) as usize] {
                    add(Rect::new(x * TILE, y * TILE, TILE, TILE), is_slope.then_some(&self.slope));
                }
            }
        }
    }
}

pub struct Lights {
    view: Rect,
    /// Those of the other screens, which stay where they are.
    far: Vec<Light>,
}

impl Lights {
    /// Makes `scene` dark. Each screen of `level` has sixteen lights.
    pub fn new(scene: &mut Scene, view: Rect, level: Size) -> Self {
        let columns = level.w / TILE;
        let cell = |i: i32| {
            let mut rng = Rng::new(((i / columns) << 16 | (i % columns)) as u64);
            rng.chance(1, 8).then(|| rng.chance(1, 2))
        };
        let cells = (0..columns * (level.h / TILE)).map(cell).collect();
        let slope = Mask::from_fn(TILE as u32, TILE as u32, |x, y| x + y >= TILE - 1);
        (scene.lighting.ambient, scene.lighting.face_depth) = (Color::hex(0x202848), 8);
        scene.lighting.ground = Some(Arc::new(Ground { columns, cells, slope }));
        let across = level.w / view.w;
        let screens =
            (0..across * across).map(|i| view.moved((i % across * view.w, i / across * view.h)));
        let far = screens.flat_map(|screen| on_screen(screen, 0));
        let far = far.filter(|light| !view.grown(RADIUS + 4, RADIUS + 4).contains(light.position));
        Self { view, far: far.collect() }
    }

    pub fn add_to(&self, scene: &mut Scene) {
        for light in on_screen(self.view, scene.tick).chain(self.far.iter().copied()) {
            scene.light(light);
        }
    }
}

/// Four by four, each going round its own place.
fn on_screen(screen: Rect, tick: u64) -> impl Iterator<Item = Light> {
    (0..16).map(move |i| {
        let angle = Angle::turns((tick % 240) as i32 + 37 * i, 240);
        let place = Point::new(screen.w * (2 * (i % 4) + 1) / 8, screen.h * (2 * (i / 4) + 1) / 8);
        let around = Point::new((angle.cos() * 30).round(), (angle.sin() * 30).round());
        Light::new(
            screen.position() + place + around,
            RADIUS,
            Color::rgb(255 - 9 * i as u8, 180, 100 + 9 * i as u8),
        )
    })
}
