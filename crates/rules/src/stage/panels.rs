//! Pictures repeated over boxes of any size, made once and kept.

use pixelpond_geom::Size;
use pixelpond_render::Image;

/// A game that keeps asking for new sizes starts again from none at this many pixels.
const MOST_PIXELS: u64 = 1 << 24;

#[derive(Clone, Debug)]
struct Panel {
    source: Image,
    recipe: (Size, Size, bool),
    image: Image,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Panels {
    made: Vec<Panel>,
    pixels: u64,
}

impl Panels {
    /// `source`, shown at `unit` size, over `size`. `None` if that is empty or absurdly large.
    pub fn get(&mut self, source: &Image, unit: Size, size: Size, sliced: bool) -> Option<&Image> {
        let recipe = (unit, size, sliced);
        if let Some(index) =
            self.made.iter().position(|it| it.recipe == recipe && it.source == *source)
        {
            return Some(&self.made[index].image);
        }
        if unit.is_empty() || size.is_empty() || size.area() > MOST_PIXELS / 4 {
            return None;
        }
        let from = |at: i32, length: i32, unit: i32, side: i32| {
            let within = if sliced { slice(at, length, unit) } else { at % unit };
            (i64::from(within) * i64::from(side) / i64::from(unit)) as i32
        };
        let Size { w, h } = source.size();
        let color = |x, y| source.get(from(x, size.w, unit.w, w), from(y, size.h, unit.h, h));
        let image = Image::from_fn(size.w as u32, size.h as u32, color).ok()?;
        self.pixels += size.area();
        if self.pixels > MOST_PIXELS {
            self.made.clear();
            self.pixels = size.area();
        }
        Some(&self.made.push_mut(Panel { source: source.clone(), recipe, image }).image)
    }
}

/// Where in a picture `unit` long the place `at` of a panel `length` long comes from.
fn slice(at: i32, length: i32, unit: i32) -> i32 {
    let end = (unit / 3).min(length / 2);
    match at {
        _ if at < end => at,
        _ if at >= length - end => unit - (length - at),
        _ => end + (at - end) % (unit - 2 * end),
    }
}
