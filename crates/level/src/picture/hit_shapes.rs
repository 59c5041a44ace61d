//! Hitboxes, hurtboxes and pivots, as an artist marks them with layers and slices.

use crate::limits;
use pixelpond_geom::{Point, Rect};
use pixelpond_mask::Mask;

/// What becomes of the layers and slices that are named `hitbox` or `hurtbox`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HitLayers {
    /// Such layers are art like any other, and slices are not read.
    Drawn,
    /// They give masks, and are not drawn.
    Shapes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum HitShape {
    Hitbox,
    Hurtbox,
}

impl HitShape {
    pub fn named(name: &str) -> Option<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "hitbox" => Some(Self::Hitbox),
            "hurtbox" => Some(Self::Hurtbox),
            _ => None,
        }
    }
}

pub(super) struct Slice {
    shape: Option<HitShape>,
    /// In the order of their frames.
    keys: Vec<SliceKey>,
}

/// Where a slice is from `frame` on.
pub(super) struct SliceKey {
    pub frame: usize,
    /// Empty while the slice is hidden.
    pub bounds: Rect,
    /// From the top left of `bounds`.
    pub pivot: Option<Point>,
}

impl Slice {
    pub fn new(name: &str, mut keys: Vec<SliceKey>) -> Self {
        keys.sort_by_key(|key| key.frame);
        Self { shape: HitShape::named(name), keys }
    }

    fn at(&self, frame: usize) -> Option<&SliceKey> {
        let begun = &self.keys[..self.keys.partition_point(|key| key.frame <= frame)];
        begun.last().filter(|key| !key.bounds.is_empty())
    }
}

/// Refuses slices that would take too long to lay over `frames` frames of `pixels` pixels in all.
pub(super) fn check_work(slices: &[Slice], frames: usize, pixels: u64) -> Result<(), &'static str> {
    let shapes = slices.iter().filter(|slice| slice.shape.is_some()).count() as u64;
    if slices.len().saturating_mul(frames) > limits::FRAME_MARKS {
        Err("its slices times its frames are past the limit of 4 million")
    } else if shapes.saturating_mul(pixels) > limits::DERIVED_BITS {
        Err("its hit shapes come to more than the limit of 512 MiB")
    } else {
        Ok(())
    }
}

pub(super) fn has_shape(slices: &[Slice], shape: HitShape) -> bool {
    slices.iter().any(|slice| slice.shape == Some(shape))
}

/// Adds the slices that are named for `shape` to the mask of a frame.
pub(super) fn fill(mask: &mut Mask, slices: &[Slice], shape: HitShape, frame: usize) {
    let named = slices.iter().filter(|slice| slice.shape == Some(shape));
    named.filter_map(|slice| slice.at(frame)).for_each(|key| mask.fill_rect(key.bounds, true));
}

/// The pivot of the first slice that has one in this frame, from the frame's top left.
pub(super) fn pivot(slices: &[Slice], frame: usize) -> Option<Point> {
    let mut keys = slices.iter().filter_map(|slice| slice.at(frame));
    keys.find_map(|key| Some(key.bounds.position() + key.pivot?))
}
