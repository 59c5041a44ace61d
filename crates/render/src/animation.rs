//! Sprite sheets, and animations that are a function of the tick alone.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use pixelpond_geom::{Rect, Size, TICKS_PER_SECOND};

use crate::Image;

/// Pictures shown in turn. It holds no playhead: ask for the picture at a tick. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Animation {
    /// Never empty.
    frames: Arc<[Timed]>,
    /// The microsecond at which it stops; none for a loop.
    stop: Option<u64>,
}

#[derive(Clone, Debug)]
struct Timed {
    image: Image,
    /// The microsecond at which it ends.
    end: u64,
    index_in_sheet: usize,
}

impl Animation {
    /// A loop of pictures, each with how long it shows. `None` if there are none.
    pub fn new(frames: impl IntoIterator<Item = (Image, Duration)>) -> Option<Self> {
        Self::of_sheet(frames.into_iter().enumerate())
    }

    fn of_sheet(frames: impl Iterator<Item = (usize, (Image, Duration))>) -> Option<Self> {
        let mut end = 0u64;
        let timed = frames.map(|(index_in_sheet, (image, duration))| {
            end = end.saturating_add(duration.as_micros().try_into().unwrap_or(u64::MAX));
            Timed { image, end, index_in_sheet }
        });
        let frames: Arc<[_]> = timed.collect();
        (!frames.is_empty()).then_some(Self { frames, stop: None })
    }

    /// The same pictures played once; the last one stays.
    pub fn once(self) -> Self {
        Self { stop: Some(self.end()), ..self }
    }

    /// Shows `count` pictures, going round as often as that takes; the last one stays. A `count`
    /// of 0 is taken for 1.
    #[must_use]
    pub fn stopping_after(self, count: usize) -> Self {
        let (last, length) = (count.saturating_sub(1), self.frames.len());
        let whole_rounds = self.end().saturating_mul((last / length) as u64);
        let stop = Some(whole_rounds.saturating_add(self.frames[last % length].end));
        Self { frames: self.frames.get(..=last).map_or(self.frames.clone(), Arc::from), stop }
    }

    /// How long one pass takes.
    pub fn duration(&self) -> Duration {
        Duration::from_micros(self.end())
    }

    /// Its pictures, in order.
    pub fn images(&self) -> impl ExactSizeIterator<Item = &Image> {
        self.frames.iter().map(|frame| &frame.image)
    }

    /// For each of its [`images`](Self::images): which of its sheet's frames that is, and how long
    /// it shows.
    pub fn timing(&self) -> impl Iterator<Item = (usize, Duration)> {
        let starts = [0].into_iter().chain(self.frames.iter().map(|frame| frame.end));
        let timed = self.frames.iter().zip(starts);
        timed.map(|(frame, start)| (frame.index_in_sheet, Duration::from_micros(frame.end - start)))
    }

    /// How many pictures it shows before it stops, as for [`stopping_after`](Self::stopping_after).
    /// `None` for a loop.
    pub fn stops_after(&self) -> Option<usize> {
        let (last, pass) = (self.stop?.saturating_sub(1), self.end().max(1));
        let within = self.frames.partition_point(|frame| frame.end <= last % pass);
        Some(((last / pass) as usize).saturating_mul(self.frames.len()).saturating_add(within + 1))
    }

    /// Which of its [`images`](Self::images) shows `tick` ticks after it began.
    #[inline]
    pub fn index_at(&self, tick: u64) -> usize {
        if self.frames.len() == 1 || self.end() == 0 {
            return 0;
        }
        let now = tick.saturating_mul(1_000_000) / TICKS_PER_SECOND as u64;
        let now = self.stop.map_or(now, |stop| now.min(stop.saturating_sub(1))) % self.end();
        self.frames.partition_point(|frame| frame.end <= now)
    }

