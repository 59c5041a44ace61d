//! Shows moving sprites between two ticks.
//!
//! An actor's sprites move as the actor with that id has. Any other sprite is taken to be the one of
//! the same size at the same place among the previous tick's others, counted from either end, if
//! that one is near.

use std::ops::Range;

use pixelpond_geom::{Fixed, Point, Rect, Size, Vector};
use pixelpond_render::Sprite;

/// Over a longer gap between two drawn ticks, nothing is known of how things move.
const LONGEST_GAP: u64 = 4;
/// An actor that goes more tiles than this in a tick has been put there.
const FASTEST_ACTOR: i32 = 2;

#[derive(Clone, Debug, Default)]
struct Snapshot {
    tick: u64,
    subject: Point,
    /// Sorted by id.
    actors: Vec<(u64, Point)>,
    others: Vec<(Size, Point)>,
}

/// The sprites of one actor, as places in the frame's list.
#[derive(Clone, Debug)]
pub(super) struct Span {
    id: u64,
    pub body: Rect,
    pub sprites: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Interpolation {
    before: Snapshot,
    now: Snapshot,
    /// This frame's, in the order of their sprites.
    spans: Vec<Span>,
    /// The actor that is being drawn.
    pub open: Option<Span>,
}

/// What the camera follows.
pub(super) struct Subject<'a> {
    pub position: Point,
    /// Its sprites' places in the list.
    pub sprites: &'a [usize],
    pub subpixel: Vector,
}

impl Interpolation {
    pub fn forget(&mut self) {
        for snapshot in [&mut self.before, &mut self.now] {
            snapshot.actors.clear();
            snapshot.others.clear();
        }
    }

    pub fn begin_frame(&mut self) {
        self.spans.clear();
        self.open = None;
    }

    /// `next` is the place in the list of the next sprite to be drawn.
    pub fn begin_actor(&mut self, id: u64, body: Rect, next: usize) {
        self.end_actor(next);
        self.open = Some(Span { id, body, sprites: next..next });
    }

    pub fn end_actor(&mut self, next: usize) {
        let span = self.open.take().filter(|span| span.sprites.start < next);
        self.spans.extend(span.map(|span| Span { sprites: span.sprites.start..next, ..span }));
    }

    /// The last sprite of the list, at `copy`, moves as the one at `original` does.
    pub fn note_copy(&mut self, original: usize, copy: usize) {
        let span = self.span_of(original).map(|span| Span { sprites: copy..copy + 1, ..*span });
        self.spans.extend(span);
    }

    fn span_of(&self, sprite: usize) -> Option<&Span> {
        let span = self.spans.get(self.spans.partition_point(|span| span.sprites.end <= sprite));
        span.filter(|span| span.sprites.contains(&sprite))
    }

    /// Moves `sprites` back toward where they were a tick ago.
    pub fn apply(
        &mut self,
        sprites: &mut [Sprite],
        subject: &Subject<'_>,
        tick: u64,
        between: Fixed,
        tile: i32,
    ) {
        self.take_snapshot(sprites, subject.position, tick);
        let gap = tick.checked_sub(self.before.tick).filter(|gap| (1..=LONGEST_GAP).contains(gap));
        let (gap, mut others) = (gap.unwrap_or(0) as i32, 0..);
        for (index, sprite) in sprites.iter_mut().enumerate() {
            let moved = match self.span_of(index) {
                Some(span) => self.actor_moved(span).filter(within(FASTEST_ACTOR * tile * gap)),
                None => others
                    .next()
                    .and_then(|nth| self.other_moved(nth))
                    .filter(within(tile / 2 * gap)),
            };
            match moved.filter(|moved| *moved != Point::ZERO) {
                _ if subject.sprites.contains(&index) => sprite.subpixel = subject.subpixel,
                // A lift must glide exactly as its rider does. Other things keep to whole pixels,
                // because each fraction costs a plane.
                Some(moved) if moved == self.now.subject - self.before.subject => {
                    sprite.subpixel = subject.subpixel;
                }
                Some(moved) => {
                    sprite.position += (Vector::from(moved) * (between - Fixed::ONE) / gap).round();
                }
                None => {}
            }
        }
    }

    fn take_snapshot(&mut self, sprites: &[Sprite], subject: Point, tick: u64) {
        if tick != self.now.tick {
            std::mem::swap(&mut self.before, &mut self.now);
        }
        let mut now = std::mem::take(&mut self.now);
        (now.tick, now.subject) = (tick, subject);
        now.actors.clear();
        now.actors.extend(self.spans.iter().map(|span| (span.id, span.body.position())));
        now.actors.sort_unstable_by_key(|&(id, _)| id);
        let others = sprites.iter().enumerate().filter(|(index, _)| self.span_of(*index).is_none());
        now.others.clear();
        now.others.extend(others.map(|(_, it)| (it.image_at(tick).size(), it.position)));
        self.now = now;
    }

    fn actor_moved(&self, span: &Span) -> Option<Point> {
        let index = self.before.actors.binary_search_by_key(&span.id, |&(id, _)| id).ok()?;
        Some(span.body.position() - self.before.actors[index].1)
    }

    fn other_moved(&self, index: usize) -> Option<Point> {
        let (before, (size, position)) = (&self.before.others, self.now.others[index]);
        let from_end = (index + before.len()).checked_sub(self.now.others.len());
        let candidates = [Some(index), from_end].into_iter().filter_map(|index| before.get(index?));
        candidates.filter(|was| was.0 == size).map(|was| position - was.1).min_by_key(reach)
    }
}

fn reach(moved: &Point) -> u32 {
    moved.x.unsigned_abs().max(moved.y.unsigned_abs())
}

fn within(farthest: i32) -> impl Fn(&Point) -> bool {
    move |moved| reach(moved) <= farthest as u32
}
