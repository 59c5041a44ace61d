//! How a camera moves, and what it is told about its target.

use pixelpond_geom::{Fixed, Point, Size, Vector};

/// How a [`Camera`](super::Camera) follows. The default eases and keeps the target centred.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CameraSettings {
    /// The ticks in which the view covers half its way. 0 is no smoothing; 4 to 10 feels natural.
    pub half_life: Fixed,
    /// A box, in world pixels, in which the target moves without moving the view.
    pub dead_zone: Size,
    /// How far the view leads a moving target on each axis, in world pixels.
    pub look_ahead: Size,
    /// Whether the view ignores a jump until the target lands, falls below where it left, or nears
    /// the top of the screen. It needs [`Target::grounded`].
    pub wait_for_landing: bool,
    /// However fast the target moves, it stays this many world pixels inside the view, as far as
    /// the bounds allow.
    pub margin: i32,
}

impl Default for CameraSettings {
    fn default() -> Self {
        Self {
            half_life: Fixed::from(6),
            dead_zone: Size::new(0, 0),
            look_ahead: Size::new(0, 0),
            wait_for_landing: false,
            margin: 24,
        }
    }
}

impl CameraSettings {
    /// For a running, jumping hero among tiles of this many pixels.
    pub fn platformer(tile: i32) -> Self {
        Self {
            dead_zone: Size::new(tile, tile / 2),
            look_ahead: Size::new(tile.saturating_mul(2), 0),
            wait_for_landing: true,
            margin: tile.saturating_mul(2),
            ..Self::default()
        }
    }
}

/// What a camera follows. A [`Point`] or a [`Vector`] converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    /// The whole pixel at which it is drawn.
    pub position: Point,
    /// Its exact position less `position`, under a pixel either way. With it, a window scrolls
    /// evenly at speeds that are not whole.
    pub subpixel: Vector,
    /// Whether it stands on something, climbs or swims.
    pub grounded: bool,
}

impl Default for Target {
    fn default() -> Self {
        Point::ZERO.into()
    }
}

impl From<Point> for Target {
    fn from(position: Point) -> Self {
        Self { position, subpixel: Vector::ZERO, grounded: true }
    }
}

impl From<(i32, i32)> for Target {
    fn from(position: (i32, i32)) -> Self {
        Point::from(position).into()
    }
}

impl From<Vector> for Target {
    fn from(exact: Vector) -> Self {
        Self { subpixel: exact - exact.floor().into(), ..exact.floor().into() }
    }
}
