//! Colours and sizes as designers write them.

use crate::limits;
use pixelpond_geom::Size;

/// Reads `#rrggbb` or `#aarrggbb`, with or without the `#`, as red, green, blue and alpha.
pub(crate) fn parse_color(text: &str) -> Option<[u8; 4]> {
    let digits = text.trim().trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some([r, g, b, 255]),
        8 => Some([r, g, b, a]),
        _ => None,
    }
}

/// Reads `320x180` or `320, 180`.
pub(crate) fn parse_size(text: &str) -> Option<Size> {
    let (w, h) = text.trim_matches(['[', ']']).split_once(['x', 'X', '×', ','])?;
    let (w, h) = (w.trim().parse().ok()?, h.trim().parse().ok()?);
    limits::check_sides(w, h).ok().map(|()| Size::new(w as i32, h as i32))
}