    /// Which of its sheet's [`frames`](SpriteSheet::frames) shows `tick` ticks after it began. For
    /// an animation that is from no sheet, this is [`index_at`](Self::index_at).
    #[inline]
    pub fn frame_at(&self, tick: u64) -> usize {
        self.frames[self.index_at(tick)].index_in_sheet
    }

    /// The picture that shows `tick` ticks after it began.
    #[inline]
    pub fn image_at(&self, tick: u64) -> &Image {
        &self.frames[self.index_at(tick)].image
    }

    fn end(&self) -> u64 {
        self.frames[self.frames.len() - 1].end
    }
}

impl From<Image> for Animation {
    fn from(image: Image) -> Self {
        Self { frames: Arc::new([Timed { image, end: 0, index_in_sheet: 0 }]), stop: None }
    }
}

/// The order in which a tag plays its frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Direction {
    /// First to last.
    #[default]
    Forward,
    /// Last to first.
    Reverse,
    /// First to last and back, showing each end once.
    PingPong,
    /// Last to first and back.
    PingPongReverse,
}

/// Timed frames, and named runs of them.
///
/// ```
/// use std::time::Duration;
/// use pixelpond_geom::Size;
/// use pixelpond_render::{Color, Direction, Image, SpriteSheet};
///
/// let strip = Image::from_fn(64, 16, |x, _| Color::rgb(x as u8, 0, 0))?;
/// let mut sheet = SpriteSheet::from_grid(&strip, Size::new(16, 16), Duration::from_millis(100));
/// sheet.add_tag("run", 1..=3, Direction::Forward);
/// assert_eq!(sheet.tag("Run").unwrap().image_at(6), &sheet.frames()[2].0);
/// # Ok::<(), pixelpond_render::ImageError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SpriteSheet {
    frames: Vec<(Image, Duration)>,
    tags: Vec<(String, Animation)>,
}

impl SpriteSheet {
    /// From pictures, each with how long it shows.
    pub fn new(frames: impl IntoIterator<Item = (Image, Duration)>) -> Self {
        Self { frames: frames.into_iter().collect(), tags: Vec::new() }
    }

    /// Cuts every whole cell from `image`, row by row.
    pub fn from_grid(image: &Image, cell: Size, each: Duration) -> Self {
        if cell.is_empty() {
            return Self::default();
        }
        let (columns, rows) = (image.size().w / cell.w, image.size().h / cell.h);
        let rect = |i: i32| Rect::new(i % columns * cell.w, i / columns * cell.h, cell.w, cell.h);
        Self::new((0..columns * rows).filter_map(|i| Some((image.sub_image(rect(i))?, each))))
    }

    /// Every frame, with how long it shows.
    pub fn frames(&self) -> &[(Image, Duration)] {
        &self.frames
    }

    /// All its frames in a loop, or `None` if it has none.
    pub fn animation(&self) -> Option<Animation> {
        Animation::new(self.frames.iter().cloned())
    }

    /// Names a run of frames and returns it, or `None` if the sheet lacks those frames.
    pub fn add_tag(
        &mut self,
        name: &str,
        frames: RangeInclusive<usize>,
        direction: Direction,
    ) -> Option<&mut Animation> {
        let mut run: Vec<_> =
            frames.clone().zip(self.frames.get(frames)?.iter().cloned()).collect();
        if matches!(direction, Direction::Reverse | Direction::PingPongReverse) {
            run.reverse();
        }
        if matches!(direction, Direction::PingPong | Direction::PingPongReverse) {
            let back: Vec<_> = run.iter().skip(1).rev().skip(1).cloned().collect();
            run.extend(back);
        }
        self.tags.push((name.to_owned(), Animation::of_sheet(run.into_iter())?));
        self.tags.last_mut().map(|(_, animation)| animation)
    }

    /// The first tag of this name, in any ASCII letter case.
    pub fn tag(&self, name: &str) -> Option<&Animation> {
        self.tags().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, animation)| animation)
    }

    /// Every tag, in the order added.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &Animation)> {
        self.tags.iter().map(|(name, animation)| (name.as_str(), animation))
    }
}
