//! The broken column of light that a lamp lays on water.

use std::ops::Range;

use pixelpond_geom::{Point, Rect};

use crate::Color;
use crate::light::{Lamp, Lamps};
use crate::reflect::ripple::Ripple;

pub(super) struct Streak {
    x: i32,
    /// Of the lamp over the water, which is how deep its image is.
    height: i32,
    pub length: i32,
    half_width: i32,
    color: Color,
}

impl Streak {
    /// `None` unless the lamp shines on the surface right under it.
    pub fn of(lamp: &Lamp, lamps: &Lamps, pool: Rect) -> Option<Self> {
        let (radius, corner) = (lamp.bounds.w / 2, lamp.bounds.position());
        let Point { x, y } = corner + Point::new(radius, radius);
        let height = pool.y.saturating_sub(y);
        let is_over = (pool.x..pool.right()).contains(&x) && (1..radius).contains(&height);
        (is_over && lamps.reaches(lamp, Point::new(x, pool.y - 1))).then(|| Self {
            x,
            height,
            length: (height * 3 / 2 + radius / 2).min(Lamp::STREAK_RADII * radius),
            half_width: (radius / 14).clamp(2, Lamp::STREAK_WIDTH / 8),
            color: lamp.color.faded((255 * (radius - height) / radius * 2).min(255) as u8),
        })
    }

    /// A halo and a core on the line at `distance` from the surface, each with what it adds.
    pub fn on_line(&self, distance: i32, ripple: &Ripple) -> [(Range<i32>, Color); 2] {
        let fading = 255 * (self.length - distance) / (self.length - self.height).max(1);
        let rising = 150 + 105 * distance / self.height;
        let (crest, sway) = ripple.crest(self.x);
        let half = self.half_width * (256 + 256 * distance / self.length) * crest / (256 * 256);
        let middle = self.x + sway * self.half_width / 256;
        let color = self.color.faded(fading.min(rising).clamp(0, 255) as u8);
        [(half * 2, 60), (half, 150)]
            .map(|(half, alpha)| (middle - half..middle + half, color.faded(alpha)))
    }
}
