//! A camera that follows a target. It needs no scene and no frame.

mod axis;
mod easing;
mod settings;

use std::time::Duration;

use pixelpond_geom::{Fixed, Point, Rect, Rng, Size, TICKS_PER_SECOND, Vector};

use self::axis::{Axis, Track};
use self::easing::Easing;
pub use self::settings::{CameraSettings, Target};
use crate::View;
use crate::view::MAX_ZOOM;

/// Eases after a target, stays inside its bounds, and never jitters.
///
/// ```
/// use pixelpond_geom::{Point, Rect, Size};
/// use pixelpond_render::Camera;
///
/// let mut camera = Camera::new(Size::new(320, 180), Rect::new(0, 0, 640, 368));
/// camera.follow((200, 184)); // it starts on its first target
/// assert_eq!(camera.view().position, Point::new(40, 94));
/// for _ in 0..60 {
///     camera.follow((440, 184));
/// }
/// assert_eq!(camera.view().position, Point::new(280, 94));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    /// How it follows. Change it at any time.
    pub settings: CameraSettings,
    size: Size,
    zoom: i32,
    bounds: Option<Rect>,
    axes: [Axis; 2],
    started: bool,
    shake: Shake,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Shake {
    pixels: Fixed,
    ticks: Fixed,
    elapsed: Fixed,
}

impl Shake {
    fn amplitude(&self) -> Fixed {
        if self.elapsed >= self.ticks {
            return Fixed::ZERO;
        }
        self.pixels * (self.ticks - self.elapsed) / self.ticks
    }

    fn offset(&self) -> Point {
        let (amplitude, beat) = (self.amplitude(), self.elapsed.floor() / 2);
        let mut rng = Rng::new(beat as u64);
        // Swinging from side to side reads as a shake; pure noise often stands still.
        let mut swing = |forward: bool| {
            let reach = amplitude * (Fixed::ONE + rng.fraction()) / 2;
            if forward { reach.round() } else { -reach.round() }
        };
        Point::new(swing(beat % 3 == 0), swing(beat % 2 == 0))
    }
}

impl Camera {
    /// A camera for a screen of `size`, kept inside `bounds` unless that is `None`. Along an axis
    /// where the bounds are smaller than the view, they are centred in it.
    pub fn new(size: impl Into<Size>, bounds: impl Into<Option<Rect>>) -> Self {
        let mut camera = Self {
            settings: CameraSettings::default(),
            size: size.into(),
            zoom: 1,
            bounds: bounds.into(),
            axes: Default::default(),
            started: false,
            shake: Shake::default(),
        };
        camera.snap(camera.bounds.unwrap_or_default().center());
        camera.started = false;
        camera
    }

    /// Follows for one tick. The first call starts on the target.
    ///
    /// A target that leaps more than half the view is taken as a new one, and eased to.
    pub fn follow(&mut self, target: impl Into<Target>) {
        self.advance(target.into(), Fixed::ONE);
    }

    /// Follows for any length of time, for a loop with no fixed tick. The view takes the same path
    /// at any frame rate.
    pub fn follow_for(&mut self, target: impl Into<Target>, elapsed: Duration) {
        let bits =
            (elapsed.as_nanos() * TICKS_PER_SECOND as u128 * 65536 + 500_000_000) / 1_000_000_000;
        self.advance(target.into(), Fixed::from_bits(bits.min(1 << 46) as i64));
    }

    fn advance(&mut self, target: Target, ticks: Fixed) {
        if !self.started {
            return self.snap(target);
        }
        let (parts, easing) = (self.parts(target), Easing::over(ticks, self.settings.half_life));
        let leaps = [0, 1].map(|index| self.axes[index].leaps_to(parts[index].0, &parts[index].2));
        if leaps.contains(&true) {
            self.switch_to(target);
        }
        for (axis, (whole, subpixel, track)) in self.axes.iter_mut().zip(parts) {
            axis.step(whole, subpixel, &track, easing);
        }
        self.shake.elapsed = (self.shake.elapsed + ticks).min(self.shake.ticks);
    }

    /// Says that the target is now another thing, so that the view eases to it however near it is.
    pub fn switch_to(&mut self, target: impl Into<Target>) {
        let parts = self.parts(target.into());
        for (axis, (whole, subpixel, track)) in self.axes.iter_mut().zip(parts) {
            axis.retarget(whole, subpixel, &track);
        }
    }

    /// Goes to the target at once.
    pub fn snap(&mut self, target: impl Into<Target>) {
        let parts = self.parts(target.into());
        self.axes = parts.map(|(whole, subpixel, track)| Axis::resting_on(whole, subpixel, &track));
        self.started = true;
    }

