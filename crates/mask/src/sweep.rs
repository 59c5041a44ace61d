//! Rays and sweeps: what is hit first along a vector.

use pixelpond_geom::{Point, Vector};

use crate::Placed;
use crate::octagon::Octagon;
use crate::staircase::Staircase;

/// Where a ray first meets a solid pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RayHit {
    /// The solid pixel.
    pub point: Point,
    /// The side of it that was hit, as a step of one pixel out of it: `(0, -1)` for its top. So
    /// `point + face` is the last clear pixel. It is zero if the ray starts on a solid pixel.
    pub face: Point,
    /// The direction out of the surface there, of length one, smoothed as by
    /// [`Placed::normal_at`]. It is zero if the ray starts on a solid pixel.
    pub normal: Vector,
}

/// How far a mask can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sweep {
    /// The last free position of its top left corner: the end of the move, if nothing was hit. For
    /// a mask that overlaps from the start, the start.
    pub position: Point,
    /// What stopped it.
    pub contact: Option<Contact>,
}

/// Where a sweep was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contact {
    /// The topmost, then leftmost, pixel of the obstacle that the next step would have covered.
    pub point: Point,
    /// The opposite of that step: `(0, -1)` for a landing. It is zero if the masks overlap from the
    /// start. [`Placed::normal_against`] gives a smooth direction.
    pub face: Point,
}

impl Placed<'_> {
    /// The first solid pixel on the way from the pixel `from` to the pixel `from + along`, both
    /// included.
    ///
    /// The ray takes no diagonal steps, so it cannot slip through a slanted wall one pixel thick.
    /// Only the part of it over the mask costs time.
    ///
    /// ```
    /// use pixelpond_mask::{Mask, Point, Vector};
    ///
    /// let floor = Mask::filled(100, 10);
    /// let hit = floor.at(0, 50).ray((20, 0), (40, 100)).unwrap();
    /// assert_eq!((hit.point, hit.normal), (Point::new(40, 50), Vector::from((0, -1))));
    /// ```
    #[doc(alias = "raycast")]
    pub fn ray(self, from: impl Into<Point>, along: impl Into<Point>) -> Option<RayHit> {
        let (from, mask) = (from.into(), self.mask());
        let (x, y) = self.local(from);
        let stair = Staircase::new(along.into())
            .find(mask.octagon(0, 0).reached_by(Octagon::pixel(x, y)), |dx, dy| {
                mask.get((x + dx) as i32, (y + dy) as i32)
            })?;
        let pixel =
            Point::new((x + stair.moved.x as i64) as i32, (y + stair.moved.y as i64) as i32);
        let face = -stair.step;
        let smooth = mask.normal_seen_from(pixel, face).filter(|_| face != Point::ZERO);
        Some(RayHit { point: from + stair.moved, face, normal: smooth.unwrap_or(face.into()) })
    }

    /// Moves this mask by `along`, until it would overlap `obstacle`.
    ///
    /// Every position on the way is tested, with no diagonal steps, so nothing is skipped at any
    /// speed. Only the part of the way where the bounds meet costs time. For two things that both
    /// move, sweep one by the difference of their moves.
    ///
    /// ```
    /// use pixelpond_mask::{Mask, Point};
    ///
    /// let (bullet, wall) = (Mask::filled(2, 2), Mask::filled(1, 100));
    /// let sweep = bullet.at(0, 10).sweep((5000, 0), wall.at(300, 0));
    /// assert_eq!(sweep.position, Point::new(298, 10));
    /// assert_eq!(sweep.contact.unwrap().point, Point::new(300, 10));
    /// ```
    pub fn sweep(self, along: impl Into<Point>, obstacle: Placed<'_>) -> Sweep {
        let (along, fixed) = (along.into(), obstacle.mask().at(0, 0));
        let (x, y) = obstacle.local(self.position());
        let moved = |dx: i64, dy: i64| self.mask().at((x + dx) as i32, (y + dy) as i32);
        let stair = Staircase::new(along)
            .find(obstacle.mask().octagon(0, 0).reached_by(self.mask().octagon(x, y)), |dx, dy| {
                fixed.overlaps(moved(dx, dy))
            });
        let stopped = stair.and_then(|stair| {
            let pair = fixed.pair(moved(stair.moved.x.into(), stair.moved.y.into()))?;
            let point = pair.first_point()? + obstacle.position();
            let contact = Some(Contact { point, face: -stair.step });
            Some(Sweep { position: self.position() + (stair.moved - stair.step), contact })
        });
        stopped.unwrap_or(Sweep { position: self.position() + along, contact: None })
    }
}
