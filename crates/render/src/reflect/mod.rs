//! Water, polished floors and mirrors.
//!
//! A reflector does not depend on the screen. It draws the scene again, for the part of the world that
//! its visible part mirrors, and lays that on line by line.

pub(crate) mod ripple;
mod waves;

use std::sync::Arc;

use pixelpond_geom::{Fixed, Flip, Point, Rect};
use pixelpond_mask::{Mask, Placed};

pub use self::waves::Waves;
use crate::Color;

/// The edge of a reflector that is its surface. It mirrors what lies beyond that edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    /// It shows what is above it: water, a floor.
    #[default]
    Top,
    /// It shows what is below it: a ceiling.
    Bottom,
    /// It shows what is to its left.
    Left,
    /// It shows what is to its right.
    Right,
}

impl Side {
    pub(crate) fn is_upright(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }
}

/// A shape that mirrors the world about one of its edges.
///
/// Start from [`water`](Self::water), [`floor`](Self::floor) or [`mirror`](Self::mirror).
///
/// ```
/// use pixelpond_geom::{Fixed, Rect};
/// use pixelpond_render::{Color, Reflector, Scene};
///
/// let mut swamp = Reflector::water(Rect::new(0, 120, 320, 60));
/// swamp.shallow = Color::rgba(60, 110, 50, 150);
/// swamp.ripple = Fixed::HALF;
/// Scene::new().add_reflector(swamp);
/// ```
#[derive(Clone, Debug)]
pub struct Reflector {
    side: Side,
    /// Turned so that its rows run along the surface, with where `rect` starts in it.
    pub(crate) shape: Option<(Arc<Mask>, Point)>,
    /// Where it is. Change this to move it; a mask moves with its top left corner.
    pub rect: Rect,
    /// What is behind it shows through, and what is in front covers it; it mirrors both. At first
    /// it is in front of everything.
    pub z: i32,
    /// Multiplies the reflection.
    pub tint: Color,
    /// How strongly the reflection shows at the surface, from 0 to 1.
    pub strength: Fixed,
    /// The distance from the surface, in pixels, at which the reflection is gone; 0 for never.
    pub fade: i32,
    /// The reflection's height over that of the real thing, from 1/16 to 16.
    pub squash: Fixed,
    /// The farthest that ripples move the reflection sideways, in pixels, up to 16.
    pub ripple: Fixed,
    /// Its own colour at the surface, laid over what is in it.
    pub shallow: Color,
    /// Its own colour from [`depth`](Self::depth) pixels on.
    pub deep: Color,
    /// The distance over which `shallow` turns to `deep`, in pixels.
    pub depth: i32,
    /// The line along its surface.
    pub line: Color,
    /// The streaks of light that come and go near the surface.
    pub glints: Color,
    /// The line where a sprite cuts its surface, if that is a [`Side::Top`].
    pub foam: Color,
    /// The slanting bands that say that it is glass.
    pub glare: Color,
    /// Whether the scene's [`Waves`] move its surface, and lights lay streaks on it. Only a [`Side::Top`] surface can move.
    pub waves: bool,
    /// Whether other reflectors show it.
    pub reflects: bool,
}

impl Reflector {
    /// Rippling water whose surface is the top of `rect`.
    pub fn water(rect: Rect) -> Self {
        Self {
            tint: Color::hex(0xe2e6ff),
            strength: Fixed::ratio(2, 3),
            fade: 300,
            ripple: Fixed::from(3),
            shallow: Color::hex(0x0c84e0).with_alpha(115),
            deep: Color::hex(0x0a1c70).with_alpha(150),
            depth: 40,
            line: Color::hex(0xe4faff).with_alpha(210),
            glints: Color::hex(0xe4faff).with_alpha(90),
            foam: Color::WHITE,
            waves: true,
            ..Self::perfect(rect, Side::Top)
        }
    }

    /// A faint, short reflection in the top of `rect`, to lay over floor tiles.
    pub fn floor(rect: Rect) -> Self {
        Self {
            strength: Fixed::ratio(1, 2),
            fade: 32,
            squash: Fixed::ratio(3, 4),
            line: Color::WHITE.with_alpha(48),
            ..Self::perfect(rect, Side::Top)
        }
    }

    /// Cool, still glass that shows what lies beyond its `side`.
    pub fn mirror(rect: Rect, side: Side) -> Self {
        Self {
            tint: Color::hex(0xc4dcf4),
            strength: Fixed::ratio(22, 25),
            shallow: Color::hex(0x9cc4d8),
            deep: Color::hex(0x486880),
            line: Color::WHITE.with_alpha(150),
            glare: Color::hex(0xf0faff).with_alpha(104),
            ..Self::perfect(rect, side)
        }
    }

    /// An exact mirror image, with no colour or motion of its own.
    pub fn perfect(rect: Rect, side: Side) -> Self {
        Self {
            side,
            shape: None,
            rect,
            z: i32::MAX,
            tint: Color::WHITE,
            strength: Fixed::ONE,
            fade: 0,
            squash: Fixed::ONE,
            ripple: Fixed::ZERO,
            shallow: Color::CLEAR,
            deep: Color::CLEAR,
            depth: 64,
            line: Color::CLEAR,
            glints: Color::CLEAR,
            foam: Color::CLEAR,
            glare: Color::CLEAR,
            waves: false,
            reflects: true,
        }
    }

    /// The same reflector in the shape of a mask. Its `rect` becomes the bounds of the set pixels.
    pub fn shaped(self, shape: Placed<'_>) -> Self {
        let bounds = shape.mask().bounds().unwrap_or_default();
        let turn = Flip { diagonal: self.side.is_upright(), ..Flip::NONE };
        let corner = turn.apply(bounds.position(), shape.mask().size());
        let turned = Arc::new(shape.mask().flipped(turn));
        Self { rect: bounds.moved(shape.position()), shape: Some((turned, corner)), ..self }
    }

    /// The edge that is its surface.
    pub fn side(&self) -> Side {
        self.side
    }

    pub(crate) fn has_waves(&self) -> bool {
        self.waves && self.side == Side::Top
    }

    /// All that it can cover, with the crests of its waves.
    #[inline]
    pub(crate) fn reach(&self) -> Rect {
        let Rect { y, h, .. } = self.rect;
        if h <= 0 || !self.has_waves() {
            return self.rect;
        }
        let top = y.saturating_sub(waves::HIGHEST);
        Rect { y: top, h: h.saturating_add(y - top), ..self.rect }
    }
}
