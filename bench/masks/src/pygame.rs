//! pygame-ce's C routines, called by address.

use std::ffi::{c_int, c_void};
use std::time::Duration;

use pixelpond_mask::Point;

use crate::shapes::Picture;

pub type Query = unsafe extern "C" fn(*const c_void, *const c_void, c_int, c_int) -> c_int;
pub type NewMask = unsafe extern "C" fn(*const u8, u32, u32) -> *const c_void;
pub type TimeBuild = unsafe extern "C" fn(*const u8, u32, u32, u64) -> u64;

pub struct Pygame {
    pub overlap: Query,
    pub area: Query,
    pub new_mask: NewMask,
    pub time_build: TimeBuild,
}

/// One of pygame-ce's masks, which lives as long as the process.
#[derive(Clone, Copy)]
pub struct PeerMask(*const c_void);

impl Pygame {
    pub fn mask(&self, picture: &Picture) -> PeerMask {
        // SAFETY: the picture has four bytes for each pixel.
        let mask =
            unsafe { (self.new_mask)(picture.bytes().as_ptr(), picture.width, picture.height) };
        assert!(!mask.is_null(), "pygame-ce made no mask");
        PeerMask(mask)
    }

    pub fn time_build(&self, picture: &Picture, calls: u64) -> Duration {
        let (bytes, width, height) = (picture.bytes().as_ptr(), picture.width, picture.height);
        // SAFETY: the picture has four bytes for each pixel.
        Duration::from_nanos(unsafe { (self.time_build)(bytes, width, height, calls) })
    }

    #[inline(always)]
    pub fn overlaps(&self, a: PeerMask, b: PeerMask, offset: Point) -> bool {
        // SAFETY: both masks are alive.
        unsafe { (self.overlap)(a.0, b.0, offset.x, offset.y) != 0 }
    }

    #[inline(always)]
    pub fn area(&self, a: PeerMask, b: PeerMask, offset: Point) -> u32 {
        // SAFETY: both masks are alive.
        unsafe { (self.area)(a.0, b.0, offset.x, offset.y) as u32 }
    }
}
