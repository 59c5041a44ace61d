//! Pictures to show, and where in the window they go. Every back end shares this layout.

use pixelpond_geom::{Fixed, Point, Rect, Size, Vector};

use crate::Device;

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
    /// The window pixel that its top left is on, if it is not part of the view.
    corner: Option<Point>,
}

impl<'a> Plane<'a> {
    /// A plane of premultiplied RGBA bytes, row after row, at the view's top left.
    ///
    /// # Panics
    /// If `pixels` does not hold exactly four bytes for each pixel of `size`.
    pub fn new(pixels: &'a [u8], size: Size) -> Self {
        let needed = 4 * size.w.max(0) as u64 * size.h.max(0) as u64;
        assert_eq!(pixels.len() as u64, needed, "the bytes of a {}x{} plane", size.w, size.h);
        Self { pixels, size, position: Vector::default(), zoom: None, corner: None }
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

    /// Puts the plane's top left on this window pixel, and lets it cover the black around the view:
    /// for a menu that needs more room than the picture has.
    #[must_use]
    pub fn in_window(self, corner: Point) -> Self {
        Self { corner: Some(corner), ..self }
    }
}

/// How the view is enlarged. In a window that is smaller than the view, it is always shrunk to fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits, so that every pixel is exact.
    #[default]
    Whole,
    /// As far as fits. Pixels stay sharp, and only a window pixel that two of them share is mixed.
    Fit,
    /// `Whole`, unless that gives under three quarters of the area that `Fit` would, or the screen
    /// is being touched.
    Auto,
}

impl Scaling {
    /// `Whole` or `Fit`, for this view on this device.
    #[must_use]
    pub fn decided(self, view: Size, device: &Device) -> Self {
        let area =
            |scaling| Layout::new(view, device.free_area.size(), scaling).picture.size().area();
        match self {
            Self::Auto if device.is_touched || 4 * area(Self::Whole) < 3 * area(Self::Fit) => {
                Self::Fit
            }
            Self::Auto => Self::Whole,
            chosen => chosen,
        }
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

fn within_limits(size: Size) -> Size {
    Size::new(size.w.clamp(1, 32_767), size.h.clamp(1, 32_767))
}

impl Layout {
    /// Centres `view` in the whole window.
    pub fn new(view: Size, window: Size, scaling: Scaling) -> Self {
        let [view, window] = [view, window].map(within_limits);
        let ratio = match (window.w / view.w).min(window.h / view.h) {
            whole @ 1.. if scaling == Scaling::Whole => (whole, 1),
            _ if window.w * view.h < window.h * view.w => (window.w, view.w),
            _ => (window.h, view.h),
        };
        let [w, h] = [view.w, view.h].map(|side| (side * ratio.0 / ratio.1).max(1));
        let picture = Rect::new((window.w - w) / 2, (window.h - h) / 2, w, h);
        Self { window, picture, ratio }
    }

    /// Centres `view` in the part of the window that is free.
    pub fn on(device: &Device, view: Size, window: Size, scaling: Scaling) -> Self {
        let window = within_limits(window);
        let free = device.free_area.intersection(window.into()).unwrap_or(window.into());
        let inside = Self::new(view, free.size(), scaling.decided(view, device));
        Self { window, picture: inside.picture.moved(free.position()), ..inside }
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
            let (origin, clip) = match plane.corner {
                Some(corner) => (corner, self.window.into()),
                None => (self.picture.position(), self.picture),
            };
            let x = origin.x.saturating_add(self.window_pixels(plane.position.x));
            let y = origin.y.saturating_add(self.window_pixels(plane.position.y));
            let whole = Rect::new(x, y, w, h);
            let visible = whole.intersection(clip)?;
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
/// Where an enlarged plane's next column begins inside that window pixel, it has its share of it.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub pixels: &'a [u8],
    pub size: Size,
    pub whole: Rect,
    /// The part of `whole` that shows, never empty.
    pub visible: Rect,
}

/// The pixels with their alpha divided out, as a canvas and an icon want them.
pub(crate) fn straighten<'a>(premultiplied: &'a [u8], scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let translucent = |pixel: &[u8; 4]| (1..255).contains(&pixel[3]);
    // A fold has no early exit, so it is vectorised.
    if !premultiplied.as_chunks().0.iter().fold(false, |any, pixel| any | translucent(pixel)) {
        return premultiplied;
    }
    scratch.clear();
    scratch.extend_from_slice(premultiplied);
    for pixel in scratch.as_chunks_mut().0.iter_mut().filter(|pixel| translucent(pixel)) {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel[..3] {
            *channel = ((u32::from(*channel) * 255 + alpha / 2) / alpha).min(255) as u8;
        }
    }
    scratch
}

#[cfg(test)]
mod tests {
    use super::*;

    const VIEW: Size = Size { w: 320, h: 180 };

    #[test]
    fn the_picture_is_the_largest_whole_multiple_centred() {
        let picture = |w, h| Layout::new(VIEW, Size::new(w, h), Scaling::Whole).picture;
        assert_eq!(picture(1920, 1080), Rect::new(0, 0, 1920, 1080));
        assert_eq!(picture(1000, 719), Rect::new(20, 89, 960, 540));
        assert_eq!(picture(160, 400), Rect::new(0, 155, 160, 90), "too small, so it shrinks");
        assert_eq!(picture(0, 0), Rect::new(0, 0, 1, 1));
    }

    #[test]
    fn the_picture_fits_where_a_whole_multiple_would_lose_much() {
        let picture = |device: Device| {
            Layout::on(&device, VIEW, Size::new(2000, 2000), Scaling::Auto).picture
        };
        assert_eq!(picture(Device::desktop(Size::new(1000, 719))), Rect::new(20, 89, 960, 540));
        assert_eq!(picture(Device::desktop(Size::new(624, 400))), Rect::new(0, 24, 624, 351));
        let phone = Device {
            is_touched: true,
            free_area: Rect::new(100, 0, 656, 500),
            ..Device::desktop(VIEW)
        };
        assert_eq!(picture(phone), Rect::new(100, 65, 656, 369));
    }

    #[test]
    fn the_mouse_maps_to_game_pixels_only_over_the_picture() {
        let layout = Layout::new(VIEW, Size::new(1000, 719), Scaling::Whole);
        assert_eq!(layout.game_pixel(Point::new(22, 92)), Some(Point::new(0, 1)));
        assert_eq!(layout.game_pixel(Point::new(979, 628)), Some(Point::new(319, 179)));
        for outside in [(19, 100), (980, 100), (100, 629), (i32::MIN, 0)] {
            assert_eq!(layout.game_pixel(Point::new(outside.0, outside.1)), None);
        }
    }

    #[test]
    fn fractions_become_window_pixels_and_far_planes_vanish() {
        let layout = Layout::new(VIEW, Size::new(1280, 720), Scaling::Whole);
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
