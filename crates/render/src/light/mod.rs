//! Coloured lights in world space, whose shadows fall from the ground's own pixels.

mod bitmap;
mod falloff;
mod lamps;
mod map;
mod shadows;

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use pixelpond_geom::{Angle, Fixed, Point, Rect, Size};
use pixelpond_mask::Mask;

pub(crate) use self::lamps::{Lamp, Lamps, Setting};
pub(crate) use self::map::LightMap;
use crate::Color;

/// What stops light. A [`Mask`] is one, with its top left at the origin.
pub trait Occluder: Send + Sync + RefUnwindSafe {
    /// Gives `add` all that is solid in `area`, and maybe more: whole rectangles, or with a mask of
    /// the rectangle's size, its set pixels.
    fn shapes(&self, area: Rect, add: &mut dyn FnMut(Rect, Option<&Mask>));
}

impl Occluder for Mask {
    fn shapes(&self, _: Rect, add: &mut dyn FnMut(Rect, Option<&Mask>)) {
        add(self.size().into(), Some(self));
    }
}

/// How dark a [`Scene`](crate::Scene) is, and how its [`Light`]s fall.
///
/// A pixel is lit if the line from its centre to the light's touches no solid pixel, not even at a
/// corner. The world's colours are multiplied by the ambient light plus all that reaches them, before
/// they are reflected. Sprites and blocks that [add](crate::Blend::Add) shine by themselves.
///
/// ```
/// use std::sync::Arc;
/// use pixelpond_geom::Rect;
/// use pixelpond_mask::Mask;
/// use pixelpond_render::{Color, Frame, Light, Scene};
///
/// let mut scene = Scene::new();
/// scene.background = Color::WHITE;
/// scene.lighting.ambient = Color::hex(0x202040);
/// scene.lighting.ground = Some(Arc::new(Mask::from_fn(100, 100, |x, _| x == 60)));
/// scene.light(Light::new((50, 50), 40, Color::hex(0xffd090)));
///
/// let mut frame = Frame::new(0, 0);
/// scene.draw(Rect::new(0, 0, 100, 100), &mut frame);
/// assert!(frame.get(59, 50).r > 200);
/// assert_eq!(frame.get(61, 50), scene.lighting.ambient); // behind the wall
/// ```
#[derive(Clone)]
#[non_exhaustive]
pub struct Lighting {
    /// The light that is everywhere. At first it is white: nothing is dark, and lights do nothing.
    pub ambient: Color,
    /// How many steps of brightness a light has; 0, at first, for smooth.
    pub bands: u8,
    /// How many pixels deep the face of a wall is lit, up to 32. The inner half is dimmer. 4 at first.
    pub face_depth: u8,
    /// What casts shadows and lasts. See also [`Scene::occlude`](crate::Scene::occlude).
    pub ground: Option<Arc<dyn Occluder>>,
}

impl Lighting {
    /// Whether anything is dark.
    pub fn is_on(&self) -> bool {
        self.ambient.with_alpha(255) != Color::WHITE
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: Color::WHITE, bands: 0, face_depth: 4, ground: None }
    }
}

impl fmt::Debug for Lighting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lighting").field("ambient", &self.ambient).finish_non_exhaustive()
    }
}

/// A point of light. One that is up to 8 pixels inside a wall shines from that wall's nearest face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Light {
    /// The pixel that it is on.
    pub position: Point,
    /// Where it has faded to nothing, up to [`MAX_RADIUS`](Self::MAX_RADIUS) pixels.
    pub radius: i32,
    /// What it adds at its centre. Less alpha is dimmer.
    pub color: Color,
    /// How much of its brightness comes and goes with the scene's tick, from 0 to 1.
    pub flicker: Fixed,
    /// Lights that differ in this flicker out of step.
    pub phase: u32,
}

impl Light {
    /// The largest [`radius`](Self::radius).
    pub const MAX_RADIUS: i32 = 1024;

    /// A steady light.
    pub fn new(position: impl Into<Point>, radius: i32, color: Color) -> Self {
        Self { position: position.into(), radius, color, flicker: Fixed::ZERO, phase: 0 }
    }

    #[inline]
    fn held_radius(&self) -> i32 {
        self.radius.clamp(0, Self::MAX_RADIUS)
    }

    #[inline]
    fn bounds(&self) -> Rect {
        Rect::at(self.position, Size::new(1, 1)).grown(self.held_radius(), self.held_radius())
    }

    fn color_at(&self, tick: u64) -> Color {
        let time = tick.wrapping_add(u64::from(self.phase) * 7919);
        let wave = |period: u64| Angle::turns((time % period) as i32, period as i32).sin();
        let dip = (wave(53) * 2 + wave(19) + wave(11) + Fixed::from(4)) / 8;
        self.color
            .faded(255 - (self.flicker.clamp(Fixed::ZERO, Fixed::ONE) * dip * 255).round() as u8)
    }
}
