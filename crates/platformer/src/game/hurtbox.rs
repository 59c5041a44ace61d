//! Swept shapes, and whether one has met the hero in this tick.

use std::borrow::Cow;

use pixelpond_geom::{Point, Rect, Vector};
use pixelpond_mask::{Mask, Placed};
use pixelpond_physics::{self as physics, Role};

use super::Turn;
use super::figure::box_mask;

/// A shape as it is at the end of a tick, and how far it has come in it.
#[derive(Clone, Copy)]
pub(super) struct Swept<'a> {
    pub shape: Placed<'a>,
    pub moved: Point,
}

impl Swept<'_> {
    #[inline]
    pub fn bounds(self) -> Rect {
        self.shape.rect().union(self.shape.rect().moved(-self.moved))
    }

    /// When the two first share a pixel, in 65,536ths of the tick, and which pixel of `other` that is.
    #[inline]
    pub fn meets(self, other: Swept<'_>) -> Option<(u64, Point)> {
        if !self.bounds().overlaps(other.bounds()) {
            return None;
        }
        let way = self.moved - other.moved;
        let start = self.shape.moved(-way);
        let sweep = start.sweep(way, other.shape);
        let length = |way: Point| u64::from(way.x.unsigned_abs()) + u64::from(way.y.unsigned_abs());
        let when = (length(sweep.position - start.position()) << 16) / length(way).max(1);
        Some((when, sweep.contact?.point))
    }
}

impl Turn<'_> {
    /// Whether the hero's hurtbox was on any pixel of `rect` in this tick.
    #[inline]
    pub fn hurtbox_touches_rect(&self, rect: Rect) -> bool {
        match self.game.hero_pose() {
            Some(pose) => self.along_hero_way(pose.hurtbox()).any(|it| it.overlaps_rect(rect)),
            None => self.hero_step().hurt_trail().touches_rect(rect),
        }
    }

    /// The same for a mask.
    #[inline]
    pub fn hurtbox_touches(&self, shape: Placed<'_>) -> bool {
        match self.game.hero_pose() {
            Some(_) => self.meets_hurtbox(Swept { shape, moved: Point::ZERO }).is_some(),
            None => self.hero_step().hurt_trail().touches_mask(shape),
        }
    }

    /// The same for the terrain's hazards.
    pub(super) fn hurtbox_touches_hazard(&self) -> bool {
        let is_touch =
            |event: &physics::Event| matches!(event, physics::Event::TouchedHazard { .. });
        let terrain = &self.game.world.terrain;
        match self.game.hero_pose() {
            Some(pose) => {
                self.along_hero_way(pose.hurtbox()).any(|it| terrain.touches_mask(Role::Hazard, it))
            }
            None => self.hero_step().events().iter().any(is_touch),
        }
    }

    /// A rectangle that holds all that the hero could be hurt on in this tick.
    #[inline]
    pub fn hurtbox_bounds(&self) -> Rect {
        match self.game.hero_pose() {
            Some(pose) => Swept { shape: pose.hurtbox(), moved: self.hero_moved }.bounds(),
            None => self.hero_step().hurt_trail().bounds(),
        }
    }

    /// Whether the hero came down in this tick, from above the middle of `rect`. It goes by the move
    /// and not by any bounce since, so that two enemies side by side are both stomped.
    #[inline]
    pub fn comes_down_on(&self, rect: Rect) -> bool {
        let fallen = self.hero_step().contacts().moved.y;
        fallen > 0 && self.game.hero.feet().y - fallen <= rect.center().y
    }

    #[inline]
    pub(super) fn meets_hurtbox(&self, hitbox: Swept<'_>) -> Option<(u64, Point)> {
        let moved = self.hero_moved;
        if let Some(pose) = self.game.hero_pose() {
            return hitbox.meets(Swept { shape: pose.hurtbox(), moved });
        }
        if self.game.hero.tuning().hurt_mask.is_none() {
            return self.meets_hero_box(hitbox);
        }
        let trail = self.hero_step().hurt_trail();
        hitbox.meets(Swept { shape: trail.shape().mask()?.at_point(trail.end()), moved })
    }

    #[inline]
    pub(super) fn meets_hero_box(&self, other: Swept<'_>) -> Option<(u64, Point)> {
        let (body, usual) = (self.game.hero.rect(), &self.layout.hero_box);
        if !other.bounds().overlaps(body.union(body.moved(-self.hero_moved))) {
            return None;
        }
        // A mechanic may have made the hero crouch.
        let mask: Cow<Mask> = if usual.size() == body.size() {
            Cow::Borrowed(usual)
        } else {
            Cow::Owned(box_mask(body.size()))
        };
        other.meets(Swept { shape: mask.at_point(body.position()), moved: self.hero_moved })
    }

    /// `shape` at each pixel of the hero's way in this tick.
    fn along_hero_way<'s>(&self, shape: Placed<'s>) -> impl Iterator<Item = Placed<'s>> + use<'s> {
        let back = -self.hero_moved;
        let steps = back.x.abs().max(back.y.abs());
        (0..=steps).map(move |step| shape.moved((Vector::from(back) * step / steps.max(1)).round()))
    }
}