    /// What it shows now.
    pub fn view(&self) -> View {
        self.view_between(Fixed::ONE)
    }

    /// The view for a display that is faster than the tick: `between` runs from 0, before the last
    /// step, to 1, after it. Only [`View::subpixel`] depends on it.
    pub fn view_between(&self, between: Fixed) -> View {
        let [x, y] = self.axes;
        let whole = Point::new(x.whole, y.whole);
        let subpixel = Vector::new(x.exact(between), y.exact(between)) - whole.into();
        View { position: whole + self.shake_offset(), size: self.size, zoom: self.zoom, subpixel }
    }

    /// The [`subpixel`](crate::Sprite::subpixel) for the followed sprite, to go with
    /// [`view_between`](Self::view_between). It is zero once the target stands still.
    pub fn target_subpixel(&self, between: Fixed) -> Vector {
        let [x, y] = self.axes.map(|axis| axis.target_subpixel(between));
        Vector::new(x, y)
    }

    /// Whether it has arrived, and will not move until its target does.
    pub fn is_at_rest(&self) -> bool {
        self.axes.iter().all(Axis::is_at_rest) && self.shake.amplitude() == Fixed::ZERO
    }

    /// The rectangle that it stays in.
    pub fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Changes the bounds, as when the hero enters another room. The view eases into them;
    /// [`snap`](Self::snap) to cut instead.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) {
        let bounds = bounds.into();
        if std::mem::replace(&mut self.bounds, bounds) != bounds {
            let tracks = self.tracks(true);
            self.axes.iter_mut().zip(&tracks).for_each(|(axis, track)| axis.aim_anew(track));
        }
    }

    /// Sets the screen pixels per world pixel, from 1 to 64, keeping the centre.
    pub fn set_zoom(&mut self, zoom: i32) {
        self.reframe(self.size, zoom.clamp(1, MAX_ZOOM));
    }

    /// Sets the size of the screen, keeping the centre.
    pub fn set_size(&mut self, size: impl Into<Size>) {
        self.reframe(size.into(), self.zoom);
    }

    fn reframe(&mut self, size: Size, zoom: i32) {
        if (size, zoom) == (self.size, self.zoom) {
            return;
        }
        let old = self.tracks(true);
        (self.size, self.zoom) = (size, zoom);
        let new = self.tracks(true);
        for (index, axis) in self.axes.iter_mut().enumerate() {
            axis.resize(old[index].length, &new[index]);
        }
    }

    /// Shakes by up to `pixels`, dying away over `ticks`. A weaker shake does not cut a stronger
    /// one short. The view stays in its bounds, unless they leave it no room to move at all.
    pub fn shake(&mut self, pixels: i32, ticks: i32) {
        if Fixed::from(pixels) >= self.shake.amplitude() && ticks > 0 {
            self.shake = Shake { pixels: pixels.into(), ticks: ticks.into(), elapsed: Fixed::ZERO };
        }
    }

    fn shake_offset(&self) -> Point {
        let (offset, tracks) = (self.shake.offset(), self.tracks(true));
        let held = |index: usize, offset: i32| {
            let (at, (low, high)) = (self.axes[index].whole, tracks[index].limits);
            let allowed = low.saturating_sub(at).min(0)..=high.saturating_sub(at).max(0);
            if low == high { offset } else { offset.clamp(*allowed.start(), *allowed.end()) }
        };
        Point::new(held(0, offset.x), held(1, offset.y))
    }

    fn parts(&self, target: Target) -> [(i32, Fixed, Track); 2] {
        let [x, y] = self.tracks(target.grounded);
        [(target.position.x, target.subpixel.x, x), (target.position.y, target.subpixel.y, y)]
    }

    fn tracks(&self, grounded: bool) -> [Track; 2] {
        let shown = View { zoom: self.zoom, ..Rect::from(self.size).into() }.rect();
        let CameraSettings { dead_zone, look_ahead, margin, wait_for_landing, .. } = self.settings;
        let track = |length: i32, span: Option<(i32, i32)>, dead_zone, look_ahead, waiting| {
            let limits = span.map_or((i32::MIN, i32::MAX), |(start, room)| {
                let spare = room.max(0) - length;
                let low = start.saturating_add(spare.min(0).div_euclid(2));
                (low, low.saturating_add(spare.max(0)))
            });
            Track { length, limits, dead_zone, look_ahead, margin, waiting }
        };
        let (across, down) = self.bounds.map(|rect| ((rect.x, rect.w), (rect.y, rect.h))).unzip();
        [
            track(shown.w, across, dead_zone.w, look_ahead.w, false),
            track(shown.h, down, dead_zone.h, look_ahead.h, wait_for_landing && !grounded),
        ]
    }
}
