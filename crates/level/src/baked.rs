//! Sprites as rules use them: each frame with its hit masks, and times in whole ticks.

use crate::picture::SpriteArt;
use crate::tags::stand_ins;
use pixelpond_geom::{Flip, Hasher, Point, Rect, StableHash, TICKS_PER_SECOND};
use pixelpond_mask::{Mask, Placed};
use pixelpond_render::{Animation, Frame, Image, Sprite, SpriteSheet};
use std::sync::Arc;
use std::time::Duration;

/// A sprite whose pixels can decide a game. What [`Pose::sprite`] draws is what
/// [`Pose::hitbox`] covers. Clones are cheap.
///
/// Its stable hash is of shapes and times alone, so recolouring the art does not change it.
///
/// ```
/// use std::time::Duration;
/// use pixelpond_level::BakedSprite;
/// use pixelpond_mask::Mask;
/// use pixelpond_render::{Color, Image, SpriteSheet};
///
/// let flag = Image::from_mask(&Mask::from_fn(4, 8, |x, y| x == 0 || y < 3), Color::WHITE)?;
/// let sprite = BakedSprite::from(&SpriteSheet::new([(flag, Duration::from_millis(100))]));
/// let facing_left = sprite.clip("idle").pose(0, (100, 50), -1);
/// assert!(facing_left.hitbox().contains((101, 49)) && !facing_left.hitbox().contains((98, 49)));
/// # Ok::<(), pixelpond_render::ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BakedSprite {
    tags: Arc<[(String, Clip)]>,
    /// What it plays when no tag suits.
    plain: Clip,
}

/// One animation of a [`BakedSprite`]. Clones are cheap.
#[derive(Clone, Debug)]
pub struct Clip {
    frames: Arc<[BakedFrame]>,
    /// Which frame shows, and until which tick. Never empty.
    steps: Arc<[(usize, u64)]>,
    /// The tick at which it stops; none for a loop.
    stop: Option<u64>,
    /// The way that the art looks as it is drawn: -1 or 1.
    facing: i32,
}

/// Each pair is as drawn, then flipped.
#[derive(Debug)]
struct BakedFrame {
    image: Image,
    hitbox: Arc<[Mask; 2]>,
    hurtbox: Arc<[Mask; 2]>,
    /// The point that it stands on, from its top left.
    feet: [Point; 2],
}

/// One frame of a [`Clip`], placed in the world.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    frame: &'a BakedFrame,
    position: Point,
    is_flipped: bool,
}

impl BakedSprite {
    /// `facing` is -1 for art that looks left, and 1 for art that looks right.
    pub fn new(art: &SpriteArt, facing: i32) -> Self {
        let frames = (0..art.sheet.frames().len()).map(|index| BakedFrame::new(art, index));
        let frames: Arc<[_]> = frames.collect();
        let clip = |animation: &Animation| Clip::new(frames.clone(), animation, facing);
        let tags: Arc<[_]> =
            art.sheet.tags().map(|(tag, run)| (tag.to_owned(), clip(run))).collect();
        let first = tags.first().map(|(_, clip)| clip.clone());
        let plain = first.or_else(|| art.sheet.animation().map(|all| clip(&all)));
        Self { tags, plain: plain.unwrap_or_else(Clip::blank) }
    }

    /// A level's picture of an object, just as it is placed: scaled, turned and tinted. It stands
    /// on `feet`, and counts as looking the way of `facing`.
    pub fn of_picture(picture: &Sprite, feet: Point, facing: i32) -> Self {
        let bounds = picture.bounds();
        let still = Animation::from(picture.image_at(0).clone());
        let animation = picture.animation().unwrap_or(&still);
        let drawn = animation.images().zip(animation.timing()).map(|(image, (_, duration))| {
            let mut sprite = Sprite::new(image, picture.position - bounds.position());
            (sprite.transform, sprite.tint) = (picture.transform, picture.tint);
            let mut frame = Frame::new(bounds.w, bounds.h);
            frame.sprite(&sprite, 0);
            (frame.to_image(), duration)
        });
        let mut art = SpriteArt::unmarked(SpriteSheet::new(drawn));
        if feet != bounds.bottom_center() {
            art.pivots.fill(Some(feet - bounds.position()));
        }
        Self::new(&art, facing)
    }

    /// The animation with this tag or one of its [`stand_ins`], in any ASCII letter case.
    pub fn find(&self, tag: &str) -> Option<&Clip> {
        let named = |tag: &str| self.tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(tag));
        stand_ins(tag).find_map(named).map(|(_, clip)| clip)
    }

    /// As [`find`](Self::find); failing that `idle`, then its first tag, then all of its frames.
    pub fn clip(&self, tag: &str) -> &Clip {
        self.find(tag).or_else(|| self.find("idle")).unwrap_or(&self.plain)
    }

    /// The rectangle that holds all of its frames, facing either way, when it stands on 0,0.
    pub fn bounds(&self) -> Rect {
        let both = |frame: &BakedFrame| frame.feet.map(|feet| Rect::at(-feet, frame.image.size()));
        self.plain.frames.iter().flat_map(both).fold(Rect::default(), Rect::union)
    }

    /// The way that the art looks as it is drawn: -1 for left, 1 for right.
    pub fn facing(&self) -> i32 {
        self.plain.facing
    }
}

