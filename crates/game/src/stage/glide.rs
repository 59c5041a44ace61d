//! Shows moving sprites between two ticks, with no help from the rules.
//!
//! A sprite is taken to be the one of the same size at the same place in the previous tick's list,
//! counted from either end, if that one is near.

use pixelpond_geom::{Fixed, Point, Size, Vector};
use pixelpond_render::Sprite;

/// Over a longer gap between two drawn ticks, nothing is known of how things move.
const LONGEST_GAP: u64 = 4;

#[derive(Clone, Debug, Default)]
struct Snapshot {
    tick: u64,
    subject: Point,
    sprites: Vec<(Size, Point)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Glide {
    before: Snapshot,
    now: Snapshot,
}

/// What the camera follows.
pub(super) struct Subject<'a> {
    pub position: Point,
    /// Its sprites' places in the list.
    pub sprites: &'a [usize],
    pub subpixel: Vector,
}

impl Glide {
    pub fn forget(&mut self) {
        self.before.sprites.clear();
        self.now.sprites.clear();
    }

    /// Moves `sprites` back toward where they were a tick ago. `fastest` is in pixels a tick.
    pub fn apply(
        &mut self,
        sprites: &mut [Sprite],
        subject: &Subject<'_>,
        tick: u64,
        between: Fixed,
        fastest: i32,
    ) {
        if tick != self.now.tick {
            std::mem::swap(&mut self.before, &mut self.now);
        }
        (self.now.tick, self.now.subject) = (tick, subject.position);
        self.now.sprites.clear();
        self.now.sprites.extend(sprites.iter().map(|it| (it.image_at(tick).size(), it.position)));
        let gap = tick.checked_sub(self.before.tick).filter(|gap| (1..=LONGEST_GAP).contains(gap));
        for (index, sprite) in sprites.iter_mut().enumerate() {
            let moved =
                gap.and_then(|gap| Some((self.moved(index, fastest * gap as i32)?, gap as i32)));
            match moved.filter(|(moved, _)| *moved != Point::ZERO) {
                _ if subject.sprites.contains(&index) => sprite.subpixel = subject.subpixel,
                // A lift must glide exactly as its rider does. Other things keep to whole pixels,
                // because each fraction costs a plane.
                Some((moved, _)) if moved == self.now.subject - self.before.subject => {
                    sprite.subpixel = subject.subpixel;
                }
                Some((moved, gap)) => {
                    sprite.position += (Vector::from(moved) * (between - Fixed::ONE) / gap).round();
                }
                None => {}
            }
        }
    }

    fn moved(&self, index: usize, farthest: i32) -> Option<Point> {
        let (before, (size, position)) = (&self.before.sprites, self.now.sprites[index]);
        let from_end = (index + before.len()).checked_sub(self.now.sprites.len());
        let candidates = [Some(index), from_end].into_iter().filter_map(|index| before.get(index?));
        let reach = |moved: &Point| moved.x.unsigned_abs().max(moved.y.unsigned_abs());
        let moves = candidates.filter(|was| was.0 == size).map(|was| position - was.1);
        moves.min_by_key(reach).filter(|moved| reach(moved) <= farthest as u32)
    }
}
