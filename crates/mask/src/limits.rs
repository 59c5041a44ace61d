//! The limits that errors name, which the types that they bound make public.

pub(crate) const MAX_SIDE: u32 = 1 << 20;
pub(crate) const MAX_PIXELS: u32 = 1 << 28;
pub(crate) const MAX_STEPS: u32 = 4096;
