//! What the probe's window must look like, worked out a pixel at a time.

use std::time::{Duration, Instant};

use pixelpond_geom::{Point, Rect, Size};

use crate::probe::{GLASS, world_pixel};

/// Tries `check` until it passes, since windows and pages answer in their own time.
#[track_caller]
pub fn eventually<T>(mut check: impl FnMut() -> Result<T, String>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        match check() {
            Ok(value) => return value,
            Err(cause) => assert!(Instant::now() < deadline, "{cause}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Takes the first line that starts with `start`, and gives the rest of it.
pub fn take_line(lines: &mut Vec<String>, start: &str) -> Result<String, String> {
    let at = lines.iter().position(|line| line.starts_with(start));
    let at = at.ok_or_else(|| format!("no {start:?} in {lines:#?}"))?;
    Ok(lines.remove(at)[start.len()..].trim().to_owned())
}

pub struct Picture {
    pub window: Size,
    pub view: Size,
    /// A multiple of four when `scrolled`, so that quarter pixels are whole window pixels.
    pub scale: i32,
    pub scrolled: bool,
}

impl Picture {
    /// Compares `0xRRGGBB` pixels. Only a blend may be off, and by 1.
    pub fn matches(&self, pixels: &[u32]) -> Result<(), String> {
        if pixels.len() as u64 != self.window.area() {
            return Err(format!("{} pixels are not {:?}", pixels.len(), self.window));
        }
        for (index, pixel) in (0..).zip(pixels) {
            let at = Point::new(index % self.window.w, index / self.window.w);
            let ([_, found @ ..], (wanted, leeway)) = (pixel.to_be_bytes(), self.pixel(at));
            if found.iter().zip(wanted).any(|(found, wanted)| found.abs_diff(wanted) > leeway) {
                return Err(format!("{at:?} is {found:?}, not {wanted:?}"));
            }
        }
        Ok(())
    }

    fn pixel(&self, at: Point) -> ([u8; 3], u8) {
        let Self { window, view, scale, scrolled } = *self;
        let size = Size::new(view.w * scale, view.h * scale);
        let at = at - Point::new((window.w - size.w) / 2, (window.h - size.h) / 2);
        if !Rect::from(size).contains(at) {
            return ([0; 3], 0);
        }
        let in_world = if scrolled { at + Point::new(scale / 4, scale * 3 / 4) } else { at };
        let [world @ .., _] = world_pixel(in_world.x / scale, in_world.y / scale);
        if scrolled && at == Point::new(scale, scale) {
            ([255; 3], 0)
        } else if scrolled
            && Rect::new(scale * 11 / 2, scale * 3, scale * 3, scale * 2).contains(at)
        {
            ([0, 1, 2].map(|c| GLASS[c] + (f32::from(world[c]) * 127.0 / 255.0).round() as u8), 1)
        } else {
            (world, 0)
        }
    }
}

/// Whether the probe's world fills a window of 7.5 times its size: each pixel exact in its middle, and
/// mixed with the next, to within `slack` 32nds of their difference, in the window pixel that they share.
pub fn is_fitted(screen: &[u32], window: Size, slack: i32) -> Result<(), String> {
    if screen.len() != window.area() as usize {
        return Err(format!("the window has {} pixels", screen.len()));
    }
    let shown = |x: i32, y: i32| screen[(y * window.w + x) as usize].to_be_bytes()[1..].to_vec();
    for (x, y) in [(0, 0), (2, 1), (4, 3), (6, 28)] {
        let [own, next] = [x, x + 1].map(|x| world_pixel(x, y).map(i32::from));
        let (left, middle) = (x * 15 / 2, y * 15 / 2 + 3);
        let [inside, shared] = [3, 7].map(|across| shown(left + across, middle));
        let is_right = |c: usize| {
            i32::from(inside[c]) == own[c]
                && (i32::from(shared[c]) * 2 - own[c] - next[c]).abs()
                    <= slack * (own[c] - next[c]).abs() / 32 + 2
        };
        if !(0..3).all(is_right) {
            return Err(format!(
                "{x},{y} is {inside:?} and then {shared:?}, between {own:?} and {next:?}"
            ));
        }
    }
    Ok(())
}
