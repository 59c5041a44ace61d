//! Pictures to show, and where in the window they go. Every back end shares this layout.

use pixelpond_geom::{Fixed, Point, Rect, Size, Vector};

/// The longest side of a plane.
const MAX_SIDE: i32 = 16_384;
/// Keeps sums of window coordinates far from overflow.
const FAR: i128 = 1 << 29;

/// One picture of those that [`Window::show`](crate::Window::show) lays over each other.
///
/// To scroll by less than a game pixel, draw the world one pixel larger than the view and place
/// it at minus the camera's fraction. Give the followed sprite and the HUD planes of their own,
/// or they wobble with it.
#[derive(Clone, Copy, Debug)]
pub struct Plane<'a> {
    pub(crate) pixels: &'a [u8],
    pub(crate) size: Size,
    position: Vector,
    zoom: Option<i32>,
}

impl<'a> Plane<'a> {
    /// A plane of premultiplied RGBA bytes, row after row, at the view's top left.
    ///
    /// # Panics
    /// If `pixels` does not hold exactly four bytes for each pixel of `size`.
    pub fn new(pixels: &'a [u8], size: Size) -> Self {
        let needed = 4 * size.w.max(0) as u64 * size.h.max(0) as u64;
        assert_eq!(pixels.len() as u64, needed, "the bytes of a {}x{} plane", size.w, size.h);
        Self { pixels, size, position: Vector::default(), zoom: None }
    }

    /// Puts the plane's top left here, in game pixels from the view's top left.
    ///
    /// The fraction is kept to the nearest window pixel, so edges stay sharp.
    #[must_use]
    pub fn at(self, position: impl Into<Vector>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Gives the plane a resolution of its own, for small sharp text over a coarse game.
    ///
    /// Each of its pixels covers `zoom` window pixels a side, and not
    /// [`Window::scale`](crate::Window::scale).
    #[must_use]
    pub fn zoomed(self, zoom: i32) -> Self {
        Self { zoom: Some(zoom.clamp(1, MAX_SIDE)), ..self }
    }
}

/// Where the game's view lies in a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub window: Size,
    /// The window pixels that show the view. The rest is black.
    pub picture: Rect,
    /// Window pixels per game pixel, as a numerator and a denominator.
    ratio: (i32, i32),
}

impl Layout {
    /// Centres the largest whole multiple of `view` that fits, or shrinks it if none does.
    pub fn new(view: Size, window: Size) -> Self {
        let [view, window] =
            [view, window].map(|size| Size::new(size.w.clamp(1, 32_767), size.h.clamp(1, 32_767)));
        let ratio = match (window.w / view.w).min(window.h / view.h) {
            0 if window.w * view.h < window.h * view.w => (window.w, view.w),
            0 => (window.h, view.h),
            whole => (whole, 1),
        };
        let [w, h] = [view.w, view.h].map(|side| (side * ratio.0 / ratio.1).max(1));
        let picture = Rect::new((window.w - w) / 2, (window.h - h) / 2, w, h);
        Self { window, picture, ratio }
    }

    pub fn scale(&self) -> i32 {
        (self.ratio.0 / self.ratio.1).max(1)
    }

    /// The game pixel that a window pixel shows.
    pub fn game_pixel(&self, at: Point) -> Option<Point> {
        let along = |at: i32, start: i32, length: i32| {
            let inside = at.checked_sub(start).filter(|inside| (0..length).contains(inside))?;
            Some(inside * self.ratio.1 / self.ratio.0)
        };
        let Rect { x, y, w, h } = self.picture;
        Some(Point::new(along(at.x, x, w)?, along(at.y, y, h)?))
    }

    /// The planes that show, each with its place.
    pub fn place<'a>(self, planes: &'a [Plane<'a>]) -> impl Iterator<Item = Placed<'a>> + Clone {
        planes.iter().filter_map(move |plane| {
            if plane.size.w.max(plane.size.h) > MAX_SIDE {
                return None;
            }
            let ratio = plane.zoom.map_or(self.ratio, |zoom| (zoom, 1));
            let [w, h] = [plane.size.w, plane.size.h].map(|side| side.max(0) * ratio.0 / ratio.1);
            let x = self.picture.x + self.window_pixels(plane.position.x);
            let y = self.picture.y + self.window_pixels(plane.position.y);
            let whole = Rect::new(x, y, w, h);
            let visible = whole.intersection(self.picture)?;
            Some(Placed { pixels: plane.pixels, size: plane.size, whole, visible })
        })
    }

    /// Halves round up, not away from zero, so that planes a whole game pixel apart stay so.
    fn window_pixels(&self, game_pixels: Fixed) -> i32 {
        let unit = i128::from(self.ratio.1) << 16;
        let scaled = i128::from(game_pixels.to_bits()) * i128::from(self.ratio.0);
        (scaled + unit / 2).div_euclid(unit).clamp(-FAR, FAR) as i32
    }
}

/// A plane in window pixels. Column `x` shows its column `(x - whole.x) * size.w / whole.w`.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub pixels: &'a [u8],
    pub size: Size,
    pub whole: Rect,
    /// The part of `whole` that is inside the picture, never empty.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a canvas clips by itself"))]
    pub visible: Rect,
}

#[cfg(test)]
mod tests {
    use super::*;

    const VIEW: Size = Size { w: 320, h: 180 };

    #[test]
    fn the_picture_is_the_largest_whole_multiple_centred() {
        let picture = |w, h| Layout::new(VIEW, Size::new(w, h)).picture;
        assert_eq!(picture(1920, 1080), Rect::new(0, 0, 1920, 1080));
        assert_eq!(picture(1000, 719), Rect::new(20, 89, 960, 540));
        assert_eq!(picture(160, 400), Rect::new(0, 155, 160, 90), "too small, so it shrinks");
        assert_eq!(picture(0, 0), Rect::new(0, 0, 1, 1));
    }

    #[test]
    fn the_mouse_maps_to_game_pixels_only_over_the_picture() {
        let layout = Layout::new(VIEW, Size::new(1000, 719));
        assert_eq!(layout.game_pixel(Point::new(22, 92)), Some(Point::new(0, 1)));
        assert_eq!(layout.game_pixel(Point::new(979, 628)), Some(Point::new(319, 179)));
        for outside in [(19, 100), (980, 100), (100, 629), (i32::MIN, 0)] {
            assert_eq!(layout.game_pixel(Point::new(outside.0, outside.1)), None);
        }
    }

    #[test]
    fn fractions_become_window_pixels_and_far_planes_vanish() {
        let layout = Layout::new(VIEW, Size::new(1280, 720));
        let dot = Plane::new(&[0; 16], Size::new(2, 2));
        let at = |bits| dot.at(Vector { x: Fixed::from_bits(bits), y: Fixed::ONE });
        let planes = [
            at(-49_152),
            at(i64::MAX),
            at(i64::MIN),
            Plane::new(&[], Size::new(0, 5)),
            dot.zoomed(1),
        ];
        let places: Vec<_> = layout.place(&planes).map(|p| (p.whole, p.visible)).collect();
        let fine = Rect::new(0, 0, 2, 2);
        assert_eq!(places, [(Rect::new(-3, 4, 8, 8), Rect::new(0, 4, 5, 8)), (fine, fine)]);
    }
}
