//! Turns rows of pixels into rows of bits.

use pixelpond_lanes::Lanes;

use crate::Mask;

/// Packs pixels of `SIZE` bytes (1 or 4), the last of which is alpha: see [`super::pack_rgba`].
///
/// # Safety
/// The processor must have `V`'s instructions.
#[inline(always)]
pub(super) unsafe fn picture<V: Lanes, const SIZE: usize>(
    mask: &mut Mask,
    bytes: &[u8],
    stride: usize,
    alpha: u8,
) {
    let (length, height, strip_stride) = (mask.width as usize * SIZE, mask.height, mask.stride());
    let words = &mut *mask.words;
    // For a last strip that is not whole. An alpha of zero is above no threshold.
    let mut padded = [[0; SIZE]; 64];
    for y in (0..height as usize).take_while(|_| length > 0) {
        let whole = bytes[y * stride..][..length].chunks_exact(64 * SIZE);
        let (rest, last) = (whole.remainder(), whole.len());
        for (strip, pixels) in whole.enumerate() {
            // SAFETY: these are 64 pixels.
            words[strip * strip_stride + y] = unsafe { word::<V, SIZE>(pixels.as_ptr(), alpha) };
        }
        if !rest.is_empty() {
            padded.as_flattened_mut()[..rest.len()].copy_from_slice(rest);
            // SAFETY: so are these.
            words[last * strip_stride + y] =
                unsafe { word::<V, SIZE>(padded.as_ptr().cast(), alpha) };
        }
    }
}

#[inline(always)]
unsafe fn word<V: Lanes, const SIZE: usize>(pixels: *const u8, alpha: u8) -> u64 {
    let mut word = 0;
    for vector in 0..64 / V::BYTES {
        let first = vector * V::BYTES;
        // SAFETY: the caller gives 64 pixels, and each load reads `V::BYTES` of them.
        unsafe {
            let from = pixels.add(first * SIZE);
            let alphas = if SIZE == 4 { V::load_alphas(from) } else { V::load(from) };
            word |= alphas.reduce_bytes(alpha).nonzero_bytes() << first;
        }
    }
    word
}
