//! Which part of the world a frame shows.

use pixelpond_geom::{Point, Rect, Size, Vector};

/// A place to look from: what a [`Camera`](crate::Camera) gives, or any [`Rect`] of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The world pixel at the top left of the screen.
    pub position: Point,
    /// The screen's size, in its own pixels.
    pub size: Size,
    /// Screen pixels per world pixel, from 1 up.
    pub zoom: i32,
    /// The exact position less `position`. Only [`Scene::draw_planes`](crate::Scene::draw_planes)
    /// shows it.
    pub subpixel: Vector,
}

impl View {
    /// The world pixels that are on screen, wholly or in part.
    pub fn rect(&self) -> Rect {
        let shown = |side: i32| (side.max(0) as u32).div_ceil(self.scale() as u32) as i32;
        Rect::at(self.position, Size::new(shown(self.size.w), shown(self.size.h)))
    }

    /// The top left screen pixel of a world pixel.
    pub fn world_to_screen(&self, world: impl Into<Point>) -> Point {
        (world.into() - self.position) * self.scale()
    }

    /// The world pixel under a screen pixel.
    pub fn screen_to_world(&self, screen: impl Into<Point>) -> Point {
        let Point { x, y } = screen.into();
        self.position + Point::new(x.div_euclid(self.scale()), y.div_euclid(self.scale()))
    }

    pub(crate) fn scale(&self) -> i32 {
        self.zoom.clamp(1, MAX_ZOOM)
    }
}

pub(crate) const MAX_ZOOM: i32 = 64;

impl From<Rect> for View {
    fn from(rect: Rect) -> Self {
        Self { position: rect.position(), size: rect.size(), zoom: 1, subpixel: Vector::ZERO }
    }
}
