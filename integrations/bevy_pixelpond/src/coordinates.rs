//! The border between Bevy's y, which points up, and pixelpond's, which points down.

use bevy::prelude::*;
use pixelpond::Point;

/// The place in Bevy's world of a pixel's top left corner.
pub fn to_bevy(point: Point) -> Vec2 {
    Vec2::new(point.x as f32, 0.0 - point.y as f32)
}

/// The pixel that holds a place in Bevy's world. NaN counts as zero.
pub fn to_pixelpond(place: Vec2) -> Point {
    Point::new(place.x.floor() as i32, (-place.y).floor() as i32)
}

/// The part of Bevy's world that a rectangle of pixels covers.
pub fn rect_to_bevy(rect: pixelpond::Rect) -> Rect {
    Rect::from_corners(to_bevy(rect.position()), to_bevy(Point::new(rect.right(), rect.bottom())))
}

/// The first pixel whose centre a picture covers when its top left corner is at `corner`.
pub(crate) fn first_pixel(corner: Vec2) -> Point {
    Point::new((corner.x - 0.5).ceil() as i32, (-corner.y - 0.5).ceil() as i32)
}
