//! A cache of one mask at many angles.

use std::sync::OnceLock;

use pixelpond_geom::{Angle, Transform};

use crate::{Anchored, Mask, MaskError, limits};

/// One mask at evenly spaced angles, each made when it is first asked for.
///
/// A test against a turning sprite then costs what any other test costs. Draw the sprite with
/// [`Rotations::transform`], and what is seen is exactly what collides.
///
/// ```
/// use pixelpond_mask::{Angle, Mask, Rotations};
///
/// let blade = Rotations::new(Mask::filled(40, 4), 64)?;
/// let fly = Mask::filled(2, 2);
/// assert!(!blade.get(Angle::ZERO).at(0, 0).overlaps(fly.at(19, 15)));
/// assert!(blade.get(Angle::from_degrees(91)).at(0, 0).overlaps(fly.at(19, 15)));
/// # Ok::<(), pixelpond_mask::MaskError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Rotations {
    mask: Mask,
    base: Transform,
    turned: Box<[OnceLock<Anchored>]>,
}

impl Rotations {
    /// The most angles that a cache can have: 4,096.
    pub const MAX_STEPS: u32 = limits::MAX_STEPS;

    /// `mask` turned about its centre, in `steps` steps to a whole turn.
    pub fn new(mask: Mask, steps: u32) -> Result<Self, MaskError> {
        let about_center = Transform::rotation(Angle::ZERO, mask.size());
        Self::with_transform(mask, steps, about_center)
    }

    /// [`Rotations::new`] with the flip, scale and pivot of `base`. Angles add to its own.
    pub fn with_transform(mask: Mask, steps: u32, base: Transform) -> Result<Self, MaskError> {
        if !(1..=Self::MAX_STEPS).contains(&steps) {
            return Err(MaskError::BadSteps { steps });
        }
        let rotations = Self { mask, base, turned: (0..steps).map(|_| OnceLock::new()).collect() };
        for step in 0..steps as usize {
            let bounds = rotations.transform_of(step).sampler(rotations.mask.size()).bounds();
            Mask::check_size(bounds.w as u64, bounds.h as u64)?;
        }
        Ok(rotations)
    }

    /// The mask at the step nearest to `angle`, without clear margins.
    #[inline]
    pub fn get(&self, angle: Angle) -> &Anchored {
        let step = self.step_of(angle);
        self.turned[step].get_or_init(|| self.make(step))
    }

    /// The transform that gives exactly the pixels of [`Rotations::get`] for this angle.
    pub fn transform(&self, angle: Angle) -> Transform {
        self.transform_of(self.step_of(angle))
    }

    /// Makes every step now, so that no later call allocates.
    pub fn prepare(&self) {
        for (step, turned) in self.turned.iter().enumerate() {
            turned.get_or_init(|| self.make(step));
        }
    }

    #[inline]
    fn step_of(&self, angle: Angle) -> usize {
        let steps = self.turned.len() as u64;
        let nearest = (u64::from(angle.to_bits()) * steps + (1 << 31)) >> 32;
        if nearest == steps { 0 } else { nearest as usize }
    }

    fn transform_of(&self, step: usize) -> Transform {
        let turn = Angle::turns(step as i32, self.turned.len() as i32);
        Transform { angle: self.base.angle + turn, ..self.base }
    }

    #[cold]
    fn make(&self, step: usize) -> Anchored {
        self.mask.sampled(&self.transform_of(step).sampler(self.mask.size())).trimmed()
    }
}
