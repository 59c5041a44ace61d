//! The art of a class that hits by its pixels: a clip for each thing that it can be doing.

use std::sync::Arc;

use pixelpond_geom::{Point, Rect, Size, StableHash};
use pixelpond_level::{BakedSprite, Clip, Level, Object};
use pixelpond_mask::Mask;
use pixelpond_physics::MAX_SIDE;
use pixelpond_render::Sprite;

use crate::pool::Act;

/// A picture that is stretched past this many pixels is not worth baking, and hits by its box.
const LARGEST_PICTURE: u64 = 1 << 24;

#[derive(Debug)]
pub(crate) struct Figure {
    pub sprite: BakedSprite,
    /// Holds all of its frames when it stands on 0,0.
    pub bounds: Rect,
    /// Of all that it hits with.
    pub hash: u64,
    clips: [Clip; Act::TAGS.len()],
    /// Whether the sprite has each one, and not just its fallback.
    has: [bool; Act::TAGS.len()],
}

impl Figure {
    fn new(sprite: BakedSprite) -> Arc<Self> {
        let clips = Act::TAGS.map(|tag| sprite.clip(tag).clone());
        let has = Act::TAGS.map(|tag| sprite.find(tag).is_some());
        Arc::new(Self { clips, has, bounds: sprite.bounds(), hash: sprite.stable_hash(), sprite })
    }

    #[inline]
    pub fn clip(&self, act: Act) -> &Clip {
        &self.clips[act as usize]
    }

    /// How long one play of it takes, if the sprite has an animation for that.
    #[inline]
    pub fn ticks_of(&self, act: Act) -> Option<u32> {
        self.has[act as usize].then(|| self.clip(act).ticks().try_into().unwrap_or(u32::MAX))
    }

    /// The opaque bounds of an act's first frame on 0,0, facing left and facing right. For a swing
    /// that begins with an empty frame, those of the first that is not.
    pub fn first_bounds(&self, act: Act) -> Option<[Rect; 2]> {
        let clip = self.clip(act);
        let bounds = |age, facing| clip.pose(age, Point::ZERO, facing).opaque_bounds();
        (0..clip.ticks().min(600)).find_map(|age| Some([bounds(age, -1)?, bounds(age, 1)?]))
    }
}

/// Makes each figure and each box's mask once, however many classes have it.
#[derive(Default)]
pub(super) struct Workshop {
    named: Vec<(String, Arc<Figure>)>,
    /// Each picture is placed from the feet of its object.
    pictures: Vec<(Sprite, i32, Arc<Figure>)>,
    boxes: Vec<Arc<Mask>>,
}

impl Workshop {
    pub fn named(&mut self, level: &Level, name: &str) -> Option<Arc<Figure>> {
        if let Some((_, figure)) = self.named.iter().find(|(own, _)| own == name) {
            return Some(figure.clone());
        }
        let figure = Figure::new(level.settings().baked_sprite(name)?);
        Some(self.named.push_mut((name.to_owned(), figure)).1.clone())
    }

    /// `facing` is the way that the picture looks before the designer flips it.
    pub fn of_picture(&mut self, object: &Object, facing: i32) -> Option<Arc<Figure>> {
        let mut picture =
            object.picture().filter(|it| it.bounds().size().area() <= LARGEST_PICTURE)?.clone();
        picture.position -= object.rect.bottom_center();
        let facing = if picture.transform.flip.horizontal { -facing } else { facing };
        let known = self
            .pictures
            .iter()
            .find(|(own, looks, _)| *looks == facing && is_alike(own, &picture));
        if let Some((.., figure)) = known {
            return Some(figure.clone());
        }
        let figure = Figure::new(BakedSprite::of_picture(&picture, Point::ZERO, facing));
        Some(self.pictures.push_mut((picture, facing, figure)).2.clone())
    }

    pub fn box_mask(&mut self, size: Size) -> Arc<Mask> {
        match self.boxes.iter().find(|mask| mask.size() == size) {
            Some(mask) => mask.clone(),
            None => self.boxes.push_mut(Arc::new(box_mask(size))).clone(),
        }
    }
}

pub(super) fn box_mask(size: Size) -> Mask {
    Mask::filled(size.w.clamp(1, MAX_SIDE) as u32, size.h.clamp(1, MAX_SIDE) as u32)
}

fn is_alike(a: &Sprite, b: &Sprite) -> bool {
    (a.position, a.transform, a.tint) == (b.position, b.transform, b.tint)
        && match (a.animation(), b.animation()) {
            (Some(a), Some(b)) => a.timing().eq(b.timing()) && a.images().eq(b.images()),
            (None, None) => a.image_at(0) == b.image_at(0),
            _ => false,
        }
}
