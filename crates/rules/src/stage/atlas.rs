//! The engine's own sprites, which `art/build.py` draws, and their size beside a level's tiles.

use std::sync::LazyLock;
use std::time::Duration;

use pixelpond_geom::{Fixed, Rect, Size, TICKS_PER_SECOND, Vector};
use pixelpond_level::Pixels;
use pixelpond_render::{Animation, Image, Sprite};

/// Tags that play once and stay on their last frame.
const ONCE: [&str; 6] = ["spawn", "dying", "fixed", "bounce", "shake", "explosion"];

static LARGE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    cut(include_bytes!("../../art/sprites-16.png"), include_str!("../../art/sprites-16.txt"))
});
static SMALL: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    cut(include_bytes!("../../art/sprites-8.png"), include_str!("../../art/sprites-8.txt"))
});

struct Entry {
    name: &'static str,
    tag: &'static str,
    animation: Animation,
}

/// Decodes a picture that is part of this crate.
pub(super) fn embedded(png: &[u8]) -> Image {
    Pixels::decode("embedded.png", png).expect("the embedded pictures are valid").to_image()
}

fn cut(png: &[u8], index: &'static str) -> Vec<Entry> {
    let picture = embedded(png);
    let lines = index.lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| entry(&picture, line).expect("the index fits its picture")).collect()
}

fn entry(picture: &Image, line: &'static str) -> Option<Entry> {
    let (path, numbers) = line.split_once(' ')?;
    let (name, tag) = path.split_once('/').unwrap_or((path, ""));
    let numbers: Vec<i32> = numbers.split(' ').map_while(|word| word.parse().ok()).collect();
    let [x, y, w, h, count, ticks] = numbers.try_into().ok()?;
    let each = Duration::from_secs(ticks as u64) / TICKS_PER_SECOND as u32;
    let frame = |i| Some((picture.sub_image(Rect::new(x + i * w, y, w, h))?, each));
    let animation = Animation::new((0..count).map(frame).collect::<Option<Vec<_>>>()?)?;
    let once = ONCE.contains(&tag) || ONCE.contains(&name);
    Some(Entry { name, tag, animation: if once { animation.once() } else { animation } })
}

/// The sprites that suit one size of tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct Art {
    small: bool,
    scale: Fixed,
}

impl Art {
    pub fn for_tile(tile: i32) -> Self {
        let small = tile < 14;
        let exact = Fixed::ratio(tile.max(1), if small { 8 } else { 16 });
        // Pixel art is worth drawing a little too large or small to keep its pixels square.
        let whole = Fixed::from_int(exact.round());
        Self { small, scale: if (exact - whole).abs() * 4 <= whole { whole } else { exact } }
    }

    /// The sprite's run with this tag, or else its first.
    pub fn find(self, name: &str, tag: &str) -> Option<&'static Animation> {
        let entries: &[Entry] = if self.small { &SMALL } else { &LARGE };
        let named = || entries.iter().filter(|entry| entry.name.eq_ignore_ascii_case(name));
        let tagged = named().find(|entry| entry.tag.eq_ignore_ascii_case(tag));
        Some(&tagged.or_else(|| named().next())?.animation)
    }

    /// What stands for a name that nobody has drawn.
    pub fn placeholder(self) -> &'static Image {
        self.find("square", "").expect("the engine draws squares").image_at(0)
    }

    /// Level pixels to one pixel of the art.
    pub fn pixel(self) -> i32 {
        self.scale.round().max(1)
    }

    pub fn size_of(self, image: &Image) -> Size {
        let [w, h] =
            [image.size().w, image.size().h].map(|side| (self.scale * side).round().max(1));
        Size::new(w, h)
    }
}

/// A sprite that fills `rect`.
pub(super) fn stretched(image: &Image, rect: Rect) -> Sprite {
    let (mut sprite, size) = (Sprite::new(image, rect.position()), image.size());
    sprite.transform.scale =
        Vector::new(Fixed::ratio(rect.w, size.w), Fixed::ratio(rect.h, size.h));
    sprite
}