/// A sheet that faces right, and hits by its opaque pixels.
impl From<&SpriteSheet> for BakedSprite {
    fn from(sheet: &SpriteSheet) -> Self {
        Self::new(&SpriteArt::unmarked(sheet.clone()), 1)
    }
}

impl StableHash for BakedSprite {
    fn hash_into(&self, hasher: &mut Hasher) {
        for frame in self.plain.frames.iter() {
            hasher.write(&(&frame.hitbox[0], &frame.hurtbox[0], frame.feet));
        }
        let tags = self.tags.iter().map(|(tag, clip)| (tag.to_ascii_lowercase(), clip));
        for (tag, clip) in tags.chain([(String::new(), &self.plain)]) {
            hasher.write(&(tag, clip.stop, clip.facing));
            clip.steps.iter().for_each(|&(frame, end)| hasher.write(&(frame as u64, end)));
        }
    }
}

impl BakedFrame {
    fn new(art: &SpriteArt, index: usize) -> Self {
        let image = art.sheet.frames()[index].0.clone();
        let both_ways = |mask: &Mask| Arc::new([mask.clone(), mask.flipped(Flip::HORIZONTAL)]);
        let opaque = both_ways(&image.to_mask());
        let marked = |masks: &Option<Vec<Mask>>| {
            masks.as_ref().and_then(|masks| masks.get(index)).map_or(opaque.clone(), both_ways)
        };
        let feet = match art.pivots.get(index).copied().flatten() {
            Some(pivot) => [pivot, Point::new(image.size().w - pivot.x, pivot.y)],
            None => [Rect::from(image.size()).bottom_center(); 2],
        };
        Self { hitbox: marked(&art.hitboxes), hurtbox: marked(&art.hurtboxes), feet, image }
    }
}

impl Clip {
    fn new(frames: Arc<[BakedFrame]>, animation: &Animation, facing: i32) -> Self {
        let mut end = 0_u64;
        let steps = animation.timing().map(|(frame, duration)| {
            end = end.saturating_add(whole_ticks(duration));
            (frame, end)
        });
        let steps: Arc<[_]> = steps.collect();
        let stop = animation.stops_after().map(|count| {
            let (rounds, last) = ((count - 1) / steps.len(), (count - 1) % steps.len());
            end.saturating_mul(rounds as u64).saturating_add(steps[last].1)
        });
        Self { frames, steps, stop, facing: if facing < 0 { -1 } else { 1 } }
    }

    /// For a sheet with no frames.
    fn blank() -> Self {
        let sheet = SpriteSheet::new([(Frame::new(1, 1).to_image(), Duration::ZERO)]);
        BakedSprite::from(&sheet).plain
    }

    /// How many ticks one play of it takes. At least 1.
    pub fn ticks(&self) -> u64 {
        self.stop.unwrap_or(self.steps[self.steps.len() - 1].1)
    }

    /// The frame that shows `age` ticks after it began, standing on `feet`. It looks left if
    /// `facing` is negative.
    #[inline]
    pub fn pose(&self, age: u64, feet: impl Into<Point>, facing: i32) -> Pose<'_> {
        let step = match &*self.steps {
            [only] => only,
            steps => {
                let age = self.stop.map_or(age, |stop| age.min(stop - 1));
                let now = age % steps[steps.len() - 1].1;
                &steps[steps.partition_point(|&(_, end)| end <= now)]
            }
        };
        let (frame, is_flipped) = (&self.frames[step.0], (facing < 0) != (self.facing < 0));
        Pose { frame, position: feet.into() - frame.feet[usize::from(is_flipped)], is_flipped }
    }
}

/// To the nearest, and at least one.
fn whole_ticks(duration: Duration) -> u64 {
    let ticks = (duration.as_micros() * TICKS_PER_SECOND as u128 + 500_000) / 1_000_000;
    ticks.clamp(1, u32::MAX.into()) as u64
}

impl<'a> Pose<'a> {
    /// Where it hurts: its pixels whose alpha is above 20, unless the artist marked a `hitbox`.
    #[inline]
    pub fn hitbox(self) -> Placed<'a> {
        self.frame.hitbox[usize::from(self.is_flipped)].at_point(self.position)
    }

    /// Where it can be hurt: the same pixels, unless the artist marked a `hurtbox`.
    #[inline]
    pub fn hurtbox(self) -> Placed<'a> {
        self.frame.hurtbox[usize::from(self.is_flipped)].at_point(self.position)
    }

    /// The rectangle around its pixels whose alpha is above 20, if it has any. This looks at them all.
    pub fn opaque_bounds(self) -> Option<Rect> {
        let mask = self.frame.image.to_mask().flipped(self.flip());
        mask.at_point(self.position).bounds()
    }

    /// What to draw for it.
    pub fn sprite(self) -> Sprite {
        let mut sprite = Sprite::new(&self.frame.image, self.position);
        sprite.flip(self.flip());
        sprite
    }

    fn flip(self) -> Flip {
        Flip { horizontal: self.is_flipped, ..Flip::NONE }
    }
}
