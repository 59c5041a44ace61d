//! Single things to draw: a placed picture, or a box of one colour.

use pixelpond_geom::{Flip, Point, Rect, Transform, Vector};

use crate::canvas::{Canvas, Paint};
use crate::{Animation, Blend, Color, Image};

#[derive(Clone, Debug)]
enum Picture {
    Still(Image),
    Moving(Animation),
}

/// A picture placed in the world.
///
/// It covers exactly the pixels of its image's mask under the same `transform` and `position`.
#[derive(Clone, Debug)]
pub struct Sprite {
    picture: Picture,
    /// The top left of the picture before it is scaled or turned.
    pub position: Point,
    /// Higher is in front. At equal `z`, sprites cover layers, and later ones cover earlier ones.
    pub z: i32,
    /// Flips, scale and rotation.
    pub transform: Transform,
    /// Multiplies every pixel. Its alpha fades the sprite.
    pub tint: Color,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// Whether reflectors show it.
    pub reflects: bool,
    /// An offset from `position` that only [`Scene::draw_planes`](crate::Scene::draw_planes)
    /// shows. Give it to the sprite that the camera follows, and to few others: each costs a plane.
    pub subpixel: Vector,
    /// How many rows at the top of its [`bounds`](Self::bounds) are left out.
    pub hidden_rows: u16,
}

impl Sprite {
    /// `image` as it is, with its top left at `position`.
    #[inline]
    pub fn new(image: &Image, position: impl Into<Point>) -> Self {
        Self::of(Picture::Still(image.clone()), position.into())
    }

    /// A sprite that plays `animation` by the scene's tick.
    pub fn animated(animation: &Animation, position: impl Into<Point>) -> Self {
        Self::of(Picture::Moving(animation.clone()), position.into())
    }

    #[inline]
    fn of(picture: Picture, position: Point) -> Self {
        Self {
            picture,
            position,
            z: 0,
            transform: Transform::IDENTITY,
            tint: Color::WHITE,
            blend: Blend::Normal,
            reflects: true,
            subpixel: Vector::ZERO,
            hidden_rows: 0,
        }
    }

    /// Makes it what [`of`](Self::of) gives for its own picture.
    #[inline]
    fn reset(&mut self, to: Point) {
        let Self {
            picture: _,
            position,
            z,
            transform,
            tint,
            blend,
            reflects,
            subpixel,
            hidden_rows,
        } = self;
        *hidden_rows = 0;
        (*position, *z, *transform, *tint) = (to, 0, Transform::IDENTITY, Color::WHITE);
        (*blend, *reflects, *subpixel) = (Blend::Normal, true, Vector::ZERO);
    }

    /// Sets its flips.
    pub fn flip(&mut self, flip: Flip) -> &mut Self {
        self.transform.flip = flip;
        self
    }

    /// The picture that it shows at `tick`.
    #[inline]
    pub fn image_at(&self, tick: u64) -> &Image {
        match &self.picture {
            Picture::Still(image) => image,
            Picture::Moving(animation) => animation.image_at(tick),
        }
    }

    /// What it plays, unless it is one picture.
    pub fn animation(&self) -> Option<&Animation> {
        match &self.picture {
            Picture::Still(_) => None,
            Picture::Moving(animation) => Some(animation),
        }
    }

    /// A rectangle that holds it at every tick.
    #[inline]
    pub fn bounds(&self) -> Rect {
        let of = |image: &Image| match self.transform.is_only_flip() {
            true => Rect::at(self.position, self.transform.flip.size(image.size())),
            false => self.transform.sampler(image.size()).bounds().moved(self.position),
        };
        match &self.picture {
            Picture::Still(image) => of(image),
            Picture::Moving(frames) => frames.images().map(of).fold(Rect::default(), Rect::union),
        }
    }

    #[inline(always)]
    pub(crate) fn draw(&self, canvas: &mut Canvas<'_>, tick: u64, layer: Paint) {
        if self.hidden_rows == 0 {
            self.draw_whole(canvas, tick, layer);
        } else {
            self.draw_lower_part(canvas, tick, layer);
        }
    }

    #[cold]
    fn draw_lower_part(&self, canvas: &mut Canvas<'_>, tick: u64, layer: Paint) {
        let (bounds, hidden) = (self.bounds(), i32::from(self.hidden_rows));
        if let Some(part) = &mut canvas
            .within(Rect { h: bounds.h - hidden, ..bounds.moved((0, hidden)) }, Point::ZERO)
        {
            self.draw_whole(part, tick, layer);
        }
    }

    #[inline(always)]
    fn draw_whole(&self, canvas: &mut Canvas<'_>, tick: u64, layer: Paint) {
        let (image, paint) = (self.image_at(tick), layer.with(self.tint, self.blend));
        if self.transform.is_only_flip() {
            canvas.image(image, self.position, self.transform.flip, paint);
        } else {
            canvas.transformed(image, self.position, &self.transform, paint);
        }
    }
}

/// A frame's sprites. The last frame's stay in their places until they are replaced: most frames
/// add the same images in the same order, and keeping one saves two atomic counts.
#[derive(Clone, Debug, Default)]
pub(crate) struct SpriteList {
    places: Vec<Sprite>,
    len: usize,
}

impl SpriteList {
    #[inline]
    pub fn all(&self) -> &[Sprite] {
        &self.places[..self.len]
    }

    pub fn all_mut(&mut self) -> &mut [Sprite] {
        &mut self.places[..self.len]
    }

    pub fn clear(&mut self) {
        self.places.truncate(std::mem::take(&mut self.len));
    }

    #[inline]
    pub fn push(&mut self, sprite: Sprite) -> &mut Sprite {
        self.len += 1;
        if self.len > self.places.len() {
            return self.places.push_mut(sprite);
        }
        self.places[self.len - 1] = sprite;
        &mut self.places[self.len - 1]
    }

    #[inline]
    pub fn push_image(&mut self, image: &Image, position: Point) -> &mut Sprite {
        match self.places.get(self.len).map(|old| &old.picture) {
            Some(Picture::Still(kept)) if kept.is(image) => {
                let place = &mut self.places[self.len];
                place.reset(position);
                self.len += 1;
                place
            }
            _ => self.push(Sprite::new(image, position)),
        }
    }
}

/// A box of one colour in the world: a particle, a laser beam, a stand-in for art.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Block {
    /// Where it is.
    pub rect: Rect,
    /// Its colour.
    pub color: Color,
    /// Higher is in front. At equal `z`, blocks cover sprites.
    pub z: i32,
    /// How it combines with what is behind it.
    pub blend: Blend,
    /// Whether reflectors show it.
    pub reflects: bool,
}
