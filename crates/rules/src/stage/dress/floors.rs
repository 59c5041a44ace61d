//! Ice, and conveyors whose belts run at their speed.

use std::time::Duration;

use pixelpond_geom::{Fixed, TICKS_PER_SECOND};
use pixelpond_level::Level;
use pixelpond_physics::Role;
use pixelpond_render::{Animation, Layer, Tile};

use super::Site;
use super::paint::{BELT_PERIOD, DOTS};
use super::shapes::Shapes;

pub(super) fn layers(site: &Site<'_>, level: &Level) -> Vec<Layer> {
    let layers = level.floors().map(|(floor, pixels)| {
        let cells = pixels.shapes(Role::Solid, pixels.bounds()).map(|shape| shape.cell);
        let only = Shapes::new(pixels, Role::Solid, site.extent);
        if floor.grip < Fixed::ONE {
            return site.painted(cells, &site.solid, Some(&only), |patch, at| patch.ice(at));
        }
        let dots_a_second = floor.speed.abs() * TICKS_PER_SECOND * DOTS / pixels.cell_size().w;
        let each = Duration::try_from_secs_f64(1.0 / dots_a_second.to_f64()).unwrap_or_default();
        let way = if floor.speed < Fixed::ZERO { -1 } else { 1 };
        site.tiled(cells, &site.solid, Some(&only), |patch, outline| {
            let frame = |shift| patch.image(outline, |patch, at| patch.belt(at, way, shift));
            let frames = (0..BELT_PERIOD).filter_map(|shift| Some((frame(shift)?, each)));
            Animation::new(frames).map(Tile::animated)
        })
    });
    layers.collect()
}
